from fractions import Fraction
from pathlib import Path

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cards.abilities.card_steps import labelled_steps
from deckodds.cards.derive import derive
from deckodds.cards.facts import with_facts
from deckodds.cards.index import load_index
from deckodds.cards.printed import Face, Printed
from deckodds.model.card import Card
from deckodds.model.deck import Deck
from deckodds.model.mana import read_cost
from deckodds.query.steps.rows import StepReader


def test_every_shipped_does_reads_as_a_user_would_write_it():
    index = load_index()
    by_steps = {card.does: card.name for card in index if card.does}
    deck = Deck(with_facts([Card("Llanowar Elves", 4), Card("Forest", 4)]))
    reader = StepReader(deck, True, index.has_word, Budget(10**9))
    assert len(by_steps) > 500
    for name in by_steps.values():
        card, _ = with_facts([Card(name, 1), Card("Llanowar Elves", 4)])
        assert reader.with_ways(card).ways, name


def test_each_labelled_card_is_shipped_as_labelled():
    shipped = {name: load_index().find_exactly(name) for name in labelled_steps()}
    assert {name: (card.does, card.uncounted) for name, card in shipped.items()} == labelled_steps()


def test_nine_in_ten_commander_staples_are_understood_and_the_rest_say_so():
    _, *names = (Path(__file__).parents[1] / "data" / "commander-staples.txt").read_text("utf-8").splitlines()
    missed = [card for card in map(load_index().find, names) if not (card.does or card.is_land)]
    assert len(missed) <= len(names) / 10
    assert [card.name for card in missed if not card.uncounted] == []


def real(*rows):
    return with_facts([Card(row, 1) if isinstance(row, str) else row for row in rows])[0]


@pytest.mark.parametrize(
    ("name", "does", "uncounted"),
    [
        ("Llanowar Elves", "taps for G", ""),
        ("Black Lotus", "taps once for 3 of one colour", ""),
        ("Mana Vault", "taps once for CCC", "untapping it"),
        ("Dimir Signet", "taps for UB paying 1", ""),
        ("Charcoal Diamond", "enters tapped, taps for B", ""),
        ("Wild Growth", "enchant Land, taps for G", ""),
        ("Gemhide Sliver", "taps for any", "its mana by way of other cards"),
        ("Niv-Mizzet, Parun", "whenever [Instant or Sorcery] is played, draw 1", ""),
        ("Windrider Wizard", "whenever [Instant or Sorcery or Wizard] is played, draw 1, discard 1", ""),
        ("Relic of Progenitus", "pay 1, draw 1", ""),
        ("Dark Ritual", "add BBB", ""),
        ("Big Score", "discard 1, draw 2, treasure 2", ""),
        ("Cultivate", "search Basic to play tapped, search Basic", ""),
        ("Flooded Strand", "pay 0, search [Plains or Island] to play", ""),
        ("Bad River", "enters tapped, pay 0, search [Island or Swamp] to play", ""),
        ("Dimir Aqueduct", "taps for UB, return Land", ""),
        ("Seachrome Coast", "tapped unless at most 2 Land", ""),
        ("Port Town", "tapped unless [Plains or Island] in hand", ""),
        ("Temple of the False God", "taps for CC if 4 Land", ""),
        ("Ancient Tomb", "taps for CC", ""),
        ("Crumbling Vestige", "add any", ""),
        ("Riverglide Pathway", "taps for U; taps for R", ""),
        ("Meteor Crater", "taps for C", "its mana from its ability"),
        ("Tangled Florahedron", "taps for G", ""),
        ("Dragonlord's Servant", "Dragon costs 1 less", ""),
        ("Lórien Revealed", "draw 3; cycle 1, search Island", ""),
        ("Ponder", "reorder 3 or shuffle, draw 1", ""),
        ("Brainstorm", "draw 3, put back 2", ""),
        ("Impulse", "look 4 take 1", ""),
        ("Vampiric Tutor", "search any card to top", ""),
        ("Phyrexian Arena", "each turn, draw 1", ""),
        ("Lotus Cobra", "whenever Land enters, add any", ""),
        ("Deduce", "draw 1, pay 2, draw 1", ""),
        ("Beanstalk Giant", "costing 2G, search Basic to play", ""),
        ("Solemn Simulacrum", "search Basic to play tapped", "its draws when something dies"),
        ("Remand", "", "its draws with an opponent's help"),
        ("Gamble", "", "its searches"),
        ("Lotus Bloom", "", "its lower cost; its mana"),
        ("Path to Exile", "", ""),
        ("Steam Vents", "", ""),
    ],
)
def test_what_real_cards_do(name, does, uncounted):
    card = real(name)
    assert (card.does, card.uncounted) == (does, uncounted)


@pytest.mark.parametrize(
    ("type_line", "text", "does"),
    [
        ("Sorcery", "Draw two cards. You gain 3 life.", "draw 2"),
        ("Sorcery", "Destroy up to one target creature. Draw a card.", "draw 1"),
        ("Sorcery", "Destroy target creature. Draw a card.", ""),
        ("Sorcery", "Draw three cards, then discard a card at random.", ""),
        ("Sorcery", "If you control a Wizard, draw two cards.", ""),
        ("Sorcery", "Draw a card for each Wizard you control.", ""),
        ("Sorcery", "As an additional cost to cast this spell, exile your graveyard.\nDraw a card.", ""),
        ("Artifact", "{T}: Add {G}. Activate only if you attacked this turn.", ""),
        ("Artifact", "Cumulative upkeep {1}\n{T}: Add {G}.", ""),
        ("Artifact", "Whenever you cast a noncreature spell, draw a card.", ""),
        ("Enchantment", "At the beginning of your upkeep, add {G}.", ""),
        ("Enchantment — Class", "{2}: Level 2\nAt the beginning of your upkeep, draw a card.", ""),
        ("Creature — Elf", "{T}, Sacrifice this creature: Draw a card.", "enters tapped, pay 0, draw 1"),
    ],
)
def test_a_card_in_doubt_does_less_and_says_so(type_line, text, does):
    facts = derive(Printed("Test", "normal", (Face("Test", "{2}", type_line, text),), ""))
    assert (facts.does, bool(facts.uncounted)) == (does, not does)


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


def test_a_chosen_type_is_the_decks_commonest():
    cavern = real("Cavern of Souls", Card("Goblin Guide", 4), Card("Goblin Lackey", 4), Card("Llanowar Elves", 4))
    assert cavern.does == "taps for C, taps for any only for [Creature and Goblin]"
