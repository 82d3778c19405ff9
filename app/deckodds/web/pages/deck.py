"""The report on a pasted list, at `/deck`."""

import re
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from flask import request

from deckodds.budget import Budget
from deckodds.cards.decklist import decode
from deckodds.errors import DeckoddsError
from deckodds.forms.deck import calculator_state, report_from, report_link
from deckodds.forms.fields import opening_fields
from deckodds.forms.links import permalink
from deckodds.forms.state import FormRow, State
from deckodds.model.card import Card
from deckodds.model.names import fold
from deckodds.query.words import plural
from deckodds.requests.schema import validated
from deckodds.tools.deck.reading import ListRequest, ReadList, read_list
from deckodds.tools.deck.report import Report, ReportReply
from deckodds.web.charts import Chart, Series
from deckodds.web.forms import DeckForm
from deckodds.web.pages.page import Carried, Headline, Page, carry_lands, deck_key
from deckodds.web.tables import Column, FigureTable
from deckodds.wording.figures import percent

_EXAMPLE = """4 Delver of Secrets
4 Monastery Swiftspear
4 Young Pyromancer
2 Crackling Drake
4 Lightning Bolt
4 Opt
4 Counterspell
4 Expressive Iteration
3 Electrolyze
3 Anger of the Gods
2 Cryptic Command
4 Steam Vents
4 Swiftwater Cliffs
6 Island
8 Mountain"""


class Correctable(NamedTuple):
    number: int
    line: FormRow
    card: Card | None


class DeckPage(Page):
    name, path, title = "deck", "/deck", "Can I cast my spells?"
    lead = "Paste a decklist or drop its file. See the exact chance to pay for each spell on curve."
    form_class = DeckForm
    start = State({"decklist": _EXAMPLE})

    def __init__(self, state: State | None, budget: Budget) -> None:
        super().__init__(state, budget)
        self.report: Report | None = None
        self._asks = False
        self.suggestions: dict[str, tuple[str, ...]] = {}
        self.corrections = {"kept": [Correctable(index, line, None) for index, line in enumerate(self.state.rows)]}

    def act(self, action: str) -> None:
        self._asks = action == "ask"
        upload = request.files.get("file")
        if upload and upload.filename:
            self.state.fields["decklist"] = decode(upload.read())
        if action == "deal":
            self.count_up("deal")
        elif chosen := re.fullmatch(r"means:(.+):([0-9]{1,4})", action):
            for line in self.state.rows[int(chosen[2]) :][:1]:
                line.means = chosen[1]

    def solve(self) -> Headline:
        self.report = report = self._report()
        if self._asks:
            self.leave_for = self.calculator_link()
        read, mana = report.read, report.mana
        unknown = sum(card.have for card in report.undescribed)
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
        caveat += ", though this figure is without mulligans" * worst.without_mulligans
        return Headline(
            percent(worst.on_curve), "to pay on curve", question, f"{report.assumptions}, mana from lands only{caveat}"
        )

    def reply(self) -> ReportReply:
        assert self.report is not None
        return self.report.reply(None)

    def make_link(self) -> str | None:
        state = State(self.state.fields, [line for line in self.state.rows if _says_something(line)])
        return report_link(self.report, state) if self.report else permalink(self.path, state)

    def elaborate(self) -> None:
        report = self.report
        assert report is not None
        if report.mana is None:
            return
        values = [*range(len(report.curve) - 1), f"{len(report.curve) - 1}+"]
        self.charts["curve"] = Chart(
            "The curve", "bar", "Mana value", "Spells", values, [Series("Spells", report.curve)], "whole"
        )
        columns = [Column("Spell", "text"), Column("Cost", "text"), Column("Turn", "whole"), Column("On curve")]
        columns += [Column("Given the lands"), Column("A turn late"), Column("Note", "text")]
        rows = [
            [s.card, s.cost, s.turn, s.on_curve, s.given_lands, s.turn_late, "without mulligans" * s.without_mulligans]
            for s in report.mana.spells
        ]
        self.tables["spells"] = FigureTable("Spells", columns, rows)

    def _report(self) -> Report:
        try:
            report = report_from(self.state, self.budget)
        except DeckoddsError as error:
            # The fields for corrections must stay as they are while a half-typed one is refused.
            with suppress(DeckoddsError):
                self._offer_corrections(
                    read_list(validated(ListRequest, self.state.filled("decklist", "game")), self.budget)
                )
            part, *place = (error.field or "").split(".")
            if part == "rows":
                line = self.state.rows[int(place[0])]
                shown = [row.number for rows in self.corrections.values() for row in rows if row.line is line]
                error.field = f"rows.{shown[0]}.{place[1]}" if shown else "decklist"
            raise
        self._offer_corrections(report.read)
        return report

    def _offer_corrections(self, read: ReadList) -> None:
        typed = {fold(line.card): line for line in self.state.rows}
        listed = {fold(card.name) for card in (*read.decklist.cards, *read.decklist.commanders)}
        cards = [card for card in read.deck.cards if fold(card.name) in listed]
        groups = {
            "unknown": [Card(found.card, found.have) for found in read.decklist.unknown if fold(found.card) in listed],
            "assumed": [card for card in cards if card.is_land and card.assumption],
            "basic": [card for card in cards if read.game == "pokemon" and not {"Trainer", "Energy"} & set(card.types)],
        }
        numbers = count()
        self.corrections = {
            why: [
                Correctable(next(numbers), typed.get(fold(card.name)) or FormRow(card=card.name), card)
                for card in group
            ]
            for why, group in groups.items()
            if group
        }
        self.suggestions = {found.card: found.suggestions for found in read.decklist.unknown}

    def calculator_link(self) -> str | None:
        assert self.report is not None
        state = calculator_state(self.report.read)
        state.fields |= opening_fields(self.report.request)
        return permalink("/", state)

    def carried(self) -> dict[str, Carried]:
        assert self.report is not None
        deck, key = self.report.read.deck, deck_key(self.report.read.deck)
        found = {"/": Carried(key, self.calculator_link()), self.path: Carried(key, self.link)}
        if self.report.mana is None:
            return found
        lands = deck.count(deck.of_type("Land"))
        drops = {f"drop{cost}": str(copies) for cost, copies in enumerate(self.report.pure_spells(4), 1)}
        curve = permalink("/sligh", State({"deck_size": str(deck.size), "lands": str(lands), "within": "any"} | drops))
        return found | carry_lands(deck.size, lands, self.report.read.game) | {"/sligh": Carried(key, curve)}


def _says_something(line: FormRow) -> bool:
    return any(cell.strip() for cell in (line.means, line.types, line.produces, line.tapped, line.cost, line.basic))
