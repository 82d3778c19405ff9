"""The report's one piece of advice: the land count if that is well off, else the basics, a colour or nothing."""

from typing import NamedTuple

from deckodds.engine.progress import finished
from deckodds.model.mana import COLOUR_NAMES
from deckodds.query.roles import role
from deckodds.tools.deck.advice.candidates import land_choices
from deckodds.tools.deck.advice.exact_base import best_by_lands
from deckodds.tools.deck.advice.land_formula import karstens_estimate
from deckodds.tools.deck.mana import colour_targets
from deckodds.tools.deck.on_curve import chances_to_pay, mean_chance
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
_WORTH_A_SWAP = 0.005
_STEPS_FOR_BASICS = 1_500_000


class FirstChange(NamedTuple):
    finding: Finding
    is_land_count: bool = False


def first_change(prepared: PreparedList, main: list[WantedSpell], troubles: list[Trouble]) -> FirstChange:
    deck, rates = prepared.deck, {trouble.name: trouble.rate for trouble in troubles}
    lands = deck.count(deck.of_type("Land"))
    estimate = karstens_estimate(prepared) if deck.size >= _SMALLEST_DECK else None
    if estimate is not None and (finding := _land_count(prepared, lands, estimate, rates)):
        return FirstChange(finding, is_land_count=True)
    prepared.budget.allow_long_work()
    swap = prepared.budget.extra(lambda: _best_basics(prepared), 0.5)
    if swap and swap.is_worthwhile:
        return FirstChange(words.swap_basics(*swap))
    is_off_colour = COLOURS in rates and rates[COLOURS].chance >= _MUCH_OFF_COLOUR
    short = _shortest_colour(prepared, main) if is_off_colour else None
    return FirstChange(short or words.nothing_to_change(lands, estimate, weighed_basics=swap is not None))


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


class _Swap(NamedTuple):
    changes: dict[str, int]
    before: Figure
    after: Figure

    @property
    def is_worthwhile(self) -> bool:
        return self.after.chance - self.before.chance >= _WORTH_A_SWAP + (self.after.margin or 0)


def _best_basics(prepared: PreparedList) -> _Swap | None:
    """Found without mulligans, which is quick, and then scored under the report's own rule."""
    choices = land_choices(prepared, None)
    if len(choices.rows) < 2 or not sum(choices.now) or not prepared.spells:
        return None
    search = best_by_lands(choices, None, prepared.deal.without_mulligans(), _STEPS_FOR_BASICS)
    best, spells = finished(search).leaders[0], prepared.spells
    if best == choices.now:
        return _Swap({}, Figure(0), Figure(0))
    means = []
    for deck in (prepared.deck, choices.deck_with(best)):
        chances = chances_to_pay([spell.want for spell in spells], deck, prepared.deal, prepared.budget)
        margins = [paying.margin for paying in chances.values() if paying.margin]
        means.append(Figure(mean_chance(spells, chances), max(margins, default=None)))
    return _Swap({name: new - old for name, old, new in zip(choices.names, choices.now, best, strict=True)}, *means)


def _shortest_colour(prepared: PreparedList, main: list[WantedSpell]) -> Finding | None:
    colours = colour_targets(prepared.deck, main, prepared.deal, prepared.budget)
    short = max(colours, key=lambda colour: (colour.wants or 0) - colour.sources, default=None)
    if not (short and short.wants and short.wanted_by and short.wants > short.sources):
        return None
    return words.more_sources(COLOUR_NAMES[short.colour], short.wanted_by, short.wants, short.sources)
