"""The `deckodds` command."""

import io
import signal
import sys
from pathlib import Path
from typing import IO, Any, get_args

import click

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.deal import Smoother
from deckodds.model.game import GameName


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DeckoddsError as error:
            raise click.ClickException(error.message) from None


@click.group(cls=_Commands)
@click.version_option(package_name="deckodds")
def main() -> None:
    """The exact chance of drawing what you need."""
    # On Windows a pipe would use a code page that lacks the letters of many card names.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), help="Default: DECKODDS_PORT, or 8000.")
def serve(host: str, port: int | None) -> None:
    """Serve the calculator."""
    from waitress.server import create_server

    from deckodds.web import create_app
    from deckodds.web.lanes import THREADS
    from deckodds.web.process import tune_process
    from deckodds.web.settings import Settings

    settings = Settings.from_environment()
    port = settings.port if port is None else port
    tune_process()
    try:
        # The app decides which proxies to trust, so their headers must reach it.
        server = create_server(
            create_app(settings), host=host, port=port, threads=THREADS, clear_untrusted_proxy_headers=False
        )
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Cannot listen on {host}:{port} ({error}). Try another --port or --host.") from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    address = (
        f"http://{f'[{host}]' if ':' in host else host}:{getattr(server, 'effective_port', port)}{settings.url_prefix}/"
    )
    click.echo(f"Deckodds is at {address} (Ctrl+C stops it)")
    server.run()


@main.command()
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
        given["decklist"] = _text_of(decklist)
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


def _text_of(file: IO[bytes]) -> str:
    from deckodds.cards.decklist import decode

    return decode(file.read(limits.BODY_BYTES + 1))


@main.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the reply of /api/v1/deck/report.")
def deck(file: IO[bytes], as_json: bool) -> None:
    """Read the decklist in FILE, and give each spell's chance on curve."""
    from deckodds.forms.deck import report_reply
    from deckodds.requests.schema import validated
    from deckodds.tools.deck.report import ReportRequest, report
    from deckodds.wording.figures import percent

    request = validated(ReportRequest, {"decklist": _text_of(file)})
    if as_json:
        click.echo(report_reply(request, Budget()).model_dump_json(indent=2))
        return
    found = report(request, Budget())
    read = found.read.decklist
    lines = [f"{found.assumptions}; read as {read.form}.", *read.guesses]
    lines += [f"Commander: {card.name}" for card in read.commanders]
    for group, cards in found.groups.items():
        lines += [
            "",
            f"{group} ({sum(card.have for card in cards)})",
            *(f"{card.have:4} {card.name}" for card in cards),
        ]
    lines += ["", *(f"Sideboard: {card.have} {card.name}" for card in read.sideboard)]
    lines += [f"Left out: {line.text}. {line.reason}" for line in read.left_out]
    lines += [f"Unknown: {u.card}.{''.join(f' {name}?' for name in u.suggestions)}" for u in read.unknown]
    if found.mana and found.mana.spells:
        lines += ["", "Paying with lands only, worst first:", f"{'on curve':>9} {'given lands':>12} {'turn late':>10}"]
        for spell in found.mana.spells:
            given = "-" if spell.given_lands is None else percent(spell.given_lands)
            lines.append(
                f"{percent(spell.on_curve):>9} {given:>12} {percent(spell.turn_late):>10}  {spell.card} {spell.cost}"
            )
        lines += [
            f"{c.wanted_cost} wants {c.wants} sources of {c.colour}; you have {c.sources}."
            for c in found.mana.colours
            if c.wants
        ]
    click.echo("\n".join(lines))


@main.group(name="cards")
def card_index() -> None:
    """The card index."""


@card_index.command()
@click.option(
    "--from", "source", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A Scryfall or MTGJSON file."
)
def update(source: Path | None) -> None:
    """Build a current card index in your data folder, from Scryfall unless a file is given."""
    from deckodds.cards.update import update_index

    path = update_index(source, lambda message: click.echo(message, err=True))
    click.echo(f"The new index is {path}. Restart any running server to use it.")
