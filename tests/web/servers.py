"""The app with views that never end by themselves, for `test_servers.py` to run under waitress and gunicorn."""

import sys
import time

from flask import Response, request, stream_with_context

from deckodds.web import create_app
from deckodds.web.hosting.admission import request_budget

app, rounds = create_app(), []


@app.route("/endless")
def endless():
    request_budget().spend(100_000)
    while True:
        request_budget().spend(1_000)
        rounds.append(time.sleep(0.02))


@app.route("/endless-stream")
def endless_stream():
    def parts():
        yield "Working"
        endless()

    return Response(stream_with_context(parts()))


@app.route("/state")
def state():
    waiting = {"in_lane": len(app.extensions["lanes"].heavy), "followers": app.extensions["crowds"].followers}
    return waiting | {"rounds": len(rounds), "scheme": request.scheme}


if __name__ == "__main__":
    import waitress

    waitress.serve(app, host="127.0.0.1", port=int(sys.argv[1]), clear_untrusted_proxy_headers=False)
