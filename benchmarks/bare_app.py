"""The least that Flask can do, for the serving benchmark."""

from flask import Flask

app = Flask(__name__)


@app.route("/")
@app.route("/healthz")
def hello() -> str:
    return "Hello"
