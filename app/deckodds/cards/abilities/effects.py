"""The sentences of one spell or ability as steps."""

import re
from collections.abc import Callable
from typing import NamedTuple

from deckodds.cards.abilities.mana import CHOSEN_COLOUR, MANA, mana_words
from deckodds.cards.abilities.sets import ANY_CARD, card_set
from deckodds.cards.abilities.text import NUMBER, number

Steps = list[str] | None
Build = Callable[[re.Match[str]], Steps]

CLUE = "clue"
"""No step, but a mark for `pay 2, draw 1`, which has to stand last."""

_MOST_SEARCHES = 4
_JOINT = re.compile(r"[.,]?\s*(?:(?:and|then) )*", re.I)
_SENTENCE = re.compile(r'(?:[^."]|"[^"]*(?<!\.)")*(?:"[^"]*"|\.|"|$)')
_OPTIONAL = re.compile(r"you may |if |when you do|otherwise", re.I)
_CARD_AS_TARGET = re.compile(
    r"(?<!any )(?<!up to one )(?<!up to two )(?<!up to three )(?<!up to one other )(?<!any number of )(?<!any other )"
    r"\btarget (?!players?\b|opponents?\b|creature or player)",
    re.I,
)
_PRICES = (
    r"(?<!opponent )(?<!target player )\b(?:discards?|sacrifices?)\b",
    r"\bskips?\b|lose the game|end the turn|you can't|unless you pay",
    r"\b(?:from|exile) your hand|your hand (?:into|on)|shuffles? .*into",
    r"(?:destroy|exiles?|return) (?:all|each)|to each creature|(?:all|each) creatures? gets? -",
    r"(?:lands?|permanents?) you control (?:don't untap|to)",
    r"spend this mana|this mana can't",
    r"activate only (?!as a sorcery\.|once each turn\.|during your turn\.|once\.)|triggers only",
    r"exile (?:that card|them|it|the top \w+ cards of your library\.$)",
)
_PRICE = re.compile("|".join(_PRICES), re.I)
_COSTS = ("discard", "sacrifice", "return", "banish", "put back", "shuffle")
_PLACES = {
    "into your hand": "",
    "onto the battlefield": " to play",
    "onto the battlefield tapped": " to play tapped",
    "into your graveyard": " to graveyard",
}


class Effects(NamedTuple):
    steps: list[str]
    unread: str
    """The sentences that gave no step and do no harm."""

    @property
    def helps(self) -> bool:
        return any(not step.startswith(_COSTS) for step in self.steps)

    @property
    def starts_with_a_price(self) -> bool:
        return starts_with_a_price(self.steps)


def starts_with_a_price(steps: list[str]) -> bool:
    return bool(steps) and bool(re.match(r"(?:discard|sacrifice) \d", steps[0]))


def needs_a_card_as_target(text: str) -> bool:
    return bool(_CARD_AS_TARGET.search(text))


def has_a_price(text: str) -> bool:
    return bool(_PRICE.search(text)) and not _OPTIONAL.match(text.partition(", ")[2])


def read_effects(text: str) -> Effects | None:
    """None if a sentence that cannot be read has a price, or needs a card to target."""
    steps: list[str] = []
    unread, position = "", 0
    while position < len(text):
        end, more = _clause(text, position)
        if more is None:
            sentence = _matched(_SENTENCE, text, position)
            # The price of an option that was read as a step cannot be left out.
            if _spoils(sentence) or (steps and not unread and sentence.startswith("If you do, choose")):
                return None
            unread, end = f"{unread} {sentence}", position + len(sentence)
        elif more != ["shuffle"] or not any(step.startswith("search") for step in steps):
            steps += more
        position = end + len(_matched(_JOINT, text, end))
    return Effects(steps, unread.strip())


def _matched(pattern: re.Pattern[str], text: str, position: int) -> str:
    match = pattern.match(text, position)
    return match[0] if match else ""


