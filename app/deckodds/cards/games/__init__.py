"""Other games than Magic: facts about their cards, and what their lists keep outside the library."""
