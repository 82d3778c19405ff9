"""The steps that say what a card does: read as abilities, and put into words."""
