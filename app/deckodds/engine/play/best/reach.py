"""A quick estimate of a search's size, so that a hopeless one need not be tried."""

from collections.abc import Sequence

from deckodds.engine.opening.hands import kinds_of_hand
from deckodds.engine.play.best.catalogue import Catalogue

_STEPS_A_HAND = 25


def least_steps(sizes: Sequence[int], catalogue: Catalogue) -> int:
    """`sizes` are those of the classes of card that the search tells apart."""
    return _STEPS_A_HAND * kinds_of_hand(sizes, catalogue.deal.hand_size)[-1]
