"""Two lists side by side: their goal, their spells, and a question of the user's own."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from pydantic import Field

from deckodds.budget import Budget
from deckodds.cards.decklists.written import write_decklist
from deckodds.engine import Calculation, LongWork, Progress, Sampling, as_part, finished, margin_of_mean
from deckodds.engine.playing import Simulation
from deckodds.errors import DeckoddsError
from deckodds.language.questions.grammar import parse
from deckodds.model.condition import Question
from deckodds.schema.deals import needs_plain_draws
from deckodds.schema.fields import DecklistText, NotCounted, QuestionText, Reply, Shown, example
from deckodds.schema.links import State
from deckodds.schema.prepared import PreparedDeck
from deckodds.tools.answer import answered, not_counted_in
from deckodds.tools.deck.advice import differences
from deckodds.tools.deck.advice.differences import (
    CardDifference,
    Difference,
    Pair,
    SpellDifference,
    can_share_shuffles,
    unpaired_margin,
)
from deckodds.tools.deck.links import list_link, list_state
from deckodds.tools.deck.plan.plan import MeanTurn, find_plan, pursue
from deckodds.tools.deck.prepared import PreparedList
from deckodds.tools.deck.reading import ReadList, read_list
from deckodds.tools.deck.report import ReportReply, ReportRequest, report

_GAMES = 40_000
_STEPS_FOR_COUNTING = 2_000_000

Asked = list[tuple[PreparedDeck, Question]]

_ORDINALS = ("first", "second")
_LATE_TURNS = 3
_OWN_QUESTION = Shown("Your own question, if you have one", "Lightning Bolt and 2 Land by turn 2")


class QuestionDifference(Difference):
    goal: str = Field(description="What was counted. For people: its wording may change.")


def read_question(text: str, lists: Pair) -> Asked:
    """Both lists are played if either needs to be, and neither if the question cannot be."""
    decks = [_ready(mine, theirs) for mine, theirs in (lists, lists[::-1])]
    asked = [(deck, parse(text, deck.vocabulary)) for deck in decks]
    if not needs_plain_draws(asked[0][1], decks[0].deal):
        decks = [deck.dealt_for(question) for deck, question in asked]
    if any(deck.deal.effects for deck in decks):
        decks = [deck.played() for deck in decks]
    return [(deck, deck.checked(question)) for deck, (_, question) in zip(decks, asked, strict=True)]


def question_difference(asked: Asked) -> QuestionDifference:
    calculations, margin = _played(asked) if asked[0][0].deal.effects else _counted(asked)
    old, new = (answered(deck, found) for (deck, _), found in zip(asked, calculations, strict=True))
    return QuestionDifference(before=old.chance, after=new.chance, margin=margin, goal=old.goal)


def _ready(mine: PreparedList, theirs: PreparedList) -> PreparedDeck:
    """With an empty row for each card that only the other list has, so that the question may name it."""
    held = {card.name for card in (*mine.read.stated, *mine.read.commanders)}
    lacking = [replace(card, have=0) for card in theirs.read.stated if card.name not in held]
    return mine.with_rows([*mine.read.stated, *lacking]).dealt


def _counted(asked: Asked) -> tuple[list[Calculation], float | None]:
    found = [_counted_if_it_fits(deck, question) for deck, question in asked]
    return found, unpaired_margin(*(each.sample.margin for each in found if each.sample))


def _counted_if_it_fits(deck: PreparedDeck, question: Question) -> Calculation:
    exact = deck.calculate(question)
    if not exact.is_out_of_reach and deck.budget.within(_STEPS_FOR_COUNTING, lambda: exact.tally) is not None:
        return exact
    return deck.calculate(question, "simulate")


def _played(asked: Asked) -> tuple[list[Calculation], float | None]:
    first, second = (prepared.deck for prepared, _ in asked)
    like = first if can_share_shuffles(first, second) else None
    found = [Simulation(question, on.deck, on.deal, on.budget, Sampling(_GAMES), like) for on, question in asked]
    # Under a `given` a chance is a ratio. This is how far each game pulls it.
    pulls = [
        (games.won - games.counted * games.won.sum() / counted) * len(games.won) / counted
        for games in (simulation.outcomes for simulation in found)
        for counted in [max(1, games.counted.sum())]
    ]
    return list(found), margin_of_mean(pulls[1] - pulls[0])


class CompareRequest(ReportRequest):
    """A report's request, with two lists in place of one. All else holds for both."""

    model_config = example(decklists=["36 Counterspell\n24 Island", "36 Counterspell\n20 Island\n4 Plains"])

    decklist: ClassVar[None] = None  # type: ignore[misc]
    decklists: Annotated[list[DecklistText], Field(min_length=2, max_length=2)]
    question: Annotated[QuestionText | None, _OWN_QUESTION] = Field(
        None, description="Asked of both. It may name a card that only one has."
    )

    def about(self, place: int) -> ReportRequest:
        shared = {
            name: value for name, value in self if name in ReportRequest.model_fields.keys() & self.model_fields_set
        }
        return ReportRequest.model_construct(decklist=self.decklists[place], **shared)


