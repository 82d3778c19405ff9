from collections.abc import Iterator
from pathlib import Path

import pytest

from deckodds.cards.index import forget_index


@pytest.fixture(autouse=True, scope="module")
def shipped_index_only(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKODDS_DATA_DIR", str(tmp_path_factory.mktemp("no-user-index")))
        forget_index()
        yield
    forget_index()


@pytest.fixture
def data_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """An empty user data folder for a test that writes to it."""
    folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setenv("DECKODDS_DATA_DIR", str(folder))
    forget_index()
    yield folder
    forget_index()
