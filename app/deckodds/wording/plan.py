"""A deck's plan, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from deckodds.language.words import listed
from deckodds.model.deck import Card
from deckodds.wording.figures import decimal
from deckodds.wording.report import Figure, Finding, Lead, short_name

USUALLY, _WORTH_SAYING = 0.5, 0.02

BRACKETS = {1: 9, 2: 8, 3: 6, 4: 4}
"""The turns that players of each Commander bracket expect to get before anyone wins (Wizards, October 2025)."""

WHEN = "When does it get there?"
ONE_OF_THE_TESTS = "Speed is only one of their tests: Game Changers, combos, extra turns and land denial count too."
LITTLE_ELSE = "It does little besides the goal, so against an opponent you may want to throw it back."
LITTLE_TO_GAIN = "The mulligan gains little, so keep the hand if its other cards are good."
ONLY_THE_GOAL = "The player does only what brings the goal sooner, and the opponent does nothing."


def brief_name(card: Card) -> str:
    """As players call a legend."""
    name = short_name(card.name)
    return name.partition(", ")[0] if "Legendary" in card.types else name


def lead(title: str, turn: int, chance: Figure, is_a_floor: bool) -> Lead:
    return Lead(chance.brief, f"{'or more ' * is_a_floor}by turn {turn}, simulated", f"{title} by turn {turn}")


def timing(by_turn: Sequence[Figure], mean: float, margin: float, why: str) -> Finding:
    usual = next((turn for turn, figure in enumerate(by_turn, 1) if figure.chance >= USUALLY), None)
    when = f"Usually by turn {usual}" if usual else f"Usually after turn {len(by_turn)}"
    average = f"On average turn {mean_turn(mean, margin)}"
    if (never := 1 - by_turn[-1].chance) >= _WORTH_SAYING:
        last = len(by_turn)
        average += f", with the {Figure(never, 0).brief} that are not there by turn {last} counted as turn {last + 1}"
    return Finding(WHEN, when, f"{average}. {why}".strip())


def mean_turn(mean: float, margin: float) -> str:
    return f"{decimal(mean)} ± {decimal(max(margin, 0.01))}"


class Keeping(NamedTuple):
    answer: str
    detail: str
    rules: Sequence[str] = ()
    question: str = "Which hands do I keep?"


def keeping(rules: Sequence[str], kept: float, agreement: float, first_is_free: bool) -> Keeping:
    if kept > 1 - _WORTH_SAYING:
        return Keeping("Nearly all of them", "For this goal a mulligan seldom gains anything.")
    why = f"That is for this goal alone{', and with the first mulligan free' * first_is_free}."
    fit = (
        f"The rules match our player on {Figure(agreement, 0).brief} of hands."
        if rules
        else "No short rule says which."
    )
    return Keeping(f"About {Figure(kept, 0).brief} of first hands", f"{why} {fit}", rules)


def against_brackets(usual_turn: int | None, is_a_floor: bool) -> str:
    """A bracket fits if its players get all of their turns before the usual win. None is a win after the last turn."""
    expected = listed([f"{turns} in Bracket {bracket}" for bracket, turns in BRACKETS.items()])
    fits = next((bracket for bracket, turns in BRACKETS.items() if usual_turn is None or usual_turn > turns), 5)
    pace = f"Bracket {fits}{', or faster with the cards that we do not count' * is_a_floor}"
    return (
        f"Wizards’ Commander brackets expect at least so many turns before anyone wins or loses: {expected}. "
        f"Unopposed, this is the pace of {pace}. {ONE_OF_THE_TESTS}"
    )


def hand_facts(kept: float, mulliganed: float | None, margin: float, bottom: Sequence[str]) -> str:
    text = f"This hand gets there on turn {decimal(kept)} on average"
    text += f", putting {listed(bottom)} on the bottom." if bottom else "."
    if mulliganed is None:
        return f"{text} The rule allows no more mulligans."
    text += f" After a mulligan it is turn {decimal(mulliganed)}."
    return text + " That is too close to call." * (abs(kept - mulliganed) < margin)
