"""A simulated answer on a phone: the wait, the answer, and then the details."""

import pytest
from playwright.sync_api import expect

from deckodds.web.errors import WAIT_SECONDS
from deckodds.web.hosting.lanes import Lane
from tests.browser.actions import finished
from tests.web.test_admission import HEAVY
from tests.web.test_progress import SIMULATED

PLACES = """[...document.querySelectorAll("#inputs :is(input, select, textarea)")].map((field) =>
  Math.round(field.getBoundingClientRect().top - document.getElementById("inputs").getBoundingClientRect().top)
  * field.checkVisibility())"""
NOTE_THE_ANSWERS = """window.answers = new Set();
new MutationObserver(() => {
  if (document.getElementById("progress")) answers.add(document.querySelector(".answer .figure").innerText);
}).observe(document.getElementById("tool"), { childList: true, subtree: true })"""


def test_the_form_keeps_its_shape_and_the_answer_comes_before_the_details(visit):
    page = visit(SIMULATED)
    places = page.evaluate(PLACES)
    page.evaluate(NOTE_THE_ANSWERS)
    page.get_by_label("Seed").fill("21")
    expect(page.locator("#result")).to_have_text("Working…")
    assert page.evaluate(PLACES) == places
    assert "seed=21" in page.url
    with page.expect_request(lambda request: "x-long-work" in request.headers):
        pass
    page.keyboard.type("03")
    finished(page)
    expect(page.get_by_label("Seed")).to_have_value("2103")
    expect(page.get_by_label("Seed")).to_be_focused()
    reply = page.request.get(page.url, headers={"Accept": "application/json"}).json()
    expect(page.locator("#sentence")).to_have_text(reply["sentence"])
    assert page.locator(".answer .figure").inner_text() in page.evaluate("[...answers]")
    assert "Working" not in page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_link_s_progress_gives_way_to_its_page(visit, scripts):
    page = visit(SIMULATED, java_script_enabled=scripts)
    expect(page.locator(".arriving").last).to_contain_text(page.locator("#result").inner_text())
    expect(page.locator(".arriving:visible")).to_have_count(0)
    expect(page.locator("#worths")).to_contain_text("Llanowar Elves")


@pytest.fixture
def busy_twice(monkeypatch):
    """The first two requests that queue find no place."""
    refusals, join = [False, False], Lane.join
    monkeypatch.setattr(Lane, "join", lambda lane, visitor: refusals.pop() if refusals else join(lane, visitor))
    monkeypatch.setitem(WAIT_SECONDS, 503, "1")
    return refusals


def test_a_busy_page_tries_again_by_itself_until_it_has_its_answer(visit, busy_twice):
    page = visit(HEAVY, expected_error="503")
    expect(page.locator("#answer")).to_contain_text("This page will try again by itself")
    expect(page.locator("#result")).to_contain_text("%")
    expect(page.locator("#trouble")).to_be_hidden()
    assert busy_twice == []
