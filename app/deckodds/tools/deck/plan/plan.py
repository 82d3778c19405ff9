"""How soon a deck meets its goal, with a player who pursues it. Every figure here is simulated."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from deckodds.engine import LongWork, jobs, margin_of_error
from deckodds.engine.playing import Pursuit, Turns
from deckodds.language.figures import Figure, decimal, mean_turn
from deckodds.language.words import listed
from deckodds.lazy import lazy
from deckodds.model.condition import LAST_TURN, Count, Question, Rows, leaves, members
from deckodds.model.results import GameLog
from deckodds.model.start import KeepBest
from deckodds.schema.deals import check_mulligans_taken
from deckodds.schema.fields import NotCounted, Reply, Setup
from deckodds.tools.deck.findings import Finding, Judgement, Lead
from deckodds.tools.deck.plan.goals import Goal, goals_of, own_goal, read_goal
from deckodds.tools.deck.plan.keep_rules import KeepRules, keep_rules
from deckodds.tools.deck.prepared import PreparedList

_GOALS_TRIED, _MOST_ROWS_FOR_TWO_GOALS = 2, 250
_FEWEST_SPELLS, _LITTLE_GAIN = 2, 0.3
_USUALLY, _WORTH_SAYING = 0.5, 0.02

_BRACKETS = {1: 9, 2: 8, 3: 6, 4: 4}
"""The turns that players of each Commander bracket expect to get before anyone wins (Wizards, October 2025)."""
_LITTLE_ELSE = "It does little besides the goal, so against an opponent you may want to throw it back."
_LITTLE_TO_GAIN = "The mulligan gains little, so keep the hand if its other cards are good."
ONLY_THE_GOAL = "The player does only what brings the goal sooner, and the opponent does nothing."


class MeanTurn(Reply):
    mean_turn: float = Field(description=f"A game that is not there by turn {LAST_TURN} counts as the turn after.")
    margin: float = Field(description="At 95%.")

    @classmethod
    def of(cls, turns: Turns) -> "MeanTurn":
        return cls(mean_turn=turns.mean, margin=turns.margin)


class GoalVerdict(Reply):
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
    verdict: GoalVerdict | None = Field(description="For `hand`.")
    setup: Setup


class KeepingWords(NamedTuple):
    answer: str
    detail: str
    rules: Sequence[str] = ()
    question: str = "Which hands do I keep?"


@dataclass(frozen=True)
class Plan:
    prepared: PreparedList
    goal: Goal
    others: list[Goal]
    pursuit: Pursuit

    @lazy
    def by_turn(self) -> list[Figure]:
        turns = self.pursuit.turns
        return [Figure(chance, margin_of_error(chance, len(turns.each))) for chance in turns.by_turn]

    @property
    def usual_turn(self) -> int:
        """The first by which half of the games are there, or else the last."""
        return next((turn for turn, figure in enumerate(self.by_turn, 1) if figure.chance >= _USUALLY), LAST_TURN)

    @property
    def lead(self) -> Lead:
        turn, floor = self.usual_turn, "or more " if self.not_counted else ""
        return Lead(
            self.by_turn[turn - 1].brief, f"{floor}by turn {turn}, simulated", f"{self.goal.title} by turn {turn}"
        )

    @property
    def is_usually_met(self) -> bool:
        return self.by_turn[-1].chance >= _USUALLY

    @property
    def timing(self) -> Finding:
        when = f"Usually by turn {self.usual_turn}" if self.is_usually_met else f"Usually after turn {LAST_TURN}"
        average = f"On average turn {mean_turn(self.pursuit.turns.mean, self.pursuit.turns.margin)}"
        if (never := 1 - self.by_turn[-1].chance) >= _WORTH_SAYING:
            late = f"that are not there by turn {LAST_TURN} counted as turn {LAST_TURN + 1}"
            average += f", with the {Figure(never, 0).brief} {late}"
        return Finding("When does it get there?", when, f"{average}. {self.goal.why}".strip())

    @property
    def brackets(self) -> str:
        """For a goal that ends a game of Commander, and that most games meet."""
        wins = any(isinstance(leaf, Count) and leaf.zone == "win" for leaf in leaves(self.pursuit.goal))
        if not ((wins or self.goal.kind == "combo") and self.prepared.read.game == "commander"):
            return ""
        return against_brackets(self.usual_turn if self.is_usually_met else None, bool(self.not_counted))

    @property
    def keeping(self) -> KeepingWords | None:
        if self.keep_rules is None:
            return None
        rules, kept, agreement = self.keep_rules
        if kept > 1 - _WORTH_SAYING:
            return KeepingWords("Nearly all of them", "For this goal a mulligan seldom gains anything.")
        free = ", and with the first mulligan free" if self.pursuit.deal.game.free_mulligan else ""
        fit = f"The rules match our player on {Figure(agreement, 0).brief} of hands."
        detail = f"That is for this goal alone{free}. {fit if rules else 'No short rule says which.'}"
        return KeepingWords(f"About {Figure(kept, 0).brief} of first hands", detail, rules)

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
    def keep_rules(self) -> KeepRules | None:
        """Only where the player chooses its hands."""
        deal, pursuit = self.pursuit.deal, self.pursuit
        if not (deal.mulligan and isinstance(deal.mulligan.keep, KeepBest)) or not (hands := pursuit.first_hands()):
            return None
        return keep_rules(hands, pursuit.deck, pursuit.goal, self.used)

    def sample_game(self, number: int) -> GameLog:
        """Number 0 is one that gets there on the usual turn."""
        each = self.pursuit.turns.each
        return self.pursuit.game((int((each == self.usual_turn).argmax()) + number) % len(each))

    def judge(self, names: Sequence[str], taken: int) -> LongWork[GoalVerdict]:
        """With mulligans off, the hand is judged as if they were on."""
        prepared, pursuit = self.prepared, self.pursuit
        rows, deal = sorted(prepared.dealt.rows_of_hand(names)), pursuit.deal
        deal = deal if deal.mulligan else prepared.for_the_goal(deal)
        check_mulligans_taken(taken, deal)
        prepared.budget.renew()
        pursuit = yield from Pursuit(pursuit.goal, pursuit.deck, deal, prepared.budget).learn()
        kept, bottom, mulliganed = yield from pursuit.judge_hand(rows, taken)
        return GoalVerdict(
            keep=mulliganed is None or kept.mean <= mulliganed.mean,
            kept=kept.mean,
            mulliganed=mulliganed and mulliganed.mean,
            margin=max(kept.margin, mulliganed.margin if mulliganed else 0),
            bottom=[prepared.deck.cards[row].name for row in bottom],
        )

    def judgement(self, names: Sequence[str], verdict: GoalVerdict) -> Judgement:
        cards = [self.prepared.deck.cards[row] for row in self.prepared.dealt.rows_of_hand(names)]
        is_idle = verdict.keep and sum(bool(card.cost) for card in cards) < _FEWEST_SPELLS
        is_close = not verdict.keep and verdict.kept - (verdict.mulliganed or 0) < _LITTLE_GAIN
        remark = _LITTLE_ELSE * is_idle + _LITTLE_TO_GAIN * is_close
        facts = _hand_facts(verdict)
        method = f"Simulated, ± {decimal(max(verdict.margin, 0.01))} turns or less."
        return Judgement("Keep" if verdict.keep else "Mulligan", facts, remark, method)

    def reply(self, verdict: GoalVerdict | None = None) -> PlanReply:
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


def pursue(prepared: PreparedList, text: str) -> LongWork[Pursuit]:
    goal = read_goal(text, prepared)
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
        if plans[-1].is_usually_met:
            break
    return max(plans, key=lambda plan: plan.by_turn[-1].chance, default=None)


def against_brackets(usual_turn: int | None, is_a_floor: bool) -> str:
    """A bracket fits if its players get all of their turns before the usual win. None is a win after the last turn."""
    expected = listed([f"{turns} in Bracket {bracket}" for bracket, turns in _BRACKETS.items()])
    fits = next((bracket for bracket, turns in _BRACKETS.items() if usual_turn is None or usual_turn > turns), 5)
    pace = f"Bracket {fits}{', or faster with the cards that we do not count' * is_a_floor}"
    return (
        f"Wizards’ Commander brackets expect at least so many turns before anyone wins or loses: {expected}. "
        f"Unopposed, this is the pace of {pace}. "
        "Speed is only one of their tests: Game Changers, combos, extra turns and land denial count too."
    )


def _hand_facts(verdict: GoalVerdict) -> str:
    text = f"This hand gets there on turn {decimal(verdict.kept)} on average"
    text += f", putting {listed(verdict.bottom)} on the bottom." if verdict.bottom else "."
    if verdict.mulliganed is None:
        return f"{text} The rule allows no more mulligans."
    text += f" After a mulligan it is turn {decimal(verdict.mulliganed)}."
    return text + " That is too close to call." * (abs(verdict.kept - verdict.mulliganed) < verdict.margin)
