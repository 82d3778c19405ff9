"""Paying costs with lands alone, and the sources of a colour that a cost needs."""
