"""For `gunicorn -c python:deckodds.web.gunicorn_config`, which the Dockerfile runs."""

import os
import socket
import sys
from typing import Any

from deckodds.web.hosting.lanes import THREADS
from deckodds.web.hosting.process import tune_process
from deckodds.web.hosting.settings import Settings

_settings = Settings.from_environment()

wsgi_app = "deckodds.web:create_app()"
bind = f"0.0.0.0:{_settings.port}"
workers = _settings.workers
worker_class = "gthread"
threads = THREADS
# The kernel then shares connections out evenly. Otherwise one worker can take them all while the others idle.
reuse_port = True
# The app decides which proxies to trust. gunicorn would believe X-Forwarded-Proto and SCRIPT_NAME from loopback.
forwarded_allow_ips = ""
# Workers show that they are alive by touching a file, which must not wait for a disk or need a writable root.
worker_tmp_dir = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
# Permalinks may be longer than the default of 4,094 bytes.
limit_request_line = 8190
# Under the ten seconds that Docker waits before it kills a container.
graceful_timeout = 8
# The socket would go in a home folder, which the container's user does not have.
control_socket_disable = True


def on_starting(arbiter: Any) -> None:
    """Fail at once if the port is taken. With `reuse_port`, a second copy would share it in silence."""
    if "GUNICORN_PID" in os.environ:
        # This is an upgrade in place, on SIGUSR2, and the port is our own.
        return
    for address in arbiter.cfg.address:
        if isinstance(address, tuple):
            family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
            try:
                socket.create_server(address, family=family).close()
            except OSError as error:
                sys.exit(f"Cannot listen on port {address[1]}: {error.strerror}. Set DECKODDS_PORT to another.")


def post_worker_init(_worker: object) -> None:
    tune_process()
