"""Six things that players come to do, on a phone-sized screen."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.actions import chance, choose_when, expect_answer, fill_row, finished, go_to, press, settled, unfold
from tests.web.reading import TWO_HANDS

COMMANDER_LIST = (Path(__file__).parents[2] / "benchmarks/decks/three-colours.txt").read_text("utf-8")


def tab_to(page, element_id):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == element_id:
            return
    raise AssertionError(f"Tab never reached {element_id}")


def type_across(page, *texts):
    for text in texts:
        page.keyboard.type(text)
        page.keyboard.press("Tab")


def test_is_24_lands_enough_by_keyboard_alone(visit):
    page = visit("/")
    tab_to(page, "clear")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Have, row 1", exact=True)).to_be_focused()
    type_across(page, "24", "4", "Land")
    tab_to(page, "unit")
    type_across(page, "B", "4")
    expect_answer(page, "63.18%")
    expect(page.locator("#answer")).to_be_in_viewport(ratio=1)
    expect(page.locator("#announcement")).to_contain_text("63.18%")
    expect(page.locator("#copies")).to_contain_text("67.54%")


def test_either_combo_with_tutors(visit):
    page = visit("/")
    press(page, "Start afresh")
    press(page, "Or another hand")
    rows = {"Kiki": 4, "Exarch": 4, "Heliod": 3, "Ballista": 3, "Tutor": 4}
    for number, (name, needs) in enumerate(zip(rows, [[1], [1], ["", 1], ["", 1], []], strict=True), 1):
        if number > 3:
            press(page, "Add a row")
        fill_row(page, number, rows[name], needs, name)
    unfold(page, "More on row 5")
    page.get_by_role("checkbox", name="A tutor").check()
    choose_when(page, "turn", 3)
    question = "[Kiki or Tutor] + [Exarch or Tutor] or [Heliod or Tutor] + [Ballista or Tutor]"
    expect_answer(page, chance(rows, deck_size=60, turn=3, question=question))
    expect(page.locator("#amounts code")).to_have_text(question)
    expect(page.locator("#each-hand li")).to_have_count(2)


def test_hardest_spells_of_a_commander_list_then_a_question_about_it(visit, monkeypatch):
    # With few games the budget would stretch to weighing every card, at each keystroke.
    monkeypatch.setattr("deckodds.tools.calculator.playing._SHARE_FOR_CARDS", 0.02)
    page = visit("/")
    go_to(page, "Deck")
    page.get_by_label("Your decklist").fill(COMMANDER_LIST)
    expect(page.locator("#reading")).to_contain_text("99 cards in the library")
    finished(page)
    expect(page.locator("#answer")).to_contain_text("in play by turn")
    expect(page.locator("#when .by-turn")).to_contain_text(page.locator("#result").inner_text())
    expect(page.get_by_role("group", name="Spells in trouble")).to_be_visible()

    page.get_by_role("button", name="Ask a question about this deck").click()
    page.get_by_label("Find a row").fill("sol r")
    expect(page.locator(".row:has([list]):visible")).to_have_count(1)
    unfold(page, "Ask in words")
    page.get_by_label("Ask in words").press_sequentially("Sol R")
    press(page, "Sol Ring")
    # The report was played, so its question is too: draws and tutors lift it from the 10.10% of ten cards.
    expect(page.locator("#result")).to_contain_text("about")
    assert float(page.locator("#result").inner_text().split()[-1][:-1]) > 11


def test_how_far_to_mulligan_and_whether_to_keep(visit):
    page = visit("/?row=4:1:Leyline&deck_size=60&v=1")
    expect_answer(page, "39.95%")
    unfold(page, "Mulligans")
    page.get_by_label("Mulligans", exact=True).select_option("best")
    expect_answer(page, "78.35%")
    expect(page.locator("#answer")).to_contain_text("London mulligans down to 5")
    expect(page.locator("#strategy")).to_contain_text("Keep at least 1 Leyline")
    for place in range(1, 8):
        page.get_by_label(f"Card {place} of your hand").select_option("other")
    expect(page.locator("#verdict")).to_contain_text("Mulligan. If you keep: 0%. If you mulligan: 63.94%.")
    page.get_by_label("Card 1 of your hand").select_option("Leyline")
    page.get_by_label("Mulligans taken").fill("2")
    expect(page.locator("#verdict")).to_contain_text("Keep. If you keep: 100%, with 2 other on the bottom.")
    settled(page)
    press(page, "Deal me a hand")
    dealt = [page.get_by_label(f"Card {place} of your hand").input_value() for place in range(1, 8)]
    assert "".join(f"&hand={card}" for card in dealt) in page.url


def test_sixteen_or_seventeen_lands_in_best_of_one(visit):
    page = visit("/")
    go_to(page, "Will I have the mana?")
    page.get_by_label("Deck size").fill("40")
    page.get_by_label("Lands", exact=True).fill("16")
    unfold(page, "Arena best-of-one")
    page.get_by_label("Arena best-of-one").select_option("arena")
    sixteen, seventeen = (
        chance({"Land": n}, deck_size=40, turn=4, question="4 Land", smoother="arena") for n in (16, 17)
    )
    expect_answer(page, sixteen)
    expect(page.locator("#comparison tr", has=page.get_by_role("rowheader", name="17"))).to_contain_text(seventeen)
    go_to(page, "How many sources of a colour?")
    expect(page.get_by_label("Lands", exact=True)).to_have_value("16")


def test_a_friend_changes_one_number_and_sends_it_back(visit):
    mine = visit(TWO_HANDS)
    mine.get_by_role("button", name="Copy link").click()
    expect(mine.get_by_role("button", name="Copied")).to_be_visible()
    theirs = visit(mine.evaluate("navigator.clipboard.readText()"))
    expect_answer(theirs, "22.43%")
    theirs.get_by_label("Have, row 2", exact=True).fill("3")
    theirs.get_by_role("button", name="Copy as text").click()
    expect(theirs.get_by_role("button", name="Copied")).to_be_visible()
    post = theirs.evaluate("navigator.clipboard.readText()")
    assert "19.16%" in post
    assert post.endswith(theirs.url)
    mine.goto(post.split()[-1])
    expect_answer(mine, "19.16%")
