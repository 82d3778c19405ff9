"""Who gets to work, and how much: a rate limit for each address, and a budget and a backstop for each request."""

import ipaddress
import selectors
import socket
from collections.abc import Callable, Generator, Hashable, Iterator
from contextlib import ExitStack
from functools import lru_cache, partial
from hashlib import sha256
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response, abort, current_app, g, request
from flask.typing import ResponseReturnValue
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.web.errors import as_busy, wants_json
from deckodds.web.hosting.crowds import Crowds
from deckodds.web.hosting.lanes import ClientGone, Lanes, Visit, open_lanes
from deckodds.web.hosting.settings import Settings

GO_AHEAD, LAST = "X-Long-Work", "last"
"""The header by which a page's script asks for long work, and its value for work that nobody is waiting on yet."""

_CLIENT_CLOSED_REQUEST = 499

# `select` fails on a server with many connections, and `poll` is missing on Windows.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


def request_budget() -> Budget:
    budget: Budget = g.budget
    return budget


def install(app: Flask, settings: Settings) -> None:
    lanes = app.extensions["lanes"] = open_lanes()
    crowds = app.extensions["crowds"] = Crowds()
    respond = partial(_within_limits, app.dispatch_request, lanes)

    def dispatch() -> Response:
        try:
            return crowds.reply(_all_that_is_asked(), respond, partial(_has_browser_gone, request.environ))
        except ClientGone:
            return Response(status=_CLIENT_CLOSED_REQUEST)

    app.dispatch_request = dispatch  # type: ignore[method-assign]

    if settings.rate_limit != "off":
        rates, limiter = parse_many(settings.rate_limit), FixedWindowRateLimiter(MemoryStorage())

        @app.before_request
        def limit_rate() -> None:
            client = request.remote_addr or ""
            spared = _is_loopback(client) or request.endpoint in ("static", "healthz")
            if not (spared or all(limiter.hit(rate, client) for rate in rates)):
                abort(429)


def _all_that_is_asked() -> Hashable:
    """Requests that agree in this get the same reply. Each browser makes up its own boundary for a form's parts."""
    body = request.get_data().replace(request.mimetype_params.get("boundary", "").encode(), b"")
    headers = request.headers
    reader = wants_json(), "text/html" in headers.get("Accept", ""), "HX-Request" in headers, headers.get(GO_AHEAD)
    return (
        request.method,
        request.url_root,
        request.path,
        request.query_string,
        request.mimetype,
        sha256(body).digest(),
        reader,
    )


def _within_limits(view: Callable[[], ResponseReturnValue], lanes: Lanes, is_gone: Callable[[], bool]) -> Response:
    """Every view runs in here, so none can leave out a limit."""
    visit = Visit(lanes, is_gone, request.headers.get(GO_AHEAD) == LAST)
    budget = g.budget = Budget(turns=visit)
    with ExitStack() as at_the_end:
        at_the_end.callback(visit.give_up)
        try:
            response = current_app.make_response(budget.run(view))
        except Exception:
            # A view that went on without the part that was turned away may well have tripped over its absence.
            if visit.turned_away:
                raise visit.turned_away from None
            raise
        _check_size(response.content_length or 0)
        if visit.turned_away:
            return as_busy(response, visit.turned_away)
        if isinstance(parts := response.response, Generator):
            # A streamed reply works on after its view has returned, and keeps its turn until it ends.
            at_the_end.callback(parts.close)
            finish = at_the_end.pop_all().close
            response.response = _stream_within_limits(response.iter_encoded(), budget, finish)
            response.call_on_close(finish)
            # nginx would hold the parts back until it had them all.
            response.headers["X-Accel-Buffering"] = "no"
        return response


def _stream_within_limits(parts: Iterator[bytes], budget: Budget, finish: Callable[[], None]) -> Iterator[bytes]:
    """The status has been sent, so a refusal that the view does not catch breaks the connection off."""
    size = 0
    try:
        while (part := budget.run(lambda: next(parts, None))) is not None:
            size += len(part)
            _check_size(size)
            yield part
    except ClientGone:
        return
    finally:
        finish()


def _check_size(size: int) -> None:
    if size > limits.REPLY_BYTES:
        message = f"The answer would be over {limits.REPLY_BYTES // 2**20} MB. Use fewer rows, or shorter names."
        raise DeckoddsError("too_large", message)


def _has_browser_gone(environ: WSGIEnvironment) -> bool:
    """Only browsers are dropped: a script may close its half of the connection and still wait for the reply."""
    is_browser = "HTTP_HX_REQUEST" in environ or "text/html" in environ.get("HTTP_ACCEPT", "")
    return is_browser and has_hung_up(environ)


@lru_cache(maxsize=256)
def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def has_hung_up(environ: WSGIEnvironment) -> bool:
    """False if the server gives no way to tell."""
    if environ.get("waitress.client_disconnected", lambda: False)():
        return True
    connection = _socket_of(environ)
    if connection is None:
        return False
    try:
        with _Selector() as selector:
            selector.register(connection, selectors.EVENT_READ)
            return bool(selector.select(0)) and connection.recv(1, socket.MSG_PEEK) == b""
    except ConnectionError:
        return True
    except (OSError, ValueError):
        # A TLS socket cannot be peeked at.
        return False


def _socket_of(environ: WSGIEnvironment) -> socket.socket | None:
    # waitress notices only when a write fails, unless `channel_request_lookahead` is on, and that cuts off every script
    # that closes its sending half and waits for the reply. So we ask the socket of the channel behind its check.
    channel = getattr(environ.get("waitress.client_disconnected"), "__self__", None)
    return environ.get("gunicorn.socket") or getattr(channel, "socket", None)
