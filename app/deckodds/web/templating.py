"""The static files, and what every template can use."""

import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request
from jinja2 import StrictUndefined

from deckodds import limits
from deckodds.language import figures
from deckodds.language.figures import mean_turn
from deckodds.language.games import counted_names, describe_game
from deckodds.language.steps.sentences import assumed_when_played, describe_steps
from deckodds.language.words import listed, plural
from deckodds.model.game import GAMES
from deckodds.model.mana import COLOUR_NAMES
from deckodds.model.results import fraction_text
from deckodds.web.errors import WAIT_SECONDS
from deckodds.web.figures.plot import Plot
from deckodds.web.forms.examples import step_examples
from deckodds.web.forms.step_menu import step_menu

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def folder(name: str) -> Path:
    """Inside the package when it came from a wheel, and at the top of the checkout otherwise."""
    packaged = Path(__file__).parent / name
    return packaged if packaged.is_dir() else Path(__file__).parents[3] / name


@cache
def _files() -> dict[str, Path]:
    root = folder("static")
    return {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*")) if path.is_file()}


@cache
def _fingerprint() -> str:
    """One hash for all the files, so that style sheets can name their neighbours by relative paths."""
    digest = hashlib.sha256()
    for path in _files().values():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _static_file(version: str, name: str) -> Response:
    """Served under a hash of the files' contents, so that browsers may keep them for good."""
    path = _files().get(name) or abort(404)
    # Windows keeps its own table of types, which can be wrong for scripts.
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(name)[0] or "text/plain"
    response = Response(path.read_bytes(), mimetype=kind)
    if version == _fingerprint():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def mana_symbols(mana: object) -> list[str]:
    """Those of a cost such as `{1}{W/U}`, or of bare colours such as `WU`."""
    text = str(mana or "")
    return re.findall(r"\{([^}]*)\}", text) if "{" in text else list(text)


def mana_runs(text: str) -> list[str]:
    """Words and runs of symbols in turn, words first."""
    return re.split(r"((?:\{[^{}]+\})+)", text)


def spoken_symbol(symbol: str) -> str:
    return "/".join(COLOUR_NAMES.get(half, half) for half in symbol.split("/"))


def url(path: str) -> str:
    """The address of a path on this site. For a link to a page, `onward` also hands on the workspace."""
    return request.script_root + path


def static(name: str) -> str:
    return url(f"/static/{_fingerprint()}/{name}")


def install(app: Flask) -> None:
    app.add_url_rule("/static/<version>/<path:name>", "static", _static_file)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(
        percent=figures.percent,
        simulated_percent=figures.simulated_percent,
        points=figures.points,
        decimal=figures.decimal,
        fraction=fraction_text,
        whole="{:,}".format,
        plural=plural,
        listed=listed,
        mana_symbols=mana_symbols,
        mana_runs=mana_runs,
        spoken_symbol=spoken_symbol,
        describe_steps=describe_steps,
        assumed_when_played=assumed_when_played,
        describe_game=describe_game,
        counted_names=counted_names,
    )
    app.jinja_env.globals.update(
        url=url,
        static=static,
        Plot=Plot,
        has_static=lambda name: name in _files(),
        colour_names=COLOUR_NAMES,
        games=GAMES,
        limits=limits,
        wait_seconds=WAIT_SECONDS,
        mean_turn=mean_turn,
        step_menu=step_menu,
        step_examples=step_examples,
    )
