"""Getting the compiled simulator ready. Importing this loads neither Numba nor the simulator."""


def warm_up() -> None:
    """Load the compiled code, compiling it first if no cache has it. It is quick from then on."""
    from deckodds.engine.sampling.machine_code import loaded

    loaded()
