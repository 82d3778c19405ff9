"""Reading what a card does, and saying it back."""

import re
from typing import get_args

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.errors import DeckoddsError
from deckodds.language.games import describe_game
from deckodds.language.steps.forms import FORMS
from deckodds.language.steps.roles import develops, role
from deckodds.language.steps.sentences import describe_steps
from deckodds.language.steps.ways import ways_without_a_deck
from deckodds.model.abilities import Way
from deckodds.model.deck import Card
from deckodds.model.results import Event, GameLog, Happening, TurnLog
from deckodds.schema.prepared import DealtDeckRequest, prepare


def read(does):
    deck = [
        {"card": "Tool", "have": 4, "does": does},
        {"card": "Island", "have": 9},
        {"card": "Back to Top", "have": 1},
    ]
    return prepare(DealtDeckRequest(deck=deck), Budget()).deck.cards[0].ways


@pytest.mark.parametrize(
    ("does", "words"),
    [
        ("Scry 1,  draw 1 card.", "Scries 1, then draws 1 card."),
        ("taps once for 3 of one colour", "Taps once for 3 mana of one colour."),
        ("taps for R or G", "Taps for {R} or {G}."),
        ("taps for {W}{U} paying 1", "Taps for {W}{U} if you pay {1}."),
        ("discard 2, search Basic", "As a cost it discards 2 cards; searches for a Basic."),
        (
            "pay 0, search Land to play tapped",
            "When you give it up, it searches for a Land and puts it into play tapped.",
        ),
        ("look 6 take 1, once a turn", "Looks at the top 6 and takes 1; one copy a turn."),
        ("tapped unless at most 2 Land", "Enters tapped unless you have at most 2 other Land."),
        ("draw 3; or cycle 1, search Island", "Draws 3 cards. Or: discarded for {1}; searches for an Island."),
        ("needs [Creature and power>=3], draw 3", "Needs a Creature with power 3 or more in play; draws 3 cards."),
        ("search [Basic and [Forest or Island or Swamp]]", "Searches for a Basic Forest, Island or Swamp."),
        ("search [not Land and [produces:C or produces:G]]", "Searches for a non-Land card that makes {C} or {G}."),
        ("search [mv=2], search [mv=2]", "Searches for a card with mana value 2 (2 times)."),
        (
            "discard 1, draw 1; costing 2",
            "As a cost it discards a card; draws 1 card. Or: cast for {2}, with none of that.",
        ),
        ("needs Forest, needs Island", "Needs an Island in play."),
        ("search [“Sword of Fire and Ice” OR Island]", "Searches for a “Sword of Fire and Ice” or Island."),
        ("Dragon costs 1 less", "Makes each Dragon cost 1 less."),
        (
            "attacks for 2, haste, whenever it hits, treasure 1",
            "Attacks for 2; haste; whenever it deals combat damage, makes a Treasure.",
        ),
        ("as a cost 2 life; enters tapped", "As a cost it pays 2 life. Or: enters tapped."),
        (
            "use tap and 1 life and sacrifice it, search Island",
            "When you tap it, pay 1 life and give it up, it searches for an Island.",
        ),
        ("prowess, cascade, suspend 1 for R", "Prowess; cascade; suspend 1 if you pay {R}."),
        ("saga (draw 1) (deal 2)", "Chapter 1: draws 1 card; chapter 2: deals 2 damage, then sacrifices itself."),
        ("storm, deal 1", "Deals 1 damage for each spell cast this turn."),
        ("target Creature, pump that +3/-1", "Targets a Creature, then gives that card +3/-1 this turn."),
        ("other Elf get +1/+1 if 2 Land", "Each other Elf gets +1/+1 while you have 2 Land."),
        ("next upkeep (may pay 2G () else (lose))", "At your next upkeep loses the game unless you pay {2}{G}."),
        (
            "if 7 any card in graveyard (draw 1, mill 2)",
            "If you have 7 cards in your graveyard (draws 1 card, then mills 2 cards).",
        ),
        ("make 2 1/1 red Goblin Creature (haste)", "Makes 2 1/1 red Goblin tokens (haste)."),
        ("loyalty -2, deal 1 per power of that", "Loyalty -2: deals damage equal to the power of that card."),
    ],
)
def test_steps_in_a_players_words(does, words):
    assert read(does)
    assert describe_steps(Card("Tool", 4, does=does)) == words


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.example)
def test_every_example_that_a_message_may_offer_can_be_read_and_said(form):
    assert len(read(form.example)) == 1
    with_it, without = (describe_steps(Card("Tool", 4, does=does)) for does in (f"{form.example}, draw 1", "draw 1"))
    assert with_it != without or form.example == "cannot attack"


