"""Counting. Nothing here reads or writes text."""
