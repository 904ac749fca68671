"""The HTTP API."""

from typing import TypeVar

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from core.documents import read_json
from core.errors import BadInput
from core.settings import Settings
from lab.recipe import MAX_GENERATIONS, Recipe
from web.messages import Amendment, NewRun, Resume, Subject
from web.services import services

S = TypeVar("S", bound=Settings)

api = Blueprint("api", __name__)


@api.get("/healthz")
def health() -> ResponseReturnValue:
    return {"status": "ok", "compiled": services().compiled.is_set()}


@api.post("/api/runs")
def create_run() -> ResponseReturnValue:
    wanted = body(NewRun)
    recipe = Recipe.of(wanted.game, wanted.preset, wanted.seed, wanted.settings)
    target = wanted.generations or recipe.usual_generations
    run_id = services().store.create(recipe, target, wanted.pace)
    services().trainer.resume(run_id, target)
    return read_run(run_id), 201


@api.get("/api/runs/<run_id>")
def read_run(run_id: str) -> dict[str, object]:
    return {"id": run_id, **services().trainer.status(services().store.run(run_id))}


@api.patch("/api/runs/<run_id>")
def amend_run(run_id: str) -> ResponseReturnValue:
    if pace := body(Amendment).pace:
        services().trainer.set_pace(run_id, pace)
    return _changed(run_id)


@api.post("/api/runs/<run_id>/pause")
def pause_run(run_id: str) -> ResponseReturnValue:
    services().trainer.halt(run_id, "paused")
    return _changed(run_id)


@api.post("/api/runs/<run_id>/stop")
def stop_run(run_id: str) -> ResponseReturnValue:
    services().trainer.halt(run_id, "finished")
    return _changed(run_id)


@api.post("/api/runs/<run_id>/resume")
def resume_run(run_id: str) -> ResponseReturnValue:
    """A run that has reached its target gets as many generations again as its preset has."""
    record = services().store.run(run_id)
    target = body(Resume).generations
    if target is not None and target <= record.generations:
        raise BadInput(
            f"generations: {target} is not allowed; it is the run's total, "
            f"so use more than {record.generations}"
        )
    if target is None and record.target is not None and record.target > record.generations:
        target = record.target
    further = min(record.generations + record.recipe.usual_generations, MAX_GENERATIONS)
    services().trainer.resume(run_id, target or further)
    return _changed(run_id)


@api.delete("/api/runs/<run_id>")
def delete_run(run_id: str) -> ResponseReturnValue:
    services().trainer.delete(run_id)
    services().feed.nudge()
    return "", 204


@api.get("/api/runs/<run_id>/champion.json")
def download_champion(run_id: str) -> ResponseReturnValue:
    subject = Subject.parse({"run": run_id, "generation": request.args.get("generation")})
    file = services().theatre.file(subject)
    name = f"{file.game.name}-{run_id}-generation-{file.provenance['generation']}.json"
    return attachment(file.text(), name, "application/json")


@api.post("/api/score")
def score() -> ResponseReturnValue:
    return services().theatre.score(body(Subject))


def body(model: type[S]) -> S:
    data = read_json(request.get_data() or b"{}")
    if not isinstance(data, dict):
        raise BadInput("the request's body must be a JSON object")
    return model.parse(data)


def attachment(text: str, name: str, mimetype: str) -> Response:
    response = Response(text, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _changed(run_id: str) -> ResponseReturnValue:
    services().feed.nudge()
    return read_run(run_id)
