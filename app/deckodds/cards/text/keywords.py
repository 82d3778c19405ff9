"""Keyword abilities."""

import re
from itertools import combinations

from deckodds.cards.record import readable_cost
from deckodds.cards.text.card_phrases import THEIRS, cards_in, read_plain, read_set
from deckodds.cards.text.grammar import Build, Note, Patterns, Scope, given, joined, need, noting
from deckodds.cards.text.printed import abilities_of
from deckodds.cards.text.unread import IDLE_KEYWORD

_PAID = r"(?: |—)<payment>"
_NO_DRAWBACK = re.compile(
    r"(?:mega)?morph|disguise|(?:commander )?ninjutsu|bestow|rebound|mutate|saddle|buyback|disturb|entwine|overload"
    r"|backup|soulshift|sneak|level up|soulbond|myriad|splice|offspring|prototype|fuse|miracle"
    r"|multikicker|replicate|double team|teamwork|hideaway|mayhem|embalm|eternalize|sunburst|awaken|cipher|emerge"
    r"|more than meets the eye|specialize|casualty|scavenge|dredge|squad|freerunning|conspire|haunt|craft|prowl|amplify"
    r"|web-slinging|reinforce|demonstrate|escalate|recover|impending|undaunted|ripple|paradigm|gravestorm|fortify"
    r"|start your engines|station|daybound|nightbound|reconfigure|cleave|ravenous|kicker|equip|devour|flashback"
    r"|escape|madness"
    r"|affinity|suspend|tribute|exploit|living metal|read ahead|transfigure|forecast|max speed|to solve|solved|power-up"
    r"|\w*cycling|evoke|storm|crew|(?P<damage>mentor|evolve|training|enlist|dethrone|increment|outlast|frenzy)",
    re.I,
)


def optional_keyword(ability: str) -> Note | None:
    """The note for an unread keyword that only ever helps."""
    found = _NO_DRAWBACK.match(ability)
    if found is None or re.match(r"\w| (?:costs|abilities)", ability[found.end() :]):
        return None
    name = found[0].lower()
    words = {"start your engines": "speed", "to solve": "solving it", "solved": "solving it"}.get(name, name)
    return Note(words if " it" in words else f"its {words}", bool(found["damage"]))


def _enchant(scope: Scope, words: str) -> str:
    if words in ("player", "opponent"):
        return ""
    if re.search(THEIRS, words):
        return "not cast"
    cards = cards_in(words, scope)
    need(not cards.zone)
    if re.search(r"[Ee]nchanted (?:land|Forest) is tapped for mana", scope.face.text):
        return f"enchant {cards.among}"
    return f"target {cards}, attach to that"


