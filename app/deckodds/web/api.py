"""The JSON routes. Each calls the same tool as its page."""

from typing import Any

from flask import Response, render_template, request
from flask_openapi import APIBlueprint, OpenAPI
from pydantic import BaseModel, Field, ValidationError

from deckodds.cards.decklist import decode
from deckodds.forms.calculator import odds_reply, strategy_reply, sweep_reply
from deckodds.forms.deck import report_reply
from deckodds.forms.lands import lands_reply
from deckodds.forms.links import permalink
from deckodds.forms.opening_hand import opening_hand_reply
from deckodds.forms.rows import answer_form, parse_form
from deckodds.forms.rpc import rpc_state
from deckodds.forms.sligh import best_curve_reply, sligh_reply
from deckodds.forms.sources import sources_reply
from deckodds.forms.union import union_reply
from deckodds.requests.schema import json_object, refusal, validated
from deckodds.tools import lands, opening_hand, sources, union
from deckodds.tools.answer import OddsReply
from deckodds.tools.calculator import mulligans, odds, sweep
from deckodds.tools.deck import reading as decklists
from deckodds.tools.deck import report as deck_report
from deckodds.tools.sligh import best as sligh_best
from deckodds.tools.sligh import curve as sligh
from deckodds.web.admission import request_budget
from deckodds.web.errors import Refusal, refused

routes = APIBlueprint("api", __name__, url_prefix="/api/v1", abp_responses={413: Refusal, 422: Refusal})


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


@routes.post("/odds", responses={200: OddsReply})
def chance(body: odds.OddsRequest) -> Response:
    """The chance of a question"""
    return json_reply(odds_reply(body, request_budget()))


@routes.post("/sweep", responses={200: sweep.Sweep})
def sweep_question(body: sweep.SweepRequest) -> Response:
    """A question as copies, deck size or turn vary"""
    return json_reply(sweep_reply(body, request_budget()))


@routes.post("/mulligan", responses={200: mulligans.Strategy})
def mulligan_strategy(body: mulligans.MulliganRequest) -> Response:
    """The mulligan strategy for a question, and the verdict on one hand"""
    return json_reply(strategy_reply(body, request_budget()))


@routes.post("/union", responses={200: union.Union})
def union_of_hands(body: union.UnionRequest) -> Response:
    """Two or three hands and their overlaps"""
    return json_reply(union_reply(body, request_budget()))


@routes.post("/lands", responses={200: lands.Lands})
def land_drops(body: lands.LandsRequest) -> Response:
    """Lands by turn, land drops and the mana available"""
    return json_reply(lands_reply(body, request_budget()))


@routes.post("/opening-hand", responses={200: opening_hand.OpeningHand})
def opening_lands(body: opening_hand.OpeningHandRequest) -> Response:
    """Lands in the opening hand under each smoother, exact and simulated"""
    return json_reply(opening_hand_reply(body, request_budget()))


@routes.post("/sligh", responses={200: sligh.Sligh})
def mana_curve(body: sligh.SlighRequest) -> Response:
    """A mana curve's chance to curve out, and the mana that it spends"""
    return json_reply(sligh_reply(body, request_budget()))


@routes.post("/sligh/best", responses={200: sligh_best.Best})
def best_curve(body: sligh_best.BestRequest) -> Response:
    """The best curve and land count"""
    return json_reply(best_curve_reply(body, request_budget()))


@routes.post("/sources", responses={200: sources.Sources})
def colour_sources(body: sources.SourcesRequest) -> Response:
    """The sources of a colour that each cost needs"""
    return json_reply(sources_reply(body, request_budget()))


_LIST_OR_FILE = {
    "application/json": {
        "schema": {"type": "object", "properties": {"decklist": {"type": "string", "examples": ["4 Opt\n56 Island"]}}}
    },
    "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
}


@routes.post(
    "/deck", responses={200: decklists.ListReply}, openapi_extensions={"requestBody": {"content": _LIST_OR_FILE}}
)
def read_deck() -> Response:
    """Read a decklist, from JSON or from a file's bytes"""
    body = json_object(request.get_data()) if request.is_json else {"decklist": decode(request.get_data())}
    return json_reply(decklists.read_list(validated(decklists.ListRequest, body), request_budget()).reply())


@routes.post("/deck/report", responses={200: deck_report.ReportReply})
def report_deck(body: deck_report.ReportRequest) -> Response:
    """A decklist's curve, colours and chance to cast each spell"""
    return json_reply(report_reply(body, request_budget()))


@routes.get("/cards", responses={200: Names})
def complete_name(query: NamesQuery) -> Response:
    """Card names that start with some letters"""
    return json_reply(Names(names=decklists.card_names(query.start)))


def install(app: OpenAPI) -> None:
    app.register_api(routes)

    @app.get("/rpc", responses={200: OddsReply, 422: Refusal})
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
