"""The question language: text to condition, and condition to words."""
