"""The narrowest phones, and large text."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import press, unfold

NARROW = {"width": 320, "height": 640}
FOUR_HANDS = (
    "/?row=4:1/1/1/:Key+card&row=24:2/3/4/5:Land&deck_size=60&upto=3&unit=turn"
    "&keep=lands&smoother=closest&seat=draw&v=1"
)


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] - 1 and other[start] < one[start] + one[size] - 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("text_size", ["100%", "200%"])
def test_the_answer_is_whole_and_headings_stand_over_their_columns(visit, text_size):
    page = visit(FOUR_HANDS, NARROW)
    page.evaluate("(size) => document.documentElement.style.setProperty('--pico-font-size', size)", text_size)
    bar, assumptions = page.locator("#answer").bounding_box(), page.locator("#assumptions").bounding_box()
    assert assumptions["y"] + assumptions["height"] <= bar["y"] + bar["height"]
    assert page.locator("#assumptions").evaluate("(text) => text.scrollHeight <= text.clientHeight + 1")
    boxes = [part.bounding_box() for part in page.locator("#answer :is(.figure > *, .meaning, button)").all()]
    assert not any(overlap(one, other) for place, one in enumerate(boxes) for other in boxes[:place])
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]
    headings = [round(heading.bounding_box()["x"]) for heading in page.locator("#heads .count").all()]
    assert headings == [round(count.bounding_box()["x"]) for count in page.locator("[id='rows.0.line'] .count").all()]
    assert headings == sorted(set(headings))


def test_show_me_opens_the_fold_and_lands_on_the_field(visit):
    page = visit("/?row=4:1:Ace&row=24::Land:::::::30&deck_size=60&v=1", NARROW, expected_error="422")
    expect(page.locator("#refusal")).to_contain_text("Row 2, Already drawn: ")
    unfold(page, "More on row 2")
    press(page, "Show me")
    wrong = page.locator("[aria-invalid]")
    expect(wrong).to_be_focused()
    expect(wrong).to_be_in_viewport(ratio=1)
    assert not overlap(wrong.bounding_box(), page.locator("#answer").bounding_box())
