"""A card's `does` as the ways to play it. Commas part steps, and semicolons part ways."""

import re
from dataclasses import replace
from functools import lru_cache

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.abilities import Ability, Check, Effect, Move, Reduction, Way
from deckodds.model.card_set import CardSet
from deckodds.query.step_forms import ANY_CARD, FORMS, FindSet, Setting, Step, StepText, outside_brackets


def read_steps(text: str, find_set: FindSet) -> tuple[Way, ...]:
    """`find_set` turns the words for a set of cards into rows. Blank text has no ways."""
    if not text.strip():
        return ()
    ways = [re.sub(r"(?i)^\s*or\b", "", way) for way in outside_brackets(text, ";")]
    written = [[step for step in outside_brackets(way, ",") if step.strip()] for way in ways if way.strip()]
    if sum(map(len, written)) > limits.STEPS_A_CARD:
        raise DeckoddsError("too_large", f"A card may have {limits.STEPS_A_CARD} steps at most. Take some out.")
    return tuple(_way([_step(" ".join(step.split()), find_set) for step in steps]) for steps in written)


def _step(text: str, find_set: FindSet) -> Step:
    text = text.removesuffix(".")
    for form in FORMS:
        if match := form.pattern.fullmatch(text):
            return form.build(StepText(match, find_set))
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
        if isinstance(step, Setting):
            way = replace(way, play=replace(way.play, **step.play), **step.way)
        elif isinstance(step, Check):
            way = replace(way, play=replace(way.play, checks=(*way.play.checks, step)))
        elif isinstance(step, list) and later:
            later[-1] = _then(later[-1], step)
        elif isinstance(step, list):
            is_first = not (way.lasts or way.play.effects or way.play.further_costs)
            costs = tuple(effect for effect in step if is_first and isinstance(effect, Move) and _can_be_a_cost(effect))
            way = replace(way, play=replace(way.play, further_costs=costs) if costs else _then(way.play, step))
        elif isinstance(step, Reduction) or step.is_mana:
            way = _lasting(way, step, is_gone=way.cycles or _is_paid_for(later))
        elif _is_paid_for(later) or any(_event(each) == _event(step) and each.effects for each in later):
            message = "“pay”, “each turn” and “whenever” may each stand once, and “pay” last. Take one out."
            raise DeckoddsError("bad_input", message)
        else:
            later.append(step)
    return replace(way, abilities=(*way.abilities, *(each for each in later if each.effects or not each.trigger)))


def _then(ability: Ability, effects: list[Effect]) -> Ability:
    return replace(ability, effects=(*ability.effects, *effects))


def _can_be_a_cost(move: Move) -> bool:
    """A discard or a sacrifice of so many cards."""
    return move.source in ("hand", "play") and move.target == "graveyard" and isinstance(move.amount, int)


def _event(ability: Ability) -> str | None:
    return ability.trigger.event if ability.trigger else None


def _is_paid_for(later: list[Ability]) -> bool:
    return any(ability.trigger is None for ability in later)


def _lasting(way: Way, step: Ability | Reduction, is_gone: bool) -> Way:
    if is_gone:
        message = (
            "That card is gone once it is paid for, so it cannot go on working. Put that step first, or use “add”."
        )
        raise DeckoddsError("bad_input", message)
    if isinstance(step, Ability):
        return replace(way, abilities=(*way.abilities, step))
    return replace(way, reductions=(*way.reductions, step))


@lru_cache(maxsize=1024)
def ways_without_a_deck(does: str) -> tuple[Way, ...]:
    """With no deck, so that each set is only its words. Steps that cannot be read do nothing."""
    try:
        return read_steps(does, lambda words: CardSet(0, ANY_CARD if words.lower() == ANY_CARD else words))
    except DeckoddsError:
        return ()
