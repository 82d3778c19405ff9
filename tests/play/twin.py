"""Best play by plain search: every choice in every state that a player can tell apart, judged when the game is over."""

from collections import Counter
from itertools import combinations

from deckodds.model.condition import Cast, Count, Distinct, Not, Some, leaves
from deckodds.model.start import KeepWhen
from tests.play.twin_rules import Game
from tests.play.twin_state import is_in


def moments_in(condition):
    if isinstance(condition, Some):
        return [condition] if condition.at_once else [each for part in condition.parts for each in moments_in(part)]
    return moments_in(condition.part) if isinstance(condition, Not) else []


class TooLarge(Exception):
    pass


class Twin:
    """It knows London mulligans under `best` or a count, and Pokémon's redeal. A deck that loops is `TooLarge`."""

    def __init__(self, question, deck, deal, most_states=10**9):
        self.question, self.deck, self.deal = question, deck, deal
        self.game, self._moments = Game(question, deck, deal, self._moments_met), moments_in(question.goal)
        self._casts = {id(cast): at for at, cast in enumerate(self.game.casts)}
        self.game.momentary_casts = {self._casts.get(id(leaf)) for each in self._moments for leaf in leaves(each)}
        self._values, self._most_states, self._depth = {}, most_states, 0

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
            if len(self._values) > self._most_states or self._depth > 150:
                raise TooLarge
            # Coming back to a state gains nothing.
            self._values[state] = 0.0, 0.0
            if state.is_over:
                self._values[state] = self.verdicts(state)
            else:
                self._depth += 1
                pick = self._worst if self.game.is_theirs(state) else self._best
                bests = [(chance, pick(states)) for chance, states in self.game.branches(state)]
                self._values[state] = tuple(sum(chance * best[part] for chance, best in bests) for part in (0, 1))
                self._depth -= 1
        return self._values[state]

    def _best(self, states):
        best = (0.0, 0.0)
        for state in states:
            best = max(best, self._value(state))
            if best[0] == 1:
                break
        return best

    def _worst(self, states):
        return min(map(self._value, states))

    def _moments_met(self, state):
        due = [
            (at, each)
            for at, each in enumerate(self._moments)
            if state.turn <= self.deal.deadline_of(next(leaves(each))).number
        ]
        now = due and self.game.noted(state._replace(turn=-1))
        return {f"moment {at}" for at, each in due if self._holds(each.parts[0], now, lambda _: -1)}

    def verdicts(self, state):
        """A game that was lost is judged as it stands."""
        for turn in self.game.deadlines:
            state = (
                self.game.noted(state._replace(turn=turn))._replace(turn=state.turn) if turn >= state.turn else state
            )
        goal, given = (
            each is None or self._holds(each, state, lambda leaf: self.deal.deadline_of(leaf).number)
            for each in (self.question.goal, self.question.given)
        )
        return float(goal and given), float(given)

    def _holds(self, condition, state, turn_of):
        def fits(card, piece):
            return any(
                turn == turn_of(piece)
                and piece.zone in zones
                and is_in(face if piece.zone == "play" else card.row, piece.cards)
                for turn, *zones, face in card.history
            )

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

        if isinstance(condition, Cast):
            return self._casts[id(condition)] in state.met
        if isinstance(condition, Count):
            found = number([card for card in state.cards if fits(card, condition)], condition)
            found += state.number(f"{condition.zone} at {turn_of(condition)}")
            return condition.low <= found and (condition.high is None or found <= condition.high)
        if isinstance(condition, Distinct):
            return can_fill(condition.pieces, Counter(state.cards))
        if isinstance(condition, Not):
            return not self._holds(condition.part, state, turn_of)
        if condition.at_once:
            return f"moment {self._moments.index(condition)}" in state.met
        return sum(self._holds(part, state, turn_of) for part in condition.parts) >= condition.count

    def allows(self, log):
        """Whether the rules let a game go as a `GameLog` says: each turn's hand, board and damage, and its verdict."""
        rows = {card.name: row for row, card in enumerate(self.deck.cards)}
        events = {event.what: event.cards for event in log.turns[0].events}
        bottom = Counter(events.get("to bottom", ()))
        kept = () if self.deal.is_midgame else (Counter(events["keep"]) - bottom).elements()
        states = {self.game.start([rows[name] for name in kept], [rows[name] for name in bottom.elements()])}
        for turn in log.turns:
            shown = sorted(turn.hand), sorted(turn.in_play)
            # A game stops as soon as the spell that it is about is paid for.
            is_cut_short = turn is log.turns[-1] and any(event.what == "goal" for event in turn.events)
            ends = self._ends_of_turn(states)
            states = self._going_on(state for state in ends if is_cut_short or self._names(state) == shown)
        while not all(state.is_over for state in states):
            states = self._going_on(self._ends_of_turn(states))
        totals = [
            int(event.detail.split(",")[1]) for turn in log.turns for event in turn.events if event.what == "damage"
        ]
        return any(
            self.verdicts(state)[0] == log.succeeded and (state.number("damage") >= totals[-1] if totals else True)
            for state in states
        )

    def _going_on(self, ends):
        return {
            after for state in ends for after in ([state] if state.is_over else self.game.branches(state, False)[0][1])
        }

    def _ends_of_turn(self, states):
        def is_end(state):
            return state.is_over or self.game.step_of(state) == "end"

        seen, waiting = set(states), list(states)
        for state in waiting:
            if not is_end(state):
                following = {after for _, choices in self.game.branches(state) for after in choices} - seen
                seen |= following
                waiting += following
            if len(seen) > self._most_states:
                raise TooLarge
        return [state for state in seen if is_end(state)]

    def _names(self, state):
        rows = self.game.rows
        return tuple(sorted(rows[self.game.row_of(card)].name for card in state.at(zone)) for zone in ("hand", "play"))
