"""Which cards to change so that a list meets its goal sooner, at `/deck/advice`."""

from deckodds.engine.progress import finished
from deckodds.forms.advice import advice_from
from deckodds.tools.deck.advice.advice import USUAL_CHANGES, Advice
from deckodds.web.pages.advice import SwapsForm, SwapsPage
from deckodds.web.pages.fields import lines, number
from deckodds.web.pages.long_work import awaited
from deckodds.web.pages.page import Headline
from deckodds.web.tables import Column, FigureTable, Simulated
from deckodds.wording.advice import describe_turns
from deckodds.wording.figures import decimal


class CardAdviceForm(SwapsForm):
    candidates = lines("Cards that you are thinking of", 3, "Lava Spike\n2 Fireblast")
    changes = number("Most swaps", USUAL_CHANGES)
    effects = None


class CardAdvicePage(SwapsPage):
    name, path, title = "advice", "/deck/advice", "Your deck: what to change"
    lead = "We weigh each card by how much sooner it brings your goal, and try the likeliest swaps."
    form_class = CardAdviceForm
    of_one_deck = ("candidates",)

    found: Advice | None = None

    def search(self) -> Headline:
        self.found = found = awaited(advice_from(self.state, self.budget))
        if found is None:
            return self.working("Looking for what to change")
        assumptions = self.assumptions("no opponent", "simulated", setup=found.setup)
        if not found.changes:
            return Headline("No swap", "", found.first_line, assumptions)
        before, after = found.before.mean_turn, found.after.mean_turn
        result = describe_turns(found.goal_title, before, after)
        # It must be the difference of the two figures that stand beside it.
        gain = round(before, 2) - round(after, 2)
        small = f"{decimal(abs(gain))} turns {'sooner' if after < before else 'later'}"
        return Headline(self.swaps, small, f"{found.first_line}. {result}", assumptions, result)

    @property
    def goal_title(self) -> str:
        return self.found.goal_title if self.found else ""

    def reply(self) -> Advice:
        return self.found or finished(advice_from(self.state, self.budget))

    def elaborate(self) -> None:
        if found := self.found:
            columns = [
                Column("Card", "text"),
                Column("Copies", "whole"),
                Column("Turns", "fine"),
                Column("Margin", "fine"),
            ]
            rows = [(each.card, each.have, each.turns, each.margin) for each in found.worth]
            simulated = Simulated(found.games, max(each.margin or 0 for each in found.worth), "number")
            self.tables["worth"] = FigureTable("What each card is worth", columns, rows, simulated)
