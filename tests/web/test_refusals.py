"""Numbers are read as they were meant, and a refusal is in a player's words, at the place at fault."""

import pytest

from tests.web.reading import Html, submit

ACE = "/?row=4:1:Ace&deck_size=60"


@pytest.mark.parametrize(
    ("path", "field", "typed", "plain"),
    [
        (f"{ACE}&v=1", "target", "90%", "90"),
        (f"{ACE}&v=1", "target", "92,5", "92.5"),
        (f"{ACE}&v=1", "deck_size", "1.000", "1000"),
        (f"{ACE}&v=1", "rows.0.have", "３x", "3"),
        (f"{ACE}&method=simulate&v=1", "trials", "10,000", "10000"),
        ("/lands", "confidence", "92,5 %", "92.5"),
        ("/lands", "compare", "16 – 18, 20", "16 17 18 20"),
    ],
)
def test_a_number_is_read_as_meant(client, path, field, typed, plain):
    one, other = (Html(submit(client, path, {field: text}, follow_redirects=True)) for text in (typed, plain))
    assert "error" not in one.texts
    assert (one.texts["answer"], one.texts["details"]) == (other.texts["answer"], other.texts["details"])


@pytest.mark.parametrize(
    ("address", "field", "said"),
    [
        (f"{ACE}&upto=x", "upto", "Number: “x” is not a whole number. Write digits, such as 4."),
        (f"{ACE}&upto=16-18", "upto", "Number: “16-18” is a range, and this takes one number. Write just one."),
        ("/?row=4:1:Ace&row=240::Land&deck_size=60", "rows.1.have", "Row 2, Have: 240 copies do not fit in a deck"),
        (f"{ACE}&draws_per_turn=0", "draws_per_turn", "Draws a turn: “0” is too small. It must be 1 or more."),
        (f"{ACE}&game=chess", "game", "Game: “chess” is not a choice here. Pick one from the list."),
        ("/deck?decklist=4+Zzyzx%0A56+Island&row=::Zzyzx::::::two", "rows.0.cost", "Zzyzx, Mana cost: “two” is not"),
    ],
)
def test_a_refusal_names_its_field_by_its_label(client, address, field, said):
    page = Html(client.get(f"{address}&v=1"))
    assert page.texts["refusal"].startswith(said)
    assert page.invalid() == [field]


def test_a_list_that_cannot_be_used_leaves_the_rows(client):
    page = Html(submit(client, f"{ACE}&v=1", {"paste": "<Deck><Cards", "action": "paste"}))
    assert "XML" in page.texts["error"]
    assert (page.invalid(), page.form["paste"], page.texts["result"]) == (["paste"], "<Deck><Cards", "39.95%")


def test_a_field_out_of_sight_does_not_block_the_answer(client):
    page = Html(client.get(f"{ACE}&trials=x&seed=x&keep_lands=x&keep_rule=x&down_to=x&taken=x&hand=x&vary_range=x&v=1"))
    assert page.texts["result"] == "39.95%"
    assert "error" not in page.texts


def test_a_need_beyond_the_copies_marks_its_row(client):
    page = Html(client.get("/?row=24:2:Land&row=4:5:Ace&deck_size=60&v=1"))
    assert "it has only 4" in page.texts["rows.1.note"]
    assert "rows.0.note" not in page.texts


def test_names_of_a_players_own_are_not_doubted(client):
    names = [
        "Starter",
        "Key card",
        "Combo piece",
        "Removal",
        "Dual land",
        "Mountains",
        "Creature",
        "Hand trap",
        "Plan A",
    ]
    page = Html(client.get("/?" + "".join(f"row=4:1:{name}&" for name in names) + "deck_size=60&v=1"))
    assert [text for name, text in page.texts.items() if name.endswith(".note")] == []
