"""What several commands read: a decklist file, and how the game starts."""

from typing import IO

from deckodds import limits


def text_of(file: IO[bytes]) -> str:
    from deckodds.cards.decklist import decode

    return decode(file.read(limits.BODY_BYTES + 1))
