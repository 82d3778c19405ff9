"""How the cards are dealt and what was assumed, in words."""

from deckodds.language.questions.board import board_word
from deckodds.language.words import describe, listed, plural, within
from deckodds.model.condition import Cast, Question
from deckodds.model.deck import Deck
from deckodds.model.game import Deal, Smoother
from deckodds.model.start import KeepByLands, KeepRule, KeepWhen, Redraw

SMOOTHER_TITLES: dict[Smoother, str] = {
    "closest": "Closer of two",
    "weighted": "Weighted of two",
    "arena": "Weighted of three",
}
REDRAW_TITLES: dict[Redraw, str] = {
    "london": "London: a card fewer each time",
    "hand": "The whole hand, once",
    "cards": "Any cards, once",
    "two-cards": "Up to two cards, once",
    "none": "None",
}


def describe_opening(deal: Deal) -> str:
    """The mulligan rule and the smoother in force."""
    text = deal.start.words
    if deal.mulligan:
        text += f", {_keeping(deal.mulligan.keep)}"
    if deal.game.prizes and not deal.is_midgame:
        text += f", with {deal.game.prizes} {deal.game.prize_word} set aside"
    if deal.own_starts:
        text += f", with {listed([rule.words for rule in deal.own_starts])}"
    if deal.smoother:
        text += f", with Arena’s hand smoother modelled as “{SMOOTHER_TITLES[deal.smoother]}”"
    return text


def _keeping(rule: KeepRule) -> str:
    if isinstance(rule, KeepWhen):
        return f"keeping hands with {describe(rule.condition)}"
    return f"by {rule.title}" if isinstance(rule, KeepByLands) else "keeping when that is best for the question"


def describe_seat(deal: Deal) -> str:
    if deal.game.is_magic:
        return "on the play" if deal.on_play else "on the draw"
    return "going first" if deal.on_play else deal.game.second_seat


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
    left = sum(card.in_library for card in deck.cards) - deal.game.prizes
    text = f"mid-game with {held}, {gone} gone and {left} left to draw"
    if deal.plays_cards:
        text += f", turn 1 being this turn, {'with its draw to come' if deal.draws_on(1) else 'after its draw'}"
    return text


def describe_setup(deck: Deck, deal: Deal) -> str:
    return f"{deck.size}-card {deal.game.title} deck, {describe_seat(deal)}, {describe_opening(deal)}"
