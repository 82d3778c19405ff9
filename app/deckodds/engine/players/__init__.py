"""Those who choose among the kernel's options: a player that learns, and a small fixed one for mana."""
