"""`deckodds deck`"""

from typing import IO

import click

from deckodds.budget import Budget
from deckodds.cli.inputs import text_of


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the reply of /api/v1/deck/report.")
def deck(file: IO[bytes], as_json: bool) -> None:
    """Read the decklist in FILE, and give each spell's chance on curve."""
    from deckodds.forms.deck import report_reply
    from deckodds.requests.schema import validated
    from deckodds.tools.deck.report import ReportRequest, report
    from deckodds.wording.figures import percent

    request = validated(ReportRequest, {"decklist": text_of(file)})
    if as_json:
        click.echo(report_reply(request, Budget()).model_dump_json(indent=2))
        return
    found = report(request, Budget())
    read = found.read.decklist
    lines = [f"{found.assumptions}; read as {read.form}.", *read.guesses]
    lines += [f"Commander: {card.name}" for card in read.commanders]
    for group, cards in found.groups.items():
        lines += [
            "",
            f"{group} ({sum(card.have for card in cards)})",
            *(f"{card.have:4} {card.name}" for card in cards),
        ]
    lines += ["", *(f"Sideboard: {card.have} {card.name}" for card in read.sideboard)]
    lines += [f"Left out: {line.text}. {line.reason}" for line in read.left_out]
    lines += [f"Unknown: {u.card}.{''.join(f' {name}?' for name in u.suggestions)}" for u in read.unknown]
    if found.mana and found.mana.spells:
        lines += ["", "Paying with lands only, worst first:", f"{'on curve':>9} {'given lands':>12} {'turn late':>10}"]
        for spell in found.mana.spells:
            given = "-" if spell.given_lands is None else percent(spell.given_lands)
            lines.append(
                f"{percent(spell.on_curve):>9} {given:>12} {percent(spell.turn_late):>10}  {spell.card} {spell.cost}"
            )
        lines += [
            f"{c.wanted_cost} wants {c.wants} sources of {c.colour}; you have {c.sources}."
            for c in found.mana.colours
            if c.wants
        ]
    click.echo("\n".join(lines))
