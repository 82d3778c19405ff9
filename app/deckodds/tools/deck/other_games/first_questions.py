"""The report for games other than Magic: early plays, ink, Pokémon's mulligans, and how soon each card turns up."""

from fractions import Fraction

from pydantic import Field

from deckodds.engine import choose, hands_by_count
from deckodds.model.condition import CardSet, Count, Deadline, Distinct, any_of
from deckodds.model.game import Deal, Income
from deckodds.schema.fields import Chance, Reply
from deckodds.tools.deck.other_games.marks import Asker, MarksReport, by_turn, marks_report
from deckodds.tools.deck.prepared import PreparedList
from deckodds.tools.deck.reading import NONBASIC

_MOST_GROUPS = 8
_USUAL_MOST_COPIES = 4


class EarlyTurn(Reply):
    turn: int
    income: int = Field(description="What the game gives you to spend on that turn, without the Coin.")
    any_play: Chance = Field(description="By then you have drawn a card that you can pay for.")
    on_curve: Chance = Field(description="One that you could not have paid for a turn sooner.")
    every_turn: Chance = Field(description="A different card on curve for each turn so far, the Coin paying once.")


class InkReport(Reply):
    uninkable: int
    in_hand: list[Chance] = Field(
        description="Exactly 0, 1, 2, ... uninkable cards in the first hand, before altering."
    )
    in_hand_at_worst: list[Chance] = Field(description="The same if the cards `without_ink` are all uninkable.")
    every_turn: list[Chance] = Field(description="A card to ink on every turn up to each of `turns`.")


class RedealReport(Reply):
    basics: int
    rate: Chance = Field(description="Hands with no Basic, which are dealt again, or in Pocket get one.")
    only_one: Chance = Field(description="Games that start with a single Basic.")
    prized: dict[int, Chance] = Field(description="By the copies of a card that is no Basic: all of them are prized.")


class Arrival(Reply):
    cards: str = Field(description="A type, or words such as `a 3-of`.")
    have: int
    in_hand: Chance
    by_turn: list[Chance]


class FirstQuestions(Reply):
    on_play: bool
    turns: list[int]
    income: str | None = Field(description="What the game's costs are paid with.")
    plays: list[EarlyTurn] = Field(description="Empty if the game has no such costs, or no card's is known.")
    without_cost: list[str] = Field(description="Cards that never count as a play, since their cost is not known.")
    without_ink: list[str] = Field(description="Cards that count as neither inkable nor uninkable.")
    without_stage: list[str] = Field(description="Cards that every figure takes not to be Basic.")
    at_least: bool = Field(description="Whether `plays` are only lower bounds, since some cards are not known.")
    marks: MarksReport | None = Field(description="Once cards have the type Starter, Extender, Interruption or Brick.")
    doubles: Chance | None = Field(description="Two of one card in the first hand, where that is a plain deal.")
    ink: InkReport | None
    redeal: RedealReport | None
    arrivals: list[Arrival] = Field(description="The chance of at least one.")
    margin: float | None = Field(description="At 95%, for any figure with no fraction, which is simulated.")


def first_questions(prepared: PreparedList) -> FirstQuestions | None:
    """None for a deck too small to play. Under mulligans each figure redraws for its own sake."""
    deck, read, game, on_play = prepared.deck, prepared.read, prepared.game, prepared.request.on_play
    if deck.size <= Deal.usual(game, deck, on_play).hand_size + game.prizes:
        return None
    asker = Asker(prepared)
    needed = asker.deal.start.hand_must_hold
    priced = any(card.have and card.mana_value is not None for card in deck.cards)
    without_cost, without_ink = read.without("cost"), read.without("ink")
    return FirstQuestions(
        on_play=on_play,
        turns=asker.turns,
        income=game.income and game.income.name,
        plays=_early_turns(asker, game.income) if game.income and priced else [],
        without_cost=without_cost,
        without_ink=without_ink,
        without_stage=read.without("stage"),
        at_least=bool(without_cost or without_ink or asker.deal.shuffled_in(deck)),
        doubles=_doubles(asker),
        ink=_ink(asker, without_ink) if deck.count(deck.of_type("Inkable") | deck.of_type("Uninkable")) else None,
        redeal=_redeal(asker, needed) if needed else None,
        arrivals=_arrivals(asker, bool(without_cost)),
        marks=marks_report(asker),
        margin=asker.margin,
    )