@pytest.mark.parametrize("does", ["as a cost 2, draw 1", "as a cost tap and 2 life, draw 1"])
def test_mana_as_a_further_cost_is_refused_and_not_dropped(does):
    with pytest.raises(DeckoddsError, match="For mana, write"):
        read(does)


def one_card_of_each_shape():
    """Steps that differ only in a small number or a plain attack are read alike."""
    return list(
        {re.sub(r"^attacks for \d, |\b[2-9]\b", "", card.does): card for card in load_index() if card.does}.values()
    )


def test_each_real_card_is_put_into_words():
    for does in [card.does for card in one_card_of_each_shape()]:
        words = describe_steps(Card("Tool", 1, does=does))
        assert words or ways_without_a_deck(does) == (Way(),), does
        assert not re.search(r"None|10000|\w\(|\*|  | [,;.]", words), words


@pytest.mark.parametrize(
    ("does", "roles", "helps"),
    [
        ("attacks for 2, prowess, whenever it attacks, deal 1", "", False),
        ("not cast", "", False),
        ("as a cost 2 life; enters tapped", "", False),
        ("make 2 1/1 Goblin Creature", "", False),
        ("make 1 0/1 Spawn Creature (sacrifice for C)", "ramp", True),
        ("treasure 1, draw 1", "ramp draw", True),
        ("use tap, untap 1 Forest", "ramp", True),
        ("use tap, target Forest, untap that", "ramp", True),
        ("whenever it hits, treasure 1, draw 1", "", True),
        ("it costs 1 less per Artifact", "", True),
        ("Creature costs 1 more", "", True),
        ("use 1 and discard it while in hand, draw 1", "", True),
    ],
)
def test_only_some_steps_help_with_cards_or_mana(does, roles, helps):
    card = Card("Tool", 4, does=does)
    assert [word for word in ("ramp", "draw") if role(word, (card,)).rows] == roles.split()
    assert develops(card) == helps


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("any card", 0b1111),
        ("Lands", 0b10),
        ("[Basic and [Plains or Island]]", 0b10),
        ('"Back to Top"', 0b100),
        ("Sword of Fire and Ice", 0),
        ('"Krenko, Mob Boss"', 0),
        ("Elves", 0),
    ],
)
def test_the_set_of_a_search(words, rows):
    (way,) = read(f"search {words} to play, draw 1")
    assert (way.play.effects[0].among.rows, way.play.effects[0].target, len(way.play.effects)) == (rows, "play", 2)


@pytest.mark.parametrize(
    ("does", "code", "message"),
    [
        ("drow 1", "bad_input", "draw 1"),
        ("look 4", "bad_input", "look 4 take 1"),
        ("taps for Q", "bad_input", "is not mana"),
        ("search Bravo", "unknown_name", "Bravo"),
        ("search 2 Land", "bad_input", "count"),
        ("pay lots, draw 1", "bad_input", "mana cost"),
        ("pay 1, taps for G", "bad_input", "gone once"),
        ("draw 1000", "too_large", "60"),
        ("draw 1, " * 101, "too_large", "100 steps"),
    ],
)
def test_a_step_that_cannot_be_read_is_named_at_its_row(does, code, message):
    with pytest.raises(deckodds.DeckoddsError, match=message) as refusal:
        read(does)
    assert (refusal.value.code, refusal.value.field) == (code, "deck.0.does")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"draw": 9}, "by turn"),
        ({"question": "Tool in 9 cards"}, "by turn"),
        ({"question": "Tool given Tool by turn 2"}, "opening hand"),
        ({"turn": 31}, "30 turns"),
    ],
)
def test_deadlines_that_a_played_game_lacks(options, message):
    request = {"deck": [{"card": "Tool", "have": 4, "does": "draw 1"}], "deck_size": 60, "question": "Tool"}
    with pytest.raises(deckodds.DeckoddsError, match=message):
        deckodds.odds(**request | options)


