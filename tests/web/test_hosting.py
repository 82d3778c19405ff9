import gzip

import pytest

from deckodds.errors import DeckoddsError
from deckodds.web import create_app
from deckodds.web.hosting.settings import Settings
from tests.web.reading import DECK_TABS, JSON, QUICK_TOOLS, Html, submit

LIGHT = "/?row=4:1:Ace&deck_size=60&effects=no&keep=none&v=2"
VISITOR = {"REMOTE_ADDR": "192.0.2.1"}


def client_with(**settings):
    return create_app(Settings(**settings)).test_client()


@pytest.mark.parametrize("path", [*QUICK_TOOLS, *DECK_TABS, "/examples", "/help", "/api/docs", "/nowhere"])
def test_a_page_has_a_strict_policy_and_keeps_to_it(client, path):
    response = client.get(path)
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert "Set-Cookie" not in response.headers
    for tag, attributes in Html(response).tags:
        assert tag != "style"
        assert not [name for name in attributes if name == "style" or name.startswith(("on", "hx-on"))]
        if tag in ("script", "link", "img"):
            asset = client.get(attributes.get("src") or attributes["href"])
            assert asset.headers["Cache-Control"] == "public, max-age=31536000, immutable"


def test_a_file_under_an_old_hash_is_not_kept(client):
    assert client.get("/static/old/theme.css").headers["Cache-Control"] == "no-cache"
    assert client.get("/static/old/../../pyproject.toml").status_code == 404


def test_results_are_compressed_and_have_etags(client):
    plain, packed = client.get(LIGHT), client.get(LIGHT, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == plain.data
    assert packed.headers["Vary"] == "Accept, Accept-Encoding"
    again = {"If-None-Match": packed.headers["ETag"], "Accept-Encoding": "gzip"}
    assert client.get(LIGHT, headers=again).status_code == 304
    assert client.get(LIGHT, headers=again | JSON).status_code == 200


def test_the_rate_limit_spares_loopback_and_health_checks():
    client = client_with(rate_limit="2/hour")
    assert [client.get(LIGHT, environ_base=VISITOR).status_code for _ in range(3)] == [200, 200, 429]
    assert client.get(LIGHT, environ_base=VISITOR, headers=JSON).json["error"]["code"] == "rate_limited"
    assert client.get("/healthz", environ_base=VISITOR).status_code == 200
    assert [client.get(LIGHT).status_code for _ in range(3)] == [200] * 3


@pytest.mark.parametrize(
    ("proxies", "statuses", "origin"), [(0, [200, 429], "http://localhost"), (1, [200, 200], "https://odds.example")]
)
def test_forwarded_headers_count_only_from_trusted_proxies(proxies, statuses, origin):
    client = client_with(rate_limit="1/hour", trusted_proxies=proxies)
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "odds.example"}
    responses = [
        client.get(LIGHT, environ_base=VISITOR, headers=headers | {"X-Forwarded-For": f"198.51.100.{n}"})
        for n in (1, 2)
    ]
    assert [response.status_code for response in responses] == statuses
    assert Html(responses[0]).meta("og:url") == origin + LIGHT


def test_a_prefix_is_in_every_link_whether_or_not_the_proxy_strips_it():
    client = client_with(url_prefix="odds/")
    assert client.get("/lands").text == client.get("/odds/lands").text
    assert all(link.startswith(("/odds/", "#")) for link in Html(client.get("/odds/")).links())
    assert submit(client, "/odds/", {}).location.startswith("/odds/?")
    assert client.get(f"/odds{LIGHT}", headers=JSON).json["permalink"] == f"/odds{LIGHT}"


def test_the_log_has_one_line_a_request_and_no_deck(capsys):
    client = client_with()
    client.get(LIGHT)
    client.get("/a%0Ab")
    lines = [line.split()[1:-1] for line in capsys.readouterr().err.splitlines()]
    assert lines == [["127.0.0.1", "GET", "/", "200"], ["127.0.0.1", "GET", "/a\\nb", "404"]]


@pytest.mark.parametrize(("name", "value"), [("RATE_LIMIT", "lots"), ("URL_PREFIX", "/a b"), ("WORKERS", "0")])
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"DECKODDS_{name}", value)
    with pytest.raises(DeckoddsError, match=f"DECKODDS_{name}={value}"):
        Settings.from_environment()
