"""Sharing and uploads, which lean on the browser most, in Firefox too. Playwright cannot drive a stock Firefox."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.reading import TWO_HANDS

BY_LANDS = "/deck?decklist=36+Shock%0A24+Mountain&effects=no&v=2"


@pytest.fixture(scope="module")
def firefox():
    browser, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and driver):
        reason = "no Firefox: install it and geckodriver"
        pytest.fail(reason) if os.environ.get("REQUIRE_FIREFOX") else pytest.skip(reason)
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        yield firefox


def wait_for(firefox, element_id, text):
    wait = WebDriverWait(firefox, 20, 0.1, [StaleElementReferenceException])
    wait.until(lambda _: text in firefox.find_element(By.ID, element_id).get_property("textContent"))


def type_over(field, *keys):
    field.send_keys(Keys.CONTROL, "a")
    field.send_keys(*keys)


def test_a_copied_link_opens_the_answer_just_typed(firefox, site):
    firefox.get(site + TWO_HANDS)
    type_over(firefox.find_element(By.ID, "rows.1.have"), "3")
    firefox.find_element(By.ID, "copy-link").click()
    wait_for(firefox, "announcement", "Copied")
    firefox.get(site + BY_LANDS)
    firefox.find_element(By.CSS_SELECTOR, "#list > summary").click()
    box = firefox.find_element(By.ID, "decklist")
    type_over(box, Keys.CONTROL, "v")
    firefox.get(box.get_property("value"))
    wait_for(firefox, "result", "19.16%")


def test_a_file_is_read_bad_ones_are_not_and_the_list_is_handed_on(firefox, site, tmp_path):
    files = {"good": "36 Lórien Revealed\r\n24 Island".encode("utf-16"), "empty": b"", "huge": b"4 Opt\n" * 800_000}
    said = {"good": ("reading", "36 Lórien Revealed"), "empty": ("error", "empty"), "huge": ("too-large", "4 MB")}
    firefox.get(site + BY_LANDS)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        firefox.find_element(By.ID, "file").send_keys(str(tmp_path / name))
        wait_for(firefox, *said[name])
        assert firefox.find_element(By.ID, "decklist").get_property("value") == "36 Lórien Revealed\n24 Island"
    firefox.find_element(By.ID, "ask").click()
    wait_for(firefox, "main", "Your rows amount to")
    assert firefox.find_element(By.ID, "rows.1.card").get_property("value") == "Lórien Revealed"