def _spoils(sentence: str) -> bool:
    own_words = re.sub(r'"[^"]*"', "", sentence)
    if _OPTIONAL.match(own_words):
        is_price = re.search(r"(?:, |then )(?:you )?(?:discard|sacrifice) |lose the game", own_words)
        return bool(is_price) and "instead" not in own_words and not own_words.startswith("If you do,")
    return needs_a_card_as_target(own_words) or bool(_PRICE.search(own_words))


def _clause(text: str, position: int) -> tuple[int, Steps]:
    for pattern, build in _CLAUSES:
        if (match := pattern.match(text, position)) and (steps := build(match)) is not None:
            return match.end(), steps
    return position, None


def _count(match: re.Match[str], group: str = "n") -> int:
    return number(match[group] or "one")


def _numbered(*steps: str) -> Build:
    return lambda match: [step.format(_count(match)) if "{}" in step else step for step in steps]


def _of_set(step: str) -> Build:
    def build(match: re.Match[str]) -> Steps:
        among = card_set(match["what"])
        count = _count(match) if "n" in match.groupdict() else 1
        return None if among is None else [step.format(count=count, among=among).removesuffix(f" {ANY_CARD}")]

    return build


def _search(*places: str) -> Build:
    """With no places given, the text names one for all the cards."""

    def build(match: re.Match[str]) -> Steps:
        kinds = re.split(r"(?<=card),? and(?:/or)? an? ", match["what"])
        sets = [card_set(kind) for kind in kinds] * _count(match)
        if None in sets or len(sets) > _MOST_SEARCHES or (places and len(places) != len(sets)):
            return None
        where = places or [_PLACES[match["place"]]] * len(sets)
        return [f"search {among}{place}" for among, place in zip(sets, where, strict=True)]

    return build


def _look(match: re.Match[str]) -> Steps:
    among = card_set(match["what"] or "card")
    if among is None:
        return None
    wanted = "" if among == ANY_CARD else f" {among}"
    rest = " and banish the rest" if re.search("graveyard|mill|exile", match[0], re.I) else ""
    takes = _count(match) if match["take"] in ("all", "any number of") else _count(match, "take")
    return [f"look {_count(match)} take {takes}{wanted}{rest}"]


def _put_land(match: re.Match[str]) -> Steps:
    among = card_set(match["what"])
    return [f"put {among} into play{match['tapped'] or ''}"] if among and "land" in match["what"].split() else None


def _add(match: re.Match[str]) -> Steps:
    mana = mana_words(match["mana"])
    return None if CHOSEN_COLOUR in mana else [f"add {mana}"]


def _optional_price(match: re.Match[str]) -> Steps:
    """Only a first step is a cost, which must be paid for the rest to happen."""
    return None if match.start() else _of_set(match["verb"] + " {count} {among}")(match)


_N = rf"(?P<n>{NUMBER})"
_YOU = (
    r"(?:(?:you|target player|each player|you and target opponent each|any number of target players each) )?(?:may )?"
)
_IT = r"(?:it|them|that card|those cards|the cards?|the revealed cards?)"
_SEARCH = rf"(?:you may )?search your library(?: and/or graveyard)? for (?:up to )?{_N} (?P<what>[^.]+?)"
_SHOWN = rf"(?:(?:,| and) reveal {_IT})?[,.]? (?:and |then )?"
_YOUR_CHOICE = r"(?: under (?:your|target player's) control)?"
_TOP = rf"(?:look at|reveal) the top {_N} cards of your library"
_TAKE = rf"(?:you may )?(?:reveal|put) (?:up to )?(?P<take>{NUMBER}|all|any number of) "
_TO_HAND = rf"(?:(?:,? and|, then|,) put {_IT})? into your hand"
_REST = (
    r"(?:[,.]? (?:and |then )?(?:put )?(?:the rest|the other)(?: of the (?:revealed )?cards)? "
    r"(?:on the bottom(?: of your library)?(?: in (?:any|a random) order)?|into your graveyard)|\. exile the rest)"
)
_NOTHING = _numbered()

