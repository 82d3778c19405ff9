"""What the calculator shows beside an answer for which the cards were played."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from deckodds.engine import Sampling, by_simulation, exactly
from deckodds.language.figures import Figure
from deckodds.language.questions.board import bears_on, is_about_the_board
from deckodds.model.deck import Deck
from deckodds.model.results import GameLog
from deckodds.schema.deadlines import can_reach
from deckodds.tools.answer import Answer, chance_in
from deckodds.tools.calculator.variations import Charting, Variations

_SHARE_FOR_CARDS = 0.5


class CardWorth(NamedTuple):
    name: str
    have: int
    adds: Fraction
    """The chance as it is, less the chance if this card did no steps. A land would still tap for its colours."""


@dataclass(frozen=True)
class Playing:
    has_unplayed_twin: bool
    """Whether the question can be asked of cards that are only drawn."""
    without_effects: Figure | None
    worths: list[CardWorth]
    """Most first."""
    worths_margin: float | None
    not_weighed: list[str]
    """Cards with steps whose worth did not fit the work budget."""
    games: list[GameLog]
    """As they were dealt, but for the first: the one that shows most."""


def playing(charting: Charting, game_seeds: Iterable[int]) -> Playing:
    answer = charting.answer
    budget, deck = answer.prepared.budget, answer.prepared.deck
    games: list[GameLog] = []
    budget.extra(lambda: games.extend(filter(None, map(answer.calculation.sample_game, game_seeds))), 0.2)
    if games:
        games.insert(0, games.pop(games.index(max(games, key=_interest))))
    has_twin = not is_about_the_board(answer.question)
    without = _without_effects(answer) if has_twin else None
    everything = (*deck.cards, *deck.commanders)
    rows = [row for row, card in enumerate(everything) if card.ways and card.have and bears_on(card, answer.question)]
    rows.sort(key=lambda row: (everything[row].is_land, -everything[row].have, everything[row].mana_value or 0))
    worths: list[CardWorth] = []
    for variations in charting.choices(len(rows), _SHARE_FOR_CARDS):
        worths = []
        budget.extra(partial(_weigh, variations, rows, worths), _SHARE_FOR_CARDS)
        if len(worths) == len(rows):
            break
    not_weighed = [everything[row].name for row in rows[len(worths) :]]
    return Playing(
        has_twin, without, sorted(worths, key=lambda worth: -worth.adds), variations.margin, not_weighed, games
    )


def _interest(game: GameLog) -> tuple[bool, bool]:
    return game.succeeded, any(
        event.what in ("cast", "cycle", "pay", "use") for turn in game.turns for event in turn.events
    )


def _weigh(variations: Variations, rows: list[int], worths: list[CardWorth]) -> None:
    """Adds to `worths` as it goes, so that those which fit are kept."""
    question, deck = variations.answer.question, variations.answer.prepared.deck
    whole = variations.unchanged
    for row in rows:
        card = (*deck.cards, *deck.commanders)[row]
        idle = variations.chance_of(question, _idle(deck, {row})) or 0
        worths.append(CardWorth(card.name, card.have, Fraction(whole - idle)))


def _idle(deck: Deck, rows: set[int]) -> Deck:
    cards = [replace(card, ways=()) if row in rows else card for row, card in enumerate(deck.cards + deck.commanders)]
    return replace(deck, cards=tuple(cards[: len(deck.cards)]), commanders=tuple(cards[len(deck.cards) :]))


def _without_effects(answer: Answer) -> Figure | None:
    """As the calculator gives it when the cards are not played, to the same deadlines."""
    deck, deal, budget = answer.prepared.deck, answer.prepared.deal, answer.prepared.budget
    question, plain = answer.question.rewritten(deal.timed), replace(deal, effects=False)
    if not can_reach(question, deck, plain):
        # Only a played game has turns in mid-game, or goes on past the last card.
        deck, plain = _idle(deck, set(range(len(deck.cards) + len(deck.commanders)))), deal
    exact = exactly(question, deck, plain, budget)
    if tally := budget.extra(lambda: exact.tally, 0.15):
        chance = chance_in(tally, plain)
        return None if chance is None else Figure(chance, None)
    simulation = by_simulation(question, deck, plain, budget, Sampling())
    chance = budget.extra(lambda: simulation.tally.chance, 0.3)
    return Figure(chance, simulation.sample.margin) if chance is not None and simulation.sample else None
