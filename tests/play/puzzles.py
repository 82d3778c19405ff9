"""Seeded mid-game positions of real cards, small enough for the twin, with the kinds of thing to ask of them."""

import re
from collections import defaultdict
from functools import cache

from deckodds.cards.index import load_index
from tests.play.decks import prepared
from tests.play.twin import Twin

MEASURES = [
    "{n} damage",
    "{n} damage",
    "cast {{{n}}}",
    "{n} [not Land] in play",
    "{n} [not Land] in graveyard",
    "{n} other in hand",
]
FILLERS = ["Memnite", "Grizzly Bears", "Llanowar Elves", "Shock", "Lotus Petal", "Raging Goblin", "Forest"]


@cache
def cards_by_word():
    """Cheap real cards by each word of their steps, so that a rare mechanic is as likely as a common one."""
    found = defaultdict(list)
    for card in load_index():
        if card.does and len(card.does) < 200 and (card.cost.mana_value <= 3 if card.cost else card.is_land):
            for word in set(re.findall(r"\b[a-z]{3,}\b", re.sub(r'"[^"]*"', "", card.does))):
                found[word].append(card)
    return [found[word] for word in sorted(found)]


def puzzle(rng):
    """A request whose question has a place for a number."""
    cards = [rng.choice(group) for group in rng.sample(cards_by_word(), 2)]
    cards += [load_index().find(name) for name in rng.sample(FILLERS, 2)]
    lands = rng.randint(2, 3)
    deck = [{"card": "Cove", "have": lands, "in_play": lands, "types": ["Land"], "produces": "WUBRG"}]
    for place, card in enumerate({card.name: card for card in cards}.values()):
        is_out = card.power is not None and rng.random() < (0.6 if place > 1 else 0.3)
        deck.append({"card": card.name, "have": 1} | ({"in_play": 1} if is_out else {"drawn": int(place < 3)}))
    return {"deck": deck, "deck_size": 16, "question": f"{rng.choice(MEASURES)} by turn {rng.choice([1, 1, 2])}"}


def at_the_edge(request, most_states):
    """The largest number that can be reached and the next, each as a request with the twin's chance."""
    found = []
    for number in range(1, 12):
        asked = request | {"question": request["question"].format(n=number)}
        found.append((asked, Twin(*prepared(asked)[:3], most_states).chance()))
        if not found[-1][1]:
            break
    return found[-2:]
