"""What the calculator shows beside a played answer, each against the same question asked afresh."""

import pytest

from deckodds.budget import Budget
from deckodds.language.games import describe_game
from deckodds.tools.calculator.insight import insight
from deckodds.tools.calculator.odds import OddsRequest, odds
from deckodds.tools.calculator.playing import playing
from deckodds.tools.calculator.sweep import SweepOptions, sweep
from deckodds.tools.calculator.variations import charting

pytestmark = pytest.mark.usefixtures("few_games")

COPIES = {"Island": 14, "Piece": 4, "Opt": 4, "Impulse": 3}


def request_for(copies=COPIES, idle="", **more):
    deck = [{"card": card, "have": have, "does": "" if card == idle else None} for card, have in copies.items()]
    return OddsRequest(**{"deck": deck, "deck_size": 40, "question": "Piece", "turn": 2, "effects": True} | more)


def chance(*args, **more):
    return pytest.approx(float(odds(request_for(*args, **more), Budget()).chance), abs=1e-9)


def charts_for(*args, **more):
    request = request_for(*args, **more)
    return charting(odds(request, Budget()), request)


def test_with_and_without_and_what_each_card_adds():
    charts = charts_for()
    found = playing(charts, range(3))
    assert (float(found.without_effects.chance), found.without_effects.margin) == (chance(effects=False), None)
    without_each = {worth.name: float(charts.answer.chance - worth.adds) for worth in found.worths}
    assert without_each == {card: chance(idle=card) for card in ("Opt", "Impulse")}
    assert found.worths[0].adds > found.worths[1].adds > 0.01
    assert (found.worths_margin, found.not_weighed, len(found.games)) == (None, [], 3)


def test_simulated_worths_have_a_margin_and_are_near_the_exact_ones():
    exact, simulated = (playing(charts_for(method=method), []) for method in ("exact", "simulate"))
    expected = {worth.name: pytest.approx(float(worth.adds), abs=simulated.worths_margin) for worth in exact.worths}
    assert {worth.name: float(worth.adds) for worth in simulated.worths} == expected


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_a_sample_game_works_just_when_it_shows_the_piece(method):
    games = playing(charts_for(method=method), range(20)).games
    assert {game.succeeded for game in games} == {True, False}
    assert games[0].succeeded
    assert any("Cast" in line for turn in describe_game(games[0]) for line in turn.lines)
    for game in games:
        assert game.succeeded == ("Piece" in describe_game(game)[-1].hand)


def test_in_midgame_the_figure_without_effects_is_for_the_same_turns():
    deck = [{"card": "Island", "have": 9, "in_play": 1}, {"card": "Opt", "have": 1, "drawn": 1}]
    charts = charts_for(deck=[*deck, {"card": "Piece", "have": 1}], deck_size=12)
    assert float(charts.answer.chance) == pytest.approx(3 / 10)
    assert float(playing(charts, []).without_effects.chance) == pytest.approx(1 / 10)


def test_the_chart_and_the_copies_are_played():
    found = insight(charts_for(method="exact"), [])
    assert {point.turn: float(point.chance) for point in found.curve[:2]} == {t: chance(turn=t) for t in (1, 2)}
    opt = next(effect for effect in found.copies if effect.name == "Opt")
    assert [float(opt.fewer), float(opt.more)] == [chance(COPIES | {"Opt": have}) for have in (3, 5)]


def test_a_sweep_is_played():
    found = sweep(SweepOptions(vary="card:Impulse", vary_range="0-2", target=70), charts_for(method="exact"))
    assert list(map(float, found.chances[0])) == [chance(COPIES | {"Impulse": have}) for have in range(3)]


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_a_whole_list_makes_room_among_spells_that_do_nothing(method):
    whole = {"Island": 14, "Piece": 4, "Merchant Scroll": 4, "Counterspell": 18}
    found = sweep(SweepOptions(vary="card:Piece", vary_range="6-6"), charts_for(whole, method=method))
    exact = odds(request_for(whole | {"Piece": 6, "Counterspell": 16}), Budget()).chance
    assert float(found.chances[0][0]) == pytest.approx(float(exact), abs=2 * (found.margin or 1e-9))
