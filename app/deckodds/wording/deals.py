"""How the cards are dealt, in words."""

from deckodds.language.words import describe, listed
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
