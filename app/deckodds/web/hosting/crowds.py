"""Identical requests that overlap share one reply, so a link that a crowd opens is worked out once."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain
from queue import Empty, SimpleQueue
from typing import NamedTuple, cast

from flask import Response

from deckodds.web.hosting.lanes import FOLLOWERS, LOOK_SECONDS, ClientGone

IsGone = Callable[[], bool]


class _Head(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    is_streamed: bool


_Message = _Head | bytes | BaseException | None
"""A reply is its head, its parts and then None. An error takes the place of all that would have followed."""


@dataclass(eq=False)
class _Crowd:
    key: Hashable
    said: list[_Message] = field(default_factory=list)
    followers: list[SimpleQueue[_Message]] = field(default_factory=list)


class Crowds:
    def __init__(self) -> None:
        self._crowds: dict[Hashable, _Crowd] = {}
        self._lock = threading.Lock()

    @property
    def followers(self) -> int:
        return sum(len(crowd.followers) for crowd in list(self._crowds.values()))

    def reply(self, key: Hashable, respond: Callable[[IsGone], Response], is_gone: IsGone) -> Response:
        """The first request with this key calls `respond`, which is told when nobody at all is waiting any more."""
        inbox: SimpleQueue[_Message] = SimpleQueue()
        with self._lock:
            is_first = key not in self._crowds
            crowd = self._crowds.setdefault(key, _Crowd(key))
            if follows := not is_first and self.followers < FOLLOWERS:
                crowd.followers.append(inbox)
                for message in crowd.said:
                    inbox.put(message)
        if follows:
            return self._follow(crowd, inbox, is_gone)
        return self._lead(crowd, respond, is_gone) if is_first else respond(is_gone)

    def _lead(self, crowd: _Crowd, respond: Callable[[IsGone], Response], is_gone: IsGone) -> Response:
        with self._passing_on_errors(crowd):
            response = respond(lambda: is_gone() and self._disperse_if_alone(crowd))
        self._say(crowd, _Head(response.status_code, list(response.headers), response.is_streamed))
        parts = self._saying(crowd, response.iter_encoded())
        if not response.is_streamed:
            response.set_data(b"".join(parts))
            return response

        def finish() -> None:
            # The first client may have left before the end, which the others still want.
            with closing(response):
                while not self._disperse_if_alone(crowd) and next(parts, None) is not None:
                    pass

        # A server closes the stream that it is given, so it gets a view of the parts that cannot be closed.
        own = Response(chain(parts), response.status_code, response.headers)
        own.call_on_close(finish)
        return own

    def _saying(self, crowd: _Crowd, parts: Iterator[bytes]) -> Iterator[bytes]:
        with self._passing_on_errors(crowd):
            for part in parts:
                self._say(crowd, part)
                yield part
        self._say(crowd, None)

    @contextmanager
    def _passing_on_errors(self, crowd: _Crowd) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._say(crowd, None if isinstance(error, GeneratorExit) else error)
            raise

    def _say(self, crowd: _Crowd, message: _Message) -> None:
        with self._lock:
            crowd.said.append(message)
            for inbox in crowd.followers:
                inbox.put(message)
            if not isinstance(message, _Head | bytes):
                self._forget(crowd)

    def _disperse_if_alone(self, crowd: _Crowd) -> bool:
        with self._lock:
            if not crowd.followers:
                self._forget(crowd)
            return not crowd.followers

    def _forget(self, crowd: _Crowd) -> None:
        if self._crowds.get(crowd.key) is crowd:
            del self._crowds[crowd.key]

    def _follow(self, crowd: _Crowd, inbox: SimpleQueue[_Message], is_gone: IsGone) -> Response:
        messages = self._hearing(crowd, inbox, is_gone)
        head = next(messages, None)
        if not isinstance(head, _Head):
            raise ClientGone
        parts = cast(Iterator[bytes], messages)
        return Response(parts if head.is_streamed else b"".join(parts), head.status, head.headers)

    def _hearing(self, crowd: _Crowd, inbox: SimpleQueue[_Message], is_gone: IsGone) -> Iterator[_Head | bytes]:
        try:
            while not (inbox.empty() and is_gone()):
                with suppress(Empty):
                    message = inbox.get(timeout=10 * LOOK_SECONDS)
                    if isinstance(message, BaseException):
                        raise message
                    if message is None:
                        return
                    yield message
        finally:
            with self._lock:
                crowd.followers.remove(inbox)
