"""The 18 classic senses, all in the snake's own frame."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array, Floats, Ints
from core.kernel import inlined
from neat.network import Network, think
from snake.bitboard import Tiles, blank_rows, count, only, some
from snake.classic.space import flood, survey
from snake.lines import look_around
from snake.rules import (
    AHEAD,
    LEFT,
    REFERENCE_SIDE,
    RIGHT,
    Arena,
    Position,
    open_tiles,
    options,
    step,
    tail_tip,
)

NAMES = (
    *("wall L", "wall A", "wall R", "wall AL", "wall AR"),
    *("room L", "room A", "room R"),
    *("tail L", "tail A", "tail R"),
    *("path L", "path A", "path R"),
    *("food A", "food X", "near", "hunger"),
)
EXTRAS = ("length",)  # the articles tried it and did without
WALL, ROOM, TAIL, PATH, FOOD, NEAR, HUNGER, LENGTH = 0, 5, 8, 11, 14, 16, 17, 18
ZERO = len(NAMES) + len(EXTRAS)  # a slot that is never written, for inputs that always read zero
READINGS = ZERO + 1

_LINES_OF_SIGHT = (-2, 0, 2, -1, 1)  # in eighths of a turn from the heading


class ClassicKit(NamedTuple):
    sight: Ints  # (8,): steps to the first obstacle in each direction
    share: Floats  # tables by a count of tiles or steps: a division would hold up the network
    nearness: Floats
    inverse: Floats
    reach: Floats  # by the fruit's distance: what its offset is divided by
    ripples: Array  # scratch bitboards, for drawing a route


def new_kit(side: int, tiles: bool = False, offset: bool = False) -> ClassicKit:
    """The articles' two discarded readings: distances in `tiles`, and the fruit's `offset`."""
    counts = np.arange(side**2 + 1.0)
    scale = REFERENCE_SIDE if tiles else side  # a share of the side means the same on every board
    return ClassicKit(
        sight=np.zeros(8, np.int64),
        share=counts / side**2,
        nearness=1 / (1 + counts * REFERENCE_SIDE / scale),
        inverse=1 / np.maximum(counts, 1),
        reach=np.full_like(counts, side) if offset else counts,
        ripples=blank_rows(side, side**2 + 1),
    )


class _View(NamedTuple):
    kit: ClassicKit
    passable: Tiles
    fruitful: Tiles  # the room that the fruit is in
    tail: Tiles


@inlined
def choose(kit: ClassicKit, arena: Arena, at: Position, network: Network, rows: Floats) -> int:
    """The largest output wins; ties go to ahead, then left. A fatal choice is played."""
    values = rows[0]
    _sense(kit, arena, at, values)
    think(network, values)
    left, ahead, right = values[READINGS + LEFT], values[READINGS + AHEAD], values[READINGS + RIGHT]
    if right > ahead and right > left:
        return RIGHT
    return LEFT if left > ahead else AHEAD


@inlined
def _sense(kit: ClassicKit, arena: Arena, at: Position, values: Floats) -> None:
    """Write every reading. None is ever left over from the move before."""
    look_around(arena.lines, at.x, at.y, kit.sight)
    for line, eighths in enumerate(_LINES_OF_SIGHT):
        values[WALL + line] = kit.inverse[np.uint64(kit.sight[(2 * at.heading + eighths) & 7])]

    dx, dy = step(at.heading)
    away_x, away_y = at.fruit_x - at.x, at.fruit_y - at.y
    distance = np.uint64(abs(away_x) + abs(away_y))
    values[FOOD] = (away_x * dx + away_y * dy) / kit.reach[distance]
    values[FOOD + 1] = (away_y * dx - away_x * dy) / kit.reach[distance]
    values[NEAR] = kit.nearness[distance]
    values[HUNGER] = at.idle / arena.budget
    values[LENGTH] = kit.share[np.uint64(at.score + 1)]
    _sense_space(kit, arena, at, values)


@inlined
def _sense_space(kit: ClassicKit, arena: Arena, at: Position, values: Floats) -> None:
    """Room, tail and path. One survey from the fruit usually answers for all three moves."""
    passable = open_tiles(arena, at)
    left, ahead, right = options(at, passable)
    fruit = only(passable, at.fruit_x, at.fruit_y)
    fruitful, to_left, to_ahead, to_right = survey(fruit, passable, left, ahead, right)
    # A snake of one tile has no tail to lose, so any open tile counts as one.
    view = _View(kit, passable, fruitful, tail_tip(arena, at) if at.score else passable)
    room = _sense_move(view, LEFT, left, to_left, fruitful, values)
    room = _sense_move(view, AHEAD, ahead, to_ahead, room, values)
    _sense_move(view, RIGHT, right, to_right, room, values)


@inlined
def _sense_move(
    view: _View, move: int, tile: Tiles, steps: int, last_room: Tiles, values: Floats
) -> Tiles:
    """Returns the room that it looked at, which the next move may share."""
    reaches_fruit = some(tile & view.fruitful)
    room = view.fruitful if reaches_fruit else last_room
    if some(tile & ~room):
        room = flood(tile, view.passable)
    is_open = some(tile)
    values[ROOM + move] = view.kit.share[np.uint64(is_open * count(room))]
    values[TAIL + move] = is_open & some(room & view.tail)
    values[PATH + move] = view.kit.nearness[np.uint64(steps)] * reaches_fruit
    return room
