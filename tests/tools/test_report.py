from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.errors import DeckoddsError
from deckodds.tools.deck.hands import judge, rows_of_hand
from deckodds.tools.deck.report import ReportRequest, report
from deckodds.tools.deck.summary import Summary
from deckodds.tools.deck.understanding import card_notes
from deckodds.wording.report import Figure

KRENKO = "Commander\n1 Krenko, Mob Boss\n\nDeck\n35 Mountain\n1 Sol Ring\n8 Talisman of Impulse\n55 Hill Giant"
DELVE = "4 Treasure Cruise\n32 Shock\n4 Hill Giant\n4 Island\n16 Mountain"


def reported(decklist, **request):
    return report(ReportRequest(decklist=decklist, **{"effects": False, "mulligan": None} | request), Budget())


def summarised(decklist, **request):
    found = reported(decklist, **request)
    summary = Summary(found.prepared, found.mana)
    summary.played = finished(summary.play_games()) if found.is_played else None
    return summary


def lands_among(seen, lands, counts, size=60):
    return Fraction(sum(comb(lands, k) * comb(size - lands, seen - k) for k in counts), comb(size, seen))


def test_a_deck_whose_cards_do_nothing_plays_as_it_counts():
    found = reported("24 Mountain\n36 Hill Giant", effects=True)
    play, screw, flood = found.play, lands_among(10, 24, range(3)), lands_among(13, 24, range(8, 14))
    assert play.spells[0].chance == pytest.approx(float(lands_among(10, 24, range(4, 11))), abs=0.01)
    assert play.spells[0].margin <= 0.005
    assert (play.screw, play.flood) == pytest.approx((float(screw), float(flood)), abs=0.01)
    assert play.mana[3].spread[2] == pytest.approx(float(lands_among(10, 24, [2])), abs=0.01)
    assert play.mana[3].mean == pytest.approx(sum(mana * share for mana, share in enumerate(play.mana[3].spread)))
    assert (play.mana[3].percentile(0.1), play.mana[3].percentile(0.9)) == (2, 4)
    exact = {name: rate.chance for name, _, rate in Summary(found.prepared, found.mana).troubles}
    assert exact == {"Short of mana": screw, "Flooded": flood, "Wrong colours": 0}


def test_a_commander_heads_the_report_with_the_calculator_s_figure():
    summary = summarised(KRENKO, effects=True)
    [commander] = summary.played.play.commanders
    asked = {"decklist": KRENKO, "question": 'pay for "Krenko, Mob Boss" by turn 4'}
    played, plain = deckodds.odds(**asked, effects=True, method="simulate"), deckodds.odds(**asked, effects=False)
    assert commander.by_turn[3] == pytest.approx(played.probability, abs=0.007)
    assert len(commander.by_turn) == 10
    assert commander.by_turn == sorted(commander.by_turn)
    assert summary.lead.big == str(Figure(commander.by_turn[3], 0.005))
    assert summary.lead.sentence == f"Krenko, Mob Boss by turn 4. Lands alone: {Figure(plain.probability)}"
    assert summary.timing.answer == "Usually by turn 4"


def test_a_cost_that_varies_sets_nothing_until_it_is_given():
    summary = summarised(DELVE)
    assert summary.key.card.name == "Hill Giant"
    assert {colour.colour: colour.wanted_by for colour in summary.mana.colours}["U"] is None
    corrected = summarised(DELVE, corrections=[{"card": "Treasure Cruise", "cost": "UU", "turn": 3}])
    assert corrected.lead.sentence.endswith("Treasure Cruise by turn 3")


def test_a_one_drop_does_not_head_a_commander_deck():
    cards = "4 Swords to Plowshares\n58 Hill Giant\n2 Plains\n35 Mountain"
    assert summarised(cards, game="magic").key.card.name == "Swords to Plowshares"
    assert summarised(f"Commander\n1 Ghalta, Primal Hunger\n\nDeck\n{cards}").key.card.name == "Hill Giant"


def test_corrections_reach_the_played_figures():
    fixes = [{"card": "Hill Giant", "does": "taps for R"}, {"card": "Shock", "ignore": True}]
    found = reported(DELVE, effects=True, corrections=fixes)
    assert {spell.card: spell.cost_varies for spell in found.play.spells} == {
        "Treasure Cruise": "delve",
        "Hill Giant": None,
    }
    assert found.play.understood["Hill Giant"] == "taps for R"
    assert found.play.not_understood == []
    notes = {note.card.name: note for note in card_notes(found.prepared)}
    assert notes["Hill Giant"][1:] == ("Taps for {R}.", "", True, False)


def test_steps_that_cannot_be_read_are_refused_before_any_game():
    with pytest.raises(DeckoddsError) as refusal:
        reported(DELVE, effects=True, corrections=[{"card": "Shock", "does": "dance"}])
    assert refusal.value.field == "corrections.0.does"


