"""Mana abilities as `taps for` steps."""

import re
from typing import NamedTuple

from deckodds.cards.abilities.sets import card_set, having
from deckodds.cards.abilities.text import MANA_COST, NUMBER, number, short_cost

CHOSEN_COLOUR = "?"
OWN_COLOURS = "its colours"

_SYMBOLS = r"(?:\{[WUBRGC]\})+"
MANA = (
    rf"(?:(?:{_SYMBOLS}(?:,? or |, ))*{_SYMBOLS}(?: or one mana of the chosen color)?|{NUMBER} \{{[WUBRGC]\}}"
    rf"|{NUMBER} mana (?:of any (?:one )?color|in any combination of colors|of the chosen color)"
    r"(?: in your commander's color identity)?"
    r"|one mana of any (?:type|color) that an? \w+ you control could produce)"
)
_ADD = re.compile(
    rf"Add (?P<mana>{MANA})(?: for each (?P<per>.+?) (?:you control|on the battlefield))?\.(?P<rest>.*)", re.DOTALL
)
_ONLY_FOR = re.compile(
    r"Spend this mana only to cast (?:an? )?(.+?spells?(?: or an? \w+ spell)?(?: of the chosen type)?)"
    r"(?:,? (?:or|and) (?:to )?(?:activate|that spell).*)?"
)
_ONLY_IF = re.compile(r"Activate only if (?:~ entered this turn or if )?you control (.+)")
_ONE_USE = re.compile(r"~ doesn't untap|Put a depletion|An opponent gains control|During your next untap|Sacrifice ~")
_NO_MATTER = re.compile(
    r"~ deals \d damage to you|(?:You|Each opponent) (?:gains?|loses?|gets?) |Put an? [\w+/]+ counter on ~$"
    r"|(?:If|When) (?:that|this|you spend this) mana|Until end of turn, you don't lose|When you next|If you don't have"
)
_BONUSES = {
    r"[Ss]cry": "its scrying",
    r"^(?:If|When).* draw": "its draws on a condition",
    r"^If .*instead": "the better mana that it makes on a condition",
}


class Tap(NamedTuple):
    mana: str
    once: bool = False
    catches: str = ""
    """What follows the mana in the step: `per`, `paying`, `only for` and `if`."""
    left_out: str = ""

    @property
    def is_plain(self) -> bool:
        """One mana each turn, as a land with no steps makes."""
        one_mana = re.fullmatch(rf"[WUBRGC](?: or [WUBRGC])*|any|{OWN_COLOURS}", self.mana)
        return bool(one_mana) and not (self.once or self.catches)

    def __str__(self) -> str:
        return f"taps{' once' if self.once else ''} for {self.mana}{self.catches}"


def mana_words(text: str) -> str:
    """Text that `MANA` matches, as a step writes it."""
    if "identity" in text or "could produce" in text:
        return OWN_COLOURS
    if text.startswith("{"):
        choices = [re.sub("[{}]", "", symbols) for symbols in re.findall(_SYMBOLS, text)]
        return " or ".join([*choices, CHOSEN_COLOUR] if "chosen" in text else choices)
    word, _, kind = text.partition(" ")
    count = number(word)
    if kind.startswith("{") or "chosen" in kind:
        return count * (CHOSEN_COLOUR if "chosen" in kind else kind[1])
    return "any" if count == 1 else f"{count} of any" if "combination" in kind else f"{count} of one colour"


def read_tap(cost: list[str], effect: str, types: tuple[str, ...]) -> Tap | None:
    """None unless the whole ability is understood. `cost` is its parts."""
    paying = [short_cost(part) for part in cost if re.fullmatch(MANA_COST, part)]
    counted = [part for part in cost if re.fullmatch(r"Remove an? (?:charge|depletion|mining) counter from ~", part)]
    free = [part for part in cost if re.fullmatch(r"\{T\}|Pay \d life|Sacrifice ~|Exile ~|Mill a card", part)]
    if "{T}" not in cost or len(paying + counted + free) < len(cost):
        return None
    if lands := re.fullmatch(r"Untap (?:another )?target (Forest|land|permanent)\.", effect):
        mana = "G if Forest" if lands[1] == "Forest" else "C if Land"
        return None if len(cost) > 1 else Tap(mana, left_out="" if lands[1] == "Forest" else "the colour of its mana")
    add = _ADD.fullmatch(effect.replace(" that a land an opponent controls could produce", ""))
    if add is None or (counted and "Land" not in types):
        return None
    tap = Tap(mana_words(add["mana"]), once=bool(counted) or "Sacrifice ~" in cost or "Exile ~" in cost)
    if counted:
        tap = tap._replace(left_out="using its counters more than once")
    if "opponent controls could" in effect and "Land" not in types:
        tap = tap._replace(mana="C", left_out="its colours, which depend on an opponent's lands")
    catches = {"per": card_set(add["per"]) if add["per"] else "", "paying": "".join(paying), "only for": "", "if": ""}
    for sentence in filter(None, re.split(r"\. ?", add["rest"].strip())):
        if only := _ONLY_FOR.fullmatch(sentence):
            catches["only for"] = card_set(only[1])
        elif only := _ONLY_IF.fullmatch(sentence):
            catches["if"] = having(only[1], types)
            tap = tap._replace(left_out="its colours on the turn that it enters") if "entered" in sentence else tap
        elif _ONE_USE.match(sentence):
            tap = tap._replace(once=True, left_out="using it more than once")
        elif more := next((words for sign, words in _BONUSES.items() if re.search(sign, sentence)), ""):
            tap = tap._replace(left_out=tap.left_out or more)
        elif not (_NO_MATTER.match(sentence) or (counted and sentence.startswith("If there are no"))):
            return None
    if None in catches.values():
        return None
    return tap._replace(catches="".join(f" {word} {value}" for word, value in catches.items() if value))
