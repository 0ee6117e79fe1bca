"""The worked examples of the games beyond hold'em."""

import pickle

import pytest

import pokerrules as pr
from pokerrules import HandRule, Ranking, variants
from pokerrules.play.state import engine_of
from pokerrules.poker import (
    Blinds,
    FixedLimit,
    Hand,
    Mucked,
    NoLimit,
    PokerStreet,
    Rake,
    Raked,
    TurnedUp,
)
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.pots import RecordedShowdown, divide_pot
from tests.poker.hands import events, menu, play, raises

TEXAS, OMAHA, DRAW = variants.TEXAS_HOLDEM, variants.OMAHA, variants.TRIPLE_DRAW
STUD = variants.SEVEN_CARD_STUD.replace(blinds=Blinds.stud(3, 5, ante=1), betting=FixedLimit(5, 10))
DOORS = ["Ah Kh 2d", "Qh Jh 2c", "9h 8h As"]


def deal(game, stacks, **options):
    return game.deal(stacks, **{"button": len(stacks) - 1, "seed": 1, **options})


def stay_in(hand, street=None, discard=0):
    while hand.to_act is not None and hand.street != street:
        legal = hand.legal_actions()
        hand.act(legal[discard] if legal.discards else "call" if legal.to_call else "check")
    return hand


@pytest.mark.parametrize(
    ("hole", "board", "category"),
    [
        ("As Ah Ks Kh", "Qs Js Ts 2d 3d", "royal flush"),
        ("As 2h 3d 4c", "Ks Qs Js Ts 9d", "high card"),
    ],
)
def test_exactly_two_omaha_cards_play(hole, board, category):
    hand = stay_in(deal(OMAHA, [50, 50], hole=[hole], board=board))
    assert dict(events(hand, pr.Shown, "seat", "rank"))[0].describe().startswith(category)


def test_courchevel_shows_a_card_before_the_first_betting():
    hand = deal(variants.COURCHEVEL, [50, 50])
    assert (len(hand.board), len(stay_in(hand, "flop").board)) == (1, 3)


def test_101_with_one_high_and_two_tied_lows_pays_51_25_25():
    shares = divide_pot(101, 0, {0: (1, 5), 1: (9, None), 2: (2, 5)}, 1, 1, 2)
    assert shares == [(1, 51, 0, 0), (0, 25, 0, 1), (2, 25, 0, 1)]


def test_a_side_pot_without_a_low_goes_to_the_high():
    holes = ["As 2s Jd Jc", "Kh Kd Qs Qc", "9h 9d Ts Tc"]
    game = variants.OMAHA_HI_LO.replace(betting=NoLimit())
    hand = deal(game, [10, 30, 30], hole=holes, board="3c 4d 8h Kc Js")
    assert play(hand, "all in", "call", "call").stacks == (15, 15 + 40, 0)


@pytest.mark.parametrize("players", [2, 4])
def test_short_deck_opens_left_of_the_button_on_every_street(players):
    hand = deal(variants.SHORT_DECK_HOLDEM, [50] * players)
    assert (hand.to_act, hand.bets[-1], hand.pot) == (0, 2, 2 * players + 2)
    assert stay_in(hand, "flop").to_act == 0


def test_the_small_blind_acts_first_after_a_button_straddle():
    hand = deal(TEXAS, [50] * 4, straddle="button")
    assert (hand.to_act, hand.bets, raises(hand)) == (0, (1, 2, 0, 4), (8, 50))


@pytest.mark.parametrize(
    ("game", "board"), [(variants.PINEAPPLE, 0), (variants.CRAZY_PINEAPPLE, 3)]
)
def test_all_in_players_discard_before_their_hands_are_turned_up(game, board):
    hand = play(deal(game, [50, 50], runs=2), "all in", "call")
    assert (len(hand.board), hand.legal_actions().discards) == (board, range(1, 2))
    assert not events(play(hand, "discard 0"), TurnedUp)
    assert [len(c) for (c,) in events(play(hand, "discard 2"), TurnedUp, "cards")] == [2, 2]
    assert len(set(hand.boards[0]) & set(hand.boards[1])) == board


