"""What every page about a pasted list has: the list, its file, its commanders and its corrections."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, NamedTuple
from urllib.parse import urlencode

from flask import request
from wtforms import Form

from deckodds.budget import Budget
from deckodds.cards.decklists.decklist import decode
from deckodds.cards.decklists.listing import Unknown
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.questions.vocabulary import Vocabulary
from deckodds.lazy import lazy
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES, Game
from deckodds.model.start import NO_MULLIGANS
from deckodds.schema.deals import LISTS_ARE_PLAYED, usual_keep, usual_mulligan
from deckodds.schema.decks import GAME_TITLES
from deckodds.schema.forms import FOR_THE_GOAL, game_of, yes_or_no
from deckodds.schema.links import FormRow, State, permalink
from deckodds.tools.deck.links import NO_COMMANDER, list_link
from deckodds.tools.deck.plan.goals import Goal, goals_of
from deckodds.tools.deck.reading import ReadList
from deckodds.web.forms import topics
from deckodds.web.forms.controls import KEEP_CHOICES, SOME_LINES, OpeningForm, hidden, lines, number, select, text, tick
from deckodds.web.forms.games import seat_choices
from deckodds.web.forms.list_rows import list_with_rows
from deckodds.web.forms.lists import (
    GOAL_FIELDS,
    LIST_FIELDS,
    PICKS,
    PLAIN_COSTS,
    change_marks,
    corrects,
    goal_text,
    is_another_list,
    list_of,
    prepared_from,
    read_form_list,
    set_goal,
)
from deckodds.web.forms.workspace import Workspace
from deckodds.web.pages.page import Page

EXAMPLE_LIST = """4 Delver of Secrets
4 Monastery Swiftspear
4 Young Pyromancer
2 Crackling Drake
4 Lightning Bolt
4 Opt
4 Counterspell
4 Expressive Iteration
3 Electrolyze
3 Anger of the Gods
2 Cryptic Command
4 Steam Vents
4 Swiftwater Cliffs
6 Island
8 Mountain"""

_UNLINKED = ("previous", "applied")
_CURVE_COSTS = range(1, 5)
_ZONES = [("", "in play"), ("cast", "cast"), ("hand", "in hand"), ("graveyard", "in the graveyard")]


class GoalForm(Form):
    aim = text("Or say it in words", "Griselbrand in play")
    aim_join = select("I need", [("", "all of these at once"), ("or", "any one of these")])
    aim_card1, aim_card2, aim_card3 = (select("Card") for _ in PICKS)
    aim_zone1, aim_zone2, aim_zone3 = (select("Where", _ZONES) for _ in PICKS)


class ListForm(OpeningForm, GoalForm):
    effects = hidden("Play the cards")
    decklist = lines("Your decklist", 8, SOME_LINES)
    game = select(
        "Game", [("", "As the list says"), *((name or "magic", title) for name, title in GAME_TITLES.items())]
    )
    commanders = select("Commander")
    partner = select("Partner or background")
    previous = hidden("The list before the advice")


class CorrectionForm(Form):
    means = text("It is the card", list="names")
    types = text("Or has types", "Land")
    cost = text("Mana cost", "1WW")
    produces = text("Makes mana", "WU")
    tapped = select("Enters", [("", "as assumed"), ("yes", "tapped"), ("no", "untapped")])
    basic = tick("Basic Pokémon")
    does = text("What it does")
    by_turn = number("Wanted on turn")
    ignore = tick("Leave it out")


class Correctable(NamedTuple):
    """A card whose correction is the form's row `number`."""

    number: int
    line: FormRow
    card: Card
    unknown: Unknown | None


