import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cli import main
from deckodds.lazy import lazy

RELEASED = Path(__file__).parent / "data/public-surface.json"


def surface(app):
    """Every name that a program may rely on."""
    names = {f"deckodds.{name}" for name in deckodds.__all__}
    names |= {f"Odds.{name}" for name in dir(deckodds.Odds) if not name.startswith("_")}
    commands = [main]
    for command in commands:
        commands += getattr(command, "commands", {}).values()
        names |= {f"{command.name} {flag}" for option in command.params for flag in option.opts + option.secondary_opts}
    names |= {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint != "static"}
    schemas = app.api_doc["components"]["schemas"]
    return names | {f"{name}.{field}" for name, schema in schemas.items() for field in schema.get("properties", ())}


def test_the_public_surface_is_the_released_one(app):
    """Nothing may leave the list. Add to it only what we will keep for good."""
    assert sorted(surface(app)) == json.loads(RELEASED.read_bytes())


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [
        ("deckodds.odds(deck=[{'have': 9, 'card': 'Ace'}], question='Ace')", ["flask", "numpy", "scipy"]),
        ("from deckodds.web import create_app; create_app().test_client().get('/')", ["numpy", "scipy", "PIL"]),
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
