"""NEAT learning Snake."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Ints, State
from core.contracts import Encoded
from core.errors import BadInput
from core.workers import Workers
from neat import codec
from neat.genome import Genome, Shape
from neat.network import build
from neat.population import Population
from snake.fitness import fitness
from snake.inputs import input_names, wiring
from snake.play import play
from snake.player import read_network
from snake.rules import MOVES
from snake.senses import READINGS
from snake.settings import SnakeSettings

_GAMES_AT_ONCE = 1_000_000  # bounds memory: the settings allow a thousand million a generation


class SnakeExperiment:
    def __init__(self, settings: SnakeSettings) -> None:
        self._settings = settings
        self._inputs = input_names(settings.without, settings.dead_inputs)
        self._wiring = wiring(self._inputs)
        self._shape = Shape(len(self._inputs), len(MOVES))
        self._player = settings.for_playing().model_dump()

    def start(self, seed: int, ancestor: Genome | None) -> Population:
        return Population.start(self._shape, self._settings, seed, ancestor)

    def restore(self, seed: int, state: State) -> Population:
        return Population.restore(self._shape, self._settings, seed, state)

    def fitness(self, genomes: Sequence[Genome], seeds: Ints, workers: Workers) -> Floats:
        size = max(_GAMES_AT_ONCE // len(seeds), 1)
        batches = (genomes[start : start + size] for start in range(0, len(genomes), size))
        return np.concatenate([self._mean_fitness(batch, seeds, workers) for batch in batches])

    def _mean_fitness(self, genomes: Sequence[Genome], seeds: Ints, workers: Workers) -> Floats:
        settings = self._settings
        networks = build(genomes, self._wiring, READINGS, len(MOVES))
        # Seeds are consecutive from a random start, so the boards take turns, and the odd
        # games fall to different boards in each generation.
        sides = np.array(settings.sides)[seeds % len(settings.sides)]
        total = np.zeros(len(genomes))
        for side in np.unique(sides).tolist():
            outcomes = play(networks, side, settings.idle_budget, seeds[sides == side], workers)
            total += fitness(outcomes, side, settings).sum(axis=1)
        return total / len(seeds)

    def encode(self, genome: Genome) -> Encoded:
        return Encoded(codec.KIND, dict(self._player), codec.encode(genome, self._inputs, MOVES))

    def decode(self, encoded: Encoded) -> Genome:
        network = read_network(encoded)
        if network.inputs != self._inputs:
            raise BadInput(
                f"genome.inputs: the genome reads [{', '.join(network.inputs)}] but this run "
                f"gives [{', '.join(self._inputs)}]; set without and dead_inputs to match"
            )
        codec.check_breedable(network.genome)
        return network.genome
