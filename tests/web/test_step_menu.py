from itertools import product

import pytest

from deckodds.language.steps.ways import ways_without_a_deck
from deckodds.schema.links import FormRow
from deckodds.web.forms.step_menu import KINDS, step_menu, take_menu

pytestmark = pytest.mark.usefixtures("few_games")

SETS = ["any card", "Land", '"Thalia, Guardian of Thraben"', '"Back to top"']


@pytest.mark.parametrize("kind", KINDS)
def test_every_pick_writes_steps_that_are_read_and_shown_as_picked(kind):
    details = KINDS[kind].details
    for picks in product(*(detail.choices or SETS for detail in details)):
        line = FormRow()
        posted = {f"row.{kind}.{detail.name}": pick for detail, pick in zip(details, picks, strict=True)}
        take_menu(line, "row", posted | {"row.menu": kind})
        menu = step_menu(line, None, None)
        assert ways_without_a_deck(line.does), line.does
        assert (menu.kind, tuple(picked for _, picked in menu.details)) == (kind, picks)


@pytest.mark.parametrize(
    ("posted", "does", "shown_as"),
    [
        ({}, "scry 9", "written"),
        ({"row.menu": ""}, "", ""),
        ({"row.menu": "nothing"}, "nothing", "nothing"),
        ({"row.menu": "digs", "row.draws.cards": "3"}, "look 4 take 1", "digs"),
        ({"row.menu": "mana", "row.mana.amount": "lots", "row.mana.colour": "G"}, "taps for G", "mana"),
        ({"row.menu": "written", "row.does": "draw 2"}, "draw 2", "written"),
        ({"row.menu": "written:add BBB"}, "add BBB", "written"),
    ],
)
def test_the_menu_sets_the_steps(posted, does, shown_as):
    line = FormRow(does="scry 9")
    take_menu(line, "row", posted)
    assert (line.does, step_menu(line, None, None).kind) == (does, shown_as)
