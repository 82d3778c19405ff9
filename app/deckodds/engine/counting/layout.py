"""The grid of cells for a question: classes of cards that no test tells apart, by stretches of the draw."""

from collections.abc import Iterable, Sequence

from deckodds.engine.counting.matching import Piece
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal


def split(blocks: list[int], masks: Iterable[int]) -> list[int]:
    """Cut the blocks until each lies wholly inside or outside every mask."""
    for mask in masks:
        cut = []
        for block in blocks:
            inside = block & mask
            if inside and inside != block:
                cut.append(inside)
                cut.append(block ^ inside)
            else:
                cut.append(block)
        blocks = cut
    return blocks


class Layout:
    """Cell (class, stretch) is bit `stretch * len(classes) + class`.

    The stretches are the runs of draws between deadlines, then the prizes if anything looks at them. In mid-game
    the first stretch is the cards already drawn. Bits past the last stretch stand for the rest of the library.
    """

    def __init__(self, pieces: Sequence[Piece], deck: Deck, deal: Deal, also: Iterable[Rows] = ()) -> None:
        with_early = [piece for piece in pieces if piece.early]
        sets = dict.fromkeys([piece.rows for piece in pieces] + [piece.early for piece in with_early] + list(also))
        every_row = (1 << len(deck.cards)) - 1
        self.classes = sorted(split([every_row], sets), key=_lowest_bit)
        ends = {piece.seen for piece in pieces if piece.zone != "prizes"} | {piece.seen - 1 for piece in with_early}
        if deal.hand_is_chosen or deal.is_midgame:
            ends.add(deal.hand_size)
        self.ends = sorted(ends) or [0]
        self.lengths = [end - start for start, end in zip([0, *self.ends], self.ends, strict=False)]
        self.has_prizes = deal.game.prizes > 0 and any(piece.zone != "drawn" for piece in pieces)
        if self.has_prizes:
            self.lengths.append(deal.game.prizes)
        self.width = len(self.classes)
        self.every_class = (1 << self.width) - 1
        self._column = self._first_stretches(len(self.lengths))
        self._class_bits = {rows: 1 << index for index, rows in enumerate(self.classes)}
        self._deal = deal
        self._deck, self._own_sizes = deck, self._sizes_in(deck)

    def _first_stretches(self, count: int) -> int:
        """Class 0's cells in the first stretches. Times a mask of classes, it gives all their cells."""
        return sum([1 << (stretch * self.width) for stretch in range(count)])

    def _in_stretch(self, classes: int, stretch: int) -> int:
        return classes << (stretch * self.width)

    def cell(self, card_class: int, stretch: int) -> int:
        return 1 << (stretch * self.width + card_class)

    def stretch_cells(self, stretch: int) -> int:
        return self._in_stretch(self.every_class, stretch)

    def dealt_cells(self, classes: int) -> int:
        """Their cells in every stretch."""
        return classes * self._column

    def library_classes(self, cells: int) -> int:
        """The classes of which these cells hold the rest of the library."""
        return cells >> (len(self.lengths) * self.width)

    def classes_of(self, rows: Rows) -> int:
        bits = self._class_bits.get(rows)
        if bits is None:
            bits = sum([1 << index for index, block in enumerate(self.classes) if block & rows])
            self._class_bits[rows] = bits
        return bits

    def classes_in(self, cells: int) -> int:
        """The classes that have any of these cells."""
        bits = 0
        while cells:
            bits |= cells & self.every_class
            cells >>= self.width
        return bits

    def cells_of(self, piece: Piece) -> int:
        classes = self.classes_of(piece.rows)
        if piece.zone == "prizes":
            return self._in_stretch(classes, len(self.ends)) if self.has_prizes else 0
        last = self.ends.index(piece.seen)
        drawn = classes * self._first_stretches(last + 1) if last else classes
        if piece.zone == "library":
            drawn_later = classes * self._first_stretches(len(self.ends)) & ~drawn
            return drawn_later | self._in_stretch(classes, len(self.lengths))
        if piece.early:
            return drawn & ~self._in_stretch(self.classes_of(piece.early), last)
        return drawn

    def sizes(self, deck: Deck) -> list[int]:
        """The cards of each class that can still be drawn."""
        return list(self._own_sizes) if deck is self._deck else self._sizes_in(deck)

    def _sizes_in(self, deck: Deck) -> list[int]:
        left = [card.in_library for card in deck.cards]
        left[-1] += self._deal.shuffled_in(deck)
        return [
            left[rows.bit_length() - 1] if rows.bit_count() == 1 else sum([left[row] for row in members(rows)])
            for rows in self.classes
        ]


def _lowest_bit(bits: int) -> int:
    return bits & -bits
