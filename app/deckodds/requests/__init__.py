"""The fields that requests share, and from them a prepared deck, game and question."""
