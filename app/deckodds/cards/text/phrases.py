"""Words for conditions, payments, mana and tokens, as the steps write them."""

import re

from deckodds.cards.text.card_phrases import COLOUR_LETTERS, cards_in, is_simple, read_each, read_plain
from deckodds.cards.text.grammar import NOBODY, Build, Patterns, Scope, given, joined, need, noting, slot, split
from deckodds.cards.text.printed import CardFace

ALWAYS, NEVER = "opponents", "no opponents"
"""You always have one."""
_HAVING = re.compile(
    r"(?:(?P<no>no)|an?|(?=another)|at least (?P<least>\w+)|exactly (?P<just>\w+)|(?P<n>\w+) or (?P<way>more|fewer))"
    r"(?: |(?=another))(?P<what>.+)"
)

MANA_COST = r"(?:\{(?:[0-9]{1,2}|[WUBRGCSX]|[2WUBRGC]/[WUBRGP](?:/P)?)\})+"

CHOSEN_COLOUR = "?"
OWN_COLOURS = "its colours"

_SYMBOLS = r"(?:\{[WUBRGC]\})+"
_COLOUR_SETS = {"W": "White", "U": "Blue", "B": "Black", "R": "Red", "G": "Green"}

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


@slot("having")
def read_having(words: str, scope: Scope) -> str:
    """As in "three or more artifacts"."""
    found = need(_HAVING.fullmatch(words))
    need(not re.search(r" and an? ", words))
    what, count = read_each(found["what"], scope), found["least"] or found["just"] or found["n"] or "1"
    need(re.fullmatch(r"\d+|one|two|three|four|five|six|seven|eight|nine|ten|thirteen|twenty", count))
    how = "at most " if found["way"] == "fewer" else "exactly " if found["just"] else ""
    return f"no {what}" if found["no"] else f"{how}{read_plain(count, scope)} {what}".removeprefix("1 ")


def _is(scope: Scope, one: str, no: str, what: str) -> str:
    cards = cards_in(what, scope)
    need(str(cards) == cards.among or str(cards) == "token any card")
    return f"{one} is {'not ' if no else ''}{cards}"


def _at_least(scope: Scope, number: str, k: str, way: str) -> str:
    need(is_simple(number))
    return f"{'at most ' if way == 'less' else ''}{k} {number}"


def _has_counters(scope: Scope, one: str, many: str) -> str:
    return read_having(f"{many} on {'~' if one == 'it' else 'it'}", scope)


_CONDITIONS = Patterns({
    r"it's your turn|it's your main phase|you cast (?:it|~) during your main phase|~ is on the battlefield": ALWAYS,
    r"it's (?:not your|an opponent's) turn|it isn't your turn": NEVER,
    r"the gift was promised": NEVER,
    r"(?:an|that|target) opponent (?:controls|cast|has cast|drew|has drawn|gained|searched) "
    r"(?!no|fewer)(?:(?! or you| or if)[^,])+": NEVER,
    r"(?:your opponents control|defending player controls) (?!no|fewer)[^,]+": NEVER,
    r"you have two or more opponents": "2 opponents",
    r"you have the city's blessing": "10 any card",
    r"(?:it|~) was (?:kicked|bargained)": lambda scope: given(scope.x == "kicked", "kicked"),
    r"X is <k> or (?:more|greater)": lambda scope, k: given(scope.x == "X", f"{k} X"),
    r"you control <having> and <having2>": "{having} and {having2}",
    r"you control your commander": "commander",
    r"you don't control an? <cards>": "no {cards}",
    r"(?:you control|there (?:are|is)) <having>": "{having}",
    r"you have (?P<many>.+) in (?:your )?(?P<zone>hand|graveyard|library)": lambda scope, many, zone: read_having(
        f"{many} in your {zone}", scope
    ),
    r"(?P<many>.+) (?:is|are) in your graveyard": lambda scope, many: read_having(f"{many} in your graveyard", scope),
    r"your library has no cards in it": "no any card in library",
    r"you have <k> or more life": "{k} your life",
    r"you have <k> or less life": "at most {k} your life",
    r"you(?:'ve)? gained life this turn": "life gained this turn",
    r"you(?:'ve)? gained <k> or more life this turn": "{k} life gained this turn",
    r"an opponent (?:has )?(?:lost life|was dealt damage|been dealt damage) this turn": "damage dealt this turn",
    r"an opponent has <k> or more poison counters": "{k} poison counters",
    r"you attacked(?: with a creature)? this turn": "any card attacked this turn",
    r"<having> (?P<did>died|entered|left)(?: the battlefield)?(?: under your control)? this turn": (
        "{having} {did} this turn"
    ),
    r"you(?:'ve| have)? (?P<did>cast|drawn|discarded|sacrificed) (?!another)<having> this turn": (
        "{having} {did} this turn"
    ),
    r"~ entered this turn or if <condition>": noting("{condition}", "its colours on the turn that it enters"),
    r"<cards> have total power <k> or greater": "{k} power of {cards}",
    r"(?:it|that \w+|that \w+'s \w+)(?:'s| is| was| has| had| would) .+": (
        lambda scope: given(scope.it == NOBODY, NEVER)
    ),
    r"<one>(?: is|'s) (?P<state>tapped|untapped|attacking)": "{one} is {state}",
    r"<one> has (?P<many>.+ counters?) on it": _has_counters,
    r"<number> is <k> or (?P<way>greater|more|less)": _at_least,
    r"<one>(?:'s| is| was)(?P<no>n't| not)? (?:an? )?(?P<what>.+)": _is,
})  # fmt: skip

