"""Turn the model's plays into the search's parts, with a bit for each use of each set of cards."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from typing import Any, Literal, TypeVar

from deckodds.budget import Budget
from deckodds.engine.best.reading.soundness import SoundDeck, sound_way
from deckodds.engine.best.values import steps as model
from deckodds.engine.best.values.parts import (
    Action,
    Body,
    CardPlay,
    CountCheck,
    Flag,
    InAnyOrder,
    SetPrizes,
    Step,
    Steps,
    Tapping,
    Trait,
    TurnDraw,
)
from deckodds.engine.best.values.piles import LazyDict, Payment, Pool, PoolMana, Price, best_pools, plus
from deckodds.engine.cards import plays
from deckodds.engine.cards.parts import rows_of, union_of
from deckodds.model.condition import Rows
from deckodds.model.game import Game
from deckodds.model.mana import ANY, ANY_COLOUR, Cost, ManaChoices, payments

Use = Literal[
    "find", "fetch", "put", "discard", "in hand", "most in hand", "in play", "most in play", "enchant", "trigger",
    "sacrifice", "return", "spell",
]  # fmt: skip
"""`find` looks in the library; `fetch` and `put` bring a card into play from the library and from the hand."""

_OF_CARDS_IN_PLAY = ("in play", "most in play", "enchant", "trigger", "sacrifice", "return")

T = TypeVar("T")

_TRAITS: dict[type, int] = {
    model.Draw: Trait.GAINS_CARDS,
    model.DrawUntil: Trait.GAINS_CARDS | Trait.COUNTS_HAND,
    model.Look: Trait.GAINS_CARDS | Trait.SIFTS,
    model.Scry: Trait.SIFTS,
    model.Reorder: Trait.SIFTS,
    model.Banish: Trait.SIFTS,
    model.SearchLibrary: Trait.SHUFFLES,
    model.PutIntoPlay: Trait.MORE_LANDS,
    model.PutBack: Trait.RECYCLES,
    model.ReturnToHand: Trait.GAINS_CARDS,
    model.DiscardHand: Trait.DUMPS_HAND,
    model.ShuffleHand: Trait.RECYCLES,
    model.ShuffleLibrary: Trait.SHUFFLES,
    model.ExtraLand: Trait.MORE_LANDS,
}
_USES: dict[type, Use] = {
    model.Look: "find",
    model.SearchLibrary: "find",
    model.PutIntoPlay: "put",
    model.Discard: "discard",
    model.Sacrifice: "sacrifice",
    model.ReturnToHand: "return",
}
_REVEALING = (model.Draw, model.Scry, model.Reorder, model.Look, model.Banish, TurnDraw, SetPrizes)


class Sets:
    def __init__(self, in_play: Callable[[Rows], Rows]) -> None:
        """`in_play` gives the rows that a set holds once they are in play."""
        self._in_play = in_play
        self._bits: dict[tuple[Rows, Use], int] = {}
        self._by_use: dict[Use, int] = defaultdict(int)

    def __len__(self) -> int:
        return len(self._bits)

    def bit(self, rows: Rows, use: Use) -> int:
        rows = self._in_play(rows) if use in _OF_CARDS_IN_PLAY else rows
        bit = self._bits.setdefault((rows, use), Trait.FIRST_SET << len(self._bits))
        self._by_use[use] |= bit
        return bit

    def holding(self, rows: Rows) -> int:
        """The sets that hold any of these rows."""
        return sum(bit for (held, _), bit in self._bits.items() if held & rows)

    def used_to(self, *uses: Use) -> int:
        return sum(self._by_use[use] for use in uses)


class Uses:
    """A deck's sets and traits, in the groups that the search asks about."""

    def __init__(self, sets: Sets) -> None:
        self.in_library = sets.used_to("find", "fetch")
        self.put = sets.used_to("put")
        self.entering = sets.used_to("fetch", "put")
        self.discard = sets.used_to("discard")
        self.in_hand_checks = sets.used_to("in hand", "most in hand")
        self.most_in_hand = sets.used_to("most in hand")
        self.sacrifice = sets.used_to("sacrifice")
        self.bounce = sets.used_to("return")
        self.trigger = sets.used_to("trigger")
        self.enchant = sets.used_to("enchant")
        self.spell = sets.used_to("spell")
        self.helps_in_play = sets.used_to("in play", "enchant")
        self.hinders_in_play = sets.used_to("most in play", "sacrifice", "trigger")
        """Having such a card in play sooner may be worse."""
        self.may_spoil_a_tap = sets.used_to("sacrifice", "return", "most in play") | self.in_hand_checks
        self.in_play = self.helps_in_play | self.hinders_in_play | self.bounce
        self.loses_from_hand = Trait.RECYCLES | Trait.DUMPS_HAND | self.discard
        self.hinders_in_hand = Trait.RECYCLES | Trait.COUNTS_HAND | self.most_in_hand
        """With these about, one more card in hand may be worse."""
        self.looks_at_hand = self.loses_from_hand | Trait.COUNTS_HAND | self.in_hand_checks | self.put


