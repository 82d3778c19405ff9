"""Gather the steps of one face of a card, ability by ability."""

import re

from deckodds.cards.abilities.effects import CLUE, has_a_price, needs_a_card_as_target, read_effects
from deckodds.cards.abilities.left_out import left_out
from deckodds.cards.abilities.mana import Tap
from deckodds.cards.abilities.permanents import ACTIVATED, ENTERS, READERS
from deckodds.cards.abilities.reading import Reading, helpful_modes
from deckodds.cards.abilities.sets import card_set
from deckodds.cards.abilities.text import LOCKED, MANA_COST, NUMBER, number, short_cost
from deckodds.model.mana import LAND_TYPE_COLOURS

_CYCLING = re.compile(rf"([A-Za-z ]*?)[Cc]ycling(?: ({MANA_COST})|—Pay \d life\.)")
_PRICE = re.compile(rf"As an additional cost to cast ~, (?:(discard|sacrifice) ({NUMBER}) ([\w ]+?)(?: or pay .*)?\.)?")
_BARS_CASTING = re.compile(
    r"Cast ~ only|You can't cast ~|If ~ would enter|Spend only|Epic|Champion|Enchant "
    r"|(?:When|As) ~ enters, (?:sacrifice|discard|exile (?:all|your)|return (?:an?|another|two|three) [^.]*you control)"
    r"|(?:You|Players|Each player) can't (?:cast|play|draw|search)|Skip your|Players skip|Your maximum hand size"
    r"|(?![^.]*opponent)[^.:]*[Ss]pells[^.]* cost \S+ more|If you would draw"
)
_BARS_LASTING = re.compile(
    r"Cumulative upkeep|Echo|Fading|Vanishing|Phasing|Impending|At the beginning of [^,]*, (?:if [^,]*, )?(?:you )?"
    r"(?:sacrifice|discard|return ~)|When you play another land"
)


def read_face(types: tuple[str, ...], abilities: list[str], mana_value: int) -> Reading:
    reading = Reading(types, mana_value)
    if colours := [LAND_TYPE_COLOURS[kind] for kind in types if kind in LAND_TYPE_COLOURS]:
        reading.taps.append(Tap(" or ".join(colours)))
    is_spell = not {"Instant", "Sorcery"}.isdisjoint(types)
    rest = [ability for ability in abilities if not (_from_hand(reading, ability) or _price(reading, ability))]
    if is_spell:
        _read_spell(reading, rest)
    else:
        for ability in rest:
            if ability.startswith(LOCKED) or not any(read(reading, ability) for read in READERS):
                _unread(reading, ability)
    if reading.spoilt and not reading.is_land:
        return _without_steps(reading, abilities)
    if not reading.is_land and any(map(_BARS_LASTING.match, rest)):
        return _without_steps(reading, abilities)
    return reading


def _without_steps(reading: Reading, abilities: list[str]) -> Reading:
    whole = " ".join(abilities)
    unread = [ability for ability in abilities if not _from_hand(Reading(reading.types), ability)]
    notes = [note for ability in unread for note in left_out(ability, whole)]
    if needs_a_card_as_target(whole):
        notes = left_out(" ".join(unread), whole) or notes
    return Reading(reading.types, from_hand=reading.from_hand, notes=notes)


def _unread(reading: Reading, ability: str) -> None:
    reading.notes += left_out(ability, ability)
    reading.has_unread_mana |= bool(re.match(r'[^"]*: [^"]*\bAdd ', ability))
    reading.spoilt |= bool(_BARS_CASTING.match(ability) or (ENTERS.match(ability) and has_a_price(ability)))
    if reading.is_land and (_BARS_LASTING.match(ability) or re.search(r"sacrifice it unless|would enter", ability)):
        reading.notes.append("what it costs to keep in play")


def _from_hand(reading: Reading, ability: str) -> bool:
    """Cycling and its kin."""
    cyclings = [_CYCLING.fullmatch(part) for part in ability.split(", ")]
    ways = []
    for cycling in filter(None, cyclings):
        among = card_set(re.sub("^Land$", "land", cycling[1].strip()))
        step = f"search {among}" if cycling[1] else "draw 1"
        ways += [[f"cycle {short_cost(cycling[2] or '0')}", step]] if among else []
    if transmute := re.fullmatch(f"Transmute ({MANA_COST})", ability):
        ways.append([f"cycle {short_cost(transmute[1])}", f"search [mv={reading.mana_value}]"])
    spent = re.fullmatch(rf"(?:({MANA_COST}), )?(?:Discard ~|Exile ~ from your hand): (.+)", ability)
    if (
        spent
        and (effects := read_effects(spent[2]))
        and effects.helps
        and not effects.starts_with_a_price
        and CLUE not in effects.steps
    ):
        ways.append([f"cycle {short_cost(spent[1] or '0')}", *effects.steps])
        reading.note(effects, ability)
    reading.from_hand += ways
    return bool(ways)


def _price(reading: Reading, ability: str) -> bool:
    price = _PRICE.match(re.sub(r"sacrifice [\w ]+ or (?=discard)", "", ability))
    if price is None:
        return False
    reading.notes += left_out(ability, ability)
    if price[1] and (among := card_set(price[3])):
        reading.price = [f"{price[1]} {number(price[2])} {among}".removesuffix(" any card")]
    elif not re.match(r"you may|pay \d life\.", ability[price.end() :]):
        reading.spoilt = True
    return True


def _read_spell(reading: Reading, abilities: list[str]) -> None:
    said = []
    for ability in abilities:
        is_sentence = ability.endswith((".", '"')) and not re.match(
            r"[\w -]+—\S|Kicker|When|~ costs|Flashback", ability
        )
        is_aside = ability.startswith(LOCKED) or ACTIVATED.match(ability) or "rather than pay" in ability
        if "\n•" in ability:
            reading.modes = [effects.steps for effects in helpful_modes(reading, ability)]
        elif is_sentence and not is_aside and not _BARS_CASTING.match(ability):
            said.append(ability)
        else:
            _unread(reading, ability)
    text = " ".join(said)
    effects = read_effects(text)
    reading.note(effects, text)
    reading.spoilt |= effects is None or any(re.match("Spree|Tiered", ability) for ability in abilities)
    if effects:
        reading.effects, reading.helps = effects.steps, effects.helps
