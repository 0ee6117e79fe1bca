"""A report as a value, and as text, HTML and JSON."""

import dataclasses
import json
import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pokerrules as pr
from pokerrules.house import HouseGame, Paytable, SideBet, Street, Wager
from pokerrules.variants import ULTIMATE_HOLDEM

GOLDEN = Path(__file__).with_name("report-v1.json")
ROYAL = ULTIMATE_HOLDEM.replace(deck=pr.ROYAL_DECK, max_payout=None)


@pytest.fixture(scope="module")
def report():
    return pr.analyze(ROYAL, stakes={"ante": 10})


def test_a_report_pickles_hashes_and_cannot_change(report):
    twin = pickle.loads(pickle.dumps(report))
    assert (twin, hash(twin)) == (report, hash(report))
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.ev = 0
    for mapping in (report.stakes, report.wagers, report.side_bets, report.preflop["AA"]):
        with pytest.raises(TypeError):
            mapping["ante"] = 0


def test_a_side_bets_lines_are_the_decks_counts_of_hands(report):
    counts = {"royal flush": 420, "four of a kind": 2800, "full house": 29280, "straight": 27740}
    expected = {**counts, None: 17280}  # of the 77,520 seven-card hands of the Royal deck
    trips = report.side_bets["trips"]
    assert {line.hand: line.probability * 77_520 for line in trips.lines} == expected
    assert trips.hit_frequency == Fraction(sum(counts.values()), 77_520)
    squares = 50**2 * 420 + 30**2 * 2800 + 8**2 * 29280 + 4**2 * 27740 + 17280
    assert trips.variance == Fraction(squares, 77_520) - trips.house_edge**2


def test_the_text_has_every_part_and_fits_a_terminal(report):
    text = str(report)
    words = " ".join(text.split())
    assert "House edge -360.2118% of the Ante" in words  # -381157363/105814800
    assert all(part in words for part in ("Stakes: ante 10.00", "Side bet trips", "A K Q J T"))
    assert all(f"{row.deals:,}" in text for row in report.return_table)
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("show", [str, pr.analysis.Report._repr_html_])
@pytest.mark.parametrize(
    ("main", "side", "warnings"),
    [
        ("lose", "lose", []),
        ("push", "push", []),
        (2, "lose", ["this game favours the player, by 200.0000% of the Ante"]),
        ("lose", "1:4", ["the side bet sure favours the player, by 25.0000% of its stake"]),
    ],
)
def test_a_players_edge_is_flagged(show, main, side, warnings):
    game = HouseGame(
        wagers=[Wager("ante", on_win=main, on_loss=main, on_tie=main)],
        streets=[Street("river", board=5)],
        side_bets=[SideBet("sure", Paytable({"high card": side}))],
        deck=pr.Deck.from_ranks("QKA"),
    )
    words = " ".join(show(pr.analyze(game)).split())
    assert words.count("Warning") == len(warnings)
    assert all(warning in words for warning in warnings)


def test_json_holds_a_fraction_longer_than_python_prints(report):
    long = dataclasses.replace(report, variance=Fraction(10**5000 + 1, 10**5000))
    exact = json.loads(long.to_json())["variance"]["exact"]
    assert exact == f"1{'0' * 4999}1/1{'0' * 5000}"


def test_names_stay_text_in_a_notebook():
    odd = "<script>&'\""
    game = HouseGame(
        f"game {odd}",
        wagers=[Wager(f"wager {odd}")],
        streets=[Street("river", board=5)],
        side_bets=[SideBet(f"bet {odd}", ROYAL.side_bets[0].paytable)],
        deck=pr.ROYAL_DECK,
    )
    page = ElementTree.fromstring(pr.analyze(game)._repr_html_())
    assert page.find(".//script") is None
    assert all(f"{part} {odd}" in "".join(page.itertext()) for part in ("game", "wager", "bet"))


def test_json_holds_exact_fractions_and_the_game(report):
    data = json.loads(report.to_json())
    assert data["house_edge"] == {"exact": "-381157363/105814800", "value": -381157363 / 105814800}
    assert HouseGame.from_json(json.dumps(data["game"])) == ROYAL
    assert sum(row["deals"] for row in data["return_table"]) == data["deals"]


