import pytest

import deckodds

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
    ("question", "message"),
    [
        ("", "is empty"),
        ("Ax and", "stops after “and”"),
        ("(Ax or Bx", "Add )"),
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
