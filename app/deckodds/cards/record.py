"""What the index knows about one card, and the line that holds it."""

from dataclasses import dataclass
from functools import lru_cache

from deckodds.errors import DeckoddsError
from deckodds.model.mana import Cost, read_cost

FETCHES, COMMANDER_COLOURS, OTHER_LANDS = "fetch", "commander", "lands"
LEADER, PARTNER, COMPANION = "L", "P", "C"


@dataclass(frozen=True, slots=True)
class CardFacts:
    name: str
    types: tuple[str, ...]
    cost: Cost | None = None
    identity: str = ""
    """The colour identity, which Command Tower asks of a commander."""
    other_names: tuple[str, ...] = ()
    """Faces, front first, and digital names."""
    roles: str = ""
    """LEADER: it can be a commander. PARTNER: it can be one of two. COMPANION: it can be a companion."""
    produces: str | None = None
    """The colours that it makes in any deck. None for a card that is no land and makes no mana."""
    tapped: bool = False
    borrows: str = ""
    """Where the deck gives it further colours from: FETCHES, COMMANDER_COLOURS or OTHER_LANDS."""
    reaches: tuple[str, ...] = ()
    """The lands that it borrows from have one of these types, and are basic if "Basic" is among them."""
    assumption: str = ""

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)

    @property
    def is_land(self) -> bool:
        return "Land" in self.types


def to_line(facts: CardFacts) -> str:
    fields = (
        facts.name,
        "|".join(facts.types),
        str(facts.cost or ""),
        facts.identity,
        "|".join(facts.other_names),
        facts.roles,
        "-" if facts.produces == "" else facts.produces or "",
        "T" if facts.tapped else "",
        facts.borrows,
        "|".join(facts.reaches),
        facts.assumption,
    )
    return "\t".join(fields).rstrip("\t")


def from_line(line: str) -> CardFacts:
    """Missing fields are empty and further ones are ignored, so that a field can be added within a format version."""
    fields = (line + "\t" * 10).split("\t")[:11]
    name, types, cost, identity, other_names, roles, produces, tapped, borrows, reaches, assumption = fields
    return CardFacts(
        name,
        _parts(types),
        readable_cost(cost),
        identity,
        _parts(other_names),
        roles,
        "" if produces == "-" else produces or None,
        bool(tapped),
        borrows,
        _parts(reaches),
        assumption,
    )


@lru_cache(maxsize=2048)
def readable_cost(text: str) -> Cost | None:
    """None for no cost, and for the half and infinite mana of joke cards."""
    try:
        return read_cost(text) if text else None
    except DeckoddsError:
        return None


def _parts(field: str) -> tuple[str, ...]:
    return tuple(field.split("|")) if field else ()
