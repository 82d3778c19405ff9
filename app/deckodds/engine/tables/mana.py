"""A face's mana abilities as the kernel's rows, and which of them need no decision."""

from collections.abc import Iterable
from dataclasses import replace

from deckodds.engine.cards.parts import every, union_of
from deckodds.engine.rules import layout
from deckodds.engine.rules.layout import NONE, Effect
from deckodds.engine.rules.state import READY, TAPPED, WAITING
from deckodds.engine.tables.effects import ZONES, EffectTables
from deckodds.engine.tables.traits import Traits
from deckodds.engine.tables.writer import SYMBOLS, Writer, too_much_to_play, undominated
from deckodds.model.abilities import Ability, Add, CardsIn, Move, Quantity, Varying, Way, mana_ability, mana_made
from deckodds.model.condition import CardSet, Rows

_MOST_HOST_SETS = 48


class ManaTables:
    """Each method is given the rows of the face, and whether it is snow."""

    def __init__(self, writer: Writer, effects: EffectTables, traits: Traits) -> None:
        self._writer, self._effects, self._traits = writer, effects, traits
        self.hosts = list(dict.fromkeys(way.host.rows for way in traits.ways if way.host and way.mana_abilities))
        if len(self.hosts) > _MOST_HOST_SETS:
            raise too_much_to_play()

    def host_colour(self, way: Way) -> int:
        return 1 << len(SYMBOLS) + self.hosts.index(way.host.rows) if way.host and way.host.rows in self.hosts else 0

    def _tapped_for(self, abilities: Iterable[Ability], is_snow: bool) -> list[tuple[int, ...]]:
        """Mana from a tap keeps its choice of colours, so a choice between single mana is one mana."""
        bundles = [
            tuple(self._writer.bits_that_matter(colours + "S" * is_snow) for colours in bundle)
            for ability in abilities
            for bundle in mana_made(ability).mana
        ]
        return [(union_of(bits for (bits,) in bundles),)] if {*map(len, bundles)} == {1} else undominated(bundles)

    def plain(self, rows: Rows, is_snow: bool, way: Way) -> tuple[int, int]:
        """The bundle that goes straight to the pool, and its twin that does not last."""
        traits, made = self._traits, [mana_made(ability) for ability in way.mana_abilities]
        is_simple = all(each == mana_ability(replace(mana_made(each), times=1)) for each in way.mana_abilities)
        has_other_use = any(ability.taps and not ability.is_mana for ability in way.abilities)
        if not is_simple or has_other_use or rows & traits.held_back or len({each.only_for for each in made}) != 1:
            return NONE, NONE
        bundle, *others = self._tapped_for(way.mana_abilities, is_snow)
        marks = sum(1 << len(SYMBOLS) + at for at, hosts in enumerate(self.hosts) if hosts & rows)
        # One mana in the pool can stand for an untapped source, unless that makes more, or is a host that may go.
        if others or ((marks or traits.has_phases) and len(bundle) > 1) or (marks and rows & traits.taken):
            return NONE, NONE
        lasting, spilt = (
            self._writer.one("bundles", self._writer.bundle([bits | marks for bits in bundle], made[0].only_for, lasts))
            for lasts in (traits.has_phases, False)
        )
        return lasting, spilt if traits.has_phases else NONE

    def held(self, abilities: Iterable[Ability], is_snow: bool) -> list[layout.ManaAbility]:
        """Those that cost nothing but a tap come first."""
        rows, writer = [], self._writer
        for ability in sorted(abilities, key=lambda each: len(each.further_costs)):
            made, checks = mana_made(ability), ability.checks
            times = made.times
            if ability.cost:
                # Counts are taken once, as a payment starts, so they leave out cards that could go to pay for this.
                times = replace(times, of=self._without_one_shots(times.of)) if isinstance(times, Varying) else times
                checks = tuple(
                    each if each.high is not None else replace(each, of=self._without_one_shots(each.of))
                    for each in checks
                )
            row = layout.ManaAbility(
                price=NONE,
                bundle=NONE,
                times=self._effects.amount(times),
                checks=self._effects.checks(checks),
                life=-sum(
                    each.amount
                    for each in ability.further_costs
                    if isinstance(each, Add) and isinstance(each.amount, int)
                ),
                taps=ability.taps,
                worst_status=READY if ability.must_be_ready else WAITING if ability.taps else TAPPED,
                leaves_for=next((ZONES[each.target] for each in ability.further_costs if isinstance(each, Move)), NONE),
            )
            for price in writer.prices(ability.cost):
                for mana in self._tapped_for([ability], is_snow):
                    rows.append(
                        row._replace(price=price, bundle=writer.one("bundles", writer.bundle(mana, made.only_for)))
                    )
        return rows

    def _without_one_shots(self, of: Quantity) -> Quantity:
        if not isinstance(of, CardsIn) or of.location != "play" or of.among is None:
            return of
        return replace(of, among=CardSet(of.among.rows & ~self._traits.used_in_payments, ""))

    def adding(self, ability: Ability, is_snow: bool) -> Effect:
        """Its mana, when it is used between plays."""
        made, writer = mana_made(ability), self._writer
        bundles = [writer.bundle(each, made.only_for) for each in self._tapped_for([ability], is_snow)]
        amount = self._effects.amount(made.times)
        return Effect(layout.ADD_MANA, amount, rows=writer.add("bundles", bundles), is_optional=len(bundles) > 1)

    def cannot_wait(self, rows: Rows, way: Way, ability: Ability) -> bool:
        """Whether it may be worth using between plays. Any other is used only as a cost is paid."""
        traits, needs, times = self._traits, self._traits.needs, mana_made(ability).times
        if ability.taps and not ability.must_be_ready:
            return False
        counted = [check.of for check in ability.checks] + ([times.of] if isinstance(times, Varying) else [])
        may_be_spoilt = any(check.high is not None for check in ability.checks) or any(
            isinstance(of, CardsIn) and (of.location != "play" or not of.among or of.among.rows & traits.leaves)
            for of in counted
        )
        is_noticed = (
            needs.wants_fewer
            or rows & (needs.in_graveyard | needs.leaving)
            or any(each.trigger for each in way.abilities)
        )
        gives_itself_up = bool(every(Move, [Way(ability)]))
        has_two_uses = len({each.taps for each in way.mana_abilities}) > 1
        goes_unbidden = any(
            "it" in move.only
            for move in every(
                Move, [replace(way, abilities=tuple(each for each in way.abilities if not (each.taps or each.is_mana)))]
            )
        )
        return bool(
            may_be_spoilt
            or (gives_itself_up and is_noticed)
            or has_two_uses
            or goes_unbidden
            or rows & (traits.taken | traits.untapped)
        )
