"""Equity with game=, against known figures and a naive enumeration."""

import pickle
import random
import signal
import threading
from math import comb, sqrt

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import HandRule, Ranking, variants
from pokerrules.poker import Blinds, PokerGame, PokerStreet
from pokerrules.variants import OMAHA, OMAHA_HI_LO, SEVEN_CARD_STUD, SHORT_DECK_HOLDEM, TEXAS_HOLDEM
from tests.analysis.equity.naive_game_equity import naive_game_equity
from tests.analysis.equity.scenarios import GAME_SCENARIOS

HIGH, PAIRS = HandRule(), HandRule(from_hole=2)
LOW = HandRule(Ranking.ACE_TO_FIVE, qualifier="eight low")
BADUGI, SEVEN_LOW = HandRule(Ranking.BADUGI), HandRule(Ranking.DEUCE_TO_SEVEN)
SHORT = SHORT_DECK_HOLDEM.deck
DOUBLE = OMAHA.replace(boards=2)


def mixture(hole, board, *hands, **options):
    streets = [PokerStreet("deal", down=hole, board=board)]
    return PokerGame(blinds=Blinds(1, 2), streets=streets, hands=hands, **options)


def sizes(game):
    streets = game.streets
    return sum(each.down + each.up for each in streets), sum(each.board for each in streets)


SHAPES = {
    **{
        name.lower(): getattr(variants, name)
        for name in (
            *("OMAHA", "SIX_CARD_OMAHA", "COURCHEVEL", "OMAHA_HI_LO", "SHORT_DECK_HOLDEM"),
            *("SEVEN_CARD_STUD", "STUD_HI_LO", "RAZZ", "TEXAS_HOLDEM"),
        )
    },
    "double hi-lo": OMAHA_HI_LO.replace(boards=2),
    "triple hold'em": TEXAS_HOLDEM.replace(boards=3),
    "hold'em hi-lo": mixture(2, 5, HIGH, LOW),
    "short Omaha": mixture(4, 5, HandRule(Ranking.SHORT_DECK_TRIPS, from_hole=2), deck=SHORT),
    "both must play": mixture(2, 5, PAIRS, HIGH),
    "three-card board": mixture(3, 3, PAIRS),
    "room for two flushes": mixture(3, 4, HIGH),
    "eight cards": mixture(3, 5, HIGH),
    "one plays": mixture(3, 5, HandRule(from_hole=1)),
    "stud with badugi": mixture(7, 0, HIGH, BADUGI),
    "deuce to seven": mixture(6, 0, SEVEN_LOW),
    "three card": mixture(3, 0, HandRule(Ranking.THREE_CARD)),
    "four card": mixture(2, 3, HandRule(Ranking.FOUR_CARD)),
    "qualified flush": mixture(4, 5, HandRule(from_hole=2, qualifier="full house"), PAIRS),
    "four rules": mixture(2, 4, LOW, HIGH, BADUGI, SEVEN_LOW, boards=2),
    "deuces wild": mixture(2, 5, HandRule(wild="2")),
    "wild Omaha hi-lo": mixture(4, 5, PAIRS.replace(wild="2 3"), LOW),
    "joker stud": mixture(6, 0, HandRule(wild="9 joker"), deck=pr.Deck("9TJQ", jokers=1)),
    "upside down": mixture(2, 4, HandRule(order=lambda hand: -hand)),
}


