"""What was typed into a page: its state, its permalink, and the request that it makes."""
