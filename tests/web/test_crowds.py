"""Identical requests that overlap share one computation."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import Response, request, stream_with_context

from deckodds.errors import DeckoddsError
from deckodds.web import create_app
from deckodds.web.hosting.admission import request_budget
from deckodds.web.hosting.lanes import FOLLOWERS
from deckodds.web.hosting.settings import Settings
from tests.web.reading import JSON
from tests.web.test_admission import wait_until


class Site:
    """Its one page is long work, which ends when the test says so."""

    def __init__(self):
        self.app, self.may_end, self.runs = create_app(Settings(request_log=False)), threading.Event(), []
        self.crowds = self.app.extensions["crowds"]
        self.app.add_url_rule("/work/<kind>", view_func=self._view, methods=["GET", "POST"])

    def _view(self, kind):
        self.runs.append(request.form.get("deck"))
        request_budget().allow_long_work()
        request_budget().spend(100_000)

        def parts():
            yield "progress, "
            assert self.may_end.wait(30)
            if kind == "refused":
                raise DeckoddsError("bad_input", "No.")
            yield f"answer {request.form.get('deck')}"

        return Response(stream_with_context(parts())) if kind == "streamed" else "".join(parts())

    def ask(self, kind, **options):
        return self.app.test_client().open(f"/work/{kind}", buffered=True, **options)


@pytest.fixture
def site():
    site = Site()
    yield site
    assert (site.crowds.followers, len(site.app.extensions["lanes"].long)) == (0, 0)


@pytest.fixture
def pool():
    with ThreadPoolExecutor(2 * FOLLOWERS) as pool:
        yield pool


@pytest.mark.parametrize(("kind", "status"), [("whole", 200), ("streamed", 200), ("refused", 422)])
def test_twenty_identical_requests_are_worked_out_once(site, pool, kind, status):
    crowd = [pool.submit(site.ask, kind, headers=JSON) for _ in range(20)]
    wait_until(lambda: site.crowds.followers == 19)
    site.may_end.set()
    ((found, text),) = {(each.result().status_code, each.result().text) for each in crowd}
    assert (found, len(site.runs)) == (status, 1)
    assert "No." in text if kind == "refused" else text == "progress, answer None"
    assert site.ask(kind).status_code == status
    assert len(site.runs) == 2


def test_forms_share_by_what_they_hold_whatever_their_boundaries(site, pool):
    form = {"method": "POST", "content_type": "multipart/form-data"}
    decks = ["Elves", "Burn", "Elves", "Elves"]
    crowd = [pool.submit(site.ask, "streamed", data={"deck": deck}, **form) for deck in decks]
    wait_until(lambda: site.crowds.followers == 2)
    site.may_end.set()
    assert [each.result().text for each in crowd] == [f"progress, answer {deck}" for deck in decks]
    assert sorted(site.runs) == ["Burn", "Elves"]


def test_the_others_get_the_whole_reply_when_the_first_leaves(site, pool):
    with site.app.test_client().get("/work/streamed") as first:
        assert next(first.response) == b"progress, "
        late = pool.submit(site.ask, "streamed")
        wait_until(lambda: site.crowds.followers == 1)
        site.may_end.set()
    assert (late.result().text, len(site.runs)) == ("progress, answer None", 1)


def test_a_crowd_beyond_the_places_queues_or_is_told_to_come_back(site, pool):
    places = site.app.extensions["lanes"].long.places
    crowd = [pool.submit(site.ask, "whole", headers=JSON) for _ in range(FOLLOWERS + places + 5)]
    wait_until(lambda: sum(each.done() for each in crowd) == 5)
    site.may_end.set()
    assert Counter(each.result().status_code for each in crowd) == {200: FOLLOWERS + places, 503: 5}
