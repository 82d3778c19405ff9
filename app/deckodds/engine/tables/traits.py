"""A deck's rows sorted into kinds that play alike, and what its cards may do to one another, which decides the
shortcuts that the kernel may take.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from deckodds.engine.cards.needs import Needs
from deckodds.engine.cards.parts import every, face_row, rows_meant, touched_in, union_of
from deckodds.engine.cards.plays import plays_of, plays_to_enter
from deckodds.model.abilities import (
    ITSELF,
    Ability,
    Add,
    AddMana,
    Become,
    Boost,
    CardsIn,
    Choose,
    Create,
    Effect,
    Later,
    Modify,
    Move,
    On,
    Repeat,
    Way,
    within,
)
from deckodds.model.condition import CardSet, Rows, members
from deckodds.model.deck import Card, Deck
from deckodds.model.game import Game

_CARD_TYPES = ("Artifact", "Battle", "Creature", "Enchantment", "Instant", "Kindred", "Land", "Planeswalker", "Sorcery")

_PHASES = {"upkeep", "combat", "second main", "end"}


def facts_of(card: Card, topics: set[str]) -> list[int]:
    """As `Kind.facts` has them. One that nothing reads is 0."""
    types = set(card.types) - ({"Land"} if card.is_modal else set())
    facts = {
        "power": card.power or 0,
        "toughness": card.toughness or 0,
        "mana value": card.mana_value or 0,
        "card types": sum(1 << bit for bit, name in enumerate(_CARD_TYPES) if name in types),
    } | {colour: sum(colour in each for each in card.cost.symbols) if card.cost else 0 for colour in "WUBRG"}
    return [number * (topic in topics) for topic, number in facts.items()]


def sort_into_kinds(deck: Deck, game: Game, asked: Iterable[Rows], topics: set[str]) -> list[Rows]:
    """`asked` are further sets to tell apart."""
    cards = deck.every_row
    ways = [way for card in cards for way in card.ways]
    sets = {*asked, *(each.rows for each in every(CardSet, ways))}
    # A copy is known by the first row of its kind.
    copies = any(not each.token for each in every(Create, ways)) or any(not each.face for each in every(Become, ways))
    memberships: list[list[int]] = [[] for _ in cards]
    for number, rows in enumerate(sets):
        for row in members(rows & (1 << len(cards)) - 1):
            memberships[row].append(number)
    kinds: dict[object, Rows] = {}
    for row, card in enumerate(cards):
        plays = plays_of(deck, row, game)
        is_its_own = row >= len(deck.cards) or any(way.play.once_a_turn for way in card.ways) or (copies and plays)
        told_by = {"Snow", "Instant", "Aura", game.one_a_turn} if plays else set()
        likeness = (
            row if is_its_own else None,
            tuple(memberships[row]),
            plays,
            tuple(play.way for play in plays_to_enter(deck, row)),
            tuple(each for way in card.ways for each in way.abilities if each.zone != "play"),
            tuple(facts_of(card, topics)),
            frozenset(told_by & set(card.types)),
        )
        kinds[likeness] = kinds.get(likeness, 0) | 1 << row
    return list(kinds.values())


def library_order(deck: Deck, like: Deck | None) -> list[int]:
    """The row of the card in each place. The cards that it shares with `like`, by name, have that deck's places."""
    own = [row for row, card in enumerate(deck.cards) for _ in range(card.in_library)]
    if like is None:
        return own
    row_of = {card.name: row for row, card in enumerate(deck.cards)}
    left = Counter(own)
    places: list[int | None] = []
    for name in [card.name for card in like.cards for _ in range(card.in_library)][: len(own)]:
        row = row_of.get(name)
        places.append(row if row is not None and left[row] else None)
        if row is not None and left[row]:
            left[row] -= 1
    newcomers = left.elements()
    return [next(newcomers) if row is None else row for row in places] + list(newcomers)


def is_plain(effects: Iterable[Effect]) -> bool:
    """With no choice to make and no card to see."""

    def is_so(effect: Effect) -> bool:
        match effect:
            case AddMana(mana):
                return len(mana) == 1 and all(len(colours) < 2 for colours in mana[0])
            case Modify(cards, number=number):
                return bool(cards.only & {"it", "that", "host"}) or number == Modify(cards, "power").number
            case Choose(forced=forced):
                return forced
        return isinstance(effect, Add | Create | Later | Repeat)

    return all(map(is_so, within(tuple(effects))))


def only_adds_mana(ability: Ability) -> bool:
    return (
        ability.trigger is None and bool(ability.effects) and all(isinstance(each, AddMana) for each in ability.effects)
    )


