"""The Sligh count, and the search for the best curve."""
