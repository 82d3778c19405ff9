"""Played cards, ranges and other games on the calculator, with no scripts."""

import subprocess
import sys

import pytest

import deckodds
from deckodds import limits
from deckodds.language.figures import percent
from deckodds.schema.links import FormRow, State, permalink
from tests.web.reading import JSON, Html, submit

pytestmark = pytest.mark.usefixtures("few_games")

ELVES = "/?row=22::Forest&row=8::Llanowar+Elves&deck_size=60&question=cast+{2}{G}&upto=8&v=1"
RATIO = "/?row=8:1:Starter&row=8:2:Trap&deck_size=40&game=yugioh&v=1"


def link(*rows, **fields):
    return permalink("/", State(fields, list(rows)))


def send(client, page, changes):
    """`page` is an address, or a page that was got."""
    form = (Html(client.get(page)) if isinstance(page, str) else page).form
    return Html(client.post("/", data=form | changes, follow_redirects=True))


def action_of(page, button):
    return {"action": next(tag["value"] for _, tag in page.tags if tag.get("id") == button)}


def test_the_switch_is_offered_only_where_a_row_can_do_something(client):
    assert "play" not in Html(client.get("/")).texts
    assert Html(client.get(ELVES)).texts["play"] == "Play the cards"


def test_the_switch_turns_cards_seen_into_a_turn_and_goes_off_again(client):
    page = send(client, ELVES, {"action": "play:yes"})
    assert (page.texts["result"], page.form["upto"], page.form["unit"]) == ("55.17%", "2", "turn")
    assert "8 cards became turn 2" in page.texts["notices"]
    assert "taps for" in page.texts["rows.1.line"]
    assert page.texts["without-effects"] == "Not played 0% exact"
    assert "8 Llanowar Elves+55.17" in page.texts["worths"]
    assert "lands only" not in page.texts["tool"]
    assert send(client, page, action_of(page, "play")).texts["result"] == "0%"


def test_a_played_link_with_no_turn_can_be_given_one(client):
    page = Html(client.get(ELVES.replace("upto=8", "effects=yes")))
    assert send(client, page, {"unit": "turn", "upto": "2"}).texts["result"] == "55.17%"


def test_the_switch_rewrites_deadlines_and_stays_off_rather_than_refuse(client):
    page = send(client, ELVES, {"question": "3 Forest in 9 cards", "action": "play:yes"})
    assert page.form["question"] == "3 Forest by turn 3"
    page = send(client, ELVES, {"question": "3 Forest given Forest by turn 2", "action": "play:yes"})
    assert "stays off" in page.texts["notices"]
    assert "result" in page.texts


def test_midgame_goes_between_draws_and_turns(client):
    rows = FormRow("9", [""], "Island", in_play="1"), FormRow("1", [""], "Opt", drawn="1"), FormRow("1", ["1"], "Ace")
    page = send(client, link(*rows, deck_size="12", upto="1"), {"action": "play:yes"})
    assert (page.texts["result"], page.form["upto"]) == ("30.00%", "2")
    page = send(client, page, {"action": "play:no"})
    assert (page.texts["result"], page.form["upto"]) == ("10.00%", "1")


def test_the_menu_turns_the_cards_on_and_a_bad_step_is_named_at_its_row(client):
    page = send(client, "/?row=4:1:Ace&row=6::Pot&deck_size=40&game=yugioh&v=1", {"rows.1.menu": "draws"})
    page = send(client, page, {"rows.1.draws.cards": "2"})
    deck = [{"card": "Ace", "have": 4}, {"card": "Pot", "have": 6, "does": "draw 2"}]
    expected = deckodds.odds(deck=deck, deck_size=40, game="yugioh", question="Ace").probability
    assert page.texts["result"] == percent(expected)
    page = send(client, page, {"rows.1.menu": "written"})
    assert page.form["rows.1.does"] == "draw 2"
    page = send(client, page, {"rows.1.does": "drow 2"})
    assert page.invalid() == ["rows.1.does"]
    assert "Did you mean “draw 1”?" in page.texts["rows.1.line"]


def test_a_simulated_answer_is_labelled_wherever_it_goes(client):
    address = ELVES.replace("upto=8", "upto=2&unit=turn&effects=yes&method=simulate&keep=best&vary=turn&vary_range=1-2")
    page = Html(client.get(address))
    assert "A perfect player may do a little better" in page.texts["how-played"]
    for part in ("answer", "with-effects", "worths", "copies", "strategy", "chart-draws", "chart-sweep"):
        assert "simulated" in page.texts[part].lower(), part
    for name in ("worths.csv", "sweep.svg"):
        assert "Simulated from" in client.get(next(href for href in page.links() if name in href)).text
    assert client.get(f"/files/calculator/preview.png{address[1:]}").mimetype == "image/png"


def test_a_keystroke_gets_the_answer_before_the_details(client):
    page = Html(submit(client, ELVES, {"action": "play:yes"}, headers={"HX-Request": "true"}))
    assert (page.texts["result"], "progress" in page.texts, "playing" in page.texts) == ("55.17%", True, False)


