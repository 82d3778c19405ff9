"""One deck under three tabs, on a phone."""

import pytest
from playwright.sync_api import expect

from deckodds.schema.links import State, permalink
from tests.browser.actions import finished, open_tab, press, settled, unfold
from tests.browser.conftest import DESKTOP, PHONE
from tests.web.reading import QUICK_DECK
from tests.web.test_deck_tabs import ADVISED, ANOTHER_LIST, AS_PASTED, ODD_LIST

with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False])


def send(page, scripts):
    """Without scripts a change needs a press."""
    finished(page) if scripts else press(page, "Calculate")


@with_and_without_scripts
@pytest.mark.parametrize("link", ADVISED.values(), ids=ADVISED)
def test_advice_is_applied_in_sight_then_copied_compared_and_undone(visit, link, scripts):
    page, long_requests = visit(link, java_script_enabled=scripts), []
    advised, answer = page.locator("#new-list-text").text_content(), page.locator("#result").inner_text()
    page.on("request", lambda request: long_requests.extend([request] * ("x-long-work" in request.headers)))
    press(page, "Apply to my list")
    expect(page.locator("#applied")).to_be_in_viewport(ratio=1)
    bar = page.locator("#answer").bounding_box()
    assert page.locator("#applied").bounding_box()["y"] >= bar["y"] + bar["height"]
    expect(page.locator("#progress")).to_have_count(0)
    if scripts:
        press(page, "Copy the list")
        expect(page.locator("#copy-list")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == advised
    assert long_requests == []

    page.get_by_role("button", name="Compare old and new").click()
    expect(page.locator("#answer")).to_contain_text("since the advice")
    press(page, "Go back to the list before them")
    expect(page.get_by_label("Your decklist")).to_have_value(AS_PASTED)
    open_tab(page, "What to change")
    expect(page.locator("#result")).to_have_text(answer)
    expect(page.locator("#corrections")).to_contain_text("Read as Lightning Bolt")


def test_a_report_keeps_its_answer_when_the_server_is_too_busy_for_its_advice_and_asks_again(visit):
    page = visit("/help", advice=True, expected_error="503")
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"error": {"message": "Busy."}}}
    page.route("**/deck", lambda route: route.fulfill(**busy), times=1)
    with page.expect_response(lambda response: response.status == 503):
        page.goto(page.url.replace("/help", permalink("/deck", State({"decklist": "24 Island\n36 Cancel"}))))
    expect(page.locator("#answer")).to_contain_text("mana in your colours")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#advice .said")).to_be_visible()


def test_the_report_fetches_the_first_line_of_the_advice_last(visit):
    page = visit("/deck?decklist=31+Island%0A29+Cancel&v=2", advice=True)
    expect(page.locator("#advice .said")).to_contain_text("fewer lands")
    expect(page.locator("#progress")).to_have_count(0)
    first_line = page.locator("#advice .said").inner_text()
    page.locator("#advice").get_by_role("link").click()
    expect(page.locator("#no-swap")).to_contain_text(first_line)


@with_and_without_scripts
def test_a_goal_is_picked_and_goes_to_the_other_tabs(visit, scripts):
    page = visit(QUICK_DECK, java_script_enabled=scripts)
    unfold(page, "Goal:")
    page.get_by_label("What card 1 must be").select_option("cast")
    page.get_by_label("Card 1 of the goal").select_option("Cancel")
    send(page, scripts)
    expect(page.locator("#answer")).to_contain_text("Casting Cancel")
    expect(page.get_by_label("Card 2 of the goal")).to_be_visible()
    open_tab(page, "What to change")
    expect(page.locator("#goals summary")).to_contain_text("Casting Cancel")


def test_a_bad_goal_is_refused_where_it_is_typed(visit):
    page = visit(QUICK_DECK)
    unfold(page, "Goal:")
    field = page.get_by_label("Or say it in words")
    field.fill("cast Cancle")
    expect(page.locator("#goals #error")).to_contain_text("Did you mean “Cancel”")
    expect(page.locator("#error")).to_be_in_viewport()
    expect(field).to_be_focused()
    expect(field).to_have_value("cast Cancle")
    field.fill("cast Cancel")
    finished(page)
    expect(page.locator("#answer")).to_contain_text("Casting Cancel")
    expect(field).to_be_focused()
    expect(page.get_by_label("Your decklist")).to_be_hidden()


def test_a_pasted_deck_clears_the_last_ones_goal_and_second_list(visit):
    page = visit(QUICK_DECK.replace("?", "/compare?aim=cast+Cancel&"))
    page.get_by_label("The second list").fill("24 Island\n36 Cancel")
    settled(page)
    unfold(page, "List and settings")
    page.get_by_label("Your decklist").fill(ANOTHER_LIST)
    expect(page.locator("#result")).to_have_text("One list")
    for label in ("The second list", "Or say it in words"):
        expect(page.get_by_label(label)).to_have_value("")


@pytest.mark.parametrize(("viewport", "cost"), [(PHONE, "1U"), (DESKTOP, "2U")], ids=["phone", "desktop"])
def test_a_card_that_is_not_counted_is_corrected_while_the_plan_is_redone(visit, viewport, cost):
    page = visit(permalink("/deck", State({"decklist": ODD_LIST})), viewport)
    page.locator("#not-counted").get_by_role("button").click()
    field = page.locator("#editor").get_by_label("Real cost")
    expect(field).to_be_in_viewport(ratio=1)
    field.click()
    top = field.bounding_box()["y"]
    page.keyboard.type(cost[0])
    expect(page.locator("#result")).to_have_text("Working…")
    settled(page)
    assert field.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.keyboard.type(cost[1])
    finished(page)
    expect(field).to_be_focused()
    expect(field).to_have_value(cost)
    assert field.bounding_box()["y"] == pytest.approx(top, abs=2)
