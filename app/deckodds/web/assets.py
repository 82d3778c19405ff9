"""Static files, served under a hash of their contents so that browsers may keep them for good."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def folder(name: str) -> Path:
    """Inside the package when it came from a wheel, and at the top of the checkout otherwise."""
    packaged = Path(__file__).parent / name
    return packaged if packaged.is_dir() else Path(__file__).parents[3] / name


@cache
def _files() -> dict[str, Path]:
    root = folder("static")
    return {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*")) if path.is_file()}


def exists(name: str) -> bool:
    return name in _files()


@cache
def fingerprint() -> str:
    """One hash for all the files, so that style sheets can name their neighbours by relative paths."""
    digest = hashlib.sha256()
    for path in _files().values():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def install(app: Flask) -> None:
    @app.route("/static/<version>/<path:name>")
    def static(version: str, name: str) -> Response:
        path = _files().get(name) or abort(404)
        # Windows keeps its own table of types, which can be wrong for scripts.
        response = Response(
            path.read_bytes(), mimetype=_TYPES.get(path.suffix) or mimetypes.guess_type(name)[0] or "text/plain"
        )
        if version == fingerprint():
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response
