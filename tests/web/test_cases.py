"""Requests with known answers, many of them published elsewhere. A case's `about` gives its credit."""

import json
from pathlib import Path

import pytest

CASES = [
    case
    for path in sorted(Path(__file__).parents[1].glob("data/cases/*.json"))
    for case in json.loads(path.read_bytes())
]


def step(got, key):
    """Into an object by key, or into a list by position or by card name."""
    if not isinstance(got, list):
        return got[key]
    return got[int(key)] if key.isdigit() else {row["card"]: row for row in got}[key]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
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
        link = response.json["permalink"]
        assert client.get(link, headers={"Accept": "application/json"}).json == response.json
        # A played page weighs every card, so a few of those stand for the rest.
        if not case["request"].get("effects") or case["id"] in ("elves-with-mulligans", "supporter", "two-colours-5"):
            assert client.get(link).status_code == 200
