"""`deckodds cards`"""

from pathlib import Path

import click


@click.group(name="cards")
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
