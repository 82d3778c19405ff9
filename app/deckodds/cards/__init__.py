"""The card index and the decklist readers."""
