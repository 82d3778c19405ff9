"""How the first hand is chosen: one class for each way to redraw, and the smoothers."""
