"""Activated and triggered abilities as a heading and its steps, and the modes that they may offer."""

import re
from dataclasses import replace
from itertools import combinations

from deckodds.cards.text.card_phrases import cards_in, might_be_itself
from deckodds.cards.text.effects import counted, read_effects
from deckodds.cards.text.grammar import (
    Build,
    Patterns,
    Scope,
    UnreadError,
    attempt,
    by_sign,
    joined,
    need,
    noting,
    slot,
    split,
)
from deckodds.cards.text.phrases import (
    ALWAYS,
    BY_WHAT_YOU_HAVE,
    MANA_COST,
    NEVER,
    as_mana_step,
    guarded,
    only_if,
    read_condition,
    read_payment,
    short_cost,
)
from deckodds.cards.text.unread import IDLE_EVENT, could_be_a_price

_MOST_CHOICES = 12
_HOW_MANY = {
    "one": (1,), "two": (2,), "three": (3,), "one or both": (1, 2), "one or more": (1, 2, 3), "up to one": (0, 1),
    "up to two": (0, 1, 2), "any number": (0, 1, 2, 3),
}  # fmt: skip
_OPENING = re.compile(rf"choose ({'|'.join(_HOW_MANY)})(?: that hasn't been chosen this turn)?(?: —|\. (.+))", re.I)
_BOTH_WITH_A_COMMANDER = "If you control a commander as you cast ~, you may choose both instead."

ACTIVATED = re.compile(r"(?P<price>[^:.•\n]+): (?P<text>.+)", re.DOTALL)

_LOYALTY = re.compile(r"\[?([+-]?\d+|-X)\]?")
_LIMIT = re.compile(r" Activate (?:this ability )?only ([^.]+)\.")
_HIDDEN_COST = re.compile(r"This ability costs|Activate |may activate this ability and|Spend only")
_CHEAPER = re.compile(r" This ability costs [^.]+ less to activate[^.]*\.")
_FROM_HAND = re.compile(r"(?:^|, )(?:Discard ~|(Exile) ~ from your hand)$")

TRIGGER = re.compile(r"(?:When|Whenever|At) |(?=You may exert ~ as it attacks\. When)")

CYCLED = "when cycled"
"""No heading of the steps', but a mark for what is added to the card's cycling."""

_OWN_ENTRY = "enters"
_THEIR_UPKEEPS = "their upkeeps"
_ORDINALS = {"first": 1, "second": 2, "third": 3}
_ONCE = re.compile(r" (?:This ability triggers|Do this) only once each turn\.")
_VERBS = {
    r"enters?(?: under your control)?": "enters",
    r"dies?": "dies",
    r"leaves? the battlefield": "leaves",
    r"attacks?(?: and isn't blocked| a player| an opponent)?": "attacks",
    r"deals? (?:combat )?damage(?: to (?:a player|an opponent|one of your opponents)(?: or "
    r"(?:a )?(?:planeswalker|battle))?)?": "hits",
    r"becomes the target of a spell(?: or ability)?(?: you control)?": "is targeted",
}
_TRIGGER_NAMES = {
    r"upkeep": "its upkeep trigger",
    r"end step": "its end step trigger",
    r"beginning of (?:each )?combat": "its combat trigger",
    r"\bland [\w ]*enters": "its landfall",
    r"^When(?:ever)? ~ enters$": "what it does as it enters",
    r"\battacks?\b": "its attack trigger",
    r"\bdeals?\b.*damage": "its damage trigger",
    r"\bcasts?\b": "its cast trigger",
    r"\bdies?\b": "its death trigger",
    r"\benters?\b": "its trigger on entering",
    r"\bleaves?\b": "its trigger on leaving",
    r"face up": "turning it face up",
}


