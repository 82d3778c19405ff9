"""What `/deck` shows for a Magic list. The slow parts are long work, and are remembered between requests."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from deckodds.engine.progress import LongWork, Progress
from deckodds.errors import DeckoddsError
from deckodds.forms.deck import mulligans_taken
from deckodds.forms.state import State
from deckodds.lazy import lazy
from deckodds.model.card import Card
from deckodds.tools.deck.hands import Judgement, judge, rows_of_hand
from deckodds.tools.deck.play import sample_game
from deckodds.tools.deck.prepared import WantedSpell
from deckodds.tools.deck.report import Report
from deckodds.tools.deck.summary import SpellRow, Summary
from deckodds.tools.deck.understanding import CardNote, card_notes
from deckodds.web.pages.deck_figures import Figures, magic_figures
from deckodds.web.pages.long_work import awaited, first_progress
from deckodds.web.pages.remembered import remembered
from deckodds.wording import report as words
from deckodds.wording.games import TurnWords, describe_game
from deckodds.wording.players import FIXED_RULES

T = TypeVar("T")

_SAMPLE_GAMES = 20_000
_ORDERS: dict[str, Callable[[SpellRow], Any]] = {
    "name": lambda row: row.spell.card.name,
    "turn": lambda row: row.spell.turn,
    "played": lambda row: row.best_known.chance,
    "lands": lambda row: row.lands.chance,
    "given": lambda row: row.given_lands.chance if row.given_lands else 0,
    "late": lambda row: row.turn_late.chance,
}


def _if_it_fits(work: LongWork[T]) -> LongWork[T | None]:
    try:
        return (yield from work)
    except DeckoddsError as error:
        if error.code != "too_complex":
            raise
        return None


class MagicView:
    words = words
    rules = (*FIXED_RULES, words.FOR_DEVELOPING)

    def __init__(self, report: Report, state: State) -> None:
        assert report.mana is not None
        self._report, self._state, self._prepared = report, state, report.prepared
        self._key = report.request.model_dump_json(exclude={"deal"}), report.read.card_data
        self.summary = Summary(report.prepared, report.mana)
        if report.is_played:
            self.summary.played = self._slow("games", self.summary.play_games())
        self.change: words.Finding | None = None
        self.judgement: Judgement | None = None
        self.game: list[TurnWords] = []

    @property
    def is_coming(self) -> bool:
        """Whether the page is waiting for the games, the change or the verdict, which come in that order."""
        return first_progress() is not None

    def _slow(self, name: object, work: LongWork[T]) -> T | None:
        """None while it is coming, or if it is more than a request may do."""
        if self.is_coming:
            return None
        # The spells' rows are kept once they are read, and the games are still to add to them.
        lead = replace(self.summary).lead
        so_far = f"{lead.big} {lead.small}. {lead.sentence}." if lead else ""
        return awaited(remembered((self._key, name), _if_it_fits(work)), so_far)

    def figures(self) -> Figures:
        return magic_figures(self._report, self.summary)

    def elaborate(self) -> None:
        self.change = self._slow("change", self.summary.find_change())
        if self.summary.played:
            typed = self._state["sample"]
            number = int(typed) % _SAMPLE_GAMES if typed.isdecimal() and len(typed) < 10 else 0
            self.game = self._prepared.budget.extra(lambda: describe_game(sample_game(self._prepared, number))) or []
        self.judgement = self._judged()

    @property
    def sorted_rows(self) -> list[SpellRow]:
        """By the field `sort`: a column's name, after a minus for the greatest first."""
        order = self._state["sort"]
        key = _ORDERS.get(order.removeprefix("-"))
        return sorted(self.summary.rows, key=key, reverse=order.startswith("-")) if key else self.summary.rows

    @lazy
    def notes(self) -> list[CardNote]:
        return card_notes(self._prepared)

    # Keep or mulligan

    @property
    def hand(self) -> list[Card]:
        """As picked, or else the first sample hand."""
        if not self._state.hand:
            return next(iter(self._report.sample_hands), [])
        rows = map(self._prepared.row_of, self._state.hand)
        return [self._prepared.deck.cards[row] for row in rows if row is not None]

    @property
    def card_choices(self) -> dict[str, str]:
        return {name: name for name in sorted(card.name for card in self._prepared.deck.cards if card.have)}

    @property
    def goal(self) -> WantedSpell | None:
        chosen = (spell for spell in self._prepared.spells if spell.card.name == self._state["goal"])
        return next(chosen, self.summary.key)

    def goals(self) -> dict[str, str]:
        key, names = self.summary.key, sorted(spell.card.name for spell in self._prepared.spells)
        return {"": key.card.name if key else "Choose a spell"} | {n: n for n in names if not key or n != key.card.name}

    def _judged(self) -> Judgement | None:
        goal, names = self.goal, self._state.hand or [card.name for card in self.hand]
        if goal is None or not self._report.sample_hands:
            return None
        rows, taken = sorted(rows_of_hand(self._prepared, names)), mulligans_taken(self._state)
        return self._slow(("hand", goal.card.name, rows, taken), self._judging(goal, rows, taken))

    def _judging(self, goal: WantedSpell, rows: list[int], taken: int) -> LongWork[Judgement | None]:
        if is_played := self.summary.played is not None:
            yield Progress(0.9, "Learning to play this hand")
        return judge(self._prepared, goal, rows, taken, is_played)
