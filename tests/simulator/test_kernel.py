"""The kernel's rules, in games so short that they also run as plain Python: see `make test-kernel`."""

import random
from dataclasses import replace

import pytest

from deckodds.budget import Budget
from deckodds.engine.sampling.games import PLAY_GAMES
from deckodds.engine.sampling.logs import logged
from deckodds.engine.sampling.runner import Outcomes, Runner
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.model.abilities import Ability, AddMana, CardsIn, Move, Varying, Way
from deckodds.model.results import GameLog
from tests.play.decks import prepared, short_games
from tests.play.twin import TooLarge, Twin
from tests.simulator.decks import fixed_chance, runner

SOURCES = [
    "taps for U",
    "taps for B",
    "taps for C",
    "taps for U or R",
    "taps for UB",
    "taps for 2 of one colour",
    "taps once for any",
    "taps for UR paying 1",
    "taps for C, taps for UU or UB or BB paying {U/B}",
    "taps for C, taps for BB or BR or RR paying {B/R}",
    "taps for C, taps for any paying 1",
    "taps for RRR paying 2",
    "taps for B per Land paying 2",
    "taps for C, taps for RR if 3 Land",
    "taps for C, taps for any only for Creature",
]


def in_play(names, question, **more):
    deck = [{"card": name, "have": copies, "in_play": copies} for name, copies in names.items()]
    return {"deck": deck, "deck_size": 40, "question": question} | more


def test_a_payment_is_found_just_when_the_plain_rules_have_one():
    verdicts = []
    for rng in map(random.Random, range(150)):
        sources = rng.choices(SOURCES, k=rng.randint(2, 4))
        deck = [
            {"card": f"Place{number}x", "have": 1, "in_play": 1, "types": ["Land"], "does": does}
            for number, does in enumerate(sources)
        ]
        symbols = rng.choices(["U", "B", "R", "1", "1", "U/B", "2/R"], k=len(sources) + rng.randint(-1, 0))
        cost = "".join(f"{{{symbol}}}" for symbol in symbols)
        deck.append({"card": "Alfa", "have": 1, "cost": cost, "types": rng.choice([[], ["Creature"]])})
        request = {"deck": deck, "deck_size": 20, "question": "pay for Alfa by turn 1"}
        verdicts.append(Twin(*prepared(request)[:3]).chance())
        assert fixed_chance(request, 1) == verdicts[-1], request
    assert min(verdicts.count(0), verdicts.count(1)) > 40


@pytest.mark.parametrize(("cost", "chance"), [("{U}{U}{B}{B}{B}{R}{R}", 1), ("{B}{B}{B}{B}{B}{R}{R}", 0)])
def test_filter_lands_are_chained(cost, chance):
    lands = {"Island": 3, "Sunken Ruins": 1, "Graven Cairns": 1, "Cascade Bluffs": 1, "Mystic Gate": 1}
    assert fixed_chance(in_play(lands, f"cast {cost} by turn 1"), 1) == chance


@pytest.mark.parametrize(("rituals", "mana", "chance"), [(256, 3, 1), (20, 41, 1), (20, 42, 0)])
def test_no_count_of_cards_wraps_round(rituals, mana, chance):
    request = in_play({"Swamp": 1}, f"cast {{{mana}}} by turn 1", deck_size=400)
    request["deck"].append({"card": "Dark Ritual", "have": rituals, "drawn": rituals})
    assert fixed_chance(request, 1) == chance


def test_the_plain_rules_allow_the_fixed_players_games_and_a_log_changes_no_outcome():
    verdicts = []
    for place, request in enumerate(short_games(2)):
        playing = runner(request)
        # Most of these games are lost, so every other request shows its first win.
        seed = int(Outcomes.of(playing.play(0, 50)).won.argmax()) if place % 2 else place
        turns, outcome = logged(playing, PLAY_GAMES, seed)
        assert outcome == playing.play(seed, 1), request
        if Outcomes.of(outcome).counted[0]:
            log = GameLog(tuple(turns), bool(Outcomes.of(outcome).won[0]))
            try:
                assert Twin(*prepared(request)[:3], 1_000).allows(log), (request, log)
            except TooLarge:
                continue
            verdicts.append(log.succeeded)
    assert min(verdicts.count(True), verdicts.count(False)) > 8


def holding(*effects, question):
    """A free spell in hand with these effects, and three Alfas in the graveyard once it has discarded them."""
    deck = [{"card": "Kilo", "have": 1, "drawn": 1, "does": "add B"}, {"card": "Alfa", "have": 3, "drawn": 3}]
    asked, deck, deal, budget = prepared({"deck": deck, "deck_size": 20, "question": question})
    spell = replace(deck.cards[0], ways=(Way(Ability((Move("hand", "graveyard", 3), *effects))),))
    return asked, replace(deck, cards=(spell, *deck.cards[1:])), deal, budget


@pytest.mark.parametrize(("mana", "is_paid"), [(7, True), (8, False)])
def test_an_amount_can_count_any_zone(mana, is_paid):
    ritual = AddMana((("B",),), Varying(CardsIn("graveyard"), times=2, plus=1))
    question, deck, deal, budget = holding(ritual, question=f"cast {{{mana}}} by turn 1")
    rulebook = Rulebook(deck, deal, budget, [question])
    rulebook.ask(0)
    assert Outcomes.of(Runner(rulebook, 1).play(0, 1)).won[0] == is_paid


def test_an_unknown_primitive_is_an_error():
    question, deck, deal, _ = holding("proliferate", question="Alfa")
    with pytest.raises(NotImplementedError, match="proliferate"):
        Rulebook(deck, deal, Budget(), [question])
