import copy
import json
import pickle
import random
import sys
from decimal import Decimal

import jsonschema
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Jackpot, Paytable, SideBet, Street
from pokerrules.storage.games import BUILT_IN
from pokerrules.tables import DealRecord, Meter, SharedTable, shared

ULTIMATE = variants.ULTIMATE_HOLDEM
CARDS = {"hole": "As Ks", "dealer": "9d 4c", "board": "Qs 7s 2s 9h 3d"}
HOUSE_GAMES = {name: game for name, game in BUILT_IN.items() if isinstance(game, HouseGame)}
DRAW_GAMES = [name for name, game in HOUSE_GAMES.items() if any(s.draw for s in game.streets)]
JACKPOT = Paytable({"royal flush": Jackpot("100%"), "flush": Jackpot("10%")})
PROGRESSIVE = ULTIMATE.replace(side_bets=[SideBet("jackpot", JACKPOT, survives_fold=False)])


def dealt(**cards):
    table = SharedTable(ULTIMATE)
    table.stake("ann", {"ante": 10})
    table.stake("bo", {"ante": 5, "trips": 1})
    table.deal(**cards or CARDS)
    return table


def finish(table):
    while table.in_play:
        table.time_out(turn=table.turn)


def net(table, player):
    return sum(line.net for line in table.settlement(player).values())


def refused(table, code, call, *arguments, **options):
    before = table.to_json()
    with pytest.raises(pr.PokerError) as caught:
        call(*arguments, **options)
    assert (caught.value.code, table.to_json()) == (code, before)


def test_players_choose_in_any_order_and_are_paid_at_the_end():
    table = dealt()
    turn = table.turn
    assert table.legal_actions("bo").cost("bet 4x") == 20
    table.act("bo", "bet 4x", turn=turn)
    assert (table.turn, list(table.legal_actions("bo"))) == (turn, [])
    table.time_out(turn=turn)
    table.act("ann", "bet 2x", turn=table.turn)
    table.time_out(turn=table.turn)
    refused(table, "still-in-play", table.settlement, "bo")
    table.time_out(turn=table.turn)
    # A flush beats a pair. Ante and Play pay 1 to 1, the Blind 3 to 2, and Trips 7 to 1.
    assert (net(table, "ann"), net(table, "bo")) == (10 + 15 + 20, 5 + Decimal("7.5") + 20 + 7)
    assert table.house_net == Decimal("-84.5")
    assert (table.players, table.stakes, table.can_deal) == (("ann", "bo"), {}, False)


@pytest.mark.parametrize("name", [name for name in HOUSE_GAMES if name not in DRAW_GAMES])
def test_each_player_is_paid_as_in_a_round_of_their_own(name):
    game, rng = HOUSE_GAMES[name], random.Random(name)
    jackpots = [
        bet.name
        for bet in game.side_bets
        if any(isinstance(prize, Jackpot) for _, prize in bet.paytable.lines)
    ]
    table = SharedTable(game, meters=dict.fromkeys(jackpots, 1000))
    for number in range(6):
        order, own = rng.sample(game.deck.cards, len(game.deck)), {}
        for player in "abcdef":
            ante = Decimal(rng.randrange(500, 2000)) / 100
            stakes = {wager.name: ante for wager in game.wagers}
            stakes |= {bet.name: 1 for bet in game.side_bets if rng.random() < 0.5}
            if player != "a":  # two winners of a jackpot would divide it
                stakes = {wager: each for wager, each in stakes.items() if wager not in jackpots}
            table.stake(player, stakes)
            own[player] = game.deal(stakes, order=order, meters=table.meters)
        before, deck = table.house_net, iter(order)
        table.deal(**{"live": True} if number % 2 else {"order": order})
        while table.in_play:
            if table.wants:
                table.supply(next(deck))
                continue
            for player in rng.sample(sorted(own), len(own)):
                if legal := table.legal_actions(player):
                    assert list(legal) == list(own[player].legal_actions())
                    assert table.view(player).events == own[player].view(0).events
                    if rng.random() < 0.7:
                        table.act(player, choice := rng.choice(legal), turn=table.turn)
                    else:
                        choice = "check" if "check" in legal else "fold"
                    own[player].act(choice)
            if number < 2:
                table = SharedTable.from_json(table.to_json())
            table.time_out(turn=table.turn)
        for seat in table.record.seats:
            alone = own[seat.player]
            assert table.settlement(seat.player) == alone.settlement(0)
            assert table.view(seat.player).events == alone.view(0).events
            assert (seat.net, seat.staked) == (alone.payoffs[0], sum(alone.stakes[0].values()))
        assert table.house_net - before == -sum(each.payoffs[0] for each in own.values())


@pytest.mark.parametrize("name", DRAW_GAMES)
def test_a_game_with_a_draw_is_refused(name):
    with pytest.raises(pr.RulesError, match="would hold different cards"):
        SharedTable(HOUSE_GAMES[name])


