import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose_when, expect_answer, fill_row, finished, press, settled, unfold
from tests.web.reading import QUICK_LIST, TWO_HANDS


@pytest.mark.parametrize("scripts", [True, False])
def test_fill_in_add_a_hand_and_open_the_link(visit, scripts):
    page = visit("/", java_script_enabled=scripts, expected_error="422")
    press(page, "Start afresh")
    fill_row(page, 1, 1, [1], "Black Lotus")
    fill_row(page, 2, 4, [1], "Goblin Mutant")
    fill_row(page, 3, 20, [1], "Mountain")
    choose_when(page, "cards", 9)
    press(page, "Add a row")
    expect_answer(page, "6.51%")
    press(page, "Or another hand")
    fill_row(page, 2, 4, [1, 1], "Goblin Mutant")
    fill_row(page, 3, 20, [1, 2], "Mountain")
    fill_row(page, 4, 4, ["", 1], "Mana Vault")
    if not scripts:
        press(page, "Calculate")
    expect_answer(page, "22.43%")
    expect(page.locator("#other")).to_have_text("31")

    fresh = visit(page.url, java_script_enabled=scripts)
    expect_answer(fresh, "22.43%")
    press(fresh, "Remove hand B")
    press(fresh, "Remove row 1")
    expect(fresh.get_by_label("Card, row 1", exact=True)).to_have_value("Goblin Mutant")
    expect(fresh.get_by_label("Have, row 2", exact=True)).to_have_value("20")


@pytest.mark.parametrize(
    ("path", "label", "value"),
    [
        ("/union", "Have, row 2", "3"),
        ("/sligh", "1-drops", "13"),
        ("/lands", "Lands", "20"),
        ("/opening-hand", "Lands", "12"),
        ("/sources", "Lands", "20"),
        ("/deck", "Your decklist", QUICK_LIST),
    ],
)
def test_an_edit_changes_the_answer_and_the_link(visit, path, label, value):
    page = visit(path)
    before = page.locator("#result").inner_text()
    page.get_by_label(label, exact=True).first.fill(value)
    expect(page.locator("#result")).not_to_have_text(before)
    finished(page)
    expect_answer(visit(page.url), page.locator("#result").inner_text())


def test_an_example_opens_in_the_form(visit):
    page = visit("/examples")
    page.get_by_role("link", name="72.03%").click()
    page.get_by_label("Have, row 1", exact=True).fill("2")
    page.get_by_label("Have, row 2", exact=True).fill("2")
    expect_answer(page, "95.96%")


def test_bad_input_keeps_the_text_the_focus_and_the_place(visit):
    page = visit(TWO_HANDS)
    field = page.get_by_label("Have, row 4", exact=True)
    field.click()
    top = field.bounding_box()["y"]
    field.press("End")
    field.press("q")
    expect(page.locator("#error")).to_contain_text("“20q” is not a whole number")
    expect(page.locator("#result")).to_have_count(0)
    expect(field).to_be_focused()
    assert field.bounding_box()["y"] == top
    field.press("Backspace")
    expect_answer(page, "22.43%")


def test_a_slow_reply_neither_passes_for_new_nor_undoes_typing(visit):
    page, held = visit(TWO_HANDS), []
    page.route("**/odds/", lambda route: held.append(route), times=1)
    with page.expect_request("**/odds/"):
        page.get_by_label("Have, row 2", exact=True).fill("9")
    expect(page.locator("main")).to_have_attribute("data-stale", "waiting")
    page.get_by_label("Have, row 2", exact=True).fill("3")
    page.get_by_label("Deck size").focus()
    held[0].continue_()
    expect_answer(page, "19.16%")
    expect(page.get_by_label("Have, row 2", exact=True)).to_have_value("3")


def test_typing_before_the_script_arrives_is_answered(visit):
    page, held = visit("/help"), []
    page.route("**/tool.js", lambda route: held.append(route))
    with page.expect_request("**/tool.js"):
        page.goto(page.url.removesuffix("/help") + TWO_HANDS, wait_until="commit")
    page.get_by_label("Have, row 2", exact=True).fill("3")
    held[0].continue_()
    expect_answer(page, "19.16%")


def test_a_lost_connection_is_shown(visit):
    page = visit("/", expected_error="")
    page.context.set_offline(True)
    page.get_by_label("Deck size").fill("61")
    expect(page.get_by_role("alert")).to_contain_text("not up to date")
    page.context.set_offline(False)
    page.get_by_label("Deck size").press("Enter")
    settled(page)
    expect(page.locator("#answer")).to_contain_text("61-card")


def test_back_forward_and_recent_calculations(visit):
    page = visit(TWO_HANDS)
    page.get_by_label("Have, row 2", exact=True).fill("3")
    expect_answer(page, "19.16%")
    page.go_back()
    expect_answer(page, "22.43%")
    expect(page.get_by_label("Have, row 2", exact=True)).to_have_value("4")
    unfold(page, "Your recent calculations")
    expect(page.locator("#recent")).to_contain_text("19.16%")
    page.go_forward()
    expect_answer(page, "19.16%")


def test_a_file_is_read_and_an_unknown_card_corrected(visit):
    page = visit("/deck?decklist=36+Shock%0A24+Mountain&effects=no&v=2")
    data = "4 Lightening Bolt\r\n20 Mountain\r\n36 Lórien Revealed".encode("utf-16")
    page.locator("#file").set_input_files({"name": "deck.txt", "mimeType": "text/plain", "buffer": data})
    expect(page.get_by_label("Your decklist")).to_have_value("4 Lightening Bolt\n20 Mountain\n36 Lórien Revealed")
    press(page, "Lightning Bolt")
    expect(page.locator("#spells")).to_contain_text("Lightning Bolt")


def test_a_pasted_pokemon_list_asks_for_its_basics(visit):
    page = visit("/")
    unfold(page, "Paste a decklist")
    page.get_by_label("Decklist", exact=True).fill(
        "Pokémon: 1\n4 Dreepy TWM 128\n\nEnergy: 1\n56 Basic {P} Energy SVE 5"
    )
    press(page, "Use this list for the rows")
    expect(page.locator("#refusal")).to_contain_text("Basic")
    page.get_by_label("Basic Pokémon").first.check()
    expect_answer(page, "100%")
    expect(page.locator("#redeal")).to_contain_text("60.05%")


def test_a_chart_reads_out_its_values(visit):
    page = visit(TWO_HANDS)
    page.locator(".chart").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".readout")).to_have_text("Cards seen: 9 · Turn: 2 · Chance: 22.43%")
