"""Work out the mana that cards borrow from their deck: fetch lands, Command Tower and Reflecting Pool."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.model.card import Borrowing, Card
from deckodds.model.mana import LAND_TYPE_COLOURS, in_colour_order
from deckodds.model.names import fold

_MOST_NAMED = 4


def with_borrowed_mana(cards: Sequence[Card], commanders: Sequence[Card]) -> tuple[Card, ...]:
    """The same rows. Each borrower is worked out afresh from its rule, whatever it held before."""
    rows = list(cards)
    borrowers = [(row, card.borrows) for row, card in enumerate(rows) if card.borrows]
    if not borrowers:
        return tuple(rows)
    # The commander's colours go first, since Reflecting Pool can copy what Command Tower makes.
    colours, whose = _deck_colours(rows, commanders)
    for row, rule in borrowers:
        if rule.lender == "commander":
            rows[row] = _in_colours(rows[row], rule, colours, whose)
    lenders = [card for card in rows if card.have and (card.borrows is None or card.borrows.lender == "commander")]
    reached = {wanted: _reached(lenders, wanted) for wanted in {rule.reaches for _, rule in borrowers}}
    for row, rule in borrowers:
        if rule.lender != "commander":
            rows[row] = _from_lands(rows[row], rule, reached[rule.reaches])
    return tuple(rows)


def _deck_colours(cards: Sequence[Card], commanders: Sequence[Card]) -> tuple[str, str]:
    """The colours that Command Tower makes, and the words for why."""
    if any(card.is_real and card.identity is None for card in commanders):
        chosen = _cost_colours([*cards, *commanders]) + "".join(card.identity or "" for card in commanders)
        if chosen:
            return chosen, "the colours of this deck's costs, since you choose your commander's colour"
        return "WUBRG", "any colour, since you choose your commander's colour"
    if commanders and all(card.identity is not None or card.cost for card in commanders):
        identity = "".join(card.identity or "" for card in commanders)
        return _cost_colours(commanders) + identity, "your commander's colours"
    if not commanders and (colours := _cost_colours(cards)):
        return colours, "the colours of this deck's costs, since there is no commander"
    return "WUBRG", "any colour, since the deck's colours are not known"


def _cost_colours(cards: Sequence[Card]) -> str:
    return "".join(card.cost.colours for card in cards if card.cost and card.have)


def _in_colours(card: Card, rule: Borrowing, colours: str, whose: str) -> Card:
    made = in_colour_order(rule.own_colours + colours)
    return replace(
        card,
        produces=made if rule.stated_produces is None else rule.stated_produces,
        assumption=_also(rule.own_assumption, f"it makes {whose}") if card.is_land else "",
    )


def _reached(lenders: list[Card], wanted: tuple[str, ...]) -> list[tuple[Card, str]]:
    """The rows of the wanted types, each with its colours. A row that states none has those of its land types."""
    any_of = set(wanted) - {"Basic"} or {"Land"}
    found = []
    for card in lenders:
        types = {fold(kind).capitalize() for kind in card.types}
        if types & any_of and ("Basic" in types or "Basic" not in wanted):
            by_type = "".join(LAND_TYPE_COLOURS.get(kind, "") for kind in types)
            found.append((card, by_type if card.produces is None else card.produces))
    return found


def _from_lands(card: Card, rule: Borrowing, reached: list[tuple[Card, str]]) -> Card:
    lands = [land for land, _ in reached]
    colours: str | None = in_colour_order(rule.own_colours + "".join(made for _, made in reached))
    if not colours and any(land.produces is None for land in lands):
        colours = None
    card = replace(card, produces=colours if rule.stated_produces is None else rule.stated_produces)
    if rule.lender != "fetch":
        return card
    tapped = rule.arrives_tapped or (bool(lands) and all(land.tapped for land in lands))
    if not lands and rule.own_colours:
        # With nothing to fetch, a Landscape stays in play and taps for colourless.
        tapped = False
    return replace(
        card,
        tapped=tapped if rule.stated_tapped is None else rule.stated_tapped,
        assumption=_also(rule.own_assumption, _fetching(lands, tapped)),
    )


def _fetching(lands: list[Card], tapped: bool) -> str:
    if not lands:
        return "it fetches nothing, since this deck lists no land that it can find"
    names = [land.name for land in lands]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"one of {len(names) - _MOST_NAMED + 1} others"]
    choice = f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]
    return f"it fetches {choice}{', tapped' if tapped else ''}"


def _also(assumption: str, clause: str) -> str:
    return f"{assumption.removesuffix('.')}, and {clause}." if assumption else f"By default {clause}."
