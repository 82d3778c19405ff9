"""Kinds of card, their faces and what may be done with them, as the kernel's rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from deckodds.engine.cards.parts import every, union_of
from deckodds.engine.cards.plays import WayToPlay
from deckodds.engine.rules import layout
from deckodds.engine.rules.layout import NONE, Amount, Effect, Selector, Span
from deckodds.engine.tables.effects import EVENTS, MEASURES, ZONES, EffectTables, reads_x
from deckodds.engine.tables.mana import ManaTables
from deckodds.engine.tables.traits import Traits, facts_of, is_fixed, is_plain, only_adds_mana
from deckodds.engine.tables.writer import Writer
from deckodds.model import abilities as model
from deckodds.model.abilities import (
    WHEN_CAST,
    Ability,
    Add,
    CardsIn,
    Check,
    Move,
    Pick,
    Reduction,
    Resource,
    Way,
    within,
)
from deckodds.model.condition import CardSet, Rows
from deckodds.model.deck import Card
from deckodds.model.mana import FREE, Cost

_MOST_LIMITS = 13
_IN_LIBRARY = ("top", "seen", "library")


class Playable(NamedTuple):
    """One kind of card, and what may be done with it."""

    rows: Rows
    card: Card
    """Any one of them."""
    plays: list[tuple[WayToPlay, int]]
    """Each with the part of the question that it pays for, or `NONE`."""
    entries: tuple[WayToPlay, ...]
    is_one_a_turn: bool

    @property
    def every_play(self) -> list[WayToPlay]:
        return [*self.entries, *(play for play, _ in self.plays)]


def _face_of(play: WayToPlay) -> WayToPlay:
    """What is left of a play once it is paid for. A land costs its life however it enters."""
    own = play.way.play
    life = tuple(cost for cost in own.further_costs if isinstance(cost, Add) and play.how == "land")
    way = replace(play.way, play=Ability(life + own.effects), helpers=frozenset(), is_cast=True)
    return replace(play, cost=FREE, way=way, zone="hand", exiles=False)


def _with_later_targets(effects: tuple[model.Effect, ...], costs: Iterable[object]) -> tuple[model.Effect, ...]:
    """Targets are chosen before costs are paid, so a card that was given up for this is not one."""
    if not any(isinstance(cost, Move) for cost in costs):
        return effects
    return tuple(
        replace(each, cards=replace(each.cards, only=each.cards.only | {"not that"}))
        if isinstance(each, Pick) and each.is_target and each.cards.location == "graveyard"
        else each
        for each in effects
    )


def _adds_a_permanent(play: WayToPlay) -> bool:
    """An evoked creature goes at once, and so may one that is cast for a small X."""
    leaves = any(isinstance(each, Move) and "it" in each.only for each in play.way.play.effects)
    return play.how == "land" or (play.stays and not leaves and "X" not in play.cost.symbols)


def _may_target_the_graveyard(effect: model.Effect, is_trigger: bool) -> bool:
    """A trigger's steps do not say whether the cards that it chooses are targets."""
    if (
        not isinstance(effect, Move | Pick)
        or effect.cards.location != "graveyard"
        or effect.cards.only & model.PRONOUNS
    ):
        return False
    return is_trigger or effect.is_target if isinstance(effect, Pick) else is_trigger and effect.amount != model.ALL


