"""The commands `train`, `resume` and `runs`."""

import json
import math
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import datetime
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from core.arrays import Json
from core.errors import BadInput, StorageError
from lab import genome_file, run
from lab.cli import options
from lab.cli.progress import Meter
from lab.database import Database, data_folder
from lab.library import champion_file
from lab.recipe import Recipe
from lab.store import Store

INTERRUPTED = 130
_GRACE = 2.0  # seconds that Ctrl-C waits for the last save


@click.command()
@click.argument("game")
@click.option("--preset", metavar="P", help="A named set of settings [the game's first].")
@click.option("--seed", type=options.SEED, metavar="N", help="The same seed gives the same run.")
@options.changes
@click.option("--from", "ancestor", type=options.PATH, metavar="FILE", help="Start from a genome.")
@options.generations
@options.seconds
@options.out
@options.data
@options.threads
@options.as_json
def train(
    game: str,
    preset: str | None,
    seed: int | None,
    changes: dict[str, str],
    ancestor: Path | None,
    generations: int | None,
    seconds: float | None,
    out: Path | None,
    data: Path | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Evolve a player for GAME. --out writes the champion."""
    make_recipe = genome_file.read(ancestor).recipe if ancestor else Recipe.of
    recipe = make_recipe(game, preset, seed, changes)
    store = Store(Database(data_folder(data)))
    target = generations or (None if seconds else recipe.usual_generations)
    _Sitting(store, store.create(recipe, target), threads, seconds).conduct(target, out, as_json)


@click.command()
@click.argument("run_id")
@options.generations
@options.seconds
@options.out
@options.data
@options.threads
@options.as_json
def resume(
    run_id: str,
    generations: int | None,
    seconds: float | None,
    out: Path | None,
    data: Path | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Continue a run exactly where it stopped."""
    store = Store(Database(data_folder(data)))
    record = store.run(run_id)
    if generations and generations < record.generations:
        raise BadInput(
            f"--generations: {generations} is not allowed; it is the run's total, "
            f"so use {record.generations} or more"
        )
    planned = record.target or max(record.generations, record.recipe.usual_generations)
    target = generations or (None if seconds else planned)
    if record.solved:
        click.echo("The run has reached perfect play, so it has nothing left to learn.", err=True)
    elif target == record.generations:
        click.echo(f"The run already has {target} generations; --generations adds more.", err=True)
    _Sitting(store, run_id, threads, seconds).conduct(target, out, as_json)


@click.command()
@options.data
@options.as_json
def runs(data: Path | None, as_json: bool) -> None:
    """List the stored runs, newest first."""
    records = Store(Database(data_folder(data))).runs()
    if as_json:
        click.echo(json.dumps([record.to_json() for record in records]))
        return
    if not records:
        click.echo("No runs yet. Start one with the train command, or in the page.")
        return
    table = Table(box=None, pad_edge=False)
    for heading in (
        "run",
        "game",
        "preset",
        "seed",
        "state",
        "generations",
        "score",
        "started",
        "name",
    ):
        table.add_column(heading, "", justify="right" if heading in _NUMERIC else "left")
    for record in records:
        recipe = record.recipe
        table.add_row(
            *(record.id, recipe.game.name, recipe.preset, str(recipe.seed), record.state),
            f"{record.generations:,}",
            "" if record.score is None else recipe.game.measure.figure(record.score),
            f"{datetime.fromtimestamp(record.created):%Y-%m-%d %H:%M}",
            Text(record.name),
        )
    Console(width=200).print(table)


_NUMERIC = ("seed", "generations", "score")


class _Sitting:
    """One spell of training. It runs on a thread, so that Ctrl-C is answered even mid-compile."""

    def __init__(
        self, store: Store, run_id: str, threads: int | None, seconds: float | None
    ) -> None:
        self._store, self._run_id, self._threads, self._seconds = store, run_id, threads, seconds
        self._stop = threading.Event()

    def conduct(self, target: int | None, out: Path | None, as_json: bool) -> None:
        store, run_id = self._store, self._run_id
        claim = store.claim(run_id)
        try:
            record = store.run(run_id)
            store.update(run_id, state="running", target=target, pace="full", error=None)
            click.echo(f"Run {run_id}, seed {record.recipe.seed}", err=True)
            with Meter(record, target, self._seconds) as meter:
                self._wait_for_training(record.recipe, meter)
            store.update(run_id, state="paused" if self._stop.is_set() else "finished")
        except StorageError:
            raise
        except Exception as error:
            store.update(run_id, state="failed", error=f"{type(error).__name__}: {error}")
            raise
        finally:
            claim.release()
        self._report(out, as_json)
        if self._stop.is_set():
            click.echo(f"Saved. Continue with: python app.py resume {run_id}", err=True)
            sys.stdout.flush()
            os._exit(INTERRUPTED)  # the thread may still be compiling

    def _wait_for_training(self, recipe: Recipe, meter: Meter) -> None:
        signals = (signal.SIGINT, signal.SIGTERM)
        handlers = [signal.signal(number, lambda *_: self._stop.set()) for number in signals]
        try:
            training = ThreadPoolExecutor(1, "training").submit(self._train, recipe, meter)
            while not training.done() and not self._stop.is_set():
                wait([training], timeout=0.05)
            if wait([training], timeout=_GRACE).done:
                training.result()
        finally:
            for number, handler in zip(signals, handlers, strict=True):
                signal.signal(number, handler)

    def _train(self, recipe: Recipe, meter: Meter) -> None:
        run.rehearse(recipe)
        started = time.monotonic()
        deadline = math.inf  # until a generation is done, so that any budget makes progress

        def show(row: Json) -> bool:
            nonlocal deadline
            deadline = started + (self._seconds or math.inf)
            meter.show(row, time.monotonic() - started)
            return False

        def interrupt() -> bool:
            return self._stop.is_set() or time.monotonic() > deadline

        run.train(self._store, self._run_id, self._threads, interrupt, show)

    def _report(self, out: Path | None, as_json: bool) -> None:
        record = self._store.run(self._run_id)
        champion = self._store.champion(record.id) if record.generations else None
        if as_json:
            evaluation = champion.evaluation if champion else None
            click.echo(json.dumps({**record.to_json(), "evaluation": evaluation}))
        elif champion:
            length = f"{record.generations:,} generations in {record.seconds:.1f} s"
            score = record.recipe.game.measure.in_words(champion.evaluation, with_interval=True)
            click.echo(f"Run {record.id}: {length}")
            click.echo(f"Champion, from generation {champion.generation:,}: {score}")
        if out and champion:
            genome_file.write(out, champion_file(self._store, record.id).text())
            click.echo(f"Wrote {out}", err=True)
