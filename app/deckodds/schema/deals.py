"""From the options of a request to a deal, and what `effects` and `mulligan` mean when they are left out."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from deckodds import limits
from deckodds.errors import DeckoddsError
from deckodds.language.assumptions import REDRAW_TITLES
from deckodds.language.questions.board import board_word
from deckodds.language.questions.grammar import parse
from deckodds.language.questions.vocabulary import Vocabulary
from deckodds.language.words import plural
from deckodds.model.condition import Cast, Count, Deadline, Question, leaves
from deckodds.model.deck import Deck
from deckodds.model.game import GAMES, Deal, Game, GameName, Smoother
from deckodds.model.start import (
    AS_DEALT,
    MULLIGANS,
    NAMED_RULES,
    KeepByLands,
    KeepRule,
    KeepWhen,
    London,
    MidGame,
    Mulligan,
    Redraw,
    RedrawHand,
)
from deckodds.schema.fields import Copies, HandSize, Name, QuestionText, Request, Shown

KEEP = "mulligan.keep"
_DOWN_TO = "mulligan.down_to"

LISTS_ARE_PLAYED = True
"""In a report, advice or a comparison."""
_REDRAWS = (("", "As usual"), *REDRAW_TITLES.items())


class MulliganRule(Request):
    keep: QuestionText = Field(
        description="The mulligan rule: `best`, `karsten`, or a condition such as `2 to 5 Land`."
    )
    down_to: Copies | None = Field(
        None, description="The hand size that is always kept. Default: 5, or 4 for `karsten`."
    )


class Opening(Request):
    """How the first hand is chosen, and who plays first."""

    on_play: bool = Field(True, description="Default: on the play.")
    mulligan: MulliganRule | None = None
    smoother: Smoother | None = None


class HouseRules(Request):
    """Each overrides the game's own."""

    hand_size: Annotated[HandSize | None, Shown("Hand size", "usual")] = None
    draws_per_turn: Annotated[HandSize | None, Shown("Draws a turn", "usual")] = None
    set_aside: Annotated[HandSize | None, Shown("Cards set aside", "usual")] = Field(
        None, description="Prizes, life or security cards, such as a leader's 4 life."
    )
    redraw: Annotated[Redraw | None, Shown("Kind of mulligan", choices=_REDRAWS)] = Field(
        None, description="The kind of mulligan that a player may take, in place of the game's."
    )


def house_game(name: GameName, rules: HouseRules) -> Game:
    game = GAMES[name]
    if rules.hand_size:
        game = replace(game, hand_size=rules.hand_size, extra_going_second=0)
    if rules.draws_per_turn:
        game = replace(game, draws_per_turn=rules.draws_per_turn)
    if rules.set_aside:
        game = replace(game, prizes=rules.set_aside)
    if rules.redraw:
        game = replace(game, redraw=rules.redraw, start=AS_DEALT)
    return game


def build_deal(opening: Opening, game: Game, vocabulary: Vocabulary) -> Deal:
    deck = vocabulary.deck
    if opening.mulligan or opening.smoother:
        _check_choices(opening, game, deck)
    if deck.midgame:
        return Deal(game, 0, opening.on_play, start=MidGame())
    deal = Deal.usual(game, deck, opening.on_play)
    start = _mulligan(opening.mulligan, game, deal.hand_size, vocabulary) if opening.mulligan else game.start
    if opening.mulligan and (late := [rule.cards for rule in deal.own_starts if not rule.in_hand]):
        message = f"{late[0]} changes the deal, and no rule says how that goes with a mulligan. Turn mulligans off."
        raise DeckoddsError("bad_input", message, KEEP)
    if (needed := start.hand_must_hold) and not deck.count(deck.of_type(needed)):
        message = (
            f"A {game.title} hand must hold a {needed}, and none is marked. Tick yours, or give them the type {needed}."
        )
        raise DeckoddsError("bad_input", message, "game")
    deal = replace(deal, start=start, smoother=opening.smoother)
    if deal.hand_is_chosen:
        check_hand_can_be_dealt(deck, deal)
    return deal


def check_hand_can_be_dealt(deck: Deck, deal: Deal) -> None:
    if deck.size < (dealt := deal.hand_size + deal.game.prizes):
        message = f"A deck of {deck.size} is too small to deal {dealt} cards from. Make it larger."
        raise DeckoddsError("bad_input", message, "deck_size")


def _check_choices(opening: Opening, game: Game, deck: Deck) -> None:
    if opening.mulligan and game.redraw == "none":
        message = f"{game.title} has no mulligans to choose. Turn them off, or pick a kind of redraw as a house rule."
        raise DeckoddsError("bad_input", message, KEEP)
    if opening.smoother and not (game.is_magic and game.redraw in ("london", "none")):
        message = "Arena’s hand smoother is for Magic with its usual mulligans. Turn it off, or choose a Magic game."
        raise DeckoddsError("bad_input", message, "smoother")
    if deck.midgame:
        message = "Cards are marked as drawn or gone, so the opening hand is past. Clear them, or turn this off."
        raise DeckoddsError("bad_input", message, KEEP if opening.mulligan else "smoother")
    if opening.smoother and not deck.of_type("Land"):
        message = "A smoother looks at lands, and no row is one. Give a row the type Land."
        raise DeckoddsError("bad_input", message, "smoother")


