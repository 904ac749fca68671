"""The pages."""

from typing import Any

from flask import Blueprint, render_template, request

from core.arrays import Json
from core.contracts import Game
from core.errors import NotFound, quote
from core.settings import ON_STAGE
from lab.catalog import GAMES
from lab.recipe import Recipe
from web.services import services

pages = Blueprint("pages", __name__)


@pages.app_context_processor
def _for_every_page() -> dict[str, Any]:
    # Every URL is relative to this, so the site works under any sub-path.
    return {"root": "../" * (request.path.count("/") - 1) or "./", "games": GAMES.values()}


@pages.get("/")
def home() -> str:
    return _arcade(next(iter(GAMES.values())))


@pages.get("/games/<name>")
def game_page(name: str) -> str:
    if name not in GAMES:
        raise NotFound(f"there is no game {quote(name)}")
    return _arcade(GAMES[name])


@pages.get("/runs/<run_id>")
def run_page(run_id: str) -> str:
    record = services().store.run(run_id)
    return _arcade(record.recipe.game, run=services().trainer.status(record))


def _arcade(game: Game, **opening: Any) -> str:
    groups: dict[str, list[Json]] = {}
    for field in game.settings.describe():
        groups.setdefault(field["group"], []).append(field)
    presets = {
        name: {
            "summary": preset.summary,
            "generations": preset.generations,
            "settings": Recipe.of(game.name, name).settings.model_dump(mode="json"),
        }
        for name, preset in game.presets.items()
    }
    return render_template(
        "arcade.html",
        game=game,
        groups=groups,
        views=[("population", "Population"), ("play", "Play")],
        play_fields=[
            field for field in game.play_settings.describe() if field["group"] == ON_STAGE
        ],
        boot={"game": game.name, "presets": [*presets.items()], **opening},
    )
