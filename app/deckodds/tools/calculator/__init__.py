"""The chance of one question, and all that is shown beside it."""
