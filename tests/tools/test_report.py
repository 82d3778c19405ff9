from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.errors import DeckoddsError
from deckodds.language.figures import Figure
from deckodds.tools.deck.advice.advice import first_change
from deckodds.tools.deck.by_lands.hands import judge
from deckodds.tools.deck.by_lands.summary import Summary
from deckodds.tools.deck.findings import card_notes
from deckodds.tools.deck.play import play_report
from deckodds.tools.deck.report import ReportRequest, report

pytestmark = pytest.mark.usefixtures("few_games")

KRENKO = "Commander\n1 Krenko, Mob Boss\n\nDeck\n35 Mountain\n1 Sol Ring\n8 Talisman of Impulse\n55 Hill Giant"
DELVE = "4 Treasure Cruise\n32 Shock\n4 Hill Giant\n4 Island\n16 Mountain"


def reported(decklist, **request):
    return report(ReportRequest(decklist=decklist, **{"effects": False, "mulligan": None} | request), Budget())


def summarised(decklist, **request):
    found = reported(decklist, **request)
    return Summary(found.prepared, found.mana)


def played(decklist, **request):
    prepared = reported(decklist, effects=True, **request).prepared
    return prepared, finished(play_report(prepared))


def lands_among(seen, lands, counts, size=60):
    return Fraction(sum(comb(lands, k) * comb(size - lands, seen - k) for k in counts), comb(size, seen))


@pytest.mark.full_effort("casts")
def test_a_deck_whose_cards_do_nothing_plays_as_it_counts():
    decklist = "24 Mountain\n36 Hill Giant"
    play, screw, flood = played(decklist)[1], lands_among(10, 24, range(3)), lands_among(13, 24, range(8, 14))
    assert play.spells[0].chance == pytest.approx(float(lands_among(10, 24, range(4, 11))), abs=0.01)
    assert play.spells[0].margin <= 0.005
    assert (play.screw, play.flood) == pytest.approx((float(screw), float(flood)), abs=0.01)
    assert play.mana[3].spread[2] == pytest.approx(float(lands_among(10, 24, [2])), abs=0.01)
    assert play.mana[3].mean == pytest.approx(sum(mana * share for mana, share in enumerate(play.mana[3].spread)))
    assert (play.mana[3].percentile(0.1), play.mana[3].percentile(0.9)) == (2, 4)
    exact = {name: rate.chance for name, _, rate in summarised(decklist).troubles}
    assert exact == {"Short of mana": screw, "Flooded": flood, "Wrong colours": 0}


@pytest.mark.full_effort("players", "casts")
def test_a_commander_has_the_calculator_s_figure():
    [commander], summary = played(KRENKO)[1].commanders, summarised(KRENKO)
    asked = {"decklist": KRENKO, "question": 'pay for "Krenko, Mob Boss" by turn 4'}
    learned, plain = deckodds.odds(**asked, method="simulate"), deckodds.odds(**asked, effects=False)
    assert commander.by_turn[3] == pytest.approx(learned.probability, abs=0.01)
    assert len(commander.by_turn) == 10
    assert commander.by_turn == sorted(commander.by_turn)
    assert (summary.lead.big, summary.lead.sentence) == (str(Figure(plain.probability)), "Krenko, Mob Boss by turn 4")
    assert summary.timing.answer == "Usually by turn 4"


@pytest.mark.parametrize(
    ("cards", "spell", "why"),
    [
        ("4 Sneaky Snacker\n4 Faithless Looting", "Sneaky Snacker", "it is discarded"),
        ("4 Counterspell", "Counterspell", "you have no source of its colour"),
        ("4 Troll of Khazad-dûm", "Troll of Khazad-dûm", "it is cycled"),
        ("4 Griselbrand\n4 Sneak Attack", "Griselbrand", "it is put into play"),
        ("4 Protean Hulk\n1 Karmic Guide", "Karmic Guide", "it is put into play"),
    ],
)
def test_a_spell_that_is_not_meant_to_be_cast_sets_no_headline_fault_or_target(cards, spell, why):
    decklist = f"20 Mountain\n32 Hill Giant\n{cards}"
    summary, (prepared, play) = summarised(decklist), played(decklist)
    assert next(each for each in prepared.spells if each.card.name == spell).why_not_cast == why
    assert summary.key.card.name != spell
    assert spell not in [colour.wanted_by for colour in summary.mana.colours]
    assert spell not in [each.card for _, each in play.in_trouble(prepared)]


