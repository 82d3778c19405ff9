"""How many copies of a card turn up as cards are drawn."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from pydantic import Field

from deckodds.engine.draws.counting.exact import Counting
from deckodds.errors import DeckoddsError
from deckodds.model.card_set import CardSet
from deckodds.model.condition import Count, Question
from deckodds.query.grammar import parse
from deckodds.requests.deadlines import drawable
from deckodds.requests.prepared import PreparedDeck
from deckodds.requests.schema import Chance, Reply
from deckodds.tools.answer import Answer, chance_in
from deckodds.tools.calculator.horizon import chart_range

_SPREAD_COUNTS = 6
_MOST_COUNTS = 4


class CountSpread(Reply):
    cards: str
    seen: list[int]
    exactly: list[list[Chance]] = Field(
        description="By copies from 0, then by cards seen. The last row is that many or more."
    )


class Hits(NamedTuple):
    """For one count of a question, from a plain shuffle with nothing played."""

    cards: str
    seen: int
    mean: Fraction
    """The copies among the cards seen, and in mid-game those already drawn."""
    first_depth: Fraction | None
    """The mean place in the library of its first copy. None if it holds none."""


def count_spread(text: str, prepared: PreparedDeck) -> CountSpread:
    """Without mulligans or played cards, which would serve each count in turn, so that the chances would not add up."""
    asked = parse(text, prepared.vocabulary, "spread")
    if asked.given or not isinstance(asked.goal, Count) or asked.goal != Count(asked.goal.cards):
        raise DeckoddsError("bad_input", "Name one card, type or [set] here, with no count or deadline.", "spread")
    deck, cards = prepared.deck, asked.goal.cards
    deal = replace(prepared.deal.without_mulligans(), turn=None, effects=False, is_idle=False)
    first = max(1, min(deal.hand_size, prepared.deal.seen))
    counts = chart_range(max(first, min(prepared.deal.seen, drawable(deck, deal))), first, drawable(deck, deal))
    counts = [count for count in counts if count >= deal.hand_size or not deal.hand_is_chosen]
    top = min(_SPREAD_COUNTS, deck.count(cards.rows))
    exactly = []
    for copies in range(top + 1):
        question = Question(Count(cards, copies, copies if copies < top else None))
        tallies = (Counting(question, deck, replace(deal, draw=count), prepared.budget).tally for count in counts)
        exactly.append([chance_in(tally, deal) or Fraction(0) for tally in tallies])
    return CountSpread(cards=cards.label, seen=counts, exactly=exactly)


def hits(answer: Answer) -> list[Hits]:
    """For the first few counts of cards drawn."""
    deal = answer.prepared.deal
    counts = [leaf for leaf in answer.question.leaves() if isinstance(leaf, Count)]
    wanted = {(count.cards, deal.seen_at(count.deadline)): None for count in counts if count.zone == "drawn"}
    return [_hits(cards, seen, answer.prepared) for cards, seen in list(wanted)[:_MOST_COUNTS]]


def _hits(cards: CardSet, seen: int, prepared: PreparedDeck) -> Hits:
    rows = prepared.deck.cards_in(cards.rows)
    library, copies = sum(card.in_library for card in prepared.deck.cards), sum(card.in_library for card in rows)
    seen = min(seen, library)
    mean = sum(card.drawn + card.in_play for card in rows) + Fraction(seen * copies, library or 1)
    return Hits(cards.label, seen, mean, Fraction(library + 1, copies + 1) if copies else None)
