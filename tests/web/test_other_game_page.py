"""The report page for other games than Magic: marks, and cards whose facts are not known."""

from urllib.parse import quote_plus

import pytest

from tests.web.reading import Html
from tests.web.test_report_page import sent

pytestmark = pytest.mark.usefixtures("few_games")

LORCANA = "44 Quick [Cost 1] [Inkable]\n12 Dry [Cost 2] [Uninkable]\n4 Zzyzx - Unheard Of"


def opened(client, decklist, game):
    return Html(client.get(f"/deck?decklist={quote_plus(decklist)}&game={game}&v=2"))


def test_a_list_with_no_facts_asks_for_marks_and_then_answers_from_them(client):
    page = opened(client, "12 Opener\n9 Ash\n19 Rest", "yugioh")
    assert page.texts["result"] == "3 cards"
    page = sent(client, sent(client, page, action="mark:0:Starter"), action="mark:1:Interruption")
    assert page.texts["result"] == "85.06%"
    assert "90.18%" in page.texts["first-turn"]
    assert "a starter and an interruption" in page.texts["goal-1"]
    assert "open an interruption" in sent(client, page, action="unmark:0:Starter").texts["answer"]


def test_a_mark_comes_off_in_any_spelling_and_leaves_other_tags(client):
    page = sent(client, opened(client, "9 Ash\n31 Rest", "yugioh"), **{"rows.0.types": "Hand traps, Fire"})
    assert sent(client, page, action="unmark:0:Interruption").form["rows.0.types"] == "Fire"
    assert sent(client, page, action="mark:x").form["rows.0.types"] == "Hand traps, Fire"


def test_an_unknown_lorcana_card_gives_bounds_until_it_has_a_cost_and_ink(client):
    page = opened(client, LORCANA, "lorcana")
    assert "13.54% to 27.09%" in page.texts["finding-3"]
    assert "at least" in page.texts["finding-1"]
    assert "≥" in page.texts["plays"]
    assert "rows.0.produces" not in page.form
    page = sent(client, page, action="mark:0:Inkable", **{"rows.0.cost": "Cost 3"})
    page = sent(client, page, action="mark:0:Uninkable")
    assert "in 27.09% of hands" in page.texts["finding-3"]
    assert not {"without-cost", "without-ink"} & page.texts.keys()


def test_a_mulligan_rate_is_a_bound_until_every_stage_is_known(client):
    page = sent(client, opened(client, "10 Sprout\n4 Shrub\n46 Grass Energy", "pokemon"), **{"rows.0.basic": "yes"})
    assert "At most 25.86%" in page.texts["finding-1"]
    assert "Shrub" in page.texts["without-stage"]
    page = sent(client, page, action="mark:1:Nonbasic")
    assert "At most" not in page.texts["finding-1"]
    assert "without-stage" not in page.texts


def test_a_notice_goes_once_it_is_met(client):
    def notices(*corrections):
        request = {"decklist": "4 Ace\n46 Deuce", "game": "one-piece", "corrections": corrections}
        return client.post("/api/v1/deck/report", json=request).json["notices"]

    assert notices({"card": "Ace", "types": ["Cost 1"]})
    assert not notices({"card": "Ace", "types": ["Cost 1"]}, {"card": "Deuce", "types": ["Cost 2"]})


def test_pocket_is_headed_by_its_lone_basics(client):
    page = sent(client, opened(client, "2 Sprout\n18 Potion [Trainer]", "pokemon-pocket"), **{"rows.0.basic": "yes"})
    assert page.texts["result"] == "94.74%"
    assert "prizes" not in page.texts
