"""The have / need / card rows that the calculator and the union page share."""

import re
from collections.abc import Collection
from copy import deepcopy
from string import ascii_uppercase
from typing import ClassVar, TypeVar

from wtforms import Form

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine import LongWork, finished
from deckodds.errors import quoted
from deckodds.language.assumptions import describe_assumptions, describe_seat, describe_when
from deckodds.language.figures import one_in
from deckodds.language.questions.board import bears_on
from deckodds.language.steps.roles import ROLE_NAMES, develops
from deckodds.language.words import describe_question, listed
from deckodds.lazy import lazy
from deckodds.model.condition import Question
from deckodds.model.deck import OTHER, Card, Deck, fold
from deckodds.model.game import GAMES, Game
from deckodds.schema.deals import HouseRules
from deckodds.schema.forms import UnfinishedError, game_of, yes_or_no
from deckodds.schema.links import FormRow, State
from deckodds.schema.numbers import whole_number
from deckodds.schema.prepared import PreparedDeck
from deckodds.tools.answer import Answer, not_counted_in
from deckodds.tools.calculator.explaining import why_never
from deckodds.web.forms import topics
from deckodds.web.forms.controls import SeatForm, hidden, number, select, text, tick
from deckodds.web.forms.edits import follow_typed_names, plain_deal, switch, take_name
from deckodds.web.forms.games import (
    FIRST_TURN,
    GameWords,
    drop_what_does_not_apply,
    example_rows,
    look_at_a_yugioh_hand,
    required_rows,
    rules_of,
    seat_choices,
    seat_matters,
    words_of,
)
from deckodds.web.forms.needs import is_mana_row
from deckodds.web.forms.row_notes import RowNote, row_notes
from deckodds.web.forms.rows import always_plays, row_names
from deckodds.web.forms.when import CARDS, HAND, TURN, WhenControl, looks_to_the_form, tidy_unit, unit_of, when_control
from deckodds.web.forms.workspace import Workspace
from deckodds.web.pages.long_work import awaited
from deckodds.web.pages.page import WORKING, Headline, Page

T = TypeVar("T")

_PLACE_NAME = re.compile(r"\brow [0-9]", re.IGNORECASE)
_KEPT_WHEN_CLEARED = ("deck_size", "game", "seat", *HouseRules.model_fields)
_MOST_ROWS_DRAWN_WHOLE = 120


class RowsForm(SeatForm):
    unit = select("When")
    upto = number("Number")
    effects = hidden("Play the cards")
    commanders = text("Commander", description="Not in the deck, but you can ask to cast it. Put ; between partners.")


class RowForm(Form):
    have = number("Have")
    need = text("Need")
    card = text("Card")
    basic = tick("Basic Pokémon")
    tutor = tick("Stands in")
    types = text("Types")
    by_turn = number("Need by turn")
    zone = select("Need them")
    drawn = number("Already drawn")
    gone = number("Gone")
    cost = text("Mana cost", "as usual")
    produces = text("Makes mana", "as usual")
    tapped = select("Enters", [("", "as usual"), ("yes", "tapped"), ("no", "untapped")])
    does = text("What it does")
    in_play = number("In play")
    range = text("Range", "fixed")


