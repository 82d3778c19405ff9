"""A face's mana when cards are not played: its colours, whether it enters tapped, and what must be assumed.

What a land fetches, and when it enters untapped, come from its steps. Its colours come from the wording of its
abilities, because steps leave out any mana that they cannot play, while counting lands gives it the benefit of the
doubt.
"""

import re
from dataclasses import dataclass, field

from deckodds.cards.record import COMMANDER_COLOURS, FETCHES, OTHER_LANDS
from deckodds.cards.text.card_steps import FaceReading, every_step
from deckodds.cards.text.grammar import by_sign
from deckodds.cards.text.phrases import MANA_COST
from deckodds.cards.text.printed import without_quotes
from deckodds.model.mana import LAND_TYPE_COLOURS

_ANY_COLOUR = frozenset("WUBRG")
_LAND_TYPE = "|".join(LAND_TYPE_COLOURS)
_ADDS = re.compile(r"\b[Aa]dd ([^.]*)")
_FREE_COST = re.compile(r"\{T\}(?:, Pay \d+ life)?")
_FETCH = re.compile(
    r"(?:\b(?:pay|use) (?P<cost>[^,;]+)|sacrifice it), search (?P<set>[^,;]+?) to play(?P<tapped> tapped)?"
    r"(?![^;]*search)"
)

# By the steps with which a land enters.
_WHY_UNTAPPED = {
    r"as a cost \d+ life": "you pay the life",
    r"unless [^,;]+ in hand": "you have a card to reveal",
    r"unless at most 2 Land": "you play it in your first three turns",
    r"unless at most 1 Land": "you play it in your first two turns",
    r"unless 2 Land": "you play it after two other lands",
    r"unless 2 Basic": "you play it after two basic lands",
    r"unless 2 opponents": "you have two or more opponents",
    rf"unless \[?(?:{_LAND_TYPE}|Basic)": "you control the land it asks for",
}

# For each kind of mana ability that comes with a catch: what is said when it is counted, and when it is not.
_CATCHES = {
    "land types": ("it makes all its colours, as if you control the lands it asks for", ""),
    "filter": ("it makes its colours, as if another land pays to filter them", ""),
    "charges": ("it makes its colours, as if its counters have not run out", ""),
    "restricted": ("its restricted mana pays for any spell", "its restricted mana is not counted"),
    "paid": (
        "it makes its colours, as if another land pays to filter them",
        "the mana that costs extra mana is not counted",
    ),
    "costly": ("it makes its mana, as if you can pay what it asks", "the mana with an extra cost is not counted"),
    "conditional": ("it makes its mana, as if its condition is met", "the mana with a condition is not counted"),
}

_PAID_SEARCH = "its search, which costs mana, is not counted"

# Text that bears on a land's mana and that counting lands leaves out, with what is assumed in its place.
_SIMPLIFIED = {
    r"[Aa]dd (?:(?:\{\w\}){2}|two|three|four|five|six|X|an amount)|[Aa]dd \S+ for each": "it pays one mana at most",
    r"enters, [^.]*return [^.]*you control to its owner's hand": "you return no land for it",
    r"would enter, (?:instead )?sacrifice|enters, sacrifice (?:a|two) lands?": "you sacrifice no land for it",
    r"sacrifice it unless you (?:pay|tap)|[Cc]umulative upkeep": "you pay nothing to keep it",
    r"~ doesn't untap|^Phasing|Exert ~": "it untaps every turn",
    r"(?:another land|no \w+), sacrifice ~|^III —|gains control of ~|permanents, return ~"
    r"|Return ~ to its owner's hand at": "it stays in play",
    r"enters, add|turned face up, add": "the mana that it adds as it enters is not counted",
    r"instead add|instead\.$": "the mana with a condition is not counted",
    r"any color (?:that appears|signed|that shares)|∞|one-half": _CATCHES["conditional"][0],
    r"^\{\d\}.*[Ss]earch your library for [^.]*(?:land|Forest|Gate) card": _PAID_SEARCH,
    r"Untap target land|basic land card (?:from your hand|is revealed)|When ~ dies.*search": (
        "the lands that it untaps or brings are not counted"
    ),
    r"[Cc]reate [^.]*(?:Treasure|Scion|Vibranium)": "the tokens that it makes pay for nothing",
    r"you control (?:have|enter untapped)|chosen name have|\bcost \S+ less": "what it gives other cards is not counted",
    r"you may untap|may have ~ enter tapped(?: as a copy of any land card|\.)|untap that land": (
        "it enters as it usually does, whatever else it allows"
    ),
}


@dataclass(slots=True)
class PrintedMana:
    colours: set[str] = field(default_factory=set)
    tapped: bool = False
    borrows: str = ""
    reaches: tuple[str, ...] = ()
    assumed: list[str] = field(default_factory=list)
    """Clauses that follow the words "By default"."""


