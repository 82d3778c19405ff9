from deckodds.budget import Budget
from deckodds.cards.abilities.card_steps import labelled_steps
from deckodds.cards.facts import with_facts
from deckodds.cards.index import load_index
from deckodds.model.card import Card
from deckodds.model.deck import Deck
from deckodds.query.step_sets import StepReader


def test_every_shipped_does_reads_as_a_user_would_write_it():
    index = load_index()
    by_steps = {card.does: card.name for card in index if card.does}
    deck = Deck(with_facts([Card("Llanowar Elves", 4), Card("Forest", 4)]))
    reader = StepReader(deck, True, index.has_word, Budget(10**9))
    assert len(by_steps) > 500
    unread = []
    for name in by_steps.values():
        card, _ = with_facts([Card(name, 1), Card("Llanowar Elves", 4)])
        try:
            assert reader.with_ways(card).ways
        except Exception as error:
            unread.append(f"{name}: {card.does}: {error}")
    assert not unread


def test_each_labelled_card_is_shipped_as_labelled():
    shipped = {name: load_index().find_exactly(name) for name in labelled_steps()}
    assert {name: (card.does, card.uncounted) for name, card in shipped.items()} == labelled_steps()
