"""Successive halving: games go to the genomes that might still be parents."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from core.arrays import Floats, Ints
from core.contracts import Experiment
from core.workers import Workers

G = TypeVar("G")

_FINALISTS = 8  # at least this many play every game


def race(
    experiment: Experiment[G], genomes: Sequence[G], seeds: Ints, cull: float, workers: Workers
) -> Floats:
    """Each genome's mean fitness. One that was dropped never outranks one that played on."""
    if not cull:
        return experiment.fitness(genomes, seeds, workers)
    fitness = np.zeros(len(genomes))
    playing, played = np.arange(len(genomes)), 0
    rounds = []
    while played < len(seeds):
        batch = seeds[played : 2 * played or 1]
        means = experiment.fitness([genomes[index] for index in playing.tolist()], batch, workers)
        played += len(batch)
        fitness[playing] += (means - fitness[playing]) * len(batch) / played
        kept = max(round(len(playing) * (1 - cull)), _FINALISTS)
        ranked = playing[np.argsort(-fitness[playing], kind="stable")]
        rounds.append((ranked[:kept], ranked[kept:]))
        playing = ranked[:kept]
    worst = fitness.min()
    for survivors, dropped in reversed(rounds):
        ceiling, top = fitness[survivors].min(), fitness[dropped].max(initial=worst)
        if top > ceiling:  # squeezed, not clipped, so that the dropped keep their order
            squeezed = worst + (fitness[dropped] - worst) * (ceiling - worst) / (top - worst)
            fitness[dropped] = np.minimum(squeezed, ceiling)
    return fitness
