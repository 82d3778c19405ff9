import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import deckodds
from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.facts import with_facts
from deckodds.cards.index import load_index
from deckodds.cards.text.card_steps import labelled_steps
from deckodds.language.steps.rows import StepReader
from deckodds.language.steps.ways import extra_rows
from deckodds.model.deck import Card, Deck
from deckodds.model.mana import read_cost


def test_every_shipped_does_reads_as_a_user_would_write_it():
    index = load_index()
    assert max(len(card.does) for card in index) <= limits.DOES_LENGTH
    # Steps that differ only in a small number or a plain attack are read alike.
    by_steps = {re.sub(r"^attacks for \d, |\b[2-9]\b", "", card.does): card.name for card in index if card.does}
    elves = with_facts([Card("Llanowar Elves", 4, does="")])
    plain = StepReader(Deck(elves), True, index.has_word, Budget(10**12))
    assert len(by_steps) > 5000
    for name in by_steps.values():
        deck = Deck(with_facts([Card(name, 1)]) + elves)
        deck = replace(deck, extras=extra_rows(deck))
        reader = StepReader(deck, True, index.has_word, Budget(10**9)) if deck.extras else plain
        assert len(deck.cards[0].does) <= limits.DOES_LENGTH
        assert all(reader.with_ways(card).ways for card in deck.every_row if card.does), name


def test_each_labelled_face_is_shipped_as_labelled():
    for name, steps in labelled_steps().items():
        card = load_index().find_exactly(name)
        assert card.does.startswith(steps.does), name
        assert (card.uncounted, card.uncounted_damage) == steps[1:], name


def test_the_notes_are_a_few_short_phrases_and_so_no_rules_text():
    notes = {note for card in load_index() for note in f"{card.uncounted}; {card.uncounted_damage}".split("; ")}
    assert [note for note in notes if len(note) > 70 or "." in note or "~" in note] == []
    assert len({re.sub(r"{.*}|[+-]?\d+", "", note) for note in notes}) < 300


def test_nine_in_ten_commander_staples_are_understood():
    _, *names = (Path(__file__).parents[1] / "data" / "commander-staples.txt").read_text("utf-8").splitlines()
    cards = map(load_index().find, names)
    missed = [card for card in cards if re.fullmatch(r"|attacks for \d+|not cast", card.does) and not card.is_land]
    assert len([card for card in missed if card.uncounted]) <= len(names) / 10


def real(*rows):
    return with_facts([Card(row, 1) if isinstance(row, str) else row for row in rows])[0]


