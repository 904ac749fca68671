"""The long-lived parts of a server."""

import logging
import threading
from collections.abc import Callable

from flask import current_app

from lab import run
from lab.catalog import GAMES
from lab.database import Database, data_folder
from lab.recipe import Recipe
from lab.store import Store
from web.config import Config
from web.feed import Feed, Send
from web.theatre import Theatre
from web.trainer import Trainer

log = logging.getLogger(__name__)


class Services:
    def __init__(self, config: Config, send: Send) -> None:
        self.config = config
        self.store = Store(Database(data_folder(config.data)))
        self.trainer = Trainer(self.store, config.threads)
        self.theatre = Theatre(self.store)
        self.feed = Feed(self.store, self.trainer, send)
        self.compiled = threading.Event()

    def warm_up(self, on_compiled: Callable[[], None]) -> None:
        """Compile in the background, starting with what the home page needs."""

        def compile_all() -> None:
            try:
                for game in GAMES.values():
                    run.rehearse(Recipe.of(game.name))
                    self.compiled.set()
                    on_compiled()
                    game.warm_up()
            except Exception:
                log.exception("could not compile")
                self.compiled.set()  # so that the page asks, and is told what went wrong
                on_compiled()

        threading.Thread(target=compile_all, name="compiler", daemon=True).start()

    def close(self) -> None:
        self.trainer.close()
        self.feed.close()


def services() -> Services:
    found: Services = current_app.extensions["evoarcade"]
    return found
