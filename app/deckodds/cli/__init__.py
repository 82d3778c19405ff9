"""The `deckodds` command."""

import io
import pkgutil
import sys
from typing import Any

import click

from deckodds.errors import DeckoddsError

_COMMANDS = {
    "serve": "upkeep:serve",
    "odds": "odds:odds",
    "deck": "deck:deck",
    "advice": "advice:advice",
    "improve": "advice:improve",
    "land-count": "advice:land_count",
    "compare": "advice:compare",
    "cards": "upkeep:card_index",
    "compile": "upkeep:compile_simulator",
}


class _Commands(click.Group):
    """Each command loads only the tools that it needs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(f"{__name__}.{_COMMANDS[cmd_name]}") if cmd_name in _COMMANDS else None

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
