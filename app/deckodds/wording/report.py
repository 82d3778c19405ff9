"""The sentences of the report on a Magic deck, which the page and the command share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckodds.query.words import listed, plural
from deckodds.wording.figures import decimal, percent, short_percent

WHEN_COMMANDER = "When does my commander come down?"
WHEN_CURVE = "When does my curve come down?"
WHAT_GOES_WRONG = "What goes wrong most often?"
WHAT_TO_CHANGE = "What should I change?"

LANDS_ALONE = (
    "Lands alone counts no ramp or draw. A played figure can still be lower, because lands alone takes most "
    "conditional lands as untapped, and orders its lands as if it knew the draws."
)
FOR_DEVELOPING = "For mana by turn, screw, flood and the sample game, every spell is cast as soon as it can be."
IN_THE_GAME = (
    "There is no opponent, so every spell is cast as soon as it can be. One that is meant for an opponent’s cards only "
    "uses up its mana."
)
IN_THE_CALCULATOR = "The calculator learns to play for a single spell, and can do up to a few points better."
NO_OPPONENT = "There is no opponent, and a perfect player may do a little better."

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


def cost_varies(reason: str) -> str:
    return f"seldom cast for this cost: {reason}"


def spell_lead(name: str, turn: int, is_commander: bool, lands: Figure, played: Figure | None) -> Lead:
    what = f"{short_name(name)} by turn {turn}"
    if not is_commander:
        what = f"Hardest of your main spells: {what}"
    if played is None:
        return Lead(str(lands), f"by turn {turn}, lands alone{', simulated' if lands.method else ''}", what)
    return Lead(str(played), f"by turn {turn}, simulated", f"{what}. Lands alone: {lands.labelled}")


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


def too_few_lands(lands: int, estimate: float, screw: Figure, helpers: int) -> Finding:
    """`helpers` is the number of cheap ramp, draw and cut-price spells, in a deck that is built on them; else 0."""
    facts = f"{_against_estimate(lands, estimate)}, and you are short of mana in {screw.of_games}."
    if not helpers:
        return Finding(WHAT_TO_CHANGE, "Play more lands", facts)
    hedge = f"With {helpers} cheap ramp, draw or cut-price spells, few lands may be the plan."
    return Finding(WHAT_TO_CHANGE, "Perhaps one more land", f"{facts} {hedge}")


def too_many_lands(lands: int, estimate: float, flood: Figure) -> Finding:
    facts = f"{_against_estimate(lands, estimate)}, and you flood in {flood.of_games}."
    return Finding(WHAT_TO_CHANGE, "Play fewer lands", f"{facts} Keep them if they do more than make mana.")


def _against_estimate(lands: int, estimate: float) -> str:
    return f"You have {plural(lands, 'land')} where Frank Karsten’s formula gives {estimate:.0f}"


def swap_basics(
    changes: dict[str, int], before: Figure, after: Figure, played_gain: float | None, short: str
) -> Finding:
    """`short` is a colour that is often missed, and that the swap does not add."""
    out = listed([f"{-by} {name}" for name, by in changes.items() if by < 0])
    into = listed([f"{by} {name}" for name, by in changes.items() if by > 0])
    detail = f"By lands alone, your spells’ mean chance on curve goes from {before} to {after.labelled}."
    if played_gain is not None:
        detail += f" Simulated games agree: +{decimal(played_gain, 1, 100)} points."
    if short:
        detail += f" For the missed colours, look for dual lands that make {short}."
    return Finding(WHAT_TO_CHANGE, f"Swap {out} for {into}", detail)


def more_sources(colour: str, card: str, sources: int, lands: int) -> Finding:
    detail = f"{short_name(card)} waits on its colours, and {sources} of your {lands} lands make {colour}."
    return Finding(WHAT_TO_CHANGE, f"Find more lands that make {colour}", f"{detail} Swapping basics gains little.")


def nothing_to_change(lands: int, estimate: float | None, weighed_basics: bool) -> Finding:
    parts = ["We found no swap of basics worth making."] if weighed_basics else []
    if estimate is not None:
        is_near = abs(lands - estimate) < 2
        parts.append(f"{_against_estimate(lands, estimate)}{'' if is_near else ', but games seldom show the gap'}.")
    return Finding(WHAT_TO_CHANGE, "Nothing stands out", " ".join(parts))


def hand_facts(goal: str, turn: int, kept: Figure, mulliganed: Figure | None, bottom: Sequence[str]) -> str:
    text = f"With this hand you can pay for {short_name(goal)} by turn {turn} in {kept} of games"
    text += f", putting {listed(bottom)} on the bottom." if bottom else "."
    return f"{text} After a mulligan: {mulliganed}." if mulliganed else f"{text} The rule allows no more mulligans."