def test_runs_share_the_cards_dealt_and_the_first_takes_the_odd_chip():
    hand = deal(
        TEXAS, [50] * 3, runs=[1, 3, 2], hole=[None, "As Ad", "Ks Kd"], board="2c 7d 9h 3s 4d Kh 5c"
    )
    play(hand, "call", "fold", "check", "all in", "call")
    assert hand.boards[1] == pr.parse_cards("2c 7d 9h Kh 5c")
    assert hand.stacks == (49, 51, 50)


@pytest.mark.parametrize(("players", "runs"), [(2, 2), (3, 1)])
def test_the_deck_limits_the_runs(players, runs):
    hand = play(deal(variants.ROYAL_HOLDEM, [50] * players, runs=3), "all in")
    assert len(stay_in(hand).boards) == runs  # each takes 8 of the 16 or 14 cards left


def test_the_first_of_two_boards_takes_the_odd_chip():
    board = "2c 7d 9h Kh 5c 8d 3s Jc 4d 2h"
    hand = deal(TEXAS.replace(boards=2), [50] * 3, hole=[None, "As Ad", "Ks Kd"], board=board)
    assert stay_in(play(hand, "call", "fold")).stacks == (49, 51, 50)


def test_a_bomb_pot_starts_on_the_flop():
    hand = deal(TEXAS, [50] * 3, bomb_pot=20)
    assert (hand.street, hand.to_act, hand.pot, hand.big_blind_seat) == ("flop", 0, 60, None)


@pytest.mark.parametrize(("players", "rake"), [(2, 1), (3, 2), (4, 2), (5, 3)])
def test_the_rakes_cap_depends_on_the_players_dealt_in(players, rake):
    game = TEXAS.replace(rake=Rake(10, cap=3, caps={2: 1, 4: 2}))
    assert events(stay_in(play(deal(game, [50] * players), 20)), Raked, "amount") == [(rake,)]


def test_pot_odds_count_only_what_the_caller_can_win():
    hand = play(stay_in(play(deal(TEXAS, [500, 500]), 50), "flop"), 50)
    assert (hand.pot, hand.pot_odds, hand.view(0).pot_odds) == (150, 0.25, 0.25)
    assert play(deal(TEXAS, [20, 500]), 400).pot_odds == 18 / 40


def test_the_lowest_card_by_suit_brings_in_and_has_no_option():
    hand = deal(STUD, [50] * 3, hole=DOORS)
    assert (hand.to_act, menu(hand)) == (1, ["call", "raise to 5"])
    with pytest.raises(pr.IllegalAction, match="must bring it in"):
        hand.act("fold")
    assert play(hand, "call", "call", "call").street == "fourth"


def test_in_razz_the_highest_card_brings_in_and_aces_are_low():
    assert deal(variants.RAZZ, [50] * 3, hole=["2c 3c Kh", "4c 5c Ks", "6c 7c As"]).to_act == 1


def test_completing_is_the_first_bet_and_anyone_may_then_raise():
    hand = play(deal(STUD, [50] * 3, hole=DOORS), "call", 5, "call")
    assert (hand.to_act, raises(hand)) == (1, (10, 10))
    assert raises(play(hand, 10, 15, 20)) is None


def test_an_all_in_low_card_passes_the_turn_and_a_short_bring_in_keeps_the_price():
    hand = deal(STUD, [50, 1, 50], hole=DOORS)
    assert (hand.to_act, menu(hand)) == (2, ["fold", "call", "raise to 5"])
    assert play(deal(STUD, [50, 2, 50], hole=DOORS), "call").legal_actions().to_call == 3


def test_an_open_pair_acts_first_but_allows_no_big_bet():
    hand = stay_in(
        deal(STUD, [50] * 3, hole=["Ah Kh As Ks", "Qh Jh 2c 2d", "9h 8h 5s 6s"]), "fourth"
    )
    assert (hand.to_act, raises(hand)) == (1, (5, 5))
    assert hand.view(None).up_cards[1] == pr.parse_cards("2c 2d")


