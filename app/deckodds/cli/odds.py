"""`deckodds odds`"""

from typing import IO, Any

import click

from deckodds import limits
from deckodds.cli.inputs import json_option, options_for, read_file, request_fields, run_tool
from deckodds.errors import quoted
from deckodds.language.figures import not_counted_lines, percent
from deckodds.model.deck import fold
from deckodds.model.start import NAMED_RULES, KeepByLands
from deckodds.schema.deals import HouseRules
from deckodds.schema.validation import json_object
from deckodds.tools.calculator.best_counts import BestCountsReply, BestCountsRequest, best_counts_reply
from deckodds.tools.calculator.odds import OddsRequest, odds_reply

_RIVALS = {"draw": "turn", "turn": "draw", "deck": "decklist", "decklist": "deck"}
"""Fields that a request cannot hold together, so that an option for one takes the other out of a file."""


@click.command()
@click.argument("question", required=False)
@click.option(
    "--card", "-c", "cards", multiple=True, metavar="'N NAME[=TYPES]'", help="A row, as in '16 Swamp' or '8 Dual=Land'."
)
@click.option("--does", multiple=True, metavar="'NAME=STEPS'", help="What a row does, as in 'Pot=draw 2'.")
@click.option("--decklist", type=click.File("rb"), help="A decklist file, or - for standard input.")
@options_for(OddsRequest, "deck_size", "draw", "turn", "effects", *HouseRules.model_fields, "method", "trials", "seed")
@click.option(
    "--range", "ranges", multiple=True, metavar="'NAME=2-12'", help="Find the best counts of rows, with the same total."
)
@click.option(
    "--request", "file", type=click.File("rb"), help="A JSON request as the API takes it, or -. Options override it."
)
@json_option
def odds(
    cards: tuple[str, ...],
    does: tuple[str, ...],
    ranges: tuple[str, ...],
    decklist: IO[bytes] | None,
    file: IO[bytes] | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Answer a QUESTION.

    \b
    deckodds odds -c "16 Swamp" -c "8 Forest" --deck-size 60 --turn 3 "2 Swamp + Land"
    """
    given = request_fields(options)
    if cards:
        given["deck"] = list(map(_row, cards))
    if decklist:
        given["decklist"] = read_file(decklist)
    if ranges:
        given["ranges"] = dict(map(_range, ranges))
    fields = _overridden(json_object(file.read(limits.BODY_BYTES)) if file else {}, given)
    for text in does:
        _give_steps(fields.get("deck"), text)
    is_ranged = "ranges" in fields
    reply = (
        run_tool(best_counts_reply, BestCountsRequest, fields)
        if is_ranged
        else run_tool(odds_reply, OddsRequest, fields)
    )
    if as_json:
        click.echo(reply.model_dump_json(indent=2))
        return
    click.echo(f"{reply.percent}{f' = {reply.fraction}' if reply.fraction else ''}\n{reply.sentence}")
    for line in not_counted_lines(reply.not_counted):
        click.echo(line)
    if isinstance(reply, BestCountsReply):
        ranged = set(map(fold, fields["ranges"]))
        best = ", ".join(f"{row.have} {row.card}" for row in reply.deck if fold(row.card) in ranged)
        found = f"the best of all {reply.decks:,} decks" if reply.exhaustive else "the best that a search found"
        click.echo(f"That is with {best}, {found}. Your counts give {percent(reply.before)}.")
        for ratio in reply.runners_up:
            click.echo(f"{percent(ratio.chance):>8}  {', '.join(f'{n} {name}' for name, n in ratio.counts.items())}")


def _overridden(from_file: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    replaced = {_RIVALS[name] for name in given if name in _RIVALS}
    fields = {name: value for name, value in from_file.items() if name not in replaced} | given
    if given.get("mulligan") and isinstance(rule := from_file.get("mulligan"), dict):
        keep = given["mulligan"].get("keep", "").strip().lower()
        # A published table goes down to a size of its own.
        fields["mulligan"] = ({} if isinstance(NAMED_RULES.get(keep), KeepByLands) else rule) | given["mulligan"]
    return fields


def _row(text: str) -> dict[str, Any]:
    have, _, rest = text.strip().partition(" ")
    if not rest:
        message = f"{quoted(text)} is not a row. Write a count and a name, as in '16 Swamp'."
        raise click.BadParameter(message, param_hint="--card")
    card, _, types = rest.partition("=")
    return {"have": have.removesuffix("x"), "card": card, "types": [types]}


def _range(text: str) -> tuple[str, list[str]]:
    name, _, span = text.rpartition("=")
    if not name or span.count("-") != 1:
        raise click.BadParameter(f"{quoted(text)} is not a range. Write it like 'Starter=2-12'.", param_hint="--range")
    return name, span.split("-")


def _give_steps(rows: object, text: str) -> None:
    name, equals, steps = text.partition("=")
    listed = [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
    named = [row for row in listed if fold(str(row.get("card"))) == fold(name)]
    if not (equals and named):
        message = f"{quoted(text)} names no row. Write a --card row's name and its steps, as in 'Pot=draw 2'."
        raise click.BadParameter(message, param_hint="--does")
    for row in named:
        row["does"] = steps
