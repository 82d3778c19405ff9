"""What the calculator shows beside an answer. Each part is optional work: None if the budget does not stretch to it."""

from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import NamedTuple

from deckodds.engine.combinatorics import choose
from deckodds.engine.counting.counter import Counting
from deckodds.model.card import Card
from deckodds.model.card_set import members
from deckodds.model.condition import Cast, Condition, Count, Distinct, Question, Some
from deckodds.model.mana import COLOUR_NAMES
from deckodds.model.paying import ANY, payments, pays
from deckodds.query.words import plural
from deckodds.requests.deadlines import drawable
from deckodds.requests.prepared import PreparedDeck
from deckodds.tools.answer import Answer, chance_in
from deckodds.tools.calculator.variations import (
    asked_rows,
    class_name,
    horizon,
    is_untimed,
    looking_to,
    with_spares_pooled,
)

_CHART_POINTS = 12
_MOST_CARDS_VARIED = 12


class Point(NamedTuple):
    seen: int
    turn: int | None
    chance: Fraction
    is_now: bool


class CopyEffect(NamedTuple):
    name: str
    have: int
    fewer: Fraction | None
    more: Fraction | None


class Term(NamedTuple):
    factors: list[tuple[str, int, int]]
    """A group's name, its cards, and how many of them are drawn."""
    hands: int


class Sum(NamedTuple):
    terms: list[Term]
    counts_misses: bool
    cards: int
    drawn: int


@dataclass(frozen=True)
class Insight:
    each_hand: dict[int, Fraction | None] | None
    curve: list[Point] | None
    deadlines_move: bool
    copies: list[CopyEffect] | None
    working: Sum | None
    redraw: Fraction | None
    """The chance that a hand must be dealt again."""


def insight(answer: Answer, calculation: Counting, hands: list[int]) -> Insight:
    """`hands` numbers the need columns that the question joins with `or`."""
    extra = answer.prepared.budget.extra
    return Insight(
        each_hand=extra(lambda: _each_hand(answer, calculation, hands), 0.4),
        curve=extra(lambda: _curve(calculation), 0.4),
        deadlines_move=not any(map(is_untimed, answer.question.leaves())),
        copies=extra(lambda: _copy_effects(calculation), 0.4),
        working=extra(lambda: _working(calculation), 0.01),
        redraw=_redraw(answer.prepared),
    )


def _each_hand(answer: Answer, calculation: Counting, hands: list[int]) -> dict[int, Fraction | None]:
    goal = answer.question.goal
    if len(hands) < 2 or not isinstance(goal, Some):
        return {}
    return {
        hand: chance_in(
            calculation.asking(Question(part, answer.question.given), calculation.deck, calculation.deal).tally,
            calculation.deal,
        )
        for hand, part in zip(hands, goal.parts, strict=True)
    }


