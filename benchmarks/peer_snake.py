"""Time to the article's 91.5: our NEAT against neat-python, on every core.

All get 150 genomes, the classic senses and fitness, and the same 12 games a generation. A run is
over when a generation's fittest genome averages above 91.5 on 1,000 unseen games; the clock
stands still for that check. An argument sets the seconds at which plain Python is cut off.
"""

import math
import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from benchmarks import neat_python, plain
from benchmarks.common import REPORT_SEED, header, row
from core.arrays import Floats, Ints
from core.randomness import Purpose, game_seeds, unseen_games
from core.workers import Workers
from lab import run
from lab.culling import race
from lab.recipe import Recipe
from neat.activations import ACTIVATIONS
from neat.genome import LINK, NODE, Genome
from snake.classic.senses import NAMES

SEEDS = range(1, 11)
GENERATIONS = 150
MARK = 91.5
CULL = 0.5
PEERS = {
    "its example's settings": neat_python.ITS_OWN,
    "our rates": {**neat_python.OURS, "activation_default": "identity"},
}

RECIPE = Recipe.of("snake", "classic", 0)
EXPERIMENT = RECIPE.experiment()
WORKERS = Workers()

Evaluate = Callable[[list[Any], Any, Ints], Floats]


class Referee:
    def __init__(self, seed: int) -> None:
        self.seed, self.generation, self.passed = seed, 0, False
        self._started = time.perf_counter()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def deal(self) -> Ints:
        self.generation += 1
        return game_seeds(self.seed, self.generation, Purpose.TRAINING, RECIPE.settings.games)

    def judge(self, best: Genome, fitness: float) -> None:
        stopped = time.perf_counter()
        if fitness > 500 * (MARK - 10):  # any less, and it has no chance
            player = RECIPE.game.open(EXPERIMENT.encode(best))
            self.passed = player.evaluate(unseen_games(REPORT_SEED, 1_000), WORKERS)["mean"] > MARK
        self._started += time.perf_counter() - stopped


def ours(cull: float, seed: int) -> Referee:
    referee = Referee(seed)
    population = EXPERIMENT.start(seed, None)
    while not referee.passed and referee.generation < GENERATIONS:
        genomes = population.ask()
        fitness = race(EXPERIMENT, genomes, referee.deal(), cull, WORKERS)
        referee.judge(genomes[int(fitness.argmax())], fitness.max())
        population.tell(fitness)
    return referee


def theirs(settings: dict[str, Any], evaluate: Evaluate, limit: float, seed: int) -> Referee:
    referee = Referee(seed)
    population = neat_python.population(len(NAMES), 3, settings, seed)

    def score(numbered: Any, config: Any) -> None:
        genomes = [genome for _, genome in numbered]
        fitness = evaluate(genomes, config, referee.deal())
        for genome, value in zip(genomes, fitness.tolist(), strict=True):
            genome.fitness = value
        referee.judge(as_ours(genomes[int(fitness.argmax())]), fitness.max())

    while not referee.passed and referee.generation < GENERATIONS and referee.seconds < limit:
        population.run(score, 1)
    return referee


def as_ours(genome: Any) -> Genome:
    nodes = sorted(
        (key, ACTIVATIONS.index(n.activation), n.bias) for key, n in genome.nodes.items()
    )
    links = [(0, *key, link.enabled, link.weight) for key, link in genome.connections.items()]
    return Genome(np.array(nodes, NODE), np.array(links, LINK))


def with_our_kernel(genomes: list[Any], _: Any, seeds: Ints) -> Floats:
    return EXPERIMENT.fitness([as_ours(genome) for genome in genomes], seeds, WORKERS)


def in_plain_python(
    pool: ProcessPoolExecutor, genomes: list[Any], config: Any, seeds: Ints
) -> Floats:
    networks = [neat_python.load().nn.FeedForwardNetwork.create(g, config) for g in genomes]
    return np.array(list(pool.map(partial(_mean_fitness, seeds.tolist()), networks)))


def _mean_fitness(seeds: list[int], network: Any) -> float:
    senses_to_outputs = plain.network_of(network.activate, NAMES)
    return statistics.mean(plain.play(senses_to_outputs, 10, seed).fitness for seed in seeds)


def measure(name: str, evolve: Callable[[int], Referee], baseline: float | None) -> float:
    """A seed that never passes counts with the time that it used."""
    results = [(r.passed, r.generation, r.seconds) for r in map(evolve, SEEDS)]
    passed, generations, seconds = zip(*results, strict=True)
    median: float = statistics.median(seconds)
    row(
        *(name, f"{sum(passed)} of {len(SEEDS)}", f"{statistics.median(generations):.0f}"),
        *(f"{median:.1f}", f"{min(seconds):.1f} to {max(seconds):.1f}"),
        f"{median / (baseline or median):.1f}",
    )
    return median


if __name__ == "__main__":
    run.rehearse(RECIPE)
    header("Time to 91.5", "Passed", "Median generations", "Median seconds", "Range", "Times ours")
    our_time = measure(f"evoarcade, `cull={CULL}`", partial(ours, CULL), None)
    measure("evoarcade, all 12 games", partial(ours, 0.0), our_time)
    times = {
        name: measure(
            f"neat-python with our kernel, {name}",
            partial(theirs, settings, with_our_kernel, math.inf),
            our_time,
        )
        for name, settings in PEERS.items()
    }
    quickest = min(times, key=lambda name: times[name])
    limit = float(sys.argv[1]) if sys.argv[1:] else 300 * our_time
    with ProcessPoolExecutor(WORKERS.threads, multiprocessing.get_context("fork")) as processes:
        result = theirs(PEERS[quickest], partial(in_plain_python, processes), limit, SEEDS[0])
    over = "" if result.passed else "over "
    row(
        f"neat-python with plain Python, {quickest}, seed {SEEDS[0]}",
        *("1 of 1" if result.passed else "cut off", f"{over}{result.generation}"),
        *(f"{over}{result.seconds:.0f}", "", f"{over}{result.seconds / our_time:.0f}"),
    )
