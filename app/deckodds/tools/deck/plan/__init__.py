"""A deck's plan: its goal, how soon it gets there, and which hands to keep."""
