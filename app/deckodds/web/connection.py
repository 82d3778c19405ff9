"""Whether a request's client is still there, under waitress and gunicorn."""

import selectors
import socket
from wsgiref.types import WSGIEnvironment

# `select` fails on a server with many connections, and `poll` is missing on Windows.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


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
