"""Best play by plain search: every choice in every state that a player can tell apart, judged when the game is over."""

from collections import Counter
from itertools import combinations, count

from deckodds.model.condition import Cast, Count, Distinct, Not
from deckodds.model.keeping import KeepWhen
from tests.play.twin_rules import Game
from tests.play.twin_state import TREASURE, ZONES, is_in


class TooLarge(Exception):
    pass


class Twin:
    """It knows London mulligans under `best` or a count, and Pokémon's redeal. It cannot play a deck that loops."""

    def __init__(self, question, deck, deal, most_states=10**9):
        self.question, self.deck, self.deal = question, deck, deal
        self.game = Game(question, deck, deal)
        self._values, self._most_states = {}, most_states

    def chance(self):
        """None if the `given` never holds."""
        size, start = self.deal.hand_size, self.deal.start
        rows = [row for row, card in enumerate(self.deck.cards) for _ in range(card.in_library)]
        hands = Counter(combinations(rows, size))
        if needed := start.hand_must_hold:
            hands = Counter(
                {h: ways for h, ways in hands.items() if any(needed in self.deck.cards[r].types for r in h)}
            )
        onward = None
        for kept in [attempt.size for attempt in reversed(start.attempts(size))] if self.deal.mulligan else [size]:
            worths = [(ways, self._keep_or_not(hand, kept, onward)) for hand, ways in hands.items()]
            onward = [sum(ways * worth[part] for ways, worth in worths) / hands.total() for part in (0, 1)]
        return onward[0] / onward[1] if onward[1] else None

    def _keep_or_not(self, hand, size, onward):
        rule = self.deal.mulligan and self.deal.mulligan.keep
        if onward and isinstance(rule, KeepWhen):
            seen = sum(rule.condition.cards.rows >> row & 1 for row in hand)
            if not rule.condition.low <= seen <= (len(hand) if rule.condition.high is None else rule.condition.high):
                return onward
        best = max(
            self.worth(kept, (Counter(hand) - Counter(kept)).elements()) for kept in set(combinations(hand, size))
        )
        return onward if onward and not isinstance(rule, KeepWhen) and best[0] < onward[0] - 1e-12 else best

    def worth(self, kept, bottom=()):
        """The chance of the goal with the `given`, and of the `given`."""
        joint, given = self._value(self.game.start(kept, bottom))
        return round(joint, 13), round(given, 13)

    def _value(self, state):
        if state not in self._values:
            if len(self._values) > self._most_states:
                raise TooLarge
            if self.game.is_over(state):
                self._values[state] = self.verdicts(state)
            else:
                bests = [(chance, self._best(states)) for chance, states in self.game.branches(state)]
                self._values[state] = tuple(sum(chance * best[part] for chance, best in bests) for part in (0, 1))
        return self._values[state]

    def _best(self, states):
        best = (0.0, 0.0)
        for state in states:
            best = max(best, self._value(state))
            if best[0] == 1:
                break
        return best

    def verdicts(self, state):
        cards = [card for zone in (*ZONES, "gone", "prizes") for card in getattr(state, zone)]
        cards += [each.card for each in state.board]
        casts = count()

        def fits(card, piece):
            when = self.game.deadlines.index(self.deal.deadline_of(piece).number)
            return is_in(card, piece.cards) and card.history[when] == piece.zone

        def number(chosen, piece):
            return len({card.row for card in chosen}) if piece.different else len(chosen)

        def can_fill(pieces, left):
            if not pieces:
                return True
            piece, *rest = pieces
            return any(
                number(chosen, piece) == piece.low and can_fill(rest, left - Counter(chosen))
                for chosen in set(combinations([card for card in left.elements() if fits(card, piece)], piece.low))
            )

        def holds(condition):
            if isinstance(condition, Cast):
                return next(casts) in state.paid
            if isinstance(condition, Count):
                found = number([card for card in cards if fits(card, condition)], condition)
                return condition.low <= found and (condition.high is None or found <= condition.high)
            if isinstance(condition, Distinct):
                return can_fill(condition.pieces, Counter(cards))
            if isinstance(condition, Not):
                return not holds(condition.part)
            return sum([holds(part) for part in condition.parts]) >= condition.count

        goal = holds(self.question.goal)
        given = self.question.given is None or holds(self.question.given)
        return float(goal and given), float(given)

    def allows(self, log):
        """Whether the rules let a game go as a `GameLog` says: each turn's hand and board, and then its verdict."""
        rows = {card.name: row for row, card in enumerate(self.deck.cards)}
        events = {event.what: event.cards for event in log.turns[0].events}
        bottom = Counter(events.get("to bottom", ()))
        kept = () if self.deal.is_midgame else (Counter(events["keep"]) - bottom).elements()
        states = {self.game.start([rows[name] for name in kept], [rows[name] for name in bottom.elements()])}
        for turn in log.turns:
            shown = sorted(turn.hand), sorted(turn.in_play)
            ends = [state for state in self._ends_of_turn(states) if self._names(state) == shown]
            states = {self.game.branches(state)[0][1][0] for state in ends}
        while states and not self.game.is_over(next(iter(states))):
            states = {self.game.branches(state)[0][1][0] for state in self._ends_of_turn(states)}
        return any(self.verdicts(state)[0] == log.succeeded for state in states)

    def _ends_of_turn(self, states):
        seen, waiting = set(states), list(states)
        for state in waiting:
            if state.pending[:1] != ("end",):
                following = {after for _, choices in self.game.branches(state) for after in choices} - seen
                seen |= following
                waiting += following
            if len(seen) > self._most_states:
                raise TooLarge
        return [state for state in seen if state.pending[:1] == ("end",)]

    def _names(self, state):
        def names(cards):
            return sorted("Treasure" if card.row == TREASURE else self.game.cards[card.row].name for card in cards)

        return names(state.hand), names(each.card for each in state.board)
