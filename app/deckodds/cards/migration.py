"""Give an index of an earlier format or date the facts that only the shipped one holds."""

from collections.abc import Iterator
from dataclasses import replace

from deckodds.cards.index_file import VERSION, IndexFile, lines_of
from deckodds.cards.record import CardFacts, from_line

_UNTIL_UPDATED = "the rest of its text, until the next card update"
_ALL_UNTIL_UPDATED = "its text, until the next card update"


def brought_up_to_date(stored: IndexFile, shipped: IndexFile, is_magic: bool) -> IndexFile:
    """It loses no card. Its file is left as it is, so that the release that wrote it can still read it."""
    lines, outside = stored.lines, stored.outside
    if stored.version < VERSION:
        lines = sorted((_with_steps if is_magic else _with_further_types)(stored, shipped))
        outside = shipped.outside
    if stored.date < shipped.date:
        known = {line.partition(b"\t")[0] for line in shipped.lines}
        lines = sorted(shipped.lines + [line for line in lines if line.partition(b"\t")[0] not in known])
    return IndexFile(VERSION, max(stored.date, shipped.date), lines, outside)


def _with_further_types(old: IndexFile, shipped: IndexFile) -> Iterator[bytes]:
    """Such as Hearthstone's `Quest`, which version 1 did not keep."""
    types = {(key, name): kinds for key, name, kinds, *_ in (line.split(b"\t") for line in shipped.lines)}
    for line in old.lines:
        fields = line.split(b"\t")
        if fields[2:] and (ours := types.get((fields[0], fields[1]), b"")).startswith(fields[2]):
            fields[2] = ours
        yield b"\t".join(fields)


def _with_steps(old: IndexFile, shipped: IndexFile) -> list[bytes]:
    ours, theirs = _by_name(shipped.lines), _by_name(old.lines)
    lines: list[bytes] = []
    for name, own in theirs.items():
        known = ours.get(name)
        if known is None:
            lines += lines_of(_with_a_note(_facts(own[0])), ())
        elif len(known) == len(own) and (known[0] + b"\t").startswith(own[0] + b"\t"):
            lines += known
        else:
            lines += lines_of(_merged(_facts(own[0]), _facts(known[0])), ())
    return lines


def _by_name(lines: list[bytes]) -> dict[bytes, list[bytes]]:
    cards: dict[bytes, list[bytes]] = {}
    for line in lines:
        cards.setdefault(line.split(b"\t", 2)[:2][-1], []).append(line)
    return cards


def _facts(line: bytes) -> CardFacts:
    return from_line(line.partition(b"\t")[2].decode("utf-8", "replace"))


def _with_a_note(old: CardFacts) -> CardFacts:
    """Its steps mean what they did, but the release that derived them read only part of the card."""
    return replace(old, uncounted=_UNTIL_UPDATED if old.does else _ALL_UNTIL_UPDATED)


def _merged(old: CardFacts, shipped: CardFacts) -> CardFacts:
    """What the user's source said of the card stays, unless it was a stub that wiped the card's types."""
    known = shipped.also_named(old.other_names)
    if not old.types:
        return known
    known = replace(known, types=old.types, cost=old.cost or known.cost, identity=old.identity or known.identity)
    # An earlier release did not know that a land creature has to wait.
    tapped = old.tapped or (shipped.tapped and "Creature" in old.types)
    if old.produces is None or (old.produces, tapped, old.borrows) == (
        shipped.produces,
        shipped.tapped,
        shipped.borrows,
    ):
        return known
    return replace(
        known, produces=old.produces, tapped=tapped, borrows=old.borrows, reaches=old.reaches, assumption=old.assumption
    )
