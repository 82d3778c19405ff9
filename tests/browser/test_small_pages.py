"""/sligh, /union, /opening-hand, /lands and /sources, and the charts on them."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import settled
from tests.browser.conftest import DESKTOP

THREE_HANDS = "/union?row=4::Ace&row=4::King&row=4::Queen&deck_size=52&hand_a=Ace&hand_b=King&hand_c=Queen&v=1"
SMALL_CURVE = "/sligh?drop1=20&drop2=14&lands=26&turn=2&within=own&v=1"
SMALLEST_PHONE = {"width": 320, "height": 640}

OUT_OF_PLACE = """() => {
  const seen = [...document.querySelectorAll("main :is(a, button, summary, label, input, select, .cards li)")]
    .filter((element) => element.checkVisibility() && !element.closest(".scroll, .answer, .unseen"));
  const spills = seen.filter((element) => element.getBoundingClientRect().right > innerWidth + 1
    || (element.matches(".cards li, button") && element.scrollWidth > element.clientWidth + 1));
  const overlaps = [...document.querySelectorAll(".under")].filter((under) => {
    const [a, b] = ["summary", ".downloads"].map((part) => under.querySelector(part).getBoundingClientRect());
    return a.right > b.left && a.bottom > b.top + 1;
  });
  const found = [...spills, ...overlaps].map((element) => element.outerHTML.slice(0, 100));
  return document.documentElement.scrollWidth > innerWidth ? [...found, "the page scrolls sideways"] : found;
}"""


@pytest.mark.parametrize("address", [SMALL_CURVE, THREE_HANDS, "/opening-hand", "/lands", "/sources"])
def test_a_page_fits_the_smallest_phone_with_large_text(visit, address):
    page = visit(address, SMALLEST_PHONE)
    page.evaluate("document.querySelectorAll('main details').forEach((fold) => (fold.open = !fold.closest('.under')))")
    assert page.evaluate(OUT_OF_PLACE) == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(OUT_OF_PLACE) == []


def test_the_open_table_and_the_link_follow_the_model_and_deck(visit):
    page = visit("/opening-hand", DESKTOP)
    page.get_by_label("Deck size").fill("60")
    page.get_by_label("Lands", exact=True).fill("22")
    page.get_by_label("Model").select_option(label="Closer of two")
    expect(page.locator("details[id^=simulated][open] summary")).to_contain_text(["Closer of two"])
    settled(page)
    expect(page.locator("details[id^=simulated][open]")).to_have_count(1)
    page.get_by_role("link", name="Compare land counts").click()
    expect(page.locator("#comparison")).to_contain_text("22 lands in 60 cards")
    expect(page.locator("#comparison")).to_contain_text("Closer of two")


def test_the_best_land_count_can_be_tried(visit):
    page = visit("/sligh?drop1=30&drop2=20&lands=10&turn=2&within=own&v=1", DESKTOP)
    best = page.locator("#chart-lands b").first.inner_text()
    page.get_by_role("link", name=f"Try {best}").click()
    expect(page.locator("#land-counts tr.now th")).to_have_text(best.split()[0])
    expect(page.locator("#land-counts").get_by_role("link", name="Try")).to_have_count(0)


def test_in_print_a_heading_stays_with_its_chart(visit):
    page = visit("/lands", DESKTOP)
    page.emulate_media(media="print")
    # Columns break by the same rules as sheets of paper, and can be measured.
    for height in (520, 600, 680, 760):
        parted = page.evaluate(
            """(height) => {
              Object.assign(document.getElementById("details").style,
                { display: "block", width: "500px", height: `${height}px`, columnWidth: "500px", columnFill: "auto" });
              const left = (element) => element.getBoundingClientRect().left;
              const charts = [...document.querySelectorAll(".chart")];
              return [new Set(charts.map(left)).size > 1,
                charts.filter((chart) => left(chart) !== left(chart.parentElement.querySelector("h2"))).length];
            }""",
            height,
        )
        assert parted == [True, 0]
