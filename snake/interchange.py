"""Which of neat-python's networks play Snake, and how ours say so."""

from typing import Any

from pydantic import Field

from core.arrays import Json
from core.contracts import Encoded
from core.documents import Document, validate
from neat.codec import KIND, Labelled
from neat.interchange import from_neat_python, is_neat_python, to_neat_python
from snake.perception import PERCEPTIONS
from snake.settings import PlaySettings

_CLASSIC = PERCEPTIONS["classic"]


class _Notes(Document):
    """What an export adds to the metadata, so that other senses survive the round trip."""

    player: dict[str, Any] = Field(default_factory=dict)
    inputs: list[str] = list(_CLASSIC.inputs)
    outputs: list[str] = list(_CLASSIC.outputs)


def adopt(document: Any) -> Encoded | None:
    if not is_neat_python(document):
        return None
    metadata = document.get("metadata")
    ours = metadata.get("evoarcade", {}) if isinstance(metadata, dict) else {}
    if isinstance(ours, dict) and ours.get("game", "snake") != "snake":
        return None
    notes = validate(_Notes, ours, "metadata.evoarcade")
    return Encoded(KIND, notes.player, from_neat_python(document, notes.inputs, notes.outputs))


def for_neat_python(network: Labelled, settings: PlaySettings) -> Json:
    notes = _Notes(
        player=settings.model_dump(), inputs=list(network.inputs), outputs=list(network.outputs)
    )
    return to_neat_python(network, {"evoarcade": notes.model_dump()})
