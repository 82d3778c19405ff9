"""What follows "if", "unless" or "as long as", as a step's IF."""

import re

from deckodds.cards.abilities.card_phrases import cards_in
from deckodds.cards.abilities.grammar import NOBODY, Scope, Table, given, need, noting, slot
from deckodds.cards.abilities.numbers import is_simple, read_each, read_plain

ALWAYS, NEVER = "opponents", "no opponents"
"""You always have one."""


@slot("having")
def read_having(words: str, scope: Scope) -> str:
    """As in "three or more artifacts"."""
    found = re.fullmatch(
        r"(?:(?P<no>no)|an?|(?=another)|at least (?P<least>\w+)|exactly (?P<just>\w+)"
        r"|(?P<n>\w+) or (?P<way>more|fewer))"
        r"(?: |(?=another))(?P<what>.+)",
        words,
    )
    need(found and not re.search(r" and an? ", words))
    assert found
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


def _counters(scope: Scope, one: str, many: str) -> str:
    return read_having(f"{many} on {'~' if one == 'it' else 'it'}", scope)


_CONDITIONS = Table({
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
    r"<one> has (?P<many>.+ counters?) on it": _counters,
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
