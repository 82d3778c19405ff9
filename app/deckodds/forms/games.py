"""What a form offers in each game, and what follows when its game changes."""

from deckodds.errors import DeckoddsError
from deckodds.forms.fields import game_of
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.model.game import GAMES, Game, GameName
from deckodds.requests.deals import HouseRules, house_game

FIRST_TURN = {"unit": "turn", "upto": "1"}
"""What a Yu-Gi-Oh! player means by a hand: five cards going first, and six going second."""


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
