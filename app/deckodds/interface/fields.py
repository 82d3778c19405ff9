"""The fields of each request, for type checkers and editors. A test holds them to the API's."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Required, TypedDict

Object = Mapping[str, Any]
"""A row, a correction or the like, with the fields that the API describes."""


class OpeningFields(TypedDict, total=False):
    on_play: bool
    mulligan: Object | None
    smoother: str | None


class DealtDeckFields(OpeningFields, total=False):
    deck: Sequence[Object] | None
    decklist: str | None
    deck_size: int | None
    commanders: Sequence[str]
    game: str | None
    hand_size: int | None
    draws_per_turn: int | None
    set_aside: int | None
    redraw: str | None
    draw: int | None
    turn: int | None
    effects: bool | None


class OddsFields(DealtDeckFields, total=False):
    question: Required[str]
    method: str | None
    trials: int | None
    seed: int


class BestCountsFields(OddsFields):
    ranges: Mapping[str, Sequence[int]]


class SweepFields(OddsFields, total=False):
    vary: str | None
    vary_range: str | None
    against: str | None
    against_range: str | None
    target: float
    spread: str | None


class MulliganFields(OddsFields, total=False):
    hand: Sequence[str]
    taken: int


class UnionFields(DealtDeckFields):
    hands: Sequence[str]


class LandsFields(OpeningFields, total=False):
    deck_size: int
    lands: int
    need: int
    turn: int
    compare: Sequence[int]
    confidence: float
    game: str


class OpeningHandFields(TypedDict, total=False):
    deck_size: int
    lands: int
    hand_size: int
    trials: int
    seed: int
    model: str
    deal: int


class SlighFields(TypedDict, total=False):
    deck_size: int
    lands: int
    drops: Required[Sequence[int]]
    x_spells: int
    turn: int
    on_play: bool


class BestCurveFields(TypedDict, total=False):
    deck_size: int
    max_cost: int
    turn: int
    on_play: bool
    goal: Literal["mana_spent", "curve_out"]
    ranges: Object


class SourcesFields(TypedDict, total=False):
    deck_size: int
    lands: int
    game: str
    bar: float
    rise: float


class ListOptions(TypedDict, total=False):
    game: str | None
    commanders: Sequence[str] | None
    corrections: Sequence[Object]


class ListFields(ListOptions):
    decklist: str


class ReportOptions(ListOptions, OpeningFields, total=False):
    effects: bool
    goal: str | None
    deal: int
    hand: Sequence[str]
    taken: int


class ReportFields(ReportOptions):
    decklist: str


class AdviceFields(ReportFields, total=False):
    candidates: Sequence[Object] | None
    changes: int | None


class ImproveFields(AdviceFields, total=False):
    rank_lands: bool


class LandCountFields(ReportFields, total=False):
    turn: int


class CompareFields(ReportOptions, total=False):
    decklists: Required[Sequence[str]]
    question: str | None
