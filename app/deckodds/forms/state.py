"""Everything typed into a page, as text."""

from dataclasses import dataclass, field, fields


@dataclass(slots=True)
class FormRow:
    """One row of a form, as typed."""

    have: str = ""
    needs: list[str] = field(default_factory=list)
    card: str = ""
    types: str = ""
    by_turn: str = ""
    zone: str = ""
    produces: str = ""
    tapped: str = ""
    cost: str = ""
    drawn: str = ""
    gone: str = ""
    means: str = ""
    basic: str = ""
    tutor: str = ""
    does: str = ""
    in_play: str = ""
    ignore: str = ""
    range: str = ""
    written: str = ""
    """Set while `does` is shown as text, even if the menu could have written it."""

    def filled(self, *columns: str) -> dict[str, str]:
        """Those of these cells that are not blank."""
        return {column: cell for column in columns if (cell := getattr(self, column).strip())}


COLUMNS = tuple(column.name for column in fields(FormRow))
TEXT_COLUMNS = tuple(column for column in COLUMNS if column != "needs")


@dataclass(slots=True)
class State:
    """A page's inputs as typed. A field that is not there is blank."""

    fields: dict[str, str] = field(default_factory=dict)
    rows: list[FormRow] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def filled(self, *names: str, **renamed: str) -> dict[str, str]:
        """The fields that are not blank, for a request. `renamed` gives a request field's name on the page."""
        on_page = {name: name for name in names} | renamed
        return {key: self[name] for key, name in on_page.items() if self[name]}
