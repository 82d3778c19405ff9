"""Effects, amounts and checks as the kernel's rows. Choices and loops become jumps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from deckodds.engine.cards.harmless import LIFE_A_SYMBOL, phyrexian
from deckodds.engine.cards.parts import parts_in
from deckodds.engine.cards.plays import WayToPlay
from deckodds.engine.rules import layout
from deckodds.engine.rules.layout import NO_LIMIT, NONE, Amount, Effect, Selector, Span
from deckodds.engine.tables.writer import Writer, undominated
from deckodds.model import abilities as model
from deckodds.model.abilities import (
    ALL,
    PRONOUNS,
    Ability,
    Add,
    AddMana,
    Become,
    CardsIn,
    Check,
    Choose,
    Create,
    Later,
    Modify,
    Move,
    Offer,
    On,
    Pick,
    Repeat,
    Shuffle,
    Token,
    Varying,
)
from deckodds.model.mana import Cost

ZONES: dict[str, int] = {
    "library": layout.UNSEEN, "top": layout.TOP, "bottom": layout.BOTTOM, "seen": layout.SEEN, "hand": layout.HAND,
    "play": layout.PLAY, "played": layout.PLAYED, "graveyard": layout.GRAVEYARD, "exile": layout.EXILE,
    "command": layout.COMMAND, "any": NONE, "offer": layout.OFFERED, "madness": layout.MADNESS,
}  # fmt: skip
EVENTS: dict[str, int] = {
    "upkeep": layout.UPKEEP, "turn": layout.MAIN, "combat": layout.COMBAT, "second main": layout.SECOND_MAIN,
    "end": layout.END, "arrival": layout.ARRIVAL, "enters": layout.ENTERS, "cast": layout.CASTING, "dies": layout.DIES,
    "leaves": layout.LEAVES, "sacrificed": layout.SACRIFICED, "discarded": layout.DISCARDED, "milled": layout.MILLED,
    "drawn": layout.DRAWN, "targeted": layout.TARGETED, "attacks": layout.ATTACKER, "attack": layout.ATTACK,
    "hits": layout.HIT, "life gained": layout.LIFE_GAINED, "damage dealt": layout.DAMAGE_DEALT,
}  # fmt: skip
MEASURES: dict[str, int] = {
    "power": layout.POWER, "toughness": layout.TOUGHNESS, "attacks": layout.ATTACKS, "haste": layout.HASTE,
    "double strike": layout.DOUBLE_STRIKE, "lifelink": layout.LIFELINK, "infect": layout.INFECT,
    "vigilance": layout.VIGILANCE, "frozen": layout.FROZEN, "+1/+1 counters": layout.GROWTH,
    "counters": layout.COUNTERS, "marked": layout.MARKED, "tapped": layout.TAPPING, "attached": layout.HOST,
    "mana value": layout.MANA_VALUE, "card types": layout.CARD_TYPES,
} | {colour: layout.DEVOTION + number for number, colour in enumerate("WUBRG")}  # fmt: skip
_FILTERS: dict[str, int] = {
    "it": layout.IT, "that": layout.THAT, "host": layout.ITS_HOST, "other": layout.OTHER, "not that": layout.NOT_THAT,
    "tapped": layout.IS_TAPPED, "untapped": layout.IS_UNTAPPED, "attacking": layout.IS_ATTACKING,
    "token": layout.IS_TOKEN, "nontoken": layout.IS_NONTOKEN, "within X": layout.WITHIN_X,
    "exactly X": layout.EXACTLY_X, "sharing X": layout.SHARING_X, "named": layout.NAMED, "new name": layout.NEW_NAME,
}  # fmt: skip
_RESOURCES: dict[object, int] = {
    "life": layout.LIFE, "damage": layout.DAMAGE, "poison": layout.POISON, "wins": layout.WINS, "losses": layout.LOSSES,
    "energy": layout.ENERGY, "opponents": layout.OPPONENTS, "extra turns": layout.EXTRA_TURNS, "X": layout.X,
    "land drops": layout.LAND_DROPS, "one a turn": layout.ONE_A_TURN, "combats": layout.COMBATS,
    "graveyard bans": layout.GRAVEYARD_BANS, "that many": layout.THAT_MANY,
}  # fmt: skip
_EVENT_OF_MOVE = {
    ("play", "graveyard"): layout.SACRIFICED, ("play", "played"): layout.SACRIFICED, ("top", "hand"): layout.DRAWN,
    ("hand", "graveyard"): layout.DISCARDED, ("top", "graveyard"): layout.MILLED,
}  # fmt: skip
_CHOOSERS = {"you": layout.YOU, "opponent": layout.OPPONENT, "chance": layout.CHANCE}
_OF_X = {"within X", "exactly X", "sharing X"}
_EVERY_ZONE = (1 << layout.NOWHERE) - 1
ALL_SEEN = Amount(times=1, cards=Selector(layout.SEEN))
_BARE = layout.AbilityRow(NONE, NONE, Span(), Span(), NONE, NONE, NONE)


def reads_x(value: object) -> bool:
    return any(
        (isinstance(part, Varying | Check) and part.of == "X") or _OF_X & getattr(part, "only", set())
        for part in parts_in(value)
    )


class EffectTables:
    """`topics` are what the deck reads. `uses` keeps what each ability was written from, for players and logs."""

    def __init__(self, writer: Writer, topics: set[str], token_faces: dict[Token, int], bans_draws: bool) -> None:
        self._writer, self._topics, self._token_faces, self._bans_draws = writer, topics, token_faces, bans_draws
        self.uses: list[WayToPlay | Ability] = []
        self.resources = dict(_RESOURCES)
        self.resource_count = layout.FIRST_NAMED

    def add_abilities(self, found: Sequence[tuple[WayToPlay | Ability, list[layout.AbilityRow]]]) -> Span:
        self.uses += [origin for origin, rows in found for _ in rows]
        return self._writer.append("abilities", [row for _, rows in found for row in rows])

    def resource(self, name: object) -> int:
        if name not in self.resources:
            self.resources[name] = self.resource_count
            self.resource_count += 1
            if isinstance(name, On):
                self._writer.append("tallies", [(EVENTS[name.event], self.selector(name), self.resources[name])])
        return self.resources[name]

    def selector(self, cards: CardsIn | On, zones: int = _EVERY_ZONE | 1 << layout.NOWHERE) -> Selector:
        """`zones` are where a pronoun's card may be, if its place is not given."""
        zone = ZONES[cards.location] if isinstance(cards, CardsIn) else NONE
        only, among = sum(_FILTERS[word] for word in cards.only), self._writer.set_or_any(cards.among)
        if cards.only & PRONOUNS:
            return Selector(NONE, among, only, zones if zone == NONE else 1 << zone)
        return Selector(zone, among, only)

    def amount(self, amount: model.Amount) -> Amount:
        if isinstance(amount, int) or not amount.times:
            return Amount(amount if isinstance(amount, int) else amount.plus)
        row, of = Amount(amount.plus, amount.times, over=amount.over, sign=-1 if amount.negated else 1), amount.of
        if not isinstance(of, CardsIn):
            return row._replace(resource=self.resource(of))
        cards = self.selector(of)
        cards = cards._replace(zone=layout.LIBRARY) if cards.zone == layout.UNSEEN else cards
        return row._replace(cards=cards, measure=MEASURES[of.measure] if of.measure else NONE, is_greatest=of.greatest)

    def checks(self, checks: Iterable[Check]) -> Span:
        rows = [
            layout.CheckRow(self.amount(Varying(check.of)), check.low, NO_LIMIT if check.high is None else check.high)
            for check in checks
        ]
        return self._writer.add("checks", rows)

    def adding(self, resource: object, amount: model.Amount = 1) -> list[Effect]:
        return [Effect(layout.ADD, self.amount(amount), subject=self.resource(resource))]

    def noting(self, resource: str, amount: model.Amount = 1) -> list[Effect]:
        """Nothing, if no card reads it."""
        return self.adding(resource, amount) if resource in self._topics else []

    def effects(self, effects: Iterable[model.Effect]) -> list[Effect]:
        return [row for effect in effects for row in self._effect(effect)]

    def _effect(self, effect: model.Effect) -> list[Effect]:
        match effect:
            case Move():
                return self._move(effect)
            case Pick(cards, is_target, optional, names_it):
                row = Effect(layout.PICK, Amount(1), cards=self.selector(cards), is_optional=optional, sets_that=True)
                return [row._replace(subject=layout.NAMED if names_it else NONE, events=layout.TARGETED * is_target)]
            case Modify(cards, change, amount, number, lasting):
                mark = MEASURES[change] + layout.STATS * (lasting and MEASURES[change] < layout.STATS)
                row = Effect(layout.MODIFY, self.amount(number), cards=self.selector(cards, _EVERY_ZONE), subject=mark)
                return [row._replace(value=self.amount(amount), sets_that=number != ALL)]
            case Add(resource, amount):
                return self.adding(resource, amount)
            case AddMana():
                return self._add_mana(effect)
            case Create(token, amount, tapped, attacking, attached):
                row = Effect(layout.CREATE, self.amount(amount), subject=self._token_faces[token] if token else NONE)
                how = layout.ATTACKING if attacking else layout.HOST if attached else NONE
                return [row._replace(target=how, enters_tapped=tapped)]
            case Become(face, anew):
                subject = self._token_faces[face] if face else NONE
                return [Effect(layout.BECOME, target=layout.PLAY if anew else NONE, subject=subject)]
            case Shuffle(optional):
                return [Effect(layout.SHUFFLE, is_optional=optional)]
            case Choose(options, forced):
                return self._first_that_holds(options) if forced else self._choice(options)
            case Repeat():
                return self._loop(effect)
            case Later(event, effects, turns):
                rows = self._writer.add("effects", self.effects(effects))
                return [Effect(layout.LATER, Amount(turns), rows=rows, events=EVENTS[event])]
            case Offer(cards, by_madness):
                zone = layout.MADNESS if by_madness else layout.OFFERED
                hidden = 1 << layout.PLAY | 1 << layout.STACK | 1 << layout.UNSEEN
                return [
                    Effect(
                        layout.OFFER, cards=self.selector(cards, _EVERY_ZONE & ~hidden), target=zone, is_optional=True
                    )
                ]
        raise NotImplementedError(f"The kernel has no rule for {effect}.")

    def _add_mana(self, effect: AddMana) -> list[Effect]:
        match effect:
            case AddMana(((first, *others),), 1, None) if len(first) > 1 and set(others) == {first}:
                return self._add_mana(AddMana(((first,),))) * (1 + len(others))
        writer = self._writer
        mana = undominated(each for bundle in effect.mana for each in writer.with_colours_chosen(bundle))
        bundles = writer.add("bundles", [writer.bundle(each, effect.only_for) for each in mana])
        return [Effect(layout.ADD_MANA, self.amount(effect.times), rows=bundles, is_optional=len(mana) > 1)] * bool(
            mana
        )

    def _move(self, move: Move) -> list[Effect]:
        is_pronoun = bool(move.only & PRONOUNS)
        row = Effect(
            layout.MOVE,
            self.amount(move.amount),
            cards=self.selector(move.cards, _EVERY_ZONE & ~(1 << ZONES[move.target])),
            target=ZONES[move.target],
            value=Amount(move.playable),
            events=0 if move.is_destroyed or move.look else _EVENT_OF_MOVE.get((move.source, move.target), 0),
            chooser=_CHOOSERS[move.chooser],
            is_optional=move.optional,
            sets_that=not (move.draws or move.look or move.amount in (ALL, model.WHOLE_HAND)),
            enters_tapped=move.tapped,
        )
        if move.look:
            looking = Effect(layout.MOVE, Amount(move.look), cards=Selector(layout.TOP), target=layout.SEEN)
            leaving = Effect(layout.MOVE, ALL_SEEN, cards=Selector(layout.SEEN), target=ZONES[move.rest])
            return [looking, row._replace(cards=row.cards._replace(zone=layout.SEEN)), leaving]
        if move.target == "play" and move.source == "top" and not is_pronoun:
            raise NotImplementedError(f"The kernel has no rule for {move}.")
        if move.draws:
            allowed = self.checks(self._unless_draws_are_banned([move]))
            return [each._replace(checks=allowed) for each in (*self.noting("cards drawn", move.amount), row)]
        return [Effect(layout.SHUFFLE), row] if move.source == "library" and not is_pronoun else [row]

    def _unless_draws_are_banned(self, effects: Iterable[model.Effect]) -> list[Check]:
        draws = any(isinstance(effect, Move) and effect.draws for effect in effects)
        return [Check("draw bans", 0, 0)] if draws and self._bans_draws else []

    def _first_that_holds(self, options: Sequence[Ability]) -> list[Effect]:
        first, *others = options
        own = self.effects(first.effects)
        if not first.checks:
            return own
        rest = self._first_that_holds(others) if others else []
        to_own = Effect(layout.JUMP, checks=self.checks(first.checks), jump=len(rest) + 2)
        return [to_own, *rest, Effect(layout.JUMP, jump=len(own) + 1), *own]

    def _choice(self, options: Sequence[Ability]) -> list[Effect]:
        found, program = [], list[Effect]()
        ends = []
        for option in options:
            row, own = next(self._variants(_BARE, option, self.effects(option.effects), reads_x(option.effects)))
            found.append((option, [row._replace(jump=1 + len(program))]))
            program += [*own, Effect(layout.JUMP)]
            ends.append(len(program) - 1)
        for end in ends:
            program[end] = program[end]._replace(jump=len(program) - end)
        return [Effect(layout.CHOOSE, rows=self.add_abilities(found)), *program]

    def _loop(self, loop: Repeat) -> list[Effect]:
        body = self.effects(loop.effects)
        if loop.times is not None:
            counting = Effect(layout.COUNT_LAPS, self.amount(loop.times), jump=len(body) + 2)
            return [counting, *body, Effect(layout.LAP, jump=-len(body))]
        leaving = Effect(layout.JUMP, checks=self.checks(loop.until), jump=2)
        return [*body, leaving, Effect(layout.JUMP, checks=self.checks([Check("that many")]), jump=-len(body) - 1)]

    def priced(
        self,
        row: layout.AbilityRow,
        ability: Ability,
        effects: list[Effect],
        has_x: bool,
        delves: bool = False,
        is_goal: bool = False,
    ) -> list[layout.AbilityRow]:
        """The rows for an ability whose costs are followed by these effects. `is_goal`: paying settles the question."""
        rows = []
        for variant, program in self._variants(row, ability, effects, has_x, delves):
            if is_goal and not ability.further_costs and not delves and "life" not in self._topics:
                program = [each._replace(ends_game=each.does == layout.PAY) for each in program]
            waits = row.waits_on_stack or (row.is_play and bool(ability.further_costs))
            rows.append(variant._replace(effects=self._writer.add("effects", program), waits_on_stack=waits))
        return rows

    def _variants(
        self, row: layout.AbilityRow, ability: Ability, effects: list[Effect], has_x: bool, delves: bool = False
    ) -> Iterator[tuple[layout.AbilityRow, list[Effect]]]:
        """One for each way to pay its two-brid and Phyrexian symbols."""
        x_price = ability.cost.symbols.count("X") * has_x if ability.cost else 0
        if delves and not x_price:
            delving = Move("graveyard", "exile", model.X, only=frozenset({"other"}))
            x_price, ability = -1, replace(ability, further_costs=(*ability.further_costs, delving))
            row = row._replace(discount=self.amount(Varying(delving.cards)))
        for cost, life in self._with_life(ability.cost):
            further = (*ability.further_costs, *[Add("life", -life)] * bool(life))
            stocks = [(_stock(each, ability), _size(each)) for each in further]
            checks = [Check(stock.of, size - stock.plus) for stock, size in stocks if stock and isinstance(size, int)]
            checks += [*ability.checks, *self._unless_draws_are_banned(ability.effects)]
            most_x = [stock for stock, size in stocks if stock and size == model.X]
            costs = [
                each._replace(is_cost=each.does < layout.OFFER and each.amount.plus < ALL)
                for each in self.effects(further)
            ]
            for price in self._writer.prices(cost):
                paying = Effect(layout.PAY, subject=price, spell=row.spell, x_price=x_price)
                choosing = paying._replace(does=layout.CHOOSE_X, amount=self.amount(most_x[0] if most_x else ALL))
                is_due = x_price or any(self._writer.rows["prices"][price][:2]) or row.spell != NONE
                program = [*[choosing] * bool(x_price or most_x), *[paying] * bool(is_due), *costs, *effects]
                yield row._replace(price=price, checks=self.checks(checks)), program

    def _with_life(self, cost: Cost | None) -> list[tuple[Cost | None, int]]:
        """Where life is not counted, it pays for every Phyrexian symbol."""
        symbols = phyrexian(cost)
        if cost is None or not symbols or "life" not in self._topics:
            return [(cost, 0)]
        self._writer.budget.spend(2 ** len(symbols))
        by_mana = dict.fromkeys(each for count in range(len(symbols), -1, -1) for each in combinations(symbols, count))
        return [
            (
                Cost(cost.symbols + tuple(each.removesuffix("/P") for each in paid)),
                LIFE_A_SYMBOL * (len(symbols) - len(paid)),
            )
            for paid in by_mana
        ]

    def targets(self, effects: Iterable[model.Effect]) -> list[Check]:
        picks = [each for each in effects if isinstance(each, Pick) and each.is_target and not each.optional]
        return [
            Check(replace(pick.cards, only=pick.cards.only - _OF_X - {"not that"}))
            for pick in picks
            if not pick.cards.only & PRONOUNS
        ]


