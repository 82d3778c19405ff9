"""Games played turn by turn: the rules, best play, and the simulator."""
