"""`deckodds serve`, `deckodds cards` and `deckodds compile`"""

import signal
import sys
from functools import partial
from pathlib import Path
from typing import get_args

import click
from waitress.server import create_server

from deckodds.cards.updating.update import SERVICES, update_index
from deckodds.engine.playing import compiled_games
from deckodds.errors import DeckoddsError
from deckodds.model.game import GameName
from deckodds.web import create_app
from deckodds.web.hosting.lanes import THREADS
from deckodds.web.hosting.process import tune_process
from deckodds.web.hosting.settings import Settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), help="Default: DECKODDS_PORT, or 8000.")
def serve(host: str, port: int | None) -> None:
    """Serve the calculator."""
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


@click.group(name="cards")
def card_index() -> None:
    """The card indexes."""


@card_index.command()
@click.option("--game", type=click.Choice(get_args(GameName)), help="Default: every game, or with --from, magic.")
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file to read in place of a download. For Magic: Scryfall's or MTGJSON's.",
)
def update(game: GameName | None, source: Path | None) -> None:
    """Build current card indexes in your data folder."""
    say = partial(click.echo, err=True)
    games: list[GameName] = [game or "magic"] if game or source else list(SERVICES)
    failures = []
    for each in games:
        try:
            click.echo(f"The new index is {update_index(each, source, say)}.")
        except DeckoddsError as error:
            failures.append(error.message)
    if len(failures) < len(games):
        click.echo("Restart any running server to use the new cards.")
    if failures:
        raise click.ClickException("\n".join(failures))


@click.command("compile")
def compile_simulator() -> None:
    """Compile the simulator now, so that the first simulated answer need not wait for it."""
    compiled_games()
