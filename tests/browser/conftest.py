import os
import shutil
import threading
import time

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from deckodds.engine.sampling.machine_code import compiled_games
from deckodds.web import create_app
from deckodds.web.hosting.settings import Settings

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
SLOW_SECONDS = 0.6

# The report asks for its advice last. That request is left unanswered, so that the server does not search.
NO_ADVICE = """const send = fetch;
window.fetch = (address, request) => request?.headers?.["X-Long-Work"] !== "last" ? send(address, request)
  : new Promise((_, reject) => request.signal.addEventListener("abort", () => reject(request.signal.reason)))"""

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site():
    """The site lives under a prefix, so that every test also shows that links and scripts honour one."""
    # A first compile takes longer than a page is given to load.
    compiled_games()
    app = create_app(Settings(request_log=False, url_prefix="/odds"))

    def slow_on_request(environ, start_response):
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
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, (shutil.which(name) for name in names if name)), None)
    if path is None:
        reason = "no Chromium: install it, or set CHROMIUM to its path"
        pytest.fail(reason) if os.environ.get("REQUIRE_BROWSER") else pytest.skip(reason)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, site):
    """Opens a page in a fresh browser profile. Any console error or policy violation fails the test."""
    contexts, errors = [], []

    def visit(address, viewport=PHONE, expected_error=None, slow=False, advice=False, **options):
        options["extra_http_headers"] = {"X-Slow": "yes"} if slow else {}
        context = browser.new_context(viewport=viewport, permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.set_default_timeout(45_000)
        if not advice:
            context.add_init_script(NO_ADVICE)
        page = context.new_page()

        def note(message):
            if message.type == "error" and (expected_error is None or expected_error not in message.text):
                errors.append(message.text)

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(address if address.startswith("http") else site + address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
