"""One deck under three tabs, as a browser without scripts sees it: the goal, applied advice, and a new deck."""

import pytest

from deckodds.schema.links import FormRow, State, permalink
from deckodds.web.pages.deck import advice as card_advice
from deckodds.web.pages.deck import improve
from tests.web.reading import JSON, QUICK_DECK, QUICK_LIST, Html
from tests.web.test_workspace import Tab

pytestmark = pytest.mark.usefixtures("few_games")

AS_PASTED = """Companion
1 Jegantha, the Wellspring (IKO) 222

Deck
Instants (36)
2 lightening bolt (M11) 149
34x cancel (M21) 46

Lands (24)
6 Island (UNF) 236
18 Mountain (UNF) 238

Sideboard
1 Jegantha, the Wellspring (IKO) 222
3 Negate (MOM) 68"""
MISSPELT = FormRow(card="lightening bolt", means="Lightning Bolt")
ADVISED = {
    "spells": permalink("/deck/advice", State({"decklist": AS_PASTED, "aim": "cast Lightning Bolt"}, [MISSPELT])),
    "lands": permalink("/deck/improve", State({"decklist": AS_PASTED, "effects": "no"}, [MISSPELT])),
}
BY_LANDS = ADVISED["lands"].replace("/improve", "")
ANOTHER_LIST = "25 Swamp\n35 Murder"
ODD_LIST = "4 Zzyzx the Unprinted\n25 Island\n31 Cancel"
LIVE = {"HX-Request": "true"}

any_advice = pytest.mark.parametrize("link", ADVISED.values(), ids=ADVISED)


def press(tab, button):
    return tab.send(action=next(tag["value"] for _, tag in tab.page.tags if tag.get("id") == button))


def permalink_of(tab):
    return next(tag["href"] for _, tag in tab.page.tags if tag.get("id") == "permalink")


# Applying advice


@any_advice
def test_apply_gives_the_advised_list_and_starts_no_search(client, monkeypatch, link):
    advised, tab = client.get(link, headers=JSON).json["decklist"], Tab(client, link)
    monkeypatch.delattr(card_advice, "advice")
    monkeypatch.delattr(improve, "improve")
    path = tab.path
    assert press(tab, "apply").form["decklist"] == advised != AS_PASTED
    assert (tab.texts["result"], "progress" in tab.texts) == ("Applied", False)
    assert tab.go("/help").go("/deck").go(path).texts["result"] == "Applied"


@any_advice
def test_the_applied_list_is_still_the_players_own(client, link):
    tab = press(Tab(client, link), "apply")
    lines, pasted = tab.form["decklist"].splitlines(), AS_PASTED.splitlines()
    assert [line.strip("0123456789()") for line in lines] == [line.strip("0123456789()") for line in pasted]
    assert lines[:2] + lines[-3:] == pasted[:2] + pasted[-3:]
    assert "Read as Lightning Bolt" in tab.texts["corrections"]
    assert "Lightning Bolt" in tab.go("/deck").texts["reading"]
    assert "unknown" not in tab.texts


@any_advice
def test_compare_holds_the_old_list_against_the_new(client, link):
    changes = {each["card"]: each["by"] for each in client.get(link, headers=JSON).json["changes"]}
    tab = press(Tab(client, link), "apply").go("/deck/compare")
    assert tab.form["against"] == "previous"
    assert "since the advice" in tab.texts["answer"]
    shared = client.get(permalink_of(tab), headers=JSON).json
    assert {row["card"]: row["after"] - row["before"] for row in shared["cards"]} == changes


@any_advice
@pytest.mark.parametrize("elsewhere", ["", "/deck", "/deck/compare"])
def test_undo_brings_back_the_list_and_its_advice(client, link, elsewhere):
    tab = Tab(client, link)
    path, answer = tab.path, tab.texts["answer"]
    press(tab, "apply")
    press(tab.go(elsewhere) if elsewhere else tab, "undo")
    assert (tab.form["decklist"], "undo" in tab.texts) == (AS_PASTED, False)
    assert tab.go("/deck").go(path).texts["answer"] == answer


def test_an_edit_after_apply_asks_for_advice_again(client):
    tab = press(Tab(client, ADVISED["lands"]), "apply")
    tab.send(seat="draw")
    assert [part for part in ("applied", "method", "undo") if part in tab.texts] == ["method", "undo"]


