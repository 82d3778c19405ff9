"""Put what was read of a face in the order that steps are written."""

from deckodds.cards.abilities.entering import TAPPED
from deckodds.cards.abilities.mana import CHOSEN_COLOUR
from deckodds.cards.abilities.reading import Reading


def ways_of(reading: Reading, always_tapped: bool) -> list[list[str]]:
    """The ways to play the face, but for those from the hand. `always_tapped`: a land's row already says so."""
    taps = [tap._replace(once=True) for tap in reading.taps] if reading.taps_once else reading.taps
    searches = any(step.startswith("search") for step in reading.effects + reading.paid)
    mana = list(dict.fromkeys(map(str, taps)))
    if reading.is_land and taps and all(tap.is_plain for tap in taps):
        mana = [f"taps for {' or '.join(tap.mana for tap in taps)}"] if searches else []
    elif all(tap.is_plain and tap.mana[0].isupper() for tap in taps) and len(taps) > 1:
        mana = [f"taps for {' or '.join(tap.mana for tap in taps)}"]
    entering = [step for step in reading.entering if step != TAPPED or searches or not always_tapped]
    entering = list(dict.fromkeys(entering))
    later = (["each turn", *reading.each_turn] if reading.each_turn else []) + reading.triggered + reading.paid
    lasting = mana + reading.reductions
    if not (reading.is_land or lasting or later):
        entering = [step for step in entering if "tapped" not in step]
        if not (reading.helps or reading.modes):
            return []
    ways = [reading.price + entering + lasting + mode + reading.effects + later for mode in reading.modes or [[]]]
    if any(CHOSEN_COLOUR in step for step in mana):
        ways = [[step.replace(CHOSEN_COLOUR, colour) for step in ways[0]] for colour in reading.colours]
    return [way for way in ways if way]