read_condition = slot("condition")(_CONDITIONS.read)


def guarded(steps: str, condition: str, otherwise: str = "") -> str:
    if condition in (ALWAYS, NEVER) or steps == otherwise:
        return otherwise if condition == NEVER else steps
    return f"if {condition} ({steps})" + (f" else ({otherwise})" if otherwise else "")


def only_if(step: str, condition: str) -> str:
    """For a heading, or a step that lasts."""
    if condition in (ALWAYS, ""):
        return step
    if step == "each turn":
        step = "at upkeep"
    takes_one = r"use |at |after |when|taps |attacks for|instead|escape|[^(]*(?: gets? [+-]| costs? \d| not untap)"
    need(re.match(rf"{takes_one}|[^(]*(?:haste|strike|lifelink|infect|vigilance)\b", step))
    need(not step.endswith(")"))
    return f"{step} {'and' if ' if ' in step else 'if'} {condition}"


def of_others(condition: str, scope: Scope) -> str:
    """For `taps for` and `tapped unless`, which leave the card itself out of a count."""

    def lowered(check: str) -> str:
        found = re.fullmatch(r"(at most |exactly )?(?:(\d+) )?(\w+)", check)
        if found is None or not scope.is_a(found[3]):
            return check.replace("other ", "")
        return f"{found[1] or ''}{int(found[2] or 1) - 1} {found[3]}".removeprefix("1 ")

    return " and ".join(map(lowered, condition.split(" and ")))


@slot("cost", MANA_COST)
def read_mana_cost(words: str, scope: Scope) -> str:
    if "X" in words:
        scope.x = "X"
    return short_cost(words)


def short_cost(cost: str) -> str:
    """`{1}{G}` as `1G`. Hybrid symbols keep their braces, and so do two numbers in a row."""
    return cost if "/" in cost or re.search(r"\d\}\{\d", cost) else re.sub("[{}]", "", cost)


def _giving_up(template: str) -> Build:
    def build(scope: Scope, some: str, **parts: str) -> str:
        need(not some.startswith("up to"))
        scope.has_moved = "tap" not in template
        return template.format(some=re.sub(r"^(\w+) any card$", r"\1", some), whole=some, **parts)

    return build


def _removing(scope: Scope, n: str, counters: str) -> str:
    need(counters != "-1/-1 counters")
    if not n:
        scope.x = "X"
    return f"remove {n or 'X'} {counters} from it"


