"""Put what was read of a face in the order that steps are written."""

from deckodds.cards.abilities.effects import CLUE
from deckodds.cards.abilities.entering import TAPPED
from deckodds.cards.abilities.mana import CHOSEN_COLOUR, Tap
from deckodds.cards.abilities.reading import Reading


def ways_of(reading: Reading, always_tapped: bool) -> list[list[str]]:
    """The ways to play the face, but for those from the hand. `always_tapped`: a land's row already says so."""
    searches = any(step.startswith("search") for step in reading.effects + reading.paid)
    mana = _mana_steps(reading, searches)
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
    return [way for way in map(_with_clue_last, ways) if way]


def _with_clue_last(way: list[str]) -> list[str]:
    """The card stands in for its one Clue. It can wait to be paid for only once."""
    steps = [step for step in way if step != CLUE]
    return steps if steps == way or any(step.startswith("pay") for step in steps) else [*steps, "pay 2", "draw 1"]


def _mana_steps(reading: Reading, searches: bool) -> list[str]:
    """A land with no mana step makes its colours every turn, unless it searches. Most need none."""
    taps = reading.taps
    if reading.is_land and reading.has_unread_mana and not taps:
        taps = [Tap("C")]
    if reading.taps_once:
        taps = [tap._replace(once=True) for tap in taps]
    if all(tap.is_plain for tap in taps):
        if reading.is_land and not (searches or reading.has_unread_mana):
            return []
        if taps and all(tap.mana[0].isupper() for tap in taps):
            taps = [Tap(" or ".join(tap.mana for tap in taps))]
    return list(dict.fromkeys(map(str, taps)))
