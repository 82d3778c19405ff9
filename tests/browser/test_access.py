from pathlib import Path

import pytest
from playwright.sync_api import expect

from deckodds.schema.links import FormRow, State, permalink
from tests.browser.conftest import DESKTOP, PHONE

AXE = (Path(__file__).parent / "vendor/axe.min.js").read_text("utf-8")
BUSY = (
    "/?row=8:1/:Enabler&row=8:1/2:Payoff&row=22:2/:Land&deck_size=60&upto=3&unit=turn&keep=best&vary=card:Enabler"
    "&against=turn&spread=Land&hand=Enabler&hand=Land&hand=Land&hand=other&hand=other&hand=other&hand=other&v=1"
)
PLAYED = permalink(
    "/",
    State(
        {"deck_size": "60", "upto": "2", "unit": "turn", "effects": "yes", "method": "simulate"},
        [
            FormRow("4", ["1"], "Ace", range="3-5"),
            FormRow("4", [""], "Seer", does="look 4 take 1", range="3-5"),
            FormRow("4", [""], "Mana Vault"),
            FormRow("20", [""], "Island", does="taps for U", written="yes"),
        ],
    ),
)
ALTERED = f"/?row=4:1:Ace&row=9:2:Pawn&deck_size=60&game=lorcana&keep=best&hand=Pawn{'&hand=other' * 6}&v=1"
TOOLS = ["/", BUSY, PLAYED, ALTERED, "/union", "/sligh", "/lands", "/opening-hand", "/deck", "/sources"]
OTHERS = ["/examples", "/help", "/api/docs", "/nowhere", "/?row=x:1:Ace&v=1", "/deck?decklist=4+Lightening+Bolt&v=1"]
OTHERS += ["/studies"]
LOOKS = [("light", PHONE), ("dark", DESKTOP)]
# The two themes are shared, so pages take turns with them. The page with the most kinds of part gets both.
AUDITS = [(path, *LOOKS[place % 2]) for place, path in enumerate(TOOLS + OTHERS)] + [(BUSY, *LOOKS[0])]


def expect_in_sight_on_both_screens(page, selector):
    own = page.viewport_size
    for viewport in (PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    page.set_viewport_size(own)


def audit(page):
    """With every fold open: no sideways scroll on any screen, and nothing that axe objects to on its own."""
    page.evaluate("document.querySelectorAll(':is(#tool, .prose) details').forEach((fold) => (fold.open = true))")
    for viewport in (PHONE, DESKTOP, page.viewport_size):
        page.set_viewport_size(viewport)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    page.evaluate("scrollTo(0, 0)")
    page.evaluate(AXE)
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)")
    assert [
        (found["id"], node["html"][:120], node["failureSummary"]) for found in violations for node in found["nodes"]
    ] == []


@pytest.mark.parametrize(
    ("path", "theme", "viewport"), AUDITS, ids=[f"{path[:20]}-{theme}" for path, theme, _ in AUDITS]
)
def test_no_violation_and_no_sideways_scroll(visit, path, theme, viewport):
    page = visit(path, viewport, expected_error="status of 4" if path in OTHERS[3:5] else None, color_scheme=theme)
    if path in TOOLS:
        expect_in_sight_on_both_screens(page, "#result")
    if path == "/api/docs":
        page.locator(".opblock-summary-control", has_text="/api/v1/odds").first.click()
        expect(page.locator(".responses-wrapper")).to_be_visible()
    audit(page)