def _early_turns(asker: Asker, income: Income) -> list[EarlyTurn]:
    ink, on_play = asker.cards(lambda card: income.paid_with in card.types), asker.deal.on_play
    coin = 0 if on_play else income.coin

    def costing(turn: int, low: int, high: int) -> Count:
        return by_turn(turn, asker.cards(lambda card: card.mana_value is not None and low <= card.mana_value <= high))

    def on_curve(turn: int, extra: int) -> Count:
        low = income.on_turn(turn - 1, on_play) + 1 if turn > 1 else 0
        return costing(turn, low, income.on_turn(turn, on_play) + extra)

    def inked(cost: int, turn: int) -> list[Count]:
        """Only one card comes a turn, so having them all by then means having each in time."""
        return [by_turn(turn, ink, cost)] if income.paid_with and cost else []

    def run(last: int, coin_turn: int) -> Distinct:
        each_turn = ((on_curve(turn, coin * (turn == coin_turn)), *inked(1, turn)) for turn in range(1, last + 1))
        return Distinct(tuple(piece for pieces in each_turn for piece in pieces))

    turns = []
    for turn in asker.turns:
        most = income.on_turn(turn, on_play)
        costs = range(most + 1) if income.paid_with else [most + coin]
        affordable = any_of(*(Distinct((costing(turn, 0, cost), *inked(cost, turn))) for cost in costs))
        coin_turns = range(1, turn + 1) if coin else [turn]
        turns.append(
            EarlyTurn(
                turn=turn,
                income=most,
                any_play=asker.chance(affordable),
                on_curve=asker.chance(Distinct((on_curve(turn, coin), *inked(most, turn)))),
                every_turn=asker.chance(any_of(*(run(turn, coin_turn) for coin_turn in coin_turns))),
            )
        )
    return turns


def _by_count(asker: Asker, cards: int) -> list[Fraction]:
    """The chances of 0, 1, 2, ... of so many cards in a plain hand."""
    hands = hands_by_count(asker.deck.size, cards, asker.deal.hand_size)
    return [Fraction(count, sum(hands)) for count in hands]


def _doubles(asker: Asker) -> Fraction | None:
    """None where a row of many copies may stand for several cards."""
    deck, deal = asker.deck, asker.deal
    if deal.without_mulligans().hand_is_chosen or any(card.have > _USUAL_MOST_COPIES for card in deck.cards):
        return None
    all_different = [1] + [0] * deal.hand_size
    for card in deck.cards:
        for size in range(deal.hand_size, 0, -1):
            all_different[size] += card.have * all_different[size - 1]
    return 1 - Fraction(all_different[-1], choose(deck.size, deal.hand_size))


def _ink(asker: Asker, without_ink: list[str]) -> InkReport:
    deck, inkable = asker.deck, asker.cards(lambda card: "Inkable" in card.types)
    uninkable = deck.count(deck.of_type("Uninkable"))
    return InkReport(
        uninkable=uninkable,
        in_hand=_by_count(asker, uninkable),
        in_hand_at_worst=_by_count(asker, uninkable + sum(c.have for c in deck.cards if c.name in without_ink)),
        every_turn=[asker.chance(by_turn(turn, inkable, turn)) for turn in asker.turns],
    )


def _redeal(asker: Asker, needed: str) -> RedealReport:
    deck = asker.deck
    basics = deck.count(deck.of_type(needed))
    none, one, *_ = _by_count(asker, basics)
    others = {card.have: row for row, card in enumerate(deck.cards) if card.have and needed not in card.types}
    prized = {
        copies: asker.chance(Count(CardSet(1 << row, ""), copies, zone="prizes"))
        for copies, row in sorted(others.items())
        if copies <= _USUAL_MOST_COPIES and asker.deal.game.prizes
    }
    only_one = none + one if asker.deal.start.swaps_a_card else one / (1 - none)
    return RedealReport(basics=basics, rate=none, only_one=only_one, prized=prized)


def _arrivals(asker: Asker, lacks_costs: bool) -> list[Arrival]:
    deck, needed = asker.deck, asker.deal.start.hand_must_hold
    fixed = sum(rule.rows(deck) for rule in asker.deal.own_starts)
    cards = [(row, card) for row, card in enumerate(deck.cards) if card.have and needed not in card.types]
    groups = {
        f"a {card.have}-of": 1 << row
        for row, card in sorted(cards, key=lambda pair: pair[1].have)
        if card.have <= _USUAL_MOST_COPIES and not fixed >> row & 1
    }
    types = dict.fromkeys(
        kind for card in deck.cards if card.have for kind in card.types if not kind.startswith(("Cost ", NONBASIC))
    )
    groups |= {
        kind: deck.of_type(kind)
        for kind in sorted(types, key=lambda kind: -deck.count(deck.of_type(kind)))[:_MOST_GROUPS]
    }
    costs = [card.mana_value for _, card in cards if card.mana_value is not None]
    if lacks_costs and costs and (cheapest := deck.of_type(f"Cost {min(costs)}")):
        # It is the one sure thing that a few costs say about the early turns.
        groups[f"Cost {min(costs)}"] = cheapest
    return [
        Arrival(
            cards=name,
            have=deck.count(rows),
            in_hand=asker.chance(Count(CardSet(rows, name), deadline=Deadline("hand"))),
            by_turn=[asker.chance(by_turn(turn, CardSet(rows, name))) for turn in asker.turns],
        )
        for name, rows in groups.items()
    ]
