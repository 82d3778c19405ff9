"""Clauses that move cards, such as drawing, searching and destroying. They have "you" for their subject."""

import re

from deckodds.cards.text.card_phrases import ANY_CARD, read_one, read_some, read_victim
from deckodds.cards.text.grammar import Build, Patterns, Scope, given, joined, need, noting, slot
from deckodds.cards.text.phrases import as_token

_MOST_SEARCHES = 3
_IT = r"(?:it|them|that card|those cards|the cards?|the (?:revealed|chosen|exiled) cards?|those \w+ cards)"
_ORDER = r"(?: in (?:any|a random) order)?"
_SEARCH = r"search your library(?: and/or graveyard)? for "
_SHOWN = rf"(?:(?:,| and) reveal {_IT})?[,.]? (?:and |then )?"
_SHUFFLE = r"(?:[,.] (?:then |and |if you search your library this way, )?shuffle)?"
_TOP = r"(?:look at|reveal) the top <n> cards of your library"
_REST = (
    r"[,.]? (?:and |then )?(?:put )?(?:the rest|the other|all other cards revealed this way)"
    r"(?: of the (?:revealed )?cards)? <place2>"
)
_TAKE = (
    r"(?P<may>you may )?(?:reveal|put|return) <some>"
    r"(?: from among (?:them|the milled cards|(?:the cards milled|those cards)(?: this way)?)"
    rf"| (?:revealed|milled) this way)?(?:(?:,? and|, then|,) put {_IT})? <place>"
)
_EXPLORING = (
    "see 1, if Land in seen (move all any card from seen to hand) else (put 1 +1/+1 counter on it, "
    "move up to 1 any card from seen to graveyard, move all any card from seen to top)"
)


_PLACES = Patterns({
    r"(?:in)?to (?:your|its owner's|their owners'|their owner's) (?P<zone>hand|graveyard|library)s?": "{zone}",
    r"(?:on)?to the battlefield(?P<a> tapped)?(?: under (?:your|its owner's|their owners?'s?) "
    r"control)?(?P<b> tapped)?": "play{a}{b}",
    rf"on (?:the )?(?P<end>top|bottom)(?: of (?:your|its owner's) library)?{_ORDER}": "{end}",
})  # fmt: skip
slot("place", r"(?:in|on)?to (?:your|its|their|the battlefield)[\w' ]*?|on (?:top|the bottom)[\w' ]*?")(_PLACES.read)


def _up_to(some: str, is_optional: object) -> str:
    return f"up to {some}" if is_optional and not some.startswith("up to") else some


def _search(scope: Scope, some: str, place: str = "top") -> str:
    count, cards = some.removeprefix("up to ").split(" ", 1)
    if cards == ANY_CARD:
        return f"move {some} from library to {place}"
    if not count.isdigit() or int(count) > (1 if place == "top" else _MOST_SEARCHES) or place == "exile":
        return f"move {_up_to(some, True)} from library to {place}"
    return joined(*[f"search {cards}" + f" to {place}" * (place != "hand")] * int(count))


def _look(scope: Scope, n: str, may: str, some: str, place: str, place2: str = "graveyard") -> str:
    count, cards = some.removeprefix("up to ").split(" ", 1)
    if (place, place2) == ("hand", "bottom") and "X" not in f"{n} {some}".split():
        return f"look {n} take {n if count == 'all' else count} {cards}".removesuffix(f" {ANY_CARD}")
    return f"see {n}, move {_up_to(some, may)} from seen to {place}, move all any card from seen to {place2}"


def _from_zone(scope: Scope, words: str, zone: str, place: str) -> str:
    if words == "~":
        scope.it = "it"
        return f"move it from {zone} to {place}"
    if re.match(r"(?:another )?target ", words) and not scope.is_trigger:
        return f"move {read_one(f'{words} in your {zone}', scope)} to {place}"
    need(scope.is_trigger or "target" not in words or re.match("up to|any number", words))
    some = read_some(re.sub(r"^target ", "a ", words).replace("target ", ""), scope)
    if scope.is_optional and zone == "hand" and some.startswith("1 ") and place.startswith("play"):
        return f"put {some[2:]} into {place}"
    return f"move {some} from {zone} to {place}"


