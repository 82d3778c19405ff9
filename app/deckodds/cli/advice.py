"""`deckodds advice`, `deckodds improve`, `deckodds land-count` and `deckodds compare`"""

from collections.abc import Iterable, Iterator
from typing import IO, Any

import click

from deckodds.cli.inputs import json_option, options_for, read_file, request_fields, run_tool
from deckodds.language.figures import decimal, not_counted_lines, percent
from deckodds.schema.fields import Reply
from deckodds.tools.deck.advice.advice import Advice, AdviceRequest
from deckodds.tools.deck.advice.advice import advice as advice_reply
from deckodds.tools.deck.advice.candidates import read_candidates
from deckodds.tools.deck.advice.compare import CompareRequest, Differences, compare_reply
from deckodds.tools.deck.advice.compare import compare as comparison
from deckodds.tools.deck.advice.differences import Difference, SpellDifference
from deckodds.tools.deck.advice.improve import Improvement, ImproveRequest
from deckodds.tools.deck.advice.improve import improve as improve_reply
from deckodds.tools.deck.advice.land_count import LandAdvice, LandCountRequest
from deckodds.tools.deck.advice.land_count import land_count as land_count_reply
from deckodds.tools.deck.advice.played_counts import PlayedCount
from deckodds.tools.deck.advice.words import describe_changes, describe_gain, describe_range, describe_turns
from deckodds.tools.deck.play import FLOOD, SCREW

_file = click.argument("decklist", metavar="FILE", type=click.File("rb"), callback=lambda *given: read_file(given[-1]))
_list = click.option("--list", "as_list", is_flag=True, help="Print only the new list.")

_NAMES_SHOWN = 4
_SIMULATED = "± marks a simulated figure, and gives its margin at 95%."


def _print(reply: Reply, lines: Iterable[str], as_json: bool) -> None:
    click.echo(reply.model_dump_json(indent=2) if as_json else "\n".join(lines))


@click.command()
@_file
@click.option("--card", "cards", multiple=True, help="A card that may come in or go out, as in '0-2 Fireblast'.")
@_list
@options_for(AdviceRequest, "goal", "changes")
@json_option
def advice(cards: tuple[str, ...], as_list: bool, as_json: bool, **options: Any) -> None:
    """Weigh each card of the decklist in FILE, and find the changes that bring its goal soonest."""
    options["candidates"] = read_candidates(cards, "candidates", is_offer=True) or None
    reply = run_tool(advice_reply, AdviceRequest, request_fields(options))
    _print(reply, [reply.decklist] if as_list else advice_lines(reply), as_json)


@click.command()
@_file
@click.option("--land", "lands", multiple=True, help="A land that may change, as in '0-4 Steam Vents' or '2+ Island'.")
@_list
@options_for(ImproveRequest, "changes", "rank_lands", "effects")
@json_option
def improve(lands: tuple[str, ...], as_list: bool, as_json: bool, **options: Any) -> None:
    """Find the best mana base for the decklist in FILE. Without --land, only basics change."""
    options["candidates"] = read_candidates(lands, "candidates") or None
    reply = run_tool(improve_reply, ImproveRequest, request_fields(options))
    _print(reply, [reply.decklist] if as_list else improvement_lines(reply), as_json)


@click.command("land-count")
@_file
@options_for(LandCountRequest, "turn", "goal")
@json_option
def land_count(as_json: bool, **options: Any) -> None:
    """Play the decklist in FILE with more and fewer lands and mana rocks."""
    reply = run_tool(land_count_reply, LandCountRequest, request_fields(options))
    _print(reply, land_count_lines(reply), as_json)


@click.command()
@click.argument("first", type=click.File("rb"))
@click.argument("second", type=click.File("rb"))
@options_for(CompareRequest, "question", "goal", "effects")
@json_option
def compare(first: IO[bytes], second: IO[bytes], as_json: bool, **options: Any) -> None:
    """Say what differs between the decklists in FIRST and SECOND."""
    fields = request_fields(options | {"decklists": [read_file(first), read_file(second)]})
    if as_json:
        _print(run_tool(compare_reply, CompareRequest, fields), (), as_json)
    else:
        found = run_tool(comparison, CompareRequest, fields)
        click.echo("\n".join([f"{found.lists[0].assumptions}.", *difference_lines(found.differences)]))


