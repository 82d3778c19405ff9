"""Seeded decks and questions, small enough for the brute-force twin."""

import itertools
import random

from deckodds.budget import Budget
from deckodds.schema.prepared import DealtDeckRequest, prepare

NAMES = ["Ax", "Bx", "Cx", "Dx"]
COSTS = [
    "{W}",
    "{1}{W}",
    "{W}{U}",
    "{W/U}{W/U}",
    "{2/W}",
    "{2/W}{2/U}",
    "{U/P}{W}",
    "{X}{U}",
    "{C}",
    "{2}",
    "{1}{W}{U}",
    "{0}",
]


def prepared(**request):
    return prepare(DealtDeckRequest(**request), Budget(10**9))


def telling(make, chance_of, count):
    """Seeded cases, nearly all with a chance strictly between 0 and 1. Every eighth is taken whatever its chance."""
    seeds = map(random.Random, itertools.count())
    for index in range(count):
        cases = map(make, seeds)
        yield next(case for case in cases if index % 8 == 7 or is_telling(chance_of(case)))


def is_telling(chance):
    return chance is not None and 0 < chance < 1


def rows(rng, size, kind="Land"):
    counts = [0] * (len(NAMES) + 1)
    for _ in range(size):
        counts[rng.randrange(len(counts))] += 1
    deck = [{"card": name, "have": have, "types": []} for name, have in zip(NAMES, counts, strict=False)]
    for row in deck[:3]:
        row["types"] += [kind] if row is deck[0] or rng.random() < 0.7 else []
        row |= {"produces": rng.choice(["W", "U", "WU", "WU", "C", None, ""]), "tapped": rng.random() < 0.4}
    for row in deck[2:]:
        row["cost"] = rng.choice(COSTS)
    return deck


def question(rng, suffixes, kind="Land", cast=False, depth=2, different=False):
    def many():
        return f"different {rng.choice([kind, '[Ax or Bx or Cx]', '[Bx or Cx or Dx]', '[Cx or Dx]'])}"

    def cards():
        a, b = rng.sample([*NAMES, kind, "other"], 2)
        return rng.choice([a, a, f"[{a} or {b}]", f"[{a} and not {b}]", f"[not {a}]"])

    def suffix():
        return rng.choice(["", "", *suffixes])

    def condition(depth):
        roll = rng.random()
        if cast and roll < 0.4:
            return f"(cast {rng.choice([*COSTS, 'Cx', 'Dx'])} by turn {rng.randint(1, 3)})"
        if depth and roll < 0.7:
            a, b, c = (condition(depth - 1) for _ in range(3))
            return rng.choice([f"({a} and {b})", f"({a} or {b})", f"(not {a})", f"2 of ({a}, {b}, {c})"])
        if different and rng.random() < 0.7:
            alone = f"{rng.choice(['2', '3', 'exactly 2', 'at most 1'])} {many()}{suffix()}"
            joined = f"(2 {many()}{suffix()}) + ({rng.choice([cards(), '2 ' + many()])}{suffix()})"
            return f"({rng.choice([alone, joined])})"
        if rng.random() < 0.5:
            pieces = [f"({rng.choice([1, 1, 2])} {cards()}{suffix()})" for _ in range(rng.randint(2, 3))]
            return f"({' + '.join(pieces)}{suffix()})"
        return f"({rng.choice(['', '2', 'no', 'exactly 1', 'at most 1', '1 to 2'])} {cards()}{suffix()})"

    return condition(depth) + (f" given {condition(0)}" if rng.random() < 0.25 else "")