class ListPage(Page):
    """The state's rows are corrections. A subclass's `solve` sets `read`, or calls `read_the_list`."""

    row_form_class = CorrectionForm
    start = State({"decklist": EXAMPLE_LIST})
    of_one_deck: ClassVar[tuple[str, ...]] = ()
    """The page's own fields that a new deck clears."""

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        super().__init__(state, budget, workspace)
        self.read: ReadList | None = None
        self._shown_list: ReadList | None = None
        self.corrections: dict[str, list[Correctable]] = {}
        """By the reason for offering them."""

    def act(self, action: str) -> None:
        verb, _, rest = action.partition(":")
        if not action:
            self._take_upload()
            self._forget_the_last_deck()
        elif verb == "aim":
            set_goal(self.state, rest)
        elif verb == "undo" and self.state["previous"]:
            self.state.fields |= {"decklist": self.state["previous"], "previous": ""}
            self.notices.append("Your list is as it was before the advice.")
        elif verb == "means":
            place, _, name = rest.partition(":")
            for index, line in enumerate(self.state.rows):
                if str(index) == place:
                    line.means = name
        elif verb in ("mark", "unmark"):
            change_marks(self.state, action)
        elif verb == "restore":
            self.state.rows = [FormRow(card=rest) if line.card == rest else line for line in self.state.rows]
        elif action in ("play:yes", "play:no"):
            self.state.fields["effects"] = "" if rest == yes_or_no(LISTS_ARE_PLAYED) else rest
        elif verb == "game":
            self.state.fields["game"] = rest
        elif verb == "ask":
            # The calculator is to give this page's figure, whatever was set there since.
            for topic, value in self.topics().items():
                self.workspace.share(topic, value)
            self.leave_for = f"/?{urlencode({'do': f'use_list:{rest}'})}"

    def _take_upload(self) -> None:
        """The file replaces the pasted list only if it is a list itself."""
        upload = request.files.get("file")
        if not (upload and upload.filename):
            return
        kept = " Your list is as it was." if self.state["decklist"] else ""
        try:
            if not (text := decode(upload.read())).strip():
                raise DeckoddsError("bad_input", "It is empty.")
            read_form_list(State({"decklist": text, **self.state.filled("game")}), self.budget)
        except DeckoddsError as error:
            message = f"{quoted(upload.filename)} was not used. {error.message}{kept}"
            raise DeckoddsError(error.code, message, "file") from None
        self.state.fields["decklist"] = text

    def _forget_the_last_deck(self) -> None:
        """A commander or a goal that was chosen from one list does not lead the next. One that comes with it stays."""
        before = self.workspace.typed_on(self.name)
        if before is None or before["decklist"] == self.state["decklist"]:
            return
        if is_another_list(before["decklist"], self.state["decklist"]):
            names = (*self.of_one_deck, *GOAL_FIELDS, "previous")
            self._clear(*(name for name in names if self.state[name].strip() == before[name]))
        for field in ("commanders", "partner"):
            front = fold(self.state[field].partition(" // ")[0])
            if front in fold(before["decklist"]) and front not in fold(self.state["decklist"]):
                self.state.fields[field] = ""

    def _clear(self, *names: str) -> None:
        self.state.fields |= dict.fromkeys(names, "")
        self.state.hand = []

    @property
    def game(self) -> Game:
        """The list's, even while another field is refused."""
        return GAMES[self._shown_list.game] if self._shown_list else game_of(self.state)

    def read_the_list(self) -> ReadList:
        self.read = read_form_list(self.state, self.budget)
        return self.read

    def defaults(self) -> dict[str, str]:
        keep = usual_keep(self.game)
        if self.read:
            rule = usual_mulligan(self.read.deck, GAMES[self.read.game], self.state["seat"] != "draw")
            keep = rule.keep if rule else None
        if keep == "karsten" and self.is_played:
            keep = FOR_THE_GOAL
        usual = {"effects": yes_or_no(LISTS_ARE_PLAYED), "keep": keep or NO_MULLIGANS}
        return {name: choice for name, choice in usual.items() if name in self.fields()}

    @property
    def is_played(self) -> bool:
        return (self.state["effects"] or yes_or_no(LISTS_ARE_PLAYED)) == "yes"

    # The goal

    @property
    def goal_title(self) -> str:
        """That of the goal in use, once it is known."""
        return ""

    @property
    def has_own_goal(self) -> bool:
        return bool(self.state.filled("aim", *(f"aim_card{pick}" for pick in PICKS)))

    def goals_on_offer(self) -> list[Goal]:
        if self._shown_list and self.game.is_magic and self.is_played:
            with suppress(DeckoddsError):
                found = goals_of(prepared_from(self.state, self._shown_list, self.budget))
                return [goal for goal in found if goal.title != self.goal_title and goal.text != goal_text(self.state)]
        return []

    def card_choices(self, *also: Card) -> dict[str, str]:
        cards = (*also, *self._shown_list.deck.cards) if self._shown_list else ()
        return {name: name for name in sorted(card.name for card in cards if card.have)}

    def before_showing(self) -> None:
        """Give a row to each card that may need correcting. They come first, so that typing does not move them."""
        read = self._shown_list = self.read or self._read_without_corrections()
        if read is None:
            return
        unknown = {fold(found.card): found for found in read.decklist.unknown}
        typed = {fold(line.card): line for line in self.state.rows if corrects(line)}
        groups = self.cards_to_correct(read)
        offered = {fold(card.name): card for cards in groups.values() for card in cards}
        rows = [typed.pop(key, FormRow(card=card.name)) for key, card in offered.items()]
        numbers = {key: number for number, key in enumerate(offered)}
        for why, cards in groups.items():
            for card in cards:
                if (number := numbers.pop(fold(card.name), None)) is not None:
                    found = Correctable(number, rows[number], card, unknown.get(fold(card.name)))
                    self.corrections.setdefault(why, []).append(found)
        listed = {fold(card.name): card for card in (*read.decklist.cards, *read.stated, *read.commanders)}
        for key, line in typed.items():
            if key in listed:
                self.corrections.setdefault("kept", []).append(Correctable(len(rows), line, listed[key], None))
            rows.append(line)
        self._move_rows(rows)

    def unknown_cards(self) -> list[Unknown]:
        """Those of the library and the command zone that nobody has named or described."""
        told = {fold(line.card) for line in self.state.rows if corrects(line)}
        unknown = self.read.decklist.unknown if self.read and GAMES[self.read.game].is_magic else ()
        return [found for found in unknown if found.zone != "sideboard" and fold(found.card) not in told]

    def cards_to_correct(self, read: ReadList) -> dict[str, list[Card]]:
        listed = {fold(card.name) for card in (*read.decklist.cards, *read.decklist.commanders)}
        cards = [card for card in read.deck.cards if fold(card.name) in listed]
        has_basics = GAMES[read.game].start.hand_must_hold
        return {
            "unknown": [Card(found.card, found.have) for found in read.decklist.unknown],
            "assumed": [card for card in cards if card.is_land and card.assumption],
            "basic": [card for card in cards if has_basics and not {"Trainer", "Energy"} & set(card.types)],
            "tags": [] if GAMES[read.game].is_magic else cards,
        }

    def place_to_correct(self, name: str) -> str | None:
        rows = (each for group in self.corrections.values() for each in group)
        named = (each for each in rows if fold(name) in (fold(each.line.card), fold(each.line.means)))
        return next((f"rows.{each.number}.menu" for each in named), None)

    def _read_without_corrections(self) -> ReadList | None:
        """The fields for corrections must stay as they are while a half-typed one is refused."""
        with suppress(DeckoddsError):
            return read_form_list(State(self.state.fields), self.budget)
        return None

    def _move_rows(self, rows: list[FormRow]) -> None:
        if self.error and self.error.field and self.error.field.startswith("rows."):
            _, place, column = self.error.field.split(".")
            wrong = self.state.rows[int(place)]
            moved = [number for number, line in enumerate(rows) if line is wrong]
            self.error.field = f"rows.{moved[0]}.{column}" if moved else "decklist"
        self.state.rows = rows

    def question_about(self, card: str, turn: int) -> str:
        """The calculator's question for the chance to pay for a spell. A button's action is `ask:` and this."""
        return f"pay for {self._vocabulary.written(card)} by turn {turn}"

    @lazy
    def _vocabulary(self) -> Vocabulary:
        assert self.read is not None
        return Vocabulary(self.read.deck, self.budget, GAMES[self.read.game].is_magic)

    def row_label(self, index: int) -> str:
        return self.state.rows[index].card

    def choices(self, name: str) -> dict[str, str] | None:
        if name == "seat" and not self.game.is_magic:
            return seat_choices(self.game)
        if name == "keep" and not self.game.is_magic:
            return {"": "The best for each figure", NO_MULLIGANS: "Keep every hand"}
        if name == "keep":
            usual = "For the goal; else Karsten’s rule" if self.is_played else KEEP_CHOICES["karsten"]
            others = {rule: label for rule, label in KEEP_CHOICES.items() if rule and label != usual}
            return {"": usual, NO_MULLIGANS: KEEP_CHOICES[""]} | others
        if name.startswith("aim_card"):
            commanders = self._shown_list.deck.commanders if self._shown_list else ()
            return {"": "Pick a card…"} | self.card_choices(*commanders)
        if name.endswith(".cost") and not self.game.is_magic:
            return {"": "not known"} | PLAIN_COSTS
        if name not in ("commanders", "partner"):
            return None
        cards = [*self.read.deck.commanders, *self.read.deck.cards[:-1]] if self.read else []
        able = [card for card in cards if not card.aliases or {"Legendary", "Creature"} & set(card.types)]
        able.sort(key=lambda card: ("Legendary" not in card.types, card.name))
        first = {"": "As the list says", NO_COMMANDER: "None"} if name == "commanders" else {"": "None"}
        return first | {card.name: card.name for card in able}

    def typed_state(self) -> State:
        return State(self.state.fields, [line for line in self.state.rows if corrects(line)], self.state.hand)

    def linked_state(self) -> State:
        """A link is to the list as it is, with no way back."""
        typed = self.typed_state()
        return replace(typed, fields={name: text for name, text in typed.fields.items() if name not in _UNLINKED})

    def make_link(self) -> str | None:
        state = self.written_out(self.linked_state())
        return list_link(self.path, self.read, state) if self.read else permalink(self.path, state)

    def topics(self) -> dict[str, State]:
        found = super().topics() | {topics.LIST: list_of(self.state)}
        del found[topics.GAME]
        if self.read is None:
            return found
        deck, game = self.read.deck, self.read.game
        found[topics.GAME] = State({"game": "" if game == "magic" else game})
        if GAMES[game].is_magic:
            found |= topics.land_count(deck.size, deck.count(deck.of_type("Land")))
            spells = [card for card in deck.cards if not card.is_land]
            drops = {cost: sum(card.have for card in spells if card.mana_value == cost) for cost in _CURVE_COSTS}
            found[topics.CURVE] = State({f"drop{cost}": str(copies) for cost, copies in drops.items()})
        return found

    def take_up(self, topic: str, value: State) -> None:
        has_list = self.state["decklist"] != EXAMPLE_LIST
        if topic == topics.ROWS:
            value = list_with_rows(list_of(self.state) if has_list else None, value, self.budget)
            if has_list and value["decklist"] != self.state["decklist"]:
                self.notices.append("Your list has the changes that you made to its rows in the calculator.")
        if topic in (topics.LIST, topics.ROWS):
            if has_list and is_another_list(self.state["decklist"], value["decklist"]):
                self._clear(*self.of_one_deck)
            self.state.fields |= {name: value[name] for name in LIST_FIELDS}
            self.state.rows = value.rows
        elif topic == topics.GAME:
            # A list keeps its own game, and says for itself which kind of Magic it is.
            if not has_list and not game_of(value).is_magic:
                self.state.fields["game"] = value["game"]
        else:
            super().take_up(topic, value)