def test_a_link_to_applied_advice_is_to_the_new_list_alone(client):
    tab = press(Tab(client, ADVISED["lands"]), "apply")
    opened = Tab(client, permalink_of(tab))
    assert (opened.form["decklist"], "undo" in opened.texts) == (tab.form["decklist"], False)


# One piece of advice, and one figure for each thing


@any_advice
def test_the_report_says_the_first_line_of_the_advice(client, link):
    first_line = client.get(link, headers=JSON).json["first_line"]
    tab = Tab(client, link).go("/deck")
    assert first_line in tab.texts["advice"]
    assert first_line.startswith("Swap ")


def test_only_a_report_by_lands_alone_has_their_columns(client):
    played = Tab(client, QUICK_DECK)
    columns = ("On time", "On curve", "Given the lands", "A turn late")
    assert [column for column in columns if column in played.texts["spells"]] == ["On time"]
    assert "lands alone" not in played.texts["tool"].lower()
    assert [column for column in columns if column in played.send(action="play:no").texts["spells"]] == [*columns[1:]]


@pytest.mark.parametrize("path", ["/deck/advice", "/deck/land-count"])
def test_advice_that_needs_games_plays_them_and_leaves_the_switch_as_it_was(client, path):
    tab = Tab(client, QUICK_DECK).send(aim="cast Cancel").send(action="play:no").go("/deck/improve").go(path)
    assert not {"notices", "error", "switch"} & tab.texts.keys()
    assert tab.form["aim"] == "cast Cancel"
    assert "simulated" in tab.texts["answer"]
    assert "lands only" in tab.go("/deck").texts["answer"]


# The goal


def test_picked_cards_make_the_goal(client):
    tab = Tab(client, QUICK_DECK).send(aim_card1="Cancel", aim_zone1="hand")
    assert "Cancel in hand" in tab.texts["answer"]
    tab.send(aim_card2="Island", aim_join="or")
    assert client.get(permalink_of(tab), headers=JSON).json["plan"]["goal"] == '"Cancel" in hand or "Island" in play'
    assert "3 mana in your colours" in press(tab, "usual-goal").texts["answer"]
    assert (tab.form["aim_card1"], "aim_card2" in tab.form) == ("", False)


def test_the_goal_goes_from_tab_to_tab(client):
    tab = Tab(client, QUICK_DECK).send(aim_card1="Cancel", aim_zone1="cast")
    assert "Goal: Casting Cancel" in tab.go("/deck/advice").texts["goals"]
    assert tab.go("/deck/compare").form["aim_card1"] == "Cancel"
    tab.send(action="aim:2 Island in play")
    assert "2 Island in play" in tab.go("/deck").texts["answer"]


@pytest.mark.parametrize("path", ["/deck", "/deck/advice", "/deck/land-count", "/deck/compare"])
@pytest.mark.parametrize(
    ("goal", "words"),
    [("cast Cancle", "Did you mean “Cancel”"), ("Cancel by turn 2", "no deadline"), ("Island and (", "stops after")],
)
def test_a_bad_goal_is_refused_at_its_field(client, path, goal, words):
    typed = {"decklist": QUICK_LIST, "aim": goal, "seat": "draw"}
    response = client.post(path, data=typed | {"second": "24 Island\n36 Cancel"})
    page = Html(response)
    assert (response.status_code, page.invalid()) == (422, ["aim"])
    assert words in page.texts["error"]
    assert page.texts["error"] in page.texts["goals"]
    assert typed.items() <= page.form.items()


def test_a_picked_card_that_has_left_the_list_is_refused_at_its_menu(client):
    tab = Tab(client, QUICK_DECK).send(aim_card1="Island", aim_card2="Opt")
    assert "Opt" in tab.texts["error"]
    assert tab.texts["error"] in tab.texts["goals"]
    assert (tab.form["aim_card1"], tab.form["aim_card2"]) == ("Island", "Opt")
    assert "error" not in tab.send(aim_card2="").texts


# A new deck


@pytest.mark.parametrize("pasted_on", ["/deck", "/deck/advice", "/deck/compare"])
def test_a_new_deck_clears_what_was_said_of_the_last(client, pasted_on):
    tab = Tab(client, QUICK_DECK).send(aim="cast Cancel").send(action="pick")
    tab.go("/deck/advice").send(candidates="0-1 Counterspell")
    tab.go("/deck/compare").send(second="24 Island\n36 Cancel", question="Cancel")
    tab.go(pasted_on).send(decklist=ANOTHER_LIST)
    for path, fields in {"/deck": ["hand.0"], "/deck/advice": ["candidates"], "/deck/compare": ["second"]}.items():
        assert [name for name in (*fields, "aim", "question") if tab.go(path).form.get(name)] == []
        assert (tab.form["decklist"], "error" in tab.texts) == (ANOTHER_LIST, False)


