"""Lines, qualifiers and needs that are sets of hands: dealt, saved and priced."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import pokerrules as pr
from pokerrules import Category, Deck, HandRule, Hands, Ranking, variants
from pokerrules.house import HoleTable, Jackpot, Paytable, Qualifier, SideBet, Street, Wager

DOUBLE = variants.DOUBLE_DOUBLE_BONUS
THREE = variants.THREE_CARD_POKER.replace(side_bets=())
CASINO = variants.CASINO_HOLDEM.replace(side_bets=())
ROYAL_CASINO = CASINO.replace(deck=pr.ROYAL_DECK)
PRIME = SideBet("prime", Paytable({"one colour": 3}), reads="hole")
DEALS = 19_933_230_517_200


def pays(table, cards):
    return table.odds(pr.evaluate(cards))


def chances(report):
    return {line.hand: line.probability for line in report.lines}


def settled(game, name, **cards):
    round_ = game.deal({"ante": 1, name: 1}, meters={}, seed=0, **cards)
    while round_.to_act is not None:
        round_.act(list(round_.legal_actions())[-1])
    return round_.settlement(0)[name]


def test_the_bonus_machines_have_their_exact_returns():
    # Solved apart. VideoPoker.com publishes 99.166% and 98.981%.
    assert (1 - pr.analyze(variants.BONUS_POKER).house_edge) * DEALS == 19_766_982_030_036
    report = pr.analyze(DOUBLE)
    assert (1 - report.house_edge) * DEALS == 19_730_067_740_184
    assert [line.probability * DEALS for line in report.wagers["ante"].lines] == [
        *(488567700, 2184917880, 1227691500, 2854370052, 3460011120, 7662444216, 32494582452),
        *(216474969996, 226412247120, 254472741540, 1500277164324, 2453055008724, 4212339758244),
        11019826042332,
    ]
    rows = [(row.hand, row.deals) for row in report.return_table[2:4]]
    assert rows == [("four aces with 2-4", 1227691500), ("four 2s-4s with A-4", 2854370052)]


def test_the_line_that_pays_most_is_paid():
    table = Paytable(
        {"four 7s only": 100, "four 8s or better": 40, "quads": 25, "pair of 6s-10s": "push"}
    )
    assert [pays(table, f"{r}c {r}d {r}h {r}s 2c") for r in "678"] == [25, 100, 40]
    assert [pays(table, f"{r}c {r}d 4h 3s 2c") for r in "56TJ"] == ["lose", "push", "push", "lose"]
    mixed = Paytable(
        {"four 7s-9s": Jackpot("1%"), "quads": 900, "trips only": "lose"}, otherwise="lose"
    )
    assert pays(mixed, "7c 7d 7h 7s 2c") == Jackpot("1%")


def test_otherwise_is_only_for_hands_that_meet_no_line():
    table = Paytable({"pair of 2s-5s": "lose"}, otherwise=1)
    assert [pays(table, f"{r}c {r}d Kh Qs 9c") for r in "56"] == ["lose", 1]


@pytest.mark.parametrize(
    "lines",
    [
        {"quads": 25, "four 7s only": 10},
        {"four aces with 2-4": 400, "four aces with a 3": 300},
        {"four 2s-8s": 40, "four 9s-As": 40, "quads only": 30},
        {"all red": 4, "all black": 4, "one colour": 3},
        {"royal flush": 800, "royal flush in spades": 500},
        {"natural royal": 800, "wild royal": 25, "royal flush only": 20},
    ],
)
def test_a_line_that_could_never_be_paid_is_refused(lines):
    with pytest.raises(pr.RulesError, match=f"'{list(lines)[-1]}' could never be paid"):
        Paytable(lines)


def test_a_game_refuses_a_line_that_its_own_hands_leave_unpaid():
    table = Paytable({"flush": 6, "straight only": 5})  # with three cards, a straight is the higher
    CASINO.replace(side_bets=[SideBet("side", table)])
    with pytest.raises(pr.RulesError, match=r"side's paytable.*never be paid"):
        THREE.replace(side_bets=[SideBet("side", table)])
    with pytest.raises(pr.RulesError, match="'flush only' could never be paid"):
        THREE.replace(side_bets=[SideBet("side", Paytable({"one colour": 3, "flush only": 2}))])
    DOUBLE.replace(deck=pr.ROYAL_DECK)  # it has no 2s to 4s, and those lines mislead nobody


def test_only_a_game_knows_the_order_of_the_categories():
    table = Paytable({"full house": 9, "trips": 3, "quads only": 5})
    with pytest.raises(pr.RulesError, match="'quads only' could never be paid"):
        CASINO.replace(side_bets=[SideBet("side", table)])
    lifted = HandRule(order=lambda hand: (hand.category is Category.FULL_HOUSE, hand))
    CASINO.replace(side_bets=[SideBet("side", table, hand=lifted)])
    assert table.odds(lifted.rank("7s 7h 7d 7c 2d")) == 5
    hidden = Paytable({"quads": 25, "full house only": 9})
    with pytest.raises(pr.RulesError, match="'full house only' could never be paid"):
        CASINO.replace(side_bets=[SideBet("side", hidden, hand=lifted)])


def test_a_plain_royal_that_hides_a_wild_line_is_explained():
    with pytest.raises(pr.RulesError, match="write 'natural royal flush'"):
        Paytable({"Royal Flush": 800, "Wild Royal": 25})
    with pytest.raises(pr.RulesError, match="'four 2s only' or 'four 2s or better'"):
        variants.JACKS_OR_BETTER.with_paytable("ante", {"four deuces": "40 for 1"})


def test_four_deuces_is_refused_where_more_cards_are_wild():
    # A Deuces and Joker machine does not pay this line on three deuces and the joker.
    both = {"deck": Deck(jokers=1), "hand": HandRule(wild="2 joker")}
    with pytest.raises(pr.RulesError, match="any four wild cards"):
        variants.DEUCES_WILD.replace(**both)
    wagers = [Wager("ante", on_win=Paytable({"four wilds": 25}))]
    round_ = variants.DEUCES_WILD.replace(**both, wagers=wagers).deal(
        {"ante": 1}, hole=["2c 2d 2h Jk 9s"]
    )
    round_.act(pr.Discard())
    assert round_.payoffs == (25,)


def test_four_deuces_needs_wild_deuces():
    table = Paytable({"natural royal": 800, "four deuces": 200, "wild royal": 25}, pays="for")
    with pytest.raises(pr.RulesError, match="'four 2s only' or 'four 2s or better'"):
        DOUBLE.with_paytable("ante", table)
    game = DOUBLE.replace(hand=HandRule(wild="2"), wagers=[Wager("ante", on_win=table)])
    holes = "As Ks Qs Js Ts", "2c 2d 2h 2s 9c", "As Ks Qs Js 2c", "2c 2d 2h 9s 9c"
    nets = []
    for hole in holes:
        round_ = game.deal({"ante": 1}, hole=[hole])
        round_.act("stand pat")
        nets.append(round_.payoffs[0])
    assert nets == [799, 199, 24, -1]


@pytest.mark.parametrize(
    ("wild", "line"),
    [
        *(("2", "4 2s w/ ace"), ("2", "four deuces only"), ("7", "four 7s only")),
        *(("2", "three deuces only"), ("2", "five deuces only")),
    ],
)
def test_a_set_of_a_wild_rank_is_refused_and_not_left_unpaid(wild, line):
    wagers = [Wager("ante", on_win=Paytable({line: 400, "four 2s-8s": 5}, pays="for"))]
    DOUBLE.replace(hand=HandRule(wild="9"), wagers=wagers)
    with pytest.raises(pr.RulesError, match="write 'four wilds'"):
        DOUBLE.replace(hand=HandRule(wild=wild), wagers=wagers)


def test_spelling_and_order_are_printed_but_do_not_affect_equality(tmp_path):
    one = CASINO.with_paytable("ante", Paytable({"Quad 2's thru 4's": 40, "Trips": 2}))
    other = CASINO.with_paytable("ante", Paytable({"three of a kind": 2, "four 2s-4s": 40}))
    assert (one, hash(one), one.fingerprint) == (other, hash(other), other.fingerprint)
    pr.save_game(one, tmp_path / "game.toml")
    changed = one.with_paytable("ante", {"four 2-4": 40})
    for game in one, pr.load_game(tmp_path / "game.toml"), pr.from_json(one.to_json()), changed:
        assert "Quad 2's thru 4's" in game.describe()
    assert "Quad" not in other.describe()


def test_every_kind_of_set_survives_saving(tmp_path):
    lucky = Hands.where("lower sevens", lambda hand: hand.faces[0] == "7")
    flop = Street("flop", board=3, choices=("fold", "bet 2x", "bet 3x"), needs={"bet 3x": lucky})
    game = CASINO.replace(
        qualifier=Qualifier(lucky),
        streets=(flop, *CASINO.streets[1:]),
        side_bets=[
            SideBet("lucky", Paytable({lucky: 7, "flush in spades": 9}), reads="board"),
            SideBet("holes", HoleTable({"AA": 31, "22+": 1}, pays="for")),
        ],
    )
    for name in "game.toml", "game.json":
        pr.save_game(game, tmp_path / name)
        for loaded in pr.load_game(tmp_path / name), pr.from_json(game.to_json()):
            assert (loaded, loaded.describe()) == (game, game.describe())
    assert game.side_bets[1].paytable.lines == (("AA", 30), ("22+", "push"))
    assert "31 for 1" in game.describe()
    assert (
        dict(game.with_paytable("lucky", {"lower sevens": 8}).side_bets[0].paytable.lines)[lucky]
        == 8
    )
    with pytest.raises(pr.RulesError, match="for 1"):
        game.with_paytable("holes", {"AA": 40})


def test_a_hand_written_file_takes_every_phrase(tmp_path):
    (tmp_path / "game.toml").write_text(
        """base = "bonus-poker"
        name = "Double Double Bonus"
        [paytables.ante]
        pays = "for"
        "4 Aces w/ 2,3,4" = 400
        "4 2s, 3s, 4s w/ A,2,3,4" = 160
        "4 Aces" = 160
        "4 2s, 3s, 4s" = 80
        "4 5s thru Ks" = 50
        full_house = 9
        flush = 6
        two_pair = 1
        """
    )
    assert pr.load_game(tmp_path / "game.toml") == DOUBLE


@pytest.mark.parametrize(
    "build",
    [
        lambda: Wager("ante", on_win=Paytable({"royal flush in spades": 5})),
        lambda: Qualifier("one colour"),
        lambda: Street("deal", choices=("fold", "bet 1x"), needs={"bet 1x": "all red"}),
    ],
)
def test_only_a_side_bet_may_name_a_suit(build):
    with pytest.raises(pr.RulesError, match="only a side bet"):
        build()


def test_a_qualifier_and_a_need_that_are_not_thresholds_are_solved():
    deck = Deck.from_ranks("QKA")
    middling = Hands.where("kings first", lambda h: h.faces[0] == "K", ranking=Ranking.THREE_CARD)
    street = Street("deal", choices=("fold", "bet 1x", "bet 2x"), needs={"bet 2x": middling})
    game = THREE.replace(
        deck=deck,
        qualifier=Qualifier("pair only"),
        streets=[street],
        wagers=[Wager("ante", unqualified="win")],
    )
    ranks = {hole: game.hand.rank(hole) for hole in combinations(deck, 3)}
    total = 0
    for hole, ours in ranks.items():
        dealers = [rank for cards, rank in ranks.items() if not set(cards) & set(hole)]
        signs = [(ours > d) - (ours < d) for d in dealers if d.category is Category.PAIR]
        ante = sum(signs) + len(dealers) - len(signs)
        bets = [1, 2] if ours.faces[0] == "K" else [1]
        total += max(-len(dealers), *(ante + bet * sum(signs) for bet in bets))
    assert pr.analyze(game).house_edge == -Fraction(total, comb(12, 3) * comb(9, 3))
    assert "kings first" in str(pr.strategy_card(game))
    with pytest.raises(pr.IllegalAction, match="needs kings first"):
        game.deal({"ante": 1}, hole=["Ac Ad Qh"]).act("bet 2x")


def test_one_colour_wins_5200_of_22100_hands():
    game = THREE.replace(side_bets=[PRIME])
    assert chances(pr.analyze(game).side_bets["prime"])["one colour"] == Fraction(5200, 22100)
    nets = [settled(game, "prime", hole=[hole]).net for hole in ("2h 9d Kh", "2h 9d Ks")]
    assert nets == [3, -1]


def test_a_colour_needs_no_ranked_hand():
    flop = SideBet("flop", Paytable({"all red": 7}), reads="board", street="flop")
    report = pr.analyze(ROYAL_CASINO.replace(side_bets=[PRIME, flop]))
    assert chances(report.side_bets["prime"])["one colour"] == Fraction(9, 19)
    assert chances(report.side_bets["flop"])["all red"] == Fraction(comb(10, 3), comb(20, 3))


def test_suits_are_counted_as_a_plain_search_counts_them():
    # Six cards can make the same three-card flush in two suits.
    lines = {"mini royal in spades": 90, "straight flush in hearts": 50, "all red": 20, "trips": 2}
    deck, rule = Deck.from_ranks("JQKA"), THREE.hand
    game = THREE.replace(deck=deck, side_bets=[SideBet("six", Paytable(lines), reads="both holes")])

    def line(cards):
        best = rule.rank(cards)
        suits = {
            each[0].suit
            for each in combinations(cards, 3)
            if best.category is Category.STRAIGHT_FLUSH and rule.rank(each) == best
        }
        is_red = all(str(card)[1] in "dh" for card in cards)
        met = 3 in suits and best.faces == "AKQ", 2 in suits, is_red, best >= rule.rank("2c 2d 2h")
        return next((name for name, is_met in zip(lines, met, strict=True) if is_met), None)

    counts = Counter(map(line, combinations(deck, 6)))
    found = chances(pr.analyze(game).side_bets["six"])
    assert found == {name: Fraction(count, comb(16, 6)) for name, count in counts.items()}

    round_ = game.deal({"ante": 1, "six": 1}, hole=[hole := pr.parse_cards("As Kh Qh")])
    dealers = list(combinations(set(deck) - set(hole), 3))
    won = Fraction(sum(lines.get(line(hole + each), -1) for each in dealers), len(dealers))
    alone = pr.advise(game.deal({"ante": 1}, hole=[hole]).view(0))
    assert pr.advise(round_.view(0)) == {choice: value + won for choice, value in alone.items()}


def test_a_bet_on_the_board_reads_no_hole():
    bet = SideBet("board", Paytable({"full house": 9, "trips": 1}), reads="board")
    game = ROYAL_CASINO.replace(side_bets=[bet])
    cards = {"hole": ["Ac Ad"], "dealer": "Kc Kd"}
    assert settled(game, "board", board="Ah As Kh Ks Qc", **cards).net == -1
    assert settled(game, "board", board="Qh Qs Qc Jc Jd", **cards).net == 9
    # Five of the Royal deck's 20 cards make 4 royals, 80 quads and 480 full houses.
    alone = pr.analyze(game).side_bets["board"]
    assert chances(alone)["full house"] == Fraction(564, comb(20, 5))
    always = game.replace(side_bets=[bet.replace(survives_fold=False)])
    joint = pr.analyze(always, stakes={"ante": 1, "board": 1}, strategy={"flop": "bet 2x"})
    assert chances(joint.side_bets["board"]) == chances(alone)


def test_fit_takes_a_line_in_any_spelling():
    table = Paytable({"mini royal in spades": 100, "three 2s-9s": 30, "one colour": 2})
    game = THREE.replace(side_bets=[SideBet("side", table)])
    found = pr.fit(game, "side", edge="5%", lines={"One Color": 3})[0]
    assert dict(found.lines)["one colour"] == 3
    assert pr.analyze(found.game).side_bets["side"].house_edge == found.house_edge
