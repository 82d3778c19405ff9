"""What all requests and replies share: field types, and validation errors put in a player's words."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    PlainSerializer,
    ValidationError,
    WithJsonSchema,
)

from deckodds import limits
from deckodds.errors import Code, DeckoddsError, quoted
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


R = TypeVar("R", bound=Request)


def json_object(data: bytes) -> dict[str, Any]:
    try:
        found = json.loads(data)
    except json.JSONDecodeError as error:
        raise DeckoddsError(
            "bad_input", f"That is not JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        ) from None
    except (ValueError, RecursionError):
        raise DeckoddsError(
            "bad_input", "That JSON is not UTF-8, nests too deep or has an endless number. Check it."
        ) from None
    if not isinstance(found, dict):
        raise DeckoddsError("bad_input", "The request must be a JSON object with named fields.")
    return found


def validated(model: type[R], data: Mapping[str, Any]) -> R:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise refusal(error) from None


def refusal(error: ValidationError) -> DeckoddsError:
    problems = error.errors(include_url=False)
    # A misspelt field also leaves one missing; the misspelling is the cause.
    problem = next((found for found in problems if found["type"] == "extra_forbidden"), problems[0])
    path = [str(part).encode("utf-8", "replace").decode() for part in problem["loc"]]
    name = next((part.replace("_", " ") for part in reversed(path) if not part.isdigit()), "the request")
    kind, typed, context = problem["type"], quoted(_shown(problem["input"]), 30), problem.get("ctx", {})
    label = quoted(name)
    code: Code = "bad_input"
    if kind == "missing":
        message = f"The {name} is missing. Fill it in."
    elif kind == "extra_forbidden":
        message = f"There is no field called {quoted(path[-1])}. The API page lists those that there are."
    elif kind in ("less_than_equal", "int_parsing_size"):
        code, most = "too_large", f"The most is {context['le']:,}." if context else "Use a smaller number."
        message = f"{typed} is too large for {label}. {most}"
    elif kind in ("string_too_long", "too_long"):
        code, unit = "too_large", "characters" if kind == "string_too_long" else "entries"
        message = f"The {name} is too long. It may have {context['max_length']:,} {unit} at most."
    elif kind in ("greater_than_equal", "greater_than"):
        least = f"{context['ge']} or more" if "ge" in context else f"more than {context['gt']:g}"
        message = f"{typed} is too small for {label}. It must be {least}."
    elif kind.startswith("int_"):
        message = f"{typed} is not a whole number, which {label} must be. Write digits, such as 4."
    elif kind == "literal_error":
        message = f"{typed} is not a choice for {label}. Use {context['expected']}."
    elif kind == "value_error":
        message = str(context["error"])
    elif kind in ("model_type", "model_attributes_type"):
        message = f"{name.capitalize()} must be a JSON object with named fields, not {typed}."
    else:
        message = f"{typed} does not fit {label}. {problem['msg']}."
    return DeckoddsError(code, message, ".".join(path)[:100] or None)


def _shown(value: object) -> object:
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    return "a huge number" if isinstance(value, int) and value.bit_length() > 200 else value
