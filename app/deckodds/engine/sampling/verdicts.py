"""Keep or mulligan, for a picked hand."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, product

import numpy as np

from deckodds.engine.calculation import HandChoice, HandVerdict, Tally
from deckodds.engine.margins import margin_of_error
from deckodds.engine.progress import finished
from deckodds.engine.sampling import games
from deckodds.engine.sampling.runner import CHOOSING, Outcomes, Runner, StartingHand, play_enough
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.engine.tables.turns import attempts_of
from deckodds.errors import DeckoddsError
from deckodds.model.start import KeepBest, London, RedrawCards, RedrawTwoCards

_MOST_WAYS = 512
_GAMES_A_ROUND = 3_000
_STEPS_A_CHOICE = 500_000
_FEWEST_GAMES = 60
_REDRAWS_SHOWN = 3


def _cards_of(rulebook: Rulebook, rows: Sequence[int]) -> list[int]:
    cards: list[int] = []
    for row in rows:
        free = [card for card, own in enumerate(rulebook.rows) if own == row and card not in cards]
        if not free:
            message = f"The hand holds more copies of {rulebook.deck.cards[row].name} than the deck does."
            raise DeckoddsError("bad_input", message, "hand")
        cards.append(free[0])
    return cards


def _ways_to_give_up(rulebook: Rulebook, hand: list[int], sizes: range, attempt: int) -> list[StartingHand]:
    """Cards of one kind are alike, so only how many of each go matters."""
    kinds: dict[int, list[int]] = {}
    for card in hand:
        kinds.setdefault(rulebook.kind_of_row[rulebook.rows[card]], []).append(card)
    ways: list[list[int]] = [[]]
    for cards in kinds.values():
        longer = (way + cards[:count] for count, way in product(range(len(cards) + 1), ways))
        ways = list(islice((way for way in longer if len(way) < sizes.stop), 8 * _MOST_WAYS))
    ways = [way for way in ways if len(way) in sizes][:_MOST_WAYS] or [hand[: sizes.start]]
    return [StartingHand(attempt, way + list((Counter(hand) - Counter(way)).elements()), len(way)) for way in ways]


def _best_few(runner: Runner, starts: list[StartingHand], few: int) -> list[StartingHand]:
    """Halve the field round by round, on shuffles that are not scored."""
    wins, first = np.zeros(len(starts)), CHOOSING
    field = list(range(len(starts)))
    while len(field) > few:
        # The leader's games show how many the round can afford.
        count = len(runner.score(first, _GAMES_A_ROUND // len(field), starts[field[0]], _STEPS_A_CHOICE // len(field)))
        count = max(_FEWEST_GAMES, count)
        for place in field:
            wins[place] += runner.score(first, count, starts[place]).sum()
        first += count
        field = sorted(field, key=lambda place: -wins[place])[: max(few, len(field) // 2)]
    return [starts[place] for place in field]


def keeping(runner: Runner, rows: Sequence[int], attempt: int) -> StartingHand:
    """The hand, with the best cards to put on the bottom."""
    rulebook, hand = runner.rulebook, _cards_of(runner.rulebook, rows)
    shrinks = isinstance(rulebook.deal.start, London)
    bottomed = max(0, len(hand) - attempts_of(rulebook.deal)[attempt].size) * shrinks
    return _best_few(runner, _ways_to_give_up(rulebook, hand, range(bottomed, bottomed + 1), attempt), 1)[0]


def judge_hand(runner: Runner, rows: Sequence[int], mulligans_taken: int, trials: int | None) -> HandVerdict | None:
    rulebook, mulligan = runner.rulebook, runner.rulebook.deal.mulligan
    if mulligan is None:
        return None
    hand, attempts = _cards_of(rulebook, rows), attempts_of(rulebook.deal)
    attempt = min(mulligans_taken, len(attempts) - 1)
    must_keep = attempt == len(attempts) - 1
    if must_keep:
        redraws = []
    elif isinstance(mulligan, RedrawCards | RedrawTwoCards):
        most = mulligan.most if isinstance(mulligan, RedrawTwoCards) else len(hand)
        redraws = _best_few(runner, _ways_to_give_up(rulebook, hand, range(1, most + 1), attempt), _REDRAWS_SHOWN)
    else:
        redraws = [StartingHand(attempt + 1)]
    choices, margins = [], []
    for start in (keeping(runner, rows, attempt), *redraws):
        outcomes = finished(play_enough(runner, trials, _STEPS_A_CHOICE, start))
        chance = Tally(float(outcomes.won.sum()), float(outcomes.counted.sum())).chance
        away = start.hand[: start.away] if start.hand else hand
        choices.append((outcomes.won.mean(), HandChoice(tuple(rulebook.rows[card] for card in away), chance)))
        margins.append(
            margin_of_error(float(chance or Fraction(0)), int(outcomes.counted.sum())) if chance is not None else 0
        )
    (kept_worth, kept), *others = choices
    others.sort(key=lambda choice: -choice[0])
    if must_keep or isinstance(mulligan.keep, KeepBest):
        rule_keeps = must_keep or kept_worth >= others[0][0]
    else:
        rule_keeps = Outcomes.of(runner.do(games.ASK_KEEP_RULE, 0, 1, StartingHand(attempt, hand))).won[0]
    return HandVerdict(kept, [choice for _, choice in others], bool(rule_keeps), max(margins))
