"""Which of a list's cards advice may take out or add to, when the player has not said."""

from deckodds.cards.index import load_index
from deckodds.cards.record import INTERACTS
from deckodds.engine.cards import jobs
from deckodds.language.steps.roles import role
from deckodds.model.deck import Card
from deckodds.tools.deck.advice.candidates import usual_most
from deckodds.tools.deck.plan.goals import is_only_mana
from deckodds.tools.deck.plan.plan import Plan


def usual_bounds(plan: Plan) -> dict[int, tuple[int, int]]:
    """By row. A card may go only if all that it does serves the goal and is counted."""
    prepared, pursuit = plan.prepared, plan.pursuit
    deck = prepared.played_deck
    spare = plan.used & ~pursuit.named
    if is_only_mana(pursuit.goal, deck):
        # A draw spell finds lands too, but that is not why it is played.
        spare &= deck.of_type("Land") | role("ramp", deck.cards).rows & ~role("draw", deck.cards).rows
        spare &= ~jobs.rows_where(deck, jobs.is_wanted_anyway)

    def bounds(row: int, card: Card) -> tuple[int, int]:
        is_counted = not (card.uncounted or card.uncounted_damage or _interacts(card))
        may_go = spare >> row & 1 and is_counted and not jobs.does_more(card, pursuit.pruned.cards[row])
        return 0 if may_go else card.have, usual_most(card, prepared) if plan.used >> row & 1 else card.have

    return {row: bounds(row, card) for row, card in enumerate(deck.cards[:-1]) if card.have}


def _interacts(card: Card) -> bool:
    facts = load_index().find(card.name)
    return bool(facts and INTERACTS in facts.roles)
