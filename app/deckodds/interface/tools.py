"""One function for each route of the API, named after it. Each loads its tool on first use."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from deckodds.budget import Budget
from deckodds.interface import fields
from deckodds.interface.result import Reply, Result

if TYPE_CHECKING:
    from deckodds.requests.schema import Request
    from deckodds.tools.calculator.best_counts import BestCountsReply
    from deckodds.tools.calculator.mulligans import Strategy
    from deckodds.tools.calculator.sweep import Sweep
    from deckodds.tools.deck.advice.advice import Advice
    from deckodds.tools.deck.advice.compare import CompareReply
    from deckodds.tools.deck.advice.improve import Improvement
    from deckodds.tools.deck.advice.land_count import LandAdvice
    from deckodds.tools.deck.reading import ListReply
    from deckodds.tools.deck.report import ReportReply
    from deckodds.tools.lands import Lands
    from deckodds.tools.opening_hand import OpeningHand
    from deckodds.tools.sligh.best import Best
    from deckodds.tools.sligh.curve import Sligh
    from deckodds.tools.sources import Sources
    from deckodds.tools.union import Union

Asked = TypeVar("Asked", bound="Request")


def _call(tool: Callable[[Asked, Budget], Reply], kind: type[Asked], request: Mapping[str, Any]) -> Result[Reply]:
    from deckodds.requests.schema import validated

    checked, budget = validated(kind, request), Budget()
    return Result(budget.run(lambda: tool(checked, budget)))


def odds_best(**request: Unpack[fields.BestCountsFields]) -> "Result[BestCountsReply]":
    """The counts of some rows, with the same total, that make a question likeliest."""
    from deckodds.forms.calculator import best_counts_reply
    from deckodds.tools.calculator.best_counts import BestCountsRequest

    return _call(best_counts_reply, BestCountsRequest, request)


def sweep(**request: Unpack[fields.SweepFields]) -> "Result[Sweep]":
    """A question as copies, the deck size or the turn vary."""
    from deckodds.forms.calculator import sweep_reply
    from deckodds.tools.calculator.sweep import SweepRequest

    return _call(sweep_reply, SweepRequest, request)


def mulligan(**request: Unpack[fields.MulliganFields]) -> "Result[Strategy]":
    """The mulligan strategy for a question, and the verdict on one hand."""
    from deckodds.forms.calculator import strategy_reply
    from deckodds.tools.calculator.mulligans import MulliganRequest

    return _call(strategy_reply, MulliganRequest, request)


def union(**request: Unpack[fields.UnionFields]) -> "Result[Union]":
    """Two or three hands and their overlaps."""
    from deckodds.forms.union import union_reply
    from deckodds.tools.union import UnionRequest

    return _call(union_reply, UnionRequest, request)


def lands(**request: Unpack[fields.LandsFields]) -> "Result[Lands]":
    """Lands by turn, land drops and the mana available."""
    from deckodds.forms.lands import lands_reply
    from deckodds.tools.lands import LandsRequest

    return _call(lands_reply, LandsRequest, request)


def opening_hand(**request: Unpack[fields.OpeningHandFields]) -> "Result[OpeningHand]":
    """Lands in the opening hand under each smoother."""
    from deckodds.forms.opening_hand import opening_hand_reply
    from deckodds.tools.opening_hand import OpeningHandRequest

    return _call(opening_hand_reply, OpeningHandRequest, request)


def sligh(**request: Unpack[fields.SlighFields]) -> "Result[Sligh]":
    """A mana curve's chance to curve out, and the mana that it spends."""
    from deckodds.forms.sligh import sligh_reply
    from deckodds.tools.sligh.curve import SlighRequest

    return _call(sligh_reply, SlighRequest, request)


def sligh_best(**request: Unpack[fields.BestCurveFields]) -> "Result[Best]":
    """The best curve and land count."""
    from deckodds.forms.sligh import best_curve_reply
    from deckodds.tools.sligh.best import BestRequest

    return _call(best_curve_reply, BestRequest, request)


def sources(**request: Unpack[fields.SourcesFields]) -> "Result[Sources]":
    """The sources of a colour that each cost needs."""
    from deckodds.forms.sources import sources_reply
    from deckodds.tools.sources import SourcesRequest

    return _call(sources_reply, SourcesRequest, request)


def deck(**request: Unpack[fields.ListFields]) -> "Result[ListReply]":
    """A decklist as it is read."""
    from deckodds.tools.deck.reading import ListRequest, read_list

    return _call(lambda request, budget: read_list(request, budget).reply(), ListRequest, request)


def deck_report(**request: Unpack[fields.ReportFields]) -> "Result[ReportReply]":
    """The deck's plan, and each spell's chance on curve."""
    from deckodds.forms.deck import report_reply
    from deckodds.tools.deck.report import ReportRequest

    return _call(report_reply, ReportRequest, request)


def deck_advice(**request: Unpack[fields.AdviceFields]) -> "Result[Advice]":
    """Each card's worth, and the few changes that bring the goal soonest."""
    from deckodds.forms.advice import advice_reply
    from deckodds.tools.deck.advice.advice import AdviceRequest

    return _call(advice_reply, AdviceRequest, request)


def deck_improve(**request: Unpack[fields.ImproveFields]) -> "Result[Improvement]":
    """The best mana base."""
    from deckodds.forms.improve import improve_reply
    from deckodds.tools.deck.advice.improve import ImproveRequest

    return _call(improve_reply, ImproveRequest, request)


def deck_land_count(**request: Unpack[fields.LandCountFields]) -> "Result[LandAdvice]":
    """The deck played with more and fewer lands, and with one more or one fewer mana rock."""
    from deckodds.forms.advice import land_count_reply
    from deckodds.tools.deck.advice.land_count import LandCountRequest

    return _call(land_count_reply, LandCountRequest, request)


def deck_compare(**request: Unpack[fields.CompareFields]) -> "Result[CompareReply]":
    """Two lists side by side: each one's report, and what differs."""
    from deckodds.forms.compare import compare_reply
    from deckodds.tools.deck.advice.compare import CompareRequest

    return _call(compare_reply, CompareRequest, request)


def card_names(start: str) -> list[str]:
    """Magic card names that begin with these letters."""
    from deckodds.tools.deck import reading

    return reading.card_names(start)