def advice_lines(found: Advice) -> Iterator[str]:
    yield f"{found.setup}."
    yield f"{found.first_line}."
    if found.changes:
        yield f"{describe_turns(found.goal_title, found.before.mean_turn, found.after.mean_turn)}."
    yield from found.notes
    yield from not_counted_lines(found.not_counted)
    yield f"\n{found.goal_title}: how many turns later it comes when one copy is a blank."
    for each in found.worth:
        if each.turns is not None and each.margin is not None:
            yield f"{each.turns:7.3f} ± {each.margin:.3f}  {each.card}{'' if each.have else ' (not in the list)'}"
    if unseen := [each.card for each in found.worth if each.turns is None]:
        yield f"We cannot see the job of these, so they stay: {'; '.join(unseen)}."
    yield f"\nSimulated, with no opponent. {_SIMULATED}"


def improvement_lines(found: Improvement) -> Iterator[str]:
    yield f"{found.setup}."
    yield f"Changes: {describe_changes((change.card, change.by) for change in found.changes)}."
    yield _change("Paying on curve", Difference(before=found.before, after=found.after, margin=found.margin))
    yield "This is the true optimum." if found.exhaustive else "This is the best that a search found."
    yield from not_counted_lines(found.not_counted)
    yield from found.notes
    if found.changes:
        yield from _spells([spell for spell in found.spells if spell.is_clear])
    if ranking := found.other_lands:
        yield f"\nOne copy in place of one {ranking.in_place_of}. We know neither prices nor legality."
        for land in ranking.lands:
            more = f", and {len(land.cards) - _NAMES_SHOWN} more" if land.cards[_NAMES_SHOWN:] else ""
            yield f"{describe_gain(land.gain, land.margin):>20}  {'; '.join(land.cards[:_NAMES_SHOWN])}{more}"
    if found.margin is not None or found.other_lands:
        yield f"\nSimulated. {_SIMULATED}"


def land_count_lines(found: LandAdvice) -> Iterator[str]:
    yield f"{found.setup}."
    yield f"{found.verdict} A sound count is {describe_range(*found.sound)}."
    yield f"With no opponent, {describe_range(*found.as_good)} lands spend the most mana by turn {found.turn}."
    yield "Such games leave out removal, races and the turns after that, so they do not set the count."
    yield from not_counted_lines(found.not_counted)
    yield f"\nSimulated from {found.games:,} games a row. Screw: {SCREW}. Flood: {FLOOD}."
    heading = f"{'mana spent':>14} {'screw':>7} {'flood':>7}{'  commander' if found.now.commander_turn else ''}"
    yield f"\nlands {heading}"
    yield from (f"{row.lands:5} {_figures(row)}" for row in found.counts)
    yield f"\nrocks {heading}"
    yield from (f"{row.rocks:+5} {_figures(row)}" for row in found.rocks)


def difference_lines(found: Differences) -> Iterator[str]:
    yield f"Cards: {describe_changes((row.card, row.after - row.before) for row in found.cards)}."
    if goal := found.plan:
        turns = describe_turns(goal.title, goal.before.mean_turn, goal.after.mean_turn)
        yield f"{turns} (± {decimal(goal.margin)} turns, by the plan's own mulligans)"
    if found.mean:
        yield _change("Paying on curve", found.mean)
    if found.question:
        yield _change(f"The chance of {found.question.goal}", found.question)
    yield from not_counted_lines(found.not_counted)
    yield from _spells(found.commanders)
    yield from _spells(found.spells)
    if any(row and row.margin for row in (found.mean, found.question)):
        yield f"\n{_SIMULATED}"


def _spells(spells: list[SpellDifference]) -> Iterator[str]:
    if spells:
        yield ""
    yield from (_change(f"{spell.card}, turn {spell.turn}", spell) for spell in spells)


def _change(what: str, row: Difference) -> str:
    before, after = ("-" if chance is None else percent(chance) for chance in (row.before, row.after))
    return f"{what}: {before} to {after}" + ("" if row.gain is None else f" ({describe_gain(row.gain, row.margin)})")


def _figures(row: PlayedCount) -> str:
    spent = f"{decimal(row.mana_spent)} ± {decimal(row.margin)}"
    commander = "" if row.commander_turn is None else f"  turn {decimal(row.commander_turn)}"
    return f"{spent:>14} {percent(row.screw, 1):>7} {percent(row.flood, 1):>7}{commander}"
