"""What every template can use."""

import re
from collections.abc import Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from deckodds.forms.state import FormRow
from deckodds.model.exactness import fraction_text
from deckodds.model.mana import COLOUR_NAMES
from deckodds.query.words import listed, plural
from deckodds.web import assets, widgets
from deckodds.wording import figures

NAVIGATION = {
    "/": "Calculator",
    "/deck": "Decklist",
    "/lands": "Lands",
    "/sources": "Colours",
    "/opening-hand": "Opening hand",
    "/sligh": "Curve",
    "/union": "Either combo",
    "/examples": "Examples",
    "/help": "Help",
}


def mana(text: str) -> Markup:
    """Draw `{1}{W/U}`, or bare colours such as `WU`, as our symbols."""
    symbols = re.findall(r"\{([^}]*)\}", text) if "{" in text else list(text)
    drawn = "".join(
        f'<span class="pip pip-{symbol}"></span>'
        if symbol in tuple("WUBRGC")
        else f'<span class="pip{" wide" * (len(symbol) > 2)}">{escape(symbol)}</span>'
        for symbol in symbols
    )
    spoken = " ".join("/".join(COLOUR_NAMES.get(half, half) for half in symbol.split("/")) for symbol in symbols)
    return Markup(f'<span class="mana" role="img" aria-label="{escape(spoken)}">{drawn}</span>' if symbols else "")


@lru_cache(maxsize=256)
def boilerplate(macro: Macro, *arguments: Hashable) -> str:
    """A macro's output, rendered once. Only for arguments that hold nothing typed by a user, which may be huge."""
    return macro(*arguments)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap lets globals change later, which ours never do, and is slow to copy on each import."""
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_options = {"undefined": StrictUndefined}
    app.jinja_env.filters.update(
        percent=figures.percent,
        points=figures.points,
        decimal=figures.decimal,
        fraction=fraction_text,
        whole="{:,}".format,
        plural=plural,
        listed=listed,
        mana=mana,
    )
    app.jinja_env.globals.update(
        boilerplate=boilerplate,
        options=widgets.options,
        blank_line=FormRow(),
        navigation=NAVIGATION,
        assets=f"/static/{assets.fingerprint()}",
        colour_names=COLOUR_NAMES,
    )
