"""What a user does, in the words on the page."""

from playwright.sync_api import expect

import deckodds
from deckodds.language.figures import percent


def settled(page):
    expect(page.locator("main[data-stale]")).to_have_count(0)


def finished(page):
    """Settled, with no long work to come but a report's advice."""
    settled(page)
    expect(page.locator("#progress:not([data-work=last])")).to_have_count(0, timeout=120_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def unfold(page, name):
    page.locator("summary", has_text=name).first.click()


def fill_row(page, row, have, needs, card):
    page.get_by_label(f"Have, row {row}", exact=True).fill(str(have))
    page.get_by_label(f"Card, row {row}", exact=True).fill(card)
    for hand, need in enumerate(needs):
        page.locator(f'[name="rows.{row - 1}.need.{hand}"]').fill(str(need))


def go_to(page, name):
    """A menu item, or a study by its title."""
    item = name if name in ("Calculator", "Deck", "Studies", "Help") else "Studies"
    for place, link in dict.fromkeys([("#pages", item), ("#pages" if item == name else "main", name)]):
        with page.expect_navigation():
            page.locator(place).get_by_role("link", name=link, exact=True).click()
    expect(page.locator("#pages [aria-current]")).to_have_text(item)


def open_tab(page, name):
    with page.expect_navigation():
        page.locator(".tabs").get_by_role("link", name=name, exact=True).click()


def choose_when(page, choice, number=None):
    page.get_by_label("When", exact=True).select_option(choice)
    if number is not None:
        page.get_by_label("Number", exact=True).fill(str(number))


def tap(page, name):
    """Press a button, and do not wait for the reply."""
    page.get_by_role("button", name=name, exact=True).click()


def card_names(page):
    return [field.input_value() for field in page.locator(".row .name input").all()]


def upload(page, data, name="deck.txt"):
    page.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def expect_answer(page, text):
    expect(page.locator("#result")).to_have_text(text)
    settled(page)


def chance(rows, **request):
    deck = [{"have": have, "card": card} for card, have in rows.items()]
    return percent(deckodds.odds(deck=deck, **request).probability)
