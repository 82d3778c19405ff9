"""Which lands pay which symbols of a cost."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from deckodds.model.card import Card
from deckodds.model.mana import Cost

ANY = "*"
"""The pip that any land with mana pays."""


def pays(land: Card, pip: str) -> bool:
    if not land.is_land or land.produces == "":
        return False
    if pip == "S":
        return "Snow" in land.types
    return pip == ANY or any(colour in pip for colour in land.produces or "")


def payments(cost: Cost) -> Iterator[Counter[str]]:
    """Each way to pay, as the lands needed for each pip. Only two-brid symbols give more than one."""
    twobrids = Counter(cost.twobrids)
    for in_colour in product(*(range(count + 1) for count in twobrids.values())):
        needs = Counter(cost.pips)
        needs.update(dict(zip(twobrids, in_colour, strict=True)))
        needs[ANY] = cost.generic + 2 * (twobrids.total() - sum(in_colour))
        yield +needs