def printed_mana(reading: FaceReading) -> PrintedMana:
    types = reading.face.types
    # A Saga's chapter may give the Saga itself an ability.
    text = "\n".join(without_quotes(re.sub(r'(?<= — )~ gains "(.*)"', r"\n\1", each))[0] for each in reading.abilities)
    mana = PrintedMana({LAND_TYPE_COLOURS[kind] for kind in types if kind in LAND_TYPE_COLOURS})
    if "Land" not in types:
        _read_abilities(mana, text)
        return mana
    steps = every_step(reading)
    _read_entering(mana, text, steps)
    _read_land_types(mana, text)
    _read_abilities(mana, text)
    _read_fetching(mana, steps)
    if "Creature" in types:
        mana.tapped = True
        mana.assumed.append("it counts as tapped, since a creature cannot pay on the turn that it is played")
    # A filter land's second mana only repays the one that it takes.
    text = re.sub(r"(?m)^\{[1WUBRG/]+\}, \{T\}: Add (?:\{\w\}){2}[,.].*", "", text)
    found = [assumed for sign, assumed in _SIMPLIFIED.items() if re.search(sign, text, re.MULTILINE)]
    mana.assumed += [assumed for assumed in found if not (assumed == _PAID_SEARCH and mana.borrows)]
    return mana


def _read_entering(mana: PrintedMana, text: str, steps: str) -> None:
    """The steps take a land as tapped if they cannot judge its condition, so the text says whether it has one."""
    if re.search(r"^~ enters tapped(?! unless| if)", text, re.MULTILINE):
        mana.tapped = True
    elif "enter tapped as a copy of any land on the battlefield" in text:
        mana.tapped, mana.borrows = True, OTHER_LANDS
        mana.assumed.append("it enters tapped as a copy of one of your other lands")
    elif re.search("enters tapped|tapped unless", steps):
        mana.assumed.append(f"it enters untapped, as if {by_sign(_WHY_UNTAPPED, steps) or 'its condition is met'}")


def _read_land_types(mana: PrintedMana, text: str) -> None:
    if every_land := re.search(rf"Each land is an? ({_LAND_TYPE})", text):
        mana.colours.add(LAND_TYPE_COLOURS[every_land[1]])
        mana.assumed.append(f"it taps as a {every_land[1]}, and what it gives other lands is not counted")
    elif "is the chosen type" in text:
        mana.colours |= _ANY_COLOUR
        mana.assumed.append("it makes any colour, since you choose one")


def _read_abilities(mana: PrintedMana, text: str) -> None:
    """Mana with a catch counts only if the catch is slight, or if the card makes no other."""
    abilities = [line.partition(": ")[::2] for line in text.split("\n")]
    caught = [(_catch(cost, effect, text), effect) for cost, effect in abilities if _ADDS.search(effect)]
    doubtful = [(catch, effect) for catch, effect in caught if catch and _CATCHES[catch][1]]
    for catch, effect in caught:
        if (catch, effect) not in doubtful:
            _count(mana, catch, effect)
    has_sure_mana = bool(mana.colours or mana.borrows)
    for catch, effect in doubtful:
        if not has_sure_mana:
            _count(mana, catch, effect)
        elif not _colours(effect) <= mana.colours:
            mana.assumed.append(_CATCHES[catch][1])


def _catch(cost: str, effect: str, text: str) -> str:
    if "Spend this mana only" in effect:
        return "restricted"
    if re.search(MANA_COST, cost):
        return "filter" if "/" in cost else "paid"
    if re.search(r"Pay \{E\}|Remove an? \w+ counter", cost) and re.search(r"enters (?:tapped )?with|enters, you", text):
        return "charges"
    if not _FREE_COST.fullmatch(cost.rpartition(" — ")[2]):
        return "conditional" if "|" in cost else "costly"
    if re.search(rf"Activate only if [^.]*you control an? (?:{_LAND_TYPE}|basic land)", effect):
        return "land types"
    if re.search(r"Activate only|for each|\bAdd X|\bamong\b|exiled card|of a permanent|unless", effect):
        return "conditional"
    return ""


def _count(mana: PrintedMana, catch: str, effect: str) -> None:
    if "commander's color identity" in effect:
        mana.borrows = COMMANDER_COLOURS
    elif lands := re.search(r"that an? (\w+) you control could produce", effect):
        mana.borrows, mana.reaches = OTHER_LANDS, (lands[1].capitalize(),)
        mana.assumed.append(f"it makes whatever this deck's other {lands[1]}s make")
    else:
        mana.colours |= _colours(effect)
        if "an opponent controls could produce" in effect:
            mana.assumed.append("it makes any colour, as if your opponents' lands do")
        elif re.search(r"chosen color|color (?:last )?chosen|circled", effect):
            mana.assumed.append("it makes any colour, since you choose one")
        elif "If you played a land this turn" in effect:
            mana.assumed.append("it makes either colour, whenever you played your last land")
    if catch:
        mana.assumed.append(_CATCHES[catch][0])


def _colours(effect: str) -> set[str]:
    """Only the first clause can give any colour: a later one, as on Gemstone Caverns, is a rare bonus."""
    clauses = _ADDS.findall(effect)
    named = set(re.findall(r"\{([WUBRGC])\}", " ".join(clauses)))
    return named | _ANY_COLOUR if re.search(r"mana (?:of|in) |mana pool", clauses[0]) else named


def _read_fetching(mana: PrintedMana, steps: str) -> None:
    for fetch in _FETCH.finditer(steps):
        land_types = tuple(re.findall(_LAND_TYPE, fetch["set"]))
        if not (land_types or fetch["set"] in ("Basic", "Land")):
            continue
        if mana.colours and re.match("[1-9WUBRGC]", fetch["cost"] or ""):
            mana.assumed.append(_PAID_SEARCH)
        else:
            mana.borrows = FETCHES
            mana.reaches = (("Basic",) if "Basic" in fetch["set"] else ()) + (land_types or ("Land",))
            mana.tapped |= bool(fetch["tapped"])
