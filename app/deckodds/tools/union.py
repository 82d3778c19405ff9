"""Either combo will do: the chance of any of two or three hands, taken apart."""

from fractions import Fraction
from itertools import combinations

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine import Counting, LongWork
from deckodds.errors import DeckoddsError
from deckodds.language.questions.board import board_word
from deckodds.language.questions.grammar import parse
from deckodds.model.condition import Cast, Condition, Count, Distinct, Not, Question, Rows, all_of, any_of, members
from deckodds.model.game import Deal
from deckodds.schema.fields import Chance, Hands, NotCounted, QuestionText, Reply, example
from deckodds.schema.forms import state_of
from deckodds.schema.links import permalink
from deckodds.schema.prepared import DealtDeckRequest, PreparedDeck, prepare
from deckodds.tools.answer import Answer, answered, answering, chance_in

LETTERS = "ABC"
HAND_FIELDS = ("hand_a", "hand_b", "hand_c")


class UnionRequest(DealtDeckRequest):
    model_config = example(
        deck=[{"have": 4, "card": "Ace"}, {"have": 4, "card": "King"}], deck_size=52, hands=["Ace + King", "2 King"]
    )

    hands: list[QuestionText] = Field(min_length=2, max_length=3)


class Part(Reply):
    letters: str = Field(description="The hands that hold, as in `AB`.")
    count: Hands | None = Field(description="Null where the cards are played.")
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
    margin: float | None = Field(description="At 95%, if `union` is simulated.")
    as_drawn: Part = Field(description="The union with no cards played. The overlaps and regions add up to this.")
    possible: Hands
    overlaps: list[Part] = Field(description="These hands hold, whatever the others do.")
    regions: list[Part] = Field(description="These hands hold, and no other.")
    shortcut: Shortcut | None
    sentence: str
    not_counted: NotCounted
    permalink: str | None = None


def union_reply(request: UnionRequest, budget: Budget) -> LongWork[Union]:
    """Two or three hands and their overlaps."""
    result, answer = yield from union(prepare(request, budget), request.hands)
    state = state_of(answer.prepared)
    state.fields |= {"keep": ""} | dict(zip(HAND_FIELDS, request.hands, strict=False))
    return result.model_copy(update={"permalink": permalink("/union", state)})


def union(prepared: PreparedDeck, texts: list[str]) -> LongWork[tuple[Union, Answer]]:
    _check(prepared.deal, texts)
    goals = goals_of(prepared, texts)
    either = Question(any_of(*goals))
    dealt = prepared.dealt_for(either)
    # Played hands do not add up, since you would play differently for each. So the sum is always of the draws.
    prepared = dealt.unplayed(is_idle=True) if dealt.deal.effects else dealt
    dealt.checked(either)
    if dealt.deal.effects and prepared.deal.is_midgame and any(isinstance(leaf, Cast) for leaf in either.leaves()):
        message = "Mid-game, a cast cannot be added up from the draws. Ask the calculator for “(A) or (B)”."
        raise DeckoddsError("bad_question", message, "hands")
    drawn = answered(prepared, prepared.calculate(prepared.checked(either)))
    assert drawn.hands is not None
    calculation, possible = drawn.calculation, drawn.hands[1]

    def part(indexes: tuple[int, ...], condition: Condition) -> Part:
        chance = calculation.asking(Question(condition), prepared.deck, prepared.deal).tally.chance or Fraction(0)
        return Part(letters="".join(LETTERS[i] for i in indexes), count=int(chance * possible), chance=chance)

    def all_these(indexes: tuple[int, ...]) -> Part:
        return part(indexes, all_of(*(goals[index] for index in indexes)))

    def only_these(indexes: tuple[int, ...]) -> Part:
        return part(indexes, all_of(*(goal if index in indexes else Not(goal) for index, goal in enumerate(goals))))

    subsets = [subset for size in range(len(goals)) for subset in combinations(range(len(goals)), size + 1)]
    overlaps, regions = list(map(all_these, subsets)), list(map(only_these, subsets))
    shortcut = prepared.budget.extra(lambda: _shortcut(prepared, goals)) if len(goals) == 2 else None
    answer = (yield from answering(dealt, dealt.calculate(either, "auto"))) if dealt.deal.effects else drawn
    letters = LETTERS[: len(goals)]
    result = Union(
        hands=texts,
        union=Part(letters=letters, count=answer.hands[0] if answer.hands else None, chance=answer.chance),
        margin=answer.margin,
        as_drawn=Part(letters=letters, count=drawn.hands[0], chance=drawn.chance),
        possible=possible,
        overlaps=overlaps,
        regions=regions,
        shortcut=shortcut,
        sentence=answer.sentence,
        not_counted=answer.not_counted,
    )
    return result, answer


def goals_of(prepared: PreparedDeck, texts: list[str]) -> list[Condition]:
    questions = [parse(text, prepared.vocabulary) for text in texts]
    if any(question.given for question in questions):
        raise DeckoddsError("bad_question", "A hand of a union cannot have a “given”. Take it out.", "hands")
    for question in questions:
        if word := board_word(question.goal):
            message = f"“{word}” cannot be added up from the draws. Ask the calculator for “(A) or (B)”."
            raise DeckoddsError("bad_question", message, "hands")
    return [question.goal for question in questions]


def _check(deal: Deal, texts: list[str]) -> None:
    if deal.mulligan or deal.smoother:
        message = "Unions are counted in plain hands. Leave out the mulligan and smoother."
        raise DeckoddsError("bad_input", message, "mulligan")
    if deal.weighs_hands:
        message = f"In {deal.game.title} some hands are likelier than others. Ask the calculator for “(A) or (B)”."
        raise DeckoddsError("bad_input", message, "game")
    if not 2 <= len(texts) <= len(LETTERS):
        message = f"A union takes two or three hands, not {len(texts)}. Fill in each one’s needs."
        raise DeckoddsError("bad_input", message)


def _shortcut(prepared: PreparedDeck, goals: list[Condition]) -> Shortcut | None:
    """Where each hand has one card of its own: count the rarer card as the other, and ask for that hand alone."""
    deck = prepared.deck
    needed_by_a, needed_by_b = map(_rows_needed, goals)
    only_a, only_b = members(needed_by_a & ~needed_by_b), members(needed_by_b & ~needed_by_a)
    row_of_other_cards = len(deck.cards) - 1
    if len(only_a) != 1 or len(only_b) != 1 or row_of_other_cards in only_a + only_b:
        return None
    if deck.cards[only_b[0]].have >= deck.cards[only_a[0]].have:
        asked, rare, common = 1, only_a[0], only_b[0]
    else:
        asked, rare, common = 0, only_b[0], only_a[0]
    copies = deck.cards[rare].have + deck.cards[common].have
    merged = deck.with_counts({rare: 0, common: copies})
    if merged is None:
        return None
    chance = chance_in(Counting(Question(goals[asked]), merged, prepared.deal, prepared.budget).tally, prepared.deal)
    if chance is None:
        return None
    return Shortcut(
        card=deck.cards[rare].name, called=deck.cards[common].name, copies=copies, asks=LETTERS[asked], chance=chance
    )


def _rows_needed(goal: Condition) -> Rows:
    if isinstance(goal, Count):
        return goal.cards.rows
    rows = 0
    if isinstance(goal, Distinct):
        for piece in goal.pieces:
            rows |= piece.cards.rows
    return rows
