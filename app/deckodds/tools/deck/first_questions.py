"""The report for games other than Magic: early plays, ink, Pokémon's mulligans, and how soon each card turns up."""

from collections.abc import Callable
from fractions import Fraction

from pydantic import Field

from deckodds.engine.calculation import Sampling
from deckodds.engine.chance import by_simulation, exactly
from deckodds.engine.combinatorics import hands_by_count
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet
from deckodds.model.condition import Condition, Count, Deadline, Distinct, Question, any_of
from deckodds.model.deal import Deal
from deckodds.model.game import GAMES, Income
from deckodds.requests.deadlines import drawable
from deckodds.requests.schema import Chance, Reply
from deckodds.tools.deck.prepared import PreparedList

_TURNS = 5
_MOST_GROUPS = 8
_USUAL_MOST_COPIES = 4
_STEPS_A_FIGURE = 150_000


class EarlyTurn(Reply):
    turn: int
    income: int = Field(description="What the game gives you to spend on that turn.")
    any_play: Chance = Field(description="By then you have drawn a card that you can pay for.")
    on_curve: Chance = Field(description="One that you could not have paid for a turn sooner.")
    every_turn: Chance = Field(description="A different card on curve for each turn so far.")


class InkReport(Reply):
    uninkable: int
    in_hand: list[Chance] = Field(
        description="Exactly 0, 1, 2, ... uninkable cards in the first hand, before altering."
    )
    every_turn: list[Chance] = Field(description="A card to ink on every turn up to each of `turns`.")


class RedealReport(Reply):
    basics: int
    rate: Chance = Field(description="Hands with no Basic, which are dealt again.")
    only_one: Chance = Field(description="Games that start with a single Basic.")
    prized: dict[int, Chance] = Field(description="By the copies of a card that is no Basic: all of them are prized.")


class Arrival(Reply):
    cards: str = Field(description="A type, or words such as `a 3-of`.")
    have: int
    in_hand: Chance
    by_turn: list[Chance]


class FirstQuestions(Reply):
    turns: list[int]
    income: str | None = Field(description="What the game's costs are paid with.")
    plays: list[EarlyTurn] = Field(description="Empty if the game has no such costs, or no card's is known.")
    without_cost: list[str] = Field(description="Cards that never count as a play, since their cost is not known.")
    ink: InkReport | None
    redeal: RedealReport | None
    arrivals: list[Arrival] = Field(description="The chance of at least one.")
    margin: float | None = Field(description="At 95%, for any figure with no fraction, which is simulated.")


def first_questions(prepared: PreparedList) -> FirstQuestions | None:
    """None for a deck too small to play. Under mulligans each figure redraws for its own sake."""
    deck, game = prepared.deck, GAMES[prepared.read.game]
    needed = game.start.hand_must_hold
    # Until the user marks some Basics, the figures are for a plain hand.
    unmarked = needed is not None and not deck.count(deck.of_type(needed))
    if deck.size <= game.hand_for(prepared.request.on_play) + game.prizes:
        return None
    deal = Deal(game, game.hand_size, prepared.request.on_play) if unmarked else prepared.deal
    asker = _Asker(prepared, deal)
    priced = any(card.have and card.mana_value is not None for card in deck.cards)
    return FirstQuestions(
        turns=asker.turns,
        income=game.income and game.income.name,
        plays=_early_turns(asker, game.income) if game.income and priced else [],
        without_cost=[card.name for card in deck.cards if game.income and card.have and card.mana_value is None],
        ink=_ink(asker) if deck.count(deck.of_type("Inkable") | deck.of_type("Uninkable")) else None,
        redeal=_redeal(asker, needed) if needed and not unmarked else None,
        arrivals=_arrivals(asker),
        margin=asker.margin,
    )