def small_case(game, rng):
    """Players, boards and live cards with few enough deals for the naive enumeration."""
    hole, board = sizes(game)
    count = min(rng.choice([2, 2, 3, 4]), (len(game.deck) - board) // (hole + 1))
    full = [hole] * count + [board] * game.boards
    # Few suits or few faces make flushes, pairs and ties common.
    suit_odds, face_odds = [rng.choice([1, 1, 9]) for _ in "cdhs"], rng.choices([1, 6], k=13)
    suit_odds, face_odds = [*suit_odds, 9], [*face_odds, 6]  # the joker's
    deck = sorted(game.deck, key=lambda c: rng.expovariate(suit_odds[c.suit] * face_odds[c.rank]))
    spare = rng.randint(3, 7)
    deck = deck[: sum(full) + spare]
    rng.shuffle(deck)
    missing = [0] * len(full)
    for pile in rng.choices(rng.sample(range(len(full)), rng.randint(1, 3)), k=7):
        more = [n + (i == pile) for i, n in enumerate(missing)]
        deals = np.prod([comb(spare + sum(more[i:]), n) for i, n in enumerate(more)])
        if more[pile] <= full[pile] and deals < 1500:
            missing = more
    piles = [
        tuple(deck.pop() for _ in range(size - n)) for size, n in zip(full, missing, strict=True)
    ]
    return piles[:count], piles[count:], deck


def check_against_naive(game, players, boards, live, shape=None):
    known = {card for pile in (*players, *boards) if type(pile) is tuple for card in pile}
    dead = [card for card in game.deck if card not in {*known, *live}]
    options = {"game": game, "boards": boards, "dead": dead, "categories": True}
    naive = naive_game_equity(game.hands, *(shape or sizes(game)), players, boards, live)
    trials = 5000
    for result, slack in (
        (pr.equity(players, **options), 1e-12),
        (pr.equity(players, **options, trials=trials, seed=1), 5 * 0.5 / sqrt(trials)),
    ):
        found = {
            "equities": result.equities,
            "wins": result.wins,
            "ties": result.ties,
            "categories": [list(each.values()) for each in result.categories],
            **({"by_rule": result.by_rule} if len(game.hands) > 1 else {}),
        }
        for name, figures in found.items():
            expected = np.array(naive[name], float)
            np.testing.assert_allclose(figures, expected, rtol=0, atol=slack, err_msg=name)
    moments = zip(naive["squares"], naive["equities"], strict=True)
    errors = [sqrt((square - mean**2) / trials) for square, mean in moments]
    assert result.standard_errors == pytest.approx(errors, abs=0.04 / sqrt(trials))


@pytest.mark.parametrize("name", GAME_SCENARIOS)
def test_known_equities(name):
    game, players, board, share = GAME_SCENARIOS[name]
    exact = pr.equity(players, game=game, board=board)
    assert exact.equities == pytest.approx((share, 1 - share), abs=1e-15)
    assert (exact.trials, exact.standard_errors) == (None, (0, 0))
    sample = pr.equity(players, game=game, board=board, trials=100_000, seed=1)
    assert sample.equities[0] == pytest.approx(share, abs=4 * sample.standard_errors[0])


def test_scoops_highs_and_lows_match_the_counts_of_poker_equity():
    game, players, _, _ = GAME_SCENARIOS["Omaha hi-lo"]
    result = pr.equity(players, game=game)
    counts = np.array([result.scoops, result.highs, result.lows]) * comb(44, 5)
    np.testing.assert_allclose(counts, [[661068, 240230], [661068, 424940], [605984, 0]])
    assert pickle.loads(pickle.dumps(result)).lows == result.lows
    low_first = pr.equity(players, game=game.replace(hands=game.hands[::-1]))
    assert (low_first.highs, low_first.by_rule) == (result.highs, (result.lows, result.highs))


def test_a_joker_may_fall_to_anyone_but_a_range():
    game = TEXAS_HOLDEM.replace(deck=pr.Deck("JQKA", jokers=1), hands=[HandRule(wild="joker")])
    board = pr.parse_cards("As Ah Ad Js")
    live = [card for card in game.deck if card not in board]
    check_against_naive(game, [pr.Range("KK, AQs"), ()], [board], live)
    check_against_naive(game, [pr.parse_cards("Jk"), pr.Range("QQ+")], [board], live[:-1])
    as_range, as_text = (
        pr.equity(["KsKh", each], game=game, board=board) for each in (pr.Range("random"), "random")
    )
    assert as_range == as_text


def test_all_53_cards_may_be_unknown():
    game = mixture(1, 2, HandRule(Ranking.THREE_CARD, wild="joker"), deck=pr.Deck(jokers=1))
    exact = pr.equity(["random"] * 2, game=game, categories=True)
    # Trips are three of one rank, or any of the 78 pairs with the joker.
    trips = (52 + 78) / comb(53, 3)
    assert exact.categories[1][pr.Category.THREE_OF_A_KIND] == pytest.approx(trips, abs=1e-15)
    sample = pr.equity(["random"] * 2, game=game, categories=True, trials=200_000, seed=1)
    assert sample.categories[1][pr.Category.THREE_OF_A_KIND] == pytest.approx(trips, abs=0.0007)


def test_a_game_with_one_hand_rule_has_no_highs_or_lows():
    for result in (pr.equity(["AsKs", "QdQh"]), pr.equity(["AsAhKsKh", "JdTd9c8c"], game=OMAHA)):
        assert (result.scoops, result.highs, result.lows) == (result.wins, (), ())


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_of_game_matches_the_naive_enumeration(name):
    rng = random.Random(name)
    for _ in range(6):
        check_against_naive(SHAPES[name], *small_case(SHAPES[name], rng))


@pytest.mark.parametrize(
    ("game", "players", "boards", "ranks"),
    [
        (mixture(3, 0, HandRule(Ranking.THREE_CARD)), ["", ""], [""], "KA"),
        (mixture(3, 0, HandRule(Ranking.THREE_CARD)), ["AsAh", "", "QcQdJc"], [""], "JQKA"),
        (mixture(2, 1, HandRule(Ranking.THREE_CARD)), ["AK,QQ:0.5", "KQs,AA"], [""], "QKA"),
        (mixture(2, 1, HandRule(Ranking.THREE_CARD)), ["AsKs,AK:0.25", ""], ["Qs"], "QKA"),
        (SHORT_DECK_HOLDEM, ["AKs,QQ:0.5", "JJ,KQs"], ["Ts Th Td"], "TJQKA"),
        (SHORT_DECK_HOLDEM, ["AKs", "AA", "JsJh"], ["Ts Th Td"], "TJQKA"),
        (TEXAS_HOLDEM.replace(boards=2), ["AA,KK", "AK"], ["2c3c4c5c", "2d3d4d5d6d"], "KA"),
        (mixture(4, 0, BADUGI), ["As2s", "3s"], [""], "A23"),
    ],
)
def test_ranges_and_interchangeable_suits_match_the_naive_enumeration(game, players, boards, ranks):
    def read(text):
        try:
            return pr.parse_cards(text)
        except pr.CardError:
            return pr.Range(text)

    players, boards = [*map(read, players)], [*map(read, boards)]
    known = {card for pile in (*players, *boards) if type(pile) is tuple for card in pile}
    check_against_naive(game, players, boards, set(pr.Deck(ranks)) - known)


@pytest.mark.parametrize("players", [["AsKs", "random"], ["TT+,AQs:0.5", "99-JJ,KQ", "AsAh"]])
def test_the_general_method_agrees_with_the_paths_of_holdem(players):
    twice = TEXAS_HOLDEM.replace(hands=(HIGH, HandRule(qualifier="pair")))
    general = pr.equity(players, game=twice, board="2c 2d")
    assert general.equities == pytest.approx(pr.equity(players, board="2c 2d").equities, abs=1e-12)


@pytest.mark.parametrize("options", [{}, {"trials": 5000, "seed": 3}])
def test_a_holdem_game_gives_the_results_of_no_game(options):
    players = ["AsKs", "QQ+,AK", "random"]
    for game in (TEXAS_HOLDEM, variants.ROYAL_HOLDEM):
        plain = pr.equity(players, board="Ts Jd Qh Qc", deck=game.deck, **options)
        assert pr.equity(players, board="Ts Jd Qh Qc", game=game, **options) == plain


def test_eight_stud_players_share_their_last_card():
    cards = random.Random(1).sample(list(pr.STANDARD_DECK), 52)
    players = [tuple(cards[6 * seat : 6 * seat + 6]) for seat in range(8)]
    check_against_naive(SEVEN_CARD_STUD, players, [()], cards[48:], shape=(6, 1))
    check_against_naive(SEVEN_CARD_STUD, players, [(cards[48],)], cards[49:], shape=(6, 1))
    # Three players each get a last card if five cards are left, but not if four are.
    check_against_naive(SEVEN_CARD_STUD, players[:3], [()], cards[47:], shape=(7, 0))
    check_against_naive(SEVEN_CARD_STUD, players[:3], [()], cards[48:], shape=(6, 1))


def test_ten_players_on_several_boards_share_the_whole_pot():
    result = pr.equity(["random"] * 10, game=OMAHA_HI_LO.replace(boards=2), trials=20_000, seed=1)
    assert sum(result.equities) == pytest.approx(1)
    assert result.equities == pytest.approx([0.1] * 10, abs=4 * result.standard_errors[0])


def test_players_may_be_cards_in_any_form():
    rows = np.array([pr.parse_cards("AsAhKsKh"), pr.parse_cards("JdTd9c8c")])
    expected = pr.equity(["AsAhKsKh", "JdTd9c8c"], game=OMAHA)
    assert pr.equity(rows, game=OMAHA) == expected
    assert pr.equity(["AsAh KsKh", ["Jd", "Td", "9c", "8c"]], game=OMAHA) == expected


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        (SHORT_DECK_HOLDEM, ["TT+,AK:0.3", "99+,AQs:0.7"], {"board": "6c"}),
        (OMAHA_HI_LO, ["AsAh2s3h", "random", "Kd"], {"trials": 300_001, "seed": 5}),
    ],
)
def test_threads_change_nothing_and_progress_reaches_its_total(game, players, options):
    calls = []
    alone = pr.equity(players, game=game, **options, progress=lambda *call: calls.append(call))
    assert calls == [(done + 1, len(calls)) for done in range(len(calls))]
    assert len(calls) > 2
    assert pr.equity(players, game=game, **options, threads=3) == alone


