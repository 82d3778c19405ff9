"""The headline and first answers for a game other than Magic, in that game's words."""

from fractions import Fraction

from deckodds.model.deck import Deck
from deckodds.model.exactness import Inexact
from deckodds.model.game import Game
from deckodds.tools.deck.first_questions import Arrival, FirstQuestions
from deckodds.wording import first_questions as words
from deckodds.wording.report import Figure, Finding, Lead

_MOST_FINDINGS = 3
_EARLY, _INKED, _CLOGGED = 3, 5, 3
_TYPES_OF_A_FINDING = ("Inkable", "Uninkable", "Basic")


class GameSummary:
    def __init__(self, first: FirstQuestions, game: Game, tags: frozenset[str], deck: Deck) -> None:
        """`tags` are the types that the user gave, which interest them more than the game's own."""
        self._first, self._game, self._tags = first, game, tags
        without_cost = sum(card.have for card in deck.cards if card.name in first.without_cost)
        self._costs_known = bool(first.plays) and 2 * without_cost < deck.size

    def figure(self, chance: Fraction) -> Figure:
        return Figure(chance, self._first.margin if isinstance(chance, Inexact) else None)

    @property
    def simulation_note(self) -> str:
        return "" if self._first.margin is None else words.simulation_note(self._first.margin)

    @property
    def lead(self) -> Lead | None:
        first = self._first
        if first.redeal:
            return words.redeal_lead(first.redeal.basics, self.figure(first.redeal.rate))
        if self._costs_known:
            early = next((each for each in first.plays if each.any_play), first.plays[0])
            return words.plays_lead(early.turn, self.figure(early.any_play))
        if arrivals := self._arrivals:
            return words.arrival_lead(arrivals[0].cards, arrivals[0].have, self.figure(arrivals[0].in_hand))
        return None

    @property
    def findings(self) -> list[Finding]:
        first, figure, found = self._first, self.figure, []
        if first.redeal:
            found.append(words.redeals(first.redeal.basics, figure(first.redeal.rate), figure(first.redeal.only_one)))
            if first.redeal.prized:
                found.append(words.prized({copies: figure(chance) for copies, chance in first.redeal.prized.items()}))
        elif self._game.start.hand_must_hold:
            found.append(words.unmarked_basics())
        if self._costs_known:
            second, last = first.plays[:2][-1], first.plays[:_EARLY][-1]
            found.append(words.early_plays(second.turn, figure(second.any_play), last.turn, figure(last.every_turn)))
        if first.ink and first.ink.every_turn:
            inked = first.ink.every_turn[:_INKED]
            found.append(words.ink(len(inked), figure(inked[-1])))
            found.append(words.uninkables(first.ink.uninkable, _CLOGGED, Figure(sum(first.ink.in_hand[_CLOGGED:]))))
        for each in self._arrivals:
            if later := each.by_turn[:_EARLY]:
                found.append(words.arrival(each.cards, each.have, figure(each.in_hand), len(later), figure(later[-1])))
        return found[:_MOST_FINDINGS]

    @property
    def _arrivals(self) -> list[Arrival]:
        """The user's tags, then single cards with the most copies first, then the game's types."""
        arrivals = [each for each in self._first.arrivals if each.cards not in _TYPES_OF_A_FINDING]
        return sorted(
            arrivals, key=lambda each: (each.cards not in self._tags, not each.cards.endswith("-of"), -each.have)
        )
