"""A quick look for a swap of basic lands that is worth making. The full search is `advice.improve`."""

from typing import NamedTuple

from deckodds.engine.calculation import Sampling
from deckodds.engine.progress import finished
from deckodds.model.deck import Deck
from deckodds.tools.deck.advice.candidates import land_choices
from deckodds.tools.deck.advice.exact_base import best_by_lands
from deckodds.tools.deck.on_curve import chances_to_pay, mean_chance
from deckodds.tools.deck.prepared import PreparedList
from deckodds.wording.report import Figure

_MOST_SWAPS = (None, 2)
"""The best of all, and failing that a modest one."""
_WORTH_A_SWAP, _WORTH_WHEN_PLAYED = 0.005, 0.003
_MOST_A_COMMANDER_MAY_LOSE = 0.01
_STEPS_FOR_A_SEARCH = 1_500_000


class BasicSwap(NamedTuple):
    changes: dict[str, int]
    before: Figure
    after: Figure
    """Both are the mean chance on curve by lands alone."""
    played_gain: float | None


class SwapSearch(NamedTuple):
    had_choices: bool
    found: BasicSwap | None = None


def worthwhile_swap(prepared: PreparedList, is_played: bool) -> SwapSearch:
    """It is found without mulligans, which is quick, and then scored under the report's own rule."""
    choices = land_choices(prepared, None)
    if len(choices.rows) < 2 or not sum(choices.now) or not prepared.spells:
        return SwapSearch(had_choices=False)
    roomy, tried = choices.prepared, {choices.now}
    for most in _MOST_SWAPS:
        best = finished(best_by_lands(choices, most, roomy.deal.without_mulligans(), _STEPS_FOR_A_SEARCH)).leaders[0]
        if best in tried:
            break
        tried.add(best)
        deck = choices.deck_with(best)
        (before, leaders_before), (after, leaders_after) = _by_lands(roomy, roomy.deck), _by_lands(roomy, deck)
        if after.chance - before.chance < _WORTH_A_SWAP + (after.margin or 0):
            break
        if any(old - new > _MOST_A_COMMANDER_MAY_LOSE for old, new in zip(leaders_before, leaders_after, strict=True)):
            continue
        gain = _played_gain(roomy, deck) if is_played else None
        if gain is None or gain >= _WORTH_WHEN_PLAYED:
            changes = {name: new - old for name, old, new in zip(choices.names, choices.now, best, strict=True)}
            return SwapSearch(True, BasicSwap(changes, before, after, gain))
    return SwapSearch(had_choices=True)


def _by_lands(prepared: PreparedList, deck: Deck) -> tuple[Figure, list[float]]:
    """The mean chance on curve, and each commander's."""
    spells = prepared.spells
    chances = chances_to_pay([spell.want for spell in spells], deck, prepared.deal, prepared.budget)
    margin = max((paying.margin for paying in chances.values() if paying.margin), default=None)
    commanders = [float(chances[spell.want].chance) for spell in spells if spell.row is None]
    return Figure(mean_chance(spells, chances), margin), commanders


def _played_gain(prepared: PreparedList, deck: Deck) -> float:
    """On the same shuffles. Zero if it is inside the margin."""
    from deckodds.tools.deck.advice.shuffles import Effort, play_spells

    sampling = Sampling(Effort(games_a_deck=80_000, fewest=2_000, most=8_000).games_for(prepared))
    before, after = (play_spells(each, prepared.played_deck, sampling) for each in (prepared, prepared.with_deck(deck)))
    return after.mean - before.mean if after.beats(before) else 0
