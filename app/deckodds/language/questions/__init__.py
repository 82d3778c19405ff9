"""A question's text as a condition on one deck."""
