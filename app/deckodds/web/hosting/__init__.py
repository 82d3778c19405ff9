"""What a public server needs around the pages, and how it shares itself between requests."""
