"""A Magic list's figures when its cards do nothing, and only lands make mana."""
