"""The one verdict on a deck's land count, and Frank Karsten's 2022 estimate, which it leans on."""

from pydantic import Field

from deckodds.cards.index import load_index
from deckodds.cards.record import COMPANION
from deckodds.language.steps.roles import role
from deckodds.schema.fields import Reply
from deckodds.tools.deck.prepared import PreparedList

_CHEAP = 2
_FOR_A_CHEAP_SPELL, _FOR_A_COMPANION = 0.28, 0.27
_CARDS_FOR_A_LAND_OF_SLACK = 60


class LandVerdict(Reply):
    now: int
    after_swaps: int = Field(description="In the advised list.")
    advised: int
    formula: float = Field(description="Frank Karsten's 2022 estimate.")
    sound: tuple[int, int] = Field(description="The counts near `formula`, and on to `advised`.")


def land_verdict(old: PreparedList, new: PreparedList, by_formula: bool, ran_out: bool = False) -> LandVerdict:
    """It is the advised list's count. But the formula decides for a goal that is only mana, and where the swaps ran
    out on their way to it.
    """
    now, after = (each.deck.count(each.deck.of_type("Land")) for each in (old, new))
    near = lands_by_formula(old)
    advised = near if by_formula or (ran_out and min(now, near) < after < max(now, near)) else after
    fewest, most = _near_the_formula(old)
    sound = min(fewest, advised), max(most, advised)
    return LandVerdict(now=now, after_swaps=after, advised=advised, formula=karstens_estimate(old), sound=sound)


def lands_by_formula(prepared: PreparedList) -> int:
    """The count near the formula that is nearest to the list's. An unknown card may be a land."""
    deck, (fewest, most) = prepared.deck, _near_the_formula(prepared)
    may_be_lands = sum(card.have for card in deck.cards if not (card.types or card.cost))
    return min(max(deck.count(deck.of_type("Land")), fewest - may_be_lands), most)


def _near_the_formula(prepared: PreparedList) -> tuple[int, int]:
    size, estimate = prepared.deck.size, round(karstens_estimate(prepared))
    slack = max(1, round(size / _CARDS_FOR_A_LAND_OF_SLACK))
    fewest = min(estimate - slack, round(karstens_estimate(prepared, usual_costs_only=True)))
    return min(max(1, fewest), size - 1), max(1, min(estimate + slack, size - 1))


def karstens_estimate(prepared: PreparedList, usual_costs_only: bool = False) -> float:
    """`usual_costs_only` leaves out of the mean those spells that are seldom cast for their printed cost."""
    deck = prepared.deck
    unusual = {spell.card.name for spell in prepared.spells if usual_costs_only and not spell.is_meant}
    counted = [card for card in deck.cards if not (card.is_land or card.name in unusual)]
    spells = [(card.have, card.mana_value) for card in counted if card.mana_value is not None]
    if usual_costs_only and not spells:
        return karstens_estimate(prepared)
    mean = sum(copies * value for copies, value in spells) / max(1, sum(copies for copies, _ in spells))
    helpers = deck.cards_in(role("ramp", deck.cards).rows | role("draw", deck.cards).rows)
    cheap = sum(card.have for card in helpers if not card.is_land and (card.mana_value or 0) <= _CHEAP)
    if deck.size == 99:
        return 31.42 + 3.13 * mean - _FOR_A_CHEAP_SPELL * cheap
    for_sixty = 19.59 + 1.90 * mean + (_FOR_A_COMPANION if _has_companion(prepared) else 0)
    return for_sixty * deck.size / 60 - _FOR_A_CHEAP_SPELL * cheap


def _has_companion(prepared: PreparedList) -> bool:
    """Lists put it in the sideboard."""
    known = (load_index().find(card.name) for card in prepared.read.sideboard)
    return any(facts and COMPANION in facts.roles for facts in known)
