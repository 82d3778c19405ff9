"""Compiling the simulator once, and finding it again.

Numba's own cache watches one source file and lives beside it. This one is named for all the sources, and lives in the
first directory that has it or can be written to. A child process compiles, so that this one's other threads keep the
GIL, and its memory stays small.
"""

import atexit
import gc
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching

from deckodds.engine.play.simulator import games
from deckodds.engine.play.simulator.compiling import dtype_of
from deckodds.engine.play.simulator.indexing import skip_negative_indices
from deckodds.engine.play.simulator.position import Game
from deckodds.engine.play.simulator.rules import Rules

_HERE = Path(__file__).parent
_KEPT_VERSIONS = 12
_RUN: Any = games.run
_lock = threading.Lock()


def is_loaded() -> bool:
    return bool(_RUN.signatures)


def loaded() -> Callable[..., None]:
    """`games.run`, ready to call."""
    with _lock:
        if not _RUN.signatures:
            name = f"simulator-{_version()}"
            if not any(_load(parent / name) for parent in _parents()):
                _build(_writable_parent() / name)
            _RUN.disable_compile()
    return _RUN  # type: ignore[no-any-return]


def _signature() -> tuple[Any, ...]:
    return tuple(numba.from_dtype(dtype)[::1] for dtype in (*map(dtype_of, (Rules, Game, games.Job)), np.dtype("u1")))


def _version() -> str:
    """A digest of all that the machine code depends on."""
    digest = hashlib.sha256(f"{numba.__version__} {sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    digest.update(str([dtype_of(record).descr for record in (Rules, Game, games.Job)]).encode())
    for source in sorted(_HERE.glob("*.py")):
        text = source.read_bytes()
        if b"\n@compiled" in text or source.stem in ("compiling", "indexing", "rules"):
            digest.update(text)
    return digest.hexdigest()[:16]


def _parents() -> list[Path]:
    parents = [Path(chosen)] if (chosen := os.environ.get("NUMBA_CACHE_DIR")) else []
    with suppress(RuntimeError):
        parents.append(Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "deckodds" / "compiled")
    return [*parents, _HERE / "__pycache__"]


def _writable_parent() -> Path:
    for parent in _parents():
        with suppress(OSError):
            parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=parent).close()
            return parent
    private = tempfile.mkdtemp(prefix="deckodds-")
    atexit.register(shutil.rmtree, private, ignore_errors=True)
    return Path(private)


def _cache_in(directory: Path) -> Any:
    class Locator(caching._CacheLocator):  # type: ignore[misc]
        def get_cache_path(self) -> str:
            return str(directory)

        def get_source_stamp(self) -> str:
            return directory.name

        def get_disambiguator(self) -> str:
            return "all"

        @classmethod
        def from_function(cls, function: object, source: str) -> "Locator":
            return cls()

    class Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
        _locator_classes = (Locator,)

    class Cache(caching.FunctionCache):  # type: ignore[misc]
        _impl_class = Storage

    return Cache(_RUN.py_func)


def _load(directory: Path) -> bool:
    if not os.access(directory, os.R_OK):
        return False
    try:
        code = _cache_in(directory).load_overload(_signature(), _RUN.targetctx)
    except Exception:  # A damaged pickle can raise anything.
        shutil.rmtree(directory, ignore_errors=True)
        return False
    if code is not None:
        _RUN.add_overload(code)
    return code is not None


@contextmanager
def _only_builder(parent: Path) -> Iterator[None]:
    """Workers that start together wait for one of them to compile."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with (parent / "simulator.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _build(directory: Path) -> None:
    with _only_builder(directory.parent):
        if _load(directory):
            return
        versions = sorted(directory.parent.glob("simulator-*"), key=lambda path: path.stat().st_mtime)
        for old in versions[:-_KEPT_VERSIONS]:
            shutil.rmtree(old, ignore_errors=True)
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        with suppress(OSError):
            subprocess.run([sys.executable, "-m", __name__, str(directory)], env=environment, check=False)
        if not _load(directory):
            _RUN.compile(_signature())


def _compile_into(directory: Path) -> None:
    if not os.environ.get("NUMBA_BOUNDSCHECK"):
        skip_negative_indices()
    gc.set_threshold(100_000, 10, 10)
    _RUN._cache = _cache_in(directory)
    _RUN.compile(_signature())


if __name__ == "__main__":
    _compile_into(Path(sys.argv[1]))