def test_the_best_ratio_is_found_and_applied(client):
    def chance(starters):
        deck = [{"card": "Starter", "have": starters}, {"card": "Trap", "have": 16 - starters}]
        return deckodds.odds(deck=deck, deck_size=40, game="yugioh", question="Starter + 2 Trap").probability

    best = max(range(2, 15), key=chance)
    page = send(client, RATIO, {"rows.0.range": "2-14", "rows.1.range": "2 to 14"})
    assert f"Best: {best} Starter, {16 - best} Trap." in page.texts["best-counts"]
    page = send(client, page, action_of(page, "apply-best"))
    assert (page.form["rows.0.have"], page.texts["result"]) == (str(best), percent(chance(best)))
    assert "That is what you have" in page.texts["best-counts"]


def test_other_can_trade_places_in_a_deck_with_no_size(client):
    rows = FormRow("9", ["=0"], "Ace", range="0-9"), FormRow("28", [""], "Dud"), FormRow(card="other", range="0-2")
    page = Html(client.get(link(*rows)))
    page = send(client, page, action_of(page, "apply-best"))
    assert (page.form["rows.0.have"], page.form["deck_size"], page.texts["other"]) == ("7", "37", "2")


@pytest.mark.parametrize(
    ("first", "second", "field", "message"),
    [("lots", "2-9", 0, "is not a range"), ("2-9", "9-2", 1, "is not a range"), ("1-2", "1-3", 1, "hold 16 cards")],
)
def test_a_bad_range_is_named_at_its_row_and_leaves_the_answer(client, first, second, field, message):
    page = send(client, RATIO, {"rows.0.range": first, "rows.1.range": second})
    assert page.invalid() == [f"rows.{field}.range"]
    assert message in page.texts["error"]
    assert "result" in page.texts


def test_a_game_brings_its_words_and_drops_what_does_not_apply(client):
    magic = "/?row=4:1:Ace&row=24::Land&deck_size=60&keep=karsten&smoother=arena&v=1"
    page = send(client, magic, {"game": "lorcana"})
    assert page.texts["result"] == "66.54%"
    assert page.texts["seat"] == "Going first Going second"
    assert "Altering your hand" in page.texts["mulligans"]
    assert not {"smoother", "down_to", "commanders", "rows.0.produces"} & page.form.keys()
    assert "with the Coin" in send(client, page, {"game": "hearthstone"}).texts["seat"]
    assert not {"mulligans", "seat"} & send(client, page, {"game": "marvel-snap"}).texts.keys()


def test_a_picked_hand_is_told_what_to_throw_back(client):
    hand = "&hand=other" * 4
    page = Html(client.get(f"/?row=7:1:Ace&deck_size=39&game=riftbound&keep=best{hand}&v=1"))
    assert "Throw back 2 other cards." in page.texts["verdict"]
    assert f"2 other cards {percent(1 - 28 / 35 * 27 / 34)} one other card 20.00% Nothing 0%" in page.texts["verdict"]
    assert "Throw back at most 2" in page.texts["strategy"]


def test_yugioh_going_second_sees_six_cards_on_a_new_form_but_not_by_an_old_link(client):
    assert "6 cards seen" in send(client, "/", {"game": "yugioh", "seat": "draw"}).texts["assumptions"]
    old = RATIO.replace("&v=1", "&seat=draw&v=1")
    assert "5 cards seen" in client.get(old, headers=JSON).json["sentence"]
    assert "5 cards seen" in send(client, old, {"rows.0.have": "9"}).texts["assumptions"]
    assert "6 cards seen" in send(client, RATIO, {"seat": "draw"}).texts["assumptions"]


def test_no_basic_says_why_it_is_impossible(client):
    page = Html(client.get(link(FormRow("10", ["=0"], "Basic"), deck_size="60", game="pokemon")))
    assert page.texts["result"] == "0%"
    assert "That mulligan happens to 25.86% of hands" in page.texts["counted"]


def test_the_mean_hits_say_when_they_are_for_a_plain_shuffle(client):
    page = Html(client.get("/?row=20:2:Land&deck_size=60&upto=9&v=1"))
    assert page.texts["hits"] == "Land: 3.00 on average in 9 cards. The first lies 2.9 cards deep on average."
    assert "plain-shuffle" not in page.texts
    assert "plain-shuffle" in send(client, page, {"keep": "best"}).texts


def test_the_largest_form_fits_a_reply(client):
    form = {"deck_size": "2000", "hand_size": "60", "keep": "lands", "rows.0.need.0": "1"}
    for row in range(limits.ROWS):
        form |= {f"rows.{row}.have": "1", f"rows.{row}.card": f"{row:x<200}", f"rows.{row}.types": "Land"}
    response = client.post("/", data=form, headers={"HX-Request": "true"})
    assert response.status_code == 200
    assert 'name="rows.999.card"' in response.text


def test_the_examples_and_the_help_need_no_compiler():
    script = (
        "import sys; from deckodds.web import create_app; client = create_app().test_client();"
        "assert '21.13%' in client.get('/examples').text; assert client.get('/help').status_code == 200;"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("words", ["three mana on turn 2", "Do I have 3 mana by T2?", "3 mana"])
def test_a_question_about_mana_takes_no_syntax(client, words):
    page = send(client, ELVES.replace("upto=8&v=1", "upto=2&unit=turn&v=2"), {"question": words})
    assert (page.texts["result"], page.form["upto"]) == ("55.17%", "2")


def test_a_chance_that_is_always_zero_is_charted_up_to_a_hundred(client):
    chart = client.get("/files/calculator/draws.svg?row=4:5:Alfa&deck_size=60&v=1").text
    assert "100%" in chart
    assert "e-06" not in chart
