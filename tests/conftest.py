import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_user_data(tmp_path_factory):
    """The tests see the shipped card index, whatever the user has downloaded."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKODDS_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def app():
    from deckodds.web import create_app

    app = create_app()
    app.testing = True
    return app


@pytest.fixture
def client(app):
    return app.test_client()
