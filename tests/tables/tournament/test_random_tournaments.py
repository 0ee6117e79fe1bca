"""Tables act in random interleaving, while the tournament is saved and restored."""

import random
from collections import Counter
from decimal import Decimal

import pytest

from pokerrules import variants
from pokerrules.poker import Blinds
from pokerrules.tables import Eliminated, Level, Moved, Rebuys, TournamentEnded
from tests.tables.play import deal_live, restored, seated, structure, tournament

STACK, BUY_IN, FEE = 60, Decimal("10.01"), Decimal("0.97")


def random_tournament(seed, saved_events=0):
    rng = random.Random(seed)
    players = rng.randint(2, 30)
    levels = [
        Level(
            Blinds.antes_only(big // 2, min_bet=big)
            if (seed + big) % 7 == 0
            else Blinds(big // 2, big, big_blind_ante=rng.choice([0, big])),
            minutes=3,
            betting=structure(seed, big),
            **rng.choice([{}, {"break_minutes": 1}, {"ends_day": True}]),
        )
        for big in (4, 10, 30, 100)
    ]
    ladders = [None, (100,), ("66.67", "33.33"), (40, 25, 15, 10, 10), (10,) * 10]
    event = tournament(
        players,
        game=rng.choice([variants.TEXAS_HOLDEM, variants.ROYAL_HOLDEM]),
        stack=STACK,
        saved_events=saved_events,  # 0 is quicker to restore
        levels=levels,
        buy_in=BUY_IN,
        fee=FEE,
        payouts=rng.choice([each for each in ladders if len(each or ()) <= players]),
        rebuys=rng.choice([None, Rebuys(2), Rebuys(4, limit=1, seconds=200)]),
        seats=rng.randint(2, 6),
        button_rule=rng.choice(["moving", "dead"]),
        seed=seed,
    )
    return event, players


class Railbird:
    """Plays a tournament at random, and follows it through its public face alone."""

    def __init__(self, seed, **options):
        self.event, self.entrants = random_tournament(seed, **options)
        self.rng, self.saves = random.Random(seed), random.Random(seed)
        self.entries, self.heard = self.entrants, 0
        self.seats = self.seating()
        self.big_blinds, self.big_blinds_before, self.dealt, self.holes = {}, {}, {}, {}

    def seating(self):
        pairs = [
            (player, (table.number, seat))
            for table in self.event.tables
            for seat, player in enumerate(table.players)
            if player is not None
        ]
        assert len(dict(pairs)) == len(pairs)  # nobody sits at two tables
        return dict(pairs)

    def run(self, saving):
        for _ in range(20_000):
            if self.event.is_over:
                return self.event.to_json()
            if self.saves.random() < saving:
                self.event = restored(self.event, self.saves)
            self.step()
            self.check_events()
            self.check_tables()
            if self.holes:
                player = self.saves.choice(list(self.holes))
                assert self.event.view(player).hole == self.holes[player]
        raise AssertionError("the tournament did not end")

    def step(self):
        event, rng = self.event, self.rng
        roll, ready = rng.random(), event.ready_tables()
        hands = [table.hand for table in event.tables if table.hand]
        assert ready or hands or event.rebuy_offers or event.status != "playing"
        if roll < 0.08:
            event.advance(rng.choice([0.25, 20, 70]))
        elif roll < 0.1 and event.status == "day ended":
            event.resume()
        elif roll < 0.12:
            player = rng.choice(sorted(self.seats))
            (event.sit_out if rng.random() < 0.25 else event.sit_in)(player)
        elif roll < 0.2 and event.rebuy_offers:
            rebuys = rng.random() < 0.6
            (event.rebuy if rebuys else event.decline_rebuy)(rng.choice(event.rebuy_offers))
            self.entries += rebuys
        elif ready and (roll < 0.5 or not hands):
            self.deal(rng.choice(ready))
        elif hands:
            self.play(rng.choice([table for table in event.tables if table.hand]))
        assert event.status != "playing" or all(
            table.can_deal or table.deals > self.dealt.get(table.number, 0) for table in ready
        )
        self.dealt = {table.number: table.deals for table in event.tables}

    def deal(self, table):
        players, game = table.players, self.event.game
        hand = table.deal(live=self.rng.random() < 0.05)
        assert hand.game == game
        self.note_holes(players, hand)
        big_blind = None if hand.big_blind_seat is None else players[hand.big_blind_seat]
        self.big_blinds_before[table.number] = self.big_blinds.get(table.number)
        assert big_blind is None or big_blind != self.big_blinds.get(table.number)
        self.big_blinds[table.number] = big_blind

    def play(self, table):
        hand, players, stacks = table.hand, table.players, self.event.stacks
        if self.rng.random() < 0.04:
            table.void(turn=table.turn, reason="misdeal")
            assert self.event.stacks == stacks
            self.big_blinds[table.number] = self.big_blinds_before[table.number]
        elif hand.wants:
            deal_live(table, hand, self.rng)
            self.note_holes(players, hand)
        else:
            hand.act(self.rng.choice(hand.legal_actions()))
        if hand.is_over and self.rng.random() < 0.1:
            assert table.record == self.event.record_of(players[hand.seats[0]])
            assert table.record.events == hand.secret_events

    def note_holes(self, players, hand):
        self.holes |= {players[seat]: hand.view(seat).hole for seat in hand.seats}

    def check_events(self):
        """The events alone say where everyone sits, and nobody moves during their own hand."""
        playing = {(t.number, seat) for t in self.event.tables if t.hand for seat in t.hand.seats}
        for news in self.event.events_since(self.heard):
            self.heard += 1
            assert news.number == self.heard
            if isinstance(news, Moved):
                assert self.seats[news.player] == (news.from_table, news.from_seat)
                assert playing.isdisjoint([self.seats[news.player], (news.to_table, news.to_seat)])
                self.seats[news.player] = news.to_table, news.to_seat
            elif isinstance(news, Eliminated):
                del self.seats[news.player]
        assert self.seats == self.seating()

    def check_tables(self):
        event, tables = self.event, self.event.tables
        pots = sum(pot.amount for table in tables if table.hand for pot in table.hand.pots)
        behind = sum(stack or 0 for table in tables for stack in table.stacks)
        assert behind + pots == sum(event.stacks.values()) == self.entries * STACK
        assert (len(tables) - 1) * len(tables[0].players) < len(self.seats)
        smallest = min(len(seated(table)) for table in tables)
        for table in tables:
            assert table.hand or sum(map(bool, table.stacks)) <= smallest + 1
            assert table.can_deal == (table in event.ready_tables())


@pytest.mark.parametrize("seed", range(40))
def test_a_tournament_ends_with_every_chip_and_prize_and_restoring_changes_nothing(seed):
    watcher = Railbird(seed)
    assert watcher.run(saving=0.05) == Railbird(seed).run(saving=0)
    event, entries = watcher.event, watcher.entries
    standings = event.standings
    assert sum(each.prize for each in standings) == event.prize_pool == entries * (BUY_IN - FEE)
    assert event.fees == entries * FEE
    assert len({each.player for each in standings}) == len(standings) == watcher.entrants
    assert [each.prize for each in standings] == sorted(each.prize for each in standings)[::-1]
    above = 0
    for place, tied in Counter(each.place for each in standings).items():
        assert place == above + 1
        above += tied
    assert event.events[-1] == TournamentEnded(len(event.events), standings[0].player)
