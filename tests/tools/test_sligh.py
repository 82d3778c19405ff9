from itertools import pairwise

import pytest

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.tools.sligh.best import BestRequest, as_request, best, classic_ranges, lands_only_fill
from deckodds.tools.sligh.curve import SlighRequest, best_of, land_sweep, other_cards, sligh, with_lands


def winner(**fields):
    request = BestRequest(**fields)
    found = best(request, Budget())
    assert float(getattr(sligh(as_request(found, request), Budget()), request.goal)) == found.value
    return found


def test_curving_out_reaches_the_cost_of_its_last_turn():
    found = winner(goal="curve_out", turn=5)
    assert (len(found.drops), found.lands) == (5, 30)
    assert min(found.drops) > 0


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"goal": "curve_out", "turn": 5, "max_cost": 4}, "max_cost", "takes a 5-drop"),
        ({"goal": "curve_out", "ranges": {"drops": [None, (0, 0)]}}, "ranges", "takes a 2-drop"),
        ({"goal": "curve_out", "ranges": {"lands": (0, 3)}}, "ranges", "can curve out by turn 4"),
        ({"ranges": {"lands": (0, 0)}}, "ranges", "can cast a spell"),
        ({"ranges": {"lands": (40, 50), "drops": [(21, 30)]}}, "ranges", "at least 61 cards"),
        ({"ranges": {"drops": [None] * 5 + [(3, 2)]}}, "ranges", "starts above its end"),
    ],
)
def test_a_search_that_no_deck_can_win_names_no_winner(fields, field, message):
    with pytest.raises(DeckoddsError, match=message) as refusal:
        best(BestRequest(**fields), Budget())
    assert refusal.value.field == field


def test_a_range_counts_above_the_highest_cost():
    found = winner(max_cost=2, turn=4, ranges={"drops": [None, None, None, (2, 4), (1, 3)]})
    assert found.drops[2:] == [0, 4, 1]


def test_the_classic_ranges_grow_with_the_deck():
    ranges = classic_ranges(99)
    assert (ranges.drops, ranges.x_spells) == ([(14, 22), (9, 14), (4, 9), (1, 5)], (3, 5))
    assert winner(deck_size=99, ranges=ranges).lands in range(44, 48)


@pytest.mark.parametrize(
    ("ranges", "fills"),
    [({"drops": [(0, 4), (0, 4)]}, True), ({"drops": [(0, 4)]}, False), ({"drops": [(0, 30), (0, 30)]}, False)],
)
def test_lands_that_only_fill_the_deck_are_noticed(ranges, fills):
    request = BestRequest(max_cost=2, turn=2, ranges=ranges)
    assert lands_only_fill(best(request, Budget()), request) == fills


@pytest.mark.parametrize(
    "deck",
    [
        SlighRequest(drops=[11, 7, 4, 2], x_spells=2, turn=3),
        SlighRequest(deck_size=99, lands=10, drops=[0, 20, 9, 0, 30], turn=3, on_play=False),
        SlighRequest(deck_size=1000, lands=903, drops=[40, 9], turn=2),
    ],
)
def test_the_land_sweep_passes_through_the_deck_and_has_one_peak(deck):
    sweep, alone = land_sweep(deck, Budget()), sligh(deck, Budget())
    assert pytest.approx((deck.lands, alone.mana_spent, alone.curve_out), abs=1e-12) in sweep
    rises = [after.mana_spent > before.mana_spent for before, after in pairwise(sweep)]
    assert rises == sorted(rises, reverse=True)
    assert best_of(sweep, "mana_spent") in sweep[1:-1]
    assert (best_of(sweep, "curve_out") is None) == (0 in deck.drops[: deck.turn])


def test_one_land_fewer_is_one_card_more_and_the_mix_stays():
    deck = SlighRequest(lands=20, drops=[12, 0, 8, 4], x_spells=4)
    counts = [[*d.drops, d.x_spells, other_cards(d)] for d in (with_lands(deck, lands) for lands in range(61))]
    assert counts[40] == [6, 0, 4, 2, 2, 6]
    for more, fewer in pairwise(counts):
        assert sorted(a - b for a, b in zip(more, fewer, strict=True)) == [0, 0, 0, 0, 0, 1]
