import json

import pytest
from click.testing import CliRunner

from deckodds.cli import main
from tests.web.reading import JSON, QUICK_DECK, Html

pytestmark = pytest.mark.usefixtures("few_games")

ELVES = "20 Forest\n8 Llanowar Elves\n32 Rumbling Baloth"
OLD_LINK = "/deck?decklist=36+Shock%0A24+Mountain&v=1"
LIVE = {"HX-Request": "true"}
POKEMON = "Pokémon: 10\n10 Dreepy TWM 128\n\nTrainer: 4\n4 Ultra Ball SVI 196\n\nEnergy: 46\n46 Basic {P} Energy SVE 5"


def sent(client, page, headers=None, **changes):
    return Html(client.post("/deck", data=page.form | changes, headers=headers, follow_redirects=True))


def test_an_old_link_counts_lands_until_the_cards_are_played(client):
    old = Html(client.get(OLD_LINK))
    assert old.texts["result"] == "97.84%"
    assert client.get(OLD_LINK, headers=JSON).json["play"] is None
    assert (old.form["effects"], old.form["keep"]) == ("no", "none")
    new = sent(client, old, decklist=ELVES, action="play:yes")
    assert "simulated" in new.texts["answer"]
    switched_off = sent(client, new, action="play:no")
    assert "simulated" not in sent(client, switched_off, decklist="30 Opt\n30 Island").texts["answer"]


def test_a_played_link_gives_the_api_s_reply_and_so_does_the_command(client):
    reply = client.post("/api/v1/deck/report", json={"decklist": ELVES, "effects": True, "on_play": False}).json
    assert reply["play"]["spells"]
    assert client.get(reply["permalink"], headers=JSON).json == reply
    assert json.loads(CliRunner().invoke(main, ["deck", "-", "--json", "--on-draw"], input=ELVES).output) == reply
    page, text = (
        Html(client.get(reply["permalink"])),
        CliRunner().invoke(main, ["deck", "-", "--on-draw", "--full"], ELVES).output,
    )
    assert f": {page.texts['result']}, simulated" in text
    assert "Llanowar Elves: Attacks for 1; taps for {G}." in text
    assert "simulated" not in CliRunner().invoke(main, ["deck", "-", "--no-effects"], ELVES).output


def test_a_half_typed_correction_keeps_its_table(client):
    editing = sent(client, Html(client.get(OLD_LINK)), action="editing:spell:Shock")
    wrong = sent(client, editing, LIVE, **{"rows.0.cost": "{2"})
    assert wrong.invalid() == ["rows.0.cost"]
    assert "Shock" in wrong.texts["spells"]
    assert "one correction not used" in wrong.texts["assumptions"]


@pytest.mark.parametrize("junk", ["sort=x", "editing=spell:x", "sample=-1", "goal=x", "taken=99", "hand=x", "taken=x"])
def test_a_strange_link_still_has_its_answer(client, junk):
    response = client.get(QUICK_DECK.replace("&v=", f"&{junk}&v="))
    assert "simulated" in Html(response).texts["answer"]


def test_pokemon_is_headed_by_its_mulligan_rate(client):
    page = sent(client, Html(client.get(OLD_LINK)), decklist=POKEMON)
    assert "Tick your Basic" in page.texts["finding-1"]
    marked = sent(client, page, **{"rows.0.basic": "yes"})
    assert marked.texts["result"] == "25.86%"
    assert not {"spells", "switch", "command-zone"} & marked.texts.keys()


def test_another_game_takes_a_missing_cost_and_its_redraw(client):
    page = Html(client.get("/deck?decklist=4+Ace%0A46+Deuce&game=one-piece&v=1"))
    assert "without-cost" in page.texts
    priced = sent(client, page, **{"rows.0.cost": "Cost 1", "rows.1.cost": "Cost 9"})
    # One of four cards is among five of fifty; then among six; then among either of two hands of five.
    assert (priced.texts["result"], priced.form["rows.0.cost"]) == ("35.30%", "Cost 1")
    assert "A play by turn 2 in 41.05%" in priced.texts["finding-1"]
    assert sent(client, priced, action="keep:best").texts["result"] == "58.14%"


def test_the_command_asks_for_an_unclear_game():
    text = CliRunner().invoke(main, ["deck", "-"], "\n".join(f"3 Zzyzx the {n}th" for n in range(4, 17))).output
    assert "--game " in text