def test_json_keeps_its_first_format():
    game = ULTIMATE_HOLDEM.replace(deck=pr.Deck.from_ranks("QKA"))
    expected = json.loads(GOLDEN.read_text())
    expected["version"] = 3
    found = json.loads(pr.analyze(game, stakes=expected["stakes"]).to_json())
    del expected["notes"], expected["game"]  # their wording and shape are not the report's
    assert {name: found[name] for name in expected} == expected


THREE_CARD = pr.variants.THREE_CARD_POKER.replace(side_bets=[])


@pytest.mark.parametrize(
    ("wager", "unit", "stake"),
    [
        (Wager("ante"), "0.01", "1"),
        (Wager("ante", minimum="0.25", on_win="3:2"), "0.01", "0.26"),
        (Wager("ante", limit="0.50"), "0.01", "0.50"),
        (Wager("ante", on_win="3:2"), 1, "2"),
        (Wager("ante"), 5, "5"),
    ],
)
def test_the_default_stake_is_the_least_unrounded_one_from_the_minimum_or_1(wager, unit, stake):
    report = pr.analyze(THREE_CARD.replace(wagers=[wager], unit=unit))
    assert report.stakes == {"ante": Decimal(stake)}


def test_every_form_of_a_report_names_the_largest_stake_for_its_edge():
    game = THREE_CARD.replace(max_payout=100)
    report = pr.analyze(game)
    # A straight flush wins 7 Antes, and 7 x 14.28 is just under the cap.
    assert report.largest_stake == Decimal("14.28")
    assert all("14.28" in form for form in (str(report), report._repr_html_(), report.to_json()))
    at, above = (pr.analyze(game, stakes={"ante": stake}) for stake in ("14.28", "14.29"))
    assert at.house_edge == report.house_edge < above.house_edge
    assert above.largest_stake == Decimal("14.29")


def test_the_largest_stake_is_the_limit_where_no_cap_comes_first():
    assert pr.analyze(THREE_CARD).largest_stake is None
    assert pr.analyze(THREE_CARD.replace(wagers=[Wager("ante", limit=75)])).largest_stake == 75


def test_a_jackpot_with_no_meter_is_left_unpriced():
    bet = SideBet("j", Paytable({"straight flush": pr.house.Jackpot("100%")}))
    game = THREE_CARD.replace(side_bets=[bet])
    report = pr.analyze(game)
    assert not report.side_bets
    assert "j is not priced" in " ".join(report.notes)
    priced = pr.analyze(game, meters={"j": 100}).side_bets["j"]
    assert priced.house_edge == 1 - Fraction(100 * 48, 22100)


@pytest.mark.parametrize(("pays", "pair", "hands"), [("for", 1, 5660), ("to", "push", 1916)])
def test_a_hand_that_pays_1_for_1_is_a_hit(pays, pair, hands):
    # Of 22,100 hands of three cards, 3,744 are pairs and 1,916 are better.
    table = Paytable({"flush": 4, "pair": pair}, pays=pays)
    game = THREE_CARD.replace(
        wagers=[Wager("ante", on_win=table)],
        side_bets=[SideBet("side", table)],
        streets=[Street("deal", board=1)],
        play=None,
        hole_cards=2,
        qualifier=None,
        dealer_cards=0,
    )
    report = pr.analyze(game)
    for figures in (report, report.wagers["ante"], report.side_bets["side"]):
        assert figures.hit_frequency == Fraction(hands, 22100)


@pytest.mark.parametrize("name", ["007", "1e3", "True", "[red]x"])
def test_a_name_that_looks_like_a_number_or_markup_stays_text_in_a_table(name):
    report = pr.analyze(THREE_CARD.replace(wagers=[Wager(name)], deck=pr.ROYAL_DECK))
    assert f"\n  {name} " in str(report)
    cells = ElementTree.fromstring(report._repr_html_()).iter("td")
    assert name in [cell.text.strip() for cell in cells if cell.text]
