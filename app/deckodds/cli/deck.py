"""`deckodds deck`: the report as lines of text."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import IO, Any

import click

from deckodds.budget import Budget
from deckodds.cli.inputs import json_option, options_for, read_file, request_fields, run_tool, showing_progress
from deckodds.errors import DeckoddsError
from deckodds.language.figures import not_counted_lines
from deckodds.language.games import describe_game
from deckodds.language.words import listed
from deckodds.model.game import GAMES, GameName
from deckodds.schema.validation import validated
from deckodds.tools.deck.advice.advice import first_change
from deckodds.tools.deck.by_lands.mana import Colour, colour_targets
from deckodds.tools.deck.by_lands.summary import Summary
from deckodds.tools.deck.findings import WHAT_TO_CHANGE, Finding, Lead, card_notes
from deckodds.tools.deck.other_games.first_questions import FirstQuestions
from deckodds.tools.deck.other_games.summary import GameSummary
from deckodds.tools.deck.plan.plan import ONLY_THE_GOAL, Plan, find_plan
from deckodds.tools.deck.play import Play, play_report
from deckodds.tools.deck.prepared import PreparedList, WantedSpell
from deckodds.tools.deck.report import Report, ReportRequest, report, report_reply

_SPELLS_SHOWN = 5


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--hand", help="A hand to keep or mulligan, with semicolons between its cards.")
@click.option("--full", is_flag=True, help="Also print every spell, a game, what each card does and the list as read.")
@options_for(ReportRequest, "goal", "taken", "effects")
@json_option
def deck(file: IO[bytes], hand: str | None, full: bool, as_json: bool, **options: Any) -> None:
    """Say how the decklist in FILE plays: when it meets its goal, which hands to keep and what to change."""
    options |= {"decklist": read_file(file), "hand": hand and [name.strip() for name in hand.split(";")]}
    if as_json:
        reply = run_tool(report_reply, ReportRequest, request_fields(options))
        for line in doubts(reply.game, reply.likely_games, reply.notices):
            click.echo(line, err=True)
        click.echo(reply.model_dump_json(indent=2))
        return
    request, budget = validated(ReportRequest, request_fields(options)), Budget()

    def print_report() -> None:
        for line in report_lines(report(request, budget), full):
            click.echo(line)

    budget.run(print_report)


def doubts(game: GameName, likely_games: Sequence[GameName], notices: Sequence[str]) -> Iterator[str]:
    if likely_games:
        options = listed([f"--game {name}" for name in likely_games], "or")
        yield f"The list does not say its game, and was taken for {GAMES[game].title}. Say which with {options}."
    yield from notices


def report_lines(report: Report, is_full: bool) -> Iterator[str]:
    """Each line comes as soon as it is known, so the slowest are last."""
    read = report.read.decklist
    plan = showing_progress(find_plan(report.prepared)) if report.is_played else None
    yield f"{plan.assumptions if plan else report.assumptions}; read as {read.form}."
    yield from doubts(read.game, read.likely_games, (*read.guesses, *read.notices))
    yield from (f"Unknown: {each.card}.{''.join(f' {name}?' for name in each.suggestions)}" for each in read.unknown)
    yield from (f"Left out: {line.text}. {line.reason}" for line in read.left_out)
    if plan:
        yield from _plan(plan, report, is_full)
    elif report.mana:
        yield from _by_lands(Summary(report.prepared, report.mana), is_full)
    elif report.first_questions:
        yield from _other_game(report, report.first_questions)
    if is_full:
        yield from _the_list(report)
    if report.is_magic:
        # A list that advice refuses has no first line.
        with suppress(DeckoddsError):
            change = showing_progress(first_change(report.prepared))
            yield from _head(None, [Finding(WHAT_TO_CHANGE, change.first_line, " ".join(change.notes))])


def _head(lead: Lead | None, findings: Iterable[Finding | None]) -> Iterator[str]:
    if lead:
        yield from ("", f"{lead.big} {lead.small}. {lead.sentence}.")
    for finding in filter(None, findings):
        yield from ("", finding.question, f"  {finding.answer}. {finding.detail}".rstrip())


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The last cell of a row is its name."""
    yield from ("", title)
    for *figures, name in ([*headings, ""], *rows):
        cells = [
            f"{figure or '-'!s:>{max(8, len(heading))}}" for figure, heading in zip(figures, headings, strict=True)
        ]
        yield "  ".join([*cells, str(name)]).rstrip()