DECK = (
    "4 Llanowar Elves\n3 Rampant Growth\n2 Opt\n1 Impulse\n5 Evolving Wilds\n7 Simic Guildgate\n13 Forest\n"
    "8 Izzet Charm\n17 Grizzly Bears"
)


@pytest.mark.parametrize(
    ("word", "cards"),
    [
        ("Ramp", "[Llanowar Elves or Rampant Growth]"),
        ("Fetches", "Evolving Wilds"),
        ("[Draw and not Red]", "[Opt or Impulse]"),
        ("Blue", "[Opt or Impulse or Izzet Charm]"),
        ("tapped", "[Evolving Wilds or Simic Guildgate]"),
        ("2 different Ramp", "Llanowar Elves and Rampant Growth"),
        ("2 different Ramp + Creature", "Llanowar Elves + Rampant Growth + Creature"),
    ],
)
def test_words_that_players_reach_for(word, cards):
    assert (
        0
        < deckodds.odds(decklist=DECK, question=word).fraction
        == deckodds.odds(decklist=DECK, question=cards).fraction
    )


def test_each_real_cards_steps_can_be_read_in_a_deck_that_lacks_what_they_name():
    names = [card.name for card in one_card_of_each_shape()]
    for start in range(0, len(names), 100):
        deck = [{"card": name, "have": 1} for name in names[start : start + 100]]
        prepared = prepare(DealtDeckRequest(deck=deck, effects=True), Budget())
        assert all(card.ways for card in prepared.deck.cards[:-1])


@pytest.mark.parametrize("game", ["magic", "yugioh"])
def test_a_row_with_no_cost_is_cast_for_free_and_does_its_steps(game):
    deck = [{"card": "Finder", "have": 4, "does": "search Piece"}, {"card": "Piece", "have": 1}]
    asked = {"deck": deck, "deck_size": 60, "game": game, "hand_size": 7, "method": "exact"}
    assert deckodds.odds(**asked, question="cast Finder and Piece").probability == pytest.approx(38962 / 97527)


@pytest.mark.parametrize("card", ["Ancestral Vision", "Island"])
def test_a_real_card_with_no_cost_is_not_free(card):
    with pytest.raises(deckodds.DeckoddsError, match="no known mana cost"):
        deckodds.odds(deck=[{"card": card, "have": 60}], question=f"cast {card}", effects=True)


def test_a_game_names_only_the_costs_that_were_paid():
    events = Event("land", ("Forest",), "{0}"), Event("land", ("Gate",), "tapped"), Event("cast", ("Elf",), "{G}")
    (turn,) = describe_game(GameLog((TurnLog(1, events, (), ()),), True))
    assert turn.lines == ["Play Forest.", "Play Gate, tapped.", "Cast Elf for {G}."]


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (Event("use", ("Map",), "{2}"), "Use Map for {2}."),
        (Event("token", ("Goblin", "Goblin")), "Make 2 Goblin."),
        (Event("damage", (), "3, 11"), "Deal 3 damage (11 in all)."),
        (Event("damage", (), "3, 3"), "Deal 3 damage."),
        (Event("life", (), "-2, 18"), "Lose 2 life (now 18)."),
        (Event("become", ("Clone", "Elf")), "Clone becomes Elf."),
    ],
)
def test_a_game_on_the_board(event, line):
    assert describe_game(GameLog((TurnLog(1, (event,), (), ()),), True))[0].lines == [line]


@pytest.mark.parametrize("what", get_args(Happening))
def test_all_that_happens_in_a_game_has_words(what):
    assert describe_game(GameLog((TurnLog(1, (Event(what, ("Elf",), "1, 2"),), (), ()),), True))[0].lines
