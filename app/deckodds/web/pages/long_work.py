"""Long work on a page, with its progress. docs/advice.md says how a page uses it.

A browser's request is answered in passes over the same page. The first checks the input and stops short of the work,
which is all that a keystroke needs. Then the work is done while its progress is streamed, and the next pass has its
result, or stops short of the work that comes after it.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from flask import request

from deckodds import limits
from deckodds.engine import LongWork, Progress, finished
from deckodds.errors import DeckoddsError
from deckodds.web.errors import wants_json
from deckodds.web.hosting.admission import GO_AHEAD, LAST, request_budget

T = TypeVar("T")

_JOB = "deckodds.long_work"
_SECONDS_BETWEEN_REPORTS = 0.25


@dataclass
class _Job:
    """Every pass makes the same calls of `awaited`, so the job knows a piece of work by the number of its call."""

    calls: int = 0
    outcomes: dict[int, object] = field(default_factory=dict)
    work: LongWork[Any] | None = None
    """That of the latest call, until it is done."""
    progress: Progress | None = None
    steps_left: int = 0

    def advance(self) -> None:
        """A refusal is kept for a pass to show, since the reply's status may have been sent."""
        assert self.work is not None
        budget = request_budget()
        if self.progress:
            # A figure may depend on the steps that are left, so the passes must neither add to them nor use them.
            budget.allow_more(self.steps_left - budget.left)
        try:
            self.progress = next(self.work)
        except StopIteration as end:
            self.outcomes[self.calls], self.work = end.value, None
        except DeckoddsError as error:
            self.outcomes[self.calls], self.work = error, None
        self.steps_left = budget.left


def awaited(work: LongWork[T]) -> T | None:
    """The result, or None while the page is to show parts/progress.html in its place. A later call drops the work.

    Whatever comes before the work's first `Progress` is done at once, so that is the place to refuse bad input.
    """
    job: _Job | None = request.environ.get(_JOB)
    if job is None:
        return finished(work)
    job.calls, job.work = job.calls + 1, None
    if job.calls not in job.outcomes:
        job.work = work
        job.advance()
    outcome = job.outcomes.get(job.calls)
    if isinstance(outcome, DeckoddsError):
        raise outcome
    return cast(T | None, outcome)


def awaited_last(work: LongWork[T]) -> T | None:
    """Work that the rest of the page does not wait for. Unless its result is at hand, the script asks later."""
    if request.headers.get(GO_AHEAD) == LAST:
        return awaited(work)
    try:
        next(work)
    except StopIteration as end:
        return cast(T, end.value)
    return None


def once(work: Callable[[], T]) -> T:
    """Work with no progress to show, which later passes need not repeat."""

    def without_progress() -> LongWork[T]:
        yield from ()
        return work()

    return cast(T, awaited(without_progress()))


def first_progress() -> Progress | None:
    """None unless this pass has stopped short of some work."""
    job: _Job | None = request.environ.get(_JOB)
    return job.progress if job and job.work else None


def is_live() -> bool:
    """Whether the page's script asks, and will morph the page to match the reply."""
    return "HX-Request" in request.headers


def is_keystroke() -> bool:
    """Whether this is a live update that stops short of long work."""
    return is_live() and GO_AHEAD not in request.headers


def work_in_passes() -> None:
    """Call before the first pass. A client that cannot show progress gets its work done at once."""
    is_browser = is_live() or ("text/html" in request.headers.get("Accept", "") and not wants_json())
    # An uploaded file can be read only once.
    if is_keystroke() or (is_browser and request.method != "HEAD" and not any(request.files.values())):
        request.environ[_JOB] = _Job()


def drop_work() -> None:
    request.environ.pop(_JOB, None)


def doing_the_work() -> Iterator[Progress]:
    """Do what the last pass stopped short of, and make ready for the next. It reports a few times a second."""
    job: _Job = request.environ[_JOB]
    next_report = 0.0
    while job.work and job.progress:
        if time.monotonic() >= next_report:
            yield job.progress
            next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        job.advance()
    job.calls = 0
    request_budget().allow_more(limits.WORK_STEPS)
