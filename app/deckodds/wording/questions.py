"""What was asked and what was assumed, in words."""

from deckodds.language.questions.board import board_word
from deckodds.language.words import plural, within
from deckodds.model.condition import Cast, Question
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.requests.deadlines import drawable
from deckodds.wording.deals import describe_opening, describe_seat


def describe_when(deal: Deal) -> str:
    """How far the untimed parts of a question look."""
    if deal.draw is None:
        return within(deal.default_deadline)
    if deal.is_midgame:
        return f"after {plural(deal.draw, 'more draw')}"
    return f"after seeing {plural(deal.draw, 'card')}"


def describe_assumptions(question: Question, deck: Deck, deal: Deal, is_simulated: bool) -> str:
    deadlines = [deal.deadline_of(leaf) for leaf in question.leaves()]
    parts = [f"{deck.size}-card {deal.game.title} deck"]
    if deal.is_midgame:
        parts.append(_describe_midgame(deck, deal))
    else:
        if deal.turn or deal.game.extra_going_second or any(deadline.unit == "turn" for deadline in deadlines):
            parts.append(describe_seat(deal))
        if not deal.effects:
            seen = plural(max(map(deal.seen_at, deadlines)), "card")
            parts.append(f"{seen} seen{_seen_caveat(deal)}")
        parts.append(describe_opening(deal))
    if deal.effects:
        opponent = "against an opponent who does nothing" if board_word(question.goal) else "with no opponent"
        parts.append(f"cards played {'by our own player' if is_simulated else 'in the best way'} {opponent}")
    elif any(isinstance(leaf, Cast) for leaf in question.leaves()):
        parts.append("mana from lands only: no mana creatures or rocks")
    elif not deal.is_idle:
        parts.append("no cards played")
    return ", ".join(parts)


def _seen_caveat(deal: Deal) -> str:
    if deal.mulligan is None:
        return ""
    return " at most" if deal.mulligan.shrinks_hand else " besides any redrawn"


def _describe_midgame(deck: Deck, deal: Deal) -> str:
    drawn, gone = sum(card.drawn for card in deck.cards), sum(card.gone for card in deck.cards)
    in_play = sum(card.in_play for card in deck.cards)
    held = f"{drawn} drawn, {in_play} in play" if in_play else f"{drawn} drawn"
    text = f"mid-game with {held}, {gone} gone and {drawable(deck, deal)} left to draw"
    if deal.plays_cards:
        text += f", turn 1 being this turn, {'with its draw to come' if deal.draws_on(1) else 'after its draw'}"
    return text
