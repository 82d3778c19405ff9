"""The fixed player's tables: what each play is good for. They are worked out in Python, before any game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from deckodds.engine.cards.parts import token_row, union_of
from deckodds.engine.cards.plays import WayToPlay
from deckodds.engine.players import shortfall
from deckodds.engine.players.shortfall import Aim, Holding, Use, Yield
from deckodds.engine.rules import layout
from deckodds.engine.rules.layout import NO_LIMIT, NONE, Span
from deckodds.engine.tables.faces import Playable
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.engine.tables.writer import colour_bits
from deckodds.model.abilities import (
    ALL,
    Ability,
    Add,
    AddMana,
    Choose,
    Create,
    Effect,
    Move,
    Repeat,
    Varying,
    Way,
    within,
)
from deckodds.model.condition import CardSet
from deckodds.model.mana import COLOURS, Cost

_STEPS_A_PLAY = 25
_BITS = 62
_LIFE_TO_SPARE = 3
_REGULAR = ("turn", "upkeep", "arrival", "enters")
_A_SEARCH = 60
"""The cards that a search is taken to dig through."""


@dataclass
class Benefit:
    """Its fields are those of `Use`."""

    mana: int = 0
    at_once: int = 0
    stored: int = 0
    colours: int = 0
    land_drops: int = 0
    digs: int = 0
    is_tutor: bool = False
    loses_hand: bool = False
    puts_back: bool = False


def _cost(use: WayToPlay | Ability) -> int:
    return use.cost.mana_value if use.cost else 0


def _makes_mana(kind: Playable) -> bool:
    return any(
        isinstance(each, AddMana | Create) or (isinstance(each, Move) and each.target == "play")
        for way in kind.card.ways
        for each in (*way.all_effects, *(effect for ability in way.mana_abilities for effect in ability.effects))
    )


def _is_risky(use: WayToPlay | Ability) -> bool:
    ability = use.way.play if isinstance(use, WayToPlay) else use
    for each in within((*ability.further_costs, *ability.effects)):
        if isinstance(each, Add) and each.resource in ("life", "losses"):
            is_slight = isinstance(each.amount, int) and each.amount >= -_LIFE_TO_SPARE and each.resource == "life"
            if not is_slight and (isinstance(each.amount, int) or each.amount.negated):
                return True
        if (isinstance(each, Move) and each.chooser == "opponent") or (isinstance(each, Repeat) and each.times is None):
            return True
    gives_up = [cost for cost in ability.further_costs if isinstance(cost, Move) and "it" not in cost.only]
    if isinstance(use, WayToPlay):
        return any(cost.target != "graveyard" for cost in gives_up) or (
            bool(gives_up) and not _cost(use) and use.way.play.effects == ()
        )
    is_limited = (
        ability.taps
        or ability.is_loyalty
        or ability.once_a_turn
        or any(isinstance(cost, Move) for cost in ability.further_costs)
    )
    return bool(gives_up) or (bool(ability.further_costs) and not is_limited)


def _likely(effects: Iterable[Effect]) -> Iterator[Effect]:
    """With each condition taken to fail, and each choice that is free taken at its first option."""
    for effect in effects:
        if isinstance(effect, Choose):
            option = effect.options[-1 if effect.forced or effect.options[0].cost else 0]
            yield from _likely((*option.further_costs, *option.effects))
        else:
            yield effect


def _enters_ready(play: WayToPlay) -> bool:
    return not (play.way.enters_tapped or play.must_wait)


class _Gains:
    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook, self._rows = rulebook, rulebook.writer.rows
        self._faces, self._uses = rulebook.card_tables.faces, rulebook.uses
        self._tapped = [self._by_tapping(face) for face in self._rows["faces"]]
        kinds = zip(rulebook.playables, self._rows["kinds"], strict=True)
        self._worth_finding = union_of(kind.rows for kind, row in kinds if row.is_asked or _makes_mana(kind))

    def _by_tapping(self, face: layout.FaceRow) -> Benefit:
        """What a face is sure to tap for. A count of cards is taken as one."""
        gain, rows = Benefit(), self._rows
        if face.plain_mana != NONE:
            gain.mana, gain.colours = rows["bundles"][face.plain_mana].total, rows["bundles"][face.plain_mana].colours
        for ability in rows["mana_abilities"][slice(*face.mana_abilities)]:
            bundle, price = rows["bundles"][ability.bundle], rows["prices"][ability.price]
            mana = min(bundle.total - price.generic - price.pips, 1 if ability.checks != Span() else NO_LIMIT)
            gain.colours |= bundle.colours * (mana > 0)
            if ability.leaves_for == NONE:
                gain.mana = max(gain.mana, mana)
            else:
                gain.stored = max(gain.stored, mana)
        gain.at_once = max(gain.mana, gain.stored)
        return gain

    def _of_effects(self, effects: Iterable[Effect]) -> Benefit:
        gain = Benefit()
        for effect in _likely(effects):
            match effect:
                case AddMana(choices):
                    gain.at_once += max(map(len, choices))
                    gain.colours |= colour_bits("".join(colours for bundle in choices for colours in bundle))
                case Create(token, int(count), tapped) if token:
                    kind = self._rulebook.kind_of_row[token_row(self._rulebook.deck, token)]
                    made = self._tapped[self._rows["kinds"][kind].entries.start]
                    gain.mana, gain.stored = gain.mana + count * made.mana, gain.stored + count * made.stored
                    gain.at_once, gain.colours = (
                        gain.at_once + count * made.stored * (not tapped),
                        gain.colours | made.colours,
                    )
                case Add("land drops") | Move("hand", "play") if self._brings_mana(effect):
                    gain.land_drops += 1
                case Move("library", "play", amount, among, tapped=tapped):
                    found, count = self._entries_among(among), amount if isinstance(amount, int) and amount < ALL else 1
                    gain.mana += count * max((self._tapped[face].mana for face in found), default=0)
                    gain.at_once += not tapped and any(
                        self._tapped[face].mana and _enters_ready(self._faces[face]) for face in found
                    )
                    for face in found:
                        gain.colours |= self._tapped[face].colours
                case Move("library", "hand" | "top", among=among) if among is None or among.rows & self._worth_finding:
                    gain.digs, gain.is_tutor = _A_SEARCH, True
                case Move("top", target, amount, look=look) if look or target in ("hand", "seen") or effect.playable:
                    gain.digs += look or (max(1, amount.plus) if isinstance(amount, Varying) else amount)
                case Move("play", _, int(count), among, only=only) if not only & {"it", "that"}:
                    gain.mana -= count * any(self._tapped[face].mana for face in self._entries_among(among))
                case Move("hand", _, Varying()):
                    gain.loses_hand = True
                case Move("hand", "top"):
                    gain.puts_back = True
        return gain

    def _brings_mana(self, effect: Add | Move) -> bool:
        return isinstance(effect, Add) or any(
            self._faces[face].how == "land" for face in self._entries_among(effect.among)
        )

    def _entries_among(self, cards: CardSet | None) -> list[int]:
        kinds = zip(self._rulebook.kinds, self._rows["kinds"], strict=False)
        return [face for rows, kind in kinds if cards is None or rows & cards.rows for face in range(*kind.entries)]

    def _of_ability(self, ability: Ability) -> Benefit:
        return self._of_effects((*ability.further_costs, *ability.effects))

    def _of_play(self, play: WayToPlay, face: int) -> Benefit:
        """With the best that it can do later, if it stays."""
        gain = self._of_ability(play.way.play)
        if not play.stays:
            return gain
        tapped = self._tapped[face]
        mana, at_once = tapped.mana, tapped.at_once * _enters_ready(play)
        gain.stored, gain.colours = gain.stored + tapped.stored, gain.colours | tapped.colours
        for ability in play.way.abilities:
            is_seldom = ability.trigger and ability.trigger.event not in _REGULAR
            later = (
                Benefit()
                if ability.is_mana or is_seldom or _is_risky(ability) or ability.zone != "play"
                else self._of_ability(ability)
            )
            mana = max(mana, later.mana + later.at_once * bool(ability.trigger))
            if not (ability.trigger or play.way.enters_tapped):
                at_once = max(at_once, later.at_once - _cost(ability))
                gain.stored += max(0, later.at_once - later.mana - _cost(ability))
            gain.colours |= later.colours
            gain.land_drops, gain.digs = max(gain.land_drops, later.land_drops), max(gain.digs, later.digs)
        gain.mana, gain.at_once = gain.mana + mana, gain.at_once + at_once
        return gain

    def use(self, index: int) -> Use:
        use, face = self._uses[index], self._rows["abilities"][index].face
        if isinstance(use, WayToPlay):
            gain, how, reduces = (
                self._of_play(use, face),
                use.how,
                any(each.among and each.less != -1 for each in use.way.reductions),
            )
        else:
            gain, how, reduces = self._of_ability(use), "spell", False
            if face != NONE and any(
                isinstance(cost, Move) and cost.source == "play" and "it" in cost.only for cost in use.further_costs
            ):
                gain.mana -= max(self._tapped[face].mana, use.is_mana)
        is_ramp = reduces or max(gain.mana, gain.at_once, gain.stored, gain.land_drops) > 0
        takes_a_land = how == "land" and gain.mana < self._tapped[face].mana
        return Use(
            gain.mana, gain.at_once, gain.stored, gain.colours, gain.land_drops, gain.digs, gain.is_tutor, reduces,
            gain.loses_hand, gain.puts_back, is_ramp, how == "land", how == "cycle", takes_a_land,
            isinstance(use, Ability) and use.is_mana, how != "land" and _is_risky(use),
        )  # fmt: skip

    def _cheapest(self, abilities: Span) -> int:
        others = [
            at for at in range(*abilities) if not (isinstance(use := self._uses[at], WayToPlay) and use.how == "land")
        ]
        wanted = [at for at in others if not getattr(self._uses[at], "is_mana", False)]
        prices = [self._rows["prices"][self._rows["abilities"][index].price] for index in wanted]
        is_cheaper = any(not each.among for at in wanted for each in getattr(self._uses[at], "way", Way()).reductions)
        return min((price.generic * (not is_cheaper) + price.pips for price in prices), default=NO_LIMIT)

    def yield_of(self, index: int) -> Yield:
        play, face, tapped = self._faces[index], self._rows["faces"][index], self._tapped[index]
        free = [
            each for each in play.way.abilities if not (each.is_mana or each.trigger or _cost(each) or _is_risky(each))
        ]
        fetched = next((gain for gain in map(self._of_ability, free) if gain.mana > 0), Benefit())
        at_once, condition = max(tapped.at_once, fetched.at_once), play.way.untapped_if
        lateness = shortfall.TAPPED_WHEN_LATE if condition and condition.high is not None else shortfall.UNTAPPED
        held = self._rows["mana_abilities"][slice(*face.mana_abilities)]
        bundles = [self._rows["bundles"][at] for at in (face.plain_mana, *(each.bundle for each in held)) if at != NONE]
        is_late = not fetched.at_once and (fetched.mana > tapped.mana or fetched.colours & ~tapped.colours)
        has_terms = any(each.checks != Span() or self._rows["prices"][each.price][:2] != (0, 0) for each in held)
        most_held = max((each.total for each in bundles), default=0) if held else 0
        is_counted = any(each.times.times for each in held)
        is_restricted = any(bundle.only_for != NONE for bundle in bundles)
        return Yield(
            mana=max(tapped.at_once, fetched.mana),
            colours=tapped.colours | fetched.colours,
            at_once=at_once,
            colours_at_once=tapped.colours | fetched.colours * (fetched.at_once > 0),
            lateness=shortfall.ALWAYS_TAPPED if is_late or not _enters_ready(play) else lateness,
            varies=is_counted or is_restricted or has_terms,
            is_reusable=tapped.mana > 0 or is_counted,
            is_fetch=fetched.at_once > tapped.at_once,
            cheapest=self._cheapest(face.abilities),
            most_held=layout.MOST_CARDS if is_counted else most_held,
            discount=sum(
                max(0, each.less) if isinstance(each.less, int) else _A_SEARCH
                for each in play.way.reductions
                if each.among
            ),
        )

    def holding(self, kind: layout.KindRow, bit: int, uses: list[Use]) -> Holding:
        lands = [index for index in range(*kind.abilities) if uses[index].is_land]
        if not lands:
            return Holding(NONE, NONE, 0, self._cheapest(kind.abilities))
        row = self._rows["abilities"][lands[0]]
        is_simple = len(lands) == 1 and row.checks == Span() and not uses[lands[0]].takes_a_land
        return Holding(
            row.face, lands[0], 1 << bit if is_simple and bit < _BITS else 0b11, self._cheapest(kind.abilities)
        )


def write_tactics(rulebook: Rulebook, tactics: Any) -> None:
    writer, rows = rulebook.writer, rulebook.writer.rows
    rulebook.budget.spend((len(rows["faces"]) + len(rows["abilities"])) * (_STEPS_A_PLAY + len(rulebook.kinds) // 4))
    gains = _Gains(rulebook)
    faces = [gains.yield_of(index) for index in range(len(rows["faces"]))]
    uses = [gains.use(index) for index in range(len(rows["abilities"]))]
    kinds = [gains.holding(kind, bit, uses) for bit, kind in enumerate(rows["kinds"])]
    tactics.faces[: len(faces)], tactics.kinds[: len(kinds)], tactics.uses[: len(uses)] = faces, kinds, uses or 0
    for part, cast in rulebook.casts.items():
        tactics.aims[part] = Aim(writer.prices(cast.cost)[-1], rulebook.spell_of(cast))
    tactics.looks_at_board = any(face.cheapest < NO_LIMIT or face.most_held or face.discount for face in faces)
    tactics.is_for_own_sake, tactics.price = rulebook.own_sake, NONE
    tactics.usual_price = writer.prices(_usual_cost(rulebook))[0]
    writer.copy_into(rulebook.rules, "prices", "needs")


def _usual_cost(rulebook: Rulebook) -> Cost:
    """What to build toward when no cost is asked: the most that any spell takes of each colour, and in all."""
    costs = [play.cost for kind in rulebook.playables for play, _ in kind.plays]
    pips = [colour for colour in COLOURS for _ in range(max((cost.pips.count(colour) for cost in costs), default=0))]
    return Cost((str(max(0, max((cost.mana_value for cost in costs), default=0) - len(pips))), *pips))
