"""Whether playing the cards could change a question's chance. Where it could not, counting gives the same figure."""

from dataclasses import replace

from deckodds.budget import Budget
from deckodds.engine.cards.needs import asks_of_the_board, unwanted
from deckodds.engine.cards.plays import WayToPlay, plays_of
from deckodds.engine.cards.pruning import pruned
from deckodds.model.abilities import Ability, Add, AddMana, Move, Shuffle, Way, mana_ability, mana_made
from deckodds.model.condition import Cast, Count, Question
from deckodds.model.deck import Card, Deck
from deckodds.model.game import Deal

_SEEN_ALREADY = ("hand", "play", "graveyard", "exile", "played", "any")


def playing_could_matter(question: Question, deck: Deck, deal: Deal) -> bool:
    """For a deck whose steps have been read. In doubt it says yes.

    But for whether life could run out, it looks at neither the copies of a row nor the number of a turn. So a no holds
    for every point of a chart.
    """
    if asks_of_the_board(question):
        return True
    asked = question.leaves()
    casts = [leaf for leaf in asked if isinstance(leaf, Cast)]
    counts = [leaf for leaf in asked if isinstance(leaf, Count) and leaf.zone != "prizes"]
    if not casts and all(deal.deadline_of(count).unit == "hand" for count in counts):
        return False
    deck, needs = pruned(deck, deal, [question], Budget())
    if casts:
        is_wanted = not any(isinstance(leaf, Cast) for leaf in unwanted(question.goal))
        return "life" in needs.topics or not (
            len(casts) == 1 and is_wanted and _lands_alone_decide(casts[0], deck, deal)
        )
    rows = range(len(deck.every_row))
    if not deal.is_midgame and not any(_is_free(play) for row in rows for play in plays_of(deck, row, deal.game)):
        # Nothing makes the first mana.
        return False
    # A player who only wants more cards need not spend any, unless one that is already in play makes them.
    may_spend = deal.is_midgame or any(unwanted(question.goal))
    ways = [way for card in deck.every_row for way in card.ways]
    return any(_touches_library(way) or (may_spend and _spends(way)) for way in ways)


def _lands_alone_decide(cast: Cast, deck: Deck, deal: Deal) -> bool:
    """Counting picks its land drops with hindsight. That gains nothing if any land that helps is as good as another."""
    if deal.is_midgame or not deal.game.is_magic or cast.cost.twobrids or any(card.is_land for card in deck.commanders):
        return False
    if cast.card is not None and any(card.is_land for card in deck.cards_in(cast.card.rows)):
        return False
    return all(_is_plain(card, way) for card in deck.cards + deck.commanders for way in card.ways)


def _is_plain(card: Card, way: Way) -> bool:
    """A land that simply makes its colours, or a spell that is not worth casting and has only its printed cost."""
    if not way.as_land:
        own = Ability(way.play.effects, cost=way.play.cost)
        return way == Way(own, enters_tapped=way.enters_tapped, boosts=way.boosts, is_cast=False)
    made = [mana_made(ability).mana for ability in way.mana_abilities]
    taps = tuple(mana_ability(AddMana(mana)) for mana in made if len(mana) == len(mana[0]) == 1)
    colours = {colour for mana in made for colour in mana[0][0]}
    is_ready = {"Creature", "Legendary"}.isdisjoint(card.types) or card.is_modal
    makes_its_colours = colours == set(card.produces or "") and bool(made) == (card.produces != "")
    return is_ready and makes_its_colours and replace(way, as_land=False) == Way(abilities=taps)


def _is_free(play: WayToPlay) -> bool:
    has_price = play.cost.generic or play.cost.pips or play.cost.twobrids
    return not has_price or bool(play.way.helpers or any(not each.among for each in play.way.reductions))


def _touches_library(way: Way) -> bool:
    return any(
        isinstance(effect, Shuffle)
        or (isinstance(effect, Move) and not (effect.source in _SEEN_ALREADY and effect.target in _SEEN_ALREADY))
        or (isinstance(effect, Add) and effect.resource in ("extra turns", "skipped draws", "draw bans", "losses"))
        for effect in way.all_effects
    )


def _spends(way: Way) -> bool:
    has_costs = way.cycles or bool(way.castings) or any(each.further_costs for each in (way.play, *way.abilities))
    return has_costs or any(isinstance(each, Move) and each.target not in ("hand", "play") for each in way.all_effects)
