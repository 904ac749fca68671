"""Which of neat-python's networks play Snake."""

from typing import Any

from core.contracts import Encoded
from neat.interchange import from_neat_python, is_neat_python
from snake.classic.senses import NAMES
from snake.rules import MOVES

# One that was evolved elsewhere says nothing of its game or its senses.
_ASSUMED = {"game": "snake", "inputs": list(NAMES), "outputs": list(MOVES)}


def adopt(document: Any) -> Encoded | None:
    return from_neat_python(document, "snake", _ASSUMED) if is_neat_python(document) else None
