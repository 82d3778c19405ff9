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


@pytest.mark.parametrize(
    ("theme", "viewport"), [("light", PHONE), ("dark", DESKTOP)], ids=["light-phone", "dark-desktop"]
)
@pytest.mark.parametrize("path", TOOLS + OTHERS, ids=lambda path: path[:20])
def test_no_violation_and_no_sideways_scroll(visit, path, theme, viewport):
    page = visit(path, viewport, expected_error="status of 4" if path in OTHERS[3:5] else None, color_scheme=theme)
    if path in TOOLS:
        expect(page.locator("#result")).to_be_in_viewport(ratio=1)
    if path == "/api/docs":
        page.locator(".opblock-summary-control", has_text="/api/v1/odds").first.click()
        expect(page.locator(".responses-wrapper")).to_be_visible()
    page.evaluate("document.querySelectorAll(':is(#tool, .prose) details').forEach((fold) => (fold.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    page.evaluate("scrollTo(0, 0)")
    page.evaluate(AXE)
    violations = page.evaluate("axe.run().then((found) => found.violations)")
    assert [
        (found["id"], node["html"][:120], node["failureSummary"]) for found in violations for node in found["nodes"]
    ] == []
