import csv
import io
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from PIL import Image

from deckodds.web.forms.examples import gallery, language_examples
from tests.web.reading import DECK_TABS, JSON, QUICK_TOOLS, TOOLS, TWO_HANDS, Html, submit

pytestmark = pytest.mark.usefixtures("few_games")


@pytest.mark.parametrize("path", TOOLS)
def test_a_page_opens_answered_and_its_form_redirects_to_the_same_answer(client, path):
    first = Html(client.get(path))
    response = submit(client, path, {})
    assert response.status_code == 303
    assert Html(client.get(response.location)).texts["details"] == first.texts["details"]
    assert client.get(response.location, headers=JSON).json["permalink"] == response.location


@pytest.mark.parametrize("path", QUICK_TOOLS + DECK_TABS[:1])
def test_every_download_works(client, path):
    page = Html(client.get(path))
    files = [link for link in page.links() if link.startswith("/files/")]
    assert {link.partition("?")[0][-3:] for link in files} == ({"csv"} if path in DECK_TABS else {"csv", "svg"})
    for link in files:
        response = client.get(link)
        assert response.headers["Content-Disposition"].startswith("attachment")
        if response.mimetype == "text/csv":
            heads, *rows = csv.reader(io.StringIO(response.text))
            assert {len(row) for row in rows} == {len(heads)}
        else:
            assert ElementTree.fromstring(response.text).tag == "{http://www.w3.org/2000/svg}svg"
    assert page.texts["result"] in page.meta("og:title")
    assert Image.open(io.BytesIO(client.get(page.meta("og:image")).data)).size == (1200, 630)


@pytest.mark.parametrize(
    ("path", "element", "texts"),
    [
        ("/", "answer", ["9 cards seen", "on the play"]),
        (TWO_HANDS, "answer", ["22.43%", "about 1 in 4.5", "9 cards seen", "on the draw", "no mulligans"]),
        (TWO_HANDS, "hands", ["3,315,419,685 of 14,783,142,660"]),
        (TWO_HANDS, "each-hand", ["6.51%", "17.99%"]),
        ("/union", "details", ["6.51%", "17.99%", "2.07%", "22.43%", "21.26%"]),
        ("/examples", "main", ["72.03%", "95.96%", "72.25%", "20/60 × 19/59 × 40/58"]),
        ("/?row=4:1:Ace&deck_size=60&v=1", "working", ["C(4, 0) × C(56, 7) = 231,917,400", "= 39.95%"]),
        ("/?row=4:1:Ace&deck_size=60&v=1", "copies", ["31.54%", "47.46%"]),
        ("/?row=2:3:Ace&deck_size=60&v=1", "counted", ["is 0%", "You need 3 Ace, but the deck has only 2."]),
        ("/?row=4:1:Ace&deck_size=60&keep=best&v=1", "strategy", ["78.35% with mulligans, 39.95% without"]),
        ("/?row=4:1:Ace&deck_size=60&vary=card:Ace&v=1", "solutions", ["Ace that reach 90%: 16", "reaches 90%: 20"]),
        ("/?row=4::Swamp&question=2+Swamp+and+Land&row=4::Forest&v=1", "matches", ["4 Swamp, 4 Forest"]),
        ("/opening-hand?lands=0&v=1", "result", ["0%"]),
        ("/opening-hand?lands=40&trials=1&v=1", "result", ["0%"]),
    ],
)
def test_what_a_page_says(client, path, element, texts):
    said = Html(client.get(path)).texts[element]
    assert [text for text in texts if text not in said] == []


def to_play():
    examples = [worked for example in gallery()["Combos and wins"] for worked in example.answers]
    return [worked.link for worked in examples + [worked for worked, _ in language_examples()] if worked.chance is None]


def test_each_example_with_no_figure_is_played_when_opened(client):
    for link in to_play():
        assert 0 < client.get(f"{link}&trials=2000", headers=JSON).json["probability"] < 1, link


@pytest.mark.parametrize("path", ["/examples", "/help"])
def test_each_example_opens_with_the_figure_that_it_shows(client, path):
    page = Html(client.get(path))
    links = [link for link in page.links() if link.startswith("/?") and link.replace("example=1&", "") not in to_play()]
    assert len(links) >= 15
    for link in links:
        if path == "/help":  # Its links are many, so their charts are spared.
            figure = client.get(link, headers=JSON).json["percent"]
        else:
            figure = Html(client.get(link)).texts["result"]
        assert figure in page.texts["main"]


