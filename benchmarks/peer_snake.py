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
from snake.fitness import fitness as fitness_of
from snake.perception import PERCEPTIONS
from snake.play import Team
from snake.settings import SnakeSettings

SEEDS = range(1, 6)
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

Evaluate = Callable[[list[Any], Any, Ints], tuple[Floats, int]]  # fitness, and the moves played


class Referee:
    def __init__(self, seed: int) -> None:
        self.seed, self.generation, self.moves, self.passed = seed, 0, 0, False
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
        fitness = race(EXPERIMENT.fitness, genomes, referee.deal(), cull, WORKERS)
        referee.judge(genomes[int(fitness.argmax())], fitness.max())
        population.tell(fitness)
    return referee


def theirs(settings: dict[str, Any], evaluate: Evaluate, limit: float, seed: int) -> Referee:
    referee = Referee(seed)
    population = neat_python.population(len(NAMES), 3, settings, seed)

    def score(numbered: Any, config: Any) -> None:
        genomes = [genome for _, genome in numbered]
        fitness, moves = evaluate(genomes, config, referee.deal())
        referee.moves += moves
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


def with_our_kernel(genomes: list[Any], _: Any, seeds: Ints) -> tuple[Floats, int]:
    team = Team([as_ours(genome) for genome in genomes], PERCEPTIONS["classic"], NAMES, 300)
    outcomes = team.play(10, seeds, WORKERS)
    return fitness_of(outcomes, 10, SnakeSettings()).mean(axis=1), int(outcomes["moves"].sum())


def in_plain_python(
    pool: ProcessPoolExecutor, genomes: list[Any], config: Any, seeds: Ints
) -> tuple[Floats, int]:
    networks = [neat_python.load().nn.FeedForwardNetwork.create(g, config) for g in genomes]
    results = np.array(list(pool.map(partial(_play_all, seeds.tolist()), networks)))
    return results[:, :, 1].mean(axis=1), int(results[:, :, 0].sum())


def _play_all(seeds: list[int], network: Any) -> list[plain.Result]:
    return [plain.play(plain.network_of(network.activate, NAMES), 10, seed) for seed in seeds]


def measure(
    name: str, evolve: Callable[[int], Referee], baseline: float | None
) -> tuple[float, float]:
    """Median seconds and moves. A seed that never passes counts with what it used."""
    results = [(r.passed, r.generation, r.seconds, r.moves) for r in map(evolve, SEEDS)]
    passed, generations, seconds, moves = zip(*results, strict=True)
    median: float = statistics.median(seconds)
    row(
        *(name, f"{sum(passed)} of {len(SEEDS)}", f"{statistics.median(generations):.0f}"),
        *(f"{median:.1f}", f"{min(seconds):.1f} to {max(seconds):.1f}"),
        f"{median / (baseline or median):.1f}",
    )
    return median, statistics.median(moves)


if __name__ == "__main__":
    run.rehearse(RECIPE)
    header("Time to 91.5", "Passed", "Median generations", "Median seconds", "Range", "Times ours")
    our_time, _ = measure(f"evoarcade, `cull={CULL}`", partial(ours, CULL), None)
    measure("evoarcade, all 12 games", partial(ours, 0.0), our_time)
    costs = {
        name: measure(
            f"neat-python with our kernel, {name}",
            partial(theirs, settings, with_our_kernel, math.inf),
            our_time,
        )
        for name, settings in PEERS.items()
    }
    quickest = min(costs, key=lambda name: costs[name])
    limit = float(sys.argv[1]) if sys.argv[1:] else 300 * our_time
    with ProcessPoolExecutor(WORKERS.threads, multiprocessing.get_context("fork")) as processes:
        result = theirs(PEERS[quickest], partial(in_plain_python, processes), limit, SEEDS[0])
    over, seconds = "" if result.passed else "over ", result.seconds
    row(
        f"neat-python with plain Python, {quickest}, seed {SEEDS[0]}",
        *("1 of 1" if result.passed else "cut off", f"{over}{result.generation}"),
        *(f"{over}{seconds:.0f}", "", f"{over}{seconds / our_time:.0f}"),
    )
    estimate = costs[quickest][1] / (result.moves / seconds)
    print(
        f"\nAt that pace, its median run's {costs[quickest][1]:,.0f} moves would take "
        f"{estimate:,.0f} s: an estimate of {estimate / our_time:,.0f} times ours."
    )
