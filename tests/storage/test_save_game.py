import json
import os
import stat
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random

import jsonschema
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Paytable, Qualifier, SideBet, Street, Wager
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PokerGame, PotLimit, Rake, SpreadLimit
from pokerrules.storage import syntax

GOLDEN = Path(__file__).parent / "golden"
LIMIT_GAME = variants.ROYAL_HOLDEM.replace(
    blinds=Blinds(5, 10, ante=1), betting=FixedLimit(10, 20, max_raises=None), rake=Rake("2.5")
)
NAMES = [
    *("none", "None", "name", "lines", "otherwise", "on_win", "flush", "a.b", "1", " x "),
    *('say "hi"', "it's", "back\\slash", "[[x]]", "# = ,", "\u2660\U0001f0a1", "'''", "x" * 100),
]
HANDS = ["royal", "quads", "four aces", "flush", "kings up", "pair of 4s", "pair", "ace king"]
ODDS = ["push", "lose", 1, 10**9, "3:2", Fraction(1, 999_983)]


@dataclass(frozen=True)
class Simple:
    share: float = 0.1
    cap: int | None = 5
    step: Decimal = Decimal("0.10")
    sizes: tuple[int, ...] = ()

    def raise_range(self, spot):
        return spot.bet + 1, None


@dataclass(frozen=True)
class Awkward(Simple):
    name: str | None = None
    caps: tuple[int | None, ...] = ()


def random_house_game(rng):
    def table():
        hands = rng.sample(HANDS, rng.randint(1, 4))
        return Paytable({hand: rng.choice(ODDS) for hand in hands}, otherwise=rng.choice(ODDS))

    def wager(name, **options):
        results = rng.sample(["on_win", "on_loss", "on_tie", "on_fold"], rng.randint(0, 4))
        pays = {key: rng.choice([table(), rng.choice(ODDS)]) for key in results}
        return Wager(name, unqualified=rng.choice([None, "push", "win"]), **pays, **options)

    first, second, play, *sides = rng.sample(NAMES, rng.randint(3, 5))
    streets = rng.sample(NAMES, 2)
    has_play = rng.random() < 0.7
    return HouseGame(
        rng.choice(NAMES),
        wagers=[
            wager(first, minimum=rng.choice([None, "0.50"]), limit=rng.choice([None, 10**17])),
            wager(second, matches=rng.choice([None, first])),
        ],
        play=wager(play) if has_play else None,
        streets=[
            Street(streets[0], board=3, choices=["bet 2x" if has_play else "check", "fold"]),
            Street(streets[1], board=rng.randint(1, 2)),
        ],
        side_bets=[
            SideBet(
                name, table(), street=rng.choice([None, *streets]), survives_fold=rng.random() < 0.5
            )
            for name in sides
        ],
        qualifier=rng.choice([None, Qualifier(rng.choice(HANDS))]),
        max_bets=rng.choice([None, 1]),
        max_payout=rng.choice([None, "123456789012345678.50"]),
        unit=rng.choice(["0.01", "0.25", "0.000000000000000001"]),
        rounding=rng.choice(["down", "up"]),
        deck=pr.Deck.from_ranks(rng.choice(["23456789", "TJQKA"])),
        max_players=rng.randint(1, 9),
    )


def random_poker_game(rng):
    structures = [
        *(NoLimit(), PotLimit(), SpreadLimit(2, 10**18), FixedLimit(2, 4, max_raises=0)),
        *(Simple(), Simple(1e-7, None, sizes=(1, 2)), Awkward(), Awkward(name="none")),
        Awkward(name="\x7f\n", caps=(1, None)),
    ]
    return PokerGame(
        rng.choice(NAMES),
        blinds=Blinds(0, 2, big_blind_ante=rng.randint(0, 2), straddle=rng.random() < 0.5),
        betting=rng.choice(structures),
        rake=rng.choice([None, Rake(0, cap=0), Rake("2.50")]),
        muck_beaten=rng.random() < 0.5,
    )


@pytest.mark.parametrize("make", [random_house_game, random_poker_game])
@pytest.mark.parametrize("suffix", [".toml", ".json"])
def test_any_game_reads_back_equal(tmp_path, load, make, suffix):
    rng, path = Random(suffix), tmp_path / f"saved{suffix}"
    for _ in range(50):
        game = make(rng)
        pr.save_game(game, path)
        assert pr.load_game(path, parts=[Simple, Awkward]) == game
        assert load(game.to_json(), parts=[Simple, Awkward]) == game


@pytest.mark.parametrize("suffix", [".toml", ".json"])
@pytest.mark.parametrize(
    ("name", "game"), [("house-game", variants.HEADS_UP_HOLDEM), ("poker-game", LIMIT_GAME)]
)
def test_version_1_files_open(name, game, suffix):
    golden = GOLDEN / f"{name}-file-1{suffix}"
    assert pr.load_game(golden) == game