def _impulse(scope: Scope, n: str, first: str, verb: str, last: str) -> str:
    until = (first or last).lower()
    need(until)
    span = (
        "for good"
        if "as long" in until
        else "until next turn"
        if "your next turn" in until and "end" in until
        else "this turn"
    )
    if verb == "play":
        return f"move {n or 1} any card from top to exile playable {span}"
    return f"see {n or 1}, move all [not Land] from seen to exile playable {span}, move all any card from seen to exile"


def harming(template: str) -> Build:
    def build(scope: Scope, victim: str, **parts: str) -> str:
        every = victim if victim in ("it", "that", "host") else f"all {victim}"
        return victim and template.format(victim=victim, every=every, **parts)

    return build


def put_counters(scope: Scope, n: str, counters: str, who: str) -> str:
    need(counters != "counters" or who == "it")
    return f"put {n} {counters.removesuffix('s') if n == '1' else counters} on {who}"


def _transform(scope: Scope, anew: str = "") -> str:
    back = as_token(need(scope.back), scope, [])
    # A Saga is put into the graveyard after its last chapter, so its back has to be a new card.
    return f"exile it, make 1 {back}" if scope.is_a("Saga") else f"become {back}{' anew' * bool(anew)}"


def _harm_several(scope: Scope, verb: str, k: str, cards: str) -> str:
    if not scope.is_trigger or scope.is_optional:
        return read_victim("target permanent", scope)
    harm = f"destroy {k} {cards}" if verb.lower() == "destroy" else f"move {k} {cards} from play to exile"
    return f"if {k} {cards} ({harm})"


