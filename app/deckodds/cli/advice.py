"""`deckodds advice`, `deckodds improve`, `deckodds land-count` and `deckodds compare`"""

from collections.abc import Callable, Iterable
from typing import IO, TYPE_CHECKING, Any, TypeVar

import click

from deckodds.cli.inputs import (
    effects_option,
    goal_option,
    opening_options,
    request_fields,
    showing_progress,
    text_of,
    within_limits,
)

if TYPE_CHECKING:
    from deckodds.requests.schema import Reply

Found = TypeVar("Found", bound="Reply")

_json = click.option("--json", "as_json", is_flag=True, help="Print the API's reply.")
_changes = click.option("--changes", type=int, help="The most cards to swap.")
_list = click.option("--list", "as_list", is_flag=True, help="Print only the new list.")


def _print(reply: Found, lines: Callable[[Found], Iterable[str]], as_json: bool) -> None:
    click.echo(reply.model_dump_json(indent=2) if as_json else "\n".join(lines(reply)))


@click.command()
@click.argument("file", type=click.File("rb"))
@goal_option
@click.option("--card", "cards", multiple=True, help="A card that may come in or go out, as in '0-2 Fireblast'.")
@_changes
@_list
@opening_options
@_json
def advice(file: IO[bytes], cards: tuple[str, ...], as_list: bool, as_json: bool, **options: Any) -> None:
    """Weigh each card of the decklist in FILE, and find the changes that bring its goal soonest."""
    from deckodds.cli.advice_text import advice_lines
    from deckodds.forms.advice import advice_reply, read_ranges
    from deckodds.requests.schema import validated
    from deckodds.tools.deck.advice.advice import AdviceRequest

    fields = request_fields(options | {"candidates": read_ranges(cards, "candidates", is_offer=True) or None})
    request = validated(AdviceRequest, {"decklist": text_of(file), **fields})
    reply = within_limits(lambda budget: advice_reply(request, budget, showing_progress))
    _print(reply, (lambda found: [found.decklist]) if as_list else advice_lines, as_json)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--land", "lands", multiple=True, help="A land that may change, as in '0-4 Steam Vents' or '2+ Island'.")
@_changes
@click.option("--rank-lands", is_flag=True, help="Also rank the other lands in the deck's colours.")
@_list
@effects_option
@opening_options
@_json
def improve(file: IO[bytes], lands: tuple[str, ...], as_list: bool, as_json: bool, **options: Any) -> None:
    """Find the best mana base for the decklist in FILE. Without --land, only basics change."""
    from deckodds.cli.advice_text import improvement_lines
    from deckodds.forms.advice import read_ranges
    from deckodds.forms.improve import improve_reply
    from deckodds.requests.schema import validated
    from deckodds.tools.deck.advice.improve import ImproveRequest

    fields = request_fields(options | {"candidates": read_ranges(lands, "candidates") or None})
    request = validated(ImproveRequest, {"decklist": text_of(file), **fields})
    reply = within_limits(lambda budget: improve_reply(request, budget, showing_progress))
    _print(reply, (lambda found: [found.decklist]) if as_list else improvement_lines, as_json)


@click.command("land-count")
@click.argument("file", type=click.File("rb"))
@click.option("--turn", type=int, help="The last turn whose mana counts. Default: 7.")
@goal_option
@opening_options
@_json
def land_count(file: IO[bytes], as_json: bool, **options: Any) -> None:
    """Play the decklist in FILE with more and fewer lands and mana rocks."""
    from deckodds.cli.advice_text import land_count_lines
    from deckodds.forms.advice import land_count_reply
    from deckodds.requests.schema import validated
    from deckodds.tools.deck.advice.land_count import LandCountRequest

    request = validated(LandCountRequest, {"decklist": text_of(file), **request_fields(options)})
    _print(within_limits(lambda budget: land_count_reply(request, budget, showing_progress)), land_count_lines, as_json)


@click.command()
@click.argument("first", type=click.File("rb"))
@click.argument("second", type=click.File("rb"))
@click.option("--question", help="A question to ask of both.")
@goal_option
@effects_option
@opening_options
@_json
def compare(first: IO[bytes], second: IO[bytes], as_json: bool, **options: Any) -> None:
    """Say what differs between the decklists in FIRST and SECOND."""
    from deckodds.cli.advice_text import difference_lines
    from deckodds.forms.compare import compare_reply
    from deckodds.requests.schema import validated
    from deckodds.tools.deck.advice import compare as tool

    request = validated(
        tool.CompareRequest, {"decklists": [text_of(first), text_of(second)], **request_fields(options)}
    )
    if as_json:
        reply = within_limits(lambda budget: compare_reply(request, budget, showing_progress))
        click.echo(reply.model_dump_json(indent=2))
    else:
        found = within_limits(lambda budget: showing_progress(tool.compare(request, budget)))
        click.echo("\n".join([f"{found.lists[0].assumptions}.", *difference_lines(found.differences)]))
