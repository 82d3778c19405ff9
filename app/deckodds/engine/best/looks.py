"""What a `look` may take, worked out once for each set of cards seen and shared by every position."""

from deckodds.engine.best.graph import Node
from deckodds.engine.best.library import Library
from deckodds.engine.best.parts import Step
from deckodds.engine.best.piles import Cards, Table, minus, plus
from deckodds.engine.best.position import Move, Position
from deckodds.engine.best.rules import Rules
from deckodds.engine.best.steps import Look

Take = tuple[Cards, Library]
"""The cards that are taken, and those that go to the bottom."""


class Looks:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._catalogue = rules, rules.catalogue
        self._takes: Table[tuple[Step, Cards, bool, bool], Table[Cards, list[Take]]] = Table(
            lambda key: Table(lambda revealed: self._worth_taking(revealed, *key))
        )

    def applies(self, position: Position) -> bool:
        """Not where the cards left behind may have met a deadline, since losing those changes the question."""
        return not position.progress.pieces & ~self._catalogue.asked.to_come[position.turn]

    def takes(self, node: Node, more_helps: bool) -> Table[Cards, list[Take]]:
        """By the cards that are revealed."""
        return self._takes[node.position.pending[0], node.position.top, node.view.keeps_bottom, more_helps]

    def taking(self, position: Position, taken: Cards) -> Move:
        return Move(position._replace(hand=plus(position.hand, taken), top=(), pending=position.pending[1:]))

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
