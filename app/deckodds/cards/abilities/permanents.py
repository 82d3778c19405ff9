"""One reader for each kind of ability that a permanent has. Each says whether it read the ability."""

import re

from deckodds.cards.abilities.effects import CLUE, read_effects
from deckodds.cards.abilities.entering import TAPPED, how_it_enters
from deckodds.cards.abilities.left_out import left_out
from deckodds.cards.abilities.mana import MANA, Tap, mana_words, read_tap
from deckodds.cards.abilities.reading import Reading, helpful_modes
from deckodds.cards.abilities.sets import card_set
from deckodds.cards.abilities.text import MANA_COST, NUMBER, number, short_cost
from deckodds.model.mana import COLOUR_NAMES

_MORE_THAN_ONCE = "using its ability more than once"

ACTIVATED = re.compile(r'(?!\[)([^:."•]+): (.+)', re.DOTALL)
_LOYALTY = re.compile(r"\[?([+−-]?\d+)\]?: (.+)", re.DOTALL)
ENTERS = re.compile(
    r"(?:When(?:ever)? ~ enters(?P<again> or [^,]+| and [^,]+)?|When you cast ~|When you unlock this door),"
    r"(?: if you cast it,)? (?P<effect>.+)|I(?P<chapters>(?:, [IV]+)*) — (?P<chapter>.+)",
    re.DOTALL,
)
_EACH_TURN = re.compile(
    r"At the beginning of (?:your|each player's|each of your) (upkeep|draw step|end step|(?:first|precombat) main "
    r"phases?), (?:if ~ is untapped, )?(.+)",
    re.DOTALL,
)
_WHENEVER = re.compile(
    r"Whenever (?:(?P<itself>~ or )?(?:an?|another) (?:nontoken )?(?P<entering>[^,]+?) you control"
    r"(?P<limit> (?:with|of) [^,]+?)? enters(?P<again> or attacks)?"
    r"|(?:you cast|a player casts) an? (?P<cast>[^.]+? spell(?: of the chosen type)?)), (?P<effect>.+)",
    re.DOTALL,
)
_NEVER_A_LAND = re.compile(r"\[?(?:Creature|Artifact|Enchantment|Aura|Equipment|Instant|Sorcery)")
"""One step stands for being cast and for entering, so a land drop would set off "a noncreature spell"."""
_GRANTED_MANA = re.compile(rf'(?:All )?(?P<who>[\w ]+?)(?: you control)? have "\{{T\}}: Add (?P<mana>{MANA})\."')
_REDUCTION = re.compile(
    r"(.*?[Ss]pells)(?: you cast)?((?: of the chosen type| with [^.]+)?) cost \{(\d)\} less to cast\."
)
_AURA_MANA = re.compile(
    rf"Whenever enchanted \w+ is tapped for mana, its controller adds an additional (?P<mana>{MANA})\."
)
_DOUBLING = re.compile(
    r"Whenever (?:you tap|a player taps) an? (land|Plains|Island|Swamp|Mountain|Forest) for mana, "
    r"(?:that player )?adds? (?:an additional \{(\w)\}|one mana of any type that land produced)\."
)
_EXTRA_LANDS = re.compile(
    rf"(?:You|Each player) may play ({NUMBER}) additional lands? on each of (?:your|their) turns\."
)


def _repeatable(reading: Reading, effect: str, ability: str) -> list[str]:
    """Steps that can stand after `each turn`, `whenever` or `pay`, where nothing is a cost."""
    trial = Reading(reading.types)
    found = [
        effects
        for effects in helpful_modes(trial, effect)
        if not effects.starts_with_a_price and CLUE not in effects.steps
    ]
    if found:
        reading.notes += trial.notes + (["its other modes"] if len(found) > 1 else [])
    return found[0].steps if found and "only once each turn" not in ability else []


def _is_one_of(reading: Reading, words: str) -> bool:
    among = card_set(words)
    return among is not None and set(among.strip("[]").split(" and ")) <= set(reading.types)


def _static(reading: Reading, ability: str) -> bool:
    if colour := re.search(r"enters, choose a color(?: other than (\w+))?\.", ability):
        reading.colours = "".join(letter for letter in "WUBRG" if COLOUR_NAMES[letter] != colour[1])
    if entering := how_it_enters(ability):
        reading.entering += entering.steps
        reading.notes += entering.notes if reading.is_land else []
    elif ability.startswith("~ doesn't untap during your untap step") or "put a storage counter on it" in ability:
        reading.taps_once = True
    elif (enchant := re.fullmatch(r"Enchant (land|Forest|creature|basic land)(?: you control)?", ability)) is not None:
        reading.entering.append(f"enchant {card_set(enchant[1])}")
    elif aura := _AURA_MANA.fullmatch(ability):
        reading.taps.append(Tap(mana_words(aura["mana"])))
    elif doubling := _DOUBLING.fullmatch(ability):
        # The lands that paid for it are spent, so it waits a turn.
        reading.taps.append(Tap(doubling[2] or "C", catches=f" per {card_set(doubling[1])}"))
        reading.entering.append(TAPPED)
        reading.notes.append("its mana on the turn that it enters" + ("" if doubling[2] else ", and its colours"))
    elif (granted := _GRANTED_MANA.fullmatch(ability)) and _is_one_of(reading, granted["who"]):
        reading.taps.append(Tap(mana_words(granted["mana"]), left_out="its mana by way of other cards"))
    elif lands := _EXTRA_LANDS.fullmatch(ability):
        reading.effects += ["extra land"] * number(lands[1])
        reading.each_turn += ["extra land"] * number(lands[1])
        reading.helps = True
    elif (less := _REDUCTION.fullmatch(ability)) and (among := card_set(less[1].replace("Spells", "spells") + less[2])):
        reading.reductions.append(f"{among} costs {less[3]} less")
    else:
        return False
    return True


