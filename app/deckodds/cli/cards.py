"""`deckodds cards`"""

from pathlib import Path
from typing import get_args

import click

from deckodds.model.game import GAMES, GameName


@click.group(name="cards")
def card_index() -> None:
    """The card indexes."""


@card_index.command()
@click.option("--game", type=click.Choice(get_args(GameName)), default="magic", show_default=True)
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file to read in place of a download. For Magic: Scryfall's or MTGJSON's.",
)
def update(game: GameName, source: Path | None) -> None:
    """Build a current card index in your data folder."""
    from deckodds.cards.games.update import update_game
    from deckodds.cards.update import update_index

    def say(message: str) -> None:
        click.echo(message, err=True)

    path = update_index(source, say) if GAMES[game].is_magic else update_game(game, source, say)
    click.echo(f"The new index is {path}. Restart any running server to use it.")
