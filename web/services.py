"""The long-lived parts of a server."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import Flask, current_app

from core.errors import UserError
from lab.cluster import Cluster
from lab.database import Database, data_folder
from lab.library import Library
from lab.store import Store
from lab.study.archive import Archive
from web.compiler import Compiler
from web.config import Config
from web.feed import Feed, Send
from web.quotas import Quotas
from web.seats import Seats
from web.studies import Conductor
from web.theatre import Repertoire, Theatre
from web.trainer import DAY, Trainer
from web.visitors import Visitor, Visitors

_SWEEP_SECONDS = 600

log = logging.getLogger(__name__)


class Services:
    def __init__(self, app: Flask, config: Config, send: Send, compiler: Compiler) -> None:
        database = Database(data_folder(config.data))
        self.config = config
        self.store = Store(database)
        self.library = Library(self.store)
        with database.explained("write to"):
            self.visitors = Visitors(app, database.folder, config.public, config.operator_token)
        self.seats = Seats(config)
        self.quotas = Quotas(config.limits, self.store)
        self._cluster = Cluster(config.scheduler) if config.scheduler else None
        quotas = self.quotas if config.public else None
        self.trainer = Trainer(self.store, config.threads, quotas, self._cluster)
        self.archive = Archive(self.store)
        self.conductor = Conductor(self.archive, self.trainer, config.threads, config.limits)
        self.feed = Feed(self.store, self.trainer, send)
        self.compiler = compiler
        self._repertoire = Repertoire()
        self._closed = threading.Event()
        if config.public:
            threading.Thread(target=self._keep_sweeping, name="sweeper", daemon=True).start()

    @contextmanager
    def stage_for(self, who: Visitor) -> Iterator[Theatre]:
        """Plays games on a visitor's account."""
        with self.quotas.working(who):
            patience = None if who.trusted else self.config.limits.generation_seconds
            yield Theatre(
                self.store,
                self._repertoire,
                lambda player: self.quotas.check_player(who, player),
                patience,
            )

    def others(self, besides: str | None = None) -> list[Visitor]:
        """Who set each active run or study going, apart from the one with this id."""
        return self.trainer.others(besides) + self.conductor.others(besides)

    def forget_games(self) -> None:
        """After a deletion, so that what is gone is not still served."""
        self._repertoire = Repertoire()

    def sweep(self) -> None:
        """Delete what visitors have left untouched for too long."""
        before = time.time() - self.config.limits.expiry_days * DAY
        self.library.expire(before)
        for run_id in self.store.abandoned(before):
            with suppress(UserError):
                self.trainer.delete(run_id)
        for study_id in self.archive.abandoned(before):
            with suppress(UserError):
                self.conductor.delete(study_id)
        self.forget_games()

    def _keep_sweeping(self) -> None:
        while not self._closed.is_set():
            try:
                self.sweep()
            except UserError as error:
                log.error("could not delete expired runs: %s", error)
            self._closed.wait(_SWEEP_SECONDS)

    def close(self) -> None:
        self._closed.set()
        self.conductor.close()
        self.trainer.close()
        self.feed.close()
        if self._cluster:
            self._cluster.close()


def services() -> Services:
    found: Services = current_app.extensions["evoarcade"]
    return found


def visitor() -> Visitor:
    return services().visitors.current()
