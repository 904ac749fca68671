"""Errors whose message is written for the user, and shown without a traceback."""

import json


class UserError(Exception):
    """Something that the user can put right."""


class BadInput(UserError):
    """A setting, file or request is not acceptable."""


class BadText(BadInput):
    """A mistake that can be pointed at: characters `start` up to `end` of what the user wrote."""

    def __init__(self, message: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.span = (start, end)


class NotFound(UserError):
    """A run, generation or genome does not exist."""


class Conflict(UserError):
    """The request does not suit the state that a run is in."""


class Forbidden(UserError):
    """It belongs to someone else."""


class OverLimit(UserError):
    """A public server's allowance is used up."""


class StorageError(UserError):
    """The data folder cannot be read or written."""


class ClusterError(UserError):
    """A Dask cluster cannot be reached or used."""


def quote(value: object, limit: int = 60) -> str:
    """A user's value for a message: short, on one line, and free of control characters."""
    try:
        text = json.dumps(value, default=str)
    except (RecursionError, ValueError):
        return "that value"
    return text if len(text) <= limit else text[: limit - 3] + "..."
