"""Games played by rules of thumb, in compiled code. docs/simulator.md is the guide."""