def test_a_game_that_can_force_a_bet_is_refused():
    game = ULTIMATE.replace(streets=[Street("river", board=5, choices=["bet 1x", "bet 2x"])])
    with pytest.raises(pr.RulesError, match="can force a bet"):
        SharedTable(game)


def test_nobody_learns_a_card_early_or_sees_another_player():
    def all_that_is_seen(ann, **cards):
        table, seen = SharedTable(ULTIMATE), []
        table.stake("ann", ann)
        table.stake("bo", {"ante": 5})
        table.deal(**CARDS | cards)
        table.act("bo", "bet 4x", turn=table.turn)
        table.act("ann", "bet 3x" if "trips" in ann else "check", turn=table.turn)
        for _ in range(3):
            views = table.view("bo"), table.view(None)
            seen.append([table.events, *map(pickle.dumps, views), *(v.to_json() for v in views)])
            table.time_out(turn=table.turn)
        return seen

    usual = all_that_is_seen({"ante": 10})
    assert usual == all_that_is_seen({"ante": 77, "trips": 3}, dealer="Ah Ad")
    other_river = all_that_is_seen({"ante": 10}, board="Qs 7s 2s 8h 4d")
    assert usual[:2] == other_river[:2]
    assert usual[2] != other_river[2]
    assert usual[0] == all_that_is_seen({"ante": 10}, board="2c 3c 5c 6c 7c")[0]


def test_only_a_players_view_can_be_played_on():
    table = dealt()
    round_ = table.view("ann").sample(seed=1)
    round_.act("bet 4x")
    assert (round_.is_over, round_.view(0).hole) == (True, pr.parse_cards("As Ks"))
    with pytest.raises(pr.RulesError, match="use a player's view"):
        table.view(None).sample()


def test_a_repeated_or_late_request_is_refused():
    table = dealt()
    turn = table.turn
    table.act("bo", "check", turn=turn)
    refused(table, "not-your-turn", table.act, "bo", "check", turn=turn)
    refused(table, "not-your-turn", table.act, "bo", "bet 4x", turn=turn)
    refused(table, "not-seated", table.act, "cy", "check", turn=turn)
    refused(table, "illegal-action", table.act, "ann", "bet 2x", turn=turn)
    refused(table, "betting-closed", table.stake, "cy", {"ante": 1})
    refused(table, "betting-closed", table.clear, "ann")
    refused(table, "still-in-play", table.deal)
    table.time_out(turn=turn)
    refused(table, "stale-turn", table.time_out, turn=turn)
    refused(table, "stale-turn", table.act, "ann", "check", turn=turn)
    finish(table)
    refused(table, "nobody-to-act", table.time_out, turn=table.turn)
    refused(table, "nothing-to-void", table.void, turn=table.turn, reason="late")
    refused(table, "stale-turn", table.stake, "ann", {"ante": 10}, turn=0)
    refused(table, "cannot-deal", table.deal)


def test_stakes_are_checked_for_every_player(monkeypatch):
    monkeypatch.setattr(shared, "MAX_PLAYERS", 2)
    table = SharedTable(ULTIMATE, limits={"ante": (5, 100)})
    table.stake("ann", {"ante": 10})
    with pytest.raises(TypeError):
        table.stake("bo", {"ante": 10.0})
    refused(table, "below-minimum", table.stake, "bo", {"ante": 4})
    refused(table, "above-maximum", table.stake, "bo", {"ante": 101})
    table.stake("bo", {"ante": 5})
    refused(table, "table-full", table.stake, "cy", {"ante": 5})
    table.stake("ann", {"ante": "7.50"})
    for player, stakes in table.stakes.items():
        if stakes["ante"] == 5:
            table.clear(player)
    assert table.stakes == {"ann": {"ante": Decimal("7.5"), "blind": Decimal("7.5")}}


def test_a_void_returns_everything_and_reuses_no_number():
    table = dealt()
    table.act("bo", "bet 4x", turn=table.turn)
    turn = table.turn
    (voided,) = table.void(turn=turn, reason="misdeal")
    table = pr.from_json(table.to_json())
    refused(table, "stale-turn", table.void, turn=turn, reason="misdeal")
    returned = {wager: line.returned for wager, line in table.settlement("bo").items()}
    assert returned == {"ante": 5, "blind": 5, "trips": 1, "play": 20}
    view, record = table.view("bo"), table.record
    assert (view.void_reason, view.board, view.dealer, table.house_net) == ("misdeal", (), (), 0)
    assert (record.void_reason, [seat.returned for seat in record.seats]) == ("misdeal", [20, 31])
    void_turn = table.turn
    assert table.deal()[0].number == voided.number + 1
    assert turn < void_turn < table.turn
    assert table.events_since(voided.number + 1) == table.events[1:]
    assert table.players == ("ann", "bo")


