"""Hands, with cards told apart only by their class."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose

Hand = tuple[int, ...]
"""The class of each card, in order of class."""

_FEW_COMBINATIONS = 128


def joined(hand: Hand, more: Hand) -> Hand:
    return tuple(sorted(hand + more))


def without(hand: Hand, part: Hand) -> Hand:
    rest = list(hand)
    for card_class in part:
        rest.remove(card_class)
    return tuple(rest)


def kinds_of_hand(sizes: Sequence[int], most_cards: int) -> list[int]:
    """How many different hands there are of 0, 1, 2, ... cards."""
    kinds = [1] + [0] * most_cards
    for copies in sizes:
        kinds = [sum(kinds[max(0, cards - copies) : cards + 1]) for cards in range(most_cards + 1)]
    return kinds


def all_hands(sizes: Sequence[int], hand_size: int, budget: Budget) -> dict[Hand, int]:
    """Every hand from classes of these sizes, with the number of real hands that it stands for."""
    budget.spend(len(sizes) * hand_size // 2)
    budget.spend(kinds_of_hand(sizes, hand_size)[-1] * (6 + len(sizes) // 4 + hand_size // 4))
    hands: list[tuple[Hand, int]] = [((), 1)]
    to_come = sum(sizes)
    for card_class, copies in enumerate(sizes):
        to_come -= copies
        hands = [
            (hand + (card_class,) * count, ways * choose(copies, count))
            for hand, ways in hands
            for count in range(max(0, hand_size - len(hand) - to_come), min(copies, hand_size - len(hand)) + 1)
        ]
    return dict(hands)


def parts_of(hand: Hand, size: int, budget: Budget) -> Collection[Hand]:
    """The different ways to pick so many cards from a hand."""
    if size == len(hand):
        budget.spend(2)
        return (hand,)
    picks = choose(len(hand), size)
    if picks <= _FEW_COMBINATIONS:
        budget.spend(2 + picks * (10 + size) // 70)
        return dict.fromkeys(combinations(hand, size))
    copies = Counter(hand)
    classes = list(copies)
    return [tuple([classes[index] for index in part]) for part in all_hands(list(copies.values()), size, budget)]
