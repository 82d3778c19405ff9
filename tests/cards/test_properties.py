from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from deckodds.budget import Budget
from deckodds.cards.decklists.decklist import decode, read_decklist
from deckodds.cards.decklists.written import write_decklist
from deckodds.cards.facts import with_facts
from deckodds.cards.index import SHIPPED_INDEX, open_index
from deckodds.errors import DeckoddsError
from deckodds.model.deck import Deck

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

INDEX = open_index(SHIPPED_INDEX)
NAMES = [card.name for card in INDEX if not INDEX.never_in_library(card.name)]
SAMPLE_LINES = [
    path.read_text("utf-8-sig").splitlines()
    for path in sorted((Path(__file__).parent / "samples").rglob("[a-z]*.*"))
    if path.suffix != ".gz" and path.name != "expected.json"
]
PIECES = [
    *'()[]{}#*^"\\,;:|/-<>.éß²',
    *["1", "4", "60", "x", "x4", "#!", "//"],
    *[" ", " ", " ", "\t", "\n", "\n", "\n\n", "\n1 ", "\n4 ", "\ud800"],
    *["Opt", "Krenko, Mob Boss", "Fire", "Lands", "Deck", "Sideboard", "SB:", "Commander", "Tokens", "cards", "Name"],
    *["Count", "Pokémon", "Energy", "TWM 128", "Extra Deck", "Game: Pokémon", "Game: Yu-Gi-Oh!", "89631139", "ydke://"],
    *["OP01-016", "BT1-001", "(red)", "Order Rune", "Leader", "Hero:", "Game: Riftbound", "Insel", "AAEBAa0GBMkG0wrX"],
]
STARTS = [
    *["", "1 Opt\n", "Pokémon: 1\n1 ", "Game: Yu-Gi-Oh!\n1 ", "Count,Name,Tags\n1,", "Name,Main,Side\nOpt,"],
    *["4xOP01-016\n4xOP01-013\n", "3 | Waylay\n3 | Tech\n", "# 2x (1) ", '{"deck": ["Opt"], "name": "'],
]
LINE_FORMS = ["{0} {1}", "{0}x {1} (M21) 12 *F*", "{1} x{0}", "- {0} {1} [M21]", "{0}\t{1}", "{0} [M21:3] {1}"]

junk = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


def read_or_refuse(text):
    """Whatever is read must also survive being written."""
    try:
        decklist = read_decklist(text, Budget())
    except DeckoddsError as refusal:
        assert refusal.code in ("bad_input", "too_large")
        assert refusal.field == "decklist"
    else:
        assert read_decklist(write_decklist(decklist), Budget()) == decklist
        Deck.resolved(with_facts(decklist.cards), with_facts(decklist.commanders))


@seeded
@given(st.dictionaries(st.sampled_from(NAMES), st.integers(1, 4), min_size=1, max_size=8), st.sampled_from(LINE_FORMS))
def test_any_real_card_is_read_in_any_form(cards, form):
    text = "\n".join(form.format(have, name) for name, have in cards.items())
    assert {card.name: card.have for card in read_decklist(text, Budget()).cards} == cards
    read_or_refuse(text)


@seeded
@given(st.sampled_from(STARTS), junk)
def test_junk_is_read_or_refused(start, text):
    read_or_refuse(start + text)


@seeded
@given(st.sampled_from(SAMPLE_LINES), st.integers(0, 50), st.integers(0, 60), junk)
def test_a_damaged_sample_is_read_or_refused(lines, row, column, damage):
    row %= len(lines)
    read_or_refuse("\n".join([*lines[:row], lines[row][:column] + damage + lines[row][column:], *lines[row + 1 :]]))


@seeded
@given(st.binary(max_size=60))
def test_any_bytes_are_decoded_or_refused(data):
    try:
        text = decode(data)
    except DeckoddsError:
        return
    read_or_refuse(text)
