"""The stakes at each level of a tournament, and blinds that have outgrown a game's limits."""

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PokerGame, SpreadLimit
from pokerrules.tables import Level, Rotation, Table, Tournament

HIGH_BLINDS = variants.OMAHA_HI_LO.replace(blinds=Blinds(100, 200))


def level(big, **options):
    return Level(Blinds(big // 2, big), minutes=1, **options)


def start(game, *levels):
    return Tournament(game, players=["ann", "bo"], stack=10_000, levels=levels, seed=1)


def games(game, *levels):
    """The game at each level, with a restart before each."""
    event = start(game, *levels)
    for _ in levels:
        event = Tournament.from_json(event.to_json())
        yield event.game
        event.advance(seconds=60)


def test_a_level_scales_a_fixed_limit():
    legal = start(variants.OMAHA_HI_LO, level(200)).tables[0].deal().legal_actions()
    assert (legal.min_raise_to, legal.max_raise_to) == (400, 400)


def test_a_level_scales_a_spread_limit():
    game = variants.TEXAS_HOLDEM.replace(betting=SpreadLimit(2, 10))
    limits = [each.betting for each in games(game, level(20), level(50))]
    assert limits == [SpreadLimit(20, 100), SpreadLimit(50, 250)]


def test_limits_grow_from_the_last_level_that_stated_them():
    levels = level(20, betting=FixedLimit(30, 70, max_raises=4)), level(25), level(100)
    levels += level(200, betting=NoLimit()), level(400)
    assert [each.betting for each in games(variants.OMAHA_HI_LO, *levels)] == [
        FixedLimit(30, 70, max_raises=4),
        FixedLimit(37, 87, max_raises=4),  # times 25/20, rounded down
        FixedLimit(150, 350, max_raises=4),
        NoLimit(),
        NoLimit(),
    ]


def test_limits_far_above_the_games_own_blinds_are_those_of_the_first_level():
    game = variants.TEXAS_HOLDEM.replace(betting=FixedLimit(20, 40))
    limits = [each.betting for each in games(game, level(20), level(40))]
    assert limits == [FixedLimit(20, 40), FixedLimit(40, 80)]


def test_short_deck_and_stud_keep_their_kind_of_forced_bets():
    short = variants.SHORT_DECK_HOLDEM.replace(blinds=Blinds.on_button(2, ante=1))
    levels = level(200), Level(Blinds(100, 200, ante=150), minutes=1), level(600)
    assert [each.blinds for each in games(short, *levels)] == [
        Blinds.on_button(200, ante=100),
        Blinds.on_button(200, ante=150),
        Blinds.on_button(600, ante=300),
    ]
    razz = variants.RAZZ.replace(blinds=Blinds.stud(2, 4, ante=1), betting=FixedLimit(4, 8))
    game = start(razz, level(200)).game
    assert (game.blinds, game.betting) == (Blinds.stud(100, 200, ante=50), FixedLimit(200, 400))


@pytest.mark.parametrize("game", [variants.OMAHA_HI_LO, variants.HORSE], ids=["one", "mixed"])
def test_a_level_whose_big_blind_is_above_its_limit_is_refused(game):
    with pytest.raises(pr.RulesError, match=r"level 2 .* of 200, .* raise of only 150;"):
        start(game, level(20), level(200, betting=FixedLimit(150, 300)), level(400))


@pytest.mark.parametrize("game", [HIGH_BLINDS, Rotation([variants.RAZZ, HIGH_BLINDS])])
def test_a_table_whose_big_blind_is_above_its_limit_is_refused(game):
    with pytest.raises(pr.RulesError, match=r"raise of only 2; .* FixedLimit\(200, 400\)"):
        Table(game)


def test_a_game_file_whose_big_blind_is_above_its_limit_is_refused(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text('base = "omaha-hi-lo"\n[blinds]\nsmall = 100\nbig = 200\n', "utf-8")
    with pytest.raises(pr.FormatError, match="big blind of 200"):
        pr.load_game(path)


def test_a_long_rotation_is_not_made_for_every_level_at_the_start(monkeypatch):
    made, replace = [], PokerGame.replace
    rotation = Rotation(variants.TEXAS_HOLDEM.replace(blinds=Blinds(1, n)) for n in range(2, 102))
    monkeypatch.setattr(PokerGame, "replace", lambda *a, **k: made.append(1) or replace(*a, **k))
    event = start(rotation, *map(level, range(2, 2002, 2)))
    event.advance(seconds=60 * 499)
    assert event.rotation.games[-1].blinds.big == 101 * 500
    assert len(made) <= 4 * 100  # two levels that are checked, and two that are played


def test_limits_above_the_games_big_blind_are_the_first_levels():
    game = variants.TEXAS_HOLDEM.replace(betting=FixedLimit(4, 8))
    limits = [each.betting for each in games(game, level(4), level(8))]
    assert limits == [FixedLimit(4, 8), FixedLimit(8, 16)]
    with pytest.raises(pr.RulesError, match=r"level 1 .* raise of only 4"):
        start(game, level(200))


def test_a_levels_big_blind_ante_replaces_short_decks_ante():
    first = Level(Blinds(50, 100, big_blind_ante=100), minutes=1)
    blinds = start(variants.SHORT_DECK_HOLDEM, first).game.blinds
    assert (blinds.big, blinds.ante, blinds.big_blind_ante) == (100, 0, 100)
