"""What the cards of a deck may do to one another, which decides the shortcuts that the kernel may take."""

from collections.abc import Callable, Iterable

from deckodds.engine.cards.needs import Needs
from deckodds.engine.cards.parts import every, face_row, rows_meant, touched_in, union_of
from deckodds.model.abilities import (
    ITSELF,
    Ability,
    Add,
    AddMana,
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
from deckodds.model.condition import Rows
from deckodds.model.deck import Deck

_PHASES = {"upkeep", "combat", "second main", "end"}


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