@pytest.mark.full_effort("casts")
def test_a_spell_in_trouble_waits_on_its_colours_and_not_on_lands():
    prepared, play = played("6 Island\n18 Mountain\n12 Counterspell\n24 Shivan Dragon")
    [(_, counterspell)] = play.in_trouble(prepared)
    assert counterspell.card == "Counterspell"
    two_islands, two_lands = (lands_among(8, lands, range(2, 9)) for lands in (6, 24))
    assert counterspell.lost_to_colours.chance == pytest.approx(float(two_lands - two_islands), abs=0.015)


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
    prepared, play = played(DELVE, corrections=fixes)
    assert {spell.card: spell.cost_varies for spell in play.spells} == {"Treasure Cruise": "delve", "Hill Giant": None}
    assert (play.understood["Hill Giant"], play.not_understood) == ("taps for R", [])
    notes = {note.card.name: note for note in card_notes(prepared, (), ())}
    assert notes["Hill Giant"][1:] == ("Taps for {R}.", "", True)


def test_steps_that_cannot_be_read_are_refused_before_any_game():
    with pytest.raises(DeckoddsError) as refusal:
        reported(DELVE, effects=True, corrections=[{"card": "Shock", "does": "dance"}])
    assert refusal.value.field == "corrections.0.does"


@pytest.mark.parametrize("decklist", ["4 Shock", "8 Mountain", "4 Shock\n5 Mountain", "60 Shock", "60 Zzyzx"])
def test_an_odd_list_is_reported_on(decklist):
    found = deckodds.deck_report(decklist=decklist)
    assert all(0 <= spell.on_curve <= 1 for spell in found.mana.spells)
    assert found.plan is None or 1 <= found.plan.mean_turn <= 11


@pytest.mark.parametrize(
    ("decklist", "advice"),
    [
        ("18 Shock\n18 Unsummon\n4 Island\n20 Mountain", "Swap 8 Mountain for 8 Island"),
        ("26 Mountain\n34 Hill Giant", "We found no swap that clearly helps"),
        ("26 Mountain\n30 Hill Giant\n4 Zzyzx", "First say what Zzyzx is"),
    ],
)
def test_what_to_change_by_lands_alone_is_the_best_base(decklist, advice):
    assert finished(first_change(reported(decklist).prepared)).first_line == advice
    assert deckodds.deck_improve(decklist=decklist, effects=False, mulligan=None).first_line == advice


@pytest.mark.parametrize(
    ("hand", "answer"),
    [
        (["Mountain"] * 2 + ["Sol Ring"] + ["Hill Giant"] * 4, "Mulligan"),
        (["Mountain"] * 4 + ["Hill Giant"] * 3, "Keep"),
        (["Mountain"] * 7, "Mulligan"),
    ],
)
def test_a_hand_is_judged_by_lands_alone_though_no_rule_is_chosen(hand, answer):
    prepared = reported(KRENKO).prepared
    assert judge(prepared, prepared.spells[0], prepared.dealt.rows_of_hand(hand), 0).answer == answer


@pytest.mark.parametrize(
    ("hand", "message"), [(["Sol Ring"] * 7, "the deck has only 1"), (["Mountain"] * 6, "Pick all 7 cards")]
)
def test_a_hand_that_cannot_be_dealt_is_refused(hand, message):
    with pytest.raises(DeckoddsError, match=message):
        reported(KRENKO).prepared.dealt.rows_of_hand(hand)


def test_a_simulated_figure_is_never_certain():
    assert [str(Figure(chance, 0.001)) for chance in (0, 0.5, 1)] == ["<0.1%", "50.0%", ">99.9%"]
    assert [Figure(1, 0.001).brief, Figure(1).brief, Figure(0.25, 0.001).marked] == [">99%", "100%", "≈25.0%"]


def test_more_mulligans_than_the_rule_takes_are_refused():
    prepared = reported(KRENKO).prepared
    rows = prepared.dealt.rows_of_hand(["Mountain"] * 7)
    assert judge(prepared, prepared.spells[0], rows, 4).answer == "Keep"
    with pytest.raises(DeckoddsError, match="stops at 4 mulligans, with 4 cards") as refusal:
        judge(prepared, prepared.spells[0], rows, 5)
    assert refusal.value.field == "taken"


def test_one_of_two_commanders_is_named():
    decklist = (
        "Commander\n1 Ludevic, Necro-Alchemist\n1 Kraum, Ludevic's Opus\n\nDeck\n20 Island\n20 Mountain\n58 Shock"
    )
    assert summarised(decklist).timing.answer == "Ludevic: usually by turn 3"
