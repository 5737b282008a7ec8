import pytest

from hexlex.board.mapfile import read_map
from hexlex.core.limits import Limits
from hexlex.core.source import Source


@pytest.fixture(scope="session")
def map_from():
    return lambda text, **limits: read_map(Source("map.yaml", text), Limits(**limits))


@pytest.fixture(scope="session")
def board_from(map_from):
    return lambda text: map_from(text).board
