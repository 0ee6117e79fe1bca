"""Players enter, re-buy, add on and make deals at random, with a restore after every step."""

import random
from contextlib import suppress
from decimal import Decimal

import pytest

import pokerrules as pr
from pokerrules.poker import Blinds
from pokerrules.tables import AddOn, Level, Rebuys
from tests.tables.play import tournament

STACK, BUY_IN, ADD_ON = 30, Decimal("10.01"), AddOn(1, chips=45, price="7.77", fee="0.31")
LEVELS = [Level(Blinds(big // 2, big), minutes=2, break_minutes=1) for big in (10, 20, 60)]
PRIZES = [{}, {"payouts": (40, 25, 15, 10, 10)}, {"prizes": (25, 12)}, {"prizes": (9,)}]


class Cashier:
    """Plays a tournament at random, and counts the money and chips that it sells."""

    def __init__(self, seed, **options):
        rng = self.rng = random.Random(seed)
        self.entries = rng.randint(3, 8)
        self.money, self.chips = self.entries * BUY_IN, self.entries * STACK
        options.setdefault("saved_events", 0)  # which is quicker to restore
        self.event = tournament(
            self.entries,
            stack=STACK,
            buy_in=BUY_IN,
            fee="0.97",
            bounty="2.03",
            late_entry=2,
            add_on=ADD_ON,
            rebuys=rng.choice([None, Rebuys(2, seconds=100), Rebuys(3, limit=1)]),
            **{"levels": LEVELS, "seats": rng.randint(2, 4)} | PRIZES[seed % len(PRIZES)] | options,
            button_rule=rng.choice(["moving", "dead"]),
            seed=seed,
        )

    def sell(self, price, chips):
        self.money, self.chips = self.money + price, self.chips + chips

    def step(self):
        event, rng = self.event, self.rng
        roll, player = rng.random(), f"p{rng.randrange(12)}"
        playing = [table for table in event.tables if table.hand]
        assert playing or event.ready_tables() or event.rebuy_offers or event.status != "playing"
        if roll < 0.1:
            event.advance(rng.choice([10, 50]))
        elif roll < 0.22:
            event.register(player)
            self.sell(BUY_IN, STACK)
            self.entries += 1
        elif roll < 0.4 and event.add_on_offers:
            event.add_on(player)
            self.sell(ADD_ON.price, ADD_ON.chips)
        elif roll < 0.28 and event.rebuy_offers:
            event.rebuy(rng.choice(event.rebuy_offers))
            self.sell(BUY_IN, STACK)
        elif roll < 0.34 and event.rebuy_offers:
            event.decline_rebuy(rng.choice(event.rebuy_offers))
        elif roll > 0.98:
            event.end_by_deal()
        elif roll > 0.95:
            rng.choice([event.sit_out, event.sit_in])(player)
        elif event.ready_tables() and (roll < 0.55 or not playing):
            rng.choice(event.ready_tables()).deal()
        elif playing:
            table = rng.choice(playing)
            table.act(
                table.players[table.hand.to_act],
                rng.choice(table.hand.legal_actions()),
                turn=table.turn,
            )

    def run(self, restoring):
        for _ in range(2000):
            if self.event.is_over:
                return self.event.to_json()
            with suppress(pr.PokerError):
                self.step()
            if restoring:
                self.event = pr.from_json(self.event.to_json())
            assert sum(self.event.stacks.values()) == self.chips
        raise AssertionError("the tournament did not end")


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_money_paid_in_is_the_prizes_bounties_and_fees_paid_out(seed):
    cashier = Cashier(seed)
    assert cashier.run(restoring=True) == Cashier(seed).run(restoring=False)
    event = cashier.event
    prizes = sum(each.prize for each in event.standings)
    assert prizes + sum(event.bounties.values()) + event.fees == cashier.money
    assert len(event.standings) == event.entries == cashier.entries
