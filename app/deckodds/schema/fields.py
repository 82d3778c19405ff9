"""The types of field that requests and replies share."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    PlainSerializer,
    WithJsonSchema,
)

from deckodds import limits
from deckodds.model.game import Deal
from deckodds.model.results import Inexact, fraction_text

_CONTROLS = re.compile(r"[\x00-\x1f\x7f\ufffe\uffff]")


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"{str(value).lower()} is not a number. Write digits.")
    return value


def tidy(text: str) -> str:
    return " ".join((text if text.isprintable() else _CONTROLS.sub(" ", text)).split())


def _named(text: str) -> str:
    if not (name := tidy(text)):
        raise ValueError("A name is missing. Type one.")
    return name


_NUMBER = BeforeValidator(_not_a_truth_value)
Copies = Annotated[int, Field(ge=0, le=limits.CARDS), _NUMBER]
Positive = Annotated[int, Field(ge=1, le=limits.CARDS), _NUMBER]
HandSize = Annotated[int, Field(ge=1, le=limits.HAND_SIZE), _NUMBER]
Trials = Annotated[int, Field(ge=1, le=limits.TRIALS), _NUMBER]
Seed = Annotated[int, Field(ge=0, le=2**64), _NUMBER]
Percent = Annotated[float, Field(gt=0, le=100, allow_inf_nan=False), _NUMBER]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(_named)]
QuestionText = Annotated[str, Field(max_length=limits.QUESTION_LENGTH)]
ShortText = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
StepsText = Annotated[str, Field(max_length=limits.DOES_LENGTH)]
DecklistText = Annotated[str, Field(max_length=limits.BODY_BYTES)]
NotCounted = Annotated[
    list[str],
    Field(description="The cards whose uncounted text could change a played figure. Empty if none is played."),
]
Setup = Annotated[str, Field(description="The deck, seat and mulligan rule. For people: its wording may change.")]


@dataclass(frozen=True)
class Shown:
    """Annotates a request's field that a page shows as it is. Its type says what kind of control it gets."""

    label: str
    blank: str | None = None
    """What the control says while it is empty, if that is not the field's default."""
    choices: tuple[tuple[str, str], ...] = ()
    """For a select: each value and its label."""


def _figure_json(key: str) -> tuple[PlainSerializer, WithJsonSchema]:
    properties = {
        key: {"type": "number"},
        "fraction": {"anyOf": [{"type": "string"}, {"type": "null"}], "examples": ["1/295"]},
    }
    return (
        PlainSerializer(lambda figure: {key: float(figure), "fraction": fraction_text(figure)}, when_used="json"),
        WithJsonSchema({"type": "object", "properties": properties, "required": list(properties)}),
    )


_CHANCE_JSON, _CHANCE_SCHEMA = _figure_json("probability")
_MEAN_JSON, _MEAN_SCHEMA = _figure_json("value")
Chance = Annotated[InstanceOf[Fraction], _CHANCE_JSON, _CHANCE_SCHEMA]
Mean = Annotated[InstanceOf[Fraction], _MEAN_JSON, _MEAN_SCHEMA]
Hands = Annotated[int, PlainSerializer(str, return_type=str, when_used="json")]
"""Counts of hands pass 2^53, so JSON carries them as strings."""


def marked(figure: Fraction, deal: Deal) -> Fraction:
    """Flags a figure that rests on the arena smoother's irrational weights, so that no fraction is claimed for it."""
    return Inexact(figure) if deal.smoother == "arena" else figure


def at_most(most: int) -> Any:
    """Narrows a number type. A plain `Field(le=...)` would leave the wider maximum in the API's description."""
    return Field(le=most, json_schema_extra={"maximum": most})


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def example(**request: Any) -> ConfigDict:
    """A request for the API page to offer, since one made up from the field types would be refused."""
    return ConfigDict(json_schema_extra={"examples": [request]})


class Reply(BaseModel):
    model_config = ConfigDict(defer_build=True)


def types_in(annotation: Any) -> list[type]:
    """The classes that a field's annotation names, through any unions and lists."""
    if isinstance(annotation, type):
        return [annotation]
    return [kind for part in get_args(annotation) for kind in types_in(part)]