class CardTables:
    """`faces` keeps what each face was written from. `whole_questions` are the parts that are a question alone."""

    def __init__(
        self,
        writer: Writer,
        kinds: Sequence[Playable],
        kind_of_row: dict[int, int],
        traits: Traits,
        whole_questions: set[int],
        has_moments: bool,
    ) -> None:
        self._writer, self._kinds, self._kind_of_row, self._traits = writer, kinds, kind_of_row, traits
        self._whole_questions, self._announces = whole_questions, has_moments or bool(traits.events)
        self.faces: list[WayToPlay] = []
        self._numbers: list[dict[WayToPlay, int]] = []
        for kind in kinds:
            faces = dict.fromkeys(map(_face_of, kind.every_play))
            self._numbers.append({face: len(self.faces) + at for at, face in enumerate(faces)})
            self.faces += faces
        tokens = {
            kind.card.token: min(own.values())
            for kind, own in zip(kinds, self._numbers, strict=True)
            if kind.card.token
        }
        self.effects = EffectTables(writer, traits.needs.topics, tokens, Add("draw bans") in every(Add, traits.ways))
        self._mana = ManaTables(writer, self.effects, traits)
        self._urgent = union_of(
            self._face_kind(kind, play).rows
            for kind in kinds
            for play in kind.every_play
            if self._urgent_abilities(self._face_kind(kind, play), play.way)
            or (
                kind.rows & traits.leaves
                and any(only_adds_mana(each) and not each.is_mana for each in play.way.abilities)
            )
        )

    def _face_kind(self, kind: Playable, play: WayToPlay) -> Playable:
        return kind if play.face is None else self._kinds[self._kind_of_row[play.face]]

    def _spell(self, number: int, play: WayToPlay) -> int:
        return NONE if play.how != "spell" else number if play.face is None else self._kind_of_row[play.face]

    def write_kind(self, number: int, is_asked: bool) -> None:
        kind, faces, effects = self._kinds[number], self._numbers[number], self.effects
        self._writer.append("faces", [self._face(number, face, index) for face, index in faces.items()])
        first = min(faces.values(), default=0)
        found: list[tuple[WayToPlay | Ability, list[layout.AbilityRow]]] = [
            (play, self._play(number, play, goal, faces[_face_of(play)])) for play, goal in kind.plays
        ]
        elsewhere = list(dict.fromkeys(each for way in kind.card.ways for each in way.abilities if each.zone != "play"))
        found += [(each, self._activated(each, first, 0)) for each in elsewhere if not each.trigger]
        in_hand, afar, offers = (
            effects.add_abilities([(origin, rows) for origin, rows in found if rows[0].zone in zones])
            for zones in ((layout.HAND,), (layout.GRAVEYARD, layout.EXILE), (layout.OFFERED, layout.MADNESS))
        )
        triggers = self._triggers([(each, 1 << _MOST_LIMITS) for each in elsewhere])
        own = (
            [play for each in self._kinds for play in each.every_play if self._face_kind(each, play) is kind]
            if kind.card.face_of is not None
            else [play for play in kind.every_play if play.face is None]
        )
        reductions = self._reductions(
            dict.fromkeys(each for play in own for each in play.way.reductions if not each.among)
        )
        entries = Span(first, first + len(set(map(_face_of, kind.entries))))
        facts = facts_of(kind.card, self._traits.needs.topics)
        self._writer.append(
            "kinds", [layout.KindRow(Span(), in_hand, afar, offers, entries, triggers, reductions, facts, is_asked)]
        )

    def write_bare_goal(self, cost: Cost, goal: int, number: int, plays: Sequence[WayToPlay]) -> None:
        """For a cost that takes no card. `plays` are those of the card whose cost it is, the printed one first."""
        effects = [*self.effects.noting("plays"), Effect(layout.MEET_GOAL, subject=goal)]
        row = layout.AbilityRow(
            NONE, NONE, Span(), Span(), self._spell(number, plays[0]) if plays else NONE, goal, NONE
        )
        printed = plays[0].way.play if plays else Ability()
        abilities = [Ability(cost=cost)] + [
            Ability(
                cost=play.cost,
                further_costs=own.further_costs[len(printed.further_costs) :],
                checks=own.checks[len(printed.checks) :],
            )
            for play in plays[1:]
            if play.zone == "hand" and (own := play.way.play)
        ]
        delves, is_whole = any("delve" in play.way.helpers for play in plays), goal in self._whole_questions
        self.effects.add_abilities(
            [
                (each, self.effects.priced(row, each, effects, False, delves, is_whole))
                for each in dict.fromkeys(abilities)
            ]
        )

    def _window(self, effects: tuple[model.Effect, ...], is_trigger: bool) -> list[Effect]:
        """A chance to respond before these effects, where that could matter."""
        moves = [each for each in within(effects) if isinstance(each, Move)]
        if any(_may_target_the_graveyard(each, is_trigger) for each in within(effects)):
            # A response could put a better target there, when it is too late to choose one.
            return []
        takes_back = any(each.source == "graveyard" for each in moves)
        goes = any(each.source == "play" and each.only & model.PRONOUNS for each in moves)
        if is_trigger and (takes_back or goes or Add("wins") in within(effects)):
            return [Effect(layout.RESPOND, subject=layout.INSTANT_SPEED)]
        is_disturbing = any(each.source not in _IN_LIBRARY or each.target in ("hand", "play") for each in moves)
        rows = self._traits.dumps_hand * bool(moves) | self._urgent * (is_trigger and is_disturbing)
        checks = self.effects.checks([Check(CardsIn("play", CardSet(rows, "")))]) if rows else Span()
        return [Effect(layout.RESPOND, checks=checks, subject=layout.MANA_SPEED)] * bool(rows)

    def _aim_and_resolution(self, effects: tuple[model.Effect, ...]) -> tuple[list[Effect], list[Effect]]:
        """Of a spell or an activated ability. A target in the graveyard is picked before anything can respond."""
        aims = int(any(_may_target_the_graveyard(each, False) for each in effects[:1]))
        aim, rest = effects[:aims], effects[aims:]
        return self.effects.effects(aim), [*self._window(rest, False), *self.effects.effects(rest)]

    def _program(self, effects: tuple[model.Effect, ...]) -> Span:
        return self._writer.add("effects", [*self._window(effects, True), *self.effects.effects(effects)])

    def _play(self, number: int, play: WayToPlay, goal: int, face: int) -> list[layout.AbilityRow]:
        tables, kind, way = self.effects, self._kinds[number], play.way
        own, types = (
            _with_later_targets(way.play.effects, way.play.further_costs),
            self._face_kind(kind, play).card.types,
        )
        checks, effects = [*way.play.checks], tables.noting("plays")
        checks += [Check(CardsIn("play", way.host))] if way.host else []
        checks += tables.targets(own) if goal == NONE and (not play.stays or "Aura" in types) else []
        if kind.is_one_a_turn and play.how != "cycle":
            checks.append(Check("one a turn"))
            effects += tables.adding("one a turn", -1)
        if way.play.once_a_turn:
            checks.append(Check(played := cast(Resource, f"played {number}"), 0, 0))
            effects += tables.adding(played)
        aim, resolution = ([], []) if play.stays else self._aim_and_resolution(own)
        effects += [Effect(layout.MEET_GOAL, subject=goal)] * (goal != NONE) + aim
        effects += [Effect(layout.ANNOUNCE, events=layout.CASTING)] * (play.how == "spell" and self._announces)
        itself = Effect(layout.MOVE, Amount(1), cards=Selector(only=layout.IT, zones=1 << layout.STACK))
        if play.stays:
            kicking = [each for each in own[:1] if isinstance(each, Add) and each.resource == "X" and each.amount == 1]
            effects += [*tables.effects(kicking), Effect(layout.ARRIVE, subject=face)]
        elif play.how == "cycle":
            effects += [itself._replace(target=layout.GRAVEYARD, events=layout.DISCARDED), *resolution]
        else:
            leaving = itself._replace(target=layout.EXILE if play.exiles else layout.PLAYED, events=layout.ARRIVAL)
            effects += [*resolution, leaving]
        costs = way.play.further_costs
        if play.how == "land":
            checks += [
                Check("life", 1 - cost.amount)
                for cost in costs
                if isinstance(cost, Add) and isinstance(cost.amount, int)
            ]
            costs = tuple(cost for cost in costs if not isinstance(cost, Add))
        is_adventure = any(move.playable and "it" in move.only for move in every(Move, [Way(way.play)]))
        row = layout.AbilityRow(ZONES[play.zone], NONE, Span(), Span(), self._spell(number, play), goal, face)
        row = row._replace(
            waits_on_stack=play.how != "land",
            is_land_drop=play.how == "land",
            adds_a_permanent=_adds_a_permanent(play),
            is_play=play.how != "cycle" and not is_adventure,
            speed=layout.INSTANT_SPEED if play.how == "cycle" or "Instant" in types else layout.SORCERY_SPEED,
        )
        paid = replace(way.play, cost=play.cost, checks=tuple(checks), further_costs=costs)
        has_x = reads_x((own, way.enters_with))
        return tables.priced(row, paid, effects, has_x, "delve" in way.helpers, goal in self._whole_questions)

    def _activated(self, ability: Ability, face: int, limit: int, is_snow: bool = False) -> list[layout.AbilityRow]:
        tables, own = self.effects, _with_later_targets(ability.effects, ability.further_costs)
        if ability.is_mana:
            effects = [self._mana.adding(ability, is_snow)]
        else:
            aim, resolution = self._aim_and_resolution(own)
            announcing = [Effect(layout.ANNOUNCE)] * (self._announces and bool(ability.further_costs))
            effects = [*tables.noting("plays"), *aim, *announcing, *resolution]
        speed = (
            layout.MANA_SPEED
            if only_adds_mana(ability) and (ability.is_mana or ability.is_instant)
            else int(ability.is_instant)
        )
        row = layout.AbilityRow(
            ZONES[ability.zone], NONE, Span(), Span(), NONE, NONE, face, ability.taps, ability.must_be_ready
        )
        row = row._replace(speed=speed, limit=1 if ability.is_loyalty else limit * ability.once_a_turn)
        return tables.priced(
            row, replace(ability, checks=(*ability.checks, *tables.targets(own))), effects, reads_x(own)
        )

    def _triggers(self, abilities: Iterable[tuple[Ability, int]]) -> Span:
        rows = []
        for ability, limit in abilities:
            if on := ability.trigger:
                zone = layout.STACK if on == WHEN_CAST else ZONES[ability.zone]
                cards = self.effects.selector(replace(on, only=on.only | {"other"}) if on.event == "arrival" else on)
                checks, program = self.effects.checks(ability.checks), self._program(ability.effects)
                rows.append(
                    (
                        EVENTS[on.event],
                        zone,
                        cards,
                        checks,
                        limit * ability.once_a_turn,
                        program,
                        is_plain(ability.effects),
                    )
                )
        return self._writer.add("triggers", [layout.Trigger(*row) for row in rows])

    def _reductions(self, reductions: Iterable[Reduction]) -> Span:
        tables = self.effects
        rows = [
            (self._writer.set_of(each.among), tables.amount(each.less), tables.checks(each.checks))
            for each in reductions
        ]
        return self._writer.add("reductions", rows)

    def _urgent_abilities(self, kind: Playable, way: Way) -> list[Ability]:
        if not way.mana_abilities or self._mana.plain(kind.rows, "Snow" in kind.card.types, way)[0] != NONE:
            return []
        return [each for each in way.mana_abilities if self._mana.cannot_wait(kind.rows, way, each)]

    def _face(self, number: int, play: WayToPlay, index: int) -> layout.FaceRow:
        writer, tables, traits, way = self._writer, self.effects, self._traits, play.way
        kind = self._face_kind(self._kinds[number], play)
        types, is_frail = kind.card.types, "toughness" in traits.needs.topics
        is_snow = "Snow" in types
        plain, spilt = self._mana.plain(kind.rows, is_snow, way)
        held = self._mana.held(() if plain != NONE else way.mana_abilities, is_snow)
        own = [each for each in way.abilities if each.zone == "play" and not each.is_mana]
        limits = [
            (each, 2 << at % (_MOST_LIMITS - 1)) for at, each in enumerate(own + self._urgent_abilities(kind, way))
        ]
        stats = [0] * layout.STATS
        for boost in filter(is_fixed, way.boosts):
            stats[MEASURES[boost.stat]] += tables.amount(boost.amount).plus
        boosts = [
            (MEASURES[each.stat], tables.selector(each.cards), tables.amount(each.amount), tables.checks(each.checks))
            for each in way.boosts
            if not is_fixed(each)
        ]
        first = {each.change: tables.amount(each.amount) for each in way.enters_with}
        return layout.FaceRow(
            kind=number if play.face is None else self._kind_of_row[play.face],
            effects=self._program(way.play.effects) if play.stays else Span(),
            is_plain=is_plain(way.play.effects),
            untapped_if=tables.checks([way.untapped_if] if way.untapped_if else []),
            untapped_by=tables.checks(way.untapped_by),
            host=writer.set_of(way.host) if self._mana.host_colour(way) else NONE,
            host_colour=self._mana.host_colour(way),
            plain_mana=plain,
            spilt_mana=spilt,
            mana_abilities=writer.add("mana_abilities", held),
            worst_status=max((each.worst_status for each in held), default=NONE),
            abilities=tables.add_abilities(
                [(each, self._activated(each, index, limit, is_snow)) for each, limit in limits if not each.trigger]
            ),
            triggers=self._triggers(limits),
            reductions=self._reductions(each for each in way.reductions if each.among),
            boosts=writer.add("boosts", boosts),
            stats=stats,
            first_growth=first.get("+1/+1 counters", Amount()),
            first_counters=first.get("counters", Amount()),
            stays=play.stays,
            is_land=play.how == "land",
            is_creature=is_frail and "Creature" in types,
            is_aura=is_frail
            and "Aura" in types
            and any(each.change == "attached" for each in every(model.Modify, [way])),
            enters_tapped=way.enters_tapped,
            must_wait=play.must_wait,
            notes_arrival=bool(first or kind.rows & (traits.attacks | traits.untapped * play.must_wait)),
        )
