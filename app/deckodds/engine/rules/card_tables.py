"""Abilities as the kernel's rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.engine.rules import layout
from deckodds.engine.rules.layout import NO_LIMIT, NONE, Effect, Span
from deckodds.engine.rules.plays import Play
from deckodds.engine.rules.writer import SYMBOLS, Writer, too_much_to_play, undominated, union_of
from deckodds.model import abilities as model
from deckodds.model.abilities import Ability, Add, AddMana, CardsIn, Check, Create, Move, Shuffle, Token, Way
from deckodds.model.card_set import Rows
from deckodds.model.mana import FREE, Cost

ZONES: dict[model.Location, int] = {
    "library": layout.UNSEEN,
    "top": layout.TOP,
    "bottom": layout.BOTTOM,
    "hand": layout.HAND,
    "play": layout.PLAY,
    "played": layout.PLAYED,
    "graveyard": layout.GRAVEYARD,
    "exile": layout.EXILE,
}
_MOST_HOST_SETS = 48
ALL_SEEN = layout.Amount(times=1, zone=layout.SEEN)


class Playable(NamedTuple):
    """One kind of card, and what may be done with it."""

    rows: Rows
    plays: list[tuple[Play, int]]
    """Each with the part of the question that it pays for, or `NONE`."""
    entries: tuple[Play, ...]
    is_snow: bool = False
    is_one_a_turn: bool = False
    is_shunned: bool = False
    """Whether the question may be better off with fewer of it."""

    @property
    def every_play(self) -> list[Play]:
        return [*self.entries, *(play for play, _ in self.plays)]


def token_kind(token: Token) -> Playable:
    return Playable(0, [], (Play("spell", FREE, Way(abilities=token.abilities), True, False),))


def abilities_in(kinds: Iterable[Playable]) -> list[Ability]:
    return [each for kind in kinds for play in kind.every_play for each in (play.way.play, *play.way.abilities)]


def tokens_made(kinds: Iterable[Playable]) -> list[Token]:
    effects = (effect for ability in abilities_in(kinds) for effect in ability.effects)
    return list(dict.fromkeys(effect.token for effect in effects if isinstance(effect, Create)))


def _face_of(play: Play) -> Play:
    """What is left of a play once it is paid for."""
    return replace(play, cost=FREE, way=replace(play.way, play=Ability(play.way.play.effects)))


class CardTables:
    """`faces` and `uses` keep what each face and each ability was written from, for players and logs."""

    def __init__(
        self, writer: Writer, kinds: Sequence[Playable], tokens: Sequence[Token], whole_questions: set[int]
    ) -> None:
        """`whole_questions` are the parts that are a question by themselves."""
        self._writer, self._tokens, self._whole_questions = writer, tokens, whole_questions
        self.faces: list[Play] = []
        self.uses: list[Play | Ability] = []
        self.resources: dict[object, int] = {"land drops": layout.LAND_DROPS, "one a turn": 1, "extra turns": 2}
        self.has_urgent_sources = False
        abilities = abilities_in(kinds)
        effects = [effect for ability in abilities for effect in (*ability.further_costs, *ability.effects)]
        for read in [check.of for ability in abilities for check in ability.checks if isinstance(check.of, str)]:
            self._resource(read)
        if Add("draw bans") in effects:
            self._resource("draw bans")
        taking = [each for each in effects if isinstance(each, Move) and each.source == "play" and not each.itself]
        self._may_be_taken = union_of(move.among.rows if move.among else -1 for move in taking)
        self._used_in_payments = union_of(
            kind.rows for kind in kinds if any(each.is_mana and each.further_costs for each in abilities_in([kind]))
        )
        self._may_leave = self._may_be_taken | union_of(
            kind.rows for kind in kinds if any(each.further_costs for each in abilities_in([kind]))
        )
        ways = [play.way for kind in kinds for play in kind.every_play]
        self._hosts = list(dict.fromkeys(way.host.rows for way in ways if way.host and way.mana_abilities))
        if len(self._hosts) > _MOST_HOST_SETS:
            raise too_much_to_play()

    def write_kind(self, number: int, kind: Playable) -> tuple[Span, Span]:
        """Its abilities, and its entries."""
        first = len(self.faces)
        faces = {face: first + at for at, face in enumerate(dict.fromkeys(map(_face_of, kind.every_play)))}
        self.faces += faces
        self._writer.append("faces", [self._face(number, kind, face, index) for face, index in faces.items()])
        plays = [(play, self._play(number, kind, play, goal, faces[_face_of(play)])) for play, goal in kind.plays]
        return self._add_abilities(plays), Span(first, first + len(set(map(_face_of, kind.entries))))

    def write_bare_goal(self, cost: Cost, goal: int, spell: int) -> None:
        effects = [*self._noting_a_play(), Effect(layout.MEET_GOAL, subject=goal)]
        row = layout.Ability(NONE, NONE, Span(), Span(), spell, goal, NONE, False, False)
        self._add_abilities([(Ability(cost=cost), self._priced(row, Ability(cost=cost), effects, []))])

    def _add_abilities(self, found: Sequence[tuple[Play | Ability, list[layout.Ability]]]) -> Span:
        self.uses += [origin for origin, rows in found for _ in rows]
        return self._writer.append("abilities", [row for _, rows in found for row in rows])

    def _resource(self, name: object) -> int:
        return self.resources.setdefault(name, len(self.resources))

    def _amount(self, amount: model.Amount) -> layout.Amount:
        if isinstance(amount, int):
            return layout.Amount(amount)
        if isinstance(amount.of, CardsIn):
            among = self._writer.set_of(amount.of.among)
            return layout.Amount(amount.plus, amount.times, zone=ZONES[amount.of.location], among=among)
        return layout.Amount(amount.plus, amount.times, self._resource(amount.of))

    def _checks(self, checks: Iterable[Check]) -> list[layout.Check]:
        return [
            layout.Check(
                self._amount(model.Varying(check.of)), check.low, NO_LIMIT if check.high is None else check.high
            )
            for check in checks
        ]

    def _unless_draws_are_banned(self, effects: Iterable[model.Effect]) -> list[layout.Check]:
        draws = any(isinstance(effect, Move) and effect.draws for effect in effects)
        return self._checks([Check("draw bans", 0, 0)] if draws and "draw bans" in self.resources else [])

    def _adding(self, resource: object, amount: layout.Amount) -> list[Effect]:
        """Nothing, if no card reads it."""
        return [Effect(layout.ADD, amount, subject=self.resources[resource])] if resource in self.resources else []

    def _noting_a_play(self) -> list[Effect]:
        return self._adding("plays", layout.Amount(1))

    def _effects(self, effects: Iterable[model.Effect]) -> list[Effect]:
        return [row for effect in effects for row in self._effect(effect)]

    def _effect(self, effect: model.Effect) -> list[Effect]:
        match effect:
            case Move():
                return self._move(effect)
            case Add(resource, amount):
                return self._adding(resource, self._amount(amount))
            case AddMana(((first, *others),), 1, None) if len(first) > 1 and set(others) == {first}:
                return self._effect(AddMana(((first,),))) * (1 + len(others))
            case AddMana(choices, times, only_for):
                mana = undominated(each for bundle in choices for each in self._writer.with_colours_chosen(bundle))
                bundles = self._writer.add("bundles", [self._writer.bundle(each, only_for) for each in mana])
                return [Effect(layout.ADD_MANA, self._amount(times), bundles=bundles)] if mana else []
            case Create(token, amount):
                return [Effect(layout.CREATE, self._amount(amount), subject=self._tokens.index(token))]
            case Shuffle(optional):
                return [Effect(layout.SHUFFLE, is_optional=optional)]
        raise NotImplementedError(f"The kernel has no rule for {effect}.")

    def _move(self, move: Move) -> list[Effect]:
        amount = self._amount(move.amount)
        row = Effect(
            layout.MOVE,
            amount,
            source=ZONES[move.source],
            target=ZONES[move.target],
            among=self._writer.set_of(move.among),
            is_optional=move.optional,
            moves_itself=move.itself,
            enters_tapped=move.tapped,
        )
        if move.look:
            looking = Effect(layout.MOVE, layout.Amount(move.look), source=layout.TOP, target=layout.SEEN)
            leaving = Effect(layout.MOVE, ALL_SEEN, source=layout.SEEN, target=ZONES[move.rest])
            return [looking, row._replace(source=layout.SEEN), leaving]
        if move.source == "bottom" or (move.target == "play" and (move.source == "top" or move.itself)):
            raise NotImplementedError(f"The kernel has no rule for {move}.")
        if move.draws:
            allowed = self._writer.add("checks", self._unless_draws_are_banned([move]))
            return [each._replace(checks=allowed) for each in (*self._adding("cards drawn", amount), row)]
        return [Effect(layout.SHUFFLE), row] if move.source == "library" else [row]

    def _priced(
        self, row: layout.Ability, ability: Ability, effects: list[Effect], checks: list[layout.Check]
    ) -> list[layout.Ability]:
        """The rows for an ability whose costs are followed by these effects."""
        costs = [each._replace(is_cost=True) for each in self._effects(ability.further_costs)]
        enough = [
            layout.Check(layout.Amount(0, 1, NONE, cost.source, cost.among), cost.amount.plus, NO_LIMIT)
            for cost in costs
            if not cost.moves_itself
        ]
        checks = [*checks, *enough, *self._checks(ability.checks), *self._unless_draws_are_banned(ability.effects)]
        rows, ends_game = [], row.goal in self._whole_questions and not costs
        for price in self._writer.prices(ability.cost):
            is_free = not (self._writer.rows["prices"][price].generic or self._writer.rows["prices"][price].pips)
            paying = [] if is_free else [Effect(layout.PAY, subject=price, spell=row.spell, ends_game=ends_game)]
            program = self._writer.add("effects", [*paying, *costs, *effects])
            row = row._replace(waits_on_stack=row.zone == layout.HAND and bool(paying or costs))
            rows.append(row._replace(price=price, effects=program, checks=self._writer.add("checks", checks)))
        return rows

    def _play(self, number: int, kind: Playable, play: Play, goal: int, face: int) -> list[layout.Ability]:
        way, effects = play.way, self._noting_a_play()
        checks = self._checks([Check(CardsIn("play", way.host))] if way.host else [])
        spent = ["land drops"] * (play.how == "land") + ["one a turn"] * (kind.is_one_a_turn and play.how != "cycle")
        for resource in spent:
            checks.append(layout.Check(layout.Amount(0, 1, self._resource(resource)), 1, NO_LIMIT))
            effects += self._adding(resource, layout.Amount(-1))
        if way.play.once_a_turn:
            checks.append(layout.Check(layout.Amount(0, 1, self._resource(number)), 0, 0))
            effects += self._adding(number, layout.Amount(1))
        if goal != NONE:
            effects.append(Effect(layout.MEET_GOAL, subject=goal))
        if play.how == "cycle":
            effects += self._effects([Move("hand", "graveyard", itself=True), *way.play.effects])
        else:
            effects.append(Effect(layout.ARRIVE, subject=face))
        spell = number if play.how == "spell" else NONE
        row = layout.Ability(layout.HAND, NONE, Span(), Span(), spell, goal, face, False, False)
        return self._priced(row, replace(way.play, cost=play.cost), effects, checks)

    def _face(self, number: int, kind: Playable, play: Play, index: int) -> layout.Face:
        writer, way = self._writer, play.way
        plain = self._plain_mana(kind, way)
        held = () if plain != NONE else way.mana_abilities
        activated = [each for each in way.abilities if not (each.trigger or each.is_mana)]
        urgent = [each for each in held if self._cannot_wait(kind, way, each)]
        self.has_urgent_sources |= bool(urgent)
        triggers = [
            layout.Trigger(
                layout.EACH_TURN if each.trigger.event == "turn" else layout.ON_ARRIVAL,
                writer.set_of(each.trigger.among),
                writer.add("effects", self._effects(each.effects)),
            )
            for each in way.abilities
            if each.trigger
        ]
        is_aura = way.host is not None and way.host.rows in self._hosts
        return layout.Face(
            kind=number,
            effects=writer.add("effects", self._effects(way.play.effects)),
            untapped_if=writer.add("checks", self._checks([way.untapped_if] if way.untapped_if else [])),
            host=writer.set_of(way.host) if is_aura else NONE,
            host_colour=1 << len(SYMBOLS) + self._hosts.index(way.host.rows) if way.host and is_aura else 0,
            plain_mana=plain,
            mana_abilities=writer.add("mana_abilities", self._mana_abilities(kind, held, index)),
            abilities=self._add_abilities([(each, self._activated(kind, each, index)) for each in activated + urgent]),
            triggers=writer.add("triggers", triggers),
            reductions=writer.add("reductions", [(writer.set_of(each.among), each.less) for each in way.reductions]),
            stays=play.stays,
            is_land=play.how == "land",
            enters_tapped=way.enters_tapped,
            must_wait=play.must_wait,
        )

    def _activated(self, kind: Playable, ability: Ability, face: int) -> list[layout.Ability]:
        if ability.is_mana:
            made = model.mana_made(ability)
            bundles = [self._writer.bundle(each, made.only_for) for each in self._tapped_for(kind, [ability])]
            effects = [Effect(layout.ADD_MANA, self._amount(made.times), bundles=self._writer.add("bundles", bundles))]
        else:
            effects = [*self._noting_a_play(), *self._effects(ability.effects)]
        row = layout.Ability(layout.PLAY, NONE, Span(), Span(), NONE, NONE, face, ability.taps, ability.is_mana)
        return self._priced(row, ability, effects, [])

    def _tapped_for(self, kind: Playable, abilities: Iterable[Ability]) -> list[tuple[int, ...]]:
        """Mana from a tap keeps its choice of colours, so a choice between single mana is one mana."""
        bundles = [
            tuple(self._writer.bits_that_matter(colours + "S" * kind.is_snow) for colours in bundle)
            for ability in abilities
            for bundle in model.mana_made(ability).mana
        ]
        return [(union_of(bits for (bits,) in bundles),)] if {*map(len, bundles)} == {1} else undominated(bundles)

    def _plain_mana(self, kind: Playable, way: Way) -> int:
        made = [model.mana_made(ability) for ability in way.mana_abilities]
        is_simple = all(
            each == model.mana_ability(replace(model.mana_made(each), times=1)) for each in way.mana_abilities
        )
        has_other_use = any(ability.taps and not ability.is_mana for ability in way.abilities)
        if not is_simple or has_other_use or len({each.only_for for each in made}) != 1:
            return NONE
        bundle, *others = self._tapped_for(kind, way.mana_abilities)
        marks = sum(1 << len(SYMBOLS) + at for at, rows in enumerate(self._hosts) if rows & kind.rows)
        # One mana left in the pool can stand for an untapped host, but not if the host makes more, or may be gone.
        if others or (marks and (len(bundle) > 1 or kind.rows & self._may_be_taken)):
            return NONE
        return self._writer.one("bundles", self._writer.bundle([bits | marks for bits in bundle], made[0].only_for))

    def _mana_abilities(self, kind: Playable, abilities: Iterable[Ability], face: int) -> list[layout.ManaAbility]:
        rows = []
        for ability in abilities:
            made = model.mana_made(ability)
            times, checks = self._amount(made.times), self._checks(ability.checks)
            if ability.cost:
                # Counts are taken once, as a payment starts, so they leave out cards that could go to pay for this.
                times = self._without_one_shots(
                    times, made.times.of if isinstance(made.times, model.Varying) else "plays"
                )
                checks = [
                    row._replace(amount=self._without_one_shots(row.amount, check.of)) if check.high is None else row
                    for row, check in zip(checks, ability.checks, strict=True)
                ]
            leaves_for = ZONES[ability.further_costs[0].target] if ability.further_costs else NONE
            for price in self._writer.prices(ability.cost):
                for mana in self._tapped_for(kind, [ability]):
                    bundle = self._writer.one("bundles", self._writer.bundle(mana, made.only_for))
                    rows.append(
                        layout.ManaAbility(face, price, bundle, times, self._writer.add("checks", checks), leaves_for)
                    )
        return rows

    def _without_one_shots(self, amount: layout.Amount, of: CardsIn | model.Resource) -> layout.Amount:
        if not isinstance(of, CardsIn) or of.location != "play" or of.among is None:
            return amount
        return amount._replace(among=self._writer.set_of(of.among.rows & ~self._used_in_payments))

    def _cannot_wait(self, kind: Playable, way: Way, ability: Ability) -> bool:
        """Whether it may be worth using between plays. Any other is used only as a cost is paid."""
        times = model.mana_made(ability).times
        counted = [check.of for check in ability.checks] + ([times.of] if isinstance(times, model.Varying) else [])
        may_be_spoilt = any(check.high is not None for check in ability.checks) or any(
            not isinstance(of, CardsIn) or of.location != "play" or not of.among or of.among.rows & self._may_leave
            for of in counted
        )
        is_missed = bool(ability.further_costs) and (kind.is_shunned or any(each.trigger for each in way.abilities))
        return may_be_spoilt or is_missed or bool(kind.rows & self._may_be_taken)
