"""Networks playing whole games. Scoring and replay share this kernel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Floats, Ints
from core.kernel import inlined, kernel
from core.simd import blank_table
from core.workers import Task, Workers
from neat.genome import Genome
from neat.network import Network, Networks, build, network_at, think
from snake.perception import Kit, Perception, columns, decide, sense
from snake.rules import PLAYING, Arena, advance, begin, new_arena
from snake.seats import SEATS, VACANT, Seats, arena_at, keep_position, new_seats, position_at

OUTCOME = np.dtype([("score", "i4"), ("ending", "i4"), ("moves", "i8"), ("dawdled", "i8")])

_ROUNDS_PER_CALL = 10_000  # then back to Python, which may want to pause


class Table(NamedTuple):
    """Where one thread plays."""

    kit: Kit
    seats: Seats
    values: Floats  # see `neat.network`; each seat has its own columns


class Team:
    """Genomes with the same senses, made ready for the kernels."""

    def __init__(
        self,
        genomes: Sequence[Genome],
        perception: Perception,
        inputs: Sequence[str],
        idle_budget: int,
    ) -> None:
        self.perception = perception
        self.wiring = perception.wiring(inputs)
        self.networks = build(genomes, self.wiring, perception.readings, len(perception.outputs))
        self._size = len(genomes)
        self._idle_budget = idle_budget

    def arena(self, side: int) -> Arena:
        return new_arena(side, self._idle_budget)

    def table(self, side: int) -> Table:
        kit, seats = self.perception.kit(side), new_seats(self.arena(side))
        return Table(kit, seats, blank_table(self.networks.slots, SEATS * self.perception.columns))

    def play(self, side: int, seeds: Ints, workers: Workers) -> Array:
        """Every genome plays every seed. Returns OUTCOME records of shape (genomes, seeds)."""
        outcomes = np.zeros((self._size, len(seeds)), OUTCOME)
        no_log = np.zeros(0, np.uint8)
        batch = _Batch(self.networks, np.ascontiguousarray(seeds), outcomes.ravel(), no_log)

        def make_task() -> Task:
            table = self.table(side)
            return lambda start, stop: _play_jobs(table, batch, start, stop)

        workers.run(outcomes.size, make_task, together=min(len(seeds), SEATS))
        return outcomes

    def moves_played(self, side: int, seed: int, limit: int | None) -> Array:
        """The first genome's moves on one seed, as uint8."""
        table = self.table(side)
        log = np.zeros(limit or side**2 * table.seats.arena.budget, np.uint8)
        batch = _Batch(self.networks, np.array([seed], np.int64), np.zeros(1, OUTCOME), log)
        while not _play_jobs(table, batch, 0, 1):
            pass
        return log[: batch.outcomes["moves"][0]].copy()


class _Batch(NamedTuple):
    """Job `j` is network `j // len(seeds)` playing seed `j % len(seeds)`."""

    networks: Networks
    seeds: Ints
    outcomes: Array  # of OUTCOME, one a job; without moves until it is finished
    log: Array  # uint8: receives the moves, and limits their number, unless it is empty


@kernel
def _play_jobs(table: Table, batch: _Batch, start: int, stop: int) -> int:
    """Returns the first unfinished job. Games in progress stay seated for the next call."""
    seats, games, rounds = table.seats, len(batch.seeds), 0
    assert table.values.shape[1] == SEATS * columns(table.kit)  # makes every row's place a constant
    waiting = max(start, seats.latest[0] + 1)
    while start < stop:
        network = network_at(batch.networks, start // games)
        last = min(stop, (start // games + 1) * games)  # the seats share one network
        while start < last:
            if rounds == _ROUNDS_PER_CALL:
                return start
            waiting = _fill_seats(seats, batch, waiting, last)
            _play_round(table, network, batch)
            rounds += 1
            while start < waiting and batch.outcomes[start]["moves"]:
                start += 1
    return start


@inlined
def _fill_seats(seats: Seats, batch: _Batch, waiting: int, last: int) -> int:
    """Begin the jobs from `waiting` to `last` while there is room. Returns the next to wait."""
    for seat in range(SEATS if waiting < last else 0):
        if waiting < last and seats.jobs[seat] == VACANT:
            seats.jobs[seat] = seats.latest[0] = waiting
            seats.seeds[seat] = batch.seeds[waiting % len(batch.seeds)]
            keep_position(seats, seat, begin(arena_at(seats, seat), seats.seeds[seat]))
            waiting += 1
    return waiting


@inlined
def _play_round(table: Table, network: Network, batch: _Batch) -> None:
    """One move in each game."""
    kit, seats, values = table
    used = 0
    for seat in range(SEATS):
        if seats.jobs[seat] != VACANT:
            sense(kit, arena_at(seats, seat), position_at(seats, seat), values, seat)
            used = seat + 1
    think(network, values, used * columns(kit))
    for seat in range(used):
        if seats.jobs[seat] != VACANT:
            _make_move(seats, seat, decide(kit, values, seat), batch)


@inlined
def _make_move(seats: Seats, seat: int, move: int, batch: _Batch) -> None:
    at = advance(arena_at(seats, seat), position_at(seats, seat), move, seats.seeds[seat])
    keep_position(seats, seat, at)
    if len(batch.log):
        batch.log[at.moves - 1] = move
    if at.ending != PLAYING or at.moves == len(batch.log):
        outcome = batch.outcomes[seats.jobs[seat]]
        outcome["score"], outcome["ending"] = at.score, at.ending
        outcome["moves"], outcome["dawdled"] = at.moves, at.dawdled
        seats.jobs[seat] = VACANT
