"""The mana curve: how one does, and which does best."""
