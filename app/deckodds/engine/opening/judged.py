"""The mulligans of any exact engine: it gives a judge of hands, and gets the rest."""

from abc import abstractmethod

from deckodds.engine.calculation import AttemptOutcome, Calculation, HandVerdict, Tally
from deckodds.engine.opening.judge import HandJudge
from deckodds.engine.opening.plan import OpeningPlan
from deckodds.engine.opening.some_cards import AnyCardsRedraw, TwoCardRedraw
from deckodds.engine.opening.whole_hands import AsDealt, LondonMulligan, WholeHandRedraw
from deckodds.lazy import lazy
from deckodds.model import start
from deckodds.model.condition import Rows

PLANS: dict[type[start.Start], type[OpeningPlan]] = {
    start.Start: AsDealt,
    start.MidGame: AsDealt,
    start.RedrawUntil: AsDealt,
    start.SwapIn: AsDealt,
    start.London: LondonMulligan,
    start.RedrawHand: WholeHandRedraw,
    start.RedrawCards: AnyCardsRedraw,
    start.RedrawTwoCards: TwoCardRedraw,
}


class JudgedCalculation(Calculation):
    @abstractmethod
    def make_judge(self) -> HandJudge:
        """Called once, when a figure first needs it."""

    @lazy
    def opening(self) -> OpeningPlan:
        return PLANS[type(self.deal.start)](self.make_judge(), self.deck, self.deal, self.budget)

    @property
    def tally(self) -> Tally:
        return self.opening.tally

    @property
    def classes(self) -> list[Rows]:
        return self.opening.judge.classes

    def attempts(self) -> list[AttemptOutcome]:
        return self.opening.attempts() if self.deal.mulligan else []

    def judge_hand(self, rows: list[int], mulligans_taken: int) -> HandVerdict | None:
        return self.opening.judge_hand(rows, mulligans_taken) if self.deal.mulligan else None
