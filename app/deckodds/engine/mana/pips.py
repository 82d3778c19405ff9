"""A cost's coloured pips as a formula over the kinds of land that a deck has."""

from deckodds.budget import Budget
from deckodds.engine.counting.compiled import CompiledQuestion
from deckodds.engine.counting.matching import Match, Piece
from deckodds.engine.mana.land_sets import LandGroup
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Card, Deck, pays
from deckodds.model.game import Deal
from deckodds.model.mana import ANY


def kinds_of_source(deck: Deck) -> Deck:
    """The lands that make mana, with one row for all those that pay alike. A row's name says all that it does."""
    kinds: dict[str, Card] = {}
    for card in deck.cards:
        if pays(card, ANY):
            name = f"{card.produces} {bool(card.tapped)} {'Snow' in card.types}"
            have = card.have + (kinds[name].have if name in kinds else 0)
            kinds[name] = Card(name, have, card.types, produces=card.produces, tapped=card.tapped)
    return Deck(tuple(kinds.values()) or (Card("", 0),))


class Pips:
    """It holds no counts, so it serves every deck with the same kinds of source."""

    def __init__(self, symbols: tuple[str, ...], sources: Deck, budget: Budget) -> None:
        payers = {pip: sum(1 << row for row, card in enumerate(sources.cards) if pays(card, pip)) for pip in symbols}
        match = Match(tuple(Piece(payers[pip], "drawn", 1, 1) for pip in symbols))
        compiled = CompiledQuestion([match], sources, Deal(), budget)
        self.count = len(symbols)
        self.logic, self.formula = compiled.logic, compiled.compile(match)
        tested = compiled.class_order(self.formula)
        self._paying = [(1 << card_class, compiled.layout.classes[card_class]) for card_class in tested]
        self._other_rows = (1 << len(sources.cards)) - 1 - sum(rows for _, rows in self._paying)

    def groups_in(self, sources: Deck) -> tuple[list[LandGroup], LandGroup]:
        """The lands that pay pips, in the order to count them in, and the rest."""
        self.logic.budget.spend(4 + 2 * len(self._paying))
        groups = [_group(classes, rows, sources) for classes, rows in self._paying]
        return groups, _group(0, self._other_rows, sources)


def _group(classes: int, rows: Rows, sources: Deck) -> LandGroup:
    lands = [sources.cards[row] for row in members(rows)]
    return LandGroup(classes, sum([land.have for land in lands]), sum([land.have for land in lands if not land.tapped]))
