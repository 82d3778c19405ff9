"""A trained player's keeps as a few plain rules: sequential covering, with a beam search for each rule."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine import jobs
from deckodds.engine.playing import Hands
from deckodds.language.steps.roles import role
from deckodds.language.words import listed, plural
from deckodds.model.condition import Condition, Count, Rows, leaves, members
from deckodds.model.deck import Deck
from deckodds.tools.deck.findings import brief_name

_MOST_RULES, _MOST_TERMS, _BEAM = 3, 4, 12
_MOST_NAMES, _MOST_COPIES, _MOST_GROUPS = 3, 3, 60
_LARGEST_ADVANTAGE = 0.4
_PRICE_OF_A_TERM = 0.012
"""The share of all that is at stake which a term must gain, to be worth reading."""


class KeepRules(NamedTuple):
    rules: list[str]
    """A hand that meets any one is kept."""
    kept: float
    agreement: float
    """The shares of first hands that the player keeps, and that the rules choose for as it does."""


class _Term(NamedTuple):
    rows: Rows
    words: str
    holds: NDArray[np.bool_]


def keep_rules(hands: Hands, deck: Deck, goal: Condition, used: Rows) -> KeepRules:
    """`used` are the cards that do something for the goal."""
    terms = [*_land_terms(hands, deck), *_card_terms(hands, deck, _groups(deck, goal, used))]
    stakes = hands.advantage.clip(-_LARGEST_ADVANTAGE, _LARGEST_ADVANTAGE)
    price, covered = _PRICE_OF_A_TERM * np.abs(stakes).sum(), np.zeros(len(stakes), np.bool_)
    rules: list[str] = []
    while len(rules) < _MOST_RULES and (rule := _best_rule(terms, stakes * ~covered, price)):
        covered |= np.logical_and.reduce([term.holds for term in rule])
        rules.append(listed([term.words for term in rule]))
    return KeepRules(rules, float((stakes > 0).mean()), float((covered == (stakes > 0)).mean()))


def _best_rule(terms: list[_Term], stakes: NDArray[np.float64], price: float) -> list[_Term]:
    table = np.array([term.holds for term in terms], np.float32)
    beam: list[tuple[int, ...]] = [()]
    best, most = beam[0], 0.0
    for length in range(1, _MOST_TERMS + 1):
        worth: dict[tuple[int, ...], float] = {}
        for rule in beam:
            taken = {terms[each].rows for each in rule}
            gains = table @ (stakes * table[list(rule)].prod(axis=0)).astype(np.float32)
            worth |= {tuple(sorted((*rule, at))): gain for at, gain in enumerate(gains) if terms[at].rows not in taken}
        beam = sorted(worth, key=worth.__getitem__, reverse=True)[:_BEAM]
        if beam and worth[beam[0]] - price * length > most:
            best, most = beam[0], worth[beam[0]] - price * length
    return [terms[each] for each in best]


def _land_terms(hands: Hands, deck: Deck) -> Iterator[_Term]:
    rows = deck.of_type("Land")
    held = hands.copies[:, members(rows)].sum(axis=1)
    size = int(hands.copies[0].sum())
    for low in range(size):
        yield _Term(rows, f"at least {plural(low, 'land')}" if low else "any cards at all", held >= low)
        for high in range(max(1, low), size - 1):
            words = f"{low} to {high} lands" if low else f"at most {plural(high, 'land')}"
            yield _Term(rows, words if low < high else f"just {plural(low, 'land')}", (low <= held) & (held <= high))


def _groups(deck: Deck, goal: Condition, used: Rows) -> dict[Rows, str]:
    """With a word for one of them, for when they are too many to name."""
    spells, every_card = used & ~deck.of_type("Land"), jobs.rows_where(deck, bool)
    cheap = jobs.rows_where(deck, lambda card: (card.mana_value or 0) <= 2)
    groups = {leaf.cards.rows & every_card: "goal card" for leaf in leaves(goal) if isinstance(leaf, Count)}
    groups |= {
        spells & deck.of_type("Creature"): "creature",
        spells & deck.of_type("Creature") & cheap: "cheap creature",
        spells
        & ~deck.of_type("Creature")
        & jobs.rows_where(deck, lambda card: jobs.deals_damage(deck, card)): "burn spell",
        spells & role("draw", deck.cards).rows: "draw spell",
        spells & jobs.rows_where(deck, jobs.searches_for): "tutor",
        spells & role("ramp", deck.cards).rows: "ramp card",
        spells & role("ramp", deck.cards).rows & cheap: "cheap ramp card",
        jobs.cheats(deck)[0]: "reanimation or cheat spell",
        jobs.rows_where(deck, jobs.makes_more_mana): "big-mana land",
    }
    singles = sorted(members(spells), key=lambda row: -deck.cards[row].have)[:_MOST_GROUPS]
    return {rows: word for rows, word in (dict.fromkeys((1 << row for row in singles), "") | groups).items() if rows}


def _card_terms(hands: Hands, deck: Deck, groups: dict[Rows, str]) -> Iterator[_Term]:
    for rows, word in groups.items():
        copies, names = hands.copies[:, members(rows)], list(map(brief_name, deck.cards_in(rows)))
        for least in range(1, _MOST_COPIES + 1):
            if len(names) > _MOST_NAMES:
                words = f"a {word}" if least == 1 else plural(least, word)
            elif names[1:]:
                words = f"{'one' if least == 1 else least} of {listed(names, 'or')}"
            else:
                words = names[0] if least == 1 else f"{least} {names[0]}"
            yield _Term(rows, words, copies.sum(axis=1) >= least)
            if 1 < least <= len(names) <= _MOST_NAMES:
                words = listed(names) if least == len(names) else f"{least} different cards out of {listed(names)}"
                yield _Term(rows, words, (copies > 0).sum(axis=1) >= least)
