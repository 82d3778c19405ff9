"""Whether playing the cards could change a question's chance. Where it could not, counting gives the same figure."""

from collections.abc import Iterator

from deckodds.engine.rules.plays import Play, all_cards, plays_of
from deckodds.model.abilities import Add, AddMana, Create, Move, Way
from deckodds.model.condition import Cast, Condition, Count, Not, Question, Some, leaves
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck

_HAD = ("hand", "play")


def playing_could_matter(question: Question, deck: Deck, deal: Deal) -> bool:
    """For a deck whose steps have been read. In doubt it says yes.

    It looks at neither the copies of a row nor the number of a turn, so a no holds for every point of a chart.
    """
    asked = question.leaves()
    if casts := [leaf for leaf in asked if isinstance(leaf, Cast)]:
        is_wanted = not any(isinstance(leaf, Cast) for leaf in _unwanted(question.goal))
        return not (len(casts) == 1 and is_wanted and _lands_alone_decide(casts[0], deck, deal))
    counts = [leaf for leaf in asked if isinstance(leaf, Count) and leaf.zone != "prizes"]
    if all(deal.deadline_of(count).unit == "hand" for count in counts):
        return False
    if not deal.is_midgame and not any(
        _is_free(play) for card in all_cards(deck) for play in plays_of(card, deal.game)
    ):
        # Nothing makes the first mana.
        return False
    # A player who only wants more cards need not spend any, unless one that is already in play makes them.
    may_spend = deal.is_midgame or any(_unwanted(question.goal))
    return any(_touches_library(way) or (may_spend and _spends(way)) for card in all_cards(deck) for way in card.ways)


def _lands_alone_decide(cast: Cast, deck: Deck, deal: Deal) -> bool:
    """Counting picks its land drops with hindsight. That gains nothing if any land that helps is as good as another."""
    if deal.is_midgame or not deal.game.is_magic or cast.cost.twobrids or any(card.ways for card in all_cards(deck)):
        return False
    is_modal = cast.card is not None and any(card.is_land for card in deck.cards_in(cast.card.rows))
    must_wait = any(card.is_land and (card.tapped or "Creature" in card.types) for card in deck.cards)
    return not (is_modal or must_wait or any(card.is_land for card in deck.commanders))


def _unwanted(condition: Condition) -> Iterator[Count | Cast]:
    """The parts that having more could spoil."""
    if isinstance(condition, Not):
        yield from leaves(condition.part)
    elif isinstance(condition, Some):
        for part in condition.parts:
            yield from _unwanted(part)
    elif isinstance(condition, Count) and condition.high is not None:
        yield condition


def _is_free(play: Play) -> bool:
    return not (play.cost.generic or play.cost.pips or play.cost.twobrids)


def _touches_library(way: Way) -> bool:
    """An effect that is not known to leave it alone is taken to."""

    def leaves_it_alone(effect: object) -> bool:
        if isinstance(effect, Move):
            return effect.source in _HAD and effect.target in (*_HAD, "graveyard")
        return isinstance(effect, AddMana | Create) or effect == Add("land drops")

    return not all(map(leaves_it_alone, way.all_effects))


def _spends(way: Way) -> bool:
    has_costs = way.cycles or any(ability.further_costs for ability in (way.play, *way.abilities))
    return has_costs or any(isinstance(effect, Move) and effect.target not in _HAD for effect in way.all_effects)
