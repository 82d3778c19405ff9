"""What the tools' requests share: their fields, their links, and one prepared deck, deal and question."""
