"""Players come, go and bust at random, while the table is saved and restored."""

import random
from contextlib import suppress

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Street, Wager
from pokerrules.poker import Blinds, Rake, Raked
from pokerrules.tables import HouseTable, Table
from tests.games import BUILT_INS
from tests.tables.play import deal_live, restored, seated, structure

NAMES = "abcdefgh"
FORCED_BETS = HouseGame(
    wagers=[Wager("ante")],
    play=Wager("play"),
    streets=[Street("flop", board=3, choices=("bet 1x", "bet 2x")), Street("river", board=2)],
)
HOUSE_GAMES = [*(game for game in BUILT_INS if isinstance(game, HouseGame)), FORCED_BETS]


class Room:
    """Keeps its own books, from nothing but what the table's calls take and return."""

    def __init__(self, table, seed):
        self.table, self.rng, self.saves = table, random.Random(seed), random.Random(seed)
        self.money = 0

    def run(self, steps, saving):
        for _ in range(steps):
            if self.saves.random() < saving:
                self.table = restored(self.table, self.saves)
            before = self.table.to_json()
            try:
                self.step(self.rng.choice([*NAMES, *seated(self.table) * 2]), self.rng.random())
            except pr.PokerError:
                assert self.table.to_json() == before
            assert len(set(seated(self.table))) == len(seated(self.table))
            self.check()
        return self.table.to_json()

    def step(self, player, roll):
        table, rng = self.table, self.rng
        state = self.in_play()
        if roll < 0.13:
            self.sit(player, rng.randrange(len(table.players)), rng.choice([1, 7, 12, 40, 200]))
        elif roll < 0.18:
            self.money -= table.leave(player)
        elif roll < 0.21:
            self.money -= table.collect(player)
        elif roll < 0.26:
            table.top_up(player, 30, payment=rng.getrandbits(64))
            self.money += 30
        elif roll < 0.4:
            self.change(player)
        elif state is None:
            possible = table.can_deal
            with suppress(pr.RulesError):
                self.deal()
                possible = not possible
            assert not possible
        elif roll < 0.44:
            self.void(state)
        elif state.wants:
            deal_live(table, state, rng)
        elif roll < 0.7:
            table.time_out(table.players[state.to_act], turn=table.turn)
        else:
            state.act(rng.choice(state.legal_actions()))

    def void(self, state):
        turn = self.table.turn
        self.table.void(turn=turn, reason="misdeal")
        assert self.table.turn > turn
        assert not any(state.payoffs)

    def empty(self):
        if state := self.in_play():
            self.void(state)
        for player in seated(self.table):
            with suppress(pr.RulesError):  # they have left already
                self.money -= self.table.leave(player)
        for player in self.table.owed:
            self.money -= self.table.collect(player)
        assert not seated(self.table)


class CardRoom(Room):
    last_big_blind = big_blind_before = None

    def in_play(self):
        return self.table.hand

    def sit(self, player, seat, stack):
        self.table.sit(player, seat=seat, stack=stack)
        self.money += stack

    def change(self, player):
        if self.rng.random() < 0.3:
            self.table.sit_out(player)
        else:
            self.table.sit_in(player, post=self.rng.random() < 0.5)

    def deal(self):
        table = self.table
        players, rake = table.players, table.rake
        away = {player for player in seated(table) if table.status_of(player) == "sitting out"}
        playing = {player for player in seated(table) if table.status_of(player) == "playing"}
        hand = table.deal(live=self.rng.random() < 0.1)
        assert playing <= {players[seat] for seat in hand.seats}
        assert away.isdisjoint(players[seat] for seat in hand.seats)
        assert table.rake - rake == sum(e.amount for e in hand.events if isinstance(e, Raked))
        if hand.big_blind_seat is not None:
            assert players[hand.big_blind_seat] != self.last_big_blind
            self.big_blind_before = self.last_big_blind
            self.last_big_blind = players[hand.big_blind_seat]

    def void(self, state):
        super().void(state)
        self.last_big_blind = self.big_blind_before

    def check(self):
        table = self.table
        pots = sum(pot.amount for pot in table.hand.pots) if table.hand else 0
        if table.hand:
            seen = table.view(None).stacks
            assert all(seen[seat] == table.stacks[seat] for seat in table.hand.seats)
        stacks = [stack for stack in table.stacks if stack is not None]
        assert min(stacks, default=0) >= 0
        assert sum(stacks) + pots + sum(table.owed.values()) + table.rake == self.money


class Pit(Room):
    def in_play(self):
        return self.table.round

    def sit(self, player, seat, bankroll):
        self.table.sit(player, seat=seat, bankroll=bankroll)
        self.money += bankroll

    def change(self, player):
        game, rng = self.table.game, self.rng
        wager = rng.choice([*game.wagers, *game.side_bets]).name
        if rng.random() < 0.1:
            self.table.clear(player, wager)
        elif rng.random() < 0.5:
            self.table.add_chip(player, wager, rng.choice([5, 10]))
        else:
            self.table.stake(player, {"ante": rng.choice(["0.35", 2, 13])})

    def deal(self):
        self.table.deal(live=self.rng.random() < 0.1)

    def check(self):
        table = self.table
        felt = sum(sum(each.values()) for each in table.round.stakes) if table.round else 0
        bankrolls = [money for money in table.bankrolls if money is not None]
        assert min(bankrolls, default=0) >= 0
        assert sum(bankrolls) + felt + sum(table.owed.values()) + table.house_net == self.money


def card_room(seed, **options):
    options.setdefault("saved_events", 0)  # which is quicker to restore
    rng = random.Random(seed)
    game = rng.choice([variants.TEXAS_HOLDEM, variants.ROYAL_HOLDEM]).replace(
        blinds=Blinds(rng.choice([0, 2]), 4, ante=rng.choice([0, 1]), straddle=rng.random() < 0.2),
        betting=structure(seed, 4),
        rake=rng.choice([None, Rake(5, cap=3)]),
    )
    if seed % 7 == 6:
        game = game.replace(blinds=Blinds.antes_only(1, min_bet=4))
    rule = ("moving", "dead")[seed % 2]
    return CardRoom(
        Table(game, seats=rng.randint(2, 6), button_rule=rule, seed=seed, **options), seed
    )


def pit(seed, **options):
    options.setdefault("saved_events", 0)
    game = HOUSE_GAMES[seed % len(HOUSE_GAMES)]
    return Pit(HouseTable(game, seats=seed % 4 + 1, seed=seed, **options), seed)


@pytest.mark.parametrize("seed", range(24))
def test_a_cash_table_loses_no_chip_and_restoring_changes_nothing(seed):
    room = card_room(seed)
    assert room.run(700, saving=0.1) == card_room(seed).run(700, saving=0)
    assert room.table.deals > 10
    room.empty()
    assert room.money == room.table.rake


@pytest.mark.parametrize("seed", range(10))
def test_a_house_table_loses_no_money_and_restoring_changes_nothing(seed):
    room = pit(seed)
    assert room.run(500, saving=0.05) == pit(seed).run(500, saving=0)
    assert room.table.deals > 3
    room.empty()
    assert room.money == room.table.house_net
