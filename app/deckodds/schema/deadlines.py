"""How far a question looks, refusing what this deck and deal cannot reach."""

from dataclasses import replace

from deckodds import limits
from deckodds.errors import DeckoddsError
from deckodds.language.questions.board import board_word, timed_by_casts
from deckodds.language.words import plural
from deckodds.model.condition import Cast, Count, Deadline, Question, Requirement, rewritten
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.schema.deals import check_hand_can_be_dealt

_NO_DEADLINE = "Played cards draw more cards, so a number of cards seen is no deadline."
_COUNT_BY_TURN = f"{_NO_DEADLINE} Ask by turn, or do not play them."


def as_played(question: Question, draw: int | None, turn: int | None) -> Question:
    """When the cards are played, a `given` is about the hand that was kept, and cards seen are no deadline."""
    if word := board_word(question.goal):
        question = question if turn else Question(timed_by_casts(question.goal), question.given)
    by_turn = f"“{word}” needs the cards to be played. {_NO_DEADLINE} Ask by turn." if word else _COUNT_BY_TURN
    deadlines = [leaf.deadline for leaf in question.leaves() if isinstance(leaf, Count)]
    if draw is not None and None in deadlines:
        raise DeckoddsError("bad_input", by_turn, "draw")
    if any(deadline and deadline.unit == "cards" for deadline in deadlines):
        raise DeckoddsError("bad_input", by_turn, "question")

    def in_hand(leaf: Requirement) -> Requirement:
        if isinstance(leaf, Cast) or leaf.deadline not in (None, Deadline("hand")):
            message = "When the cards are played, “given” is about the opening hand. Take out its deadline or cast."
            raise DeckoddsError("bad_question", message, "question")
        return replace(leaf, deadline=Deadline("hand"))

    return Question(question.goal, question.given and rewritten(question.given, in_hand))


def looking(deal: Deal, draw: int | None, turn: int | None) -> Deal:
    """The deal with how far its untimed conditions look. In mid-game that is the next draw unless stated."""
    if draw is not None and turn is not None:
        raise DeckoddsError("bad_input", "Give a number of cards to draw or a turn, not both.", "turn")
    if deal.plays_cards:
        draw = None
    elif deal.is_midgame and draw is None and turn is None:
        draw = 1
    return replace(deal, draw=draw, turn=turn)


def drawable(deck: Deck, deal: Deal) -> int:
    return sum([card.in_library for card in deck.cards]) - deal.game.prizes


def check_reach(question: Question, deck: Deck, deal: Deal) -> None:
    """Every deadline must be one that this deck and this deal can reach."""
    if not deal.effects and (word := board_word(question.goal)):
        message = f"“{word}” needs the cards to be played. Play them, or take it out."
        raise DeckoddsError("bad_question", message, "question")
    most = drawable(deck, deal)
    if deal.plays_cards:
        check_hand_can_be_dealt(deck, deal)
    if deal.turn is not None:
        check_deadline(Deadline("turn", deal.turn), deal, most, "turn")
    elif deal.draw is not None:
        check_deadline(Deadline("cards", deal.draw), deal, most, "draw")
    leaves = question.leaves()
    if not deal.game.prizes and any(isinstance(leaf, Count) and leaf.zone == "prizes" for leaf in leaves):
        raise DeckoddsError("bad_question", f"{deal.game.title} has no prizes. Choose Pokémon as the game.", "question")
    for deadline in dict.fromkeys(deadline_of(leaf, deal) for leaf in leaves):
        if deadline is not None:
            check_deadline(deadline, deal, most, "question")
        elif deal.seen > most and not deal.effects:
            check_deadline(Deadline("hand"), deal, most, "deck_size")


def can_reach(question: Question, deck: Deck, deal: Deal) -> bool:
    try:
        check_reach(question, deck, deal)
    except DeckoddsError:
        return False
    return not deal.hand_is_chosen or deck.size >= deal.hand_size + deal.game.prizes


def deadline_of(leaf: Requirement, deal: Deal) -> Deadline | None:
    return Deadline("turn", deal.turn_to_cast(leaf)) if isinstance(leaf, Cast) else leaf.deadline


def check_deadline(deadline: Deadline, deal: Deal, most: int, field: str) -> None:
    seen = deal.seen_at(deadline)
    if deadline.unit == "turn" and deadline.number < 1:
        message = "Turns start at 1. For the cards before that, ask about the opening hand."
    elif deal.effects:
        _check_played_deadline(deadline, field)
        return
    elif deal.is_midgame and not deal.is_idle and deadline.unit != "cards":
        message = (
            "Cards are marked as drawn or gone, so turns and casting are unknown. "
            "Ask about your next draws, or play the cards."
        )
    elif seen > most:
        asked = {"turn": f"Turn {deadline.number} needs", "hand": "The opening hand needs"}.get(
            deadline.unit, "You ask for"
        )
        message = (
            f"{asked} {plural(seen, 'card')}, but the deck has only {max(most, 0)} to draw. Draw fewer, or add cards."
        )
    elif deal.hand_is_chosen and seen < deal.hand_size:
        message = (
            f"The hand is chosen as a whole, so {plural(seen, 'card')} is too few. Draw at least {deal.hand_size}."
        )
    else:
        return
    raise DeckoddsError("bad_input", message, field)


def _check_played_deadline(deadline: Deadline, field: str) -> None:
    """The library may run out: the question is then judged on the game as it stands."""
    if deadline.unit == "cards":
        raise DeckoddsError("bad_input", _COUNT_BY_TURN, field)
    if deadline.number > limits.PLAYED_TURNS:
        message = f"Cards are played for {limits.PLAYED_TURNS} turns at most. Ask about an earlier turn."
        raise DeckoddsError("too_large", message, field)