class Compiler:
    """`costs` are all that can be paid in the game, and `hosts` the rows that an Aura may want untapped."""

    def __init__(self, sound: SoundDeck, game: Game, costs: set[Cost], hosts: Rows, budget: Budget) -> None:
        self._cards, self._entries = sound.deck.every_row, sound.entries
        self._game, self._hosts, self._budget = game, sound.in_play(hosts), budget
        symbols = sorted({symbol for cost in costs for symbol in cost.pips + cost.twobrids})
        self._symbols = {symbol: 1 << index for index, symbol in enumerate(symbols)}
        self._shared: dict[tuple[Any, ...], Any] = {}
        self._once_a_turn: dict[int, int] = {}
        self.sets = Sets(sound.in_play)
        self.price: LazyDict[Cost, Price] = LazyDict(self._price)
        self.step: LazyDict[Action, Step] = LazyDict(self._step)
        treasure = Tapping(((self._mana(ANY_COLOUR),),), True, None, (), 0)
        self.bodies = [self.shared(Body), Body((treasure,), mana=1)]
        self._body_numbers = {body: number for number, body in enumerate(self.bodies)}

    def shared(self, part: type[T], **fields: Any) -> T:
        """The one object with these fields."""
        key = (part, *[field for field in fields.items() if field[1] or field == ("goal", 0) or field == ("body", 0)])
        if key not in self._shared:
            self._shared[key] = part(**fields)
        found: T = self._shared[key]
        return found

    def play(self, play: plays.WayToPlay, row: int, goal: int | None = None) -> CardPlay:
        self._budget.spend(60)
        way = sound_way(play)
        steps, body = self.steps(way.effects), self._body(play, way, row)
        extra_cost = self.step[way.extra_cost] if way.extra_cost else None
        untapped_if = self._check(way.untapped_if) if way.untapped_if else None
        enchants = self.sets.bit(way.enchants.rows, "enchant") if way.enchants else 0
        once = self._once_a_turn_flag(row) if way.once_a_turn else 0
        if self._game.one_a_turn in self._cards[row].types and play.how != "cycle":
            once |= Flag.SUPPORTER
        order = (Flag.ACTED if way.first_play else 0) | (Flag.DREW if way.before_drawing else 0)
        looks_at = enchants | (extra_cost.traits if extra_cost else 0) | (untapped_if.among if untapped_if else 0)
        return self.shared(
            CardPlay,
            how=play.how,
            price=self.price[play.cost],
            steps=steps,
            extra_cost=extra_cost,
            body=self._number_of(body) if play.stays else None,
            enters_tapped=way.enters_tapped,
            untapped_if=untapped_if,
            must_wait=play.must_wait and bool(body.taps),
            enchants=enchants,
            blocked_by=once | order | _draw_lock(way.effects),
            marks=once | Flag.ACTED,
            goal=goal,
            traits=traits_of(steps) | body.traits | looks_at,
            mana=mana_of(steps) + body.mana,
        )

    def steps(self, effects: Iterable[Action]) -> Steps:
        found: list[Step] = []
        for effect in effects:
            if isinstance(effect, model.Draw | model.PutBack):
                found += [self.step[replace(effect, cards=1)]] * effect.cards
            else:
                found.append(self.step[effect])
        return tuple(found)

    def _once_a_turn_flag(self, row: int) -> int:
        return self._once_a_turn.setdefault(row, Flag.FIRST_ONCE_A_TURN << len(self._once_a_turn))

    def _number_of(self, body: Body) -> int:
        if body not in self._body_numbers:
            self._body_numbers[body] = len(self.bodies)
            self.bodies.append(body)
        return self._body_numbers[body]

    def _body(self, play: plays.WayToPlay, way: model.SoundWay, row: int) -> Body:
        taps = self._taps(way.taps, "Snow" in self._cards[row].types)
        each_turn, triggered, paid = map(self.steps, (way.each_turn, way.triggered, way.once_paid))
        reductions = tuple((self.sets.bit(rows_of(each.among), "spell"), each.less) for each in way.reductions)
        whenever = self.sets.bit(way.whenever.rows, "trigger") if way.whenever and triggered else 0
        pay = None
        if way.pay:
            lock = _draw_lock(way.once_paid)
            pay = self.shared(
                CardPlay, how="pay", price=self.price[way.pay], steps=paid, blocked_by=lock, marks=Flag.ACTED
            )
        looks_at = [whenever, *(among for among, _ in reductions), *map(_sets_of, taps)]
        is_unbounded = reductions or mana_of(each_turn + triggered) or any(tap.per for tap in taps)
        most_tapped = max((len(bundle) for tap in taps for bundle in tap.bundles), default=0)
        is_plain = len(taps) == 1 and _is_plain(taps[0]) and len(taps[0].bundles) == 1
        return self.shared(
            Body,
            taps=taps,
            taps_itself=is_plain and not pay and not self._hosts >> row & 1,
            reductions=reductions,
            pay=pay,
            each_turn=each_turn,
            whenever=whenever,
            triggered=triggered,
            lost_when_used=play.how == "land" and bool(pay or any(tap.once for tap in taps)),
            traits=traits_of(each_turn + triggered + paid) | union_of(looks_at),
            mana=math.inf if is_unbounded else most_tapped + mana_of(paid),
        )

    def _taps(self, abilities: tuple[model.TapsFor, ...], is_snow: bool) -> tuple[Tapping, ...]:
        """The plain abilities become one, with a choice of bundles."""
        taps = [self._tap(ability, is_snow) for ability in abilities]
        bundles = [bundle for tap in taps if _is_plain(tap) for bundle in tap.bundles]
        if bundles and all(len(bundle) == 1 and not bundle[0].only_for for bundle in bundles):
            bundles = [(PoolMana(union_of(mana.pays for (mana,) in bundles)),)]
        plain = [Tapping(tuple(best_pools(bundles, self._budget)), False, None, (), 0)] if bundles else []
        return (*plain, *(tap for tap in taps if not _is_plain(tap)))

    def _tap(self, ability: model.TapsFor, is_snow: bool) -> Tapping:
        only_for = self.sets.bit(ability.only_for.rows, "spell") if ability.only_for else 0
        snow = "S" if is_snow else ""
        bundles = [plus((), [self._mana(colours + snow, only_for) for colours in bundle]) for bundle in ability.mana]
        return Tapping(
            tuple(best_pools(bundles, self._budget)),
            ability.once,
            self.price[ability.paying] if ability.paying else None,
            tuple(map(self._check, ability.needs)),
            self.sets.bit(ability.per.rows, "in play") if ability.per else 0,
        )

    def _mana(self, colours: str, only_for: int = 0) -> PoolMana:
        return PoolMana(sum(bit for symbol, bit in self._symbols.items() if set(symbol) & set(colours)), only_for)

    def _price(self, cost: Cost) -> Price:
        ways = []
        for needs in payments(cost):
            self._budget.spend(10 + len(cost.symbols))
            generic = needs.pop(ANY, 0)
            ways.append(Payment(tuple(self._symbols[symbol] for symbol in needs.elements()), generic))
        return Price(tuple(ways), 0, str(cost)).lowered(0)

    def _check(self, having: model.Having) -> CountCheck:
        if having.high is None:
            use: Use = "in hand" if having.in_hand else "in play"
        else:
            use = "most in hand" if having.in_hand else "most in play"
        high = math.inf if having.high is None else having.high
        return CountCheck(self.sets.bit(having.among.rows, use), having.low, high, having.in_hand)

    def _step(self, action: Action) -> Step:
        self._budget.spend(10)
        traits, use = _TRAITS.get(type(action), 0), _USES.get(type(action))
        mana: float = math.inf if traits & Trait.MORE_LANDS else 0
        bundles: tuple[tuple[Pool, str], ...] = ()
        if isinstance(action, model.SearchLibrary) and action.to.startswith("play"):
            use, mana = "fetch", self._most_mana_among(action.among.rows)
        elif isinstance(action, model.SearchLibrary) and action.to == "hand":
            traits |= Trait.GAINS_CARDS
        elif isinstance(action, model.Reorder) and action.may_shuffle:
            traits |= Trait.SHUFFLES
        elif isinstance(action, model.MakeTreasure):
            mana = action.count
        elif isinstance(action, model.MakeMana):
            bundles, mana = self._added(action.mana), max(map(len, action.mana))
        elif isinstance(action, InAnyOrder):
            traits, mana = union_of(map(traits_of, action.groups)), sum(map(mana_of, action.groups))
        among = self.sets.bit(action.among.rows, use) if use else 0  # type: ignore[union-attr]
        reveals = action.cards if isinstance(action, _REVEALING) else 0
        return Step(action, among, reveals, bundles, traits | among, mana)

    def _added(self, choices: ManaChoices) -> tuple[tuple[Pool, str], ...]:
        """Added mana takes its colours at once."""
        texts: dict[Pool, str] = {}
        for bundle in choices:
            made: dict[Pool, str] = {(): ""}
            for colours in bundle:
                named: dict[Pool, str] = {(self._mana(colour),): f"{{{colour}}}" for colour in colours or "1"}
                options = list(product(made, best_pools(named, self._budget)))
                self._budget.spend(len(options) * (2 + len(bundle) // 4))
                made = {plus(pool, mana): made[pool] + named[mana] for pool, mana in options}
            texts |= made
        return tuple((pool, texts[pool]) for pool in best_pools(texts, self._budget))

    def _most_mana_among(self, rows: Rows) -> float:
        """Of one card that a search puts into play."""
        self._budget.spend(15 * rows.bit_count())
        entries = [play for row, own in enumerate(self._entries) if rows >> row & 1 for play in own]
        taps = [tap for play in entries for tap in sound_way(play).taps]
        if any(play.way.all_effects or play.way.reductions for play in entries) or any(tap.per for tap in taps):
            return math.inf
        return max((len(bundle) for tap in taps for bundle in tap.mana), default=0)


def traits_of(steps: Steps) -> int:
    return union_of(step.traits for step in steps)


def mana_of(steps: Steps) -> float:
    return sum(step.mana for step in steps)


def _draw_lock(effects: tuple[model.Effect, ...]) -> int:
    return Flag.NO_MORE_DRAWS if any(isinstance(effect, model.Draw | model.DrawUntil) for effect in effects) else 0


def _is_plain(tap: Tapping) -> bool:
    return not (tap.once or tap.paying or tap.needs or tap.per)


def _sets_of(tap: Tapping) -> int:
    restrictions = [mana.only_for for bundle in tap.bundles for mana in bundle]
    return union_of([tap.per, *restrictions, *(check.among for check in tap.needs)])