@pytest.mark.parametrize(
    ("path", "field", "typed", "message"),
    [
        ("/", "rows.1.have", "four", "“four” is not a whole number"),
        ("/", "rows.1.have", "-1", "must be 0 or more"),
        ("/", "rows.1.have", "9999", "The most is 2,000"),
        ("/", "rows.2.need.1", "2 4", "is not a need"),
        ("/", "rows.2.need.0", "4-2", "is not a need"),
        ("/", "rows.2.by_turn", "soon", "is not a turn"),
        ("/", "rows.2.cost", "two red", "is not a mana cost"),
        ("/", "rows.3.produces", "purple", "is not a set of colours"),
        ("/", "rows.0.drawn", "2", "but the deck has 1"),
        ("/", "upto", "70", "Turn 70 needs 77 cards"),
        ("/", "deck_size", "25", "add up to 29 cards"),
        ("/", "question", "2 Mountian", "Did you mean “Mountain”"),
        ("/", "question", "Mana Vault +", "stops after “+”"),
        ("/", "spread", "2 Mountain", "no count or deadline"),
        ("/", "target", "101", "too large"),
        ("/?row=4:1:Ace&deck_size=60&v=1", "keep", "karsten", "no row is one"),
        ("/?row=4:1:Ace&deck_size=60&v=1", "keep", "lands", "no row is one"),
        ("/?row=4:1:Ace&deck_size=60&v=1", "smoother", "arena", "no row is one"),
        ("/?row=4:1:Ace&deck_size=40&game=yugioh&v=1", "keep", "best", "no mulligans to choose"),
        ("/?row=4:1:Ace&deck_size=60&upto=8&keep=best&v=1", "upto", "3", "Draw at least 7"),
        ("/?row=4:1:Ace&deck_size=60&keep=best&v=1", "down_to", "8", "cannot go down to 8"),
        ("/union", "hand_b", "Mana Vaul", "Did you mean"),
        ("/lands", "lands", "61", "cannot hold 61 lands"),
        ("/lands", "compare", "20, x", "not a whole number"),
        ("/lands", "confidence", "nan", "is not a number"),
        ("/sligh", "drop2", "2.5", "not a whole number"),
        ("/sligh?drop1=9&lands=20&within=own&v=1", "range1", "lots", "is not a range"),
        ("/sligh", "turn", "9", "The most is 8"),
        ("/opening-hand", "hand_size", "41", "cannot deal"),
        ("/opening-hand", "trials", "0", "too small"),
        ("/sources", "lands", "0", "no sources"),
        ("/deck", "decklist", "Sideboard", "card"),
    ],
)
def test_bad_input_is_named_at_its_field_and_nothing_typed_is_lost(client, path, field, typed, message):
    path = TWO_HANDS if path == "/" else path
    sent = Html(client.get(path)).form | {field: typed}
    del sent["w"]
    page = Html(submit(client, path, {field: typed}, follow_redirects=True))
    assert message in page.texts["error"]
    assert page.invalid() == [field]
    assert {name: page.form.get(name, "") for name in sent} == sent


def test_blank_rows_and_stray_spaces_are_ignored(client):
    page = Html(client.get("/?row=::&row=+4+:+1+:++Ace+&row=:+:&deck_size=+60&v=1"))
    assert page.texts["result"] == "39.95%"


def test_a_refusal_in_a_live_update_is_no_http_error(client):
    response = submit(client, "/", {"deck_size": "x"}, headers={"HX-Request": "true"})
    assert response.status_code == 200
    assert Html(response).invalid() == ["deck_size"]


MARKUP = "=<i>\"'&</textarea></title>"


@pytest.mark.parametrize("path", QUICK_TOOLS + DECK_TABS)
def test_typed_markup_stays_text(client, path):
    for field in Html(client.get(path)).form:
        page = Html(submit(client, path, {field: MARKUP}, follow_redirects=True))
        assert "i" not in dict(page.tags), field


def test_a_card_name_stays_text_in_charts_and_files(client):
    typed = {"rows.1.card": MARKUP, "vary": f"card:{MARKUP}", "spread": MARKUP, "keep": "best"}
    page = Html(submit(client, TWO_HANDS, typed, follow_redirects=True))
    assert "i" not in dict(page.tags)
    assert MARKUP in page.texts["sentence"]
    drawing = client.get(next(link for link in page.links() if "sweep.svg" in link))
    assert f"Copies of {MARKUP}" in "".join(ElementTree.fromstring(drawing.text).itertext())

    fix = {"decklist": "4 =Evil\n56 Island", "rows.0.card": "=Evil", "rows.0.cost": "U"}
    page = Html(submit(client, "/deck", fix, follow_redirects=True))
    assert "'=Evil" in client.get(next(link for link in page.links() if "spells.csv" in link)).text


def test_pages_made_at_the_same_time_do_not_mix(app):
    paths = [f"/?row={have}:1:Ace{'::2' * (have % 2)}&deck_size=60&v=1" for have in range(1, 41)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda path: app.test_client().get(path).text, paths))
    assert together == [app.test_client().get(path).text for path in paths]


def test_an_unknown_address_gets_a_helpful_page(client):
    response = client.get("/nowhere")
    assert response.status_code == 404
    assert "Go to the calculator" in Html(response).texts["main"]
    assert client.get("/api/v1/odds").json["error"]["code"] == "bad_input"
