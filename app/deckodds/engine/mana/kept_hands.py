"""The hands that games start from, where the keep rule and the smoother look only at the number of lands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckodds.engine.combinatorics import hands_by_count
from deckodds.model.condition import Condition, Count, Not, Rows, Some
from deckodds.model.game import Deal
from deckodds.model.start import AS_DEALT, KeepByLands, KeepWhen, London


class Keep(NamedTuple):
    seen: int
    """The lands in the full hand."""
    staying: int
    """Those of them that do not go to the bottom."""


def lands_staying(deal: Deal, lands: Rows) -> list[Mapping[int, int]] | None:
    """For each attempt, the lands seen in a kept hand and how many of them stay for the sake of a cost.

    None if the way that the game starts looks at anything else.
    """
    start, counts = deal.start, range(deal.hand_size + 1)
    if start == AS_DEALT:
        return [{seen: seen for seen in counts}]
    if not isinstance(start, London):
        return None
    attempts = start.attempts(deal.hand_size)
    if isinstance(start.keep, KeepByLands):
        return [start.keep.lands_staying[attempt] for attempt in attempts]
    if not isinstance(start.keep, KeepWhen) or not _counts_only(lands, start.keep.condition):
        return None
    kept = [seen for seen in counts if _holds(start.keep.condition, seen)]
    # Spells pay for nothing, so they go to the bottom first.
    tables: list[Mapping[int, int]] = [{seen: min(seen, attempt.size) for seen in kept} for attempt in attempts[:-1]]
    return [*tables, {seen: min(seen, attempts[-1].size) for seen in counts}]


def _counts_only(lands: Rows, condition: Condition) -> bool:
    if isinstance(condition, Count):
        return condition.cards.rows == lands and condition.zone == "drawn" and not condition.different
    if isinstance(condition, Some):
        return all(_counts_only(lands, part) for part in condition.parts)
    return isinstance(condition, Not) and _counts_only(lands, condition.part)


def _holds(condition: Condition, lands: int) -> bool:
    if isinstance(condition, Some):
        return sum(_holds(part, lands) for part in condition.parts) >= condition.count
    if isinstance(condition, Not):
        return not _holds(condition.part, lands)
    assert isinstance(condition, Count)
    return condition.low <= lands and (condition.high is None or lands <= condition.high)


def kept_hands(
    attempts: Sequence[Mapping[int, int]], deck_size: int, lands: int, offered: Sequence[int]
) -> Counter[Keep]:
    """Weights in proportion to the chance that a game starts from one particular hand of each kind.

    `offered` weighs one hand for each count of lands from none to a full hand, as a smoother does.
    """
    hands = hands_by_count(deck_size, lands, len(offered) - 1)
    shares = [count * weight for count, weight in zip(hands, offered, strict=True)]
    total = sum(shares)
    reached = total ** (len(attempts) - 1)
    kept: Counter[Keep] = Counter()
    for attempt in attempts:
        for seen, staying in attempt.items():
            if hands[seen]:
                kept[Keep(seen, staying)] += reached * offered[seen]
        reached = reached // total * (total - sum(shares[seen] for seen in attempt))
    return kept
