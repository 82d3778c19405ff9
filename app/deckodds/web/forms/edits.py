"""What else must change in a form when a row is renamed, or the switch “Play the cards” is thrown."""

import math
import re
from copy import deepcopy
from dataclasses import replace

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.language.words import plural
from deckodds.model.game import Deal
from deckodds.model.start import MidGame
from deckodds.schema.forms import yes_or_no
from deckodds.schema.links import FormRow, State
from deckodds.schema.numbers import whole_number
from deckodds.web.forms.games import rules_of
from deckodds.web.forms.rows import always_plays, parse_form, row_names
from deckodds.web.forms.when import CARDS, TURN, unit_of

_IN_CARDS = re.compile(r"\bin +(?:the +)?(?:first +)?([0-9]{1,4}) +cards?\b", re.IGNORECASE)

_IN_WORDS = ("question", "keep_rule", "hand_a", "hand_b", "hand_c")


def switch(state: State, to_play: bool, budget: Budget) -> list[str]:
    """Changes the form, and says how. A form that has an answer is left as it is rather than refused."""
    changed = deepcopy(state)
    changed.fields |= {"effects": yes_or_no(to_play), "method": ""}
    notices = count_by_turns(changed) if to_play else _count_draws_in_midgame(changed)
    refusal = _refusal(changed, budget)
    # A step that cannot be read is put right at its row, which needs the switch on.
    if refusal and not (refusal.field or "").endswith(".does") and not _refusal(state, budget):
        return [f"“Play the cards” stays {'off' if to_play else 'on'}. {refusal.message}"]
    state.fields = changed.fields
    return notices


def count_by_turns(state: State) -> list[str]:
    """Played cards draw more cards, so each number of cards seen becomes the turn that shows as many."""
    if not always_plays(state):
        return []
    deal = plain_deal(state)
    turns: dict[int, int] = {}

    def turn_for(cards: int) -> int:
        later = math.ceil((cards - deal.seen_by(1)) / deal.game.draws_per_turn)
        return turns.setdefault(cards, min(1 + max(0, later), limits.PLAYED_TURNS))

    if unit_of(state) == CARDS and (cards := _number(state["upto"])) is not None:
        state.fields |= {"unit": TURN, "upto": str(turn_for(cards))}
    if _IN_CARDS.search(state["question"]):
        state.fields["question"] = _IN_CARDS.sub(lambda seen: f"by turn {turn_for(int(seen[1]))}", state["question"])
    changes = ", ".join(f"{plural(cards, 'card')} became turn {turn}" for cards, turn in turns.items())
    return [f"Played cards can draw more, so we count by turn: {changes}."] if turns else []


def _count_draws_in_midgame(state: State) -> list[str]:
    """Only a played game has turns from now."""
    turn = _number(state["upto"])
    if not (_is_midgame(state) and unit_of(state) == TURN and turn):
        return []
    draws = plain_deal(state).seen_by(turn)
    state.fields |= {"unit": "", "upto": str(draws)}
    return [f"Mid-game we count your next draws: turn {turn} became {plural(draws, 'card')}."]


def plain_deal(state: State) -> Deal:
    """As much of the deal as is known of a form that may be refused."""
    game, on_play = rules_of(state), state["seat"] != "draw"
    deal = Deal(game, game.hand_for(on_play), on_play, effects=always_plays(state))
    return replace(deal, hand_size=0, start=MidGame()) if _is_midgame(state) else deal


def _is_midgame(state: State) -> bool:
    return any(_number(cell) for line in state.rows for cell in line.filled("drawn", "gone", "in_play").values())


def _number(text: str) -> int | None:
    digits = whole_number(text)
    return int(digits) if digits.isdecimal() and len(digits) < 6 else None


def _refusal(state: State, budget: Budget) -> DeckoddsError | None:
    try:
        parsed = parse_form(state, budget)
        parsed.prepared.pose(parsed.question)
    except DeckoddsError as error:
        if error.code == "busy":
            raise
        return error
    return None


def follow_typed_names(state: State, before: State) -> None:
    """Text that the user wrote is left alone, since a half-typed name could be any word of it."""
    old_names, new_names = row_names(before.rows), row_names(state.rows)
    gone, come = set(old_names) - set(new_names), set(new_names) - set(old_names)
    for old, new in zip(old_names, new_names, strict=False):
        if old and new and old in gone and new in come:
            _move_picks(state, old, new)


def take_name(state: State, line: FormRow, name: str) -> None:
    """A suggested name, in the row and wherever else the form uses the old one."""
    if not (old := line.card.strip()):
        return
    word = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)
    state.fields |= {field: word.sub(lambda _: name, typed) for field, typed in state.filled(*_IN_WORDS).items()}
    for other in state.rows:
        if not other.have.strip():
            other.card = word.sub(lambda _: name, other.card)
    _move_picks(state, old, name)
    line.card = name


def _move_picks(state: State, old: str, new: str) -> None:
    state.hand = [new if card == old else card for card in state.hand]
    for field, prefix in (("vary", "card:"), ("against", "card:"), ("spread", "")):
        if state[field].casefold() == (prefix + old).casefold():
            state.fields[field] = prefix + new
