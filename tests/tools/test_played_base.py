"""The best mana base with the cards played, and the ranking of other lands."""

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.tools.deck.advice import other_lands
from deckodds.tools.deck.advice.differences import Effort
from deckodds.tools.deck.advice.improve import ImproveRequest, improve
from deckodds.tools.deck.prepared import prepare_list

pytestmark = pytest.mark.usefixtures("few_games")

LOPSIDED = "12 Counterspell\n24 Shock\n3 Island\n21 Mountain"
DUALS = [{"card": "Island"}, {"card": "Mountain"}, {"card": "Steam Vents"}, {"card": "Izzet Guildgate"}]


@pytest.mark.full_effort("advice")
def test_cards_that_do_nothing_get_the_exact_gain_within_the_margin():
    exact, played = (deckodds.deck_improve(decklist=LOPSIDED, candidates=DUALS, effects=on) for on in (False, True))
    assert not played.exhaustive
    assert float(played.after) == pytest.approx(float(exact.after), abs=2 * played.chance_margin)
    assert played.swaps[0].put_in == "Steam Vents"
    assert sum(swap.gain for swap in played.swaps) == pytest.approx(float(played.after - played.before), abs=0.01)
    truth = deckodds.deck_compare(decklists=[LOPSIDED, played.decklist]).mean
    assert float(played.after - played.before) == pytest.approx(truth.gain, abs=1.5 * played.margin)


def test_nothing_inside_the_margin_is_advised():
    decklist = "18 Counterspell\n18 Ember Hauler\n12 Island\n12 Mountain"
    twins = [{"card": "Island"}, {"card": "Snow-Covered Island"}]
    found = deckodds.deck_improve(decklist=decklist, candidates=twins, effects=True)
    assert (found.changes, found.swaps, found.after) == ([], [], found.before)


def test_the_cap_holds_and_a_forced_swap_stays_though_it_loses():
    assert [c.by for c in deckodds.deck_improve(decklist=LOPSIDED, changes=2, effects=True).changes] == [2, -2]
    forced = deckodds.deck_improve(
        decklist=LOPSIDED, candidates=[{"card": "Mountain"}, {"card": "Wastes", "least": 2}], effects=True
    )
    assert [(change.card, change.by) for change in forced.changes] == [("Wastes", 2), ("Mountain", -2)]
    assert forced.after < forced.before


def test_a_land_that_is_also_a_spell_may_be_offered():
    candidates = [{"card": "Mountain"}, {"card": "Jwari Disruption"}]
    found = deckodds.deck_improve(decklist=LOPSIDED, candidates=candidates, effects=True)
    assert deckodds.deck(decklist=found.decklist).deck_size == 60


def test_progress_only_grows_and_names_the_best_so_far():
    reports = list(improve(ImproveRequest(decklist=LOPSIDED, effects=True), Budget()))
    assert [report.share for report in reports] == sorted(report.share for report in reports)
    assert "Island" in reports[-1].best_so_far


@pytest.mark.full_effort("advice")
def test_a_shock_land_beats_a_check_land_which_beats_a_tapped_one():
    decklist = "12 Opt\n12 Shock\n12 Goblin Electromancer\n12 Island\n12 Mountain"
    assert deckodds.deck_improve(decklist=decklist).other_lands is None
    ranking = deckodds.deck_improve(decklist=decklist, rank_lands=True).other_lands
    rows = {name: row for row in ranking.lands for name in row.cards}
    assert rows["Steam Vents"] is rows["Volcanic Island"] is ranking.lands[0]
    assert rows["Steam Vents"].gain - rows["Steam Vents"].margin > rows["Sulfur Falls"].gain
    assert rows["Sulfur Falls"].gain > rows.get("Izzet Guildgate", ranking.lands[-1]).gain
    assert not {"Breeding Pool", "Command Tower"} & rows.keys()


def test_a_ranking_plays_fewer_games_where_the_usual_number_would_not_fit(monkeypatch):
    """As in a five-colour Commander deck, whose many costs each have games of their own."""
    monkeypatch.setattr(other_lands, "_FINAL", Effort(10**7, 10**7, 10**7))
    prepared = prepare_list(ImproveRequest(decklist="12 Counterspell\n24 Shock\n12 Island\n12 Mountain"), Budget())
    best = finished(other_lands.rank_lands(prepared, 1_500_000)).lands[0]
    assert best.gain > best.margin
    assert best.cards[0] == "Volcanic Island"
