"""The twin's changes to a game that cards may trigger on."""

from deckodds.model.abilities import WHEN_CAST
from tests.play.twin_board import Board
from tests.play.twin_state import IN_LIBRARY, Copy, Frame

NOTHING = Frame(())


class Changes(Board):
    def queue(self, state, effects, card, that=(), x=0):
        frame = Frame(self.steps(("window", tuple(effects)), *effects), card, that, x)
        return state._replace(waiting=(*state.waiting, frame)) if effects else state

    def fire(self, state, event, that=None, number=1):
        if f"On(event={event!r}" not in self.text:
            return state
        state = state._replace(happened=tuple(sorted([*state.happened, (event, that or (), number)], key=repr)))
        for card in state.at("play", "stack", "graveyard"):
            frame = Frame((), card.name, that.name if that else (), number)
            for place, ability in enumerate(self.having(state, card, "abilities")):
                on = ability.trigger
                if not on or on.event != event or card.zone != ("stack" if on == WHEN_CAST else ability.zone):
                    continue
                if (event == "arrival" and card.name == that.name) or card.mark(f"used {place}"):
                    continue
                if (not that or self.fits(state, that, on, frame)) and self.hold(state, ability.checks, frame):
                    state = state.mark(card.name, f"used {place}", int(ability.once_a_turn))
                    state = self.queue(state, ability.effects, card.name, frame.that, number)
        return state

    def add(self, state, word, amount):
        state = state.plus(word, amount)
        if amount > 0 and word in ("life", "damage"):
            state = self.fire(state, "life gained" if word == "life" else "damage dealt", number=amount)
        return state._replace(is_over=state.is_over or state.number("life") <= 0 or state.number("losses") > 0)

    def lift(self, state, card):
        """A shuffled card is given a number, so that it can be spoken of."""
        if card.number:
            return state._replace(top=tuple(name for name in state.top if name != card.name)), card
        lifted = card._replace(number=state.free_number(card.row))
        return state.swap(card, lifted), lifted

    def send(self, state, card, zone, event=None):
        """To anywhere but play. Gives the card's name too."""
        state, card = self.lift(state, card)
        is_spent = zone == "played" or (zone == "exile" and (card.zone == "stack" or card.mark("spent")))
        if zone in ("graveyard", "played"):
            zone = "exile" if state.number("graveyard bans") else "graveyard"
        new = card._replace(zone="gone" if card.is_token else zone, marks=())
        if card.zone == "play":
            for each in ("leaves", "dies" if zone == "graveyard" else None, event):
                state = self.fire(state, each, card) if each else state
            card = state.find(card.name)
            kept = [(word, value) for word, value in card.marks if word.endswith("counters") or word == "host"]
            sizes = [(f"last {stat}", 1000 + self.stat(state, card, stat)) for stat in ("power", "toughness")]
            new = new._replace(marks=tuple(sorted(kept + sizes * self.reads_size)))
            for other in state.at("play"):
                state = state.mark(other.name, "host", 0) if other.mark("host") == card.name else state
            state = state._replace(delayed=tuple((*when, _without(frame, card.name)) for *when, frame in state.delayed))
        new = new.marked("spent", int(is_spent and not card.is_token))
        new = new if card.is_token else new._replace(face=-1, way=-1)
        if new.zone in ("library", "bottom"):
            new = Copy(new.row, 0, new.zone, new.history)
        state = state.swap(state.find(card.name), new)
        state = state._replace(top=(new.name, *state.top)) if new.zone == "top" else state
        return self.fire(state, event, new) if event and card.zone != "play" else state, new.name

    def enter(self, state, card, number, way, tapped=False, frame=NOTHING, effects=()):
        """With the face and the way of that row. Gives the card's name too."""
        state, card = self.lift(state, card)
        row, face, asker = self.rows[number], self.face(number, way), Frame((), card.name, frame.that, frame.x)
        is_slow = row.borrows.stated_tapped if row.borrows and way.searches else row.tapped
        tapped = tapped or way.enters_tapped or bool(is_slow and (way.as_land or not row.is_land))
        tapped = tapped or bool(way.untapped_if and not self.hold(state, [way.untapped_if], asker))
        tapped = tapped and not any(gift.enters_untapped for gift in self.gifts(state, face))
        hosts = [each for each in state.at("play") if way.host and way.host.rows >> each.face & 1]
        is_waiting = bool(way.host and way.mana_abilities) and all(each.mark("tapped") for each in hosts)
        new = card._replace(zone="play", face=face, way=self.numbered(way), marks=card.marks * (card.zone == "stack"))
        new = new.marked("new", 1).marked("tapped", int(tapped)).marked("waiting", int(is_waiting))
        state = state.swap(card, new)
        for counters in way.enters_with:
            state = state.mark(new.name, counters.change, self.amount(state, counters.amount, asker))
        life = [cost for cost in way.play.further_costs if way.as_land and getattr(cost, "resource", "") == "life"]
        state = self.queue(state, (*life, *effects, *way.play.effects), new.name, frame.that, frame.x)
        for event in ("arrival", "enters") * (card.zone != "play"):
            state = self.fire(state, event, state.find(new.name))
        return state, new.name

    def create(self, state, number, tapped):
        token = Copy(number, state.free_number(number), "gone", is_token=True)
        return self.enter(state.swap(None, token), token, number, self.ways_to_enter(number)[0], tapped)

    def shuffled(self, state):
        cards = (Copy(card.row, history=card.history) if card.zone in IN_LIBRARY else card for card in state.cards)
        return state._replace(cards=tuple(sorted(cards)), top=())

    def modify(self, state, card, effect, amount, frame):
        if effect.change == "attached":
            is_there = frame.card and state.find(frame.card).zone == "play"
            return state.mark(frame.card, "host", card.name) if is_there else state
        if effect.change == "tapped":
            return state.mark(card.name, "tapped", int(amount > 0)).mark(card.name, "waiting", 0)
        is_lasting = effect.lasting and not effect.change.endswith("counters")
        word = f"lasting {effect.change}" if is_lasting else effect.change
        total = state.find(card.name).mark(word) + amount
        return state.mark(card.name, word, max(0, total) if word == "counters" else total)


def _without(frame, name):
    return frame._replace(card=() if frame.card == name else frame.card, that=() if frame.that == name else frame.that)
