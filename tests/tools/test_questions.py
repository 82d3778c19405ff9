import pytest

import deckodds
from deckodds.errors import DeckoddsError

NAMES = ["Sword of Fire and Ice", "No Mercy", "1-drop", "Lim-Dûl's Vault", "Fire // Ice", "Given", "Kongming, “Dragon”"]
DECK = [{"have": 3 + index, "card": name} for index, name in enumerate(NAMES)] + [
    {"have": 8, "card": "Swamp"},
    {"have": 2, "card": "Bayou"},
    {"have": 4, "card": "Ax", "types": ["Piece"]},
    {"have": 5, "card": "Bx", "types": ["Piece"]},
    {"have": 6, "card": "Cx"},
]


def ask(question):
    return deckodds.odds(deck=DECK, deck_size=80, question=question, effects=False)


def one_of(copies):
    return deckodds.odds(deck=[{"have": copies, "card": "Ax"}], deck_size=80, question="Ax").fraction


@pytest.mark.parametrize(
    ("word", "copies"),
    [
        *((name, 3 + index) for index, name in enumerate(NAMES)),
        *((f'"{name}"', 3 + index) for index, name in enumerate(NAMES)),
        ("LIM-DUL’S VAULTS", 6),
        ("Swamp", 10),
        ("name:Swamp", 8),
        ("type:Forest", 2),
        ("pieces", 9),
        ("[Piece and not Ax]", 5),
        ("[Land and produces:G]", 2),
        ("[mv=4]", 11),
        ("other", 13),
    ],
)
def test_a_word_means_these_cards(word, copies):
    assert ask(word).fraction == one_of(copies)


@pytest.mark.parametrize(
    ("bare", "bracketed", "otherwise"),
    [
        ("Ax or Bx and Cx", "Ax or (Bx and Cx)", "(Ax or Bx) and Cx"),
        ("not Ax and Bx", "(not Ax) and Bx", "not (Ax and Bx)"),
        ("Ax + Bx by turn 4", "(Ax + Bx) by turn 4", "Ax + (Bx by turn 4)"),
        ("Ax and Bx by turn 4", "Ax and (Bx by turn 4)", "(Ax and Bx) by turn 4"),
        ("(Ax by turn 2) by turn 5", "Ax by turn 2", "Ax by turn 5"),
        ("Ax or Bx given Cx", "(Ax or Bx) given Cx", "Ax or Bx"),
    ],
)
def test_what_binds_tightest(bare, bracketed, otherwise):
    assert ask(bare).fraction == ask(bracketed).fraction != ask(otherwise).fraction


@pytest.mark.parametrize(
    ("everyday", "plain"),
    [
        ("two Swamps", "2 Swamp"),
        ("What are the odds of drawing at least one Ax by turn three?", "Ax by turn 3"),
        ("Will I draw an Ax and a Bx in my opening hand?", "Ax and Bx"),
        ("two to four lands in the first nine cards", "2 to 4 Land in 9 cards"),
        ("3+ lands on my fourth turn", "3 Land by turn 4"),
        ("2 or more copies of Cx T5", "2 Cx by turn 5"),
        ("more than one Cx and fewer than two Bx", "2 Cx and at most 1 Bx"),
        ("between 2 and 4 lands and Ax", "2 to 4 Land and Ax"),
        ("1 or fewer Cx", "at most 1 Cx"),
        ("chance of not drawing Ax", "no Ax"),
        ("one of (Ax, Bx)", "Ax or Bx"),
        ("two 1-drops", "2 1-drop"),
        ("3 mana", "cast {3}"),
        ("Do I have two black mana on turn 4?", "cast {B}{B} by turn 4"),
        ("green mana", "cast {G}"),
        ("Can I cast a No Mercy?", "cast No Mercy"),
    ],
)
def test_everyday_words(everyday, plain):
    assert ask(everyday).fraction == ask(plain).fraction