@pytest.mark.parametrize(
    ("name", "does", "uncounted"),
    [
        ("Llanowar Elves", "attacks for 1, taps for G", ""),
        ("Black Lotus", "taps once for 3 of one colour", ""),
        ("Dimir Signet", "taps for UB paying 1", ""),
        ("Charcoal Diamond", "enters tapped, taps for B", ""),
        ("Wild Growth", "enchant Land, taps for G", ""),
        ("Gemhide Sliver", "attacks for 1, Sliver have (taps for any)", ""),
        (
            "Niv-Mizzet, Parun",
            "attacks for 5, whenever any card is drawn, deal 1, whenever [Instant or Sorcery] is cast, draw 1",
            "",
        ),
        (
            "Windrider Wizard",
            "attacks for 2, whenever [Instant or Sorcery or Wizard] is cast, may (draw 1, discard 1)",
            "",
        ),
        ("Relic of Progenitus", "use 1 and exile it, exile all from graveyard, draw 1", ""),
        ("Dark Ritual", "add BBB", ""),
        ("Big Score", "as a cost discard 1, draw 2, treasure 2", ""),
        ("Cultivate", "search Basic to play tapped, search Basic", ""),
        ("Flooded Strand", "use tap and 1 life and sacrifice it, search [Plains or Island] to play", ""),
        ("Bad River", "enters tapped, pay 0, search [Island or Swamp] to play", ""),
        ("Dimir Aqueduct", "return Land, taps for UB", ""),
        ("Seachrome Coast", "tapped unless at most 2 Land", ""),
        ("Port Town", "tapped unless [Plains or Island] in hand", ""),
        ("Temple of the False God", "taps for CC if 4 Land", ""),
        ("Ancient Tomb", "taps for CC paying 2 life", ""),
        ("Crumbling Vestige", "add any, taps for C", ""),
        ("Oboro, Palace in the Clouds", "use 1, move it to hand", ""),
        ("Riverglide Pathway", "taps for U; taps for R", ""),
        ("Meteor Crater", "taps for C if no opponents", "a tap ability"),
        ("Tangled Florahedron", "attacks for 1, taps for G; as a land, enters tapped, taps for G", ""),
        ("Dragonlord's Servant", "attacks for 1, Dragon costs 1 less", ""),
        ("Lórien Revealed", "draw 3; cycle 1, search Island", ""),
        ("Ponder", "reorder 3 or shuffle, draw 1", ""),
        ("Brainstorm", "draw 3, put back 2", ""),
        ("Impulse", "look 4 take 1", ""),
        ("Vampiric Tutor", "move 1 any card from library to top, lose 2 life", ""),
        ("Phyrexian Arena", "each turn, draw 1, lose 1 life", ""),
        ("Lotus Cobra", "attacks for 2, whenever Land enters, add any", ""),
        ("Deduce", "draw 1, make 1 Clue Artifact (pay 2, draw 1)", ""),
        ("Solemn Simulacrum", "attacks for 2, search Basic to play tapped, whenever it dies, draw 1", ""),
        ("Remand", "not cast", ""),
        ("Gamble", "move 1 any card from library to hand, discard 1 at random, shuffle", ""),
        ("Lotus Bloom", "suspend 3 for 0, taps once for 3 of one colour", ""),
        ("Path to Exile", "not cast", ""),
        ("Steam Vents", "as a cost 2 life; enters tapped", ""),
        ("Mox Opal", "taps for any if 2 Artifact", ""),
        ("Amulet of Vigor", "whenever tapped any card enters, untap that", ""),
        (
            "Protean Hulk",
            "attacks for 6, whenever it dies, count 6, move up to all Creature sharing X from library to play",
            "",
        ),
        ("Summoner's Pact", "search [Green and Creature], next upkeep (may pay 2GG () else (lose))", ""),
        ("Lion's Eye Diamond", "use discard hand and sacrifice it, add 3 of one colour", ""),
        ("Simian Spirit Guide", "attacks for 2; cycle 0, exile it, add R", ""),
        ("Life from the Loam", "move up to 3 Land from graveyard to hand", "its dredge"),
        ("Goblin Guide", "attacks for 2, haste", ""),
        ("Ball Lightning", "attacks for 6, haste, at end of turn, sacrifice it", ""),
        ("Duress", "", ""),
    ],
)
def test_what_real_cards_do(name, does, uncounted):
    card = real(name)
    assert (card.does, card.uncounted) == (does, uncounted)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Treasure Cruise", "delve"),
        ("Frogmite", "affinity"),
        ("Chord of Calling", "X in its cost"),
        ("Stoke the Flames", "convoke"),
        ("Blasphemous Act", "it lowers its own cost"),
        ("Force of Will", "it has another way to be cast"),
        ("Fierce Guardianship", "it has another way to be cast"),
        ("Troll of Khazad-dûm", "it is usually cycled"),
        ("Dragonlord's Servant", ""),
        ("Mulldrifter", ""),
    ],
)
def test_why_a_cost_varies(name, why):
    assert real(name).cost_varies == why


@pytest.mark.parametrize(
    ("name", "costs", "mana_value", "colours"),
    [
        ("Fire // Ice", ["1R", "1U"], 4, "UR"),
        ("Dusk // Dawn", [], 9, "W"),
        ("Unholy Annex", ["2B", "3BB"], 8, "B"),
        ("Brazen Borrower", ["1UU", "1U"], 3, "U"),
        ("Sagu Wildling", ["4G", "G"], 5, "G"),
        ("Valki, God of Lies", ["1B", "5BR"], 2, "B"),
        ("Emeritus of Ideation", [], 5, "U"),
        ("Pact of Negation", [], 0, "U"),
        ("Dryad Arbor", [], 0, "G"),
        ("Kozilek's Return", [], 3, ""),
    ],
)
def test_halves_values_and_colours(name, costs, mana_value, colours):
    card = real(name)
    assert [half.cost for half in card.halves] == list(map(read_cost, costs))
    assert (card.mana_value, card.colours) == (mana_value, colours)


