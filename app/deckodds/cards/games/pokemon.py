"""Pokémon's names and stages. TCGdex spells a name in several ways, and leaves out many older cards' stages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from deckodds.cards.index import CardFacts, CardIndex
from deckodds.cards.record import Printing

EVOLUTION = "Evolution"
"""The stage of a Pokémon that evolves from we know not what."""

_STAGES = {"Stage1": "Stage 1", "Stage2": "Stage 2", "Baby": "Basic", "LV.X": "LEVEL-UP", "M": "MEGA", "Primal": "MEGA"}
_STAGE_IN_NAME = re.compile(r"^(?:M|Primal)(?=[ -].*EX$)|\b(?:BREAK|LEGEND|VMAX|VSTAR|V-UNION|LV\.X)$")
_EX = re.compile(r"(.+)([ -])(ex)", re.IGNORECASE)
# These have the stage of the plain Pokémon, whereas an EX, a V or an SP is always a Basic.
_AS_ITS_SPECIES = re.compile(r"(?: ex|-GX| δ)+$")


def spellings(name: str) -> list[str]:
    """As the index has it, the likeliest first. “Jolteon-EX” is a Basic, and “Jolteon ex” is another card."""
    if (found := _EX.fullmatch(name)) is None:
        return [re.sub(" GX$", "-GX", name)]
    older, newer = f"{found[1]}-EX", f"{found[1]} ex"
    if name.isupper() or name.islower():
        return [older] if found[2] == "-" else [newer, older]
    # Players also write “Dragapult EX”, of which there is only the ex.
    return [newer] if found[3] != "EX" else [older] if found[2] == "-" else [older, newer]


def find_pokemon(name: str, index: CardIndex) -> CardFacts | None:
    if not _EX.fullmatch(name):
        return index.find_alike(name)
    return next(filter(None, map(index.find_exactly, spellings(name))), None)


def pokemon_cards(cards: list[dict[str, Any]]) -> Iterator[Printing]:
    """TCGdex's card objects. Where printings of a name differ, the commonest wins. Energy is never `Basic`."""
    categories: dict[str, str] = {}
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    evolved = set()
    for card in cards:
        name, kind = spellings(card["name"])[0], card.get("stage") or card.get("trainerType")
        if kind == "LEVEL-UP" and not _STAGE_IN_NAME.search(name):
            name += " LV.X"
        categories[name] = card["category"]
        kinds[name].update([_STAGES.get(kind, kind)] if kind else [])
        if card.get("evolveFrom"):
            evolved.add(name)
    stated = {name: votes.most_common()[0][0] for name, votes in kinds.items() if votes}
    for name, category in categories.items():
        if category == "Pokemon":
            marked = _STAGE_IN_NAME.search(name)
            stage = _STAGES.get(marked[0], marked[0]) if marked else stated.get(name)
            stage = stage or stated.get(_AS_ITS_SPECIES.sub("", name)) or (EVOLUTION if name in evolved else "Basic")
            yield Printing(name, None, ("Pokémon", stage))
        elif category in ("Trainer", "Energy"):
            yield Printing(name, None, (category, stated.get(name, "") if category == "Trainer" else ""))
