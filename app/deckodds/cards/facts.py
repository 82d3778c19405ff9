"""Fill in a deck's rows from its game's card index, and say which facts are missing."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from deckodds.cards.card_names import EVOLUTION, POKEMON_EX, numbered, spellings
from deckodds.cards.index import CardIndex, indexed_as, load_index
from deckodds.cards.record import CHANGELING, CHOOSES_COLOUR, CHOSEN_TYPE, KEYWORD_ROLES, CardFacts, creature_types
from deckodds.cards.text.grammar import joined, split
from deckodds.model.deck import Borrowing, Card, Lender, fold
from deckodds.model.game import GAMES, Game, GameName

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

NUMBERED_GAMES: tuple[GameName, ...] = ("one-piece", "digimon", "riftbound", "star-wars-unlimited")
ZILLIAX = "Zilliax Deluxe 3000"
"""It is printed at no cost, and costs what its modules do."""

_COST = re.compile(r"cost (\d{1,3})", re.IGNORECASE)
_GAME_NAMES = {game.title: name for name, game in GAMES.items()}
# What parts a card's short name from its version, subtitle or pitch.
_VERSION_MARKS: dict[GameName, str] = {
    "lorcana": " - ",
    "riftbound": ", ",
    "star-wars-unlimited": ", ",
    "flesh-and-blood": " (",
}
_RIVAL_TYPES = ({"inkable", "uninkable"}, {"basic", "stage 1", "stage 2", fold(EVOLUTION)})

_NOT_BASIC = frozenset({"Trainer", "Energy", "Stage 1", "Stage 2"})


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


def cost_type(cost: int) -> str:
    """A printed cost travels through lists, rows and links as this type."""
    return f"Cost {cost}"


def is_cost_type(kind: str) -> bool:
    return bool(_COST.fullmatch(kind))


def find_card(name: str, game: GameName) -> CardFacts | None:
    """By its card number, its passcode or its name."""
    index = load_index(game)
    if game in NUMBERED_GAMES:
        return index.coded(found.number) if (found := numbered(name)) else None
    if indexed_as(game) == "pokemon":
        return _find_pokemon(name, index)
    coded = index.coded(name.lstrip("0")) if game == "yugioh" else None
    return index.find_exactly(name) or coded or index.find_alike(name)


def _find_pokemon(name: str, index: CardIndex) -> CardFacts | None:
    if not POKEMON_EX.fullmatch(name):
        return index.find_alike(name)
    return next(filter(None, map(index.find_exactly, spellings(name))), None)


def with_game_facts(cards: tuple[Card, ...], game: Game) -> tuple[Card, ...]:
    """The same rows. A printed cost goes to `printed_value`, since nothing is charged for it."""
    return tuple(_filled_for_game(card, _GAME_NAMES.get(game.title, "other")) for card in cards)


def _filled_for_game(card: Card, game: GameName) -> Card:
    """What the row states is added, or wins."""
    facts = find_card(card.name, game)
    stated_costs = [int(cost[1]) for cost in map(_COST.fullmatch, card.types) if cost]
    printed = facts.printed_value if facts and facts.name != ZILLIAX and card.cost is None else None
    cost = stated_costs[-1] if stated_costs else printed
    stated = set(map(fold, card.types))
    settled = stated.union(*(rivals for rivals in _RIVAL_TYPES if rivals & stated))
    types = [kind for kind in card.types if not is_cost_type(kind)]
    types += [kind for kind in facts.types if fold(kind) not in settled] if facts else []
    others = _other_names(card.name, facts, game)
    return replace(
        card,
        types=tuple(types if cost is None else [*types, cost_type(cost)]),
        printed_value=card.printed_value if cost is None else cost,
        aliases=tuple(dict.fromkeys([card.name, *others])) if others else card.aliases,
    )


def _other_names(name: str, facts: CardFacts | None, game: GameName) -> list[str]:
    names = [facts.name] if facts else []
    if facts and game == "yugioh":
        names += load_index(game).codes_of(facts)
    if game in NUMBERED_GAMES and (found := numbered(name)):
        names += [found.words, found.number]
    if mark := _VERSION_MARKS.get(game):
        names += [known.partition(mark)[0] for known in (name, *names)]
    return [other for other in names if other and other != name]


def missing_facts(cards: Sequence[Card], game: GameName) -> tuple[str, ...]:
    """Notices of the facts that we lack. Nothing is said of one that the rows state."""
    if GAMES[game].is_magic:
        return ()
    unknown = [card for card in cards if find_card(card.name, game) is None]
    notices = []
    if game == "yugioh" and any(card.name.isdecimal() and not card.types for card in unknown):
        notices.append("Some cards show as passcodes, since we lack their names. To see names, paste a list of names.")
    if indexed_as(game) == "pokemon":
        notices += _missing_stages(cards, unknown)
    if game == "one-piece" and (lacking := sum(card.have for card in _costless(unknown))):
        notices.append(f"We lack the cost of {lacking} of these cards. Give their costs to see what you can play.")
    if game == "hearthstone" and any(re.fullmatch(r"Card \d+", card.name) for card in _costless(cards)):
        notices.append("Some cards are newer than ours and show as numbers. Paste all that the game copies instead.")
    if game == "hearthstone" and any(card.name == ZILLIAX for card in _costless(cards)):
        notices.append(f"{ZILLIAX} costs what its modules cost, and this list lacks them. Give its cost.")
    is_nameless = any((found := numbered(card.name)) and not found.words for card in unknown)
    if game in NUMBERED_GAMES and is_nameless:
        notices.append("Some cards show as numbers, since we lack their names. To see names, paste a list with names.")
    return tuple(notices)


def _costless(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.cost is None and not any(map(is_cost_type, card.types))]


def _missing_stages(cards: Sequence[Card], unknown: list[Card]) -> list[str]:
    """A player who has marked one Basic is taken to have marked them all."""
    names = [card.name for card in unknown if _NOT_BASIC.isdisjoint(card.types) and "Energy" not in card.name]
    if not names or any("Basic" in card.types for card in unknown):
        return []
    if len(unknown) == len(cards):
        return ["This list does not say which Pokémon are Basic. Mark those that are."]
    return [f"We do not know whether {names[0]}{' and others are' if names[1:] else ' is'} Basic. Mark any that is."]
