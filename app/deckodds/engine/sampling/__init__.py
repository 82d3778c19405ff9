"""Running games: training, when to stop, paired comparisons and logs."""
