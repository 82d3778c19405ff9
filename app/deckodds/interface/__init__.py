"""The functions and results that `deckodds` offers to Python."""