def test_the_first_of_equal_hands_opens_and_a_history_may_name_the_other():
    dealt = deal(STUD, [50] * 2, hole=["2h 3h Kc 9c", "4h 5h Ks 9s"])
    piles = [(None, None, *pr.parse_cards(up)) for up in ("Kc 9c", "Ks 9s")]
    engine = HandEngine.begin(
        STUD, engine_of(dealt).public.lineup, [*piles, ()], RecordedShowdown((), ())
    )
    history = Hand(engine)
    assert not engine.name_opener(1)
    assert stay_in(dealt, "fourth").to_act == stay_in(history, "fourth").to_act == 0
    assert engine.name_opener(1)
    assert pr.from_json(history.to_json()).to_act == history.view(0).sample().to_act == 1


def test_a_history_may_lack_the_cards_that_were_discarded():
    lineup = engine_of(deal(DRAW, [50] * 2)).public.lineup
    history = Hand(
        HandEngine.begin(DRAW, lineup, [(None,) * 6] * 2 + [()], RecordedShowdown((), ()))
    )
    play(history, "call", "check", "discard 0", "discard 4", "check")
    assert pr.from_json(history.to_json()).secret_events == history.secret_events
    assert stay_in(history.view(0).sample(seed=1)).is_over


@pytest.mark.parametrize(("players", "common"), [(8, 1), (7, 0)])
def test_eight_who_stay_get_a_common_card_and_seven_do_not(players, common):
    hand = stay_in(deal(STUD, [50] * players), "sixth")
    opener = hand.to_act
    assert (stay_in(hand, "seventh").to_act, len(hand.board)) == (opener, common)
    cards = {card for seat in hand.seats for card in hand.view(seat).hole}
    assert len(cards | set(hand.board)) == players * (7 - common) + common


@pytest.mark.parametrize(
    ("game", "holes"),
    [
        (variants.SEVEN_CARD_STUD, ["Ah Kd Qd Jd 9c 3c 4c", "As Kh Qh Jh 9d 3d 4d"]),
        (variants.RAZZ, ["Ad 2c 3c 4c 6c Kc Qc", "Ac 2d 3d 4d 6d Kd Qd"]),
    ],
)
def test_studs_odd_chip_goes_by_suit(game, holes):
    hand = deal(game, [50] * 3, hole=[*holes, "5s 6s 8s"], dead_posts={2: 1})
    assert stay_in(hand, "fourth").pot == 7
    while not hand.is_over:
        hand.act("fold" if hand.to_act == 2 else "check")
    assert hand.payoffs == (1, 2, -3)


def test_only_the_number_of_discards_is_public_and_replacements_come_last():
    hand = stay_in(deal(DRAW, [50] * 2, hole=["As Kd 7c 4h 2s 5d 3c"]), "first draw")
    assert hand.act("discard As Kd") == (pr.Discarded(len(hand.events), 0, 2),)
    assert hand.view(0).hole == pr.parse_cards("7c 4h 2s")
    assert play(hand, "stand pat").view(0).hole == pr.parse_cards("7c 4h 2s 5d 3c")
    assert raises(hand) == (2, 2)
    assert raises(play(stay_in(hand, "second draw"), "stand pat", "stand pat")) == (4, 4)


@pytest.mark.parametrize("seed", range(10))
def test_nobody_gets_back_their_own_discard_when_the_deck_runs_out(seed):
    hand = stay_in(deal(DRAW, [50] * 6, seed=seed), discard=-1)
    for seat in hand.seats:
        dealt = [cards for who, cards in events(hand, pr.HoleDealt, "seat", "cards") if who == seat]
        assert len(set().union(*dealt)) == 20
    view = hand.view(seed % 6)
    assert view.sample(seed=seed).view(view.seat) == view


def test_drawing_in_a_copy_leaves_the_hand_its_cards_and_its_stock():
    def draw(hand, *places):
        play(hand, pr.Discard(*places), "stand pat")
        return hand.view(0).hole

    hand, untouched = (play(deal(DRAW, [100, 100]), "call", "check") for _ in range(2))
    draw(hand.copy(), 0, 1, 2)
    assert draw(hand, 0) == draw(untouched, 0)
    assert hand.to_json() == untouched.to_json()


