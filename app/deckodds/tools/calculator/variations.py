"""A question asked again with something changed: how far it looks, or the copies of some cards."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeVar

from deckodds import limits
from deckodds.engine import Calculation, Sampling, for_variations, margin_of_error
from deckodds.errors import DeckoddsError
from deckodds.lazy import lazy
from deckodds.model.condition import Cast, Deadline, Question, Requirement, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.schema.deadlines import can_reach, deadline_of
from deckodds.schema.prepared import PreparedDeck
from deckodds.tools.answer import Answer, chance_in
from deckodds.tools.calculator.explaining import idle_rows
from deckodds.tools.calculator.odds import OddsRequest, allows_simulation

T = TypeVar("T")

HALF_POINT_TRIALS = 38_416
_FEWEST_CHART_TRIALS, _MOST_CHART_TRIALS, _STEPS_A_POINT = 2_500, 10_000, 150_000
"""A chart has many points, so each gets fewer games than the answer does, and fewer still if they are slow."""


def is_untimed(leaf: Requirement) -> bool:
    return leaf.turn is None if isinstance(leaf, Cast) else leaf.deadline is None and leaf.zone != "prizes"


def horizon(question: Question, deal: Deal) -> int | None:
    """The cards seen that a chart varies: those of the untimed parts, or else of the last deadline."""
    found = question.leaves()
    moving = [leaf for leaf in found if is_untimed(leaf)] or [leaf for leaf in found if _moves(leaf)]
    return max((deal.seen_at(deadline_of(leaf, deal)) for leaf in moving), default=None)


def looking_to(question: Question, deck: Deck, deal: Deal, seen: int) -> tuple[Question, Deal] | None:
    """With the horizon moved. Where every part has a deadline, they all move together. None if that cannot be."""
    untimed = [leaf for leaf in question.leaves() if is_untimed(leaf)]
    if untimed and (deal.effects or any(isinstance(leaf, Cast) for leaf in untimed)):
        if deal.turn_of(seen) is None:
            return None
        deal = replace(deal, draw=None, turn=deal.turn_of(seen))
    elif untimed:
        deal = replace(deal, draw=seen, turn=None)
    else:
        cards = seen - (horizon(question, deal) or 0)
        turns, spare = divmod(cards, deal.game.draws_per_turn)
        question = question.rewritten(lambda leaf: _shifted(leaf, cards, turns))
        if (spare and goes_by_turns(question, deal)) or any(map(_is_before_the_game, question.leaves())):
            return None
    return (question, deal) if can_reach(question, deck, deal) else None


def goes_by_turns(question: Question, deal: Deal) -> bool:
    return any(deal.deadline_of(leaf).unit == "turn" for leaf in question.leaves())


def _moves(leaf: Requirement) -> bool:
    return isinstance(leaf, Cast) or not (
        leaf.deadline is None or leaf.deadline.unit == "hand" or leaf.zone == "prizes"
    )


def _shifted(leaf: Requirement, cards: int, turns: int) -> Requirement:
    if isinstance(leaf, Cast):
        return replace(leaf, turn=leaf.turn and leaf.turn + turns)
    if leaf.deadline is None or not _moves(leaf):
        return leaf
    unit, number = leaf.deadline
    return replace(leaf, deadline=Deadline(unit, number + (turns if unit == "turn" else cards)))


def _is_before_the_game(leaf: Requirement) -> bool:
    return (leaf.turn or 0) < 1 if isinstance(leaf, Cast) else leaf.deadline is not None and leaf.deadline.number < 0


_CHART_POINTS = 12


def chart_range(now: int, first: int, most: int) -> list[int]:
    """About a dozen numbers of cards, from the first that makes sense to a few past the present one."""
    last = min(most, max(now + 3, first + 9))
    step = max(1, math.ceil((last - first) / _CHART_POINTS))
    return list(range(now - (now - first) // step * step, min(most, max(last, now + step)) + 1, step))


class Wording(NamedTuple):
    """The question's text for any deck of these rows."""

    for_deck: Callable[[PreparedDeck], str]
    follows_counts: bool = False
    """Whether other counts may give other text, as when a tutor has nothing left to find."""


