"""How often a deck is short of mana, flooded or off colour, by lands alone."""

from fractions import Fraction
from typing import NamedTuple

from deckodds.engine.chance import exactly
from deckodds.model.condition import CardSet, Count, Deadline, Question
from deckodds.model.mana import Cost, read_cost
from deckodds.tools.deck import mishaps
from deckodds.tools.deck.on_curve import chances_to_pay
from deckodds.tools.deck.prepared import PreparedList, WantedSpell
from deckodds.wording.report import Figure, wrong_colours

SCREW, FLOOD, COLOURS = "Short of mana", "Flooded", "Wrong colours"

_STEPS_FOR_FLOOD = 200_000


class Trouble(NamedTuple):
    name: str
    meaning: str
    rate: Figure


def any_mana(amount: int) -> Cost:
    return read_cost(f"{{{amount}}}")


def troubles_by_lands(prepared: PreparedList, hardest: WantedSpell | None) -> list[Trouble]:
    """The commonest first."""
    if prepared.deck.size < prepared.deal.seen_by(mishaps.TURNS_TO_JUDGE):
        return []
    enough = any_mana(mishaps.SCREW_MANA + 1), mishaps.SCREW_TURN
    pair = [hardest.want, (any_mana(hardest.cost.mana_value), hardest.turn)] if hardest else []
    paying = chances_to_pay([enough, *pair], prepared.deck, prepared.deal, prepared.budget)
    found = [Trouble(SCREW, mishaps.SCREW, Figure(1 - paying[enough].chance, paying[enough].margin))]
    if flood := prepared.budget.within(_STEPS_FOR_FLOOD, lambda: _flood_by_lands(prepared)):
        found.append(flood)
    if hardest:
        coloured, plain = (paying[want] for want in pair)
        rate = Figure(max(Fraction(0), plain.chance - coloured.chance), coloured.margin or plain.margin)
        found.append(Trouble(COLOURS, wrong_colours(hardest.card.name, hardest.turn), rate))
    return sorted(found, key=lambda trouble: -trouble.rate.chance)


def _flood_by_lands(prepared: PreparedList) -> Trouble:
    """The count is of not flooding, since a mulligan bottoms cards to make its question likelier."""
    deck, deal, turn = prepared.deck, prepared.deal, mishaps.FLOOD_TURN
    most = (deal.seen_by(turn) + mishaps.FLOOD_EXCESS - 1) // 2
    few = Count(CardSet(deck.of_type("Land"), "Land"), 0, most, deadline=Deadline("turn", turn))
    chance = exactly(Question(few), deck, deal, prepared.budget).tally.chance or 0
    return Trouble(FLOOD, f"by turn {turn} you have had at least {most + 1} lands", Figure(1 - chance))
