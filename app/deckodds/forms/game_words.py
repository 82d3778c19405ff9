"""The words and the first example that a form has in each game. A game that is not listed gets plain ones."""

from typing import NamedTuple

from deckodds.forms.state import FormRow
from deckodds.model.game import GAMES, Game

_CARDS_A_COPY = 15
"""A deck of 60 may hold four of a card, one of 30 two, and so on."""


class GameWords(NamedTuple):
    library: str = "deck"
    graveyard: str = "discard pile"
    tutor: str = "A searcher: it stands in for any needed card"
    abilities: str = "draw or search"
    types: str = "Starter, Searcher"
    question: str = "Key card by turn 2"
    decklist: str = "2 Key card\n1 Searcher"


_MAGIC = GameWords(
    library="library",
    graveyard="graveyard",
    tutor="A tutor: it stands in for any needed card but a land",
    abilities="draw, search or make mana",
    types="Land, Tutor",
    question="3 mana on turn 3",
    decklist="4 Lightning Bolt\n20 Mountain",
)
_BY_TITLE = {
    GAMES["yugioh"].title: GameWords(graveyard="graveyard", question="Starter or Searcher"),
    GAMES["pokemon"].title: GameWords(types="Supporter, Item"),
}


def words_of(game: Game) -> GameWords:
    return _MAGIC if game.is_magic else _BY_TITLE.get(game.title, GameWords())


def example_rows(game: Game, hands: int = 1) -> list[FormRow]:
    """For a game other than Magic's usual one: a card for each hand, and whatever the rules want in every hand."""
    if game.is_magic:
        return [FormRow(str(game.usual_library * 3 // 8), ["3"], "Land")]
    copies = str(max(1, round(game.usual_library / _CARDS_A_COPY)))
    rows = [
        FormRow(copies, ["1" if column == hand else "" for column in range(hands)], name)
        for hand, name in enumerate(("Key card", "Backup")[:hands])
    ]
    return rows + required_rows(game, str(game.usual_library // 5), hands)


def required_rows(game: Game, have: str = "", hands: int = 1) -> list[FormRow]:
    return [FormRow(have, [""] * hands, "Basic Pokémon", basic="yes")] if game.start.hand_must_hold else []
