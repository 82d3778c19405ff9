"""The JSON routes, Deck-u-lator's `/rpc`, and the parts of their description that annotations cannot give."""

import json
from typing import Annotated, Any, Literal

from flask import Response, render_template, request
from flask_openapi import APIBlueprint, OpenAPI
from pydantic import BaseModel, Field, ValidationError

from deckodds import limits
from deckodds.cards.decklists.decklist import decode
from deckodds.engine import finished
from deckodds.errors import DeckoddsError, quoted
from deckodds.interface.catalogue import TOOLS, Tool
from deckodds.model.start import NO_MULLIGANS
from deckodds.schema.fields import Copies, Request
from deckodds.schema.links import FormRow, State, permalink
from deckodds.schema.validation import json_object, refusal, validated
from deckodds.tools.answer import OddsReply
from deckodds.tools.deck.reading import ListReply, ListRequest, card_names, list_reply
from deckodds.web.errors import refused
from deckodds.web.forms.rows import form_work, parse_form
from deckodds.web.hosting.admission import request_budget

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


class _Call(Request):
    action: Literal["Calculate"]
    arg0: Annotated[list[tuple[Copies, Copies]], Field(min_length=1, max_length=limits.ROWS)]
    arg1: Copies


def _rpc_state(arguments: dict[str, str]) -> State:
    data: dict[str, object] = {name: arguments[name] for name in _Call.model_fields if name in arguments}
    for name in ("arg0", "arg1"):
        try:
            if name in arguments:
                data[name] = json.loads(arguments[name])
        except (ValueError, RecursionError):
            message = f"{quoted(arguments[name], 30)} is not JSON. Write arg0=[[have,need],...] and arg1=DRAW."
            raise DeckoddsError("bad_input", message, name) from None
    call = validated(_Call, data)
    fields = {"upto": str(call.arg1), "question": "" if any(need for _, need in call.arg0) else "0 other"}
    return State(
        fields | {"effects": "no", "keep": NO_MULLIGANS},
        [FormRow(str(have), [str(need or "")]) for have, need in call.arg0],
    )


routes = APIBlueprint("api", __name__, url_prefix="/api/v1", abp_responses=REFUSALS)


class Names(BaseModel):
    names: list[str]


class NamesQuery(BaseModel):
    start: str = Field(description="The first letters of a Magic card's name.")


def json_reply(reply: BaseModel) -> Response:
    if link := getattr(reply, "permalink", None):
        reply = reply.model_copy(update={"permalink": request.script_root + link})
    return Response(reply.model_dump_json(), mimetype="application/json")


def refuse_invalid(error: ValidationError) -> Response:
    return refused(refusal(error))


@routes.before_request
def _check_body() -> None:
    """A body is JSON whatever its content type says, since `curl -d` calls everything a form."""
    if request.method == "POST" and request.endpoint != "api.read_deck":
        json_object(request.get_data())
        # flask-openapi then finds the body already parsed.
        request.get_json(force=True)


def _add_route(tool: Tool) -> None:
    def view(body: Request) -> Response:
        return json_reply(tool.answer(body, request_budget()))

    view.__name__, view.__annotations__["body"] = tool.operation, tool.request
    routes.post(tool.path, summary=tool.summary.removesuffix("."), responses={200: tool.reply})(view)


for tool in TOOLS:
    if tool.request is not ListRequest:
        _add_route(tool)


@routes.post("/deck", responses={200: ListReply}, request_body=json_or_file(ListRequest))
def read_deck() -> Response:
    """Read a decklist, from JSON or from a file's bytes"""
    body = json_object(request.get_data()) if request.is_json else {"decklist": decode(request.get_data())}
    return json_reply(list_reply(validated(ListRequest, body), request_budget()))


@routes.get("/cards", responses={200: Names})
def complete_name(query: NamesQuery) -> Response:
    """Card names that start with some letters"""
    return json_reply(Names(names=card_names(query.start)))


def install(app: OpenAPI) -> None:
    app.register_api(routes)

    @app.get("/rpc", responses={200: OddsReply, **REFUSALS}, openapi_extensions={"parameters": RPC_PARAMETERS})
    def rpc() -> Response:
        """Deck-u-lator's form: ?action=Calculate&arg0=[[have,need],...]&arg1=DRAW"""
        state = _rpc_state(request.args.to_dict())
        return json_reply(finished(form_work(parse_form(state, request_budget()))).reply(permalink("/", state)))

    @app.route("/api/openapi.json")
    def specification() -> dict[str, Any]:
        return {**app.api_doc, "servers": [{"url": request.script_root or "/"}]}

    @app.route("/api/docs")
    def api_docs() -> str:
        return render_template("api.html", title="API", root=request.script_root)
