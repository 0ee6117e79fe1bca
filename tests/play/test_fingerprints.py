from dataclasses import dataclass

import attrs
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HoleTable, Paytable, SideBet
from pokerrules.parts import Part, checked, part
from pokerrules.play.fingerprints import meaning
from pokerrules.poker import Blinds, FixedLimit, PotLimit, Rake
from pokerrules.storage.games import BUILT_IN

ULTIMATE = variants.ULTIMATE_HOLDEM
HOLDEM = variants.TEXAS_HOLDEM


def with_bet(table):
    return ULTIMATE.replace(side_bets=[SideBet("extra", table)])


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_fingerprint_survives_saving(name, tmp_path):
    game = BUILT_IN[name]
    pr.save_game(game, tmp_path / "game.toml")
    assert pr.load_game(tmp_path / "game.toml").fingerprint == game.fingerprint
    assert pr.from_json(game.to_json()).fingerprint == game.fingerprint


def test_the_way_that_a_rule_is_written_does_not_count():
    plain = with_bet(Paytable({"four of a kind": 30, "flush": "3:2"}))
    other = with_bet(Paytable({"Flush": "2.5", "quads": 31}, pays="for"))
    assert plain.fingerprint == other.fingerprint
    ranges = [with_bet(HoleTable({holes: 9})).fingerprint for holes in ("KK+", "AA, KK", "QQ+")]
    assert ranges[0] == ranges[1] != ranges[2]
    amounts = [ULTIMATE.replace(max_payout=cap, unit="0.010") for cap in (90000, "90000.00")]
    assert amounts[0].fingerprint == amounts[1].fingerprint
    assert ULTIMATE.replace(name="Table 7", unit="0.010").fingerprint == ULTIMATE.fingerprint


def test_every_change_of_a_rule_counts():
    games = [
        ULTIMATE,
        ULTIMATE.replace(max_payout=90000),
        ULTIMATE.replace(unit=1),
        ULTIMATE.replace(rounding="up"),
        ULTIMATE.replace(qualifier=None),
        ULTIMATE.replace(deck=pr.ROYAL_DECK),
        ULTIMATE.with_paytable("trips", {"flush": 5}),
        with_bet(HoleTable({"AA": 9, "KK": 5})),
        with_bet(HoleTable({"AA": 5, "KK": 9})),
        with_bet(HoleTable({"AA v KK": 9})),
        with_bet(HoleTable({"KK v AA": 9})),
        HOLDEM,
        HOLDEM.replace(betting=PotLimit()),
        HOLDEM.replace(betting=FixedLimit(2, 4)),
        HOLDEM.replace(blinds=Blinds(1, 2, straddle="button")),
        HOLDEM.replace(rake=Rake(5, caps={2: 1})),
        HOLDEM.replace(rake=Rake(5, caps={3: 1})),
    ]
    assert len({game.fingerprint for game in games}) == len(games)


def test_a_structure_of_ones_own_counts_by_its_settings():
    @dataclass(frozen=True)
    class Capped:
        most: int

        def raise_range(self, spot):
            return spot.bet + spot.big_blind, self.most

    prints = [HOLDEM.replace(betting=Capped(most)).fingerprint for most in (50, 50, 60)]
    assert prints[0] == prints[1] != prints[2]


def test_a_later_field_counts_only_away_from_its_default():
    def release(**fields):
        return part(type("Wager", (Part,), fields))

    earlier = release(limit=attrs.field())
    later = release(limit=attrs.field(), envy=checked(lambda _, envy: envy, default=0))
    assert meaning(earlier(5)) == meaning(later(5)) != meaning(later(5, envy=1))
