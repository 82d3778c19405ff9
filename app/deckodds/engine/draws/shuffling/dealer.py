"""Shuffles and deals many games at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.draws.counting.judge import compile_with_keep_rule
from deckodds.engine.draws.shuffling.checks import Cards, Checks, Truths
from deckodds.engine.opening.dealing import offer_weights, weighed_rows
from deckodds.lazy import lazy
from deckodds.model.condition import Question, Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal

Games = NDArray[np.intp]
"""The numbers of some of the copies of a deck."""
Hands = NDArray[Any]
"""The class of each card, by hand and then by place."""

_LARGE_DECK = 250
"""Copies of a deck this large do not stay in the processor's cache."""
_CELLS_AT_ONCE = 8_000_000
_MOST_GAMES_AT_ONCE = 50_000
SCORED, PRACTICE, _PILOT = range(3)
"""Streams of random numbers that have nothing to do with one another."""


class Decks:
    """Many copies of a deck, each shuffled only as far down as it is looked at."""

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


class Dealer:
    """Deals shuffled games for one question, and says which of them work."""

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget, seed: int) -> None:
        self.deck, self.deal, self.budget, self.seed = deck, deal, budget, seed
        (joint, given, keep), compiled = compile_with_keep_rule(question, deck, deal, budget)
        layout = compiled.layout
        self.classes, self.sizes = layout.classes, compiled.sizes
        self.checks = Checks([joint, given] if question.given else [joint], compiled)
        self._keep_checks = Checks([keep], compiled)
        self.is_land, self._is_weighed = self._flags(deck.of_type("Land")), self._flags(weighed_rows(deck, deal))
        self._fixed_draws = [(self._flags(rows), places) for rows, places in deal.fixed_draws(deck)]
        self._cards = np.repeat(np.arange(layout.width, dtype=np.min_scalar_type(layout.width)), self.sizes)

        self.hand_size = layout.lengths[0]
        """The first stretch. It is the opening hand wherever that is chosen."""
        draws = [stretch for stretch in range(1, len(layout.ends)) for _ in range(layout.lengths[stretch])]
        self.later = [len(layout.ends)] * deal.game.prizes + draws if layout.has_prizes else draws
        """The stretch of each card that is dealt after the hand and its replacements."""
        self._unseen_prizes = 0 if layout.has_prizes or not deal.mulligan else deal.game.prizes
        cells = len(self._cards) + self.checks.count + self._keep_checks.count + 1
        self.games_at_once = min(_MOST_GAMES_AT_ONCE, 1 + _CELLS_AT_ONCE // cells)

    def _flags(self, rows: Rows) -> Truths:
        return np.array([bool(block & rows) for block in self.classes])

    def decks(self, games: int, generator: np.random.Generator, on_top: Sequence[int] = ()) -> Decks:
        cards = self._cards
        if len(on_top):
            rest = np.repeat(np.arange(len(self.sizes)), self.sizes - np.bincount(on_top, minlength=len(self.sizes)))
            cards = np.concatenate([on_top, rest]).astype(cards.dtype)
        return Decks(cards, games, generator, self.budget)

    def pilot_hands(self, count: int) -> Hands:
        decks = self.decks(count, np.random.default_rng([self.seed, _PILOT]))
        self.offer(decks, decks.every)
        return self.hands(decks, decks.every)

    def hands(self, decks: Decks, games: Games) -> Hands:
        self.budget.spend(len(games) * self.hand_size // 200)
        return decks.cards[: self.hand_size].take(games, axis=1).T

    def lands_in(self, hands: Hands) -> NDArray[np.intp]:
        self.budget.spend(10 + hands.size // 200)
        return np.asarray(self.is_land.take(hands.T).sum(axis=0))

    def meets_keep_rule(self, hands: Hands) -> Truths:
        return self._keep_checks.verdicts(self._keep_checks.sums(hands.T, [0] * self.hand_size))[0]

    def offer(self, decks: Decks, games: Games) -> None:
        """Deal these games a hand, again and again until the smoother or the game's rules let it stand."""
        held = min(self.deck.count(self.deal.starting_in_hand(self.deck)), self.hand_size)
        decks.bring(games, self._is_weighed, range(held))
        while len(games):
            decks.shuffle(games, held, self.hand_size)
            if not (self.deal.smoother or self.deal.start.hand_must_hold):
                return
            stands = self._chance_to_stand.take(self._is_weighed[self.hands(decks, games)].sum(axis=1), mode="clip")
            games = games[(decks.generator.random(len(games)) if self.deal.weighs_hands else 0) >= stands]

    @lazy
    def _chance_to_stand(self) -> NDArray[np.float64]:
        weights = offer_weights(self.deck, self.deal, self.budget)
        return np.array([weight / max(weights) for weight in weights])

    def finish(self, decks: Decks, on_bottom: Truths) -> tuple[Truths, Truths]:
        """Deal the rest of each game. Whether goal and given both hold in it, and whether the given does."""
        first_draw = self.hand_size + self._unseen_prizes
        end = first_draw + len(self.later)
        decks.shuffle(decks.every, self.hand_size, end)
        for is_fixed, places in self._fixed_draws:
            decks.bring(decks.every, is_fixed, places)
        hands = np.where(on_bottom.T, len(self.classes), decks.cards[: self.hand_size])
        sums = self.checks.sums(hands, [0] * self.hand_size)
        sums += self.checks.sums(decks.cards[first_draw:end], self.later)
        joint, *given = self.checks.verdicts(sums)
        return joint, given[0] if given else np.ones_like(joint)
