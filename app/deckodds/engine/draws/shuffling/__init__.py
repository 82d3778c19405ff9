"""Simulation in NumPy, for cards that do nothing. It needs no compiler."""
