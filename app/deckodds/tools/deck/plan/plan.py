"""How soon a deck meets its goal, with a player who pursues it. Every figure here is simulated."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import Field

from deckodds.engine.cards import jobs
from deckodds.engine.margins import margin_of_error
from deckodds.engine.progress import LongWork
from deckodds.lazy import lazy
from deckodds.model.condition import LAST_TURN, Count, Question, Rows, leaves, members
from deckodds.model.results import GameLog
from deckodds.model.start import KeepBest
from deckodds.requests.deals import check_mulligans_taken
from deckodds.requests.not_counted import NotCounted
from deckodds.requests.schema import Reply
from deckodds.tools.deck.hands import Judgement, rows_of_hand
from deckodds.tools.deck.plan.goals import Goal, goals_of, own_goal, read_goal
from deckodds.tools.deck.prepared import PreparedList, Setup
from deckodds.wording import plan as words
from deckodds.wording.figures import decimal
from deckodds.wording.report import Figure, Finding, Lead

if TYPE_CHECKING:
    from deckodds.engine.sampling.earliest import Pursuit, Turns
    from deckodds.tools.deck.plan.keep_rules import KeepRules

_GOALS_TRIED, _MOST_ROWS_FOR_TWO_GOALS = 2, 250
_FEWEST_SPELLS, _LITTLE_GAIN = 2, 0.3


class MeanTurn(Reply):
    mean_turn: float = Field(description=f"A game that is not there by turn {LAST_TURN} counts as the turn after.")
    margin: float = Field(description="At 95%.")

    @classmethod
    def of(cls, turns: "Turns") -> "MeanTurn":
        return cls(mean_turn=turns.mean, margin=turns.margin)


class Verdict(Reply):
    keep: bool
    kept: float = Field(description="The mean turn.")
    mulliganed: float | None = Field(description="Null if the rule allows no more mulligans.")
    margin: float = Field(description="The wider of the two, at 95%.")
    bottom: list[str] = Field(description="The cards to put on the bottom if it is kept.")


class PlanReply(MeanTurn):
    """Every figure is simulated."""

    goal: str = Field(description="The question in use.")
    others: list[str] = Field(description="Further goals that fit the list, best first.")
    by_turn: list[float] = Field(description="The chance that it has been met, turn 1 first.")
    games: int
    keep_rules: list[str] = Field(description="Keep a first hand with any of these. For people: wording may change.")
    not_counted: NotCounted
    verdict: Verdict | None = Field(description="For `hand`.")
    setup: Setup


@dataclass(frozen=True)
class Plan:
    prepared: PreparedList
    goal: Goal
    others: list[Goal]
    pursuit: "Pursuit"

    @lazy
    def by_turn(self) -> list[Figure]:
        turns = self.pursuit.turns
        return [Figure(chance, margin_of_error(chance, len(turns.each))) for chance in turns.by_turn]

    @property
    def usual_turn(self) -> int:
        """The first by which half of the games are there, or else the last."""
        return next((turn for turn, figure in enumerate(self.by_turn, 1) if figure.chance >= words.USUALLY), LAST_TURN)

    @property
    def lead(self) -> Lead:
        return words.lead(self.goal.title, self.usual_turn, self.by_turn[self.usual_turn - 1], bool(self.not_counted))

    @property
    def timing(self) -> Finding:
        return words.timing(self.by_turn, self.pursuit.turns.mean, self.pursuit.turns.margin, self.goal.why)

    @property
    def brackets(self) -> str:
        """For a goal that ends a game of Commander, and that most games meet."""
        wins = any(isinstance(leaf, Count) and leaf.zone == "win" for leaf in leaves(self.pursuit.goal))
        if not ((wins or self.goal.kind == "combo") and self.prepared.read.game == "commander"):
            return ""
        is_met = self.by_turn[-1].chance >= words.USUALLY
        return words.against_brackets(self.usual_turn if is_met else None, bool(self.not_counted))

    @property
    def keeping(self) -> words.Keeping | None:
        return (found := self.keep_rules) and words.keeping(*found, self.pursuit.deal.game.free_mulligan)

    @property
    def assumptions(self) -> str:
        return self.prepared.plan_assumptions

    @lazy
    def unused(self) -> list[str]:
        """We read these cards, but the player did better to leave them alone than it could learn to do with them."""
        named = self.pursuit.named
        return [self.prepared.deck.every_row[row].name for row in members(self.pursuit.left_out & ~named)]

    @lazy
    def not_counted(self) -> list[str]:
        return list(dict.fromkeys(self.prepared.not_counted(Question(self.pursuit.goal)) + self.unused))

    @lazy
    def used(self) -> Rows:
        """The library's cards that do something for the goal."""
        return jobs.rows_where(self.pursuit.pruned, jobs.is_used) | self.pursuit.named % (
            1 << len(self.prepared.deck.cards)
        )

    @lazy
    def keep_rules(self) -> "KeepRules | None":
        """Only where the player chooses its hands."""
        from deckodds.tools.deck.plan.keep_rules import keep_rules

        deal, pursuit = self.pursuit.deal, self.pursuit
        if not (deal.mulligan and isinstance(deal.mulligan.keep, KeepBest)) or not (hands := pursuit.first_hands()):
            return None
        return keep_rules(hands, pursuit.deck, pursuit.goal, self.used)

    def sample_game(self, number: int) -> GameLog:
        """Number 0 is one that gets there on the usual turn."""
        each = self.pursuit.turns.each
        return self.pursuit.game(number % len(each) if number else int((each == self.usual_turn).argmax()))

    def judge(self, names: Sequence[str], taken: int) -> LongWork[Verdict]:
        """With mulligans off, the hand is judged as if they were on."""
        prepared, pursuit = self.prepared, self.pursuit
        rows, deal = sorted(rows_of_hand(prepared, names)), pursuit.deal
        deal = deal if deal.mulligan else prepared.for_the_goal(deal)
        check_mulligans_taken(taken, deal)
        prepared.budget.renew()
        pursuit = yield from type(pursuit)(pursuit.goal, pursuit.deck, deal, prepared.budget).learn()
        kept, bottom, mulliganed = yield from pursuit.judge_hand(rows, taken)
        return Verdict(
            keep=mulliganed is None or kept.mean <= mulliganed.mean,
            kept=kept.mean,
            mulliganed=mulliganed and mulliganed.mean,
            margin=max(kept.margin, mulliganed.margin if mulliganed else 0),
            bottom=[prepared.deck.cards[row].name for row in bottom],
        )

    def judgement(self, names: Sequence[str], verdict: Verdict) -> Judgement:
        cards = [self.prepared.deck.cards[row] for row in rows_of_hand(self.prepared, names)]
        is_idle = verdict.keep and sum(bool(card.cost) for card in cards) < _FEWEST_SPELLS
        is_close = not verdict.keep and verdict.kept - (verdict.mulliganed or 0) < _LITTLE_GAIN
        remark = words.LITTLE_ELSE * is_idle + words.LITTLE_TO_GAIN * is_close
        facts = words.hand_facts(verdict.kept, verdict.mulliganed, verdict.margin, verdict.bottom)
        method = f"Simulated, ± {decimal(max(verdict.margin, 0.01))} turns."
        return Judgement("Keep" if verdict.keep else "Mulligan", facts, remark, method)

    def reply(self, verdict: Verdict | None = None) -> PlanReply:
        return PlanReply(
            **dict(MeanTurn.of(self.pursuit.turns)),
            goal=self.goal.text,
            others=[goal.text for goal in self.others],
            by_turn=self.pursuit.turns.by_turn,
            games=len(self.pursuit.turns.each),
            keep_rules=self.keep_rules.rules if self.keep_rules else [],
            not_counted=self.not_counted,
            verdict=verdict,
            setup=self.assumptions,
        )


def pursue(prepared: PreparedList, text: str) -> LongWork["Pursuit"]:
    goal = read_goal(text, prepared)
    from deckodds.engine.sampling.earliest import Pursuit

    prepared.budget.renew()
    return (yield from Pursuit(goal, prepared.played_deck, prepared.plan_deal, prepared.budget).learn())


def find_plan(prepared: PreparedList) -> LongWork[Plan | None]:
    """A goal that we found, and that most games never meet, gives way to the next. None if the list has no goal."""
    found = goals_of(prepared)
    if text := (prepared.request.goal or "").strip():
        tried = [next((goal for goal in found if goal.text == text), None) or own_goal(text, prepared)]
    else:
        tried = found[: _GOALS_TRIED if len(prepared.deck.cards) <= _MOST_ROWS_FOR_TWO_GOALS else 1]
    plans = []
    for goal in tried:
        pursuit = yield from pursue(prepared, goal.text)
        plans.append(Plan(prepared, goal, [other for other in found if other != goal], pursuit))
        if plans[-1].by_turn[-1].chance >= words.USUALLY:
            break
    return max(plans, key=lambda plan: plan.by_turn[-1].chance, default=None)
