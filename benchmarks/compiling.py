"""The simulator's first compile, and loading it afterwards. Needs Linux.

`python -m benchmarks.compiling OLD_CHECKOUT MODULE` compares this checkout with another, whose `compiled_games` is in that
module. The two compile at once on one core, so that both meet the same machine.
"""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Checkout(NamedTuple):
    folder: Path
    warming_module: str


_THIS = Checkout(Path(__file__).parents[1], "deckodds.engine.sampling.warm")


def _start(checkout: Checkout, cache: Path) -> int:
    core = min(os.sched_getaffinity(0))
    script = (
        f"import os; os.sched_setaffinity(0, [{core}]); import {checkout.warming_module} as warm; warm.compiled_games()"
    )
    folders = {"PYTHONPATH": str(checkout.folder / "app"), "NUMBA_CACHE_DIR": str(cache), "XDG_CACHE_HOME": str(cache)}
    return os.posix_spawn(sys.executable, [sys.executable, "-c", script], os.environ | folders)


def report(checkouts: Sequence[Checkout] = (_THIS,)) -> None:
    print("\n| Checkout | Start | CPU time | Largest process |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as caches:
        for start in ("first compile", "from the cache"):
            processes = [_start(checkout, Path(caches, str(place))) for place, checkout in enumerate(checkouts)]
            for checkout, (_, status, used) in zip(checkouts, [os.wait4(each, 0) for each in processes], strict=True):
                if status:
                    raise SystemExit(f"The simulator in {checkout.folder} did not load.")
                seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6
                print(f"| {checkout.folder.name} | {start} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    report([_THIS, Checkout(Path(sys.argv[1]), sys.argv[2])])