def test_a_sample_follows_the_manual():
    """Deals 1,500 trials as docs/sampling.rst says, with NumPy's SFC64 as the generator."""
    from pokerrules.cards.shuffle import Stream

    stream = Stream(7)
    keys = stream.below(2**64), stream.below(2**64)
    piles = [pr.parse_cards(text) for text in ("AsAh2s", "", "Kd", "7c 8c")]
    wins = 0
    for block, trials in enumerate((1024, 476)):
        words = np.random.SFC64()
        words.state = {**words.state, "state": {"state": np.array([*keys, block, 1], np.uint64)}}
        words.random_raw(20)
        stub = [card for card in pr.STANDARD_DECK if not any(card in pile for pile in piles)]
        for _ in range(trials):
            for top in range(12):
                bound = len(stub) - top
                while (product := (words.random_raw() >> 32) * bound) % 2**32 < 2**32 % bound:
                    pass
                place = top + (product >> 32)
                stub[top], stub[place] = stub[place], stub[top]
            dealt = iter(stub)
            mine, yours, *boards = (
                [*pile, *(next(dealt) for _ in range(size - len(pile)))]
                for pile, size in zip(piles, (4, 4, 5, 5), strict=True)
            )
            wins += all(PAIRS.rank(mine, board) > PAIRS.rank(yours, board) for board in boards)
    result = pr.equity(piles[:2], game=DOUBLE, boards=piles[2:], trials=1500, seed=7)
    assert result.wins[0] == wins / 1500


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("options", [{"trials": 10**12}, {"board": "2c 7d"}])
def test_long_work_stops_at_ctrl_c(options, threads):
    ctrl_c = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    ctrl_c.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            pr.equity(["AsAhKsKh", "random"], game=OMAHA, threads=threads, **options)
    finally:
        ctrl_c.cancel()