class GoalDifference(Reply):
    goal: str = Field(description="The first list's.")
    title: str
    before: MeanTurn
    after: MeanTurn

    @property
    def turns_sooner(self) -> float:
        return self.before.mean_turn - self.after.mean_turn

    @property
    def margin(self) -> float:
        return math.hypot(self.before.margin, self.after.margin)


class Differences(Reply):
    cards: list[CardDifference]
    plan: GoalDifference | None = Field(description="For Magic with the cards played, if both lists can have the goal.")
    mean: Difference | None = Field(description="The mean chance on curve over the copies of spells. For Magic.")
    spells: list[SpellDifference] = Field(description="Each one's chance on curve. The greatest gain first.")
    commanders: list[SpellDifference] = Field(description="On curve, and on each of the next three turns.")
    question: QuestionDifference | None
    not_counted: NotCounted


class CompareReply(Differences):
    reports: list[ReportReply]
    permalink: str | None = None


@dataclass(frozen=True)
class Comparison:
    request: CompareRequest
    lists: Pair
    differences: Differences

    def link(self, state: State) -> str | None:
        """The second list too is tidied, if it is too long for a link."""
        first, second = (each.read for each in self.lists)
        tidied = State(state.fields | {"second": write_decklist(second.decklist)}, state.rows)
        return list_link("/deck/compare", first, state) or list_link("/deck/compare", first, tidied)

    def reply(self, link: str | None) -> CompareReply:
        """Each report is the one that its list gets alone, so each has a request's steps."""
        budget, reports = self.lists[0].budget, []
        for place in range(2):
            budget.renew()
            with _about_list(place):
                reports.append(finished(report(self.request.about(place), budget).reply(None)))
        return CompareReply(**dict(self.differences), reports=reports, permalink=link)


def compare_reply(request: CompareRequest, budget: Budget) -> LongWork[CompareReply]:
    """Two decklists side by side: each one's report, and what differs."""
    found = yield from compare(request, budget)
    state = list_state(found.request.about(0), second=request.decklists[1], question=request.question or "")
    return found.reply(found.link(state))


def compare(request: CompareRequest, budget: Budget) -> LongWork[Comparison]:
    budget.allow_long_work()
    one, other = _read(request, 0, budget), _read(request, 1, budget)
    request = request.with_mulligan_for(one, other)
    lists = (
        PreparedList(request.about(0), one, one.deck, budget),
        PreparedList(request.about(1), other, other.deck, budget),
    )
    first, second = (each.game for each in lists)
    if first != second:
        message = (
            f"The first list is read as {first.title} and the second as {second.title}, and lists from two games "
            "cannot be compared. Paste two lists of one game, or choose their game."
        )
        raise DeckoddsError("bad_input", message, "decklists.1")
    asked = read_question(request.question, lists) if request.question and request.question.strip() else None
    mean = None
    spells: list[SpellDifference] = []
    commanders: list[SpellDifference] = []
    plan = yield from as_part(_goal_difference(lists), 0, 0.5)
    budget.renew()
    if first.is_magic:
        yield Progress(0.5, "Playing both lists" if request.effects else "Counting both lists")
        casting = differences.when_played if request.effects else differences.by_lands
        mean, spells, commanders, _ = casting(lists, _LATE_TURNS)
    if asked:
        yield Progress(0.8, "Asking your question of both")
    question = question_difference(asked) if asked else None
    cards = differences.card_differences(lists)
    names = [name for each in lists for name in each.not_counted()] if first.is_magic and request.effects else []
    names += [name for deck, posed in asked or () for name in not_counted_in(deck, posed)]
    found = Differences(
        cards=cards,
        plan=plan,
        mean=mean,
        spells=spells,
        commanders=commanders,
        question=question,
        not_counted=[*dict.fromkeys(names)],
    )
    return Comparison(request, lists, found)


def _goal_difference(lists: Pair) -> LongWork[GoalDifference | None]:
    plan = (yield from as_part(find_plan(lists[0]), 0, 0.5)) if all(each.can_be_played for each in lists) else None
    if plan is None:
        return None
    try:
        second = yield from as_part(pursue(lists[1], plan.goal.text), 0.5, 1)
    except DeckoddsError as error:
        if error.code != "unknown_name":
            raise
        return None
    before, after = MeanTurn.of(plan.pursuit.turns), MeanTurn.of(second.turns)
    return GoalDifference(goal=plan.goal.text, title=plan.goal.title, before=before, after=after)


def _read(request: CompareRequest, place: int, budget: Budget) -> ReadList:
    with _about_list(place):
        return read_list(request.about(place), budget)


@contextmanager
def _about_list(place: int) -> Iterator[None]:
    try:
        yield
    except DeckoddsError as error:
        if error.code == "busy":
            raise
        field = f"decklists.{place}" if error.field in ("decklist", "deck", "deck_size") else error.field
        raise DeckoddsError(error.code, f"In the {_ORDINALS[place]} list: {error.message}", field) from None
