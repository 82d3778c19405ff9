"""Each tool's figures against the same thing asked of the calculator, or against a published table."""

from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.schema.links import FormRow, State
from deckodds.tools.calculator.mulligans import MulliganRequest, strategy_reply
from deckodds.tools.calculator.sweep import SweepRequest, sweep_reply
from deckodds.tools.deck.report import ReportRequest, report
from deckodds.tools.lands import LandsRequest, lands
from deckodds.tools.sources import SourcesRequest, sources
from deckodds.tools.union import UnionRequest, union_reply
from deckodds.web.forms.rows import parse_form

pytestmark = pytest.mark.usefixtures("few_games")

# Frank Karsten, "How Many Sources Do You Need to Consistently Cast Your Spells? A 2022 Update".
COSTS = "C 1C 2C 3C 4C 5C CC 1CC 2CC 3CC 4CC 5CC CCC 1CCC 2CCC 3CCC 4CCC CCCC 1CCCC"
KARSTEN = [
    (40, 17, "magic", [9, 9, 8, 7, 6, 6, 14, 12, 11, 10, 9, 8, 16, 14, 13, 11, 10, 17, 15]),
    (60, 25, "magic", [14, 13, 12, 10, 9, 9, 21, 18, 16, 15, 13, 12, 23, 21, 19, 17, 16, 24, 22]),
    (99, 41, "commander", [19, 19, 18, 16, 15, 14, 30, 28, 26, 23, 22, 20, 36, 33, 30, 28, 26, 39, 36]),
]


def rows(**copies):
    return [{"have": have, "card": card} for card, have in copies.items()]


def chance(question, deck_size=60, options=(), **copies):
    return deckodds.odds(deck=rows(**copies), deck_size=deck_size, question=question, **dict(options)).fraction


@pytest.mark.parametrize(("size", "count", "game", "table"), KARSTEN)
def test_karstens_tables_cell_for_cell(size, count, game, table):
    needed = sources(SourcesRequest(deck_size=size, lands=count, game=game), Budget()).needed
    assert [needed[cost] for cost in COSTS.split()] == table


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        ([FormRow("16", ["2"], "Swamp"), FormRow("", ["1"], "Land")], "2 Swamp + Land"),
        (
            [FormRow("4", ["=1"], "Ax"), FormRow("4", ["<=1"], "Bx"), FormRow("4", ["0"], "Cx")],
            "exactly 1 Ax and at most 1 Bx",
        ),
        ([FormRow("4", ["1", "=0"], "Ax"), FormRow("4", ["", "2-4"], "Bx")], "Ax or no Ax and 2 to 4 Bx"),
        ([FormRow("4", ["1"], "Ax", by_turn="1"), FormRow("4", ["1"], "Bx")], "(Ax by turn 1) + Bx"),
        ([FormRow("4", ["2"], "Ax", zone="library")], "2 Ax in library"),
        ([FormRow("4", ["2"], "Ax", zone="graveyard", by_turn="3")], "2 Ax in graveyard by turn 3"),
        (
            [FormRow("4", ["1"], "Ax"), FormRow("9", ["1"], "Land"), FormRow("2", [""], "Tx", tutor="yes")],
            "[Ax or Tx] + Land",
        ),
        ([FormRow("16", ["=2"], "Swamp"), FormRow("", ["1"], "Land")], "2 Swamp + Land and at most 2 Swamp"),
        ([FormRow("4", ["1"], "No Mercy"), FormRow("4", ["1"], "")], '"No Mercy" + "row 2"'),
    ],
)
def test_rows_amount_to_a_question(lines, question):
    assert parse_form(State({"deck_size": "60"}, lines), Budget()).question == question


def test_a_sweep_of_two_things_and_its_solutions():
    request = SweepRequest(
        deck=rows(Land=24), deck_size=60, question="4 Land", turn=4, vary="card:Land", against="turn", spread="Land"
    )
    found = sweep_reply(request, Budget())
    counts, turns = (axis.values for axis in found.axes)
    assert found.chances == [[chance(f"4 Land by turn {turn}", Land=count) for count in counts] for turn in turns]
    copies, turn = (solution.value for solution in found.solutions)
    bar = Fraction(9, 10)
    assert chance("4 Land by turn 4", Land=copies - 1) < bar <= chance("4 Land by turn 4", Land=copies)
    assert chance(f"4 Land by turn {turn - 1}", Land=24) < bar <= chance(f"4 Land by turn {turn}", Land=24)
    assert {sum(column) for column in zip(*found.spread.exactly, strict=True)} == {1}


