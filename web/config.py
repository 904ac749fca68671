"""How a server is set up."""

from dataclasses import dataclass
from pathlib import Path

DEFAULT_PORT = 8000


@dataclass(frozen=True)
class Config:
    data: Path | None = None
    threads: int | None = None
    viewers: int = 256
