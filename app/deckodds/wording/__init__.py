"""Results put into sentences and figures."""
