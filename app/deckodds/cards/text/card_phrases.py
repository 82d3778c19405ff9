"""Words for numbers and for cards, such as "twice the number of Elves you control", as the steps write them."""

import re
from dataclasses import replace
from typing import NamedTuple

from deckodds import limits
from deckodds.cards.record import CHOSEN_TYPE, subtypes
from deckodds.cards.text.grammar import NOBODY, Build, Patterns, Scope, UnreadError, attempt, given, need, slot
from deckodds.model.mana import COLOUR_NAMES

_WORDS = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty"
)
AMOUNT = rf"(?:an?|{_WORDS}|\d+|X|that many|that much)\b"
COLOUR_LETTERS = {name: letter for letter, name in COLOUR_NAMES.items() if letter in "WUBRG"}
_UNNAMED_COUNTERS = {"a", "more", "no", "the", "of", "those", "that", "and", "or", "with", "all", "each", "to", "may"}
_COUNTED_BY_RULE = {"loyalty": "Planeswalker", "lore": "Saga", "level": "Class"}

ANY_CARD = "any card"
THEIRS = (
    r"(?:an|target|each|that) opponent(?: controls|'s)|all opponents'|your opponents(?: control|')|you don't control"
    r"|(?:defending|that|target) player(?: controls|'s)|attacking you|\bblock(?:ing|ed)\b"
)