class Variations:
    """All its figures come from one engine, so that they can be compared. `trials` is set if that is a simulator."""

    def __init__(
        self, answer: Answer, wording: Wording, first: Calculation | None = None, trials: int | None = None
    ) -> None:
        self.answer, self._wording = answer, wording
        self._first = first or answer.calculation
        self.trials = trials or answer.trials
        self._parts = len(answer.question.leaves())
        self._at_horizon: dict[int, Calculation] = {}
        self._simulated: dict[tuple[Deck, int | None], Fraction | None] = {}
        if self.trials:
            # One question has one figure, wherever it stands.
            self._simulated[self._first.deck, None] = answer.chance

    @property
    def margin(self) -> float | None:
        """The widest that a simulated figure has."""
        return None if self.trials is None else margin_of_error(0.5, self.trials)

    def simulated(self, seed: int, trials: int | None) -> "Variations":
        simulation = for_variations(self._first, Sampling(trials, seed))
        return Variations(self.answer, self._wording, simulation, trials or HALF_POINT_TRIALS)

    def chance(self, deck: Deck | None, seen: int | None = None) -> Fraction | None:
        """For a deck from `deck_with`, looking `seen` cards deep. None where there is no such game."""
        if deck is None:
            return None
        self._first.budget.spend(40 + 2 * len(deck.cards) + 2 * self._parts)
        if self.trials is None:
            return self._worked_out(deck, seen)
        key = deck, None if seen == horizon(self._first.question, self._first.deal) else seen
        if key not in self._simulated:
            self._simulated[key] = self._worked_out(deck, seen)
        return self._simulated[key]

    def _worked_out(self, deck: Deck, seen: int | None) -> Fraction | None:
        calculation = self._first
        if self._wording.follows_counts or not deck.has_rules_of(calculation.deck):
            return self._read_again(deck, seen)
        if seen is not None:
            moved = looking_to(calculation.question, deck, calculation.deal, seen)
            if moved is None:
                return None
            if seen not in self._at_horizon:
                self._at_horizon[seen] = calculation.asking(moved[0], calculation.deck, moved[1])
            calculation = self._at_horizon[seen]
        if not can_reach(calculation.question, deck, calculation.deal):
            return None
        return chance_in(
            calculation.tally if deck is calculation.deck else calculation.with_counts(deck), calculation.deal
        )

    @property
    def unchanged(self) -> Fraction:
        """The answer again, on the same shuffles as the other figures, to take differences from."""
        return chance_in(self._first.tally, self._first.deal) or Fraction(0)

    def chance_of(self, question: Question, deck: Deck) -> Fraction | None:
        """For another question, or for cards with other rules."""
        return chance_in(self._first.asking(question, deck, self._first.deal).tally, self._first.deal)

    def _read_again(self, deck: Deck, seen: int | None) -> Fraction | None:
        try:
            prepared = self.answer.prepared.with_deck(deck)
            question, deal = prepared.read(self._wording.for_deck(prepared)), prepared.deal
        except DeckoddsError as error:
            if error.code != "bad_input":
                raise
            return None
        moved = (question, deal) if seen is None else looking_to(question, prepared.deck, deal, seen)
        return chance_in(self._first.asking(moved[0], prepared.deck, moved[1]).tally, deal) if moved else None

    def deck_with(self, copies: Mapping[int, int], size: int | None = None) -> Deck | None:
        """`other` makes up the difference, and then the rows that count just as it does: a full list has no `other`."""
        deck, changed = self._first.deck, dict(copies)
        added = sum(have - deck.cards[row].have for row, have in copies.items())
        lacking = added + deck.size - (deck.size if size is None else size) - deck.cards[-1].in_library
        spares = [row for row in self._spare_rows if row not in copies] if lacking > 0 else []
        # A last copy goes last, since a fetch land or Command Tower may get a colour from it.
        for left_in_each in (1, 0):
            for row in spares:
                have = changed.get(row, deck.cards[row].have)
                taken = max(0, min(lacking, have - deck.cards[row].out_of_library - left_in_each))
                changed[row], lacking = have - taken, lacking - taken
        return deck.with_counts(changed, size)

    def most_copies(self, rows: int) -> int:
        """The most that `deck_with` can give these rows."""
        deck = self._first.deck
        spares = [deck.cards[row] for row in (*self._spare_rows, -1) if row < 0 or not rows >> row & 1]
        return deck.count(rows) + sum(card.in_library for card in spares)

    @lazy
    def _spare_rows(self) -> list[int]:
        deck = self._first.deck
        other = 1 << len(deck.cards) - 1
        alike = next(rows for rows in self.answer.calculation.classes if rows & other) & ~other
        rows = sorted(members(alike), key=lambda row: deck.cards[row].is_land)
        if self._first.deal.effects:
            # Steps tell apart spells that do nothing, as "search Creature" does, so few may count just as `other`.
            rows += members(idle_rows(self._first) & ~alike & ~other)
        return rows


class Charting:
    """Does optional work exactly where that fits, and otherwise by simulation if the request allows it."""

    def __init__(self, answer: Answer, wording: Wording, may_simulate: bool, seed: int) -> None:
        self.answer, self._seed = answer, seed
        self._as_answered = Variations(answer, wording)
        self._may_simulate = may_simulate
        self._steps_a_figure = answer.prepared.budget.spent

    def choices(self, figures: int, share: float) -> list[Variations]:
        """The ways to try for about so many figures, best first."""
        if not self._may_simulate:
            return [self._as_answered]
        # Positions are shared between figures, so each is taken to cost half as much as the first.
        affordable = figures * self._steps_a_figure / 2 <= share * self.answer.prepared.budget.left
        exact = [self._as_answered] if affordable and not self.answer.is_simulated else []
        return [*exact, self._simulated]

    def fitting(self, work: Callable[[Variations], T], figures: int, share: float) -> tuple[T, float | None] | None:
        """The work's result and its margin, or None if it does not fit a share of the budget."""
        for variations in self.choices(figures, share):
            found = self.answer.prepared.budget.extra(partial(work, variations), share)
            if found is not None:
                return found, variations.margin
        return None

    @lazy
    def _simulated(self) -> Variations:
        sample = self.answer.calculation.sample
        trials = int(_STEPS_A_POINT / sample.steps_a_game) if sample and sample.steps_a_game else _MOST_CHART_TRIALS
        return self._as_answered.simulated(self._seed, min(_MOST_CHART_TRIALS, max(_FEWEST_CHART_TRIALS, trials)))


def charting(answer: Answer, request: OddsRequest, wording: Wording | None = None) -> Charting:
    """Where figures may be simulated, they get steps of their own: the answer may have used all of the usual ones."""
    may_simulate = allows_simulation(request, answer)
    found = Charting(answer, wording or Wording(lambda _: request.question), may_simulate, request.seed)
    if may_simulate:
        answer.prepared.budget.allow_more(limits.SIMULATION_STEPS * (2 if answer.prepared.deal.effects else 1))
    return found
