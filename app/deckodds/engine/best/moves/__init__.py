"""What may happen in a position. Nothing here forgets or prunes."""
