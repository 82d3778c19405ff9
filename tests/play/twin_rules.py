"""The rules of play, written plainly and apart from both engines. Nothing is pruned, forgotten or put off.

A state is all that the player knows. `Game.branches` gives what can follow it: a list of outcomes, each with its
chance and the states between which the player then chooses.
"""

import re

from deckodds.model.abilities import ALL, Add, Move, Offer, Pick, within
from deckodds.model.condition import Cast, Count
from tests.play.twin_plays import Plays, only_adds_mana
from tests.play.twin_state import IN_LIBRARY, Copy, Frame, State

LASTING_NUMBERS = ("life", "damage", "infected", "poison", "energy", "opponents", "wins", "extra turns", "from ")
LASTING_MARKS = ("lasting", "counters", "+1/+1", "host", "marked", "spent", "playable")


def picks_from_the_graveyard(effects, is_spell):
    """Any choice of a trigger's is taken for a target."""
    chosen = [
        each
        for each in within(effects)
        if isinstance(each, Pick) or (isinstance(each, Move) and each.amount != ALL)
        if each.cards.location == "graveyard" and not each.cards.only & {"it", "that", "host"}
    ]
    return any(getattr(each, "is_target", False) or not is_spell for each in chosen)


def invites_instants(effects):
    moves = [each for each in within(effects) if isinstance(each, Move | Pick)]
    goes = any(
        isinstance(each, Move) and each.source == "play" and each.only & {"it", "that", "host"} for each in moves
    )
    return goes or any(each.cards.location == "graveyard" for each in moves) or Add("wins") in within(effects)


