"""Asking many small questions of one list, and what follows from marking its cards as starters or bricks."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from pydantic import Field

from deckodds.engine import (
    CardRedraw,
    Counting,
    Counts,
    RatioSearch,
    Sampling,
    by_simulation,
    exactly,
    keep_rules,
    redraw_table,
)
from deckodds.language.questions.vocabulary import Vocabulary
from deckodds.language.words import amount, listed
from deckodds.model.condition import CardSet, Condition, Count, Deadline, Distinct, Not, Question, Rows, all_of
from deckodds.model.deck import Card, fold
from deckodds.model.game import Deal
from deckodds.model.start import AS_DEALT, KeepBest
from deckodds.schema.deadlines import drawable
from deckodds.schema.deals import build_deal
from deckodds.schema.fields import Chance, Reply
from deckodds.tools.deck.prepared import PreparedList

_TURNS = 5
_STEPS_A_FIGURE = 150_000

MARKS = STARTER, EXTENDER, INTERRUPTION, BRICK = "Starter", "Extender", "Interruption", "Brick"
UNMARKED = "Unmarked"

_SPELLINGS = {fold(mark): mark for mark in MARKS} | {"hand trap": INTERRUPTION, "handtrap": INTERRUPTION}
_USUAL_HANDS = {
    "a starter": (STARTER,),
    "a starter and an extender": (STARTER, EXTENDER),
    "a starter and an interruption": (STARTER, INTERRUPTION),
    "an interruption": (INTERRUPTION,),
    "two interruptions": (INTERRUPTION, INTERRUPTION),
}
_ONE_OF = {STARTER: "a starter", EXTENDER: "an extender", INTERRUPTION: "an interruption", BRICK: "no brick"}
_STEPS_FOR_ADVICE = 400_000


def by_turn(turn: int, cards: CardSet, count: int = 1) -> Count:
    return Count(cards, count, deadline=Deadline("turn", turn))


class Asker:
    def __init__(self, prepared: PreparedList) -> None:
        self.deck, self.budget, self._request = prepared.deck, prepared.budget, prepared.request
        self.vocabulary = Vocabulary(self.deck, self.budget, False)
        self._game = game = prepared.game
        if (needed := game.start.hand_must_hold) and not self.deck.count(self.deck.of_type(needed)):
            # Until the user marks some Basics, the figures are for a plain hand.
            self._game = replace(game, start=AS_DEALT)
        self.deal = self.deal_for(self._request.on_play)
        most = drawable(self.deck, self.deal)
        self.turns = [turn for turn in range(1, _TURNS + 1) if self.deal.seen_by(turn) <= most]
        self.margin: float | None = None

    def deal_for(self, on_play: bool) -> Deal:
        return build_deal(self._request.model_copy(update={"on_play": on_play}), self._game, self.vocabulary)

    def cards(self, fits: Callable[[Card], bool]) -> CardSet:
        return CardSet(sum(1 << row for row, card in enumerate(self.deck.cards) if fits(card)), "")

    def chance(self, goal: Condition, deal: Deal | None = None) -> Fraction:
        deal, budget = deal or self.deal, self.budget
        if budget.left < 3 * _STEPS_A_FIGURE:
            budget.allow_long_work()
        exact = exactly(Question(goal), self.deck, deal, budget)
        if tally := budget.within(_STEPS_A_FIGURE, lambda: exact.tally):
            return tally.chance or Fraction(0)
        budget.allow_long_work()
        simulation = by_simulation(Question(goal), self.deck, deal, budget, Sampling())
        self.margin = max(self.margin or 0, simulation.sample.margin if simulation.sample else 0)
        return simulation.tally.chance or Fraction(0)


class MarkedHand(Reply):
    holding: str = Field(description="By your first turn, and a different card for each part.")
    going_first: Chance
    going_second: Chance


class Keeping(Reply):
    hands: list[str] = Field(description="Where the whole hand is redrawn: those to keep.")
    cards: list[str] = Field(description="Where single cards are: those to hold on to.")
    chance: Chance = Field(description="Of the goal, for a player who goes by these alone.")
    without: Chance = Field(description="For one who keeps every hand.")


class Split(Reply):
    now: dict[str, int]
    counts: dict[str, int]
    chance: Chance


class MarksReport(Reply):
    counts: dict[str, int] = Field(description="The cards of each mark in use.")
    hands: list[MarkedHand]
    goal: MarkedHand = Field(description="One card of each mark in use, and no brick.")
    question: str = Field(description="The goal, as /api/v1/odds takes it.")
    keeping: Keeping | None = Field(description="Null without the best redraw, or if it is too much to count.")
    split: Split | None = Field(description="The best counts found for the goal, among cards with a single mark.")


def mark_of(word: str) -> str | None:
    return _SPELLINGS.get(fold(word).removesuffix("s"))


def marks_of(card: Card) -> list[str]:
    """A row's name counts, as in `12 Starters`."""
    found = set(map(mark_of, (card.name, *card.types)))
    return [mark for mark in MARKS if mark in found]


