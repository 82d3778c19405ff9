"""The chance of a position: the best option where the player chooses, and the mean where a card is revealed."""

from deckodds.engine.best.moves.library import Library, Outcome
from deckodds.engine.best.moves.rules import Next, Referee
from deckodds.engine.best.search.graph import Graph, Node, Options
from deckodds.engine.best.values.parts import Position, Step, Transition
from deckodds.engine.best.values.piles import Cards, LazyDict, minus, plus
from deckodds.engine.best.values.steps import Banish, Look

Take = tuple[Cards, Library]
"""The cards that are taken, and those that go to the bottom."""

SURE = 1 - 1e-14
"""A chance that nothing can beat by more than rounding."""

_DEEPEST = 60
_SETTLED = 1e-16

_Spot = tuple[Node, Library]


class Looks:
    """What a `look` may take, worked out once for each set of cards seen and shared by every position."""

    def __init__(self, rules: Referee) -> None:
        self._rules, self._catalogue = rules, rules.catalogue
        self._takes: LazyDict[tuple[Step, Cards, bool, bool], LazyDict[Cards, list[Take]]] = LazyDict(
            lambda key: LazyDict(lambda revealed: self._worth_taking(revealed, *key))
        )

    def applies(self, position: Position) -> bool:
        """Not where the cards left behind may have met a deadline, since losing those changes the question."""
        return not position.progress.pieces & ~self._catalogue.asked.to_come[position.turn]

    def takes(self, node: Node, more_helps: bool) -> LazyDict[Cards, list[Take]]:
        """By the cards that are revealed."""
        return self._takes[node.position.pending[0], node.position.top, node.view.keeps_bottom, more_helps]

    def taking(self, position: Position, taken: Cards) -> Transition:
        return Transition(position._replace(hand=plus(position.hand, taken), top=(), pending=position.pending[1:]))

    def _worth_taking(
        self, revealed: Cards, step: Step, top: Cards, keeps_bottom: bool, more_helps: bool
    ) -> list[Take]:
        assert isinstance(step.action, Look)
        seen = top + revealed
        takes = self._rules.resolving.takes(step, seen)
        self._catalogue.budget.spend(5 + len(takes) * (2 + len(seen) // 3))
        if keeps_bottom and not step.action.banishes:
            return [(taken, self._rules.libraries.under(minus(seen, taken))) for taken in takes]
        if more_helps:
            used_in_hand = self._catalogue.uses.discard | self._catalogue.uses.in_hand_checks
            kinds = self._catalogue.kinds
            useful = tuple(card for card in seen if not kinds[card].is_idle or kinds[card].sets & used_in_hand)
            takes = self._rules.resolving.takes(step, useful)
            takes = [taken for taken in takes if len(taken) == len(takes[0])]
        return [(taken, 0) for taken in takes]


class _RanDry(Exception):
    """The cards under the library were forgotten, and now they are to be drawn."""


class _TooDeep(Exception):
    """Carries the spot that must be worked out first, from a fresh stack."""


class Expectimax:
    def __init__(self, rules: Referee) -> None:
        self._rules, self._libraries, self._budget = rules, rules.libraries, rules.catalogue.budget
        self._looks = Looks(rules)
        self._start_afresh(keeps_bottom=False)

    def _start_afresh(self, keeps_bottom: bool) -> None:
        self.graph = Graph(self._rules, keeps_bottom)
        self._valued: set[Node] = set()
        self._loops: dict[_Spot, float] = {}
        """Spots that lead back to themselves, each with a value that is never too high."""

    def chance(self, position: Position, library: Library) -> float:
        try:
            return self._settled(self.graph.options([Transition(position)]), library)
        except _RanDry:
            self._start_afresh(keeps_bottom=True)
            return self.chance(position, library)

    def _settled(self, options: Options, library: Library) -> float:
        """Going round a loop for ever wins nothing, so a loop's value is raised from 0 until it stays the same."""
        while True:
            value = self._best_in_stages(options, library)
            raised = {spot: self._in_stages(spot) for spot in list(self._loops)}
            if len(raised) == len(self._loops) and all(raised[s] - self._loops[s] <= _SETTLED for s in raised):
                for node, seen in raised:
                    node.values[seen] = self._loops[node, seen]
                return value
            self._budget.spend(len(self._valued) + sum(len(node.values) for node in self._valued) // 10)
            for node in self._valued:
                node.values.clear()
            self._loops |= raised
            for (node, seen), guess in self._loops.items():
                node.values[seen] = guess

    def _best_in_stages(self, options: Options, library: Library) -> float:
        while True:
            try:
                return self._best(options, library, 0)
            except _TooDeep as deeper:
                self._in_stages(deeper.args)

    def _in_stages(self, first: _Spot) -> float:
        """Python's stack is short, so a deep line of play is worked out from its far end."""
        waiting = [first]
        while True:
            node, library = spot = waiting[-1]
            try:
                value = self._work_out(node, library, 0)
            except _TooDeep as deeper:
                self._budget.spend(2 * _DEEPEST + len(waiting) // 10)
                if deeper.args in waiting:
                    self._loops[deeper.args] = deeper.args[0].values[deeper.args[1]] = 0.0
                else:
                    waiting.append(deeper.args)
                continue
            node.values[library] = self._loops.get(spot, value)
            waiting.pop()
            if not waiting:
                return value

    def _best(self, options: Options, library: Library, depth: int) -> float:
        if isinstance(options, bool):
            return float(options)
        best = 0.0
        for node, bottom in options:
            seen = node.view[library + bottom]
            value = node.values.get(seen)
            if value is None:
                if depth > _DEEPEST:
                    raise _TooDeep(node, seen)
                value = self._work_out(node, seen, depth + 1)
                value = node.values.setdefault(seen, value)
            if value > best:
                if value > SURE:
                    return value
                best = value
        return best

    def _work_out(self, node: Node, library: Library, depth: int) -> float:
        if not node.values:
            self._valued.add(node)
        if node.waits_for is Next.REVEAL:
            return self._reveal(node, library, depth)
        if node.waits_for is Next.SHUFFLE:
            return self._shuffle(node, library, depth)
        position, library = self._rules.next_turn(node.position, library)
        return self._best(self.graph.options([Transition(position)]), library, depth)

    def _reveal(self, node: Node, library: Library, depth: int) -> float:
        position, after = node.position, node.after
        count = position.pending[0].reveals - len(position.top)
        if not node.view.keeps_bottom and count > self._libraries.size[library]:
            raise _RanDry
        outcomes = self._libraries.outcomes[count][library]
        action = type(position.pending[0].action)
        if action is Look and self._looks.applies(position):
            return self._look(node, outcomes, depth)
        if action is Banish and self._looks.applies(position):
            return self._banish(node, outcomes, depth)
        total, edges = 0.0, 0
        for chance, cards, rest in outcomes:
            options = after.get(cards)
            if options is None:
                options = after[cards] = self.graph.options(self.graph.shortcuts.choices(position, node.live, cards))
            if options is True:
                total += chance
            elif options:
                edges += len(options)
                total += chance * self._best(options, rest, depth)
        self._budget.spend(2 + (len(outcomes) + 3 * edges) // 5)
        return total

    def _look(self, node: Node, outcomes: list[Outcome], depth: int) -> float:
        """The position after a `look` depends only on what is taken, so its many outcomes share a few positions."""
        position, after = node.position, node.after
        takes = self._looks.takes(node, self.graph.shortcuts.more_in_hand_helps(position, node.live))
        total, edges = 0.0, 0
        for chance, cards, rest in outcomes:
            best = 0.0
            for taken, bottom in takes[cards]:
                options = after.get(taken)
                if options is None:
                    options = after[taken] = self.graph.options([self._looks.taking(position, taken)])
                if options is True:
                    best = 1.0
                    break
                if options:
                    edges += 1 + len(options)
                    best = max(best, self._best(options, rest + bottom, depth))
            total += chance * best
        self._budget.spend(4 + (2 * len(outcomes) + 2 * edges) // 5)
        return total

    def _banish(self, node: Node, outcomes: list[Outcome], depth: int) -> float:
        """Only the library depends on which cards go."""
        options = node.after.get(())
        if options is None:
            options = node.after[()] = self.graph.options([self._looks.taking(node.position, ())])
        if isinstance(options, bool):
            return float(options)
        self._budget.spend(3 + len(outcomes) * (1 + len(options)) // 2)
        return sum([chance * self._best(options, rest, depth) for chance, _, rest in outcomes])

    def _shuffle(self, node: Node, library: Library, depth: int) -> float:
        position, libraries = node.position, self._libraries
        library = libraries.shuffled[library + libraries.of(position.top)]
        best = 0.0
        self._budget.spend(4)
        for found in self._rules.findable(position, library):
            options = node.after.get(found)
            if options is None:
                options = node.after[found] = self.graph.options(self._rules.resolving.after_shuffle(position, found))
            self._budget.spend(1 if isinstance(options, bool) else 1 + len(options) // 2)
            best = max(best, self._best(options, library if found is None else library - libraries.one[found], depth))
            if best > SURE:
                break
        return best