def _entering(reading: Reading, ability: str) -> bool:
    match = ENTERS.fullmatch(ability)
    if match is None:
        return False
    text = match["effect"] or match["chapter"]
    if "\n•" in text:
        reading.modes = reading.modes or [effects.steps for effects in helpful_modes(reading, text)]
        return True
    effects = read_effects(text)
    if reading.is_land and text.startswith("sacrifice it. When you do, "):
        reading.paid = ["pay 0", *_repeatable(reading, text.partition(", ")[2], ability)]
        return True
    if effects is None or not effects.steps:
        return False
    reading.effects += effects.steps
    reading.helps |= effects.helps
    reading.note(effects, ability)
    if effects.helps and (match["again"] or match["chapters"]):
        reading.notes.append("doing it again later")
    return True


def _each_turn(reading: Reading, ability: str) -> bool:
    match = _EACH_TURN.fullmatch(ability)
    steps = _repeatable(reading, match[2].replace("that player ", "you "), ability) if match else []
    # Mana made outside the main phase is gone before it can be spent.
    if not (match and steps) or ("main" not in match[1] and any(step.startswith("add") for step in steps)):
        return False
    reading.each_turn += steps
    return True


def _whenever(reading: Reading, ability: str) -> bool:
    match = _WHENEVER.fullmatch(ability)
    if match is None or reading.triggered:
        return False
    among = card_set(match["cast"] or match["entering"] + (match["limit"] or ""))
    if among is None or (match["cast"] and not _NEVER_A_LAND.match(among)):
        return False
    if steps := _repeatable(reading, match["effect"], ability):
        verb = "is played" if re.search("Instant|Sorcery", among) else "enters"
        reading.triggered = [f"whenever {among} {verb}", *steps]
        reading.notes += left_out(match["effect"], "attacks") if match["again"] else []
        if match["itself"]:
            reading.effects, reading.helps = reading.effects + steps, True
    return bool(steps)


def _loyalty(reading: Reading, ability: str) -> bool:
    """The first ability that helps is used: each turn if it costs no loyalty, and once if it costs little."""
    match = _LOYALTY.fullmatch(ability)
    if match is None or "Planeswalker" not in reading.types or reading.helps:
        return False
    change = int(match[1].replace("−", "-"))
    steps = _repeatable(reading, match[2], ability) if change >= -2 else []
    reading.effects += steps
    reading.each_turn += steps if change >= 0 else []
    reading.notes += [_MORE_THAN_ONCE] if steps and change < 0 else []
    reading.helps = bool(steps)
    return bool(steps)


def _activated(reading: Reading, ability: str) -> bool:
    match = ACTIVATED.fullmatch(ability)
    if match is None:
        return False
    cost, effect = match[1].split(", "), match[2]
    if tap := read_tap(cost, effect, reading.types):
        reading.taps.append(tap)
        return True
    mana = [part for part in cost if re.fullmatch(MANA_COST, part)]
    leaves = "Sacrifice ~" in cost or "Exile ~" in cost
    is_simple = all(part in mana or re.fullmatch(r"\{T\}|Pay \d life|(?:Sacrifice|Exile) ~", part) for part in cost)
    # An ability that leaves the card in play is counted only where the card has nothing better to do.
    if not is_simple or reading.paid or not (leaves or not (reading.is_land or reading.taps or "Add " in effect)):
        return False
    steps = _repeatable(reading, effect, "")
    waits = "{T}" in cost and "Creature" in reading.types
    if steps and "{T}" in cost and not (mana or leaves or reading.each_turn):
        reading.each_turn += steps
        reading.effects += [] if waits or TAPPED in reading.entering else steps
        reading.helps |= not waits
    elif steps:
        reading.paid = [f"pay {short_cost(''.join(mana) or '0')}", *steps]
        reading.entering += [TAPPED] if waits and TAPPED not in reading.entering else []
        reading.notes += [] if leaves else [_MORE_THAN_ONCE]
    return bool(steps)


READERS = (_static, _entering, _each_turn, _whenever, _loyalty, _activated)
