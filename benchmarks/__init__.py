"""Deckodds against its peers, side by side. `make bench` runs them all."""
