import pytest


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """Keep every test away from the user's collections and settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MICNN_HOME", str(tmp_path_factory.mktemp("home")))
        yield
