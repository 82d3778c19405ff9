"""The exact count, for cards that do nothing: formulas, matchings and packed polynomials."""
