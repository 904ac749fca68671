"""The pages."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, render_template, request

from core.arrays import Json
from core.contracts import Game
from core.errors import BadInput, NotFound, quote
from core.settings import ON_STAGE, UNUSED
from lab.ancestry import claimed_ancestors
from lab.catalog import GAMES, HOME
from lab.library import champion_of
from lab.recipe import Recipe
from lab.study.plan import shipped
from web import titles
from web.api.runs import described
from web.services import services, visitor

pages = Blueprint("pages", __name__)

_RUN_VIEWS = [("population", "Population"), ("play", "Play")]
_GENOME_VIEWS = [("race", "Race"), ("play", "Play")]


@pages.app_context_processor
def _for_every_page() -> dict[str, Any]:
    config = services().config
    return {
        # Every URL is relative to this, so the site works under any sub-path.
        "root": "../" * (request.path.count("/") - 1) or "./",
        "games": GAMES.values(),
        "limits": config.limits if config.public else None,
    }


@pages.get("/")
def home() -> str:
    return game_page(HOME.name)


@pages.get("/games/<name>")
def game_page(name: str) -> str:
    if name not in GAMES:
        raise NotFound(f"there is no game {quote(name)}")
    game = GAMES[name]
    return _exhibit("arcade.html", game, titles.of_game(game, request.args), _RUN_VIEWS)


@pages.get("/runs/<run_id>")
def run_page(run_id: str) -> str:
    record = services().store.run(run_id)
    card = titles.of_run(services().store, record, request.args.get("generation", type=int))
    return _exhibit("arcade.html", record.recipe.game, card, _RUN_VIEWS, run=described(record))


@pages.get("/genomes/<genome_id>")
def genome_page(genome_id: str) -> str:
    with services().quotas.working(visitor()):  # a large genome takes a while to check
        return _genome_page(genome_id)


def _genome_page(genome_id: str) -> str:
    file = services().library.open(genome_id)
    recipe = None
    with suppress(BadInput):  # then no preset can breed from it
        recipe = file.recipe(file.game.name, None, 0, {})
    origin, card = champion_of(genome_id), titles.of_genome(services().store, genome_id, file)
    genome = {
        "id": genome_id,
        "title": card.title,
        "run": origin and origin[0],
        "ancestors": claimed_ancestors(file.provenance),
        "formats": list(file.player().exports()),
        "recipe": recipe and {"preset": recipe.preset, "settings": recipe.changes()},
        "rivals": titles.rivals(
            services(), visitor(), file.game, genome_id, request.args.get("rival")
        ),
    }
    return _exhibit("genome.html", file.game, card, _GENOME_VIEWS, genome=genome)


@pages.get("/runs")
def runs_page() -> str:
    return render_template(
        "runs.html",
        shelves=titles.shelves(services(), visitor()),
        operator=visitor().trusted,
        boot={"games": {name: _outline(game) for name, game in GAMES.items()}},
    )


@pages.get("/studies")
def studies_page() -> str:
    games = {
        name: {**_outline(game), "settings": _fields(game), "usual": _presets(game)}
        for name, game in GAMES.items()
    }
    plans = [plan.document() for plan in shipped()]
    return render_template("studies.html", plans=plans, boot={"games": games, "plans": plans})


@pages.get("/studies/<study_id>")
def study_page(study_id: str) -> str:
    study = services().archive.study(study_id)
    return render_template("study.html", study=study, boot={"study": study.id})


def _outline(game: Game) -> Json:
    presets = {name: preset.title for name, preset in game.presets.items()}
    return {"title": game.title, "digits": game.measure.digits, "presets": presets}


def _fields(game: Game) -> list[Json]:
    return [field for field in game.settings.describe() if field["group"] != UNUSED]


def _presets(game: Game) -> list[tuple[str, Json]]:
    """Pairs, because a page's JSON has its keys sorted."""
    return [
        (
            name,
            {
                "title": preset.title,
                "summary": preset.summary,
                "generations": preset.generations,
                "settings": Recipe.of(game.name, name).settings.model_dump(mode="json"),
            },
        )
        for name, preset in game.presets.items()
    ]


def _exhibit(
    template: str, game: Game, card: titles.Card, views: list[tuple[str, str]], **opening: Any
) -> str:
    groups: dict[str, list[Json]] = {}
    for field in _fields(game):
        groups.setdefault(field["group"], []).append(field)
    return render_template(
        template,
        game=game,
        card=card,
        groups=groups,
        views=views,
        play_fields=[f for f in game.play_settings.describe() if f["group"] == ON_STAGE],
        boot={
            "game": game.name,
            "headline": game.headline,
            "measure": {"title": game.measure.title, "digits": game.measure.digits},
            "presets": _presets(game),
            "shipped": titles.billings(game),
            **opening,
        },
    )
