import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP


@pytest.mark.parametrize(
    ("path", "kind", "reply"),
    [
        ("/api/v1/deck", "application/json", '"deck_size": 60'),
        ("/api/v1/deck", "text/plain", '"deck_size": 60'),
        ("/rpc", None, '"fraction": "38962/97527"'),
    ],
)
def test_a_route_can_be_tried_as_it_is_offered(visit, path, kind, reply):
    page = visit("/api/docs", DESKTOP)
    route = page.locator(".opblock", has=page.locator(f'[data-path="{path}"]'))
    route.locator(".opblock-summary-control").click()
    if kind:
        route.get_by_label("Request content type").select_option(kind)
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text(reply)
