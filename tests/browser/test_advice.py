"""The pages of advice, as a player uses them."""

import pytest
from playwright.sync_api import expect

from deckodds.schema.links import State, permalink
from tests.browser.actions import finished, press, unfold
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.test_access import audit, expect_in_sight_on_both_screens
from tests.web.reading import QUICK_LIST

LIST = "12 Counterspell\n24 Shock\n3 Island\n17 Mountain\n4 Izzet Guildgate\nSideboard\n3 Negate"
LONG_WAIT = {"timeout": 120_000}


def link(path, **fields):
    return permalink(f"/deck/{path}", State({"decklist": LIST, **fields}))


def test_offer_lands_then_copy_and_apply_the_advice(visit):
    page, long_requests = visit(link("improve", effects="no")), []
    page.on("request", lambda request: long_requests.extend([request] * ("x-long-work" in request.headers)))
    unfold(page, "Which lands may change")
    page.get_by_label("Other lands that you own").press_sequentially("4 Steam Vents", delay=60)
    expect(page.locator("#swaps")).to_contain_text("4 Steam Vents", **LONG_WAIT)
    assert 1 <= len(long_requests) <= 2
    page.get_by_role("button", name="Copy the new list").click()
    expect(page.locator("#copy-list")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "4 Steam Vents" in copied
    press(page, "Apply to my list")
    press(page, "Look for more changes")
    expect(page.locator("#result")).to_have_text("No swap", **LONG_WAIT)
    expect(page.get_by_label("Your decklist")).to_have_value(copied)


def test_a_sideboard_plan_is_in_the_link(visit):
    page = visit(link("compare", effects="no"))
    page.get_by_label("Compare it with").select_option("sideboard")
    press(page, "One more Negate in")
    press(page, "One more Counterspell out")
    finished(page)
    for each in (page, visit(page.url)):
        expect(each.locator("#cards")).to_have_text("In 1 Negate Out 1 Counterspell")


def test_without_scripts_the_page_is_whole(visit):
    page = visit(link("improve", effects="no"), java_script_enabled=False)
    unfold(page, "Which lands may change")
    page.get_by_label("Most swaps").fill("1")
    page.locator("button.unscripted").click()
    expect(page.locator("#result")).to_have_text("1 swap")
    expect(page.locator(".arriving")).to_be_hidden()


@pytest.mark.parametrize(
    ("address", "theme", "viewport"),
    [
        (link("improve", unlocked="all", rank_lands="yes"), "light", PHONE),
        (link("advice", decklist=QUICK_LIST, candidates="1-1 Opt"), "dark", DESKTOP),
        (link("land-count", decklist=QUICK_LIST, turn="3"), "light", PHONE),
        (link("compare", against="sideboard", plan="+2 Negate\n-2 Shock", question="Negate"), "dark", PHONE),
    ],
    ids=["improve", "advice", "land-count", "compare"],
)
def test_no_violation_and_no_sideways_scroll(visit, address, theme, viewport):
    page = visit(address, viewport, color_scheme=theme)
    expect_in_sight_on_both_screens(page, "#result")
    audit(page)
