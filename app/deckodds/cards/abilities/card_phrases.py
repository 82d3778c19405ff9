"""Words for cards, such as "another target nontoken Elf you control", as a step's SET or CARDS."""

import re
from dataclasses import replace
from typing import NamedTuple

from deckodds.cards.abilities.grammar import NOBODY, Scope, UnreadError, attempt, need, slot
from deckodds.cards.abilities.numbers import AMOUNT, read_amount, read_number
from deckodds.cards.record import CHOSEN_TYPE
from deckodds.cards.subtypes import subtypes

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
    found = _HOW_MANY.match(words)
    if found is None:
        raise UnreadError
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
    found = re.fullmatch(r"(up to one )?((?:an)?other )?target (.+)|(an?|another) (.+ you control.*)", words, re.I)
    if found is None:
        raise UnreadError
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
