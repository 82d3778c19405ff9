"""A card's `does` as the ways to play it. Commas part steps, and semicolons part ways."""

import re
from dataclasses import replace
from functools import lru_cache

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.card_set import CardSet
from deckodds.model.steps import Discard, Effect, Reduction, Sacrifice, TapsFor, Way
from deckodds.query.step_forms import ANY_CARD, FORMS, FindSet, Later, Setting, Step, StepText, outside_brackets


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
    way, timing = Way(), "effects"
    for step in steps:
        if isinstance(step, Later):
            if way.pay or getattr(way, step.timing):
                message = "“pay”, “each turn” and “whenever” may each stand once, and “pay” last. Take one out."
                raise DeckoddsError("bad_input", message)
            way, timing = replace(way, **step.fields), step.timing
        elif isinstance(step, Setting):
            way = replace(way, **step.fields)
        elif isinstance(step, TapsFor | Reduction):
            way = _lasting(way, step, timing)
        else:
            way = _then(way, step, timing)
    return way


def _lasting(way: Way, step: TapsFor | Reduction, timing: str) -> Way:
    if timing == "once_paid" or way.cycles:
        message = (
            "That card is gone once it is paid for, so it cannot go on working. Put that step first, or use “add”."
        )
        raise DeckoddsError("bad_input", message)
    if isinstance(step, TapsFor):
        return replace(way, taps=(*way.taps, step))
    return replace(way, reductions=(*way.reductions, step))


def _then(way: Way, effect: Effect, timing: str) -> Way:
    comes_first = timing == "effects" and not (way.effects or way.taps or way.reductions or way.extra_cost)
    if comes_first and isinstance(effect, Discard | Sacrifice):
        return replace(way, extra_cost=effect)
    return replace(way, **{timing: (*getattr(way, timing), effect)})  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def ways_without_a_deck(does: str) -> tuple[Way, ...]:
    """With no deck, so that each set is only its words. Steps that cannot be read do nothing."""
    try:
        return read_steps(does, lambda words: CardSet(0, ANY_CARD if words.lower() == ANY_CARD else words))
    except DeckoddsError:
        return ()