class _Asker:
    def __init__(self, prepared: PreparedList, deal: Deal) -> None:
        self.deck, self.deal, self._budget = prepared.deck, deal, prepared.budget
        self.turns = [turn for turn in range(1, _TURNS + 1) if deal.seen_by(turn) <= drawable(self.deck, deal)]
        self.margin: float | None = None

    def cards(self, fits: Callable[[Card], bool]) -> CardSet:
        return CardSet(sum(1 << row for row, card in enumerate(self.deck.cards) if fits(card)), "")

    def chance(self, goal: Condition) -> Fraction:
        if self._budget.left < 3 * _STEPS_A_FIGURE:
            self._budget.allow_long_work()
        exact = exactly(Question(goal), self.deck, self.deal, self._budget)
        if tally := self._budget.within(_STEPS_A_FIGURE, lambda: exact.tally):
            return tally.chance or Fraction(0)
        self._budget.allow_long_work()
        simulation = by_simulation(Question(goal), self.deck, self.deal, self._budget, Sampling())
        self.margin = max(self.margin or 0, simulation.sample.margin if simulation.sample else 0)
        return simulation.tally.chance or Fraction(0)


def _by(turn: int, cards: CardSet, count: int = 1) -> Count:
    return Count(cards, count, deadline=Deadline("turn", turn))


def _early_turns(asker: _Asker, income: Income) -> list[EarlyTurn]:
    ink = asker.cards(lambda card: income.paid_with in card.types)

    def costing(low: int, high: int) -> CardSet:
        return asker.cards(lambda card: card.mana_value is not None and low <= card.mana_value <= high)

    def inked(cost: int, turn: int) -> list[Count]:
        """Only one card comes a turn, so having them all by then means having each in time."""
        return [_by(turn, ink, cost)] if ink.rows and cost else []

    turns, run = [], []
    for turn in asker.turns:
        most = income.on_turn(turn, asker.deal.on_play)
        new = _by(turn, costing(income.on_turn(turn - 1, asker.deal.on_play) + 1 if turn > 1 else 0, most))
        costs = range(most + 1) if ink.rows else [most]
        affordable = any_of(*(Distinct((_by(turn, costing(0, cost)), *inked(cost, turn))) for cost in costs))
        run += [new, *inked(1, turn)]
        turns.append(
            EarlyTurn(
                turn=turn,
                income=most,
                any_play=asker.chance(affordable),
                on_curve=asker.chance(Distinct((new, *inked(most, turn)))),
                every_turn=asker.chance(Distinct(tuple(run))),
            )
        )
    return turns


def _ink(asker: _Asker) -> InkReport:
    deck, inkable = asker.deck, asker.cards(lambda card: "Inkable" in card.types)
    uninkable = deck.count(deck.of_type("Uninkable"))
    hands = hands_by_count(deck.size, uninkable, asker.deal.hand_size)
    return InkReport(
        uninkable=uninkable,
        in_hand=[Fraction(count, sum(hands)) for count in hands],
        every_turn=[asker.chance(_by(turn, inkable, turn)) for turn in asker.turns],
    )


def _redeal(asker: _Asker, needed: str) -> RedealReport:
    deck = asker.deck
    basics = deck.count(deck.of_type(needed))
    none, one, *_ = hands = hands_by_count(deck.size, basics, asker.deal.hand_size)
    others = {card.have: row for row, card in enumerate(deck.cards) if card.have and needed not in card.types}
    prized = {
        copies: asker.chance(Count(CardSet(1 << row, ""), copies, zone="prizes"))
        for copies, row in sorted(others.items())
        if copies <= _USUAL_MOST_COPIES
    }
    return RedealReport(
        basics=basics, rate=Fraction(none, sum(hands)), only_one=Fraction(one, sum(hands) - none), prized=prized
    )


def _arrivals(asker: _Asker) -> list[Arrival]:
    deck, needed = asker.deck, asker.deal.start.hand_must_hold
    cards = [(row, card) for row, card in enumerate(deck.cards) if card.have and needed not in card.types]
    groups = {
        f"a {card.have}-of": 1 << row
        for row, card in sorted(cards, key=lambda pair: pair[1].have)
        if card.have <= _USUAL_MOST_COPIES
    }
    types = dict.fromkeys(
        kind for card in deck.cards if card.have for kind in card.types if not kind.startswith("Cost ")
    )
    groups |= {
        kind: deck.of_type(kind)
        for kind in sorted(types, key=lambda kind: -deck.count(deck.of_type(kind)))[:_MOST_GROUPS]
    }
    return [
        Arrival(
            cards=name,
            have=deck.count(rows),
            in_hand=asker.chance(Count(CardSet(rows, name), deadline=Deadline("hand"))),
            by_turn=[asker.chance(_by(turn, CardSet(rows, name))) for turn in asker.turns],
        )
        for name, rows in groups.items()
    ]
