"""The exact chance under best play. docs/best-play.md gives the method."""
