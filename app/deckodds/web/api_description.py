"""The parts of the OpenAPI document that cannot be read off a route's annotations."""

from typing import Any

from pydantic import BaseModel

from deckodds import limits

_SCHEMAS = "#/components/schemas/"
_DECKLIST = "4 Opt\n56 Island"


def _refusal(description: str, says_when: bool = False) -> dict[str, Any]:
    retry_after = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
    return {
        "description": description,
        "content": {"application/json": {"schema": {"$ref": f"{_SCHEMAS}Refusal"}}},
        "headers": retry_after if says_when else None,
    }


REFUSALS: dict[Any, Any] = {
    413: _refusal(f"The body is over {limits.BODY_BYTES // 2**20} MB."),
    422: _refusal("Refused. The message names the cause and the way out."),
    429: _refusal("Too many requests from this address: `rate_limited`.", says_when=True),
    503: _refusal("Other hard questions fill the server: `busy`. Send the same request again.", says_when=True),
}


def _required(name: str, description: str, example: object, **schema: object) -> dict[str, Any]:
    return {
        "name": name,
        "in": "query",
        "required": True,
        "description": description,
        "example": example,
        "schema": schema,
    }


RPC_PARAMETERS = [
    _required("action", "The only action.", "Calculate", type="string", enum=["Calculate"]),
    _required("arg0", "JSON: [have, need] for each card. A need of 0 is any.", "[[4,1],[56,0]]", type="string"),
    _required("arg1", "The cards to draw.", 7, type="integer", minimum=0, maximum=limits.CARDS),
]


def json_or_file(request: type[BaseModel]) -> dict[str, Any]:
    """The body of a route that takes a decklist in a request, or alone."""
    schema = request.model_json_schema(ref_template=_SCHEMAS + "{model}")
    # The report's request has the same parts, and puts them among the document's schemas.
    schema.pop("$defs", None)
    return {
        "required": True,
        "content": {
            "application/json": {"schema": schema, "example": {"decklist": _DECKLIST}},
            "text/plain": {"schema": {"type": "string"}, "example": _DECKLIST},
            "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
        },
    }
