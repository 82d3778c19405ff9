"""Every form of decklist, in the order in which they are tried. A new form is one function and one line here."""

from collections.abc import Callable

from deckodds.cards.listing import Reading, copies, unreadable
from deckodds.cards.readers import deck_codes, forge, json_deck, pokemon, table, typed, xml_deck, yugioh
from deckodds.cards.readers.pasted import Pasted
from deckodds.model.game import GAMES

Reader = Callable[[Pasted], Reading | None]
"""It gives None for a list that is not in its form."""

READERS: tuple[Reader, ...] = (
    # Forms that show what they are, whatever their cards.
    json_deck.read_json,
    typed.read_written,
    xml_deck.read_xml,
    yugioh.read_ydke,
    deck_codes.read_hearthstone,
    deck_codes.read_snap,
    yugioh.read_ydk,
    forge.read_forge,
    table.read_table,
    pokemon.read_pocket,
    pokemon.read_headed,
    # A card on each line. Magic's names come first, since its lists vary the most.
    typed.read_magic,
    yugioh.read_headed,
    typed.read_numbered,
    typed.read_star_wars,
    typed.read_flesh_and_blood,
    pokemon.read_printings,
    typed.read_named,
)


def read_any(pasted: Pasted) -> Reading:
    """A list that no reader knows is read by Magic's rules, which keep the names that they do not know."""
    if pasted.text.startswith(("%PDF-", "{\\rtf")):
        raise unreadable("That is a PDF or rich text, not a text file. Copy the list out of it and paste it here.")
    reading = next(filter(None, (read(pasted) for read in READERS)), None) or pasted.as_magic
    if reading.game == "pokemon" and _fits_pocket(reading) and "pokemon" not in (pasted.stated, pasted.chosen):
        reading.game = "pokemon-pocket"
        reading.guesses.append(
            "The list was taken as Pokémon TCG Pocket, having 20 cards and no more than two of each."
        )
    return reading


def _fits_pocket(reading: Reading) -> bool:
    main = reading.zone("main")
    return copies(main) == GAMES["pokemon-pocket"].usual_library and all(entry.count <= 2 for entry in main)
