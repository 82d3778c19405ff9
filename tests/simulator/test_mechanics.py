"""Real cards in small positions whose answer is known, played by the kernel and by the twin."""

import pytest

from tests.play.decks import prepared
from tests.play.twin import Twin
from tests.simulator.decks import simulation

pytestmark = pytest.mark.usefixtures("few_games")

# What is in play | in hand | in the library, among blanks; the question; and the most that it can be.
POSITIONS = {
    "equipment": ("2 Plains; Savannah Lions | Bonesplitter |", "{} damage", 4),
    "an aura": ("Forest; Grizzly Bears | Rancor |", "{} damage", 4),
    "an aura needs a host": ("Forest | Rancor |", "{} Rancor in play", 0),
    "an anthem": ("3 Plains; 2 Memnite | Glorious Anthem |", "{} damage", 4),
    "a defender": ("Wall of Roots; Forest | Giant Growth |", "{} damage", 0),
    "summoning sickness": ("Forest | Llanowar Elves; Giant Growth |", "{} damage", 0),
    "haste from another card": ("Fervor; 2 Forest | Grizzly Bears |", "{} damage", 2),
    "counters": ("4 Wastes | Walking Ballista |", "{} damage", 2),
    "x": ("4 Mountain | Blaze |", "{} damage", 3),
    "kicker": ("5 Mountain | Burst Lightning |", "{} damage", 4),
    "kicker unpaid": ("4 Mountain | Burst Lightning |", "{} damage", 2),
    "phyrexian mana": ("Wastes | 3 Gut Shot |", "{} damage", 3),
    "spectacle": ("2 Mountain | Shock; Skewer the Critics |", "{} damage", 5),
    "no spectacle": ("2 Mountain | Skewer the Critics |", "{} damage", 0),
    "madness": ("2 Mountain | Faithless Looting; Fiery Temper |", "{} damage", 3),
    "delve": ("Swamp | 3 Lotus Petal; Gurmag Angler |", "{} Gurmag Angler in play", 1),
    "too little to delve": ("Swamp | 2 Lotus Petal; Gurmag Angler |", "{} Gurmag Angler in play", 0),
    "improvise": ("2 Island; 3 Ornithopter | Reverse Engineer |", "{} other in hand", 3),
    "escape": ("3 Mountain | Underworld Breach; Lightning Bolt; 2 Lotus Petal; Mishra's Bauble |", "{} damage", 6),
    "cascade": ("4 Taiga | Bloodbraid Elf | Lightning Bolt; 7 Forest; 7 Mountain", "{} damage", 6),
    "discard aimed at yourself": ("Swamp | Thoughtseize; 2 Griselbrand |", "{} Griselbrand in graveyard", 1),
    "mill": ("Island | Mental Note |", "{} other in graveyard", 2),
    "sneak attack": ("Mountain; Sneak Attack | Serra Angel |", "{} damage", 4),
    "show and tell": ("3 Island | Show and Tell; 2 Serra Angel |", "{} Serra Angel in play", 1),
    "gifts": ("4 Island | Gifts Ungiven | Shock; Opt; Duress", "{} [Shock or Opt or Duress] in hand", 1),
    "drain on a death": ("Viscera Seer; Blood Artist | |", "{} damage", 2),
    "an attack trigger": ("Hero of Bladehold; Memnite | |", "{} damage", 9),
    "mana from combat": ("Ragavan, Nimble Pilferer; Mountain | |", "cast {{{}}} by turn 1", 2),
    "a storage land": (" | Saprazzan Cove |", "cast {{{}}} by turn 4", 2),
    "a loyalty ability": ("4 Mountain | Chandra, Torch of Defiance |", "cast {{{}}} by turn 1", 4),
}


def position(text, question, size=20):
    rows = {}
    for zone, names in zip(("in_play", "drawn", "library"), text.split("|"), strict=True):
        for written in filter(None, map(str.strip, names.split(";"))):
            copies, name = (int(written[0]), written[2:]) if written[0].isdigit() else (1, written)
            row = rows.setdefault(name, {"card": name, "have": 0})
            row["have"] += copies
            row |= {} if zone == "library" else {zone: copies}
    return {"deck": list(rows.values()), "deck_size": size, "question": question}


def chances(request):
    return simulation(request, 200).tally.chance, Twin(*prepared(request)[:3], 200_000).chance()


@pytest.mark.parametrize(("text", "question", "most"), POSITIONS.values(), ids=POSITIONS)
def test_so_much_is_reached_and_no_more(text, question, most):
    assert chances(position(text, question.format(most + 1))) == (0, 0)
    assert not most or chances(position(text, question.format(most))) == pytest.approx((1, 1))


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("Glistener Elf; 3 Forest | 3 Giant Growth |", 1),
        ("Glistener Elf; 2 Forest | 2 Giant Growth |", 0),
        ("4 Underground Sea | Thassa's Oracle; Tainted Pact | Shock; Opt; Duress", 1),
        ("4 Underground Sea | Thassa's Oracle | Shock; Opt; Duress", 0),
    ],
)
def test_other_ways_to_win(text, chance):
    size = 9 if "Pact" in text else 20
    assert chances(position(text, "win", size)) == pytest.approx((chance, chance))


@pytest.mark.parametrize(
    ("spell", "question", "chance"),
    [
        ("Exhume", "Craw Wurm in play", 1),
        ("Reanimate", "Craw Wurm in play", 0),
        ("Animate Dead", "Craw Wurm in play", 0),
        ("Karmic Guide", "Craw Wurm in play", 0),
        ("Raise Dead", "Street Wraith in hand and Craw Wurm in graveyard", 1),
    ],
)
def test_a_card_that_is_discarded_in_response_is_too_late_to_be_the_target(spell, question, chance):
    lands = "5 Plains" if spell == "Karmic Guide" else "2 Swamp"
    text = f"{lands}; Lion's Eye Diamond | {spell}; Craw Wurm; Street Wraith |"
    assert chances(position(text, question)) == (chance, chance)


def test_a_random_discard_may_take_the_card_that_was_found():
    simulated, exact = chances(position("Mountain | Gamble; 3 Island | Shock", "Shock in hand"))
    assert (simulated, exact) == (pytest.approx(3 / 4, abs=0.07), pytest.approx(3 / 4))


@pytest.mark.parametrize(("turn", "chance"), [(11, 0), (12, 1)])
def test_a_commander_wins_with_twenty_one_damage(turn, chance):
    deck = [{"card": "Plains", "have": 99}]
    request = {"deck": deck, "commanders": ["Isamaru, Hound of Konda"], "game": "commander"}
    assert simulation(request | {"question": f"win by turn {turn}"}, 200).tally.chance == chance


def test_a_game_that_is_lost_is_judged_as_it_stands():
    text = "2 Mountain | Summoner's Pact; 2 Shock | Grizzly Bears"
    assert chances(position(text, "Summoner's Pact in graveyard and 4 damage by turn 3")) == (1, 1)
    assert chances(
        position(
            text.replace("2 Mountain", "Mountain"), "(Summoner's Pact in graveyard by turn 1) and 4 damage by turn 3"
        )
    ) == (0, 0)
