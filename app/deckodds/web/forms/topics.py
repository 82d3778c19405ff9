"""What pages have in common. See workspace.py."""

from deckodds.schema.forms import game_of
from deckodds.schema.links import State

GAME = "game"
LAND_COUNT = "land count"
MULLIGANS = "mulligans"

FIELD_TOPICS = {
    GAME: ("game",),
    "seat": ("seat",),
    MULLIGANS: ("keep", "keep_lands", "keep_rule", "down_to"),
    "Arena model": ("smoother",),
    "house rules": ("hand_size", "draws_per_turn", "set_aside", "redraw"),
    "playing the cards": ("effects",),
    LAND_COUNT: ("deck_size", "lands"),
}
"""A page whose form has all the fields of one of these shares it and takes it up, with no further code."""

OF_ONE_GAME = (MULLIGANS, "Arena model", "house rules", "playing the cards")
"""These mean other things in other games, so only pages in the game where they were set take them up."""

LIST = "list"
"""The decklist with its game and commanders. Its rows are the corrections."""

ROWS = "rows"
"""The list's cards, as they were changed in the calculator."""

CURVE = "curve"
"""A list's spells by cost, as `drop1` and so on."""


def family_of(game: State | None) -> str:
    """For the topic GAME. All kinds of Magic are one, and a page that has no game is about Magic."""
    return "" if game is None or game_of(game).is_magic else game["game"]


def size_in(game: str) -> str:
    """The topic that keeps the user's own deck size while they look at another game."""
    return f"deck size in {game or 'magic'}"


def land_count(deck_size: int, lands: int) -> dict[str, State]:
    """The topic, from a page that works it out from a deck. A deck with no lands has nothing to say."""
    return {LAND_COUNT: State({"deck_size": str(deck_size), "lands": str(lands)})} if lands else {}
