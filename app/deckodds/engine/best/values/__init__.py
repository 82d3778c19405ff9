"""What best play's positions are made of."""
