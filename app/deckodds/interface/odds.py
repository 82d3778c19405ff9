"""The chance of one question."""

from fractions import Fraction
from html import escape
from typing import Any

from deckodds.budget import Budget
from deckodds.engine import finished
from deckodds.language.figures import not_counted_lines
from deckodds.lazy import lazy
from deckodds.schema.links import permalink
from deckodds.schema.validation import validated
from deckodds.tools.answer import Answer
from deckodds.tools.calculator.odds import OddsRequest, odds_state, odds_work


class Odds:
    """An answer, as `odds` returns it. Words and links are made only when they are asked for."""

    def __init__(self, request: OddsRequest, answer: Answer) -> None:
        self._request, self._answer = request, answer

    @property
    def fraction(self) -> Fraction | None:
        """None under the `arena` smoother, where playing the cards could matter, or for a simulation."""
        return self._answer.chance if type(self._answer.chance) is Fraction else None

    @property
    def probability(self) -> float:
        return float(self._answer.chance)

    @property
    def method(self) -> str:
        """`exact` or `simulate`."""
        return self._answer.calculation.method

    @property
    def margin(self) -> float | None:
        """A simulation's margin of error at 95%. None for a count."""
        return self._answer.margin

    @property
    def sentence(self) -> str:
        """What was counted, for people to read. Its wording may change."""
        return self._answer.sentence

    @property
    def not_counted(self) -> list[str]:
        """The cards whose uncounted text could change the answer. Empty if the cards are not played."""
        return self._answer.not_counted

    @lazy
    def permalink(self) -> str | None:
        """A path on any Deckodds server. None if the request is too long for a link."""
        return permalink("/", odds_state(self._request, self._answer.prepared))

    def __repr__(self) -> str:
        return f"<Odds {self._answer.percent}>"

    def _repr_html_(self) -> str:
        text = " ".join([self.sentence, *not_counted_lines(self.not_counted)])
        return f"<p><b>{escape(self._answer.percent)}</b></p><p>{escape(text)}</p>"


def odds(**request: Any) -> Odds:
    """Answer a request with the fields of `POST /api/v1/odds`, or raise `DeckoddsError`.

    >>> odds(deck=[{"have": 4, "card": "Ace"}], deck_size=52, question="2 Ace", draw=2).fraction
    Fraction(1, 221)
    """
    checked, budget = validated(OddsRequest, request), Budget()
    return Odds(checked, budget.run(lambda: finished(odds_work(checked, budget))))
