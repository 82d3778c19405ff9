"""The app with a view that never ends by itself, for `test_servers.py` to run under waitress and gunicorn."""

import sys
import time

from flask import request

from deckodds.web import create_app
from deckodds.web.admission import request_budget

app = create_app()


@app.route("/endless")
def endless():
    request_budget().spend(100_000)
    while True:
        request_budget().spend(1_000)
        time.sleep(0.02)


@app.route("/state")
def state():
    return {"in_lane": len(app.extensions["lanes"].heavy), "scheme": request.scheme}


if __name__ == "__main__":
    import waitress

    waitress.serve(app, host="127.0.0.1", port=int(sys.argv[1]), clear_untrusted_proxy_headers=False)
