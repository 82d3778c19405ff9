import sys
import threading
import time
from contextlib import suppress

import pytest

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError

ALLOWED_SECONDS = 0.1


@pytest.fixture(autouse=True)
def _short_limit(monkeypatch):
    monkeypatch.setattr(limits, "CPU_SECONDS_PER_MILLION_STEPS", ALLOWED_SECONDS * 1e6 / limits.WORK_STEPS)


def burn(seconds=30.0):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
    return "done"


def test_a_loop_that_charges_nothing_is_stopped_whatever_it_catches():
    budget, lock = Budget(), threading.Lock()

    def stubborn():
        with lock, suppress(Exception):
            budget.extra(burn)

    with pytest.raises(DeckoddsError, match="longer than one request may") as refusal:
        budget.run(stubborn)
    assert refusal.value.code == "too_complex"
    assert not lock.locked()
    assert budget.left == limits.WORK_STEPS
    assert burn(0.5) == "done"


def test_long_work_gets_more_time():
    budget = Budget()
    assert budget.run(lambda: budget.allow_long_work() or burn(5 * ALLOWED_SECONDS)) == "done"


def test_waiting_is_not_counted():
    budget = Budget()

    def work():
        with budget.waiting():
            burn(4 * ALLOWED_SECONDS)
        time.sleep(5 * ALLOWED_SECONDS)
        return "done"

    assert budget.run(work) == "done"


def test_loading_a_module_is_not_counted(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text(f"from {__name__} import burn\nresult = burn(0.6)")
    monkeypatch.syspath_prepend(tmp_path)
    assert Budget().run(lambda: __import__("slow_to_load").result) == "done"
    del sys.modules["slow_to_load"]


def test_optional_work_does_not_swallow_busy():
    def turned_away():
        raise DeckoddsError("busy", "Try again.")

    with pytest.raises(DeckoddsError, match="Try again"):
        Budget().extra(turned_away)


def test_long_work_allowed_within_optional_work_stays_allowed():
    budget = Budget()
    budget.extra(budget.allow_long_work, 0.5)
    assert budget.left == limits.LONG_WORK_STEPS


def test_a_fixed_allowance_is_never_more_than_is_left():
    budget = Budget(100)
    assert budget.within(10, lambda: budget.spend(11) or "done") is None
    assert budget.within(500, lambda: budget.spend(101) or "done") is None
    budget.allow_more(1)
    assert budget.within(500, lambda: budget.spend(101) or "done") == "done"
