"""Single things that an effect does. Those of a player are read with "you" for their subject."""

import re

from deckodds.cards.abilities.card_phrases import ANY_CARD, THEIRS, read_one, read_set, read_some, read_victim
from deckodds.cards.abilities.grammar import NOBODY, Build, Scope, Table, given, joined, need, noting, slot
from deckodds.cards.abilities.mana import adding
from deckodds.cards.abilities.tokens import CLUE, abilities_in, as_token
from deckodds.cards.abilities.unread import IDLE_KEYWORD
from deckodds.cards.printed import Face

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
_THIS_TURN = r"(?: until (?:end of turn|your next turn)| this turn)"
_SOURCE = r"(?:~|it|that creature|enchanted creature|equipped creature)"
_OPPONENT = (
    r"(?:any (?:other )?target|(?:target|each|that) (?:opponent|player)(?: or (?:planeswalker|battle))?"
    r"|defending player"
    r"|the player or planeswalker (?:it's|that creature is) attacking|target creature or player"
    r"|(?:each of )?up to \w+ targets?)"
)


@slot("place", r"(?:in|on)?to (?:your|its|their|the battlefield)[\w' ]*?|on (?:top|the bottom)[\w' ]*?")
def read_place(words: str, scope: Scope) -> str:
    return _PLACES.read(words, scope)


_PLACES = Table({
    r"(?:in)?to (?:your|its owner's|their owners'|their owner's) (?P<zone>hand|graveyard|library)s?": "{zone}",
    r"(?:on)?to the battlefield(?P<a> tapped)?(?: under (?:your|its owner's|their owners?'s?) "
    r"control)?(?P<b> tapped)?": "play{a}{b}",
    rf"on (?:the )?(?P<end>top|bottom)(?: of (?:your|its owner's) library)?{_ORDER}": "{end}",
})  # fmt: skip


@slot("keywords")
def read_keywords(words: str, scope: Scope) -> str:
    """Those of them that matter."""
    each = re.split(r",? and |, ", words.lower())
    played = [word for word in each if re.fullmatch("haste|double strike|lifelink|infect|vigilance", word)]
    need(all(word in played or re.fullmatch(IDLE_KEYWORD, word) for word in each))
    need(not re.search(r" (?:until|as long|if|for each|gets?) ", words))
    if "shroud" in each:
        scope.note("that shroud stops your own spells")
    return ",".join(played)


@slot("gift", r"§\d(?:,? and §\d)?")
def read_gift(words: str, scope: Scope) -> str:
    text = abilities_in(words, scope)
    steps, notes = scope.read_granted(Face("", "", "Permanent", text))
    # What a card does as it enters is among the steps of playing it, which cannot be given.
    need(not notes and not re.search(r"(?m)^When(?:ever)? (?:~|this \w+) enters", text))
    return steps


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


def _harm(template: str) -> Build:
    def build(scope: Scope, victim: str, **parts: str) -> str:
        every = victim if victim in ("it", "that", "host") else f"all {victim}"
        return victim and template.format(victim=victim, every=every, **parts)

    return build


def _only_theirs(scope: Scope, victim: str, victim2: str = "", n: str = "") -> str:
    need(not victim + victim2)
    return ""


def _grow(scope: Scope, who: str, stats: str = "", keywords: str = "") -> str:
    return joined(stats and f"pump {who} {stats}", *(f"give {who} {word}" for word in keywords.split(",") if word))


def _counters(scope: Scope, n: str, counters: str, who: str) -> str:
    need(counters != "counters" or who == "it")
    return f"put {n} {counters.removesuffix('s') if n == '1' else counters} on {who}"


def _keyword_counters(scope: Scope, words: str, who: str) -> str:
    keywords = read_keywords(re.sub(r"\ban? | counter", "", words).replace("shield", "reach"), scope)
    return joined(*(f"give {who} {word} for good" for word in keywords.split(",") if word))


def _create(scope: Scope, n: str, tapped: str, token: str, attacking: str = "") -> str:
    if token == "Treasure Artifact" and not tapped:
        return f"treasure {n}"
    return f"make {n} {'tapped attacking ' if attacking else tapped}{token}"


def _copy(scope: Scope, n: str, one: str, haste: str, plain: str) -> str:
    if plain:
        scope.note("that its copy is not legendary")
    return joined(f"pick {one}" * (one != "that"), f"make {n} copy of that", haste and "give that haste for good")


