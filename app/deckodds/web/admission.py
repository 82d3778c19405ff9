"""Who gets to work: a rate limit for each address, and one heavy request at a time in each process."""

import gc
import ipaddress
import threading
from functools import lru_cache

from flask import Flask, abort, current_app, g, request
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.web.settings import Settings

THREADS = 16

_MOST_HEAVY = THREADS - 6
_MOST_WAIT_SECONDS = 20


class HeavyLane:
    """Heavy requests take turns, and never hold so many threads that a light one finds none."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(_MOST_HEAVY)
        self._turn = threading.Lock()

    def enter(self) -> None:
        if self._places.acquire(blocking=False):
            if self._turn.acquire(timeout=_MOST_WAIT_SECONDS):
                return
            self._places.release()
        raise DeckoddsError("busy", "The server is busy with other hard questions. Try again in a few seconds.")

    def leave(self) -> None:
        self._turn.release()
        self._places.release()


def request_budget() -> Budget:
    def wait_for_turn() -> None:
        lane = current_app.extensions["heavy_lane"]
        lane.enter()
        g.lane = lane

    return Budget(on_heavy=wait_for_turn)


def install(app: Flask, settings: Settings) -> None:
    app.extensions["heavy_lane"] = HeavyLane()

    @app.teardown_request
    def leave_lane(_error: BaseException | None) -> None:
        if lane := g.pop("lane", None):
            # Its tables may be caught in cycles, and must be gone before the next heavy request builds its own.
            gc.collect()
            lane.leave()

    if settings.rate_limit != "off":
        rates, limiter = parse_many(settings.rate_limit), FixedWindowRateLimiter(MemoryStorage())

        @app.before_request
        def limit_rate() -> None:
            client = request.remote_addr or ""
            spared = _is_loopback(client) or request.endpoint in ("static", "healthz")
            if not (spared or all(limiter.hit(rate, client) for rate in rates)):
                abort(429)


@lru_cache(maxsize=256)
def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
