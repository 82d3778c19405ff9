"""One reader for each form of decklist. Each reports what the list says, and `cards.decklist` settles it."""
