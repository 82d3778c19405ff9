"""Quests, Snap's own starts, life cards and Pocket's hand, against games dealt card by card by the printed rules."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import deckodds
from deckodds.engine.opening.dealing import first_hand
from deckodds.errors import DeckoddsError
from tests import twin
from tests.opening.cases import BEST, counted, shuffled
from tests.opening.redraw_twin import Redraws


def rows(text):
    """As in `2 Ax, 1 Bx:Quest`."""
    cards = [entry.replace(":", " ", 1).split(" ", 2) for entry in text.replace("a H", "a_H").split(", ")]
    return [{"have": int(have), "card": name.replace("_", " "), "types": types} for have, name, *types in cards]


def snap_games(names, _):
    """Each order of the shuffled cards, with the others put where their text says."""
    cards = [name for name in names if name not in ("Quicksilver", "Agatha Harkness", "Domino")]
    cards += ["other"] * (6 * ("Thanos" in names))
    for order, ways in twin.orders(cards, len(cards)):
        order = [*(name for name in ("Quicksilver", "Agatha Harkness") if name in names), *order]
        hand = 3 + ("Agatha Harkness" in names)
        order[hand + 1 : hand + 1] = ["Domino"] * ("Domino" in names)
        yield order, hand, Fraction(ways)


def pocket_games(names, basics):
    for hand, ways in twin.orders(names, 5):
        hands = [hand]
        if not basics & set(hand):
            hands = [(*hand[:out], *hand[out + 1 :], new) for out in range(5) for new in names if new in basics]
        for kept, times in Counter(tuple(sorted(each)) for each in hands).items():
            for library, orders in twin.orders(twin.without(names, kept), len(names) - 5):
                yield [*kept, *library], 5, Fraction(ways * times * orders, len(hands))


def dealt_out(game):
    names = [card.name for card in game.deck.cards]
    library = [names[row] for row in twin.library_of(game.deck)]
    basics = {card.name for card in game.deck.cards if "Basic" in card.types}
    joint = given = 0
    for order, size, weight in (pocket_games if basics else snap_games)(library, basics):
        order = [names.index(name) for name in order]
        played = twin.Game(game.deck, game.deal, order[:size], order[size:])
        assert size == game.deal.hand_size
        if played.holds(game.question.given):
            given += weight
            joint += weight * played.holds(game.question.goal)
    return joint / given


def agrees_when_shuffled(game):
    return float(shuffled(game, 10_000).tally.chance) == pytest.approx(float(game.tally.chance), abs=0.015)


@pytest.mark.parametrize(
    ("game", "deck", "question"),
    [
        ("marvel-snap", "1 Quicksilver, 1 Ax, 2 Bx", "Ax + Bx in opening hand"),
        ("marvel-snap", "1 Domino, 1 Ax, 2 Bx", "Ax by turn 1"),
        ("marvel-snap", "1 Domino, 1 Quicksilver, 1 Ax, 2 Bx", "(Ax + Domino + Bx) by turn 2"),
        ("marvel-snap", "1 Domino, 1 Agatha Harkness, 1 Ax, 2 Bx", "Ax by turn 3 given Bx in library by turn 3"),
        ("marvel-snap", "1 Thanos, 1 Domino, 1 Ax", "(Thanos + Ax) by turn 4"),
        ("pokemon-pocket", "1 Ax:Basic, 1 Bx:Basic, 2 Cx", "Ax + Bx in opening hand"),
        ("pokemon-pocket", "2 Ax:Basic, 1 Bx:Basic, 2 Cx", "(Bx + 2 Cx) by turn 1 given Ax in opening hand"),
    ],
)
def test_a_start_with_no_mulligans_gives_what_its_rules_deal(game, deck, question):
    found = counted(question, deck=rows(deck), deck_size=9, game=game)
    assert 0 < found.tally.chance == dealt_out(found) < 1
    assert agrees_when_shuffled(found)
    changed = found.deck.with_counts({0: 0 if game == "marvel-snap" else 3})
    assert found.with_counts(changed).chance == dealt_out(found.asking(found.question, changed, found.deal))


@pytest.mark.parametrize("quests", [1, 4])
@pytest.mark.parametrize(
    ("redraw", "keep"), [("cards", "best"), ("cards", "Ax"), ("two-cards", "best"), ("hand", "best")]
)
def test_a_quest_starts_in_hand_and_may_be_thrown_back(quests, redraw, keep):
    deck = rows(f"{quests} Qx:Quest, 1 Ax, 2 Bx")
    question = "(Ax + Qx) by turn 1 or 2 Bx by turn 1"
    found = counted(question, deck=deck, deck_size=8, game="hearthstone", redraw=redraw, mulligan={"keep": keep})
    played = Redraws(found.question, found.deck, found.deal)
    played.hands = {hand: ways for hand, ways in played.hands.items() if hand.count(0) == min(quests, 3)}
    assert found.tally.chance == played.chance()
    assert agrees_when_shuffled(found)


def test_a_quest_takes_a_place_in_hand():
    request = {"deck": rows("1 Qx:Quest, 2 Ax"), "deck_size": 30, "game": "hearthstone"}
    assert [deckodds.odds(**request, question=name).fraction for name in ("Qx", "Ax")] == [1, Fraction(55, 406)]
    assert deckodds.odds(**request | {"game": "other"}, question="Qx").fraction == Fraction(7, 30)


@pytest.mark.parametrize("game", ["one-piece", "digimon"])
def test_life_and_security_leave_the_library_after_the_redraw(game):
    question = "Ax by turn 2 and Bx in library by turn 2"
    found = counted(question, deck=rows("1 Ax, 2 Bx"), deck_size=10, game=game, hand_size=2, mulligan=BEST)
    assert found.tally.chance == Redraws(found.question, found.deck, found.deal).chance()
    assert agrees_when_shuffled(found)
    request = {"deck": rows("1 Ax"), "deck_size": 50, "game": game, "question": "Ax in library by turn 1"}
    assert [deckodds.odds(**request, set_aside=life).fraction for life in (None, 4)] == [
        Fraction(n, 50) for n in (40, 41)
    ]


def test_pocket_opens_both_of_two_basics_no_more_often_than_a_plain_hand():
    found = deckodds.odds(deck=rows("2 Ax:Basic"), deck_size=20, game="pokemon-pocket", question="2 Ax")
    assert found.fraction == Fraction(1, 19)


def test_a_sample_hand_follows_the_start():
    snap = counted("Ax", deck=rows("1 Domino, 1 Quicksilver, 1 Ax"), deck_size=6, game="marvel-snap")
    hands = [{card.name for card in first_hand(snap.deck, snap.deal, random.Random(seed))} for seed in range(20)]
    assert all("Quicksilver" in hand and "Domino" not in hand for hand in hands)


@pytest.mark.parametrize(
    ("game", "deck", "card", "turn"),
    [
        ("hearthstone", "1 Qx:Quest, 2 Ax", "Ax", 2),
        ("hearthstone", "1 Qx:Quest, 2 Ax", "Qx", 1),
        ("pokemon-pocket", "2 Qx:Basic, 2 Ax", "Ax", 1),
        ("marvel-snap", "1 Domino, 1 Ax", "Domino", 1),
        ("marvel-snap", "1 Domino, 1 Ax", "Domino", 2),
        ("marvel-snap", "1 Domino, 1 Quicksilver, 1 Ax", "Ax", 3),
        ("marvel-snap", "1 Agatha Harkness, 1 Thanos, 1 Ax", "Ax", 3),
    ],
)
def test_a_played_game_starts_as_a_counted_one_does(game, deck, card, turn):
    request = {"deck": rows(deck), "deck_size": 12, "game": game}
    exact = deckodds.odds(**request, question=f"{card} by turn {turn}", effects=False)
    played = deckodds.odds(**request, question=f"{card} in hand by turn {turn}")
    assert played.method == "simulate"
    assert played.probability == pytest.approx(exact.probability, abs=0.01)


def pokemon(question, *more, game="pokemon", basics=1, **options):
    deck = [{"have": basics, "card": "Dreepy", "types": ["Basic"]}, *more]
    return deckodds.odds(deck=deck, game=game, question=question, **{"deck_size": 20} | options).probability


def test_the_active_pokemon_leaves_the_hand():
    assert pokemon("Dreepy in play by turn 1") == 1
    assert pokemon("Dreepy in hand by turn 1") == 0


@pytest.mark.parametrize(("game", "places"), [("pokemon", 6), ("pokemon-pocket", 4)])
def test_the_bench_has_only_so_much_room(game, places):
    assert pokemon(f"{places} Dreepy in play by turn 2", game=game, basics=20) == 1
    assert pokemon(f"{places + 1} Dreepy in play by turn 2", game=game, basics=20) == 0


def test_the_active_pokemon_cannot_pay_for_a_discard():
    """Of the eight cards on turn 1, one is in play and one is the Ball."""

    def chance(discards):
        ball = {"have": 4, "card": "Ball", "does": f"discard {discards}, search Alfa"}
        return pokemon("Alfa by turn 1", {"have": 1, "card": "Alfa"}, ball, method="exact")

    assert chance(7) == pytest.approx(pokemon("Alfa by turn 1", {"have": 1, "card": "Alfa"}))
    assert chance(6) == pytest.approx(chance(1))
    assert chance(6) > chance(7) + 0.1


def test_a_basic_does_its_steps_from_the_hand_and_not_as_the_active():
    scout = {"have": 1, "card": "Scout", "types": ["Basic"], "does": "search Alfa"}
    alfa = {"have": 1, "card": "Alfa"}
    alone = pokemon("Alfa by turn 1", scout, alfa, basics=0)
    assert alone == pytest.approx(7 / 19, abs=0.01)
    assert pokemon("Alfa by turn 1", scout, alfa, basics=10) > 0.5


def test_pocket_lets_the_first_player_play_a_supporter():
    scholar, alfa = (
        {"have": 2, "card": "Scholar", "types": ["Supporter"], "does": "draw 2"},
        {"have": 2, "card": "Alfa"},
    )
    played, unplayed = (
        pokemon("Alfa by turn 1", scholar, alfa, game="pokemon-pocket", effects=each) for each in (True, False)
    )
    assert played > unplayed + 0.04


def test_a_start_that_would_be_ignored_is_refused():
    with pytest.raises(DeckoddsError, match="Turn mulligans off"):
        deckodds.odds(
            deck=rows("1 Domino"), deck_size=20, game="marvel-snap", question="Domino", redraw="cards", mulligan=BEST
        )