def chart_range(now: int, first: int, most: int) -> list[int]:
    """About a dozen numbers of cards, from the first that makes sense to a few past the present one."""
    last = min(most, max(now + 3, first + 9))
    step = max(1, -(-(last - first) // _CHART_POINTS))
    return list(range(now - (now - first) // step * step, min(most, max(last, now + step)) + 1, step))


def _curve(calculation: Counting) -> list[Point]:
    question, deck, deal = calculation.question, calculation.deck, calculation.deal
    now = horizon(question, deal)
    if not now:
        return []
    counts = chart_range(now, max(1, deal.hand_size if now >= deal.hand_size else 1), drawable(deck, deal))
    if calculation.charts_in_one_pass:
        tallies = dict(zip(counts, calculation.by_cards_seen(counts), strict=True))
    else:
        moved = {count: looking_to(question, deck, deal, count) for count in counts}
        tallies = {
            n: Counting(found[0], deck, found[1], calculation.budget).tally for n, found in moved.items() if found
        }
    chances = {count: chance_in(tally, deal) for count, tally in tallies.items()}
    return [
        Point(n, None if deal.is_midgame else deal.turn_of(n), chance, n == now)
        for n, chance in chances.items()
        if chance is not None
    ]


def _copy_effects(calculation: Counting) -> list[CopyEffect]:
    deck = with_spares_pooled(calculation)
    asked, other = asked_rows(calculation.question, deck), 1 << len(deck.cards) - 1
    effects = []
    for rows in [rows for rows in calculation.classes if rows & asked and not rows & other][:_MOST_CARDS_VARIED]:
        row = max(members(rows), key=lambda row: deck.cards[row].have)
        decks = (deck.with_counts({row: deck.cards[row].have + change}) for change in (-1, 1))
        fewer, more = (chance_in(calculation.with_counts(d), calculation.deal) if d else None for d in decks)
        effects.append(CopyEffect(class_name(rows, calculation), deck.count(rows), fewer, more))
    return effects


def _working(calculation: Counting) -> Sum | None:
    working = calculation.working()
    if working is None:
        return None
    terms = []
    for factors in working.terms:
        named = [
            ("the rest" if f.rows is None else class_name(f.rows, calculation), f.cards, f.chosen)
            for f in factors
            if f.cards
        ]
        terms.append(Term(named, prod([choose(factor.cards, factor.chosen) for factor in factors])))
    first = working.terms[0]
    return Sum(terms, working.counts_misses, sum(f.cards for f in first), sum(f.chosen for f in first))


def _redraw(prepared: PreparedDeck) -> Fraction | None:
    deck, deal = prepared.deck, prepared.deal
    if not deal.start.hand_must_hold:
        return None
    others = deck.size - deck.count(deck.of_type(deal.start.hand_must_hold))
    return Fraction(choose(others, deal.hand_size), choose(deck.size, deal.hand_size))


def matches(question: Question, prepared: PreparedDeck) -> dict[str, list[Card]]:
    """The cards that each word matched, where that is not simply the row of its name."""
    found = {leaf.cards.label: leaf.cards.rows for leaf in question.leaves() if isinstance(leaf, Count)}
    cards = {label: [card for card in prepared.deck.cards_in(rows) if card.have] for label, rows in found.items()}
    return {
        label: held
        for label, held in cards.items()
        if [card.name.lower().removesuffix("s") for card in held] != [label.lower().removesuffix("s")]
    }


def counts_twice(condition: Condition) -> bool:
    """Whether an `and` joins different sets that share a card, where the user may have meant `+`."""
    if not isinstance(condition, Some):
        return False
    if condition.count == len(condition.parts):
        sets = {part.cards.rows for part in condition.parts if isinstance(part, Count) and part.high is None}
        if sum(sets).bit_count() < sum(map(int.bit_count, sets)):
            return True
    return any(map(counts_twice, condition.parts))


def obstacles(condition: Condition, prepared: PreparedDeck) -> list[str]:
    """Plain reasons why parts of a condition can never hold."""
    deck, deal = prepared.deck, prepared.deal
    if isinstance(condition, Some):
        return list(dict.fromkeys(reason for part in condition.parts for reason in obstacles(part, prepared)))
    if isinstance(condition, Cast):
        return _cast_obstacles(condition, prepared)
    pieces = (
        condition.pieces if isinstance(condition, Distinct) else (condition,) if isinstance(condition, Count) else ()
    )
    reasons = [
        f"You need {piece.low} {piece.cards.label}, but the deck has only {deck.count(piece.cards.rows)}."
        for piece in pieces
        if piece.low > deck.count(piece.cards.rows)
    ]
    drawn = [piece for piece in pieces if piece.zone == "drawn"]
    needed, seen = sum(piece.low for piece in drawn), max((deal.seen_at(piece.deadline) for piece in drawn), default=0)
    if needed > seen and not deal.is_midgame and not reasons:
        reasons.append(f"You need {plural(needed, 'card')}, but you see only {seen}.")
    return reasons


def _cast_obstacles(cast: Cast, prepared: PreparedDeck) -> list[str]:
    cheapest = min(payments(cast.cost), key=lambda needs: needs.total()) if len(cast.cost.twobrids) < 10 else None
    turn = prepared.deal.turn_to_cast(cast)
    if cheapest and cheapest.total() > turn:
        return [f"{cast.cost} takes {cheapest.total()} lands, and by turn {turn} you can play only {turn}."]
    for pip in (ANY, *cast.cost.pips) if cheapest else ():
        if not any(card.have and pays(card, pip) for card in prepared.deck.cards):
            if pip == ANY:
                return ["No row is a land that makes mana. Give your lands the type Land."]
            return [f"No land makes {' or '.join(COLOUR_NAMES[colour] for colour in pip)} mana."]
    return []
