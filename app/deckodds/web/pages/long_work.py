"""Long work on a page, with its progress. docs/advice.md says how a page uses it.

A browser's request is answered in passes of the same view. The first checks the input and stops short of the work,
which is all that a keystroke needs. Then the work is streamed, and the next pass draws the page with its result, or
stops short of the work that comes after it.
"""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

from flask import Response, g, render_template, request, stream_with_context
from werkzeug import Response as AnyResponse

from deckodds import limits
from deckodds.engine.progress import LongWork, Progress, finished
from deckodds.errors import DeckoddsError
from deckodds.web.admission import GO_AHEAD, LAST, request_budget
from deckodds.web.errors import wants_json
from deckodds.web.pages.page import WORKING, Page

T = TypeVar("T")
View = Callable[[type[Page]], AnyResponse]

_JOB = "deckodds.long_work"
_FORM = '<form id="tool"'
_AFTER_THE_ANSWER = '<section id="inputs"'
_SECONDS_BETWEEN_REPORTS = 0.25


@dataclass
class _Job:
    """Every pass makes the same calls of `awaited`, so the job knows a piece of work by the number of its call."""

    calls: int = 0
    outcomes: dict[int, object] = field(default_factory=dict)
    work: LongWork[Any] | None = None
    """That of the latest call, until it is done."""
    so_far: str = ""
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


def awaited(work: LongWork[T], so_far: str = "") -> T | None:
    """The result, or None while the page is to show parts/progress.html in its place. A later call drops the work.

    Whatever comes before the work's first `Progress` is done at once, so that is the place to refuse bad input.
    `so_far` stands in for the headline while a link's page is arriving.
    """
    job: _Job | None = request.environ.get(_JOB)
    if job is None:
        return finished(work)
    job.calls, job.work = job.calls + 1, None
    if job.calls not in job.outcomes:
        job.work, job.so_far = work, so_far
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


def is_keystroke() -> bool:
    """Whether this is a live update that stops short of long work."""
    return "HX-Request" in request.headers and GO_AHEAD not in request.headers


def with_progress(view: View) -> View:
    @wraps(view)
    def in_passes(kind: type[Page]) -> AnyResponse:
        is_live = "HX-Request" in request.headers
        is_browser = is_live or ("text/html" in request.headers.get("Accept", "") and not wants_json())
        # An uploaded file can be read only once.
        if not is_keystroke() and (not is_browser or request.method == "HEAD" or any(request.files.values())):
            return view(kind)
        job = request.environ[_JOB] = _Job()
        waiting = view(kind)
        if job.work is None or is_keystroke() or waiting.status_code != 200:
            return waiting

        def again() -> AnyResponse:
            for made_by_the_view in ("workspace", "workspace_token"):
                g.pop(made_by_the_view, None)
            request_budget().allow_more(limits.WORK_STEPS)
            job.calls = 0
            return view(kind)

        if is_live:
            return Response(stream_with_context(_as_lines(job, again)), mimetype="application/x-ndjson")
        page = _as_page(job, again, waiting.get_data(as_text=True))
        return Response(stream_with_context(page), headers={"Vary": "Accept"})

    return in_passes


def _as_lines(job: _Job, again: Callable[[], AnyResponse]) -> Iterator[str]:
    """For static/long_work.js. A pass that has more to wait for sends only its answer."""
    while job.work:
        for report in _reports(job):
            yield json.dumps({"progress": report}) + "\n"
        page = again().get_data(as_text=True)
        yield json.dumps({"answer": page.partition(_AFTER_THE_ANSWER)[0]} if job.work else {"page": page}) + "\n"


def _as_page(job: _Job, again: Callable[[], AnyResponse], page: str) -> Iterator[str]:
    """All that comes before the form, then the reports, which the style sheet shows one at a time, then the rest."""
    yield page.partition(_FORM)[0].replace(f"<title>{WORKING} · ", "<title>", 1) + '<div class="arriving">'
    while job.work:
        yield from _reports(job, job.so_far)
        page = again().get_data(as_text=True)
    yield f"</div>{_FORM}{page.partition(_FORM)[2]}"


def _reports(job: _Job, so_far: str = "") -> Iterator[str]:
    """Does the work."""
    next_report = 0.0
    while job.work:
        if time.monotonic() >= next_report:
            yield render_template("parts/progress_report.html", progress=job.progress, so_far=so_far)
            next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        job.advance()
