"""Best play reads the kernel's abilities, but takes only those that its pruning is known to be sound for.

The pruning takes a step that it has no word for to be harmless, which a graveyard or a count of spells would make
false. So each shape is matched in full here, and any other is refused. `auto` then simulates.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

from deckodds.engine.best import steps
from deckodds.engine.rules.plays import Play
from deckodds.errors import DeckoddsError
from deckodds.model.abilities import (
    TREASURE,
    USE_UP,
    WHOLE_HAND,
    Ability,
    Add,
    AddMana,
    CardsIn,
    Check,
    Create,
    Effect,
    Move,
    On,
    Shuffle,
    Varying,
    Way,
)
from deckodds.model.card_set import CardSet

_FIRST_PLAY, _BEFORE_DRAWING = Check("plays", 0, 0), Check("cards drawn", 0, 0)
_FIXED: dict[Effect, steps.Effect] = {
    Move("hand", "graveyard", WHOLE_HAND): steps.DiscardHand(),
    Shuffle(): steps.Shuffle(),
    Add("land drops"): steps.ExtraLand(),
    Add("draw bans"): steps.NoMoreDraws(),
}
_OF_ANY_CARDS: dict[tuple[str, str], Callable[[int], steps.Effect]] = {
    ("top", "hand"): steps.Draw,
    ("top", "exile"): steps.Banish,
    ("hand", "top"): steps.PutBack,
}


def _refuse() -> NoReturn:
    message = "One of these cards does something that cannot be worked out exactly. Have the question simulated."
    raise DeckoddsError("too_complex", message, "question")


def sound_way(play: Play) -> steps.SoundWay:
    way, own = play.way, play.way.play
    used_up = (replace(USE_UP, target="graveyard") if play.how == "land" else USE_UP,)
    paid = [
        each for each in way.abilities if each == Ability(each.effects, None, each.cost, True, used_up) and each.cost
    ]
    triggered = [each for each in way.abilities if each == Ability(each.effects, each.trigger) and each.trigger]
    each_turn = [each for each in triggered if each.trigger == On("turn")]
    watching = [each for each in triggered if each.trigger and each.trigger.event == "arrival" and each.trigger.among]
    # Built field by field, so that a field which is added to the model later is refused and not passed over.
    known_play = Ability(own.effects, None, own.cost, False, own.further_costs[:1], own.checks, own.once_a_turn)
    entering = way.enters_tapped, way.untapped_if, way.host
    known = Way(known_play, way.cycles, way.as_land, way.abilities, way.reductions, *entering)
    if way != known or not set(own.checks) <= {_FIRST_PLAY, _BEFORE_DRAWING}:
        _refuse()
    if len(paid[:1] + each_turn[:1] + watching[:1]) + len(way.mana_abilities) != len(way.abilities):
        _refuse()
    extra_cost = next(iter(_steps(own.further_costs)), None)
    if not isinstance(extra_cost, steps.Discard | steps.Sacrifice | None):
        _refuse()
    return steps.SoundWay(
        extra_cost=extra_cost,
        effects=_steps(own.effects),
        taps=tuple(_tap(ability, used_up) for ability in way.mana_abilities),
        reductions=way.reductions,
        enters_tapped=way.enters_tapped,
        untapped_if=_having(way.untapped_if) if way.untapped_if else None,
        enchants=way.host,
        pay=paid[0].cost if paid else None,
        once_paid=_steps(paid[0].effects) if paid else (),
        each_turn=_steps(each_turn[0].effects) if each_turn else (),
        whenever=next((each.trigger.among for each in watching if each.trigger), None),
        triggered=_steps(watching[0].effects) if watching else (),
        once_a_turn=own.once_a_turn,
        first_play=_FIRST_PLAY in own.checks,
        before_drawing=_BEFORE_DRAWING in own.checks,
    )


def _having(check: Check) -> steps.Having:
    match check:
        case Check(CardsIn("play" | "hand" as where, CardSet() as among), low, high):
            return steps.Having(among, low, high, where == "hand")
    _refuse()


def _tap(ability: Ability, used_up: tuple[Move]) -> steps.TapsFor:
    match ability:
        case Ability((AddMana(mana, times, only_for),), None, cost, True, costs, checks, False) if costs in (
            (),
            used_up,
        ):
            per = times.of.among if isinstance(times, Varying) and isinstance(times.of, CardsIn) else None
            if times == (Varying(CardsIn("play", per)) if per else 1):
                return steps.TapsFor(mana, bool(costs), cost, tuple(map(_having, checks)), per, only_for)
    _refuse()


def _steps(effects: tuple[Effect, ...]) -> tuple[steps.Effect, ...]:
    found: list[steps.Effect] = []
    for effect, following in zip(effects, (*effects[1:], None), strict=False):
        if effect == Shuffle(optional=True) and found and isinstance(found[-1], steps.Reorder):
            found[-1] = replace(found[-1], may_shuffle=True)
        elif (effect, following) == (Move("hand", "library", WHOLE_HAND), Shuffle()):
            found.append(steps.ShuffleHand())
        else:
            found.append(_FIXED.get(effect) or _step(effect))
    return tuple(found)


def _step(effect: Effect) -> steps.Effect:
    match effect:
        case AddMana(mana, 1, None):
            return steps.AddMana(mana)
        case Create(token, int(count)) if token == TREASURE:
            return steps.MakeTreasure(count)
        case Move("top", "hand", Varying(CardsIn("hand", None), -1, size), None, False, False, False, 0):
            return steps.DrawUntil(size)
        case Move(source, target, int(count), None, False, False, False, 0):
            if (source, target) in _OF_ANY_CARDS:
                return _OF_ANY_CARDS[source, target](count)
        case Move("top", "bottom" | "graveyard" as away, most, None, True, False, False, cards, "top") if most == cards:
            return steps.Scry(cards, banishes=away == "graveyard")
        case Move("top", "top", 0, None, True, False, False, cards, "top"):
            return steps.Reorder(cards)
        case Move("top", "hand", int(take), CardSet() as among, True, False, False, cards, "bottom" | "exile") if cards:
            return steps.Look(cards, take, among, banishes=effect.rest == "exile")
        case Move(
            "library", "hand" | "top" | "play" | "graveyard" as to, 1, CardSet() as among, True, tapped, False, 0
        ):
            return steps.Search(among, "play tapped" if tapped and to == "play" else to)
        case Move("hand", "play", 1, CardSet() as among, True, tapped, False, 0):
            return steps.PutIntoPlay(among, tapped)
        case Move("hand" | "play" as source, "graveyard", int(count), CardSet() as among, False, False, False, 0):
            return steps.Discard(count, among) if source == "hand" else steps.Sacrifice(count, among)
        case Move("play", "hand", 1, CardSet() as among, False, False, False, 0):
            return steps.ReturnToHand(among)
    _refuse()
