"""The lands of a deck's colours, ranked by what one copy would add when the cards are played."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pydantic import Field

from deckodds.engine.calculation import Sampling
from deckodds.engine.progress import LongWork, Progress
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES
from deckodds.requests.decks import build_deck, merged_rows
from deckodds.requests.schema import Reply
from deckodds.tools.deck.advice.alike_lands import lands_that_play_alike
from deckodds.tools.deck.prepared import PreparedList

if TYPE_CHECKING:
    from deckodds.tools.deck.advice.shuffles import Played

_HEAT_SEED, _FINAL_SEED = 4, 5
_HEAT_GAMES, _FINAL_GAMES = (9_000, 300, 1_000), (70_000, 2_000, 12_000)
_HEAT_COPIES = 4
_MOST_FINALISTS, _MOST_DONORS = 30, 6
_SHARE_FOR_HEATS = 0.55
_PERFECT_LAND = Card("A perfect land", 0, ("Land",), produces="WUBRGC")


class RankedLand(Reply):
    cards: list[str] = Field(description="Lands that play alike in this deck.")
    gain: float = Field(description="In the mean chance on curve, from one copy. Simulated.")
    margin: float
    produces: str = Field(description="The colours of the first.")


class LandRanking(Reply):
    """Prices and legality are not known."""

    in_place_of: str = Field(description="The land that the new list can best spare.")
    lands: list[RankedLand] = Field(description="The leaders, best first.")
    tried: int = Field(description="How many kinds of land were played.")


def rank_lands(prepared: PreparedList, steps: int) -> LongWork[LandRanking | None]:
    """None for a deck with no land to spare.

    One copy shows too little in a few games, so each kind first plays a heat with several. The leaders then play with
    one, on other shuffles.
    """
    budget, last_step = prepared.budget, prepared.budget.spent + steps
    yield Progress(0, "Finding the lands of your colours")
    donors = _spare_lands(prepared)
    if not donors:
        return None
    groups, heats = lands_that_play_alike(prepared), {}
    for place, group in enumerate(groups):
        left = last_step - budget.spent - int(steps * (1 - _SHARE_FOR_HEATS))
        heat = budget.within(left, partial(_play, prepared, group[0], donors, _HEAT_GAMES, _HEAT_SEED))
        if heat is None:
            break
        heats[place] = heat.mean
        leader = groups[max(heats, key=heats.__getitem__)][0].name
        yield Progress(1 - (last_step - budget.spent) / steps, f"Tried {place + 1} of {len(groups)} lands", leader)
    now = _play(prepared, _PERFECT_LAND, [], _FINAL_GAMES, _FINAL_SEED)
    alike: dict[bytes, tuple[Played, list[Card]]] = {}
    for place in sorted(heats, key=lambda place: -heats[place])[:_MOST_FINALISTS]:
        land = groups[place][0]
        final = partial(_play, prepared, land, donors[:1], _FINAL_GAMES, _FINAL_SEED)
        if (games := budget.within(last_step - budget.spent, final)) is None:
            break
        # Kinds whose every game went the same way differ in nothing that counts here.
        alike.setdefault(games.by_game.tobytes(), (games, []))[1].extend(groups[place])
        leader = max(alike.values(), key=lambda kind: kind[0].mean)[1][0].name
        yield Progress(1 - (last_step - budget.spent) / steps, f"Played one {land.name}", leader)
    ranked = sorted((_ranked(lands, games, now) for games, lands in alike.values()), key=lambda row: -row.gain)
    return LandRanking(in_place_of=donors[0], lands=ranked, tried=len(heats))


def _ranked(lands: list[Card], games: "Played", now: "Played") -> RankedLand:
    """A land of more colours than are needed has a drawback to pay for them, so the plainest is named first."""

    def oddness(land: Card) -> tuple[int, bool, bool, str]:
        return len(land.produces or ""), bool(land.uncounted or land.assumption), bool(land.does), land.name

    lands = sorted(lands, key=oddness)
    names, produces = [land.name for land in lands], lands[0].produces or ""
    return RankedLand(cards=names, gain=games.mean - now.mean, margin=games.margin_against(now), produces=produces)


def _spare_lands(prepared: PreparedList) -> list[str]:
    """A few copies, those that a perfect land would best replace first. They are basics, if the deck has any."""
    lands = [card for card in prepared.deck.cards if card.have and card.is_land and not card.cost]
    lands = [card for card in lands if "Basic" in card.types] or lands
    lands = sorted(lands, key=lambda card: -card.have)[:_MOST_DONORS]
    if len(lands) > 1:
        lands.sort(key=lambda card: -_play(prepared, _PERFECT_LAND, [card.name], _FINAL_GAMES, _HEAT_SEED).mean)
    return [card.name for card in lands for _ in range(card.have)][:_HEAT_COPIES]


def _play(prepared: PreparedList, land: Card, out: list[str], effort: tuple[int, int, int], seed: int) -> "Played":
    """With a copy of the land for each that goes out."""
    from deckodds.tools.deck.advice.shuffles import Effort, play_spells

    read, leaving = prepared.read, Counter(map(fold, out))
    rows = [replace(card, have=card.have - leaving[key]) for key, card in merged_rows(read.stated).items()]
    rows.append(replace(land if land is _PERFECT_LAND else Card(land.name, 0), have=len(out)))
    deck = build_deck(rows, read.commanders, prepared.deck.size, GAMES[read.game], prepared.budget)
    sampling = Sampling(Effort(*effort).games_for(prepared), seed)
    return play_spells(prepared.with_deck(deck), prepared.played_deck, sampling)
