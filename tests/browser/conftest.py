import os
import shutil
import threading
import time
from collections import defaultdict
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug import Response
from werkzeug.serving import make_server

from deckodds.engine.sampling.loading import compiled_games
from deckodds.web import create_app
from deckodds.web.hosting.settings import Settings

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
SLOW_SECONDS = 0.6

# The report asks for its advice last. That request is left unanswered, so that the server does not search.
NO_ADVICE = """const send = fetch;
window.fetch = (address, request) => request?.headers?.["X-Long-Work"] !== "last" ? send(address, request)
  : new Promise((_, reject) => request.signal.addEventListener("abort", () => reject(request.signal.reason)))"""

BLANK = Response('<link rel="icon" href="data:,">', mimetype="text/html")

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site():
    """The site lives under a prefix, so that every test also shows that links and scripts honour one."""
    # A first compile takes longer than a page is given to load.
    compiled_games()
    app = create_app(Settings(request_log=False, url_prefix="/odds"))

    def slow_on_request(environ, start_response):
        if environ["PATH_INFO"] == "/blank":
            return BLANK(environ, start_response)
        if "HTTP_X_SLOW" in environ and "/static/" not in environ["PATH_INFO"]:
            time.sleep(SLOW_SECONDS)
        return app(environ, start_response)

    server = make_server("127.0.0.1", 0, slow_on_request, threaded=True)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield f"http://127.0.0.1:{server.port}/odds"
    server.shutdown()
    thread.join()
    server.server_close()


@pytest.fixture(scope="package")
def browser():
    # The headless shell leaves out the browser's own interface, and takes a quarter less CPU time.
    names = (os.environ.get("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, (shutil.which(name) for name in names if name)), None)
    if path is None:
        reason = "no Chromium: install it, or set CHROMIUM to its path"
        pytest.fail(reason) if os.environ.get("REQUIRE_BROWSER") else pytest.skip(reason)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()


@pytest.fixture(scope="module", autouse=True)
def _few_games(few_games):
    """The server runs in this process, so its games are few too."""


@pytest.fixture(scope="package")
def spare_pages(browser):
    """By whether they run scripts and ask for advice. A new profile costs more than most tests do."""
    return defaultdict(list)


def new_page(browser, scripts, advice):
    context = browser.new_context(java_script_enabled=scripts, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(45_000)
    if not advice:
        context.add_init_script(NO_ADVICE)
    return context.new_page()


def wipe(page, site):
    """Storage is cleared from a blank page of the same origin, where no script can write to it again."""
    page.unroute_all()
    page.context.set_offline(False)
    page.goto(urljoin(site, "/blank"))
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.mouse.move(0, 0)


@pytest.fixture
def visit(browser, site, spare_pages):
    """Opens a page in a profile of its own, with nothing stored. Any console error or policy violation fails it."""
    opened, errors = [], []

    def visit(
        address,
        viewport=PHONE,
        expected_error=None,
        slow=False,
        advice=False,
        java_script_enabled=True,
        color_scheme="light",
    ):
        def note(message):
            if message.type == "error" and (expected_error is None or expected_error not in message.text):
                errors.append(message.text)

        spares = spare_pages[java_script_enabled, advice]
        page = spares.pop() if spares else new_page(browser, java_script_enabled, advice)
        listeners = {"console": note, "pageerror": lambda error: errors.append(str(error))}
        opened.append((page, listeners, spares))
        for event, listener in listeners.items():
            page.on(event, listener)
        page.set_viewport_size(viewport)
        page.emulate_media(media="null", color_scheme=color_scheme)
        page.set_extra_http_headers({"X-Slow": "yes"} if slow else {})
        page.goto(address if address.startswith("http") else site + address)
        return page

    yield visit
    for page, listeners, spares in opened:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        wipe(page, site)
        spares.append(page)
    assert errors == []