@pytest.mark.parametrize("decklist", ["4 Shock", "8 Mountain", "4 Shock\n5 Mountain", "60 Shock", "60 Zzyzx"])
def test_an_odd_list_is_reported_on(decklist):
    summary = summarised(decklist, effects=True)
    assert finished(summary.find_change()).answer
    assert all(0 <= row.best_known.chance <= 1 for row in summary.rows)


@pytest.mark.parametrize("effects", [False, True])
@pytest.mark.parametrize(
    ("decklist", "advice"),
    [
        ("12 Mountain\n48 Shivan Dragon", "Play more lands"),
        ("32 Mountain\n28 Shock", "Play fewer lands"),
        ("12 Island\n16 Opt\n32 Counterspell", "Perhaps one more land"),
        ("18 Shock\n18 Unsummon\n4 Island\n20 Mountain", "Swap 8 Mountain for 8 Island"),
        ("26 Mountain\n34 Hill Giant", "Nothing stands out"),
        ("24 Caves of Koilos\n2 Shivan Reef\n30 Mind Rot\n4 Counterspell", "Find more lands that make blue"),
    ],
)
def test_what_to_change(decklist, advice, effects):
    assert finished(summarised(decklist, effects=effects).find_change()).answer == advice


def test_a_swap_gives_the_mean_that_it_promises():
    change = finished(summarised("18 Shock\n18 Unsummon\n4 Island\n20 Mountain").find_change())
    assert f"to {Figure(lands_among(7, 12, range(1, 8)))}." in change.detail


@pytest.mark.parametrize(
    ("hand", "is_played", "answer"),
    [
        (["Mountain"] * 2 + ["Sol Ring"] + ["Hill Giant"] * 4, True, "Keep"),
        (["Mountain"] * 2 + ["Sol Ring"] + ["Hill Giant"] * 4, False, "Mulligan"),
        (["Mountain"] * 7, True, "Mulligan"),
        (["Hill Giant"] * 7, True, "Mulligan"),
    ],
)
def test_a_hand_is_judged_with_its_ramp_though_no_rule_is_chosen(hand, is_played, answer):
    prepared = reported(KRENKO, effects=True).prepared
    assert judge(prepared, prepared.spells[0], rows_of_hand(prepared, hand), 0, is_played).answer == answer


@pytest.mark.parametrize(
    ("hand", "message"), [(["Sol Ring"] * 7, "the library has 1"), (["Mountain"] * 6 + [""], "Pick all 7 cards")]
)
def test_a_hand_that_cannot_be_dealt_is_refused(hand, message):
    with pytest.raises(DeckoddsError, match=message):
        rows_of_hand(reported(KRENKO).prepared, hand)


def test_a_simulated_figure_is_never_certain():
    assert [str(Figure(chance, 0.001)) for chance in (0, 0.5, 1)] == ["<0.1%", "50.0%", ">99.9%"]
    assert [Figure(1, 0.001).brief, Figure(1).brief, Figure(0.25, 0.001).marked] == [">99%", "100%", "≈25.0%"]


def test_more_mulligans_than_the_rule_takes_are_refused():
    prepared = reported(KRENKO).prepared
    rows = rows_of_hand(prepared, ["Mountain"] * 7)
    assert judge(prepared, prepared.spells[0], rows, 4, False).answer == "Keep"
    with pytest.raises(DeckoddsError, match="stops at 4 mulligans, with 4 cards") as refusal:
        judge(prepared, prepared.spells[0], rows, 5, False)
    assert refusal.value.field == "taken"


def test_no_colour_is_called_short_that_has_the_sources_it_wants():
    summary = summarised("13 Shivan Reef\n8 Underground River\n20 Shock\n19 Unsummon")
    red = next(colour for colour in summary.mana.colours if colour.colour == "R")
    assert red.sources >= red.wants
    assert next(each for each in summary.troubles if each.name == "Wrong colours").rate.chance > 0.1
    assert "red" not in finished(summary.find_change()).answer


def test_one_of_two_commanders_is_named_and_late_turns_all_have_figures():
    decklist = (
        "Commander\n1 Ludevic, Necro-Alchemist\n1 Kraum, Ludevic's Opus\n\nDeck\n20 Island\n20 Mountain\n58 Shock"
    )
    assert summarised(decklist).timing.answer == "Ludevic: usually by turn 3"
    late = summarised("Commander\n1 The Ur-Dragon\n\nDeck\n40 City of Brass\n59 Shock", effects=True)
    assert (
        [each.turn for each in late.by_turn if each.played] == [each.turn for each in late.by_turn] == [6, 7, 8, 9, 10]
    )
