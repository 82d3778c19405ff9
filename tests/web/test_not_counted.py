"""Every played figure names the cards whose uncounted text could change it."""

import pytest
from click.testing import CliRunner

import deckodds
from deckodds.cards.index import load_index
from deckodds.cli import main
from tests.web.reading import Html, submit

pytestmark = pytest.mark.usefixtures("few_games")

UNKNOWN = "Zzyzx the Unprinted"


def a_spell(is_wanted):
    spells = (card for card in load_index() if card.cost and card.name.replace(" ", "").isalpha())
    return next(card.name for card in spells if is_wanted(card) and not card.is_land)


@pytest.fixture(scope="module")
def odd():
    return a_spell(lambda card: card.uncounted and not card.does)


def named(card, question="Mountain by turn 2", does=None, **more):
    deck = [{"card": card, "have": 4, "does": does}, {"card": "Mountain", "have": 20}]
    return deckodds.odds(deck=deck, deck_size=60, question=question, **more).not_counted


def test_an_answer_that_was_counted_for_want_of_steps_names_the_card(odd):
    assert named(odd) == [odd]
    assert named(odd, does="") == named(odd, effects=False) == named(odd, "Mountain") == []


def test_uncounted_damage_is_named_only_when_damage_is_asked():
    card = a_spell(lambda card: card.uncounted_damage and not card.uncounted)
    assert named(card) == []
    assert named(card, "1 damage by turn 2", trials=100) == named(card, "win by turn 2", trials=100) == [card]


def test_an_unknown_card_is_named_only_in_a_pasted_list():
    assert named(UNKNOWN) == []
    decklist = f"4 {UNKNOWN}\n8 Ramp\n28 Lightning Bolt\n20 Mountain"
    assert deckodds.odds(decklist=decklist, question="Mountain by turn 2").not_counted == [UNKNOWN]


@pytest.mark.parametrize(
    ("tool", "fields"),
    [
        (deckodds.sweep, {"question": "Mountain", "turn": 2, "vary": "turn"}),
        (deckodds.mulligan, {"question": "Mountain", "turn": 2, "mulligan": {"keep": "best"}}),
        (deckodds.union, {"hands": ["Mountain", "Shock"], "turn": 2}),
        (deckodds.deck_report, {}),
        (deckodds.deck_improve, {}),
        (deckodds.deck_land_count, {"turn": 3}),
    ],
)
def test_every_reply_with_a_played_figure_names_it(odd, tool, fields):
    assert tool(decklist=f"4 {odd}\n36 Shock\n20 Mountain", **fields).not_counted == [odd]


def test_a_comparison_names_those_of_both_lists(odd):
    lists = [f"4 {card}\n36 Shock\n20 Mountain" for card in (odd, UNKNOWN)]
    assert deckodds.deck_compare(decklists=lists).not_counted == [odd, UNKNOWN]


def test_the_command_line_names_it(odd):
    printed = CliRunner().invoke(main, ["odds", "-c", f"4 {odd}", "-c", "20 Mountain", "Mountain by turn 2"]).output
    assert printed.endswith(f"could change this: {odd}.\n")


@pytest.mark.parametrize(
    ("path", "field"), [("/", "rows.0.card"), ("/union", "rows.1.card"), ("/deck/improve", "decklist")]
)
def test_a_name_beside_the_figure_leads_to_the_menu_that_clears_it(client, odd, path, field):
    typed = {field: f"4 {odd}\n36 Shock\n20 Mountain" if field == "decklist" else odd}
    typed |= {"upto": "2", "unit": "turn", "rows.0.card": "Shock"} if path == "/union" else {}
    page = Html(submit(client, path, typed, follow_redirects=True))
    assert odd in page.texts["not-counted"]
    (menu,) = [link[1:] for link in page.links() if link.endswith(".menu")]
    after = Html(client.post(path, data=page.form | {menu: "attacks"}, follow_redirects=True))
    assert "not-counted" not in after.texts
    assert after.form[menu] == "attacks"


def test_the_first_page_stays_bare(client):
    page = Html(client.get("/"))
    assert not {"not-counted", "play"} & page.texts.keys()
    assert "damage" not in page.texts["rows.0.line"].partition("More")[0]


def test_a_card_of_the_second_list_keeps_its_menu_while_the_comparison_is_awaited(client, odd):
    form = {"decklist": "36 Shock\n24 Mountain", "second": f"4 {odd}\n36 Shock\n20 Mountain"}
    waiting = Html(client.post("/deck/compare", data=form, headers={"HX-Request": "true"}))
    assert "progress" in waiting.texts
    assert odd in waiting.texts["fix-steps"]
