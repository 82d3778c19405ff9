"""Worked examples for the gallery and the help page. Every figure in them is computed."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from deckodds.forms.game_examples import game_examples
from deckodds.forms.played_examples import board_examples, played_examples
from deckodds.forms.state import FormRow
from deckodds.forms.worked import Example, Worked, row, to_play, worked
from deckodds.wording.figures import percent


class Run(NamedTuple):
    """One order of lands and spells, with each draw's cards that fit and cards left."""

    lands: tuple[bool, ...]
    draws: list[tuple[int, int]]
    chance: Fraction


class Lesson(NamedTuple):
    answer: Worked
    works: list[Run]
    fails: list[Run]


def _play_and_draw(*rows: FormRow, turn: int) -> list[Worked]:
    return [worked("On the play", *rows, turn=turn), worked("On the draw", *rows, turn=turn, seat="draw")]


@cache
def gallery() -> dict[str, list[Example]]:
    """By heading."""
    return {
        "Drawing cards": _drawing_examples(),
        "Playing the cards": played_examples(),
        "Combos and wins": board_examples(),
        "More games": game_examples(),
    }


def _drawing_examples() -> list[Example]:
    swamps, forests = row(16, 2, "Swamp"), row(8, "", "Forest")
    any_land = row("", 1, "Land")
    stay = [[row(copies, 1, name, zone="library") for name in ("Body Double", "Reveillark")] for copies in (1, 2)]
    one_stays = worked("", stay[0][0], turn=3).chance or 0
    starter = [row(3, "", "Starter"), row(3, "", "Extender"), row(3, "", "Searcher")]
    oracle = [row(1, "", "Thassa's Oracle"), row(1, "", "Demonic Consultation"), row(6, "", "Tutor")]
    return [
        Example(
            "Four lands by turn four",
            _play_and_draw(row(20, 4, "Land"), turn=4),
            "Twenty lands in sixty cards reach four on time only about half the time. "
            "Going second shows you one more card, which is worth a good deal.",
        ),
        Example(
            "A four-of by turn five",
            _play_and_draw(row(4, 1, "Key card"), turn=5),
            "Even a full set of four stays hidden in many games. A deck that must have it wants tutors or mulligans.",
        ),
        Example(
            "A WW creature on turn two",
            _play_and_draw(row(13, 2, "Plains"), row(9, "", "Mountain"), row(12, 1, "WW creature"), turn=2),
            "You need two of thirteen Plains and one of twelve creatures. The Mountains do not help to cast it.",
        ),
        Example(
            "At least, or exactly?",
            [
                worked("At least one of each", row(20, 1, "Mountain"), row(4, 1, "Lightning Bolt"), upto="8"),
                worked("Exactly one of each", row(20, "=1", "Mountain"), row(4, "=1", "Lightning Bolt"), upto="8"),
            ],
            "Both ask for a Mountain and a Lightning Bolt in eight cards. "
            "“Exactly” throws out every hand with a second Mountain, and most hands have one.",
        ),
        Example(
            "1BB from Swamps and Forests",
            [worked("By turn three", swamps, forests, any_land, turn=3)],
            "Ask for two Swamps and, in a row with no “have”, one Land. "
            "Each card fills one need, so that is a third land of either kind.",
        ),
        Example(
            "Captivating Vampire and four friends",
            [
                worked(
                    "In fourteen cards",
                    row(2, 1, "Captivating Vampire"),
                    row(14, "", "Other Vampire", "Vampire"),
                    row("", 4, "Vampire"),
                    swamps,
                    forests,
                    any_land,
                    upto="14",
                )
            ],
            "It takes five Vampires to steal a creature, and 1BB to cast the leader. "
            "A second Captivating Vampire counts as one of the other four, but the first does not count twice.",
        ),
        Example(
            "Protean Hulk’s targets stay in the library",
            [worked("As one-ofs", *stay[0], turn=3), worked("As two-ofs", *stay[1], turn=3)],
            "The combo needs a Body Double and a Reveillark still undrawn on turn three. "
            f"Multiplying the one-ofs’ separate chances gives {percent(one_stays**2)}, which is wrong: "
            "once one is known to be in the library, it has taken a place there that the other cannot have.",
        ),
        Example(
            "A Yu-Gi-Oh! starter, with searchers",
            [
                worked(
                    "In the first five",
                    *starter,
                    row("", 1, "Starter or Searcher"),
                    row("", 1, "Extender or Searcher"),
                    size=40,
                    game="yugioh",
                )
            ],
            "A searcher can fetch either the starter or the extender. "
            "One searcher cannot fetch both, so it fills one need only.",
        ),
        Example(
            "A Commander combo, with tutors",
            [
                worked(
                    "Both halves drawn",
                    *(row(1, 1, line.card) for line in oracle[:2]),
                    size=99,
                    turn=5,
                    game="commander",
                ),
                worked(
                    "Or six tutors",
                    *oracle,
                    *(row("", 1, f"{line.card} or Tutor") for line in oracle[:2]),
                    size=99,
                    turn=5,
                    game="commander",
                ),
            ],
            "Two single cards in 99 hardly ever meet by turn five. "
            "Tutors that can stand in for either half change that.",
        ),
    ]


@cache
def lesson() -> Lesson:
    """Two lands in three cards, from 20 in 60, draw by draw."""
    runs = []
    for lands in product((True, False), repeat=3):
        left, draws, chance = {True: 20, False: 40}, [], Fraction(1)
        for is_land in lands:
            draws.append((left[is_land], sum(left.values())))
            chance *= Fraction(*draws[-1])
            left[is_land] -= 1
        runs.append(Run(lands, draws, chance))
    works = [run for run in runs if sum(run.lands) >= 2]
    return Lesson(
        worked("In three cards", row(20, 2, "Land"), upto="3"), works, [run for run in runs if run not in works]
    )


