"""What a player may do in the twin, and every way to pay for it."""

from dataclasses import replace
from itertools import permutations, product

from deckodds.model import abilities as model
from deckodds.model.abilities import Ability, Add, AddMana, Casting, Modify, Move, Pick, Way
from deckodds.model.mana import FREE, Cost
from tests.play.twin_effects import Effects
from tests.play.twin_state import Frame, is_in, some

AS_PRINTED = Casting("")


def draws(effects):
    return any(isinstance(effect, Move) and effect.draws for effect in effects)


def only_adds_mana(ability):
    return bool(ability.effects) and all(isinstance(effect, AddMana) for effect in ability.effects)


def targets_the_graveyard(effect):
    return isinstance(effect, Pick) and effect.is_target and effect.cards.location == "graveyard"


class Plays(Effects):
    def paying(self, state, ability, row=None, way=None):
        """The mana, with X in the top frame. The further costs can be paid, and are still to be."""
        cost = ability.cost or Cost(())
        has_x = "X" in cost.symbols or any("'X'" in repr(each) for each in ability.further_costs)
        for x in range(len(state.pool) + 4) if has_x else [state.frame.x]:
            chosen = state.in_frame(x=x)
            if all(self._can_pay(chosen, each) for each in ability.further_costs):
                generic = cost.generic + x * cost.symbols.count("X") - self._reduction(chosen, row, way)
                for helped, mana, less in self._helping(chosen, way, generic):
                    yield from self._spending(helped, cost, generic - less, mana, row)

    def _can_pay(self, state, cost):
        size = self.amount(state, cost.number if getattr(cost, "change", "") == "tapped" else cost.amount, state.frame)
        if isinstance(cost, Add):
            return state.number(cost.resource) + size >= (cost.resource == "life")
        if isinstance(cost, Modify) and cost.change != "tapped":
            return self.count(state, replace(cost.cards, measure=cost.change), state.frame) + size >= 0
        is_any_number = size == model.ALL and isinstance(cost, Move)
        return (
            cost.cards.location == "top"
            or is_any_number
            or len(self.select(state, cost.cards, state.frame)) >= size % (model.ALL - 1)
        )

    def _reduction(self, state, row, way):
        if row is None:
            return 0
        own = [each for given in (way, *self.gifts(state, row)) for each in given.reductions if not each.among]
        found = [(each, ()) for each in own] + [
            (each, card.name)
            for card in state.at("play")
            for each in self.having(state, card, "reductions")
            if each.among
        ]
        return sum(
            self.amount(state, each.less, Frame((), name))
            for each, name in found
            if is_in(row, each.among) and self.hold(state, each.checks, Frame((), name))
        )

    def _helping(self, state, way, generic):
        """Each choice of cards to tap or exile: the state, the mana that they make, and the generic that they pay."""
        helpers = way.helpers if way else ()
        types = {kind for word, kind in (("convoke", "Creature"), ("improvise", "Artifact")) if word in helpers}
        cards = [
            card for card in state.at("play") if types & set(self.rows[card.face].types) and not card.mark("tapped")
        ]
        cards += state.at("graveyard") * ("delve" in helpers)
        for chosen in {chosen for size in range(len(cards) + 1) for chosen in some(cards, size)}:
            after, mana, less = state, [], 0
            for card in chosen:
                if card.zone == "play":
                    after = after.mark(card.name, "tapped", 1)
                    mana.append((self.rows[card.face].colours if "convoke" in helpers else "", -1))
                else:
                    after, less = self.send(after, card, "exile")[0], less + 1
            if less <= max(0, generic):
                yield after, mana, less

    def _spending(self, state, cost, generic, help_given, row):
        """A mana is its colours, and the rows that it may be spent on or -1."""
        usable = [mana for mana in state.pool if mana[1] == -1 or (row is not None and mana[1] >> row & 1)]
        optional = [(colour, "2") for colour in cost.twobrids] + [
            (each[:-2].replace("/", ""), "P") for each in cost.symbols if each.endswith("P")
        ]
        found = set()
        for in_colour in product((True, False), repeat=len(optional)):
            pips = [*cost.pips, *(colour for (colour, _), chosen in zip(optional, in_colour, strict=True) if chosen)]
            others = [kind for (_, kind), chosen in zip(optional, in_colour, strict=True) if not chosen]
            size, life = len(pips) + max(0, generic + 2 * others.count("2")) - len(help_given), 2 * others.count("P")
            for spent in some(usable, size) if 0 <= size <= len(usable) and life < state.number("life") else ():
                orders = permutations([*spent, *help_given], len(pips))
                if any(all(set(pip) & set(mana[0]) for pip, mana in zip(pips, order, strict=True)) for order in orders):
                    found.add((spent, life))
        for spent, life in found:
            pool = list(state.pool)
            for mana in spent:
                pool.remove(mana)
            yield state._replace(pool=tuple(pool)).plus("life", -life)

    def _has_targets(self, state, effects, frame):
        picks = [each.cards for each in effects if isinstance(each, Pick) and each.is_target and not each.optional]
        loose = (
            replace(cards, only=frozenset(word for word in cards.only if "X" not in word and "that" not in word))
            for cards in picks
            if not cards.only & model.PRONOUNS
        )
        return all(self.select(state, cards, frame) for cards in loose)

    def _after_costs(self, ability):
        """Its target in the graveyard, which is not a card that was given up for it, and then the rest."""
        is_paid_in_cards = any(isinstance(cost, Move) for cost in ability.further_costs)
        effects = [
            replace(each, cards=replace(each.cards, only=each.cards.only | {"not that"}))
            if is_paid_in_cards and targets_the_graveyard(each)
            else each
            for each in ability.effects
        ]
        aim = [effects.pop(0)] if effects and targets_the_graveyard(effects[0]) else []
        return aim, [("window", tuple(effects), "spell"), *effects]

    def mana_abilities(self, state):
        return self.abilities(state, only_adds_mana)

    def abilities(self, state, is_allowed):
        for card in self.distinct(state, "play", "hand", "graveyard"):
            for place, ability in enumerate(self.having(state, card, "abilities")):
                if ability.trigger is None and ability.zone == card.zone and is_allowed(ability):
                    yield from self._activate(
                        state, card, ability, "used loyalty" if ability.is_loyalty else f"used {place}"
                    )

    def distinct(self, state, *zones):
        """One of each set of cards that differ only in their number, unless cards may speak of one another."""
        return list(
            {card if self.has_pronouns else card._replace(number=0): card for card in state.at(*zones)}.values()
        )

    def _activate(self, state, card, ability, limit):
        frame = Frame((), card.name)
        if (ability.taps and card.mark("tapped")) or (ability.must_be_ready and not self.is_ready(state, card)):
            return
        if card.mark(limit) or (draws(ability.effects) and state.number("draw bans")):
            return
        if not self.hold(state, ability.checks, frame) or not self._has_targets(state, ability.effects, frame):
            return
        state = state.mark(card.name, "tapped", int(ability.taps or card.mark("tapped")))
        state = state.mark(card.name, limit, int(ability.once_a_turn or ability.is_loyalty))
        is_land = card.zone == "play" and self.parts[card.way].as_land
        costs = [
            replace(each, target="graveyard") if each == model.USE_UP and is_land else each
            for each in ability.further_costs
        ]
        for paid in self.paying(state._replace(stack=(frame, *state.stack)), ability):
            if ability.is_mana:
                yield from (self.then(made, *costs) for made in self._tap_for_mana(paid, card, ability))
            else:
                noted = paid.plus("plays", self.reads_plays)
                aim, rest = self._after_costs(ability)
                yield self.then(noted, *costs, *aim, "priority", *rest)

    def _tap_for_mana(self, state, card, ability):
        made, row = model.mana_made(ability), self.rows[card.face]
        snow, only_for = "S" * ("Snow" in row.types), made.only_for.rows if made.only_for else -1
        extras = [gift.extra_mana for gift in self.gifts(state, card.face) if gift.extra_mana and ability.taps]
        times = self.amount(state, made.times, state.frame)
        for bundle in made.mana:
            own = [(row.produces or "") if mana == model.ITS_COLOURS else mana for mana in bundle]
            for chosen in product(*(colours or [""] for colours in own)) if extras else [own]:
                for more in product(
                    *([(each,) for each in chosen] if extra == ((model.ITS_COLOURS,),) else extra for extra in extras)
                ):
                    mana = [
                        (each + snow, only_for) for each in [*chosen] * times + [one for each in more for one in each]
                    ]
                    yield state._replace(pool=tuple(sorted([*state.pool, *mana])))

    def open_casts(self, state):
        return [
            (at, cast)
            for at, cast in enumerate(self.casts)
            if at not in state.met and state.turn <= self.deal.turn_to_cast(cast)
        ]

    def rows_named(self, cast):
        if cast.card is None:
            return 0
        return cast.card.rows or sum(
            1 << at for at, row in enumerate(self.rows) if row.name == cast.card.label and row.face_of is None
        )

    def _halves(self, number, cost):
        row = self.rows[number]
        return [way for way in self.spell_ways(row) if (way.play.cost or row.cost or FREE) == cost] or [Way()]

    def _castings(self, state, number, way):
        return [
            AS_PRINTED,
            *way.castings,
            *(each for gift in self.gifts(state, self.face(number, way)) for each in gift.castings),
        ]

    def bare_casts(self, state):
        for at, cast in self.open_casts(state):
            rows = self.rows_named(cast)
            if cast.if_held or not rows:
                number = rows.bit_length() - 1
                way = self._halves(number, cast.cost)[0] if rows else None
                for casting in self._castings(state, number, way) if rows else [AS_PRINTED]:
                    ability = Ability(cost=casting.cost or cast.cost, further_costs=casting.further_costs)
                    if (
                        casting.zone == "hand"
                        and not casting.extra_cost
                        and self.hold(state, casting.checks, Frame(()))
                    ):
                        for paid in self.paying(
                            state._replace(stack=(Frame(()),)), ability, self.face(number, way) if rows else None, way
                        ):
                            yield self.then(paid.plus("plays", self.reads_plays), *casting.further_costs, ("met", at))

    def plays(self, state, only_instants=False):
        for card in self.distinct(state, "hand", "command", "graveyard", "exile"):
            row = self.rows[card.row]
            zones = {"hand" if card.zone == "command" or card.mark("playable") else card.zone, card.zone}
            lands = self.land_ways(row) * (state.number("land drops") > 0 and card.zone != "command")
            cycling = [way for way in row.ways if way.cycles and card.zone == "hand"]
            for way, goal in [*((way, None) for way in (*lands, *cycling)), *self._spells(state, card)]:
                is_instant = way.cycles or "Instant" in self.rows[self.face(card.row, way)].types
                is_adventure = card.zone == "exile" and any(
                    getattr(each, "playable", 0) and "it" in each.only for each in way.play.effects
                )
                for casting in [AS_PRINTED] if way.cycles else self._castings(state, card.row, way):
                    has_price = (
                        casting.cost
                        or way.play.cost
                        or row.cost
                        or way.as_land
                        or not (row.is_real and self.deal.game.is_magic)
                    )
                    if casting.zone in zones and has_price and (is_instant or not only_instants) and not is_adventure:
                        yield from self._play(state, card, way, casting, goal)

    def _spells(self, state, card):
        yield from ((way, None) for way in self.spell_ways(self.rows[card.row]) if way.is_cast)
        for at, cast in self.open_casts(state):
            if not cast.if_held and self.rows_named(cast) >> card.row & 1:
                yield from (
                    (replace(way, play=replace(way.play, cost=cast.cost)), at)
                    for way in self._halves(card.row, cast.cost)
                )

    def offers(self, state, card, by_madness):
        """Its mana is made first, and it resolves after the ability that offered it."""
        for way, goal in self._spells(state, card):
            castings = (
                [each for each in way.castings if each.zone == "madness"] if by_madness else [Casting("", cost=FREE)]
            )
            for after in (after for casting in castings for after in self._play(state, card, way, casting, goal)):
                yield after._replace(stack=after.stack[1:], waiting=(*after.waiting, after.frame))

    def _play(self, state, card, way, casting, goal):
        row, face, own = self.rows[card.row], self.face(card.row, way), way.play
        limits = [f"played {card.row}"] * own.once_a_turn + ["supporter"] * (
            self.deal.game.one_a_turn in row.types and not way.cycles
        )
        frame, stays = Frame((), card.name), not way.cycles and self.stays(card.row, way)
        if any(map(state.number, limits)) or (draws(own.effects) and state.number("draw bans")):
            return
        if not self.hold(state, own.checks + casting.checks, frame) or (
            way.host and not self.select(state, model.CardsIn("play", way.host), frame)
        ):
            return
        if (
            goal is None
            and (not stays or "Aura" in self.rows[face].types)
            and not self._has_targets(state, own.effects, frame)
        ):
            return
        cost = FREE if way.as_land else casting.cost or own.cost or row.cost or FREE
        cost = Cost(cost.symbols + (casting.extra_cost.symbols if casting.extra_cost else ()))
        ability = Ability(
            casting.effects + own.effects, cost=cost, further_costs=own.further_costs + casting.further_costs
        )
        state = state.swap(card, card._replace(zone="stack", face=face, way=self.numbered(way), marks=()))
        state = (
            state._replace(stack=(frame, *state.stack)).plus("plays", self.reads_plays).plus("land drops", -way.as_land)
        )
        for limit in limits:
            state = state.plus(limit, 1)
        is_spell = not (way.cycles or way.as_land)
        steps = [each for each in ability.further_costs if not (way.as_land and isinstance(each, Add))]
        aim, effects = ([], []) if stays else self._after_costs(ability)
        steps += [("met", goal)] * (goal is not None) + aim + ["cast"] * is_spell
        if stays:
            steps += [*(each for each in casting.effects[:1] if each == Add("X")), ("enter", casting.effects)]
        else:
            steps += (
                [("leave", "graveyard"), *effects]
                if way.cycles
                else [*effects, ("leave", "exile" if casting.exiles else "played")]
            )
        for paid in self.paying(state, ability, face if is_spell else None, way):
            yield self.then(paid, *steps)
