"""The random numbers that deal a game."""

import hashlib


def mix(bits: int) -> int:
    """One round of SplitMix64."""
    bits = (bits + 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def uniform(seed: int, index: int, draw: int) -> float:
    """A number in [0, 1) that depends on nothing but its arguments."""
    return (mix(mix(mix(seed) + index) + draw) >> 11) / 2**53


def seed_of_deal(deal: int) -> int:
    """Deal N is game N of evoarcade's `evaluate` and `replay`."""
    first = int.from_bytes(hashlib.blake2b(b"0/0/3", digest_size=7).digest(), "big")
    return (3 << 58 | first) + deal - 1
