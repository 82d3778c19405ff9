"""`deckodds cards`"""

from functools import partial
from pathlib import Path
from typing import get_args

import click

from deckodds.errors import DeckoddsError
from deckodds.model.game import GameName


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
    from deckodds.cards.updating.update import SERVICES, update_index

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
