"""Seeded requests whose cards do things, small enough for the twin. Together they use every step."""

import random
import re
from collections import defaultdict
from functools import cache
from itertools import cycle, islice, repeat

from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.errors import DeckoddsError
from deckodds.model.mana import BASIC_LANDS
from deckodds.schema.prepared import DealtDeckRequest, prepare

LANDS = [
    "",
    "",
    "",
    "taps for CC",
    "enters tapped",
    "tapped unless Basic",
    "tapped unless 1 Land",
    "tapped unless at most 0 Land",
    "tapped unless Basic in hand",
    "pay 0, search Basic to play",
    "pay 0, search Basic to play tapped",
    "taps for C, pay 1, search Land to play",
    "taps for C, pay 1, draw 1",
    "taps for GU, enters tapped, return Land",
    "taps for G or U, return Land",
    "taps for C, taps for GU paying 1, return Land",
    "taps for G; taps for U",
    "enters tapped, scry 1",
    "enters tapped, add any",
    "taps once for GG",
    "taps for C, taps once for UU",
    "taps for U, taps for G if Basic",
    "taps for C, taps for GG if at most 1 Land",
    "taps for C, taps for GU paying 1",
    "taps for C, taps for any only for Creature",
    "taps for G per Creature",
    "taps for G; cycle 1, draw 1",
    "sacrifice 1 Land, taps for 2 of one colour",
]
RAMP = [
    "taps for G",
    "taps for any",
    "taps for CC",
    "taps for G or U, enters tapped",
    "taps once for 2 of one colour",
    "taps once for any",
    "taps for GU paying 1",
    "taps for G per Land",
    "taps for G only for Creature",
    "taps for C, pay 1, draw 1",
    "enchant Land, taps for G",
    "add GG",
    "add GG or UU",
    "add any, draw 1",
    "treasure 2",
    "search Basic to play",
    "search Land to play tapped",
    "sacrifice 1 Land, search Basic to play, search Basic to play",
    "pay 0, search Basic to play tapped",
    "extra land",
    "extra land, draw 1",
    "each turn, extra land",
    "each turn, treasure 1",
    "put Land into play",
    "draw 1, put Land into play tapped",
    "Creature costs 1 less",
    "any card costs 1 less",
    "whenever Land enters, add any",
    "discard 1 Land, taps for any",
    "search Creature to play",
]
DIGGING = [
    "draw 1",
    "draw 2",
    "draw 2, discard 1",
    "draw 2, discard 2",
    "draw 2, put back 1",
    "draw 2, put back 2",
    "draw until 3",
    "scry 1, draw 1",
    "scry 2, draw 1",
    "scry 2",
    "surveil 2",
    "reorder 2",
    "reorder 2 or shuffle, draw 1",
    "look 2 take 1",
    "look 3 take 2",
    "look 3 take 1 Land",
    "look 2 take 1 and banish the rest",
    "look 3 take 1, once a turn, no more draws",
    "look 2 take 1, before drawing",
    "first play, draw 2, no more draws",
    "search any card",
    "search Alfa",
    "search Land",
    "search any card to top",
    "search any card to graveyard",
    "discard 1, search Alfa",
    "discard 1, draw 2",
    "discard hand, draw 2",
    "shuffle hand, draw 2",
    "put back 1, shuffle, draw 1",
    "banish 2, draw 2, once a turn",
    "pay 1, search Land",
    "pay 0, draw 1",
    "each turn, draw 1",
    "each turn, scry 1",
    "each turn, draw 1, discard 1",
    "whenever Land enters, draw 1",
    "whenever [not Land] enters, draw 1",
    "draw 1, sacrifice 1 Land",
    "return Land, draw 1",
    "cycle 1, draw 1",
    "draw 1; costing 2, draw 2",
]
CHEAP = ["0", "0", "1", "1", "G", "U", "{G/U}", "1G", "2"]
DEAR = ["G", "1G", "GU", "UU", "2", "2G", "3", "1GU", "{2/U}", "{G/U}{G/U}", "C", "S"]
COMMANDERS = ["Llanowar Elves", "Sol Ring", "Opt", "Grizzly Bears", "Expedition Map"]
"""Any real card will do, and a cheap one is cast in time."""
SPELLS = ["Kilo", "Lima"]
_HELPS = re.compile(
    r"(attacks for \d, )?(enters tapped, )?(taps|draw|search|scry|look|add|treasure|pay|tapped|use tap)"
)


def prepared(request, steps=10**9):
    """The question, deck and deal of a request, and a fresh budget: what a `Calculation` is made from."""
    fields = {name: value for name, value in request.items() if name != "question"}
    ready = prepare(DealtDeckRequest(**fields | {"effects": True}), Budget(10**9))
    return ready.read(request["question"]), ready.deck, ready.deal, Budget(steps)


