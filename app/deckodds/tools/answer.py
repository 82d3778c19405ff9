"""The chance of one question, as every tool that asks one gives it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pydantic import Field

from deckodds.engine import Calculation, Counting, LongWork, Tally, playing_could_matter
from deckodds.errors import DeckoddsError
from deckodds.language.assumptions import describe_assumptions, describe_when
from deckodds.language.figures import percent, simulated_percent
from deckodds.language.words import describe_question
from deckodds.lazy import lazy
from deckodds.model.condition import Question
from deckodds.model.deck import fold
from deckodds.model.game import Deal
from deckodds.model.results import Inexact, fraction_text
from deckodds.schema.deals import has_late_given
from deckodds.schema.fields import NotCounted, Reply, marked
from deckodds.schema.prepared import PreparedDeck
from deckodds.schema.steps import not_counted


class OddsReply(Reply):
    probability: float
    fraction: str | None = Field(
        description="In lowest terms. Null if simulated, under the `arena` smoother, or if playing could matter."
    )
    permalink: str | None = Field(description="A path. Null if the request is too long for a link.")
    percent: str
    sentence: str = Field(description="What was counted. For people: its wording may change.")
    favourable: str | None = Field(description="Deals that work. Null unless they are plainly counted.")
    possible: str | None = Field(description="All deals that count.")
    method: Literal["exact", "simulate"]
    margin: float | None = Field(description="A simulation's margin of error at 95%.")
    trials: int | None = Field(description="The simulated games that counted.")
    not_counted: NotCounted


@dataclass(frozen=True)
class Answer:
    prepared: PreparedDeck
    question: Question
    calculation: Calculation
    chance: Fraction

    @property
    def is_simulated(self) -> bool:
        return self.calculation.sample is not None

    @property
    def margin(self) -> float | None:
        return self.calculation.sample.margin if self.calculation.sample else None

    @property
    def trials(self) -> int | None:
        return self.calculation.sample.trials if self.calculation.sample else None

    @property
    def hands(self) -> tuple[int, int] | None:
        """The deals that work and all those that count, where every deal is as likely as another."""
        deal = self.prepared.deal
        if not isinstance(self.calculation, Counting) or deal.mulligan or deal.weighs_hands:
            return None
        return int(self.calculation.tally.favourable), int(self.calculation.tally.possible)

    @property
    def not_counted(self) -> list[str]:
        return not_counted_in(self.prepared, self.question)

    @lazy
    def playing_could_change(self) -> bool:
        """Whether the cards were not played, and another figure may come of playing them."""
        prepared, deal = self.prepared, self.prepared.deal
        if deal.plays_cards or has_late_given(self.question, deal):
            return False
        try:
            deck = prepared.played().deck
        except DeckoddsError as error:
            if error.code == "busy":
                raise
            # Steps that cannot be read are put right once they are played.
            return error.code != "too_complex"
        return playing_could_matter(self.question, deck, deal)

    @property
    def percent(self) -> str:
        return simulated_percent(self.chance) if self.is_simulated else percent(self.chance)

    @property
    def when(self) -> str:
        return describe_when(self.prepared.deal)

    @lazy
    def goal(self) -> str:
        return describe_question(self.question, self.when, self.prepared.deal)

    @lazy
    def assumptions(self) -> str:
        return describe_assumptions(self.question, self.prepared.deck, self.prepared.deal, self.is_simulated)

    @property
    def sentence(self) -> str:
        text = f"The chance of {self.goal} is {self.percent} ({self.assumptions})."
        if self.margin is None:
            return text
        text += f" Simulated from {self.trials:,} games: give or take {self.margin * 100:.2f} points, 95% of the time."
        return f"{text} A perfect player may do a little better." if self.prepared.deal.effects else text

    def reply(self, permalink: str | None) -> OddsReply:
        favourable, possible = map(str, self.hands) if self.hands else (None, None)
        return OddsReply(
            probability=float(self.chance),
            fraction=fraction_text(self.chance),
            permalink=permalink,
            percent=self.percent,
            sentence=self.sentence,
            favourable=favourable,
            possible=possible,
            method=self.calculation.method,
            margin=self.margin,
            trials=self.trials,
            not_counted=self.not_counted,
        )


def not_counted_in(prepared: PreparedDeck, question: Question, is_listed: bool = False) -> list[str]:
    """`is_listed` says that the request's rows came from a pasted list."""
    deal, is_listed = prepared.deal, is_listed or prepared.request.decklist is not None
    names = not_counted(prepared.deck, question, is_listed and deal.game.is_magic) if deal.plays_cards else []
    return [name for name in names if fold(name) not in prepared.stand_ins]


def answering(prepared: PreparedDeck, calculation: Calculation) -> LongWork[Answer]:
    """Only simulated play reports progress, and it does so before it plays any game."""
    yield from calculation.working_out()
    return answered(prepared, calculation)


def answered(prepared: PreparedDeck, calculation: Calculation) -> Answer:
    chance = chance_in(calculation.tally, prepared.deal)
    if chance is not None:
        return Answer(prepared, calculation.question, calculation, Inexact(chance) if calculation.sample else chance)
    message = "What follows “given” can never happen here, so there is no chance to give. Change or remove it."
    if calculation.sample:
        message = (
            "No simulated game met what is given, so there is nothing to estimate. Use more trials, or count exactly."
        )
    raise DeckoddsError("bad_question", message, "question")


def chance_in(tally: Tally, deal: Deal) -> Fraction | None:
    chance = tally.chance
    return None if chance is None else marked(chance, deal)
