"""Single things that an effect does. Those of a player are read with "you" for their subject."""

import re

from deckodds.cards.text.card_phrases import THEIRS, read_one, read_set, read_victim
from deckodds.cards.text.grammar import NOBODY, Build, Patterns, Scope, given, joined, need, noting, slot
from deckodds.cards.text.moves import MOVES, harming, put_counters
from deckodds.cards.text.phrases import CLUE, abilities_in, adding
from deckodds.cards.text.printed import CardFace
from deckodds.cards.text.unread import IDLE_KEYWORD

_THIS_TURN = r"(?: until (?:end of turn|your next turn)| this turn)"
_SOURCE = r"(?:~|it|that creature|enchanted creature|equipped creature)"
_OPPONENT = (
    r"(?:any (?:other )?target|(?:target|each|that) (?:opponent|player)(?: or (?:planeswalker|battle))?"
    r"|defending player"
    r"|the player or planeswalker (?:it's|that creature is) attacking|target creature or player"
    r"|(?:each of )?up to \w+ targets?)"
)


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
    steps, notes = scope.read_granted(CardFace("", "", "Permanent", text))
    # What a card does as it enters is among the steps of playing it, which cannot be given.
    need(not notes and not re.search(r"(?m)^When(?:ever)? (?:~|this \w+) enters", text))
    return steps


def _only_theirs(scope: Scope, victim: str, victim2: str = "", n: str = "") -> str:
    need(not victim + victim2)
    return ""


def _grow(scope: Scope, who: str, stats: str = "", keywords: str = "") -> str:
    return joined(stats and f"pump {who} {stats}", *(f"give {who} {word}" for word in keywords.split(",") if word))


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


def _only_on_defence(scope: Scope) -> str:
    need(scope.is_optional or not scope.is_trigger)
    scope.lacks_target = "theirs"
    return ""


def _drain(scope: Scope) -> str:
    lost = need(re.search(r"[Ee]ach opponent loses (\d+|X) life", scope.face.text))[1]
    return given(lost != "X" or scope.x == "X", f"repeat 1 per opponents (gain {lost} life)")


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
    rf"{_SOURCE} deals <n> damage to <victim>(?: and each planeswalker)?": harming("pump {victim} +0/-{n}"),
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
    r"put <n> -1/-1 counters? on <victim>": harming("put {n} -1/-1 counters on {victim}"),
    r"put <n> <counters> on <who>": put_counters,
    r"put (?P<words>(?:an? [a-z ]+ counter(?:, and |, | and )?)+) on <who>": _keyword_counters,
    r"(?:put|distribute) <n> \+1/\+1 counters among [\w ,]+? target "
    r"(?P<words>[\w ]+)": lambda scope, n, words: (
        f"put {n} +1/+1 counters on {read_one(f'target {words}', scope)}"
    ),
    r"remove <n> (?!-1)<counters> from (?:~|it)": "repeat {n} (if {counters} on it (remove 1 {counters} from it))",
    r"double the number of \+1/\+1 counters on <one>": "put 1 +1/+1 counter on {one} per +1/+1 counters on {one}",
    rf"double (?:the power of <one>|<one2>'s power){_THIS_TURN}": "pump {one}{one2} +1/+0 per power of {one}{one2}",
    rf"<victim> gets? (?=-|\+0/-)<stats>{_THIS_TURN}": harming("pump {victim} {stats}"),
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
    r"tap <victim>": harming("tap {victim}"),
    r"put a (?:stun|fate) counter on (?:each of )?<victim>": _only_theirs,
    r"exile the top card of that player's library": _their_card,
    r"(?:play|cast) (?:it|that card|spells from among those cards)(?: this turn| until end of turn)?"
    r"(?:, and mana of any type [^.]+)?": _about_nobody,
    r"the exiled card's owner [^.]+": lambda scope: given(re.search(THEIRS, scope.face.text), ""),
    rf"(?=each creature)<who> loses all abilities{_THIS_TURN}\. Destroy those creatures": (
        lambda scope, who: read_victim("target creature", scope)
    ),
    r"<victim> doesn't untap during (?:your|its controller's) next untap step": harming("freeze {victim}"),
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

YOURS = Patterns(MOVES | _RESOURCES | _BOARD)
OPPONENTS = Patterns({
    r"lose <n> life": "deal {n}",
    r"lose all counters": "",
    r"get <n> poison counters?": "poison {n}",
    r"(?:may )?(?:scry|discard|sacrifice|mill|draw|reveal|exile|shuffle|search|create|put|return|choose|manifest"
    r"|investigate|skip)"
    r"\b(?:(?!\byou\b|\blife\b|~ deals|, then draw| and draw)[^.])*": "",
})  # fmt: skip
