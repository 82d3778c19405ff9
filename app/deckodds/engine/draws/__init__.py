"""Chances in games where the cards do nothing but get drawn."""
