"""Memory for eight games that advance side by side, so that one pass of a network serves all."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array, Ints
from core.kernel import inlined
from core.lanes import LANES
from snake.bitboard import blank_rows, load, store
from snake.rules import Arena, Position

SEATS = LANES
VACANT = -1

_NUMBERS = len(Position._fields) - 1  # all that follow `free`


class Seats(NamedTuple):
    arena: Arena  # the board that they share
    latest: Ints  # (1,): the last job that was given a seat
    jobs: Ints  # from here on, a row for each seat: which game it is playing, or VACANT
    seeds: Ints
    trails: Array
    lines: Ints
    free: Array
    numbers: Ints


def new_seats(arena: Arena) -> Seats:
    return Seats(
        arena,
        latest=np.full(1, VACANT, np.int64),
        jobs=np.full(SEATS, VACANT, np.int64),
        seeds=np.zeros(SEATS, np.int64),
        trails=np.tile(arena.trail, (SEATS, 1)),
        lines=np.tile(arena.lines, (SEATS, 1)),
        free=blank_rows(arena.side, SEATS),
        numbers=np.zeros((SEATS, _NUMBERS), np.int64),
    )


@inlined
def arena_at(seats: Seats, seat: int) -> Arena:
    side, budget, board, _, _ = seats.arena
    return Arena(side, budget, board, seats.trails[seat], seats.lines[seat])


@inlined
def position_at(seats: Seats, seat: int) -> Position:
    n = seats.numbers[seat]  # unpacking it would check its length at every move
    numbers = n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9]
    return Position(load(seats.free[seat]), *numbers)


@inlined
def keep_position(seats: Seats, seat: int, at: Position) -> None:
    store(seats.free[seat], at.free)
    for index, number in enumerate(at[1:]):
        seats.numbers[seat, index] = number
