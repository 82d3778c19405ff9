"""What only a real server can show."""

import json
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.web.test_admission import HEAVY, wait_until

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="gunicorn needs Unix")


def command(server, port):
    if server == "waitress":
        return [sys.executable, "-m", "tests.web.servers", str(port)]
    settings = ["-c", "python:deckodds.web.gunicorn_config", "--bind", f"127.0.0.1:{port}", "--workers", "1"]
    return [sys.executable, "-m", "gunicorn", *settings, "tests.web.servers:app"]


def state(port, **headers):
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
            connection.request("GET", "/state", headers=headers)
            return json.load(connection.getresponse())
    except ConnectionError:
        return None


def send(port, path, header):
    connection = socket.create_connection(("127.0.0.1", port), timeout=30)
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
    return connection


@pytest.fixture(scope="module", params=["waitress", "gunicorn"])
def port(request):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(command(request.param, port), cwd=ROOT) as server:
        try:
            wait_until(lambda: state(port))
            yield port
        finally:
            server.terminate()


def test_a_live_update_is_dropped_when_its_client_goes(port):
    with send(port, "/endless", "HX-Request: true"):
        wait_until(lambda: state(port)["in_lane"] == 1)
        with send(port, "/endless?another", "HX-Request: true"):
            wait_until(lambda: state(port)["in_lane"] == 2)
        wait_until(lambda: state(port)["in_lane"] == 1, seconds=10)
    wait_until(lambda: state(port)["in_lane"] == 0, seconds=10)


def test_shared_work_goes_on_until_its_last_client_goes(port):
    with send(port, "/endless", "HX-Request: true") as first:
        wait_until(lambda: state(port)["in_lane"] == 1)
        with send(port, "/endless", "HX-Request: true"):
            wait_until(lambda: state(port)["followers"] == 1)
            first.close()
            rounds = state(port)["rounds"]
            wait_until(lambda: state(port)["rounds"] > rounds + 45)
    wait_until(lambda: state(port)["in_lane"] == 0, seconds=10)


def test_a_stream_starts_at_once_and_is_dropped_when_its_client_goes(port):
    with send(port, "/endless-stream", "Accept: text/html") as connection, connection.makefile("rb") as reply:
        assert any(line.startswith(b"Working") for line in reply)
        wait_until(lambda: state(port)["in_lane"] == 1)
    wait_until(lambda: state(port)["in_lane"] == 0, seconds=10)


def test_a_script_that_closes_its_half_still_gets_its_reply(port):
    with send(port, HEAVY, "Accept: application/json") as connection:
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_loopback_is_no_trusted_proxy(port):
    assert state(port, **{"X-Forwarded-Proto": "https"})["scheme"] == "http"


def test_a_second_gunicorn_on_the_port_fails_at_once(port):
    second = subprocess.run(command("gunicorn", port), cwd=ROOT, capture_output=True, text=True, timeout=30)
    assert second.returncode == 1
    assert f"Cannot listen on port {port}" in second.stderr
