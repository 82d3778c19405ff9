"""The report on a list of another game than Magic."""
