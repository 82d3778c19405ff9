"""One game played out under best play, with every card named."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from deckodds.engine.best.judge import FreshDeck
from deckodds.engine.best.moves.library import Library
from deckodds.engine.best.moves.rules import Next, Referee
from deckodds.engine.best.search.expectimax import SURE, Expectimax
from deckodds.engine.best.values.parts import BLANK, NO_ROLE, Note, Position, Transition
from deckodds.engine.best.values.piles import Cards
from deckodds.engine.best.values.steps import MakeMana
from deckodds.engine.cards.spelling import basics_of
from deckodds.engine.opening.plan import DealtOpening
from deckodds.model.deck import Deck
from deckodds.model.results import Event, GameLog, TurnLog

_TIED = 1e-12
_IDLE_PLAYS_A_TURN = 12
"""After so many moves, a play that does not raise the chance is not made."""
_STEPS_A_MOVE = 25


class SampleGame:
    """Where moves are equally good, it makes the one that a player would expect."""

    def __init__(self, rules: Referee, search: Expectimax, deck: Deck, generator: random.Random) -> None:
        self._rules, self._search, self._generator = rules, search, generator
        self._catalogue, self._kinds, self._libraries = rules.catalogue, rules.catalogue.kinds, rules.libraries
        self._setting = FreshDeck(rules, deck, rules.catalogue.named)
        self._cards, self._basics = deck.every_row, basics_of(deck, rules.catalogue.deal.game)
        self._visits: Counter[tuple[Position, Library]] = Counter()

    def play(self, opening: DealtOpening) -> GameLog:
        kept, bottom = ([self._catalogue.named[row] for row in rows] for rows in (opening.hand, opening.bottom))

        def start(active: int | None) -> tuple[Position, Library]:
            leaves = None if active is None or self._kinds[active].pieces else active
            return self._setting.dealt(self._catalogue.asked.joint, kept, bottom, leaves)

        basics = [card for card in kept if self._basics >> self._row_of(card) & 1]
        active = max(basics, key=lambda card: self._chance(*start(card)), default=None)
        position, library = start(active)
        turns: list[TurnLog] = []
        while len(turns) < 2 or position.progress.verdict is None:
            position, library, notes = self._play_turn(position, library)
            events = self._events(notes) if turns else tuple(event for event in opening.events if event.cards)
            in_play = self._names(each.kind for each in position.board)
            turns.append(TurnLog(position.turn, events, self._names(position.hand), in_play))
            position, library = self._rules.next_turn(position, library)
        turns = turns if active is None else [self._with_active(turn, active) for turn in turns]
        return GameLog(tuple(turns), bool(position.progress.verdict))

    def _with_active(self, turn: TurnLog, active: int) -> TurnLog:
        """The search drops the Active Pokémon, or leaves it in the hand if the question counts it."""
        name = self._names([active])
        hand = Counter(turn.hand + name * (not self._kinds[active].pieces))
        if not turn.turn:
            return replace(turn, hand=tuple(hand.elements()))
        events = (Event("into play", name),) * (turn.turn == 1) + turn.events
        return TurnLog(turn.turn, events, tuple((hand - Counter(name)).elements()), name + turn.in_play)

    def _play_turn(self, position: Position, library: Library) -> tuple[Position, Library, list[Note]]:
        notes: list[Note] = []
        self._visits.clear()
        while (waits_for := self._rules.waits_for(position)) not in (Next.END_OF_TURN, Next.CENSUS):
            if waits_for is Next.PLAY:
                position = self._rules.main_phase.with_plain_mana(position)
                move, library = self._best_play(position, library)
            else:
                move, library = self._best_choice(self._choices(position, library, waits_for))
            notes += move.notes
            position = move.position
            self._visits[position, library] += 1
        return position, library, notes

    def _choices(self, position: Position, library: Library, waits_for: Next) -> list[tuple[Transition, Library]]:
        rules, libraries = self._rules, self._libraries
        if waits_for is Next.SHUFFLE:
            library = libraries.shuffled[library + libraries.of(position.top)]
            return [
                (move, library if found is None else library - libraries.one[found])
                for found in rules.findable(position, library)
                for move in rules.resolving.after_shuffle(position, found)
            ]
        seen: Cards = ()
        for _ in range(position.pending[0].reveals - len(position.top) if waits_for is Next.REVEAL else 0):
            outcomes = libraries.outcomes[1][library]
            _, card, library = self._generator.choices(outcomes, [chance for chance, _, _ in outcomes])[0]
            seen += card
        return [(move, library + libraries.under(move.bottom)) for move in rules.resolving.choices(position, seen)]

    def _best_play(self, position: Position, library: Library) -> tuple[Transition, Library]:
        main_phase, best = self._rules.main_phase, self._chance(position, library)
        is_idle = best > SURE or self._visits.total() > _IDLE_PLAYS_A_TURN

        def turn_of(move: Transition) -> tuple[int, int]:
            play = move.play
            if play is None:
                rank = 4 if move.notes else 3
            elif play.how == "land" or play.goal is not None:
                rank = 0 if play.how == "land" else 1
            else:
                is_wasted = play.extra_cost or any(isinstance(step.action, MakeMana) for step in play.steps)
                rank = 4 if is_idle or is_wasted else 2
            return self._visits[move.position, library], rank

        moves = sorted([*main_phase.plays(position), main_phase.passing(position)], key=turn_of)
        self._catalogue.budget.spend(_STEPS_A_MOVE * len(moves))
        return next(move for move in moves if self._chance(move.position, library) >= best - _TIED), library

    def _best_choice(self, choices: list[tuple[Transition, Library]]) -> tuple[Transition, Library]:
        self._catalogue.budget.spend(_STEPS_A_MOVE * len(choices))
        if len(choices) == 1:
            return choices[0]
        chances = [self._chance(move.position, library) for move, library in choices]
        best = [choice for choice, chance in zip(choices, chances, strict=True) if chance >= max(chances) - _TIED]
        return max(best, key=lambda choice: (-self._visits[choice[0].position, choice[1]], self._appeal(choice[0])))

    def _appeal(self, move: Transition) -> float:
        """Useful cards are welcome in play, in hand and on top, in that order. Other cards are in the way on top."""
        position = move.position

        def use(card: int) -> float:
            kind = self._kinds[card]
            is_asked = kind.pieces & position.progress.pieces or any(play.goal is not None for play in kind.role.plays)
            return 3 if is_asked else 1 if kind.role is NO_ROLE else 2

        held = sum(map(use, position.hand)) + 1.1 * sum(use(each.kind) for each in position.board)
        return held + sum((use(card) - 1.5) / depth for depth, card in enumerate(position.top, 2))

    def _chance(self, position: Position, library: Library) -> float:
        command = tuple(self._catalogue.nameless[self._row_of(card)] for card in position.command)
        return self._search.chance(position._replace(command=command), library)

    def _row_of(self, card: int) -> int:
        row = self._kinds[card].row
        assert row is not None
        return row

    def _names(self, cards: Iterable[int]) -> tuple[str, ...]:
        return tuple("Treasure" if card == BLANK else self._cards[self._row_of(card)].name for card in cards)

    def _events(self, notes: list[Note]) -> tuple[Event, ...]:
        """Cards drawn or put back one after another make one event."""
        events: list[Event] = []
        for what, cards, detail in notes:
            if events and events[-1].what == what and what in ("draw", "to top"):
                earlier = events.pop().cards
                names = earlier + self._names(cards) if what == "draw" else self._names(cards) + earlier
                events.append(Event(what, names))
            elif cards or detail or what in ("shuffle", "goal"):
                events.append(Event(what, self._names(cards), detail))
        return tuple(events)
