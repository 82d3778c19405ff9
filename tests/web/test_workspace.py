"""The workspace as a browser without scripts sees it."""

import pytest

from deckodds.web.forms.workspace import Workspace
from tests.web.reading import TOOLS, Html

pytestmark = pytest.mark.usefixtures("few_games")

COMMANDER_LIST = "Commander\n1 Krenko, Mob Boss\n\nDeck\n1 Talrand, Sky Summoner\n60 Shock\n38 Mountain"


class Tab:
    def __init__(self, client, address):
        self.client = client
        self._show(client.get(address))

    def _show(self, response):
        self.path, self.page = response.request.path, Html(response)
        self.form, self.texts = self.page.form, self.page.texts
        return self

    def send(self, **changes):
        changes = {name.replace("__", "."): text for name, text in changes.items()}
        return self._show(self.client.post(self.path, data=self.form | changes, follow_redirects=True))

    def go(self, path):
        links = {tag.get("data-onward"): tag.get("href") for _, tag in self.page.tags}
        return self._show(self.client.get(links[path])) if path in links else self.go("/studies").go(path)


def test_every_page_hands_on_what_was_typed_on_another(client):
    tab = Tab(client, "/").send(rows__0__card="Ace", spread="Ace", paste="half a list")
    for path in [*TOOLS[1:], "/help", "/examples", "/"]:
        tab.go(path)
    assert (tab.form["rows.0.card"], tab.form["spread"], tab.form["paste"]) == ("Ace", "Ace", "half a list")


def test_a_shared_link_holds_its_own_page_alone(client):
    tab = Tab(client, "/deck").send(decklist=COMMANDER_LIST).go("/lands")
    link = next(tag["href"] for _, tag in tab.page.tags if tag.get("id") == "permalink")
    assert link == "/lands?deck_size=99&lands=38&need=4&turn=4&confidence=75&game=commander&keep=none&v=2"


def test_a_page_that_cannot_show_a_topic_leaves_it_alone(client):
    tab = Tab(client, "/?row=3:1:Ash&deck_size=40&game=yugioh&v=1").go("/lands").send(seat="draw").go("/")
    assert (tab.form["game"], tab.form["seat"], tab.form["deck_size"]) == ("yugioh", "draw", "40")


def test_mulligans_that_a_page_would_refuse_are_passed_over_and_kept(client):
    tab = Tab(client, "/?row=4:1:Ace&deck_size=60&v=1").go("/lands").send(keep="karsten").go("/")
    assert tab.texts["result"] == "39.95%"
    assert "mulligans that you set on another page" in tab.texts["notices"]
    assert tab.go("/lands").form["keep"] == "karsten"


def test_typed_rows_give_way_to_a_list_only_when_asked(client):
    tab = Tab(client, "/?row=4:1:Ace&deck_size=60&v=1").go("/deck").send(decklist="36 Shock\n24 Mountain").go("/")
    assert tab.form["rows.0.card"] == "Ace"
    assert tab.send(action="use_list").form["rows.1.card"] == "Shock"
    assert tab.send(action="clear").go("/deck").form["decklist"] == "36 Shock\n24 Mountain"


def test_a_list_pasted_in_the_calculator_reaches_the_report_whole(client):
    pasted = "36 Shock\n24 Mountain\n\nSideboard\n2 Pyroblats"
    tab = Tab(client, "/").send(paste=pasted, action="paste")
    assert "Did you mean Pyroblast?" in tab.texts["notices"]
    assert tab.send(rows__1__cost="RR").go("/deck").form["decklist"] == pasted
    assert "Shock" in tab.texts["fix-kept"]
    assert "Pyroblast" in tab.texts["fix-unknown"]


def test_a_commander_is_chosen_on_the_page_and_leaves_with_its_list(client):
    tab = Tab(client, "/deck").send(decklist=COMMANDER_LIST).send(commanders="Talrand, Sky Summoner")
    assert "Commander (1) 1 Talrand" in tab.texts["reading"]
    assert tab.go("/").form["commanders"] == "Talrand, Sky Summoner"
    assert tab.go("/deck").send(decklist="36 Shock\n24 Mountain").form["commanders"] == ""


def test_a_misspelt_land_under_its_heading_is_doubted(client):
    tab = Tab(client, "/deck").send(decklist="Spells\n36 Shock\n\nLands\n24 Mountian")
    assert "Mountian" in tab.texts["unknown"]
    assert "Did you mean Mountain" in tab.texts["fix-unknown"]


