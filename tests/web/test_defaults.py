"""With `effects` and `mulligan` left out, every door gives the true figure."""

import json
import subprocess
import sys
from fractions import Fraction
from math import comb

import pytest
from click.testing import CliRunner

import deckodds
from deckodds.cli import main
from tests.web.reading import JSON, Html, submit

pytestmark = pytest.mark.usefixtures("few_games")

PONDER = {"decklist": "20 Island\n4 Ponder\n4 Show and Tell", "deck_size": 60}
ROWS = "row=20::Island&row=4::Ponder&row=4:1:Show+and+Tell&deck_size=60"
ELVES = "24 Forest\n8 Llanowar Elves\n28 Centaur Courser"
IN_NINE = 1 - Fraction(comb(56, 9), comb(60, 9))


def sent(client, path, **changes):
    return Html(submit(client, path, changes, follow_redirects=True))


def test_every_tool_plays_a_question_that_looks_to_a_turn():
    asked = PONDER | {"question": "Show and Tell", "turn": 2}
    figures = [
        deckodds.odds(**asked).probability,
        deckodds.sweep(**asked, vary="card:Ponder", vary_range="4-4").chances[0][0],
        deckodds.odds_best(**asked, ranges={"Ponder": [4, 4], "Island": [20, 20]}).probability,
        deckodds.mulligan(**asked, mulligan={"keep": "best", "down_to": 7}).with_mulligans,
        deckodds.union(**PONDER, turn=2, hands=["Show and Tell", "2 Show and Tell"]).union.chance,
    ]
    assert figures == pytest.approx([0.5301] * 5, abs=1e-4)


def test_a_played_union_adds_up_as_drawn(client):
    reply = deckodds.union(**PONDER, turn=3, hands=["Show and Tell", "2 Show and Tell"])
    assert reply.as_drawn.chance == sum(part.chance for part in reply.regions) == IN_NINE
    page = Html(client.get(reply.permalink))
    assert (page.texts["result"], "48.75%" in page.texts["as-drawn"]) == ("57.90%", True)


@pytest.mark.parametrize(
    "asked",
    [
        {"question": "Show and Tell", "draw": 9},
        {"question": "Show and Tell in 9 cards", "turn": 2},
        {"question": "Show and Tell by turn 3 given at most 20 Island by turn 2"},
        {"question": "Show and Tell given at most 20 Island", "turn": 3},
    ],
)
def test_the_draws_alone_are_counted_and_the_sentence_says_so(client, asked):
    reply = client.post("/api/v1/odds", json=PONDER | asked).json
    assert (Fraction(reply["fraction"]), "no cards played" in reply["sentence"]) == (IN_NINE, True)
    assert client.get(reply["permalink"], headers=JSON).json == reply


def test_a_draw_that_no_part_uses_does_not_stop_the_play(client):
    reply = client.post("/api/v1/odds", json=PONDER | {"question": "Show and Tell by turn 3", "draw": 7}).json
    assert reply["percent"] == client.get(reply["permalink"], headers=JSON).json["percent"] == "57.90%"


def test_a_turn_in_mid_game_is_played_or_counted():
    def chance(card):
        deck = [{"have": 20, "card": "Island", "in_play": 1}, {"have": 4, "card": card, "drawn": 1}]
        return deckodds.odds(deck=[*deck, {"have": 4, "card": "Ace"}], deck_size=60, question="Ace by turn 2")

    assert chance("Counterspell").fraction == Fraction(4, 58)
    assert chance("Opt").probability > 1 - comb(54, 3) / comb(58, 3)


def test_a_report_is_the_same_through_every_door(client):
    reply = deckodds.deck_report(decklist=ELVES).to_dict()
    assert "Karsten" in reply["setup"]
    assert "best for the goal" in reply["plan"]["setup"]
    stated = deckodds.deck_report(decklist=ELVES, effects=True, mulligan={"keep": "karsten"}).to_dict()
    assert {part for part in reply if reply[part] != stated[part]} == {"plan", "permalink"}
    assert "Karsten" in stated["plan"]["setup"]
    assert client.get(stated["permalink"], headers=JSON).json == stated
    assert reply == client.post("/api/v1/deck/report", json={"decklist": ELVES}).json
    assert reply == json.loads(CliRunner().invoke(main, ["deck", "-", "--json"], input=ELVES).stdout)
    assert reply["permalink"].endswith("&keep=goal&effects=yes&v=2")
    posted = client.get(client.post("/deck", data={"decklist": ELVES}).location, headers=JSON).json
    assert (posted["plan"], posted["play"]) == (reply["plan"], reply["play"])


