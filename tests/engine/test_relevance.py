"""Where playing is said not to matter, the counter's figure must be best play's."""

import random

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.best.best_play import BestPlay
from deckodds.errors import DeckoddsError
from deckodds.schema.prepared import DealtDeckRequest, prepare
from tests.play.decks import DEAR, LANDS, RAMP, casting_request, small_request

QUIET_STEPS = [does for does in RAMP + LANDS if not any(word in does for word in ("draw", "search", "scry"))]
QUIET_STEPS += ["discard 1, add GG", "discard hand", "each turn, discard 1", "each turn, sacrifice 1 Land", "cycle 0"]


def with_quiet_steps(rng):
    request = small_request(rng)
    for row in request["deck"]:
        if row["does"] and request["game"] in ("magic", "commander"):
            row["does"] = rng.choice(QUIET_STEPS)
    return request


def with_no_steps(rng):
    request = small_request(rng)
    for row in request["deck"]:
        row["does"] = ""
    return request


def with_no_lands(rng):
    request = small_request(rng)
    for row in request["deck"]:
        if "Land" in row.get("types", ()):
            row |= {"types": [], "cost": "1", "does": ""}
    return request


def with_plain_lands(rng):
    request = casting_request(rng, spells=[""], lands=[""])
    for row in request["deck"][:3]:
        row["tapped"] = rng.random() < 0.1
        row["produces"] = rng.choice(["G", "U", "GU", "C", "", None])
        row["types"] += rng.choice([[]] * 8 + [["Snow"], ["Snow"], ["Creature"]])
    if rng.random() < 0.2:
        request["deck"][1]["cost"] = "1"
    cost = rng.choice([*DEAR, "Alfa", "Alfa", "Alfa", "Kilo", "Cove"])
    verb = "cast" if cost in DEAR else rng.choice(["cast", "cast", "pay for"])
    cast = f"({verb} {cost} by turn {rng.randint(1, 3)})"
    count = rng.choice(["(Kilo by turn 2)", "(exactly 2 Land by turn 3)", "(2 Cove in library by turn 2)"])
    shapes = [cast, cast, f"{cast} and {count}", f"{cast} or {count}", f"{cast} given Cove", f"not {cast}"]
    request["question"] = rng.choice([*shapes, f"{cast} {rng.choice(['and', 'or'])} (cast U by turn 2)"])
    openings = [
        {},
        {},
        {"draws_per_turn": 2},
        {"smoother": "closest"},
        {"redraw": "cards", "mulligan": {"keep": "best"}},
    ]
    openings += [{"mulligan": {"keep": keep, "down_to": 2}} for keep in ("best", "1 to 2 Land")]
    return request | rng.choice([*openings, {"hand_size": 7, "mulligan": {"keep": "karsten"}}])


@pytest.mark.parametrize(
    ("make", "seeds"),
    [(small_request, 60), (with_quiet_steps, 60), (with_no_steps, 25), (with_no_lands, 60), (with_plain_lands, 80)],
)
def test_the_counter_answers_only_where_best_play_agrees(make, seeds):
    compared = 0
    for seed in range(seeds):
        request = make(random.Random(seed))
        fields = {name: value for name, value in request.items() if name != "question"}
        try:
            played = prepare(DealtDeckRequest(**fields, effects=True), Budget(10**8))
            dealt, question = played.pose(request["question"])
        except DeckoddsError:
            continue
        if dealt.deal.is_idle:
            try:
                best = BestPlay(question, played.deck, played.deal, Budget(10**8)).tally.chance
            except DeckoddsError:
                continue
            assert dealt.calculate(question).tally.chance == pytest.approx(best, abs=1e-9), (seed, request)
            compared += 1
    assert compared >= 2


@pytest.mark.parametrize(
    ("decklist", "question", "is_counted"),
    [
        ("20 Mountain\n4 Lightning Bolt", "cast Lightning Bolt and 2 Land by turn 2", True),
        ("20 Plains\n4 Hallowed Fountain\n4 Absorb", "cast Absorb", True),
        ("22 Forest\n8 Llanowar Elves", "exactly 2 Llanowar Elves by turn 3", True),
        ("20 Mountain\n4 Lotus Petal", "2 Lotus Petal by turn 3", True),
        ("4 Brainstorm", "2 Brainstorm by turn 3", True),
        ("20 Island\n4 Ponder", "Ponder in opening hand", True),
        ("20 Mountain\n4 Lotus Petal", "no Lotus Petal by turn 3", False),
        ("20 Mountain\n4 Evolving Wilds\n4 Shock", "Shock by turn 3", False),
        ("12 Swiftwater Cliffs\n12 Tranquil Cove", "cast {R}{W} by turn 3", False),
        ("20 Mountain", "cast {R} by turn 1 and cast {R} by turn 2", False),
        ("20 Mountain", "not cast {R} by turn 1", False),
    ],
)
def test_everyday_questions_keep_their_fraction(decklist, question, is_counted):
    answer = deckodds.odds(decklist=decklist, deck_size=60, question=question, effects=True)
    assert (answer.fraction is not None) == is_counted
