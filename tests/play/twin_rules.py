"""The rules of play, written plainly and apart from both engines. Nothing is merged, forgotten or skipped.

A state is all that the player knows. `Game.branches` gives what can follow it: a list of outcomes, each with its
chance and the states between which the player then chooses.
"""

from collections import Counter
from itertools import permutations, product

from deckodds.model import steps
from deckodds.model.condition import Cast
from deckodds.model.mana import Cost
from deckodds.model.steps import TapsFor, Way
from tests.play.twin_state import TREASURE, ZONES, Copy, InPlay, State, add, is_in, move, remove, some

PERMANENT_TYPES = {"Creature", "Artifact", "Enchantment", "Planeswalker", "Battle", "Basic"}
TREASURE_WAY = Way(taps=(TapsFor((("WUBRG",),), once=True),))


def draws(effects):
    return any(isinstance(effect, steps.Draw | steps.DrawUntil) for effect in effects)


class Game:
    def __init__(self, question, deck, deal):
        self.deck, self.deal, self.cards = deck, deal, deck.cards + deck.commanders
        self.casts = [leaf for leaf in question.leaves() if isinstance(leaf, Cast)]
        self.deadlines = sorted({deal.deadline_of(leaf).number for leaf in question.leaves()})
        self.ways = [TREASURE_WAY]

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
        if isinstance(step, steps.Draw) and "no draws" in state.happened:
            return [(1.0, [state])]
        looking = steps.Draw | steps.Scry | steps.Reorder | steps.Look | steps.Banish
        count = {"prizes": self.deal.game.prizes, "draw": self.deal.draws_on(state.turn)}.get(step, 0)
        count = step.cards if isinstance(step, looking) else count
        return [(chance, list(self._resolve(seen, step, count))) for seen, chance in self._reveal(state, count).items()]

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
            case steps.Draw():
                yield add(below, "hand", seen)._replace(happened=state.happened | ({"drew"} if seen else set()))
            case steps.DrawUntil(size):
                yield state._replace(pending=(steps.Draw(max(0, size - len(state.hand))), *state.pending))
            case steps.Scry(_, banishes):
                for order, cut in product(set(permutations(seen)), range(len(seen) + 1)):
                    yield add(below, "gone" if banishes else "bottom", order[cut:])._replace(
                        top=order[:cut] + below.top
                    )
            case steps.Reorder(_, may_shuffle):
                yield from (state._replace(top=order + below.top) for order in set(permutations(seen)))
                yield from [self._shuffled(state)] * may_shuffle
            case steps.Look(_, take, among, banishes):
                away = "gone" if banishes else "bottom"
                for number in range(take + 1):
                    for taken in some([card for card in seen if is_in(card, among)], number):
                        yield move(add(below, away, seen), away, "hand", taken)
            case steps.Banish():
                yield add(below, "gone", seen)
            case steps.Search():
                yield from self._search(self._shuffled(state), step)
            case _:
                yield from self._resolve_blind(state, step)

    def _resolve_blind(self, state, step):
        match step:
            case steps.AddMana(choices):
                for bundle in choices:
                    yield from (add(state, "pool", [(colour, -1) for colour in made]) for made in product(*bundle))
            case steps.MakeTreasure(count):
                yield add(state, "board", [InPlay(Copy(TREASURE), 0, False, False, False)] * count)
            case steps.PutIntoPlay(among, tapped):
                yield state
                for card in {card for card in state.hand if is_in(card, among)}:
                    yield from self._put_into_play(remove(state, "hand", [card]), card, tapped)
            case steps.PutBack(count):
                for cards in set(permutations(state.hand, min(count, len(state.hand)))):
                    yield remove(state, "hand", cards)._replace(top=cards + state.top)
            case steps.Discard(count, among):
                for cards in some([card for card in state.hand if is_in(card, among)], count):
                    yield move(state, "hand", "gone", cards)
            case steps.Sacrifice(count, among):
                for lost in some([each for each in state.board if is_in(each.card, among)], count):
                    yield add(remove(state, "board", lost), "gone", [each.card for each in lost])
            case steps.ReturnToHand(among):
                for back in some([each for each in state.board if is_in(each.card, among)], 1):
                    yield add(remove(state, "board", back), "hand", [each.card for each in back])
            case steps.DiscardHand():
                yield move(state, "hand", "gone", state.hand)
            case steps.ShuffleHand():
                yield self._shuffled(move(state, "hand", "library", state.hand))
            case steps.Shuffle():
                yield self._shuffled(state)
            case steps.ExtraLand():
                yield state._replace(drops=state.drops + 1)
            case steps.NoMoreDraws():
                yield state._replace(happened=state.happened | {"no draws"})
            case _:
                raise NotImplementedError(step)

    def _shuffled(self, state):
        return add(state, "library", state.top + state.bottom)._replace(top=(), bottom=())

    def _search(self, state, step):
        yield state
        for card in {card for card in state.library if is_in(card, step.among)}:
            taken = remove(state, "library", [card])
            if step.to.startswith("play"):
                yield from self._put_into_play(taken, card, step.to == "play tapped")
            else:
                yield add(taken, "gone" if step.to == "graveyard" else step.to, [card])

    def _next_turn(self, state):
        def noted(card, zone):
            return Copy(card.row, (*card.history, zone)) if state.turn in self.deadlines else card

        zones = ZONES | {"gone": "gone", "prizes": "prizes", "command": "gone"}
        piles = {name: tuple(noted(card, zone) for card in getattr(state, name)) for name, zone in zones.items()}
        board = [each._replace(card=noted(each.card, "drawn")) for each in state.board]
        upkeep = tuple(self.ways[each.way].each_turn for each in board if self.ways[each.way].each_turn)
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
            way = self.ways[each.way]
            if not each.waiting:
                for tap in way.taps:
                    yield from self._tap(state, each, tap)
            if way.pay and not (draws(way.once_paid) and "no draws" in state.happened):
                for paid in self._pay(state, way.pay):
                    yield self._used_up(paid, each)._replace(pending=way.once_paid, happened=state.happened | {"acted"})
        for index, cast in self._open_casts(state):
            if cast.card is None or cast.if_held:
                for paid in self._pay(state, cast.cost, self._rows_of(cast)):
                    yield paid._replace(paid=state.paid | {index}, happened=state.happened | {"acted"})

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
            if way.cost or row.cost or not (row.is_real and self.deal.game.is_magic):
                yield from self._play(state, card, way, way.cost or row.cost or Cost(()), "spell")
        for way in row.ways:
            if way.cycles and from_hand:
                yield from self._play(state, card, way, way.cost, "cycle")
        for index, cast in self._open_casts(state):
            if not cast.if_held and self._rows_of(cast) >> card.row & 1:
                for way in [way for way in self._spell_ways(row) if (way.cost or row.cost) == cast.cost] or [Way()]:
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
        return [way for way in self._spell_ways(row) if way.cost is None] or [Way()]

    def _with_land_mana(self, row, way):
        makes_mana = row.produces or (row.produces is None and self.deal.game.is_magic)
        if way.taps or way.searches or not makes_mana:
            return way
        fields = {name: getattr(way, name) for name in Way.__slots__}
        return Way(**fields | {"taps": (TapsFor(((row.produces or "",),)),)})

    def _play(self, state, card, way, cost, how):
        row = self.cards[card.row]
        marks = {card.row} if way.once_a_turn else set()
        if self.deal.game.one_a_turn in row.types and how != "cycle":
            marks.add("supporter")
        bars = {"acted": way.first_play, "drew": way.before_drawing, "no draws": draws(way.effects)}
        if state.happened & (marks | {bar for bar, applies in bars.items() if applies}):
            return
        for paid in self._pay(state, cost, 1 << card.row if how == "spell" else 0):
            for ready in self._extra_cost(paid._replace(happened=state.happened | marks | {"acted"}), way.extra_cost):
                if way.enchants and not any(is_in(each.card, way.enchants) for each in ready.board):
                    continue
                if how == "land":
                    yield self._enter(ready, card, self._with_land_mana(row, way), True, False)
                elif how == "spell" and (way.lasts or PERMANENT_TYPES & set(row.types)):
                    yield self._enter(ready, card, way, False, False)
                elif how == "spell":
                    yield add(ready, "played", [card])._replace(pending=way.effects + self._triggers(ready, card))
                else:
                    yield add(ready, "gone", [card])._replace(pending=way.effects)

    def _extra_cost(self, state, cost):
        if cost is None:
            return [state]
        return [paid for paid in self._resolve_blind(state, cost) if len(paid.gone) == len(state.gone) + cost.cards]

    def _put_into_play(self, state, card, tapped):
        return [
            self._enter(state, card, way, self.cards[card.row].is_land, tapped) for way in self._ways_to_enter(card)
        ]

    def _number(self, way):
        if way not in self.ways:
            self.ways.append(way)
        return self.ways.index(way)

    def _enter(self, state, card, way, as_land, tapped):
        row = self.cards[card.row]
        tapped = tapped or way.enters_tapped or bool(row.tapped and (as_land or not row.is_land))
        tapped = tapped or bool(way.untapped_if and not self._holds(way.untapped_if, state))
        waiting = "Creature" in row.types and not (as_land and row.cost)
        if way.enchants:
            waiting = waiting or all(each.tapped for each in state.board if is_in(each.card, way.enchants))
        pending = way.effects + self._triggers(state, card) + state.pending
        return add(state, "board", [InPlay(card, self._number(way), as_land, tapped, waiting)])._replace(
            pending=pending
        )

    def _triggers(self, state, card):
        watchers = [self.ways[each.way] for each in state.board]
        triggers = tuple(way.triggered for way in watchers if way.whenever and is_in(card, way.whenever))
        return (("together", triggers),) if triggers else ()

    def _holds(self, having, state):
        cards = state.hand if having.in_hand else [each.card for each in state.board]
        count = sum(is_in(card, having.among) for card in cards)
        return having.low <= count and (having.high is None or count <= having.high)

    def _tap(self, state, source, tap):
        if not all(self._holds(having, remove(state, "board", [source])) for having in tap.needs):
            return
        times = sum(is_in(each.card, tap.per) for each in state.board) if tap.per else 1
        row = self.cards[source.card.row] if source.card.row != TREASURE else None
        snow = "S" if row and "Snow" in row.types else ""
        for paid in self._pay(state, tap.paying or Cost(())):
            if tap.once:
                paid = self._used_up(paid, source)
            else:
                paid = add(remove(paid, "board", [source]), "board", [source._replace(tapped=True)])
            for bundle in tap.mana:
                colours = [(row.produces or "") if mana == steps.ITS_COLOURS else mana for mana in bundle]
                yield add(
                    paid, "pool", [(each + snow, tap.only_for.rows if tap.only_for else -1) for each in colours] * times
                )

    def _used_up(self, state, source):
        state = remove(state, "board", [source])
        return (
            state if source.card.row == TREASURE else add(state, "gone" if source.as_land else "played", [source.card])
        )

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
