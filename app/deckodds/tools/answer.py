"""The chance of one question, as every tool that asks one gives it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pydantic import Field

from deckodds.engine.calculation import Tally
from deckodds.engine.counting.counter import Counting
from deckodds.errors import DeckoddsError
from deckodds.lazy import lazy
from deckodds.model.condition import Cast, Question
from deckodds.model.deal import Deal
from deckodds.model.exactness import fraction_text
from deckodds.query.words import describe_question, plural, within
from deckodds.requests.deadlines import deadline_of, drawable
from deckodds.requests.prepared import PreparedDeck
from deckodds.requests.schema import Reply, marked
from deckodds.wording.deals import describe_opening, describe_seat
from deckodds.wording.figures import percent


class OddsReply(Reply):
    probability: float
    fraction: str | None = Field(description="In lowest terms. Null under the `arena` smoother or for a simulation.")
    permalink: str | None = Field(description="A path. Null if the request is too long for a link.")
    percent: str
    sentence: str = Field(description="What was counted. For people: its wording may change.")
    favourable: str | None = Field(description="Deals that work. Null with mulligans, a smoother or a simulation.")
    possible: str | None = Field(description="All deals that count.")
    method: Literal["exact", "simulate"]
    margin: float | None = Field(description="A simulation's margin of error at 95%.")
    trials: int | None = Field(description="The simulated games that counted.")


@dataclass(frozen=True)
class Answer:
    prepared: PreparedDeck
    question: Question
    chance: Fraction
    calculation: Counting | None
    """None for a simulation."""
    margin: float | None = None
    trials: int | None = None

    @property
    def hands(self) -> tuple[int, int] | None:
        """The deals that work and all those that count, where every deal is as likely as another."""
        if self.calculation is None or self.prepared.deal.mulligan or self.prepared.deal.smoother:
            return None
        return int(self.calculation.tally.favourable), int(self.calculation.tally.possible)

    @property
    def percent(self) -> str:
        if self.margin is None:
            return percent(self.chance)
        # A simulation cannot show that anything is impossible or certain.
        return f"{'near' if self.chance in (0, 1) else 'about'} {percent(self.chance, 1)}"

    @property
    def when(self) -> str:
        deal = self.prepared.deal
        if deal.draw is None:
            return within(deal.default_deadline)
        return (
            f"after {plural(deal.draw, 'more draw')}"
            if deal.is_midgame
            else f"after seeing {plural(deal.draw, 'card')}"
        )

    @lazy
    def goal(self) -> str:
        return describe_question(self.question, self.when, self.prepared.deal.default_deadline)

    @lazy
    def assumptions(self) -> str:
        deck, deal, leaves = self.prepared.deck, self.prepared.deal, self.question.leaves()
        parts = [f"{deck.size}-card {deal.game.title} deck"]
        deadlines = [deadline_of(leaf, deal) for leaf in leaves]
        if deal.turn or any(deadline and deadline.unit == "turn" for deadline in deadlines):
            parts.append(describe_seat(deal))
        if not deal.is_midgame:
            seen = max(map(deal.seen_at, deadlines))
            parts += [f"{plural(seen, 'card')} seen{' at most' * bool(deal.mulligan)}", describe_opening(deal)]
        else:
            drawn, gone = sum(card.drawn for card in deck.cards), sum(card.gone for card in deck.cards)
            parts.append(f"mid-game with {drawn} drawn, {gone} gone and {drawable(deck, deal)} left to draw")
        if any(isinstance(leaf, Cast) for leaf in leaves):
            parts.append("mana from lands only: no mana creatures or rocks")
        return ", ".join(parts)

    @property
    def sentence(self) -> str:
        text = f"The chance of {self.goal} is {self.percent} ({self.assumptions})."
        if self.margin is None:
            return text
        margin = f"give or take {self.margin * 100:.2f} points, 95% of the time"
        return f"{text} Simulated from {self.trials:,} games: {margin}."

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
            method="exact" if self.calculation else "simulate",
            margin=self.margin,
            trials=self.trials,
        )


def counted(prepared: PreparedDeck, question: Question) -> Answer:
    calculation = prepared.calculate(question)
    chance = calculation.tally.chance
    if chance is None:
        message = "What follows “given” can never happen here, so there is no chance to give. Change or remove it."
        raise DeckoddsError("bad_question", message, "question")
    return Answer(prepared, question, marked(chance, prepared.deal), calculation)


def chance_in(tally: Tally, deal: Deal) -> Fraction | None:
    chance = tally.chance
    return None if chance is None else marked(chance, deal)
