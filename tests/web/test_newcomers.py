"""The calculator asks what it seems to ask, and shows only what is of use."""

import re

import pytest

from deckodds.model.game import GAMES
from tests.web.reading import JSON, Html
from tests.web.test_workspace import Tab

pytestmark = pytest.mark.usefixtures("few_games")

ACE = "/?row=4:1:Ace&deck_size=60"
ELVES = "deck_size=60&upto=2&unit=turn&question=3+mana&method=exact&v=2"
OTHER_GAMES = [name for name, game in GAMES.items() if not game.is_magic]


def test_the_opening_hand_keeps_a_typed_turn_and_does_not_use_it(client):
    tab = Tab(client, f"{ACE}&upto=5&unit=turn&v=2").send(unit="hand")
    assert (tab.texts["result"], tab.form["unit"], tab.form["upto"]) == ("39.95%", "hand", "5")
    assert "by turn 5" in tab.send(unit="turn").texts["answer"]
    assert "after seeing 5 cards" in tab.send(unit="cards").texts["answer"]


@pytest.mark.parametrize(
    ("ending", "choices"),
    [
        ("", "In the opening hand (7 cards) By turn In the top … cards"),
        ("&question=2+mana&upto=9", "On curve By turn"),
        ("&question=Ace+by+turn+2&upto=9", None),
        ("&row=9::Dud:::::::2", "In the next card By turn (this one is 1) In the next … cards"),
    ],
)
def test_when_offers_what_the_question_can_use(client, ending, choices):
    assert Tab(client, f"{ACE}{ending}&v=2").texts.get("unit") == choices


@pytest.mark.parametrize(
    ("path", "changes", "asked"),
    [
        ("/", {"action": "clear"}, "Name a card"),
        ("/union", {"action": "clear"}, "Name a card"),
        ("/", {"upto": ""}, "By which turn?"),
        ("/union", {"upto": ""}, "In how many cards?"),
        ("/", {"rows.0.need.0": "", "rows.1.need.0": ""}, "how many of a card you need"),
        (f"{ACE}&v=2", {"game": "pokemon"}, "Basic"),
    ],
)
def test_an_unfinished_form_is_no_error(client, path, changes, asked):
    response = client.post(path.partition("?")[0], data=Html(client.get(path)).form | changes)
    page = Html(response)
    assert asked in page.texts["answer"]
    assert (response.status_code, page.invalid(), "error" in page.texts) == (200, [], False)


@pytest.mark.parametrize("path", ["/", "/union"])
@pytest.mark.parametrize("game", OTHER_GAMES)
def test_a_game_brings_its_size_its_example_and_its_own_words(client, path, game):
    tab = Tab(client, path).send(game=game)
    if (path, game) == ("/union", "pokemon-pocket"):
        assert "Ask the calculator" in tab.texts["error"]
        return
    assert (tab.form["deck_size"], "result" in tab.texts) == (str(GAMES[game].usual_library), True)
    if path == "/" and GAMES[game].redraw != "none":
        tab.send(keep="best").send(action="deal")
    shown = " ".join([tab.texts["tool"], *(tag.get("placeholder", "") for _, tag in tab.page.tags)])
    assert re.findall(r"(?i)\b(?:lands?|mana|bottom\w*|library|scry|tutor|mountain|swamp)\b", shown) == []


def test_the_size_follows_the_game_unless_the_rows_are_the_whole_deck(client):
    tab = Tab(client, "/?row=2:1:Ace&deck_size=40&v=2")
    assert [tab.send(game=game).form["deck_size"] for game in ("marvel-snap", "lorcana", "")] == ["12", "60", "40"]
    assert Tab(client, f"{ACE}&row=56::Dud&v=2").send(game="commander").form["deck_size"] == "60"


def test_a_seat_in_the_question_takes_the_place_of_the_select(client):
    texts = Tab(client, f"{ACE}&question=Ace+by+turn+1+on+the+draw&v=2").texts
    assert (texts["result"], texts["seat-said"], "seat" in texts) == ("44.48%", "Your question is on the draw.", False)


def test_a_row_can_need_mana(client):
    rows = "row=22::Forest&row=8::Llanowar+Elves&row=:3:mana&deck_size=60&upto=2&unit=turn"
    assert client.get(f"/?{rows}&v=2", headers=JSON).json["percent"] == "55.17%"


