"""The sets of cards that a deck's steps look at, with a bit for each use of each."""

from collections import defaultdict
from collections.abc import Callable
from typing import Literal

from deckodds.engine.best.parts import Trait
from deckodds.model.condition import Rows

Use = Literal[
    "find", "fetch", "put", "discard", "in hand", "most in hand", "in play", "most in play", "enchant", "trigger",
    "sacrifice", "return", "spell",
]  # fmt: skip
"""`find` looks in the library; `fetch` and `put` bring a card into play from the library and from the hand."""

_OF_CARDS_IN_PLAY = ("in play", "most in play", "enchant", "trigger", "sacrifice", "return")


class Sets:
    def __init__(self, in_play: Callable[[Rows], Rows]) -> None:
        """`in_play` gives the rows that a set holds once they are in play."""
        self._in_play = in_play
        self._bits: dict[tuple[Rows, Use], int] = {}
        self._by_use: dict[Use, int] = defaultdict(int)

    def __len__(self) -> int:
        return len(self._bits)

    def bit(self, rows: Rows, use: Use) -> int:
        rows = self._in_play(rows) if use in _OF_CARDS_IN_PLAY else rows
        bit = self._bits.setdefault((rows, use), Trait.FIRST_SET << len(self._bits))
        self._by_use[use] |= bit
        return bit

    def holding(self, rows: Rows) -> int:
        """The sets that hold any of these rows."""
        return sum(bit for (held, _), bit in self._bits.items() if held & rows)

    def used_to(self, *uses: Use) -> int:
        return sum(self._by_use[use] for use in uses)


class Uses:
    """A deck's sets and traits, in the groups that the search asks about."""

    def __init__(self, sets: Sets) -> None:
        self.in_library = sets.used_to("find", "fetch")
        self.put = sets.used_to("put")
        self.entering = sets.used_to("fetch", "put")
        self.discard = sets.used_to("discard")
        self.in_hand_checks = sets.used_to("in hand", "most in hand")
        self.most_in_hand = sets.used_to("most in hand")
        self.sacrifice = sets.used_to("sacrifice")
        self.bounce = sets.used_to("return")
        self.trigger = sets.used_to("trigger")
        self.enchant = sets.used_to("enchant")
        self.spell = sets.used_to("spell")
        self.helps_in_play = sets.used_to("in play", "enchant")
        self.hinders_in_play = sets.used_to("most in play", "sacrifice", "trigger")
        """Having such a card in play sooner may be worse."""
        self.may_spoil_a_tap = sets.used_to("sacrifice", "return", "most in play") | self.in_hand_checks
        self.in_play = self.helps_in_play | self.hinders_in_play | self.bounce
        self.loses_from_hand = Trait.RECYCLES | Trait.DUMPS_HAND | self.discard
        self.hinders_in_hand = Trait.RECYCLES | Trait.COUNTS_HAND | self.most_in_hand
        """With these about, one more card in hand may be worse."""
        self.looks_at_hand = self.loses_from_hand | Trait.COUNTS_HAND | self.in_hand_checks | self.put
