"""The races that need no server, and how cost grows with size."""

import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import deckodds
from benchmarks import exact_peers, simulating_peers
from benchmarks.questions import REQUESTS, as_tests
from benchmarks.timing import Line, line, race, timings
from deckodds.budget import Budget
from deckodds.model.mana import read_cost
from deckodds.tools.deck.report import ReportRequest, report
from deckodds.tools.opening_hand import OpeningHandRequest, opening_hand

_SIMULATED = "1,000,000 games in NumPy"


def exact_races() -> Iterator[Line]:
    names = list(REQUESTS)[:4]
    lines = []
    for name in names:
        result = race(
            partial(deckodds.odds, **REQUESTS[name]), partial(exact_peers.by_icepool, as_tests(REQUESTS[name])), 21
        )
        lines.append(line(name, "icepool", result, 1, result.ours.fraction == result.theirs))
    yield from lines
    yield Line(
        "those four, geometric mean", "icepool", "", "", statistics.geometric_mean(each.ratio for each in lines), 4
    )
    for name, rounds in zip(names[1:3], (21, 3), strict=True):
        listed = race(
            partial(deckodds.odds, **REQUESTS[name]), partial(exact_peers.by_listing, as_tests(REQUESTS[name])), rounds
        )
        yield line(name, "listing hands with SciPy", listed, 30, abs(listed.ours.probability - listed.theirs) < 1e-9)
    tron = race(partial(deckodds.odds, **REQUESTS["tron-best-mulligans"]), exact_peers.tron_by_enumeration, 5)
    yield line("tron-best-mulligans", "plain enumeration", tron, 10, tron.ours.fraction == tron.theirs)


def simulation_races() -> Iterator[Line]:
    request = REQUESTS["curve-out-to-turn-6"]
    curve = race(partial(deckodds.odds, **request), partial(simulating_peers.curve_out, request), 3)
    yield line("curve-out-to-turn-6", _SIMULATED, curve, 5, abs(curve.ours.probability - curve.theirs) < 1e-4)
    for name in ("three-colours", "five-colours"):
        yield _deck_race(name)
    hands = race(
        lambda: opening_hand(OpeningHandRequest(), Budget()),
        partial(simulating_peers.opening_hands, 40, 17, 100_000),
        3,
    )
    gaps = [
        abs(a - b)
        for m, spread in hands.ours.models.items()
        for a, b in zip(spread.simulated, hands.theirs[m], strict=True)
    ]
    yield line("opening hands, 100,000 trials", "a Python loop", hands, 10, max(gaps) < 0.01)


def _deck_race(name: str) -> Line:
    decklist = (Path(__file__).parent / f"decks/{name}.txt").read_text("utf-8")
    request = ReportRequest(decklist=decklist, effects=False, mulligan=None)
    first = report(request, Budget())
    assert first.mana is not None and first.deal is not None
    costs = {read_cost(spell.cost) for spell in first.mana.spells}
    result = race(
        lambda: report(request, Budget()).mana, partial(simulating_peers.casting, first.read.deck, first.deal, costs), 2
    )
    gaps = [
        abs(float(exact or 0) - simulated)
        for spell in first.mana.spells
        for exact, simulated in zip(
            (spell.on_curve, spell.given_lands, spell.turn_late), result.theirs[read_cost(spell.cost)], strict=True
        )
    ]
    return line(f"Commander report, {name}", _SIMULATED, result, 5, max(gaps) < 0.005 and not first.mana.uncounted)


def _request(size: int, rows: int, hands: int, draw: int) -> dict[str, Any]:
    """Hand i needs two neighbouring rows and two lands; rows that no hand names are lands."""
    deck = [{"have": 4, "card": f"Piece{row}x"} for row in range(hands + 1)]
    deck += [{"have": 2, "card": f"Place{row}x", "types": ["Land"]} for row in range(rows - hands - 1)]
    question = " or ".join(f"Piece{hand}x + Piece{hand + 1}x + 2 Land" for hand in range(hands))
    return {"deck": deck, "deck_size": size, "draw": draw, "question": question}


def growth() -> Iterator[tuple[str, float]]:
    """Seconds, first for the usual question and then with parts of it ten times as large."""
    shapes = {
        "60 cards, 10 rows, 5 hands, 10 drawn": (60, 10, 5, 10),
        "600 cards": (600, 10, 5, 10),
        "600 cards, 100 drawn": (600, 10, 5, 100),
        "600 cards, 100 rows": (600, 100, 5, 10),
        "600 cards, 100 rows, 50 hands": (600, 100, 50, 10),
    }
    for name, shape in shapes.items():
        work = partial(deckodds.odds, **_request(*shape))
        yield name, statistics.median(timings(work, 9))
