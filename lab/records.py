"""What a run leaves behind."""

from dataclasses import dataclass
from typing import Literal

from core.arrays import Json
from core.contracts import Birth, Encoded
from lab.recipe import Recipe

RunState = Literal["queued", "running", "paused", "finished", "failed"]
Pace = Literal["full", "watch"]  # flat out, or one generation for each game shown
ACTIVE = ("queued", "running")


@dataclass(frozen=True)
class RunRecord:
    id: str
    recipe: Recipe
    state: RunState
    generations: int  # complete and stored
    target: int | None
    seconds: float  # spent training
    pace: Pace
    error: str | None
    created: float
    touched: float  # when it last trained
    name: str
    owner: str | None  # a visitor to a public server; a local user's runs have none
    score: float | None  # the champion's, on unseen games

    @property
    def solved(self) -> bool:
        return self.recipe.game.measure.is_reached(self.score)

    def to_json(self) -> Json:
        return {
            "run_id": self.id,
            "name": self.name,
            "game": self.recipe.game.name,
            "preset": self.recipe.preset,
            "seed": self.recipe.seed,
            "settings": self.recipe.settings.model_dump(mode="json"),
            "descended": self.recipe.ancestor is not None,
            "state": self.state,
            "generations": self.generations,
            "target": self.target,
            "seconds": round(self.seconds, 3),
            "pace": self.pace,
            "error": self.error,
            "created": self.created,
            "score": self.score,
            "solved": self.solved,
        }


@dataclass(frozen=True)
class Champion:
    generation: int  # when it took the title
    genome_id: int
    encoded: Encoded
    evaluation: Json


@dataclass(frozen=True)
class Generation:
    row: Json  # what the charts draw
    sample: bytes  # packed, as many may wait for a save: `rank`, `fitness`, `encoded`, best first
    births: list[tuple[Birth, float]]  # those that a line of ancestors can pass through
    crowned: Champion | None
