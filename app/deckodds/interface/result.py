"""What a tool's function returns: its reply, also as plain figures and tables."""

from collections.abc import Iterator
from fractions import Fraction
from functools import singledispatch
from html import escape
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from deckodds.tools.calculator.sweep import Sweep
from deckodds.tools.lands import Lands
from deckodds.tools.opening_hand import OpeningHand
from deckodds.tools.sources import Sources

Found = TypeVar("Found", bound=BaseModel, covariant=True)
Table = list[dict[str, Any]]

_ROWS_SHOWN = 20
_CHARACTERS_SHOWN = 300


class Result(Generic[Found]):
    """Each field of the API's reply is an attribute, with chances as fractions. `reply` holds them with their types."""

    def __init__(self, reply: Found) -> None:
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


def figures_of(reply: BaseModel) -> dict[str, Any]:
    """All that is no table or grid, by dotted name."""
    gridded = _grids(reply).keys()
    plain = ((name, value) for name, value in _fields(reply) if name.partition(".")[0] not in gridded)
    return {name: _plain(value) for name, value in plain if not _is_nested(value)}


def tables_of(reply: BaseModel) -> dict[str, Table]:
    return {name: table for name, table in (dict(_records(reply)) | _grids(reply)).items() if table}


def _fields(reply: BaseModel, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in reply:
        if isinstance(value, BaseModel):
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _is_nested(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(v, BaseModel | list) for v in value))


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_plain, value))
    return float(value) if isinstance(value, Fraction) else value


def _records(reply: BaseModel, prefix: str = "") -> Iterator[tuple[str, Table]]:
    for name, value in _fields(reply, prefix):
        if isinstance(value, dict) and not any(isinstance(item, BaseModel) for item in value.values()):
            yield name, [{"key": key, "value": _plain(item)} for key, item in value.items()]
        elif isinstance(value, list) and all(isinstance(item, BaseModel) for item in value):
            yield name, list(map(_record, value))
            for place, item in enumerate(value):
                inner = _records(item, f"{name}.{place}.")
                yield from ((title, table) for title, table in inner if table and "key" not in table[0])


def _record(item: BaseModel) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for name, value in _fields(item):
        if isinstance(value, dict) and all(isinstance(cell, int) for cell in value.values()):
            row |= value
        elif not _is_nested(value):
            row[name] = _plain(value)
    return row


@singledispatch
def _grids(reply: BaseModel) -> dict[str, Table]:
    """By the name of the field that each lays out."""
    return {}


@_grids.register
def _sweep(reply: Sweep) -> dict[str, Table]:
    names = [axis.card or axis.kind for axis in reply.axes]
    chances: Table = []
    for place, row in enumerate(reply.chances):
        second = {names[1]: reply.axes[1].values[place]} if len(names) > 1 else {}
        pairs = zip(reply.axes[0].values, row, strict=True)
        chances += [{names[0]: value, **second, "chance": _plain(chance)} for value, chance in pairs]
    spread = reply.spread
    exactly = [
        {"seen": seen, "copies": copies, "chance": float(chance)}
        for copies, row in enumerate(spread.exactly if spread else ())
        for seen, chance in zip(spread.seen if spread else (), row, strict=True)
    ]
    return {"axes": [], "chances": chances, "spread": exactly}


@_grids.register
def _lands(reply: Lands) -> dict[str, Table]:
    rows = [
        {"lands": lands, "turn": turn, "chance": float(chance)}
        for lands, row in enumerate(reply.by_turn, 1)
        for turn, chance in zip(reply.turns, row, strict=True)
    ]
    return {"by_turn": rows}


@_grids.register
def _opening_hand(reply: OpeningHand) -> dict[str, Table]:
    rows = [
        {"model": model, "lands": lands, "exact": exact, "simulated": simulated, "margin": margin}
        for model, spread in reply.models.items()
        for lands, (exact, simulated, margin) in enumerate(
            zip(spread.exact, spread.simulated, spread.margin, strict=True)
        )
    ]
    return {"models": rows}


@_grids.register
def _sources(reply: Sources) -> dict[str, Table]:
    grid = [
        {"sources": sources} | {cost: _plain(chances[place]) for cost, chances in reply.grid.items()}
        for place, sources in enumerate(reply.sources)
    ]
    return {"needed": [{"cost": cost, "sources": needed} for cost, needed in reply.needed.items()], "grid": grid}
