"""Worked examples for the gallery and the help page. Every figure in them is computed."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.forms.links import permalink
from deckodds.forms.rows import answer_form, parse_form
from deckodds.forms.state import FormRow, State
from deckodds.wording.figures import percent


class Worked(NamedTuple):
    label: str
    chance: Fraction
    link: str


class Example(NamedTuple):
    title: str
    answers: list[Worked]
    text: str


class Run(NamedTuple):
    """One order of lands and spells, with each draw's cards that fit and cards left."""

    lands: tuple[bool, ...]
    draws: list[tuple[int, int]]
    chance: Fraction


class Lesson(NamedTuple):
    answer: Worked
    works: list[Run]
    fails: list[Run]


def _row(have: int | str, need: int | str, card: str, types: str = "", zone: str = "") -> FormRow:
    return FormRow(str(have), [str(need)], card, types, zone=zone)


def _worked(label: str, *rows: FormRow, size: int = 60, turn: int | None = None, **fields: str) -> Worked:
    state = State(
        {"deck_size": str(size), **({"upto": str(turn), "unit": "turn"} if turn else {}), **fields}, list(rows)
    )
    return Worked(label, answer_form(parse_form(state, Budget())).chance, permalink("/", state) or "/")


def _play_and_draw(*rows: FormRow, turn: int) -> list[Worked]:
    return [_worked("On the play", *rows, turn=turn), _worked("On the draw", *rows, turn=turn, seat="draw")]