_PATTERNS: list[tuple[str, Build]] = [
    (rf"{_YOU}draws? {_N} (?:additional )?cards?", _numbered("draw {}")),
    (rf"{_YOU}scr(?:y|ies) {_N}", _numbered("scry {}")),
    (rf"(?:you )?surveil {_N}", _numbered("surveil {}")),
    (rf"(?:you )?(?:may )?add (?P<mana>{MANA})", _add),
    (rf"(?:you )?(?:may )?create {_N} Treasure tokens?", _numbered("treasure {}")),
    (r"(?:you )?(?:investigate|create a Clue token)", _numbered(CLUE)),
    (r"create a Food token or a Treasure token", _numbered("treasure 1")),
    (r"you may play an additional land this turn", _numbered("extra land")),
    (
        rf"you may play up to {_N} additional lands this turn",
        lambda match: ["extra land"] * _count(match),
    ),
    (r"you may put an? (?P<what>[^.]+?) from your hand onto the battlefield(?P<tapped> tapped)?", _put_land),
    (
        rf"{_SEARCH}{_SHOWN}put one onto the battlefield tapped and the (?:other|rest) into your hand",
        _search(" to play tapped", ""),
    ),
    (rf"{_SEARCH}{_SHOWN}shuffle and put {_IT} on top(?: of your library)?", _search(" to top")),
    (rf"{_SEARCH}{_SHOWN}put {_IT} (?P<place>{'|'.join(reversed(_PLACES))}){_YOUR_CHOICE}", _search()),
    (
        rf"{_TOP}[,.] (?:then )?{_TAKE}(?:of (?:them|those cards)|(?P<what>[^.]+?) "
        rf"(?:from among them|revealed this way)){_TO_HAND}{_REST}",
        _look,
    ),
    (
        rf"mill {_N} cards[,.] (?:then )?{_TAKE}(?P<what>[^.]+?) "
        r"(?:from among (?:them|the milled cards|the cards milled this way)|milled this way) into your hand",
        _look,
    ),
    (rf"{_TOP}(?:, then| and) put them back in any order\. You may shuffle", _numbered("reorder {} or shuffle")),
    (rf"{_TOP}(?:, then| and) put them back in any order", _numbered("reorder {}")),
    (rf"put {_N} cards? from your hand on top of your library(?: in any order)?", _numbered("put back {}")),
    (r"(?:each player )?discards? (?:your|their) hand", _numbered("discard hand")),
    (r"each player shuffles their hand(?: and graveyard)? into their library", _numbered("shuffle hand")),
    (rf"(?:if you do, )?(?:you )?discards? {_N} cards?(?: unless [^.]+)?", _numbered("discard {}")),
    (rf"(?:you )?mill {_N} cards?", _numbered("banish {}")),
    (rf"you may (?P<verb>discard|sacrifice) {_N} (?P<what>[\w ]+?)\. (?:If|When) you do", _optional_price),
    (rf"sacrifice {_N} (?P<what>lands?)", _of_set("sacrifice {count} {among}")),
    (
        r"(?:sacrifice it unless you )?return a (?:non-Lair )?(?P<what>land) you control to its owner's hand",
        _of_set("return {among}"),
    ),
    (r"(?:if you (?:do|search your library this way), )?shuffles?(?: your library)?", _numbered("shuffle")),
    (r"(?:you |each opponent |target opponent )?(?:gains?|loses?) \d+ life", _NOTHING),
    (r"(?:~|it) deals \d+ damage to (?:you|any target|each opponent|target (?:player|opponent))", _NOTHING),
    (r"(?:tap|untap|tap or untap) target (?:permanent|artifact, creature, or land)|exile ~", _NOTHING),
    (rf"exile all graveyards|target (?:player|opponent) mills {NUMBER} cards?", _NOTHING),
    (r"shuffle ~ into its owner's library", _numbered("shuffle")),
    (r"create an? (?:[\d/]+ [\w ]+? creature|Food) token|put an? [\w+/]+ counter on (?:~|it)", _NOTHING),
]
_CLAUSES = [(re.compile(rf"(?:{pattern})(?=[.,]| and |$)", re.I), build) for pattern, build in _PATTERNS]
