"""A card's `does` as the ways to play it. Commas part steps, and semicolons part ways."""

import re
from collections.abc import Iterator
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, TypeGuard, TypeVar

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.steps.forms import FORMS
from deckodds.language.steps.text import ANY_CARD, FindSet, Step, StepText, masked, outside_brackets
from deckodds.model.abilities import (
    USE_UP,
    Ability,
    Become,
    Create,
    Effect,
    Grant,
    Move,
    On,
    Repeat,
    Token,
    Varying,
    Way,
)
from deckodds.model.condition import CardSet
from deckodds.model.deck import Card, Deck

Part = TypeVar("Part", Way, Ability)
_STORM = "storm"
_GONE = "That card is gone once it is paid for, so it cannot go on working. Put that step first, or use “add”."


def read_steps(text: str, find_set: FindSet) -> tuple[Way, ...]:
    """`find_set` turns the words for a set of cards into rows. Blank text has no ways."""
    if text.count(",") + text.count(";") >= limits.STEPS_A_CARD:
        raise DeckoddsError("too_large", f"A card may have {limits.STEPS_A_CARD} steps at most. Take some out.")
    ways = [re.sub(r"(?i)^\s*or\b", "", way) for way in outside_brackets(text, ";")]
    return tuple(_read_way(way, find_set) for way in ways if way.strip())


def _read_way(text: str, find_set: FindSet) -> Way:
    written = [" ".join(step.split()).removesuffix(".") for step in outside_brackets(text, ",") if step.strip()]
    way = _way([_step(step, find_set) for step in written if step.lower() != _STORM])
    if _STORM in map(str.lower, written):
        way = replace(way, play=replace(way.play, effects=(Repeat(way.play.effects, Varying(On("cast"))),)))
    return way


def _step(text: str, find_set: FindSet) -> Step:
    shown = masked(text)
    for form in FORMS:
        if match := form.pattern.fullmatch(shown):
            parts = {name: text[slice(*match.span(name))] for name in match.groupdict()}
            return form.build(StepText(parts, find_set, lambda inner: _read_way(inner, find_set)))
    raise DeckoddsError("bad_input", f"{quoted(text)} is not a step that we can read. Did you mean {_nearest(text)}?")


def _nearest(text: str) -> str:
    from rapidfuzz import fuzz

    typed = text.lower()[:100]

    def likeness(example: str) -> float:
        return 2 * fuzz.ratio(typed.partition(" ")[0], example.lower().partition(" ")[0]) + fuzz.ratio(typed, example)

    return quoted(max((form.example for form in FORMS), key=likeness))


def _way(steps: list[Step]) -> Way:
    way = Way()
    later: list[Ability] = []
    for step in steps:
        if isinstance(step, Way):
            if (way.cycles or any(map(_is_given_up, later))) and (step.reductions or step.mana_abilities):
                raise DeckoddsError("bad_input", _GONE)
            way = _joined(way, step)
        elif isinstance(step, Ability):
            later.append(step)
        elif later:
            later[-1] = _joined(later[-1], Ability(tuple(step)))
        else:
            is_first = not (way.lasts or way.play.effects or way.play.further_costs)
            costs = tuple(filter(_can_be_a_cost, step)) if is_first else ()
            play = Ability(further_costs=costs) if len(costs) == len(step) else Ability(tuple(step))
            way = replace(way, play=_joined(way.play, play))
    return replace(way, abilities=(*way.abilities, *(each for each in later if each.effects or not each.trigger)))


def _joined(whole: Part, part: Part) -> Part:
    """With each field that the part sets. Plain tuples and sets grow, and any other value is replaced."""
    changes: dict[str, Any] = {}
    for field in fields(part):
        old, new = getattr(whole, field.name), getattr(part, field.name)
        if isinstance(new, Ability):
            changes[field.name] = _joined(old, new)
        elif new != field.default:
            changes[field.name] = old + new if type(new) is tuple else old | new if type(new) is frozenset else new
    return replace(whole, **changes)


def _can_be_a_cost(move: Effect) -> TypeGuard[Move]:
    """A discard or a sacrifice of so many cards."""
    return (
        isinstance(move, Move)
        and move.source in ("hand", "play")
        and move == Move(move.source, "graveyard", move.amount, move.among)
        and isinstance(move.amount, int)
        and move.amount <= limits.STEP_NUMBER
    )


def _is_given_up(ability: Ability) -> bool:
    """By `pay`."""
    return USE_UP in ability.further_costs and not (ability.is_instant or ability.must_be_ready)


@lru_cache(maxsize=1024)
def ways_without_a_deck(does: str) -> tuple[Way, ...]:
    """With no deck, so that each set is only its words. Steps that cannot be read do nothing."""
    try:
        return read_steps(does, lambda words: CardSet(0, ANY_CARD if words.lower() == ANY_CARD else words))
    except DeckoddsError:
        return ()


def extra_rows(deck: Deck) -> tuple[Card, ...]:
    """The rows that a played deck gains: faces with types of their own, and tokens. Their steps are not yet read."""
    cards = deck.cards + deck.commanders
    tokens = list(dict.fromkeys(token for card in cards for token in _tokens(card.does or "")))
    for token in tokens:
        tokens += [inner for inner in dict.fromkeys(_tokens(token.does)) if inner not in tokens]
    return (*(face for row, card in enumerate(cards) for face in _faces(card, row)), *map(_row_of, tokens))


def _tokens(does: str) -> Iterator[Token]:
    # Most cards make none, and reading all their steps would add half to the time that a deck takes to prepare.
    if re.search("make|become|treasure", does, re.I):
        for way in ways_without_a_deck(does):
            yield from _tokens_of(way)


def _tokens_of(way: Way) -> Iterator[Token]:
    for effect in (*way.grants, *way.all_effects):
        match effect:
            case Create(Token() as token) | Become(Token() as token):
                yield token
            case Grant(gift=gift):
                yield from _tokens_of(gift)


def _row_of(token: Token) -> Card:
    return Card(
        token.name,
        0,
        token.types,
        does=token.does,
        printed_value=0,
        printed_colours=token.colours,
        power=token.power,
        toughness=token.toughness,
        token=token,
    )


def _faces(card: Card, row: int) -> Iterator[Card]:
    face = Card(card.name, 0, aliases=card.aliases, produces=card.produces, face_of=row)
    if card.is_modal:
        yield replace(face, types=("Land",), printed_value=0)
    if "as " in (card.does or "").lower():
        halves = {way.types: way.play.cost or card.cost for way in ways_without_a_deck(card.does or "") if way.types}
        yield from (replace(face, types=types, cost=cost) for types, cost in halves.items())
