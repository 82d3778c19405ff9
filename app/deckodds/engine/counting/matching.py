"""Conditions as logic over matchings: deadlines become numbers of cards, and a cast becomes the lands that it needs."""

from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.model.card_set import Rows
from deckodds.model.condition import Cast, Condition, Count, Distinct, Not, Some, Zone
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.different import spelt_out
from deckodds.model.paying import payments, pays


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


def both(first: Lowered, second: Lowered) -> Lowered:
    return Gate(2, (first, second))


def between(rows: Rows, zone: Zone, seen: int, low: int, high: int | None) -> Lowered:
    enough = Match((Piece(rows, zone, seen, low),))
    return enough if high is None else both(enough, Negation(Match((Piece(rows, zone, seen, high + 1),))))


def lower(condition: Condition, deck: Deck, deal: Deal, budget: Budget) -> Lowered:
    return _lower(spelt_out(condition, budget), deck, deal, budget)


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
        if (
            isinstance(option, Match)
            and len(option.pieces) == 1
            and option.pieces[0].need == 1
            and not option.pieces[0].early
        ):
            piece = option.pieces[0]
            rows[piece.zone, piece.seen] = rows.get((piece.zone, piece.seen), 0) | piece.rows
        else:
            others.append(option)
    return others + [Match((Piece(pool, zone, seen, 1),)) for (zone, seen), pool in rows.items()]


def pieces_of(lowered: Lowered) -> list[Piece]:
    if isinstance(lowered, Match):
        return list(lowered.pieces)
    if isinstance(lowered, Negation):
        return pieces_of(lowered.part)
    return [piece for part in lowered.parts for piece in pieces_of(part)]


def _cast(cast: Cast, deck: Deck, deal: Deal, budget: Budget) -> Lowered:
    """At most one card arrives a turn, so land drops never queue up: the order of play forbids just two things.

    A tapped land drawn on the last turn pays nothing, and a cost that needs every land drop needs one untapped land.
    """
    turn = deal.turn_to_cast(cast)
    seen = deal.seen_by(turn)
    spell = cast.card.rows if cast.card and not cast.if_held else 0
    tapped = sum(1 << row for row, card in enumerate(deck.cards) if card.tapped)
    ways = []
    for needs in payments(cast.cost):
        budget.spend(10 + len(deck.cards) * len(needs))
        if needs.total() > turn:
            continue
        payers = {pip: sum(1 << row for row, card in enumerate(deck.cards) if pays(card, pip)) for pip in needs}
        # On turn one nothing was played before, so tapped lands are of no use at all.
        usable = {pip: rows & ~tapped if turn == 1 else rows for pip, rows in payers.items()}
        pieces = [Piece(usable[pip], "drawn", seen, need, usable[pip] & tapped) for pip, need in needs.items()]
        if spell:
            pieces.append(Piece(spell, "drawn", seen, 1))
        way: Lowered = Match(tuple(pieces))
        if needs.total() == turn:
            untapped = 0
            for rows in payers.values():
                untapped |= rows & ~tapped
            # The copy of a modal card that is cast is not also played as a land.
            way = both(way, between(untapped, "drawn", seen, 2 if spell & untapped else 1, None))
        ways.append(way)
    return Gate(1, tuple(ways))
