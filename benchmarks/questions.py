"""The benchmark's questions, as requests for Deckodds and as ready-made tests for its peers."""

import json
import re
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

Test = tuple[frozenset[int], int]
"""At least so many cards among these rows."""

_CASES = Path(__file__).parents[1] / "tests/data/cases/speed.json"
REQUESTS: dict[str, dict[str, Any]] = {case["id"]: case["request"] for case in json.loads(_CASES.read_text("utf-8"))}


class Hands(NamedTuple):
    """Any one hand will do; a hand holds when all its tests do. The last row is the rest of the deck."""

    copies: list[int]
    draw: int
    hands: list[list[Test]]


def as_tests(request: dict[str, Any]) -> Hands:
    """Peers get this for nothing: their time includes neither reading the question nor Hall's theorem."""
    rows = {row["card"]: index for index, row in enumerate(request["deck"])}
    copies = [row["have"] for row in request["deck"]]
    hands = []
    for hand in re.split(r" or (?![^\[]*\])", request["question"]):
        pieces = [frozenset(rows[name] for name in piece.strip("[]").split(" or ")) for piece in hand.split(" + ")]
        apart = len(frozenset().union(*pieces)) == sum(map(len, pieces))
        sizes = [1] if apart else range(1, len(pieces) + 1)
        hands.append([(frozenset().union(*some), size) for size in sizes for some in combinations(pieces, size)])
    return Hands([*copies, request["deck_size"] - sum(copies)], request["draw"], hands)
