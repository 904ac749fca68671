"""Puts the Flask application together."""

from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from core.errors import (
    BadInput,
    BadText,
    ClusterError,
    Conflict,
    Forbidden,
    NotFound,
    OverLimit,
    StorageError,
    UserError,
)
from lab.catalog import HOME
from web.api.genomes import genomes
from web.api.runs import runs
from web.api.site import site
from web.api.studies import studies
from web.compiler import Compiler
from web.config import Config
from web.gate import Gate
from web.pages import pages
from web.services import Services, services, visitor
from web.sockets import create_sockets
from web.wire import Written

ROOT = Path(__file__).resolve().parent.parent

_STATUS: dict[type[UserError], int] = {
    BadInput: 400,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    OverLimit: 429,
    ClusterError: 503,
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
    config = config or Config.from_environment()
    app = Flask("evoarcade", root_path=str(ROOT))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    for blueprint in (site, runs, genomes, studies, pages):
        app.register_blueprint(blueprint)
    app.register_error_handler(UserError, _explain_user_error)
    app.register_error_handler(HTTPException, _explain_http_error)
    app.before_request(_count_request)
    app.after_request(_add_headers)

    sockets = create_sockets(app)

    def send(viewer: str, event: str, data: Written, on_acknowledged: Callable[..., None]) -> None:
        sockets.server.emit(event, data, to=viewer, callback=on_acknowledged)

    compiler = Compiler(on_ready=lambda game: sockets.emit("compiled", to=game))
    parts = app.extensions["evoarcade"] = Services(app, config, send, compiler)
    compiler.want(HOME)
    gate = Gate(app.wsgi_app, config.public, parts.seats)
    app.wsgi_app = ProxyFix(gate, x_for=config.proxies, x_proto=config.proxies)  # type: ignore[method-assign]
    return app


def _count_request() -> None:
    if request.endpoint not in ("static", "site.health"):
        services().quotas.count_request(visitor())


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _explain_user_error(error: UserError) -> ResponseReturnValue:
    if isinstance(error, BadText):
        return _explain(str(error), _STATUS[BadInput], at=error.span)
    return _explain(str(error), _STATUS[type(error)])


def _explain_http_error(error: HTTPException) -> ResponseReturnValue:
    return _explain(error.description or error.name, error.code or 500)


def _explain(message: str, status: int, **details: object) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return {"error": message, **details}, status
    return render_template("error.html", message=message, status=status), status
