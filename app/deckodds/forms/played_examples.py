"""Examples in which the cards are played."""

from deckodds.forms.state import FormRow
from deckodds.forms.worked import Example, Worked, row, to_play, worked
from deckodds.language.steps.sentences import describe_steps
from deckodds.model.deck import Card


def played_examples() -> list[Example]:
    ritual = _deck({"Swamp": 20, "Dark Ritual": 4, "Hypnotic Specter": 4})
    elves = _deck({"Forest": 22, "Llanowar Elves": 4, "Birds of Paradise": 4})
    trix = [*_deck({"Island": 22, "Impulse": 4}), row(4, 1, "Illusions of Grandeur"), row(4, 1, "Donate")]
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
            _with_and_without(trix, upto="3", unit="turn"),
            "Illusions of Grandeur and Donate by turn three. Impulse looks at four cards, and takes what you lack.",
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


def board_examples() -> list[Example]:
    hulk = _deck(
        {"Island": 12, "Tropical Island": 4, "Lotus Petal": 4, "Flash": 4, "Protean Hulk": 4, "Merchant Scroll": 4}
        | {"Summoner's Pact": 4, "Body Double": 1, "Reveillark": 1}
    )
    combo = "at once (cast Flash and Protean Hulk in hand and Body Double in library and Reveillark in library)"
    intuition = {"Island": 20, "Ancient Tomb": 4, "Intuition": 4}
    reanimator = _deck(
        {"Swamp": 15, "Lotus Petal": 4, "Dark Ritual": 4, "Entomb": 4, "Reanimate": 4, "Exhume": 4}
        | {"Archon of Cruelty": 4}
    )
    archon = "Archon of Cruelty in play"
    burn = _deck(
        {"Mountain": 20, "Goblin Guide": 4, "Monastery Swiftspear": 4, "Lightning Bolt": 4, "Chain Lightning": 4}
        | {"Lava Spike": 4, "Rift Bolt": 4, "Skewer the Critics": 4, "Lightning Strike": 4, "Incinerate": 4}
        | {"Fireblast": 4}
    )
    return [
        Example(
            "Hulk and Flash, with tutors",
            _with_and_without_mulligans(hulk, turn=3, question=combo),
            "By turn three, cast Flash with a Protean Hulk in hand, while Body Double and Reveillark are still in "
            "the library. Merchant Scroll finds the Flash, and Summoner’s Pact the Hulk.",
        ),
        Example(
            "Intuition wants three copies",
            [
                to_play(label, *_deck(intuition | {"Show and Tell": copies}), turn=4, question="Show and Tell in hand")
                for label, copies in (("With three", 3), ("With two", 2))
            ],
            "Show and Tell in hand by turn four. Intuition finds three cards and your opponent picks yours, "
            "so it is a tutor only while three copies are in the library.",
        ),
        Example(
            "Reanimator on turn one",
            _with_and_without_mulligans(reanimator, turn=1, question=archon),
            "Entomb puts an Archon of Cruelty in the graveyard, and Reanimate or Exhume brings it back. "
            "One land cannot pay for both, so it takes a Dark Ritual or a Lotus Petal too.",
        ),
        Example(
            "The turn on which a burn deck wins",
            [to_play(f"By turn {word}", *burn, turn=turn, question="win") for turn, word in ((4, "four"), (5, "five"))],
            "Twenty damage to an opponent who does nothing, from creatures and burn. "
            "The chart under the answer has the turns before and after.",
        ),
    ]


def _with_and_without_mulligans(rows: list[FormRow], turn: int, question: str) -> list[Worked]:
    return [
        to_play("Any seven", *rows, turn=turn, question=question),
        to_play("With mulligans", *rows, turn=turn, question=question, keep="best"),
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
