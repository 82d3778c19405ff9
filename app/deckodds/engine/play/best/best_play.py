"""The exact chance of a question when the cards are played as well as they can be."""

from deckodds.engine.calculation import Tally
from deckodds.engine.opening.judged import JudgedCalculation
from deckodds.engine.play.best.asked import Asked
from deckodds.engine.play.best.catalogue import Catalogue
from deckodds.engine.play.best.judge import PlayedHands
from deckodds.engine.play.best.rules import Rules
from deckodds.engine.play.best.search import Search
from deckodds.lazy import lazy
from deckodds.model.deck import Deck


class BestPlay(JudgedCalculation):
    @lazy
    def _engine(self) -> tuple[Rules, Search]:
        asked = Asked(self.question, self.deck, self.deal, self.budget)
        rules = Rules(Catalogue(asked, self.deck, self.deal, self.budget))
        return rules, Search(rules)

    def make_judge(self) -> PlayedHands:
        return PlayedHands(*self._engine, self.deck)

    def with_counts(self, deck: Deck) -> Tally:
        """Positions and their choices do not depend on the counts, so every point of a sweep shares them."""
        other = BestPlay(self.question, deck, self.deal, self.budget)
        if deck.has_rules_of(self.deck):
            other._engine = self._engine
        return other.tally
