"""The menu that writes a row's steps, so that nobody has to. The steps' text is all that is stored."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from deckodds.language.steps.text import ANY_CARD
from deckodds.model.deck import Card, Deck
from deckodds.model.game import GAMES, Game
from deckodds.model.mana import COLOUR_NAMES, COLOURS
from deckodds.schema.links import DOES_NOTHING, FormRow
from deckodds.web.forms.games import words_of

WRITTEN = "written"
_OF_MAGIC = ("mana", "damage", "attacks", "scry")
"""Kinds and details that other games have only as written steps."""

Picks = Mapping[str, str]


class Detail(NamedTuple):
    """A select that follows the menu. With no choices of its own it offers the deck's types and cards."""

    name: str
    label: str
    usual: str
    choices: Mapping[str, str] = {}


class MenuKind(NamedTuple):
    title: str
    details: tuple[Detail, ...]
    write: Callable[[Picks], str]
    read: Callable[[str], Picks | None]


def _numbers(most: int) -> dict[str, str]:
    return {str(number): str(number) for number in range(1, most + 1)}


def _reader(pattern: str, **absent: str) -> Callable[[str], Picks | None]:
    def read(does: str) -> Picks | None:
        match = re.fullmatch(pattern, does)
        return match and {name: pick or absent[name] for name, pick in match.groupdict().items()}

    return read


_HOW_OFTEN = {
    "taps for": "each turn",
    "enters tapped, taps for": "each later turn",
    "taps once for": "once, when you like",
    "add": "once, as you play it",
}
_COLOURS = {"any": "any colour"} | {colour: COLOUR_NAMES[colour] for colour in COLOURS}
_AMOUNTS = _numbers(6)
_PLACES = {"hand": "your hand", "top": "the top", "play": "play", "play tapped": "play, tapped"}
_ONE_SET = r'"[^"]+"|any card|[\w-]+'


def _write_mana(picks: Picks) -> str:
    amount, colour = picks["amount"], picks["colour"]
    return f"{picks['often']} {f'{amount} any'.removeprefix('1 ') if colour == 'any' else colour * int(amount)}"


def _read_mana(does: str) -> Picks | None:
    match = re.fullmatch(rf"({'|'.join(_HOW_OFTEN)}) (?:(?:(\d) )?any|(([WUBRGC])\4*))", does)
    return match and {"often": match[1], "amount": match[2] or str(len(match[3] or "1")), "colour": match[4] or "any"}


KINDS = {
    "mana": MenuKind(
        "Makes mana",
        (
            Detail("amount", "How much", "1", _AMOUNTS),
            Detail("colour", "Colour", "any", _COLOURS),
            Detail("often", "When", "taps for", _HOW_OFTEN),
        ),
        _write_mana,
        _read_mana,
    ),
    "draws": MenuKind(
        "Draws",
        (Detail("cards", "Cards", "1", _numbers(7)), Detail("scry", "Scry first", "0", {"0": "no"} | _numbers(4))),
        lambda picks: "scry {scry}, draw {cards}".format_map(picks).removeprefix("scry 0, "),
        _reader(r"(?:scry (?P<scry>\d), )?draw (?P<cards>\d)", scry="0"),
    ),
    "digs": MenuKind(
        "Digs",
        (
            Detail("look", "Looks at", "4", _numbers(10)),
            Detail("take", "Takes up to", "1", _numbers(4)),
            Detail("among", "Of", ANY_CARD),
        ),
        lambda picks: "look {look} take {take} {among}".format_map(picks).removesuffix(f" {ANY_CARD}"),
        _reader(rf"look (?P<look>\d+) take (?P<take>\d)(?: (?P<among>{_ONE_SET}))?", among=ANY_CARD),
    ),
    "searches": MenuKind(
        "Searches",
        (Detail("among", "For", ANY_CARD), Detail("to", "Into", "hand", _PLACES)),
        lambda picks: "search {among} to {to}".format_map(picks).removesuffix(" to hand"),
        _reader(rf"search (?P<among>{_ONE_SET})(?: to (?P<to>top|play|play tapped))?", to="hand"),
    ),
    "damage": MenuKind(
        "Deals damage",
        (Detail("amount", "How much", "3", _numbers(20)),),
        "deal {amount}".format_map,
        _reader(r"deal (?P<amount>\d+)"),
    ),
    "attacks": MenuKind(
        "Attacks",
        (Detail("power", "For", "2", _numbers(20)), Detail("haste", "Haste", "no", {"no": "no", "haste": "yes"})),
        lambda picks: "attacks for {power}, {haste}".format_map(picks).removesuffix(", no"),
        _reader(r"attacks for (?P<power>\d+)(?:, (?P<haste>haste))?", haste="no"),
    ),
    "returns": MenuKind(
        "Returns from the graveyard",
        (Detail("among", "What", ANY_CARD), Detail("to", "Into", "hand", {"hand": "your hand", "play": "play"})),
        lambda picks: "return {among} from graveyard to {to}".format_map(picks).removesuffix(" to hand"),
        _reader(rf"return (?P<among>{_ONE_SET}) from graveyard(?: to (?P<to>play))?", to="hand"),
    ),
}


