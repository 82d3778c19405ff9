"""Writing a deck's cards and steps as the tables of `rules.py`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, islice, product
from typing import Any

import numpy as np

from deckodds.budget import Budget
from deckodds.engine.play import plays
from deckodds.engine.play.simulator import rules
from deckodds.engine.play.simulator.gains import Gains, mana_bits, symbol_bits, tapping_gain
from deckodds.engine.play.simulator.rules import NONE, Span
from deckodds.errors import DeckoddsError
from deckodds.model import steps
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet, Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Game
from deckodds.model.mana import Cost
from deckodds.model.paying import ANY, payments

_STEPS_A_PLAY = 60
_STEPS_AN_ENTRY = 2
_MOST_BUNDLES = 64
"""Of colours for one `add`. The player is offered the single colours first."""

_WITH_A_NUMBER = {
    steps.Draw: rules.DRAW,
    steps.Scry: rules.SCRY,
    steps.Reorder: rules.REORDER,
    steps.Look: rules.LOOK,
    steps.PutBack: rules.PUT_BACK,
    steps.Discard: rules.DISCARD,
    steps.Sacrifice: rules.SACRIFICE,
    steps.Banish: rules.BANISH,
    steps.DiscardHand: rules.DISCARD_HAND,
    steps.ShuffleHand: rules.SHUFFLE_HAND,
    steps.Shuffle: rules.SHUFFLE,
    steps.ExtraLand: rules.EXTRA_LAND,
    steps.NoMoreDraws: rules.NO_MORE_DRAWS,
}
_DESTINATIONS = {
    "hand": rules.TO_HAND,
    "top": rules.TO_TOP,
    "play": rules.TO_PLAY,
    "play tapped": rules.TO_PLAY_TAPPED,
    "graveyard": rules.TO_GRAVEYARD,
}
_ONLY_SHOWS = (steps.Draw, steps.Scry, steps.Reorder, steps.Look)
_HOW = {"land": rules.AS_LAND, "spell": rules.AS_SPELL, "cycle": rules.BY_CYCLING}
_NAMES = ("kinds", "plays", "prices", "abilities", "steps", "havings", "reductions", "parts", "links", "mana", "sets")


def _draws(effects: Iterable[steps.Effect]) -> bool:
    return any(isinstance(effect, steps.Draw | steps.DrawUntil) for effect in effects)


def _in_single_colours(choices: steps.ManaChoices) -> list[tuple[str, ...]]:
    """Mana that is added picks its colours then and there."""
    bundles: list[tuple[str, ...]] = []
    for bundle in choices:
        if len(set(bundle)) == 1 and bundle[0]:
            bundles += [(colour,) * len(bundle) for colour in bundle[0]]
            bundles += islice(combinations_with_replacement(bundle[0], len(bundle)), _MOST_BUNDLES)
        else:
            bundles += islice(product(*(colours or [""] for colours in bundle)), _MOST_BUNDLES)
    return list(dict.fromkeys(bundles))


def _with_like_taps_joined(taps: Sequence[steps.TapsFor]) -> list[steps.TapsFor]:
    """Abilities that each make one mana on the same terms are one, with a choice of colours."""
    single: dict[steps.TapsFor, str] = {}
    others = []
    for tap in taps:
        if tap.per is None and all(len(bundle) == 1 for bundle in tap.mana):
            terms = replace(tap, mana=())
            single[terms] = single.get(terms, "") + "".join(colours for (colours,) in tap.mana)
        else:
            others.append(tap)
    joined = [replace(terms, mana=((colours,),)) for terms, colours in single.items()]
    return sorted(joined + others, key=lambda tap: (tap.once, -tapping_gain([tap])[0], tap.paying is not None))


def _mana_waiting(way: steps.Way, once_paid: rules.Gain) -> int:
    """Of a card that waits to be paid for. A land that it finds is not counted on while that still costs mana."""
    cost = way.pay.mana_value if way.pay else 0
    return max(once_paid.at_once - cost, 0 if cost else once_paid.mana)


class Tables:
    """The lists grow as plays and questions are added, and `write` copies what is new into the record."""

    def __init__(self, deck: Deck, game: Game, kinds: list[Rows], asked: Rows, budget: Budget) -> None:
        self.deck, self.game, self.kinds, self.budget = deck, game, kinds, budget
        self.cards = plays.all_cards(deck)
        self.kind_of_row = {row: kind for kind, rows in enumerate(kinds) for row in members(rows)}
        self.lists: dict[str, list[Any]] = {name: [] for name in _NAMES}
        self.costs: dict[int, Cost] = {}
        """By price, for the log."""
        self._prices: dict[Cost, int] = {}
        self._sets: dict[Rows, int] = {}
        self._written = dict.fromkeys(_NAMES, 0)
        self._gains = Gains(deck, game, asked, self.set_of)

    def add(self, name: str, entries: Sequence[Any]) -> Span:
        self.budget.spend(_STEPS_AN_ENTRY * len(entries))
        table = self.lists[name]
        table += entries
        return Span(len(table) - len(entries), len(table))

    def write(self, record: Any) -> None:
        for name, table in self.lists.items():
            if len(table) > len(record[name]):
                message = "The cards' steps and the question are too many to play. Ask for something smaller."
                raise DeckoddsError("too_complex", message)
            if len(table) > (done := self._written[name]):
                record[name][done : len(table)] = np.array(table[done:], record[name].dtype)
                self._written[name] = len(table)

    def set_of(self, rows: Rows) -> int:
        if rows not in self._sets:
            self.budget.spend(rows.bit_count() // 2)
            kinds = sum(1 << kind for kind in {self.kind_of_row[row] for row in members(rows)})
            self._sets[rows] = len(self._sets)
            self.add("sets", [kinds >> 32 * word & 0xFFFFFFFF for word in range(rules.SET_WORDS)])
        return self._sets[rows]

    def _set_if_any(self, cards: CardSet | None) -> int:
        return NONE if cards is None else self.set_of(cards.rows)

    def price_of(self, cost: Cost | None) -> int:
        if cost is None:
            return NONE
        if cost not in self._prices:
            self.budget.spend(_STEPS_A_PLAY * 2 ** len(set(cost.twobrids)) * (1 + len(cost.twobrids)) // 4)
            ways = sorted(islice(payments(cost), _MOST_BUNDLES * 4), key=lambda needs: needs.total())
            prices = []
            for needs in ways:
                pips = [symbol_bits(pip) for pip, count in needs.items() if pip != ANY for _ in range(count)]
                colours = symbol_bits("".join(pip for pip in needs if pip != ANY))
                prices.append(
                    rules.Price(needs.total(), needs[ANY], self.add("mana", pips), colours, needs is ways[-1])
                )
            self._prices[cost] = self.add("prices", prices).start
            self.costs[self._prices[cost]] = cost
        return self._prices[cost]

    def _having(self, having: steps.Having | None) -> rules.Having:
        if having is None:
            return rules.Having()
        high = rules.MOST_CARDS if having.high is None else having.high
        return rules.Having(self.set_of(having.among.rows), having.low, high, having.in_hand)

    def _abilities(self, taps: Sequence[steps.TapsFor], is_snow: bool) -> Span:
        abilities = [
            rules.Ability(
                self.add("mana", [mana_bits(colours, is_snow) for colours in bundle]),
                self.price_of(tap.paying),
                tap.once,
                self.add("havings", [self._having(having) for having in tap.needs]),
                self._set_if_any(tap.per),
                self._set_if_any(tap.only_for),
            )
            for tap in taps
            for bundle in tap.mana
        ]
        return self.add("abilities", abilities)

    def _step(self, effect: steps.Effect) -> rules.Step:
        among = self._set_if_any(getattr(effect, "among", None))
        match effect:
            case steps.AddMana(mana):
                bundles = steps.TapsFor(tuple(_in_single_colours(mana)))
                return rules.Step(rules.ADD_MANA, bundles=self._abilities([bundles], False))
            case steps.MakeTreasure(count):
                return rules.Step(rules.TREASURE, count)
            case steps.DrawUntil(hand_size):
                return rules.Step(rules.DRAW_UNTIL, hand_size)
            case steps.Search():
                return rules.Step(rules.SEARCH, among=among, to=_DESTINATIONS[effect.to])
            case steps.PutIntoPlay():
                to = rules.TO_PLAY_TAPPED if effect.tapped else rules.TO_PLAY
                return rules.Step(rules.PUT_INTO_PLAY, among=among, to=to)
            case steps.ReturnToHand():
                return rules.Step(rules.RETURN, 1, among)
        details = {
            name: getattr(effect, name)
            for name in ("cards", "take", "banishes", "may_shuffle")
            if hasattr(effect, name)
        }
        return rules.Step(_WITH_A_NUMBER[type(effect)], among=among, **details)

    def _steps(self, effects: Sequence[steps.Effect]) -> Span:
        return self.add("steps", [self._step(effect) for effect in effects])

    def _play(self, kind: int, play: plays.Play) -> rules.Play:
        self.budget.spend(_STEPS_A_PLAY)
        card, way = self.card_of(kind), play.way
        taps, gain = _with_like_taps_joined(way.taps), self._gains.of(play)
        free = [tap for tap in taps if tap == steps.TapsFor(tap.mana) and tap.mana[0]]
        is_plain = len(taps) == 1 and taps[0] == steps.TapsFor(taps[0].mana[:1]) and way.pay is None
        reductions = [rules.Reduction(self.set_of(each.among.rows), each.less) for each in way.reductions]
        once_paid = self._gains.after(way.once_paid, rules.Gain())
        return rules.Play(
            how=_HOW[play.how],
            kind=kind,
            price=self.price_of(play.cost),
            stays=play.stays,
            must_wait=play.must_wait,
            enters_tapped=way.enters_tapped,
            is_plain_source=is_plain,
            mana_varies=bool(taps)
            and (way.pay is not None or any(tap.needs or tap.only_for or tap.per for tap in taps)),
            watches=bool(way.each_turn or way.triggered),
            meddles=not all(isinstance(each, _ONLY_SHOWS) for each in way.each_turn + way.triggered),
            spare_mana=mana_bits(free[0].mana[0][0], "Snow" in card.types) if free and not is_plain else 0,
            once_a_turn=way.once_a_turn,
            one_a_turn=self.game.one_a_turn in card.types,
            first_play=way.first_play,
            before_drawing=way.before_drawing,
            draws=_draws(way.effects),
            draws_once_paid=_draws(way.once_paid),
            abilities=self._abilities(taps, "Snow" in card.types),
            steps=self._steps(way.effects),
            extra_cost=NONE if way.extra_cost is None else self._steps([way.extra_cost]).start,
            reductions=self.add("reductions", reductions),
            untapped_if=self._having(way.untapped_if),
            enchants=self._set_if_any(way.enchants),
            pay=self.price_of(way.pay),
            once_paid=self._steps(way.once_paid),
            each_turn=self._steps(way.each_turn),
            whenever=self._set_if_any(way.whenever),
            triggered=self._steps(way.triggered),
            standing_mana=max(0, tapping_gain(taps)[0] if taps else _mana_waiting(way, once_paid)),
            gain=gain,
            gain_once_paid=once_paid,
        )

    def add_plays(self, kinds_and_plays: Iterable[tuple[int, plays.Play]]) -> Span:
        return self.add("plays", [self._play(kind, play) for kind, play in kinds_and_plays])

    def card_of(self, kind: int) -> Card:
        rows = self.kinds[kind]
        return self.cards[(rows & -rows).bit_length() - 1]
