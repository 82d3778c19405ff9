"""The one place that turns an error into HTML or JSON."""

from flask import Flask, Response, make_response, render_template, request
from pydantic import BaseModel
from werkzeug.exceptions import HTTPException

from deckodds import limits
from deckodds.errors import DeckoddsError

_HTTP_ERRORS = {
    400: ("bad_input", "That request could not be read", "It may have been cut off on its way. Send it again."),
    404: ("not_found", "There is no such page", "Check the address, or start again from the calculator."),
    405: ("bad_input", "That address takes another kind of request", "The API page shows which take a POST."),
    413: (
        "too_large",
        "That is too much to send",
        f"A request may be {limits.BODY_BYTES // 2**20} MB at most. Send one deck.",
    ),
    429: ("rate_limited", "That is a lot of requests", "Wait a minute, then try again."),
    500: ("server_error", "Something went wrong on our side", "Your input is not at fault. Please report the link."),
}
WAIT_SECONDS = {429: "60", 503: "5"}


class Problem(BaseModel):
    code: str
    message: str
    field: str | None


class Refusal(BaseModel):
    error: Problem


def wants_json() -> bool:
    if request.path.startswith(("/api/v1/", "/rpc")):
        return True
    accept = request.environ.get("HTTP_ACCEPT", "")
    return "json" in accept and request.accept_mimetypes.best_match(["text/html", "application/json"]) != "text/html"


def status_of(error: DeckoddsError) -> int:
    return 503 if error.code == "busy" else 422


def refused(error: DeckoddsError) -> Response:
    return _respond(
        status_of(error), Problem(code=error.code, message=error.message, field=error.field), "That did not work"
    )


def as_busy(response: Response, error: DeckoddsError) -> Response:
    """A reply that lacks a part because the server was busy is no success. A whole page keeps what was typed."""
    if response.mimetype != "text/html" or "HX-Request" in request.headers or response.location:
        return refused(error)
    response.status_code = status_of(error)
    response.headers["Retry-After"] = WAIT_SECONDS[response.status_code]
    return response


def _failed(error: HTTPException) -> Response:
    status = error.code or 500
    code, title, advice = _HTTP_ERRORS.get(status, ("bad_input", error.name, "Start again from the calculator."))
    response = _respond(status, Problem(code=code, message=f"{title}. {advice}", field=None), title)
    response.headers.extend([header for header in error.get_headers() if header[0] == "Allow"])
    return response


def _respond(status: int, problem: Problem, title: str) -> Response:
    if wants_json() or "HX-Request" in request.headers:
        response = Response(Refusal(error=problem).model_dump_json(), status, mimetype="application/json")
    else:
        advice = problem.message.removeprefix(f"{title}. ")
        response = make_response(
            render_template("error.html", title=title, advice=advice, root=request.script_root), status
        )
    if status in WAIT_SECONDS:
        response.headers["Retry-After"] = WAIT_SECONDS[status]
    return response


def install(app: Flask) -> None:
    app.register_error_handler(DeckoddsError, refused)
    app.register_error_handler(HTTPException, _failed)
