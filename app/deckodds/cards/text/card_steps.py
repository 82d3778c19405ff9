"""A card's `does`: read each ability of each face, and put the steps in the order that they are written."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice, product
from typing import NamedTuple

from deckodds import limits
from deckodds.cards.record import data_table, readable_cost
from deckodds.cards.text.abilities import (
    ACTIVATED,
    CYCLED,
    TRIGGER,
    activated_name,
    choices_in,
    read_activated,
    read_choice,
    read_trigger,
    spree_choices,
    trigger_name,
)
from deckodds.cards.text.card_phrases import COLOUR_LETTERS
from deckodds.cards.text.grammar import Note, Scope, UnreadError, attempt, joined, need, split
from deckodds.cards.text.keywords import KEYWORDS, optional_keyword
from deckodds.cards.text.phrases import CHOSEN_COLOUR, MANA_COST, NEVER, OWN_COLOURS, only_if, short_cost
from deckodds.cards.text.printed import CardFace, Printed, abilities_of, without_quotes
from deckodds.cards.text.statics import POWER, read_static
from deckodds.cards.text.unread import at_worst, could_be_a_price, could_ruin, note_on
from deckodds.model.mana import LAND_TYPE_COLOURS

NOT_CAST = "not cast"
NO_MANA = f"taps for C if {NEVER}"
"""Keeps a land whose mana is all unread from making its `produces`."""

_MOST_WAYS = 12
_HEADING = re.compile(r"(?:pay|use|loyalty|whenever|at|after) |each turn")
_CHAPTER = re.compile(r"([IV, ]+) — (.+)", re.DOTALL)
_CHAPTERS = ["I", "II", "III", "IV", "V", "VI"]
_LEVEL = re.compile(rf"({MANA_COST}): Level (\d)")
_KICKS = re.compile(r"^(?:Kicker(?!.*and/or)|Bargain)", re.M)
_BARS_CASTING = re.compile(
    r"As an additional cost(?! to cast ~, you may)|Cast ~ only|You can't cast ~|Spend only|Enchant |~ costs \S+ more"
    r"|If ~ would enter|Epic"
)
_ABOUT_THE_SPELL = re.compile(
    r"As an additional|Cast ~|~ costs|[^.]*(?:rather than pay|may cast ~|~ is in your)|[^.]*[^.§]$"
)
_PLAIN_TAP = re.compile(rf"taps for (?:[WUBRGC](?: or [WUBRGC])*|any|{OWN_COLOURS})")

UNKNOWN_TEXT = "(unknown)"
"""The text of a face whose cost and types alone are known."""

_MOST_NOTES = 3


@dataclass
class FaceReading:
    face: CardFace
    back: CardFace | None
    abilities: list[str]
    parts: list[list[str]] = field(default_factory=list)
    """For each ability, the steps of each choice that it gives."""
    cycles: list[str] = field(default_factory=list)
    chapters: dict[int, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    level: int = 0
    has_drawback: bool = False
    is_ruined: bool = False
    has_unread_mana: bool = False
    worst: str = ""
    """The most that its unread text could do to the permanent itself, as steps."""

    def scope(self, quotes: list[str], name: str) -> Scope:
        is_set = any(re.search(r"\bcount (?!X plus)", steps) for part in self.parts for steps in part)
        has_x = "{X}" in self.face.cost or re.search(r"additional cost[^.]* X ", self.face.text)
        x = "" if is_set else "X" if has_x else "kicked" if _KICKS.search(self.face.text) else ""
        return Scope(self.face, quotes, _read_granted, self.back, name, x=x)

    def add(self, steps: str) -> None:
        if steps.startswith("cycle "):
            self.cycles += split(steps, ";")
        elif CYCLED in steps:
            need(steps.startswith(CYCLED + ",") and self.cycles and not any(map(_HEADING.match, split(steps)[1:])))
            self.cycles = [way + steps.removeprefix(CYCLED) for way in self.cycles]
        elif steps:
            self.parts.append(split(steps, ";"))


def read_face(face: CardFace, back: CardFace | None = None) -> FaceReading:
    reading = FaceReading(face, back, abilities_of(face))
    if colours := [LAND_TYPE_COLOURS[kind] for kind in face.types if kind in LAND_TYPE_COLOURS]:
        reading.add(f"taps for {' or '.join(colours)}")
    if "Planeswalker" in face.types and face.loyalty.isdecimal():
        reading.add(f"enters with {face.loyalty} counters")
    abilities = sorted(reading.abilities, key=lambda ability: ability.startswith("When you cycle"))
    said = [ability for ability in abilities if not _read_ability(reading, ability)]
    if said:
        _read_spell(reading, said)
    if reading.chapters:
        last = max(reading.chapters)
        reading.add("saga " + " ".join(f"({reading.chapters.get(at, '')})" for at in range(last + 1)))
    return reading


def _read_ability(reading: FaceReading, whole: str) -> bool:
    """False for what a spell does as it resolves."""
    ability, quotes = without_quotes(whole)
    scope = reading.scope(quotes, "a static ability")
    if _read_keywords(reading, ability, scope):
        return True
    is_spell = scope.is_a("Instant", "Sorcery")
    is_activated = ACTIVATED.match(ability) and not TRIGGER.match(ability)
    is_trigger = TRIGGER.match(ability) and (
        not is_spell or re.search(r"^When you \w+ ~|~ from your graveyard", ability)
    )
    if is_spell and not (
        is_activated or is_trigger or _ABOUT_THE_SPELL.match(ability.partition("\n")[0].replace(" —", "."))
    ):
        return False
    if is_spell and ability.startswith(("Spree", "Tiered")):
        return False
    try:
        steps = _steps_of(reading, ability, scope, bool(is_activated), bool(is_trigger))
        reading.add(_at_level(steps, reading.level) if not _LEVEL.fullmatch(ability) else steps)
        reading.notes += scope.notes
        reading.has_unread_mana |= bool(is_activated and scope.notes and not steps and "Add " in ability)
    except UnreadError:
        _unread(reading, ability, scope.name, is_optional=bool(is_activated))
    return True


def _steps_of(reading: FaceReading, ability: str, scope: Scope, is_activated: bool, is_trigger: bool) -> str:
    if level := _LEVEL.fullmatch(ability):
        reading.level = int(level[2]) - 1
        is_next = f"exactly {reading.level - 1} counters on it"
        return f"use {short_cost(level[1])} as a sorcery if {is_next}, put 1 counter on it"
    if chapter := _CHAPTER.fullmatch(ability):
        scope.name, scope.is_trigger, scope.x = "a chapter", True, ""
        numerals = [_CHAPTERS.index(numeral) for numeral in chapter[1].split(", ") if numeral in _CHAPTERS]
        reading.chapters |= dict.fromkeys(numerals, "")
        reading.chapters |= dict.fromkeys(numerals, read_choice(chapter[2], scope))
        return ""
    if is_activated:
        scope.name = activated_name(ability)
        return read_activated(ability, scope)
    if not is_trigger or (" for mana, " in ability and "opponent taps" not in ability):
        return read_static(ability, scope)
    scope.name = trigger_name(ability)
    if gained := re.match(r"When ~ becomes level \d, (.+)", ability):
        scope.is_trigger = True
        reading.parts[-1] = [joined(reading.parts[-1][0], read_choice(gained[1], scope))]
        return ""
    if scope.is_a("Land") and (found := re.fullmatch(r"When ~ enters, sacrifice it\. When you do, (.+)", ability)):
        return joined("sacrifice it", read_choice(found[1], scope))
    if found := re.fullmatch(r"When ~ exploits a creature, (.+)", ability):
        ability = f"When ~ enters, you may sacrifice a creature. If you do, {found[1]}"
        reading.notes[:] = [note for note in reading.notes if note.words != "its exploit"]
    return _not_a_cost(read_trigger(ability, scope))


def _not_a_cost(steps: str) -> str:
    """A discard or a sacrifice that comes first would be read as a cost."""
    first, *rest = split(steps) or [""]
    is_like_one = re.fullmatch(
        r"(?:discard|sacrifice) \d(?!.* at random).*|move \d.* from (?:hand|play) to graveyard", first
    )
    return joined(f"repeat 1 ({first})", *rest) if is_like_one else steps


def _at_level(steps: str, level: int) -> str:
    if not (level and steps):
        return steps
    first, *rest = split(steps)
    condition = f"{level} counters on it"
    if _HEADING.match(first):
        need(not any(map(_HEADING.match, rest)))
        return joined(only_if(first, condition), *rest)
    return joined(*(only_if(step, condition) for step in (first, *rest)))


def _read_keywords(reading: FaceReading, ability: str, scope: Scope) -> bool:
    """A line of keywords, of which any may be unread."""
    is_list = not re.search(r"—|\.$|^Enchant|^Partner|^Craft", ability)
    words = re.split(r"[,;] (?:and )?", ability) if is_list else [ability.removesuffix(".")]
    read = [attempt(scope, KEYWORDS.read, word) for word in words]
    notes = [optional_keyword(word) for word, steps in zip(words, read, strict=True) if steps is None]
    if None in notes or (reading.level and any(read)):
        return False
    for steps in filter(None, read):
        reading.add(steps)
    reading.notes += [*scope.notes, *filter(None, notes)]
    return True


def _unread(reading: FaceReading, ability: str, name: str, is_optional: bool) -> None:
    is_keyword = not ability.endswith(".") and "\n" not in ability
    text = ability.partition(": " if is_optional else ", ")[2] if is_optional or TRIGGER.match(ability) else ability
    reading.notes.append(Note("a keyword") if is_keyword else note_on(text, name))
    if re.match(r"[^,]*\b(?:each|a) player", ability):
        text = re.sub("[Tt]hat player", "you", text)
    reading.has_unread_mana |= is_optional and "Add " in ability
    if _BARS_CASTING.match(ability):
        reading.add(NOT_CAST)
        reading.is_ruined = True
    elif not (is_optional or reading.level or re.match(r"When ~ (?:dies|is turned)|When you cycle", ability)):
        reading.has_drawback |= is_keyword or could_be_a_price(text)
        reading.is_ruined |= could_ruin(text) or ability == "Phasing"
        reading.worst = reading.worst or at_worst(ability)


def _read_spell(reading: FaceReading, abilities: list[str]) -> None:
    modal = [ability for ability in abilities if "\n" in ability]
    text, quotes = without_quotes(" ".join(abilities))
    scope = reading.scope(quotes, "its effect")
    scope.has_moved = any(re.match(r"as a cost .*(?:sacrifice|discard|exile) ", part[0]) for part in reading.parts)
    scope.it = scope.that = "that" * scope.has_moved
    try:
        need(not modal or len(abilities) == 1)
        choices = spree_choices(text, scope) if text.startswith("Spree") else choices_in(text, scope)
    except UnreadError:
        choices, scope.notes = [], (note_on(text, "its modes"),)
    if scope.lacks_target and not choices:
        # How else it may be paid for does not matter, unless that frees it of its target.
        is_freed = scope.lacks_target != "theirs"
        idle = (
            r"gift|replicate|additional cost|second target|a cost|splice|buyback|kicker|another way"
            + "|overload" * (not is_freed)
        )
        reading.notes = [note for note in reading.notes if not re.search(idle, note.words)]
    reading.notes += scope.notes
    useful = [_not_a_cost(steps) for steps in choices if steps]
    if useful or not choices:
        reading.parts.append(useful or [NOT_CAST])


def ways_of(reading: FaceReading, always_tapped: bool | None = None) -> list[str]:
    """Each way to play the face, but for cycling. `always_tapped` is what a land's row says, if it is this face's."""
    face = reading.face
    parts = [] if reading.is_ruined and "Land" not in face.types else reading.parts
    if [NOT_CAST] in reading.parts or (reading.is_ruined and not {"Instant", "Sorcery"}.isdisjoint(face.types)):
        return [NOT_CAST]
    if reading.has_drawback and not {"Instant", "Sorcery", "Aura"}.isdisjoint(face.types):
        return [NOT_CAST]
    # The steps that are left out may have held a drawback too.
    is_fleeting = not parts and any(re.match(r"(?:at|when|next).*sacrifice it", part[0]) for part in reading.parts)
    parts = [*parts, [reading.worst or "at upkeep, exile it" * is_fleeting]]
    ways = [_way(reading, choice, always_tapped) for choice in islice(product(*parts), _MOST_WAYS)]
    if any(CHOSEN_COLOUR in way for way in ways):
        barred = re.search(r"choose a color other than (\w+)", face.text)
        colours = [letter for name, letter in COLOUR_LETTERS.items() if not (barred and barred[1] == name)]
        ways = [re.sub(r"\?(?![^\"]*\"(?:,|$))", colour, way) for way in ways for colour in colours]
    return ways


def _way(reading: FaceReading, choice: tuple[str, ...], always_tapped: bool | None) -> str:
    front: list[str] = []
    later: list[str] = []
    for steps in map(split, choice):
        at = next((at for at, step in enumerate(steps) if _HEADING.match(step)), len(steps))
        front, later = front + steps[:at], later + steps[at:]
    front = _with_attack(reading, front)
    if "Land" in reading.face.types:
        front = _as_a_land(reading, front, later, always_tapped)
    elif "Planeswalker" in reading.face.types and later and not reading.face.loyalty.isdecimal():
        later = []
        reading.notes.append(Note("its loyalty abilities"))
    if all(step.startswith("loyalty") for step in later):
        later = []
    return joined(*front, *later)


def _with_attack(reading: FaceReading, steps: list[str]) -> list[str]:
    face = reading.face
    stated = [step for step in steps if step.startswith("attacks for")]
    rest = [step for step in steps if step not in (*stated, "cannot attack")]
    if "Creature" not in face.types or "cannot attack" in steps:
        return rest
    power = face.power if face.power.isdecimal() and int(face.power) <= 60 else "0"
    if reading.has_drawback or reading.is_ruined or len(stated) > 1:
        reading.notes.append(Note("its attacks", True))
        return rest
    return [(stated[0] if stated else f"attacks for {POWER}").replace(POWER, power), *rest]


def _as_a_land(reading: FaceReading, front: list[str], later: list[str], always_tapped: bool | None) -> list[str]:
    """A land with no `taps for` makes its colours every turn, unless it searches. Most need none."""
    searches = any(re.search(r"\bsearch |from library", step) for step in front + later)
    taps = [step for step in front if step.startswith("taps ")]
    if always_tapped and not searches:
        front = [step for step in front if step != "enters tapped"]
    has_other_mana = reading.has_unread_mana or any(re.search(r"\badd ", step) for step in front + later)
    if all(map(_PLAIN_TAP.fullmatch, taps)) and not (searches or has_other_mana or always_tapped is None):
        return [step for step in front if step not in taps]
    makes_some = taps or re.search(r"use [^,]*\btap\b[^,]*, [^;]*\badd ", joined(*later))
    return [NO_MANA, *front] if reading.has_unread_mana and not makes_some else front


def _read_granted(face: CardFace) -> tuple[str, list[Note]]:
    reading = read_face(face)
    ways = ways_of(reading)
    need(len(ways) == 1 and ways != [NOT_CAST] and not (reading.cycles or reading.is_ruined))
    return ways[0], reading.notes


class CardSteps(NamedTuple):
    does: str = ""
    uncounted: str = ""
    uncounted_damage: str = ""


@cache
def labelled_steps() -> dict[str, CardSteps]:
    """By the name of a face."""
    return {name: CardSteps(*row) for name, row in data_table("labelled-steps").items()}


def every_step(reading: FaceReading) -> str:
    """All that a face can do, before its abilities are put together into ways to play it."""
    if labelled := labelled_steps().get(reading.face.name):
        return labelled.does
    return "; ".join([*chain.from_iterable(reading.parts), reading.worst])


def steps_of(card: Printed, played: list[FaceReading], always_tapped: bool) -> CardSteps:
    """`played` are the faces that can be played from the hand, the front first."""
    front, back = played[0].face, played[0].back
    ways: list[str] = []
    cycles: list[str] = []
    notes: list[Note] = []
    for reading in played:
        face = reading.face
        own, own_cycles, own_notes = _face_steps(reading, always_tapped if len(played) == 1 else None)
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


def _face_steps(reading: FaceReading, always_tapped: bool | None) -> tuple[list[str], list[str], list[Note]]:
    if labelled := labelled_steps().get(reading.face.name):
        notes = [Note(words, bool(at)) for at, text in enumerate(labelled[1:]) for words in text.split("; ") if words]
        return split(labelled.does, ";"), [], notes
    if reading.face.text == UNKNOWN_TEXT:
        return [NOT_CAST], [], []
    return ways_of(reading, always_tapped), reading.cycles, reading.notes


def _plainly(face: CardFace, always_tapped: bool) -> str:
    """A way with no steps needs one to be a way."""
    if "Land" not in face.types:
        return f"costing {short_cost(face.cost)}" if readable_cost(face.cost) else NOT_CAST
    return "enters tapped" if always_tapped else "taps for its colours"


def _as_other_face(card: Printed, face: CardFace, way: str) -> str:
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
