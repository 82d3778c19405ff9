"""One search's share of a request's budget."""

from deckodds.budget import Budget

MOST_STEPS = 5_000_000
"""A search keeps all that it works out, so this bounds its memory even where a request may work for longer."""

_BATCH = 500


class Allowance(Budget):
    """Passes its many small charges on in batches."""

    def __init__(self, request: Budget) -> None:
        super().__init__(MOST_STEPS)
        self._request, self._owed = request, 0

    def spend(self, steps: int) -> None:
        self._owed += steps
        if self._owed > _BATCH:
            owed, self._owed = self._owed, 0
            super().spend(owed)
            self._request.spend(owed)
