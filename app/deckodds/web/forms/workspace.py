"""The workspace: what the user has typed on every page, which each page hands on whole to the next.

Each page has a desk, which holds its own input. What several pages have in common is a topic, such as the seat or the
list. A page shares a topic when the user changes it there, and every other page takes that up when it is next opened.
A page that was only looked at changes nothing, and nor does one that cannot show a topic.

It travels as one packed token, in a hidden field and in the links between pages, and is no part of a permalink.
"""

from typing import NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError

from deckodds import limits
from deckodds.schema.links import BrokenLinkError, State, as_pairs, from_pairs, packed, unpacked
from deckodds.web.forms.topics import GAME, OF_ONE_GAME, family_of

PARAMETER = "w"

_MOST_TOKENS = 20
_MOST_BYTES = 4 * limits.BODY_BYTES

_Pairs = list[tuple[str, str]]


class _Desk(BaseModel):
    typed: _Pairs
    topics: dict[str, _Pairs]
    """As the page last gave them, to tell which the user changes."""
    is_own: bool = False
    """False while the page holds only its example and what it took up."""
    read_at: int = 0


class _Shared(NamedTuple):
    value: _Pairs
    changed_at: int
    family: str = ""
    """Of the game that it was set in."""


class Workspace(BaseModel):
    desks: dict[str, _Desk] = Field(default_factory=dict)
    """By page, the last used last."""
    shared: dict[str, _Shared] = Field(default_factory=dict)
    clock: int = 0
    """Counts changes to topics."""

    @classmethod
    def from_tokens(cls, tokens: str) -> Self:
        """The first is a whole workspace. Any after it, parted by dots, come from pages that were opened without it."""
        first, *later = [cls._from_token(token) for token in tokens.split(".")[:_MOST_TOKENS]]
        for other in later:
            for page, desk in list(other.desks.items())[-1:]:
                if desk.is_own:
                    first._note_edits(page, desk.typed, desk.topics)
                else:
                    first.desks.setdefault(page, desk.model_copy(update={"read_at": 0}))
        return first

    @classmethod
    def _from_token(cls, token: str) -> Self:
        """A damaged token is an empty workspace. The page's own input does not depend on it."""
        try:
            workspace = cls.model_validate_json(unpacked(token, _MOST_BYTES))
            for desk in workspace.desks.values():
                from_pairs(desk.typed)
                from_pairs(desk.topics.get(GAME, []))
            for topic in workspace.shared.values():
                from_pairs(topic.value)
        except (BrokenLinkError, ValidationError):
            return cls()
        return workspace

    def token(self) -> str:
        return packed(self.model_dump_json(exclude_defaults=True).encode()) if self.desks else ""

    def short_token(self, most: int) -> str:
        """For a link, which has a longest length. The pages that were used longest ago make room."""
        fewer = self.model_copy(update={"desks": dict(self.desks)})
        while len(token := fewer.token()) > most and fewer.desks:
            del fewer.desks[next(iter(fewer.desks))]
        return token

    def typed_on(self, page: str) -> State | None:
        return from_pairs(self.desks[page].typed) if page in self.desks else None

    def is_own(self, page: str) -> bool:
        """Whether the user has typed on this page, or opened it by a link."""
        return page in self.desks and self.desks[page].is_own

    def holds_more_than(self, page: str) -> bool:
        """Whether it holds anything that this page's permalink does not."""
        desk = self.desks.get(page)
        return desk is None or len(self.desks) > 1 or not self.shared.keys() <= desk.topics.keys()

    def topic(self, name: str) -> State | None:
        return from_pairs(self.shared[name].value) if name in self.shared else None

    def news_for(self, page: str) -> dict[str, State]:
        """The topics that have changed since the page was last open, oldest first."""
        read_at = self.desks[page].read_at if page in self.desks else 0
        in_order = sorted(self.shared.items(), key=lambda item: item[1].changed_at)
        return {name: from_pairs(topic.value) for name, topic in in_order if topic.changed_at > read_at}

    def is_of_another_game(self, topic: str, game: State | None) -> bool:
        return topic in OF_ONE_GAME and self.shared[topic].family != family_of(game)

    def share(self, topic: str, value: State) -> None:
        self._share(topic, _sorted_pairs(value), self.topic(GAME))

    def note_arrival(self, page: str, state: State, topics: dict[str, State]) -> None:
        """The page has taken up its news. Nothing in it is an edit."""
        desk = _Desk(typed=_sorted_pairs(state), topics=_all_pairs(topics), is_own=self.is_own(page))
        desk.read_at = self.clock
        self._put_last(page, desk)

    def note_example(self, page: str, state: State, topics: dict[str, State]) -> None:
        """Looking at an example does not replace the user's own input."""
        self.desks.setdefault(page, _Desk(typed=_sorted_pairs(state), topics=_all_pairs(topics)))

    def note_edits(self, page: str, state: State, topics: dict[str, State]) -> None:
        self._note_edits(page, _sorted_pairs(state), _all_pairs(topics))

    def _note_edits(self, page: str, typed: _Pairs, topics: dict[str, _Pairs]) -> None:
        desk = self.desks.get(page) or _Desk(typed=[], topics={})
        for name, value in topics.items():
            if value != desk.topics.get(name, []):
                self._share(name, value, from_pairs(topics.get(GAME, [])))
                desk.read_at = self.clock
        desk.is_own = desk.is_own or typed != desk.typed
        desk.typed, desk.topics = typed, desk.topics | topics
        self._put_last(page, desk)

    def _share(self, topic: str, value: _Pairs, game: State | None) -> None:
        self.clock += 1
        self.shared[topic] = _Shared(value, self.clock, family_of(game))

    def _put_last(self, page: str, desk: _Desk) -> None:
        self.desks.pop(page, None)
        self.desks[page] = desk


def _sorted_pairs(state: State) -> _Pairs:
    """Equal states give equal pairs, in whatever order their fields were set."""
    return sorted(as_pairs(state), key=lambda pair: pair[0])


def _all_pairs(topics: dict[str, State]) -> dict[str, _Pairs]:
    return {name: _sorted_pairs(value) for name, value in topics.items()}