@cache
def gallery() -> list[Example]:
    swamps, forests = _row(16, 2, "Swamp"), _row(8, "", "Forest")
    any_land = _row("", 1, "Land")
    stay = [[_row(copies, 1, name, zone="library") for name in ("Body Double", "Reveillark")] for copies in (1, 2)]
    one_stays = _worked("", stay[0][0], turn=3).chance
    starter = [_row(3, "", "Starter"), _row(3, "", "Extender"), _row(3, "", "Searcher")]
    oracle = [_row(1, "", "Thassa's Oracle"), _row(1, "", "Demonic Consultation"), _row(6, "", "Tutor")]
    return [
        Example(
            "Four lands by turn four",
            _play_and_draw(_row(20, 4, "Land"), turn=4),
            "Twenty lands in sixty cards reach four on time only about half the time. "
            "Going second shows you one more card, which is worth a good deal.",
        ),
        Example(
            "A four-of by turn five",
            _play_and_draw(_row(4, 1, "Key card"), turn=5),
            "Even a full set of four stays hidden in many games. A deck that must have it wants tutors or mulligans.",
        ),
        Example(
            "A WW creature on turn two",
            _play_and_draw(_row(13, 2, "Plains"), _row(9, "", "Mountain"), _row(12, 1, "WW creature"), turn=2),
            "You need two of thirteen Plains and one of twelve creatures. The Mountains do not help to cast it.",
        ),
        Example(
            "At least, or exactly?",
            [
                _worked("At least one of each", _row(20, 1, "Mountain"), _row(4, 1, "Lightning Bolt"), upto="8"),
                _worked("Exactly one of each", _row(20, "=1", "Mountain"), _row(4, "=1", "Lightning Bolt"), upto="8"),
            ],
            "Both ask for a Mountain and a Lightning Bolt in eight cards. "
            "“Exactly” throws out every hand with a second Mountain, and most hands have one.",
        ),
        Example(
            "1BB from Swamps and Forests",
            [_worked("By turn three", swamps, forests, any_land, turn=3)],
            "Ask for two Swamps and, in a row with no “have”, one Land. "
            "Each card fills one need, so that is a third land of either kind.",
        ),
        Example(
            "Captivating Vampire and four friends",
            [
                _worked(
                    "In fourteen cards",
                    _row(2, 1, "Captivating Vampire"),
                    _row(14, "", "Other Vampire", "Vampire"),
                    _row("", 4, "Vampire"),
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
            [_worked("As one-ofs", *stay[0], turn=3), _worked("As two-ofs", *stay[1], turn=3)],
            "The combo needs a Body Double and a Reveillark still undrawn on turn three. "
            f"Multiplying the one-ofs’ separate chances gives {percent(one_stays**2)}, which is wrong: "
            "once one is known to be in the library, it has taken a place there that the other cannot have.",
        ),
        Example(
            "A Yu-Gi-Oh! starter, with searchers",
            [
                _worked(
                    "In the first five",
                    *starter,
                    _row("", 1, "Starter or Searcher"),
                    _row("", 1, "Extender or Searcher"),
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
                _worked(
                    "Both halves drawn",
                    *(_row(1, 1, line.card) for line in oracle[:2]),
                    size=99,
                    turn=5,
                    game="commander",
                ),
                _worked(
                    "Or six tutors",
                    *oracle,
                    *(_row("", 1, f"{line.card} or Tutor") for line in oracle[:2]),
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
        _worked("In three cards", _row(20, 2, "Land"), upto="3"), works, [run for run in runs if run not in works]
    )


@cache
def form_examples() -> list[tuple[Worked, str]]:
    lands, key = _row(24, "", "Land"), _row(4, 1, "Key card")
    pieces = [_row(4, "", "Piece"), _row(4, 1, "Partner"), _row(3, "", "Tutor"), _row("", 1, "Piece or Tutor")]
    either = [FormRow("4", ["1", ""], "Plan A"), FormRow("4", ["", "1"], "Plan B"), FormRow("24", ["2", "3"], "Land")]
    return [
        (_worked("At least so many", _row(24, 3, "Land"), turn=3), "Write the number as the need."),
        (_worked("A range", _row(24, "2-4", "Land")), "Write 2-4, =1, =0 or <=1."),
        (_worked("An exact hand", _row(24, 3, "Land"), _row("", 4, "other")), "Give “other” a need too."),
        (
            _worked("A card or a stand-in", *pieces, turn=4),
            "Add a row with no “have”, and write the choice as its card.",
        ),
        (_worked("Either of two hands", *either, turn=3), "“Or another hand” adds a need column."),
        (
            _worked(
                "A card by its own turn", FormRow("8", ["1"], "One-drop", by_turn="1"), _row(24, 3, "Land"), turn=3
            ),
            "Open “More” under a row.",
        ),
        (_worked("Mulligans", key, lands, keep="best"), "Turn them on to see the strategy, and to try a hand."),
        (
            _worked(
                "The next draws, mid-game",
                key,
                FormRow("24", [""], "Land", drawn="5"),
                FormRow("8", [""], "Removal", gone="4"),
                upto="3",
            ),
            "Under “More”, mark cards as drawn or gone.",
        ),
        (_worked("How many copies it takes", key, turn=5, vary="card:Key card"), "Use “What if?” to sweep and solve."),
    ]


_LANGUAGE = {
    "2 Swamp": "At least two. No number means at least one.",
    "exactly 1 Duress": "Also “at most 2”, “2 to 4” and “no”.",
    "2 Swamp + Land": "Three different cards: each card fills one place.",
    "2 Swamp and Land": "Each part is judged alone, so two Swamps are enough.",
    "Duress or Llanowar Elves": "Either will do.",
    "Land and not Forest": "Some land, and no Forest at all.",
    "2 of (Swamp, Forest, Duress)": "At least two of these hold.",
    "2 [Duress or Llanowar Elves]": "Square brackets make a set of cards, used like a name.",
    "[Creature and mv<=2]": "Sets take “and”, “or”, “not” and a mana value.",
    "2 [Land and produces:G]": "Or a colour of mana.",
    "3 Land by turn 3": "A deadline. Also “in 9 cards” and “in opening hand”.",
    "(Forest by turn 1) + (Land by turn 2)": "Different cards, each with its own deadline.",
    "4 Duress in library": "Counted among the cards not drawn.",
    "cast {1}{B}{B} by turn 3": "Your lands can pay that cost on that turn.",
    "cast Hypnotic Specter by turn 3": "The same for its cost, and you have drawn it.",
    "pay for Hypnotic Specter by turn 3": "You could pay for it if you held it, as in the deck report.",
    "2 Swamp given 3 Land": "Among the hands with three lands.",
}


@cache
def language_examples() -> list[tuple[Worked, str]]:
    deck = [(14, "Swamp"), (10, "Forest"), (4, "Duress"), (4, "Llanowar Elves"), (4, "Hypnotic Specter")]
    rows = [_row(have, "", card) for have, card in deck]
    return [(_worked(question, *rows, question=question), meaning) for question, meaning in _LANGUAGE.items()]