@pytest.mark.parametrize(
    ("game", "players"),
    [
        (OMAHA, ["AsAhKsKh", "random"]),
        (OMAHA, ["random"] * 10),
        (DOUBLE, ["AsAhKsKh", "JdTd9c8c"]),
        (SEVEN_CARD_STUD, ["AsAh7d", "KhQh9h", "2c3c4c"]),
    ],
)
def test_exact_work_of_minutes_is_refused_before_it_starts(game, players):
    with pytest.raises(pr.LimitError, match="pass trials="):
        pr.equity(players, game=game, progress=lambda done, total: pytest.fail("it started"))


@pytest.mark.parametrize("hand", ["AsAhKsKh", "As Ah Ks Kh", ["As", "Ah", "Ks", "Kh"]])
def test_four_cards_without_a_game_are_told_to_pass_one(hand):
    with pytest.raises(pr.CardError, match="pass game="):
        pr.equity([hand, "JdTd9c8c"])


@pytest.mark.parametrize(
    ("game", "players", "options", "error", "message"),
    [
        (variants.TRIPLE_DRAW, ["", ""], {}, pr.RulesError, "without a draw or a discard"),
        (variants.PINEAPPLE, ["", ""], {}, pr.RulesError, "without a draw or a discard"),
        (variants.ULTIMATE_HOLDEM, ["", ""], {}, TypeError, "game must be a PokerGame"),
        (OMAHA, ["AsAhKsKh"], {}, pr.RulesError, "at least two players"),
        (OMAHA, ["", "AsAhKsKhQs"], {}, pr.CardError, r"players\[1\] has 5 cards"),
        (OMAHA, ["", "QQ+"], {}, pr.CardError, r"players\[1\] is the range"),
        (OMAHA, ["", "AsAhKsKz"], {}, pr.CardError, "Kz"),
        (OMAHA, ["As", "As"], {}, pr.CardError, "As is used twice"),
        (OMAHA, ["As", ""], {"dead": "As"}, pr.CardError, "As is used twice"),
        (OMAHA, ["", ""], {"board": "2c3c4c5c6c7c"}, pr.CardError, "at most 5"),
        (OMAHA, ["", ""], {"deck": pr.ROYAL_DECK}, pr.RulesError, "a deck of its own"),
        (OMAHA, ["", ""], {"board": "2c", "boards": ["3c"]}, pr.RulesError, "not both"),
        (DOUBLE, ["", ""], {"board": "2c"}, pr.RulesError, "boards="),
        (DOUBLE, ["", ""], {"boards": ["2c"]}, pr.RulesError, "2 boards, not 1"),
        (DOUBLE, ["", ""], {"boards": "2c"}, TypeError, "boards"),
        (DOUBLE, ["", ""], {"boards": ["2c", "2c"]}, pr.CardError, "2c is used twice"),
        (variants.SIX_CARD_OMAHA, [""] * 8, {}, pr.CardError, "need 53 cards, but only 52"),
        (SHORT_DECK_HOLDEM, ["2s2h", ""], {}, pr.CardError, "2s"),
        (SHORT_DECK_HOLDEM, ["AsKs", "22-55"], {}, pr.CardError, r"no hand for players\[1\]"),
        (SHORT_DECK_HOLDEM, ["AA"] * 3, {}, pr.CardError, "cannot be dealt together"),
    ],
)
def test_bad_input_is_refused_with_its_cause(game, players, options, error, message):
    with pytest.raises(error, match=message):
        pr.equity(players, game=game, **options)
