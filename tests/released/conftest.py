import pytest

from released.pin import user_folder


@pytest.fixture(scope="module")
def _user_folder(tmp_path_factory):
    return user_folder(tmp_path_factory.mktemp("released"))


@pytest.fixture(autouse=True)
def _in_the_user_folder(_user_folder, monkeypatch):
    monkeypatch.chdir(_user_folder)
