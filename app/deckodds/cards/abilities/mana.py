"""Words for mana, and mana abilities as `taps for` steps."""

import re

from deckodds.cards.abilities.conditions import ALWAYS, of_others
from deckodds.cards.abilities.grammar import Scope, Table, joined, need, slot, split

CHOSEN_COLOUR = "?"
OWN_COLOURS = "its colours"

_SYMBOLS = r"(?:\{[WUBRGC]\})+"
_COLOUR_SETS = {"W": "White", "U": "Blue", "B": "Black", "R": "Red", "G": "Green"}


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


_MANA = Table({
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


BY_WHAT_YOU_HAVE = Table({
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
