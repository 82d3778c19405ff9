"""The `deckodds` command."""

import io
import sys
from typing import Any

import click

from deckodds.cli.advice import advice, compare, improve, land_count
from deckodds.cli.cards import card_index
from deckodds.cli.deck import deck
from deckodds.cli.odds import odds
from deckodds.cli.serve import serve
from deckodds.errors import DeckoddsError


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


for command in (serve, odds, deck, advice, improve, land_count, compare, card_index):
    main.add_command(command)
