"""How a question was read, and why it may not mean what its writer hoped."""

from dataclasses import replace
from fractions import Fraction

from deckodds.engine.combinatorics import choose
from deckodds.model.card import Card
from deckodds.model.card_set import members
from deckodds.model.condition import Cast, Condition, Count, Distinct, Question, Some
from deckodds.model.deck import Deck
from deckodds.model.mana import COLOUR_NAMES
from deckodds.model.paying import ANY, payments, pays
from deckodds.query.board import is_score
from deckodds.query.words import plural
from deckodds.requests.prepared import PreparedDeck
from deckodds.tools.calculator.naming import counted_rows
from deckodds.wording.figures import percent


def matches(question: Question, prepared: PreparedDeck) -> dict[str, list[Card]]:
    """The cards that each word matched, where that is not simply the row of its name."""
    counts = {leaf.cards.label: leaf for leaf in question.leaves() if isinstance(leaf, Count) and not is_score(leaf)}
    cards = {label: _cards_counted(count, prepared.deck) for label, count in counts.items()}
    return {
        label: [replace(card, name=f"{card.name} tokens") if card.token else card for card in held]
        for label, held in cards.items()
        if [card.name.lower().removesuffix("s") for card in held] != [label.lower().removesuffix("s")]
    }


def _cards_counted(count: Count, deck: Deck) -> list[Card]:
    every_row = deck.every_row
    cards = (every_row[row] for row in members(counted_rows(count, deck)))
    return [card for card in cards if card.have or card.token]


def counts_twice(condition: Condition) -> bool:
    """Whether an `and` joins different sets that share a card, where the user may have meant `+`."""
    if not isinstance(condition, Some):
        return False
    if condition.count == len(condition.parts):
        counts = [part for part in condition.parts if isinstance(part, Count) and part.high is None]
        for zone in {count.zone for count in counts}:
            sets = {count.cards.rows for count in counts if count.zone == zone}
            if sum(sets).bit_count() < sum(map(int.bit_count, sets)):
                return True
    return any(map(counts_twice, condition.parts))


def obstacles(condition: Condition, prepared: PreparedDeck) -> list[str]:
    """Plain reasons why parts of a condition can never hold."""
    deck, deal = prepared.deck, prepared.deal
    if isinstance(condition, Some):
        return list(dict.fromkeys(reason for part in condition.parts for reason in obstacles(part, prepared)))
    if isinstance(condition, Cast):
        return [] if deal.effects else _cast_obstacles(condition, prepared)
    pieces = (
        condition.pieces if isinstance(condition, Distinct) else (condition,) if isinstance(condition, Count) else ()
    )
    reasons = [
        f"You need {piece.low} {piece.cards.label}, but the deck has only {copies}."
        for piece in pieces
        if (copies := _copies_left(piece, deck)) is not None and piece.low > copies
    ]
    needed = None if deal.start.swaps_a_card else deal.start.hand_must_hold
    if needed and any(p.high == 0 and p.zone == "drawn" and not deck.of_type(needed) & ~p.cards.rows for p in pieces):
        reasons.append(
            f"A hand with no {needed} is dealt again, so no game starts without one. "
            f"That mulligan happens to {percent(redeal_rate(prepared) or 0)} of hands."
        )
    drawn = [piece for piece in pieces if piece.zone == "drawn"]
    cards, seen = sum(piece.low for piece in drawn), max((deal.seen_at(piece.deadline) for piece in drawn), default=0)
    if cards > seen and not (deal.is_midgame or deal.effects or reasons):
        reasons.append(f"You need {plural(cards, 'card')}, but you see only {seen}.")
    return reasons


def _copies_left(piece: Count, deck: Deck) -> int | None:
    """None where the deck sets no limit."""
    cards = _cards_counted(piece, deck)
    if is_score(piece) or any(card.token for card in cards):
        return None
    return sum(card.have - card.gone for card in cards)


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


def redeal_rate(prepared: PreparedDeck) -> Fraction | None:
    deck, deal = prepared.deck, prepared.deal
    if not deal.start.hand_must_hold or deal.start.swaps_a_card:
        return None
    others = deck.size - deck.count(deck.of_type(deal.start.hand_must_hold))
    return Fraction(choose(others, deal.hand_size), choose(deck.size, deal.hand_size))