def marks_report(asker: Asker) -> MarksReport | None:
    """None if no card is marked, or the deck is too small for a first turn in both seats."""
    deck, marks = asker.deck, [marks_of(card) if card.have else [] for card in asker.deck.cards]
    rows = {mark: sum(1 << row for row, its in enumerate(marks) if mark in its) for mark in MARKS}
    sets = {mark: CardSet(rows[mark], mark) for mark in MARKS if rows[mark]}
    second = Deal.usual(asker.deal.game, deck, False)
    if not sets or second.seen_by(1) > drawable(deck, second):
        return None
    seats = asker.deal_for(True), asker.deal_for(False)

    def holding(*wanted: str) -> Condition:
        return Distinct(tuple(by_turn(1, sets[mark]) for mark in wanted))

    def hand(words: str, condition: Condition, is_missed: bool = False) -> MarkedHand:
        first, second = (abs(is_missed - asker.chance(condition, deal)) for deal in seats)
        return MarkedHand(holding=words, going_first=first, going_second=second)

    hands = [hand(words, holding(*wanted)) for words, wanted in _USUAL_HANDS.items() if set(wanted) <= sets.keys()]
    helpful = [mark for mark in sets if mark != BRICK]
    parts = [holding(*helpful)] if helpful else []
    if BRICK in sets:
        # A player redraws to be rid of a brick, and not to find one.
        parts.append(Not(holding(BRICK)))
        hands.append(hand("a brick", parts[-1], is_missed=True))
    goal = Counting(Question(all_of(*parts)), deck, asker.deal, asker.budget)
    return MarksReport(
        counts={mark: deck.count(rows[mark]) for mark in sets},
        hands=hands,
        goal=hand(listed([_ONE_OF[mark] for mark in sets]), goal.question.goal),
        question=_question(asker, helpful, BRICK in sets),
        keeping=asker.budget.within(_STEPS_FOR_ADVICE, partial(_keeping, goal, rows[BRICK])),
        split=asker.budget.within(_STEPS_FOR_ADVICE, partial(_split, goal, marks, helpful)),
    )


def _question(asker: Asker, helpful: list[str], has_bricks: bool) -> str:
    def written(mark: str) -> str:
        """In the deck's own spellings."""
        words = {word: None for card in asker.deck.cards for word in (card.name, *card.types) if mark_of(word) == mark}
        text = " or ".join(map(asker.vocabulary.written, words))
        return text if len(words) == 1 else f"[{text}]"

    parts = [f"({' + '.join(map(written, helpful))})"] if helpful else []
    parts += [f"no {written(BRICK)}"] if has_bricks else []
    return " and ".join(f"{part} by turn 1" for part in parts)


def _keeping(goal: Counting, bricks: Rows) -> Keeping | None:
    deck, deal = goal.deck, goal.deal
    if not deal.mulligan or deal.mulligan.keep != KeepBest():
        return None

    def name(rows: Rows) -> str:
        card = deck.cards_in(rows)[0]
        return card.name if rows & deal.starting_in_hand(deck) else "/".join(marks_of(card)) or "unmarked card"

    plan, names, hands, cards = goal.opening, list(map(name, goal.classes)), [], []
    if isinstance(plan, CardRedraw):
        holding, chance, _ = redraw_table(plan, bricks)
        cards = [f"{'every' if most == deal.hand_size else most} {names[c]}" for c, most in holding.items() if most]
        cards.sort(key=lambda words: [mark not in words for mark in MARKS])
    else:
        chance = goal.tally.chance
        for ranges, *_ in keep_rules(plan, plan.stages[0]):
            held = [f"{amount(*bounds)} {names[c]}" for c, bounds in (ranges or {}).items()]
            hands.append("some rarer cards" if ranges is None else listed(held) or "any cards")
    without = goal.asking(goal.question, deck, deal.without_mulligans()).tally.chance
    return Keeping(hands=hands, cards=cards, chance=chance or Fraction(0), without=without or Fraction(0))


def _split(goal: Counting, marks: list[list[str]], helpful: list[str]) -> Split | None:
    """The marks share out their present total. A lone mark would take every place, so it gets just one more."""
    deck = goal.deck
    fixed = sum(rule.rows(deck) for rule in goal.deal.own_starts)

    def marked(*only: str) -> Rows:
        return sum(1 << row for row, its in enumerate(marks) if its == list(only) and deck.cards[row].have) & ~fixed

    groups = {mark: rows for mark in helpful if (rows := marked(mark))}
    if len(groups) == 1 and marked():
        groups[UNMARKED] = marked()
    if len(groups) < 2:
        return None

    def chance(counts: Counts) -> Fraction:
        shares = map(deck.scaled, groups.values(), counts)
        goal.budget.spend(20 * len(deck.cards))
        changed = deck.with_counts({row: copies for share in shares for row, copies in share.items()})
        return (changed and goal.with_counts(changed).chance) or Fraction(0)

    now = tuple(map(deck.count, groups.values()))
    search = RatioSearch(now, [(0, sum(now))] * len(now), lambda c: float(chance(c)), 1 if UNMARKED in groups else None)
    for _ in search.climb(now):
        pass
    best = search.leaders(1)[0]
    return Split(
        now=dict(zip(groups, now, strict=True)), counts=dict(zip(groups, best, strict=True)), chance=chance(best)
    )
