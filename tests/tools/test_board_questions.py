"""Zones, damage, winning and `at once`: how they are read, timed, worded and refused."""

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.language.words import describe_question
from deckodds.model.condition import members
from deckodds.schema.prepared import DealtDeckRequest, prepare
from deckodds.tools.calculator.explaining import asked_rows, counts_twice, matches, obstacles

ATRAXA = "Atraxa, Praetors' Voice"
DECK = [
    {"have": 20, "card": "Island"},
    {"have": 2, "card": "Sea Gate Restoration"},
    {"have": 4, "card": "Flash"},
    {"have": 4, "card": "Loot", "cost": "1", "does": "treasure 1"},
    {"have": 3, "card": "Bear", "cost": "3", "types": ["Creature"]},
]


def posed(text, deck=DECK, **options):
    request = DealtDeckRequest(deck=deck, deck_size=60, commanders=[ATRAXA], **options)
    return prepare(request, Budget()).pose(text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Bear in graveyard", ["Bear"]),
        ("commander in play", [ATRAXA]),
        ("Creature on the battlefield", ["Bear", ATRAXA]),
        ("Treasures in play", ["Treasure"]),
        ("Land in play", ["Island", "face"]),
        ("Land in my hand", ["Island", "Sea Gate Restoration"]),
        ("Land in graveyard", ["Island", "face"]),
        ("[not Land and not Creature and mv=0] in play", ["Treasure"]),
        ("Land and Bear in play", ["Island", "Sea Gate Restoration"]),
        ("[not Land and not mv<=3] in library and Bear in play", ["other"]),
    ],
)
def test_the_rows_that_a_zone_counts(text, names):
    prepared, question = posed(text)
    cards = [prepared.deck.every_row[row] for row in members(question.leaves()[0].cards.rows)]
    assert [card.name if card.face_of is None else "face" for card in cards] == names
    assert asked_rows(question, prepared.deck) < 1 << len(prepared.deck.cards)


@pytest.mark.parametrize("name", ["Win", "Damage", "At Once", "Bird in Hand"])
def test_a_decks_own_name_wins(name):
    assert deckodds.odds(deck=[{"have": 7, "card": name}], question=f"7 {name}").fraction == 1


@pytest.mark.parametrize(
    ("text", "turn", "words"),
    [
        ("Bear in play", None, "having Bear in play by turn 1"),
        ("(Bear + 2 Land) in play", 4, "having at least 1 Bear and 2 Land in play by turn 4"),
        ("no Bear in graveyard by turn 2", 4, "having no Bear in the graveyard on turn 2"),
        ("at most 5 damage", 3, "dealing at most 5 damage by turn 3"),
        ("win or 10 damage by turn 2", 5, "either winning by turn 5 or dealing at least 10 damage by turn 2"),
        ("not win", None, "not winning by turn 1"),
        ("at once (Bear in hand)", None, "having Bear in hand at some moment by turn 1"),
        ("at once (Bear by turn 2 and win)", 5, "having Bear drawn and winning, all at one moment by turn 2"),
        ("at once (cast {2} and cast {3})", None, "paying {2} and paying {3}, all at one moment by turn 3"),
        (
            "at once (cast Flash and 2 Bear in library)",
            4,
            "casting Flash ({1}{U}) and having at least 2 Bear left in the library, all at one moment by turn 4",
        ),
    ],
)
def test_they_play_the_cards_to_a_turn(text, turn, words):
    prepared, question = posed(text, [row for row in DECK if "does" not in row], turn=turn)
    assert prepared.deal.effects
    assert describe_question(question, "", prepared.deal) == words


@pytest.mark.parametrize(
    ("text", "options", "field", "message"),
    [
        ("win", {"effects": False}, "question", "“win” needs the cards to be played"),
        ("at once (Bear and Land)", {"effects": False}, "question", "“at once” needs the cards"),
        ("Bear in play", {"draw": 9}, "draw", "Ask by turn"),
        ("win and Bear in 9 cards", {}, "question", "Ask by turn"),
        ("Bear in play in 9 cards", {}, "question", "looks to a turn"),
        ("3 damage in opening hand", {}, "question", "looks to a turn"),
        ("win by turn 0", {}, "question", "Turns start at 1"),
        ("Bear given Land in hand", {}, "question", "cannot hold “in hand”"),
        ("Bear", {"mulligan": {"keep": "Land in play"}}, "mulligan.keep", "Take out “in play”"),
        ("win + Bear", {}, "question", "Only cards join"),
        ("(2 damage and Bear) in play", {}, "question", "is no card"),
        ("2 different damage", {}, "question", "cannot be counted"),
        ("2 win", {}, "question", "cannot be counted"),
        ("[win or Bear]", {}, "question", "cannot stand inside"),
        ("Treasure and Bear in play", {}, "question", "Ask “Treasure in play”"),
        ("commander and Bear in play", {}, "question", "is your commander"),
        ("at once Bear", {}, "question", "in brackets"),
        ("at once (cast Flash by turn 2 and Bear) by turn 3", {}, "question", "share one turn"),
        ("at once (Bear and not at once (Land))", {}, "question", "inside another"),
        ("at once (Bear in opening hand)", {}, "question", "one moment in a turn"),
        ("at once (Bear in prizes)", {}, "question", "one moment in a turn"),
    ],
)
def test_a_refusal(text, options, field, message):
    with pytest.raises(deckodds.DeckoddsError) as refusal:
        posed(text, **options)
    assert refusal.value.field == field
    assert message in refusal.value.message


def test_a_union_adds_up_draws_alone():
    with pytest.raises(deckodds.DeckoddsError, match="Ask the calculator"):
        deckodds.union(deck=DECK, hands=["Bear in play", "Flash"])


def test_how_the_question_was_read():
    prepared, question = posed("9 [Treasure or Creature] in play and 23 Land in play and 2 commander in play and win")
    assert {label: [card.name for card in cards] for label, cards in matches(question, prepared).items()} == {
        "[Treasure or Creature]": ["Bear", ATRAXA, "Treasure tokens"],
        "Land": ["Island", "Sea Gate Restoration"],
    }
    assert obstacles(question.goal, prepared) == [
        "You need 23 Land, but the deck has only 22.",
        f"You need 2 {ATRAXA}, but the deck has only 1.",
    ]


def test_no_card_is_in_two_zones():
    assert counts_twice(posed("Bear in play and Creature in play")[1].goal)
    assert not counts_twice(posed("Bear in graveyard and Creature in play")[1].goal)
