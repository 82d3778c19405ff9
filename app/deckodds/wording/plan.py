"""A deck's plan, in words."""

from collections.abc import Sequence

from deckodds.model.card import Card
from deckodds.query.words import listed
from deckodds.wording.figures import decimal
from deckodds.wording.report import Figure, Lead, short_name

BRACKETS = {1: 9, 2: 8, 3: 6, 4: 4}
"""The turns that players of each Commander bracket expect to get before anyone wins (Wizards, October 2025)."""

ONE_OF_THE_TESTS = "Speed is only one of their tests: Game Changers, combos, extra turns and land denial count too."
ONLY_THE_GOAL = "The player does only what brings the goal sooner, and the opponent does nothing."


def brief_name(card: Card) -> str:
    """As players call a legend."""
    name = short_name(card.name)
    return name.partition(", ")[0] if "Legendary" in card.types else name


def lead(title: str, turn: int, chance: Figure, is_a_floor: bool) -> Lead:
    return Lead(chance.brief, f"{'or more ' * is_a_floor}by turn {turn}, simulated", f"{title} by turn {turn}")


def mean_turn(mean: float, margin: float) -> str:
    return f"turn {decimal(mean)} ± {decimal(max(margin, 0.01))}"


def against_brackets(usual_turn: int) -> str:
    """A bracket fits if its players get all of their turns before the usual win."""
    expected = listed([f"{turns} in Bracket {bracket}" for bracket, turns in BRACKETS.items()])
    fits = next((bracket for bracket, turns in BRACKETS.items() if usual_turn > turns), 5)
    return (
        f"Wizards’ Commander brackets expect at least so many turns before anyone wins or loses: {expected}. "
        f"Unopposed, turn {usual_turn} is the pace of Bracket {fits}. {ONE_OF_THE_TESTS}"
    )


def hand_facts(kept: float, mulliganed: float | None, margin: float, bottom: Sequence[str]) -> str:
    text = f"This hand gets there on turn {decimal(kept)} on average"
    text += f", putting {listed(bottom)} on the bottom." if bottom else "."
    if mulliganed is None:
        return f"{text} The rule allows no more mulligans."
    text += f" After a mulligan it is turn {decimal(mulliganed)}."
    return text + " That is too close to call." * (abs(kept - mulliganed) < margin)
