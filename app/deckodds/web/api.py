"""The JSON routes. Each calls the same tool as its page."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from flask import Response, render_template, request
from flask_openapi import APIBlueprint, OpenAPI
from pydantic import BaseModel, Field, ValidationError

from deckodds.budget import Budget
from deckodds.cards.decklists.decklist import decode
from deckodds.forms.advice import advice_reply, land_count_reply
from deckodds.forms.calculator import best_counts_reply, odds_reply, strategy_reply, sweep_reply
from deckodds.forms.compare import compare_reply
from deckodds.forms.deck import report_reply
from deckodds.forms.improve import improve_reply
from deckodds.forms.lands import lands_reply
from deckodds.forms.links import permalink
from deckodds.forms.opening_hand import opening_hand_reply
from deckodds.forms.rows import answer_form, parse_form
from deckodds.forms.rpc import rpc_state
from deckodds.forms.sligh import best_curve_reply, sligh_reply
from deckodds.forms.sources import sources_reply
from deckodds.forms.union import union_reply
from deckodds.requests.schema import Request, json_object, refusal, validated
from deckodds.tools.answer import OddsReply
from deckodds.tools.deck import reading as decklists
from deckodds.web.admission import request_budget
from deckodds.web.api_description import REFUSALS, RPC_PARAMETERS, json_or_file
from deckodds.web.errors import refused

Asked = TypeVar("Asked", bound=Request)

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


def _tool(path: str, name: str, answer: Callable[[Asked, Budget], BaseModel], summary: str) -> None:
    """Add a POST route. The annotations of `answer` give its request and reply; `name` goes in its operation id."""
    asked, *_, reply = get_type_hints(answer).values()

    def view(body: Asked) -> Response:
        return json_reply(answer(body, request_budget()))

    view.__name__, view.__annotations__["body"] = name, asked
    routes.post(path, summary=summary, responses={200: reply})(view)


_tool("/odds", "chance", odds_reply, "The chance of a question")
_tool("/odds/best", "best_counts", best_counts_reply, "The counts of some rows that make a question likeliest")
_tool("/sweep", "sweep_question", sweep_reply, "A question as copies, deck size or turn vary")
_tool("/mulligan", "mulligan_strategy", strategy_reply, "The mulligan strategy, and the verdict on one hand")
_tool("/union", "union_of_hands", union_reply, "Two or three hands and their overlaps")
_tool("/lands", "land_drops", lands_reply, "Lands by turn, land drops and the mana available")
_tool("/opening-hand", "opening_lands", opening_hand_reply, "Lands in the opening hand under each smoother")
_tool("/sligh", "mana_curve", sligh_reply, "A mana curve's chance to curve out, and the mana that it spends")
_tool("/sligh/best", "best_curve", best_curve_reply, "The best curve and land count")
_tool("/sources", "colour_sources", sources_reply, "The sources of a colour that each cost needs")
_tool("/deck/report", "report_deck", report_reply, "A decklist's plan, and its chance to cast each spell")
_tool("/deck/advice", "advise_on_cards", advice_reply, "Each card's worth, and the changes that bring the goal soonest")
_tool("/deck/improve", "improve_deck", improve_reply, "The best mana base for a decklist")
_tool("/deck/land-count", "advise_land_count", land_count_reply, "How many lands and mana rocks a decklist wants")
_tool("/deck/compare", "compare_decks", compare_reply, "Two decklists side by side")


@routes.post("/deck", responses={200: decklists.ListReply}, request_body=json_or_file(decklists.ListRequest))
def read_deck() -> Response:
    """Read a decklist, from JSON or from a file's bytes"""
    body = json_object(request.get_data()) if request.is_json else {"decklist": decode(request.get_data())}
    return json_reply(decklists.read_list(validated(decklists.ListRequest, body), request_budget()).reply())


@routes.get("/cards", responses={200: Names})
def complete_name(query: NamesQuery) -> Response:
    """Card names that start with some letters"""
    return json_reply(Names(names=decklists.card_names(query.start)))


def install(app: OpenAPI) -> None:
    app.register_api(routes)

    @app.get("/rpc", responses={200: OddsReply, **REFUSALS}, openapi_extensions={"parameters": RPC_PARAMETERS})
    def rpc() -> Response:
        """Deck-u-lator's form: ?action=Calculate&arg0=[[have,need],...]&arg1=DRAW"""
        state = rpc_state(request.args.to_dict())
        return json_reply(answer_form(parse_form(state, request_budget())).reply(permalink("/", state)))

    @app.route("/api/openapi.json")
    def specification() -> dict[str, Any]:
        return {**app.api_doc, "servers": [{"url": request.script_root or "/"}]}

    @app.route("/api/docs")
    def api_docs() -> str:
        return render_template("api.html", title="API", root=request.script_root)
