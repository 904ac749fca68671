"""The server's health, and its operator."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from web.api.common import body
from web.messages import SignIn
from web.services import services

site = Blueprint("site", __name__)


@site.get("/healthz")
def health() -> ResponseReturnValue:
    """`full` is how a page learns why its websocket was refused, which a browser cannot see."""
    full = not services().seats.has_room(request.remote_addr or "")
    return {"status": "ok", "warm": services().compiler.is_idle(), "full": full}


@site.post("/api/operator")
def sign_in() -> ResponseReturnValue:
    services().visitors.sign_in(body(SignIn).token)
    return "", 204


@site.delete("/api/operator")
def sign_out() -> ResponseReturnValue:
    services().visitors.sign_out()
    return "", 204
