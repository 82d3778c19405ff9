"""`deckodds odds`"""

from typing import IO, Any, get_args

import click

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cli.inputs import text_of
from deckodds.errors import quoted
from deckodds.model.deal import Smoother
from deckodds.model.game import GameName


@click.command()
@click.argument("question", required=False)
@click.option(
    "--card", "-c", "cards", multiple=True, metavar="'N NAME[=TYPES]'", help="A row, as in '16 Swamp' or '8 Dual=Land'."
)
@click.option("--decklist", type=click.File("rb"), help="A decklist file, or - for standard input.")
@click.option("--deck-size", type=int, help="Default: the sum of the rows.")
@click.option("--draw", type=int, help="Cards seen. Default: the opening hand.")
@click.option("--turn", type=int, help="In place of --draw.")
@click.option("--on-play/--on-draw", default=None, help="Default: on the play.")
@click.option("--game", type=click.Choice(get_args(GameName)))
@click.option("--hand-size", type=int)
@click.option("--keep", help="Turns mulligans on: best, karsten, or a condition such as '2 to 5 Land'.")
@click.option("--down-to", type=int, help="The hand size that is always kept.")
@click.option("--smoother", type=click.Choice(get_args(Smoother)))
@click.option("--method", type=click.Choice(["exact", "simulate"]))
@click.option("--trials", type=int)
@click.option("--seed", type=int)
@click.option(
    "--request",
    "request_file",
    type=click.File("rb"),
    help="A JSON request as the API takes it, or -. Options override it.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the API's reply.")
def odds(
    cards: tuple[str, ...], decklist: IO[bytes] | None, request_file: IO[bytes] | None, as_json: bool, **options: Any
) -> None:
    """Answer a QUESTION.

    \b
    deckodds odds -c "16 Swamp" -c "8 Forest" --deck-size 60 --turn 3 "2 Swamp + Land"
    """
    from deckodds.forms.rows import odds_link
    from deckodds.requests.schema import json_object, validated
    from deckodds.tools.calculator import odds as service

    given = {name: value for name, value in options.items() if value is not None}
    if mulligan := {name: given.pop(name) for name in ("keep", "down_to") if name in given}:
        given["mulligan"] = mulligan
    if cards:
        given["deck"] = list(map(_row, cards))
    if decklist:
        given["decklist"] = text_of(decklist)
    request = validated(
        service.OddsRequest, (json_object(request_file.read(limits.BODY_BYTES)) if request_file else {}) | given
    )
    answer = service.odds(request, Budget())
    reply = answer.reply(odds_link(request, answer.prepared) if as_json else None)
    if as_json:
        click.echo(reply.model_dump_json(indent=2))
    else:
        click.echo(f"{reply.percent}{f' = {reply.fraction}' if reply.fraction else ''}\n{reply.sentence}")


def _row(text: str) -> dict[str, Any]:
    have, _, rest = text.strip().partition(" ")
    if not rest:
        raise click.BadParameter(
            f"{quoted(text)} is not a row. Write a count and a name, as in '16 Swamp'.", param_hint="--card"
        )
    card, _, types = rest.partition("=")
    return {"have": have.removesuffix("x"), "card": card, "types": [types]}
