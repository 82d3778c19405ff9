"""The brute-force twin of the engine: it lays out every order of a small deck and plays each by the rules."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from deckodds.model.condition import Cast, Count, Deadline, Distinct, Not, rewritten
from deckodds.model.start import KeepBest


def orders(rows, length):
    """Each distinct run of `length` cards from these, with the number of ways that it can come."""
    if length == 0:
        yield (), 1
        return
    for row, copies in Counter(rows).items():
        rest = list(rows)
        rest.remove(row)
        for run, ways in orders(rest, length - 1):
            yield (row, *run), copies * ways


def assignable(slots, used=frozenset()):
    return not slots or any(assignable(slots[1:], used | {card}) for card in slots[0] - used)


class Game:
    """`hand` is what was kept; `library` runs from the top, with prizes first and bottomed cards last."""

    def __init__(self, deck, deal, hand, library, held=()):
        prizes = deal.game.prizes
        self.deck, self.deal = deck, deal
        self.rows = (*held, *hand, *library[prizes:], *library[:prizes])
        self.first_prize = len(self.rows) - prizes
        self.offset = len(held) + len(hand) - deal.hand_size

    def seen_by(self, turn):
        game = self.deal.game
        first = {"both": 1, "second player": not self.deal.on_play, "nobody": 0}[game.draws_on_turn_one]
        return self.offset + self.deal.hand_size + (turn - 1 + first) * game.draws_per_turn

    def places(self, count):
        deal = self.deal
        unit, number = count.deadline or (
            ("turn", deal.turn) if deal.turn else ("hand", 0) if deal.draw is None else ("cards", deal.draw)
        )
        seen = self.seen_by(number) if unit == "turn" else self.offset + (number if unit == "cards" else deal.hand_size)
        zones = {"drawn": (0, seen), "library": (seen, self.first_prize), "prizes": (self.first_prize, len(self.rows))}
        return {place for place in range(*zones[count.zone]) if count.cards.rows >> self.rows[place] & 1}

    def holds(self, condition):
        if condition is None:
            return True
        if isinstance(condition, Count):
            places = self.places(condition)
            found = len({self.rows[place] for place in places} if condition.different else places)
            return condition.low <= found and (condition.high is None or found <= condition.high)
        if isinstance(condition, Distinct):
            return self.fills(condition.pieces)
        if isinstance(condition, Not):
            return not self.holds(condition.part)
        if isinstance(condition, Cast):
            return self.can_cast(condition)
        return sum(map(self.holds, condition.parts)) >= condition.count

    def fills(self, pieces, used=frozenset()):
        if not pieces:
            return True
        return any(
            self.fills(pieces[1:], used.union(places))
            for places in combinations(self.places(pieces[0]) - used, pieces[0].low)
            if not pieces[0].different or len({self.rows[place] for place in places}) == len(places)
        )

    def can_cast(self, cast):
        turn = cast.turn or self.deal.turn or max(1, cast.cost.mana_value)
        seen = range(self.seen_by(turn))
        spells = [p for p in seen if cast.card.rows >> self.rows[p] & 1] if cast.card and not cast.if_held else [None]
        cards = [self.deck.cards[row] for row in self.rows]
        for spell in spells:
            lands = [place for place in seen if cards[place].is_land and place != spell]
            for drops in self.land_drops(lands, turn):
                ready = [cards[p] for t, p in drops.items() if not (t == turn and cards[p].tapped)]
                if pays(tuple(sorted(mana_of(land) for land in ready if land.produces != "")), cast.cost.symbols):
                    return True
        return False

    def land_drops(self, lands, turn):
        """Each way to play lands up to this turn, as the place of the one played on each turn."""
        if turn == 0:
            yield {}
            return
        for earlier in self.land_drops(lands, turn - 1):
            yield earlier
            for place in lands:
                if place < self.seen_by(turn) and place not in earlier.values():
                    yield earlier | {turn: place}


def mana_of(land):
    return (land.produces or "?") + ("S" if "Snow" in land.types else "")


@cache
def pays(lands, symbols):
    def ways(symbol):
        if symbol.isdigit():
            return [["any"] * int(symbol)]
        if symbol == "X" or symbol.endswith("/P"):
            return [[]]
        return [["any", "any"] if half == "2" else [half] for half in symbol.split("/")]

    return any(
        assignable([{i for i, land in enumerate(lands) if pip == "any" or pip in land} for part in way for pip in part])
        for way in product(*map(ways, symbols))
    )


def library_of(deck):
    return [
        row for row, card in enumerate(deck.cards) for _ in range(card.have - card.drawn - card.gone - card.in_play)
    ]


def held_in(deck):
    return [row for row, card in enumerate(deck.cards) for _ in range(card.drawn + card.in_play)]


def without(cards, taken):
    return list((Counter(cards) - Counter(taken)).elements())


def offered_hands(deck, deal):
    """Each hand's chance of being the one on offer."""
    counts = Counter(combinations(library_of(deck), deal.hand_size))
    if deal.start.hand_must_hold:
        counts = Counter({hand: n for hand, n in counts.items() if any("Basic" in deck.cards[r].types for r in hand)})
    plain = {hand: Fraction(count, counts.total()) for hand, count in counts.items()}
    if not deal.smoother:
        return plain
    mean = Fraction(deal.hand_size * sum(card.have for card in deck.cards if card.is_land), deck.size)
    offered = Counter()
    for dealt in product(plain, repeat=3 if deal.smoother == "arena" else 2):
        picks = smoother_picks(deal.smoother, [sum(deck.cards[r].is_land for r in hand) for hand in dealt], mean)
        for hand, pick in zip(dealt, picks, strict=True):
            for other in dealt:
                pick *= plain[other]
            offered[hand] += pick
    return offered


