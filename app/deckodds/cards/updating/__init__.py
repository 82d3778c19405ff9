"""From each game's published card data to a new index."""
