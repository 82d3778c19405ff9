"""Fill in a deck's rows from the card index."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from deckodds.cards.abilities.grammar import joined, split
from deckodds.cards.index import load_index
from deckodds.cards.record import CHANGELING, CHOOSES_COLOUR, CHOSEN_TYPE, KEYWORD_ROLES, CardFacts
from deckodds.cards.subtypes import creature_types
from deckodds.model.deck import Borrowing, Card, Lender, fold

_NO_CREATURE_TYPES = {"Legendary", "Snow", "Artifact", "Enchantment", "Land", "Creature"}
_CHOSEN = re.compile(rf"\b{CHOSEN_TYPE}\b")
_TAPPING_STEP = re.compile(r"tapped unless .*|enters tapped|as a cost \d life")
_MANA_STEP = re.compile(r"taps (?:once )?for .*")
_ONE_MANA = re.compile(r"^(taps (?:once )?for )(?:[WUBRGC](?: or [WUBRGC])*|any)(?=$| paying \d life$)")
_KEYWORD = re.compile(r"keyword:(\w+)")
_NO_CARD = "Land and not Land"
_AIM = re.compile(
    r"(\b(?:target|pick) (?:up to 1 )?(?:(?:other|tapped|untapped|attacking|token|nontoken) )*)"
    r"(any card|[A-Z]\w+|\[(?:[^][]|\[[^][]*\])*\])(?![\w ]* in |\w)"
)
_EQUIP = re.compile(r"\bequip [^,;]+")
_WORD = re.compile(r"[A-Z][\w'-]+")


def with_facts(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The same rows, with the index's facts for those named as real cards. What a row states is added, or wins."""
    if not cards:
        return ()
    index = load_index()
    found = [(card, index.find(card.name)) for card in cards]
    if any(facts and CHOSEN_TYPE in facts.does for _, facts in found):
        chosen = _commonest_creature_type(found)
        found = [(card, facts and replace(facts, does=_CHOSEN.sub(chosen, facts.does))) for card, facts in found]
    having = {word: _names_with(role, found) for word, role in KEYWORD_ROLES.items()}
    found = [(card, facts and _with_keywords(facts, having)) for card, facts in found]
    filled = tuple(_filled(card, facts) if facts else card for card, facts in found)
    changelings = [bool(facts and CHANGELING in facts.roles) for _, facts in found]
    if not any(changelings):
        return filled
    kinds = _creature_types_in(filled)
    return tuple(
        replace(card, types=tuple(dict.fromkeys((*card.types, *kinds)))) if is_one else card
        for card, is_one in zip(filled, changelings, strict=True)
    )


def _names_with(role: str, found: list[tuple[Card, CardFacts | None]]) -> str:
    return " or ".join(
        f'"{card.name}"' for card, facts in found if facts and role in facts.roles and '"' not in card.name
    )


def _with_keywords(facts: CardFacts, having: dict[str, str]) -> CardFacts:
    """A set knows names and not keywords. Shroud stops your own spells and Equipment too."""
    does = _KEYWORD.sub(lambda word: f"({having[word[1]] or _NO_CARD})", facts.does)
    if shrouded := having["shroud"]:
        does = _AIM.sub(lambda aim: f"{aim[1]}[{aim[2]} and not ({shrouded})]".replace("any card and ", ""), does)
        does = _EQUIP.sub(lambda equip: f"{equip[0]} onto [Creature and not ({shrouded})]", does)
    return facts if does == facts.does else replace(facts, does=does)


def _creature_types_in(cards: Sequence[Card]) -> list[str]:
    """Those that a changeling needs: all that the deck's rows or steps mention."""
    words = {word for card in cards for word in (*card.types, *_WORD.findall(card.does or ""))}
    return sorted(words & creature_types())


def _commonest_creature_type(found: list[tuple[Card, CardFacts | None]]) -> str:
    """What a player would name for Cavern of Souls or Herald's Horn."""
    copies: Counter[str] = Counter()
    for card, facts in found:
        if facts and "Creature" in facts.types:
            copies.update({kind: card.have for kind in facts.types if kind not in _NO_CREATURE_TYPES})
    return max(sorted(copies), key=copies.__getitem__, default="Creature")


def _filled(card: Card, facts: CardFacts) -> Card:
    types = facts.types
    if card.types:
        printed = set(map(fold, types))
        types += tuple(kind for kind in card.types if fold(kind) not in printed)
    has_printed_cost = card.cost is None
    return replace(
        card,
        types=types,
        cost=card.cost or facts.cost,
        produces=facts.produces if card.produces is None else card.produces,
        tapped=facts.tapped if card.tapped is None and facts.is_land else card.tapped,
        aliases=facts.aliases + card.aliases,
        assumption=facts.assumption,
        identity=None if CHOOSES_COLOUR in facts.roles else facts.identity,
        does=_steps(card, facts) if card.does is None else card.does,
        uncounted=facts.uncounted if card.does is None else "",
        uncounted_damage=facts.uncounted_damage if card.does is None else "",
        cost_varies=facts.cost_varies if has_printed_cost else "",
        halves=facts.halves if has_printed_cost else (),
        printed_value=facts.printed_value if has_printed_cost else None,
        printed_colours=_colours(card, facts),
        power=facts.power,
        toughness=facts.toughness,
        borrows=_borrowing(card, facts) if facts.borrows else None,
    )


def _steps(stated: Card, facts: CardFacts) -> str:
    """The index's steps, less those that the row's own `tapped` or `produces` contradicts."""
    if stated.tapped is None and stated.produces is None:
        return facts.does
    ways = [joined(*_as_stated(split(way), stated, facts)) for way in split(facts.does, ";")]
    if facts.is_land and not facts.cost and any(ways):
        ways = [way or "taps for its colours" for way in ways]
    return "; ".join(dict.fromkeys(filter(None, ways)))


def _as_stated(steps: list[str], stated: Card, facts: CardFacts) -> list[str]:
    is_land = facts.is_land and (not facts.cost or "as a land" in steps)
    if stated.tapped is not None and is_land == facts.is_land:
        steps = [step for step in steps if not _TAPPING_STEP.fullmatch(step)]
    if stated.produces in (None, facts.produces) or is_land != facts.is_land:
        return steps
    if not is_land:
        # A rock or creature that makes one mana makes the row's colours.
        return [_ONE_MANA.sub(r"\1its colours", step) for step in steps]
    others = [step for step in steps if not _MANA_STEP.fullmatch(step)]
    return steps if others == steps else ["taps for its colours", *others]


def _colours(stated: Card, facts: CardFacts) -> str | None:
    """Paying another cost for a card does not change its colours."""
    if stated.cost and facts.cost and facts.printed_colours is None:
        return facts.cost.colours
    return facts.printed_colours


def _borrowing(stated: Card, facts: CardFacts) -> Borrowing:
    return Borrowing(
        lender=cast(Lender, facts.borrows),
        reaches=facts.reaches,
        own_colours=facts.produces or "",
        own_assumption=facts.assumption,
        arrives_tapped=facts.tapped,
        stated_produces=stated.produces,
        stated_tapped=stated.tapped,
    )
