"""Drives the climbing kernel for `ga.climbing`, a few tens of milliseconds at a time."""

from collections.abc import Iterator

from core.arrays import Array, Floats
from ga.climbing import Climber
from tictactoe.climb import Terms, climb, new_slate
from tictactoe.mutation import Mutator, rounded
from tictactoe.network import INPUTS, gene_count
from tictactoe.ripple import load
from tictactoe.settings import FINEST, TicTacToeSettings
from tictactoe.syllabus import syllabus

_SUMS_PER_CALL = 2_000_000_000  # at worst; then back to Python, which may want to pause
_MARKING = 200  # costs about as much as this many passes over the boards


def new_climber(settings: TicTacToeSettings, mutator: Mutator) -> Climber:
    """A lineage's memory is what each question counts for: its `stakes`."""
    paper = syllabus(settings.canonical)
    terms = Terms(settings.exam == "staged", settings.accept_equals, settings.patience)
    slate = new_slate(mutator, paper)
    # The passes over the boards that a trial may need. One unit leaves the rest of its layer alone.
    passes = gene_count(settings.layers) - mutator.one_unit * INPUTS * settings.layers[0]
    at_once = max(_SUMS_PER_CALL // ((passes + _MARKING) * paper.inputs.shape[1]), 1)

    def run(genes: Floats, stakes: Array, seed: int, trials: range) -> Iterator[tuple[int, int]]:
        genes[:] = rounded(genes, FINEST)  # changes nothing, unless they came from a user's file
        load(mutator.wiring, genes, slate.sums)
        for start in trials[::at_once]:
            stop = min(start + at_once, trials.stop)
            yield climb(mutator, paper, terms, slate, genes, stakes, seed, start, stop)

    return run
