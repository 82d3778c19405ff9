"""Tables and charts, for a page or a download."""
