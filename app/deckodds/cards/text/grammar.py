"""Tables of patterns. A `<slot>` in a pattern stands for a phrase, which has a reader of its own."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from deckodds.cards.text.printed import CardFace

T = TypeVar("T")


class UnreadError(Exception):
    """No pattern reads all of this text."""


class Note(NamedTuple):
    words: str
    is_damage: bool = False
    """What is left out could change only damage or life."""


@dataclass
class Scope:
    """What the words of one ability refer to, and what reading it has found so far."""

    face: CardFace
    quotes: list[str]
    read_granted: Callable[[CardFace], tuple[str, list[Note]]]
    """Gives the steps and notes of a token, a back, or an ability in quotes."""
    back: CardFace | None = None
    name: str = "its effect"
    """The ability, in a player's words."""
    is_trigger: bool = False
    is_optional: bool = False
    it: str = "it"
    """The steps' word for the text's "it": `it`, `that`, `host`, NOBODY, or nothing if they have none."""
    that: str = ""
    """The same for "that creature"."""
    them: str = ""
    player: str = ""
    """Whom "that player" means: `you`, `opponent`, `both` or NOBODY."""
    x: str = ""
    """What the steps' X holds: the text's `X`, the size of the `event`, whether it was `kicked`, or nothing of use."""
    has_moved: bool = False
    has_picked: bool = False
    before: tuple[str, ...] = ()
    """Steps that the clause in hand needs first, such as its target."""
    notes: tuple[Note, ...] = ()
    lacks_target: str = ""
    """Whose card it would need to aim at: `theirs`, or `anyone's` if you could harm your own."""

    def note(self, words: str, is_damage: bool = False) -> None:
        self.notes += (Note(words, is_damage),)

    def is_a(self, *types: str) -> bool:
        return not set(types).isdisjoint(self.face.types)


NOBODY = "nobody"
"""A card of the opponent's, who has none."""

Reader = Callable[[str, Scope], str]
Build = str | Callable[..., str]
"""A template of the pattern's named parts, or a function of the scope and those parts."""

_SLOTS: dict[str, tuple[str, Reader]] = {}


def slot(name: str, pattern: str = r"[^.]+?") -> Callable[[Reader], Reader]:
    """Patterns may then hold `<name>`, and `<name2>` for a second one."""

    def register(reader: Reader) -> Reader:
        _SLOTS[name] = pattern, reader
        return reader

    return register


class Patterns:
    """The first rule whose pattern fits the whole text, and whose slots can all be read, is the one meant."""

    def __init__(self, rules: dict[str, Build]) -> None:
        self._rules = rules
        self._compiled: list[tuple[re.Pattern[str], Build]] = []

    def read(self, text: str, scope: Scope) -> str:
        self._compiled = self._compiled or [(_compile(pattern), build) for pattern, build in self._rules.items()]
        for pattern, build in self._compiled:
            if (match := pattern.fullmatch(text)) and (found := attempt(scope, _built, match, build)) is not None:
                return found
        raise UnreadError


def _compile(pattern: str) -> re.Pattern[str]:
    def group(mark: re.Match[str]) -> str:
        return f"(?P<{mark[1]}{mark[2]}>{_SLOTS[mark[1]][0]})"

    return re.compile(re.sub(r"(?<!\?P)<([a-z]+)(\d?)>", group, pattern), re.I)


def _built(match: re.Match[str], build: Build, scope: Scope) -> str:
    parts = match.groupdict("")
    for name, words in parts.items():
        if words and (known := _SLOTS.get(name.rstrip("23"))):
            parts[name] = known[1](words, scope)
    return build.format(**parts) if isinstance(build, str) else build(scope, **parts)


def attempt(scope: Scope, read: Callable[..., str], *arguments: object) -> str | None:
    """None if the text is unread, and the scope is then as it was."""
    saved = vars(scope).copy()
    try:
        return read(*arguments, scope)
    except UnreadError:
        vars(scope).update(saved)
        return None


def need(found: T | None) -> T:
    """Give up on the text unless this holds."""
    if not found:
        raise UnreadError
    return found


def given(condition: object, steps: str) -> str:
    need(condition)
    return steps


def noting(steps: str, words: str, is_damage: bool = False) -> Build:
    """For a rule whose steps leave something out."""

    def build(scope: Scope, **parts: str) -> str:
        scope.note(words, is_damage)
        return steps.format(**parts)

    return build


def joined(*steps: str) -> str:
    return ", ".join(filter(None, steps))


def split(steps: str, separator: str = ",") -> list[str]:
    """At each separator that is in no brackets or quotes."""
    parts, depth, is_quoted = [""], 0, False
    for piece in re.split(r'([(),;"])', steps):
        is_quoted ^= piece == '"'
        depth += 0 if is_quoted else (piece == "(") - (piece == ")")
        if piece == separator and not depth and not is_quoted:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def by_sign(table: dict[str, str], text: str, flags: int = 0) -> str:
    """The value of the first pattern that is found in the text, or "" if none is."""
    return next((value for sign, value in table.items() if re.search(sign, text, flags)), "")
