"""A played game as lines that a player can follow."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckodds.language.words import listed
from deckodds.model.deck import OTHER
from deckodds.model.results import Event, GameLog, Happening

_VERBS: dict[Happening, str] = {
    "mulligan": "Mulligan a hand of {cards}",
    "keep": "Keep {cards}",
    "draw": "Draw {cards}",
    "land": "Play {cards}",
    "cast": "Cast {cards}",
    "cycle": "Cycle {cards}",
    "pay": "Use {cards}",
    "goal": "Cast {cards}",
    "mana": "Make mana",
    "use": "Use {cards}",
    "trigger": "{cards} triggers",
    "token": "Make {cards}",
    "attack": "Attack with {cards}",
    "mill": "Mill {cards}",
    "bury": "Put {cards} into the graveyard",
    "exile": "Exile {cards}",
    "dies": "Put {cards} into the graveyard",
    "untap": "Untap {cards}",
    "win": "You win",
    "lose": "You lose",
    "see": "Look at {cards}",
    "take": "Take {cards}",
    "find": "Search for {cards}",
    "into play": "Put {cards} into play",
    "to top": "Put {cards} on top",
    "to bottom": "Put {cards} on the bottom",
    "to hand": "Return {cards} to hand",
    "discard": "Discard {cards}",
    "sacrifice": "Sacrifice {cards}",
    "banish": "Exile {cards} from the top",
    "shuffle": "Shuffle",
}


class TurnWords(NamedTuple):
    title: str
    lines: list[str]
    """Costs and mana stand in braces."""
    hand: str
    in_play: str


def describe_game(log: GameLog, is_magic: bool = True) -> list[TurnWords]:
    return [
        TurnWords(
            f"Turn {turn.turn}" if turn.turn else "Opening hand",
            [_line(event, is_magic) for event in turn.events],
            counted_names(turn.hand),
            counted_names(turn.in_play),
        )
        for turn in log.turns
    ]


def counted_names(names: Sequence[str]) -> str:
    """As in "2 Forest, Sol Ring and 3 other cards"."""
    copies = Counter(names)
    others = copies.pop(OTHER, 0)
    parts = [name if count == 1 else f"{count} {name}" for name, count in copies.items()]
    if others:
        parts.append("one other card" if others == 1 else f"{others} other cards")
    return listed(parts) or "nothing"


def _line(event: Event, is_magic: bool) -> str:
    if event.what == "goal" and not event.cards:
        return f"Pay {event.detail}."
    if event.what == "mana":
        return f"Make {event.detail or 'mana'}{f' with {counted_names(event.cards)}' if event.cards else ''}."
    if event.what in ("damage", "life"):
        change, _, total = event.detail.partition(", ")
        if event.what == "damage":
            return f"Deal {change} damage{'' if total == change else f' ({total} in all)'}."
        return f"{'Lose' if change.startswith('-') else 'Gain'} {change.lstrip('+-')} life (now {total})."
    if event.what == "become":
        return f"{' becomes '.join(event.cards)}."
    verb = "Play {cards}" if event.what == "cast" and not is_magic else _VERBS[event.what]
    verb = verb.removesuffix("s") if event.what == "trigger" and event.cards[1:] else verb
    text = verb.format(cards=counted_names(event.cards))
    if event.what == "shuffle" and event.cards:
        text += f" {counted_names(event.cards)} into the deck"
    if event.detail == "tapped":
        text += ", tapped"
    elif event.detail and event.detail != "{0}" and event.what != "land":
        text += f" for {event.detail}"
    return f"{text}."
