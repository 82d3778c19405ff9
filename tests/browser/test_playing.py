"""Played cards, the best ratio and other games, as a player meets them."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from deckodds.cards.index import load_index
from tests.browser.actions import expect_answer, finished, press, unfold

RITUAL = (
    "/?row=20::Swamp&row=4::Dark+Ritual&row=4::Hypnotic+Specter&deck_size=60&upto=7&question=cast+Hypnotic+Specter&v=1"
)
POT = "/?row=9:1:Starter&row=3::Jar&deck_size=40&game=yugioh&v=1"


def test_the_switch_gives_the_answer_and_then_shows_how(visit):
    page = visit(RITUAL)
    page.get_by_role("switch", name="Play the cards").click()
    expect_answer(page, "13.16%")
    finished(page)
    expect(page.get_by_role("switch")).to_be_checked()
    expect(page.locator("#notices")).to_contain_text("7 cards became turn 1")
    expect(page.locator("#worths")).to_contain_text("4 Dark Ritual+13.16")
    games = []
    for _ in range(13):
        games.append(page.locator(".game:visible").inner_text())
        press(page, "Another game")
        finished(page)
    assert len(set(games)) > 3
    page.reload()
    expect_answer(page, "13.16%")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_newcomer_says_what_a_card_does_from_the_menu(visit, scripts):
    page = visit(POT, java_script_enabled=scripts)
    row = page.locator('[id="rows.1.line"]')
    for label, choice in (("What it does", "Digs"), ("Looks at", "6"), ("Of", "Starter")):
        if not row.get_by_label(label, exact=True).is_visible():
            row.locator("summary").first.click()
        row.get_by_label(label, exact=True).select_option(label=choice)
        finished(page) if scripts else press(page, "Calculate")
        page.wait_for_load_state()
    expect(row.locator(".does")).to_have_text("Looks at the top 6 and takes a Starter.")
    expect(page.locator("#without-effects")).to_contain_text("74.18%")


def test_the_best_ratio_is_applied_with_one_press(visit):
    page = visit("/?row=8:1:Starter&row=8:2:Trap&deck_size=40&game=yugioh&v=1")
    unfold(page, "Find the best ratio")
    for card in ("Starter", "Trap"):
        page.get_by_label(f"Range for {card}").fill("2-14")
    expect(page.locator("#best-counts")).to_contain_text("Best: 5 Starter, 11 Trap.")
    promised = page.locator("#best-counts b").first.inner_text()
    press(page, "Use these counts")
    expect_answer(page, promised)
    expect(page.get_by_label("Have, row 1", exact=True)).to_have_value("5")


def test_yugioh_going_second_sees_six_cards(visit):
    page = visit("/")
    page.get_by_label("Game", exact=True).select_option(label="Yu-Gi-Oh!")
    page.get_by_label("First or second").select_option(label="Going second")
    expect(page.locator("#assumptions")).to_contain_text("going second, 6 cards seen")


def test_the_words_for_roles_and_for_the_board_are_offered(visit):
    page = visit(RITUAL)
    for typed, offered, question in [
        ("2 dif", "different", "2 different"),
        ("2 different Ra", "Ramp", "2 different Ramp"),
        ("Swamp in pl", "in play", "Swamp in play"),
        ("20 da", "damage", "20 damage"),
        ("Swamp and wi", "win", "Swamp and win"),
    ]:
        page.locator("#question").fill(typed)
        page.locator("#completions").get_by_role("button", name=offered).click()
        expect(page.locator("#question")).to_have_value(question)


@pytest.mark.parametrize("scripts", [True, False])
def test_an_old_link_is_one_tap_from_the_true_figure(visit, scripts):
    elves = "/?row=22::Forest&row=8::Llanowar+Elves&deck_size=60&question=cast+%7B2%7D%7BG%7D+by+turn+2&v=1"
    page = visit(elves, java_script_enabled=scripts)
    expect_answer(page, "0%")
    expect(page.get_by_role("switch")).not_to_be_checked()
    press(page, "Play them")
    expect_answer(page, "55.17%")
    expect(page.locator("#unplayed")).to_have_count(0)


def test_a_card_that_is_not_fully_counted_is_corrected_from_the_answer(visit):
    names = [card.name for card in load_index() if card.uncounted and not card.does and card.name.isalpha()][:8]
    rows = "".join(f"row=4::{quote(name)}&" for name in names)
    page = visit(f"/?{rows}row=20:2:Mountain&deck_size=60&upto=3&unit=turn&effects=yes&keep=none&v=2")
    unfold(page, "8 cards are not fully counted")
    page.locator("#not-counted").get_by_role("link", name=names[5], exact=True).click()
    menu = page.locator('[name="rows.5.menu"]')
    expect(menu).to_be_focused()
    menu.select_option(label="Deals damage")
    expect(page.locator("#not-counted")).to_contain_text("7 cards")