@pytest.mark.parametrize(
    ("decklist", "question", "fraction"),
    [
        ("4 Fire // Ice\n56 Island", "cast Fire // Ice by turn 2", "43382/97527"),
        ("4 Fire // Ice\n56 Island", "cast Fire by turn 2", "0/1"),
        ("4 Brazen Borrower\n56 Island", "cast Petty Theft by turn 2", "43382/97527"),
        ("4 Dryad Arbor\n56 Llanowar Elves", "cast {G} by turn 1", "0/1"),
        (
            "Commander\n1 The Prismatic Piper\nDeck\n1 Command Tower\n30 Forest\n68 Grizzly Bears",
            "cast {G} by turn 1",
            "40031489/41837943",
        ),
    ],
)
def test_answers(decklist, question, fraction):
    assert deckodds.odds(decklist=decklist, question=question, effects=False).fraction == Fraction(fraction)


@pytest.mark.parametrize("name", ["Ashnod's Altar", "Greater Good", "Chrome Mox", "Springbloom Druid", "Keldon Raider"])
def test_a_card_whose_price_is_a_choice_can_be_cast_without_it(name):
    lands = {"card": "Grove", "have": 52, "types": ["Land"], "produces": "RG"}
    request = {"deck": [{"card": name, "have": 8}, lands], "question": f"cast {name} by turn 4"}
    alone = deckodds.odds(**request).probability
    assert deckodds.odds(**request, effects=True).probability == pytest.approx(alone, abs=0.005)


def test_a_card_that_needs_another_does_nothing_without_it():
    def chance(does):
        deck = [{"card": "Kilo", "have": 4, "does": does}, {"card": "Lima", "have": 1, "does": "taps for C"}]
        request = {"deck": [*deck, {"card": "Alfa", "have": 1}], "deck_size": 10, "hand_size": 2}
        return deckodds.odds(**request, question="Alfa by turn 1").probability

    # Alfa is in 9 of the 45 hands. Four more hold Kilo and Lima, and draw it one time in eight.
    assert chance("needs Lima, draw 1, once a turn") == pytest.approx(9 / 45 + 4 / 45 / 8)


def test_what_a_row_states_wins_over_the_steps():
    priced = real(Card("Fire // Ice", 1, cost=read_cost("1")))
    assert (priced.halves, priced.mana_value) == ((), 1)
    assert real(Card("Treasure Cruise", 1, cost=read_cost("U"))).cost_varies == ""
    assert real(Card("Solemn Simulacrum", 1, does="")).does == ""
    assert real(Card("Sulfur Falls", 1, tapped=False)).does == ""
    assert real(Card("Riverglide Pathway", 1, produces="U")).does == "taps for its colours"
    assert real(Card("Fellwar Stone", 1, produces="UR")).does == "taps for its colours"


def test_a_row_that_states_tapped_or_produces_keeps_its_other_steps():
    assert real(Card("Steam Vents", 1, tapped=False)).does == ""
    assert real(Card("Karplusan Forest", 1, produces="R")).does == "taps for its colours"
    assert real(Card("Llanowar Elves", 1, produces="U")).does == "attacks for 1, taps for its colours"
    assert real(Card("Sheltered Thicket", 1, tapped=False)).does == "taps for its colours; cycle 2, draw 1"
    assert real(Card("Arcbound Ravager", 1, does="")).uncounted_damage == ""


def test_a_changeling_has_each_creature_type_that_the_deck_mentions():
    types = set(real("Taurean Mauler", "Dragonlord's Servant", "Expedition Map", "Forest").types)
    assert types == {"Creature", "Shapeshifter", "Dragon", "Goblin", "Shaman"}


def test_a_chosen_type_is_the_decks_commonest():
    cavern = real("Cavern of Souls", Card("Goblin Guide", 4), Card("Goblin Lackey", 4), Card("Llanowar Elves", 4))
    assert cavern.does == "taps for C, taps for any only for [Creature and Goblin]"


def test_shroud_stops_your_own_spells_and_equipment():
    others = '[Creature and not ("Nimble Mongoose")]'
    assert real("Giant Growth", "Nimble Mongoose").does == f"target {others}, pump that +3/+3"
    assert real("Bonesplitter", "Nimble Mongoose").does == f"host gets +2/+0, equip 1 onto {others}"
    assert real("Zombify", "Nimble Mongoose").does == real("Zombify").does


def test_a_set_may_ask_for_a_keyword():
    assert real("Mystical Teachings", "Spellstutter Sprite").does.endswith('or ("Spellstutter Sprite")]')
    assert real("Overgrown Battlement", "Wall of Omens", "Llanowar Elves").does == (
        'taps for G per [Creature and ("Overgrown Battlement" or "Wall of Omens")]'
    )
