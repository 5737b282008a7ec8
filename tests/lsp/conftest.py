import pytest


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def running_editor(server_folder):
    from lsp.client import Editor

    editor = Editor(server_folder)
    yield editor
    assert editor.quit() == (0, "")


@pytest.fixture
def editor(running_editor):
    """One server serves all the tests, as it would a day's work."""
    yield running_editor
    running_editor.close()
