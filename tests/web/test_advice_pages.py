"""The pages of advice, their links, and the streaming of long work."""

import pytest
from click.testing import CliRunner

from deckodds.cli import main
from deckodds.engine.progress import Progress
from deckodds.errors import DeckoddsError
from deckodds.schema.links import State, permalink
from deckodds.web.pages.deck import improve
from tests.web.reading import JSON, QUICK_LIST, Html

pytestmark = pytest.mark.usefixtures("few_games")

LIST = "12 Counterspell\n24 Shock\n3 Island\n17 Mountain\n4 Izzet Guildgate\nSideboard\n3 Negate\n1 Island"
OTHER = "12 Counterspell\n24 Shock\n12 Island\n12 Mountain"
BROWSER, LIVE = {"Accept": "text/html"}, {"HX-Request": "true"}
EXACT = {"decklist": LIST, "effects": "no"}


def link(path, **fields):
    return permalink(f"/deck/{path}", State(EXACT | fields))


def changes(client, **fields):
    reply = client.get(link("improve", **fields), headers=JSON).json
    return {change["card"]: change["by"] for change in reply["changes"]}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("improve", {"decklist": LIST, "changes": 3, "on_play": False}),
        ("improve", {"decklist": LIST, "candidates": [{"card": "Mountain"}, {"card": "Steam Vents", "most": 2}]}),
        ("improve", {"decklist": LIST, "candidates": []}),
        ("improve", {"decklist": LIST, "effects": True}),
        ("advice", {"decklist": QUICK_LIST, "candidates": [{"card": "Opt", "most": 2}], "changes": 2}),
        ("land-count", {"decklist": QUICK_LIST, "turn": 4}),
        ("compare", {"decklists": [LIST, OTHER], "question": "2 Island"}),
    ],
)
def test_a_replys_link_gives_the_same_reply(client, path, body):
    reply = client.post(f"/api/v1/deck/{path}", json=body).json
    assert client.get(reply["permalink"], headers=JSON).json == reply


def test_only_unlocked_lands_go_and_only_owned_copies_come(client):
    assert set(changes(client)) == {"Island", "Mountain"}
    assert changes(client, owned="2 Steam Vents (GRN) 257")["Steam Vents"] == 2
    assert changes(client, owned="9 Steam Vents")["Steam Vents"] == 4
    lone = {"decklist": "36 Shock\n20 Mountain\n4 Izzet Guildgate"}
    assert changes(client, **lone) == {}
    assert changes(client, **lone, unlocked="all") == {"Mountain": 4, "Izzet Guildgate": -4}


@pytest.mark.parametrize(
    ("path", "field", "typed", "words"),
    [
        ("improve", "owned", "4 Lightning Bolt", "is not a land"),
        ("improve", "owned", "4 Stem Vnts", "Did you mean “Steam Vents”"),
        ("improve", "ranges", "Island", "is not a range"),
        ("improve", "ranges", "0-1 Island\n0-2 Mountain", "add up to at most 3"),
        ("improve", "changes", "few", "not a whole number"),
        ("advice", "candidates", "2 Lava Spkie", "Did you mean “Lava Spike”"),
        ("land-count", "turn", "40", "too large"),
        ("compare", "second", "Pokémon: 4\n4 Pikachu SVI 62\nEnergy: 56\n56 Basic Lightning Energy SVE 4", "two games"),
        ("compare", "question", "Shivan Dragon", "Shivan Dragon"),
    ],
)
def test_a_refusal_stands_by_its_field(client, path, field, typed, words):
    response = client.post(f"/deck/{path}", data=EXACT | {field: typed}, headers=BROWSER)
    page = Html(response)
    assert (response.status_code, page.invalid(), page.form[field]) == (422, [field], typed)
    assert words in page.texts["error"]


def test_applying_the_advice_leaves_none_to_give(client):
    page = Html(client.get(link("improve")))
    action = next(found["value"] for _, found in page.tags if found.get("id") == "apply")
    applied = Html(client.post("/deck/improve", data=page.form | {"action": action}, headers=BROWSER))
    after = Html(client.post("/deck/improve", data=applied.form | {"action": "again"}, headers=BROWSER))
    assert after.texts["result"] == "No swap"
    assert "3 Negate" in after.form["decklist"]


def test_sideboarding_moves_only_the_cards_that_there_are(client):
    plan = "+9 Negate\n+1 Island\n-4 Shock\n+1 Black Lotus"
    reply = client.get(link("compare", against="sideboard", plan=plan), headers=JSON).json
    assert {row["card"]: row["after"] - row["before"] for row in reply["cards"]} == {
        "Negate": 3,
        "Island": 1,
        "Shock": -4,
    }
    assert [(row["card"], row["have"]) for row in reply["reports"][1]["sideboard"]] == [("Shock", 4)]


def test_lists_of_another_game_need_no_more_than_their_cards(client):
    pokemon = "Pokémon: 4\n4 Pikachu SVI 62\nEnergy: 56\n56 Basic Lightning Energy SVE 4"
    page = Html(client.get(link("compare", decklist=pokemon, second=pokemon.replace("4 Pik", "3 Pik"))))
    assert page.texts["result"] == "1 card"


def test_a_browser_gets_progress_and_then_the_whole_page(client):
    unsolved = link("improve", changes="17")
    streamed = client.get(unsolved, headers=BROWSER, buffered=True)
    plain = client.get(unsolved)
    assert streamed.text.index("Weighing the mana bases") < streamed.text.index('id="tool"')
    assert Html(streamed).texts["tool"] == Html(plain).texts["tool"]
    assert Html(streamed).form == Html(plain).form


def test_a_keystroke_does_no_long_work_and_a_late_refusal_is_shown(client, monkeypatch):
    started = []

    def work(request, budget):
        yield Progress(0, "Starting")
        started.append(True)
        raise DeckoddsError("too_complex", "That is too much.", "owned")

    monkeypatch.setattr(improve, "improve", work)
    assert "Starting" in Html(client.post("/deck/improve", data=EXACT, headers=LIVE)).texts["progress"]
    assert not started
    reply = client.post("/deck/improve", data=EXACT, headers=LIVE | {"X-Long-Work": "yes"})
    report, *_, form = reply.text.split("<!-- end of report -->")
    assert "Starting" in report
    assert "That is too much." in form
    assert started == [True]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["improve", "a", "--no-effects", "--changes", "1"], "+1 Island, −1 Mountain"),
        (
            ["improve", "a", "--no-effects", "--land", "0+ Mountain", "--land", "2 Steam Vents", "--list"],
            "2 Steam Vents",
        ),
        (["land-count", "c", "--turn", "3"], "Frank Karsten"),
        (["compare", "a", "b", "--question", "Island"], "+9 Island"),
    ],
)
def test_the_command_line(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    for name, text in (("a", LIST), ("b", OTHER), ("c", QUICK_LIST)):
        (tmp_path / name).write_text(text)
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert words in result.output


def test_changes_pasted_as_the_second_list_are_not_read_as_a_deck(client):
    form = EXACT | {"second": "-3 Dispel\r\n+3 Gut Shot"}
    page = Html(client.post("/deck/compare", data=form, follow_redirects=True))
    assert "looks like changes" in page.texts["error"]
    assert "Gut Shot" in page.form["second"]
