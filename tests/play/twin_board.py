"""How the twin reads its cards: their ways, stats and numbers. Everything is worked out afresh each time."""

from dataclasses import replace

from deckodds.model import abilities as model
from deckodds.model.abilities import AddMana, CardsIn, Grant, On, Way
from deckodds.model.condition import CardSet
from tests.play.twin_state import IN_LIBRARY, Frame, is_in

PERMANENT_TYPES = {"Creature", "Artifact", "Enchantment", "Planeswalker", "Battle", "Basic"}
CARD_TYPES = {"Artifact", "Battle", "Creature", "Enchantment", "Instant", "Kindred", "Land", "Planeswalker", "Sorcery"}


class Board:
    def __init__(self, deck, deal):
        self.deck, self.deal, self.rows = deck, deal, deck.every_row
        self.parts, self._numbers = [], {}
        self.has_gifts = "Grant(" in repr([row.ways for row in self.rows])

    def numbered(self, part):
        """A small number in place of an effect or a way, so that states are quick to hash."""
        if part not in self._numbers:
            self._numbers[part] = len(self.parts)
            self.parts.append(part)
        return self._numbers[part]

    def steps(self, *effects):
        return tuple(map(self.numbered, effects))

    def land_ways(self, row):
        ways = [way for way in row.ways if not way.cycles and (way.as_land or row.cost is None)] or [Way()]
        return [self._with_land_mana(row, replace(way, as_land=True)) for way in ways] if row.is_land else []

    def _with_land_mana(self, row, way):
        makes_mana = row.produces or (row.produces is None and self.deal.game.is_magic)
        taps_for_mana = any(each.taps and "AddMana" in repr(each.effects) for each in way.abilities)
        if way.mana_abilities or way.searches or (taps_for_mana and row.is_real) or not makes_mana:
            return way
        return replace(way, abilities=(*way.abilities, model.mana_ability(AddMana(((row.produces or "",),)))))

    def spell_ways(self, row):
        if row.is_land and row.cost is None:
            return []
        ways = [way for way in row.ways if not (way.cycles or way.as_land)] or [Way(is_cast=row.cost is not None)]
        if not self.is_basic(row):
            return ways
        room = model.Check(model.CardsIn("play", self.basics), 0, self.deal.game.basics_in_play - 1)
        plays = [(way, play) for way in ways for play in (way.play, model.Ability(cost=way.play.cost))]
        return [replace(way, is_cast=True, play=replace(play, checks=(*play.checks, room))) for way, play in plays]

    @property
    def basics(self):
        return CardSet(self.deck.of_type("Basic") if self.deal.game.basics_in_play else 0, "Basic")

    def is_basic(self, row):
        return self.deal.game.basics_in_play and "Basic" in row.types

    def ways_to_enter(self, number):
        row = self.rows[number]
        spells = [way for way in self.spell_ways(row) if way.play.cost is None]
        spells = [way for way in spells if not (self.is_basic(row) and way.play.effects)]
        return [*self.land_ways(row), *(way for way in spells if not row.is_land or self.stays(number, way))] or [Way()]

    def face(self, number, way):
        types = ("Land",) if way.as_land else way.types
        return next((at for at, row in enumerate(self.rows) if (row.face_of, row.types) == (number, types)), number)

    def stays(self, number, way):
        return way.as_land or way.lasts or bool(PERMANENT_TYPES & set(self.rows[self.face(number, way)].types))

    def row_of(self, card):
        return card.face if card.face >= 0 and (card.zone in ("play", "stack") or card.is_token) else card.row

    def gifts(self, state, row):
        if not self.has_gifts:
            return []
        grants = [grant for card in state.at("play") for grant in self.parts[card.way].grants]
        grants += [self.parts[card] for event, card, _ in state.happened if event == "gift"]
        return [grant.gift for grant in grants if isinstance(grant, Grant) and is_in(row, grant.among)]

    def having(self, state, card, field):
        """Its own abilities, boosts or reductions, and those that it is given."""
        own = [self.parts[card.way]] if card.zone in ("play", "stack") else self.rows[card.row].ways
        ways = [*own, *dict.fromkeys(self.gifts(state, self.row_of(card)))]
        found = [part for way in ways for part in getattr(way, field)]
        return found if card.zone in ("play", "stack") else list(dict.fromkeys(found))

    def name_of(self, card):
        is_unnamed = card.row == len(self.deck.cards) - 1 and self.deck.commanders
        return len(self.rows) + card.number if is_unnamed else card.row

    def fits(self, state, card, cards, frame):
        if not is_in(self.row_of(card), cards.among):
            return False
        value = self.rows[self.row_of(card)].mana_value or 0
        tests = {
            "it": lambda: card.name == frame.card,
            "that": lambda: card.name == frame.that,
            "host": lambda: bool(frame.card) and card.name == state.find(frame.card).mark("host"),
            "other": lambda: card.name != frame.card,
            "not that": lambda: card.name != frame.that,
            "tapped": lambda: card.zone == "play" and card.mark("tapped"),
            "untapped": lambda: not (card.zone == "play" and card.mark("tapped")),
            "attacking": lambda: card.mark("attacking"),
            "token": lambda: card.is_token,
            "nontoken": lambda: not card.is_token,
            "within X": lambda: value <= frame.x,
            "sharing X": lambda: value <= frame.x,
            "exactly X": lambda: value == frame.x,
            "named": lambda: self.name_of(card) == frame.x,
            "new name": lambda: all(
                each == card or self.name_of(each) != self.name_of(card) for each in state.at("seen")
            ),
        }
        return all(tests[word]() for word in cards.only)

    def select(self, state, cards, frame):
        zones = IN_LIBRARY if cards.location == "library" else (cards.location,)
        there = state.cards if cards.location == "any" else state.at(*zones)
        return [card for card in there if self.fits(state, card, cards, frame)]

    def stat(self, state, card, stat, with_boosts=True):
        row = self.rows[self.row_of(card)]
        if stat == "mana value":
            return row.mana_value or 0
        if stat in "WUBRG":
            return sum(stat in symbol for symbol in row.cost.symbols) if row.cost else 0
        is_size = stat in ("power", "toughness")
        if card.zone != "play":
            return (
                card.mark(f"last {stat}") - 1000
                if card.mark(f"last {stat}")
                else getattr(row, stat) or 0
                if is_size
                else card.mark(stat)
            )
        number = card.mark(stat) + card.mark(f"lasting {stat}") + card.mark("+1/+1 counters") * is_size
        own = [boost for boost in self.parts[card.way].boosts if boost.cards == model.ITSELF]
        if "Creature" in row.types and stat == "toughness":
            number += 1 if row.toughness is None else row.toughness
        elif "Creature" in row.types and stat == "power" and all(boost.stat != "attacks" for boost in own):
            number += row.power or 0
        for source in state.at("play"):
            frame = Frame((), source.name)
            for boost in self.having(state, source, "boosts"):
                is_printed = boost.cards == model.ITSELF and isinstance(boost.amount, int) and not boost.checks
                if boost.stat == stat and (with_boosts or is_printed) and self.fits(state, card, boost.cards, frame):
                    holds = self.hold(state, boost.checks, frame, False)
                    number += self.amount(state, boost.amount, frame, False) * holds
        return number

    def count(self, state, of, frame, with_boosts=True):
        if isinstance(of, On):
            events = [(card, number) for event, card, number in state.happened if event == of.event]
            return sum(number for card, number in events if not card or self.fits(state, card, of, Frame(())))
        if not isinstance(of, CardsIn):
            return {"X": frame.x, "that many": frame.moved}.get(of, state.number(of))
        cards = self.select(state, of, frame)
        if of.measure == "card types":
            rows = [self.rows[self.row_of(card)] for card in cards]
            return len(
                {kind for row in rows for kind in row.types if not (row.is_modal and kind == "Land")} & CARD_TYPES
            )
        numbers = [self.stat(state, card, of.measure, with_boosts) if of.measure else 1 for card in cards]
        return max([0, *numbers]) if of.greatest else sum(numbers)

    def amount(self, state, amount, frame, with_boosts=True):
        if isinstance(amount, int):
            return amount
        number = max(0, (amount.plus + amount.times * self.count(state, amount.of, frame, with_boosts)) // amount.over)
        return -number if amount.negated else number

    def hold(self, state, checks, frame, with_boosts=True):
        numbers = ((check, max(0, self.count(state, check.of, frame, with_boosts))) for check in checks)
        return all(check.low <= number and (check.high is None or number <= check.high) for check, number in numbers)

    def is_ready(self, state, card):
        is_sick = card.mark("new") and "Creature" in self.rows[card.face].types and self.stat(state, card, "haste") < 1
        return not (is_sick or card.mark("waiting"))

    def has_won(self, state):
        is_dead = state.number("damage") - state.number("infected") >= self.deal.game.life
        by_commander = any(word.startswith("from ") and number >= 21 for word, number in state.numbers)
        return is_dead or by_commander or state.number("poison") >= 10 or state.number("wins") > 0
