"""Games made of the parts in ways that no built-in is."""

from pathlib import Path
from random import Random

import pytest

import pokerrules as pr
from pokerrules import HandRule, Ranking, variants
from pokerrules.house import (
    HoleTable,
    HouseGame,
    Jackpot,
    Paytable,
    Qualifier,
    Round,
    SideBet,
    Street,
    Wager,
)
from pokerrules.house.engine import RoundEngine
from pokerrules.play.state import engine_of
from pokerrules.reports.house_rules import sections
from tests.games import moments
from tests.house.rounds import nets, play

THREE, STUD, ULTIMATE = (
    variants.THREE_CARD_POKER,
    variants.MISSISSIPPI_STUD,
    variants.ULTIMATE_HOLDEM,
)
PAIR = Paytable({"pair": 1})
GOLDEN = Path(__file__).parent.parent / "storage"

EVERYTHING = HouseGame(
    name="Everything",
    hand=HandRule(Ranking.FOUR_CARD),
    dealer_cards=3,
    dealer_up=1,
    qualifier=Qualifier("seven high"),
    wagers=[Wager("ante", unqualified="push", bonus=Paytable({"trips": 2}))],
    play=Wager("play"),
    max_bets=1,
    streets=[
        Street("flop", board=2, choices=("fold", "check", "bet 2x"), needs={"bet 2x": "pair"}),
        Street("first draw", draw=2),
        Street("turn", board=1, choices=("check", "bet 1x"), needs={"bet 1x": "ace high"}),
        Street("second draw", draw=1),
    ],
    side_bets=[
        SideBet(
            "pocket",
            HoleTable({"AA": Jackpot("100%"), "22+": Jackpot("2.5%"), "AK": 5}),
            minimum=None,
            limit=None,
            capped=True,
        ),
        SideBet("drawn", PAIR, street="first draw", survives_fold=False),
        SideBet("six", PAIR, reads="both holes", extra_cards=1, hand=HandRule(), capped=False),
        SideBet("beat", PAIR, reads="losing hand"),
    ],
    max_payout=100,
)
STAKES = {"ante": 10, "pocket": 1, "drawn": 2, "six": 3, "beat": 4}


def deal_everything(seed):
    return EVERYTHING.deal(STAKES, None, {"ante": 5}, STAKES, meters={"pocket": 999}, seed=seed)


@pytest.mark.parametrize("seed", range(8))
def test_every_step_saves_and_samples(seed):
    for round_ in moments(deal_everything(seed), Random(seed)):
        assert pr.from_json(round_.to_json()).secret_events == round_.secret_events
        for seat in (None, 0, 2):
            view = round_.view(seat)
            sample = view.sample(seed=seed)
            assert sample.view(seat) == view
            assert sample.view(seat).to_json() == view.to_json()


@pytest.mark.parametrize("seed", range(8))
def test_every_step_can_wait_for_its_cards(seed):
    *_, dealt = moments(deal_everything(seed), Random(seed))
    engine = engine_of(dealt)
    piles, moves = engine.secrets.source.piles, iter(engine.secrets.moves)
    live = RoundEngine.begin(engine.public.before_the_deal(), [()] * len(piles))
    while live.public.payoffs is None:
        if (owner := live.public.waiting_for) is None:
            Round(live).act(next(moves))
        else:
            live.supply(owner, (piles[owner][len(live.secrets.source.piles[owner])],))
    assert Round(live).secret_events == dealt.secret_events


def test_a_seat_that_has_made_its_last_bet_still_draws():
    pins = {"hole": ["9c 9d 2c 9h"], "dealer": "Ac Kd 3s", "board": "9s 4d Jh"}
    round_ = EVERYTHING.deal({"ante": 10}, **pins)
    for action in ("bet 2x", "discard 9c", "discard 2c"):
        round_.act(action)
    assert nets(round_) == {"ante": 10, "ante bonus": 20, "play": 20}


