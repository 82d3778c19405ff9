"""From a deck's abilities to the cards as the search sees them, refusing any that it is not sound for."""