def _mulligan(rule: MulliganRule, game: Game, hand_size: int, vocabulary: Vocabulary) -> Mulligan:
    keep = NAMED_RULES.get(rule.keep.strip().lower()) or _keep_when(rule.keep, vocabulary)
    kind = MULLIGANS[game.redraw]
    if kind is London:
        return London(keep, _down_to(rule, keep, hand_size, vocabulary.deck), game.free_mulligan)
    if isinstance(keep, KeepByLands):
        message = f"{keep.title} is for London mulligans, and this game redraws once. Choose another rule."
        raise DeckoddsError("bad_input", message, KEEP)
    if rule.down_to is not None:
        message = "This game redraws once and keeps a full hand, so there is no size to go down to. Leave this blank."
        raise DeckoddsError("bad_input", message, _DOWN_TO)
    return kind(keep)


def _down_to(rule: MulliganRule, keep: KeepRule, hand_size: int, deck: Deck) -> int:
    if isinstance(keep, KeepByLands):
        if not deck.of_type("Land"):
            message = f"{keep.title} looks at lands, and no row is one. Give a row the type Land."
            raise DeckoddsError("bad_input", message, KEEP)
        if hand_size != keep.hand_size:
            message = f"{keep.title} is for hands of {keep.hand_size}. Use that size, or another rule."
            raise DeckoddsError("bad_input", message, KEEP)
        if rule.down_to not in (None, keep.down_to):
            message = f"{keep.title} always goes down to {keep.down_to}. Leave this blank."
            raise DeckoddsError("bad_input", message, _DOWN_TO)
        return keep.down_to
    down_to = min(5, hand_size) if rule.down_to is None else rule.down_to
    if down_to > hand_size:
        message = f"A hand starts at {hand_size} cards, so it cannot go down to {down_to}. Use {hand_size} or fewer."
        raise DeckoddsError("bad_input", message, _DOWN_TO)
    return down_to


def _keep_when(text: str, vocabulary: Vocabulary) -> KeepWhen:
    keep = parse(text, vocabulary, KEEP)
    if word := board_word(keep.goal):
        message = f"A keep rule sees only the opening hand, before any card is played. Take out “{word}”."
        raise DeckoddsError("bad_question", message, KEEP)
    counts = [leaf for leaf in keep.leaves() if not isinstance(leaf, Cast)]
    if keep.given or any(count.zone == "prizes" or count.deadline not in (None, Deadline("hand")) for count in counts):
        message = "A keep rule sees only the cards in hand. Take out its deadline or “given”."
        raise DeckoddsError("bad_question", message, KEEP)
    return KeepWhen(keep.goal)


def check_mulligans_taken(taken: int, deal: Deal) -> None:
    if isinstance(deal.start, London):
        most = len(deal.start.attempts(deal.hand_size)) - 1
        message = f"The rule stops at {plural(most, 'mulligan')}, with {deal.start.down_to} cards. Count fewer."
    elif isinstance(deal.start, RedrawHand):
        most, message = 1, "This game redraws once. Count one mulligan, or none."
    else:
        most, message = 0, "Only the first hand can be redrawn in this game. Count no mulligans."
    if taken > most:
        raise DeckoddsError("bad_input", message, "taken")


def is_played(question: Question, deal: Deal, has_own_steps: bool) -> bool:
    """A question is, if it looks to a turn or a row says what it does. `deal` is the one for cards that do nothing."""
    if has_own_steps or board_word(question.goal):
        return True
    looks_to_a_turn = any(deal.deadline_of(leaf).unit == "turn" for leaf in leaves(question.goal) if _is_timed(leaf))
    return looks_to_a_turn and not needs_plain_draws(question, deal)


def needs_plain_draws(question: Question, deal: Deal) -> bool:
    """A played game has no fixed number of cards seen, and nothing can be given about it after the opening hand."""
    if board_word(question.goal):
        return False
    counts = [leaf for leaf in leaves(question.goal) if isinstance(leaf, Count) and _is_timed(leaf)]
    return any(deal.deadline_of(count).unit == "cards" for count in counts) or has_late_given(question, deal)


def has_late_given(question: Question, deal: Deal) -> bool:
    given = filter(_is_timed, leaves(question.given)) if question.given else ()
    return any(deal.deadline_of(leaf).unit != "hand" for leaf in given)


def _is_timed(leaf: Count | Cast) -> bool:
    return isinstance(leaf, Cast) or leaf.zone != "prizes"


def usual_keep(game: Game) -> str | None:
    """The keep rule of a report, advice or a comparison. A question has none."""
    return None if game.redraw == "none" else "karsten" if game.is_magic else "best"


def usual_mulligan(deck: Deck, game: Game, on_play: bool) -> MulliganRule | None:
    """None for a list that the rule cannot serve, such as one that is still being typed."""
    keep, dealt = usual_keep(game), game.hand_for(on_play) + game.prizes
    if keep is None or deck.size < dealt or (game.is_magic and not deck.count(deck.of_type("Land"))):
        return None
    return MulliganRule(keep=keep)


class HandOptions(Request):
    hand: list[Name] = Field(default_factory=list, max_length=limits.HAND_SIZE, description="One to judge, by name.")
    taken: Annotated[Copies, Shown("Mulligans taken")] = Field(
        0, description="The mulligans taken before that hand, a free one included."
    )
