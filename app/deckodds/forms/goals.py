"""A deck's goal on a page: cards picked from its list, or else a question in the field `aim`."""

from deckodds.forms.fields import choice
from deckodds.forms.state import State

PICKS = (1, 2, 3)
GOAL_FIELDS = ("aim", "aim_join", *(f"aim_{part}{pick}" for pick in PICKS for part in ("card", "zone")))

_WORDING = {"play": "{} in play", "cast": "cast {}", "hand": "{} in hand", "graveyard": "{} in graveyard"}


def goal_text(state: State) -> str:
    """Blank for the goal that the list suggests."""
    parts = [
        _WORDING[choice(state, f"aim_zone{pick}", *_WORDING)].format(in_quotes(name))
        for pick in PICKS
        if (name := state[f"aim_card{pick}"])
    ]
    return f" {choice(state, 'aim_join', 'and', 'or')} ".join(parts) or state["aim"]


def set_goal(state: State, text: str) -> None:
    state.fields |= dict.fromkeys(GOAL_FIELDS, "") | {"aim": text}


def in_quotes(name: str) -> str:
    return name if '"' in name else f'"{name}"'
