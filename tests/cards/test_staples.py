import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cards.well_known import staples_of, with_staples
from deckodds.model.deck import Card, Deck
from deckodds.model.game import GAMES
from deckodds.schema.steps import with_steps

EVERY_TYPE = Card(
    "All", 1, ("Basic", "Poffin", "LevelBall", "DARK", "Level 8", "Field", "Warrior", "Dinosaur", "Monster")
)


def first(game, *rows):
    return with_staples(tuple(Card(row, 1) if isinstance(row, str) else row for row in rows), GAMES[game])[0]


@pytest.mark.parametrize("game", ["yugioh", "pokemon"])
def test_every_staple_reads(game):
    staples = {staple.name: staple for staple in staples_of(GAMES[game].title).values() if staple.does}
    rows = (*(Card(name, 1) for name in staples), EVERY_TYPE, Card("Basic {P} Energy", 8), Card("Fire Energy", 8))
    deck = with_steps(Deck(with_staples(rows, GAMES[game])), GAMES[game], {}, Budget())
    assert len(staples) > 10
    assert [card.name for card in deck.cards if card.ways] == list(staples)


@pytest.mark.parametrize(
    "name", ["professor’s research", "Professor's Research (Professor Oak)", "Professor's Research SVI 189"]
)
def test_a_name_may_have_a_subtitle_or_a_printing(name):
    card = first("pokemon", name)
    assert (card.name, card.does, card.types) == (name, "discard hand, draw 7", ("Supporter",))


def test_a_passcode_needs_no_update_and_answers_to_its_name():
    assert first("yugioh", "01475311", EVERY_TYPE).does == "discard 1 DARK, draw 2"
    asked = {"deck": [{"card": "70368879", "have": 1}], "deck_size": 40, "game": "yugioh"}
    assert deckodds.odds(**asked, question="Upstart Goblin").probability == 1 / 8


def test_a_rows_own_steps_win_and_other_games_have_no_staples():
    assert first("yugioh", Card("Pot of Greed", 1, does="")).does == ""
    assert first("lorcana", "Pot of Greed").does is None


def test_pocket_has_its_own_staples():
    assert first("pokemon-pocket", "Professor's Research").does == "draw 2"
    assert (first("pokemon-pocket", "Iono").does, first("pokemon-pocket", "Iono").types) == (None, ("Supporter",))


def test_a_type_that_the_deck_already_uses_gains_no_rows():
    card = first("pokemon", "Iono", Card("Boss", 2, ("supporters",)))
    assert (card.types, card.does) == ((), None)
    assert "type Supporter" in card.uncounted
    assert first("pokemon", Card("Iono", 4, ("Supporter",))).does == "shuffle hand, draw 6"


def test_a_search_with_nothing_to_find_says_what_it_needs():
    assert "type Field" in first("yugioh", "Terraforming").uncounted
    assert first("pokemon", "Ultra Ball", Card("Dreepy", 4, ("Pokémon",))).does.startswith("discard 2, search")
    assert first("pokemon", "Energy Search", "Jet Energy", "Fire Energy").does == 'search ["Fire Energy"]'
