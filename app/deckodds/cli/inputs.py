"""What the commands share: a decklist file, the options for how a game starts, and running under the limits."""

import sys
from collections.abc import Callable
from typing import IO, Any, TypeVar, get_args

import click

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.progress import LongWork
from deckodds.model.deal import Smoother
from deckodds.model.game import GameName
from deckodds.model.keeping import NO_MULLIGANS

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])

_OPENING_OPTIONS = (
    click.option("--game", type=click.Choice(get_args(GameName))),
    click.option("--on-play/--on-draw", default=None, help="Default: on the play."),
    click.option("--keep", help="The mulligan rule: none, best, karsten, or a condition such as '2 to 5 Land'."),
    click.option("--down-to", type=int, help="The hand size that is always kept."),
    click.option("--smoother", type=click.Choice(get_args(Smoother))),
)


effects_option = click.option(
    "--effects/--no-effects",
    default=None,
    help="Play the cards. Default: yes, but for a question about the draws alone.",
)


goal_option = click.option("--goal", help="A question with no deadline, as in 'win'. Default: found from the list.")


def opening_options(command: Command) -> Command:
    for option in reversed(_OPENING_OPTIONS):
        command = option(command)
    return command


def request_fields(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, as a request's fields."""
    given = {name: value for name, value in options.items() if value is not None}
    if mulligan := {name: given.pop(name) for name in ("keep", "down_to") if name in given}:
        given["mulligan"] = None if mulligan == {"keep": NO_MULLIGANS} else mulligan
    return given


def text_of(file: IO[bytes]) -> str:
    from deckodds.cards.decklists.decklist import decode

    return decode(file.read(limits.BODY_BYTES + 1))


def within_limits(work: Callable[[Budget], T]) -> T:
    budget = Budget()
    return budget.run(lambda: work(budget))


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
