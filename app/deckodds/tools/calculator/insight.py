"""What the calculator shows beside an answer. Each part is optional work: None if the budget does not stretch to it."""

from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import NamedTuple

from deckodds import limits
from deckodds.engine import Counting, choose
from deckodds.model.condition import CardSet, Count, Question, Some, members
from deckodds.schema.deadlines import drawable
from deckodds.schema.prepared import PreparedDeck
from deckodds.tools.answer import Answer, chance_in
from deckodds.tools.calculator.explaining import asked_rows, class_name, redeal_rate
from deckodds.tools.calculator.variations import Charting, Variations, chart_range, goes_by_turns, horizon, is_untimed

_MOST_CARDS_VARIED = 12
_TURNS_BEFORE, _TURNS_AFTER = 6, 2
_MOST_COUNTS = 4


class Point(NamedTuple):
    seen: int
    turn: int | None
    chance: Fraction
    is_now: bool


class CopyEffect(NamedTuple):
    name: str
    have: int
    now: Fraction
    """By the same method as the other two, which may not be the answer's."""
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
    margins: dict[str, float]
    """For each of `each_hand`, `curve` and `copies` that is simulated."""


def insight(charting: Charting, hands: list[int]) -> Insight:
    """`hands` numbers the need columns that the question joins with `or`."""
    answer = charting.answer
    seen = _depths(answer)
    each_hand = charting.fitting(lambda variations: _each_hand(variations, hands), len(hands), 0.4)
    curve = charting.fitting(lambda variations: _curve(variations, seen), 3 * len(seen), 0.4)
    if curve is None and answer.prepared.deal.effects:
        # Each further turn of best play costs many times the last.
        so_far = [depth for depth in seen if depth <= (horizon(answer.question, answer.prepared.deal) or 0)]
        curve = charting.fitting(lambda variations: _curve(variations, so_far), len(so_far), 0.4)
    copies = charting.fitting(_copy_effects, 2 * len(answer.calculation.classes), 0.4)
    parts = {"each_hand": each_hand, "curve": curve, "copies": copies}
    return Insight(
        each_hand=each_hand[0] if each_hand else None,
        curve=curve[0] if curve else None,
        deadlines_move=not any(map(is_untimed, answer.question.leaves())),
        copies=copies[0] if copies else None,
        working=answer.prepared.budget.extra(lambda: _working(answer), 0.01),
        redraw=redeal_rate(answer.prepared),
        margins={name: part[1] for name, part in parts.items() if part and part[1] is not None},
    )


def _each_hand(variations: Variations, hands: list[int]) -> dict[int, Fraction | None]:
    question, deck = variations.answer.question, variations.answer.prepared.deck
    if len(hands) < 2 or not isinstance(question.goal, Some):
        return {}
    parts = zip(hands, question.goal.parts, strict=True)
    return {hand: variations.chance_of(Question(part, question.given), deck) for hand, part in parts}


def _depths(answer: Answer) -> list[int]:
    """The numbers of cards seen that the chart shows."""
    deck, deal = answer.prepared.deck, answer.prepared.deal
    now = horizon(answer.question, deal)
    if now is None or not (now or deal.effects):
        return []
    turn = deal.turn_of(now)
    if turn and (deal.effects or (deal.game.draws_per_turn > 1 and goes_by_turns(answer.question, deal))):
        turns = range(max(1, turn - _TURNS_BEFORE), min(turn + _TURNS_AFTER, limits.PLAYED_TURNS) + 1)
        return list(map(deal.seen_by, turns))
    return chart_range(now, max(1, deal.hand_size if now >= deal.hand_size else 1), drawable(deck, deal))


def _curve(variations: Variations, depths: list[int]) -> list[Point]:
    answer = variations.answer
    calculation, deck, deal = answer.calculation, answer.prepared.deck, answer.prepared.deal
    if depths and variations.trials is None and isinstance(calculation, Counting) and calculation.charts_in_one_pass:
        chances = [chance_in(tally, deal) for tally in calculation.by_cards_seen(depths)]
    else:
        chances = [variations.chance(deck, seen) for seen in depths]
    now, has_turns = horizon(answer.question, deal), deal.plays_cards or not deal.is_midgame
    return [
        Point(seen, deal.turn_of(seen) if has_turns else None, chance, seen == now)
        for seen, chance in zip(depths, chances, strict=True)
        if chance is not None
    ]


def _copy_effects(variations: Variations) -> list[CopyEffect]:
    calculation = variations.answer.calculation
    deck = calculation.deck
    asked, other = asked_rows(calculation.question, deck), 1 << len(deck.cards) - 1
    effects, now = [], variations.unchanged
    for rows in [rows for rows in calculation.classes if rows & asked and not rows & other][:_MOST_CARDS_VARIED]:
        row = max(members(rows), key=lambda row: deck.cards[row].have)
        decks = (variations.deck_with({row: deck.cards[row].have + change}) for change in (-1, 1))
        fewer, more = map(variations.chance, decks)
        effects.append(CopyEffect(class_name(rows, calculation), deck.count(rows), now, fewer, more))
    return effects


def _working(answer: Answer) -> Sum | None:
    calculation = answer.calculation
    working = calculation.working() if isinstance(calculation, Counting) else None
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


class Hits(NamedTuple):
    """For one count of a question, from a plain shuffle with nothing played."""

    cards: str
    seen: int
    mean: Fraction
    """The copies among the cards seen, and in mid-game those already drawn."""
    first_depth: Fraction | None
    """The mean place in the library of its first copy. None if it holds none."""


def hits(answer: Answer) -> list[Hits]:
    """For the first few counts of cards drawn."""
    deal = answer.prepared.deal
    counts = [leaf for leaf in answer.question.leaves() if isinstance(leaf, Count)]
    wanted = {(count.cards, deal.seen_at(count.deadline)): None for count in counts if count.zone == "drawn"}
    return [_hits(cards, seen, answer.prepared) for cards, seen in list(wanted)[:_MOST_COUNTS]]


def _hits(cards: CardSet, seen: int, prepared: PreparedDeck) -> Hits:
    rows = prepared.deck.cards_in(cards.rows)
    library, copies = sum(card.in_library for card in prepared.deck.cards), sum(card.in_library for card in rows)
    seen = min(seen, library)
    mean = sum(card.drawn + card.in_play for card in rows) + Fraction(seen * copies, library or 1)
    return Hits(cards.label, seen, mean, Fraction(library + 1, copies + 1) if copies else None)
