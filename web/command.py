"""The whole command line: the lab's commands, and `serve`."""

import sys
from typing import NoReturn

from lab import cli
from web.server import serve


def main() -> NoReturn:
    cli.commands.add_command(serve)
    cli.main(sys.argv[1:] or ["serve"])
