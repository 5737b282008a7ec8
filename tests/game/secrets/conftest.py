from pathlib import Path

import pytest

import hexlex

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(scope="session")
def fog():
    return hexlex.load(FIXTURES / "fog")
