"""A seeded search for requests that take far more time than the steps that they are charged, or too much memory.

Each seed sends a large request to one route or page, and opens the page that its reply links to. Each seed has a
process of its own, so this needs Linux. `python -m benchmarks.overruns FIRST LAST` tries other seeds, and
`python -m benchmarks.overruns SEED` shows one request and where its time goes.
"""

import cProfile
import json
import multiprocessing
import pstats
import resource
import sys
import time
from collections.abc import Iterable, Iterator
from functools import cache
from html.parser import HTMLParser
from typing import Any, NamedTuple

from flask import Flask, g

from benchmarks.large_requests import LargeRequests
from benchmarks.questions import REQUESTS
from deckodds.web import create_app
from deckodds.web.hosting.settings import Settings

SEEDS = range(300)

_TIMES_THE_USUAL = 3
_FREE_STEPS = 150_000
"""For reading a large request and writing its reply."""
_MOST_MEGABYTES = 300


class Request(NamedTuple):
    method: str
    path: str
    body: dict[str, Any]
    """Arguments for the test client."""


class Outcome(NamedTuple):
    seed: int
    route: str
    status: int
    seconds: float
    steps: int
    megabytes: int
    """That the process grew by."""


class _Form(HTMLParser):
    """A page's fields that are typed in. Its choices are left at their defaults."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        is_typed = tag in ("input", "textarea") and given.get("type") not in ("file", "checkbox", "radio")
        if is_typed and (name := given.get("name")):
            self.fields[name] = given.get("value") or ""


class _Site:
    def __init__(self) -> None:
        self._app: Flask = create_app(Settings(request_log=False))
        self._app.teardown_request(self._note_budget)
        self._client = self._app.test_client()
        self._budget: Any = None
        document = self._client.get("/api/openapi.json").get_json()
        self._schemas = document["components"]["schemas"]
        self._bodies = {
            path: methods["post"]["requestBody"]["content"]["application/json"]["schema"]
            for path, methods in document["paths"].items()
            if "post" in methods
        }
        posted = sorted(rule.rule for rule in self._app.url_map.iter_rules() if "POST" in (rule.methods or ()))
        self._forms = {
            path: _Form(self._client.get(path).text).fields for path in posted if not path.startswith("/api/")
        }
        # Questions are the widest way in, so the calculator has the most turns.
        self._routes = [*self._bodies, *self._forms, "/rpc", *["/api/v1/odds"] * 8, *["/api/v1/sweep"] * 2]
        self._load_libraries()

    def _note_budget(self, _: BaseException | None) -> None:
        self._budget = g.get("budget")

    def _load_libraries(self) -> None:
        rows = [{"have": 20, "card": "Island"}, {"have": 4, "card": "Opt"}]
        for effects in (False, True):
            question = {"deck": rows, "question": "Land + [Opt or Land]", "method": "simulate", "effects": effects}
            self._client.post("/api/v1/odds", json=question)

    def request(self, seed: int) -> Request:
        path, maker = self._routes[seed % len(self._routes)], LargeRequests(seed, self._schemas)
        if path == "/rpc":
            return Request("GET", f"/rpc?{maker.rpc_query()}", {})
        if path in self._forms:
            return Request("POST", path, {"data": maker.form(self._forms[path]), "follow_redirects": True})
        return Request("POST", path, {"json": maker.body(self._bodies[path])})

    def visit(self, seed: int, request: Request) -> list[Outcome]:
        """The request, and then the page that its reply links to."""
        memory, start = _peak_megabytes(), time.process_time()
        response = self._client.open(request.path, method=request.method, buffered=True, **request.body)
        seconds, steps = time.process_time() - start, self._budget.spent if self._budget else 0
        route = f"{request.method} {request.path.partition('?')[0]}"
        found = [Outcome(seed, route, response.status_code, seconds, steps, _peak_megabytes() - memory)]
        if response.is_json and (link := response.get_json().get("permalink")):
            found += self.visit(seed, Request("GET", link, {}))
        return found

    def seconds_a_step(self) -> float:
        """On this machine, for a count that the budget's charges were fitted to."""
        usual = Request("POST", "/api/v1/odds", {"json": REQUESTS["tron-best-mulligans"]})
        return min(first.seconds / first.steps for first, *_ in (self.visit(0, usual) for _ in range(5)))


@cache
def _site() -> _Site:
    return _Site()


def _peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def _try_seed(seed: int) -> list[Outcome]:
    return _site().visit(seed, _site().request(seed))


def search(seeds: Iterable[int]) -> Iterator[tuple[Outcome, bool]]:
    """Each outcome, and whether it is an overrun or a crash."""
    allowed = _TIMES_THE_USUAL * max(1e-6, _site().seconds_a_step())
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        for outcomes in pool.imap(_try_seed, seeds):
            for outcome in outcomes:
                too_slow = outcome.seconds > allowed * (outcome.steps + _FREE_STEPS)
                yield outcome, too_slow or outcome.megabytes > _MOST_MEGABYTES or outcome.status == 500


def report(seeds: Iterable[int] = SEEDS) -> bool:
    """Print the overruns. True if there are none."""
    print("\n| Seed | Request | Status | CPU time | Steps | Memory |\n|---|---|---|---|---|---|")
    tried = answered = overruns = 0
    for (seed, route, status, seconds, steps, megabytes), is_overrun in search(seeds):
        tried, answered, overruns = tried + 1, answered + (status == 200), overruns + is_overrun
        if is_overrun:
            print(f"| {seed} | {route} | {status} | {seconds:.1f} s | {steps:,} | {megabytes} MB |", flush=True)
    print(f"\n{tried} large requests, {answered} of them answered: {overruns} far past their steps or memory.")
    return not overruns


def _explain(seed: int) -> None:
    request = _site().request(seed)
    shown = request.body.get("json") or request.body.get("data") or {}
    print(request.method, request.path[:200], *(f"\n{name}: {json.dumps(shown[name])[:200]}" for name in shown))
    with cProfile.Profile() as profile:
        print(*_site().visit(seed, request), sep="\n")
    pstats.Stats(profile).sort_stats("cumulative").print_stats("deckodds", 30)


if __name__ == "__main__":
    first, *last = map(int, sys.argv[1:])
    if last:
        report(range(first, last[0] + 1))
    else:
        _explain(first)
