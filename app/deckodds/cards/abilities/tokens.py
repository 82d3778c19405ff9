"""Words for a token, or for another face of the card, as a step's TOKEN."""

import re

from deckodds.cards.abilities.grammar import Scope, UnreadError, joined, need, slot
from deckodds.cards.abilities.numbers import COLOUR_LETTERS
from deckodds.cards.printed import Face

CLUE = "Clue Artifact (pay 2, draw 1)"

_PREDEFINED = {
    "Treasure": "Treasure Artifact",
    "Clue": CLUE,
    "Food": "Food Artifact (pay 2, gain 3 life)",
    "Blood": "Blood Artifact (use 1 and tap and discard 1 and sacrifice it, draw 1)",
    "Gold": "Gold Artifact (sacrifice for any)",
    "Powerstone": "Powerstone Artifact (taps for C only for Artifact)",
    "Lander": "Lander Artifact (pay 2, search Basic to play tapped)",
    "Junk": "Junk Artifact (pay 0, move 1 any card from top to exile playable this turn)",
    "Mutagen": "Mutagen Artifact (pay 1, target Creature, put 1 +1/+1 counter on that)",
}
_NAME = r"[A-Z][\w'-]*(?: (?:of |the )*[A-Z][\w'-]*)*"
_TOKEN = re.compile(
    r"(?P<legendary>legendary )?(?:(?P<power>\d\d?)/(?P<toughness>\d\d?) )?(?P<words>[\w ,'-]+?) tokens?"
    rf"(?: named (?P<name>{_NAME}))?(?: with (?P<abilities>.+?))?(?: named (?P<later>{_NAME}))?"
    r"(?:\. (?:It has|They have|(?:It gains|They gain|That token gains|Those tokens gain)(?= haste)) (?P<more>.+?)"
    r"(?: until end of turn)?)?"
    r"(?:\. (?P<leaves>Sacrifice|Exile) (?:it|them|that token|those tokens|the tokens?) at "
    r"(?:the beginning of the next end step|(?P<early>end of combat)))?"
)
_TYPE_WORDS = {"artifact", "creature", "enchantment", "land", "snow", "legendary"}


@slot("token", r".+?")
def read_token(words: str, scope: Scope) -> str:
    found = _TOKEN.fullmatch(words)
    if found is None:
        raise UnreadError
    if found["words"] in _PREDEFINED and words == f"{found['words']} {words.split()[-1]}":
        return _PREDEFINED[found["words"]]
    if words in ("Map token", "Map tokens"):
        scope.note("using its Map")
        return "Map Artifact"
    said = [word for word in re.split(r",? ", found["words"]) if word not in ("and", "colorless")]
    colours = [word for word in said if word in COLOUR_LETTERS]
    types = ["Legendary"] * bool(found["legendary"]) + [word for word in said if word not in colours]
    need(all(word in _TYPE_WORDS or word[0].isupper() for word in types) and _TYPE_WORDS & set(types))
    need(bool(found["power"]) == ("creature" in types))
    text = abilities_in(joined(found["abilities"] or "", found["more"] or ""), scope)
    if found["leaves"]:
        when = "your second main phase" if found["early"] else "the end step"
        text += f"\nAt the beginning of {when}, {found['leaves'].lower()} ~."
    type_line = " ".join(word[0].upper() + word[1:] for word in types)
    face = Face(
        found["name"] or found["later"] or "", "", type_line, text, found["power"] or "", found["toughness"] or ""
    )
    return as_token(face, scope, colours)


def abilities_in(words: str, scope: Scope) -> str:
    """A list of keywords and quoted abilities, as rules text."""
    parts = [part for part in re.split(r",? and (?!from)|, ", words) if part]
    need(all(re.fullmatch(r"§\d|[a-z]+(?: strike| \d| \{\d\}| from \w+(?: and from \w+)?)?", part) for part in parts))
    return "\n".join(scope.quotes[int(part[1])] if part[0] == "§" else part.capitalize() for part in parts)


def as_token(face: Face, scope: Scope, colours: list[str]) -> str:
    steps, notes = scope.read_granted(face)
    scope.notes += tuple(note._replace(words="an ability of what it makes") for note in notes)
    has_size = face.power.isdecimal() and face.toughness.isdecimal()
    if has_size and "attacks for" not in steps:
        steps = joined("cannot attack", steps)
    steps = re.sub(rf"^attacks for {re.escape(face.power)}(?:, |$)", "", steps) if has_size else steps
    name = face.name.replace('"', "")
    parts = (has_size and f"{face.power}/{face.toughness}", *colours, *face.types, name and f'named "{name}"')
    return " ".join(part for part in (*parts, steps and f"({steps})") if part)