_QUALITIES = {"basic", "legendary", "snow", "white", "blue", "black", "red", "green"}
_TYPES = {"land", "creature", "artifact", "enchantment", "instant", "sorcery", "planeswalker", "battle"}
_PERMANENT = "not Instant and not Sorcery"
_TERMS = {
    "permanent": _PERMANENT,
    "historic": "[Artifact or Legendary or Saga]",
    "outlaw": "[Assassin or Mercenary or Pirate or Rogue or Warlock]",
    "multicolored": "[(White and [Blue or Black or Red or Green]) or (Blue and [Black or Red or Green])"
    " or (Black and [Red or Green]) or (Red and Green)]",
    "colorless": "Colourless",
    "commander": "commander",
} | {word: word.capitalize() for word in _QUALITIES | _TYPES}
_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("i", "us"), ("ice", "ouse"))
_LIMITS = {
    r"with (mana value|power|toughness) (\d+) or less": r"\1<=\2",
    r"with (mana value|power|toughness) (\d+) or (?:greater|more)": r"\1>=\2",
    r"with (mana value|power|toughness) (\d+)": r"\1=\2",
    r"with a basic land type": "[Plains or Island or Swamp or Mountain or Forest]",
    r"with toughness greater than its power": "[{}]".format(
        " or ".join(f"(power<={size} and toughness>{size})" for size in range(10))
    ),
    r"with (flash|defender)": r"keyword:\1",
    r"of (?:the chosen|that) type": CHOSEN_TYPE,
}
_YOURS = re.compile(r" (?:you (?:own and )?control|you own|on the battlefield|under your control|you cast)\b")
_ZONE = re.compile(r" (?:in|from) (?:your|a|all|each) (graveyard|hand|library)s?$")
_BY_X = re.compile(r" with mana value (?:X(?P<less> or less)?|(?P<most>less than or )?equal to (?P<number>.+))$")
_FILTER = re.compile(r"(?:an)?(other) |(tapped|untapped|attacking|nontoken),? ", re.I)
_NOUN = re.compile(r" ?\b(?:cards?|spells?)\b", re.I)
_HOW_MANY = re.compile(rf"(?:(?P<all>all|each|any number of)|(?P<most>up to )?(?P<n>{AMOUNT})|(?=another)) ?", re.I)
_THAT = re.compile(
    r"that (?:creature|card|land|permanent|artifact|spell|token|[A-Z]\w+)"
    r"|the (?:sacrificed|discarded|exiled|revealed) \w+"
    r"|the (?:creature|card|token)",
    re.I,
)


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
_COUNTS = Patterns({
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
_NUMBERS = Patterns({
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


class Cards(NamedTuple):
    among: str
    before: tuple[str, ...] = ()
    after: str = ""
    zone: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (*self.before, self.among, self.after, self.zone and f"in {self.zone}")))


def cards_in(words: str, scope: Scope) -> Cards:
    head, joint, number = words.partition(" equal to ")
    words, zone, after, before, limits = _YOURS.sub("", head) + joint + number, "", "", [], []
    if (found := _ZONE.search(words)) and "equal to" not in words:
        words, zone = words[: found.start()], found[1]
    if found := _BY_X.search(words):
        words, after = words[: found.start()], "within X" if found["less"] or found["most"] else "exactly X"
        if found["number"]:
            scope.before += (f"count {read_number(found['number'], scope)}",)
            scope.x = ""
        need(found["number"] or scope.x == "X")
    for pattern, limit in _LIMITS.items():
        if found := re.search(f" (?:each )?{pattern}$", words):
            words = words[: found.start()]
            limits.append(found.expand(limit).replace("mana value", "mv"))
    need(CHOSEN_TYPE not in limits or "hoose a creature type" in scope.face.text)
    while found := _FILTER.match(words):
        words = words[found.end() :]
        before.append((found[1] or found[2]).lower())
    if found := re.search(r"(?:^| )tokens?$", words, re.I):
        words = words[: found.start()]
        before.append("token")
    if re.fullmatch(r"\w+ named ~", words):
        return Cards(own_name(scope), tuple(before), after, zone)
    is_in_play = not _NOUN.search(words)
    words = _NOUN.sub("", re.sub(r"(non[\w-]+), (?=non)", r"\1 ", words)).strip()
    terms = [term for term in _alternatives(words) if not (is_in_play and term == _PERMANENT)] + limits
    if any("commander" in term for term in terms):
        # A commander is a set of its own, which no bracket can hold.
        need(set(terms) <= {"commander", "Creature"})
        terms = ["commander"]
    is_one_word = len(terms) == 1 and not re.search(r"^not |^\w+[<>=:]", terms[0])
    among = terms[0] if is_one_word else f"[{' and '.join(terms)}]" if terms else ANY_CARD
    return Cards(among, tuple(before), after, zone)


def _alternatives(words: str) -> list[str]:
    """Terms that must all hold."""
    if not words:
        return []
    choices = [re.sub(r"^an? ", "", choice).split() for choice in re.split(r",? (?:and/or|or|and) |, ", words)]
    need(all(choices))
    *others, last = choices
    shared: list[str] = []
    if others and all(len(choice) == 1 for choice in choices[1:]):
        # In "basic Plains or Island" the first word holds for each, but not in "basic land or Gate".
        while len(others[0]) > 1 and re.match(f"non|{'|'.join(_QUALITIES)}", others[0][0]) and "land" not in others[0]:
            shared.append(others[0].pop(0))
    elif others and len(last) == 2 and all(len(each) == 1 and each[0].lower() not in _TYPES for each in others):
        need(not re.search(" or an? ", words))
        shared.append(last.pop())
    common, *each = [[_term(word) for word in choice] for choice in (shared, *choices)]
    each = [["Basic"] if terms == ["Basic", "Land"] else terms for terms in each]
    if not others:
        return each[0]
    either = " or ".join(terms[0] if len(terms) == 1 else f"({' and '.join(terms)})" for terms in each)
    return [*common, f"[{either}]"]


def _term(word: str) -> str:
    if negated := re.fullmatch(r"[Nn]on-?(\w+)", word):
        need(negated[1] != "permanent")
        return f"not {_term(negated[1])}"
    for plural, ending in _PLURALS:
        singular = word.removesuffix(plural) + ending
        if singular.lower() in _TERMS:
            return _TERMS[singular.lower()]
        if singular in subtypes():
            return singular
    raise UnreadError


def own_name(scope: Scope) -> str:
    need(scope.face.name)
    return '"{}"'.format(scope.face.name.replace('"', ""))


def might_be_itself(among: str, scope: Scope) -> bool:
    named = set(re.findall(r"(?<!not )\b[A-Z][\w']+", among)) - {"White", "Blue", "Black", "Red", "Green", "Colourless"}
    return not named or scope.is_a(*named) or '"' in among or (CHOSEN_TYPE in named and scope.is_a("Creature"))


@slot("cards")
def read_cards(words: str, scope: Scope) -> str:
    return str(cards_in(words, scope))


@slot("set")
def read_set(words: str, scope: Scope) -> str:
    """With nothing that only CARDS can say."""
    cards = cards_in(words, scope)
    need(cards == Cards(cards.among))
    return cards.among


@slot("some")
def read_some(words: str, scope: Scope) -> str:
    """So many cards, as in `up to 2 Land`, in a place that the pattern names."""
    found = need(_HOW_MANY.match(words))
    count = "all" if found["all"] else read_amount(found["n"] or "1", scope)
    cards = cards_in(re.sub(r"^of (?:them|those cards)$", "card", words[found.end() :]), scope)
    need(not cards.zone)
    return f"{'up to ' if found['most'] or found['all'] == 'any number of' else ''}{count} {cards}"


@slot("one")
def read_one(words: str, scope: Scope) -> str:
    """A card that has been spoken of, or a target."""
    if words == "~":
        scope.it = "it"
        return "it"
    if re.fullmatch(r"(?:enchanted|equipped) (?:creature|land|permanent|artifact)", words, re.I):
        scope.it = scope.that = "host"
        return "host"
    if words.lower() == "it" or _THAT.fullmatch(words):
        meant = scope.it if words.lower() == "it" else scope.that
        if re.search("sacrificed|discarded|exiled|revealed|card|token", words) and scope.has_moved:
            meant = "that"
        need(meant and meant != NOBODY)
        return meant
    found = need(
        re.fullmatch(r"(up to one )?((?:an)?other )?target (.+)|(an?|another) (.+ you control.*)", words, re.I)
    )
    cards = cards_in(found[3] or found[5], scope)
    if found[2] or found[4] == "another":
        is_second = scope.has_picked
        need(not (is_second and cards.after))
        cards = cards._replace(after="but that") if is_second else cards._replace(before=("other", *cards.before))
    verb = "pick" if scope.is_trigger or found[4] else "target"
    scope.before += (f"{verb} {'up to 1 ' if found[1] else ''}{cards}",)
    scope.it = scope.that = "that"
    scope.has_moved, scope.has_picked = False, True
    return "that"


@slot("who")
def read_who(words: str, scope: Scope) -> str:
    """One card, or all of a kind in play."""
    words = re.sub(r"^(each .+) target player controls$", r"\1 you control", words)
    if re.fullmatch("them|they|those creatures", words, re.I):
        need(scope.them)
        return scope.them
    if re.match(r"(?:~|it$|that |the |enchanted |equipped |an? |another )|.*\btarget ", words, re.I):
        return read_one(words, scope)
    cards = cards_in(re.sub(r"(?i)^(?:all|each) ", "", words), scope)
    need(not cards.zone)
    scope.them = str(cards)
    return scope.them


@slot("victim")
def read_victim(words: str, scope: Scope) -> str:
    """Whom a harm befalls. Nothing if it is meant for the opponent's cards, or if you would spare your own."""
    is_theirs = bool(re.search(rf"{THEIRS}|target [\w ,]*(?:spell|ability)", words))
    is_target = bool(re.search(r"\btarget (?!player|opponent)", words, re.I))
    is_yours = re.search(r"you (?:control|own)|your graveyard", words)
    may_miss = scope.is_optional or re.match(r"up to|any number of", words, re.I)
    is_gone = scope.it == NOBODY and re.fullmatch(r"it|them|that \w+|those \w+", words, re.I)
    is_sweep = bool(re.match(r"(?i)(?:all|each) ", words)) and attempt(replace(scope), read_who, words) is None
    is_spared = (is_target or is_sweep) and not is_yours and (may_miss or not scope.is_trigger)
    if not (is_theirs or is_gone or is_spared):
        return read_who(words, scope)
    more = r"\b(?:then|draws?|gains?|creates?|you (?!don't|control)|and (?:put|return|exile|each (?:player|opp)|\d|X))"
    need(not re.search(more, words))
    if (is_target or (is_sweep and not is_theirs)) and not may_miss:
        scope.lacks_target = "theirs" if is_theirs else "anyone's"
    scope.it = scope.that = NOBODY
    return ""
