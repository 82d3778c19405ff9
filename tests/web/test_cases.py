"""Requests with known answers, many of them published elsewhere. A case's `about` gives its credit."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("few_games")

CASES = [
    case
    for path in sorted(Path(__file__).parents[1].glob("data/cases/*.json"))
    for case in json.loads(path.read_bytes())
]

# A simulation's link plays all its games again, and a played page weighs every card. So these stand for the rest.
PLAYED_AGAIN = {"elves-with-mulligans", "supporter", "two-colours-5", "goal-bolts"}
# With a twentieth of the training, the player falls short on these.
HARD_TO_LEARN = {
    "goal-burn-with-mulligans",
    "goal-reanimating-on-turn-1",
    "goal-hulk-and-flash",
    "goal-storm",
    "tron-down-to-four",
    "two-pieces-in-a-singleton-deck",
    "a-loop-that-gains",
}
# A released link opens this page.
SLOW_PAGES = {"cantrips-dig"}


def step(got, key):
    """Into an object by key, or into a list by position or by card name."""
    if not isinstance(got, list):
        return got[key]
    return got[int(key)] if key.isdigit() else {row["card"]: row for row in got}[key]


def with_effort(case):
    """Full effort goes to the part of the work that makes the figure that is checked."""
    if "now.mana_spent" in case["expect"]:
        part = "land counts"
    elif case["path"].startswith("/api/v1/deck/"):
        part = "casts" if any(path.startswith("play.") for path in case["expect"]) else None
    else:
        part = "players" if case["id"] in HARD_TO_LEARN else None
    return pytest.param(case, id=case["id"], marks=[pytest.mark.full_effort(part)] if part else [])


@pytest.mark.parametrize("case", [with_effort(case) for case in CASES])
def test_case(client, case):
    if "request" in case:
        response = client.post(case["path"], json=case["request"])
    else:
        response = client.get(case["path"], headers={"Accept": "application/json"})
    assert response.status_code == case.get("status", 200)
    for path, wanted in case["expect"].items():
        got = response.json
        for key in path.split("."):
            got = step(got, key)
        if not isinstance(wanted, dict):
            assert got == wanted
        elif "near" in wanted:
            assert got == pytest.approx(wanted["near"], abs=wanted["within"])
        elif "between" in wanted:
            assert wanted["between"][0] <= got <= wanted["between"][1]
        elif "mentions" in wanted:
            assert wanted["mentions"].casefold() in json.dumps(got, ensure_ascii=False).casefold()
        else:
            assert {row["card"]: row["have"] for row in got} == wanted["cards"]
    if case["path"] == "/api/v1/odds" and response.status_code == 200:
        link, reply = response.json["permalink"], response.json
        is_simulated = reply["method"] == "simulate" and "trials" not in case["request"]
        if case["id"] in PLAYED_AGAIN or not is_simulated:
            assert client.get(link, headers={"Accept": "application/json"}).json == reply
        has_slow_page = is_simulated or case["request"].get("effects") or case["id"] in SLOW_PAGES
        if case["id"] in PLAYED_AGAIN or not has_slow_page:
            assert client.get(link).status_code == 200
