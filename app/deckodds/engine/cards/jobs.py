"""What a deck's cards are for, going by their abilities. Each function takes a deck whose steps have been read."""

from collections.abc import Callable, Iterable

from deckodds.engine.cards.parts import every, first_that, rows_of, token_row, touching, union_of
from deckodds.engine.cards.plays import is_permanent
from deckodds.model.abilities import (
    ITS_COLOURS,
    Add,
    AddMana,
    Boost,
    Create,
    Modify,
    Move,
    Offer,
    On,
    Repeat,
    Varying,
    Way,
)
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Card, Deck

_LARGE, _SAVING = 6, 3
"""A threat's least mana value, and how much less a card must cost for putting it into play to be the plan."""
_ENOUGH_CHEATS, _SHARE_OF_CHEATS, _ENOUGH_TARGETS = 4, 0.06, 2
_CHEAP = 2
_OF_A_BODY = {"attacks", "power", "toughness", "haste", "vigilance", "frozen", "tapped"}


def rows_where(deck: Deck, holds: Callable[[Card], object]) -> Rows:
    """Of the library's cards that the deck has."""
    return union_of(1 << row for row, card in enumerate(deck.cards) if card.have and holds(card))


def threats(deck: Deck) -> Rows:
    return rows_where(
        deck, lambda card: (card.mana_value or 0) >= _LARGE and not card.is_land and is_permanent(card, Way())
    )


def _put_into_play_by(deck: Deck, row: int) -> Rows:
    """A card that is limited by X has to be paid for all the same."""
    return union_of(
        rows
        for way in deck.cards[row].ways
        for ability in (way.play, *way.abilities)
        for effect, rows in touching(ability.effects, deck, 1 << row, first_that(ability, 1 << row))
        if isinstance(effect, Move) and effect.target == "play" and rows >= 0 and not ability.trigger
        if not any(word == "it" or word.endswith("X") for word in effect.only)
    )


def cheats(deck: Deck) -> tuple[Rows, Rows]:
    """The cards that put a threat into play for far less than it costs, and those threats. Both 0 if they are few."""
    large, enablers, targets = threats(deck), 0, 0
    for row, card in enumerate(deck.cards):
        reached = members(_put_into_play_by(deck, row) & large) if card.have and card.cost else []
        if dear := [at for at in reached if (deck.cards[at].mana_value or 0) - (card.mana_value or 0) >= _SAVING]:
            enablers, targets = enablers | 1 << row, targets | union_of(1 << at for at in dear)
    is_the_plan = deck.count(enablers) >= max(_ENOUGH_CHEATS, _SHARE_OF_CHEATS * deck.size)
    return (enablers, targets) if is_the_plan and deck.count(targets) >= _ENOUGH_TARGETS else (0, 0)


def deals_damage(deck: Deck, card: Card) -> bool:
    tokens = [deck.every_row[token_row(deck, each.token)] for each in every(Create, card.ways) if each.token]
    attacks = any(boost.stat == "attacks" for each in (card, *tokens) for boost in every(Boost, each.ways))
    return attacks or any(add.resource == "damage" for add in every(Add, card.ways))


def storms(card: Card) -> bool:
    copied = [Way(way.play) for way in card.ways for each in every(Repeat, [way]) if each.times == Varying(On("cast"))]
    return any(add.resource == "damage" for add in every(Add, copied))


def makes_more_mana(land: Card) -> bool:
    made = every(AddMana, land.ways)
    return land.is_land and any(each.times != 1 or max(map(len, each.mana)) > 1 for each in made)


def searches_for(card: Card) -> Rows:
    return union_of(rows_of(move.among) for move in every(Move, card.ways) if move.source == "library")


def fetched_into_play(deck: Deck) -> Rows:
    """The cards that another can put into play from the library, without paying for them."""
    fetchers = [card for card in deck.every_row if card.have and "X" not in str(card.cost)]
    moves = [move for card in fetchers for move in every(Move, card.ways)]
    return union_of(rows_of(move.among) for move in moves if (move.source, move.target) == ("library", "play"))


def colours_made(deck: Deck) -> set[str]:
    cards = [card for card in deck.every_row if card.have or card.token]
    made = [mana for card in cards for each in every(AddMana, card.ways) for bundle in each.mana for mana in bundle]
    return set("".join([*made, *(card.produces or "" for card in cards)])) - {ITS_COLOURS}


def works_from_the_graveyard(card: Card) -> bool:
    return any(each.zone == "graveyard" for way in card.ways for each in way.abilities)


def is_used(pruned: Card) -> bool:
    """Whether anything is left of it once the deck is pruned for a question."""
    return any(way.is_cast or any(each.zone != "play" for each in way.abilities) for way in pruned.ways)


def does_more(card: Card, pruned: Card) -> bool:
    """Whether pruning took away something that its player would miss. A body of one power is not missed."""
    lost = _gifts(card.ways) - _gifts(pruned.ways)
    is_a_threat = "attacks" in lost and card.power not in (0, 1)
    return is_a_threat or bool(lost - _OF_A_BODY - ({"life"} if card.is_land else set()))


def is_wanted_anyway(card: Card) -> bool:
    """The rest of a deck would miss it: a creature, cheap ramp, or a land with a use besides mana and fetching."""
    if not card.is_land:
        return "Creature" in card.types or (card.mana_value or 0) <= _CHEAP
    used = [each for way in card.ways for each in way.abilities if not (each.is_mana or each.trigger)]
    return any(not (every(AddMana, [Way(each)]) or Way(each).searches) for each in used)


def _gifts(ways: Iterable[Way]) -> set[object]:
    found: set[object] = {
        each.resource for each in every(Add, ways) if not (isinstance(each.amount, int) and each.amount < 0)
    }
    found |= {each.change if each.change not in _OF_A_BODY else (each.change,) for each in every(Modify, ways)}
    found |= {each.stat if "it" in each.cards.only else (each.stat,) for each in every(Boost, ways)}
    found |= {("back", each.target) for each in every(Move, ways) if each.source == "graveyard"}
    return found | {each.token for each in every(Create, ways)} | set(every(Offer, ways))
