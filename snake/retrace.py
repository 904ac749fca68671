"""Kernels that follow a list of moves again, to report what the scoring kernel had no time for."""

from typing import NamedTuple

from core.arrays import Array, Floats, Ints
from core.kernel import inlined, kernel
from neat.network import Networks, network_at
from snake.bitboard import Tiles, load, only, some, store
from snake.play import choose
from snake.rules import PLAYING, Arena, Position, advance, begin, open_tiles, step, turn
from snake.senses import options
from snake.space import flood, spread


class Story(NamedTuple):
    fruits: Ints  # (side², 2)
    meals: Ints  # (side²,): the number of moves made when each fruit was eaten


class Thoughts(NamedTuple):
    """One entry for each of the `wanted` moves, which are in rising order."""

    wanted: Ints
    values: Floats  # (wanted, slots)
    rooms: Array  # (wanted, 3) bitboards: where each move could lead
    routes: Array  # int8 (wanted, side², 2): from the chosen tile to the fruit
    route_lengths: Ints
    ripples: Array  # (side² + 1,) bitboards of scratch space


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
def reconsider(arena: Arena, seed: int, moves: Array, networks: Networks, out: Thoughts) -> None:
    at = begin(arena, seed)
    for frame in range(len(out.wanted)):
        while at.moves < out.wanted[frame]:
            at = advance(arena, at, moves[at.moves], seed)
        move = choose(arena, at, network_at(networks, 0), out.values[frame])
        passable = open_tiles(arena, at)
        for option, tile in enumerate(options(at, passable)):
            store(out.rooms[frame, option], flood(tile, passable))
        out.route_lengths[frame] = _route(at, move, passable, out.ripples, out.routes[frame])


@inlined
def _route(at: Position, move: int, passable: Tiles, ripples: Array, route: Array) -> int:
    """A shortest route to the fruit that starts with this move; 0 tiles if there is none."""
    heading = turn(at.heading, move)
    dx, dy = step(heading)
    x, y = at.x + dx, at.y + dy
    reached, distance = only(passable, at.fruit_x, at.fruit_y), 0
    while not some(only(reached, x, y)):
        store(ripples[distance], reached)
        wider = spread(reached) & passable
        if not some(wider ^ reached):
            return 0
        reached, distance = wider, distance + 1
    route[0, 0], route[0, 1] = x, y
    for done in range(distance):
        while not some(only(load(ripples[distance - 1 - done]), x + dx, y + dy)):
            heading = (heading + 1) & 3
            dx, dy = step(heading)
        x, y = x + dx, y + dy
        route[done + 1, 0], route[done + 1, 1] = x, y
    return distance + 1
