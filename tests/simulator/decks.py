"""Seeded full-size decks of one to three colours, with questions that best play can still answer."""

from deckodds.engine.calculation import Sampling
from deckodds.engine.sampling.runner import Outcomes, Runner
from deckodds.engine.sampling.simulation import Simulation
from deckodds.engine.tables.rulebook import Rulebook
from tests.play.decks import prepared

# A cost, its steps and its types. X is one of the deck's colours.
RAMP = [
    ("X", "taps for X", ["Creature"]),
    ("X", "taps for any", ["Creature"]),
    ("1X", "taps for any", ["Creature"]),
    ("2", "taps for any", []),
    ("2", "taps for X, enters tapped", []),
    ("1", "taps for CC", []),
    ("2", "taps for XY paying 1", []),
    ("0", "taps once for any", []),
    ("0", "taps once for 3 of one colour", []),
    ("1", "taps once for CCC", []),
    ("X", "add XXX", []),
    ("1X", "add XXX", []),
    ("1X", "search Basic to play", []),
    ("1X", "search Basic to play tapped", []),
    ("X", "search Basic", []),
    ("1", "pay 2, search Land", []),
    ("1X", "extra land, draw 1", []),
    ("1X", "Alfa costs 1 less", ["Creature"]),
    ("X", "enchant Land, taps for X", []),
    ("1X", "treasure 1, draw 1", []),
]
DIGGING = [
    ("X", "draw 1", []),
    ("X", "scry 1, draw 1", []),
    ("X", "scry 2, draw 1", []),
    ("X", "draw 1, scry 2", []),
    ("X", "reorder 3 or shuffle, draw 1", []),
    ("X", "draw 3, put back 2", []),
    ("X", "draw 2, discard 2", []),
    ("X", "look 2 take 1", []),
    ("1X", "look 3 take 1", []),
    ("X", "look 3 take 1 Land", []),
    ("1X", "draw 2", []),
    ("1X", "discard 1, draw 2", []),
    ("1X", "search any card", []),
    ("X", "search any card to top", []),
    ("0", "draw 1", []),
]
FREE = [
    "draw 1",
    "draw 2, once a turn",
    "draw 2, discard 1",
    "look 3 take 1, once a turn, no more draws",
    "banish 5, draw 2, once a turn",
    "search Alfa",
    "search [Alfa or Bravo], once a turn",
    "discard 2, search [Alfa or Bravo]",
    "search any card to top",
]
SUPPORTERS = ["discard hand, draw 5", "shuffle hand, draw 4", "draw 3"]
LANDS = [
    {},
    {"tapped": True},
    {"does": "tapped unless Basic"},
    {"does": "tapped unless at most 1 Land"},
    {"does": "tapped unless 2 Land"},
    {"does": "enters tapped, scry 1"},
    {"does": "pay 0, search Basic to play"},
    {"does": "pay 0, search Basic to play tapped"},
    {"does": "pay 0, search Basic to play tapped"},
    {"does": "taps for CC"},
]


def simulation(request, trials=None, seed=1, steps=8_000_000):
    return Simulation(*prepared(request, steps), Sampling(trials, seed))


def runner(request, seed=1, steps=10**9):
    """It follows the fixed player."""
    question, deck, deal, budget = prepared(request, steps)
    rulebook = Rulebook(deck, deal, budget, [question])
    rulebook.ask(0)
    return Runner(rulebook, seed)


def fixed_chance(request, games):
    return Outcomes.of(runner(request).play(0, games)).won.mean()


def full_request(rng):
    request = _magic_request(rng) if rng.random() < 0.88 else _free_request(rng)
    return request | {"on_play": rng.random() < 0.5}


def _magic_request(rng):
    colours = rng.sample("WUBRG", rng.choice([1, 2, 2, 2, 3]))
    deck = [
        {"card": f"{colour} land", "types": ["Land", "Basic"], "produces": colour}
        | {"have": rng.randint(12, 24) // len(colours)}
        for colour in colours
    ]
    if rng.random() < 0.7:
        deck.append(
            {"card": "Cove", "have": 4, "types": ["Land"], "produces": "".join(colours[:2])} | rng.choice(LANDS)
        )
    is_combo = rng.random() < 0.25
    for name in ["Kilo", "Lima"][: rng.choice([1, 1, 2])]:
        cost, does, types = rng.choice(DIGGING * 2 + RAMP[:4] if is_combo else RAMP + RAMP + DIGGING)
        colour = str.maketrans("XY", rng.choice(colours) + colours[-1])
        row = {"card": name, "have": rng.randint(3, 8), "types": types}
        deck.append(row | {"cost": cost.translate(colour), "does": does.translate(colour)})
    turn = rng.choice([2, 3, 3, 3, 4])
    pips = [*colours, *rng.choices(colours, k=2)][: rng.randint(1, min(turn + 1, 4))]
    generic = max(0, turn + rng.choice([0, 0, 1]) - len(pips))
    cost = "".join(f"{{{symbol}}}" for symbol in [generic] * (generic > 0) + pips)
    deck.append({"card": "Alfa", "have": rng.randint(4, 8), "cost": cost})
    if is_combo:
        deck.append({"card": "Bravo", "have": 4})
        question = rng.choice(["Alfa + Bravo", "Alfa + Bravo", "2 Alfa", "Bravo", f"{turn} Land"])
    else:
        question = rng.choice([f"cast {cost}"] * 3 + ["cast Alfa"])
    request = {"deck": deck, "deck_size": 60, "question": f"{question} by turn {turn}"}
    if turn < 4 and rng.random() < 0.15:
        request["mulligan"] = {"keep": rng.choice(["best", "karsten", "2 to 4 Land"])}
    return request


def _free_request(rng):
    game = rng.choice(["yugioh", "pokemon"])
    deck = [{"card": name, "have": rng.randint(2, 6)} for name in ("Alfa", "Bravo")]
    deck += [{"card": name, "have": 3, "does": rng.choice(FREE)} for name in ("Kilo", "Lima")]
    if game == "pokemon":
        deck[-1] |= {"does": rng.choice(SUPPORTERS), "types": ["Supporter"]}
        deck.append({"card": "Basic", "have": 10})
    question = f"{rng.choice(['Alfa', 'Alfa + Bravo', '2 Alfa'])} by turn {rng.choice([1, 1, 2])}"
    return {"deck": deck, "deck_size": 40 if game == "yugioh" else 60, "game": game, "question": question}