@pytest.mark.parametrize("suffix", [".toml", ".json"])
def test_version_2_files_open(suffix):
    golden = GOLDEN / f"golden/house-game-file-2{suffix}"
    assert pr.load_game(golden) == EVERYTHING


def test_version_2_snapshots_open_and_go_on():
    assert pr.from_json((GOLDEN / "snapshots/v2-house-game.json").read_text()) == EVERYTHING
    round_ = pr.from_json((GOLDEN / "snapshots/v2-round.json").read_text())
    assert (round_.street, round_.view(0).hole) == ("second draw", pr.parse_cards("9d 2c"))
    round_.act("discard 2c")
    # Three nines win 10 + 20 + 20, and the pocket pair 2.5% of 1,000 for its stake of 1.
    assert round_.payoffs == (50 + 24,)


def test_a_file_changes_one_line_of_a_base(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(
        'base = "three-card-poker"\ndealer_up = 1\n'
        '[paytables.ante.bonus]\n"mini royal" = 50\ntrips = 3\n[paytables."pair plus"]\nflush = 3'
    )
    game, stakes = pr.load_game(path), {"ante": 1, "pair plus": 1}
    won = [
        nets(play(game, stakes, hole, "2d 3h 7c", None, "call"))
        for hole in ("As Ks Qs", "Js Ks Qs", "9s 9h 9d", "As Ks 9s")
    ]
    assert [each.get("ante bonus") for each in won] == [50, 5, 3, None]
    assert [each["pair plus"] for each in won] == [40, 40, 30, 3]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('flush = "10%"', "10% of the meter"),
        ('flush = "110% of the meter"', "at most 100%"),
        ("holes = [['AA', 3]]\nKK = 2", "unknown line"),
        ("holes = [['AX7', 3]]", "hole table's line 'AX7'"),
        ("holes = []", "at least one line"),
        ("holes = {AA = 3}", "expected a list"),
        ("holes = [['AA']]", "a range and its odds"),
        ("holes = [['AA', 3], ['AA', 2]]", "given twice"),
        ('"mini royal" = 3', "no one ranking"),
    ],
)
def test_a_bad_table_in_a_file_is_refused(tmp_path, table, cause):
    path = tmp_path / "game.toml"
    path.write_text(f'base = "ultimate-holdem"\n[paytables.trips]\n{table}')
    with pytest.raises(pr.FormatError, match=f"paytables.trips.*{cause}"):
        pr.load_game(path)


def test_a_phrase_keeps_its_meaning_under_each_ranking():
    table, qualifier = Paytable({"seven high": 1}), Qualifier("7 high")
    assert (table.lines, qualifier.hand) == ((("seven high", 1),), "seven high")
    game = THREE.replace(qualifier=qualifier, side_bets=[SideBet("low", table.replace())])
    for twin in (game, pr.from_json(game.to_json())):
        round_ = play(twin, {"ante": 1, "low": 1}, "6s 4d 3c", "6h 5d 2c", None, "call")
        assert nets(round_) == {"ante": 1, "play": 0, "low": -1}


@pytest.mark.parametrize(
    ("phrase", "plain"), [("seven high", "high card"), ("five high straight", "straight")]
)
def test_parts_that_play_differently_in_some_game_are_not_equal(phrase, plain):
    for key, part in (
        ("qualifier", Qualifier),
        ("side_bets", lambda hand: [SideBet("side", Paytable({hand: 1}))]),
    ):
        one, other = {key: part(phrase)}, {key: part(plain)}
        assert one != other
        assert len({THREE.replace(**one), THREE.replace(**other)}) == 2


def test_a_fixed_stake_is_not_worded_like_odds():
    game = ULTIMATE.replace(side_bets=[variants.PROGRESSIVE])
    assert "progressive (exactly 1)" in " ".join(sections(game)["Stakes"])


def test_the_ranking_orders_a_tables_lines():
    table = Paytable({"flush": 4, "straight": 6})
    assert [table.odds(THREE.hand.rank(cards)) for cards in ("2s 5s 9s", "2s 3d 4s")] == [4, 6]
    with pytest.warns(pr.RulesWarning, match="flush gets 4:1, but straight gets 6:1"):
        ULTIMATE.with_paytable("trips", table)


