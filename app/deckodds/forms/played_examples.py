"""Examples in which the cards are played."""

from deckodds.forms.state import FormRow
from deckodds.forms.worked import Example, Worked, row, worked
from deckodds.model.card import Card
from deckodds.wording.steps import describe_steps


def played_examples() -> list[Example]:
    ritual = _deck({"Swamp": 20, "Dark Ritual": 4, "Hypnotic Specter": 4})
    elves = _deck({"Forest": 22, "Llanowar Elves": 4, "Birds of Paradise": 4})
    twin = [*_deck({"Island": 22, "Impulse": 4}), row(4, 1, "Splinter Twin"), row(4, 1, "Pestermite")]
    pot = [row(9, 1, "Starter"), row(3, "", "Pot of Prosperity")]
    mutant = _deck({"Black Lotus": 1, "Mana Vault": 4, "Goblin Mutant": 4, "Mountain": 20})
    return [
        Example(
            "Dark Ritual on turn one",
            _with_and_without(ritual, question="cast Hypnotic Specter by turn 1"),
            "A Swamp, a Ritual and a Hypnotic Specter, all in your first seven. Lands alone can never do it.",
        ),
        Example(
            "Three mana on turn two, with elves",
            _with_and_without(elves, question="cast {2}{G} by turn 2"),
            "Eight one-mana creatures and 22 Forests. One must come down on turn one, with a second land to follow.",
        ),
        Example(
            "Impulse digs for a combo",
            _with_and_without(twin, upto="3", unit="turn"),
            "Splinter Twin and Pestermite by turn three. Impulse looks at four cards, and takes what you lack.",
        ),
        Example(
            "Pot of Prosperity finds a starter",
            _with_and_without(pot, 40, game="yugioh", upto="1", unit="turn"),
            "Nine starters in forty, going first. The Pot looks six cards deep, but only once a turn.",
        ),
        Example(
            "Lotus or Vault, really cast",
            _with_and_without(mutant, question="cast Goblin Mutant by turn 2", seat="draw"),
            "Goblin Mutant costs 2RR, and you are on the draw. Holding the right cards is not enough: "
            "they must come in an order that lets you play them.",
        ),
    ]


_STEPS = (
    "taps for G", "taps once for any", "add BBB", "treasure 2", "draw 2", "scry 1", "reorder 3 or shuffle",
    "look 4 take 1 Creature", "search Land to play tapped", "draw 3, put back 2", "discard 2, search any card",
    "discard hand, draw 7", "banish 10, draw 2, once a turn", "pay 2, search Land", "extra land", "each turn, draw 1",
    "Dragon costs 1 less", "tapped unless 2 Land", "draw 3; or cycle 1, search Island",
)  # fmt: skip


def step_examples() -> list[tuple[str, str]]:
    """Written steps, and the same in words."""
    return [(does, describe_steps(Card("", 1, does=does))) for does in _STEPS]


def _deck(copies: dict[str, int]) -> list[FormRow]:
    return [row(have, "", card) for card, have in copies.items()]


def _with_and_without(rows: list[FormRow], size: int = 60, **fields: str) -> list[Worked]:
    return [
        worked(label, *rows, size=size, turn=None, effects=effects, **fields)
        for label, effects in (("Played", "yes"), ("Not played", "no"))
    ]