def small_request(rng, does_things=True, scale=1):
    """`scale` multiplies the copies of each row."""
    game = rng.choice(["magic"] * 6 + ["commander", "yugioh", "pokemon"])
    turns = rng.choice([1, 2, 2, 2, 3])
    deck = _free_rows(rng) if game in ("yugioh", "pokemon") else _magic_rows(rng)
    for row in deck:
        row["have"] *= scale
        row["does"] = row.get("does", "") if does_things else ""
    size = sum(row["have"] for row in deck) + scale * rng.choice([0, 1, 2, 4]) + (5 if game == "pokemon" else 0)
    request = {"deck": deck, "deck_size": size, "game": game, "on_play": rng.random() < 0.5}
    if game == "commander":
        request["commanders"] = [rng.choice(COMMANDERS)] * does_things
    start = rng.random()
    if start < 0.12 and does_things:
        for row in rng.sample(deck, 2):
            row[rng.choice(["drawn", "in_play"])] = 1
    else:
        request["hand_size"] = rng.choice([2, 3, 3])
        if start < 0.3 and game in ("magic", "commander"):
            request["mulligan"] = {
                "keep": rng.choice(["best", "best", "1 to 2 Land"]),
                "down_to": request["hand_size"] - 1,
            }
    return request | {"question": _question(rng, request, turns, can_cast=does_things)}


def every_step(seed):
    """Endless streams of small requests, one for each land and two spells. Together they use every step."""
    rng = random.Random(seed)
    lands, spells = rng.sample(LANDS, len(LANDS)), rng.sample(RAMP + DIGGING, len(RAMP + DIGGING))
    for steps in zip(cycle(lands), spells[::2], cycle(spells[1::2])):
        yield _requests_with(steps, random.Random(rng.random()))


def _requests_with(steps, rng):
    while True:
        request = small_request(rng)
        if request["game"] in ("magic", "commander"):
            request["deck"][1].pop("cost", None)
            for row, does in zip(request["deck"][1:4], steps, strict=True):
                row["does"] = does
            try:
                prepared(request)
            except DeckoddsError:
                continue
            yield request


def free_requests(seed, count):
    """Of the games in which a play costs nothing."""
    requests = map(small_request, repeat(random.Random(seed)))
    return islice((request for request in requests if request["game"] in ("yugioh", "pokemon")), count)


def short_games(seed):
    """Every step and a few games with free plays. A third turn is mostly too much for the twin, so few have one."""
    for place, requests in enumerate(every_step(seed)):
        yield next(request for request in requests if place % 6 == 0 or "turn 3" not in request["question"])
    yield from free_requests(seed, 6)


def casting_request(rng, spells=RAMP + DIGGING, lands=LANDS):
    """Three kinds of land, some better than others, and a cost that needs most of the land drops."""
    deck = [
        {"card": name, "have": rng.randint(2, 4), "types": ["Land", *["Basic"] * (rng.random() < 0.5)]}
        | {"produces": rng.choice(["G", "G", "U", "GU", "GU"]), "tapped": rng.random() < 0.35}
        | {"does": rng.choice(lands) if rng.random() < 0.4 else ""}
        for name in ("Grove", "Cove", "Mere")
    ]
    deck[0] |= {"types": ["Land", "Basic"], "does": ""}
    deck.append({"card": "Kilo", "have": rng.randint(2, 4), "cost": rng.choice(CHEAP), "does": rng.choice(spells)})
    deck[-1]["types"] = rng.choice([[], [], ["Creature"]])
    deck.append({"card": "Alfa", "have": 2, "cost": "1GU", "types": ["Creature"]})
    turn = rng.choice([2, 3, 3])
    cost = rng.choice(["{G}", "{G}{U}", "{G}{G}"]) + f"{{{rng.choice([turn - 2, turn - 2, turn - 1])}}}"
    question = f"cast {rng.choice([cost, cost, cost, 'Alfa'])} by turn {turn}"
    size = sum(row["have"] for row in deck) + 3
    return {"deck": deck, "deck_size": size, "hand_size": 3, "on_play": rng.random() < 0.7, "question": question}


