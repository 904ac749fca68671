"""Running a claimed study's trials: here, or on a cluster. It may be stopped at any moment."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

from core.arrays import Json, State
from core.contracts import Encoded
from core.randomness import unseen_games
from core.workers import Workers
from lab import run
from lab.cluster import Cluster, Errand
from lab.recipe import Recipe
from lab.records import Checkpoint, Generation, RunRecord
from lab.store import Store
from lab.study.archive import Archive, Study
from lab.study.plan import Test
from lab.study.report import trial_result

LEG_SECONDS = 5.0  # a worker reports back this often, so a dead one costs no more
_LEGS_A_THREAD = 2  # one to work on, and one waiting
_MOST_LEGS = 400  # each holds a lock, which is an open file


def in_turn(archive: Archive, study: Study, train: Callable[[str], None], workers: Workers) -> None:
    """One trial after another. `train` completes a run, or raises."""
    for arm, seed in archive.pending(study):
        run_id = archive.run_for(study, arm, seed)
        if not archive.store.run(run_id).complete:
            train(run_id)
        champion = archive.store.champion(run_id).encoded
        evaluation = _examine(study.plan.recipe(arm, seed), champion, study.plan.test, workers)
        _conclude(archive, study, run_id, evaluation)


def train_here(store: Store, workers: Workers, run_id: str) -> None:
    with _training(store, run_id):
        record = store.run(run_id)
        run.rehearse(record.recipe)
        evolution = run.Evolution(record.recipe, store.latest(run_id))
        run.advance(record, evolution, workers, partial(store.save, run_id), lambda _: False)
    workers.check()


class _Leg(NamedTuple):
    generations: list[Generation]
    state: State
    evaluation: Json | None  # once the run is complete


def on_cluster(archive: Archive, study: Study, cluster: Cluster, workers: Workers) -> None:
    """Whole runs go out, as many as keep every worker busy."""
    store, waiting = archive.store, archive.pending(study)[::-1]
    away: dict[Errand[_Leg], tuple[str, ExitStack]] = {}

    def send(run_id: str) -> Errand[_Leg]:
        record, start = store.run(run_id), store.latest(run_id)
        return cluster.send(partial(_leg, record, start, study.plan.test, LEG_SECONDS))

    with ExitStack() as everything:
        while waiting or away:
            while waiting and len(away) < min(_LEGS_A_THREAD * cluster.threads, _MOST_LEGS):
                run_id = archive.run_for(study, *waiting.pop())
                held = everything.enter_context(ExitStack())
                held.enter_context(_training(store, run_id))
                away[send(run_id)] = run_id, held
            errand = cluster.first_done(away, workers)
            (run_id, held), leg = away.pop(errand), errand.result()
            if leg.generations:
                store.save(run_id, leg.generations, leg.state)
            if leg.evaluation is None:
                away[send(run_id)] = run_id, held
            else:
                held.close()
                _conclude(archive, study, run_id, leg.evaluation)


def _leg(record: RunRecord, start: Checkpoint | None, test: Test, length: float) -> _Leg:
    """What a worker does: some seconds of a run, and the test if that completes it."""
    run.rehearse(record.recipe)
    evolution, deadline = run.Evolution(record.recipe, start), time.monotonic() + length
    made: list[Generation] = []
    with Workers(1) as workers:
        run.advance(
            record,
            evolution,
            workers,
            save=lambda generations, _: made.extend(generations),
            enough=lambda _: time.monotonic() > deadline,
        )
        seconds, evaluation = made[-1].row["seconds"] if made else record.seconds, None
        if evolution.solved or record.is_spent(evolution.generations, seconds):
            assert evolution.champion
            evaluation = _examine(record.recipe, evolution.champion.encoded, test, workers)
    return _Leg(made, evolution.optimizer.state(), evaluation)


def _examine(recipe: Recipe, champion: Encoded, test: Test, workers: Workers) -> Json:
    """The games of `evaluate --games N`, the same for every trial."""
    player = recipe.game.open(champion.playing(test.settings))
    return player.evaluate(unseen_games(0, test.games), workers)


def _conclude(archive: Archive, study: Study, run_id: str, evaluation: Json) -> None:
    record, history = archive.store.run(run_id), archive.store.history(run_id)
    assert record.trial
    archive.record(run_id, trial_result(study.plan, record.trial.arm, history, evaluation))
    archive.update(study.id)


@contextmanager
def _training(store: Store, run_id: str) -> Iterator[None]:
    claim = store.claim(run_id)
    try:
        store.update(run_id, state="running", error=None)
        yield
    finally:
        try:
            store.update(run_id, state="finished" if store.run(run_id).complete else "paused")
        finally:
            claim.release()
