"""The rules of play, written plainly and apart from both engines. Nothing is merged, forgotten or skipped.

A state is all that the player knows. `Game.branches` gives what can follow it: a list of outcomes, each with its
chance and the states between which the player then chooses.
"""

from collections import Counter
from dataclasses import replace
from itertools import permutations, product

from deckodds.model import abilities as model
from deckodds.model.abilities import Add, AddMana, CardsIn, Create, Move, Shuffle, Way
from deckodds.model.condition import Cast
from deckodds.model.mana import Cost
from tests.play.twin_state import TREASURE, ZONES, Copy, InPlay, State, add, is_in, move, remove, some

PERMANENT_TYPES = {"Creature", "Artifact", "Enchantment", "Planeswalker", "Battle", "Basic"}
PILES = {
    "hand": "hand",
    "library": "library",
    "bottom": "bottom",
    "played": "played",
    "graveyard": "gone",
    "exile": "gone",
}


def draws(effects):
    return any(isinstance(effect, Move) and effect.draws for effect in effects)


class Game:
    def __init__(self, question, deck, deal):
        self.deck, self.deal, self.cards = deck, deal, deck.cards + deck.commanders
        self.casts = [leaf for leaf in question.leaves() if isinstance(leaf, Cast)]
        self.deadlines = sorted({deal.deadline_of(leaf).number for leaf in question.leaves()})
        self.ways = [Way(abilities=model.TREASURE.abilities)]

    def start(self, hand, bottom=()):
        """From the rows of the kept cards, and of those put on the bottom."""

        def copies(field):
            return tuple(Copy(row) for row, card in enumerate(self.deck.cards) for _ in range(getattr(card, field)))

        leaders = tuple(map(Copy, range(len(self.deck.cards), len(self.cards))))
        state = State(copies("in_library"), copies("drawn"), command=leaders, pending=("prizes", "end"))
        state = move(state, "library", "hand", list(map(Copy, hand)))
        state = move(state, "library", "bottom", list(map(Copy, bottom)))
        for card in copies("in_play"):
            way = self._number(self._ways_to_enter(card)[0])
            state = add(state, "board", [InPlay(card, way, self.cards[card.row].is_land, False, False)])
        return state

    def is_over(self, state):
        return state.turn > self.deadlines[-1]

    def branches(self, state):
        if not state.pending:
            return [(1.0, [*self._plays(state), self._passing(state)])]
        step, state = state.pending[0], state._replace(pending=state.pending[1:])
        if draws([step]) and "draw bans" in state.happened:
            return [(1.0, [state])]
        count = {"prizes": self.deal.game.prizes, "draw": self.deal.draws_on(state.turn)}.get(step, 0)
        if isinstance(step, Move) and step.source == "top":
            count = step.look or self._amount(state, step.amount)
        return [(chance, list(self._resolve(seen, step, count))) for seen, chance in self._reveal(state, count).items()]

    def _count(self, state, of):
        if not isinstance(of, CardsIn):
            return int(of in state.happened)
        cards = [each.card for each in state.board] if of.location == "play" else getattr(state, PILES[of.location])
        return sum(is_in(card, of.among) for card in cards)

    def _amount(self, state, amount):
        return amount if isinstance(amount, int) else max(0, amount.plus + amount.times * self._count(state, amount.of))

    def _holds(self, check, state):
        count = self._count(state, check.of)
        return check.low <= count and (check.high is None or count <= check.high)

    def _passing(self, state):
        board = tuple(sorted(InPlay(each.card, each.way, each.as_land, False, False) for each in state.board))
        return state._replace(board=board, pool=(), drops=0, happened=frozenset(), pending=("end",))

    def _reveal(self, state, count):
        if len(state.top) >= count or not (state.library or state.bottom):
            return {state: 1.0}
        if not state.library:
            state = state._replace(library=state.bottom, bottom=())
        found = Counter()
        for card, copies in Counter(state.library).items():
            drawn = remove(state, "library", [card])._replace(top=(*state.top, card))
            for seen, chance in self._reveal(drawn, count).items():
                found[seen] += chance * copies / len(state.library)
        return found

    def _resolve(self, state, step, count):
        seen, below = state.top[:count], state._replace(top=state.top[count:])
        match step:
            case "end":
                yield self._next_turn(state)
            case "prizes":
                yield add(below, "prizes", seen)
            case "draw":
                yield add(below, "hand", seen)
            case ("together", groups):
                for order in set(permutations(groups)):
                    yield state._replace(pending=sum(order, ()) + state.pending)
            case "respond":
                yield state
                for each in set(state.board):
                    yield from (after._replace(pending=(step, *state.pending)) for after in self._taps(state, each))
            case Move("top", look=0):
                drew = {"cards drawn"} if seen and step.draws else set()
                yield add(below, PILES[step.target], seen)._replace(happened=state.happened | drew)
            case Move("top"):
                for picked in self._picks(state, step, [card for card in seen if is_in(card, step.among)]):
                    for after in self._laid(below, picked, step.target):
                        yield from self._laid(after, (Counter(seen) - Counter(picked)).elements(), step.rest)
            case Move():
                yield from self._move(self._shuffled(state) if step.source == "library" else state, step)
            case AddMana(choices):
                for bundle in choices:
                    yield from (add(state, "pool", [(colour, -1) for colour in made]) for made in product(*bundle))
            case Create(model.TREASURE, count):
                yield add(state, "board", [InPlay(Copy(TREASURE), 0, False, False, False)] * count)
            case Shuffle(optional):
                yield from [self._shuffled(state), *[state] * optional]
            case Add("land drops"):
                yield state._replace(drops=state.drops + step.amount)
            case Add(resource):
                yield state._replace(happened=state.happened | {resource})
            case _:
                raise NotImplementedError(step)

    def _picks(self, state, step, cards):
        most = self._amount(state, step.amount)
        return {picked for count in range(0 if step.optional else most, most + 1) for picked in some(cards, count)}

    def _move(self, state, step):
        if step.source == "play":
            for picked in self._picks(state, step, [each for each in state.board if is_in(each.card, step.among)]):
                yield from self._laid(remove(state, "board", picked), [each.card for each in picked], step.target)
        else:
            pile = PILES[step.source]
            for picked in self._picks(state, step, [card for card in getattr(state, pile) if is_in(card, step.among)]):
                yield from self._laid(remove(state, pile, picked), picked, step.target, step.tapped)

    def _laid(self, state, cards, target, tapped=False):
        cards = tuple(cards)
        if not cards:
            return [state]
        if target == "top":
            return [state._replace(top=order + state.top) for order in set(permutations(cards))]
        if target != "play":
            return [add(state, PILES[target], cards)]
        [card] = cards
        return [
            self._enter(state, card, way, self.cards[card.row].is_land, tapped) for way in self._ways_to_enter(card)
        ]

    def _shuffled(self, state):
        return add(state, "library", state.top + state.bottom)._replace(top=(), bottom=())

    def _next_turn(self, state):
        def noted(card, zone):
            return Copy(card.row, (*card.history, zone)) if state.turn in self.deadlines else card

        zones = ZONES | {"gone": "gone", "prizes": "prizes", "command": "gone"}
        piles = {name: tuple(noted(card, zone) for card in getattr(state, name)) for name, zone in zones.items()}
        board = [each._replace(card=noted(each.card, "drawn")) for each in state.board]
        upkeep = self._triggered(board, "turn")
        bans_supporter = state.turn == 0 and self.deal.on_play and not self.deal.is_midgame
        return State(
            **piles,
            board=tuple(board),
            turn=state.turn + 1,
            drops=1,
            happened=frozenset({"supporter"} if bans_supporter else ()),
            paid=state.paid,
            pending=("draw", ("together", upkeep)),
        )

    def _plays(self, state):
        for zone in ("hand", "command"):
            for card in set(getattr(state, zone)):
                yield from self._plays_of_card(remove(state, zone, [card]), card, zone == "hand")
        for each in {each for each in state.board if not each.tapped}:
            yield from self._taps(state, each)
            for ability in self.ways[each.way].abilities:
                is_banned = draws(ability.effects) and "draw bans" in state.happened
                if not (ability.is_mana or ability.trigger or is_banned):
                    for paid in self._pay(state, ability.cost):
                        happened = state.happened | {"plays"}
                        yield self._used(paid, each, ability)._replace(pending=ability.effects, happened=happened)
        for index, cast in self._open_casts(state):
            if cast.card is None or cast.if_held:
                for paid in self._pay(state, cast.cost, self._rows_of(cast)):
                    yield paid._replace(paid=state.paid | {index}, happened=state.happened | {"plays"})

    def _open_casts(self, state):
        return [
            (index, cast)
            for index, cast in enumerate(self.casts)
            if index not in state.paid and state.turn <= self.deal.turn_to_cast(cast)
        ]

    def _rows_of(self, cast):
        if cast.card is None:
            return 0
        return cast.card.rows or sum(1 << row for row, card in enumerate(self.cards) if card.name == cast.card.label)

    def _plays_of_card(self, state, card, from_hand):
        row = self.cards[card.row]
        if row.is_land and state.drops and from_hand:
            for way in self._land_ways(row):
                yield from self._play(state._replace(drops=state.drops - 1), card, way, Cost(()), "land")
        for way in self._spell_ways(row):
            if way.play.cost or row.cost or not (row.is_real and self.deal.game.is_magic):
                yield from self._play(state, card, way, way.play.cost or row.cost or Cost(()), "spell")
        for way in row.ways:
            if way.cycles and from_hand:
                yield from self._play(state, card, way, way.play.cost, "cycle")
        for index, cast in self._open_casts(state):
            if not cast.if_held and self._rows_of(cast) >> card.row & 1:
                for way in [way for way in self._spell_ways(row) if (way.play.cost or row.cost) == cast.cost] or [
                    Way()
                ]:
                    yield from self._play(state._replace(paid=state.paid | {index}), card, way, cast.cost, "spell")

    def _land_ways(self, row):
        return [way for way in row.ways if not way.cycles and (way.as_land or row.cost is None)] or [Way()]

    def _spell_ways(self, row):
        is_spell = not row.is_land or row.cost is not None
        return [way for way in row.ways if is_spell and not (way.cycles or way.as_land)]

    def _ways_to_enter(self, card):
        row = self.cards[card.row]
        if row.is_land:
            return [self._with_land_mana(row, way) for way in self._land_ways(row)]
        return [way for way in self._spell_ways(row) if way.play.cost is None] or [Way()]

    def _with_land_mana(self, row, way):
        makes_mana = row.produces or (row.produces is None and self.deal.game.is_magic)
        if way.mana_abilities or way.searches or not makes_mana:
            return way
        return replace(way, abilities=(*way.abilities, model.mana_ability(AddMana(((row.produces or "",),)))))

    def _play(self, state, card, way, cost, how):
        row, effects = self.cards[card.row], way.play.effects
        marks = {card.row} if way.play.once_a_turn else set()
        if self.deal.game.one_a_turn in row.types and how != "cycle":
            marks.add("supporter")
        if state.happened & (marks | ({"draw bans"} if draws(effects) else set())):
            return
        if not all(self._holds(check, state) for check in way.play.checks):
            return
        for paid in self._pay(state, cost, 1 << card.row if how == "spell" else 0):
            for ready in self._further_costs(paid._replace(happened=state.happened | marks | {"plays"}), way.play):
                if way.host and not any(is_in(each.card, way.host) for each in ready.board):
                    continue
                if how == "land":
                    yield self._enter(ready, card, self._with_land_mana(row, way), True, False)
                elif how == "spell" and (way.lasts or PERMANENT_TYPES & set(row.types)):
                    yield self._enter(ready, card, way, False, False)
                elif how == "spell":
                    yield add(ready, "played", [card])._replace(pending=effects + self._triggers(ready, card))
                else:
                    yield add(ready, "gone", [card])._replace(pending=effects)

    def _further_costs(self, state, ability):
        states = [state]
        for cost in ability.further_costs:
            can_pay = [each for each in states if self._count(each, CardsIn(cost.source, cost.among)) >= cost.amount]
            states = [paid for each in can_pay for paid in self._move(each, cost)]
        return states

    def _number(self, way):
        if way not in self.ways:
            self.ways.append(way)
        return self.ways.index(way)

    def _enter(self, state, card, way, as_land, tapped):
        row = self.cards[card.row]
        is_slow = row.borrows.stated_tapped if row.borrows and way.searches else row.tapped
        tapped = tapped or way.enters_tapped or bool(is_slow and (as_land or not row.is_land))
        tapped = tapped or bool(way.untapped_if and not self._holds(way.untapped_if, state))
        waiting = "Creature" in row.types and not (as_land and row.cost)
        if way.host:
            waiting = waiting or all(each.tapped for each in state.board if is_in(each.card, way.host))
        pending = way.play.effects + self._triggers(state, card) + state.pending
        entered = add(state, "board", [InPlay(card, self._number(way), as_land, tapped, waiting)])
        return entered._replace(pending=("respond", *pending) if pending else ())

    def _triggered(self, board, event, card=None):
        abilities = [ability for each in board for ability in self.ways[each.way].abilities if ability.trigger]
        due = [each for each in abilities if each.trigger.event == event and is_in(card, each.trigger.among)]
        return tuple(each.effects for each in due)

    def _triggers(self, state, card):
        triggers = self._triggered(state.board, "arrival", card)
        return (("together", triggers),) if triggers else ()

    def _taps(self, state, source):
        row = self.cards[source.card.row] if source.card.row != TREASURE else None
        snow = "S" if row and "Snow" in row.types else ""
        for ability in () if source.tapped or source.waiting else self.ways[source.way].mana_abilities:
            [made] = ability.effects
            if all(self._holds(check, remove(state, "board", [source])) for check in ability.checks):
                for paid, bundle in product(self._pay(state, ability.cost or Cost(())), made.mana):
                    colours = [(row.produces or "") if mana == model.ITS_COLOURS else mana for mana in bundle]
                    mana = [(each + snow, made.only_for.rows if made.only_for else -1) for each in colours]
                    yield add(self._used(paid, source, ability), "pool", mana * self._amount(state, made.times))

    def _used(self, state, source, ability):
        state = remove(state, "board", [source])
        if model.USE_UP not in ability.further_costs:
            return add(state, "board", [source._replace(tapped=True)])
        if source.card.row == TREASURE:
            return state
        return add(state, "gone" if source.as_land else "played", [source.card])

    def _pay(self, state, cost, spell_rows=0):
        """A mana is its colours, and the rows that it may be spent on or -1."""
        if not cost.symbols:
            return [state]
        reductions = [each for permanent in state.board for each in self.ways[permanent.way].reductions]
        less = sum(each.less for each in reductions if each.among.rows & spell_rows)
        usable = [mana for mana in state.pool if mana[1] == -1 or mana[1] & spell_rows]
        spent = set()
        for in_colour in product((True, False), repeat=len(cost.twobrids)):
            pips = [*cost.pips, *(colour for colour, chosen in zip(cost.twobrids, in_colour, strict=True) if chosen)]
            total = len(pips) + max(0, cost.generic + 2 * in_colour.count(False) - less)
            for order in set(permutations(usable, total)):
                if all(set(pip) & set(colours) for pip, (colours, _) in zip(pips, order, strict=False)):
                    spent.add(tuple(sorted(order)))
        return [remove(state, "pool", mana) for mana in spent]
