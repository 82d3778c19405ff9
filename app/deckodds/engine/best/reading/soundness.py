"""Best play reads the kernel's abilities, but takes only those that its pruning is known to be sound for.

The pruning takes a step that it has no word for to be harmless, which a graveyard or a count of spells would make
false. So each shape is matched in full here, and any other is refused. `auto` then simulates.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any, NoReturn

from deckodds.budget import Budget
from deckodds.engine.best.values import steps
from deckodds.engine.cards.needs import asks_of_the_board, rows_to_cast
from deckodds.engine.cards.parts import every, face_row, rows_of, token_row, union_of
from deckodds.engine.cards.plays import WayToPlay, is_permanent, plays_of, plays_to_cast, plays_to_enter
from deckodds.engine.cards.pruning import pruned
from deckodds.errors import DeckoddsError
from deckodds.model.abilities import (
    ALL,
    ITSELF,
    TREASURE,
    USE_UP,
    WHOLE_HAND,
    Ability,
    Add,
    AddMana,
    Boost,
    CardsIn,
    Check,
    Create,
    Effect,
    Move,
    On,
    Reduction,
    Shuffle,
    Varying,
    Way,
)
from deckodds.model.condition import CardSet, Cast, Question, Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.mana import FREE

_FIRST_PLAY, _BEFORE_DRAWING = Check("plays", 0, 0), Check("cards drawn", 0, 0)
_FIXED: dict[Effect, steps.Effect] = {
    Move("hand", "graveyard", WHOLE_HAND): steps.DiscardHand(),
    Shuffle(): steps.ShuffleLibrary(),
    Add("land drops"): steps.ExtraLand(),
    Add("draw bans"): steps.NoMoreDraws(),
}
_OF_ANY_CARDS: dict[tuple[str, str], Callable[[int], steps.Effect]] = {
    ("top", "hand"): steps.Draw,
    ("top", "exile"): steps.Banish,
    ("hand", "top"): steps.PutBack,
}


def refuse() -> NoReturn:
    message = "One of these cards does something that cannot be worked out exactly. Have the question simulated."
    raise DeckoddsError("too_complex", message, "question")


class SoundDeck:
    """A deck that is pruned for a question, with the checks that no one card's steps can settle."""

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        if asks_of_the_board(question) or deal.own_starts or deal.start.swaps_a_card:
            refuse()
        self.deck, needs = deck, _ = pruned(deck, deal, [question], budget)
        rows = range(len(deck.cards) + len(deck.commanders))
        ways = [way for row in rows for way in deck.every_row[row].ways]
        entering = union_of(rows_of(move.among) for move in every(Move, ways) if move.target == "play")
        entering |= union_of(1 << row for row, card in enumerate(deck.cards) if card.in_play)
        self._entering = entering
        self.entries = [plays_to_enter(deck, row) if entering >> row & 1 else () for row in rows]
        self._tokens = union_of(1 << token_row(deck, each.token) for each in every(Create, ways) if each.token)
        self._faces = {row: face_row(deck, row, Way(as_land=True)) for row in rows if deck.every_row[row].is_modal}
        self._spells = needs.goals | union_of(
            1 << row for row in self._faces if any(each.how == "spell" for each in plays_of(deck, row, deal.game))
        )
        turns = max(deal.deadline_of(leaf).number for leaf in question.leaves()) if question.leaves() else 0
        library = sum(card.in_library for card in deck.cards) + deal.hand_size * deal.is_midgame
        runs_dry = deal.game.is_magic and turns and deal.seen_by(turns) > library
        if (
            "life" in needs.topics
            or runs_dry
            or any(entering >> row & 1 and not deck.every_row[row].in_play for row in self._faces)
        ):
            refuse()
        for cast in (leaf for leaf in question.leaves() if isinstance(leaf, Cast) and leaf.if_held):
            for play in (
                play for row in members(rows_to_cast(cast, deck)) for play in plays_to_cast(deck, row, cast.cost)
            ):
                has_own_terms = play.way.helpers or any(not each.among for each in play.way.reductions)
                if has_own_terms or play.face is not None or (play.cost != cast.cost and play.zone == "hand"):
                    refuse()
        self._check_the_order(ways)

    def in_play(self, rows: Rows) -> Rows:
        """The search knows no tokens, and takes a modal card in play for its land."""
        if rows & self._tokens:
            refuse()
        for row, face in self._faces.items():
            if rows >> row & 1 != rows >> face & 1:
                rows = refuse() if self._spells >> row & 1 else rows ^ 1 << row
        return rows

    def _check_the_order(self, ways: list[Way]) -> None:
        """The search does a card's own steps before the triggers that it sets off. By the rules you order them."""

        def is_more_than(effects: tuple[Effect, ...], draws: bool) -> bool:
            return not all(
                isinstance(each, AddMana | Create) or (draws and getattr(each, "draws", False)) for each in effects
            )

        watching = [each for way in ways for each in way.abilities if each.trigger and each.trigger.event == "arrival"]
        own = [
            (1 << row, way.play.effects)
            for row, card in enumerate(self.deck.every_row)
            for way in card.ways
            if way.play.effects and (is_permanent(card, way) or self._entering >> row & 1)
        ]
        watched = [(rows_of(each.trigger.among), each.effects) for each in watching if each.trigger]
        for (mine, first), (theirs, second) in product(own, watched):
            if mine & theirs and is_more_than(second, False) and is_more_than(first + second, True):
                refuse()
        eventful = union_of(rows for rows, effects in own + watched if is_more_than(effects, False))
        for ability in every(Ability, ways):
            if any(
                isinstance(each, Move) and each.target == "play" and rows_of(each.among) & eventful
                for each in ability.effects[:-1]
            ):
                refuse()


