"""Fill in a deck's rows from the card index."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.cards.index import load_index
from deckodds.cards.record import COMMANDER_COLOURS, FETCHES, OTHER_LANDS, CardFacts, in_colour_order
from deckodds.cards.rules_text import LAND_TYPE_COLOURS
from deckodds.model.card import Card
from deckodds.model.names import fold

_MOST_NAMED = 4


def with_facts(cards: Sequence[Card], commanders: Sequence[Card]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The same rows, with the index's facts for those named as real cards. What a row states is added, or wins."""
    index = load_index()
    stated = [*cards, *commanders]
    known = [index.find(card.name) for card in stated]
    rows = [_filled(card, facts) if facts else card for card, facts in zip(stated, known, strict=True)]
    size = len(cards)
    # Reflecting Pool goes last, since it can copy what Command Tower makes.
    for source in (COMMANDER_COLOURS, FETCHES, OTHER_LANDS):
        borrowers = [(row, facts) for row, facts in enumerate(known) if facts and facts.borrows == source]
        if not borrowers:
            continue
        if source == COMMANDER_COLOURS:
            colours = _identity(rows[size:], known[size:]) if commanders else _cost_colours(rows)
            for row, facts in borrowers:
                rows[row] = _in_colours(rows[row], stated[row], facts, colours, led=bool(commanders))
            continue
        lenders = [
            (card, {fold(kind).capitalize() for kind in card.types})
            for card, facts in zip(rows[:size], known, strict=False)
            if card.have > 0 and not (facts and facts.borrows in (FETCHES, OTHER_LANDS))
        ]
        reached = {wanted: _reached(lenders, wanted) for wanted in {facts.reaches for _, facts in borrowers}}
        for row, facts in borrowers:
            rows[row] = _borrowing(rows[row], stated[row], facts, reached[facts.reaches])
    return tuple(rows[:size]), tuple(rows[size:])


def _filled(card: Card, facts: CardFacts) -> Card:
    types = facts.types
    if card.types:
        printed = set(map(fold, types))
        types += tuple(kind for kind in card.types if fold(kind) not in printed)
    return replace(
        card,
        types=types,
        cost=card.cost or facts.cost,
        produces=facts.produces if card.produces is None else card.produces,
        tapped=facts.tapped if card.tapped is None and facts.is_land else card.tapped,
        aliases=facts.aliases,
        assumption=facts.assumption,
    )


def _identity(commanders: list[Card], known: list[CardFacts | None]) -> str | None:
    """None if a commander's colours are not known."""
    if any(facts is None and card.cost is None for card, facts in zip(commanders, known, strict=True)):
        return None
    return _cost_colours(commanders) + "".join(facts.identity for facts in known if facts)


def _cost_colours(cards: list[Card]) -> str:
    symbols = "".join(symbol for card in cards if card.cost and card.have for symbol in card.cost.symbols)
    return "".join(colour for colour in "WUBRG" if colour in symbols)


def _in_colours(card: Card, stated: Card, facts: CardFacts, colours: str | None, led: bool) -> Card:
    if colours is None or not (led or colours):
        colours, what = "WUBRG", "any colour, since the deck's colours are not known"
    else:
        what = "your commander's colours" if led else "the colours of this deck's costs, since there is no commander"
    return replace(
        card,
        produces=in_colour_order((facts.produces or "") + colours) if stated.produces is None else stated.produces,
        assumption=_also(facts.assumption, f"it makes {what}") if facts.is_land else "",
    )


def _reached(lenders: list[tuple[Card, set[str]]], wanted: tuple[str, ...]) -> list[tuple[Card, str]]:
    """The rows of the wanted types, each with its colours. A row that states none has those of its land types."""
    any_of = set(wanted) - {"Basic"} or {"Land"}
    return [
        (card, "".join(LAND_TYPE_COLOURS.get(kind, "") for kind in types) if card.produces is None else card.produces)
        for card, types in lenders
        if types & any_of and ("Basic" in types or "Basic" not in wanted)
    ]


def _borrowing(card: Card, stated: Card, facts: CardFacts, reached: list[tuple[Card, str]]) -> Card:
    colours: str | None = in_colour_order((facts.produces or "") + "".join(made for _, made in reached))
    if not colours and any(land.produces is None for land, _ in reached):
        colours = None
    if stated.produces is None:
        card = replace(card, produces=colours)
    if facts.borrows != FETCHES:
        return card
    lands = [land for land, _ in reached]
    tapped = facts.tapped or (bool(lands) and all(land.tapped for land in lands))
    if not lands and facts.produces:
        # With nothing to fetch, a Landscape stays in play and taps for colourless.
        tapped = False
    return replace(
        card,
        tapped=tapped if stated.tapped is None else stated.tapped,
        assumption=_also(facts.assumption, _fetching(lands, tapped)),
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
