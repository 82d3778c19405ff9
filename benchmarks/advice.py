"""The best mana base, against asking the calculator about every one."""

import statistics
from fractions import Fraction

import deckodds
from benchmarks.timing import Line, Race, line, timings
from deckodds.engine.ratios import every_way

_SPELLS = {
    "Savannah Lions": (6, 1),
    "Counterspell": (6, 2),
    "Lightning Helix": (6, 2),
    "Anger of the Gods": (6, 3),
    "Mantis Rider": (6, 3),
    "Supreme Verdict": (6, 4),
}
"""Copies, and the turn."""
_LANDS = {
    "Plains": (2, 6),
    "Island": (2, 6),
    "Mountain": (2, 6),
    "Hallowed Fountain": (0, 4),
    "Izzet Guildgate": (0, 4),
    "Boros Guildgate": (0, 4),
}
_NOW = (6, 6, 6, 2, 2, 2)


def _decklist(counts: tuple[int, ...]) -> str:
    cards = {name: copies for name, (copies, _) in _SPELLS.items()} | dict(zip(_LANDS, counts, strict=True))
    return "\n".join(f"{copies} {name}" for name, copies in cards.items() if copies)


def _by_advice() -> Fraction:
    candidates = [{"card": name, "least": least, "most": most} for name, (least, most) in _LANDS.items()]
    found = deckodds.deck_improve(decklist=_decklist(_NOW), candidates=candidates, effects=False, mulligan=None)
    assert found.exhaustive
    return Fraction(found.after)


def _mean_by_calculator(counts: tuple[int, ...]) -> Fraction:
    total = Fraction(0)
    for name, (copies, turn) in _SPELLS.items():
        question = f'pay for "{name}" by turn {turn}'
        chance = deckodds.odds(decklist=_decklist(counts), question=question, effects=False).fraction
        assert chance is not None
        total += copies * chance
    return total / sum(copies for copies, _ in _SPELLS.values())


def mana_base_race() -> Line:
    """The peer runs once, since it takes thousands of answers."""
    bases = list(every_way(list(_LANDS.values()), sum(_NOW)))
    ours, scores = _by_advice(), [_mean_by_calculator(_NOW)]
    our_times = timings(_by_advice, 5)
    (their_seconds,) = timings(lambda: scores.extend(map(_mean_by_calculator, bases)), 1)
    result = Race(ours, max(scores), statistics.median(our_times + timings(_by_advice, 5)), their_seconds)
    return line(f"the best of {len(bases):,} mana bases", "asking about each", result, 30, ours == max(scores))