class RowsPage(Page):
    """The state's last row is always `other`, and every row has a need for each hand."""

    row_form_class = RowForm
    fewest_hands: ClassVar[int] = 1
    most_hands: ClassVar[int] = limits.HANDS

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        super().__init__(state, budget, workspace)
        self.deck: Deck | None = None
        self.answer: Answer | None = None
        self.posed: PreparedDeck | None = None
        """The deck as it is dealt for the question, once that is answered or its answer is being worked out."""
        self.question: Question | None = None
        self.square_up()
        # A button names a row or a hand by where the user saw it, whatever was removed by the press before.
        self._rows_as_seen = dict(enumerate(self.state.rows[:-1]))
        self._hands_as_seen = list(range(self.hands))
        self.opened: FormRow | None = None
        self.lacks_number = False
        """The user has just chosen a turn or a number of cards, and not said which."""

    def square_up(self) -> None:
        rows = self.state.rows
        if not rows or rows[-1].card != OTHER or rows[-1].have:
            rows.append(FormRow(card=OTHER))
        if len(rows) == 1:
            rows.insert(0, FormRow())
        self.hands = max(self.fewest_hands, *(len(line.needs) for line in rows))
        for line in rows:
            line.needs = line.needs + [""] * (self.hands - len(line.needs))

    def act(self, action: str) -> None:
        rows = self.state.rows
        verb, place, name = [*action.split(":", 2), "", ""][:3]
        index = int(place) if place.isdecimal() and len(place) < 6 else -1
        if not action:
            self._follow_edits(self.workspace.typed_on(self.name) or self.state)
        elif verb == "play":
            self.notices += switch(self.state, place == "yes", self.budget)
        elif verb == "add_row" and len(rows) <= limits.ROWS:
            rows.insert(-1, FormRow())
            self.focus = f"rows.{len(rows) - 2}.have"
        elif verb == "remove_row" and index in self._rows_as_seen:
            self._remove_row(self._rows_as_seen.pop(index))
        elif verb == "rename" and index in self._rows_as_seen:
            take_name(self.state, self._rows_as_seen[index], name)
        elif verb == "makes" and index in self._rows_as_seen:
            self._rows_as_seen[index].produces = name
        elif verb == "more" and index in self._rows_as_seen:
            self.opened, self.shows_more_than_its_link = self._rows_as_seen[index], True
        elif verb == "add_hand" and self.hands < self.most_hands:
            rows[0].needs.append("")
            self.focus = f"rows.0.need.{self.hands}"
        elif verb == "remove_hand" and index in self._hands_as_seen and self.hands > self.fewest_hands:
            self.remove_hand(self._hands_as_seen.index(index))
            self._hands_as_seen.remove(index)
        elif verb == "clear":
            blank = [FormRow(), FormRow(), FormRow(), *required_rows(game_of(self.state))]
            self.state, self.lacks_number = State(self.state.filled(*_KEPT_WHEN_CLEARED), blank), False
            self.state.fields |= FIRST_TURN if self.state["game"] == "yugioh" else {}
            self._hands_as_seen = []
            self.focus = "rows.0.have"
        self.square_up()

    def ask_for_number(self, question: Question) -> None:
        """A choice of "By turn" is not answered for the opening hand while its number is blank."""
        if self.lacks_number and not self.state["upto"] and looks_to_the_form(question):
            self.question = question
            raise UnfinishedError("By which turn?" if self.state["unit"] == TURN else "In how many cards?", "upto")

    def wait_for(self, work: LongWork[T]) -> T | None:
        """After a refused press the work is done at once, since the message would not outlast the wait."""
        return finished(work) if self.error else awaited(work)

    def answered(self, answer: Answer, hands: Collection[int]) -> Headline:
        self.answer, self.posed, self.question = answer, answer.prepared, answer.question
        small = one_in(answer.chance) if answer.margin is None else f"simulated, ± {answer.margin * 100:.2f} points"
        return _headline(answer.percent, small, answer.goal, answer.when, answer.assumptions, hands)

    def working(self, posed: PreparedDeck, question: Question, hands: Collection[int]) -> Headline:
        self.posed, self.question, when = posed, question, describe_when(posed.deal)
        assumptions = describe_assumptions(question, posed.deck, posed.deal, is_simulated=True)
        return _headline(WORKING, "0% done", describe_question(question, when, posed.deal), when, assumptions, hands)

    def defaults(self) -> dict[str, str]:
        if self.posed is None:
            return super().defaults()
        return {"effects": yes_or_no(self.posed.plays_by_default)} | super().defaults()

    @property
    def playing_could_change(self) -> bool:
        return self.answer is not None and self.answer.playing_could_change

    @property
    def not_counted(self) -> list[str]:
        if self.posed is None or self.question is None:
            return []
        return not_counted_in(self.posed, self.question, bool(self.state["listed"]))

    @property
    def why_never(self) -> list[str]:
        if self.answer is None or self.answer.chance:
            return []
        rows, notes = self.state.rows, self.row_notes.items()
        unknown = [quoted(rows[index].card, 30) for index, note in notes if note.is_blank or note.near_names]
        return [f"We know no card called {listed(unknown[:3], 'or')}."] * bool(unknown) + why_never(self.answer)

    @property
    def caption(self) -> str:
        assert self.headline is not None
        return f"{self.headline.question} ({self.headline.assumptions})."

    def place_to_correct(self, name: str) -> str | None:
        index = self._row_numbers.get(fold(name))
        return (
            None if index is None else f"rows.{index}.{'menu' if self.shows_more(self.state.rows[index]) else 'more'}"
        )

    @lazy
    def _row_numbers(self) -> dict[str, int]:
        return {fold(line.card): index for index, line in enumerate(self.state.rows) if line.have}

    def shows_steps(self, line: FormRow, card: Card) -> bool:
        """On the row itself. Steps that cannot matter to the question stay in its fold."""
        matters = bears_on(card, self.question) if self.question else develops(card)
        return self.is_playing and not line.tutor and bool(line.does or card.uncounted or matters)

    def _follow_edits(self, before: State) -> None:
        state = self.state
        tidy_unit(state)
        follow_typed_names(state, before)
        if game_of(before) is not game_of(state):
            self._follow_game(before)
        look_at_a_yugioh_hand(state, before, self.start)
        if before.filled("game", "redraw") != state.filled("game", "redraw"):
            self.notices += drop_what_does_not_apply(state)
        self.lacks_number = state["unit"] in (TURN, CARDS) and not state["upto"]

    def _follow_game(self, before: State) -> None:
        """The example becomes the game's own, and the size too, unless the rows are a whole deck."""
        state, old, new = self.state, game_of(before), game_of(self.state)
        if self.linked_state().rows == self.example_in(old):
            state.rows = self.example_in(new)
            self.square_up()
        size = state["deck_size"]
        copies = sum(int(have) for line in state.rows if (have := whole_number(line.have)[:5]).isdecimal())
        if size and size == before["deck_size"] and size != str(copies):
            if size != self._size_in(before):
                self.workspace.share(topics.size_in(before["game"]), State({"deck_size": size}))
            state.fields["deck_size"] = size if new is GAMES["other"] else self._size_in(state)

    def _size_in(self, game: State) -> str:
        own = self.workspace.topic(topics.size_in(game["game"]))
        return own["deck_size"] if own else str(game_of(game).usual_library)

    def example_in(self, game: Game) -> list[FormRow]:
        is_first = game is GAMES["magic"] or (game.is_magic and self.fewest_hands > 1)
        return deepcopy(self.start.rows) if is_first else example_rows(game, self.fewest_hands)

    def _remove_row(self, removed: FormRow) -> None:
        state = self.state
        texts = (*state.fields.values(), *state.hand, *(line.card for line in state.rows))
        if any(map(_PLACE_NAME.search, texts)):
            # Unnamed rows go by their places, which are about to change.
            for line, name in zip(state.rows, row_names(state.rows), strict=True):
                line.card = line.card if line.card.strip() else name
        state.rows = [line for line in state.rows if line is not removed]
        self.focus = "add-row"

    def remove_hand(self, hand: int) -> None:
        for line in self.state.rows:
            del line.needs[hand]
        self.focus = "add-hand"

    def take_up(self, topic: str, value: State) -> None:
        """Rows are cards of one game, so the user's own follow only from one kind of Magic to another."""
        if topic != topics.GAME:
            super().take_up(topic, value)
        elif self.has_own_rows() and game_of(value).is_magic and game_of(self.state).is_magic:
            self.state.fields["game"] = value["game"]

    def has_example_rows(self) -> bool:
        return self.linked_state().rows == self.example_in(game_of(self.state))

    def has_own_rows(self) -> bool:
        return self.workspace.is_own(self.name) and not self.has_example_rows()

    def linked_state(self) -> State:
        state, other = self.state, self.state.rows[-1]
        is_untouched = other == FormRow(needs=[""] * self.hands, card=OTHER)
        return State(state.fields, state.rows[:-1] if is_untouched else state.rows, state.hand)

    def choices(self, name: str) -> dict[str, str] | None:
        if name.endswith(".zone"):
            zones = {"hand": "hand", "play": "play", "graveyard": self.words.graveyard, "library": self.words.library}
            zones |= {"prizes": self.game.prize_word} if self.game.prizes else {}
            return {"": "drawn"} | {zone: f"in {word}" for zone, word in zones.items()}
        return seat_choices(game_of(self.state)) if name == "seat" else None

    @lazy
    def game(self) -> Game:
        """With its house rules. For the templates, once the form has stopped changing."""
        return rules_of(self.state)

    @property
    def words(self) -> GameWords:
        return words_of(self.game)

    @property
    def needs_basics(self) -> bool:
        return bool(game_of(self.state).start.hand_must_hold)

    def when(self) -> WhenControl | None:
        chosen = self.state["unit"] if self.lacks_number else unit_of(self.state)
        deal = self.posed.deal if self.posed and chosen == HAND else plain_deal(self.state)
        return when_control(chosen, self.question, deal, takes_cards=not self.must_count_by_turn)

    @lazy
    def uses_costs(self) -> bool:
        """Whether what a card costs, or the mana that it makes, could bear on the question."""
        has_mana_row = any(map(is_mana_row, self.state.rows))
        return self.game.is_magic and (self.is_played or has_mana_row or bool(self.state["question"]))

    @lazy
    def is_playing(self) -> bool:
        """Whether the cards count as played, even if that changes nothing."""
        return self.posed.deal.plays_cards if self.posed else self.state["effects"] != "no"

    @property
    def offers_playing(self) -> bool:
        cards = (*self.deck.cards, *self.deck.commanders) if self.deck else ()
        has_steps = any(map(develops, cards)) or any(line.does for line in self.state.rows)
        return has_steps or bool(self.state["effects"]) or self.is_played

    @property
    def is_played(self) -> bool:
        """Whether the answer comes of playing games, and not of counting deals."""
        return self.posed.deal.effects if self.posed else always_plays(self.state)

    @property
    def must_count_by_turn(self) -> bool:
        return always_plays(self.state)

    @property
    def stated_seat(self) -> str:
        """The seat in words, if the question gives one."""
        return describe_seat(self.posed.deal) if self.posed and self.posed.is_seated_by_question else ""

    @property
    def shows_seat(self) -> bool:
        return seat_matters(self.game) or bool(self.state["seat"] or (self.is_played and self.game.one_a_turn))

    @property
    def letters(self) -> str:
        return ascii_uppercase[: self.hands]

    def shows_more(self, line: FormRow) -> bool:
        """Drawing every row's further fields would take seconds for a huge deck, so blank ones wait to be asked for."""
        is_plain = line == FormRow(line.have, line.needs, line.card, basic=line.basic)
        return len(self.state.rows) <= _MOST_ROWS_DRAWN_WHOLE or not is_plain or line is self.opened

    @lazy
    def row_notes(self) -> dict[int, RowNote]:
        return row_notes(self.state, self.deck, self.answer, self.budget)

    def known_cards(self) -> list[Card | None]:
        """For each row with copies, the card as the deck has it, with what the index added."""
        by_name = {fold(card.name): card for card in self.deck.cards} if self.deck else {}
        return [by_name.get(fold(line.card)) if line.have else None for line in self.state.rows]

    def completions(self) -> list[str]:
        """The names and types to offer as the user types."""
        cards = (*self.deck.cards, *self.deck.commanders) if self.deck else ()
        own = [kind for card in cards for kind in card.types] + [card.name for card in cards]
        return list(dict.fromkeys([*own, *((*ROLE_NAMES, "mana") if self.game.is_magic else ())]))


def _headline(big: str, small: str, goal: str, when: str, assumptions: str, hands: Collection[int]) -> Headline:
    letters = listed([ascii_uppercase[hand] for hand in hands], "or")
    brief = f"Hand {letters} {when}" if len(hands) > 1 and goal.endswith(when) else ""
    return Headline(big, small, goal[0].upper() + goal[1:], assumptions, brief)
