"""What tests in several folders share."""

import json
import subprocess
import sys

from core.randomness import unseen_games
from lab import run
from lab.catalog import bundled_champions
from lab.recipe import Recipe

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


def exported_game(file, folder, *arguments):
    """Runs the Python export where it can import nothing but the standard library."""
    (folder / "player.py").write_text(file.export("python"), encoding="utf-8")
    command = [sys.executable, "-I", "-S", "player.py", *map(str, arguments)]
    return json.loads(subprocess.check_output(command, cwd=folder))


def replayed_game(file, deal, **settings):
    return file.player(settings).replay(int(unseen_games(0, deal)[-1])).record()
