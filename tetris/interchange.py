"""TetNet's archives, and Tetris networks in neat-python's format."""

from typing import Any

from pydantic import Field, create_model

from core.arrays import Json
from core.contracts import Encoded
from core.documents import Document, validate
from core.errors import BadInput
from neat import codec
from neat.interchange import from_neat_python, is_neat_python, to_neat_python
from tetris import weights
from tetris.features import TETNET
from tetris.settings import PlaySettings

_ARCHIVE_KEYS = {"populationSize", "currentGeneration", "elites", "genomes"}
_GENES: dict[str, Any] = dict.fromkeys(TETNET, (weights.Weight, ...))
_Elite = create_model("_Elite", __base__=Document, **_GENES)


class _Archive(Document):
    elites: list[Any]


class _Notes(Document):
    """What an export adds to neat-python's metadata, so that it can be opened again."""

    game: str = "tetris"
    player: dict[str, Any] = Field(default_factory=dict)
    inputs: list[str]
    outputs: list[str]


def adopt(document: Any) -> Encoded | None:
    if not isinstance(document, dict) or "format" in document:
        return None
    if is_neat_python(document):
        return _from_neat_python(document)
    return _from_archive(document) if len(_ARCHIVE_KEYS & document.keys()) > 1 else None


def _from_archive(document: Json) -> Encoded:
    elites = validate(_Archive, document).elites
    if not elites:
        raise BadInput("elites is empty: TetNet saved this archive before a generation had ended")
    genes = validate(_Elite, elites[-1], f"elites[{len(elites) - 1}]").model_dump()
    return Encoded(weights.KIND, {"lookahead": True}, {"weights": genes})


def _from_neat_python(document: Json) -> Encoded | None:
    metadata = document.get("metadata")
    ours = metadata.get("evoarcade") if isinstance(metadata, dict) else None
    if not isinstance(ours, dict) or ours.get("game") != "tetris":
        return None
    notes = validate(_Notes, ours, "metadata.evoarcade")
    return Encoded(
        codec.KIND, notes.player, from_neat_python(document, notes.inputs, notes.outputs)
    )


def for_neat_python(network: codec.Labelled, settings: PlaySettings) -> Json:
    notes = _Notes(
        player=settings.model_dump(), inputs=list(network.inputs), outputs=list(network.outputs)
    )
    return to_neat_python(network, {"evoarcade": notes.model_dump()})
