"""What was typed into a page: the request that it makes, and how it is kept from page to page."""
