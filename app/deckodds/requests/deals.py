"""From the options of a request to a deal, refusing those that cannot work together."""

from dataclasses import replace

from pydantic import Field

from deckodds.errors import DeckoddsError
from deckodds.model.condition import Cast, Deadline, Question, Requirement
from deckodds.model.deck import Deck
from deckodds.model.game import GAMES, Deal, GameName, Mulligan, Smoother
from deckodds.query.grammar import parse
from deckodds.query.vocabulary import Vocabulary
from deckodds.query.words import plural
from deckodds.requests.schema import Copies, QuestionText, Request

KEEP = "mulligan.keep"


class MulliganRule(Request):
    keep: QuestionText = Field(description="`best`, `karsten`, or a condition such as `2 to 5 Land`.")
    down_to: Copies | None = Field(
        None, description="The hand size that is always kept. Default: 5, or 4 for `karsten`."
    )


class Opening(Request):
    """How the first hand is chosen, and who plays first."""

    on_play: bool = True
    mulligan: MulliganRule | None = None
    smoother: Smoother | None = None


def build_deal(opening: Opening, game: GameName, hand_size: int | None, vocabulary: Vocabulary) -> Deal:
    rules, deck = GAMES[game], vocabulary.deck
    hand_size = hand_size or rules.hand_size
    choice = KEEP if opening.mulligan else "smoother" if opening.smoother else None
    if choice and not rules.is_magic:
        what = "London mulligans" if opening.mulligan else "hand smoother"
        raise DeckoddsError("bad_input", f"{rules.title} has no {what}. Turn that off, or choose a Magic game.", choice)
    if deck.midgame:
        if choice:
            message = "Cards are marked as drawn or gone, so the opening hand is past. Clear them, or turn this off."
            raise DeckoddsError("bad_input", message, choice)
        return Deal(rules, 0, opening.on_play)
    if opening.smoother and not deck.of_type("Land"):
        raise DeckoddsError(
            "bad_input", "A smoother looks at lands, and no row is one. Give a row the type Land.", "smoother"
        )
    if rules.redraw_until and not deck.count(deck.of_type(rules.redraw_until)):
        message = "A Pokémon hand must hold a Basic, and none is marked. Tick yours, or give them the type Basic."
        raise DeckoddsError("bad_input", message, "game")
    mulligan = _mulligan(opening.mulligan, hand_size, vocabulary) if opening.mulligan else None
    deal = Deal(rules, hand_size, opening.on_play, mulligan=mulligan, smoother=opening.smoother)
    if deal.hand_is_chosen and deck.size < hand_size + rules.prizes:
        message = f"A deck of {deck.size} is too small to deal {hand_size + rules.prizes} cards from. Make it larger."
        raise DeckoddsError("bad_input", message, "deck_size")
    return deal


def _mulligan(rule: MulliganRule, hand_size: int, vocabulary: Vocabulary) -> Mulligan:
    word = rule.keep.strip().lower()
    if word == "karsten":
        if not vocabulary.deck.of_type("Land"):
            raise DeckoddsError(
                "bad_input", "Karsten’s rule looks at lands, and no row is one. Give a row the type Land.", KEEP
            )
        if hand_size != 7:
            raise DeckoddsError("bad_input", "Karsten’s rule is for hands of 7. Use that size, or another rule.", KEEP)
        if rule.down_to not in (None, 4):
            raise DeckoddsError(
                "bad_input", "Karsten’s rule always goes down to 4. Leave this blank.", "mulligan.down_to"
            )
        return Mulligan("karsten", 4)
    down_to = min(5, hand_size) if rule.down_to is None else rule.down_to
    if down_to > hand_size:
        message = f"A hand starts at {hand_size} cards, so it cannot go down to {down_to}. Use {hand_size} or fewer."
        raise DeckoddsError("bad_input", message, "mulligan.down_to")
    if word == "best":
        return Mulligan("best", down_to)
    keep = parse(rule.keep, vocabulary, KEEP)
    timed = (
        leaf.zone == "prizes" or (leaf.deadline or ("hand",))[0] != "hand"
        for leaf in keep.leaves()
        if not isinstance(leaf, Cast)
    )
    if keep.given or any(timed):
        message = "A keep rule sees only the cards in hand. Take out its deadline or “given”."
        raise DeckoddsError("bad_question", message, KEEP)
    return Mulligan(keep.goal, down_to)


def looking(deal: Deal, draw: int | None, turn: int | None) -> Deal:
    """The deal with how far its untimed conditions look. In mid-game that is the next draw unless stated."""
    if draw is not None and turn is not None:
        raise DeckoddsError("bad_input", "Give a number of cards to draw or a turn, not both.", "turn")
    if deal.hand_size == 0 and draw is None and turn is None:
        draw = 1
    return replace(deal, draw=draw, turn=turn)


def drawable(deck: Deck, deal: Deal) -> int:
    return sum([card.in_library for card in deck.cards]) - deal.game.prizes


def check_reach(question: Question, deck: Deck, deal: Deal) -> None:
    """Every deadline must be one that this deck and this deal can reach."""
    most = drawable(deck, deal)
    if deal.turn is not None:
        check_deadline(Deadline("turn", deal.turn), deal, most, "turn")
    elif deal.draw is not None:
        check_deadline(Deadline("cards", deal.draw), deal, most, "draw")
    for leaf in question.leaves():
        if not isinstance(leaf, Cast) and leaf.zone == "prizes" and not deal.game.prizes:
            raise DeckoddsError(
                "bad_question", f"{deal.game.title} has no prizes. Choose Pokémon as the game.", "question"
            )
        deadline = deadline_of(leaf, deal)
        if deadline is not None:
            check_deadline(deadline, deal, most, "question")
        elif deal.seen > most:
            check_deadline(Deadline("hand"), deal, most, "deck_size")


def deadline_of(leaf: Requirement, deal: Deal) -> Deadline | None:
    return Deadline("turn", deal.turn_to_cast(leaf)) if isinstance(leaf, Cast) else leaf.deadline


def check_deadline(deadline: Deadline, deal: Deal, most: int, field: str) -> None:
    seen = deal.seen_at(deadline)
    if deal.hand_size == 0 and deadline.unit != "cards":
        message = (
            "Cards are marked as drawn or gone, so turns and casting are unknown. Count by cards: your next draws."
        )
    elif deadline.unit == "turn" and deadline.number < 1:
        message = "Turns start at 1. For the cards before that, ask about the opening hand."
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
