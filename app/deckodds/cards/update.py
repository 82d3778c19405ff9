"""Build a current card index in the user's data folder."""

import http.client
import json
import tempfile
import urllib.error
import urllib.request
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from deckodds.cards.derive import derive_all
from deckodds.cards.index import SHIPPED_INDEX, forget_index, load_index, open_index, user_index_path
from deckodds.cards.index_file import write_index
from deckodds.cards.outside import outside_kind
from deckodds.cards.printed import Printed
from deckodds.cards.record import CardFacts, Catalogue
from deckodds.cards.sources import CardFile
from deckodds.errors import DeckoddsError
from deckodds.model.names import fold

SCRYFALL_API = "https://api.scryfall.com"

Progress = Callable[[str], None]

_TIMEOUT_SECONDS = 60
_CHUNK = 1 << 20
_CHUNKS_A_REPORT = 5
_CARDS_A_REPORT = 10_000
_UNCHANGED = "The card index is unchanged."


def update_index(source: Path | None, progress: Progress, *, api: str = SCRYFALL_API) -> Path:
    """Read the cards from `source`, or from Scryfall if it is None, and return the path of the new index.

    Cards that the source lacks are kept, so that a partial file adds and corrects but never loses any.
    """
    if source is not None:
        return _build(CardFile(source), str(source), progress)
    with tempfile.TemporaryDirectory() as folder:
        download = Path(folder) / "oracle-cards"
        cards = CardFile(download)
        cards.note_date(_download(api, download, progress))
        return _build(cards, "Scryfall's file", progress)


def _build(cards: CardFile, source: str, progress: Progress) -> Path:
    progress(f"Reading {source}")
    textless: set[str] = set()
    try:
        fresh, outside = derive_all(_noted(cards, textless, progress))
    except (OSError, EOFError, zlib.error, ValueError) as error:
        raise _failure(
            f"Could not read {source}: {_cause(error)}. Give Scryfall's Oracle Cards or MTGJSON's AtomicCards."
        ) from None
    if not fresh:
        raise _failure(f"There are no cards in {source}. Each needs a name, a layout and a type line.")
    forget_index()
    older = sorted([open_index(SHIPPED_INDEX), load_index()], key=lambda index: index.date)
    kept = {fold(card.name): card for index in older for card in index}
    fresh = {name: _corrected(kept.get(name), card, name in textless) for name, card in fresh.items()}
    was_outside = older[0].outside | older[1].outside
    outside = {name: kind for name, kind in was_outside.items() if name not in fresh} | outside
    path = user_index_path()
    try:
        write_index(path, Catalogue(kept | fresh, outside), max(cards.date, older[-1].date))
    except OSError as error:
        raise _failure(f"Could not write {path}: {_cause(error)}. Set DECKODDS_DATA_DIR to another folder.") from None
    forget_index()
    new, untouched = len(fresh.keys() - kept.keys()), len(kept.keys() - fresh.keys())
    progress(f"Read {len(fresh):,} cards, {new:,} of them new, and kept {untouched:,} others")
    return path


def _corrected(old: CardFacts | None, new: CardFacts, is_textless: bool) -> CardFacts:
    """A source corrects what it states. What it leaves out stays as it was."""
    if old is None:
        return new
    if is_textless:
        new = replace(old, types=old.types if " // " in old.name else new.types, cost=new.cost, identity=new.identity)
    return replace(new, cost=new.cost or old.cost, identity=new.identity or old.identity).also_named(old.other_names)


def _noted(cards: CardFile, textless: set[str], progress: Progress) -> Iterator[Printed]:
    """The same cards. Those that come with no rules text, or without all their faces, are added to `textless`."""
    for count, card in enumerate(cards, 1):
        lacks_a_face = len(card.faces) == 1 and " // " in card.name
        if (lacks_a_face or not any(face.text for face in card.faces)) and not (card.is_novelty or outside_kind(card)):
            textless.add(fold(card.name))
        if count % _CARDS_A_REPORT == 0:
            progress(f"Read {count:,} cards")
        yield card


def _download(api: str, path: Path, progress: Progress) -> object:
    """Returns the time at which Scryfall made the file."""
    progress("Asking Scryfall for its newest card file")
    try:
        with _open(f"{api}/bulk-data/oracle-cards", "application/json") as reply:
            listing = json.loads(reply.read(_CHUNK))
        address = listing.get("jsonl_download_uri") if isinstance(listing, dict) else None
        if not isinstance(address, str) or urlsplit(address).scheme not in ("https", urlsplit(api).scheme):
            raise ValueError("its reply names no file to download")
        with _open(address, "*/*") as reply, path.open("wb") as file:
            for count, chunk in enumerate(iter(lambda: reply.read(_CHUNK), b""), 1):
                file.write(chunk)
                if count % _CHUNKS_A_REPORT == 0:
                    progress(f"Downloaded {count} MB")
            if reply.length:
                raise ValueError("the download was cut short")
    except (OSError, ValueError, http.client.HTTPException) as error:
        if isinstance(error, urllib.error.HTTPError):
            error.close()
        raise _failure(
            f"Could not get the cards from Scryfall: {_cause(error)}. "
            "Try again later, or download its Oracle Cards file and give it with --from."
        ) from None
    return listing.get("updated_at")


def _open(address: str, accept: str) -> http.client.HTTPResponse:
    headers = {"User-Agent": f"Deckodds/{version('deckodds')}", "Accept": accept}
    reply: http.client.HTTPResponse = urllib.request.urlopen(
        urllib.request.Request(address, headers=headers), timeout=_TIMEOUT_SECONDS
    )
    return reply


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def _failure(message: str) -> DeckoddsError:
    return DeckoddsError("bad_input", f"{message} {_UNCHANGED}")
