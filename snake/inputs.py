"""Which of the senses a genome listens to, by name."""

import re
from collections.abc import Sequence
from typing import Literal

from core.errors import BadInput, quote
from snake.senses import NAMES, ZERO

Group = Literal["wall", "room", "tail", "path", "food", "near", "hunger"]


def input_names(without: Sequence[Group], dead: int) -> tuple[str, ...]:
    kept = (name for name in NAMES if name.split()[0] not in without)
    return (*kept, *(f"zero {number + 1}" for number in range(dead)))


def wiring(names: Sequence[str]) -> list[int]:
    """The reading that each input takes."""
    for name in names:
        if name not in NAMES and not re.fullmatch(r"zero [0-9]{1,4}", name):
            raise BadInput(
                f"genome.inputs: {quote(name)} is not a classic sense; "
                f"use {', '.join(NAMES)}, or zero 1, zero 2 and so on"
            )
    return [NAMES.index(name) if name in NAMES else ZERO for name in names]