def test_a_structure_of_the_users_own_must_be_passed_in_parts(tmp_path):
    pr.save_game(LIMIT_GAME.replace(betting=Simple()), tmp_path / "own.toml")
    with pytest.raises(pr.FormatError, match=r"betting.name: 'Simple' is not .* parts="):
        pr.load_game(tmp_path / "own.toml")


def test_a_failed_save_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    path = tmp_path / "game.toml"
    path.write_text("old")

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space left on device: .*game\.toml"):
        pr.save_game(LIMIT_GAME, path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, and links need a privilege")
def test_saving_keeps_a_files_permissions_and_follows_a_link(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    pr.save_game(LIMIT_GAME, str(link))
    assert link.is_symlink()
    assert pr.load_game(real) == LIMIT_GAME
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


@pytest.mark.parametrize("make", [random_house_game, random_poker_game])
def test_from_json_reads_a_saved_json_file(tmp_path, make):
    rng, path = Random(1), tmp_path / "saved.json"
    for _ in range(30):
        game = make(rng)
        pr.save_game(game, path)
        for text in (path.read_bytes(), path.read_text("utf-8")):
            assert pr.from_json(text, parts=[Simple, Awkward]) == game


def test_from_json_names_the_faulty_field_of_a_game_file():
    text = (GOLDEN / "house-game-file-1.json").read_text().replace('"flush"', '"flsh"')
    with pytest.raises(pr.FormatError, match=r"paytables\.blind\.flsh: .* did you mean"):
        pr.from_json(text)


@pytest.mark.parametrize(
    ("game", "key"), [(variants.ULTIMATE_HOLDEM, "max_payout"), (LIMIT_GAME, "rake")]
)
def test_from_json_does_not_take_a_damaged_snapshot_for_a_game_file(game, key):
    document = json.loads(game.to_json())
    del document[key]
    with pytest.raises(pr.FormatError, match=f"missing required field `{key}`"):
        pr.from_json(json.dumps(document))


COMMENTED = """\
# The tables of the café
base = "ultimate-holdem"  # this key is not saved
# Agreed with the regulator
max_payout = 9000  # in €
paytables.trips.flush = 6 # was 7

# The main wager
[wagers.ante] # first
limit = 200 # for each seat

# Under review
[paytables.blind]
# The top prize
"royal flush" = 200
# The end
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_saving_over_a_file_keeps_the_comments_of_the_keys_that_remain(tmp_path, encoding):
    path = tmp_path / "game.toml"
    path.write_text(COMMENTED, encoding, newline="\r\n")
    game = pr.load_game(path).replace(max_payout=8000)
    pr.save_game(game, path)
    text = path.read_text("utf-8")
    assert pr.load_game(path) == game
    assert text.startswith("# The tables of the café\n\nversion = 3\n")
    assert "\n# Agreed with the regulator\nmax_payout = 8000  # in €\n" in text
    assert '\n\n# The main wager\n[[wagers]]  # first\nname = "ante"\n' in text
    assert "\nlimit = 200  # for each seat\n" in text
    assert '\n\n# Under review\n[paytables.blind]\n# The top prize\n"royal flush" = 200\n' in text
    assert "\nflush = 6  # was 7\n" in text
    assert text.endswith("\n\n# The end\n")
    assert "not saved" not in text
    assert "\n\n\n" not in text
    pr.save_game(game, path)
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize(
    "old", [b"# a\n= =", b"#\x81", b"# a\na = " + b"[" * 5000, b"#\0"], ids=range(4)
)
def test_a_file_that_is_not_toml_is_replaced_whole(tmp_path, old):
    path = tmp_path / "game.toml"
    path.write_bytes(old)
    pr.save_game(LIMIT_GAME, path)
    assert "#" not in path.read_text("utf-8")
    assert pr.load_game(path) == LIMIT_GAME


def test_only_a_game_can_be_saved(tmp_path):
    with pytest.raises(TypeError, match="a HouseGame or a PokerGame, not str"):
        pr.save_game("royal-holdem", tmp_path / "game.toml")


def test_a_no_break_space_reads_back():
    data = {"name": "Table\xa01", "paytables": {"top\xa0up": {"flush": 1}}}
    assert syntax.parse(syntax.toml_text(data).encode(), is_json=False) == data


@pytest.mark.parametrize("game", [variants.ULTIMATE_HOLDEM, variants.OMAHA_HI_LO])
def test_a_saved_json_file_is_what_to_json_writes_and_the_schema_describes(tmp_path, game):
    pr.save_game(game, tmp_path / "a.json")
    text = (tmp_path / "a.json").read_text("utf-8")
    assert json.loads(text) == json.loads(game.to_json())
    assert type(game).from_json(text) == game
    jsonschema.validate(json.loads(text), pr.json_schema(json.loads(text)["kind"]))


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("*.json")), ids=lambda path: path.name)
def test_from_json_reads_json_in_the_layout_of_versions_1_and_2(path):
    assert pr.from_json(path.read_bytes()) == pr.load_game(path.with_suffix(".toml"))
