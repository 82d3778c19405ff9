"""Print the tables of docs/performance.md. Name some of the `PARTS` to run only those."""

import sys

from benchmarks import advice, best_play, compiling, counting, learning, overruns, playing, serving
from benchmarks.timing import Line

_RACES = ["exact", "simulated", "playing", "plan", "advice", "page"]
PARTS = [*_RACES, "learning", "best-play", "growth", "compiling", "crowd", "peak-memory", "memory", "overruns"]

_MOST_MEGABYTES, _MOST_GROWTH = 350, 1.03
_CROWD = 20


def show(found: Line) -> bool:
    reached = found.ratio >= found.target
    ratio = f"{found.ratio:.3g}×{'' if reached else ' (short)'}"
    aim = f"{found.target:g}×" if found.target else "none"
    print(f"| {found.work} | {found.peer} | {found.ours} | {found.theirs} | {ratio} | {aim} |", flush=True)
    return reached


def main(parts: list[str]) -> None:
    if unknown := [part for part in parts if part not in PARTS]:
        raise SystemExit(f"There is no part called {unknown[0]}. The parts: {' '.join(PARTS)}")
    # First, since a child's peak memory starts from that of this process.
    if "compiling" in parts:
        compiling.report()
    reached: list[bool] = []
    if any(part in _RACES for part in parts):
        print("| Work | Against | Deckodds | Peer | Ratio | Aim |\n|---|---|---|---|---|---|")
    if "exact" in parts:
        reached += map(show, counting.exact_races())
    if "simulated" in parts:
        reached += map(show, counting.simulation_races())
    if "playing" in parts:
        reached += map(show, playing.playing_races())
    if "plan" in parts:
        reached += map(show, playing.plan_races())
    if "advice" in parts:
        reached.append(show(advice.mana_base_race()))
    if "page" in parts:
        reached.append(show(serving.page_race()))
    if "learning" in parts:
        reached += learning.report()
    if "best-play" in parts:
        best_play.report()
    if "growth" in parts:
        times = list(counting.growth())
        print("\n| Question | Time | Against the first |\n|---|---|---|")
        for name, seconds in times:
            print(f"| {name} | {seconds * 1000:.1f} ms | {seconds / times[0][1]:.1f}× |")
    if "crowd" in parts:
        one, many = serving.crowd(1), serving.crowd(_CROWD)
        print(f"\nOne visitor: {one:.1f} s of CPU. {_CROWD} at once: {many:.1f} s, or {many / one:.2f}×.")
    if "peak-memory" in parts:
        print("\n| One worker, after | Peak so far |\n|---|---|")
        for work, megabytes in serving.peak_memory():
            print(f"| {work} | {megabytes:.0f} MB |", flush=True)
        reached.append(megabytes < _MOST_MEGABYTES)
    if "memory" in parts:
        first, last, requests = serving.memory()
        print(f"\nOne worker: {first:.1f} MB once warm, {last:.1f} MB after {requests:,} more questions.")
        reached.append(last < min(_MOST_MEGABYTES, first * _MOST_GROWTH))
    if "overruns" in parts:
        reached.append(overruns.report())
    print(f"\n{sum(reached)} of {len(reached)} aims reached; every peer's answer agrees.")


main(sys.argv[1:] or PARTS)
