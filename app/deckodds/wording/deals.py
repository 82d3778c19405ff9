"""How the cards are dealt, in words."""

from deckodds.model.game import Deal, Smoother
from deckodds.query.words import describe

SMOOTHER_TITLES: dict[Smoother, str] = {
    "closest": "the closer of two hands",
    "weighted": "a weighted pick of two hands",
    "arena": "a weighted pick of three hands",
}


def describe_opening(deal: Deal) -> str:
    """The mulligan rule and the smoother in force."""
    if deal.hand_size == 0:
        return "mid-game"
    if deal.game.redraw_until:
        return f"redrawing until the hand holds a Basic, with {deal.game.prizes} prizes set aside"
    text = "no mulligans"
    if deal.mulligan:
        keep = deal.mulligan.keep
        rule = {"best": "keeping when that is best for the question", "karsten": "by Frank Karsten’s rule"}
        text = rule[keep] if isinstance(keep, str) else f"keeping hands with {describe(keep)}"
        free = " (the first is free)" * deal.game.free_mulligan
        text = f"London mulligans down to {deal.mulligan.down_to}{free}, {text}"
    return f"{text}, smoothed by {SMOOTHER_TITLES[deal.smoother]} (a model of Arena)" if deal.smoother else text


def describe_seat(deal: Deal) -> str:
    return "on the play" if deal.on_play else "on the draw"
