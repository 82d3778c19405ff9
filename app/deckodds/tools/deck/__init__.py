"""A decklist: how it was read, and the report on it."""
