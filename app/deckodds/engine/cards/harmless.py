"""What need not be tracked: life that a deck cannot run out of, and untapping a source that is not worth it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from deckodds.engine.cards.needs import Needs
from deckodds.engine.cards.parts import every, touched_in, union_of
from deckodds.engine.cards.spelling import with_ways
from deckodds.model.abilities import (
    IT,
    ITSELF,
    USE_UP,
    Ability,
    Add,
    Boost,
    CardsIn,
    Choose,
    Modify,
    Move,
    On,
    Repeat,
    Way,
    mana_made,
)
from deckodds.model.condition import Cast, Question
from deckodds.model.deck import Card, Deck
from deckodds.model.game import Deal
from deckodds.model.mana import Cost

LIFE_A_SYMBOL = 2

_FROZEN = Boost(ITSELF, "frozen")
_UNTAP_IT = Modify(CardsIn("play", only=IT | {"tapped"}), "tapped", -1)


def phyrexian(cost: Cost | None) -> list[str]:
    return [symbol for symbol in cost.symbols if symbol.endswith("/P")] if cost else []


def _lost(part: Way) -> float:
    losses = [add.amount for add in every(Add, [part]) if add.resource == "life"]
    lost = sum(max(0, -each) if isinstance(each, int) else math.inf if each.negated else 0 for each in losses)
    lost += LIFE_A_SYMBOL * sum(len(phyrexian(cost)) for cost in every(Cost, [part]))
    return math.inf if lost and every(Repeat, [part]) else lost


def _is_once(ability: Ability) -> bool:
    return any(isinstance(cost, Move) and "it" in cost.only for cost in ability.further_costs)


def _is_each_turn(ability: Ability) -> bool:
    timely = ability.trigger and ability.trigger.event in ("upkeep", "turn", "combat", "second main", "end")
    return bool(timely or ability.taps or ability.once_a_turn or ability.is_loyalty)


def _most_lost(card: Card, way: Way, turns: float, is_untapped: bool) -> float:
    """By one copy, that is in play for so many turns."""
    lost = _lost(Way(way.play, castings=way.castings)) + LIFE_A_SYMBOL * len(phyrexian(card.cost)) * way.is_cast
    lost *= 1 + any(casting.zone == "graveyard" for casting in way.castings)
    tapping = 0.0
    for ability in way.abilities:
        if own := _lost(Way(ability)):
            if _is_once(ability):
                lost += own
            elif ability.taps:
                tapping = max(tapping, math.inf if is_untapped else own * turns)
            else:
                lost += own * turns if _is_each_turn(ability) else math.inf
    return lost + tapping


def _brings_lands(given: Iterable[Way]) -> int:
    ways = list(given)
    return sum(move.target == "play" for move in every(Move, ways)) + sum(
        add.resource == "land drops" for add in every(Add, ways)
    )


def could_run_out_of_life(deck: Deck, deal: Deal, turns: int, questions: Sequence[Question]) -> bool:
    """By a bound: every spell is cast, and the dearest lands are played as early as they can be."""
    rows = {row: card for row, card in enumerate(deck.every_row) if card.have or row >= len(deck.cards)}
    ways = [way for card in rows.values() for way in card.ways]
    untapped = union_of(own for each, own in touched_in(deck) if isinstance(each, Modify) and each.change == "tapped")
    longest = math.inf if Add("extra turns") in every(Add, ways) else turns

    def most_lost(row: int, as_land: bool, stay: float) -> float:
        own = [way for way in rows[row].ways if way.as_land == as_land]
        return max((_most_lost(rows[row], way, stay, bool(untapped >> row & 1)) for way in own), default=0)

    asked = [leaf.cost for question in questions for leaf in question.leaves() if isinstance(leaf, Cast)]
    lost = float(LIFE_A_SYMBOL * max((len(phyrexian(cost)) for cost in asked), default=0))
    for row, card in rows.items():
        if most := most_lost(row, False, longest):
            lost += most * (math.inf if card.token else max(1, card.have))
    lands = [row for row, card in rows.items() if most_lost(row, True, 1) for _ in range(card.have)]
    early = sum(
        card.in_play + card.have * _brings_lands(way for way in card.ways if not way.as_land) for card in rows.values()
    )
    a_turn = 1 + max((_brings_lands([way]) for way in ways if way.as_land), default=0)
    stays = [longest] * early + [longest - place // a_turn for place in range(turns * a_turn)]
    for stay in stays[: len(lands)]:
        costs = {row: most_lost(row, True, stay) for row in set(lands)}
        dearest = max(costs, key=costs.__getitem__)
        lost += costs[dearest]
        lands.remove(dearest)
        if lost >= deal.game.life:
            break
    return lost >= deal.game.life


def with_one_shots(deck: Deck, needs: Needs, upkeeps: int) -> Deck:
    """`upkeeps` are those in which a card can be in play. Untapping at a loss only stores mana for a later turn."""
    if not any(_FROZEN in way.boosts for card in deck.every_row for way in card.ways):
        return deck
    untapped = union_of(rows for each, rows in touched_in(deck) if isinstance(each, Modify) and each != _UNTAP_IT)
    noticed = untapped | needs.in_play | needs.in_graveyard | needs.leaving

    def simplified(way: Way) -> Way:
        if way.boosts != (_FROZEN,) or way.as_land or len(way.mana_abilities) != 1:
            return way
        [tap] = way.mana_abilities
        others = [each for each in way.abilities if each is not tap]
        if tap.further_costs or not all(upkeeps < 2 and _untaps_at_a_loss(each, tap) for each in others):
            return way
        return replace(way, boosts=(), abilities=(replace(tap, further_costs=(USE_UP,)),))

    return with_ways(deck, lambda row, card: card.ways if noticed >> row & 1 else tuple(map(simplified, card.ways)))


def _untaps_at_a_loss(ability: Ability, tap: Ability) -> bool:
    match ability:
        case Ability((Choose((Ability((effect,), cost=cost), _)),), On("upkeep")) if effect == _UNTAP_IT and cost:
            return mana_made(tap).times == 1 and cost.mana_value > max(map(len, mana_made(tap).mana))
    return False