def test_both_hole_cards_may_have_to_play():
    cards = {"ante": 10}, "As 2d", "9c 9d", "Ks Qs 7s 4s 3h", "bet 4x"
    assert play(ULTIMATE, *cards).payoffs == (10 + 15 + 40,)
    assert play(ULTIMATE.replace(hand=HandRule(from_hole=2)), *cards).payoffs == (-60,)


def test_a_bankroll_is_not_asked_to_cover_a_bet_that_needs_a_hand():
    street = Street("deal", choices=("bet 1x", "bet 2x"), needs={"bet 1x": "pair"})
    game = THREE.replace(streets=[street])
    with pytest.raises(pr.RulesError, match="need 30"):  # without a pair, 2x is forced
        game.deal({"ante": 10}, bankrolls=[29])


def side(game, *arguments, **options):
    return game.replace(side_bets=[SideBet("side", *arguments, **options)])


HOLES = HoleTable({"AA v AA": 9})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: THREE.replace(hole_cards=2), "a seat's hand cannot be ranked"),
        (lambda: THREE.replace(dealer_cards=2), "the dealer's hand cannot be ranked"),
        (lambda: THREE.replace(dealer_cards=10**18), "the dealer's hand cannot be ranked"),
        (lambda: THREE.replace(dealer_cards=0), "no hand for the qualifier"),
        (lambda: THREE.replace(dealer_up=4), "more than the 3 dealt"),
        (lambda: THREE.replace(qualifier=Qualifier("two pair")), "qualifier: .* three card"),
        (lambda: ULTIMATE.replace(qualifier=Qualifier("six high")), "not a hand in the high"),
        (lambda: ULTIMATE.replace(hand=HandRule(Ranking.SHORT_DECK)), "no card below a six"),
        (lambda: ULTIMATE.replace(hand=HandRule(qualifier="pair")), "qualifier of its own"),
        (lambda: side(THREE, Paytable({"quads": 9})), "side's paytable: .* three card"),
        (lambda: side(ULTIMATE, PAIR, reads="hole"), "side reads cannot be ranked"),
        (lambda: side(ULTIMATE, PAIR, extra_cards=20), "side reads cannot be ranked"),
        (lambda: side(STUD, PAIR, reads="losing hand"), "reads a second hand"),
        (lambda: side(STUD, HOLES), "reads a second hand"),
        (lambda: side(THREE, HOLES), "holes of two cards"),
        (lambda: SideBet("side", HOLES, extra_cards=1), "takes no street, hand or extra_cards"),
        (lambda: SideBet("side", PAIR, reads="hole", street="flop"), "no street changes"),
        (lambda: SideBet("side", PAIR, reads="table"), "must be one of"),
        (lambda: THREE.replace(side_bets=[SideBet("ante bonus", PAIR)]), "use it for a bonus"),
        (lambda: Wager("ante", on_win=Paytable({"royal": Jackpot("1%")})), "only a side bet"),
        (lambda: Jackpot("10"), "a percentage"),
        (lambda: Jackpot("0%"), "more than 0%"),
        (lambda: HoleTable({"AA:0.5": 2}), "has a weight"),
        (lambda: Street("s", draw=1, board=1), "a street of their own"),
        (lambda: Street("s", choices=["check"], needs={"bet 1x": "pair"}), "does not offer"),
        (lambda: Street("s", choices=["check"], needs={"check": "pair"}), "could do nothing"),
        (lambda: THREE.replace(streets=[Street("s", draw=4)]), "a seat has 3"),
        (lambda: variants.JACKS_OR_BETTER.replace(deck=pr.Deck("KA")), "cannot deal a seat$"),
        (lambda: STUD.replace(streets=[EVERYTHING.streets[0], Street("s", board=1)]), "flop needs"),
    ],
)
def test_a_game_that_cannot_work_is_refused_with_the_reason(make, cause):
    with pytest.raises(pr.RulesError, match=cause):
        make()
