"""Deals shuffled games for one question, and says which of them work."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.counting.compiled import CompiledQuestion
from deckodds.engine.counting.hands import keep_condition
from deckodds.engine.counting.matching import ALWAYS, as_fixed, both, lower
from deckodds.engine.opening.offers import offer_weights, weighed_rows
from deckodds.engine.shuffling.checks import Checks, Truths
from deckodds.engine.shuffling.choices import Hands, Practice
from deckodds.engine.shuffling.decks import Decks, Games
from deckodds.lazy import lazy
from deckodds.model.condition import Question, Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.start import KeepByLands

_CELLS_AT_ONCE = 8_000_000
_MOST_GAMES_AT_ONCE = 50_000
_SCORED, _PRACTICE, _PILOT = range(3)
"""Streams of random numbers that have nothing to do with one another."""


class Dealer:
    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget, seed: int) -> None:
        self.deck, self.deal, self.budget, self._seed = deck, deal, budget, seed
        given = lower(question.given, deck, deal, budget) if question.given else ALWAYS
        joint = both(lower(question.goal, deck, deal, budget), given)
        keep = keep_condition(deck, deal, budget)
        lands = deck.of_type("Land") if deal.mulligan and isinstance(deal.mulligan.keep, KeepByLands) else 0
        weighed = weighed_rows(deck, deal)
        compiled = CompiledQuestion([joint, keep, *as_fixed(deck, deal)], deck, deal, budget, also=[lands, weighed])
        layout = compiled.layout
        self.classes, self._sizes = layout.classes, compiled.sizes
        self._checks = Checks([joint, given] if question.given else [joint], compiled, deck)
        self._keep_checks = Checks([keep], compiled, deck)
        self.is_land, self._is_weighed = self._flags(lands), self._flags(weighed)
        self._fixed_draws = [(self._flags(rows), places) for rows, places in deal.fixed_draws(deck)]
        self._cards = np.repeat(np.arange(layout.width, dtype=np.min_scalar_type(layout.width)), self._sizes)

        self.hand_size = layout.lengths[0]
        """The first stretch. It is the opening hand wherever that is chosen."""
        draws = [stretch for stretch in range(1, len(layout.ends)) for _ in range(layout.lengths[stretch])]
        self._later = [len(layout.ends)] * deal.game.prizes + draws if layout.has_prizes else draws
        self._unseen_prizes = 0 if layout.has_prizes or not deal.mulligan else deal.game.prizes
        cells = len(self._cards) + self._checks.count + self._keep_checks.count + 1
        self.games_at_once = min(_MOST_GAMES_AT_ONCE, 1 + _CELLS_AT_ONCE // cells)

    def _flags(self, rows: Rows) -> Truths:
        return np.array([bool(block & rows) for block in self.classes])

    def generator(self) -> np.random.Generator:
        """For games that are scored. Each starts the same, so that choices are compared on like shuffles."""
        return np.random.default_rng([self._seed, _SCORED])

    def decks(self, games: int, generator: np.random.Generator, on_top: Sequence[int] = ()) -> Decks:
        cards = self._cards
        if len(on_top):
            rest = np.repeat(np.arange(len(self._sizes)), self._sizes - np.bincount(on_top, minlength=len(self._sizes)))
            cards = np.concatenate([on_top, rest]).astype(cards.dtype)
        return Decks(cards, games, generator, self.budget)

    def practice(self, most_replaced: int) -> Practice:
        return Practice(self._checks, self._sizes, self.hand_size, self._later, most_replaced, [self._seed, _PRACTICE])

    def pilot_hands(self, count: int) -> Hands:
        decks = self.decks(count, np.random.default_rng([self._seed, _PILOT]))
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
        end = first_draw + len(self._later)
        decks.shuffle(decks.every, self.hand_size, end)
        for is_fixed, places in self._fixed_draws:
            decks.bring(decks.every, is_fixed, places)
        hands = np.where(on_bottom.T, len(self.classes), decks.cards[: self.hand_size])
        sums = self._checks.sums(hands, [0] * self.hand_size)
        sums += self._checks.sums(decks.cards[first_draw:end], self._later)
        joint, *given = self._checks.verdicts(sums)
        return joint, given[0] if given else np.ones_like(joint)
