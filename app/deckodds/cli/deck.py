"""`deckodds deck`"""

from typing import IO, Any

import click

from deckodds.cli.inputs import (
    effects_option,
    opening_options,
    request_fields,
    showing_progress,
    text_of,
    within_limits,
)


@click.command()
@click.argument("file", type=click.File("rb"))
@effects_option
@opening_options
@click.option("--json", "as_json", is_flag=True, help="Print the reply of /api/v1/deck/report.")
def deck(file: IO[bytes], as_json: bool, **options: Any) -> None:
    """Report on the decklist in FILE: when its spells come down, what goes wrong and what to change."""
    from deckodds.cli.deck_text import doubts, report_lines
    from deckodds.forms.deck import report_work
    from deckodds.requests.schema import validated
    from deckodds.tools.deck.report import ReportRequest, report

    request = validated(ReportRequest, {"decklist": text_of(file), **request_fields(options)})
    if as_json:
        reply = within_limits(lambda budget: showing_progress(report_work(request, budget)))
        for line in doubts(reply.game, reply.likely_games, reply.notices):
            click.echo(line, err=True)
        click.echo(reply.model_dump_json(indent=2))
    else:
        click.echo("\n".join(within_limits(lambda budget: list(report_lines(report(request, budget))))))
