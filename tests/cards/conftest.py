from collections.abc import Iterator
from pathlib import Path

import pytest

from deckodds.cards.index import load_index


@pytest.fixture(autouse=True, scope="module")
def shipped_index_only(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKODDS_DATA_DIR", str(tmp_path_factory.mktemp("no-user-index")))
        load_index.cache_clear()
        yield
    load_index.cache_clear()


@pytest.fixture
def data_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """An empty user data folder for a test that writes to it."""
    folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setenv("DECKODDS_DATA_DIR", str(folder))
    load_index.cache_clear()
    yield folder
    load_index.cache_clear()
