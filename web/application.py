"""Puts the Flask application together."""

from pathlib import Path

from flask import Flask, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from core.errors import BadInput, Conflict, NotFound, StorageError, UserError
from lab import genome_file
from web.api import api
from web.config import Config
from web.gate import Gate
from web.pages import pages
from web.services import Services
from web.sockets import create_sockets

ROOT = Path(__file__).resolve().parent.parent

_STATUS: dict[type[UserError], int] = {
    BadInput: 400,
    NotFound: 404,
    Conflict: 409,
    StorageError: 507,
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(config: Config | None = None) -> Flask:
    config = config or Config()
    app = Flask("evoarcade", root_path=str(ROOT))
    app.config["MAX_CONTENT_LENGTH"] = genome_file.MAX_BYTES
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.register_blueprint(api)
    app.register_blueprint(pages)
    app.register_error_handler(UserError, _explain_user_error)
    app.register_error_handler(HTTPException, _explain_http_error)
    app.after_request(_add_headers)

    sockets = create_sockets(app)
    services = app.extensions["evoarcade"] = Services(
        config,
        lambda viewer, event, data, ack: sockets.server.emit(event, data, to=viewer, callback=ack),
    )
    services.warm_up(on_compiled=lambda: sockets.emit("compiled"))
    app.wsgi_app = Gate(app.wsgi_app, config)  # type: ignore[method-assign]
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _explain_user_error(error: UserError) -> ResponseReturnValue:
    return _explain(str(error), _STATUS[type(error)])


def _explain_http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        return _explain(f"larger than the limit of {genome_file.MAX_BYTES // 2**20} MB", 413)
    return _explain(error.description or error.name, error.code or 500)


def _explain(message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return {"error": message}, status
    return render_template("error.html", message=message, status=status), status
