"""The headline and first answers for a game other than Magic, in that game's words."""

from fractions import Fraction

from deckodds.model.deck import Deck
from deckodds.model.game import Game
from deckodds.model.results import Inexact
from deckodds.tools.deck.first_questions import Arrival, FirstQuestions
from deckodds.tools.deck.marks import MarkedHand, mark_of
from deckodds.wording import first_questions as words
from deckodds.wording.report import Figure, Finding, Lead

_MOST_FINDINGS = 3
_EARLY, _INKED, _CLOGGED = 3, 5, 3
_TYPES_OF_A_FINDING = ("Inkable", "Uninkable", "Basic")
_BEST_PITCH = "Blue"


class GameSummary:
    def __init__(self, first: FirstQuestions, game: Game, tags: frozenset[str], deck: Deck) -> None:
        """`tags` are the types that the user gave, which interest them more than the game's own."""
        self._first, self._game, self._tags, self._deck = first, game, tags, deck
        lacking = self._copies(*first.without_cost, *first.without_ink)
        self._costs_known = bool(first.plays) and 2 * lacking < deck.size

    def _copies(self, *names: str) -> int:
        return sum(card.have for card in self._deck.cards if card.name in names)

    def figure(self, chance: Fraction) -> Figure:
        return Figure(chance, self._first.margin if isinstance(chance, Inexact) else None)

    def cell(self, table: str, chance: Fraction) -> str:
        figure = self.figure(chance).marked
        return "≥" * (self.is_a_floor(table) and not figure.startswith((">", "100"))) + figure

    def is_a_floor(self, table: str) -> bool:
        return (table == "plays" and self._first.at_least) or (table == "ink" and bool(self._first.without_ink))

    def _in_seat(self, hand: MarkedHand) -> Figure:
        return self.figure(hand.going_first if self._first.on_play else hand.going_second)

    @property
    def simulation_note(self) -> str:
        return "" if self._first.margin is None else words.simulation_note(self._first.margin)

    @property
    def needs_marks(self) -> bool:
        """Whether the cards' facts say too little about the deck."""
        return not (self._costs_known or self._game.start.hand_must_hold)

    @property
    def lead(self) -> Lead:
        """Never a figure that every deck of this size shares."""
        first = self._first
        if self._game.start.hand_must_hold and not first.redeal:
            return words.basics_lead()
        lead = self._known_lead or words.marks_lead(sum(card.have > 0 for card in self._deck.cards))
        return words.if_no_more_basics(lead, len(first.without_stage)) if first.without_stage else lead

    @property
    def _known_lead(self) -> Lead | None:
        first = self._first
        if first.marks:
            hand = next(iter(first.marks.hands), first.marks.goal)
            return words.hand_lead(hand.holding, self._in_seat(hand))
        if first.redeal and self._game.start.swaps_a_card:
            return words.lone_basic_lead(first.redeal.basics, self.figure(first.redeal.only_one))
        if first.redeal:
            return words.redeal_lead(first.redeal.basics, self.figure(first.redeal.rate))
        if self._costs_known:
            early = next((each for each in first.plays if each.any_play), first.plays[0])
            return words.plays_lead(early.turn, self.figure(early.any_play), first.at_least)
        if telling := next(filter(self._is_telling, self._arrivals), None):
            return words.arrival_lead(telling.cards, telling.have, self.figure(telling.in_hand))
        return None

    @property
    def findings(self) -> list[Finding]:
        return self.of_the_goal + self.of_the_cards

    @property
    def of_the_goal(self) -> list[Finding]:
        if not (marks := self._first.marks):
            return []
        found = [words.goal(marks.goal.holding, *map(self.figure, (marks.goal.going_first, marks.goal.going_second)))]
        if keeping := marks.keeping:
            lift = Figure(keeping.without), Figure(keeping.chance)
            found.append(words.keeping(keeping.hands, keeping.cards, *lift, self._game.redraw))
        if split := marks.split:
            found.append(words.split(split.now, split.counts, self._in_seat(marks.goal), Figure(split.chance)))
        return found

    @property
    def of_the_cards(self) -> list[Finding]:
        first, figure, found = self._first, self.figure, []
        if redeal := first.redeal:
            told = words.swaps if self._game.start.swaps_a_card else words.redeals
            found.append(told(redeal.basics, figure(redeal.rate), figure(redeal.only_one), bool(first.without_stage)))
            if redeal.prized:
                found.append(words.prized({copies: figure(chance) for copies, chance in redeal.prized.items()}))
        elif self._game.start.hand_must_hold:
            found.append(words.unmarked_basics())
        if self._costs_known:
            second, last = first.plays[:2][-1], first.plays[:_EARLY][-1]
            plays = second.turn, figure(second.any_play), last.turn, figure(last.every_turn)
            found.append(words.early_plays(*plays, first.at_least))
        if (ink := first.ink) and self._costs_known:
            inked, unknown = ink.every_turn[:_INKED], self._copies(*first.without_ink)
            found.append(words.ink(len(inked), figure(inked[-1]), bool(unknown)))
            fewest, most = (Figure(sum(hands[_CLOGGED:])) for hands in (ink.in_hand, ink.in_hand_at_worst))
            found.append(words.uninkables(ink.uninkable, unknown, _CLOGGED, fewest, most))
        for each in self._arrivals:
            if later := each.by_turn[:_EARLY]:
                found.append(words.arrival(each.cards, each.have, figure(each.in_hand), len(later), figure(later[-1])))
        if first.doubles and self.needs_marks:
            found.append(words.doubles(Figure(first.doubles)))
        return found[:_MOST_FINDINGS]

    def _is_telling(self, group: Arrival) -> bool:
        is_pitch = group.cards == _BEST_PITCH and self._game.redraw == "none"
        return group.cards in self._tags or group.cards.startswith("Cost ") or is_pitch

    @property
    def _arrivals(self) -> list[Arrival]:
        """For groups of this deck's cards that have no finding of their own. The user's tags come first."""
        arrivals = [
            each
            for each in self._first.arrivals
            if not (each.cards in _TYPES_OF_A_FINDING or each.cards.endswith("-of") or mark_of(each.cards))
        ]
        return sorted(arrivals, key=lambda each: (each.cards not in self._tags, not self._is_telling(each), -each.have))
