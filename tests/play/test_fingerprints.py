from dataclasses import dataclass

import attrs
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HoleTable, Jackpot, Paytable, SideBet
from pokerrules.parts import Part, checked, part
from pokerrules.play.fingerprints import meaning
from pokerrules.poker import Blinds, FixedLimit, PotLimit, Rake, SpreadLimit
from pokerrules.storage.games import BUILT_IN

ULTIMATE = variants.ULTIMATE_HOLDEM
HOLDEM = variants.TEXAS_HOLDEM


def with_bet(table):
    return ULTIMATE.replace(side_bets=[SideBet("extra", table)])


# The kinds of rule that no built-in game has.
OTHERS = {
    "hole table": with_bet(HoleTable({"AA v AA": Jackpot("10%"), "AKs": 25})),
    "where": with_bet(Paytable({pr.Hands.where("7s", lambda hand: hand.faces[:3] == "777"): 77})),
    "joker": HOLDEM.replace(deck=pr.Deck(jokers=1), hands=[pr.HandRule(wild="joker")]),
    "rake": HOLDEM.replace(rake=Rake("4.5", cap=6, caps={2: 1}), betting=SpreadLimit(2, 10)),
}
# Operators' records hold these. A value here may change only if that game's rules do.
PINNED = {
    "ultimate-holdem": "b9b52300b494b2081219",
    "casino-holdem": "37316669ebc70dbc0af9",
    "pay-by-hand": "37316669ebc70dbc0af9",
    "heads-up-holdem": "65bd5ae701ca67dd911d",
    "texas-holdem-bonus": "b84857c25cd4e06d6aa3",
    "three-card-poker": "e4a9a92fb252dececd99",
    "caribbean-stud": "8f2215f4b7d70b4b8bca",
    "four-card-poker": "61129fd2a647e9fc353c",
    "crazy-4-poker": "5a78f39d96325dddd759",
    "let-it-ride": "31505b56eca4575e8cf9",
    "mississippi-stud": "bfd8a40f12443a50c210",
    "jacks-or-better": "38bf806edf03bb40ea9e",
    "bonus-poker": "2e6257050b236587ebed",
    "double-double-bonus": "87d3e4a664d342420796",
    "deuces-wild": "714d036190d401b1e0dd",
    "joker-poker": "f6137654988cc4992247",
    "dj-wild": "989b81ba490b60c82846",
    "badugi": "49380f0616ffac1341ba",
    "courchevel": "e60b08df578d251c2073",
    "crazy-pineapple": "5c8660d968fed29f1287",
    "five-card-draw": "4b547f00b84af0c4f848",
    "five-card-omaha": "c07a81cc668d412a1b38",
    "omaha": "bad304fd31e3a649fb02",
    "omaha-hi-lo": "ab32e900208d17d66c3c",
    "pineapple": "19a69bf6691d4d4a75dd",
    "razz": "a447fecd3e78326343ac",
    "royal-holdem": "1a3374a412c618f7b8da",
    "seven-card-stud": "9829d29fa1faa7b149d8",
    "short-deck-holdem": "fe6c3b2ad3472ad4bc0a",
    "single-draw": "9c8ebdb44dc11b9c6c4e",
    "six-card-omaha": "aa31e0525324adca0083",
    "stud-hi-lo": "04e82beaee9f5bb5c343",
    "texas-holdem": "e9756ea29ba1a9c34e1f",
    "triple-draw": "c6563ca4389dc9a3e1d0",
    "hole table": "fe41ddf1c72cd3eaa9fe",
    "where": "4d227034e211ccaf7460",
    "joker": "72caed297d888e9189fb",
    "rake": "c88ab39a95448fd60f95",
}


def test_fingerprints_stay_as_they_were_released():
    assert {name: game.fingerprint for name, game in {**BUILT_IN, **OTHERS}.items()} == PINNED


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