class StepMenu(NamedTuple):
    """What templates/parts/does.html draws for one row."""

    kind: str
    kinds: dict[str, str]
    details: list[tuple[Detail, str]]
    """Each with all its choices, and the one that is picked."""


def step_menu(
    line: FormRow, card: Card | None, deck: Deck | None, is_printed: bool = False, game: Game = GAMES["magic"]
) -> StepMenu:
    """`card` and `deck` are None while the form is refused. A card from a list `is_printed`, known to us or not."""
    kind, picks = _kind_of(line)
    is_known = is_printed or card is None or card.is_real or card.is_land or bool(card.does and not line.does)
    kinds = {"": "As printed" if is_known else "Nothing special"} | {name: one.title for name, one in KINDS.items()}
    if not game.is_magic:
        kinds["returns"] = f"Returns from the {words_of(game).graveyard}"
        kinds = {name: title for name, title in kinds.items() if name not in _OF_MAGIC or name == kind}
    kinds |= {DOES_NOTHING: "Nothing"} if is_known or kind == DOES_NOTHING else {}
    details = []
    for detail in KINDS[kind].details if kind in KINDS else ():
        picked = picks[detail.name]
        if detail.name in _OF_MAGIC and picked == detail.usual and not game.is_magic:
            continue
        choices = detail.choices or _sets_of(deck) | {picked: picked.strip('"')}
        details.append((detail._replace(choices=choices), picked))
    # Whoever turns from a card's printed steps to written ones starts from those.
    written = f"{WRITTEN}:{card.does}" if card and card.does and not kind else WRITTEN
    return StepMenu(kind, kinds | {written: "Written steps"}, details)


def _kind_of(line: FormRow) -> tuple[str, Picks]:
    does = line.does.strip()
    if line.written:
        return WRITTEN, {}
    if does.lower() in ("", DOES_NOTHING):
        return does.lower(), {}
    for name, kind in KINDS.items():
        picks = kind.read(does)
        if picks and all(_is_offered(detail, picks[detail.name]) for detail in kind.details):
            return name, picks
    return WRITTEN, {}


def _is_offered(detail: Detail, pick: str) -> bool:
    return pick in detail.choices if detail.choices else bool(pick)


def _sets_of(deck: Deck | None) -> dict[str, str]:
    cards = deck.cards[:-1] if deck else ()
    words = [ANY_CARD, *(kind for card in cards for kind in card.types), *(card.name for card in cards)]
    return {word if word == ANY_CARD or word.isalnum() else f'"{word}"': word for word in words if '"' not in word}


def take_menu(line: FormRow, row: str, posted: Mapping[str, str]) -> None:
    """Write the row's steps from its menu, if that was on the page. A kind that was just picked has no details yet."""
    if f"{row}.menu" not in posted:
        return
    name, _, printed = posted[f"{row}.menu"].partition(":")
    line.written = "yes" if name == WRITTEN else ""
    if name == WRITTEN:
        line.does = posted.get(f"{row}.does", printed)
    elif kind := KINDS.get(name):
        picks = {detail: posted.get(f"{row}.{name}.{detail}", "") for detail, *_ in kind.details}
        usual = {detail.name: detail.usual for detail in kind.details if not _is_offered(detail, picks[detail.name])}
        line.does = kind.write(picks | usual)
    else:
        line.does = DOES_NOTHING if name == DOES_NOTHING else ""
