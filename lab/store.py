"""Runs and their history, in the database."""

import json
import secrets
import sqlite3
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from pydantic_core import from_json

from core.arrays import Json, State
from core.contracts import Encoded
from core.errors import Conflict, NotFound, quote
from lab.database import Database
from lab.packing import pack_json, pack_state, unpack_json, unpack_state
from lab.recipe import Recipe
from lab.records import ACTIVE, Champion, Generation, Pace, RunRecord

_PART_BYTES = 2**26
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that look alike


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._claims: dict[str, BaseFileLock] = {}

    def create(
        self, recipe: Recipe, target: int | None, pace: Pace = "full", owner: str | None = None
    ) -> str:
        run_id, now = "".join(secrets.choice(_ID_LETTERS) for _ in range(10)), time.time()
        with self.database.transaction() as connection:
            connection.execute(
                """INSERT INTO runs (id, game, preset, seed, settings, ancestor,
                                     state, target, pace, owner, created, touched)
                   VALUES (?, ?, ?, ?, ?, ?, 'paused', ?, ?, ?, ?, ?)""",
                (
                    *(run_id, recipe.game.name, recipe.preset, recipe.seed),
                    recipe.settings.model_dump_json(),
                    pack_json(recipe.ancestor) if recipe.ancestor else None,
                    *(target, pace, owner, now, now),
                ),
            )
        return run_id

    def run(self, run_id: str) -> RunRecord:
        storable = run_id.isascii()
        rows = self.database.read("SELECT * FROM runs WHERE id = ?", run_id) if storable else []
        if not rows:
            raise NotFound(f"there is no run {quote(run_id)}")
        return self._record(rows[0])

    def runs(self, owner: str | None = None) -> list[RunRecord]:
        """Newest first; everyone's, unless an owner is named."""
        query = "SELECT * FROM runs WHERE ?1 IS NULL OR owner = ?1 ORDER BY created DESC"
        return [self._record(row) for row in self.database.read(query, owner)]

    def abandoned(self, before: float) -> list[str]:
        """Visitors' runs that have not trained since then. A local user's never count."""
        query = "SELECT id FROM runs WHERE owner IS NOT NULL AND touched < ?"
        return [row["id"] for row in self.database.read(query, before)]

    def _record(self, row: sqlite3.Row) -> RunRecord:
        values = dict(row)
        recipe = _recipe(*map(values.pop, ("game", "preset", "seed", "settings", "ancestor")))
        if values["state"] in ACTIVE and not self._is_claimed(values["id"]):
            # Either its process was killed, or it has only just ended.
            now = self.database.read("SELECT * FROM runs WHERE id = ?", values["id"])
            if now and now[0]["state"] not in ACTIVE:
                return self._record(now[0])
            values["state"] = "paused"
        return RunRecord(recipe=recipe, **values)

    def update(self, run_id: str, **columns: Any) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        with self.database.transaction() as connection:
            connection.execute(
                f"UPDATE runs SET {assignments} WHERE id = ?", (*columns.values(), run_id)
            )

    def delete(self, run_id: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM runs WHERE id = ?", (run_id,))
        with suppress(OSError):
            Path(self._lock(run_id).lock_file).unlink()

    def claim(self, run_id: str) -> BaseFileLock:
        """The sole right to train a run. The system frees it if the process dies."""
        lock = self._lock(self.run(run_id).id)
        with self.database.explained("write to"), self._alone():
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise Conflict(f"run {run_id} is being trained by another process") from None
            self._claims = {id: held for id, held in self._claims.items() if held.is_locked}
            self._claims[run_id] = lock
        return lock

    def _is_claimed(self, run_id: str) -> bool:
        if (ours := self._claims.get(run_id)) and ours.is_locked:
            return True
        try:
            with self._alone(), self._lock(run_id).acquire(blocking=False):
                return False
        except OSError as error:
            return isinstance(error, Timeout)

    def _alone(self) -> AbstractContextManager[object]:
        """Held while trying a run's lock, or two who only look would each see a trainer."""
        return self._lock("looking").acquire(timeout=5, poll_interval=0.001)

    def _lock(self, run_id: str) -> BaseFileLock:
        return FileLock(self.database.folder / "locks" / run_id, thread_local=False)

    def save(self, run_id: str, generations: Sequence[Generation], state: State) -> None:
        """A checkpoint and the history that led to it: both, or neither."""
        latest, checkpoint = generations[-1].row, memoryview(pack_state(state))
        with self.database.transaction() as connection:
            updated = connection.execute(
                "UPDATE runs SET generations = ?, seconds = ?, score = ?, touched = ? WHERE id = ?",
                (latest["generation"], latest["seconds"], latest["score"], time.time(), run_id),
            )
            if not updated.rowcount:
                return  # deleted while it trained
            connection.execute("DELETE FROM checkpoints WHERE run_id = ?", (run_id,))
            for part, start in enumerate(range(0, len(checkpoint), _PART_BYTES)):
                _insert(connection, "checkpoints", run_id, part, checkpoint[start:][:_PART_BYTES])
            for generation in generations:
                _insert_generation(connection, run_id, generation)

    def checkpoint(self, run_id: str) -> State | None:
        query = "SELECT data FROM checkpoints WHERE run_id = ? ORDER BY part"
        parts = self.database.read(query, run_id)
        return unpack_state(b"".join(part["data"] for part in parts)) if parts else None

    def history(self, run_id: str, after: int = 0, limit: int = -1) -> list[Json]:
        query = "SELECT row FROM history WHERE run_id = ? AND generation > ? ORDER BY generation"
        rows = self.database.read(f"{query} LIMIT ?", run_id, after, limit)
        return list(from_json(f"[{','.join(row['row'] for row in rows)}]"))

    def champion(self, run_id: str, generation: int | None = None) -> Champion:
        """Whoever held the title in that generation; by default, the latest."""
        rows = self.database.read(
            """SELECT * FROM champions WHERE run_id = ? AND generation <= ?
               ORDER BY generation DESC LIMIT 1""",
            run_id,
            self._existing(run_id, generation),
        )
        row = rows[0]
        encoded, evaluation = Encoded(*unpack_json(row["encoded"])), json.loads(row["evaluation"])
        return Champion(row["generation"], row["genome_id"], encoded, evaluation)

    def sample(self, run_id: str, generation: int | None = None) -> list[Json]:
        query = "SELECT genomes FROM samples WHERE run_id = ? AND generation = ?"
        rows = self.database.read(query, run_id, self._existing(run_id, generation))
        return list(unpack_json(rows[0]["genomes"]))

    def _existing(self, run_id: str, generation: int | None) -> int:
        latest = self.run(run_id).generations
        if not latest:
            raise NotFound(f"run {run_id} has not finished a generation yet")
        if generation is not None and not 1 <= generation <= latest:
            raise NotFound(f"generation: run {run_id} has 1 to {latest}, not {quote(generation)}")
        return generation or latest


@lru_cache(maxsize=64)  # a watched run is read many times a second
def _recipe(game: str, preset: str, seed: int, settings: str, ancestor: bytes | None) -> Recipe:
    recipe = Recipe.of(game, preset, seed, json.loads(settings))
    return replace(recipe, ancestor=Encoded(*unpack_json(ancestor))) if ancestor else recipe


def _insert(connection: sqlite3.Connection, table: str, *values: Any) -> None:
    connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)


def _insert_generation(connection: sqlite3.Connection, run_id: str, generation: Generation) -> None:
    number = generation.row["generation"]
    _insert(connection, "history", run_id, number, json.dumps(generation.row))
    _insert(connection, "samples", run_id, number, generation.sample)
    if champion := generation.crowned:
        details = (pack_json(champion.encoded), json.dumps(champion.evaluation))
        _insert(connection, "champions", run_id, number, champion.genome_id, *details)
    connection.executemany(
        "INSERT OR IGNORE INTO births VALUES (?, ?, ?, ?, ?, ?, ?)",  # elites come round again
        [
            (run_id, b.id, b.generation, *(*b.parents, None, None)[:2], json.dumps(b.changes), fit)
            for b, fit in generation.births
        ],
    )
