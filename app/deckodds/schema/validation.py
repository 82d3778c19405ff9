"""From JSON or a form's text to a request, with what is wrong put in a player's words."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from deckodds.errors import Code, DeckoddsError, quoted
from deckodds.schema.fields import Request, types_in
from deckodds.schema.numbers import decimal_number, is_range, whole_number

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


def read_request(model: type[R], data: Mapping[str, Any]) -> R:
    """For a form, whose numbers are read as they were meant. The page adds its own label to a refusal."""
    try:
        return model.model_validate(_as_meant(model, data))
    except ValidationError as error:
        raise refusal(error, names_field=False) from None


def _as_meant(annotation: Any, value: Any) -> Any:
    """The request's own types say which texts are numbers."""
    kinds = types_in(annotation)
    model = next((kind for kind in kinds if issubclass(kind, BaseModel)), None)
    if isinstance(value, list):
        return [_as_meant(annotation, item) for item in value]
    if isinstance(value, Mapping) and model:
        annotations = {name: field.annotation for name, field in model.model_fields.items()}
        return {name: _as_meant(annotations.get(name), item) for name, item in value.items()}
    if isinstance(value, str) and float in kinds:
        return decimal_number(value)
    if isinstance(value, str) and int in kinds:
        return whole_number(value)
    return value


def refusal(error: ValidationError, names_field: bool = True) -> DeckoddsError:
    problems = error.errors(include_url=False)
    # A misspelt field also leaves one missing; the misspelling is the cause.
    problem = next((found for found in problems if found["type"] == "extra_forbidden"), problems[0])
    path = [str(part).encode("utf-8", "replace").decode() for part in problem["loc"]]
    code, message = _in_words(problem["type"], problem["input"], problem.get("ctx", {}))
    if problem["type"] == "literal_error" and not names_field:
        # A page offers its choices under labels of its own.
        message = f"{_shown(problem['input'])} is not a choice here. Pick one from the list."
    if names_field:
        message = f"{quoted(next((part for part in reversed(path) if not part.isdigit()), 'request'))}: {message}"
    return DeckoddsError(code, message, ".".join(path)[:100] or None)


def _in_words(kind: str, value: object, limit: Mapping[str, Any]) -> tuple[Code, str]:
    typed = _shown(value)
    match kind:
        case "missing":
            return "bad_input", "This is missing. Fill it in."
        case "extra_forbidden":
            return "bad_input", "There is no field of this name. The API page lists those that there are."
        case "less_than_equal":
            return "too_large", f"{typed} is too large. The most is {limit['le']:,.0f}."
        case "int_parsing_size":
            return "too_large", f"{typed} is too large. Use a smaller number."
        case "string_too_long":
            return "too_large", f"That is too long. It may have {limit['max_length']:,} characters at most."
        case "too_long":
            return "too_large", f"That is too many. Give {limit['max_length']:,} at most."
        case "too_short":
            return "bad_input", f"That is too few. Give at least {limit['min_length']:,}."
        case "greater_than_equal":
            return "bad_input", f"{typed} is too small. It must be {limit['ge']:g} or more."
        case "greater_than":
            return "bad_input", f"{typed} is too small. It must be more than {limit['gt']:g}."
        case "int_parsing" if is_range(str(value)):
            return "bad_input", f"{typed} is a range, and this takes one number. Write just one."
        case "int_parsing" | "int_from_float" | "int_type":
            return "bad_input", f"{typed} is not a whole number. Write digits, such as 4."
        case "float_parsing" | "float_type" | "finite_number":
            return "bad_input", f"{typed} is not a number. Write digits, such as 90 or 92.5."
        case "literal_error":
            return "bad_input", f"{typed} is not a choice here. Use {limit['expected']}."
        case "bool_parsing" | "bool_type":
            return "bad_input", f"{typed} is not a choice here. It is yes or no: true or false."
        case "value_error":
            return "bad_input", str(limit["error"])
    wanted = {"string_type": "text", "list_type": "a list", "tuple_type": "a list"}
    return "bad_input", f"{typed} does not fit here. It must be {wanted.get(kind, 'a JSON object with named fields')}."


def _shown(value: object) -> str:
    if isinstance(value, list | tuple | dict):
        return "An object" if isinstance(value, dict) else "A list"
    return "A huge number" if isinstance(value, int) and value.bit_length() > 200 else quoted(value, 30)
