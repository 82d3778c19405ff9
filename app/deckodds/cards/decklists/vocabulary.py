"""The words that decklists use for their parts and for card types, in the languages of Arena's export."""

import re

from deckodds.cards.card_names import tidy
from deckodds.cards.decklists.listing import Zone
from deckodds.model.deck import fold

_ZONE_WORDS: dict[Zone, str] = {
    "main": "deck, main, main deck, mainboard, main board, maindeck, decklist, deck list, the 99, md, mazo,"
    " mazzo, baralho, deck principal, mazo principal, hauptdeck, колода, デッキ, メインデッキ, 덱, 套牌",
    "sideboard": "sideboard, side board, side, side deck, sb, sideboard cards, réserve, banquillo, reserva, riserva,"
    " сайдборд, дополнительная колода, サイドボード, 사이드보드, 备牌, 備牌",
    "commander": "commander, commanders, commander(s), cmdr, command zone, general, commandant, comandante, kommandeur,"
    " командир, 統率者, 커맨더, 사령관, 指挥官, 指揮官, oathbreaker, signature spell",
    "companion": "companion, companions, compagnon, compañero, compagno, companheiro, gefährte,"
    " спутник, 相棒, 단짝, 行侣, 行侶",
    "maybeboard": "maybeboard, maybe board, maybe, considering, wishlist, acquireboard, scratchpad",
    "tokens": "tokens, token, tokens & extras, tokens and extras, tokens & emblems, tokens and emblems, token cards",
    "extra": "extra, extra deck",
    "outside": "planes, plane, planar deck, planechase, planechase deck, planes and phenomena, phenomena, schemes,"
    " scheme, scheme deck, archenemy, archenemy deck, avatar, vanguard, attractions, attraction, attraction deck,"
    " contraptions, contraption, contraption deck, stickers, sticker, sticker sheets, sticker deck, dungeon, dungeons,"
    " conspiracies, conspiracy cards, emblems",
}
# In a Magic list most of these would be categories, as "Legends" and "Equipment" are.
_OTHER_GAMES_ZONE_WORDS: dict[Zone, str] = {
    "main": "deck cards, digimon deck list, digimon decklist",
    "sideboard": "inventory",
    "leader": "leader, leaders, second leader, secondleader",
    "base": "base, bases",
    "hero": "hero",
    "arena": "arena, arena cards, equipment, weapons, weapon, weapons and equipment, weapons / equipment",
    "legend": "legend, legends, champion legend",
    "champion": "champion, chosen champion",
    "battlefields": "battlefield, battlefields",
    "runes": "runes, rune, rune pool, rune deck",
    "eggs": "eggs, egg, egg deck, digi-egg, digi-eggs, digi eggs, digi-egg deck, digitama",
    "extra": "don, don deck",
}
_TYPE_WORDS = {
    "Land": "lands, terrains, länder, tierras, terre, terrenos, 土地",
    "Creature": "creatures, kreaturen, criaturas, クリーチャー",
    "Instant": "instants, éphémères, spontanzauber, instantáneos",
    "Sorcery": "sorceries, rituels, hexereien, conjuros",
    "Artifact": "artifacts, artefacts, artefakte, artefactos",
    "Enchantment": "enchantments, enchantements, verzauberungen, encantamientos",
    "Planeswalker": "planeswalkers",
    "Battle": "battles",
    "Spell": "spells, other spells, sorts, hechizos, 呪文",
    "Monster": "monsters",
    "Trap": "traps",
    "Pokémon": "pokémons",
    "Trainer": "trainers, dresseur, entrenador, allenatore, treinador",
    "Energy": "energies, énergie, energía",
    "Basic": "basics",
}

ZONES: dict[str, Zone] = {fold(word): zone for zone, words in _ZONE_WORDS.items() for word in words.split(",")}
ZONES |= {f"{zone} zone": zone for zone in _OTHER_GAMES_ZONE_WORDS}
_OTHER_GAMES_ZONES = {fold(word): zone for zone, words in _OTHER_GAMES_ZONE_WORDS.items() for word in words.split(",")}
TYPES = {fold(word): kind for kind, words in _TYPE_WORDS.items() for word in (kind, *words.split(","))}
# A tag such as "Tokens" or "Extra" describes a card in the deck, so only these can move one out of it.
TAGGED_ZONES: tuple[Zone, ...] = ("commander", "sideboard", "maybeboard", "companion")
CARD_TYPES = frozenset({"Land", "Creature", "Instant", "Sorcery", "Artifact", "Enchantment", "Planeswalker", "Battle"})

_MARKUP = re.compile(r'[#\[\]{}^*|"]')
_LONGEST_TYPE = 60


def zone_named(word: str) -> Zone | None:
    return ZONES.get(fold(word))


def other_games_zone(word: str) -> Zone | None:
    return _OTHER_GAMES_ZONES.get(fold(word))


def heading_for(zone: Zone) -> str:
    """A heading for one of other games' zones that `zone_named` knows."""
    return f"{zone} zone"


def type_named(word: str) -> str | None:
    """The type that a heading such as "Creatures" or "Trainer Cards" names, in the singular."""
    return TYPES.get(fold(word).removesuffix(" cards"))


def is_type_heading(words: str) -> bool:
    """Also for a heading of several types, such as "Instants and sorceries"."""
    return bool(type_named(words) or type_named(re.split(r" and |[&/+,]", words.lower())[0]))


def as_type(tag: str) -> str:
    """A tag or heading as a type. Empty if it names a part of the list, or has no letters."""
    tag = tidy(_MARKUP.sub(" ", tag)).lstrip("! ")[:_LONGEST_TYPE].rstrip()
    if zone_named(tag) in ("main", *TAGGED_ZONES):
        return ""
    return type_named(tag) or (tag if any(map(str.isalpha, tag)) else "")
