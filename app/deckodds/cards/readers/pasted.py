"""The text that every reader is offered, with what several of them need to know about it."""

from copy import deepcopy

from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.cards.listing import STEPS_A_LINE, Reading, check_length
from deckodds.cards.magic_names import names_magic_cards
from deckodds.cards.readers.text import read_text
from deckodds.cards.written import take_notes
from deckodds.lazy import lazy
from deckodds.model.game import GameName

_CHARACTERS_A_STEP = 2


class Pasted:
    def __init__(self, text: str, chosen: GameName | None, budget: Budget) -> None:
        self.text = text
        self.chosen = chosen
        """The game that the user chose."""
        self.budget = budget

    @property
    def lines(self) -> list[str]:
        """Blank lines are empty. The `Game:` line and our own notes are taken out."""
        return self._lines_and_notes[0]

    @property
    def stated(self) -> GameName | None:
        """The game on its `Game:` line."""
        return self._lines_and_notes[1].game

    def new_reading(self, form: str | None = None, game: GameName | None = None) -> Reading:
        reading = deepcopy(self._lines_and_notes[1])
        reading.form, reading.game = form or reading.form, reading.game or game
        return reading

    @lazy
    def as_magic(self) -> Reading:
        return read_text(self.lines, self.new_reading(), load_index(), self.budget)

    @lazy
    def is_magic(self) -> bool:
        return names_magic_cards(self.as_magic, load_index())

    @lazy
    def _lines_and_notes(self) -> tuple[list[str], Reading]:
        lines: list[str] = []
        for line in self.text.replace("\r\r\n", "\n").splitlines():
            if line.strip():
                lines.append(line)
            elif any(lines[-3:]):
                # No reader tells longer runs of blank lines apart.
                lines.append("")
        filled = sum(map(bool, lines))
        check_length(filled)
        self.budget.spend(STEPS_A_LINE * filled + len(self.text) // _CHARACTERS_A_STEP)
        return take_notes(lines)