def smoother_picks(smoother, lands, mean):
    distances = [abs(count - mean) for count in lands]
    if smoother == "arena":
        weights = [4 ** -(float(distance) ** 2.5) for distance in distances]
    elif distances[0] == distances[1]:
        weights = [1, 1]
    else:
        weights = [distance == min(distances) for distance in distances]
        if smoother == "weighted":
            a, b = (1 - distance / mean for distance in distances)
            weights = [a, b] if a > 0 and b > 0 else [-b, -a] if a < 0 and b < 0 else weights
    return [Fraction(weight) / sum(map(Fraction, weights)) for weight in weights]


def outcome(question, deck, deal, kept, bottom):
    """The chances of goal and given together, and of the given, over every order of the library."""
    held = held_in(deck)
    rest = without(library_of(deck), (*kept, *bottom))
    joint = given = total = 0
    for library, ways in orders(rest, len(rest)):
        game = Game(deck, deal, kept, (*library, *bottom), held)
        total += ways
        if game.holds(question.given):
            given += ways
            joint += ways * game.holds(question.goal)
    return Fraction(joint, total), Fraction(given, total)


def chance(question, deck, deal):
    if not deal.hand_is_chosen:
        held = held_in(deck)
        games = [
            Game(deck, deal, run[: deal.hand_size], run[deal.hand_size :], held)
            for run, _ in orders(library_of(deck), len(library_of(deck)))
        ]
        games = [game for game in games if game.holds(question.given)]
        return Fraction(sum(game.holds(question.goal) for game in games), len(games)) if games else None
    sizes = [deal.hand_size]
    if deal.mulligan:
        sizes = sizes * deal.game.free_mulligan + list(range(deal.hand_size, deal.mulligan.down_to - 1, -1))
    hands, onward = offered_hands(deck, deal), None
    for size in reversed(sizes):
        joint = given = 0
        for hand, weight in hands.items():
            result = max(
                outcome(question, deck, deal, kept, without(hand, kept)) for kept in set(combinations(hand, size))
            )
            if onward is not None:
                rule = deal.mulligan.keep
                keep = (
                    result[0] >= onward[0]
                    if rule == KeepBest()
                    else Game(deck, deal, hand, without(library_of(deck), hand)).holds(at_once(rule.condition))
                )
                result = result if keep else onward
            joint, given = joint + weight * result[0], given + weight * result[1]
        onward = joint, given
    return onward[0] / onward[1] if onward[1] else None


def at_once(rule):
    return rewritten(rule, lambda leaf: replace(leaf, deadline=Deadline("hand")))
