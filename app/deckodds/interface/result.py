"""What a tool's function returns."""

from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from pydantic import BaseModel

Reply = TypeVar("Reply", bound="BaseModel", covariant=True)
Table = list[dict[str, Any]]

_ROWS_SHOWN = 20
_CHARACTERS_SHOWN = 300


class Result(Generic[Reply]):
    """Each field of the API's reply is an attribute, with chances as fractions. `reply` holds them with their types."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply

    def __getattr__(self, name: str) -> Any:
        if name != "reply" and name in type(self.reply).model_fields:
            return getattr(self.reply, name)
        raise AttributeError(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *type(self.reply).model_fields]

    def to_dict(self) -> dict[str, Any]:
        """Just what the API would send."""
        return self.reply.model_dump(mode="json")

    @property
    def tables(self) -> dict[str, Table]:
        """By name, lists of rows with plain numbers: `pandas.DataFrame(result.tables[name])`."""
        from deckodds.interface.tables import tables_of

        return tables_of(self.reply)

    def __repr__(self) -> str:
        lines = [f"{name}: {shown}" for name, shown in self._summary()]
        for name, table in self.tables.items():
            cells = _cells(table)
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            lines += ["", _caption(name, table)]
            lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        return "\n".join(lines).strip()

    def _repr_html_(self) -> str:
        parts = [f"<div><b>{escape(name)}</b>: {escape(shown)}</div>" for name, shown in self._summary()]
        for name, table in self.tables.items():
            heading, *rows = _cells(table)
            body = _html_row("th", heading) + "".join(_html_row("td", row) for row in rows)
            parts.append(f"<table><caption>{escape(_caption(name, table))}</caption>{body}</table>")
        return "".join(parts)

    def _summary(self) -> list[tuple[str, str]]:
        from deckodds.interface.tables import figures_of

        return [(name, _shown(value)) for name, value in figures_of(self.reply).items() if value not in (None, "", [])]


def _shown(value: object) -> str:
    if isinstance(value, list):
        value = ", ".join(map(_shown, value))
    text = "" if value is None else f"{float(value):.4f}" if isinstance(value, float | Fraction) else str(value)
    return text if len(text) <= _CHARACTERS_SHOWN else text[: _CHARACTERS_SHOWN - 1] + "…"


def _cells(table: Table) -> list[list[str]]:
    columns = list(dict.fromkeys(name for row in table for name in row))
    return [columns, *([_shown(row.get(name)) for name in columns] for row in table[:_ROWS_SHOWN])]


def _caption(name: str, table: Table) -> str:
    return name if len(table) <= _ROWS_SHOWN else f"{name} (the first {_ROWS_SHOWN} of {len(table)} rows)"


def _html_row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
