"""What a Dask worker runs first. It travels by value and imports nothing of ours at the top,
so neither the scheduler nor a worker needs evoarcade on its path."""

import importlib.util
import pickle
import sys
from pathlib import Path


def deliver(parcel: bytes, version: str, home: str) -> tuple[str, bytes]:
    """Calls the pickled function. Returns why it was refused, or else its pickled result."""
    if "lab.cluster" not in sys.modules:
        root = _find(home)
        if root is None:
            return (
                "a worker lacks evoarcade; install it there, or start it in a checkout",
                b"",
            )
        sys.path.insert(0, str(root))  # first, or neat-python's `neat` could shadow ours
    try:
        ours = importlib.import_module("lab.cluster").CODE_VERSION
    except (ImportError, AttributeError) as error:
        return f"a worker cannot import evoarcade: {error}", b""
    if ours != version:
        return f"a worker has other code ({ours}, not {version}); update it and restart it", b""
    return "", pickle.dumps(pickle.loads(parcel)())


def _find(home: str) -> Path | None:
    """A checkout that it was started in, an installed package, or the client's own folder."""
    installed = importlib.util.find_spec("evoarcade")
    package = (installed.submodule_search_locations or []) if installed else []
    folders = (Path(name).absolute() for name in (".", *sys.path, *package, home))
    return next((folder for folder in folders if (folder / "lab" / "envoy.py").exists()), None)
