"""Either combo will do: the chance of any of two or three hands, taken apart."""

from fractions import Fraction
from itertools import combinations

from pydantic import Field

from deckodds.engine.counting.counter import Counting
from deckodds.errors import DeckoddsError
from deckodds.model.card_set import Rows, members
from deckodds.model.condition import Condition, Count, Distinct, Not, Question, all_of, any_of
from deckodds.requests.prepared import DealtDeckRequest, PreparedDeck
from deckodds.requests.schema import Chance, Hands, QuestionText, Reply, example
from deckodds.tools.answer import Answer, chance_in, counted

LETTERS = "ABC"


class UnionRequest(DealtDeckRequest):
    model_config = example(
        deck=[{"have": 4, "card": "Ace"}, {"have": 4, "card": "King"}], deck_size=52, hands=["Ace + King", "2 King"]
    )

    hands: list[QuestionText] = Field(min_length=2, max_length=3)


class Part(Reply):
    letters: str = Field(description="The hands that hold, as in `AB`.")
    count: Hands
    chance: Chance


class Shortcut(Reply):
    card: str
    called: str
    copies: int
    asks: str = Field(description="The letter of the one hand that the shortcut asks for.")
    chance: Chance


class Union(Reply):
    hands: list[str]
    union: Part
    possible: Hands
    overlaps: list[Part] = Field(description="These hands hold, whatever the others do.")
    regions: list[Part] = Field(description="These hands hold, and no other.")
    shortcut: Shortcut | None
    sentence: str
    permalink: str | None = None


def union(prepared: PreparedDeck, texts: list[str]) -> tuple[Union, Answer]:
    if prepared.deal.mulligan or prepared.deal.smoother:
        raise DeckoddsError(
            "bad_input", "Unions are counted in plain hands. Leave out the mulligan and smoother.", "mulligan"
        )
    if not 2 <= len(texts) <= len(LETTERS):
        raise DeckoddsError(
            "bad_input", f"A union takes two or three hands, not {len(texts)}. Fill in each one’s needs."
        )
    questions = [prepared.read(text) for text in texts]
    if any(question.given for question in questions):
        raise DeckoddsError("bad_question", "A hand of a union cannot have a “given”. Take it out.", "hands")
    goals = [question.goal for question in questions]
    answer = counted(prepared, Question(any_of(*goals)))
    assert answer.calculation is not None and answer.hands is not None
    calculation, possible = answer.calculation, answer.hands[1]

    def part(indexes: tuple[int, ...], condition: Condition) -> Part:
        chance = calculation.asking(Question(condition), prepared.deck, prepared.deal).tally.chance or Fraction(0)
        return Part(letters="".join(LETTERS[i] for i in indexes), count=int(chance * possible), chance=chance)

    subsets = [subset for size in range(len(goals)) for subset in combinations(range(len(goals)), size + 1)]
    result = Union(
        hands=texts,
        union=Part(letters=LETTERS[: len(goals)], count=answer.hands[0], chance=answer.chance),
        possible=possible,
        overlaps=[part(subset, all_of(*(goals[i] for i in subset))) for subset in subsets],
        regions=[part(s, all_of(*(goal if i in s else Not(goal) for i, goal in enumerate(goals)))) for s in subsets],
        shortcut=prepared.budget.extra(lambda: _shortcut(prepared, goals)) if len(goals) == 2 else None,
        sentence=answer.sentence,
    )
    return result, answer


def _shortcut(prepared: PreparedDeck, goals: list[Condition]) -> Shortcut | None:
    """Where each hand has one card of its own: count the rarer card as the other, and ask for that hand alone."""
    first, second = map(_rows_needed, goals)
    own = [members(first & ~second), members(second & ~first)]
    deck = prepared.deck
    if [len(rows) for rows in own] != [1, 1] or len(deck.cards) - 1 in own[0] + own[1]:
        return None
    kept = int(deck.cards[own[1][0]].have >= deck.cards[own[0][0]].have)
    rare, common = own[1 - kept][0], own[kept][0]
    copies = deck.cards[rare].have + deck.cards[common].have
    merged = deck.with_counts({rare: 0, common: copies})
    chance = merged and chance_in(
        Counting(Question(goals[kept]), merged, prepared.deal, prepared.budget).tally, prepared.deal
    )
    if chance is None:
        return None
    return Shortcut(
        card=deck.cards[rare].name, called=deck.cards[common].name, copies=copies, asks=LETTERS[kept], chance=chance
    )


def _rows_needed(goal: Condition) -> Rows:
    rows = 0
    for piece in goal.pieces if isinstance(goal, Distinct) else (goal,) if isinstance(goal, Count) else ():
        rows |= piece.cards.rows
    return rows
