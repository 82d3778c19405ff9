"""Compiling the simulator once, and finding it again.

Numba's cache watches only the file of the function that it holds, so its folder is named for a digest of every source.
A child process compiles, so that this one's other threads keep the GIL, and its memory stays small.
"""

import atexit
import gc
import hashlib
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import llvmlite.binding
import numba
import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from deckodds import limits
from deckodds.engine.players.network import Network
from deckodds.engine.rules.records import COMPILED, dtype_of
from deckodds.engine.rules.state import Table
from deckodds.engine.sampling import games

_ENGINE = Path(__file__).parent.parent
_KEPT_VERSIONS = 12
_LOCK, _CHECKSUM = "simulator.lock", "checksum"
_FOR_THE_COMPILER = {"NUMBA_LOOP_VECTORIZE": "0", "NUMBA_SLP_VECTORIZE": "1", "NUMBA_OPT": "2"}
"""Loops here run over a handful of cards, which vectorising only slows down; the network's rows are straight code.
Level 3 takes longer to compile, and runs no faster."""


def load() -> Callable[..., None]:
    """`games.run`, ready to call. It is compiled first if no cache has it."""
    return _as_plain_python if numba.config.DISABLE_JIT else _machine_code(_folder())


def _as_plain_python(
    table: Table, game: games.Workbench, network: Network, outcomes: np.typing.NDArray[np.uint8]
) -> None:
    # Hashes and dice rely on 64-bit numbers wrapping round.
    with np.errstate(over="ignore"):
        games.run(table, game, network, outcomes)


def _machine_code(folder: Path) -> Callable[..., None]:
    """From the cache in that folder, where it is put if it is not there."""
    for function in COMPILED:
        numba.extending.register_jitable(error_model="numpy")(function)
    signature = numba.void(
        *(numba.from_dtype(dtype_of(each)) for each in (Table, games.Workbench, Network)), numba.uint8[::1]
    )
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        run: Callable[..., None] = numba.njit(signature, cache=True, nogil=True, error_model="numpy")(games.run)
    finally:
        numba.config.CACHE_DIR = usual
    return run


def _version() -> str:
    """A digest of all that the machine code depends on, and of all else by which Numba tells caches apart."""
    processor = numba.config.CPU_NAME or llvmlite.binding.get_host_cpu_features().flatten()
    setting = numba.__version__, sys.version, numba.config.BOUNDSCHECK, processor, games.__file__
    digest = hashlib.sha256(str(setting).encode())
    sources = [source for part in ("rules", "players") for source in sorted((_ENGINE / part).glob("*.py"))]
    for source in (*sources, Path(games.__file__), Path(limits.__file__), Path(__file__)):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _checksum(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != _CHECKSUM)
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _is_sound(folder: Path) -> bool:
    """Complete and undamaged. Numba would run damaged machine code, and crash the process."""
    with suppress(OSError):
        return (folder / _CHECKSUM).read_bytes() == _checksum(folder).encode()
    return False


def _own_folder(name: str) -> Path:
    """In the first place where this user may both write and lock. Another user may own either."""
    for parent in filter(None, [os.environ.get("NUMBA_CACHE_DIR"), user_cache_path("deckodds") / "compiled"]):
        with suppress(OSError):
            Path(parent, name).mkdir(parents=True, exist_ok=True)
            Path(parent, _LOCK).open("a").close()
            tempfile.TemporaryFile(dir=Path(parent, name)).close()
            return Path(parent, name)
    private = tempfile.mkdtemp(prefix="deckodds-")
    atexit.register(shutil.rmtree, private, ignore_errors=True)
    return Path(private, name)


def _folder() -> Path:
    """With the machine code in it. Workers that start together wait for one of them to compile."""
    folder = _own_folder(f"simulator-{_version()}")
    given = Path(os.environ.get("NUMBA_CACHE_DIR") or folder.parent, folder.name)
    if _is_sound(folder):
        return folder
    if not _is_sound(given):
        logging.getLogger("deckodds").warning("Compiling the simulator. This takes a minute or two, and is done once.")
    with FileLock(folder.with_name(_LOCK)):
        if not _is_sound(folder):
            others = sorted(folder.parent.glob("simulator-*"), key=os.path.getmtime)[:-_KEPT_VERSIONS]
            for unwanted in (folder, *others):
                shutil.rmtree(unwanted, ignore_errors=True)
            if _is_sound(given):
                # Numba reads only a cache that it could write to, and a container's may be read-only.
                shutil.copytree(given, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
            else:
                _compile_into(folder)
    return folder


def _compile_into(folder: Path) -> None:
    """If no child can be started, this process compiles as it loads."""
    environment = _FOR_THE_COMPILER | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with suppress(OSError):
        subprocess.run([sys.executable, "-m", __name__, str(folder)], env=environment, check=False)


if __name__ == "__main__":
    gc.disable()
    _machine_code(Path(sys.argv[1]))
    Path(sys.argv[1], _CHECKSUM).write_text(_checksum(Path(sys.argv[1])))
