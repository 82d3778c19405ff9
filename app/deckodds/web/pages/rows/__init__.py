"""The pages of have / need / card rows: the calculator, and the union of hands."""
