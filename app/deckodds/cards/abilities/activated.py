"""Abilities that you choose to pay for."""

import re

from deckodds.cards.abilities.conditions import ALWAYS, NEVER, only_if, read_condition
from deckodds.cards.abilities.grammar import Scope, attempt, joined, need, split
from deckodds.cards.abilities.mana import BY_WHAT_YOU_HAVE, as_mana_step
from deckodds.cards.abilities.modes import choices_in
from deckodds.cards.abilities.payments import MANA_COST, read_payment

ACTIVATED = re.compile(r"(?P<price>[^:.•\n]+): (?P<text>.+)", re.DOTALL)

_LOYALTY = re.compile(r"\[?([+-]?\d+|-X)\]?")
_LIMIT = re.compile(r" Activate (?:this ability )?only ([^.]+)\.")
_HIDDEN_COST = re.compile(r"This ability costs|Activate |may activate this ability and|Spend only")
_CHEAPER = re.compile(r" This ability costs [^.]+ less to activate[^.]*\.")
_FROM_HAND = re.compile(r"(?:^|, )(?:Discard ~|(Exile) ~ from your hand)$")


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
    need(payment is not None)
    assert payment is not None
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
