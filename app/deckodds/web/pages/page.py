"""What every tool's page has in common."""

import zlib
from abc import ABC, abstractmethod
from copy import deepcopy
from functools import cache
from typing import ClassVar, NamedTuple

from markupsafe import Markup
from pydantic import BaseModel
from wtforms import Field, Form

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.forms.links import permalink
from deckodds.forms.state import State
from deckodds.lazy import lazy
from deckodds.model.deck import Deck
from deckodds.web.charts import Chart
from deckodds.web.tables import FigureTable
from deckodds.web.widgets import labelled


class Headline(NamedTuple):
    big: str
    small: str
    question: str
    assumptions: str
    brief: str = ""
    """A shorter question, for a phone."""

    @property
    def line(self) -> str:
        return f"{self.question}: {self.big} ({self.assumptions})."


class Carried(NamedTuple):
    """A link that takes this page's deck to another page. `key` changes only when the deck does."""

    key: str
    link: str | None


class Page(ABC):
    """One request's page. `solve` gives the answer; `elaborate` adds the charts and all else that JSON does without."""

    name: ClassVar[str]
    path: ClassVar[str]
    title: ClassVar[str]
    lead: ClassVar[str]
    form_class: ClassVar[type[Form]]
    start: ClassVar[State]

    def __init__(self, state: State | None, budget: Budget) -> None:
        self.is_example = state is None
        self.state = deepcopy(self.start) if state is None else state
        self.budget = budget
        self.headline: Headline | None = None
        self.error: DeckoddsError | None = None
        self.charts: dict[str, Chart] = {}
        self.tables: dict[str, FigureTable] = {}
        self.notices: list[str] = []
        self.leave_for: str | None = None
        """Where an action sends the user once the page is solved."""
        self.focus = ""
        """The id of the field that an action wants the cursor in."""

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field]:
        """Bound once and shared by all requests, so they hold no data: `field` fills that in from the state."""
        return {field.name: field for field in cls.form_class()}

    def field(self, name: str, css: str = "") -> Markup:
        refusal = self.error.message if self.error and self.error.field == name else ""
        return labelled(self.fields()[name], css, self.state.fields.get(name, ""), refusal, self.choices(name))

    def choices(self, name: str) -> dict[str, str] | None:
        """For a select whose choices depend on the rest of the form."""
        return None

    @abstractmethod
    def solve(self) -> Headline: ...

    @abstractmethod
    def elaborate(self) -> None: ...

    @abstractmethod
    def reply(self) -> BaseModel: ...

    def act(self, action: str) -> None:  # noqa: B027
        """Apply the button that was pressed. Blank is a plain submission; `edit` is a live update."""

    def carried(self) -> dict[str, Carried]:
        return {}

    def make_link(self) -> str | None:
        return permalink(self.path, self.state)

    @lazy
    def link(self) -> str | None:
        return self.make_link()

    def file_link(self, name: str) -> str:
        return f"/files/{self.name}/{name}?{(self.link or '').partition('?')[2]}"

    def count_up(self, field: str) -> None:
        typed = self.state[field]
        self.state.fields[field] = str(int(typed) + 1 if typed.isdecimal() and len(typed) < 10 else 1)


def deck_key(deck: Deck) -> str:
    rows = sorted([f"{card.have}{card.name}" for card in deck.cards])
    return str(zlib.crc32("".join(rows).encode("utf-8", "replace")))


def carry_lands(deck_size: int, lands: int, game: str = "") -> dict[str, Carried]:
    fields = {"deck_size": str(deck_size), "lands": str(lands)}
    with_game = State(fields | {"game": "" if game == "magic" else game})
    states = {"/lands": with_game, "/sources": with_game, "/opening-hand": State(fields)}
    return {path: Carried(f"{deck_size}/{lands}", permalink(path, state)) for path, state in states.items() if lands}
