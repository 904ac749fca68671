"""Reading and writing the genome file."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from core import VERSION
from core.arrays import Json
from core.contracts import Encoded, Game, Player
from core.documents import Document, read_json, validate
from core.errors import BadInput
from lab.catalog import game_named
from lab.recipe import Recipe
from lab.records import Champion

FORMAT = "evoarcade-genome"
FORMAT_VERSION = 1
MAX_BYTES = 8 * 2**20


class _Header(Document):
    format: Literal["evoarcade-genome"]
    version: int = Field(ge=1)


class _Body(Document):
    game: str
    kind: str
    player: dict[str, Any] = {}
    genome: dict[str, Any]


@dataclass(frozen=True)
class GenomeFile:
    game: Game
    encoded: Encoded
    provenance: Json = field(default_factory=dict)  # a file's own claim; never trusted
    evaluation: Json = field(default_factory=dict)  # empty unless measured here

    @classmethod
    def of_champion(cls, recipe: Recipe, champion: Champion) -> "GenomeFile":
        provenance = {
            "preset": recipe.preset,
            "settings": recipe.settings.model_dump(mode="json"),
            "seed": recipe.seed,
            "generation": champion.generation,
            "software": f"evoarcade {VERSION}",
            "command": recipe.command(champion.generation),
        }
        if recipe.ancestor:
            provenance["ancestor"] = cls(recipe.game, recipe.ancestor).digest()
        return cls(recipe.game, champion.encoded, provenance, champion.evaluation)

    def player(self, changes: Mapping[str, Any] | None = None) -> Player:
        """Ready to play, with `changes` to how it plays, such as another board."""
        settings = {**self.encoded.player, **(changes or {})}
        return self.game.open(self.encoded._replace(player=settings))

    def digest(self) -> str:
        """The same for two files that hold the same player, however they were saved."""
        canonical = json.dumps([self.game.name, *self.encoded], sort_keys=True)
        return hashlib.sha256(canonical.encode()).hexdigest()[:16]

    def text(self) -> str:
        document = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "game": self.game.name,
            **self.encoded._asdict(),
            "provenance": self.provenance,
            "evaluation": self.evaluation,
        }
        return _laid_out(document) + "\n"


def _laid_out(value: Any, indent: str = "") -> str:
    """Indented JSON in which whatever is short, such as one gene, keeps to one line."""
    flat = json.dumps(value)
    if len(flat) <= 88 or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
    else:
        lines = [_laid_out(item, inner) for item in value]
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"


def parse(data: bytes) -> GenomeFile:
    """Check everything about a file, so that it is safe to hand to a kernel."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"larger than the limit of {MAX_BYTES // 2**20} MB")
    document = read_json(data)
    version = validate(_Header, document).version
    if version > FORMAT_VERSION:
        raise BadInput(
            f"version: the file is from a newer evoarcade (this one reads format versions up to "
            f"{FORMAT_VERSION}); upgrade to open it"
        )
    body = validate(_Body, document)
    game = game_named(body.game)
    known = {k: v for k, v in body.player.items() if k in game.play_settings.model_fields}
    claimed = document.get("provenance")
    player = game.open(Encoded(body.kind, known, body.genome))
    return GenomeFile(game, player.encoded(), claimed if isinstance(claimed, dict) else {})


def read(path: Path) -> GenomeFile:
    try:
        with path.open("rb") as source:
            return parse(source.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def write(path: Path, text: str) -> None:
    """Replace a file only once the new one is whole."""
    special = path.exists() and not path.is_file()  # such as /dev/stdout
    final = path if special else path.resolve()
    draft = final if special else final.with_name(f".{final.name}.{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8")
        if not special:
            draft.replace(final)
    except OSError as error:
        if not special and draft.exists():
            draft.unlink()
        raise BadInput(f"{path}: cannot write it: {error.strerror}") from None
