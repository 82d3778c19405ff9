"""The pages that study a question about all decks of a kind."""
