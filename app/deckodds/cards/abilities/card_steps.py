"""A whole card's `does`, and what that leaves out."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckodds import limits
from deckodds.cards.abilities.faces import NOT_CAST, read_face, ways_of
from deckodds.cards.abilities.grammar import Note, joined, split
from deckodds.cards.abilities.payments import short_cost
from deckodds.cards.printed import Face, Printed
from deckodds.cards.record import readable_cost

UNKNOWN_TEXT = "(unknown)"
"""The text of a face whose cost and types alone are known."""

_LABELLED = Path(__file__).parents[1] / "data" / "labelled-steps.toml"
_MOST_NOTES = 3


class CardSteps(NamedTuple):
    does: str = ""
    uncounted: str = ""
    uncounted_damage: str = ""


@cache
def labelled_steps() -> dict[str, CardSteps]:
    """By the name of a face."""
    return {name: CardSteps(*row) for name, row in tomllib.loads(_LABELLED.read_text("utf-8")).items()}


def steps_of(card: Printed, played: list[Face], always_tapped: bool) -> CardSteps:
    """`played` are the faces that can be played from the hand, the front first."""
    front, *others = card.faces
    back = others[0] if others and card.layout == "transform" else None
    ways: list[str] = []
    cycles: list[str] = []
    notes: list[Note] = []
    for face in played:
        own, own_cycles, own_notes = _face_steps(face, back, always_tapped if len(played) == 1 else None)
        if len(played) > 1 or own_cycles:
            own = [way or _plainly(face, always_tapped) for way in own]
        if face is not front:
            own = [_as_other_face(card, face, way) for way in own]
            own_notes = [
                note._replace(words="part of its other face") for note in own_notes if face.text != UNKNOWN_TEXT
            ]
            own_notes += [Note("its other face")] * (face.text == UNKNOWN_TEXT)
        ways, cycles, notes = ways + own, cycles + own_cycles, notes + own_notes
    does = "; ".join(dict.fromkeys(filter(None, ways + cycles)))
    is_reached = back and f'named "{back.name}"' in does
    if len(played) < max(len(card.faces), len(set(card.name.split(" // ")))) and not is_reached:
        notes.append(Note("its other face"))
    if "Room" in front.types and front.name not in labelled_steps():
        notes.append(Note("unlocking its second door"))
    if does.count(",") + does.count(";") >= limits.STEPS_A_CARD or len(does) > limits.DOES_LENGTH:
        does, notes = "" if "Land" in front.types else NOT_CAST, [Note("all that it does")]
    serious = [note.words for note in notes if not note.is_damage]
    return CardSteps(does, _in_brief(serious), _in_brief([note.words for note in notes if note.words not in serious]))


def _face_steps(face: Face, back: Face | None, always_tapped: bool | None) -> tuple[list[str], list[str], list[Note]]:
    if labelled := labelled_steps().get(face.name):
        notes = [Note(words, bool(at)) for at, text in enumerate(labelled[1:]) for words in text.split("; ") if words]
        return split(labelled.does, ";"), [], notes
    if face.text == UNKNOWN_TEXT:
        return [NOT_CAST], [], []
    reading = read_face(face, back)
    return ways_of(reading, always_tapped), reading.cycles, reading.notes


def _plainly(face: Face, always_tapped: bool) -> str:
    """A way with no steps needs one to be a way."""
    if "Land" not in face.types:
        return f"costing {short_cost(face.cost)}" if readable_cost(face.cost) else NOT_CAST
    return "enters tapped" if always_tapped else "taps for its colours"


def _as_other_face(card: Printed, face: Face, way: str) -> str:
    front = card.faces[0]
    if "Land" in face.types:
        return way if "Land" in front.types else joined("as a land", way)
    if not readable_cost(face.cost):
        return NOT_CAST
    cost, *steps = split(way if way.startswith("costing") else joined(f"costing {short_cost(face.cost)}", way))
    types = f"as {' '.join(face.types)}" * (face.types != front.types)
    after = "adventure" if "Adventure" in face.types else "move it to library" * ("Omen" in face.types)
    return joined(cost, types, *steps, after * (way != NOT_CAST))


def _in_brief(notes: list[str]) -> str:
    kept = list(dict.fromkeys(notes))
    return "; ".join([*kept[:_MOST_NOTES], "and more"] if len(kept) > _MOST_NOTES else kept)
