import pytest

import pokerrules as pr


@pytest.fixture
def load(tmp_path):
    """Loads a game from a file that holds some text or bytes."""

    def load(content, name="game.toml", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return pr.load_game(path, **options)

    return load
