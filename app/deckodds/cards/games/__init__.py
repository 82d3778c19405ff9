"""Facts about the cards of other games than Magic."""