def _size(cost: Move | Modify | Add) -> model.Amount:
    size = cost.number if isinstance(cost, Modify) and cost.change == "tapped" else cost.amount
    return min(abs(size), 1 if size == ALL else ALL) if isinstance(size, int) else replace(size, negated=False)


def _stock(cost: Move | Modify | Add, ability: Ability) -> Varying | None:
    """The most of a cost that could be paid. The last point of life is not for spending."""
    if isinstance(cost, Add):
        return Varying(cost.resource, plus=-(cost.resource == "life"))
    cards, size = cost.cards, cost.amount
    if isinstance(cost, Modify) and cost.change != "tapped":
        is_removed = size.negated if isinstance(size, Varying) else size < 0
        return Varying(replace(cards, measure=cost.change)) if is_removed else None  # type: ignore[arg-type]
    if isinstance(cost, Move) and ("it" in cards.only or cost.source == "top" or size == ALL):
        return None
    is_spoken_for = (
        cards.location != "play"
        or (ability.taps and isinstance(cost, Modify))
        or any(isinstance(each, Move) and "it" in each.only for each in ability.further_costs)
    )
    return Varying(
        replace(cards, only=cards.only - _OF_X | {"other"}) if is_spoken_for and not cards.only & PRONOUNS else cards
    )
