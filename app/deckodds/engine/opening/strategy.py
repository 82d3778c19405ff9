"""A mulligan stage boiled down to a few rules that a player can remember."""

from fractions import Fraction
from typing import NamedTuple

from deckodds.engine.opening.london import Hand, LondonMulligan, Stage
from deckodds.model.card_set import members

_MOST_RULES = 8


class Rule(NamedTuple):
    """Every hand within `ranges` is kept. The figures are for the hands that no earlier rule covers."""

    ranges: dict[int, tuple[int, int | None]] | None
    """The fewest and most cards of each class that matters. None: the kept hands left over after the other rules."""
    share: Fraction
    chance: Fraction | None
    example: Hand
    bottom: Hand


def keep_rules(player: LondonMulligan, hands: dict[Hand, int], stage: Stage) -> list[Rule]:
    """Grow a box around the likeliest kept hand until it would take in a mulligan; repeat for those left outside."""
    player.budget.spend(len(hands) * (3 + len(player.classes) // 2))
    listed = sorted((hand for hand in hands if hands[hand]), key=hands.__getitem__, reverse=True)
    size, total = len(listed[0]), sum(hands.values())
    # Sets of hands are bit masks over `listed`.
    holding = [[0] * (size + 2) for _ in player.classes]
    for card_class, at_least in enumerate(holding):
        counts = [hand.count(card_class) for hand in reversed(listed)]
        for least in range(max(counts) + 1):
            at_least[least] = int("".join(["1" if count >= least else "0" for count in counts]), 2)
    everything = (1 << len(listed)) - 1
    uncovered = int("".join("1" if hand in stage.keeps else "0" for hand in reversed(listed)), 2)
    thrown_back = everything ^ uncovered

    def inside(box: list[tuple[int, int]]) -> int:
        player.budget.spend(len(box) * (1 + len(listed) // 4_000))
        found = everything
        for at_least, (low, high) in zip(holding, box, strict=True):
            found &= at_least[low] & ~at_least[high + 1]
        return found

    def widen(box: list[tuple[int, int]], card_class: int, wider: list[tuple[int, int]]) -> None:
        """Take the first of the ranges that lets in no mulligan."""
        for option in wider:
            if not inside([*box[:card_class], option, *box[card_class + 1 :]]) & thrown_back:
                box[card_class] = option
                return

    rules: list[Rule] = []
    while uncovered:
        example = listed[(uncovered & -uncovered).bit_length() - 1]
        box = [(example.count(card_class),) * 2 for card_class in range(len(player.classes))]
        order = sorted(range(len(box)), key=lambda card_class: player.watched >> card_class & 1)
        for card_class in order:
            widen(box, card_class, [(0, size)])
        for card_class in order:
            widen(box, card_class, [(box[card_class][0], high) for high in range(size, box[card_class][1], -1)])
        for card_class in order:
            widen(box, card_class, [(low, box[card_class][1]) for low in range(box[card_class][0])])
        is_last = len(rules) == _MOST_RULES
        covered = uncovered if is_last else uncovered & inside(box)
        uncovered ^= covered
        group = [listed[index] for index in members(covered)]
        joint, given = (sum(hands[hand] * stage.keeps[hand][part] for hand in group) for part in (0, 1))
        ranges = {c: (low, high if high < size else None) for c, (low, high) in enumerate(box) if low or high < size}
        share = Fraction(sum(map(hands.__getitem__, group)), total)
        bottom = player.best_bottom(example, stage.attempt)
        rules.append(
            Rule(None if is_last else ranges, share, Fraction(joint, given) if given else None, example, bottom)
        )
    return rules
