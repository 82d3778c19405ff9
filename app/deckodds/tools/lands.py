"""Will I have the mana? Lands by turn, land drops, and the mana available."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from typing import Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine import AsDealt, Counting, hands_by_count, land_spread
from deckodds.errors import DeckoddsError
from deckodds.language.assumptions import describe_opening, describe_seat
from deckodds.language.figures import lands_in
from deckodds.language.questions.vocabulary import Vocabulary
from deckodds.model.condition import CardSet, Count, Deadline, Question
from deckodds.model.game import GAMES
from deckodds.model.results import share_of
from deckodds.schema.deadlines import check_deadline
from deckodds.schema.deals import Opening, build_deal
from deckodds.schema.decks import DeckSize, LandCopies, MagicGame, land_deck
from deckodds.schema.fields import Chance, Copies, Mean, Percent, Positive, Reply, Shown, at_most, example, marked
from deckodds.schema.forms import link_to

FLOOD_LANDS, FLOOD_TURN = 8, 7

_LAST_TURN_SHOWN = 8
_LANDS = CardSet(1, "Land")


class LandsRequest(Opening):
    model_config = example(deck_size=40, lands=17, smoother="arena")

    deck_size: DeckSize = 60
    lands: LandCopies = 24
    need: Annotated[Copies, Shown("Lands wanted")] = Field(
        4, description="The headline is the chance of this many lands by `turn`."
    )
    turn: Annotated[Positive, at_most(limits.LANDS_TURN), Shown("By turn")] = 4
    compare: Annotated[list[Copies], Shown("Land counts to compare", "two either side")] = Field(
        default_factory=list, max_length=6, description="Default: two either side of `lands`."
    )
    confidence: Annotated[Percent, Shown("Confidence (%)")] = 75
    game: MagicGame = "magic"


class LandCount(Reply):
    lands: int
    headline: Chance
    every_drop: list[Chance] = Field(description="A land on every turn up to each of `turns`.")
    good_hand: Chance = Field(description="Two to four lands among the first seven cards on offer.")
    flood: Chance | None = Field(description=f"{FLOOD_LANDS} lands or more by turn {FLOOD_TURN}.")


class Availability(Reply):
    turn: int
    mana: int = Field(description="The most mana available with the chosen confidence.")
    chance: Chance
    smoothed: Mean = Field(description="`mana` times its chance.")
    mean: Mean


class Lands(Reply):
    headline: Chance
    assumptions: str
    turns: list[int]
    by_turn: list[list[Chance]] = Field(description="At least 1, 2, ... lands drawn; then by turn.")
    compared: list[LandCount]
    availability: list[Availability]
    permalink: str | None = None


class _Games:
    """The games of a player who keeps and bottoms for the headline. Every figure is read from these."""

    def __init__(self, headline: Counting) -> None:
        plan = headline.opening
        assert isinstance(plan, AsDealt)
        self._deck, self._deal, self._budget = headline.deck, headline.deal, headline.budget
        starts = [(plan.lands_in(kept), plan.lands_in(bottom), chance) for kept, bottom, chance in plan.starts()]
        self._all_starts = math.lcm(*(chance.denominator for _, _, chance in starts))
        self._starts: Counter[tuple[int, int]] = Counter()
        """Weights, by the lands in hand and on the bottom."""
        for in_hand, on_bottom, chance in starts:
            self._starts[in_hand, on_bottom] += int(chance * self._all_starts)
        self._by_turn: dict[int, list[int]] = {}

    def at_least(self, need: int, turn: int) -> Fraction:
        if turn not in self._by_turn:
            self._by_turn[turn] = self._weights_by_lands(turn)
        self._budget.spend(10 + self._all_starts.bit_length() // 50)
        return Fraction(sum(self._by_turn[turn][need:]), sum(self._by_turn[turn]))

    def _weights_by_lands(self, turn: int) -> list[int]:
        deck, hand_size, seen = self._deck, self._deal.hand_size, self._deal.seen_by(turn)
        self._budget.spend(len(self._starts) * (3 + seen))
        weights = [0] * (seen + 1)
        for (in_hand, on_bottom), weight in self._starts.items():
            left = deck.count(_LANDS.rows) - in_hand - on_bottom
            for drawn, ways in enumerate(hands_by_count(deck.size - hand_size, left, seen - hand_size)):
                weights[in_hand + drawn] += weight * ways
        return weights


def lands(request: LandsRequest, budget: Budget) -> Lands:
    """Lands by turn, land drops and the mana available."""
    size, deck = request.deck_size, land_deck(request.deck_size, request.lands)
    deal = build_deal(request, GAMES[request.game], Vocabulary(deck, budget))
    check_deadline(Deadline("turn", request.turn), deal, size, "turn")
    if max(request.compare, default=0) > size:
        raise DeckoddsError("bad_input", f"A deck of {size} cards cannot hold {max(request.compare)} lands.", "compare")
    turns = [turn for turn in range(1, max(request.turn, _LAST_TURN_SHOWN) + 1) if deal.seen_by(turn) <= size]

    headline = Question(Count(_LANDS, request.need, deadline=Deadline("turn", request.turn)))

    @cache
    def games(count: int) -> _Games:
        return _Games(Counting(headline, land_deck(size, count), deal, budget))

    def at_least(need: int, turn: int, count: int = request.lands) -> Fraction:
        return marked(games(count).at_least(need, turn), deal)

    def good_hand(count: int) -> Fraction:
        spread = land_spread(deal.smoother, size, count, deal.hand_size, budget)
        return marked(sum(spread[2:5], Fraction(0)), deal)

    def availability(turn: int) -> Availability:
        mana = max((m for m in range(1, turn + 1) if at_least(m, turn) >= share_of(request.confidence)), default=0)
        chance = at_least(mana, turn)
        mean = sum((at_least(m, turn) for m in range(1, turn + 1)), Fraction(0))
        return Availability(
            turn=turn, mana=mana, chance=chance, smoothed=marked(mana * chance, deal), mean=marked(mean, deal)
        )

    counts = request.compare or [count for count in range(request.lands - 2, request.lands + 3) if 0 <= count <= size]
    compared = [
        LandCount(
            lands=count,
            headline=at_least(request.need, request.turn, count),
            every_drop=[at_least(turn, turn, count) for turn in turns],
            good_hand=good_hand(count),
            flood=at_least(FLOOD_LANDS, FLOOD_TURN, count) if FLOOD_TURN in turns else None,
        )
        for count in sorted(set(counts))
    ]
    return Lands(
        headline=at_least(request.need, request.turn),
        assumptions=f"{lands_in(request.lands, size)}, {deal.game.title}, "
        f"{describe_seat(deal)}, {describe_opening(deal)}",
        turns=turns,
        by_turn=[[at_least(need, turn) for turn in turns] for need in turns],
        compared=compared,
        availability=list(map(availability, turns)),
        permalink=link_to("/lands", request),
    )
