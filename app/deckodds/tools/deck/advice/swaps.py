"""The way from a deck's mana base to a better one, as swaps in order of worth."""

from collections.abc import Callable
from itertools import product

from pydantic import Field

from deckodds.engine.ratios import Counts, moved
from deckodds.requests.schema import Reply
from deckodds.tools.deck.advice.candidates import LandChoices

Score = Callable[[Counts], float]

_FEW_PAIRS = 6


class LandChange(Reply):
    card: str
    by: int


class LandSwap(Reply):
    take_out: str
    put_in: str
    copies: int
    gain: float = Field(description="In the mean chance, once the swaps before it are made. Rough if it is simulated.")


def in_order_of_worth(choices: LandChoices, best: Counts, score: Score, rough: Score | None = None) -> list[LandSwap]:
    """Again and again, the swap toward the best base that gains the most for each card that it moves.

    Among many lands, each is weighed once by the `rough` score, and only the likeliest pair is tried at each step.
    """
    swaps, counts = [], choices.now
    donors = [row for row, copies in enumerate(best) if copies < counts[row]]
    receivers = [row for row, copies in enumerate(best) if copies > counts[row]]
    is_many = rough is not None and len(donors) * len(receivers) > _FEW_PAIRS
    if rough and is_many:
        any_donor = donors[0]
        receivers.sort(key=lambda row: -rough(moved(choices.now, any_donor, row)))
        donors.sort(key=lambda row: -rough(moved(choices.now, row, receivers[0])))
    while counts != best:
        options: dict[tuple[int, int, int], float] = {}
        so_far = score(counts)
        for donor, receiver in product(donors, receivers):
            copies = min(counts[donor] - best[donor], best[receiver] - counts[receiver])
            if copies > 0 and not (is_many and options):
                options[donor, receiver, copies] = score(moved(counts, donor, receiver, copies)) - so_far
        (donor, receiver, copies), gain = max(options.items(), key=lambda option: option[1] / option[0][2])
        swaps.append(LandSwap(take_out=choices.names[donor], put_in=choices.names[receiver], copies=copies, gain=gain))
        counts = moved(counts, donor, receiver, copies)
    return swaps


def made(choices: LandChoices, counts: Counts, swap: LandSwap) -> Counts:
    return moved(counts, choices.names.index(swap.take_out), choices.names.index(swap.put_in), swap.copies)


def land_changes(choices: LandChoices, best: Counts, swaps: list[LandSwap]) -> list[LandChange]:
    by = {name: new - old for name, old, new in zip(choices.names, choices.now, best, strict=True)}
    ordered = dict.fromkeys([*(name for swap in swaps for name in (swap.put_in, swap.take_out)), *by])
    return [LandChange(card=name, by=by[name]) for name in ordered if by[name]]