def choices_in(text: str, scope: Scope) -> list[str]:
    """The steps of each choice that can be made. Text with no modes is its one choice."""
    opening, *modes = text.split("\n• ")
    if not modes:
        steps = counted(text, scope)
        return [] if steps is None else [steps]
    found = need(_OPENING.fullmatch(opening))
    need("chosen" not in opening or "Whenever one or more" in scope.face.text)
    read = []
    for mode in modes:
        own = replace(scope, name="a mode")
        read.append(counted(mode, own))
        scope.notes = own.notes
    usable = [steps for steps in read if steps is not None]
    choices = [joined(*each) for count in _HOW_MANY[found[1].lower()] for each in combinations(usable, count)]
    if found[2] == _BOTH_WITH_A_COMMANDER and len(usable) == 2 and all(usable):
        choices.append(joined(usable[0], guarded(usable[1], "commander")))
    elif found[2] and found[2] != _BOTH_WITH_A_COMMANDER:
        need("may choose" in found[2])
        scope.note("choosing more modes")
    return list(dict.fromkeys(choices))[:_MOST_CHOICES]


def spree_choices(text: str, scope: Scope) -> list[str]:
    """One mode or two, each with its own cost."""
    modes = []
    for cost, words in re.findall(rf"\n\+ ({MANA_COST}) — (.+)", text):
        own = replace(scope, name="a mode")
        modes += [(cost, steps) for steps in choices_in(words, own) if steps]
        scope.notes = own.notes
    pairs = [(a + b, joined(first, second)) for at, (a, first) in enumerate(modes) for b, second in modes[at + 1 :]]
    return [joined(f"costing {_summed(scope.face.cost + cost)}", steps) for cost, steps in modes + pairs]


def _summed(cost: str) -> str:
    generic = sum(map(int, re.findall(r"\{(\d+)\}", cost)))
    return short_cost(f"{{{generic}}}" * bool(generic) + re.sub(r"\{\d+\}", "", cost))


def read_choice(text: str, scope: Scope) -> str:
    """For a trigger or a chapter, which happens whether or not you want it."""
    start = replace(scope)
    choices = choices_in(text, scope)
    if not choices and not scope.lacks_target:
        modes = text.split("\n• ")[1:] or [text]
        if all(could_be_a_price(read_effects(mode, replace(start)).unread) for mode in modes):
            raise UnreadError
    if len(choices) > 1:
        return "choose " + " or ".join(f"({steps})" for steps in choices)
    return joined(*choices)


def activated_name(ability: str) -> str:
    price = ability.partition(": ")[0]
    if loyalty := _LOYALTY.fullmatch(price):
        return f"its {loyalty[1]} ability"
    if re.search(r": Add\b", ability):
        return "a mana ability"
    mana = re.search(MANA_COST, price)
    return f"an ability that costs {mana[0]}" if mana else "a tap ability" if "{T}" in price else "an activated ability"


def read_activated(ability: str, scope: Scope) -> str:
    if (steps := attempt(scope, BY_WHAT_YOU_HAVE.read, ability)) is not None:
        return steps
    ability, is_exhausted = re.subn("^Exhaust — ", "", ability)
    ability, is_boast = re.subn("^Boast — ", "", ability)
    ability, is_cheaper = _CHEAPER.subn("", ability)
    price, _, text = _LIMIT.sub("", ability).partition(": ")
    limits = [limit for found in _LIMIT.findall(ability) for limit in re.split(r",? and only |, only ", found)]
    limits += ["once"] * is_exhausted + ["once each turn", "if ~ attacked this turn"] * is_boast
    need(not _HIDDEN_COST.search(text))
    scope.x = "X" * (price.strip("[]") == "-X")
    loyalty, from_hand = _LOYALTY.fullmatch(price), _FROM_HAND.search(price)
    price = _FROM_HAND.sub("", price) or "{0}"
    payment = "" if loyalty else attempt(scope, read_payment, price)
    choices = choices_in(text, scope)
    # Only the last card that was given up is kept from being the target.
    need(not re.search(r"(?:sacrifice|discard) [2-9X].*target [^,]* in graveyard", joined(payment or "", *choices)))
    need("Remove a -1/-1" not in price)
    is_outlet = payment and re.search(
        r"(?:sacrifice|discard) \d"
        + "|sacrifice it" * (" dies" in scope.face.text or "graveyard from the" in scope.face.text),
        payment,
    )
    if choices == [""] and is_outlet and not (from_hand or limits or scope.notes):
        return f"use {payment}"
    if not any(map(_does_something, choices)):
        # A loyalty ability that does nothing else still adds its counters.
        return f"loyalty {loyalty[1]}" if loyalty and choices and loyalty[1].startswith("+") else ""
    if payment is None:
        raise UnreadError
    if is_cheaper:
        scope.note("the discount on its ability")
    if loyalty:
        need(not limits)
        return joined(*(joined(f"loyalty {loyalty[1]}", steps) for steps in choices))
    if from_hand:
        need(not limits)
        return "; ".join(joined(f"cycle {payment}", "exile it" * bool(from_hand[1]), steps) for steps in choices)
    zone = " while in graveyard" * ("~ from your graveyard" in ability)
    return joined(*(_use(payment, zone, limits, steps, scope) for steps in choices if _does_something(steps)))


