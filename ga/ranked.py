"""The textbook genetic algorithm: elites, parents drawn by rank, uniform crossover, nudges."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Json, State
from core.contracts import Birth, births_from
from core.randomness import Purpose, derive


class Rules(NamedTuple):
    low: Floats  # (genes,): founders are drawn evenly from here
    high: Floats  # to here
    step: Floats  # (genes,): a mutation adds up to this much, either way
    mutation: float  # chance for each gene
    elites: int  # the fittest, who survive unchanged
    breeders: float  # share of the population, fittest first, that may be parents
    crossover: float = 1.0  # chance that a child has two parents rather than one


@dataclass
class RankedPopulation:
    rules: Rules
    seed: int
    generation: int  # the one that `ask` returns, counted from 1
    genes: Floats  # (population, genes)
    _births: list[Birth]

    @classmethod
    def start(
        cls, rules: Rules, size: int, seed: int, ancestor: Floats | None = None
    ) -> "RankedPopulation":
        """Random vectors, or an intact `ancestor` and mutants of it."""
        rng = np.random.default_rng(derive(seed, 0, Purpose.BREEDING))
        births = [Birth(index, 1, (), ()) for index in range(size)]
        if ancestor is None:
            genes = rules.low + (rules.high - rules.low) * rng.random((size, len(rules.low)))
            return cls(rules, seed, 1, genes, births)
        genes = np.tile(ancestor, (size, 1))
        # At least one gene each on average, or a short genome would found a population of clones.
        chance = max(rules.mutation, 1 / len(ancestor))
        nudges = _mutate(genes[1:], rules.step, chance, rng)
        births[1:] = [Birth(i, 1, (0,), (("nudge", n),)) for i, n in enumerate(nudges, 1)]
        return cls(rules, seed, 1, genes, births)

    def ask(self) -> list[Floats]:
        return list(self.genes)

    def births(self) -> list[Birth]:
        return self._births

    def statistics(self) -> Json:
        """How far the genes differ across the population, as a share of the founders' range."""
        spread = self.genes.std(axis=0) / (self.rules.high - self.rules.low)
        return {"diversity": round(float(spread.mean()), 4)}

    def tell(self, fitness: Floats) -> None:
        rules, (size, length) = self.rules, self.genes.shape
        rng = np.random.default_rng(derive(self.seed, self.generation, Purpose.BREEDING))
        ranking = np.argsort(-fitness, kind="stable")
        elites = ranking[: min(rules.elites, size - 1)]
        count, breeders = size - len(elites), max(round(rules.breeders * size), 1)
        ranks = (breeders * rng.random((count, 2)) ** 2).astype(np.int64)
        alone = rng.random(count) >= rules.crossover
        ranks[alone, 1] = ranks[alone, 0]
        parents, mates = ranking[np.sort(ranks, axis=1)].T
        from_mate = rng.random((count, length)) < 0.5
        children = np.where(from_mate, self.genes[mates], self.genes[parents])
        nudges = _mutate(children, rules.step, rules.mutation, rng)

        ids = np.array([birth.id for birth in self._births])
        couples = zip(ids[parents].tolist(), ids[mates].tolist(), nudges, strict=True)
        self._births = [self._births[elite] for elite in elites] + [
            Birth(child, self.generation + 1, tuple(dict.fromkeys(couple)), (("nudge", nudged),))
            for child, (*couple, nudged) in enumerate(couples, self.generation * size)
        ]
        self.genes = np.concatenate([self.genes[elites], children])
        self.generation += 1

    def state(self) -> State:
        return {"generation": self.generation, "genes": self.genes, "births": self._births}

    @classmethod
    def restore(cls, rules: Rules, seed: int, state: State) -> "RankedPopulation":
        return cls(rules, seed, state["generation"], state["genes"], births_from(state["births"]))


def _mutate(genes: Floats, step: Floats, chance: float, rng: np.random.Generator) -> list[int]:
    """In place. Returns how many genes of each genome changed."""
    hit = rng.random(genes.shape) < chance
    genes += hit * step * (2 * rng.random(genes.shape) - 1)
    counts: list[int] = hit.sum(axis=1).tolist()
    return counts
