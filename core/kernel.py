"""The decorators that compile a function with numba, and the cache that keeps the result."""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import overload

F = TypeVar("F", bound=Callable[..., Any])

ROOT = Path(__file__).resolve().parent.parent


def fingerprint(root: Path) -> str:
    """A hash of every package under `root` that holds a kernel.

    numba checks only a kernel's own file, so it would keep a stale caller after a callee or
    a constant changed elsewhere. It also ignores the bounds-check switch.
    """
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for marker in sorted(root.glob("*/__init__.py")):
        sources = [path.read_bytes() for path in sorted(marker.parent.rglob("*.py"))]
        if any(b"\nfrom core.kernel import" in source for source in sources):
            digest.update(b"".join(sources))
    return digest.hexdigest()[:16]


def cache_folder() -> Path:
    """A writable folder for compiled kernels; a temporary one if the usual place is not."""
    base = os.environ.get("EVOARCADE_CACHE") or platformdirs.user_cache_dir("evoarcade")
    folder = Path(base) / fingerprint(ROOT)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="evoarcade-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


os.environ["NUMBA_CACHE_DIR"] = str(cache_folder())
numba.config.reload_config()

# Kernels allocate nothing, so they can do without reference counts, which would otherwise cost
# an atomic operation for each array at each call. No fastmath: it could change a move.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    return cast(F, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """Compile a function that only kernels call, into each of its callers."""
    return cast(F, numba.njit(forceinline=True, **_OPTIONS)(function))


def by_first_argument(versions: Mapping[type, Any]) -> Callable[..., Any]:
    """One name for several inlined functions, picked at compile time by a named tuple's class.

    Passing the function itself as an argument would keep its caller out of the cache.
    """

    def generic(first: Any, *rest: Any) -> Any:
        raise TypeError("only a kernel can call this")

    def pick(first: Any, *rest: Any) -> Any:
        version = versions[first.instance_class]
        return lambda first, *rest: version(first, *rest)

    overload(generic, jit_options={"forceinline": True, **_OPTIONS}, strict=False)(pick)
    return generic
