import re
from urllib.parse import quote_plus

import pytest
from playwright.sync_api import expect

from tests.browser.actions import finished, press, settled, unfold
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.test_access import audit

LIST = (
    "Commander\n1 Krenko, Mob Boss\n\nDeck\n35 Mountain\n1 Sol Ring\n8 Mind Stone\n1 Blasphemous Act\n4 Shock\n"
    "50 Hill Giant"
)
LINK = f"/deck?decklist={quote_plus(LIST)}&effects=yes&v=2"


def mean_turn(page):
    return float(re.search(r"On average turn ([0-9.]+)", page.locator("#when").inner_text())[1])


def row(page, name):
    return page.locator("#spells tr", has=page.get_by_role("button", name=f"Adjust {name}", exact=True))


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_pasted_list_folds_away_and_its_played_figures_follow(visit, viewport):
    page = visit("/deck", viewport, slow=True)
    page.get_by_label("Your decklist").fill(f"{23 + viewport['width'] % 3} Swamp\n36 Murder")
    expect(page.locator("#result")).to_have_text("Working…")
    expect(page.locator("#progress")).to_be_in_viewport()
    finished(page)
    expect(page.locator("#answer")).to_contain_text("3 mana in your colours by turn 3")
    expect(page.get_by_label("Your decklist")).to_be_hidden()
    for answer in ("#when", "#keeping", "#advice"):
        expect(page.locator(answer)).to_be_in_viewport(ratio=1)
    page.get_by_role("switch", name="Play the cards").click()
    expect(page.locator("#answer")).to_contain_text("lands alone")


def test_a_played_report_is_a_few_screens_long_on_a_phone(visit):
    page = visit(LINK)
    expect(page.locator("#spells")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollHeight") < 4 * PHONE["height"]


def test_a_list_that_is_typed_stays_open(visit):
    page = visit("/deck")
    page.get_by_label("Your decklist").press("Control+End")
    page.keyboard.type("\n1 Shock")
    expect(page.locator("#reading")).to_contain_text("1 Shock")
    settled(page)
    expect(page.get_by_label("Your decklist")).to_be_focused()


@pytest.mark.parametrize("scripts", [True, False])
def test_spells_are_sorted_and_corrected_on_their_rows(visit, scripts):
    page = visit(LINK.replace("effects=yes", "effects=no"), java_script_enabled=scripts)
    press(page, "Turn")
    expect(page.locator("#spells [aria-sort=ascending]")).to_have_text("Turn")
    press(page, "Turn")
    expect(page.locator("#spells tbody tr").first).to_contain_text("Blasphemous Act")
    row(page, "Blasphemous Act").get_by_role("button", name="Adjust").click()
    page.get_by_label("Real cost").fill("3R")
    press(page, "Done")
    expect(row(page, "Blasphemous Act").locator(".chief")).to_have_text(
        row(page, "Hill Giant").locator(".chief").inner_text()
    )
    row(page, "Shock").get_by_role("button", name="Adjust").click()
    page.locator("#editor").get_by_label("Leave it out").check()
    press(page, "Done")
    expect(row(page, "Shock")).to_contain_text("left out")


def test_a_card_s_steps_are_corrected_where_they_are_described(visit):
    page = visit(LINK)
    before = mean_turn(page)
    unfold(page, "What we understood")
    page.locator("#understood").get_by_role("button", name="Adjust Mind Stone").click()
    page.locator("#editor").get_by_label("What it does").select_option("nothing")
    expect(page.locator("#understood li", has_text="Mind Stone")).to_contain_text("Does nothing.")
    finished(page)
    assert mean_turn(page) > before + 0.2
    press(page, "Back to as printed")
    finished(page)
    assert mean_turn(page) == before


def test_a_game_is_stepped_through_and_a_hand_is_picked(visit):
    page = visit(LINK)
    unfold(page, "One of the games")
    press(page, "Next turn")
    press(page, "Next turn")
    expect(page.locator(".turn:visible h2")).to_have_text("Turn 2")
    press(page, "Pick my own hand")
    for place, card in enumerate(["Mountain", "Mountain", "Sol Ring", *["Hill Giant"] * 4], 1):
        page.get_by_label(f"Card {place} of your hand").select_option(card)
    settled(page)
    expect(page.locator("#verdict")).to_contain_text("Keep. This hand gets there on turn 2.00")
    expect(page.locator(".turn:visible h2")).to_have_text("Turn 2")


@pytest.mark.full_effort("players", "casts")
def test_a_played_row_opens_its_question(visit):
    page = visit(LINK)
    unfold(page, "Every spell")
    played = float(row(page, "Krenko, Mob Boss").locator(".chief").inner_text().strip()[:-1])
    page.get_by_role("button", name="Krenko, Mob Boss", exact=True).click()
    expect(page.get_by_label("Ask in words")).to_have_value("pay for Krenko, Mob Boss by turn 4")
    assert float(page.locator("#result").inner_text().split()[-1].strip("≈%")) == pytest.approx(played, abs=1)


@pytest.mark.parametrize(
    ("path", "width", "theme"),
    [
        (LINK.replace("&v=2", "&editing=spell:Sol+Ring&sort=turn&v=2"), 320, "light"),
        (LINK.replace("&v=2", f"&editing=card:Sol+Ring{'&hand=Mountain' * 7}&v=2"), 1280, "dark"),
        ("/deck?decklist=4+Ace%0A46+Deuce&game=one-piece&v=1", 320, "dark"),
    ],
    ids=["spell", "card", "other-game"],
)
def test_no_violation_and_no_sideways_scroll(visit, path, width, theme):
    audit(visit(path, {"width": width, "height": 800}, color_scheme=theme))
