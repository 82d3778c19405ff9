"""A whole card's `does`, and what that leaves out."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckodds import limits
from deckodds.cards.abilities.effects import CLUE, starts_with_a_price
from deckodds.cards.abilities.faces import read_face
from deckodds.cards.abilities.left_out import left_out
from deckodds.cards.abilities.text import LOCKED, MANA_COST, SELF, abilities_of, short_cost
from deckodds.cards.abilities.ways import ways_of
from deckodds.cards.printed import Face, Printed
from deckodds.cards.record import readable_cost

_LABELLED = Path(__file__).parents[1] / "data" / "labelled-steps.toml"
_AGAIN = re.compile("Flashback|Retrace|Jump-start|Rebound|Buyback|Storm|Harmonize|Escape|Replicate|Paradigm|Cipher")
_LARGEST_X = 4
_MOST_NOTES = 3

Ways = list[list[str]]


class CardSteps(NamedTuple):
    does: str = ""
    uncounted: str = ""


@cache
def labelled_steps() -> dict[str, CardSteps]:
    """By the name of the card's front."""
    return {name: CardSteps(*row) for name, row in tomllib.loads(_LABELLED.read_text("utf-8")).items()}


def steps_of(card: Printed, played: list[Face], always_tapped: bool) -> CardSteps:
    """`played` are the faces that can be played from the hand, the front first."""
    front = card.faces[0]
    if labelled := labelled_steps().get(front.name):
        return labelled
    ways: Ways = []
    notes: list[str] = []
    for face in played:
        own_ways, own_notes = _face_steps(face, always_tapped)
        if face is not front and "Land" in front.types and "Land" not in face.types:
            own_ways, own_notes = [], _all_left_out(face)
        elif face is not front and "Land" in face.types:
            own_ways = [["as a land", *way] for way in own_ways] if front.cost else own_ways
        elif face is not front:
            own_ways = [_costing(face.cost, way) for way in own_ways]
        elif _has_optional_price(face, own_ways):
            own_ways.append([f"costing {short_cost(face.cost)}"])
        ways, notes = ways + own_ways, notes + own_notes
    if len(played) > 1 and all("Land" in face.types for face in played):
        ways = [[f"taps for {colour}"] for face in played for colour in re.findall(r"Add \{(\w)\}", face.text)]
    for face in card.faces:
        if face not in played:
            notes += [f"{note} on its other face" for note in _all_left_out(face)[:1]]
    does = "; ".join(dict.fromkeys(", ".join(way) for way in ways)).replace(SELF, front.name.replace('"', ""))
    if sum(map(len, ways)) > limits.STEPS_A_CARD or len(does) > limits.DOES_LENGTH:
        does, notes = "", _all_left_out(front)
    return CardSteps(does, _in_brief(notes))


def _has_optional_price(face: Face, ways: Ways) -> bool:
    """A discard or sacrifice that comes first is played as a cost, though the card may be cast without it."""
    casts = [way for way in ways if not way[0].startswith("cycle")]
    return bool(face.cost and casts) and all(map(starts_with_a_price, casts)) and "additional cost" not in face.text


def _in_brief(notes: list[str]) -> str:
    """A note that another begins with adds nothing."""
    distinct = list(dict.fromkeys(notes))
    kept = [note for note in distinct if not any(other.startswith(f"{note} ") for other in distinct)]
    return "; ".join([*kept[:_MOST_NOTES], "and more"] if len(kept) > _MOST_NOTES else kept)


def _all_left_out(face: Face) -> list[str]:
    return [note for ability in abilities_of(face) for note in left_out(ability, "")]


def _costing(cost: str, way: list[str]) -> list[str]:
    return way if way[0].startswith(("costing", "cycle")) else [f"costing {short_cost(cost)}", *way]


def _face_steps(face: Face, always_tapped: bool) -> tuple[Ways, list[str]]:
    abilities, cost = abilities_of(face), readable_cost(face.cost)
    # Only a creature type is chosen for a card from its deck.
    if "of the chosen type" in face.text and "choose a creature type" not in face.text:
        abilities = [LOCKED + ability if "chosen type" in ability else ability for ability in abilities]
    reading = read_face(face.types, abilities, cost.mana_value if cost else 0)
    if cost is None and not reading.is_land:
        return reading.from_hand, _all_left_out(face)
    ways, notes = (
        ways_of(reading, always_tapped),
        reading.notes + [tap.left_out for tap in reading.taps if tap.left_out],
    )
    if reading.effects.count(CLUE) > (not reading.paid):
        notes.append("its tokens that draw")
    if reading.taps and reading.taps_once:
        notes.append("untapping it")
    if "{X}" in face.cost and "Planeswalker" in face.types:
        return [], _all_left_out(face)
    if "{X}" in face.cost and not ways and (by_x := _by_size_of_x(face)):
        ways, notes = by_x, [f"an X above {_LARGEST_X}"]
    if ways and any(map(_AGAIN.match, abilities)):
        notes.append("casting it again")
    if len(ways) == 1 and reading.helps and (evoke := re.search(f"^Evoke ({MANA_COST})", face.text, re.MULTILINE)):
        ways.append(_costing(evoke[1], reading.effects))
    return ways + reading.from_hand, notes


def _by_size_of_x(face: Face) -> Ways:
    """One way for each small X, where the text reads with a number in its place."""
    cost = readable_cost(face.cost)
    if cost is None or "where X is" in face.text or "X can't" in face.text:
        return []
    pips = "".join(f"{{{symbol}}}" for symbol in cost.symbols if symbol != "X" and not symbol.isdigit())
    ways = []
    for x in range(_LARGEST_X + 1):
        reading = read_face(face.types, abilities_of(replace(face, text=re.sub(r"\bX\b", str(x), face.text))), 0)
        generic = cost.generic + x * cost.symbols.count("X")
        ways += [
            _costing((f"{{{generic}}}" if generic else "") + pips or "{0}", way) for way in ways_of(reading, False)[:1]
        ]
    return ways
