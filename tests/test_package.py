import json
import subprocess
import sys
import threading
from pathlib import Path

import click
import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cli import main
from deckodds.lazy import lazy

RELEASED = Path(__file__).parent / "data/public-surface.json"


def surface(app):
    """Every name that a program could use. A route's fields follow its path, and `->` marks those of its reply."""
    names = {f"deckodds.{name}" for name in deckodds.__all__}
    names |= {f"{kind.__name__}.{name}" for kind in (deckodds.Odds, deckodds.Result) for name in dir(kind)}
    commands = [main]
    for command in commands:
        if isinstance(command, click.Group):
            commands += [command.get_command(None, name) for name in command.list_commands(None)]
        flags = [flag for option in command.params for flag in option.opts + option.secondary_opts if flag[0] == "-"]
        names |= {f"deckodds {command.name} {flag}".strip() for flag in ("", *flags)}
    names |= {rule.rule for rule in app.url_map.iter_rules()}
    schemas = app.api_doc["components"]["schemas"]

    def fields(body):
        schema = body.get("content", {}).get("application/json", {}).get("schema", {})
        return schemas.get(schema.get("$ref", "").rpartition("/")[2], schema).get("properties", ())

    for path, methods in app.api_doc["paths"].items():
        for method in methods.values():
            names |= {f"{path} {field}" for field in fields(method.get("requestBody", {}))}
            names |= {f"{path} -> {field}" for field in fields(method["responses"].get("200", {}))}
    return names | {f"{name}.{field}" for name in ("Row", "MulliganRule") for field in schemas[name]["properties"]}


def test_every_name_that_the_manual_promises_is_there(app):
    """A name may leave the list only with an upgrade step in the changelog."""
    assert set(json.loads(RELEASED.read_bytes())) - surface(app) == set()


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [
        ("deckodds.odds(deck=[{'have': 9, 'card': 'Ace'}], question='Ace')", ["flask", "numpy", "scipy"]),
        ("from deckodds.cli import main; main.get_command(None, 'odds')", ["flask", "numpy", "scipy"]),
        ("from deckodds.web import create_app; create_app().test_client().get('/')", ["PIL", "numba"]),
    ],
)
def test_everyday_questions_load_no_heavy_library(code, unloaded):
    script = f"import deckodds, sys; {code}; print(sorted(set({unloaded}) & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_extra_work_keeps_to_its_share():
    budget = Budget(100)
    assert budget.extra(lambda: budget.spend(51) or "done", 0.5) is None
    assert budget.extra(lambda: budget.spend(50) or "done", 0.5) == "done"
    with pytest.raises(deckodds.DeckoddsError, match="more work"):
        budget.spend(51)


def test_a_slow_lazy_value_holds_up_no_other_instance():
    meeting = threading.Barrier(2, timeout=5)

    class Request:
        @lazy
        def place(self):
            return meeting.wait()

    first, second = Request(), Request()
    thread = threading.Thread(target=lambda: first.place)
    thread.start()
    place = second.place
    thread.join()
    assert {first.place, place} == {0, 1}