def _magic_rows(rng):
    basic = {"card": "Grove", "have": rng.randint(2, 3), "types": ["Land", "Basic"], "produces": rng.choice("GGU")}
    land = {"card": "Cove", "have": rng.randint(1, 2), "types": ["Land"], "does": rng.choice(LANDS)}
    land |= {"produces": rng.choice(["U", "GU", "GU"]), "tapped": rng.random() < 0.1}
    if rng.random() < 0.15:
        land["types"].append(rng.choice(["Basic", "Snow"]))
    elif rng.random() < 0.1:
        land |= {"cost": rng.choice(CHEAP), "does": rng.choice(["draw 1", "add GG", "look 2 take 1"])}
    spells = [
        {"card": name, "have": rng.randint(1, 2), "cost": rng.choice(CHEAP), "does": rng.choice(RAMP + DIGGING)}
        | {"types": rng.choice([[], [], ["Creature"]])}
        for name in SPELLS
    ]
    return [
        basic,
        land,
        *spells,
        {"card": "Alfa", "have": rng.randint(1, 2), "cost": rng.choice(DEAR), "types": ["Creature"]},
    ]


def _free_rows(rng):
    free = [does for does in DIGGING if not any(word in does for word in ("Land", "pay 1", "cycle", "costing"))]
    spells = [
        {"card": name, "have": rng.randint(1, 2), "does": rng.choice(free), "types": rng.choice([[], ["Supporter"]])}
        for name in SPELLS
    ]
    return [{"card": "Grove", "have": 2, "types": ["Basic"]}, *spells, {"card": "Alfa", "have": rng.randint(1, 2)}]


def _question(rng, request, turns, can_cast):
    names = [row["card"] for row in request["deck"]]
    is_magic = "Cove" in names
    words = [*names, "Alfa", "Alfa", *["Land"] * 2 * is_magic]
    casts = [*DEAR, *DEAR, *["Alfa"] * 10, *SPELLS * 2, *request.get("commanders", []) * 10]

    def cards():
        first, second = rng.sample(words, 2)
        return rng.choice([first] * 4 + [f"[{first} or {second}]", f"[not {first}]"])

    def when():
        prizes = ["in prizes"] * (request["game"] == "pokemon")
        earlier = rng.randint(1, turns)
        others = [f"by turn {earlier}"] * 3 + ["in opening hand", f"in library by turn {earlier}", *prizes]
        return rng.choice([f"by turn {turns}"] * 7 + others)

    def condition(depth):
        roll = rng.random()
        if depth and roll < 0.35:
            a, b, c = (condition(depth - 1) for _ in range(3))
            return rng.choice([f"({a} and {b})"] * 3 + [f"({a} or {b})", f"({a} and not {b})", f"2 of ({a}, {b}, {c})"])
        if is_magic and can_cast and rng.random() < 0.5:
            cost = rng.choice(casts)
            cost = "".join(f"{{{symbol}}}" for symbol in cost) if cost in DEAR and "{" not in cost else cost
            return f"(cast {cost} by turn {rng.choice([turns, turns, rng.randint(1, turns)])})"
        if rng.random() < 0.4:
            return "(" + " + ".join(f"({rng.choice([1, 1, 1, 2])} {cards()} {when()})" for _ in range(2)) + ")"
        number = rng.choice(["1", "1", "2", "2", "3", "no", "exactly 1", "at most 1", "2 different"])
        return f"({number} {cards()} {when()})"

    return condition(1) + (f" given {rng.choice(['1', 'no'])} {cards()}" if rng.random() < 0.1 else "")


@cache
def _real_cards():
    """Cheap spells and lands that help with cards or mana, grouped by their steps, so that rare ones turn up."""
    spells, lands = defaultdict(list), defaultdict(list)
    for card in load_index():
        if (card.is_land or (card.cost and card.cost.mana_value <= 2)) and _HELPS.match(card.does):
            (lands if card.is_land else spells)[re.sub(r"[WUBRG]+\b|[A-Z][a-z]+|\d", "", card.does)].append(card)
    return [[group for group in groups.values() if len(group) > 1] for groups in (spells, lands)]


def real_request(rng):
    """A dozen or so real cards, and a question that needs them."""
    spell_groups, land_groups = _real_cards()
    spells = [rng.choice(group) for group in rng.sample(spell_groups, 2)]
    land, colour = rng.choice(rng.choice(land_groups)), rng.choice(spells[0].cost.colours or "G")
    target = rng.choice(["Restoration Angel", "Shivan Dragon", "Juggernaut", "Divination", "Elvish Warrior"])
    rows = {card.name: 2 for card in (*spells, land)} | {BASIC_LANDS[colour]: 4, target: 2}
    turn = rng.choice([2, 2, 3])
    mana = turn + rng.choice([0, 1])
    goal = rng.choice([f"cast {{{mana}}}", f"cast {{{mana - 1}}}{{{colour}}}", f"cast {target}", f"2 {target}"])
    deck = [{"card": name, "have": have} for name, have in rows.items()]
    return {"deck": deck, "deck_size": 15, "hand_size": 4, "question": f"{goal} by turn {turn}"}
