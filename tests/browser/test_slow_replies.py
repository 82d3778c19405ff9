"""With replies 600 ms slow, no press and no keystroke is lost, and none counts twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import card_names, expect_answer, settled, tap, unfold, upload
from tests.web.reading import TWO_HANDS


def test_presses_and_typing_between_them_all_count(visit):
    page = visit(TWO_HANDS, slow=True)
    tap(page, "Remove row 1")
    tap(page, "Remove row 3")
    tap(page, "Add a row")
    page.get_by_label("Deck size").fill("61")
    settled(page)
    assert card_names(page) == ["Mana Vault", "Mountain", ""]
    expect(page.get_by_label("Deck size")).to_have_value("61")


@pytest.mark.parametrize("waits", [True, False])
def test_typing_after_a_removal_stays_in_its_row(visit, waits):
    page = visit(TWO_HANDS, slow=True)
    tap(page, "Remove row 1")
    expect(page.get_by_label("Card, row 1", exact=True)).to_be_hidden()
    page.get_by_label("Card, row 3", exact=True).click()
    page.keyboard.press("End")
    if not waits:
        page.keyboard.type(" o")
    settled(page)
    page.keyboard.type(" of Doom" if waits else "f Doom")
    settled(page)
    assert card_names(page) == ["Mana Vault", "Goblin Mutant of Doom", "Mountain"]


def test_typing_after_a_hand_is_removed_stays_in_its_hand(visit):
    page = visit("/?row=9:1/2/3:Ace&deck_size=60&v=2", slow=True)
    tap(page, "Remove hand A")
    page.get_by_label("Need for hand B, row 1").fill("2-")
    settled(page)
    page.keyboard.type("4")
    settled(page)
    assert "row=9:2-4/3:Ace" in page.url


def test_what_is_typed_just_after_start_afresh_stays(visit):
    page = visit(TWO_HANDS, slow=True)
    tap(page, "Start afresh")
    page.get_by_label("Card, row 1", exact=True).fill("Ace")
    settled(page)
    assert card_names(page) == ["Ace", "", ""]
    assert "Ace" in page.url


def test_a_near_name_is_offered_at_its_row_and_taken(visit):
    page = visit("/?row=12::Mountian&row=12::Forest&row=:4:Land&deck_size=60&upto=4&unit=turn&v=1", slow=True)
    expect_answer(page, "10.11%")
    tap(page, "Mountain")
    page.get_by_label("Deck size").fill("60 ")
    expect_answer(page, "63.18%")


@pytest.mark.parametrize("slow", [True, False])
def test_a_double_click_counts_once(visit, slow):
    page = visit(TWO_HANDS, slow=slow)
    for name in ("Remove row 1", "Or another hand"):
        page.get_by_role("button", name=name).hover()
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            if not slow:
                settled(page)
        settled(page)
    assert card_names(page) == ["Mana Vault", "Goblin Mutant", "Mountain"]
    expect(page.locator("#heads .count")).to_have_text(["Have", "Need A", "or B", "or C"])


def test_a_bad_file_leaves_the_list_and_later_edits_alone(visit):
    page = visit("/deck?decklist=36+Shock%0A24+Mountain&v=1", slow=True)
    unfold(page, "List and settings")
    upload(page, b"")
    expect(page.locator("#error")).to_contain_text("empty")
    upload(page, b"4 Opt\n" * 800_000)
    expect(page.get_by_role("alert")).to_contain_text("4 MB at most")
    expect(page.get_by_label("Your decklist")).to_have_value("36 Shock\n24 Mountain")
    page.get_by_label("Play or draw").select_option("draw")
    expect(page.locator("#answer")).to_contain_text("on the draw")


def test_copy_link_never_copies_an_older_answer(visit):
    page = visit("/", expected_error="")
    page.evaluate("navigator.clipboard.writeText('as before')")
    page.context.set_offline(True)
    page.get_by_label("Deck size").fill("61")
    tap(page, "Copy link")
    expect(page.get_by_role("button", name="Not copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "as before"
    page.context.set_offline(False)
    tap(page, "Copy as text")
    expect(page.get_by_role("button", name="Copied", exact=True)).to_be_visible()
    assert "deck_size=61" in page.evaluate("navigator.clipboard.readText()")
