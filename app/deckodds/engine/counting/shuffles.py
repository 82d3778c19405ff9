"""A seeded estimate, for questions that are too hard to count. It runs as many trials as the budget allows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.counting.counter import Counting, lower_question
from deckodds.engine.counting.matching import Gate, Lowered, Match, Piece, pieces_of
from deckodds.engine.margins import margin_of_error
from deckodds.engine.opening.smoother import hand_weights
from deckodds.model.card_set import Rows
from deckodds.model.condition import Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck

Truths = NDArray[np.bool_]

_CELLS_AT_ONCE = 1_000_000


class Estimate(NamedTuple):
    chance: float | None
    """None if no trial met the `given`."""
    margin: float
    """Half the width of a 95% confidence interval."""
    trials: int


def simulate(question: Question, deck: Deck, deal: Deal, trials: int, seed: int, budget: Budget) -> Estimate:
    if deal.mulligan:
        chance = Counting(question, deck, deal, budget).tally.chance
        return Estimate(None if chance is None else float(chance), margin_of_error(0, trials), trials)
    joint, given = lower_question(question, deck, deal, budget)
    pieces = pieces_of(joint) + pieces_of(given)
    library = np.repeat(np.arange(len(deck.cards), dtype=np.int16), [c.in_library for c in deck.cards])
    held = np.repeat(np.arange(len(deck.cards), dtype=np.int16), [card.drawn + card.in_play for card in deck.cards])
    looked_at = [len(library) if piece.zone == "library" else len(held) + piece.seen + 6 for piece in pieces]
    cells = len(library) + sum(looked_at) + sum(p.need * width for p, width in zip(pieces, looked_at, strict=True)) // 8
    cost = 0.2 + cells / 45
    trials = min(trials, max(1_000, int(budget.left * 0.9 / cost)))
    budget.spend(int(trials * cost))
    lands = deck.of_type("Land")
    offered = np.ones(deal.hand_size + 1)
    if deal.smoother:
        weights = hand_weights(deal.smoother, deck.size, deck.count(lands), deal.hand_size, budget)
        offered = np.array([weight / max(weights) for weight in weights])
    generator = np.random.default_rng(seed)
    successes = counted = 0
    at_once = max(1, _CELLS_AT_ONCE // cells)
    for start in range(0, trials, at_once):
        shuffled = generator.permuted(np.tile(library, (min(at_once, trials - start), 1)), axis=1)
        games = _Games(shuffled, held, len(deck.cards), deal.game.prizes)
        lands_in_hand = games.is_one_of(lands)[shuffled[:, : deal.hand_size]].sum(axis=1)
        counts = (generator.random(len(shuffled)) < offered[lands_in_hand]) & games.holds(given)
        counted += int(counts.sum())
        successes += int((counts & games.holds(joint)).sum())
    if not counted:
        return Estimate(None, 1.0, 0)
    return Estimate(successes / counted, margin_of_error(successes / counted, counted), counted)


class _Games:
    """Shuffled decks, one a row: the cards already held, then the library, whose last cards are the prizes."""

    def __init__(self, shuffled: NDArray[np.int16], held: NDArray[np.int16], rows: int, prizes: int) -> None:
        self._cards = np.hstack([np.tile(held, (len(shuffled), 1)), shuffled])
        self._held, self._rows, self._first_prize = len(held), rows, self._cards.shape[1] - prizes

    def is_one_of(self, rows: Rows) -> Truths:
        packed = np.frombuffer(rows.to_bytes(self._rows // 8 + 1, "little"), dtype=np.uint8)
        return np.unpackbits(packed, bitorder="little").astype(np.bool_)

    def holds(self, condition: Lowered) -> Truths:
        if isinstance(condition, Match):
            return self._matched([piece for piece in condition.pieces if piece.need > 0])
        if isinstance(condition, Gate):
            true_parts = np.zeros(len(self._cards), dtype=np.int32)
            for part in condition.parts:
                true_parts += self.holds(part)
            return true_parts >= condition.least
        return ~self.holds(condition.part)

    def _serving(self, piece: Piece) -> tuple[int, Truths]:
        """Where the piece's zone starts, and which cards in it serve the piece."""
        end = self._held + piece.seen
        zones = {"drawn": (0, end), "library": (end, self._first_prize), "prizes": (self._first_prize, None)}
        start, stop = zones[piece.zone]
        serving = self.is_one_of(piece.rows)[self._cards[:, start:stop]]
        if piece.early:
            serving[:, -1] &= ~self.is_one_of(piece.early)[self._cards[:, end - 1]]
        return start, serving

    def _matched(self, pieces: list[Piece]) -> Truths:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import maximum_bipartite_matching

        serving = [self._serving(piece) for piece in pieces]
        holds = np.ones(len(self._cards), dtype=np.bool_)
        for piece, (_, cards) in zip(pieces, serving, strict=True):
            holds &= cards.sum(axis=1) >= piece.need
        if (
            sum(piece.rows for piece in pieces).bit_count() == sum(p.rows.bit_count() for p in pieces)
            or not holds.any()
        ):
            return holds
        # The pieces share cards. All the games still open are solved as one graph of places and cards.
        places = [cards for piece, cards in zip(pieces, serving, strict=True) for _ in range(piece.need)]
        games, width = int(holds.sum()), self._cards.shape[1]
        sources, targets = [], []
        for place, (start, cards) in enumerate(places):
            game, position = np.nonzero(cards[holds])
            sources.append(game * len(places) + place)
            targets.append(game * width + start + position)
        edges = np.concatenate(sources), np.concatenate(targets)
        graph = csr_array((np.ones(len(edges[0]), dtype=np.int8), edges), shape=(games * len(places), games * width))
        partners = maximum_bipartite_matching(graph, perm_type="column")
        holds[holds.copy()] = (partners.reshape(games, len(places)) >= 0).all(axis=1)
        return holds