def _crew(scope: Scope, k: str) -> str:
    """Crews of one, two or three creatures of equal power."""
    need(scope.face.power.isdecimal())
    crews = {-(-int(k) // size): size for size in (3, 2, 1)}
    uses = (f"use tap {size} other [Creature and power>={power}], give it attacks" for power, size in crews.items())
    if int(k) > 2:
        scope.note("crews of unequal or small creatures", True)
    return joined(f"it gets +{scope.face.power}/+0", *uses)


def _transmute(scope: Scope, cost: str) -> str:
    own = readable_cost(scope.face.cost)
    return f"cycle {cost}, search [mv={own.mana_value if own else 0}]"


def _sunburst(scope: Scope) -> str:
    own, kind = readable_cost(scope.face.cost), "+1/+1 counters" if scope.is_a("Creature") else "counters"
    need(own and not own.colours)
    size = own.mana_value if own else 0
    counts = range(1, 6 if "X" in scope.face.cost else min(size, 5) + 1)
    costs = [(count, "".join(colours)) for count in counts for colours in combinations("WUBRG", count)]
    return joined(*(f"instead {max(size - count, 0) or ''}{mana} (put {count} {kind} on it)" for count, mana in costs))


def _harmonize(scope: Scope, cost: str) -> str:
    found = need(re.fullmatch(r"(X|\d*)([WUBRG]+)", cost))
    if found[1] == "X":
        return f"flashback {cost}, flashback {cost} and tap 1 Creature (repeat 1 per power of that (count X plus 1))"
    generic = int(found[1] or 0)
    cheaper = (f"{generic - by or ''}{found[2]} and tap 1 [Creature and power>={by}]" for by in range(1, generic + 1))
    return joined(*(f"flashback {payment}" for payment in (cost, *cheaper)))


def _escape(scope: Scope, payment: str) -> str:
    found = re.search(r"escapes with (\w+) \+1/\+1 counters? on it\.$", scope.face.text, re.M)
    return f"escape {payment}" + (f" (put {read_plain(found[1], scope)} +1/+1 counters on it)" if found else "")


def _encore(scope: Scope, cost: str) -> str:
    """The copies for other opponents have to attack them, so they get no haste."""
    if re.search(r"attack|combat damage|\{T\}", " ".join(abilities_of(scope.face))):
        scope.note("what its copies do to other opponents")
    copy = "pick it, make 1 copy of that, next end step (sacrifice that)"
    heading = f"use {cost} and exile it while in graveyard as a sorcery"
    return f"{heading}, {copy}, give that haste, count opponents minus 1, repeat X ({copy})"


_PAYING: dict[str, Build] = {
    r"(?P<word>convoke|delve|improvise|cascade)": lambda _, word: word.lower(),
    r"storm": lambda scope: given(scope.is_a("Instant", "Sorcery"), "storm"),
    r"affinity for <cards>": "it costs 1 less per {cards}",
    rf"kicker{_PAID}": lambda scope, payment: given(scope.x == "kicked", f"kicker {payment}"),
    r"bargain": "kicker sacrifice 1 [Artifact or Enchantment], kicker sacrifice 1 token any card",
    rf"flashback{_PAID}": "flashback {payment}",
    r"harmonize <cost>": _harmonize,
    r"encore <cost>": _encore,
    r"sunburst": _sunburst,
    r"jump-start": "flashback its cost and discard 1",
    r"retrace": "escape its cost and discard 1 Land",
    rf"escape{_PAID}": _escape,
    rf"madness{_PAID}": "madness {payment}",
    r"suspend <k>—<cost>": "suspend {k} for {cost}",
    r"plot <cost>": "plot {cost}",
    r"foretell <cost>": "plot 2 then {cost}",
    r"spectacle <cost>": "instead {cost} if damage dealt this turn",
    r"surge <cost>": "instead {cost} if any card cast this turn",
    rf"evoke{_PAID}": "instead {payment} (sacrifice it)",
    r"dash <cost>": "instead {cost} (give it haste, next end step (return it))",
    rf"blitz{_PAID}": "instead {payment} (give it haste, next end step (sacrifice it, draw 1))",
    rf"warp{_PAID}": "instead {payment} (next end step (move it from play to exile playable for good))",
    rf"cycling{_PAID}": "cycle {payment}, draw 1",
    r"(?P<words>[a-z ]+?) ?cycling <cost>": lambda scope, words, cost: (
        f"cycle {cost}, search {read_set(words if ' ' in words else words.capitalize(), scope)}"
    ),
    r"gift an? [\w ]+": lambda scope: given("reveals their hand" in scope.face.text, ""),
    r"gift [\w ]+": noting("", "promising its gift"),
    r"transmute <cost>": _transmute,
    rf"unearth{_PAID}": (
        "use {payment} while in graveyard as a sorcery once a turn, move it from graveyard to play, give it haste, "
        "mark it, next end step (exile it), whenever it dies if it is marked, exile it"
    ),
}  # fmt: skip
_IN_PLAY: dict[str, Build] = {
    r"(?P<word>haste|double strike|lifelink|infect|vigilance|prowess)": lambda _, word: word.lower(),
    r"defender": "cannot attack",
    r"enchant (?P<words>.+)": _enchant,
    rf"equip{_PAID}": "equip {payment}",
    r"equip <set> <cost>": "use {cost} as a sorcery, target {set}, attach to that",
    r"living weapon": "make 1 0/0 black Phyrexian Germ Creature, attach to that",
    r"for Mirrodin!": "make 1 2/2 red Rebel Creature, attach to that",
    r"job select": "make 1 1/1 Hero Creature, attach to that",
    r"crew <k>": _crew,
    r"exalted": "whenever Creature attacks if exactly 1 attacking any card, pump that +1/+1",
    r"battle cry": "whenever it attacks, pump other attacking Creature +1/+0",
    r"melee": "whenever it attacks, pump it +1/+1",
    r"(?:toxic|poisonous) <k>": "whenever it hits, poison {k}",
    r"renown <k>": "whenever it hits if it is not marked, mark it, put {k} +1/+1 counters on it",
    r"mobilize <k>": (
        "whenever it attacks, make {k} tapped attacking 1/1 red Warrior Creature (at end of turn, sacrifice it)"
    ),
    r"firebending <k>": "whenever it attacks, repeat {k} (add R)",
    r"extort": "whenever any card is cast, may pay {{W/B}} (deal 1, gain 1 life per opponents)",
    r"riot": "choose (put 1 +1/+1 counter on it) or (give it haste for good)",
    r"unleash": "enters with 1 +1/+1 counter",
    r"bloodthirst <k>": "if damage dealt this turn (put {k} +1/+1 counters on it)",
    r"(?:modular|graft) <k>": noting("enters with {k} +1/+1 counters", "moving its counters", True),
    r"fabricate <k>": "choose (put {k} +1/+1 counters on it) or (make {k} 1/1 Servo Artifact Creature)",
    r"devour <k>": "move up to all other Creature from play to graveyard, put {k} +1/+1 counters on it per that many",
    r"afterlife <k>": "whenever it dies, make {k} 1/1 white black Spirit Creature",
    r"undying": (
        "whenever it dies if no +1/+1 counters on it, move it from graveyard to play, put 1 +1/+1 counter on it"
    ),
    r"persist": (
        "whenever it dies if it is not marked, move it from graveyard to play, put 1 -1/-1 counter on it, mark it"
    ),
    r"decayed": "whenever it hits, sacrifice it",
    rf"echo{_PAID}": "next upkeep (may pay {payment} () else (sacrifice it))",
    rf"cumulative upkeep{_PAID}": (
        "at upkeep, put 1 counter on it, repeat 1 per counters on it (may pay {payment} () else (sacrifice it))"
    ),
    r"vanishing <k>": (
        "enters with {k} counters, at upkeep, remove 1 counter from it, if no counters on it (sacrifice it)"
    ),
    r"fading <k>": (
        "enters with {k} counters, at upkeep, if counters on it (remove 1 counter from it) else (sacrifice it)"
    ),
    r"champion an? <cards>": noting(
        "may pay move 1 other {cards} from play to exile () else (sacrifice it)",
        "the return of the card that it champions",
    ),
}  # fmt: skip

KEYWORDS = Patterns(_PAYING | _IN_PLAY | {IDLE_KEYWORD: ""})
