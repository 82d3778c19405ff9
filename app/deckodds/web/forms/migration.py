"""A link of version 1, brought up to date. It left blank the choices that were then the default."""

from contextlib import suppress

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.model.game import GAMES
from deckodds.schema.links import Link, State
from deckodds.web.forms.lists import in_quotes, read_form_list


def migrated(link: Link, path: str, budget: Budget) -> State:
    state = link.state
    if link.version == 1:
        state.fields |= {name: value for name, value in _blanks_meant(state, path, budget).items() if not state[name]}
        if state["effects"] == "yes" and state["goal"]:
            # The spell that a played hand was judged for is the deck's goal.
            state.fields |= {"aim": f"pay for {in_quotes(state['goal'])}", "goal": ""}
    return state


def _blanks_meant(state: State, path: str, budget: Budget) -> dict[str, str]:
    match path:
        case "/" | "/union":
            return {"effects": "yes" if any(row.have.strip() and row.does.strip() for row in state.rows) else "no"}
        case "/deck":
            return {"effects": "no", "keep": "none"}
        case "/deck/improve":
            return {"effects": "yes", "keep": "none"}
        case "/deck/land-count":
            return {"keep": "none"}
        case "/deck/compare":
            return {"effects": "yes" if _is_magic(state, budget) else "no", "keep": "none"}
    return {}


def _is_magic(state: State, budget: Budget) -> bool:
    # The page gives the refusal of a list that cannot be read.
    with suppress(DeckoddsError):
        return GAMES[read_form_list(state, budget).game].is_magic
    return True
