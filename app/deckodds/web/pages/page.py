"""What every tool's page has in common."""

from abc import ABC, abstractmethod
from copy import deepcopy
from typing import ClassVar, NamedTuple

from pydantic import BaseModel
from wtforms import Field, Form

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.lazy import lazy
from deckodds.model.start import NO_MULLIGANS
from deckodds.schema.fields import Request
from deckodds.schema.forms import UnfinishedError
from deckodds.schema.links import State, permalink
from deckodds.web.figures.charts import Chart
from deckodds.web.figures.tables import FigureTable
from deckodds.web.forms.controls import CELL, Control, bound_fields, control_for, named_texts
from deckodds.web.forms.topics import FIELD_TOPICS
from deckodds.web.forms.workspace import Workspace

WORKING = "Working…"
"""The big figure of a page whose headline waits for long work."""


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

    @property
    def is_working(self) -> bool:
        return self.big == WORKING


class Page(ABC):
    """One request's page. `solve` gives the answer; `elaborate` adds the charts and all else that JSON does without.

    Its template is templates/NAME/page.html. static/pages/NAME.css and NAME.js are loaded if they exist.
    """

    name: ClassVar[str]
    path: ClassVar[str]
    title: ClassVar[str]
    lead: ClassVar[str]
    asks: ClassVar[tuple[type[Request], ...]] = ()
    """The page has each field of these requests that is annotated as `Shown`."""
    form_class: ClassVar[type[Form]] = Form
    """Its further fields."""
    row_form_class: ClassVar[type[Form]] = Form
    """The fields of each row, by column."""
    start: ClassVar[State]

    result: BaseModel
    """The API's reply to the same request, which `solve` sets unless `reply` is overridden."""

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        self.is_example = state is None
        self.state = deepcopy(self.start) if state is None else state
        self.budget = budget
        self.workspace = workspace or Workspace()
        self.headline: Headline | None = None
        self.error: DeckoddsError | None = None
        self.charts: dict[str, Chart] = {}
        self.tables: dict[str, FigureTable] = {}
        self.notices: list[str] = []
        self.leave_for = ""
        """The address that an action sends the user to, with the workspace, once the page is solved."""
        self.focus = ""
        """The id of the field that an action wants the cursor in."""
        self.shows_more_than_its_link = False
        """Set by an action whose effect a redirect to the permalink would undo."""
        self._shown: set[str] = set()

    @abstractmethod
    def solve(self) -> Headline: ...

    @abstractmethod
    def elaborate(self) -> None: ...

    def reply(self) -> BaseModel:
        return self.result

    def act(self, action: str) -> None:  # noqa: B027
        """Apply a button that was pressed. Every post starts with the blank action; a slow one may hold several."""

    def before_showing(self) -> None:  # noqa: B027
        """The last step before the template, whether or not there is an answer."""

    @property
    def template(self) -> str:
        return f"{self.name}/page.html"

    def count_up(self, field: str) -> None:
        typed = self.state[field]
        self.state.fields[field] = str(int(typed) + 1 if typed.isdecimal() and len(typed) < 10 else 1)

    # Defaults

    def defaults(self) -> dict[str, str]:
        """What the choices that may be left blank come to here. Some are known only after `solve`."""
        return {"keep": NO_MULLIGANS} if "keep" in self.fields() else {}

    def follow_defaults(self) -> None:
        """A link states every choice. One that is the default becomes blank again, to follow what is typed next."""
        self.state.fields |= {name: "" for name, usual in self.defaults().items() if self.state[name] == usual}

    def written_out(self, state: State) -> State:
        stated = {name: state[name] or usual for name, usual in self.defaults().items()}
        return State(state.fields | stated, state.rows, state.hand)

    @property
    def playing_could_change(self) -> bool:
        """Whether to offer, beside the figure, to play cards that were not played. The action is `play:yes`."""
        return False

    @property
    def not_counted(self) -> list[str]:
        """The cards to name beside a played figure."""
        return []

    @property
    def why_never(self) -> list[str]:
        """What to say beside a figure of 0%."""
        return []

    @property
    def caption(self) -> str:
        """For the download of a chart or table that has no assumptions of its own. It need not show the headline."""
        assert self.headline is not None
        return f"Assumed: {self.headline.assumptions}."

    def place_to_correct(self, name: str) -> str | None:
        """The id of the field that says what this card does."""
        return None

    # The workspace

    def topics(self) -> dict[str, State]:
        """What this page has to say to the others. Called after `solve`, which may have failed."""
        return {topic: State(self.state.filled(*names)) for topic, names in self._field_topics().items()}

    def take_up(self, topic: str, value: State) -> None:
        """Follow a change made on another page, unless a select here does not offer it."""
        names = self._field_topics().get(topic, ())
        taken = {name: "" if value[name] == self.defaults().get(name) else value[name] for name in names}
        if all(self._offers(name, text) for name, text in taken.items()):
            self.state.fields |= taken

    def _field_topics(self) -> dict[str, tuple[str, ...]]:
        return {topic: names for topic, names in FIELD_TOPICS.items() if set(names) <= self.fields().keys()}

    def _offers(self, name: str, value: str) -> bool:
        choices = self.choices(name) or getattr(self.fields()[name], "choices", None)
        return not (choices and value) or value in choices

    def typed_state(self) -> State:
        """What the workspace keeps for this page."""
        return self.linked_state()

    # Links

    def linked_state(self) -> State:
        return self.state

    def make_link(self) -> str | None:
        return permalink(self.path, self.written_out(self.linked_state()))

    @lazy
    def link(self) -> str | None:
        return self.make_link()

    def file_link(self, name: str) -> str:
        return f"/files/{self.name}/{name}?{(self.link or '').partition('?')[2]}"

    # Fields, for the templates

    @classmethod
    def fields(cls) -> dict[str, Field]:
        return bound_fields(cls.form_class, *cls.asks)

    def choices(self, name: str) -> dict[str, str] | None:
        """For a select whose choices depend on the rest of the form."""
        return None

    def show(self, name: str) -> str:
        """The text of a field that a template is drawing, which therefore needs no hidden copy."""
        self._shown.add(name)
        return self._texts.get(name, "")

    def control(self, name: str) -> Control:
        field = self._field(name)
        assert field is not None, f"{name} is in no form class of this page"
        return control_for(field, name, self.show(name), self.choices(name))

    def unshown(self) -> dict[str, str]:
        """Whatever the templates did not draw, to be posted back hidden. A row is known by its card, even if blank."""
        return {
            name: text
            for name, text in self._texts.items()
            if name not in self._shown and (text or name.endswith(".card"))
        }

    def is_unshown_field(self, name: str | None) -> bool:
        return bool(name and name not in self._shown and self._field(name))

    @property
    def is_unfinished(self) -> bool:
        return isinstance(self.error, UnfinishedError)

    @property
    def is_busy(self) -> bool:
        return self.error is not None and self.error.code == "busy"

    def is_wrong(self, name: str) -> bool:
        return self.error is not None and self.error.field == name and not self.is_unfinished

    @property
    def refusal(self) -> str:
        """The error with the label of its field, to be read away from that field."""
        assert self.error is not None
        name = self.error.field or ""
        field, cell = self._field(name), CELL.fullmatch(name)
        labels = [self.row_label(int(cell["row"]))] if cell else []
        if field is not None:
            labels.append(str(field.label.text))
        return f"{', '.join(labels)}: {self.error.message}" if labels else self.error.message

    def row_label(self, index: int) -> str:
        return f"Row {index + 1}"

    def _field(self, name: str) -> Field | None:
        cell = CELL.fullmatch(name)
        return bound_fields(self.row_form_class).get(cell["column"]) if cell else self.fields().get(name)

    @lazy
    def _texts(self) -> dict[str, str]:
        return named_texts(self.state)