@pytest.mark.parametrize(
    ("question", "copies"), [("Two?", 1), ("Two on turn 1", 1), ("1 Mana", 3), ("A", 4), ("one Green mana", 5)]
)
def test_a_decks_own_name_wins_over_an_everyday_word(question, copies):
    deck = [{"have": have, "card": card} for have, card in enumerate(["Two", "3", "Mana", "A", "Green mana"], 1)]
    assert deckodds.odds(deck=deck, deck_size=80, question=question).fraction == one_of(copies)
    assert "1 3 and 1 A" in deckodds.odds(deck=deck, question="3 + A").sentence


@pytest.mark.parametrize(
    ("question", "on_play"),
    [("Ax by turn 2 on the draw?", False), ("Going second, Ax on turn 2", False), ("Ax on the play by turn 2", True)],
)
def test_a_questions_own_seat_wins_and_stays_in_its_link(client, question, on_play):
    found = deckodds.odds(deck=DECK, deck_size=80, question=question, on_play=not on_play, effects=False)
    assert found.fraction == ask(f"Ax in {8 if on_play else 9} cards").fraction
    assert client.get(found.permalink, headers={"Accept": "application/json"}).json["sentence"] == found.sentence


def test_a_seat_is_never_passed_over():
    with pytest.raises(deckodds.DeckoddsError, match="Who goes first"):
        deckodds.odds(deck=DECK, question="Ax", mulligan={"keep": "Ax on the draw"})


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("", "is empty"),
        ("Ax and", "stops after “and”"),
        ("(Ax or Bx", "Add )"),
        ("Ax on the play or Bx on the draw", "both first and second"),
        ("Ax)", "closes nothing"),
        ("Ax Bx", "missing before “Bx”"),
        ("Ax by turn", "is not a deadline"),
        ("Ax by turn 1 + Bx", "use brackets"),
        ("exactly 1 Ax + Bx", "Only at-least counts"),
        ("(Ax or Bx) + Cx", "square brackets"),
        ("[2 Ax]", "belongs before the set"),
        ("4 to 2 Ax", "not a range"),
        ("Ax given Bx given Cx", "one “given”"),
        ('"Ax', "never closed"),
        ("cast Ax", "no known mana cost"),
        ("cast Fire + cast Fire", "add their costs"),
        ("cast {Q}", "not a mana cost"),
    ],
)
def test_a_half_written_question(question, message):
    with pytest.raises(deckodds.DeckoddsError) as refusal:
        ask(question)
    assert (refusal.value.code, refusal.value.field) == ("bad_question", "question")
    assert message in refusal.value.message


@pytest.mark.parametrize(("name", "is_land"), [("Lands", 1), ("Dual land", 1), ("Non-land", 0), ("Not a land", 0)])
def test_a_row_is_a_land_if_it_is_called_one(name, is_land):
    deck = [{"have": 7, "card": name}, {"have": 0, "card": "Swamp"}]
    assert deckodds.odds(deck=deck, question="7 type:Land").fraction == is_land


@pytest.mark.parametrize(
    ("card", "land", "question", "same_as"),
    [
        ("Fire // Ice", "Island", "cast Ice", "Fire and cast {1}{U}"),
        ("Fire // Ice", "Mountain", "cast Fire // Ice", "Ice and cast {1}{R}"),
        ("Bonecrusher Giant", "Mountain", "cast Stomp", "Stomp and cast {1}{R}"),
        ("Bonecrusher Giant", "Mountain", "pay for Bonecrusher Giant", "cast {2}{R}"),
    ],
)
def test_a_half_is_cast_for_its_own_cost(card, land, question, same_as):
    deck = {"decklist": f"4 {card}\n20 {land}\n36 Duress", "turn": 3, "effects": False}
    assert 0 < deckodds.odds(question=question, **deck).fraction == deckodds.odds(question=same_as, **deck).fraction


def test_an_aftermath_half_is_not_cast_from_the_hand():
    with pytest.raises(deckodds.DeckoddsError, match="front, “Commit”"):
        deckodds.odds(decklist="4 Commit // Memory\n56 Island", question="cast Memory")


def test_a_name_is_not_suggested_for_letters_inside_one_of_its_words():
    """Walking Ballista is also printed as Assaultron Invader."""
    with pytest.raises(DeckoddsError) as error:
        deckodds.odds(decklist="4 Walking Ballista\n56 Wastes", question="tron by turn 3")
    assert "Ballista" not in str(error.value)
