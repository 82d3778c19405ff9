"""Lanes, the backstop and the limit on a reply, with views that stand in for tools."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from flask import Response, stream_with_context

from deckodds import limits
from deckodds.errors import DeckoddsError
from deckodds.web import create_app
from deckodds.web.hosting.admission import request_budget
from deckodds.web.hosting.lanes import THREADS, Visit
from deckodds.web.hosting.settings import Settings
from deckodds.web.pages import PAGES
from tests.web.reading import JSON, TOOLS, Html
from tests.web.test_backstop import burn

ROOT = Path(__file__).parents[2]
LIGHT = "/?row=4:1:Ace&deck_size=60&v=1"
HEAVY = "/?row=500:250:Ax&row=500:250:Bx&row=500:250:Cx&deck_size=2000&upto=1000&v=1"
LIVE = {"HX-Request": "true"}
SOMEONE = object()


def wait_until(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def app():
    app = create_app(Settings(request_log=False))
    yield app
    assert [len(lane) for lane in app.extensions["lanes"]] == [0, 0, 0]
    assert app.extensions["crowds"].followers == 0


@pytest.fixture
def lanes(app):
    return app.extensions["lanes"]


@pytest.fixture
def full(lanes):
    lanes.heavy.places = lanes.long.places = 0


def test_work_that_gives_way_lets_a_waiting_request_go_first(lanes):
    patient, other, order = Visit(lanes, bool, gives_way=True), Visit(lanes, bool), []

    def work():
        other.take(is_long=True)
        order.append("other")
        other.give_up()

    patient.take(is_long=True)
    with ThreadPoolExecutor() as pool:
        pool.submit(work)
        wait_until(lambda: len(lanes.long) == 2)
        patient.take(is_long=True)
        order.append("patient")
        patient.give_up()
    assert order == ["other", "patient"]


def test_heavy_requests_wait_while_light_ones_go_ahead(app, lanes):
    lanes.heavy.join(SOMEONE)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(app.test_client().get, HEAVY, headers=JSON)
        wait_until(lambda: len(lanes.heavy) == 2)
        assert app.test_client().get(LIGHT).status_code == 200
        assert not waiting.done()
        lanes.heavy.leave(SOMEONE)
        assert waiting.result().status_code == 200


def test_a_wait_that_is_too_long_ends_in_busy(client, lanes):
    lanes.heavy.most_wait_seconds = 0
    lanes.heavy.join(SOMEONE)
    response = client.get(HEAVY, headers=JSON)
    lanes.heavy.leave(SOMEONE)
    assert (response.status_code, response.json["error"]["code"]) == (503, "busy")
    assert response.headers["Retry-After"] == "5"


def test_long_work_moves_to_its_own_lane_and_holds_up_nobody(app, lanes):
    may_end = threading.Event()

    @app.route("/long")
    def long_work():
        request_budget().spend(100_000)
        request_budget().allow_long_work()
        request_budget().spend(limits.WORK_STEPS)
        may_end.wait(30)
        return "done"

    with ThreadPoolExecutor() as pool:
        working = pool.submit(app.test_client().get, "/long")
        wait_until(lambda: len(lanes.long) == 1)
        assert app.test_client().get(HEAVY, headers=JSON).status_code == 200
        assert not working.done()
        may_end.set()
        assert working.result().text == "done"


def test_a_request_that_waits_for_the_compiler_lets_others_work(app, lanes):
    @app.route("/compiles")
    def compiles():
        request_budget().spend(100_000)
        with request_budget().waiting():
            meanwhile = len(lanes.heavy)
        request_budget().spend(1)
        return [meanwhile, len(lanes.heavy)]

    assert app.test_client().get("/compiles").json == [0, 1]


def test_only_so_many_wait_for_the_compiler_and_the_health_check_finds_a_thread(app, lanes):
    is_compiled = threading.Event()

    @app.route("/compiles/<int:number>")
    def compiles(number):
        with request_budget().waiting():
            return {"is_compiled": is_compiled.wait(30)}

    with ThreadPoolExecutor(THREADS) as server:
        crowd = [server.submit(app.test_client().get, f"/compiles/{n}", headers=JSON) for n in range(2 * THREADS)]
        assert server.submit(app.test_client().get, "/healthz").result(20).status_code == 200
        wait_until(lambda: sum(not each.done() for each in crowd) == lanes.compiler.places)
        is_compiled.set()
    assert Counter(each.result().status_code for each in crowd) == {200: 6, 503: 2 * THREADS - 6}


def test_a_link_to_long_work_is_turned_away_before_its_stream_begins(client, lanes):
    lanes.long.places = 0
    response = client.get("/deck?decklist=26+Island%0A34+Dissolve&v=2", headers={"Accept": "text/html"})
    assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
    assert '<noscript><meta http-equiv="refresh" content="5"></noscript>' in response.text
    assert Html(response).form["decklist"] == "26 Island\n34 Dissolve"


def test_a_page_whose_wait_ends_after_its_stream_began_still_tries_again(client, lanes):
    lanes.long.most_wait_seconds = 0
    lanes.long.join(SOMEONE)
    response = client.get("/deck?decklist=27+Island%0A33+Dissolve&v=2", headers={"Accept": "text/html"}, buffered=True)
    lanes.long.leave(SOMEONE)
    assert response.status_code == 200
    assert 'data-retry-after="5"' in response.text


def test_a_busy_server_sends_no_report_with_parts_left_out(client, full):
    request = {"decklist": (ROOT / "benchmarks/decks/five-colours.txt").read_text("utf-8")}
    assert client.post("/api/v1/deck/report", json=request).status_code == 503


@pytest.mark.parametrize(("headers", "kind"), [({}, "text/html"), (LIVE, "application/json")])
def test_a_view_cannot_swallow_busy(app, full, headers, kind):
    @app.route("/swallows")
    def swallows():
        with suppress(DeckoddsError):
            request_budget().spend(100_000)
        return "<p>Half a page"

    response = app.test_client().get("/swallows", headers=headers)
    assert (response.status_code, response.mimetype) == (503, kind)


def test_a_busy_page_keeps_what_was_typed(client, full):
    response = client.get(HEAVY)
    assert response.status_code == 503
    assert 'value="Ax"' in response.text
    assert "busy with other hard questions" in response.text


def test_the_backstop_stops_a_view_and_frees_its_lane(app, monkeypatch):
    monkeypatch.setattr(limits, "CPU_SECONDS_PER_MILLION_STEPS", 0.05)

    @app.route("/endless")
    def endless():
        request_budget().spend(100_000)
        while True:
            pass

    response = app.test_client().get("/endless", headers=JSON)
    assert (response.status_code, response.json["error"]["code"]) == (422, "too_complex")


def test_a_reply_has_a_limit(client, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_BYTES", 5_000)
    assert client.get(LIGHT, headers=JSON).status_code == 200
    response = client.get(LIGHT)
    assert response.status_code == 422
    assert "The answer would be over" in response.text


@pytest.fixture
def streams(app):
    """A route whose parts are each what `streams.part` returns."""

    @app.route("/stream")
    def stream():
        budget = request_budget()
        budget.allow_long_work()

        def parts():
            while True:
                budget.spend(100_000)
                yield stream.part()

        return Response(stream_with_context(parts()))

    return stream


def test_a_stream_comes_part_by_part_and_keeps_its_lane_until_it_is_closed(client, lanes, streams):
    streams.part = lambda: "progress " * 100
    with client.get("/stream", headers={"Accept-Encoding": "gzip, br, zstd"}) as response:
        assert next(response.response).startswith(b"progress")
        assert len(lanes.long) == 1
    assert len(lanes.long) == 0


def test_the_backstop_adds_up_the_parts_of_a_stream(client, streams, monkeypatch):
    monkeypatch.setattr(limits, "CPU_SECONDS_PER_MILLION_STEPS", 0.01)
    streams.part = lambda: burn(0.05)
    with pytest.raises(DeckoddsError, match="longer than one request may"):
        client.get("/stream").get_data()


def test_a_stream_has_the_limit_on_size(client, streams):
    streams.part = lambda: "x" * (limits.REPLY_BYTES // 3)
    with pytest.raises(DeckoddsError, match="would be over"):
        client.get("/stream").get_data()


@pytest.mark.parametrize("path", TOOLS)
def test_a_page_that_is_turned_away_among_its_charts_is_busy_and_keeps_its_form(client, monkeypatch, full, path):
    kind = next(kind for kind in PAGES if kind.path == path)
    monkeypatch.setattr(kind, "elaborate", lambda page: page.budget.spend(100_000))
    response = client.get(path)
    assert response.status_code == 503
    assert 'id="tool"' in response.text
