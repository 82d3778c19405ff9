"""What a form offers in each game, in that game's words, and what follows when its game changes."""

from typing import NamedTuple

from deckodds.errors import DeckoddsError
from deckodds.model.game import GAMES, Game, GameName
from deckodds.schema.deals import HouseRules, house_game
from deckodds.schema.forms import game_of
from deckodds.schema.links import FormRow, State
from deckodds.schema.validation import read_request

FIRST_TURN = {"unit": "turn", "upto": "1"}
"""What a Yu-Gi-Oh! player means by a hand: five cards going first, and six going second."""

_CARDS_A_COPY = 15
"""A deck of 60 may hold four of a card, one of 30 two, and so on."""


def rules_of(state: State) -> Game:
    """The form's game with its house rules, or without them while they cannot be read."""
    name: GameName = next((known for known in GAMES if known == state["game"]), "magic")
    try:
        return house_game(name, read_request(HouseRules, state.filled(*HouseRules.model_fields)))
    except DeckoddsError:
        return game_of(state)


def seat_choices(game: Game) -> dict[str, str]:
    if game.is_magic:
        return {"": "On the play", "draw": "On the draw"}
    return {"": "Going first", "draw": game.second_seat[0].upper() + game.second_seat[1:]}


def seat_matters(game: Game) -> bool:
    return game.is_magic or game.draws_on_turn_one == "second player" or bool(game.extra_going_second)


def keep_rules(game: Game) -> tuple[str, ...]:
    """The values of the field `keep` that the game takes."""
    if game.redraw == "none":
        return ("",)
    by_lands = ("lands", "karsten") if game.redraw == "london" else ("lands",)
    return ("", "best", *(by_lands if game.is_magic else ()), "rule")


def has_smoother(game: Game) -> bool:
    return game.is_magic and game.redraw in ("london", "none")


def drop_what_does_not_apply(state: State) -> list[str]:
    """For a form whose game has changed, so that no field out of sight is refused. Says what was turned off."""
    game, notices = rules_of(state), []
    if state["keep"] not in keep_rules(game):
        state.fields["keep"] = "" if game.redraw == "none" else "best"
        notices.append(
            "This game has no mulligans to choose, so they are off."
            if game.redraw == "none"
            else "Your keep rule is not for this game, so hands are kept when that is best for the question."
        )
    if state["smoother"] and not has_smoother(game):
        state.fields["smoother"] = ""
        notices.append("Arena’s hand smoother is for Magic’s usual mulligans, so it is off.")
    if game.redraw != "london":
        state.fields |= dict.fromkeys(state.filled("down_to", "taken"), "")
    return notices


def look_at_a_yugioh_hand(state: State, before: State, example: State) -> None:
    """As the game or the seat is chosen, and only if the user has not said how far to look. A link never changes."""
    is_unset = not state["upto"] or (
        before["game"] != "yugioh" and state.filled(*FIRST_TURN) == example.filled(*FIRST_TURN)
    )
    is_chosen_now = before["game"] != "yugioh" or before["seat"] != state["seat"]
    is_midgame = any(line.filled("drawn", "gone", "in_play") for line in state.rows)
    if state["game"] == "yugioh" and is_chosen_now and is_unset and not is_midgame:
        state.fields |= FIRST_TURN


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
