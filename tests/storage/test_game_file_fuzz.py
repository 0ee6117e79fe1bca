"""Whatever a file holds, it gives a game that saves, or one line that names the file."""

import json
from pathlib import Path
from random import Random

import pytest

import pokerrules as pr

GOLDEN = Path(__file__).parent / "golden"
SCRAPS = [
    *(bytes([byte]) for byte in b"\"'[]{}=.,:#\\\n\r\t\x00\x1b\xff -019e"),
    *(b'"none"', b"nan", b"1e400", b"true", b"null", b"1979-05-27", b"10:00:00", b"\\ud800"),
    b"0x" + b"f" * 5000,
]
VALUES = [
    *(None, True, 0, -1, 1, 3, 10**30, 1.5, 1e300, float("nan"), [], {}, [[]], [{}], [None]),
    *("", "none", "push", "3:2", "flush", "ante", "river", "fixed-limit", "{", "\x1b", "\ud800"),
    *({"name": "ante"}, {"flush": 1}, {"lines": {}}, {"lines": 1}, {"ante": {}}, ["fold"]),
]
KEYS = ["name", "lines", "otherwise", "on_tie", "settings", "paytable", "matches", "quads", ""]


def loads_or_is_refused(load, tmp_path, content):
    try:
        game = load(content)
    except (pr.FormatError, pr.LimitError) as error:
        message = str(error)
    else:
        pr.save_game(game, tmp_path / "again.toml")
        assert pr.load_game(tmp_path / "again.toml") == game
        return True
    assert message.startswith(str(tmp_path))
    assert message.isprintable()
    assert len(message) < 600
    return False


@pytest.mark.parametrize("sample", sorted(GOLDEN.glob("*-file-1.*")), ids=lambda path: path.name)
def test_damaged_text(load, tmp_path, sample):
    rng, loaded = Random(sample.name), []
    for _ in range(300):
        data = bytearray(sample.read_bytes())
        for _ in range(rng.randint(1, 2)):
            start = rng.randrange(len(data))
            data[start : start + rng.choice([0, 1, 1, 3, 30])] = rng.choice([b"", *SCRAPS])
        loaded.append(loads_or_is_refused(load, tmp_path, bytes(data)))
    assert set(loaded) == {True, False}


def slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


@pytest.mark.parametrize(
    ("kind", "base"), [("house-game", "ultimate-holdem"), ("poker-game", "texas-holdem")]
)
def test_wrong_values_in_well_formed_text(load, tmp_path, kind, base):
    rng, loaded = Random(kind), []
    sample = GOLDEN / f"{kind}-file-1.json"
    texts = [sample.read_text(), pr.load_game(sample).to_json()]
    for _ in range(400):
        data = json.loads(rng.choice(texts)) | rng.choice([{}, {"base": base}])
        holder, key = rng.choice(list(slots(data)))
        if rng.random() < 0.2:
            del holder[key]
        else:
            is_new = isinstance(holder, dict) and rng.random() < 0.3
            holder[rng.choice(KEYS) if is_new else key] = rng.choice(VALUES)
        loaded.append(loads_or_is_refused(load, tmp_path, json.dumps(data)))
    assert set(loaded) == {True, False}
