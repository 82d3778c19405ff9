"""Expectimax with memoisation, and the pruning that gives it its reach."""
