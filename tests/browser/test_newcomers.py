"""Everyday questions, asked on a phone by someone who has not read the help."""

from fractions import Fraction
from math import comb

import pytest
from playwright.sync_api import expect

from deckodds.language.figures import percent
from deckodds.tools.sources import COSTS
from tests.browser.actions import choose_when, expect_answer, fill_row, press, settled, unfold
from tests.browser.conftest import PHONE


def at_least(need, copies, size, seen):
    hands = sum(comb(copies, got) * comb(size - copies, seen - got) for got in range(need, seen + 1))
    return Fraction(hands, comb(size, seen))


def both(one, other, size, seen):
    return at_least(1, one, size, seen) + at_least(1, other, size, seen) - at_least(1, one + other, size, seen)


EVERYDAY = [
    ("Magic", [(4, 1, "Thoughtseize")], ("hand",), at_least(1, 4, 60, 7)),
    ("Magic", [(25, 5, "Lands")], ("turn", 5), at_least(5, 25, 60, 11)),
    ("Magic", [(23, "", "Lands")], "Will I hit three lands by turn 3 on the draw?", at_least(3, 23, 60, 10)),
    ("Magic", [(21, "", "Swamp")], "two black mana on turn 2", at_least(2, 21, 60, 8)),
    ("Magic", [(26, "", "Plains"), ("", 4, "mana")], ("turn", 4), at_least(4, 26, 60, 10)),
    ("Yu-Gi-Oh!", [(12, 1, "Starter")], None, at_least(1, 12, 40, 5)),
    (
        "Yu-Gi-Oh!",
        [(12, "", "Starter"), (9, "", "Hand trap")],
        "a starter and a hand trap going second?",
        both(12, 9, 40, 6),
    ),
    ("Yu-Gi-Oh!", [(14, 2, "Spell")], ("cards", 6), at_least(2, 14, 40, 6)),
    ("Marvel Snap", [(1, 1, "Galactus")], ("turn", 6), at_least(1, 1, 12, 9)),
    ("Marvel Snap", [(1, "", "Wong"), (1, "", "Odin")], "Do I get Wong and Odin by turn five?", both(1, 1, 12, 8)),
]


@pytest.mark.parametrize(("game", "rows", "when", "chance"), EVERYDAY, ids=range(len(EVERYDAY)))
def test_an_everyday_question_is_answered_as_meant(visit, game, rows, when, chance):
    page = visit("/")
    page.get_by_label("Game", exact=True).select_option(label=game)
    press(page, "Start afresh")
    for number, (have, need, card) in enumerate(rows, 1):
        fill_row(page, number, have, [need], card)
    if isinstance(when, str):
        unfold(page, "Ask in words")
        page.get_by_label("Ask in words").press_sequentially(when, delay=20)
    elif when:
        choose_when(page, *when)
    expect_answer(page, percent(chance))
    expect(page.locator("#result")).to_be_in_viewport(ratio=1)


def test_the_first_screen_holds_the_menu_the_game_three_columns_and_when(visit):
    page = visit("/")
    for part in ("#pages", "#result", "#game", "#deck_size", "#rows", "#upto"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("header").bounding_box()["height"] < 60


@pytest.mark.parametrize("scripts", [True, False])
def test_the_number_is_in_sight_only_while_it_is_used(visit, scripts):
    page = visit("/?row=4:1:Ace&deck_size=60&upto=5&unit=turn&v=2", java_script_enabled=scripts)
    choose_when(page, "hand")
    expect(page.get_by_label("Number", exact=True)).to_be_hidden()
    if not scripts:
        press(page, "Calculate")
    expect_answer(page, "39.95%")
    choose_when(page, "turn")
    expect(page.get_by_label("Number", exact=True)).to_have_value("5")


def test_a_typed_size_follows_the_game_and_picks_follow_a_name(visit):
    page = visit(f"/?row=2:1:Ace&deck_size=60&keep=best&hand=Ace{'&hand=other' * 6}&v=2")
    page.get_by_label("Vary").evaluate("(select) => (select.closest('details').open = true)")
    page.get_by_label("Vary").select_option("card:Ace")
    page.get_by_label("Deck size").fill("61")
    settled(page)
    page.get_by_label("Card, row 1", exact=True).fill("King")
    expect(page.get_by_label("Vary")).to_have_value("card:King")
    page.get_by_label("Game", exact=True).select_option("hearthstone")
    expect(page.get_by_label("Deck size")).to_have_value("30")
    expect(page.locator("#verdict")).to_contain_text("If you keep: 100%")


def test_a_list_that_is_not_yet_used_outlasts_a_reload(visit):
    page = visit("/")
    unfold(page, "Paste a decklist")
    page.get_by_label("Decklist", exact=True).fill("36 Shock\n24 Mountain")
    settled(page)
    page.reload()
    press(page, "Use this list for the rows")
    expect(page.get_by_label("Card, row 2", exact=True)).to_have_value("Shock")
    page.reload()
    expect(page.get_by_label("Decklist", exact=True)).to_have_value("")


def test_a_long_name_leaves_every_column_in_sight(visit):
    page = visit(f"/?row=4:1:{'Asmoranomardica' * 4}&deck_size=60&keep=best&v=2", PHONE)
    spills = "(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.ariaLabel)"
    assert page.locator(".scroll:visible").evaluate_all(spills) == []


def test_every_column_of_a_wide_table_fits_on_paper(visit):
    page = visit("/sources", {"width": 700, "height": 1000})
    unfold(page, "The grid")
    page.emulate_media(media="print")
    headings = page.locator("#grid thead th")
    assert set(headings.all_inner_texts()) == {"Sources", *COSTS}
    assert headings.evaluate_all("(all) => Math.max(...all.map((one) => one.getBoundingClientRect().right))") <= 700
