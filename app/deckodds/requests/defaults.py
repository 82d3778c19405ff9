"""What `effects` and `mulligan` mean when they are left out. The pages, HTTP, Python and the commands all come here."""

from deckodds.language.questions.board import board_word
from deckodds.model.condition import Cast, Count, Question, leaves
from deckodds.model.deck import Deck
from deckodds.model.game import Deal, Game
from deckodds.requests.deals import MulliganRule

LISTS_ARE_PLAYED = True
"""In a report, advice or a comparison."""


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
