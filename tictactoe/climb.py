"""One lineage climbing: mutate, mark the mutant, and keep it if it is no worse."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array, Floats, Ints
from core.kernel import inlined, kernel
from tictactoe.exam import ALWAYS_EXAMINED, is_passed
from tictactoe.mutation import Edits, Mutator, mutate, new_edits
from tictactoe.ripple import Sums, keep, new_sums, spread
from tictactoe.solver import PLIES
from tictactoe.syllabus import Syllabus

_FADE_EVERY = 30  # reviews; then each raised stake of a question that is passed drops by 1
_MAX_STAKE = 30_000  # they are int16


class Terms(NamedTuple):
    """How a mutant is judged against its parent."""

    staged: bool
    accept_equals: bool
    patience: int  # trials, after which each failed question counts for 1 more; 0 for never


class Slate(NamedTuple):
    """One thread's working, on the lineage that it has in hand."""

    sums: Sums
    edits: Edits
    passed: Array  # bool (questions,): by the parent
    failed: Ints  # room to list the others
    marked_in: Ints  # (questions,): the latest trial that looked at it
    losses: Ints  # (2, 9): the stakes of the questions failed at each ply, by parent and mutant


def new_slate(mutator: Mutator, paper: Syllabus) -> Slate:
    questions = len(paper.ply)
    return Slate(
        sums=new_sums(mutator.wiring, paper),
        edits=new_edits(mutator),
        passed=np.zeros(questions, np.bool_),
        failed=np.zeros(questions, np.int64),
        marked_in=np.zeros(questions, np.int64),
        losses=np.zeros((2, PLIES), np.int64),
    )


@kernel
def climb(
    mutator: Mutator, paper: Syllabus, terms: Terms, slate: Slate,
    genes: Floats, stakes: Array, seed: int, start: int, stop: int,
) -> tuple[int, int]:  # fmt: skip
    """Trials `start` to `stop`, or until it is perfect. Returns how many were made, and kept."""
    sums, edits = slate.sums, slate.edits
    for question in range(len(stakes)):
        slate.passed[question] = is_passed(paper, sums.rows[sums.parent[-1]], question)
        slate.marked_in[question] = -1
    failures, kept = _take_stock(paper, slate, stakes), 0
    for trial in range(start, stop):
        if not failures:
            return trial - start, kept
        if terms.patience and trial % terms.patience == terms.patience - 1:
            _review(paper, slate, stakes, trial // terms.patience)
            _take_stock(paper, slate, stakes)
        count = mutate(mutator, genes, seed, trial, edits)
        verdict, differs = 0, False
        if spread(mutator, genes, edits, count, sums):
            verdict, differs = _judge(paper, terms, slate, stakes, failures, trial)
        if verdict > 0 or (verdict == 0 and terms.accept_equals):
            if differs:
                failures = _mark_again(paper, slate, stakes, trial)
            keep(sums)
            kept += count > 0
        else:
            for edit in range(count):
                genes[edits.genes[edit]] = edits.before[edit]
    return stop - start, kept


@inlined
def _mark_again(paper: Syllabus, slate: Slate, stakes: Array, trial: int) -> int:
    """Adopts the mutant's marks for the questions that were judged. Returns how many it fails."""
    ratings = slate.sums.rows[slate.sums.parent[-1] ^ 1]
    for question in range(len(stakes)):
        if slate.marked_in[question] == trial:
            slate.passed[question] = is_passed(paper, ratings, question)
    return _take_stock(paper, slate, stakes)


@inlined
def _take_stock(paper: Syllabus, slate: Slate, stakes: Array) -> int:
    """Lists the questions that the parent fails, and adds up its losses. Returns how many."""
    failures = 0
    for ply in range(PLIES):
        slate.losses[0, ply] = 0
    for question in range(len(stakes)):
        if not slate.passed[question]:
            slate.losses[0, paper.ply[question]] += stakes[question]
            slate.failed[failures] = question
            failures += 1
    return failures


@inlined
def _review(paper: Syllabus, slate: Slate, stakes: Array, review: int) -> None:
    """Raising the stakes of what is still failed tilts a local peak until the way on is uphill."""
    fading = review % _FADE_EVERY == 0
    for question in range(len(stakes)):
        if not slate.passed[question]:
            stakes[question] = min(stakes[question] + 1, _MAX_STAKE)
        elif fading and stakes[question] > paper.copies[question]:
            stakes[question] -= 1


@inlined
def _judge(
    paper: Syllabus, terms: Terms, slate: Slate, stakes: Array, failures: int, trial: int
) -> tuple[int, bool]:
    """Above 0 if the mutant is better and below if worse; and whether any mark changed.

    What it gains is counted first, so that most mutants are turned down at their first loss.
    """
    ratings = slate.sums.parent[-1]
    old, new = slate.sums.rows[ratings], slate.sums.rows[ratings ^ 1]
    losses, lead, differs = slate.losses[1], 0, False
    for ply in range(PLIES):
        losses[ply] = slate.losses[0, ply]
    for question in slate.failed[:failures]:
        slate.marked_in[question] = trial
        if is_passed(paper, new, question):
            losses[paper.ply[question]] -= stakes[question]
            lead, differs = lead + stakes[question], True
    for board in range(paper.first_board[PLIES]):
        if new[board] == old[board]:
            continue
        at_risk = 2 * board + (new[board] > old[board])  # a right answer fell, or a wrong one rose
        for asker in range(paper.first_asker[at_risk], paper.first_asker[at_risk + 1]):
            question = paper.askers[asker]
            if slate.marked_in[question] == trial:
                continue
            slate.marked_in[question] = trial
            if not is_passed(paper, new, question):
                losses[paper.ply[question]] += stakes[question]
                lead, differs = lead - stakes[question], True
                if lead < 0 and not terms.staged:
                    return lead, differs
    return (_staged_lead(slate.losses[0], losses) if terms.staged else lead), differs


@inlined
def _staged_lead(parent: Ints, mutant: Ints) -> int:
    """Age decides, and then the losses in the plies that were examined."""
    age = 0
    while age < PLIES - 1 and parent[age] == mutant[age] == 0:
        age += 1
    if parent[age] == 0 or mutant[age] == 0:
        return int(parent[age] - mutant[age])
    lead = 0
    for ply in range(max(age + 1, ALWAYS_EXAMINED)):
        lead += parent[ply] - mutant[ply]
    return lead
