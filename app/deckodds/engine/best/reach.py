"""A quick estimate of a search's size, so that a hopeless one need not be tried."""

from deckodds.budget import Budget
from deckodds.engine.best.judge import PlayedHands
from deckodds.engine.opening.plan import kinds_of_hand
from deckodds.model.deal import Deal

_STEPS_A_HAND = 40
_STEPS_A_HOLDING = 100
_TURNS_THAT_COUNT = 4
"""Later turns add little, as a game that is still open by then has forgotten most of its cards."""


def least_steps(hands: PlayedHands, deal: Deal, budget: Budget) -> int:
    """From the different opening hands, and the different sets of playable cards that the first turns can bring."""
    playable = [size for size, can_play in zip(hands.sizes, hands.playable, strict=True) if can_play]
    seen = min(sum(hands.sizes), deal.seen_by(max(1, min(hands.last_turn, _TURNS_THAT_COUNT))))
    budget.spend(len(hands.sizes) * (seen + deal.hand_size) // 2)
    holdings = kinds_of_hand([*playable, sum(hands.sizes) - sum(playable)], seen)[-1]
    return _STEPS_A_HAND * kinds_of_hand(hands.sizes, deal.hand_size)[-1] + _STEPS_A_HOLDING * holdings