def _plan(plan: Plan, report: Report, is_full: bool) -> Iterator[str]:
    yield from ("", f"{plan.lead.sentence}: {plan.lead.big}{' or more' * bool(plan.not_counted)}, simulated.")
    yield from not_counted_lines(plan.not_counted)
    yield from _head(None, [plan.timing])
    yield f"  Turn {''.join(f'{turn:>7}' for turn, _ in enumerate(plan.by_turn, 1))}"
    yield f"       {''.join(f'{figure.brief:>7}' for figure in plan.by_turn)}"
    yield from (f"  {line}" for line in (plan.brackets, ONLY_THE_GOAL) if line)
    yield from (f"  Another goal: --goal {shlex.quote(goal.text)}" for goal in plan.others if is_full)
    if keeping := plan.keeping:
        yield from _head(None, [Finding(keeping.question, keeping.answer, keeping.detail)])
        yield from (f"  - Keep a hand with {rule}." for rule in keeping.rules)
    if hand := report.request.hand:
        answer, *rest = plan.judgement(hand, showing_progress(plan.judge(hand, report.request.taken)))
        yield from _head(None, [Finding("Keep or mulligan?", answer, " ".join(filter(None, rest)))])
    yield from _played(showing_progress(play_report(plan.prepared)), plan.prepared, is_full)
    if is_full:
        yield from _colours(colour_targets(plan.prepared))
        yield from _understanding(plan)


def _played(play: Play, prepared: PreparedList, is_full: bool) -> Iterator[str]:
    yield from ("", f"The mana, in a {prepared.assumptions}:", f"  {play.mishaps}")
    if rows := play.rows(prepared) if is_full else play.in_trouble(prepared):
        spells = [[each.figure, each.lost_to_colours, _spell(spell)] for spell, each in rows]
        title = "Paying on curve" if is_full else "Spells that wait on their colours"
        yield from _table(f"{title}, simulated:", ["on time", "wrong colours"], spells)
    if is_full:
        mana = [[f"{each.mean:.2f}", f"turn {each.turn}"] for each in play.mana]
        yield from _table("Mana by turn, simulated:", ["mean"], mana)


def _spell(spell: WantedSpell, *notes: str) -> str:
    return f"{spell.card.name} {spell.cost}{''.join(f' ({note})' for note in (spell.why_not_cast, *notes) if note)}"


def _by_lands(summary: Summary, is_full: bool) -> Iterator[str]:
    yield from _head(summary.lead, [summary.timing, summary.worst_trouble])
    yield from ("", "Every figure is by lands alone.")
    yield from (f"{name}: {rate.labelled}, where {meaning}." for name, meaning, rate in summary.troubles)
    title = f"{summary.commander.card.name} by turn:" if summary.commander else "As much mana as the turn's number:"
    yield from _table(title, ["chance"], ([figure, f"turn {turn}"] for turn, figure in summary.by_turn.items()))
    rows = summary.rows if is_full else summary.rows[:_SPELLS_SHOWN]
    spells = [[lands, given, late, _spell(spell, lands.method)] for spell, lands, given, late in rows]
    yield from _table("Paying on curve, worst first:", ["on curve", "given lands", "turn late"], spells)
    yield from _colours(summary.mana.colours)


def _colours(colours: Iterable[Colour]) -> Iterator[str]:
    yield ""
    for colour in colours:
        if colour.wants:
            yield f"{colour.wanted_cost} wants {colour.wants} sources of {colour.colour}; you have {colour.sources}."


def _understanding(plan: Plan) -> Iterator[str]:
    yield from ("", "One of the games:")
    yield from (f"  {turn.title}: {' '.join(turn.lines)}" for turn in describe_game(plan.sample_game(0)))
    yield from ("", "What the cards do:")
    for card, counted, uncounted, _ in card_notes(plan.prepared, plan.not_counted, plan.unused):
        if counted or uncounted:
            yield " ".join(filter(None, (f"  {card.name}:", counted, uncounted and f"Not counted: {uncounted}.")))


def _other_game(report: Report, first: FirstQuestions) -> Iterator[str]:
    summary = GameSummary(first, report.prepared.game, frozenset(), report.read.deck)
    yield from _head(summary.lead, summary.findings)
    if first.plays:
        plays = [
            [
                *(summary.cell("plays", chance) for chance in (each.any_play, each.on_curve, each.every_turn)),
                f"turn {each.turn}",
            ]
            for each in first.plays
        ]
        yield from _table("Early plays:", ["any play", "on curve", "every turn"], plays)
    if first.without_cost:
        yield from ("", f"With no known cost, so never a play: {listed(first.without_cost)}.")
    arrivals = [
        [*(summary.cell("arrivals", chance) for chance in (each.in_hand, *each.by_turn)), each.cards]
        for each in first.arrivals
    ]
    yield from _table("At least one:", ["in hand", *(f"turn {turn}" for turn in first.turns)], arrivals)
    if summary.simulation_note:
        yield summary.simulation_note


def _the_list(report: Report) -> Iterator[str]:
    read = report.read.decklist
    yield from ("", *(f"Commander: {card.name}" for card in read.commanders))
    for group, cards in report.groups.items():
        yield f"{group} ({sum(card.have for card in cards)})"
        yield from (f"{card.have:4} {card.name}" for card in cards)
    yield from (f"Sideboard: {card.have} {card.name}" for card in read.sideboard)
