"""The deck report as lines of text."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from deckodds.cli.inputs import showing_progress
from deckodds.model.game import GAMES, GameName
from deckodds.query.words import listed
from deckodds.tools.deck.first_questions import FirstQuestions
from deckodds.tools.deck.other_games import GameSummary
from deckodds.tools.deck.report import Report
from deckodds.tools.deck.summary import Summary
from deckodds.tools.deck.understanding import card_notes
from deckodds.wording import report as words
from deckodds.wording.not_counted import not_counted_lines
from deckodds.wording.players import FIXED_RULES
from deckodds.wording.report import Finding, Lead


def doubts(game: GameName, likely_games: Sequence[GameName], notices: Sequence[str]) -> Iterator[str]:
    if likely_games:
        options = listed([f"--game {name}" for name in likely_games], "or")
        yield f"The list does not say its game, and was taken for {GAMES[game].title}. Say which with {options}."
    yield from notices


def report_lines(report: Report) -> Iterator[str]:
    read = report.read.decklist
    yield f"{report.assumptions}; read as {read.form}."
    yield from doubts(read.game, read.likely_games, (*read.guesses, *read.notices))
    yield from (f"Unknown: {each.card}.{''.join(f' {name}?' for name in each.suggestions)}" for each in read.unknown)
    if report.mana:
        summary = Summary(report.prepared, report.mana)
        summary.played = showing_progress(summary.play_games()) if report.is_played else None
        yield from _magic(summary)
    elif report.first_questions:
        yield from _other_game(report, report.first_questions)
    yield from _the_list(report)


def _head(lead: Lead | None, findings: Iterable[Finding | None]) -> Iterator[str]:
    if lead:
        yield from ("", f"{lead.big} {lead.small}. {lead.sentence}.")
    for finding in filter(None, findings):
        yield from ("", finding.question, f"  {finding.answer}. {finding.detail}")


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The last cell of a row is its name."""
    yield from ("", title)
    for *figures, name in ([*headings, ""], *rows):
        cells = [
            f"{figure or '-'!s:>{max(8, len(heading))}}" for figure, heading in zip(figures, headings, strict=True)
        ]
        yield "  ".join([*cells, str(name)]).rstrip()


def _magic(summary: Summary) -> Iterator[str]:
    played = summary.played
    yield from _head(summary.lead, [summary.timing, summary.worst_trouble, showing_progress(summary.find_change())])
    yield from ("", f"Those figures are {'simulated, as is every played one' if played else 'by lands alone'}.")
    yield from not_counted_lines(summary.prepared.not_counted() if played else ())
    yield from (f"{name}: {rate.labelled}, where {meaning}." for name, meaning, rate in summary.troubles)
    first = ["played"] if played else []
    turns = [[*([figure] if played else []), lands, f"turn {turn}"] for turn, lands, figure in summary.by_turn]
    title = f"{summary.commander.card.name} by turn:" if summary.commander else "As much mana as the turn's number:"
    yield from _table(title, [*first, "lands alone"], turns)
    spells = []
    for spell, lands, given, late, figure in summary.rows:
        notes = filter(None, (spell.cost_varies and words.cost_varies(spell.cost_varies), lands.method))
        name = f"{spell.card.name} {spell.cost}{''.join(f' ({note})' for note in notes)}"
        spells.append([*([figure] if played else []), lands, given, late, name])
    yield from _table("Paying on curve, worst first:", [*first, "lands alone", "given lands", "turn late"], spells)
    yield ""
    for colour in summary.mana.colours:
        if colour.wants:
            yield f"{colour.wanted_cost} wants {colour.wants} sources of {colour.colour}; you have {colour.sources}."
    if played:
        mana = [[f"{each.mean:.2f}", f"turn {each.turn}"] for each in played.play.mana]
        yield from _table("Mana by turn, simulated:", ["mean"], mana)
        yield from _understanding(summary)


def _understanding(summary: Summary) -> Iterator[str]:
    yield from ("", "What the cards do:")
    for card, counted, uncounted, _, is_plain in card_notes(summary.prepared):
        if not is_plain:
            yield " ".join(filter(None, (f"  {card.name}:", counted, uncounted and f"Not counted: {uncounted}.")))
    yield from ("", f"The games are played by rules of thumb. {words.NO_OPPONENT}")
    yield from (f"  {rule}" for rule in (*FIXED_RULES, words.FOR_DEVELOPING))
    yield words.LANDS_ALONE


def _other_game(report: Report, first: FirstQuestions) -> Iterator[str]:
    summary = GameSummary(first, GAMES[report.read.game], frozenset(), report.read.deck)

    def written(chance: Fraction) -> str:
        return summary.figure(chance).marked

    yield from _head(summary.lead, summary.findings)
    if first.plays:
        plays = [
            [*map(written, (each.any_play, each.on_curve, each.every_turn)), f"turn {each.turn}"]
            for each in first.plays
        ]
        yield from _table("Early plays:", ["any play", "on curve", "every turn"], plays)
    if first.without_cost:
        yield from ("", f"With no known cost, so never a play: {listed(first.without_cost)}.")
    arrivals = [[*map(written, (each.in_hand, *each.by_turn)), each.cards] for each in first.arrivals]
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
    yield from (f"Left out: {line.text}. {line.reason}" for line in read.left_out)
