"""The positions of a game and the choices between them, which hold whatever the unseen cards are."""

from collections.abc import Callable, Hashable, Iterable

from deckodds.engine.best.moves.library import Library
from deckodds.engine.best.moves.rules import Next, Referee
from deckodds.engine.best.search.canonical import Canonicaliser, View
from deckodds.engine.best.search.dominance import Shortcuts
from deckodds.engine.best.values.parts import BLANK, Position, Transition, TurnDraw
from deckodds.engine.best.values.piles import Cards
from deckodds.engine.best.values.steps import (
    Banish,
    DiscardHand,
    Draw,
    DrawUntil,
    ExtraLand,
    MakeTreasure,
    NoMoreDraws,
    ShuffleHand,
)

_STEPS_A_MOVE = 7
_STEPS_TO_FORGET = 7
_STEPS_A_NODE = 8
_STEPS_TO_LIST_PLAYS = 4

_NEVER_A_CHOICE = (TurnDraw, Draw, DrawUntil, ShuffleHand, Banish, DiscardHand, ExtraLand, MakeTreasure, NoMoreDraws)


class Node:
    """A position that has forgotten all that it can."""

    __slots__ = ("after", "exits", "live", "moves", "position", "standing", "values", "view", "waits_for")

    def __init__(self, position: Position, view: View, live: int, waits_for: Next) -> None:
        self.position, self.view, self.live, self.waits_for = position, view, live, waits_for
        self.moves: list[Edge] | None = None
        """For a position that waits for the player."""
        self.exits: Options | None = None
        self.after: dict[Hashable, Options] = {}
        """For a position that waits for the library, by what the library gave."""
        self.values: dict[Library, float] = {}
        self.standing: tuple[Hashable, int] | None = None


Edge = tuple[Node, Library]
"""A position, and the cards that went back into the library on the way to it."""

Options = tuple[Edge, ...] | bool
"""The positions waiting for the library that a player can choose between, or the verdict if it is settled."""


class Graph:
    def __init__(self, rules: Referee, keeps_bottom: bool) -> None:
        self._rules, self._budget = rules, rules.catalogue.budget
        self._canonicaliser = Canonicaliser(rules, keeps_bottom)
        self.shortcuts = Shortcuts(rules, self._canonicaliser.usefulness)
        self._nodes: dict[Position, Node | bool] = {}

    def kinds_seen_from(self, start: Position) -> Callable[[int], int]:
        """What is remembered of each kind of card in the library."""
        plain = self._canonicaliser.canonical(start)
        return (lambda _: BLANK) if isinstance(plain, bool) else plain[1].kind.__getitem__

    def options(self, moves: Iterable[Transition]) -> Options:
        """All that a player who picks one of these moves can reach before the library has a say."""
        edges = self._edges(moves)
        if isinstance(edges, bool):
            return edges
        if len(edges) == 1 and not edges[0][1]:
            node = edges[0][0]
            if node.exits is None:
                node.exits = self._exits(edges)
            return node.exits
        return self._exits(edges)

    def _exits(self, edges: list[Edge]) -> Options:
        seen, exits = set(edges), []
        waiting = edges[::-1]
        while waiting:
            node, bottom = edge = waiting.pop()
            if node.waits_for is not Next.PLAY and node.waits_for is not Next.CHOICE:
                exits.append(edge)
                continue
            following = self._following(node)
            if following is True:
                return True
            self._budget.spend(1 + len(following or ()) // 2)
            for child, more in reversed(following or ()):
                edge = child, child.view[bottom + more] if bottom else more
                if edge not in seen:
                    seen.add(edge)
                    waiting.append(edge)
        return (self._undominated(exits) if len(exits) > 1 else tuple(exits)) or False

    def _following(self, node: Node) -> list[Edge] | Options:
        if node.exits is None and node.moves is None:
            if node.waits_for is Next.PLAY:
                self._budget.spend(_STEPS_TO_LIST_PLAYS + len(node.position.hand))
                edges = self._edges(self.shortcuts.main_phase_moves(node.position, node.live))
            else:
                edges = self._edges(self.shortcuts.choices(node.position, node.live))
            if isinstance(edges, bool):
                node.exits = edges
            else:
                node.moves = edges
        return node.moves or [] if node.exits is None else node.exits

    def _undominated(self, exits: list[Edge]) -> tuple[Edge, ...]:
        rivals: dict[Hashable, list[tuple[int, Edge]]] = {}
        for edge in exits:
            node, bottom = edge
            if node.standing is None:
                self._budget.spend(4)
                node.standing = self.shortcuts.standing(node.position, node.live)
            rivals.setdefault((node.standing[0], bottom), []).append((node.standing[1], edge))
        self._budget.spend(2 + sum(len(group) + len(group) ** 2 // 8 for group in rivals.values()))
        return tuple(
            [
                edge
                for group in rivals.values()
                for bits, edge in group
                if len(group) == 1 or not any(more != bits and more & bits == bits for more, _ in group)
            ]
        )

    def _edges(self, moves: Iterable[Transition]) -> list[Edge] | bool:
        edges: dict[Edge, None] = {}
        for move in moves:
            position = move.position
            self._budget.spend(_STEPS_A_MOVE + (len(position.hand) + len(position.board) + len(position.pending)) // 4)
            node = self._nodes.get(position)
            if node is None:
                node = self._nodes[position] = self._node(position)
            if node is True:
                return True
            if node is not False:
                edges[node, self._under(node, move.bottom) if move.bottom else 0] = None
        return list(edges) or False

    def _under(self, node: Node, cards: Cards) -> Library:
        if node.waits_for is Next.SHUFFLE:
            return node.view[self._rules.libraries.of(cards)]
        return node.view[self._rules.libraries.under(cards)] if node.view.keeps_bottom else 0

    def _node(self, position: Position) -> Node | bool:
        if position.progress.verdict is not None:
            return position.progress.verdict
        self._budget.spend(_STEPS_TO_FORGET)
        plain = self._canonicaliser.canonical(self._after_forced_steps(position))
        if isinstance(plain, bool):
            return plain
        position, view, live = plain
        node = self._nodes.get(position)
        if node is None:
            self._budget.spend(_STEPS_A_NODE)
            node = self._nodes[position] = Node(position, view, live, self._rules.waits_for(position))
        return node

    def _after_forced_steps(self, position: Position) -> Position:
        rules = self._rules
        while position.progress.verdict is None:
            waits_for = rules.waits_for(position)
            if waits_for is Next.PLAY:
                return rules.main_phase.with_plain_mana(position)
            step = position.pending[0]
            if waits_for is Next.END_OF_TURN:
                position, _ = rules.next_turn(position)
            elif waits_for is Next.CHOICE and (isinstance(step.action, _NEVER_A_CHOICE) or len(step.bundles) == 1):
                ((position, *_),) = rules.resolving.choices(position)
            else:
                break
            self._budget.spend(_STEPS_A_MOVE)
        return position
