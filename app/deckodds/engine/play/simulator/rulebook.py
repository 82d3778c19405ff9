"""One deck and deal as a filled `Rules` record, on which one question after another can be asked."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.combinatorics import hands_by_count
from deckodds.engine.opening.smoother import land_spread
from deckodds.engine.play.simulator import rules
from deckodds.engine.play.simulator.compiling import blank
from deckodds.engine.play.simulator.kind_table import add_kinds
from deckodds.engine.play.simulator.kinds import library_order, sort_into_kinds
from deckodds.engine.play.simulator.questions import (
    Lanes,
    PartWriter,
    can_be_spoilt,
    on_lands_in_hand,
    rows_counted,
    signed_leaves,
)
from deckodds.engine.play.simulator.rules import NONE, Span
from deckodds.engine.play.simulator.tables import Tables
from deckodds.errors import DeckoddsError
from deckodds.model.card_set import Rows
from deckodds.model.condition import Cast, Condition, Count, Question, leaves
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.different import spelt_out
from deckodds.model.keeping import Attempt, KeepBest, KeepByLands, KeepWhen
from deckodds.model.mana import Cost
from deckodds.model.start import London, RedrawCards, RedrawHand, RedrawTwoCards

_STEPS_A_ROW = 40
_STEPS_A_QUESTION = 200
_REDRAWS = {
    London: rules.LONDON,
    RedrawHand: rules.REDRAW_HAND,
    RedrawCards: rules.REDRAW_CARDS,
    RedrawTwoCards: rules.REDRAW_TWO,
}


def attempts_of(deal: Deal) -> list[Attempt]:
    if isinstance(deal.start, London):
        return deal.start.attempts(deal.hand_size)
    return [Attempt(deal.hand_size, free=True)] * (deal.mulligan is not None) + [Attempt(deal.hand_size)]


def spelt(question: Question, budget: Budget) -> Question:
    return Question(spelt_out(question.goal, budget), question.given and spelt_out(question.given, budget))


def _within_reach(turn: int) -> int:
    if turn > limits.PLAYED_TURNS:
        message = f"Cards are played for {limits.PLAYED_TURNS} turns at most. Ask about an earlier turn."
        raise DeckoddsError("too_large", message)
    return turn


def _union(sets: Sequence[Rows]) -> Rows:
    rows = 0
    for each in sets:
        rows |= each
    return rows


class Rulebook:
    """`question`, which must be `spelt`, says which cards to tell apart. Any `cast` that is `if_held` may be asked too.

    `own_sake` is for games in which every spell is cast. `like` is as in `library_order`.
    """

    def __init__(
        self,
        deck: Deck,
        deal: Deal,
        budget: Budget,
        question: Question | None = None,
        like: Deck | None = None,
        own_sake: bool = False,
    ) -> None:
        budget.spend(_STEPS_A_QUESTION + _STEPS_A_ROW * len(deck.cards) + deck.size)
        self.deck, self.deal, self.budget = deck, deal, budget
        self.array = blank(rules.Rules)
        self.record: Any = self.array[0]
        keep = deal.mulligan.keep if deal.mulligan else None
        self.mulligans_best = isinstance(keep, KeepBest)
        self._keep = (
            on_lands_in_hand(spelt_out(keep.condition, budget), deck, deal) if isinstance(keep, KeepWhen) else None
        )
        goal = list(signed_leaves(question.goal)) if question else []
        sought = [rows_counted(leaf, deck) for leaf, _ in goal]
        on_hand = [question and question.given, self._keep]
        counted = sought + [rows_counted(leaf, deck) for each in on_hand if each for leaf in leaves(each)]
        needed = [deck.of_type(deal.start.hand_must_hold)] if deal.start.hand_must_hold else []
        kinds = sort_into_kinds(deck, deal.game, counted + needed, own_sake)
        self.tables = Tables(deck, deal.game, kinds, _union(sought), budget)
        self.rows = self._place_cards(like)
        """The row of each card."""
        kind_of = np.array([self.tables.kind_of_row[row] for row in self.rows], np.int64)
        self.record["kind_of"][: len(kind_of)] = kind_of
        self.record["cards_by_kind"][: len(kind_of)] = np.argsort(kind_of, kind="stable")
        shunned = _union([rows_counted(leaf, deck) for leaf, is_desired in goal if can_be_spoilt(leaf, is_desired)])
        add_kinds(self.tables, np.bincount(kind_of, minlength=len(kinds)).tolist(), _union(counted), shunned, own_sake)
        self._set(kind_count=len(kinds), must_hold=self.tables.set_of(needed[0]) if needed else NONE)
        self._write_deal()
        self._set(keep_parts=PartWriter(self.tables, deal, Lanes([])).write(self._keep, in_hand=True))

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            self.record[name] = value

    def _place_cards(self, like: Deck | None) -> list[int]:
        deck, rows = self.deck, library_order(self.deck, like)
        self._set(library=len(rows))
        outside = {
            "in_hand": [row for row, card in enumerate(deck.cards) for _ in range(card.drawn)],
            "in_play": [row for row, card in enumerate(deck.cards) for _ in range(card.in_play)],
            "commanders": list(range(len(deck.cards), len(self.tables.cards))),
        }
        for name, more in outside.items():
            self.record[name] = Span(len(rows), len(rows) + len(more))
            rows += more
        if len(rows) > rules.MOST_CARDS or len(self.tables.kinds) > rules.MOST_KINDS:
            raise DeckoddsError("too_large", "That is too many cards to play. Use fewer.")
        self._set(cards=len(rows))
        return rows

    def _write_deal(self) -> None:
        deal, game, attempts = self.deal, self.deal.game, attempts_of(self.deal)
        keep = deal.mulligan.keep if deal.mulligan else None
        self._set(
            hand_size=0 if deal.is_midgame else deal.hand_size,
            first_draws=deal.draws_on(1),
            later_draws=deal.draws_on(2),
            bans_first_turn=deal.on_play and not deal.is_midgame,
            prizes=game.prizes,
            redraw=_REDRAWS.get(type(deal.start), rules.NO_REDRAW),
            keep={KeepWhen: rules.KEEP_WHEN, KeepByLands: rules.KEEP_BY_LANDS}.get(type(keep), rules.KEEP_BEST),
            attempt_count=len(attempts),
            smooths=deal.smoother is not None,
        )
        for place, attempt in enumerate(attempts):
            staying = keep.lands_staying.get(attempt, {}) if isinstance(keep, KeepByLands) else {}
            lands = [staying.get(seen, NONE) for seen in range(limits.HAND_SIZE + 1)]
            self.record["attempts"][place] = rules.Attempt(attempt.size, lands)
        if deal.smoother:
            dealt = self.deck.size, self.deck.count(self.deck.of_type("Land")), deal.hand_size
            spread, hands = land_spread(deal.smoother, *dealt, self.budget), hands_by_count(*dealt)
            each = [share / count if count else share for share, count in zip(spread, hands, strict=True)]
            self.record["offered"][: len(each)] = [float(share / max(each)) for share in each]

    def ask(self, question: Question) -> None:
        signed = list(signed_leaves(question.goal))
        lanes = Lanes([leaf.cost for leaf, _ in signed if isinstance(leaf, Cast)] or self._helper_costs())
        self._write(question.goal, question.given, lanes)
        only_gains = not any(can_be_spoilt(*each) for each in signed)
        helpers = self._helper_costs() if all(isinstance(leaf, Count) for leaf, _ in signed) else []
        self._build_toward(helpers, lanes, max((cost.mana_value for cost in helpers), default=0))
        goal, casts = question.goal, [leaf for leaf, _ in signed if isinstance(leaf, Cast)]
        self._set(
            is_for_own_sake=False,
            only_gains=only_gains,
            is_one_cost=isinstance(goal, Cast) and not rows_counted(goal, self.deck) and lanes.settle(goal.cost),
            cheapest_cast=min((cast.cost.generic + len(cast.cost.pips) for cast in casts), default=rules.MOST_CARDS**2),
        )

    def ask_nothing(self, turns: int) -> None:
        """For games in which the deck is played for its own sake."""
        costs = [card.cost for card in self.tables.cards if card.cost and (card.have or card in self.deck.commanders)]
        lanes = Lanes([Cost(tuple(colour for colour in "WUBRG" if any(colour in cost.pips for cost in costs)))])
        self._write(None, None, lanes)
        self._build_toward(costs, lanes, turns)
        self._set(last_turn=_within_reach(turns), is_for_own_sake=True, is_one_cost=False, only_gains=True)

    def _helper_costs(self) -> list[Cost]:
        plays = self.tables.lists["plays"]
        prices = {
            price for play in plays if play.gain.digs or play.gain_once_paid.digs for price in (play.price, play.pay)
        }
        return [self.tables.costs[price] for price in sorted(prices - {NONE})]

    def _build_toward(self, costs: Sequence[Cost], lanes: Lanes, mana: int) -> None:
        needs = [lanes.need(cost).to_bytes(8, "little") for cost in costs]
        most = bytes(max(lane) for lane in zip(*needs, strict=True))
        self._set(usual_lanes=int.from_bytes(most, "little"), usual_mana=mana)

    def _write(self, goal: Condition | None, given: Condition | None, lanes: Lanes) -> None:
        self.budget.spend(_STEPS_A_QUESTION)
        writer = PartWriter(self.tables, self.deal, lanes)
        self._set(given_parts=writer.write(given, in_hand=True), goal_parts=writer.write(goal, in_hand=False))
        self._set(
            cast_parts=self.tables.add("links", writer.casts),
            last_turn=_within_reach(max(writer.turns, default=0)),
            deadlines=sum(1 << turn for turn in writer.turns),
            lists_library=any(
                part.test == rules.PIECE and part.zone == rules.IN_LIBRARY for part in self.tables.lists["parts"]
            ),
            lanes_of=lanes.of_each_mana(),
        )
        self.tables.write(self.record)
