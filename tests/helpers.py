"""What tests in several folders share."""

import json
import subprocess
import sys
import time
from pathlib import Path

from lab import run
from lab.catalog import bundled_champions
from lab.recipe import Recipe

ROOT = Path(__file__).resolve().parent.parent
CLASSIC = bundled_champions()["snake-classic"]
SMALL = {"population": 20, "games": 3, "selection_games": 4, "unseen_games": 4}


def classic_document():
    return json.loads(CLASSIC.read_text())


def small_recipe(game="snake", preset=None, seed=7, **changes):
    return Recipe.of(game, preset, seed, {**SMALL, **changes})


def trained(store, recipe, generations, threads=1):
    run_id = store.create(recipe, generations)
    run.train(store, run_id, threads)
    return run_id


def essence(store, run_id):
    """Everything stored about a run, apart from how long it took."""
    rows = [{**row, "seconds": None} for row in store.history(run_id)]
    state = store.checkpoint(run_id)
    return {
        "history": rows,
        "champions": [store.champion(run_id, row["generation"]) for row in rows],
        "samples": [store.sample(run_id, row["generation"]) for row in rows],
        "state": {k: v.tobytes() if hasattr(v, "tobytes") else v for k, v in state.items()},
    }


def eventually(check, seconds=120):
    """Waits for `check` to return something true. The limit catches hangs; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def start_app(*arguments, **options):
    command = [sys.executable, str(ROOT / "app.py"), *map(str, arguments)]
    return subprocess.Popen(command, text=True, **options)
