"""Flood fills: which tiles connect, and by how long a route."""

from core.kernel import inlined
from snake.bitboard import Tiles, east, north, some, south, west


@inlined
def spread(tiles: Tiles) -> Tiles:
    """The tiles and their four neighbours."""
    return tiles | east(tiles) | west(tiles) | north(tiles) | south(tiles)


@inlined
def flood(tiles: Tiles, passable: Tiles) -> Tiles:
    """All of `passable` that is connected to `tiles`, which must lie within it."""
    while True:
        # The carry of an addition runs along a whole stretch of a row in one step.
        wider = (spread(tiles) | (passable + tiles) ^ passable) & passable
        if not some(wider ^ tiles):
            return tiles
        tiles = wider


@inlined
def survey(
    start: Tiles, passable: Tiles, a: Tiles, b: Tiles, c: Tiles
) -> tuple[Tiles, int, int, int]:
    """The room around `start`, and the steps to each of three tiles, if they are in it."""
    reached, to_a, to_b, to_c = start, 0, 0, 0
    while True:
        to_a += not some(reached & a)
        to_b += not some(reached & b)
        to_c += not some(reached & c)
        wider = spread(reached) & passable
        if not some(wider ^ reached):
            return reached, to_a, to_b, to_c
        reached = wider