def _does_something(steps: str) -> bool:
    return any(not re.match("target|pick|count", step) for step in split(steps))


def _use(payment: str, zone: str, limits: list[str], steps: str, scope: Scope) -> str:
    conditions = [read_condition(limit[3:], scope) for limit in limits if limit.startswith("if ")]
    plain = {limit for limit in limits if not limit.startswith("if ")} - {"as an instant", "during your turn"}
    need(plain <= {"as a sorcery", "once each turn", "once"})
    if NEVER in conditions:
        return ""
    if "once" in plain:
        conditions, steps = [*conditions, "it is not marked"], joined("mark it", steps)
    condition = " and ".join(each for each in conditions if each != ALWAYS)
    if not (plain or zone) and (mana := as_mana_step(scope, payment, steps, condition)):
        return mana
    simple = re.fullmatch(r"(?:(\S+) and )?tap and sacrifice it", payment)
    if simple and not (condition or plain or scope.is_a("Creature", "Permanent") or "X" in payment):
        return joined(f"pay {simple[1] or 0}", steps)
    # Becoming a creature twice does not add its power twice.
    is_once = "once each turn" in plain or "give it attacks" in steps
    heading = f"use {payment}{zone}{' as a sorcery' * ('as a sorcery' in plain)}{' once a turn' * is_once}"
    return joined(only_if(heading, condition), steps)


def trigger_name(ability: str) -> str:
    return by_sign(_TRIGGER_NAMES, ability.partition(", ")[0]) or "a triggered ability"


@slot("verbs", r"(?:enter|die|leave|attack|deal|become|block)[^,]*?")
def _read_verbs(words: str, scope: Scope) -> str:
    each = [
        part
        for part in re.split(r" or (?=enter|die|leave|attack|deal|become|block)", words)
        if not re.match("(?:blocks|becomes blocked)(?!.* while )", part)
    ]
    found = [next((verb for sign, verb in _VERBS.items() if re.fullmatch(sign, part)), "") for part in each]
    need(found and all(found))
    return ",".join(found)


def _its_own(scope: Scope, verbs: str, who: str = "it") -> str:
    return ";".join(
        _OWN_ENTRY if (who, verb) == ("it", "enters") else f"whenever {who} {verb}" for verb in verbs.split(",")
    )


def _of_others(scope: Scope, itself: str, article: str, words: str, verbs: str) -> str:
    cards = cards_in(f"other {words}" if article == "another" else words, scope)
    need(not (cards.zone or cards.after))
    once = " once a turn" * (article == "one or more")
    if once and verbs not in ("attacks", "hits") and not _ONCE.search(scope.face.text):
        scope.note(f"{scope.name} more than once a turn")
    headings = [_its_own(scope, verbs)] if itself else []
    for verb in verbs.split(","):
        among = cards
        if verb == "enters" and "other" not in cards.before:
            among = cards._replace(before=("other", *cards.before))
            if not (itself or cards.before or once) and might_be_itself(cards.among, scope):
                headings.append(_OWN_ENTRY + f" if it is {cards.among}" * (not scope.is_a(cards.among)))
        headings.append(f"whenever {among} {verb}{once}")
    return ";".join(headings)


