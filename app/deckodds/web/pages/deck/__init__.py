"""The pages about a pasted list."""
