"""The command line. Results go to standard output, and everything else to standard error."""

import os
import sys
from typing import NoReturn

import click

from core import VERSION
from core.errors import StorageError, UserError
from lab.cli import patience, playing, studying, training


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, message="evoarcade %(version)s")
def commands() -> None:
    """Watch evolution learn a game. With no command, serve the page and open it."""


for _command in (
    *(training.train, training.resume, training.runs),
    *(playing.evaluate, playing.replay, playing.export, studying.study),
):
    commands.add_command(_command)


def main(arguments: list[str]) -> NoReturn:
    """Run a command. A mistake ends in one line and exit code 2, never a traceback."""
    try:
        code = commands.main(arguments, standalone_mode=False)
    except click.ClickException as error:
        code = _complain(" ".join(error.format_message().split()), 2)
    except StorageError as error:
        code = _complain(str(error), 1)
    except UserError as error:
        code = _complain(str(error), 2)
    except click.Abort:
        os._exit(patience.INTERRUPTED)  # without waiting for a kernel
    sys.exit(code or 0)


def _complain(message: str, code: int) -> int:
    click.echo(f"error: {message}", err=True)
    return code
