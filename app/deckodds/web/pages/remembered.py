"""The last few slow results, so that sorting a table or dealing a hand does not play a deck's games again.

Each result depends on its key alone, so a server that lacks one only takes longer.
"""

import hashlib
from collections import OrderedDict
from threading import Lock
from typing import Any, TypeVar

from deckodds.engine.progress import LongWork

T = TypeVar("T")

_MOST = 96

_results: OrderedDict[bytes, Any] = OrderedDict()
_lock = Lock()


def _digest(key: object) -> bytes:
    return hashlib.sha256(ascii(key).encode()).digest()


def remembered(key: object, work: LongWork[T]) -> LongWork[T]:
    """The key is made of strings and numbers."""
    digest = _digest(key)
    with _lock:
        if digest in _results:
            _results.move_to_end(digest)
            known: T = _results[digest]
            return known
    result = yield from work
    with _lock:
        _results[digest] = result
        if len(_results) > _MOST:
            _results.popitem(last=False)
    return result
