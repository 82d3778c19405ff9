"""Amounts such as "three" or "that many", and numbers that vary, such as "twice the number of Elves you control"."""

import re

from deckodds import limits
from deckodds.cards.abilities.grammar import Build, Scope, Table, given, need, slot
from deckodds.cards.record import CHOSEN_TYPE
from deckodds.model.mana import COLOUR_NAMES

_WORDS = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty"
)
AMOUNT = rf"(?:an?|{_WORDS}|\d+|X|that many|that much)\b"
COLOUR_LETTERS = {name: letter for letter, name in COLOUR_NAMES.items() if letter in "WUBRG"}
_UNNAMED_COUNTERS = {"a", "more", "no", "the", "of", "those", "that", "and", "or", "with", "all", "each", "to", "may"}
_COUNTED_BY_RULE = {"loyalty": "Planeswalker", "lore": "Saga", "level": "Class"}


@slot("k", rf"(?:an?|{_WORDS}|\d+)\b")
def read_plain(words: str, scope: Scope) -> str:
    word = words.lower()
    count = int(word) if word.isdigit() else 1 if word in ("a", "an") else _WORDS.split("|").index(word)
    need(count <= limits.STEP_NUMBER)
    return str(count)


@slot("n", AMOUNT)
def read_amount(words: str, scope: Scope) -> str:
    if words.upper() == "X":
        need(scope.x == "X")
    elif not words.lower().startswith("that"):
        return read_plain(words, scope)
    elif scope.x != "event":
        need(scope.has_moved)
        scope.before += ("count that many",)
        scope.x = ""
    return "X"


@slot("stats", r"[+-](?:\d+|X)/[+-](?:\d+|X)")
def read_stats(words: str, scope: Scope) -> str:
    for part in words.split("/"):
        read_amount(part[1:], scope)
    return words


@slot("counters", r"[\w+/-]+ counters?")
def read_counters(words: str, scope: Scope) -> str:
    """The steps know one kind besides +1/+1 and -1/-1, so the card must have no second."""
    kind = words.split()[0]
    if kind in ("+1/+1", "-1/-1"):
        return f"{kind} counters"
    kinds = set(re.findall(r"(?<![\w/+-])([a-z]+) counters?\b", scope.face.text)) - _UNNAMED_COUNTERS
    kinds |= {name for name, owner in _COUNTED_BY_RULE.items() if scope.is_a(owner)}
    need(kinds == {kind} and not re.fullmatch("stun|shield|finality|lifelink|haste|flying|indestructible", kind))
    return "counters"


def _counters_on(scope: Scope, counters: str, who: str) -> str:
    need(counters == "+1/+1 counters" or (counters == "counters" and who == "it"))
    return f"{counters} on {who}"


def _simple(template: str) -> Build:
    def build(scope: Scope, **parts: str) -> str:
        need(is_simple(parts["number"]))
        return template.format(**parts)

    return build


def is_simple(number: str) -> bool:
    """Whether it is a step's NUMBER, and not something that only `count` can say."""
    return not re.search(r"^half |^\d+( per |$)| (?:plus|minus) \d+$", number)


_MEASURE = "(?P<measure>power|toughness|mana value)"
_COUNTS = Table({
    r"opponents?(?: you have| who controls fewer creatures than you)?": "opponents",
    r"card types? among <cards>": "card types of {cards}",
    r"<counters> on <who>": _counters_on,
    r"\w+ counters? removed this way": lambda scope: given(scope.x == "X", "X"),
    r"(?:cards?|creatures?|permanents?|lands?) (?:discarded|sacrificed|destroyed|exiled|milled) this way": (
        lambda scope: given(scope.has_moved, "that many")
    ),
    r"<cards> that died(?: under your control)? this turn": "{cards} died this turn",
    r"<cards> (?:that entered|you had enter)(?: the battlefield)? under your control this turn": (
        "{cards} entered this turn"
    ),
    r"<cards> you(?:'ve| have) (?P<did>cast|drawn|discarded|sacrificed) this turn": "{cards} {did} this turn",
    r"(?!.* and each )<cards>": "{cards}",
})  # fmt: skip
_NUMBERS = Table({
    r"twice <number>": _simple("2 per {number}"),
    r"half <number>, rounded up": _simple("half {number} plus 1"),
    r"<k> plus <number>": _simple("{number} plus {k}"),
    r"<number> (?P<sign>plus|minus) <k>": _simple("{number} {sign} {k}"),
    r"the (?:total )?number of <each>": "{each}",
    rf"its {_MEASURE}": lambda scope, measure: given(scope.it in ("it", "that", "host"), f"{measure} of {scope.it}"),
    rf"<one>'s {_MEASURE}": "{measure} of {one}",
    rf"the {_MEASURE} of <one>": "{measure} of {one}",
    rf"the (?:greatest|highest) {_MEASURE} among <cards>": "greatest {measure} of {cards}",
    rf"the total {_MEASURE} of <cards>": "{measure} of {cards}",
    r"your devotion to (?P<colour>white|blue|black|red|green)": (
        lambda _, colour: f"devotion to {COLOUR_LETTERS[colour]}"
    ),
    r"the greatest number of creatures you control that have a creature type in common": (
        f"[Creature and {CHOSEN_TYPE}]"
    ),
    r"your life total": "your life",
    r"the (?:amount of )?life you(?:'ve)? gained this turn": "life gained this turn",
})  # fmt: skip

read_number = slot("number")(_NUMBERS.read)
read_each = slot("each")(_COUNTS.read)