def test_a_live_card_can_be_taken_back_after_a_restore():
    table = dealt(live=True)
    for card in ("As", "9d", "Ks", "4c"):
        refused(table, "nobody-to-act", table.act, "bo", "check", turn=table.turn)
        table.supply(card)
    refused(table, "no-card-wanted", table.supply, "2c")
    table.time_out(turn=table.turn)
    assert table.supply("Qs") + table.supply("7h") == ()
    table = copy.copy(SharedTable.from_json(table.to_json()))
    refused(table, "nobody-to-act", table.time_out, turn=table.turn)
    assert (table.view("bo").board, table.view("bo").wants) == ((), table.wants)
    assert table.take_back("7h") == pr.Card("7h")
    refused(table, "nothing-to-take-back", table.take_back, "7h")
    table.supply("7s")
    (flop,) = table.supply("2s")
    assert flop.cards == pr.parse_cards("Qs 7s 2s")


@pytest.mark.parametrize(
    ("board", "winners", "prize", "meter"),
    [
        ("Qs Js Ts 9h 3d", 3, "333.33", 500 + 2),  # all of it in thirds, and then it restarts
        ("Qs 7s 2s 9h 3d", 3, "100", 700 + 2),
        ("Qs 7s 2s 9h 3d", 19, "52.63", 500 + 10),  # 190% is scaled down to the meter
    ],
)
def test_winners_divide_a_jackpot(board, winners, prize, meter):
    table = SharedTable(PROGRESSIVE, meters={"jackpot": Meter(1000, feed="50%", restart=500)})
    players = [f"winner {number}" for number in range(winners)]
    for player in (*players, "folds"):
        table.stake(player, {"ante": 5, "jackpot": 1})
    table.stake("no side bet", {"ante": 5})
    table.deal(**CARDS | {"board": board})
    for player in (*players, "no side bet"):
        table.act(player, "bet 4x", turn=table.turn)
    finish(table)
    for each in (table, SharedTable.from_json(table.to_json())):
        assert {each.settlement(player)["jackpot"].returned for player in players} == {
            Decimal(prize)
        }
        assert each.settlement("folds")["jackpot"].returned == 0
        assert each.meters == {"jackpot": meter}
        assert each.view(players[0]).payoffs == (net(each, players[0]),)
        assert each.view(players[0]).meters == each.record.meters == {"jackpot": 1000}


def test_a_record_holds_every_card_and_choice_in_order():
    table = dealt()
    table.act("bo", "bet 4x", turn=table.turn)
    assert table.record is None
    finish(table)
    record = DealRecord.from_json(table.record.to_json())
    assert (record, record.fingerprint) == (table.record, ULTIMATE.fingerprint)
    told = [
        f"{each.seat} {each.action}"
        if isinstance(each, pr.Acted)
        else " ".join(map(str, each.cards))
        for each in record.events
    ]
    assert told == [
        *("As Ks", "9d 4c", "0 check", "1 bet 4x", "Qs 7s 2s", "0 check", "9h 3d", "0 fold"),
        *("9d 4c", "As Ks"),
    ]
    assert table.record_for("bo").seats[0].payouts == record.seats[1].payouts


def test_a_seed_goes_on_through_a_snapshot_that_fits_its_schema():
    table = SharedTable(ULTIMATE, seed=7)
    table.stake("ann", {"ante": 10})
    with pytest.raises(pr.CardError):
        table.deal(hole="As As")
    again = SharedTable.from_json(table.to_json())
    assert table.deal() == again.deal()
    jsonschema.validate(json.loads(table.to_json()), pr.json_schema("shared-table"))


@pytest.mark.parametrize(
    "damage",
    [
        {"closed": 4},
        {"actions": {"bo": ["bet 4x", "check"]}},
        {"actions": {"cy": []}},
        {"stakes": {}, "actions": {}},
        {"stakes": {"ann": {"ante": "10"}, "bo": {"ante": "6"}}},
        {"hole": ["Qs", "Ks"]},
        {"board": []},
        {"void_reason": "after it was paid"},
    ],
)
def test_a_damaged_snapshot_is_refused(damage):
    table = dealt()
    finish(table)
    data = json.loads(table.to_json())
    data["round"] |= damage
    with pytest.raises(pr.FormatError):
        SharedTable.from_json(json.dumps(data))


def test_padded_text_is_read_and_not_kept():
    table, padding = SharedTable(ULTIMATE), " " * 100
    stake, action = "5" + padding, padding + "bet 4x"
    before = sys.getrefcount(stake), sys.getrefcount(action)
    table.stake("ann", {"ante": stake})
    table.deal(**CARDS)
    table.act("ann", action, turn=table.turn)
    finish(table)
    assert net(table, "ann") == 5 + Decimal("7.5") + 20
    assert (sys.getrefcount(stake), sys.getrefcount(action)) == before