def _role(scope: Scope, kind: str, one: str) -> str:
    """The mark keeps a creature from having two."""
    if kind in ("Sorcerer", "Wicked"):
        scope.note("what its Role gives besides +1/+1", kind == "Wicked")
    making = "mark that, make 1 Role Aura Enchantment (host gets +1/+1) attached to that"
    return joined(f"pick {one}" * (one != "that"), f"if that is Creature and that is not marked ({making})")


def _animate(scope: Scope, k: str, keywords: str) -> str:
    need(not scope.is_a("Creature"))
    return joined("give it attacks", _grow(scope, "it", f"+{k}/+0", keywords))


def _transform(scope: Scope, anew: str = "") -> str:
    need(scope.back)
    assert scope.back
    back = as_token(scope.back, scope, [])
    # A Saga is put into the graveyard after its last chapter, so its back has to be a new card.
    return f"exile it, make 1 {back}" if scope.is_a("Saga") else f"become {back}{' anew' * bool(anew)}"


def _restricted(scope: Scope, mana: str, words: str, more: str) -> str:
    if more:
        scope.note("spending its mana on abilities")
    return adding(scope, mana, f" only for {read_set(words.replace('your commander', 'commander'), scope)}")


def _to_players(scope: Scope, n: str, whom: str) -> str:
    need(whom != "that player" or scope.player)
    is_you = whom == "you" or (whom == "that player" and scope.player != "opponent")
    hits_both = whom == "each player" or (is_you and scope.player == "both" and whom != "you")
    if "target" in whom or "opponent" in whom:
        scope.player = "opponent"
    return joined(f"deal {n}" * (not is_you), f"lose {n} life" * (is_you or hits_both))


def _harm_several(scope: Scope, verb: str, k: str, cards: str) -> str:
    if not scope.is_trigger or scope.is_optional:
        return read_victim("target permanent", scope)
    harm = f"destroy {k} {cards}" if verb.lower() == "destroy" else f"move {k} {cards} from play to exile"
    return f"if {k} {cards} ({harm})"


def _only_on_defence(scope: Scope) -> str:
    need(scope.is_optional or not scope.is_trigger)
    scope.lacks_target = "theirs"
    return ""


def _drain(scope: Scope) -> str:
    lost = re.search(r"[Ee]ach opponent loses (\d+|X) life", scope.face.text)
    need(lost and (lost[1] != "X" or scope.x == "X"))
    return f"repeat 1 per opponents (gain {lost and lost[1]} life)"


def on_whoever(scope: Scope, words: str, keywords: str) -> str:
    """Keywords that do not matter, on cards that no set can name."""
    need(not keywords)
    need(not re.search(r"target|\b(?:gets?|is|are|(?<!you )and|becomes?|loses?|has|have|if)\b|,", words, re.I))
    return ""


def _their_card(scope: Scope) -> str:
    scope.it = scope.that = NOBODY
    return ""


def _about_nobody(scope: Scope) -> str:
    need(scope.it == NOBODY)
    return ""


