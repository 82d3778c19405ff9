"""Questions and steps: parsed, and put into words."""
