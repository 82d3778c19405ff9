"""Two lists side by side, or one before and after sideboarding, at `/deck/compare`."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.budget import Budget
from deckodds.cards.decklists.written import export_decklist
from deckodds.engine import LongWork
from deckodds.errors import DeckoddsError
from deckodds.language.figures import decimal
from deckodds.language.words import plural
from deckodds.model.deck import fold
from deckodds.model.game import GAMES
from deckodds.model.start import NO_MULLIGANS
from deckodds.schema.deals import usual_mulligan
from deckodds.schema.decks import merged_rows
from deckodds.schema.forms import choice
from deckodds.schema.links import State
from deckodds.tools.deck.advice.compare import CompareReply, CompareRequest, Comparison, GoalDifference, compare
from deckodds.tools.deck.advice.words import describe_gain, describe_turns
from deckodds.tools.deck.prepared import PreparedList
from deckodds.tools.deck.reading import ReadList
from deckodds.web.forms import topics
from deckodds.web.forms.controls import SOME_LINES, hidden, lines, select
from deckodds.web.forms.lists import is_another_list, list_request, on_form, read_form_list
from deckodds.web.pages.deck.advice import AdvicePage, how_mana_is_made, spell_table
from deckodds.web.pages.deck.page import EXAMPLE_LIST, ListForm
from deckodds.web.pages.long_work import awaited
from deckodds.web.pages.page import Headline

SideboardPlan = dict[str, int]
"""By card: the copies that come in from the sideboard or, below zero, go out to it."""

_PLAN_LINE = re.compile(r"([+-][0-9]{1,4}) (.+)")

_AGAINST = {"": "Another list", "sideboard": "Itself, after sideboarding", "previous": "Itself, before the advice"}
_SECOND_EXAMPLE = EXAMPLE_LIST.replace("Swiftwater Cliffs", "Sulfur Falls").replace("Cryptic Command", "Negate")


def is_sideboarding(state: State) -> bool:
    return _against(state) == "sideboard"


def looks_back(state: State) -> bool:
    """The list as it was before advice comes first, and the list as it is second."""
    return _against(state) == "previous" and bool(state["previous"])


def _against(state: State) -> str:
    return choice(state, "against", "list", "sideboard", "previous")


def read_plan(text: str, read: ReadList) -> SideboardPlan:
    """As much of it as the list allows, since the list may have changed since the plan was made."""
    main, side = merged_rows(read.stated), merged_rows(read.sideboard)
    asked: dict[str, int] = {}
    for line in filter(None, map(_PLAN_LINE.fullmatch, text.splitlines())):
        asked[fold(line[2])] = asked.get(fold(line[2]), 0) + int(line[1])
    plan = {side[key].name: min(by, side[key].have) for key, by in asked.items() if by > 0 and key in side}
    return plan | {main[key].name: max(by, -main[key].have) for key, by in asked.items() if by < 0 and key in main}


def write_plan(plan: SideboardPlan) -> str:
    return "\n".join(f"{by:+} {name}" for name, by in plan.items())


def after_sideboarding(read: ReadList, plan: SideboardPlan) -> str:
    main, side = merged_rows(read.stated), merged_rows(read.sideboard)
    for name, by in plan.items():
        blank = replace(main.get(fold(name)) or side[fold(name)], have=0)
        for zone, change in ((main, by), (side, -by)):
            zone[fold(name)] = replace(blank, have=zone.get(fold(name), blank).have + change)
    cards, sideboard = (tuple(card for card in zone.values() if card.have) for zone in (main, side))
    if not cards:
        raise DeckoddsError("bad_input", "That takes every card out of the deck. Put some back.", "against")
    return export_decklist(replace(read.decklist, cards=cards, commanders=tuple(read.commanders), sideboard=sideboard))


def compare_from(state: State, read: ReadList, budget: Budget) -> LongWork[Comparison]:
    """`read` is the first list. Without a second, it is compared with itself."""

    def start() -> LongWork[Comparison]:
        first, second, game = state["decklist"], state["second"] or state["decklist"], state["game"]
        if is_sideboarding(state):
            second, game = after_sideboarding(read, read_plan(state["plan"], read)), read.game
        elif looks_back(state):
            first, second = state["previous"], state["decklist"]
        elif any(line.startswith("-") and _PLAN_LINE.fullmatch(line) for line in state["second"].splitlines()):
            message = "This looks like changes, not a whole list. Paste a whole list, or compare with a sideboard plan."
            raise DeckoddsError("bad_input", message, "decklists.1")
        both = State(state.fields | {"game": game}, state.rows)
        return compare(list_request(CompareRequest, both, decklists=[first, second]), budget)

    first, second = ("against", "decklist") if looks_back(state) else ("decklist", "second")
    return on_form(state, start, **{"decklists.0": first, "decklists.1": second})


def read_second(state: State, read: ReadList, budget: Budget) -> ReadList:
    """With the corrections, which hold for both lists."""
    second = state["previous" if looks_back(state) else "second"]
    if is_sideboarding(state):
        second = after_sideboarding(read, read_plan(state["plan"], read))
    return read_form_list(State(state.fields | {"decklist": second}, state.rows), budget)


class CompareForm(ListForm):
    against = select("Compare it with", _AGAINST.items())
    second = lines("The second list", 8, SOME_LINES)
    plan = hidden("Sideboard plan")


class ComparePage(AdvicePage):
    name, path, title = "compare", "/deck/compare", "Your deck: compare"
    lead = "See what a change does to the goal and to each spell: between two lists, or before and after sideboarding."
    asks, form_class = (CompareRequest,), CompareForm
    start = State({"decklist": EXAMPLE_LIST, "second": _SECOND_EXAMPLE})
    of_one_deck = ("second", "plan", "question")

    found: Comparison | None = None

    def act(self, action: str) -> None:
        verb, _, card = action.partition(":")
        if verb in ("in", "out"):
            read = self.read_the_list()
            step = write_plan({card: 1 if verb == "in" else -1})
            self.state.fields["plan"] = write_plan(read_plan(f"{write_plan(self.plan())}\n{step}", read))
        elif verb == "clear":
            self.state.fields["plan"] = ""
        elif verb == "copy":
            self.state.fields["second"], self.focus = self.state["decklist"], "second"
        else:
            second = self.state["second"]
            super().act(action)
            if not is_another_list(self.state["decklist"], second):
                # It was pasted before the list that it varies.
                self.state.fields["second"] = second

    def take_up(self, topic: str, value: State) -> None:
        before = self.state["previous"]
        super().take_up(topic, value)
        if self.state["previous"] not in ("", before):
            self.state.fields["against"] = "previous"
        has_own_list = topic in (topics.LIST, topics.ROWS) and self.state["decklist"] != EXAMPLE_LIST
        if has_own_list and self.state["second"] == _SECOND_EXAMPLE:
            self.state.fields["second"] = ""

    def solve(self) -> Headline:
        read = self.read_the_list()
        if self.state["against"] == "previous" and not self.state["previous"]:
            self.state.fields["against"] = ""
        if not (self.has_second or self.state["question"]):
            is_plan = is_sideboarding(self.state)
            next_step = "Choose what comes in and what goes out" if is_plan else "Paste the list to compare it with"
            return Headline("One list", "so far", next_step, self.deck_in_words)
        self.found = awaited(compare_from(self.state, read, self.budget))
        return self._headline(self.found) if self.found else self.working("Comparing the two lists")

    def _headline(self, found: Comparison) -> Headline:
        differences = found.differences
        if differences.plan and not differences.question:
            return self._goal_headline(differences.plan, found.lists[0])
        chief = differences.question or differences.mean
        if chief is None or chief.gain is None:
            changed = plural(len(differences.cards), "card")
            return Headline(changed, "changed", "Ask a question to see what that does", self.assumptions())
        what = f"The chance of {differences.question.goal}" if differences.question else "Paying on curve"
        before, after = (self.chance(figure, chief.margin) for figure in (chief.before, chief.after))
        method = how_mana_is_made(found.request.effects, chief.margin)
        assumptions = self.assumptions(*(method if differences.mean else method[1:]))
        question = f"{what} goes from {before} to {after}"
        if not chief.is_clear:
            return Headline("Level", describe_gain(chief.gain, chief.margin), question, assumptions)
        big, _, small = describe_gain(chief.gain, chief.margin).partition(" ")
        return Headline(big, f"{small} {self._for_the_second}", question, assumptions)

    def _goal_headline(self, goal: GoalDifference, first: PreparedList) -> Headline:
        question = describe_turns(goal.title, goal.before.mean_turn, goal.after.mean_turn)
        assumptions = self.assumptions("no opponent", "simulated", setup=first.plan_assumptions)
        if abs(goal.turns_sooner) <= goal.margin:
            return Headline("Level", f"within ± {decimal(goal.margin)} turns", question, assumptions)
        small = (
            f"± {decimal(goal.margin)} turns {'sooner' if goal.turns_sooner > 0 else 'later'} {self._for_the_second}"
        )
        return Headline(decimal(abs(goal.turns_sooner)), small, question, assumptions)

    @property
    def _for_the_second(self) -> str:
        if looks_back(self.state):
            return "since the advice"
        return "after sideboarding" if is_sideboarding(self.state) else "for the second list"

    @property
    def goal_title(self) -> str:
        return self.found.differences.plan.title if self.found and self.found.differences.plan else ""

    def choices(self, name: str) -> dict[str, str] | None:
        if name == "against" and not self.state["previous"]:
            return {key: label for key, label in _AGAINST.items() if key != "previous"}
        return super().choices(name)

    def defaults(self) -> dict[str, str]:
        """The two lists share one rule."""
        both = [each.read for each in self.found.lists] if self.found else []
        on_play = self.state["seat"] != "draw"
        is_served = all(usual_mulligan(read.deck, GAMES[read.game], on_play) for read in both)
        return super().defaults() | ({} if is_served else {"keep": NO_MULLIGANS})

    @property
    def playing_could_change(self) -> bool:
        if self.found is None or not (self.found.differences.mean or self.found.differences.question):
            return False
        return any(each.playing_could_change for each in self.found.lists)

    def lists_read(self, read: ReadList) -> list[ReadList]:
        """The second is read even while the comparison is awaited, so that its cards' menus stay in place."""
        with suppress(DeckoddsError):
            return [read, read_second(self.state, read, self.budget)]
        return [read]

    @property
    def not_counted(self) -> list[str]:
        return self.found.differences.not_counted if self.found else []

    def reply(self) -> CompareReply:
        found = self.found or awaited(compare_from(self.state, self.read_the_list(), self.budget))
        assert found is not None
        return found.reply(None)

    def linked_state(self) -> State:
        return self.typed_state() if looks_back(self.state) else super().linked_state()

    def make_link(self) -> str | None:
        if self.found is None:
            return super().make_link()
        state = self.written_out(self.linked_state())
        if looks_back(state):
            state.fields |= {"decklist": state["previous"], "second": state["decklist"], "against": "", "previous": ""}
        return self.found.link(state)

    def elaborate(self) -> None:
        if self.found:
            rows = self.found.differences.commanders + self.found.differences.spells
            self.tables["spells"] = spell_table(rows, *self.sides)

    @property
    def has_second(self) -> bool:
        return looks_back(self.state) or bool(self.plan() if is_sideboarding(self.state) else self.state["second"])

    @property
    def sides(self) -> tuple[str, str]:
        return ("Before", "After") if is_sideboarding(self.state) or looks_back(self.state) else ("First", "Second")

    def unknown_in_second(self) -> list[str]:
        """Those of the first list have a notice of their own."""
        assert self.found is not None
        first, second = (
            [card.card for card in each.read.decklist.unknown if card.zone != "sideboard"] for each in self.found.lists
        )
        return [name for name in second if name not in first]

    def plan(self) -> SideboardPlan:
        return read_plan(self.state["plan"], self.read) if self.read else {}