def test_a_new_deck_cannot_be_undone_into_the_last(client):
    tab = press(Tab(client, ADVISED["lands"]), "apply").go("/deck/compare").send(decklist=ANOTHER_LIST)
    assert (tab.texts["result"], "undo" in tab.texts) == ("One list", False)
    assert not {"undo", "applied"} & tab.go("/deck/improve").texts.keys()


def test_other_counts_are_no_new_deck(client):
    tab = Tab(client, QUICK_DECK).send(aim="cast Cancel").send(decklist="24 Island\n36 Cancel")
    assert tab.form["aim"] == "cast Cancel"


@pytest.mark.parametrize("is_second_first", [False, True])
def test_a_second_list_that_comes_with_a_new_deck_stays(client, is_second_first):
    second, tab = "24 Swamp\n36 Murder", Tab(client, BY_LANDS).go("/deck/compare")
    if is_second_first:
        tab.send(second=second)
    tab.send(decklist=ANOTHER_LIST, second=second, question="Murder")
    assert (tab.form["second"], tab.form["question"]) == (second, "Murder")


# The calculator


@pytest.mark.parametrize(("islands", "size", "blanks"), [(9, 63, 0), (4, 58, 0), (4, 60, 2)])
def test_a_count_changed_in_the_calculator_gives_one_figure_and_keeps_the_text(client, islands, size, blanks):
    tab = Tab(client, BY_LANDS).send(action="ask:pay for Cancel by turn 3")
    row = next(name for name, text in tab.form.items() if text == "Island" and name.endswith(".card"))
    before = tab.texts["result"]
    figure = tab.send(**{row.replace("card", "have"): str(islands)}, deck_size=str(size)).texts["result"]
    assert figure != before
    assert figure in tab.go("/deck").texts["row-Cancel"]
    edited = AS_PASTED.replace("6 Island", f"{islands} Island").replace("(24)", f"({18 + islands})")
    if blanks:
        edited = edited.replace("(36)", f"({36 + blanks})").replace("(M21) 46", f"(M21) 46\n{blanks}x other")
    assert tab.form["decklist"] == edited
    assert "Read as Lightning Bolt" in tab.texts["corrections"]
    assert ("unknown" in tab.texts, "do not know (1)" in tab.texts["corrections"]) == (False, True)
    assert tab.go("/").texts["result"] == figure


# Cards that are not counted


def test_a_name_that_is_not_counted_opens_an_editor_which_stays_while_the_plan_is_redone(client):
    tab = Tab(client, QUICK_DECK).send(decklist=ODD_LIST)
    assert "Zzyzx the Unprinted" in tab.texts["not-counted"]
    tab.send(action="editing:card:Zzyzx the Unprinted")
    typed = tab.form | {"rows.0.cost": "U", "rows.0.menu": "nothing"}
    waiting = Html(client.post("/deck", data=typed, headers=LIVE))
    assert (waiting.texts["result"], waiting.form["rows.0.cost"]) == ("Working…", "U")
    assert "Real cost" in waiting.texts["editor"]
    tab.send(**waiting.form)
    assert ("editor" in tab.texts, "not-counted" in tab.texts) == (True, False)


def test_a_misspelt_card_is_adjusted_under_its_true_name(client):
    tab = Tab(client, BY_LANDS).send(action="editing:spell:Lightning Bolt").send(rows__0__by_turn="4")
    assert tab.texts["row-Lightning%20Bolt"].startswith("Lightning Bolt 4 ")
    assert "unknown" not in tab.send(action="editing:").texts


@pytest.mark.parametrize("path", ["/deck/advice", "/deck/land-count"])
def test_a_name_beside_advice_leads_to_a_menu(client, path):
    page = Html(client.post(path, data={"decklist": ODD_LIST, "turn": "3"}, follow_redirects=True))
    (menu,) = [link[1:] for link in page.links() if link.endswith(".menu")]
    assert page.form[menu.replace("menu", "card")] == "Zzyzx the Unprinted"
    assert menu in page.form
