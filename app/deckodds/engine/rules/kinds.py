"""A deck's rows, sorted into kinds that play alike, and its cards, each given a place in the shuffle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass

from deckodds.engine.rules.plays import Play, all_cards, plays_of, plays_to_cast, plays_to_enter
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet, Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Game


def plays_for_its_own_sake(card: Card) -> tuple[Play, ...]:
    """Casting a spell that has no steps."""
    has_no_steps = all(way.cycles for way in card.ways)
    return plays_to_cast(card, card.cost) if card.cost and has_no_steps and not card.is_land else ()


def sets_in(value: object) -> Iterator[Rows]:
    """Every set of cards that a step or a play names."""
    if isinstance(value, CardSet):
        yield value.rows
    elif isinstance(value, tuple):
        for item in value:
            yield from sets_in(item)
    elif is_dataclass(value):
        for field in fields(value):
            if item := getattr(value, field.name):
                yield from sets_in(item)


def sort_into_kinds(deck: Deck, game: Game, asked: Iterable[Rows], by_cost: bool) -> list[Rows]:
    """`asked` are further sets to tell apart. `by_cost` also tells apart spells that do nothing, by what they cost."""
    cards = all_cards(deck)
    sets = {*asked, *(rows for ways in {card.ways for card in cards} for rows in sets_in(ways))}
    memberships: list[list[int]] = [[] for _ in cards]
    for number, rows in enumerate(sets):
        for row in members(rows):
            memberships[row].append(number)
    kinds: dict[object, Rows] = {}
    for row, card in enumerate(cards):
        is_its_own = row >= len(deck.cards) or any(way.play.once_a_turn for way in card.ways)
        likeness = (
            row if is_its_own else None,
            tuple(memberships[row]),
            plays_of(card, game),
            plays_to_enter(card, game),
            plays_for_its_own_sake(card) if by_cost else (),
            card.is_land,
            bool(card.ways or card.is_land) and "Snow" in card.types,
            game.one_a_turn in card.types,
        )
        kinds[likeness] = kinds.get(likeness, 0) | 1 << row
    return list(kinds.values())


def library_order(deck: Deck, like: Deck | None) -> list[int]:
    """The row of the card in each place. The cards that it shares with `like`, by name, have that deck's places."""
    own = [row for row, card in enumerate(deck.cards) for _ in range(card.in_library)]
    if like is None:
        return own
    row_of = {card.name: row for row, card in enumerate(deck.cards)}
    left = Counter(own)
    places: list[int | None] = []
    for name in [card.name for card in like.cards for _ in range(card.in_library)][: len(own)]:
        row = row_of.get(name)
        places.append(row if row is not None and left[row] else None)
        if row is not None and left[row]:
            left[row] -= 1
    newcomers = left.elements()
    return [next(newcomers) if row is None else row for row in places] + list(newcomers)