_MOVING: dict[str, Build] = {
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
            _from_zone(scope, words, "graveyard", place), _counters(scope, k, counters, "that")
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
    r"(?:return|put) (?![^.]* (?:in|from) (?:a )?graveyard)<victim> <place>": _harm("move {every} to {place}"),
    r"destroy <victim>": _harm("destroy {every}"),
    r"exile <victim>(?: until ~ leaves the battlefield)?": _harm("move {every} to exile"),
    r"learn": noting("may pay discard 1 (draw 1)", "fetching a Lesson"),
    r"(?:~|it) connives": "draw 1, discard 1, if that is [not Land] (put 1 +1/+1 counter on it)",
    r"<one> explores": lambda _, one: given(one == "it", _EXPLORING),
    r"discover <k>": (
        "reveal until [not Land and mv<={k}], move that from seen to exile, move all any card from seen to bottom, "
        "cast that for free, move that from exile to hand"
    ),
}  # fmt: skip
_RESOURCES: dict[str, Build] = {
    r"add <mana>\. Spend this mana only to cast (?:an? )?(?P<words>[^.]+?)(?:, and that spell can't be countered"
    r"|(?P<more>,? (?:or|and) (?:to )?activate [^.]+))?": _restricted,
    r"add (?:an additional )?<mana>": adding,
    r"(?P<verb>gain|lose) <n> life": lambda _, verb, n: f"{verb.lower()} {n} life",
    r"get (?P<symbols>(?:\{E\})+)": lambda _, symbols: f"gain {symbols.count('E')} energy",
    r"(?P<verb>win|lose) the game": "{verb}",
    r"play (?:up to )?<k> additional lands? this turn": lambda _, k: joined(*["extra land"] * int(k)),
    r"take an extra turn after this one\. At the beginning of that turn's end step, you lose the game": (
        "extra turn, next upkeep (next end step (lose))"
    ),
    r"take an extra turn after this one": "extra turn",
    r"(?:after this (?:main |combat )?phase, )?there is an additional combat phase(?: after this phase)?"
    r"(?: followed by an additional main phase)?": "extra combat",
    r"gain life equal to the life lost this way": _drain,
    r"lose half your life, rounded up": "count half your life plus 1, lose X life",
    r"prevent all combat damage that would be dealt (?:to you )?this turn"
    r"|the next time [\w ]+ would deal damage to you this turn, [^.]+"
    r"|(?:change the target of|choose new targets for) target [^.]+": _only_on_defence,
    r"(?:~|it) becomes prepared": noting("", "its other face"),
    r"proliferate": noting("", "proliferating"),
    r"venture into the dungeon|take the initiative": noting("", "its dungeon"),
    r"the Ring tempts you": noting("", "the Ring"),
    r"populate|incubate \d|manifest dread": noting("", "the creature that it makes"),
    r"become the monarch": noting("", "being the monarch"),
    r"(?:until end of turn, )?you don't lose this mana[\w ]+": noting("", "keeping its mana between phases"),
    rf"{_SOURCE} deals <n> damage to (?P<whom>you|{_OPPONENT})": _to_players,
    rf"{_SOURCE} deals <n> damage to each other opponent": "",
    rf"{_SOURCE} deals <n> damage(?: divided as you choose among [\w ,]+ targets)?": "deal {n}",
    rf"{_SOURCE} deals <n> damage divided as you choose among <victim>": _only_theirs,
    rf"{_SOURCE} deals <n> damage to each creature(?P<flying> with(?:out)? flying)? and each player": (
        "pump Creature +0/-{n}, deal {n}, lose {n} life"
    ),
    rf"{_SOURCE} deals <n> damage to each (?:opponent|player) and each [\w ]+ they control": "deal {n}",
    rf"{_SOURCE} deals <n> damage to <victim>(?: and each planeswalker)?": _harm("pump {victim} +0/-{n}"),
}  # fmt: skip
_BOARD: dict[str, Build] = {
    r"create <n> tokens? that(?:'s a copy| are copies) of <one>(?:(?P<haste>, except (?:it has|they have) haste)"
    r"|(?P<plain>, except (?:it|the token)(?: isn't|'s not) legendary))?": _copy,
    r"create a Food token or a Treasure token": "treasure 1",
    r"create an? (?P<kind>Monster|Royal|Sorcerer|Wicked) Role token attached to <one>": _role,
    r"create <n> (?P<tapped>tapped )?<token>(?P<attacking> that(?:'s| are) tapped and attacking)?": _create,
    r"create [A-Z~][\w ,'-]*?, (?P<tapped>)<n> (?=legendary)<token>": _create,
    r"create <n> <token> and <n2> <token2>": "make {n} {token}, make {n2} {token2}",
    r"investigate": f"make 1 {CLUE}",
    r"amass (?P<kind>\w+)s <n>": (
        "if no Army (make 1 0/0 black {kind} Army Creature), pick Army, put {n} +1/+1 counters on that"
    ),
    r"earthbend <n>": noting(
        "pick Land, give that attacks for good, give that haste for good, put {n} +1/+1 counters on that",
        "that the land counts as a creature",
    ),
    r"blight <k>": "pick Creature, put {k} -1/-1 counters on that",
    r"adapt <n>": "if no +1/+1 counters on it (put {n} +1/+1 counters on it)",
    r"monstrosity <n>": "if it is not marked (mark it, put {n} +1/+1 counters on it)",
    r"put <n> -1/-1 counters? on <victim>": _harm("put {n} -1/-1 counters on {victim}"),
    r"put <n> <counters> on <who>": _counters,
    r"put (?P<words>(?:an? [a-z ]+ counter(?:, and |, | and )?)+) on <who>": _keyword_counters,
    r"(?:put|distribute) <n> \+1/\+1 counters among [\w ,]+? target "
    r"(?P<words>[\w ]+)": lambda scope, n, words: (
        f"put {n} +1/+1 counters on {read_one(f'target {words}', scope)}"
    ),
    r"remove <n> (?!-1)<counters> from (?:~|it)": "repeat {n} (if {counters} on it (remove 1 {counters} from it))",
    r"double the number of \+1/\+1 counters on <one>": "put 1 +1/+1 counter on {one} per +1/+1 counters on {one}",
    rf"double (?:the power of <one>|<one2>'s power){_THIS_TURN}": "pump {one}{one2} +1/+0 per power of {one}{one2}",
    rf"<victim> gets? (?=-|\+0/-)<stats>{_THIS_TURN}": _harm("pump {victim} {stats}"),
    rf"<who> (?:each )?gets? (?:an additional )?<stats>(?: and (?:gains?|has) <keywords>)?{_THIS_TURN}"
    r"(?: and (?:can't|must) be blocked this turn(?: if able)?)?": _grow,
    rf"<who> (?:each |also )?gains? <keywords>(?: and gets? <stats>)?{_THIS_TURN}": _grow,
    rf"(?P<words>[^.]+?) gains? <keywords>{_THIS_TURN}": on_whoever,
    rf"<one> gains flashback{_THIS_TURN}\. The flashback cost is equal to (?:its|that card's) mana cost": (
        "mark {one}, this turn [Instant or Sorcery] have (flashback its cost if it is marked)"
    ),
    r"<one> gains haste": "give {one} haste for good",
    rf"<set> gains? <gift>{_THIS_TURN}": "this turn {set} have ({gift})",
    rf"~ becomes an? <k>/\d+ [\w ,]*?creature(?: with <keywords>)?{_THIS_TURN}(?:\. It's still a land)?": _animate,
    r"untap (?=up to|\w+ target)(?:up to )?<k> (?:target )?<cards>": "untap {k} {cards}",
    r"(?:tap or )?untap <who>": "untap {who}",
    r"tap <victim>": _harm("tap {victim}"),
    r"put a (?:stun|fate) counter on (?:each of )?<victim>": _only_theirs,
    r"exile the top card of that player's library": _their_card,
    r"(?:play|cast) (?:it|that card|spells from among those cards)(?: this turn| until end of turn)?"
    r"(?:, and mana of any type [^.]+)?": _about_nobody,
    r"the exiled card's owner [^.]+": lambda scope: given(re.search(THEIRS, scope.face.text), ""),
    rf"(?=each creature)<who> loses all abilities{_THIS_TURN}\. Destroy those creatures": (
        lambda scope, who: read_victim("target creature", scope)
    ),
    r"<victim> doesn't untap during (?:your|its controller's) next untap step": _harm("freeze {victim}"),
    r"attach (?:~|it) to (?P<words>target .+|it|that \w+)": lambda scope, words: (
        given(scope.is_a("Equipment") and read_one(words, scope) == "that", "attach to that")
    ),
    r"choose (?=target [^.]*(?:an opponent controls|you don't control)$)<victim>": _only_theirs,
    r"choose (?=target)<one>": "",
    r"get an emblem with <gift>": lambda _, gift: given(not gift, ""),
    r"<victim> phases? out|put <victim2> into its owner's library \w+ from the top": _only_theirs,
    r"(?:goad|gain control of) target creature": lambda scope: given(scope.is_trigger, _their_card(scope)),
    r"(?:counter|goad|detain|suspect) <victim>(?: unless [^.]+| if [^.]+)?": _only_theirs,
    r"gain control of <victim>(?: until end of turn| for as long as [^.]+)?": _only_theirs,
    r"(?:~|it|target creature you control|that creature|enchanted creature) "
    r"(?:fights|deals damage equal to its power to) <victim>": _only_theirs,
    r"<victim> (?:can't (?:attack or )?block|can't attack|blocks|attacks|loses [\w ]+?)(?: this turn| until [\w "
    r"]+)(?: if able)?": _only_theirs,
    r"(?:the owner of <victim>|<victim2>'s owner) (?:puts|shuffles) it [^.]+": _only_theirs,
    r"(?:it|that \w+|they|those \w+) (?:gets?|gains?|loses?|can't|do(?:es)?n't|becomes?|is|are) "
    r"(?!.*\b(?:you|draw)\b)[^.]+|untap (?:it|that \w+)": _about_nobody,
}  # fmt: skip

YOURS = Table(_MOVING | _RESOURCES | _BOARD)
OPPONENTS = Table({
    r"lose <n> life": "deal {n}",
    r"lose all counters": "",
    r"get <n> poison counters?": "poison {n}",
    r"(?:may )?(?:scry|discard|sacrifice|mill|draw|reveal|exile|shuffle|search|create|put|return|choose|manifest"
    r"|investigate|skip)"
    r"\b(?:(?!\byou\b|\blife\b|~ deals|, then draw| and draw)[^.])*": "",
})  # fmt: skip
