"""Long work on a page, with its progress. docs/advice.md says how a page uses it.

A browser's request is answered in two passes of the same view. The first checks the input and stops short of the work,
which is all that a keystroke needs. Then the work is streamed, and the second pass draws the page with its result.
"""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from flask import Response, g, render_template, request, stream_with_context
from werkzeug import Response as AnyResponse

from deckodds import limits
from deckodds.engine.progress import LongWork, Progress, finished
from deckodds.errors import DeckoddsError
from deckodds.web.admission import request_budget
from deckodds.web.errors import wants_json
from deckodds.web.pages.page import Page

T = TypeVar("T")
View = Callable[[type[Page]], AnyResponse]

WORKING = "Working…"
"""The big figure of a page whose headline waits for the work."""

_GO_AHEAD = "X-Long-Work"
_JOB = "deckodds.long_work"
_FORM = '<form id="tool"'
_SECONDS_BETWEEN_REPORTS = 0.25


@dataclass
class _Job:
    """A view may solve its page more than once, so the job knows its work by the number of the call that gave it."""

    calls: int = 0
    call: int = 0
    work: LongWork[Any] | None = None
    progress: Progress | None = None
    outcome: object = None
    is_done: bool = False


def awaited(work: LongWork[T]) -> T | None:
    """The result, or None while the page is to show parts/progress.html in its place.

    Whatever comes before the work's first `Progress` is done at once, so that is the place to refuse bad input.
    """
    job: _Job | None = request.environ.get(_JOB)
    if job is None:
        return finished(work)
    job.calls += 1
    if job.is_done:
        if job.calls != job.call:
            return finished(work)
        if isinstance(job.outcome, DeckoddsError):
            raise job.outcome
        return cast(T, job.outcome)
    try:
        job.progress = next(work)
    except StopIteration as end:
        return cast(T, end.value)
    job.work, job.call = work, job.calls
    return None


def first_progress() -> Progress | None:
    """For the template."""
    job: _Job | None = request.environ.get(_JOB)
    return job.progress if job else None


def is_keystroke() -> bool:
    """Whether this is a live update that stops short of long work."""
    return "HX-Request" in request.headers and _GO_AHEAD not in request.headers


def with_progress(view: View) -> View:
    @wraps(view)
    def in_two_passes(kind: type[Page]) -> AnyResponse:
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
            job.calls, job.is_done = 0, True
            return view(kind)

        if is_live:
            return Response(stream_with_context(_as_lines(job, again)), mimetype="application/x-ndjson")
        page = _as_page(job, again, waiting.get_data(as_text=True))
        return Response(stream_with_context(page), headers={"Vary": "Accept"})

    return in_two_passes


def _as_lines(job: _Job, again: Callable[[], AnyResponse]) -> Iterator[str]:
    """For static/long_work.js."""
    for report in _reports(job):
        yield json.dumps({"progress": report}) + "\n"
    yield json.dumps({"page": again().get_data(as_text=True)}) + "\n"


def _as_page(job: _Job, again: Callable[[], AnyResponse], waiting: str) -> Iterator[str]:
    """All that comes before the form, then the reports, which the style sheet shows one at a time, then the rest."""
    yield waiting.partition(_FORM)[0].replace(f"<title>{WORKING} · ", "<title>", 1) + '<div class="arriving">'
    yield from _reports(job)
    yield f"</div>{_FORM}{again().get_data(as_text=True).partition(_FORM)[2]}"


def _reports(job: _Job) -> Iterator[str]:
    """Does the work. The reply's status has been sent, so a refusal is kept for the second pass to show."""
    assert job.work is not None
    next_report = 0.0
    try:
        while True:
            if time.monotonic() >= next_report:
                yield render_template("parts/progress_report.html", progress=job.progress)
                next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            job.progress = next(job.work)
    except StopIteration as end:
        job.outcome = end.value
    except DeckoddsError as error:
        job.outcome = error