def _attacking_with(scope: Scope, having: str) -> str:
    return "whenever you attack if " + re.sub(r"^((?:at most |exactly )?\d+ |no )?", r"\1attacking ", having)


def _nth(verb: str, past: str) -> Build:
    def build(scope: Scope, nth: str, set: str) -> str:
        return f"whenever {set} {verb} once a turn if exactly {_ORDINALS[nth]} {set} {past} this turn"

    return build


def _every_turn(scope: Scope, whose: str, step: str) -> str:
    own = {"upkeep": "at upkeep", "end step": "at end of turn", "combat": "at combat", "draw step": "each turn"}[step]
    is_shared = whose.startswith("each") and "your" not in whose and "this turn" not in scope.face.text
    if is_shared and (whose, step) == ("each", "upkeep"):
        return f"{own};{_THEIR_UPKEEPS}"
    if is_shared and whose == "each player's" and "that player" in scope.face.text:
        if re.search(r"damage|loses", scope.face.text):
            scope.note(f"{scope.name} in other players' turns", True)
    elif is_shared and step != "combat":
        scope.note(f"{scope.name} in other players' turns")
    return own


_EVENTS = Patterns({
    r"the beginning of (?P<whose>your|the|each|each player's|each of your) "
    r"(?P<step>upkeep|end step|combat|draw step)s?": _every_turn,
    r"the beginning of combat on your turn": "at combat",
    r"the beginning of (?:each of )?your (?:first|precombat) main phases?": "each turn",
    r"the beginning of (?:each of )?your (?:second|postcombat) main phases?": "after combat",
    r"you cast ~": "whenever it is cast",
    r"you unlock this door": _OWN_ENTRY,
    r"you sacrifice (?:~|it)": "whenever it is sacrificed",
    r"~ is put into your graveyard from your library": "whenever it is milled",
    r"~ enters untapped": f"{_OWN_ENTRY} if it is untapped",
    r"~ attacks alone": "whenever it attacks if exactly 1 attacking any card",
    r"an? <cards> attacks alone": "whenever {cards} attacks if exactly 1 attacking any card",
    r"~ and at least <k> other creatures attack": "whenever it attacks if {k} other attacking any card",
    r"~ enters or (?:is turned face up|transforms into ~|specializes)": _OWN_ENTRY,
    r"you fully unlock a Room": noting("", "unlocking a Room"),
    r"you cycle ~": CYCLED,
    r"~ attacks while <condition>": "whenever it attacks if {condition}",
    r"~ <verbs>": _its_own,
    r"(?:equipped|enchanted) creature <verbs>": lambda scope, verbs: _its_own(scope, verbs, "host"),
    r"you attack(?: a player)?": "whenever you attack",
    r"you attack with <having>": _attacking_with,
    r"you gain life": "whenever you gain life",
    r"(?:you cast|a player casts) (?:your|their) (?P<nth>first|second|third) <set> "
    r"(?:each|during each of your) turns?": _nth("is cast", "cast"),
    r"you draw your (?P<nth>first|second|third) <set> (?:each|in a) turn": _nth("is drawn", "drawn"),
    r"you cast a spell that targets ~": "whenever it is targeted if any card cast this turn",
    r"(?:you cast(?: or copy)?|a player casts) (?:an?|another) (?=.*spell)<set>": "whenever {set} is cast",
    r"(?:you draw|a player draws) a card": "whenever any card is drawn",
    r"(?:you|a player) (?:cycle or )?discards? (?:an?|another) <set>": "whenever {set} is discarded",
    r"you discard one or more <set>": (
        noting("whenever {set} is discarded once a turn", "its trigger for a second discard")
    ),
    r"(?:you|a player) sacrifices? (?:an? |(?=another))<cards>": "whenever {cards} is sacrificed",
    r"an? <cards> enters tapped": "whenever tapped {cards} enters",
    r"(?P<itself>~ or )?(?P<article>an?|another|one or more) (?P<words>.+?) <verbs>": _of_others,
    r"<event> and (?:whenever|when|at) <event2>": "{event};{event2}",
    r"<event> or (?:when(?:ever)? )?(?=you |an? )<event2>": "{event};{event2}",
    IDLE_EVENT: "",
})  # fmt: skip

