"""Many copies of a deck, each shuffled only as far down as it is looked at."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.shuffling.checks import Cards, Truths

Games = NDArray[np.intp]
"""The numbers of some of the copies."""

_LARGE_DECK = 250
"""Copies of a deck this large do not stay in the processor's cache."""


class Decks:
    def __init__(self, cards: NDArray[Any], games: int, generator: np.random.Generator, budget: Budget) -> None:
        budget.spend(10 + games * (20 + len(cards)) // 2_000)
        self.cards: Cards = np.repeat(cards[:, None], games, axis=1)
        self.generator, self._budget = generator, budget
        self.every = np.arange(games)
        self._on_bottom = np.zeros(games, dtype=np.intp)
        self._has_bottom = False

    def shuffle(self, games: Games, start: int, stop: int) -> None:
        """Fill these places at random from the cards at `start` and below, by Fisher and Yates's method."""
        self._budget.spend((stop - start) * (15 + len(games) // (45 if len(self.cards) < _LARGE_DECK else 33)))
        size, width = self.cards.shape
        flat = self.cards.reshape(-1)
        shuffled = size - self._on_bottom[games] if self._has_bottom else size
        columns = slice(None) if len(games) == width else games
        for place in range(start, stop):
            picked = self.generator.integers(place, np.maximum(shuffled, place + 1), size=len(games)) * width + games
            row, card = self.cards[place], flat.take(picked)
            flat[picked] = row[columns].copy()
            row[columns] = card

    def bring(self, games: Games, is_wanted: Truths, places: range) -> None:
        """Swap cards of the wanted classes, picked at random, into these places."""
        for place in places:
            self._budget.spend(15 + len(games) * len(self.cards) // 60)
            cards = self.cards[:, games]
            luck = is_wanted[cards] + self.generator.random(cards.shape)
            luck[places.start : place] = 0
            self._swap(games, place, luck.argmax(axis=0))

    def replace(self, away: Truths, to_bottom: bool) -> None:
        """Draw a card for each that is marked in the hand, by game and place. Shuffle before drawing any more.

        Cards that go to the bottom lie there in a random order.
        """
        hand_size, counts = away.shape[1], away.sum(axis=1)
        most = int(counts.max(initial=0))
        self.shuffle(self.every, hand_size, hand_size + most)
        self._budget.spend(30 + away.size // 40)
        games, places = np.nonzero(away)
        self._swap(games, places, hand_size + away.cumsum(axis=1)[games, places] - 1)
        if to_bottom:
            # The last goes first, so that none is moved twice where the library is hardly larger than they are.
            for order in reversed(range(most)):
                games = np.flatnonzero(counts > order)
                self._swap(games, hand_size + order, len(self.cards) - counts[games] + order)
            self._on_bottom, self._has_bottom = counts, True
            for order in range(1, most):
                games = np.flatnonzero(counts > order)
                last = len(self.cards) - 1
                self._swap(games, last - order, last - self.generator.integers(order + 1, size=len(games)))

    def _swap(self, games: Games, places: Games | int, others: Games) -> None:
        self.cards[places, games], self.cards[others, games] = self.cards[others, games], self.cards[places, games]
