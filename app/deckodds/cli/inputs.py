"""What the commands share: options made from a request's fields, and running a tool under the limits."""

import sys
from collections.abc import Callable, Mapping
from typing import IO, Any, Literal, TypeVar, get_args, get_origin

import click

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.decklists.decklist import decode
from deckodds.engine import LongWork
from deckodds.model.start import NO_MULLIGANS
from deckodds.schema.deals import MulliganRule
from deckodds.schema.fields import Request, types_in
from deckodds.schema.validation import R, validated

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])

_OPENING = ("game", "on_play", "keep", "down_to", "smoother")
_FLAGS = {"on_play": "--on-play/--on-draw"}

json_option = click.option("--json", "as_json", is_flag=True, help="Print the API's reply.")


def options_for(request: type[Request], *names: str) -> Callable[[Command], Command]:
    """An option for each of these fields of the request, and for those that say how a game starts."""
    fields = request.model_fields | MulliganRule.model_fields

    def decorate(command: Command) -> Command:
        for name in reversed((*names, *_OPENING)):
            flag, annotation = name.replace("_", "-"), fields[name].annotation
            kinds, choices = types_in(annotation), _choices_in(annotation)
            flags = _FLAGS.get(name, f"--{flag}/--no-{flag}") if bool in kinds else f"--{flag}"
            kind = click.Choice(choices) if choices else kinds[0]
            words = f"{fields[name].description or ''}{' `none` is no mulligans.' * (name == 'keep')}"
            command = click.option(flags, type=kind, default=None, help=words)(command)
        return command

    return decorate


def _choices_in(annotation: Any) -> list[str]:
    parts = get_args(annotation)
    return list(parts) if get_origin(annotation) is Literal else [each for part in parts for each in _choices_in(part)]


def request_fields(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, as a request's fields."""
    given = {name: value for name, value in options.items() if value is not None}
    if mulligan := {name: given.pop(name) for name in ("keep", "down_to") if name in given}:
        given["mulligan"] = None if mulligan == {"keep": NO_MULLIGANS} else mulligan
    return given


def read_file(file: IO[bytes]) -> str:
    return decode(file.read(limits.BODY_BYTES + 1))


def run_tool(work: Callable[[R, Budget], LongWork[T]], model: type[R], fields: Mapping[str, Any]) -> T:
    request, budget = validated(model, fields), Budget()
    return budget.run(lambda: showing_progress(work(request, budget)))


def showing_progress(work: LongWork[T]) -> T:
    """On a terminal, one line of standard error says how far the work has got."""
    is_watched = sys.stderr.isatty()
    try:
        while True:
            progress = next(work)
            if is_watched:
                line = f"{progress.share:4.0%} {progress.doing}. {progress.best_so_far}"
                click.echo(f"\r{line[:79]:79}", err=True, nl=False)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        if is_watched:
            click.echo(f"\r{'':79}\r", err=True, nl=False)