def _is_given_up(ability: Ability, play: WayToPlay, used_up: tuple[Move]) -> bool:
    """As by `pay`, which needs the card untapped but has no summoning sickness."""
    needs_no_tap = not ability.taps and not (play.way.mana_abilities or play.way.enters_tapped or play.way.untapped_if)
    is_alike = needs_no_tap or (ability.taps and not (ability.must_be_ready and play.must_wait))
    terms = replace(ability, taps=False, must_be_ready=False, is_instant=False)
    return is_alike and terms == Ability(ability.effects, None, ability.cost, False, used_up)


def sound_way(play: WayToPlay) -> steps.SoundWay:
    way, own = play.way, play.way.play
    used_up = (replace(USE_UP, target="graveyard") if play.how == "land" else USE_UP,)
    paid = [each for each in way.abilities if _is_given_up(each, play, used_up)]
    triggered = [each for each in way.abilities if each == Ability(each.effects, each.trigger) and each.trigger]
    each_turn = [each for each in triggered if each.trigger == On("turn")]
    watching = [
        each
        for each in triggered
        if each.trigger and each.trigger == On("arrival", each.trigger.among) and each.trigger.among
    ]
    # Built field by field, so that a field which is added to the model later is refused and not passed over.
    known_play = Ability(own.effects, None, own.cost, False, own.further_costs[:1], own.checks, own.once_a_turn)
    entering = way.enters_tapped, way.untapped_if, way.host
    reductions = tuple(
        Reduction(each.among, each.less)
        for each in way.reductions
        if each.among and isinstance(each.less, int) and each.less >= 0
    )
    haste = tuple(each for each in way.boosts if each == Boost(ITSELF, "haste"))
    known = Way(known_play, way.cycles, way.as_land, way.abilities, reductions, *entering, haste, is_cast=way.is_cast)
    if way != known or play.zone != "hand" or not set(own.checks) <= {_FIRST_PLAY, _BEFORE_DRAWING}:
        refuse()
    if len(paid[:1] + each_turn[:1] + watching[:1]) + len(way.mana_abilities) != len(way.abilities):
        refuse()
    extra_cost = next(iter(_steps(own.further_costs)), None)
    if not isinstance(extra_cost, steps.Discard | steps.Sacrifice | None):
        refuse()
    return steps.SoundWay(
        extra_cost=extra_cost,
        effects=_steps(own.effects),
        taps=tuple(_tap(ability, used_up) for ability in way.mana_abilities),
        reductions=way.reductions,
        enters_tapped=way.enters_tapped,
        untapped_if=_having(way.untapped_if) if way.untapped_if else None,
        enchants=way.host,
        pay=paid[0].cost or FREE if paid else None,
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
        case Check(CardsIn("play" | "hand" as where, CardSet() as among, only, None), low, high) if only == {"other"}:
            return steps.Having(among, low, high, where == "hand")
    refuse()


def _tap(ability: Ability, used_up: tuple[Move]) -> steps.TapsFor:
    match ability:
        case Ability(
            (AddMana(mana, times, only_for),), None, cost, True, costs, checks, False, True, True, False, False, "play"
        ) if costs in (
            (),
            used_up,
        ):
            per = times.of.among if isinstance(times, Varying) and isinstance(times.of, CardsIn) else None
            if times == (Varying(CardsIn("play", per)) if per else 1):
                return steps.TapsFor(mana, bool(costs), cost, tuple(map(_having, checks)), per, only_for)
    refuse()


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
            return steps.MakeMana(mana)
        case Create(token, int(count), False, False, False) if token == TREASURE:
            return steps.MakeTreasure(count)
        case Move() if effect == Move(*_plain_fields(effect)):
            return _move(effect)
    refuse()


def _plain_fields(move: Move) -> tuple[Any, ...]:
    return (
        move.source,
        move.target,
        move.amount,
        move.among,
        move.optional,
        move.tapped,
        frozenset(),
        move.look,
        move.rest,
    )


def _move(move: Move) -> steps.Effect:
    match move:
        case Move("top", "hand", Varying(of, -1, size, 1, False), None, False, look=0) if of == CardsIn("hand"):
            return steps.DrawUntil(size)
        case Move(source, target, int(count), None, False, look=0) if (source, target) in _OF_ANY_CARDS and count < ALL:
            return _OF_ANY_CARDS[source, target](count)
        case Move("top", "bottom" | "graveyard" as away, most, None, True, look=cards, rest="top") if most == cards:
            return steps.Scry(cards, banishes=away == "graveyard")
        case Move("top", "top", 0, None, True, look=cards, rest="top"):
            return steps.Reorder(cards)
        case Move("top", "hand", int(take), CardSet() as among, True, look=cards, rest="bottom" | "exile") if cards:
            return steps.Look(cards, take, among, banishes=move.rest == "exile")
        case Move("library", "hand" | "top" | "play" | "graveyard" as to, 1, CardSet() as among, True, tapped):
            return steps.SearchLibrary(among, "play tapped" if tapped and to == "play" else to)
        case Move("hand", "play", 1, CardSet() as among, True, tapped):
            return steps.PutIntoPlay(among, tapped)
        case Move("hand", "graveyard" | "exile", int(count), CardSet() as among, False) if count < ALL:
            return steps.Discard(count, among)
        case Move("play", "graveyard", int(count), CardSet() as among, False) if count < ALL:
            return steps.Sacrifice(count, among)
        case Move("play", "hand", 1, CardSet() as among, False):
            return steps.ReturnToHand(among)
    refuse()
