"""For `gunicorn -c python:deckodds.web.gunicorn_config`, which the Dockerfile runs."""

from deckodds.web.admission import THREADS
from deckodds.web.process import tune_process
from deckodds.web.settings import Settings

_settings = Settings.from_environment()

wsgi_app = "deckodds.web:create_app()"
bind = f"0.0.0.0:{_settings.port}"
workers = _settings.workers
worker_class = "gthread"
threads = THREADS
# The kernel then shares connections out evenly. Otherwise one worker can take them all while the others idle.
reuse_port = True
# Permalinks may be longer than the default of 4,094 bytes.
limit_request_line = 8190
# Under the ten seconds that Docker waits before it kills a container.
graceful_timeout = 8
# The socket would go in a home folder, which the container's user does not have.
control_socket_disable = True


def post_worker_init(_worker: object) -> None:
    tune_process()
