"""What a deck's cards do when they are played, and which of them have text that is not counted."""

from collections.abc import Mapping
from dataclasses import replace

from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.steps.rows import StepReader
from deckodds.language.steps.ways import extra_rows
from deckodds.model.condition import Count, Question
from deckodds.model.deck import Card, Deck, fold
from deckodds.model.game import Game

_KEYWORDS = {"or", "and", "not", "mv", "power", "toughness", "produces", "name", "type"}

_PLAYERS_WORDS = {
    "answer", "blank", "bomb", "brick", "burn", "cantrip", "card", "combo", "counter", "disruption", "draw", "drop",
    "enabler", "engine", "extender", "filler", "finisher", "fixer", "interaction", "other", "outlet", "partner",
    "payoff", "piece", "protection", "ramp", "removal", "ritual", "rock", "searcher", "source", "spell", "starter",
    "sweeper", "target", "threat", "tutor", "wincon", "land", "row",
}  # fmt: skip


def with_steps(deck: Deck, game: Game, stated: Mapping[str, str], budget: Budget) -> Deck:
    """`stated` gives, by folded name, the request's field for each card whose steps the user wrote."""
    deck = replace(deck, extras=extra_rows(deck))
    if not any(card.does for card in deck.every_row):
        return deck
    users = StepReader(deck, game.is_magic, load_index().has_word, budget) if stated else None
    ours = StepReader(deck, game.is_magic, _may_be_absent, budget)

    def read(card: Card) -> Card:
        field = None if card.token else stated.get(fold(card.name))
        try:
            return (users if users and field else ours).with_ways(card)
        except DeckoddsError as error:
            if error.code in ("too_complex", "busy"):
                raise
            code = "bad_input" if error.code == "bad_question" else error.code
            raise DeckoddsError(code, f"What {quoted(card.name)} does: {error.message}", field or "deck") from None

    return Deck(*(tuple(map(read, cards)) for cards in (deck.cards, deck.commanders, deck.extras)))


def _may_be_absent(words: str) -> bool:
    """Our own steps may name any type, whether or not this deck's rows have been given it, and any real card."""
    return _KEYWORDS.isdisjoint(words.split()) or (" " in words and load_index().has_word(words))


def not_counted(deck: Deck, question: Question | None = None, is_magic_list: bool = False) -> list[str]:
    """Commanders first. A card whose steps the user wrote has no uncounted text."""
    leaves = question.leaves() if question else ()
    is_about_damage = any(isinstance(leaf, Count) and leaf.zone in ("damage", "win") for leaf in leaves)
    return [
        card.name
        for card in (*deck.commanders, *sorted(deck.cards, key=lambda card: -card.have))
        if card.have
        if card.uncounted or (is_about_damage and card.uncounted_damage) or (is_magic_list and is_unknown(card))
    ]


def is_unknown(card: Card) -> bool:
    """It looks like a real Magic card, but neither the index nor the user has described it."""
    is_described = card.is_real or card.cost or card.produces is not None or card.does is not None
    return not (is_described or is_players_word(card.name))


def is_players_word(name: str) -> bool:
    """As in "Ramp" or "Two drops", which name a kind of card."""
    return fold(name).rpartition(" ")[2].removesuffix("s") in _PLAYERS_WORDS
