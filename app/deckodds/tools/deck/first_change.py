"""The report's one piece of advice: the land count if that is well off, else the basics, a colour or nothing."""

from collections import Counter

from deckodds.model.mana import BASIC_LANDS, COLOUR_NAMES
from deckodds.query.roles import role
from deckodds.tools.deck.advice.land_formula import karstens_estimate
from deckodds.tools.deck.basic_swap import worthwhile_swap
from deckodds.tools.deck.mana import Colour
from deckodds.tools.deck.prepared import PreparedList, WantedSpell
from deckodds.tools.deck.troubles import COLOURS, FLOOD, SCREW, Trouble
from deckodds.wording import report as words
from deckodds.wording.report import Figure, Finding

_SMALLEST_DECK = 30
_WELL_AWAY = 0.05
"""From Karsten's estimate, as a share of the deck: three lands in sixty cards."""
_MUCH_SCREW, _MUCH_SCREW_WITH_MULLIGANS, _MUCH_FLOOD, _MUCH_OFF_COLOUR = 0.17, 0.08, 0.10, 0.10
_BUILT_ON_HELPERS = 0.25
_CHEAP = 2


def first_change(
    prepared: PreparedList, hardest: WantedSpell | None, troubles: list[Trouble], colours: list[Colour], is_played: bool
) -> Finding:
    deck, rates = prepared.deck, {trouble.name: trouble.rate for trouble in troubles}
    lands = deck.count(deck.of_type("Land"))
    estimate = karstens_estimate(prepared) if deck.size >= _SMALLEST_DECK else None
    if estimate is not None and (finding := _land_count(prepared, lands, estimate, rates)):
        return finding
    prepared.budget.allow_long_work()
    swaps = prepared.budget.extra(lambda: worthwhile_swap(prepared, is_played), 0.5)
    is_off_colour = COLOURS in rates and rates[COLOURS].chance >= _MUCH_OFF_COLOUR
    short = _scarcest_colour(colours, hardest) if hardest and is_off_colour else None
    if swaps and swaps.found:
        is_mended = short and swaps.found.changes.get(BASIC_LANDS[short.colour], 0) > 0
        return words.swap_basics(*swaps.found, COLOUR_NAMES[short.colour] if short and not is_mended else "")
    if hardest and short:
        return words.more_sources(COLOUR_NAMES[short.colour], hardest.card.name, short.sources, lands)
    return words.nothing_to_change(lands, estimate, weighed_basics=bool(swaps and swaps.had_choices))


def _land_count(prepared: PreparedList, lands: int, estimate: float, rates: dict[str, Figure]) -> Finding | None:
    """The formula and the games must agree. Mana spent is no guide: with no opponent it peaks at far too many lands."""
    deck = prepared.deck
    well_away = _WELL_AWAY * deck.size
    may_be_lands = sum(card.have for card in deck.cards if not (card.types or card.cost))
    much_screw = _MUCH_SCREW_WITH_MULLIGANS if prepared.deal.mulligan else _MUCH_SCREW
    if estimate - lands - may_be_lands >= well_away and SCREW in rates and rates[SCREW].chance >= much_screw:
        helpers = _helpers(prepared)
        return words.too_few_lands(
            lands, estimate, rates[SCREW], helpers if helpers >= _BUILT_ON_HELPERS * deck.size else 0
        )
    if lands - estimate >= well_away and FLOOD in rates and rates[FLOOD].chance >= _MUCH_FLOOD and not may_be_lands:
        return words.too_many_lands(lands, estimate, rates[FLOOD])
    return None


def _helpers(prepared: PreparedList) -> int:
    """The spells that let a deck run few lands."""
    deck = prepared.deck
    useful = deck.cards_in(role("ramp", deck.cards).rows | role("draw", deck.cards).rows)
    cheap = {card.name for card in useful if (card.mana_value or 0) <= _CHEAP}
    return sum(card.have for card in deck.cards if not card.is_land and (card.name in cheap or card.cost_varies))


def _scarcest_colour(colours: list[Colour], spell: WantedSpell) -> Colour | None:
    """Of those that have fewer sources than they want, the one with the fewest for each of the spell's pips."""
    pips = Counter(pip for pip in spell.cost.pips if pip in COLOUR_NAMES)
    short = [each for each in colours if each.colour in pips and each.sources < (each.wants or 0)]
    return min(short, key=lambda each: each.sources / pips[each.colour], default=None)