MOVES: dict[str, Build] = {
    r"draw <n> (?:additional )?cards?": "draw {n}",
    r"(?P<verb>scry|surveil) <k>": lambda _, verb, k: f"{verb.lower()} {k}",
    r"mill <n> cards?": "mill {n}",
    r"discard (?:your hand|all the cards in your hand)": "discard hand",
    r"discard <k> cards? at random": "discard {k} at random",
    r"discard <n> cards?": "discard {n}",
    r"discard <some>": "move {some} from hand to graveyard",
    r"shuffle(?: your library)?": "shuffle",
    r"shuffle (?:the cards from )?your hand into your library": "shuffle hand",
    r"shuffle your hand and graveyard into your library": "move all any card from graveyard to library, shuffle hand",
    r"shuffle your graveyard into your library": "move all any card from graveyard to library",
    r"shuffle <one> into (?:its owner's|your) library": "move {one} to library",
    r"exile (?:all graveyards|your graveyard|all cards from all graveyards)": "exile all from graveyard",
    r"put <k> cards? from your hand on top of your library(?: in any order)?": "put back {k}",
    rf"{_SEARCH}up to two <set>{_SHOWN}put one <place> and the "
    rf"(?:other|rest) <place2>{_SHUFFLE}": lambda scope, set, place, place2: joined(
        _search(scope, f"1 {set}", place), _search(scope, f"1 {set}", place2)
    ),
    rf"{_SEARCH}an? <set> and(?:/or)? an? <set2>{_SHOWN}put {_IT} "
    rf"<place>{_SHUFFLE}": lambda scope, set, set2, place: joined(
        _search(scope, f"1 {set}", place), _search(scope, f"1 {set2}", place)
    ),
    rf"{_SEARCH}<some>{_SHOWN}shuffle and put {_IT} on top(?: of your library)?{_ORDER}": _search,
    rf"{_SEARCH}any number of <set> with total mana value <k> or less{_SHOWN}put {_IT} <place>{_SHUFFLE}": (
        "count {k}, move up to all {set} sharing X from library to {place}"
    ),
    rf"{_SEARCH}<some> with different names{_SHOWN}put {_IT} <place>{_SHUFFLE}": lambda _, some, place: (
        f"move {_up_to(some, True)} with a new name from library to seen, move all any card from seen to {place}"
    ),
    rf"{_SEARCH}<some>{_SHOWN}put {_IT} <place>{_SHUFFLE}": _search,
    rf"{_SEARCH}<some>{_SHOWN}exile {_IT}, then shuffle": lambda scope, some: _search(scope, some, "exile"),
    rf"{_TOP}[,.] (?:then )?{_TAKE}{_REST}": _look,
    rf"mill <n> cards[,.] (?:then )?(?=.*(?:from among|this way)){_TAKE}": _look,
    r"look at the top <k> cards of your library(?:, then| and) put them back in any order(?P<may>\. You "
    r"may shuffle)?": (
        lambda _, k, may: f"reorder {k}" + " or shuffle" * bool(may)
    ),
    r"reveal the top card of your library and put (?:it|that card) into your hand": (
        "see 1, move 1 any card from seen to hand"
    ),
    r"(?:reveal|look at) the top card of your library\. If it's an? <set>, (?P<may>you may )?(?:reveal it and )?put "
    r"(?:it|that card) <place>"
    r"(?:\. (?:Otherwise|If you don't[\w ]*), (?:you may )?put "
    r"(?:it|that card) <place2>)?": lambda scope, set, may, place, place2: _look(
        scope, "1", may, f"1 {set}", place, place2 or "top"
    ),
    r"reveal cards from the top of your library until you reveal an? <set>[.,] "
    rf"(?:then )?put that card <place>{_REST}": (
        "reveal until {set}, move that from seen to {place}, move all any card from seen to {place2}"
    ),
    r"exile the top (?:card|<n> cards) of your library[.,] (?:(?P<first>until [\w ]+), )?you may (?P<verb>play|cast) "
    rf"{_IT}(?P<last> this turn| until [\w ]+| for as long as (?:it|they) remains? exiled)?": _impulse,
    r"(?:reveal|look at) the top card of your library": "see 1, move 1 any card from seen to top",
    r"cast an? <set> from your hand without paying its mana cost": (
        lambda _, set: f"cast [not Land and {set}] in hand for free".replace(f" and {ANY_CARD}", "")
    ),
    r"(?P<verb>destroy|exile) <k> target <cards>": _harm_several,
    r"exile the top (?:card|<n> cards) of your library": lambda _, n: f"banish {n or 1}",
    r"(?:return|put) (?P<words>[^.]+?) from (?:your|a|all) (?P<zone>graveyard|hand)s? <place>": _from_zone,
    r"return (?P<words>target [^.]+?) from your graveyard <place> with <k> <counters> on it": (
        lambda scope, words, place, k, counters: joined(
            _from_zone(scope, words, "graveyard", place), put_counters(scope, k, counters, "that")
        )
    ),
    r"exile <some> from your (?P<zone>graveyard|hand)": "move {some} from {zone} to exile",
    r"exile <one>(?:, then|\.| and) return (?:it|that card) (?=to the battlefield)<place>": (
        "move {one} from play to exile, move {one} from exile to {place}"
    ),
    r"exile <one>\. (?:At the beginning of the next end step, return (?:it|that card) <place>"
    r"|Return (?:it|that card) <place2> at the beginning of the next end step)": (
        "move {one} from play to exile, next end step (move {one} from exile to {place}{place2})"
    ),
    r"exile ~, then return it to the battlefield transformed under (?:your|its owner's) (?P<anew>control)": _transform,
    r"transform ~": _transform,
    r"exile ~": "exile it",
    r"sacrifice (?P<words>~|it|th(?:at|e) \w+|enchanted \w+)": (
        lambda scope, words: f"sacrifice {read_one(words, scope)}"
    ),
    r"sacrifice <some>": (
        lambda _, some: f"move {some} from play to graveyard" if "up to" in some else f"sacrifice {some}"
    ),
    r"return an? <cards> to its owner's hand": "return {cards}",
    r"(?:return|put) (?![^.]* (?:in|from) (?:a )?graveyard)<victim> <place>": harming("move {every} to {place}"),
    r"destroy <victim>": harming("destroy {every}"),
    r"exile <victim>(?: until ~ leaves the battlefield)?": harming("move {every} to exile"),
    r"learn": noting("may pay discard 1 (draw 1)", "fetching a Lesson"),
    r"(?:~|it) connives": "draw 1, discard 1, if that is [not Land] (put 1 +1/+1 counter on it)",
    r"<one> explores": lambda _, one: given(one == "it", _EXPLORING),
    r"discover <k>": (
        "reveal until [not Land and mv<={k}], move that from seen to exile, move all any card from seen to bottom, "
        "cast that for free, move that from exile to hand"
    ),
}  # fmt: skip
