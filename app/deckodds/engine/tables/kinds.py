"""A deck's rows, sorted into kinds that play alike, and its cards, each given a place in the shuffle."""

from collections import Counter
from collections.abc import Iterable

from deckodds.engine.cards.parts import every
from deckodds.engine.cards.plays import plays_of, plays_to_enter
from deckodds.model.abilities import Become, Create
from deckodds.model.condition import CardSet, Rows, members
from deckodds.model.deck import Card, Deck
from deckodds.model.game import Game

_CARD_TYPES = ("Artifact", "Battle", "Creature", "Enchantment", "Instant", "Kindred", "Land", "Planeswalker", "Sorcery")


def facts_of(card: Card, topics: set[str]) -> list[int]:
    """As `Kind.facts` has them. One that nothing reads is 0."""
    types = set(card.types) - ({"Land"} if card.is_modal else set())
    facts = {
        "power": card.power or 0,
        "toughness": card.toughness or 0,
        "mana value": card.mana_value or 0,
        "card types": sum(1 << bit for bit, name in enumerate(_CARD_TYPES) if name in types),
    } | {colour: sum(colour in each for each in card.cost.symbols) if card.cost else 0 for colour in "WUBRG"}
    return [number * (topic in topics) for topic, number in facts.items()]


def sort_into_kinds(deck: Deck, game: Game, asked: Iterable[Rows], topics: set[str]) -> list[Rows]:
    """`asked` are further sets to tell apart."""
    cards = deck.every_row
    ways = [way for card in cards for way in card.ways]
    sets = {*asked, *(each.rows for each in every(CardSet, ways))}
    # A copy is known by the first row of its kind.
    copies = any(not each.token for each in every(Create, ways)) or any(not each.face for each in every(Become, ways))
    memberships: list[list[int]] = [[] for _ in cards]
    for number, rows in enumerate(sets):
        for row in members(rows & (1 << len(cards)) - 1):
            memberships[row].append(number)
    kinds: dict[object, Rows] = {}
    for row, card in enumerate(cards):
        plays = plays_of(deck, row, game)
        is_its_own = row >= len(deck.cards) or any(way.play.once_a_turn for way in card.ways) or (copies and plays)
        told_by = {"Snow", "Instant", "Aura", game.one_a_turn} if plays else set()
        likeness = (
            row if is_its_own else None,
            tuple(memberships[row]),
            plays,
            tuple(play.way for play in plays_to_enter(deck, row)),
            tuple(each for way in card.ways for each in way.abilities if each.zone != "play"),
            tuple(facts_of(card, topics)),
            frozenset(told_by & set(card.types)),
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
