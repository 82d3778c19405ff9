"""Simulations of what Deckodds counts. Every figure from here is an estimate."""

import random
from collections import Counter
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.mana import Cost

GAMES = 1_000_000


def top_cards(cards: list[int], depth: int) -> NDArray[np.uint8]:
    """The top of a million shuffled decks, one card a row: a Fisher-Yates shuffle that stops at that depth."""
    generator = np.random.default_rng(1)
    tops = []
    for _ in range(GAMES // 20_000):
        decks = np.tile(np.array(cards, dtype=np.uint8), 20_000)
        starts = np.arange(20_000) * len(cards)
        top = np.empty((depth, 20_000), dtype=np.uint8)
        for place in range(depth):
            chosen = starts + generator.integers(place, len(cards), size=20_000)
            top[place] = decks[chosen]
            decks[chosen] = decks[starts + place]
        tops.append(top)
    return np.hstack(tops)


def curve_out(request: dict[str, Any]) -> float:
    """Row 0 is the lands, and row t the t-drops."""
    cards = [row for row, entry in enumerate(request["deck"]) for _ in range(entry["have"])]
    top = top_cards(cards, 12)
    works = np.ones(GAMES, dtype=np.bool_)
    for turn in range(1, 7):
        seen = top[: 6 + turn]
        works &= ((seen == 0).sum(axis=0, dtype=np.uint8) >= turn) & (seen == turn).any(axis=0)
    return float(works.mean())


def casting(deck: Deck, deal: Deal, costs: set[Cost]) -> dict[Cost, tuple[float, float, float]]:
    """Each cost on curve, given enough lands, and a turn late. It leaves out the report's swap and sources."""
    bits = {colour: 1 << index for index, colour in enumerate("WUBRGC")}
    land, tapped = 64, 128
    cards = [
        land + tapped * bool(card.tapped) + sum(bits[colour] for colour in card.produces or "") if card.is_land else 0
        for card in deck.cards
        for _ in range(card.have)
    ]
    top = top_cards(cards, deal.seen_by(max(cost.mana_value for cost in costs) + 1))
    untapped = top * (top < tapped)

    @cache
    def running(colours: int, only_untapped: bool) -> NDArray[np.uint8]:
        counts: NDArray[np.uint8] = ((untapped if only_untapped else top) & colours != 0).view(np.uint8)
        for place in range(1, len(counts)):
            counts[place] += counts[place - 1]
        return counts

    @cache
    def usable(colours: int, turn: int) -> NDArray[np.uint8]:
        last = deal.seen_by(turn) - 1
        found: NDArray[np.uint8] = running(colours, False)[last - 1] + (untapped[last] & colours != 0)
        return found

    def pays(cost: Cost, turn: int) -> float:
        pips = Counter(sum(bits[colour] for colour in pip) for pip in cost.pips)
        mana = cost.generic + pips.total()
        works = usable(land, turn) >= mana
        for size in range(1, len(pips) + 1):
            for some in combinations(pips, size):
                works &= usable(int(np.bitwise_or.reduce(some)), turn) >= sum(pips[pip] for pip in some)
        if mana == turn:
            works &= (
                running(land if cost.generic else int(np.bitwise_or.reduce(list(pips))), True)[deal.seen_by(turn) - 1]
                > 0
            )
        return np.count_nonzero(works) / GAMES

    found: dict[Cost, tuple[float, float, float]] = {}
    for cost in costs:
        turn = max(1, cost.mana_value)
        enough = np.count_nonzero(running(land, False)[deal.seen_by(turn) - 1] >= cost.generic + len(cost.pips)) / GAMES
        on_curve = pays(cost, turn)
        found[cost] = on_curve, on_curve / enough, pays(cost, turn + 1)
    return found


def opening_hands(deck_size: int, lands: int, trials: int) -> dict[str, list[float]]:
    """A Python loop. As in Deckodds, the four models choose from the same three hands."""
    generator, mean = random.Random(1), 7 * lands / deck_size
    deck = [1] * lands + [0] * (deck_size - lands)
    counts = {model: [0] * 8 for model in ("random", "closest", "weighted", "arena")}
    arena = [4 ** -(abs(count - mean) ** 2.5) for count in range(8)]
    for _ in range(trials):
        a, b, c = (sum(generator.sample(deck, 7)) for _ in range(3))
        u, v = 1 - abs(a - mean) / mean, 1 - abs(b - mean) / mean
        first = u / (u + v) if u > 0 and v > 0 else v / (u + v) if u < 0 and v < 0 else u >= v
        counts["random"][a] += 1
        counts["closest"][a if u >= v else b] += 1
        counts["weighted"][a if generator.random() < first else b] += 1
        counts["arena"][generator.choices((a, b, c), (arena[a], arena[b], arena[c]))[0]] += 1
    return {model: [count / trials for count in spread] for model, spread in counts.items()}
