"""How many sources of a colour each cost needs, by the method of Frank Karsten's 2022 tables."""

from typing import Annotated

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine import SourceCurve, bar_for
from deckodds.errors import DeckoddsError
from deckodds.model.game import GAMES, Deal
from deckodds.schema.decks import DeckSize, LandCopies, MagicGame, land_deck
from deckodds.schema.fields import Chance, Percent, Reply, Request, Shown
from deckodds.schema.forms import link_to

_MOST_PIPS, _MOST_MANA = 4, 7
_GRID_ROWS = 60

COSTS = {
    f"{mana - pips or ''}{'C' * pips}": (pips, mana)
    for pips in range(1, _MOST_PIPS + 1)
    for mana in range(pips, _MOST_MANA + 1)
}
"""Each cost's pips and mana value."""


class SourcesRequest(Request):
    deck_size: DeckSize = 60
    lands: LandCopies = 25
    game: MagicGame = "magic"
    bar: Annotated[Percent, Shown("Bar at one mana (%)")] = Field(
        90, description="The percentage that a one-mana spell must reach."
    )
    rise: Annotated[float, Field(ge=0, le=100, allow_inf_nan=False), Shown("Extra % per mana")] = Field(
        1, description="Points for each further mana."
    )


class Sources(Reply):
    needed: dict[str, int | None] = Field(description="By cost, as in `1CC`. Null where the deck has too few lands.")
    sources: list[int]
    grid: dict[str, list[Chance | None]] = Field(description="By cost, the chance with each number in `sources`.")
    permalink: str | None = None


def sources(request: SourcesRequest, budget: Budget) -> Sources:
    """The sources of a colour that each cost needs."""
    deck, deal = land_deck(request.deck_size, request.lands), Deal(GAMES[request.game])
    if deck.size < deal.seen_by(_MOST_MANA):
        message = (
            f"The table runs to turn {_MOST_MANA}, which takes {deal.seen_by(_MOST_MANA)} cards. Use a larger deck."
        )
        raise DeckoddsError("bad_input", message, "deck_size")
    if not request.lands:
        raise DeckoddsError("bad_input", "With no lands there are no sources to count. Give the deck some.", "lands")
    costs = {
        cost: (mana, SourceCurve(deck.size, request.lands, deal, pips, mana, budget))
        for cost, (pips, mana) in COSTS.items()
    }
    counts = list(range(request.lands, 0, -(request.lands // _GRID_ROWS + 1)))[::-1]
    return Sources(
        needed={cost: curve.fewest(bar_for(mana, request.bar, request.rise)) for cost, (mana, curve) in costs.items()},
        sources=counts,
        grid={cost: list(map(curve.chance, counts)) for cost, (_, curve) in costs.items()},
        permalink=link_to("/sources", request),
    )
