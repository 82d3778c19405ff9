"""Each way of starting a game, played on many shuffled decks at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.combinatorics import choose
from deckodds.engine.draws.shuffling.checks import Truths
from deckodds.engine.draws.shuffling.dealer import Dealer, Decks, Hands
from deckodds.engine.draws.shuffling.practice import DropOptions, Merits, Practice, ways_to_drop, without_repeats
from deckodds.engine.opening.plan import ladder, most_set_aside
from deckodds.lazy import lazy
from deckodds.model.start import (
    Attempt,
    KeepBest,
    KeepByLands,
    KeepWhen,
    London,
    RedrawCards,
    RedrawHand,
    RedrawTwoCards,
    Start,
)

_MOST_OPTIONS = 128
"""Beyond this many ways to choose, the cards are chosen a few at a time."""
_WINDOW = 7
_OPTIONS_AT_ONCE = 1_500_000
_PILOT_HANDS = 2_000
_TIE = 1e-6


class Chosen(NamedTuple):
    away: Truths
    """By hand and place."""
    merit: Merits


class Started(NamedTuple):
    on_bottom: Truths
    """By game and place: the cards of the hand that do not count."""
    attempt: NDArray[np.intp]
    """By game: which attempt it started from."""


def keeping(bottom: Truths, decks: Decks) -> Started:
    """Every game starts from its first attempt, with the cards in these places on the bottom."""
    return Started(np.tile(bottom, (len(decks.every), 1)), np.zeros_like(decks.every))


class Starter:
    """Keeps the hand that it is offered."""

    most = 0
    """The most cards of a hand that it may replace."""

    def __init__(self, dealer: Dealer) -> None:
        self.dealer, self.hand_size = dealer, dealer.hand_size
        self.rule = dealer.deal.mulligan.keep if dealer.deal.mulligan else KeepBest()
        self.ladder = ladder(dealer.deal)

    def play(self, decks: Decks, first_attempt: int = 0) -> Started:
        """Leave each deck with its opening hand on top."""
        self.dealer.offer(decks, decks.every)
        return keeping(np.zeros(self.hand_size, dtype=np.bool_), decks)

    @lazy
    def practice(self) -> Practice:
        return Practice(self.dealer, self.most)

    def _for_each(self, hands: Hands, choose_for: Callable[[Hands], Chosen]) -> Chosen:
        """Choose once for each different hand, sorted, and give the choices back in the hands' own order."""
        away, merit = np.zeros(hands.shape, dtype=np.bool_), np.zeros(len(hands))
        if len(hands):
            firsts, like = self.practice.distinct_hands(hands)
            different = np.sort(hands[firsts], axis=1)
            pieces = 1 + len(firsts) * max(_MOST_OPTIONS, choose(self.hand_size + 1, 2)) // _OPTIONS_AT_ONCE
            chosen = [choose_for(part) for part in np.array_split(different, pieces)]
            sorted_away, merit = (np.concatenate(parts)[like] for parts in zip(*chosen, strict=True))
            if sorted_away.any():
                self.dealer.budget.spend(hands.size // 40)
                np.put_along_axis(away, np.argsort(hands, axis=1, kind="stable"), sorted_away, axis=1)
        return Chosen(away, merit)

    def _best(self, hands: Hands, gone: Truths, options: DropOptions, away_can_return: bool = False) -> Chosen:
        """`gone` marks cards that have left already. A tie goes to the earlier option."""
        merits = self.practice.merits(hands, np.where(gone, self.practice.no_card, hands), options, away_can_return)
        return Chosen(gone | options.away[merits.argmax(axis=1)], merits.max(axis=1))


class FreshHands(Starter):
    """London mulligans, and the redraw of a whole hand."""

    def play(self, decks: Decks, first_attempt: int = 0) -> Started:
        started, games = keeping(np.zeros(self.hand_size, dtype=np.bool_), decks), decks.every
        for index in range(first_attempt, len(self.ladder)):
            self.dealer.offer(decks, games)
            keeps, away = self.decide(self.dealer.hands(decks, games), index)
            started.on_bottom[games[keeps]], started.attempt[games] = away, index
            games = games[~keeps]
            if not len(games):
                break
        return started

    def decide(self, hands: Hands, index: int) -> tuple[Truths, Truths]:
        """Which hands are kept at this attempt, and what those put on the bottom."""
        attempt = self.ladder[index]
        if index == len(self.ladder) - 1:
            keeps = np.ones(len(hands), dtype=np.bool_)
        elif isinstance(self.rule, KeepBest):
            away, merit = self._bottoming(hands, attempt)
            keeps = merit >= self._worth_of_attempts[index + 1] - _TIE
            return keeps, away[keeps]
        elif isinstance(self.rule, KeepByLands):
            keeps = self._lands_staying(hands, attempt) >= 0
        else:
            keeps = self.dealer.meets_keep_rule(hands)
        return keeps, self.bottom(hands[keeps], attempt)

    def bottom(self, hands: Hands, attempt: Attempt) -> Truths:
        if attempt.size == self.hand_size:
            return np.zeros(hands.shape, dtype=np.bool_)
        return self._bottoming(hands, attempt).away

    @lazy
    def _worth_of_attempts(self) -> dict[int, float]:
        """For the best player who gets to each attempt after the first, judged on hands that are never scored."""
        hands = self.dealer.pilot_hands(_PILOT_HANDS)
        worths, onward = {}, 0.0
        for index in reversed(range(1, len(self.ladder))):
            onward = worths[index] = float(np.maximum(self._bottoming(hands, self.ladder[index]).merit, onward).mean())
        return worths

    def _lands_staying(self, hands: Hands, attempt: Attempt) -> NDArray[np.intp]:
        """Below zero for a hand that the table does not keep."""
        assert isinstance(self.rule, KeepByLands)
        table = [self.rule.lands_staying[attempt].get(lands, -1) for lands in range(self.hand_size + 1)]
        return np.asarray(np.array(table)[self.dealer.lands_in(hands)])

    def _bottoming(self, hands: Hands, attempt: Attempt) -> Chosen:
        count = self.hand_size - attempt.size
        fits = choose(self.hand_size, count) <= _MOST_OPTIONS
        away = ways_to_drop(self.hand_size, [count if fits else 1])

        def all_at_once(hands: Hands) -> Chosen:
            options = without_repeats(hands, away)
            if isinstance(self.rule, KeepByLands):
                staying = self._lands_staying(hands, attempt)[:, None]
                lands_left = self.dealer.is_land[hands].astype(np.float32) @ ~away.T
                options.allowed[(staying >= 0) & (lands_left != staying)] = False
            return self._best(hands, np.zeros(hands.shape, dtype=np.bool_), options)

        def one_by_one(hands: Hands) -> Chosen:
            chosen = Chosen(np.zeros(hands.shape, dtype=np.bool_), np.zeros(len(hands)))
            for _ in range(count):
                is_last_held = ~chosen.away
                is_last_held[:, :-1] &= (hands[:, :-1] != hands[:, 1:]) | chosen.away[:, 1:]
                chosen = self._best(hands, chosen.away, DropOptions(away, is_last_held))
            return chosen

        return self._for_each(hands, all_at_once if fits else one_by_one)


class SomeCards(Starter):
    """The redraws of single cards."""

    def __init__(self, dealer: Dealer) -> None:
        super().__init__(dealer)
        self.most = most_set_aside(dealer.deal, dealer.deck.size)
        self.to_bottom = isinstance(dealer.deal.start, RedrawTwoCards)

    def play(self, decks: Decks, first_attempt: int = 0) -> Started:
        self.dealer.offer(decks, decks.every)
        away = self.set_aside(self.dealer.hands(decks, decks.every))
        decks.replace(away, self.to_bottom)
        return Started(np.zeros_like(away), np.where(away.any(axis=1), 1, 0))

    def redraw(self, away: Truths, decks: Decks) -> Started:
        """Every game replaces the cards in these places of its hand."""
        decks.replace(np.tile(away, (len(decks.every), 1)), self.to_bottom)
        return keeping(np.zeros_like(away), decks)

    def set_aside(self, hands: Hands) -> Truths:
        away = np.zeros(hands.shape, dtype=np.bool_)
        doubtful = ~self.dealer.meets_keep_rule(hands) if isinstance(self.rule, KeepWhen) else slice(None)
        away[doubtful] = self._for_each(hands[doubtful], self._redraw).away
        return away

    @lazy
    def _rounds(self) -> list[Truths]:
        """The options, all together if they are few, or else for one run of places after another."""
        counts, places = range(self.most + 1), range(self.hand_size)
        if self.to_bottom or self.hand_size <= _WINDOW:
            return [ways_to_drop(self.hand_size, counts)]
        return [ways_to_drop(self.hand_size, counts, places[first : first + _WINDOW]) for first in places[::_WINDOW]]

    def _options(self, hands: Hands, gone: Truths, away: Truths) -> DropOptions:
        options = without_repeats(np.where(away.any(axis=0), hands, -1 - np.arange(self.hand_size)), away)
        options.allowed[gone.sum(axis=1)[:, None] + away.sum(axis=1) > self.most] = False
        return options

    def _redraw(self, hands: Hands) -> Chosen:
        chosen = Chosen(np.zeros(hands.shape, dtype=np.bool_), np.zeros(len(hands)))
        for away in reversed(self._rounds):
            chosen = self._best(hands, chosen.away, self._options(hands, chosen.away, away), not self.to_bottom)
        return chosen

    def likely_redraws(self, hand: Hands, most: int) -> list[Truths]:
        """For one sorted hand, the redraws that do best in practice."""
        if len(self._rounds) > 1:
            best = self._redraw(hand).away[0]
            return [best] if best.any() else []
        options = self._options(hand, np.zeros(hand.shape, dtype=np.bool_), self._rounds[0])
        merits = self.practice.merits(hand, hand, options, not self.to_bottom)[0]
        ranked = [option for option in np.argsort(-merits, kind="stable") if option and merits[option] >= 0]
        return list(options.away[ranked[:most]])


STARTERS: dict[type[Start], type[Starter]] = {
    London: FreshHands,
    RedrawHand: FreshHands,
    RedrawCards: SomeCards,
    RedrawTwoCards: SomeCards,
}
"""Any other start keeps the hand that it is offered."""
