"""What to change in a deck: its mana base, its land count, and two lists side by side."""
