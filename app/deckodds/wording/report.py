"""The sentences of the report on a Magic deck, which the page and the command share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckodds.language.words import listed
from deckodds.wording.figures import decimal, percent, short_percent

WHEN_COMMANDER = "When does my commander come down?"
WHEN_CURVE = "When does my curve come down?"
WHAT_GOES_WRONG = "What goes wrong most often?"

FOR_DEVELOPING = "For mana by turn, screw and flood, every spell is cast as soon as it can be."
IN_THE_CALCULATOR = "The calculator learns to play for a single spell, and can do up to a few points better."

_NEAR_ENOUGH, _ALL_BUT_SURE = 0.0005, 0.9999


class Figure(NamedTuple):
    chance: Fraction | float
    margin: float | None = None
    """Only a simulated figure has one."""

    def __str__(self) -> str:
        """Games that were played cannot show that anything is impossible or certain."""
        if self.margin is None:
            return percent(self.chance)
        if _NEAR_ENOUGH <= self.chance < 1 - _NEAR_ENOUGH:
            return f"{decimal(self.chance, 1, 100)}%"
        return "<0.1%" if self.chance < _NEAR_ENOUGH else ">99.9%"

    @property
    def brief(self) -> str:
        """In whole points."""
        chance = self.chance if self.margin is None else min(max(self.chance, _NEAR_ENOUGH), 1 - _NEAR_ENOUGH)
        return f"{short_percent(chance)}%"

    @property
    def marked(self) -> str:
        """For a table that mixes counted and simulated figures, and has no room for a run of nines."""
        if self.margin is not None:
            return f"≈{self}" if str(self)[0].isdigit() else f"≈{round(self.chance) * 100}%"
        return ">99.99%" if _ALL_BUT_SURE < self.chance < 1 else str(self)

    @property
    def method(self) -> str:
        return "" if self.margin is None else f"simulated, ± {decimal(self.margin, 1, 100)} points"

    @property
    def of_games(self) -> str:
        return f"{self} of {'' if self.margin is None else 'simulated '}games"

    @property
    def labelled(self) -> str:
        return str(self) if self.margin is None else f"{self} (simulated)"


class Lead(NamedTuple):
    """The one figure that stands at the head of a report."""

    big: str
    small: str
    sentence: str


class Finding(NamedTuple):
    question: str
    answer: str
    detail: str = ""


def short_name(name: str) -> str:
    return name.partition(" // ")[0]


def spell_lead(name: str, turn: int, is_commander: bool, lands: Figure) -> Lead:
    what = f"{'Hardest of your main spells: ' * (not is_commander)}{short_name(name)} by turn {turn}"
    return Lead(str(lands), f"by turn {turn}, lands alone{', simulated' if lands.method else ''}", what)


def commander_timing(by_turn: dict[int, Figure], which: str, partners: Sequence[tuple[str, int, Figure]]) -> Finding:
    """The turns by which it is down in half of games, and in nine of ten. `which` names it if there are two."""
    usual, sure = (next((t for t, figure in by_turn.items() if figure.chance >= bar), None) for bar in (0.5, 0.9))
    last = max(by_turn)
    if sure is None:
        detail = f"In {Figure(1 - by_turn[last].chance, by_turn[last].margin).of_games}, not even by turn {last}."
    else:
        detail = f"At least nine games in ten by {'then' if sure == usual else f'turn {sure}'}."
    detail += "".join(f" {short_name(name)}: by turn {turn} in {chance.of_games}." for name, turn, chance in partners)
    when = f"by turn {usual}" if usual else f"after turn {last}"
    called = short_name(which).partition(",")[0]
    return Finding(WHEN_COMMANDER, f"{called}: usually {when}" if which else f"Usually {when}", detail)


def curve_timing(on_time: dict[int, Figure]) -> Finding:
    """`on_time` is the chance of as much mana as the turn's number, up to the top of the deck's curve."""
    top = max(on_time)
    detail = "The chance of 1 mana on turn 1, 2 on turn 2, and so on."
    return Finding(WHEN_CURVE, f"{top} mana on turn {top} in {on_time[top]} of games", detail)


def wrong_colours(name: str, turn: int) -> str:
    return f"you have the mana for {short_name(name)} on turn {turn}, but not the colours"


def worst_trouble(name: str, meaning: str, rate: Figure) -> Finding:
    return Finding(WHAT_GOES_WRONG, f"{name}: {rate} of games", f"{meaning[0].upper()}{meaning[1:]}.")


def hand_facts(goal: str, turn: int, kept: Figure, mulliganed: Figure | None, bottom: Sequence[str]) -> str:
    text = f"With this hand you can pay for {short_name(goal)} by turn {turn} in {kept} of games"
    text += f", putting {listed(bottom)} on the bottom." if bottom else "."
    return f"{text} After a mulligan: {mulliganed}." if mulliganed else f"{text} The rule allows no more mulligans."
