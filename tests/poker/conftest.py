import pytest

from tests.poker.hands import GAMES


@pytest.fixture(params=GAMES, ids=["texas", "royal"])
def game(request):
    return request.param
