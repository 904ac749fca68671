"""The installed `evoarcade/__init__.py`, beside the rest of the application.

PyPI's neat-python owns the import name `neat`, so ours stays inside this folder, and goes first
on the path only in a process that imports evoarcade.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent))


def main() -> None:
    from web.command import main as run  # noqa: PLC0415 - it is on the path only now

    run()
