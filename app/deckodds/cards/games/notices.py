"""What a player should know about the facts that we lack."""

import re
from collections.abc import Sequence

from deckodds.cards.games.facts import NUMBERED_GAMES, ZILLIAX, find_card, is_cost_type
from deckodds.cards.games.numbers import numbered
from deckodds.cards.index import indexed_as
from deckodds.model.deck import Card
from deckodds.model.game import GAMES, GameName

_NOT_BASIC = frozenset({"Trainer", "Energy", "Stage 1", "Stage 2"})


def missing_facts(cards: Sequence[Card], game: GameName) -> tuple[str, ...]:
    """Nothing is said of a fact that the rows state, so a notice goes once it is met."""
    if GAMES[game].is_magic:
        return ()
    unknown = [card for card in cards if find_card(card.name, game) is None]
    notices = []
    if game == "yugioh" and any(card.name.isdecimal() and not card.types for card in unknown):
        notices.append("Some cards show as passcodes, since we lack their names. To see names, paste a list of names.")
    if indexed_as(game) == "pokemon":
        notices += _missing_stages(cards, unknown)
    if game == "one-piece" and (lacking := sum(card.have for card in _costless(unknown))):
        notices.append(f"We lack the cost of {lacking} of these cards. Give their costs to see what you can play.")
    if game == "hearthstone" and any(re.fullmatch(r"Card \d+", card.name) for card in _costless(cards)):
        notices.append("Some cards are newer than ours and show as numbers. Paste all that the game copies instead.")
    if game == "hearthstone" and any(card.name == ZILLIAX for card in _costless(cards)):
        notices.append(f"{ZILLIAX} costs what its modules cost, and this list lacks them. Give its cost.")
    is_nameless = any((found := numbered(card.name)) and not found.words for card in unknown)
    if game in NUMBERED_GAMES and is_nameless:
        notices.append("Some cards show as numbers, since we lack their names. To see names, paste a list with names.")
    return tuple(notices)


def _costless(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.cost is None and not any(map(is_cost_type, card.types))]


def _missing_stages(cards: Sequence[Card], unknown: list[Card]) -> list[str]:
    """A player who has marked one Basic is taken to have marked them all."""
    names = [card.name for card in unknown if _NOT_BASIC.isdisjoint(card.types) and "Energy" not in card.name]
    if not names or any("Basic" in card.types for card in unknown):
        return []
    if len(unknown) == len(cards):
        return ["This list does not say which Pokémon are Basic. Mark those that are."]
    return [f"We do not know whether {names[0]}{' and others are' if names[1:] else ' is'} Basic. Mark any that is."]
