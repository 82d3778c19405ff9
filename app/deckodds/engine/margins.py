"""How far a simulated figure may be from the truth."""

import math


def margin_of_error(share: float, trials: int) -> float:
    """At 95%, by Agresti and Coull's rule, which stays above zero when no trial or every trial succeeds."""
    centre = (share * trials + 2) / (trials + 4)
    return 1.96 * math.sqrt(centre * (1 - centre) / (trials + 4))
