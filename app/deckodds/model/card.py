"""One row of a deck, with its rules as data."""

from dataclasses import dataclass

from deckodds.model.mana import Cost


@dataclass(frozen=True, slots=True)
class Card:
    """Every copy of one card, or of any group that the user treats as one."""

    name: str
    have: int
    types: tuple[str, ...] = ()
    cost: Cost | None = None
    produces: str | None = None
    """Colours, in the order WUBRGC. Empty: it makes no mana. None: not known, so a land pays generic costs only."""
    tapped: bool | None = None
    """None, for not stated, counts as untapped."""
    aliases: tuple[str, ...] = ()
    """Other names that a question may use: the card's faces and its full name."""
    assumption: str = ""
    """One sentence on what was assumed about a land whose mana or tapping depends on the game."""
    drawn: int = 0
    gone: int = 0

    @property
    def is_land(self) -> bool:
        return "Land" in self.types

    @property
    def mana_value(self) -> int | None:
        """None where nothing is known about the cost."""
        if self.cost is not None:
            return self.cost.mana_value
        return 0 if self.is_land or self.aliases else None