_PARTS = Patterns({
    r"(?:pay )?<cost>": "{cost}",
    r"\{T\}": "tap",
    r"(?:pay )?<n> life": "{n} life",
    r"pay (?P<symbols>(?:\{E\})+)": lambda _, symbols: f"{symbols.count('E')} energy",
    r"pay <k> \{E\}": "{k} energy",
    r"sacrifice ~": "sacrifice it",
    r"exile ~(?: from your graveyard)?": "exile it",
    r"return ~ to its owner's hand": "return it",
    r"discard your hand": "discard hand",
    r"discard <k> cards? at random": "discard {k} at random",
    r"discard <some>": _giving_up("discard {some}"),
    r"sacrifice <some>": _giving_up("sacrifice {some}"),
    r"exile <some> from your (?P<zone>hand|graveyard)": _giving_up("exile {some} from {zone}"),
    r"return <some> to (?:its|their) owner(?:'s|s') hands?": _giving_up("move {whole} from play to hand"),
    r"tap <some>": _giving_up("tap {whole}"),
    r"exert ~": "freeze it",
    r"mill <k> cards?": "mill {k}",
    r"remove (?:<n>|any number of) <counters> from (?:~|it)": _removing,
    r"put <k> <counters> on ~": "put {k} {counters} on it",
})  # fmt: skip


@slot("payment")
def read_payment(words: str, scope: Scope) -> str:
    if re.search(r"(?:^|[Pp]ay |[Rr]emove |[Ss]acrifice |[Dd]iscard |[Ee]xile |[Tt]ap )X\b", words):
        scope.x = "X"
    verbs = r"\{|pay |\d+ life|sacrifice |exile |return |discard |tap |remove |put |mill |exert "
    parts = [_PARTS.read(part, scope) for part in re.split(rf"(?i)(?:,? and|,) (?={verbs})", words)]
    # The card that taps itself is not there to be tapped again.
    parts = [re.sub(r"^tap (\w+) (?!other)", r"tap \1 other ", part) if "tap" in parts else part for part in parts]
    # `that` is the last card given up.
    return " and ".join(sorted(parts, key=lambda part: bool(re.match(r"(?:sacrifice|discard|exile) \d", part))))


def read_payments(words: str, scope: Scope) -> list[str]:
    """Each of several prices that a player may choose among."""
    return [read_payment(price, scope) for price in re.split(r" or (?=discard|sacrifice|pay|exile)", words)]


def _choices(scope: Scope, symbols: str, chosen: str) -> str:
    choices = [re.sub("[{}]", "", each) for each in re.findall(_SYMBOLS, symbols)]
    return " or ".join(choices + [CHOSEN_COLOUR] * bool(chosen))


def _so_many(scope: Scope, n: str, kind: str) -> str:
    """X mana of one colour is one choice of five, which `add X times any` is not."""
    if "{" in kind or "chosen" in kind:
        one = " or ".join(re.findall(r"\{(\w)\}", kind)) or CHOSEN_COLOUR
        if n == "X" or len(one) == 1:
            return f"X times {one}" if n == "X" else one * int(n)
        need(len(one) == len("R or G"))
        return " or ".join(one[0] * count + one[-1] * (int(n) - count) for count in range(int(n) + 1))
    if n == "X":
        return "X times any" if "combination" in kind else "X times 1 of one colour"
    return "any" if n == "1" else f"{n} of any" if "combination" in kind else f"{n} of one colour"


def _opponents_colours(scope: Scope) -> str:
    scope.note("its colours, which depend on an opponent's lands")
    return OWN_COLOURS if scope.is_a("Land") else "C"


_MANA = Patterns({
    rf"(?P<symbols>(?:{_SYMBOLS}(?:,? or |, ))*{_SYMBOLS})(?P<chosen> or one mana of the chosen color)?": _choices,
    r"<n> (?P<kind>\{[WUBRGC]\}|mana (?:of any (?:one )?color|of the chosen color|in any combination of "
    r"(?:colors|\{\w\} and/or \{\w\})))": _so_many,
    r"one mana of any color in your commander's color identity": OWN_COLOURS,
    r"one mana of any color that a land an opponent controls could produce": _opponents_colours,
})  # fmt: skip

read_mana = slot("mana")(_MANA.read)


def adding(scope: Scope, mana: str, only: str = "") -> str:
    if mana == "X times 1 of one colour":
        return "choose " + " or ".join(f"(add X times {colour}{only})" for colour in _COLOUR_SETS)
    return f"add {mana}{only}"


