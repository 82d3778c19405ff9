"""The simulator's first compile, and loading it afterwards. Needs Unix."""

import os
import sys
import tempfile


def report() -> None:
    print("\n| Start | CPU time | Largest process |\n|---|---|---|")
    command = [sys.executable, "-c", "from deckodds.cli import main; main(['compile'])"]
    with tempfile.TemporaryDirectory() as cache:
        for start in ("first compile", "from the cache"):
            process = os.posix_spawn(sys.executable, command, os.environ | {"NUMBA_CACHE_DIR": cache})
            _, status, used = os.wait4(process, 0)
            if status:
                raise SystemExit("The simulator did not load.")
            seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6
            print(f"| {start} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)
