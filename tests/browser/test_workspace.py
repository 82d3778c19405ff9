"""What was typed on one page is still there after a visit to another."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.actions import card_names, expect_answer, go_to, press, settled, unfold

LIST = "4 Lightening Bolt\n32 Shock\n24 Mountain\n\nSideboard\n3 Pyroblast"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_list_outlasts_a_change_in_the_calculator(visit, scripts):
    page = visit("/deck?decklist=36+Shock%0A24+Mountain&effects=no&v=2", java_script_enabled=scripts)
    unfold(page, "List and settings")
    page.get_by_label("Play or draw").select_option("draw")
    unfold(page, "Mulligans")
    page.get_by_label("Mulligans", exact=True).select_option("lands")
    page.get_by_label("Your decklist").fill(LIST)
    if not scripts:
        press(page, "Calculate")
    expect(page.locator("#unknown")).to_contain_text("Lightening Bolt")
    press(page, "Lightning Bolt")
    expect(page.locator(".taken")).to_contain_text("Read as Lightning Bolt")
    page.get_by_role("button", name="Ask a question about this deck").click()
    page.get_by_label("Have, row 4", exact=True).fill("23")
    if not scripts:
        press(page, "Calculate")
    go_to(page, "Deck")
    expect(page.locator("#reading")).to_contain_text("23 Mountain")
    expect(page.locator("#reading")).to_contain_text("3 Pyroblast")
    expect(page.locator("#reading")).to_contain_text("4 Lightning Bolt")
    expect(page.get_by_label("Play or draw")).to_have_value("draw")
    expect(page.get_by_label("Mulligans", exact=True)).to_have_value("lands")


def test_work_outlasts_help_an_example_a_reload_and_back(visit):
    page = visit("/sligh?deck_size=60&lands=22&drop1=15&turn=2&v=1", slow=True)
    go_to(page, "Calculator")
    page.get_by_label("Card, row 1", exact=True).fill("Ace")
    go_to(page, "Help")
    go_to(page, "Examples")
    page.get_by_role("link", name="72.03%").click()
    expect_answer(page, "72.03%")
    go_to(page, "Will I have the mana?")
    page.reload()
    page.get_by_label("Lands wanted").fill("3")
    settled(page)
    go_to(page, "Help")
    page.go_back()
    go_to(page, "Calculator")
    assert card_names(page) == ["Ace", "Mountain"]
    assert "w=" not in page.url.replace("row=", "")
    assert "drop1" not in page.url
    go_to(page, "The best mana curve")
    expect(page.get_by_label("1-drops", exact=True)).to_have_value("15")


def test_a_workspace_too_long_for_an_address_is_handed_on(visit):
    page = visit("/")
    notes = random.Random(1).randbytes(7_000).hex(" ", 20)
    unfold(page, "Paste a decklist")
    page.get_by_label("Decklist", exact=True).fill(notes)
    go_to(page, "Will I have the mana?")
    assert len(page.locator("#workspace").input_value()) > 8_000
    go_to(page, "Calculator")
    expect(page.get_by_label("Decklist", exact=True)).to_have_value(notes)


def test_a_report_row_opens_its_own_question_in_both_readings(visit):
    page = visit("/deck")
    page.get_by_role("switch", name="Play the cards").click()
    expect(page.locator("#answer")).to_contain_text("lands only")
    figure = page.locator("#spells tr", has_text="Expressive Iteration").locator(".chief span").inner_text()
    page.get_by_role("button", name="Expressive Iteration", exact=True).click()
    expect(page.get_by_label("Ask in words")).to_have_value("pay for Expressive Iteration by turn 2")
    expect_answer(page, figure)
    drawn = page.get_by_role("button", name="Drawn and paid for")
    lower = drawn.locator("b").inner_text()
    drawn.click()
    expect_answer(page, lower)
    assert lower != figure
    expect(page.get_by_label("Ask in words")).to_have_value("cast Expressive Iteration by turn 2")


def test_pasting_keeps_the_game_and_question_and_enter_does_not_paste(visit):
    page = visit("/?row=3::Ash&deck_size=40&game=yugioh&seat=draw&question=Ash&v=1")
    unfold(page, "Paste a decklist")
    page.get_by_label("Decklist", exact=True).fill("2 Ash\n38 Brick")
    page.get_by_label("Deck size").press("Enter")
    settled(page)
    assert card_names(page) == ["Ash"]
    press(page, "Use this list for the rows")
    assert card_names(page) == ["Ash", "Brick"]
    expect(page.get_by_label("Game")).to_have_value("yugioh")
    expect(page.locator("#seat")).to_have_value("draw")
    expect_answer(page, "23.72%")


def test_changing_the_game_or_the_mulligans_and_back_loses_nothing(visit):
    page = visit("/?row=4:1:Dreepy::::::::::yes&deck_size=40&game=pokemon&v=1")
    for game in ("yugioh", "pokemon"):
        page.get_by_label("Game").select_option(game)
        settled(page)
    expect(page.get_by_label("Basic Pokémon")).to_be_checked()
    expect(page.get_by_label("Deck size")).to_have_value("40")

    page = visit("/?row=4:1:Ace&deck_size=60&keep=best&hand=Ace" + "&hand=other" * 6 + "&v=1")
    for rule in ("", "best"):
        page.get_by_label("Mulligans", exact=True).select_option(rule)
        settled(page)
    expect(page.get_by_label("Card 1 of your hand")).to_have_value("Ace")


def test_each_calculation_is_recent_and_those_stored_earlier_still_open(visit):
    page = visit("/")
    stored = [{"link": "/odds/?row=4:1:Ace&deck_size=60&v=1", "line": "At least 1 Ace: 39.95%"}]
    page.evaluate("(stored) => localStorage.setItem('recent', JSON.stringify(stored))", stored)
    for copies in ("21", "22"):
        page.get_by_label("Have, row 2", exact=True).fill(copies)
        settled(page)
    unfold(page, "Your recent calculations")
    expect(page.locator("#recent li")).to_have_count(3)
    page.get_by_role("link", name="At least 1 Ace: 39.95%").click()
    expect_answer(page, "39.95%")
