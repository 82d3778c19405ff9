"""A deck made ready for one question: every rule spelt out, and all that nothing reads left out."""
