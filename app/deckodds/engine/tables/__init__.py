"""A pruned deck and a question, written out as the tables that the kernel plays from."""
