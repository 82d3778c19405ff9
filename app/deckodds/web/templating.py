"""What every template can use."""

import re

from flask import Flask, request
from jinja2 import StrictUndefined

from deckodds import limits
from deckodds.forms.played_examples import step_examples
from deckodds.forms.step_menu import step_menu
from deckodds.language.games import counted_names, describe_game
from deckodds.language.steps.sentences import assumed_when_played, describe_steps
from deckodds.language.words import listed, plural
from deckodds.model.game import GAMES
from deckodds.model.mana import COLOUR_NAMES
from deckodds.model.results import fraction_text
from deckodds.web import assets
from deckodds.wording import figures
from deckodds.wording.plan import mean_turn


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
    return url(f"/static/{assets.fingerprint()}/{name}")


def install(app: Flask) -> None:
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
        has_static=assets.exists,
        colour_names=COLOUR_NAMES,
        games=GAMES,
        limits=limits,
        mean_turn=mean_turn,
        step_menu=step_menu,
        step_examples=step_examples,
    )
