"""Two lists side by side."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.progress import LongWork, Progress
from deckodds.errors import DeckoddsError
from deckodds.model.game import GAMES
from deckodds.requests.decks import DecklistText
from deckodds.requests.not_counted import NotCounted
from deckodds.requests.schema import QuestionText, Reply, example
from deckodds.tools.answer import not_counted_in
from deckodds.tools.deck.advice import differences
from deckodds.tools.deck.advice.differences import CardDifference, Difference, Pair, SpellDifference
from deckodds.tools.deck.advice.own_question import QuestionDifference, question_difference, read_question
from deckodds.tools.deck.prepared import PreparedList
from deckodds.tools.deck.reading import ReadList, read_list
from deckodds.tools.deck.report import ReportReply, ReportRequest, report

_ORDINALS = ("first", "second")
_LATE_TURNS = 3


class CompareRequest(ReportRequest):
    """A report's request, with two lists in place of one. All else holds for both."""

    model_config = example(decklists=["36 Counterspell\n24 Island", "36 Counterspell\n20 Island\n4 Plains"])

    decklist: ClassVar[None] = None  # type: ignore[misc]
    decklists: Annotated[list[DecklistText], Field(min_length=2, max_length=2)]
    question: QuestionText | None = Field(None, description="Asked of both. It may name a card that only one has.")

    def about(self, place: int) -> ReportRequest:
        shared = {
            name: value for name, value in self if name in ReportRequest.model_fields.keys() & self.model_fields_set
        }
        return ReportRequest.model_construct(decklist=self.decklists[place], **shared)


class Differences(Reply):
    cards: list[CardDifference]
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

    def reply(self, link: str | None) -> CompareReply:
        """Each report is the one that its list gets alone, so each has a request's steps."""
        budget, reports = self.lists[0].budget, []
        for place in range(2):
            budget.allow_more(max(0, limits.LONG_WORK_STEPS - budget.left))
            with _about_list(place):
                reports.append(report(self.request.about(place), budget).reply(None))
        return CompareReply(**dict(self.differences), reports=reports, permalink=link)


def compare(request: CompareRequest, budget: Budget) -> LongWork[Comparison]:
    budget.allow_long_work()
    one, other = _read(request, 0, budget), _read(request, 1, budget)
    request = request.with_mulligan_for(one, other)
    lists = (
        PreparedList(request.about(0), one, one.deck, budget),
        PreparedList(request.about(1), other, other.deck, budget),
    )
    first, second = (GAMES[each.read.game] for each in lists)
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
    if first.is_magic:
        yield Progress(0, "Playing both lists" if request.effects else "Counting both lists")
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
        mean=mean,
        spells=spells,
        commanders=commanders,
        question=question,
        not_counted=[*dict.fromkeys(names)],
    )
    return Comparison(request, lists, found)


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