class Game(Plays):
    """`moments_met` is given a state between resolutions, and says which moments of the question it meets."""

    def __init__(self, question, deck, deal, moments_met):
        super().__init__(deck, deal)
        self.casts = [leaf for leaf in question.leaves() if isinstance(leaf, Cast)]
        self.deadlines = sorted({deal.deadline_of(leaf).number for leaf in question.leaves()})
        self.moments_met, self.momentary_casts = moments_met, set()
        self.text = text = repr([row.ways for row in self.rows])
        # What no card and no question speaks of is not recorded, only so that the search has fewer states.
        self.reads_plays = "'plays'" in text or "'cards drawn'" in text
        self.reads_size = "measure='power'" in text or "measure='toughness'" in text
        self.may_shrink = any(row.toughness == 0 for row in self.rows) or bool(re.search("amount=-|negated=True", text))
        self.has_pronouns = bool(re.search(r"'that'|'host'|Later\(|trigger=On\(event='(?!turn|arrival)", text))
        asks_damage = any(isinstance(leaf, Count) and leaf.zone in ("damage", "win") for leaf in question.leaves())
        self.has_combat = asks_damage or bool(
            re.search(r"event='(attack|hits|combat|second|damage)|'lifelink'|'attacking'|of='damage'", text)
        )

    def start(self, hand, bottom=()):
        """From the rows of the kept cards, and of those put on the bottom."""
        state = State((), stack=(Frame(self.steps(Move("top", "prizes", self.deal.game.prizes), "end")),))
        state = state.plus("life", self.deal.game.life).plus("opponents", self.deal.game.opponents)
        for row, card in enumerate(self.deck.cards + self.deck.commanders):
            zones = ["library"] * card.in_library + ["hand"] * card.drawn + ["play"] * card.in_play
            for zone in zones if row < len(self.deck.cards) else ["command"]:
                state = state.swap(None, Copy(row))
                if zone == "play":
                    state, name = self.enter(state, Copy(row), row, self.ways_to_enter(row)[0])
                    state = state.mark(name, "tapped", 0)
                elif zone != "library":
                    state = self.send(state, Copy(row), zone)[0]
        for row, zone in [*((row, "hand") for row in hand), *((row, "bottom") for row in bottom)]:
            state = self.send(state, Copy(row), zone)[0]
        return state._replace(waiting=())

    def step_of(self, state):
        return self.parts[state.frame.steps[0]] if state.stack and state.frame.steps else None

    def is_theirs(self, state):
        step = self.step_of(state)
        return isinstance(step, tuple) and step[0] == "select" and getattr(step[1], "chooser", "") == "opponent"

    def branches(self, state, hurries=True):
        """Steps with one outcome and no choice are gone through at once."""
        return [
            (chance, [self._hurried(each) if hurries else each for each in states])
            for chance, states in self._branches(state)
        ]

    def _hurried(self, state):
        while state.stack and not state.is_over and self.step_of(state) != "end":
            found = self._branches(state)
            if len(found) > 1 or len(found[0][1]) != 1:
                break
            [state] = found[0][1]
        return state

    def _branches(self, state):
        if not state.stack:
            plays = [*self.bare_casts(state), *self.plays(state), *self.abilities(state, lambda _: True)]
            return [(1.0, [*plays, self._passing(state)])]
        if not state.frame.steps:
            return [(1.0, self._between(state._replace(stack=state.stack[1:])))]
        step, rest = self.step_of(state), state.in_frame(steps=state.frame.steps[1:])
        if isinstance(step, str) or (isinstance(step, tuple) and step[0] not in ("select", "again", "that")):
            return [(1.0, list(self._procedure(state, rest, step)))]
        if isinstance(step, Offer) and step.by_madness:
            return [(1.0, [*self.resolve(rest, step, rest.frame), *self.mana_abilities(state)])]
        return self.outcomes(rest, step)

    def _between(self, state):
        """Nothing is resolving: the legend rule, deaths, the question's moments, and then the waiting triggers."""
        legends = [card for card in state.at("play") if "Legendary" in self.rows[card.face].types]
        if twins := [card for card in legends if [each.face for each in legends].count(card.face) > 1]:
            return [after for card in twins for after in self._between(self.send(state, card, "graveyard")[0])]
        for card in () if state.stack or state.waiting else state.at("play"):
            types = self.rows[card.face].types
            is_loose = "Aura" in types and "'attached'" in repr(self.parts[card.way]) and not card.mark("host")
            if is_loose or ("Creature" in types and self.may_shrink and self.stat(state, card, "toughness") <= 0):
                return self._between(self.send(state, card, "graveyard")[0])
        state = state._replace(met=state.met | self.moments_met(state)) if state.turn else state
        if not state.waiting:
            return [state]
        ordering = Frame(self.steps(("order", tuple(sorted(state.waiting)))))
        return [state._replace(waiting=(), stack=(ordering, *state.stack))]

    def _procedure(self, before, state, step):
        card = state.find(state.frame.card)
        match step:
            case "priority":
                yield from self._between(state)
            case "cast":
                yield from self._between(self.fire(state, "cast", card))
            case ("order", frames):
                for at, frame in enumerate(frames):
                    others = frames[:at] + frames[at + 1 :]
                    rest = self.then(state, ("order", others)) if others else state
                    yield from [rest._replace(stack=(frame, *rest.stack))] * (frame not in frames[:at])
            case ("window", effects, *is_spell):
                yield state
                if picks_from_the_graveyard(effects, is_spell):
                    return
                if is_spell:
                    yield from self.abilities(
                        before, lambda each: only_adds_mana(each) and "source='hand'" in repr(each)
                    )
                elif invites_instants(effects):
                    yield from self.abilities(before, lambda each: each.is_instant or each.is_mana)
                    yield from self.plays(before, only_instants=True)
                elif any(isinstance(each, Move) for each in within(effects)):
                    yield from self.mana_abilities(before)
            case ("met", number):
                yield state._replace(met=state.met | {number})
            case ("enter", effects):
                yield self.enter(state, card, card.row, self.parts[card.way], False, state.frame, effects)[0]
            case ("leave", zone):
                event = "discarded" if zone == "graveyard" else "arrival"
                yield self.send(state, card, zone, event)[0] if card.zone == "stack" else state
            case ("phase", event):
                yield from self._between(self._phase(state, event))
            case "attack":
                yield from self._attack(before, state)
            case "respond":
                yield state
                yield from self.abilities(before, lambda each: each.is_instant or each.is_mana)
                yield from self.plays(before, only_instants=True)
            case "strike":
                yield self._strike(state)
            case "end":
                yield self._end(state)
            case ("draw", drawing):
                yield state if state.number("skipped draws") else self.then(state, drawing)
            case "next turn":
                yield self._next_turn(state)

    def _passing(self, state):
        steps = [
            ("phase", "combat"),
            "attack",
            *["respond"] * ("'attacking'" in self.text),
            "strike",
            ("phase", "second main"),
        ]
        if state.number("combats"):
            return state.plus("combats", -1)._replace(pool=(), stack=(Frame(self.steps(*steps)),))
        return state._replace(pool=(), stack=(Frame(self.steps("end")),))

    def _phase(self, state, event):
        delayed = [(when, turns - (when == event), frame) for when, turns, frame in state.delayed]
        due = tuple(frame for _, turns, frame in delayed if not turns)
        state = state._replace(pool=(), delayed=tuple(each for each in delayed if each[1]), waiting=state.waiting + due)
        for card in state.at("play") * (event == "second main"):
            state = state.mark(card.name, "attacking", 0)
        return self.fire(state, event)

    def _attack(self, before, state):
        for card in self.distinct(state, "play"):
            is_new = card.mark("new") and self.stat(state, card, "haste") < 1
            if self.stat(state, card, "attacks") > 0 and not (is_new or card.mark("tapped") or card.mark("attacking")):
                yield before.mark(card.name, "attacking", 1).mark(
                    card.name, "tapped", int(self.stat(state, card, "vigilance") < 1)
                )
        attackers = [card for card in state.at("play") if card.mark("attacking")]
        for event, card in [*(("attack", card) for card in attackers[:1]), *(("attacks", card) for card in attackers)]:
            state = self.fire(state, event, card)
        yield from self._between(state)

    def _strike(self, state):
        for card in state.at("play"):
            power = self.stat(state, card, "power") * card.mark("attacking")
            for _ in range(1 + (self.stat(state, card, "double strike") > 0) if power > 0 else 0):
                state = self.add(state, "damage", power)
                for word in ("infected", "poison") * (self.stat(state, card, "infect") > 0):
                    state = state.plus(word, power)
                is_commander = not card.is_token and card.row >= len(self.deck.cards)
                state = state.plus(f"from {card.row}", power * is_commander)
                state = self.add(state, "life", power * (self.stat(state, card, "lifelink") > 0))
                state = self.fire(state, "hits", card, power)
        return self.then(state, "priority")

    def noted(self, state):
        """With each card's place at one more deadline."""

        def place(card):
            is_had = card.zone in ("hand", "play", "stack") or card.mark("spent")
            zones = ["library" if card.zone in IN_LIBRARY else card.zone, *["drawn"] * (is_had and not card.is_token)]
            return (*zones, self.row_of(card))

        cards = (card._replace(history=(*card.history, (state.turn, *place(card)))) for card in state.cards)
        scores = {f"damage at {state.turn}": state.number("damage"), f"win at {state.turn}": self.has_won(state)}
        for word, number in scores.items():
            state = state.plus(word, number)
        return state._replace(cards=tuple(sorted(cards)))

    def _end(self, state):
        if state.turn in self.deadlines and not state.number("extra turns"):
            state = self.noted(state)
            if state.turn == self.deadlines[-1]:
                return state._replace(is_over=True, turn=state.turn + 1)
        return self.then(state, *[("phase", "end")] * (state.turn > 0), "next turn")

    def _next_turn(self, state):
        is_extra = state.number("extra turns") > 0
        turn, cards = state.turn + (not is_extra), []
        for card in state.cards:
            is_frozen = card.zone == "play" and card.mark("tapped") and self.stat(state, card, "frozen") > 0
            card = card._replace(marks=tuple(each for each in card.marks if each[0].startswith(LASTING_MARKS)))
            card = card.marked("tapped", int(is_frozen)).marked("playable", max(0, card.mark("playable") - 1))
            cards += [card] * (card.zone != "gone" or bool(card.history))
        numbers = tuple(each for each in state.numbers if each[0].startswith((*LASTING_NUMBERS, "win at")))
        state = state._replace(cards=tuple(sorted(cards)), turn=turn, numbers=numbers, happened=(), pool=())
        state = state._replace(met=state.met - self.momentary_casts).plus("extra turns", -is_extra)
        bans_supporter = turn == 1 and not is_extra and self.deal.on_play and not self.deal.is_midgame
        bans_supporter &= self.deal.game.bans_it_on_the_first_turn
        state = state.plus("land drops", 1).plus("combats", self.has_combat).plus("supporter", bans_supporter)
        drawing = Move("top", "hand", self.deal.draws_on(2 if is_extra else turn))
        starts_a_basic = turn == 1 and not is_extra and not self.deal.is_midgame and self.basics.rows
        active = [Move("hand", "play", 1, self.basics)] if starts_a_basic else []
        return self.then(state, *active, ("phase", "upkeep"), ("draw", drawing), ("phase", "turn"))