def test_a_post_drops_nothing_that_the_form_does_not_show(client):
    link = "/?row=4:1:Ace::::::::::::draw+1:1:yes:2-4&deck_size=60&effects=no&redraw=hand&draws_per_turn=2&seed=x&v=1"
    first = Tab(client, link).form
    again = Tab(client, link).send(deck_size="61").form
    for name in ("rows.0.does", "rows.0.in_play", "rows.0.ignore", "rows.0.range", "effects", "redraw", "seed"):
        assert again[name] == first[name] != ""

    tab = Tab(client, "/deck?row=::Shock:::::::::::: draw+1::yes&decklist=36+Shock%0A24+Mountain&v=1")
    tab.send(decklist="60 Mountain").send(decklist="36 Shock\n24 Mountain")
    assert (tab.form["rows.0.does"], tab.form["rows.0.ignore"]) == ("draw 1", "yes")


@pytest.mark.parametrize("token", ["x", "....", "eJwrAQAAdQB1", "é"])
def test_a_damaged_workspace_is_an_empty_one(client, token):
    assert Workspace.from_tokens(token) == Workspace()
    assert client.get("/lands", query_string={"w": token}).status_code == 200


def test_removing_an_unnamed_row_does_not_move_the_question(client):
    tab = Tab(client, "/?row=1::&row=4::&row=20::&deck_size=60&question=row+2&v=1")
    assert tab.send(action="remove_row:0").texts["result"] == "39.95%"


def test_removing_a_hand_in_words_removes_that_hand(client):
    tab = Tab(client, "/union?row=4::Ace&row=4::King&deck_size=52&hand_a=Ace&hand_b=King&hand_c=2+Ace&v=1")
    tab.send(action="remove_hand:0")
    assert [tab.form[f"hand_{letter}"] for letter in "abc"] == ["King", "2 Ace", ""]


def test_a_turn_too_early_for_a_cast_is_named_and_kept(client):
    tab = Tab(client, "/?row=4::Cryptic+Command&row=24:3:Island&deck_size=60&upto=3&unit=turn&effects=no&v=2")
    tab.send(question="cast Cryptic Command")
    assert (tab.texts["result"], tab.form["upto"]) == ("0%", "3")
    assert tab.texts["why"] == "Cryptic Command takes 4 mana, and by turn 3 you can play only 3 lands."
    assert "on turn 4" in tab.send(action="on_curve").texts["answer"]
    assert tab.form["upto"] == "3"


def test_one_games_settings_stay_out_of_anothers_pages(client):
    tab = Tab(client, "/").send(game="hearthstone").send(keep="best", hand_size="4")
    assert tab.go("/lands").form["keep"] == ""
    assert (tab.go("/union").form["game"], tab.texts["result"]) == ("", "22.43%")
    assert tab.go("/lands").send(keep="lands").go("/").form["keep"] == "best"


def test_a_list_of_another_game_leaves_the_lotus_example_alone(client):
    tab = Tab(client, "/").send(game="yugioh").send(paste="3 Ash Blossom & Joyous Spring\n37 Brick", action="paste")
    assert (tab.go("/union").form["game"], tab.form["deck_size"], tab.texts["result"]) == ("", "60", "22.43%")


def test_a_huge_deck_draws_a_rows_further_fields_when_asked(client):
    tab = Tab(client, "/?row=4:1:Ace&" + "".join(f"row=1::C{number}&" for number in range(130)) + "v=1")
    assert "rows.5.types" not in tab.form
    assert tab.send(action="more:5").form["rows.5.types"] == ""
    assert tab.send(rows__5__types="Land").form["rows.5.types"] == "Land"


@pytest.mark.parametrize(("rows", "control"), [(10, "select"), (150, "input")])
def test_a_huge_decks_hand_is_typed_and_not_picked(client, rows, control):
    deck = "row=20:1:Ace&" + "".join(f"row=1::C{number}&" for number in range(rows))
    tab = Tab(client, f"/?{deck}hand_size=15&keep=best&hand=Ace&v=1")
    assert [tag for tag, attributes in tab.page.tags if attributes.get("name") == "hand.0"] == [control]
    assert tab.form["hand.0"] == "Ace"