def is_fixed(boost: Boost) -> bool:
    """It is simply a number on the card."""
    return boost.cards == ITSELF and isinstance(boost.amount, int) and not boost.checks


class Traits:
    """Each set of rows is of the cards to which that may happen."""

    def __init__(self, deck: Deck, needs: Needs) -> None:
        self.needs = needs
        self._ways = [
            (way, 1 << face_row(deck, row, way)) for row, card in enumerate(deck.every_row) for way in card.ways
        ]
        self.ways = [way for way, _ in self._ways]
        self._touched = touched_in(deck)
        self.taken = self._touching(Move, lambda move: move.source in ("play", "any") and "it" not in move.only)
        self.leaves = self.taken | self._touching(Move, lambda move: move.source in ("play", "any"))
        self.used_in_payments = self.having(lambda way: any(every(Move, [Way(each)]) for each in way.mana_abilities))
        self.untapped = self._touching(Modify, lambda each: each.change == "tapped" and each.amount == -1)
        self.has_combat = "attacks" in needs.topics
        self.attacks = self._given("attacks", fixed_too=True) if self.has_combat else 0
        self.tapped_by_others = self._touching(Modify, lambda each: each.change == "tapped" and each.amount == 1)
        counted_by_tapping = union_of(
            rows_meant(cards, own, 0)
            for way, own in self._ways
            for cards in every(CardsIn, [way])
            if cards.only & {"tapped", "untapped"} and not any(each.cards is cards for each in every(Modify, [way]))
        )
        self.held_back = self.tapped_by_others | counted_by_tapping | self.attacks | self._given("haste")
        self.held_back |= self._given("frozen", fixed_too=True) | self.having(_leaves_as_a_turn_starts)
        """Their mana does not simply go to the pool, since it matters when they are tapped."""
        self.events = {on.event for on in every(On, self.ways)}
        self.delays = {later.event for later in every(Later, self.ways)}
        self.has_phases = self.has_combat or bool(self.delays or self.events & _PHASES)
        self.dumps_hand = self.having(
            lambda way: any(
                only_adds_mana(each) and any(getattr(cost, "source", "") == "hand" for cost in each.further_costs)
                for each in way.abilities
            )
        )

    def having(self, test: Callable[[Way], bool]) -> Rows:
        return union_of(own for way, own in self._ways if test(way))

    def _touching(self, kind: type, test: Callable[..., bool]) -> Rows:
        return union_of(rows for effect, rows in self._touched if isinstance(effect, kind) and test(effect))

    def _given(self, stat: str, fixed_too: bool = False) -> Rows:
        boosted = (
            rows_meant(boost.cards, own, 0)
            for way, own in self._ways
            for boost in way.boosts
            if boost.stat == stat and (fixed_too or not is_fixed(boost))
        )
        return union_of(boosted) | self._touching(Modify, lambda each: each.change == stat)

    @property
    def attacks_freely(self) -> Rows:
        """Those that lose nothing by attacking, so that there is no choice to make."""
        risky = (
            rows_meant(each.trigger, own, 0)
            for way, own in self._ways
            for each in way.abilities
            if each.trigger and each.trigger.event in ("attacks", "attack", "hits") and _may_harm(each)
        )
        taps = self.having(
            lambda way: any(each.taps for each in way.abilities) and Boost(ITSELF, "vigilance") not in way.boosts
        )
        return 0 if self.needs.wants_fewer else ~(taps | self.tapped_by_others | union_of(risky))

    @property
    def keeps_what_it_has(self) -> bool:
        """Whether a player who only passes never loses a card."""
        triggered = [each for way in self.ways for each in way.abilities if each.trigger]
        effects = within(
            tuple(effect for each in triggered for effect in each.effects) + tuple(every(Later, self.ways))
        )
        return not any(
            isinstance(each, Move) and (each.source not in ("top", "seen", "library") or each.target == "play")
            for each in effects
        )


def _leaves_as_a_turn_starts(way: Way) -> bool:
    each_turn = [Way(each) for each in way.abilities if each.trigger == On("turn")]
    return any("it" in move.only for move in every(Move, each_turn))


def _may_harm(ability: Ability) -> bool:
    return any(
        (isinstance(each, Move) and not each.draws and each.target != "hand")
        or (
            isinstance(each, Add)
            and each.resource in ("life", "losses")
            and not (isinstance(each.amount, int) and each.amount > 0 and each.resource == "life")
        )
        or (isinstance(each, Modify) and each.change == "frozen")
        for each in within(ability.effects)
    )
