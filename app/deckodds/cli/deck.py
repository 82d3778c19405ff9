"""`deckodds deck`"""

from typing import IO, Any

import click

from deckodds.budget import Budget
from deckodds.cli.inputs import (
    effects_option,
    goal_option,
    opening_options,
    request_fields,
    showing_progress,
    text_of,
    within_limits,
)


@click.command()
@click.argument("file", type=click.File("rb"))
@goal_option
@click.option("--hand", help="A hand to keep or mulligan, with semicolons between its cards.")
@click.option("--taken", type=int, help="The mulligans taken before that hand.")
@click.option("--full", is_flag=True, help="Also print every spell, a game, what each card does and the list as read.")
@effects_option
@opening_options
@click.option("--json", "as_json", is_flag=True, help="Print the reply of /api/v1/deck/report.")
def deck(file: IO[bytes], hand: str | None, full: bool, as_json: bool, **options: Any) -> None:
    """Say how the decklist in FILE plays: when it meets its goal, which hands to keep and what to change."""
    from deckodds.cli.deck_text import doubts, report_lines
    from deckodds.forms.deck import report_reply
    from deckodds.requests.schema import validated
    from deckodds.tools.deck.report import ReportRequest, report

    options["hand"] = hand and [name.strip() for name in hand.split(";")]
    request = validated(ReportRequest, {"decklist": text_of(file), **request_fields(options)})

    def print_report(budget: Budget) -> None:
        for line in report_lines(report(request, budget), full):
            click.echo(line)

    if as_json:
        reply = within_limits(lambda budget: report_reply(request, budget, showing_progress))
        for line in doubts(reply.game, reply.likely_games, reply.notices):
            click.echo(line, err=True)
        click.echo(reply.model_dump_json(indent=2))
    else:
        within_limits(print_report)
