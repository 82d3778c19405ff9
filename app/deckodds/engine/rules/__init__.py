"""Abilities as tables, and the kernel that plays them. Nothing here holds any strategy."""
