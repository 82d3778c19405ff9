"""The lands of a deck's colours, ranked by what one copy would add when the cards are played."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial

from pydantic import Field

from deckodds.cards.index import CardIndex, load_index
from deckodds.cards.record import COMMANDER_COLOURS, CardFacts
from deckodds.engine import LongWork, Progress, Sampling
from deckodds.language.steps.roles import developing_ways
from deckodds.model.abilities import Ability, AddMana, Way, mana_ability, mana_made
from deckodds.model.deck import Card, fold
from deckodds.model.mana import ANY_COLOUR, BASIC_LANDS
from deckodds.schema.decks import merged_rows
from deckodds.schema.fields import Reply
from deckodds.tools.deck.advice.candidates import colours_wanted, usual_most
from deckodds.tools.deck.advice.differences import Effort, Played, games_within, play_spells
from deckodds.tools.deck.prepared import PreparedList

_HEAT_SEED, _FINAL_SEED = 4, 5
_HEAT, _FINAL = Effort(9_000, 300, 1_000), Effort(70_000, 2_000, 12_000)
_FEWEST_RUNS, _HEATS_A_FINAL = 16, 4
"""Where games are dear, as with many colours and costs, a final gets this part of the steps, and a heat this of it."""
_HEAT_COPIES = 4
_MOST_FINALISTS, _MOST_DONORS = 30, 6
_SHARE_FOR_HEATS = 0.55
_PERFECT_LAND = Card("A perfect land", 0, ("Land",), produces="WUBRGC")

_STEPS_TO_READ_THE_INDEX = 400_000
_SHARE_OF_SPELLS = 0.25
"""A land whose mana is only for some spells is worth trying if they are so many of the deck's."""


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
    pilot = partial(_play, prepared, _PERFECT_LAND, [], seed=_HEAT_SEED)
    final_games = games_within(steps // _FEWEST_RUNS, _FINAL.games_for(prepared), pilot, budget)
    heat_games = min(_HEAT.games_for(prepared), final_games // _HEATS_A_FINAL)
    donors = _spare_lands(prepared, final_games // 3)
    if not donors:
        return None
    groups, heats = lands_that_play_alike(prepared), {}
    for place, group in enumerate(groups):
        left = last_step - budget.spent - int(steps * (1 - _SHARE_FOR_HEATS))
        heat = budget.within(left, partial(_play, prepared, group[0], donors, heat_games, _HEAT_SEED))
        if heat is None:
            break
        heats[place] = heat.mean
        leader = groups[max(heats, key=heats.__getitem__)][0].name
        yield Progress(1 - (last_step - budget.spent) / steps, f"Tried {place + 1} of {len(groups)} lands", leader)
    now = _play(prepared, _PERFECT_LAND, [], final_games, _FINAL_SEED)
    alike: dict[bytes, tuple[Played, list[Card]]] = {}
    for place in sorted(heats, key=lambda place: -heats[place])[:_MOST_FINALISTS]:
        land = groups[place][0]
        final = partial(_play, prepared, land, donors[:1], final_games, _FINAL_SEED)
        if (games := budget.within(last_step - budget.spent, final)) is None:
            break
        # Kinds whose every game went the same way differ in nothing that counts here.
        alike.setdefault(games.by_game.tobytes(), (games, []))[1].extend(groups[place])
        leader = max(alike.values(), key=lambda kind: kind[0].mean)[1][0].name
        yield Progress(1 - (last_step - budget.spent) / steps, f"Played one {land.name}", leader)
    ranked = sorted((_ranked(lands, games, now) for games, lands in alike.values()), key=lambda row: -row.gain)
    return LandRanking(in_place_of=donors[0], lands=ranked, tried=len(heats))


def _ranked(lands: list[Card], games: Played, now: Played) -> RankedLand:
    """A land of more colours than are needed has a drawback to pay for them, so the plainest is named first."""

    def oddness(land: Card) -> tuple[bool, int, bool, str]:
        return bool(land.uncounted or land.assumption), len(land.produces or ""), bool(land.does), land.name

    lands = sorted(lands, key=oddness)
    names, produces = [land.name for land in lands], lands[0].produces or ""
    return RankedLand(cards=names, gain=games.mean - now.mean, margin=games.margin_against(now), produces=produces)


def _spare_lands(prepared: PreparedList, games: int) -> list[str]:
    """A few copies, those that a perfect land would best replace first. They are basics, if the deck has any."""
    lands = [card for card in prepared.deck.cards if card.have and card.is_land and not card.cost]
    lands = [card for card in lands if "Basic" in card.types] or lands
    lands = sorted(lands, key=lambda card: -card.have)[:_MOST_DONORS]
    if len(lands) > 1:
        lands.sort(key=lambda card: -_play(prepared, _PERFECT_LAND, [card.name], games, _HEAT_SEED).mean)
    return [card.name for card in lands for _ in range(card.have)][:_HEAT_COPIES]


def _play(prepared: PreparedList, land: Card, out: list[str], games: int, seed: int) -> Played:
    """With a copy of the land for each that goes out."""
    read, leaving = prepared.read, Counter(map(fold, out))
    rows = [replace(card, have=card.have - leaving[key]) for key, card in merged_rows(read.stated).items()]
    rows.append(replace(land if land is _PERFECT_LAND else Card(land.name, 0), have=len(out)))
    return play_spells(prepared.with_rows(rows, prepared.deck.size), prepared.played_deck, Sampling(games, seed))


def lands_that_play_alike(prepared: PreparedList) -> list[list[Card]]:
    """The likeliest groups come first, in case the steps run out."""
    prepared.budget.spend(_STEPS_TO_READ_THE_INDEX)
    wanted = colours_wanted(prepared)
    allowed = set("".join(card.identity or card.colours for card in prepared.deck.commanders)) or wanted
    full = {fold(card.name) for card in prepared.deck.cards if card.have >= usual_most(card, prepared)}
    offered = [land for land in _lands(load_index()) if set(land.identity) <= allowed and fold(land.name) not in full]
    offered = [land for land in offered if prepared.deck.commanders or land.borrows != COMMANDER_COLOURS]
    groups: dict[object, list[Card]] = {}
    for land in _in_this_deck([land for land in offered if _may_fix(land, wanted)], prepared):
        makes = wanted & set(land.produces or "")
        if len(makes) >= min(2, len(wanted)) or _has_mana_for_this_deck(land, prepared):
            groups.setdefault(_likeness(land, makes, prepared), []).append(land)
    return sorted(
        groups.values(), key=lambda group: (bool(group[0].tapped), -len(wanted & set(group[0].produces or "")))
    )


@lru_cache(maxsize=1)
def _lands(index: CardIndex) -> list[CardFacts]:
    """Without basics, lands that are also spells, and Arena's rebalanced copies."""
    lands = (card for card in index if card.is_land and not card.cost)
    return [land for land in lands if "Basic" not in land.types and not land.name.startswith("A-")]


def _may_fix(land: CardFacts, wanted: set[str]) -> bool:
    makes_enough = len(wanted & set(land.produces or "")) >= min(2, len(wanted))
    return makes_enough or bool(land.borrows or _makes_more_than_its_colours(land.does))


def _makes_more_than_its_colours(does: str) -> bool:
    """Any colour, or several colourless, for no more than a tap."""
    abilities = [ability for way in developing_ways(does) for ability in way.mana_abilities]
    made = [mana_made(each).mana for each in abilities if not (each.cost or each.further_costs or each.checks)]
    return any(bundle == (ANY_COLOUR,) or bundle[:2] == ("C", "C") for mana in made for bundle in mana)


def _in_this_deck(lands: list[CardFacts], prepared: PreparedList) -> list[Card]:
    """With what they fetch, borrow and pay for worked out."""
    roomy = prepared.with_rows([*prepared.read.stated, *(Card(land.name, 0) for land in lands)])
    names = {land.name for land in lands}
    return [card for card in roomy.played_deck.cards if card.name in names]


def _has_mana_for_this_deck(land: Card, prepared: PreparedList) -> bool:
    if not _makes_more_than_its_colours(land.does or ""):
        return False
    deck = prepared.deck
    made = [mana_made(ability) for way in land.ways for ability in way.mana_abilities]
    limited = [mana.only_for.rows for mana in made if mana.only_for]
    spells = (1 << len(deck.cards) - 1) - 1 & ~deck.of_type("Land")
    return not limited or any(deck.count(rows & spells) >= _SHARE_OF_SPELLS * deck.count(spells) for rows in limited)


def _likeness(land: Card, makes: set[str], prepared: PreparedList) -> object:
    types = frozenset(land.types) & set(BASIC_LANDS.values())
    ways = developing_ways(land.does or "")
    if land.borrows and land.borrows.lender == "fetch":
        held = {kind for card in prepared.deck.cards if card.is_land and card.have for kind in card.types}
        is_free = any(not (each.cost and each.cost.mana_value) for way in ways for each in _searches(way))
        return frozenset(land.borrows.reaches) & held, land.tapped, is_free
    return frozenset(makes), land.tapped, frozenset(map(_beyond_its_colours, ways)) - {Way()}, types


def _searches(way: Way) -> list[Ability]:
    return [ability for ability in way.abilities if Way(abilities=(ability,)).searches]


def _beyond_its_colours(way: Way) -> Way:
    """Without the plain taps for one mana, which `produces` already tells."""

    def is_plain(ability: Ability) -> bool:
        mana = mana_made(ability).mana
        return len(mana[0]) == 1 and ability == mana_ability(AddMana(mana))

    return replace(way, abilities=tuple(each for each in way.abilities if not (each.is_mana and is_plain(each))))