@cache
def form_examples() -> list[tuple[Worked, str]]:
    lands, key = row(24, "", "Land"), row(4, 1, "Key card")
    pieces = [row(4, "", "Piece"), row(4, 1, "Partner"), row(3, "", "Tutor"), row("", 1, "Piece or Tutor")]
    either = [FormRow("4", ["1", ""], "Plan A"), FormRow("4", ["", "1"], "Plan B"), FormRow("24", ["2", "3"], "Land")]
    return [
        (worked("At least so many", row(24, 3, "Land"), turn=3), "Write the number as the need."),
        (worked("A range", row(24, "2-4", "Land")), "Write 2-4, =1, =0 or <=1."),
        (
            worked("Mana", row(24, "", "Swamp"), row("", 3, "mana"), turn=3),
            "Leave “have” blank, and need “mana” or “black mana”.",
        ),
        (worked("An exact hand", row(24, 3, "Land"), row("", 4, "other")), "Give “other” a need too."),
        (
            worked("A card or a stand-in", *pieces, turn=4),
            "Add a row with no “have”, and write the choice as its card.",
        ),
        (worked("Either of two hands", *either, turn=3), "“Or another hand” adds a need column."),
        (
            worked("A card by its own turn", FormRow("8", ["1"], "One-drop", by_turn="1"), row(24, 3, "Land"), turn=3),
            "Open “More” under a row.",
        ),
        (worked("Mulligans", key, lands, keep="best"), "Turn them on to see the strategy, and to try a hand."),
        (
            worked(
                "The next draws, mid-game",
                key,
                FormRow("24", [""], "Land", drawn="5"),
                FormRow("8", [""], "Removal", gone="4"),
                upto="3",
            ),
            "Under “More” and “Mid-game”, mark cards as drawn, in play or gone.",
        ),
        (worked("How many copies it takes", key, turn=5, vary="card:Key card"), "Use “What if?” to sweep and solve."),
        (
            worked(
                "The best ratio",
                FormRow("8", ["1"], "Starter", range="2-14"),
                FormRow("8", ["2"], "Hand trap", range="2-14"),
                size=40,
                game="yugioh",
            ),
            "Under “Find the best ratio”, give rows a range.",
        ),
        (
            worked("Cards that do things", row(22, 3, "Island"), row(8, "", "Opt"), turn=3),
            "Ask by turn, and they are played.",
        ),
    ]


_LANGUAGE = {
    "2 Swamp": "At least two. No number means at least one.",
    "three lands by turn 3 on the draw?": "Numbers may be words, and the question may say who goes first.",
    "3 mana on turn 3": "You can pay that much by then. Also “two black mana”.",
    "exactly 1 Duress": "Also “at most 2”, “2 to 4” and “no”.",
    "2 Swamp + Land": "Three different cards: each card fills one place.",
    "2 Swamp and Land": "Each part is judged alone, so two Swamps are enough.",
    "Duress or Llanowar Elves": "Either will do.",
    "Land and not Forest": "Some land, and no Forest at all.",
    "2 of (Swamp, Forest, Duress)": "At least two of these hold.",
    "2 [Duress or Llanowar Elves]": "Square brackets make a set of cards, used like a name.",
    "[Creature and mv<=2]": "Sets take “and”, “or”, “not” and a mana value.",
    "2 [Land and produces:G]": "Or a colour of mana.",
    "[Creature and power>=2]": "Or a power or toughness.",
    "2 different Creature": "Cards of different names.",
    "2 Black": "A colour is a word too.",
    "Ramp": "Spells that make mana. Also “Draw” for spells that draw or dig, and “Fetch” for fetch lands.",
    "2 [Land and not tapped]": "“tapped” is a card that always enters tapped.",
    "3 Land by turn 3": "A deadline. Also “in 9 cards” and “in opening hand”.",
    "(Forest by turn 1) + (Land by turn 2)": "Different cards, each with its own deadline.",
    "4 Duress in library": "Counted among the cards not drawn.",
    "cast {1}{B}{B} by turn 3": "You can pay that cost by that turn. The Elves help.",
    "cast Hypnotic Specter by turn 3": "The same for its cost, and you have drawn it.",
    "pay for Hypnotic Specter by turn 3": "You could pay for it if you held it, as in the deck report.",
    "2 Swamp given 3 Land": "Among the hands with three lands.",
}
_BOARD_LANGUAGE = {
    "Hypnotic Specter in play by turn 3": "There as that turn ends. Also “in hand” and “in graveyard”. Tokens count.",
    "6 damage by turn 5": "Dealt to an opponent who does nothing. Life that they lose counts too.",
    "win by turn 8": "They are out of life, or a card says that you win.",
    "at once (cast Hypnotic Specter and Duress in hand) by turn 3": "All of it holds at one moment, by that turn.",
}


@cache
def language_examples() -> list[tuple[Worked, str]]:
    deck = [
        (14, "Swamp"),
        (6, "Forest"),
        (4, "Jungle Hollow"),
        (4, "Duress"),
        (4, "Llanowar Elves"),
        (4, "Hypnotic Specter"),
    ]
    rows = [row(have, "", card) for have, card in deck]
    return [
        (example(question, *rows, question=question), meaning)
        for example, questions in ((worked, _LANGUAGE), (to_play, _BOARD_LANGUAGE))
        for question, meaning in questions.items()
    ]
