"""How the simulator's classes become flat records, and its functions machine code.

A record is passed as one pointer, and nothing is allocated while games are played. With `NUMBA_DISABLE_JIT=1` the same
functions run as plain Python on the same records.
"""

import mmap
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

Byte = Annotated[int, np.dtype("u1")]
Short = Annotated[int, np.dtype("u2")]
"""Unsigned numbers wrap below zero, so these two are only stored and compared. Read one, or a `Small`, with `whole`."""
Small = Annotated[int, np.dtype("i2")]
Single = Annotated[float, np.dtype("f4")]

_SCALARS: dict[type, np.dtype[Any]] = {int: np.dtype("i8"), bool: np.dtype("?"), float: np.dtype("f8")}

COMPILED: list[Callable[..., Any]] = []
"""Numba is told of these when the simulator is loaded."""

whole = cast(Callable[[int], int], np.int64)
single = cast(Callable[[float], float], np.float32)


@cache
def dtype_of(annotation: Any) -> np.dtype[Any]:
    """A class is a record of its annotated fields. `Annotated[list[T], n]` is n of T, in place."""
    if get_origin(annotation) is Annotated:
        items, detail = get_args(annotation)
        return detail if isinstance(detail, np.dtype) else np.dtype((dtype_of(get_args(items)[0]), (detail,)))
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    # In plain Python a field such as `size` would be hidden by NumPy's own attribute.
    assert not any(hasattr(np.record, name) for name in annotation.__annotations__), annotation
    return np.dtype([(name, dtype_of(field)) for name, field in annotation.__annotations__.items()], align=True)


def blank(layout: Any) -> Any:
    """A record of zeros. The system gives it memory only where it is written to."""
    memory = mmap.mmap(-1, dtype_of(layout).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, dtype_of(layout)).view(np.recarray)[0]


def compiled(function: F) -> F:
    """Compiled code may call it."""
    COMPILED.append(function)
    return function