def test_a_typed_deadline_covers_the_whole_question_and_an_older_link_keeps_its_reading(client):
    rows, question = f"{ACE}&row=8::King", "Ace and King by turn 4"
    tab = Tab(client, f"{rows}&v=2").send(question=question)
    assert "at least 1 ace by turn 4 and at least 1 king by turn 4" in tab.texts["answer"].lower()
    link = next(tag["href"] for _, tag in tab.page.tags if tag.get("id") == "permalink")
    assert Tab(client, link).texts["answer"] == tab.texts["answer"]
    assert "1 Ace by turn 1" in Tab(client, f"{rows}&question={question}&v=2").send().texts["answer"]


@pytest.mark.parametrize(
    ("rows", "why", "row", "button"),
    [
        ("row=22::Lands&row=8::Llanowar+Elves", "No land makes green mana for Llanowar Elves.", 0, "makes.G"),
        ("row=22::Forest&row=8::Llanowar", "We know no card called “Llanowar”.", 1, "near.1"),
        ("row=22::Frest&row=8::Llanowar+Elves", "No row is a land", 0, "near.1"),
    ],
)
def test_a_chance_of_zero_says_why_and_is_put_right_at_its_row(client, rows, why, row, button):
    tab = Tab(client, f"/?{rows}&{ELVES}")
    assert (tab.texts["result"], why in tab.texts["why"]) == ("0%", True)
    action = next(tag["value"] for _, tag in tab.page.tags if tag.get("id") == f"rows.{row}.{button}")
    assert tab.send(action=action).texts["result"] == "55.17%"


@pytest.mark.parametrize(("name", "said"), [("Elves", "no card that we know"), ("Swmp", "Did you mean Swamp")])
def test_an_unknown_name_is_doubted_at_its_row(client, name, said):
    assert said in Tab(client, f"/?row=22::Forest&row=8::{name}&{ELVES}").texts["rows.1.note"]


def test_picks_beyond_a_smaller_hand_do_not_count(client):
    tab = Tab(
        client, f"/?row=2:1:Ace&deck_size=30&game=hearthstone&seat=draw&keep=best{'&hand=other' * 3}&hand=Ace&v=2"
    )
    assert "If you keep: 100%" in tab.texts["verdict"]
    assert "If you keep: 0%" in tab.send(seat="").texts["verdict"]
    tab.send(hand__0="")
    assert ("verdict" in tab.texts, "error" in tab.texts, "all 3 cards" in tab.texts["picking"]) == (False, False, True)


def test_the_hand_and_the_sweep_follow_a_renamed_row(client):
    tab = Tab(client, f"{ACE}&keep=best&hand=Ace{'&hand=other' * 6}&vary=card:Ace&spread=Ace&v=2")
    for name in ("", "turn", "King"):
        tab.send(rows__0__card=name)
    assert (tab.form["hand.0"], tab.form["vary"], tab.form["spread"]) == ("King", "card:King", "King")
    assert "Keep." in tab.texts["verdict"]


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        ("/?row=4:1:Ace&game=yugioh&deck_size=40", {"menu", "types", "by_turn", "zone"}),
        ("/?row=4::Ace&row=4:1:King&deck_size=60", {"menu", "types", "tutor"}),
        ("/?row=20::Lands&deck_size=60&question=2+mana", {"menu", "types", "produces", "tapped"}),
    ],
)
def test_more_holds_what_the_row_can_use(client, address, fields):
    tags = Tab(client, f"{address}&v=2").page.tags
    drawn = {tag["name"][7:] for _, tag in tags if "id" in tag and tag.get("name", "").startswith("rows.0.")}
    assert drawn == fields | {"have", "need.0", "card", "range", "drawn", "in_play", "gone"}


@pytest.mark.parametrize(
    ("path", "item"), [("/", "/"), ("/sligh", "/studies"), ("/examples", "/studies"), ("/help", "/help")]
)
def test_the_menu_has_four_items(client, path, item):
    page = Html(client.get(path))
    assert page.texts["pages"] == "Calculator Deck Studies Help ◐"
    assert [tag["data-onward"] for _, tag in page.tags if tag.get("aria-current") == "page"] == [item]


def test_a_download_does_not_carry_the_headlines_question(client):
    text = client.get("/files/deck/curve.csv?decklist=24+Forest%0A36+Grizzly+Bears&effects=no&v=2").text
    assert "The curve" in text
    assert "Grizzly" not in text


def test_one_card_is_singular(client):
    assert "1 land in 1 card " in Html(client.get("/opening-hand?hand_size=1&trials=9&v=2")).texts["answer"]
