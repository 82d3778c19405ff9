"""The user's own question, asked of two lists."""

from dataclasses import replace

from pydantic import Field

from deckodds.engine.calculation import Calculation, Sampling
from deckodds.engine.margins import margin_of_mean
from deckodds.language.questions.grammar import parse
from deckodds.language.questions.vocabulary import Vocabulary
from deckodds.model.condition import Question
from deckodds.model.game import GAMES
from deckodds.requests.decks import build_deck
from deckodds.requests.defaults import needs_plain_draws
from deckodds.requests.prepared import DealtDeckRequest, PreparedDeck
from deckodds.tools.answer import answered
from deckodds.tools.deck.advice.differences import Difference, Pair, unpaired_margin
from deckodds.tools.deck.prepared import PreparedList

_GAMES = 40_000
_STEPS_FOR_COUNTING = 2_000_000

Asked = list[tuple[PreparedDeck, Question]]


class QuestionDifference(Difference):
    goal: str = Field(description="What was counted. For people: its wording may change.")


def read_question(text: str, lists: Pair) -> Asked:
    """Both lists are played if either needs to be, and neither if the question cannot be."""
    decks = [_ready(mine, theirs) for mine, theirs in (lists, lists[::-1])]
    asked = [(deck, parse(text, deck.vocabulary)) for deck in decks]
    if not needs_plain_draws(asked[0][1], decks[0].deal):
        decks = [deck.dealt_for(question) for deck, question in asked]
    if any(deck.deal.effects for deck in decks):
        decks = [deck.played() for deck in decks]
    return [(deck, deck.checked(question)) for deck, (_, question) in zip(decks, asked, strict=True)]


def question_difference(asked: Asked) -> QuestionDifference:
    calculations, margin = _played(asked) if asked[0][0].deal.effects else _counted(asked)
    old, new = (answered(deck, found) for (deck, _), found in zip(asked, calculations, strict=True))
    return QuestionDifference(before=old.chance, after=new.chance, margin=margin, goal=old.goal)


def _ready(mine: PreparedList, theirs: PreparedList) -> PreparedDeck:
    """With an empty row for each card that only the other list has, so that the question may name it."""
    read, budget, game = mine.read, mine.budget, GAMES[mine.read.game]
    held = {card.name for card in (*read.stated, *read.commanders)}
    lacking = [replace(card, have=0) for card in theirs.read.stated if card.name not in held]
    roomy = mine.with_deck(build_deck([*read.stated, *lacking], read.commanders, None, game, budget))
    if mine.request.effects:
        # A correction's steps are refused at its own field.
        _ = roomy.played_deck
    request = DealtDeckRequest(decklist=mine.request.decklist, effects=mine.request.effects)
    vocabulary = Vocabulary(roomy.deck, budget, game.is_magic)
    return PreparedDeck(request, read.stated, read.commanders, read.game, roomy.deck, roomy.deal, vocabulary, budget)


def _counted(asked: Asked) -> tuple[list[Calculation], float | None]:
    found = [_counted_if_it_fits(deck, question) for deck, question in asked]
    return found, unpaired_margin(*(each.sample.margin for each in found if each.sample))


def _counted_if_it_fits(deck: PreparedDeck, question: Question) -> Calculation:
    exact = deck.calculate(question)
    if not exact.is_out_of_reach and deck.budget.within(_STEPS_FOR_COUNTING, lambda: exact.tally) is not None:
        return exact
    return deck.calculate(question, "simulate")


def _played(asked: Asked) -> tuple[list[Calculation], float | None]:
    from deckodds.engine.sampling.simulation import Simulation
    from deckodds.tools.deck.advice.shuffles import can_share_shuffles

    first, second = (prepared.deck for prepared, _ in asked)
    like = first if can_share_shuffles(first, second) else None
    found = [Simulation(question, on.deck, on.deal, on.budget, Sampling(_GAMES), like) for on, question in asked]
    # Under a `given` a chance is a ratio. This is how far each game pulls it.
    pulls = [
        (games.won - games.counted * games.won.sum() / counted) * len(games.won) / counted
        for games in (simulation.outcomes for simulation in found)
        for counted in [max(1, games.counted.sum())]
    ]
    return list(found), margin_of_mean(pulls[1] - pulls[0])
