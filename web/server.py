"""The `serve` command."""

import errno
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from core.errors import BadInput, quote
from lab.cli import options
from lab.database import Database, data_folder
from web import gunicorn_settings
from web.config import DEFAULT_PORT, Config
from web.gate import is_loopback


@click.command()
@click.option("--host", default="127.0.0.1", metavar="H", help="Address to listen on [127.0.0.1].")
@click.option(
    "--port",
    type=options.Number(0, 65_535),
    metavar="P",
    help=f"[the first free one from {DEFAULT_PORT}; 0 for any]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--public", is_flag=True, help="Serve strangers, with limits [EVOARCADE_PUBLIC].")
@options.data
@options.threads
def serve(
    host: str,
    port: int | None,
    no_browser: bool,
    public: bool,
    data: Path | None,
    threads: int | None,
) -> None:
    """Serve the page, and train the runs that it starts."""
    config = Config.from_environment()
    config = replace(
        config, data=data, threads=threads or config.threads, public=public or config.public
    )
    if not config.public and not is_loopback(host):
        raise BadInput(f"--host: {quote(host)} needs --public; without it, use a loopback address")
    Database(data_folder(data)).close()  # a bad folder is a message here, a traceback in a worker
    listener = _listen(host, port)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"

    def announce() -> None:
        click.echo(f"evoarcade is at {url}  (Ctrl-C saves and exits)", err=True)
        if not no_browser and not config.public:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    (serve_with_werkzeug if sys.platform == "win32" else _serve_with_gunicorn)(
        config, listener, announce
    )


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + 100) if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise BadInput(f"cannot listen on {host}, port {candidate}: {error}") from None
    raise BadInput(f"--port: {candidate} is in use; name another, or 0 for any free one")


def _serve_with_gunicorn(
    config: Config, listener: socket.socket, announce: Callable[[], None]
) -> None:
    from gunicorn.app.base import BaseApplication  # noqa: PLC0415 - it fails on Windows

    def on_start(worker: Any) -> None:
        gunicorn_settings.exit_promptly(worker)
        if worker.age == 1:
            announce()

    settings = gunicorn_settings.settings(config)
    settings.update(bind=f"fd://{listener.detach()}", loglevel="warning", post_worker_init=on_start)

    class Embedded(BaseApplication):
        def load_config(self) -> None:
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            from web.application import create_app  # noqa: PLC0415 - only the worker needs it

            return create_app(config)

    Embedded().run()


def serve_with_werkzeug(
    config: Config, listener: socket.socket, announce: Callable[[], None]
) -> None:
    """For Windows, where gunicorn does not run."""
    from werkzeug.serving import make_server  # noqa: PLC0415

    from web.application import create_app  # noqa: PLC0415

    app = create_app(config)
    host, port = listener.getsockname()[:2]
    listener.close()
    server = make_server(host, port, app, threaded=True)
    announce()
    server.serve_forever()  # returns on Ctrl-C
    app.extensions["evoarcade"].close()
    os._exit(0)
