"""From a form's text to a request: numbers are read as they were meant, and refusals are in a player's words."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from deckodds.errors import Code, DeckoddsError, quoted
from deckodds.forms.numbers import decimal_number, is_range, whole_number
from deckodds.requests.schema import R


def read_request(model: type[R], data: Mapping[str, Any]) -> R:
    """Every form calls this in place of `validated`. Its messages name no field: the page adds the label."""
    try:
        return model.model_validate(_as_meant(model, data))
    except ValidationError as error:
        problem = error.errors(include_url=False)[0]
        code, message = _in_words(problem["type"], problem["input"], problem.get("ctx", {}))
        raise DeckoddsError(code, message, ".".join(map(str, problem["loc"])) or None) from None


def _as_meant(annotation: Any, value: Any) -> Any:
    """The request's own types say which texts are numbers."""
    kinds = _types_in(annotation)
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


def _types_in(annotation: Any) -> list[type]:
    if isinstance(annotation, type):
        return [annotation]
    return [kind for part in get_args(annotation) for kind in _types_in(part)]


def _in_words(kind: str, value: object, limit: Mapping[str, Any]) -> tuple[Code, str]:
    typed = quoted(value, 30)
    match kind:
        case "missing":
            return "bad_input", "This is still blank. Fill it in."
        case "less_than_equal":
            return "too_large", f"{typed} is too large. The most is {limit['le']:,.0f}."
        case "int_parsing_size":
            return "too_large", f"{typed} is too large. Use a smaller number."
        case "string_too_long":
            return "too_large", f"That is too long. It may have {limit['max_length']:,} characters at most."
        case "too_long":
            return "too_large", f"That is too many. Give {limit['max_length']:,} at most."
        case "greater_than_equal":
            return "bad_input", f"{typed} is too small. It must be {limit['ge']:g} or more."
        case "greater_than":
            return "bad_input", f"{typed} is too small. It must be more than {limit['gt']:g}."
        case "int_parsing" if is_range(str(value)):
            return "bad_input", f"{typed} is a range, and this takes one number. Write just one."
        case "int_parsing":
            return "bad_input", f"{typed} is not a whole number. Write digits, such as 4."
        case "float_parsing" | "finite_number":
            return "bad_input", f"{typed} is not a number. Write digits, such as 90 or 92.5."
        case "literal_error" | "bool_parsing":
            return "bad_input", f"{typed} is not a choice here. Pick one from the list."
        case "value_error":
            return "bad_input", str(limit["error"])
    return "bad_input", "That cannot be used here. Check it, or leave it blank."
