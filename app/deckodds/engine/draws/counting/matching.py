"""Conditions as logic over matchings: deadlines become numbers of cards, and a cast becomes the lands that it needs."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.model.condition import Cast, Condition, Count, Distinct, Not, Rows, Some, Zone, members, spelt_out
from deckodds.model.deck import Deck, pays
from deckodds.model.game import Deal
from deckodds.model.mana import payments
from deckodds.model.start import KeepWhen


class Piece(NamedTuple):
    rows: Rows
    zone: Zone
    seen: int
    need: int
    early: Rows = 0
    """Those of the rows that count only if they came before the last card seen."""


class Match(NamedTuple):
    """Every piece gets its own cards."""

    pieces: tuple[Piece, ...]


class Gate(NamedTuple):
    least: int
    parts: tuple["Lowered", ...]


class Negation(NamedTuple):
    part: "Lowered"


Lowered = Match | Gate | Negation
ALWAYS = Match(())

_STEPS_A_MATCH = 8


def both(first: Lowered, second: Lowered) -> Lowered:
    return Gate(2, (first, second))


def between(rows: Rows, zone: Zone, seen: int, low: int, high: int | None) -> Lowered:
    enough = Match((Piece(rows, zone, seen, low),))
    return enough if high is None else both(enough, Negation(Match((Piece(rows, zone, seen, high + 1),))))


def as_fixed(deck: Deck, deal: Deal) -> list[Lowered]:
    """That the cards which come on a set turn are in their places."""
    return [
        both(between(rows, "drawn", places.start, 0, 0), between(rows, "drawn", places.stop, len(places), None))
        for rows, places in deal.fixed_draws(deck)
    ]


def lower(condition: Condition | None, deck: Deck, deal: Deal, budget: Budget) -> Lowered:
    """A missing condition always holds."""
    return _lower(spelt_out(condition, budget), deck, deal, budget) if condition else ALWAYS


def _lower(condition: Condition, deck: Deck, deal: Deal, budget: Budget) -> Lowered:
    if isinstance(condition, Count):
        seen = deal.seen_at(condition.deadline)
        return between(condition.cards.rows, condition.zone, seen, condition.low, condition.high)
    if isinstance(condition, Distinct):
        return Match(tuple([Piece(p.cards.rows, p.zone, deal.seen_at(p.deadline), p.low) for p in condition.pieces]))
    if isinstance(condition, Some):
        parts = [_lower(part, deck, deal, budget) for part in condition.parts]
        return Gate(condition.count, tuple(_pooled(parts) if condition.count == 1 else parts))
    if isinstance(condition, Not):
        return Negation(_lower(condition.part, deck, deal, budget))
    return _cast(condition, deck, deal, budget)


def _pooled(options: list[Lowered]) -> list[Lowered]:
    """`A or B` for single cards is one card of `[A or B]`, which is one class to count instead of two."""
    rows: dict[tuple[Zone, int], Rows] = {}
    others: list[Lowered] = []
    for option in options:
        if isinstance(option, Match) and _is_one_card(option):
            piece = option.pieces[0]
            rows[piece.zone, piece.seen] = rows.get((piece.zone, piece.seen), 0) | piece.rows
        else:
            others.append(option)
    return others + [Match((Piece(pool, zone, seen, 1),)) for (zone, seen), pool in rows.items()]


def _is_one_card(match: Match) -> bool:
    return len(match.pieces) == 1 and match.pieces[0].need == 1 and not match.pieces[0].early


def pieces_of(lowered: Lowered) -> list[Piece]:
    if isinstance(lowered, Match):
        return list(lowered.pieces)
    if isinstance(lowered, Negation):
        return pieces_of(lowered.part)
    return [piece for part in lowered.parts for piece in pieces_of(part)]


def _cast(cast: Cast, deck: Deck, deal: Deal, budget: Budget) -> Lowered:
    turn = deal.turn_to_cast(cast)
    budget.spend(len(deck.cards) // 4)
    tapped = sum(1 << row for row, card in enumerate(deck.cards) if card.tapped)
    spells = _spell_choices(cast, deck, deal.seen_by(turn))
    in_time = _paid_with_one_draw_a_turn if deal.game.draws_per_turn == 1 else _paid_with_any_draws
    ways = []
    for needs in payments(cast.cost):
        budget.spend(10 + (len(deck.cards) + 4 * len(spells)) * len(needs))
        if needs.total() <= turn:
            payers = [(rows_that_pay(deck, pip), need) for pip, need in needs.items()]
            ways += [in_time(_Payment(payers, tapped, turn, spell), deal, budget) for spell in spells]
    return Gate(1, tuple(ways))


class _Payment(NamedTuple):
    payers: list[tuple[Rows, int]]
    """For each kind of pip, the lands that pay it and how many it needs."""
    tapped: Rows
    turn: int
    spell: tuple[Piece, ...]
    """The card that is cast, if it has to be drawn."""


def _spell_choices(cast: Cast, deck: Deck, seen: int) -> list[tuple[Piece, ...]]:
    """The copy of a modal card that is cast is not also played as a land, so it matters which card that is."""
    if not cast.card or not cast.card.rows or cast.if_held:
        return [()]
    modal = [1 << row for row in members(cast.card.rows) if deck.cards[row].is_land]
    return [(Piece(rows, "drawn", seen, 1),) for rows in (cast.card.rows - sum(modal), *modal) if rows]


def _paid_with_one_draw_a_turn(payment: _Payment, deal: Deal, budget: Budget) -> Lowered:
    """Land drops never queue up behind late lands, so the order of play forbids just two things.

    A tapped land drawn on the last turn pays nothing, and a cost that needs every land drop needs one untapped land.
    """
    payers, tapped, turn, spell = payment
    seen = deal.seen_by(turn)
    if turn == 1:
        payers = [(rows & ~tapped, need) for rows, need in payers]
    pieces = [Piece(rows, "drawn", seen, need, early=rows & tapped) for rows, need in payers]
    paid = Match((*pieces, *spell))
    if sum(need for _, need in payers) < turn:
        return paid
    untapped = reduce(or_, [rows for rows, _ in payers]) & ~tapped
    also_modal = [piece for piece in spell if piece.rows & untapped]
    return both(paid, Match((Piece(untapped, "drawn", seen, 1), *also_modal)))


def _paid_with_any_draws(payment: _Payment, deal: Deal, budget: Budget) -> Lowered:
    """By Rado's theorem the cost is paid if, for each set of its pips, enough of their lands can be played in time.

    Of the lands that come after some turn, one can be played on each turn left, and on the last only an untapped one.
    Each test sets aside the last copy of the spell to arrive, which is the best for them all.
    """
    payers, tapped, turn, spell = payment
    seen = deal.seen_by(turn)
    tests: list[Lowered] = [Match(spell)]
    for lands, need in _sets_of_pips(payers, budget):
        budget.spend(_STEPS_A_MATCH * need * (need + 5) // 2)
        modal = [piece for piece in spell if piece.rows & lands]
        for drops_left in range(need):
            wanted, by_turn = need - drops_left, turn - drops_left
            tests.append(Match((Piece(lands, "drawn", deal.seen_by(by_turn), wanted), *modal)))
            if lands & tapped:
                # A tapped land has to come a turn sooner, or an untapped one must stand in for it at any time.
                untapped = Piece(lands & ~tapped, "drawn", seen, wanted)
                ways = [Match((untapped, *modal))]
                for sooner in range(1, wanted + 1) if by_turn > 1 else ():
                    in_time = Piece(lands & tapped, "drawn", deal.seen_by(by_turn - 1), sooner)
                    ways.append(Match((in_time, untapped._replace(need=wanted - sooner), *modal)))
                tests.append(Gate(1, tuple(ways)))
    return Gate(len(tests), tuple(tests))


def _sets_of_pips(payers: list[tuple[Rows, int]], budget: Budget) -> list[tuple[Rows, int]]:
    """Each union of the pips' lands, with the pips that no other land pays."""
    unions: set[Rows] = set()
    for rows, _ in payers:
        budget.spend((1 + len(unions)) * (1 + len(payers) // 4))
        unions |= {rows, *(union | rows for union in unions)}
    return [(union, sum(need for rows, need in payers if rows & union == rows)) for union in sorted(unions)]


def keep_condition(deck: Deck, deal: Deal, budget: Budget) -> Lowered:
    """The deal's `KeepWhen` condition, or one that always holds."""
    if deal.mulligan and isinstance(deal.mulligan.keep, KeepWhen):
        return _in_hand(lower(deal.mulligan.keep.condition, deck, deal, budget), deal.hand_size)
    return ALWAYS


def _in_hand(condition: Lowered, hand_size: int) -> Lowered:
    """A keep rule sees the hand alone, even where it asks what could be cast later."""
    if isinstance(condition, Match):
        return Match(tuple(piece._replace(seen=hand_size, early=0) for piece in condition.pieces))
    if isinstance(condition, Gate):
        return Gate(condition.least, tuple(_in_hand(part, hand_size) for part in condition.parts))
    return Negation(_in_hand(condition.part, hand_size))


def rows_that_pay(deck: Deck, pip: str) -> Rows:
    return sum(1 << row for row, card in enumerate(deck.cards) if pays(card, pip))