def test_a_view_is_sampled_after_three_reshuffles_and_three_mucks():
    hand = deal(DRAW.replace(muck_beaten=True), [50] * 6, seed=900638)
    draws = {
        "first draw": ["0 1 2 3 4", "0 1 2 3 4", "4", "0 3", "0 1 2 3 4", "0 1 2 4"],
        "second draw": ["0 1 2 3 4"] * 4 + ["0 1 3 4", "2 4"],
        "third draw": ["0 1 2 3 4", "1 2", "0 1 2 3 4", "0 1 2 3 4", "1 4", "0 1 2 3 4"],
    }
    for street, discards in draws.items():
        play(stay_in(hand, street), *[f"discard {places}" for places in discards])
    view = stay_in(hand).view(5)
    assert events(hand, Mucked, "seat") == [(2,), (3,), (4,)]
    assert view.sample(seed=1).view(5) == view


def test_a_discard_comes_back_if_no_other_card_is_left():
    hand = stay_in(deal(DRAW.replace(deck=pr.Deck("JQKA")), [50] * 2), discard=-1)
    assert [len(set(cards)) for (cards,) in events(hand, pr.Shown, "cards")] == [5, 5]


@pytest.mark.parametrize(
    ("game", "changes", "reason"),
    [
        (TEXAS, {"streets": []}, "at least one street"),
        (TEXAS, {"streets": TEXAS.streets[1:]}, "must deal cards"),
        (TEXAS, {"streets": TEXAS.streets[:1]}, "needs 5 to"),
        (TEXAS, {"streets": [*TEXAS.streets, TEXAS.streets[-1]]}, "two streets are named"),
        (TEXAS, {"streets": [*TEXAS.streets, PokerStreet("x", draw=3)]}, "only 2 are face down"),
        (TEXAS, {"streets": [PokerStreet("x", down=5, opener="low card")]}, "no card is face up"),
        (TEXAS, {"streets": [PokerStreet("x", down=5, betting=False)]}, "street with betting"),
        (TEXAS, {"blinds": STUD.blinds}, "needs up cards"),
        (TEXAS, {"hands": [HandRule(from_hole=3)]}, "3 from the hole"),
        (TEXAS, {"hands": [HandRule(Ranking.SHORT_DECK)]}, "no card below a six"),
        (TEXAS, {"hands": [HandRule(qualifier="pair")]}, "no qualifier"),
        (STUD, {"blinds": Blinds(1, 2)}, "needs a bring-in"),
        (STUD, {"betting": FixedLimit(2, 4)}, "below the limit"),
        (STUD, {"boards": 2}, "no street has board cards"),
        (STUD, {"deck": pr.Deck("QKA")}, "too few"),
    ],
)
def test_a_mixture_that_cannot_work_is_refused_with_the_reason(game, changes, reason):
    with pytest.raises(pr.RulesError, match=reason):
        game.replace(**changes)


@pytest.mark.parametrize(
    ("game", "options"),
    [(STUD, {}), (DRAW, {}), (TEXAS, {"seed": None, "order": TEXAS.deck.cards})],
)
def test_empty_seats_change_no_card_at_the_largest_table(game, options):
    small = stay_in(deal(game, [100, 100], **options), discard=-1)
    large = stay_in(deal(game, [*[None] * 30, 100, 100], **options), discard=-1)
    assert [large.view(30).hole, large.view(31).hole] == [small.view(0).hole, small.view(1).hole]
    assert large.payoffs[30:] == small.payoffs


def test_the_longest_draw_game_pickles_although_nobody_looked_at_a_card():
    draws = [PokerStreet(f"draw {number}", draw=1) for number in range(15)]
    streets = [PokerStreet("deal", down=1, board=4), *draws]
    hand = stay_in(deal(DRAW.replace(streets=streets, max_players=32), [100] * 32), discard=-1)
    assert pickle.loads(pickle.dumps(hand)).secret_events == hand.secret_events
