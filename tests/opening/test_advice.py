"""What the tools say of mulligans: the strategy, the verdict on a hand, and the lands page."""

from fractions import Fraction
from math import comb

import pytest

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.model.results import Inexact
from deckodds.schema.deals import HandOptions
from deckodds.tools.calculator.mulligans import judge, strategy
from deckodds.tools.lands import LandsRequest, lands
from tests import generated
from tests.opening.cases import BEST, counted, shuffled

DECK = [{"have": 4, "card": "Alfa"}, {"have": 4, "card": "Bravo"}]
HAND = ["Alfa", "Alfa", *["other"] * 5]


def request(game, **more):
    return {"deck": DECK, "deck_size": 60, "turn": 3, "game": game, "mulligan": BEST, **more}


def verdict(game, hand, taken=0, engine=lambda exact: exact):
    calculation = engine(counted("Alfa + Bravo", **request(game)))
    return judge(HandOptions(hand=hand, taken=taken), generated.prepared(**request(game)), calculation)


def test_a_picked_hand_gets_the_cards_to_throw_back_and_the_worth_of_each_choice():
    found = verdict("lorcana", HAND)
    assert not found.keep
    assert sorted(found.throw_back) == ["Alfa", *["other"] * 5]
    assert found.if_mulliganed == 1 - Fraction(comb(49, 6), comb(53, 6)) * Fraction(comb(49, 2), comb(53, 2))
    assert found.if_kept == 1 - Fraction(comb(49, 2), comb(53, 2))
    chances = [choice.chance for choice in found.choices]
    assert len(chances) == 3 * 6
    assert chances == sorted(chances, reverse=True)


def test_a_hand_that_already_works_is_kept_whole():
    found = verdict("hearthstone", ["Alfa", "Bravo", "other"])
    assert (found.keep, found.throw_back, found.if_kept) == (True, [], 1)


@pytest.mark.parametrize(("game", "taken"), [("lorcana", 1), ("one-piece", 2), ("magic", 3)])
def test_a_hand_past_the_last_redraw_is_refused(game, taken):
    with pytest.raises(DeckoddsError) as refusal:
        verdict(game, HAND, taken)
    assert refusal.value.field == "taken"


@pytest.mark.parametrize(("game", "most"), [("lorcana", 7), ("riftbound", 2)])
def test_the_redraw_table_holds_one_of_each_piece(game, most):
    plan = strategy(counted("Alfa + Bravo", **request(game)))
    assert {row.card: row.copies for row in plan.redraw.hold} == {"other": 0, "Alfa": 1, "Bravo": 1}
    assert (plan.redraw.most, plan.redraw.chance, plan.redraw.exceptions) == (most, plan.with_mulligans, [])
    assert [rule.holding for rule in plan.hand_sizes[0].rules] == ["at least 1 Alfa and at least 1 Bravo"]
    assert sum(size.share * size.chance for size in plan.hand_sizes) == plan.with_mulligans


def test_the_redraw_table_owns_up_to_what_it_loses():
    plan = strategy(counted("3 Alfa or 3 Bravo", **request("lorcana")))
    assert plan.without_mulligans < plan.redraw.chance < plan.with_mulligans
    assert plan.redraw.exceptions
    assert all(exception.chance > exception.chance_by_table for exception in plan.redraw.exceptions)


@pytest.mark.parametrize("game", ["magic", "lorcana"])
def test_a_simulated_strategy_has_margins_and_no_fractions(game):
    plan = strategy(shuffled(counted("Alfa + Bravo", **request(game))))
    assert 0 < plan.margin <= 0.005
    figures = [plan.with_mulligans, plan.without_mulligans]
    figures += [figure for size in plan.hand_sizes for figure in (size.keep_rate, size.share, size.chance)]
    assert all(isinstance(figure, Inexact) for figure in figures)
    assert all(size.rules is None for size in plan.hand_sizes)
    found = verdict(game, HAND, engine=shuffled)
    assert found.if_mulliganed == pytest.approx(verdict(game, HAND).if_mulliganed, abs=2 * found.margin)


def test_long_names_and_a_huge_hand_give_a_small_reply():
    names = [f"Card{number}x" + "y" * 180 for number in range(1000)]
    deck = [{"have": 1, "card": name} for name in names]
    options = {"deck": deck, "hand_size": 60, "mulligan": {"keep": "best", "down_to": 1}}
    plan = strategy(counted(f"{names[0]} + {names[1]} + {names[2]}", **options))
    assert len(plan.model_dump_json()) < 400_000


def test_every_figure_on_the_lands_page_is_for_the_headlines_mulligans():
    """A player who needs no land keeps every hand, and one who chased the flood would get 7.20%."""

    def page(need, mulligan):
        options = {"lands": 20, "on_play": False, "need": need, "mulligan": mulligan, "compare": [20]}
        return lands(LandsRequest(**options), Budget())

    plain, idle, best = page(4, None), page(0, BEST), page(4, BEST)
    assert (idle.compared[0].flood, idle.by_turn) == (plain.compared[0].flood, plain.by_turn)
    assert round(float(plain.compared[0].flood), 4) == 0.0353
    assert round(float(best.compared[0].flood), 4) == 0.0641
    assert (
        best.headline
        == counted(
            "4 Land", deck=[{"have": 20, "card": "Land"}], deck_size=60, turn=4, on_play=False, mulligan=BEST
        ).tally.chance
    )
    assert best.by_turn[7][6] == best.compared[0].flood
