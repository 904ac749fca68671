"""Networks playing whole games. Scoring and replay share this kernel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Floats, Ints
from core.kernel import kernel
from core.workers import Task, Workers
from neat.genome import Genome
from neat.network import Networks, build, network_at
from snake.perception import Kit, Perception, choose
from snake.rules import MOVES, PLAYING, Arena, advance, begin, new_arena

OUTCOME = np.dtype([("score", "i4"), ("ending", "i4"), ("moves", "i8"), ("dawdled", "i8")])

_MOVES_PER_CALL = 100_000  # then back to Python, which may want to pause
_NO_LIMIT = 2**62


class Table(NamedTuple):
    """Where one thread plays."""

    kit: Kit
    arena: Arena
    values: Floats  # (3, slots): a row for each move, or one for all of them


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

    def table(self, side: int) -> Table:
        values = np.zeros((len(MOVES), self.networks.slots))
        return Table(self.perception.kit(side), new_arena(side, self._idle_budget), values)

    def play(self, side: int, seeds: Ints, workers: Workers) -> Array:
        """Every genome plays every seed. Returns OUTCOME records of shape (genomes, seeds)."""
        outcomes = np.zeros((self._size, len(seeds)), OUTCOME)
        no_log = np.zeros(0, np.uint8)
        batch = _Batch(self.networks, np.ascontiguousarray(seeds), outcomes.ravel(), no_log)

        def make_task() -> Task:
            table = self.table(side)
            return lambda start, stop: _play_jobs(table, batch, start, stop)

        workers.run(outcomes.size, make_task)
        return outcomes

    def moves_played(self, side: int, seed: int, limit: int | None) -> Array:
        """The first genome's moves on one seed, as uint8."""
        table = self.table(side)
        log = np.zeros(limit or side**2 * table.arena.budget, np.uint8)
        batch = _Batch(self.networks, np.array([seed], np.int64), np.zeros(1, OUTCOME), log)
        _play_jobs(table, batch, 0, 1)
        return log[: batch.outcomes["moves"][0]].copy()


class _Batch(NamedTuple):
    """Job `j` is network `j // len(seeds)` playing seed `j % len(seeds)`."""

    networks: Networks
    seeds: Ints
    outcomes: Array  # of OUTCOME, one a job
    log: Array  # uint8: receives the moves, and limits their number, unless it is empty


@kernel
def _play_jobs(table: Table, batch: _Batch, start: int, stop: int) -> int:
    kit, arena, values = table
    limit = len(batch.log) if len(batch.log) else _NO_LIMIT
    job, effort = start, 0
    while job < stop and effort < _MOVES_PER_CALL:
        network = network_at(batch.networks, job // len(batch.seeds))
        seed = batch.seeds[job % len(batch.seeds)]
        at = begin(arena, seed)
        while at.ending == PLAYING and at.moves < limit:
            move = choose(kit, arena, at, network, values)
            if len(batch.log):
                batch.log[at.moves] = move
            at = advance(arena, at, move, seed)
        outcome = batch.outcomes[job]
        outcome["score"], outcome["ending"] = at.score, at.ending
        outcome["moves"], outcome["dawdled"] = at.moves, at.dawdled
        job, effort = job + 1, effort + at.moves
    return job
