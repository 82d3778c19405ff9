"""The report on a pasted list, at `/deck`."""

from deckodds.forms.deck import report_from
from deckodds.query.words import plural
from deckodds.tools.deck.report import Report, ReportReply
from deckodds.web.charts import Chart, Series
from deckodds.web.pages.fields import hidden
from deckodds.web.pages.lists import ListForm, ListPage
from deckodds.web.pages.page import Headline
from deckodds.web.tables import Column, FigureTable, Number
from deckodds.wording.figures import percent


class DeckForm(ListForm):
    deal = hidden("Sample hands")


class DeckPage(ListPage):
    name, path, title, menu = "deck", "/deck", "Can I cast my spells?", "Decklist"
    lead = "Paste a decklist or drop its file. See the exact chance to pay for each spell on curve."
    form_class = DeckForm

    report: Report

    def act(self, action: str) -> None:
        if action == "deal":
            self.count_up("deal")
        super().act(action)

    def solve(self) -> Headline:
        self.report = report = report_from(self.state, self.budget)
        self.read = report.read
        read, mana = report.read, report.mana
        unknown = sum(card.have for card in self.unknown_cards())
        caveat = f", {plural(unknown, 'card')} not known" if unknown else ""
        if mana is None or not mana.spells:
            return Headline(
                plural(read.deck.size, "card"),
                read.decklist.form,
                read.decklist.title or "Your list, as read",
                report.assumptions + caveat,
            )
        worst = mana.spells[0]
        question = f"Hardest to cast: {worst.card}, on turn {worst.turn}"
        if mana.hardest_colours not in (None, worst.card):
            question += f". Hardest colours: {mana.hardest_colours}"
        if worst.margin is not None:
            caveat += f", simulated to ± {worst.margin * 100:.2f} points"
        return Headline(
            percent(worst.on_curve), "to pay on curve", question, f"{report.assumptions}, mana from lands only{caveat}"
        )

    def reply(self) -> ReportReply:
        return self.report.reply(None)

    def elaborate(self) -> None:
        report = self.report
        if report.mana is None:
            return
        values = [*range(len(report.curve) - 1), f"{len(report.curve) - 1}+"]
        self.charts["curve"] = Chart(
            "The curve", "bar", "Mana value", "Spells", values, [Series("Spells", report.curve)], "whole"
        )
        columns = [Column("Spell", "text"), Column("Cost", "text"), Column("Turn", "whole"), Column("On curve")]
        columns += [Column("Given the lands"), Column("A turn late"), Column("Note", "text")]
        rows: list[list[Number | str]] = []
        for spell in report.mana.spells:
            note = "" if spell.margin is None else f"simulated, ± {spell.margin * 100:.2f} points"
            rows.append([spell.card, spell.cost, spell.turn, spell.on_curve, spell.given_lands, spell.turn_late, note])
        self.tables["spells"] = FigureTable("Spells", columns, rows)
