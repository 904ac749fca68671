"""What every request passes first, Socket.IO's included, which Flask's own checks never see."""

import ipaddress
import json
import threading
from collections.abc import Iterable
from http import HTTPStatus
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from web.config import Config

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_STALLED_SECONDS = 30  # longer than the gap between pings


class Gate:
    def __init__(self, app: WSGIApplication, config: Config) -> None:
        self._app = app
        self._config = config
        self._seats = threading.Semaphore(config.viewers)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_socket = environ.get("PATH_INFO", "").startswith("/socket.io")
        if not _is_local(environ.get("HTTP_HOST", "")):  # stops DNS rebinding
            return _refuse(start_response, 403, "this server answers only to localhost")
        if (is_socket or environ["REQUEST_METHOD"] not in _SAFE_METHODS) and _is_foreign(environ):
            return _refuse(start_response, 403, "another web site cannot drive this server")
        return (
            self._seat(environ, start_response) if is_socket else self._app(environ, start_response)
        )

    def _seat(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """A websocket holds a thread for life, so one too many must go before the upgrade."""
        if not self._seats.acquire(blocking=False):
            return _refuse(
                start_response, 503, f"all {self._config.viewers} seats for viewers are taken"
            )
        try:
            # A compressed message would be inflated before its size is checked.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            if connection := environ.get("gunicorn.socket") or environ.get("werkzeug.socket"):
                connection.settimeout(_STALLED_SECONDS)  # or a stalled viewer keeps its thread
            return self._app(environ, start_response)
        finally:
            self._seats.release()


def _is_local(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


def _is_foreign(environ: WSGIEnvironment) -> bool:
    """Browsers say where a request comes from. Scripts do not, and are no cross-site risk."""
    origin = environ.get("HTTP_ORIGIN")
    if origin is None:
        return environ.get("HTTP_SEC_FETCH_SITE", "none") not in ("none", "same-origin")
    return bool(origin.partition("://")[2].lower() != environ.get("HTTP_HOST", "").lower())


def _refuse(start_response: StartResponse, status: int, message: str) -> list[bytes]:
    body = json.dumps({"error": message}).encode()
    headers = [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
    start_response(f"{status} {HTTPStatus(status).phrase}", headers)
    return [body]
