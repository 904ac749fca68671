"""Keep what this version writes, for later ones to open: python -m scripts.keep_fixtures

Run it once for each release, and never change or delete an earlier one's folder.
"""

import json
import shutil
import tempfile
from functools import partial
from pathlib import Path

from core import VERSION
from core.arrays import Json
from core.documents import laid_out
from core.kernel import ROOT
from core.workers import Workers
from lab import run
from lab.catalog import GAMES
from lab.database import Database
from lab.library import Library, champion_file
from lab.recipe import Recipe
from lab.store import Store
from lab.study import conduct
from lab.study.archive import Archive
from lab.study.plan import Plan
from lab.study.report import report

FIXTURES = ROOT / "tests" / "fixtures"

_TINY = {"population": 4, "games": 2, "selection_games": 2, "unseen_games": 4}
_STUDY = {
    "game": "snake",
    "seeds": 2,
    "budget": {"generations": 2},
    "settings": _TINY,
    "test": {"games": 4},
    "arms": [{"name": "usual"}, {"name": "blind", "settings": {"without": "food"}}],
}


def contents(store: Store) -> Json:
    """What a user would miss, as plain data."""
    archive, library = Archive(store), Library(store)
    runs = {
        record.id: {
            "status": record.to_json(),
            "history": store.history(record.id),
            "champion": store.champion(record.id).encoded._asdict(),
            "wall": len(store.sample(record.id)),
        }
        for record in store.runs()
    }
    uploads = {item["id"]: library.open(item["id"]).encoded._asdict() for item in library.uploads()}
    studies = {study.id: report(archive, study) for study in archive.studies()}
    plain: Json = json.loads(json.dumps({"runs": runs, "uploads": uploads, "studies": studies}))
    return plain


def fill(store: Store, folder: Path) -> None:
    for game in GAMES.values():
        for preset in game.presets:
            run_id = store.create(Recipe.of(game.name, preset, 1, _TINY), 2)
            run.train(store, run_id)
            file = champion_file(store, run_id)
            if not (path := folder / f"{game.name}-{file.encoded.kind}.genome.json").exists():
                path.write_text(file.text(), encoding="utf-8")
                Library(store).add(file, owner=None)
    archive = Archive(store)
    with Workers() as workers:
        study = archive.study(archive.create(Plan.of(_STUDY)))
        conduct.in_turn(archive, study, partial(conduct.train_here, store, workers), workers)


if __name__ == "__main__":
    (kept := FIXTURES / VERSION).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        database = Database(Path(scratch))
        fill(Store(database), kept)
        (kept / "contents.json").write_text(laid_out(contents(Store(database))), encoding="utf-8")
        database.close()
        shutil.copy(database.path, kept)
