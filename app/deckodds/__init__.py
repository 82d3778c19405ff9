"""Deckodds."""