def _could_produce(scope: Scope, set: str, what: str) -> str:
    colours = "WUBRGC" if what == "type" else "WUBRG"
    if scope.is_a("Land"):
        return joined(
            *(f'taps for {colour} if [{set} and produces:{colour} and not "{scope.face.name}"]' for colour in colours)
        )
    return joined(*(f"taps for {colour} if [{set} and produces:{colour}]" for colour in colours))


def _among(scope: Scope, set: str) -> str:
    return joined(*(f"taps for {colour} if [{name} and {set}]" for colour, name in _COLOUR_SETS.items()))


BY_WHAT_YOU_HAVE = Patterns({
    r"\{T\}: Add one mana of any (?P<what>color|type) that an? <set> could produce\.": _could_produce,
    r"\{T\}: Add one mana of any color among <set>\.": _among,
})  # fmt: skip


def as_mana_step(scope: Scope, payment: str, effects: str, condition: str) -> str | None:
    """None for an ability that does more than make mana, or that needs no tap."""
    costs, steps = re.split(r" and (?![^\[]*\])", payment), split(effects)
    if better := re.fullmatch(r"if ([^()]+) \((add [^(),]+)\) else \((add [^(),]+)\)", effects):
        both = [as_mana_step(scope, payment, better[3], ""), as_mana_step(scope, payment, better[2], better[1])]
        return None if None in both or condition else joined(*filter(None, both))
    if colours := re.fullmatch(r"count ([^(),]+), choose \(add X times W\).*\(add X times G\)", effects):
        each = [as_mana_step(scope, payment, f"add {colour} per {colours[1]}", condition) for colour in _COLOUR_SETS]
        return None if None in each or " per " in colours[1] else joined(*filter(None, each))
    if len(steps) == 2 and re.fullmatch(r"lose \d life", steps[1]):
        costs.append(steps.pop().removeprefix("lose "))
    made = re.fullmatch(r"add (?!X)(.+?)( only for .+)?", steps[0]) if len(steps) == 1 else None
    if made and costs == ["sacrifice it"] and not (condition or made[2] or " per " in made[1]):
        return f"sacrifice for {made[1]}"
    if made is None or "tap" not in costs or re.search(r"\bthat\b", made[1]):
        return None
    paying = " and ".join(cost for cost in costs if cost not in ("tap", "sacrifice it"))
    return "".join((
        f"taps {'once ' if 'sacrifice it' in costs else ''}for {made[1]}",
        paying and f" paying {paying}",
        made[2] or "",
        f" if {of_others(condition, scope)}" if condition not in ("", ALWAYS) else "",
    ))  # fmt: skip


@slot("token", r".+?")
def read_token(words: str, scope: Scope) -> str:
    found = need(_TOKEN.fullmatch(words))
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
    face = CardFace(
        found["name"] or found["later"] or "", "", type_line, text, found["power"] or "", found["toughness"] or ""
    )
    return as_token(face, scope, colours)


def abilities_in(words: str, scope: Scope) -> str:
    """A list of keywords and quoted abilities, as rules text."""
    parts = [part for part in re.split(r",? and (?!from)|, ", words) if part]
    need(all(re.fullmatch(r"§\d|[a-z]+(?: strike| \d| \{\d\}| from \w+(?: and from \w+)?)?", part) for part in parts))
    return "\n".join(scope.quotes[int(part[1])] if part[0] == "§" else part.capitalize() for part in parts)


def as_token(face: CardFace, scope: Scope, colours: list[str]) -> str:
    steps, notes = scope.read_granted(face)
    scope.notes += tuple(note._replace(words="an ability of what it makes") for note in notes)
    has_size = face.power.isdecimal() and face.toughness.isdecimal()
    if has_size and "attacks for" not in steps:
        steps = joined("cannot attack", steps)
    steps = re.sub(rf"^attacks for {re.escape(face.power)}(?:, |$)", "", steps) if has_size else steps
    name = face.name.replace('"', "")
    parts = (has_size and f"{face.power}/{face.toughness}", *colours, *face.types, name and f'named "{name}"')
    return " ".join(part for part in (*parts, steps and f"({steps})") if part)
