"""Networks playing whole games. Scoring and replay share this kernel."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array, Floats, Ints
from core.kernel import inlined, kernel
from core.workers import Task, Workers
from neat.network import Network, Networks, network_at, think
from snake.rules import AHEAD, LEFT, PLAYING, RIGHT, Arena, Position, advance, begin, new_arena
from snake.senses import READINGS, sense

OUTCOME = np.dtype([("score", "i4"), ("ending", "i4"), ("moves", "i8"), ("dawdled", "i8")])

_MOVES_PER_CALL = 200_000  # then back to Python, which may want to pause
_NO_LIMIT = 2**62


class _Batch(NamedTuple):
    """Job `j` is network `j // len(seeds)` playing seed `j % len(seeds)`."""

    networks: Networks
    seeds: Ints
    outcomes: Array  # of OUTCOME, one a job
    log: Array  # uint8: receives the moves, and limits their number, unless it is empty


def play(networks: Networks, side: int, idle_budget: int, seeds: Ints, workers: Workers) -> Array:
    """Every network plays every seed. Returns OUTCOME records of shape (networks, seeds)."""
    outcomes = np.zeros((len(networks.step_starts) - 1, len(seeds)), OUTCOME)
    batch = _Batch(networks, np.ascontiguousarray(seeds), outcomes.ravel(), np.zeros(0, np.uint8))

    def make_task() -> Task:
        arena, values = new_arena(side, idle_budget), np.zeros(networks.slots)
        return lambda start, stop: _play_jobs(arena, batch, values, start, stop)

    workers.run(outcomes.size, make_task)
    return outcomes


def moves_played(
    networks: Networks, side: int, idle_budget: int, seed: int, limit: int | None
) -> Array:
    """The first network's moves on one seed, as uint8."""
    arena = new_arena(side, idle_budget)
    log = np.zeros(limit or side**2 * arena.budget, np.uint8)
    batch = _Batch(networks, np.array([seed], np.int64), np.zeros(1, OUTCOME), log)
    _play_jobs(arena, batch, np.zeros(networks.slots), 0, 1)
    return log[: batch.outcomes["moves"][0]].copy()


@inlined
def choose(arena: Arena, at: Position, network: Network, values: Floats) -> int:
    """The largest output wins; ties go to ahead, then left. A fatal choice is played."""
    sense(arena, at, values)
    think(network, values)
    left, ahead, right = values[READINGS + LEFT], values[READINGS + AHEAD], values[READINGS + RIGHT]
    if right > ahead and right > left:
        return RIGHT
    return LEFT if left > ahead else AHEAD


@kernel
def _play_jobs(arena: Arena, batch: _Batch, values: Floats, start: int, stop: int) -> int:
    limit = len(batch.log) if len(batch.log) else _NO_LIMIT
    job, effort = start, 0
    while job < stop and effort < _MOVES_PER_CALL:
        network = network_at(batch.networks, job // len(batch.seeds))
        seed = batch.seeds[job % len(batch.seeds)]
        at = begin(arena, seed)
        while at.ending == PLAYING and at.moves < limit:
            move = choose(arena, at, network, values)
            if len(batch.log):
                batch.log[at.moves] = move
            at = advance(arena, at, move, seed)
        outcome = batch.outcomes[job]
        outcome["score"], outcome["ending"] = at.score, at.ending
        outcome["moves"], outcome["dawdled"] = at.moves, at.dawdled
        job, effort = job + 1, effort + at.moves
    return job
