"""Everything that the calculator page shows for one form."""

from dataclasses import dataclass

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.forms.fields import form_fields, text_of
from deckodds.forms.links import permalink
from deckodds.forms.rows import ParsedForm, odds_link, odds_state
from deckodds.forms.state import State
from deckodds.model.card import Card
from deckodds.model.condition import Some
from deckodds.requests.schema import validated
from deckodds.tools.answer import Answer, OddsReply
from deckodds.tools.calculator.insight import Insight, counts_twice, insight, matches, obstacles
from deckodds.tools.calculator.mulligans import HandOptions, MulliganRequest, Strategy, Verdict, judge, strategy
from deckodds.tools.calculator.odds import OddsRequest, odds
from deckodds.tools.calculator.sweep import Sweep, SweepOptions, SweepRequest, sweep


@dataclass
class Extras:
    matches: dict[str, list[Card]]
    obstacles: list[str]
    counts_twice: bool
    insight: Insight | None = None
    strategy: Strategy | None = None
    verdict: Verdict | None = None
    sweep: Sweep | None = None
    refusal: DeckoddsError | None = None
    """Bad input to a sweep or a hand, which does not stop the answer."""


def extras(state: State, parsed: ParsedForm, answer: Answer, budget: Budget) -> Extras:
    """What the user asked for by name gets the budget first."""
    prepared, calculation, goal = answer.prepared, answer.calculation, answer.question.goal
    suspect = answer.chance == 0 or (isinstance(goal, Some) and len(parsed.hands) > 1)
    found = Extras(
        matches(answer.question, prepared),
        obstacles(goal, prepared) if suspect else [],
        not parsed.hands and counts_twice(goal),
    )
    if calculation is None:
        return found
    try:
        with form_fields(state):
            if prepared.deal.mulligan and any(state.hand):
                hand = validated(HandOptions, {"hand": list(filter(None, state.hand)), **state.filled("taken")})
                found.verdict = budget.extra(lambda: judge(hand, prepared, calculation))
            if any(state[field] for field in ("vary", "against", "spread", "target")):
                options = validated(SweepOptions, state.filled(*SweepOptions.model_fields))
                found.sweep = sweep(options, prepared, calculation)
    except DeckoddsError as error:
        found.refusal = error
    if prepared.deal.mulligan:
        found.strategy = strategy(calculation)
    found.insight = insight(answer, calculation, list(parsed.hands))
    return found


def odds_reply(request: OddsRequest, budget: Budget) -> OddsReply:
    answer = odds(request, budget)
    return answer.reply(odds_link(request, answer.prepared))


def sweep_reply(request: SweepRequest, budget: Budget) -> Sweep:
    answer = odds(request, budget)
    if answer.calculation is None:
        raise DeckoddsError("bad_input", "A sweep is always exact. Leave out the method.", "method")
    state = odds_state(request, answer.prepared)
    state.fields |= {name: text_of(getattr(request, name)) for name in SweepOptions.model_fields}
    return sweep(request, answer.prepared, answer.calculation).model_copy(update={"permalink": permalink("/", state)})


def strategy_reply(request: MulliganRequest, budget: Budget) -> Strategy:
    answer = odds(request, budget)
    if request.mulligan is None or answer.calculation is None:
        raise DeckoddsError(
            "bad_input", "A strategy needs a mulligan rule and an exact count. Give a rule.", "mulligan"
        )
    state = odds_state(request, answer.prepared)
    state.hand, state.fields["taken"] = request.hand, str(request.taken or "")
    verdict = judge(request, answer.prepared, answer.calculation) if request.hand else None
    return strategy(answer.calculation).model_copy(update={"verdict": verdict, "permalink": permalink("/", state)})
