"""Kernels that follow a list of moves again, to report what the scoring kernel had no time for."""

from typing import NamedTuple

from core.arrays import Array, Floats, Ints
from core.kernel import kernel
from neat.network import Networks, network_at, think
from snake.perception import columns, decide, sense, sketch
from snake.play import Table
from snake.rules import PLAYING, Arena, advance, begin


class Story(NamedTuple):
    fruits: Ints  # (side², 2)
    meals: Ints  # (side²,): the number of moves made when each fruit was eaten


class Thoughts(NamedTuple):
    """One entry for each of the `wanted` moves, which are in rising order."""

    wanted: Ints
    values: Floats  # (wanted, 3, slots)
    areas: Array  # (wanted, 3) bitboards, whose meaning is up to the senses
    routes: Array  # int8 (wanted, side², 2): from the chosen tile to the fruit
    route_lengths: Ints


@kernel
def follow(arena: Arena, seed: int, moves: Array, story: Story) -> tuple[int, int, int]:
    """Returns the score, the ending, and how many of the moves were made before it."""
    at = begin(arena, seed)
    while at.ending == PLAYING:
        story.fruits[at.score, 0], story.fruits[at.score, 1] = at.fruit_x, at.fruit_y
        if at.moves == len(moves):
            break
        story.meals[at.score] = at.moves + 1
        at = advance(arena, at, moves[at.moves], seed)
    return at.score, at.ending, at.moves


@kernel
def reconsider(table: Table, seed: int, moves: Array, networks: Networks, out: Thoughts) -> None:
    kit, seats, values = table
    arena = seats.arena
    at = begin(arena, seed)
    for frame in range(len(out.wanted)):
        while at.moves < out.wanted[frame]:
            at = advance(arena, at, moves[at.moves], seed)
        sense(kit, arena, at, values, 0)
        think(network_at(networks, 0), values, columns(kit))
        for column in range(columns(kit)):
            for slot in range(len(values)):
                out.values[frame, column, slot] = values[slot, column]
        move = decide(kit, values, 0)
        out.route_lengths[frame] = sketch(kit, arena, at, move, out.areas[frame], out.routes[frame])
