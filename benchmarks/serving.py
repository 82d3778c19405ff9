"""The page under gunicorn against a bare Flask route, a crowd, and a worker's memory. Needs Linux, and mostly wrk."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import best_play, learning
from benchmarks.timing import Line
from deckodds.engine.sampling.loading import compiled_games
from deckodds.engine.sampling.simulation import trained_players
from deckodds.schema.links import State, permalink

_HERE = Path(__file__).parent
_SECONDS, _CONNECTIONS, _MEMORY_REQUESTS = 30, 32, 5_000
_SECONDS_TO_LOAD = 10


class Server(NamedTuple):
    address: str
    pid: int


class Memory(NamedTuple):
    first_megabytes: float
    last_megabytes: float
    requests: int


@contextmanager
def gunicorn(app: str, workers: int) -> Iterator[Server]:
    """With the settings that the Dockerfile uses, on loopback."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        bind = f"127.0.0.1:{probe.getsockname()[1]}"
    config = ["-c", "python:deckodds.web.gunicorn_config", "--bind", bind, "--workers", str(workers)]
    with subprocess.Popen(
        [sys.executable, "-m", "gunicorn", *config, app], stderr=subprocess.DEVNULL, cwd=_HERE.parent
    ) as process:
        try:
            for _ in range(100):
                with suppress(OSError), urllib.request.urlopen(f"http://{bind}/healthz", timeout=5):
                    break
                time.sleep(0.1)
            yield Server(f"http://{bind}", process.pid)
        finally:
            process.terminate()


def load(server: Server, seconds: int, first_question: int = 0) -> tuple[int, float]:
    """The requests answered, and how many that is a second."""
    if not shutil.which("wrk"):
        raise SystemExit("The serving benchmark needs wrk. On Debian: apt-get install wrk")
    command = [
        "wrk",
        "-t1",
        f"-c{_CONNECTIONS}",
        f"-d{seconds}s",
        "--timeout",
        "10s",
        "-s",
        str(_HERE / "questions.lua"),
        server.address,
    ]
    output = subprocess.check_output(command, text=True, env=os.environ | {"FIRST_QUESTION": str(first_question)})
    requests, microseconds, errors = map(int, output.rpartition("RESULT")[2].split())
    if errors:
        raise SystemExit(f"{errors} of {requests} requests failed.")
    return requests, requests / microseconds * 1e6


def page_race(seconds: int = _SECONDS) -> Line:
    rates = []
    for app in ("deckodds.web:create_app()", "benchmarks.bare_app:app"):
        with gunicorn(app, workers=2) as server:
            warming, _ = load(server, 3)
            rates.append(load(server, seconds, warming + _CONNECTIONS)[1])
    ours, bare = (f"{rate:,.0f} a second" for rate in rates)
    return Line("the everyday page under gunicorn", "a bare Flask route", ours, bare, rates[0] / rates[1], 0)


def _worker_seconds(server: Server) -> float:
    user, system = (_only_worker(server) / "stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _open_in_a_browser(address: str) -> None:
    with urllib.request.urlopen(urllib.request.Request(address, headers={"Accept": "text/html"})) as reply:
        if b"data-retry-after" in reply.read():
            raise SystemExit("A visitor was told that the server is busy.")


def crowd(visitors: int) -> float:
    """The CPU seconds that a fresh worker takes when so many open one Commander report's link at once."""
    compiled_games()
    link = permalink("/deck", State({"decklist": (_HERE / "decks" / "three-colours.txt").read_text("utf-8")}))
    with gunicorn("deckodds.web:create_app()", workers=1) as server, ThreadPoolExecutor(visitors) as browsers:
        time.sleep(_SECONDS_TO_LOAD)
        before = _worker_seconds(server)
        list(browsers.map(_open_in_a_browser, [f"{server.address}{link}"] * visitors))
        return _worker_seconds(server) - before


def _only_worker(server: Server) -> Path:
    return Path("/proc") / Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()[0]


def _heavy_work() -> Iterator[tuple[str, str, list[dict[str, Any]]]]:
    """What it is, its route and its requests."""
    yield "loading the simulator", "", []
    quick = {"decklist": "24 Island\n4 Opt", "deck_size": 60, "question": "Opt by turn 1", "trials": 100}
    # With mulligans, even the fixed player has a network to keep.
    quick |= {"effects": True, "method": "simulate", "mulligan": {"keep": "best"}}
    players = int(trained_players.results.maxsize)
    yield f"{players} small answers, which fill its cache", "odds", [quick | {"seed": n} for n in range(players)]
    yield "the learning player's questions", "odds", [question.request for question in learning.QUESTIONS]
    decklist = (_HERE / "decks" / "five-colours.txt").read_text("utf-8")
    yield "a played five-colour Commander report", "deck/report", [{"decklist": decklist, "effects": True}]
    largest = [request | {"question": question, "effects": True} for question, request in best_play.QUESTIONS.values()]
    yield "best play's largest questions", "odds", largest


def peak_memory() -> Iterator[tuple[str, float]]:
    """The most megabytes that one worker has held, after each sort of heavy work in turn."""
    compiled_games()
    with gunicorn("deckodds.web:create_app()", workers=1) as server:
        time.sleep(_SECONDS_TO_LOAD)
        for work, route, requests in _heavy_work():
            for request in requests:
                body, headers = json.dumps(request).encode(), {"Content-Type": "application/json"}
                with urllib.request.urlopen(
                    urllib.request.Request(f"{server.address}/api/v1/{route}", body, headers)
                ) as reply:
                    reply.read()
            (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", (_only_worker(server) / "status").read_text())
            yield work, int(kilobytes) * 1024 / 1e6


def memory() -> Memory:
    with gunicorn("deckodds.web:create_app()", workers=1) as server:
        warming, _ = load(server, 10)
        worker = _only_worker(server)

        def megabytes() -> float:
            return int((worker / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

        first, requests = megabytes(), 0
        while requests < _MEMORY_REQUESTS:
            requests += load(server, 10, warming + requests)[0]
        return Memory(first, megabytes(), requests)
