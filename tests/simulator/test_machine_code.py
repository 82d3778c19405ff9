"""Finding the compiled simulator again. A stand-in for the compiler keeps these quick."""

import pytest

from deckodds.engine.sampling import machine_code
from deckodds.engine.sampling.loading import compiled_games

CODE = bytes(range(256)) * 64


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Each folder that was compiled into."""
    folders = []

    def compile_into(folder):
        folders.append(folder)
        (folder / "games").mkdir(parents=True)
        (folder / "games/run.nbc").write_bytes(CODE)
        (folder / "checksum").write_text(machine_code._checksum(folder))

    monkeypatch.setattr(machine_code, "_compile_into", compile_into)
    monkeypatch.setattr(machine_code, "user_cache_path", lambda name: tmp_path / "home" / name)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "shared"))
    return folders


def test_the_real_cache_is_sound():
    compiled_games()
    assert machine_code._is_sound(machine_code._own_folder(f"simulator-{machine_code._version()}"))


def test_it_compiles_once_and_says_so(compiles, caplog):
    assert [machine_code._folder()] == [machine_code._folder()] == compiles
    assert caplog.text.count("Compiling the simulator") == 1


@pytest.mark.parametrize("damaged", [CODE[:4096] + bytes(4096) + CODE[8192:], CODE[:100], None])
def test_a_damaged_cache_is_rebuilt(compiles, damaged):
    code = machine_code._folder() / "games/run.nbc"
    code.write_bytes(damaged) if damaged else code.unlink()
    assert (machine_code._folder() / "games/run.nbc").read_bytes() == CODE
    assert len(compiles) == 2


def test_a_cache_whose_lock_cannot_be_taken_is_copied_to_the_users_own(compiles, tmp_path):
    shared = machine_code._folder()
    # Not even root can open a folder as a file.
    shared.with_name("simulator.lock").unlink(missing_ok=True)
    shared.with_name("simulator.lock").mkdir()
    own = machine_code._folder()
    assert (own.parent, compiles) == (tmp_path / "home/deckodds/compiled", [shared])
    assert (own / "games/run.nbc").read_bytes() == CODE


def test_with_nowhere_to_write_it_compiles_into_a_temporary_folder(compiles, tmp_path):
    for name in ("shared", "home"):
        (tmp_path / name).touch()
    assert machine_code._folder().parent.name.startswith("deckodds-")