_read_event = slot("event")(_EVENTS.read)


def read_trigger(ability: str, scope: Scope) -> str:
    """Steps that happen as the card enters come first. Raises `UnreadError` if the trigger cannot be played."""
    scope.is_trigger = True
    ability = re.sub(
        r"^You may exert ~ as it attacks\. When you do, ", "Whenever ~ attacks, you may exert ~. If you do, ", ability
    )
    text, limits = _ONCE.subn("", TRIGGER.sub("", ability, 1))
    for comma in re.finditer(", ", text.partition(". ")[0]):
        event, firsts = re.subn(" for the first time each turn", "", text[: comma.start()])
        if (headings := attempt(scope, _read_event, event)) is not None:
            read = [_under(each, text[comma.end() :], bool(limits or firsts), scope) for each in split(headings, ";")]
            if not any(read):
                scope.notes = tuple(note for note in scope.notes if not note.words.startswith(f"{scope.name} "))
            return joined(*sorted(read, key=lambda steps: bool(re.match("when|at |each turn|after", steps))))
    raise UnreadError


def _under(heading: str, text: str, is_once: bool, outer: Scope) -> str:
    scope = _scope_for(heading, outer)
    heading, _, condition = heading.partition(" if ")
    if heading == _OWN_ENTRY and (found := re.match(r"if (?:you cast it|it was cast), ", text)):
        steps = _under(f"{heading} if it is marked", text[found.end() :], is_once, outer)
        return steps and joined(steps, "whenever it is cast, mark it")
    if found := re.match(r"if (?![^,]* was spent)([^,]+), (?!.*Otherwise)", text):
        more = read_condition(found[1], scope)
        if more == NEVER:
            return ""
        text, condition = text[found.end() :], f"{condition} and {more}" if condition else more
    steps = read_choice(text, scope)
    outer.notes = scope.notes
    if steps and heading == _THEIR_UPKEEPS:
        # Nothing else happens between your end step and their upkeeps.
        need(not re.search(r"repeat|may pay|add |pump|give|extra", steps))
        return f"at end of turn, repeat 1 per opponents ({guarded(steps, condition) if condition else steps})"
    if not steps or heading == _OWN_ENTRY:
        return guarded(steps, condition) if condition else steps
    if "~ from your graveyard" in text and not heading.startswith("whenever it "):
        need(heading != "each turn")
        heading = re.sub(r"( once a turn)?$", r" while in graveyard\1", heading, count=1)
    if (is_once or "give it attacks" in steps) and "once a turn" not in heading and heading != "each turn":
        heading += " once a turn"
    if (
        heading == "at upkeep"
        and not condition
        and re.fullmatch(r"(?:(?:draw \d|treasure \d|\w+ \d life)(?:, |$))+", steps)
    ):
        heading = "each turn"
    if heading == "each turn" and condition:
        return f"each turn, {guarded(steps, condition)}"
    heading = only_if(heading, condition)
    return joined(
        re.sub(r"^whenever other (Land|Creature|Artifact|Enchantment) enters$", r"whenever \1 enters", heading), steps
    )


def _scope_for(heading: str, outer: Scope) -> Scope:
    """What "it", "that creature", "that player" and "that much" mean under this heading."""
    subject = re.match(r"whenever (?!you )(it|host)?", heading)
    it = "it" if subject is None else subject[1] or "that"
    that = "" if it == "it" else it
    has_size = bool(re.search(r" hits|gain life", heading))
    x = outer.x if heading.startswith((_OWN_ENTRY, "whenever it is cast")) else "event" * has_size
    player = "opponent" if re.search(" hits| attacks|you attack", heading) else "" if heading == _OWN_ENTRY else "you"
    return replace(outer, it=it, that=that, x=x, player=player)
