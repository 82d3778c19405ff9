"""A reply as plain figures and tables. Lists of records are tables as they stand; grids are laid out here."""

from collections.abc import Iterator
from fractions import Fraction
from functools import singledispatch
from typing import Any

from pydantic import BaseModel

from deckodds.interface.result import Table
from deckodds.tools.calculator.sweep import Sweep
from deckodds.tools.lands import Lands
from deckodds.tools.opening_hand import OpeningHand
from deckodds.tools.sources import Sources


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
