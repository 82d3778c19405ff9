"""The steps that say what a card does."""
