"""Read a decklist in any form that players have one in, and write it out again."""