def test_a_command_turns_both_off():
    printed = CliRunner().invoke(main, ["deck", "-", "--json", "--no-effects", "--keep", "none"], input=ELVES).stdout
    assert json.loads(printed) == deckodds.deck_report(decklist=ELVES, effects=False, mulligan=None).to_dict()


@pytest.mark.parametrize(
    ("asked", "rule"),
    [
        ({"decklist": "4 Cheap [Cost 1]\n26 Dear", "game": "hearthstone"}, "one redraw of any cards"),
        ({"decklist": "40 Starter", "game": "yugioh"}, "going first"),
        ({"decklist": "60 Shock"}, "no mulligans"),
        ({"decklist": "2 Shock\n2 Mountain"}, "no mulligans"),
    ],
)
def test_a_list_gets_the_rule_that_suits_it(client, asked, rule):
    reply = client.post("/api/v1/deck/report", json=asked).json
    assert rule in reply["setup"]
    assert client.get(reply["permalink"], headers=JSON).json["setup"] == reply["setup"]


def test_compared_lists_share_one_rule_and_count_the_draws_alone():
    found = deckodds.deck_compare(decklists=[ELVES, "60 Llanowar Elves"], question="Llanowar Elves in 9 cards")
    assert all("no mulligans" in report.setup for report in found.reports)
    assert (found.question.before, found.question.after) == (1 - Fraction(comb(52, 9), comb(60, 9)), 1)


@pytest.mark.parametrize("ending", ["upto=2&unit=turn&v=1", "upto=2&unit=turn&effects=no&v=2", "upto=8&v=2"])
def test_cards_that_are_not_played_are_one_tap_from_it(client, ending):
    page = Html(client.get(f"/?{ROWS}&{ending}"))
    assert (page.texts["result"], "Play them" in page.texts["answer"]) == ("44.48%", True)
    played = sent(client, f"/?{ROWS}&{ending}", action="play:yes")
    assert (played.texts["result"], "unplayed" in played.texts) == ("53.01%", False)


@pytest.mark.parametrize(
    ("link", "is_offered"),
    [
        (f"/?{ROWS}&v=1", False),
        ("/?row=20:2:Mountain&row=4:1:Shock&deck_size=60&upto=3&unit=turn&v=1", False),
        ("/deck?decklist=24+Forest%0A36+Grizzly+Bears&v=1", False),
        ("/deck?decklist=24+Forest%0A36+Llanowar+Elves&v=1", True),
        ("/deck/improve?decklist=24+Forest%0A36+Llanowar+Elves&effects=no&v=1", True),
    ],
)
def test_playing_is_offered_only_where_it_can_matter(client, link, is_offered):
    assert ("unplayed" in Html(client.get(link)).texts) == is_offered


def test_a_choice_that_a_link_only_states_follows_the_next_question(client):
    drawn, played = f"/?{ROWS}&upto=8&effects=no&keep=none&v=2", f"/?{ROWS}&upto=2&unit=turn&effects=yes&keep=none&v=2"
    assert sent(client, drawn, upto="2", unit="turn").texts["result"] == "53.01%"
    assert sent(client, played, upto="8", unit="").texts["result"] == "44.48%"


def test_a_ticked_tutor_is_not_also_played(client):
    rows = "row=20::Swamp&row=4::Demonic+Tutor:::::::::::yes&row=1:1:Alfa&row=1:1:Bravo&deck_size=60&upto=4&unit=turn"
    by_default, drawn = (client.get(f"/?{rows}&v={version}", headers=JSON).json for version in (2, 1))
    assert by_default["fraction"] == drawn["fraction"] is not None


def test_plain_draws_load_no_compiler():
    links = ["/", f"/?{ROWS}&v=2", f"/?{ROWS}&upto=9&v=2", f"/?{ROWS}&upto=3&unit=turn&v=1"]
    links.append("/?row=22:2:Forest&row=8:1:Llanowar+Elves&deck_size=60&upto=3&unit=turn&v=2")
    script = (
        "import sys; from deckodds.web import create_app; client = create_app().test_client()\n"
        f"print(['That is exactly' in client.get(link).text for link in {links}], 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1] == f"{[True] * 5} False"
