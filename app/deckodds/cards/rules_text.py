"""What a card's rules text says about its mana: the colours, whether it enters tapped, and what must be assumed."""

import re
from dataclasses import dataclass, field

from deckodds.cards.record import COMMANDER_COLOURS, FETCHES, OTHER_LANDS
from deckodds.model.mana import LAND_TYPE_COLOURS

_ANY_COLOUR = frozenset("WUBRG")
_LAND_TYPE = re.compile("|".join(LAND_TYPE_COLOURS))
_OWN_QUOTED_ABILITY = re.compile(r'This Saga gains "([^"]*)"')
_REMINDERS_AND_QUOTES = re.compile(r'\([^()]*\)|"[^"]*"')
_ADDS = re.compile(r"\b[Aa]dd ([^.]*)")
_FREE_COST = re.compile(r"\{T\}(?:, Pay \d+ life)?")
_MANA_SYMBOL = re.compile(r"\{[0-9XWUBRGC/]+\}")
_FETCH = re.compile(
    r"[Ss]earch your library for an? ([^.]*?) card, put (?:it|that card) onto the battlefield( tapped)?"
)
_ENTERS_TAPPED = re.compile(r"(?:^|, )(?:[Tt]his land|it|~) enters(?: the battlefield)? tapped(.*)")

_WHY_UNTAPPED = {
    r"pay \d+ life": "you pay the life",
    r"may reveal": "you have a card to reveal",
    r"two or fewer other lands|first, second, or third turn": "you play it in your first three turns",
    r"If you control two or more other lands": "you play it in your first two turns",
    r"unless you control two or more other lands": "you play it after two other lands",
    r"two or more basic lands": "you play it after two basic lands",
    r"two or more opponents": "you have two or more opponents",
    r"unless you control an? (?:Plains|Island|Swamp|Mountain|Forest|basic land)": "you control the land it asks for",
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
    r"(?:~|[Tt]his land) doesn't untap|^Phasing|Exert this land": "it untaps every turn",
    r"(?:another land|no \w+), sacrifice (?:this land|~)|^III —|gains control of this land|permanents, return this land"
    r"|Return this land to its owner's hand at": "it stays in play",
    r"enters, add|turned face up, add": "the mana that it adds as it enters is not counted",
    r"instead add|instead\.$": "the mana with a condition is not counted",
    r"any color (?:that appears|signed|that shares)|∞|one-half": _CATCHES["conditional"][0],
    r"^\{\d\}.*[Ss]earch your library for [^.]*(?:land|Forest|Gate) card": _PAID_SEARCH,
    r"Untap target land|basic land card (?:from your hand|is revealed)|When ~ is put into a.*search": (
        "the lands that it untaps or brings are not counted"
    ),
    r"[Cc]reate [^.]*(?:Treasure|Scion|Vibranium)": "the tokens that it makes pay for nothing",
    r"you control (?:have|enter untapped)|chosen name have|\bcost \S+ less": "what it gives other cards is not counted",
    r"you may untap|may have this land enter tapped(?: as a copy of any land card|\.)|untap that land": (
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


def read_mana(name: str, types: tuple[str, ...], text: str) -> PrintedMana:
    """The mana of one face of a card."""
    text = _OWN_QUOTED_ABILITY.sub(r"\n\1", text)
    text = _REMINDERS_AND_QUOTES.sub("", text)
    plain_name = name.removeprefix("A-")
    for own_name in (plain_name, plain_name.partition(",")[0]):
        text = text.replace(f"{own_name} enters", "~ enters")
    mana = PrintedMana({LAND_TYPE_COLOURS[kind] for kind in types if kind in LAND_TYPE_COLOURS})
    if "Land" in types:
        _read_entering(mana, text)
        _read_land_types(mana, text)
    _read_abilities(mana, text)
    if "Land" in types:
        _read_fetching(mana, text)
        _note_simplified(mana, types, text.replace(plain_name, "~"))
    return mana


def _note_simplified(mana: PrintedMana, types: tuple[str, ...], text: str) -> None:
    if "Creature" in types:
        mana.tapped = True
        mana.assumed.append("it counts as tapped, since a creature cannot pay on the turn that it is played")
    # A filter land's second mana only repays the one that it takes.
    text = re.sub(r"(?m)^\{[1WUBRG/]+\}, \{T\}: Add (?:\{\w\}){2}[,.].*", "", text)
    found = [assumed for sign, assumed in _SIMPLIFIED.items() if re.search(sign, text, re.MULTILINE)]
    mana.assumed += [assumed for assumed in found if not (assumed == _PAID_SEARCH and mana.borrows)]


def _read_entering(mana: PrintedMana, text: str) -> None:
    for sentence in re.split(r"\n|\. ", text):
        enters = _ENTERS_TAPPED.search(sentence)
        if enters is None:
            continue
        if enters.start() == 0 and not re.match(r" (?:unless|if)\b", enters[1]):
            mana.tapped = True
        else:
            why = next((why for sign, why in _WHY_UNTAPPED.items() if re.search(sign, text)), "its condition is met")
            mana.assumed.append(f"it enters untapped, as if {why}")
        return


def _read_land_types(mana: PrintedMana, text: str) -> None:
    if every_land := re.search(rf"Each land is an? ({_LAND_TYPE.pattern})", text):
        mana.colours.add(LAND_TYPE_COLOURS[every_land[1]])
        mana.assumed.append(f"it taps as a {every_land[1]}, and what it gives other lands is not counted")
    elif "is the chosen type" in text:
        mana.colours |= _ANY_COLOUR
        mana.assumed.append("it makes any colour, since you choose one")
    elif "enter tapped as a copy of any land on the battlefield" in text:
        mana.tapped, mana.borrows = True, OTHER_LANDS
        mana.assumed.append("it enters tapped as a copy of one of your other lands")


def _read_abilities(mana: PrintedMana, text: str) -> None:
    """PrintedMana with a catch counts only if the catch is slight, or if the card makes no other."""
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
    if _MANA_SYMBOL.search(cost):
        return "filter" if "/" in cost else "paid"
    if re.search(r"Pay \{E\}|Remove an? \w+ counter", cost) and re.search(r"enters (?:tapped )?with|enters, you", text):
        return "charges"
    if not _FREE_COST.fullmatch(cost.rpartition(" — ")[2]):
        return "conditional" if "|" in cost else "costly"
    if re.search(rf"Activate only if [^.]*you control an? (?:{_LAND_TYPE.pattern}|basic land)", effect):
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


def _read_fetching(mana: PrintedMana, text: str) -> None:
    for line in text.split("\n"):
        fetch = _FETCH.search(line)
        if fetch is None or not line.startswith(("{", "When this land enters", "When ~ enters")):
            continue
        wanted, cost = fetch[1], line[: fetch.start()]
        land_types = tuple(_LAND_TYPE.findall(wanted))
        if not (land_types or wanted.endswith("land")) or "Destroy" in cost:
            continue
        if _MANA_SYMBOL.search(cost) and mana.colours:
            mana.assumed.append(_PAID_SEARCH)
            continue
        mana.borrows = FETCHES
        mana.reaches = (("Basic",) if "basic" in wanted else ()) + (land_types or ("Land",))
        mana.tapped |= bool(fetch[2])
