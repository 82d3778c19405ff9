"""The calculator: the chance of one question."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pydantic import Field

from deckodds.budget import Budget, if_too_complex
from deckodds.engine.counting.counter import Reckoning
from deckodds.errors import DeckoddsError
from deckodds.lazy import lazy
from deckodds.model.condition import Cast, Question
from deckodds.model.deck import Card, Deck
from deckodds.model.game import GAMES, Deal, GameName
from deckodds.query.grammar import parse
from deckodds.query.vocabulary import Vocabulary
from deckodds.query.words import describe_question, plural, within
from deckodds.requests.deals import (
    Opening,
    build_deal,
    check_reach,
    deadline_of,
    describe_opening,
    describe_seat,
    drawable,
    looking,
)
from deckodds.requests.decks import DeckRequest, build_deck, stated_cards
from deckodds.requests.schema import Copies, HandSize, Positive, QuestionText, Reply, Seed, Trials, example, marked
from deckodds.wording.figures import Inexact, fraction_text, percent


class TableRequest(Opening, DeckRequest):
    """A deck and how it is dealt."""

    draw: Copies | None = Field(
        None, description="How many cards an untimed condition sees. Default: the opening hand."
    )
    turn: Positive | None = Field(None, description="In place of `draw`.")
    hand_size: HandSize | None = None


class OddsRequest(TableRequest):
    model_config = example(
        deck=[{"have": 16, "card": "Swamp"}, {"have": 8, "card": "Forest"}],
        deck_size=60,
        question="2 Swamp + Land",
        turn=3,
    )

    question: QuestionText
    method: Literal["exact", "simulate"] = Field("exact", description="`simulate` is for questions too hard to count.")
    trials: Trials = Field(100_000, description="The most games to simulate. Fewer run if the work budget ends first.")
    seed: Seed = 1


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
class Table:
    """A deck, ready for questions. `stated` and `commanders` hold only what the request said."""

    stated: list[Card]
    commanders: list[Card]
    game: GameName
    deck: Deck
    deal: Deal
    vocabulary: Vocabulary
    budget: Budget

    def read(self, text: str) -> Question:
        question = parse(text, self.vocabulary)
        check_reach(question, self.deck, self.deal)
        return question

    def reckon(self, question: Question) -> Reckoning:
        return Reckoning(question, self.deck, self.deal, self.budget)


def set_table(request: TableRequest, budget: Budget) -> Table:
    cards, commanders, game = stated_cards(request, budget)
    deck = build_deck(cards, commanders, request.deck_size, GAMES[game], budget)
    vocabulary = Vocabulary(deck, budget)
    deal = looking(build_deal(request, game, request.hand_size, vocabulary), request.draw, request.turn)
    return Table(cards, commanders, game, deck, deal, vocabulary, budget)


@dataclass(frozen=True)
class Answer:
    table: Table
    question: Question
    chance: Fraction
    reckoning: Reckoning | None
    """None for a simulation."""
    margin: float | None = None
    trials: int | None = None

    @property
    def hands(self) -> tuple[int, int] | None:
        """The deals that work and all those that count, where every deal is as likely as another."""
        if self.reckoning is None or self.table.deal.mulligan or self.table.deal.smoother:
            return None
        return int(self.reckoning.tally.favourable), int(self.reckoning.tally.possible)

    @property
    def percent(self) -> str:
        if self.margin is None:
            return percent(self.chance)
        # A simulation cannot show that anything is impossible or certain.
        return f"{'near' if self.chance in (0, 1) else 'about'} {percent(self.chance, 1)}"

    @property
    def when(self) -> str:
        deal = self.table.deal
        if deal.draw is None:
            return within(deal.default_deadline)
        return (
            f"after {plural(deal.draw, 'more draw')}"
            if deal.hand_size == 0
            else f"after seeing {plural(deal.draw, 'card')}"
        )

    @lazy
    def goal(self) -> str:
        return describe_question(self.question, self.when, self.table.deal.default_deadline)

    @lazy
    def assumptions(self) -> str:
        deck, deal, leaves = self.table.deck, self.table.deal, self.question.leaves()
        parts = [f"{deck.size}-card {deal.game.title} deck"]
        deadlines = [deadline_of(leaf, deal) for leaf in leaves]
        if deal.turn or any(deadline and deadline.unit == "turn" for deadline in deadlines):
            parts.append(describe_seat(deal))
        if deal.hand_size:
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
            method="exact" if self.reckoning else "simulate",
            margin=self.margin,
            trials=self.trials,
        )


def odds(request: OddsRequest, budget: Budget) -> Answer:
    return answer(set_table(request, budget), request.question, request)


def answer(table: Table, text: str, request: OddsRequest) -> Answer:
    question = table.read(text)
    if request.method == "simulate":
        message = "This question is too much even to simulate. Use fewer cards or deadlines, or turn mulligans off."
        with if_too_complex(message, "question"):
            return _simulated(table, question, request)
    message = (
        "This question is too hard to count exactly. Use fewer cards or deadlines, or ask for a seeded "
        'simulation with its margin of error ("method": "simulate").'
    )
    with if_too_complex(message, "question"):
        return counted(table, question)


def counted(table: Table, question: Question) -> Answer:
    reckoning = table.reckon(question)
    chance = reckoning.tally.chance
    if chance is None:
        message = "What follows “given” can never happen here, so there is no chance to give. Change or remove it."
        raise DeckoddsError("bad_question", message, "question")
    return Answer(table, question, marked(chance, table.deal), reckoning)


def _simulated(table: Table, question: Question, request: OddsRequest) -> Answer:
    from deckodds.engine.counting.shuffles import simulate

    estimate = simulate(question, table.deck, table.deal, request.trials, request.seed, table.budget)
    if estimate.chance is None:
        message = (
            "No simulated game met what is given, so there is nothing to estimate. Use more trials, or count exactly."
        )
        raise DeckoddsError("bad_question", message, "question")
    return Answer(table, question, Inexact(estimate.chance), None, estimate.margin, estimate.trials)