def test_three_hands_of_a_union_add_up_both_ways():
    request = UnionRequest(deck=rows(Ax=4, Bx=6, Cx=9), deck_size=40, hands=["Ax + Bx", "2 Bx", "Cx and no Ax"])
    found = finished(union_reply(request, Budget()))
    assert found.union.chance == chance("Ax + Bx or 2 Bx or Cx and no Ax", 40, Ax=4, Bx=6, Cx=9)
    assert sum(part.count for part in found.regions) == found.union.count
    assert sum(part.count * (-1) ** (len(part.letters) + 1) for part in found.overlaps) == found.union.count


def test_mana_available_by_the_binomials():
    for found in lands(LandsRequest(deck_size=40, lands=17), Budget()).availability:
        seen = 6 + found.turn
        exactly = [Fraction(comb(17, n) * comb(23, seen - n), comb(40, seen)) for n in range(seen + 1)]
        assert found.mean == sum(min(n, found.turn) * share for n, share in enumerate(exactly))
        assert found.mana == max(m for m in range(found.turn + 1) if sum(exactly[m:]) >= Fraction(3, 4))
        assert found.smoothed == found.mana * sum(exactly[found.mana :])


def test_a_strategy_adds_up_and_a_hand_is_judged():
    hand = ["Ax", "Ax", *["other"] * 5]
    request = MulliganRequest(
        deck=rows(Ax=4, Bx=4), deck_size=60, question="Ax + Bx", turn=2, mulligan={"keep": "best"}, hand=hand, taken=1
    )
    found = strategy_reply(request, Budget())
    assert sum(size.share for size in found.hand_sizes) == 1
    assert sum(size.share * size.chance for size in found.hand_sizes) == found.with_mulligans == found.by_down_to[5]
    assert found.without_mulligans == found.by_down_to[7] == chance("Ax + Bx by turn 2", Ax=4, Bx=4)
    assert (found.verdict.keep, found.verdict.if_kept, found.verdict.bottom) == (False, Fraction(4, 53), ["other"])


@pytest.mark.parametrize("options", [{}, {"smoother": "closest"}, {"mulligan": {"keep": "karsten"}}])
def test_a_deck_report_names_the_short_colour_and_a_swap(options):
    decklist = "35 Wrath of God\n10 Plains\n15 Island"
    mana = report(ReportRequest(decklist=decklist, effects=False, **{"mulligan": None} | options), Budget()).mana
    spell = mana.spells[0]
    assert [spell.on_curve, spell.given_lands, spell.turn_late] == [
        chance(question, 60, options, Plains=10, Island=15)
        for question in ("cast 2WW", "cast 2WW given 4 Land by turn 4", "cast 2WW by turn 5")
    ]
    assert (mana.short, mana.colours[0].wants) == ("W", 16)
    if "mulligan" in options:
        assert mana.swap is None
        return
    assert (mana.swap.take_out, mana.swap.put_in) == ("Island", "Plains")
    assert mana.swap.mean_after == chance("cast 2WW", 60, options, Plains=11, Island=14)


@pytest.mark.parametrize("keep", ["2 Island", "2 to 4 Land", "Counterspell and 2 Land"])
def test_a_report_keeps_hands_by_the_cards_that_its_rule_names(keep):
    asked = {"decklist": "12 Island\n12 Mountain\n36 Counterspell", "mulligan": {"keep": keep}}
    (spell,) = deckodds.deck_report(**asked).mana.spells
    assert spell.on_curve == deckodds.odds(question="pay for Counterspell", **asked).fraction


def test_a_bar_that_rises_past_certainty_stops_there():
    assert deckodds.sources(lands=24, bar=99, rise=5).needed["1C"] == 23
