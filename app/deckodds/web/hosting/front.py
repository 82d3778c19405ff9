"""What a public server needs around the pages: headers, compression, a URL prefix, proxies and a request log."""

import sys
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from deckodds.web.hosting.settings import Settings

_HEADERS = [
    # The vendored style sheets draw their icons from data: addresses.
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("Referrer-Policy", "no-referrer"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Permissions-Policy", "camera=(), geolocation=(), microphone=()"),
]


def install(app: Flask, settings: Settings) -> None:
    app.config.update(COMPRESS_ALGORITHM=["zstd", "br", "gzip"], COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False)
    app.config.update(COMPRESS_ZSTD_LEVEL=1, COMPRESS_BR_LEVEL=3, COMPRESS_LEVEL=4)
    # A compressor would hold back the parts of a streamed reply.
    app.config.update(COMPRESS_STREAMS=False)
    Compress(app)

    @app.route("/healthz")
    def healthz() -> dict[str, str]:
        return {"status": "ok"}

    @app.after_request
    def add_etag(response: Response) -> Response:
        if request.method in ("GET", "HEAD") and response.status_code == 200:
            response.headers.setdefault("Cache-Control", "no-cache")
            if response.is_streamed:
                return response
            response.add_etag(weak=True)
            if "HTTP_IF_NONE_MATCH" in request.environ:
                response.make_conditional(request)
        return response

    front = _front(app.wsgi_app, settings)
    if hops := settings.trusted_proxies:
        front = ProxyFix(front, x_for=hops, x_proto=1, x_host=1)
    app.wsgi_app = front  # type: ignore[method-assign, assignment]


def _front(inner: WSGIApplication, settings: Settings) -> WSGIApplication:
    prefix = settings.url_prefix

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started, path = time.perf_counter(), environ.get("PATH_INFO", "")
        if prefix:
            # The proxy may or may not have taken the prefix off.
            environ["SCRIPT_NAME"] = prefix
            if f"{path}/".startswith(f"{prefix}/"):
                environ["PATH_INFO"] = path.removeprefix(prefix) or "/"

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            headers += _HEADERS
            if environ["wsgi.url_scheme"] == "https":
                headers.append(("Strict-Transport-Security", "max-age=31536000"))
            if settings.request_log:
                # The query is left out: it holds the user's deck.
                line = f"{environ.get('REMOTE_ADDR')} {environ['REQUEST_METHOD']} {path[:200]} {status[:3]}"
                took = (time.perf_counter() - started) * 1000
                sys.stderr.write(f"{time.strftime('%Y-%m-%dT%H:%M:%S%z')} {ascii(line)[1:-1]} {took:.0f}ms\n")
            return start_response(status, headers, exc_info)

        return inner(environ, start)

    return application
