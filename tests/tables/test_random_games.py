"""Every game and rotation is played at random, with a restore and a client after each step."""

import random
from contextlib import suppress

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import NoLimit, PokerGame
from pokerrules.tables import Level, Rotation, Table
from tests.games import BUILT_INS, finish
from tests.poker.mixtures import random_mixture
from tests.tables.play import seated, tournament
from tests.tables.test_clients import Client
from tests.tables.test_random_tables import NAMES, CardRoom
from tests.tables.tournament.test_random_entries import LEVELS, Cashier

POKER = [game for game in BUILT_INS if isinstance(game, PokerGame)]


def games_for(seed):
    """By turns: a rotation of three built-ins, one of mixtures and stud, and one game alone."""
    rng = random.Random(seed)
    if seed % 3 == 0:
        return Rotation([POKER[(seed + step) % len(POKER)] for step in range(3)], hands=1)
    if seed % 3 == 1:
        games = [random_mixture(rng), variants.RAZZ, random_mixture(rng), rng.choice(POKER)]
        return Rotation(games, hands=rng.randint(1, 2))
    return rng.choice([variants.STUD_HI_LO, variants.SHORT_DECK_HOLDEM, variants.BADUGI])


class MixedRoom(CardRoom):
    def change(self, player):
        if self.rng.random() < 0.4:
            self.table.prefer(player, muck=self.rng.random() < 0.5, runs=self.rng.randint(1, 3))
        else:
            super().change(player)

    def deal(self):
        table, rng = self.table, self.rng
        players, game = table.players, table.game
        playing = {player for player in seated(table) if table.status_of(player) == "playing"}
        coming, hand = table.overview(), None
        if options := rng.choice([{}, {}, {"bomb_pot": 3}, {"straddle": "button"}]):
            with suppress(pr.RulesError):  # not every game has these
                hand = table.deal(**options)
        hand = hand or table.deal()
        assert hand.game == game
        assert playing <= {players[seat] for seat in hand.seats}
        if hand.big_blind_seat is not None and coming.next_big_blind is not None:
            blinds = hand.small_blind_seat, hand.big_blind_seat
            assert blinds == (coming.next_small_blind, coming.next_big_blind)


def play_at_a_table(seed, restoring):
    games, rule = games_for(seed), ("moving", "dead")[seed % 2]
    options = {"newcomers": "post or wait" if seed % 5 < 2 else "play", "saved_events": 80}
    table = Table(games, seats=min(5, games.capacity), button_rule=rule, seed=seed, **options)
    room, client = MixedRoom(table, seed), Client()
    while room.table.deals < 5:
        player, deals = room.rng.choice([*NAMES, *seated(room.table) * 2]), room.table.deals
        with suppress(pr.PokerError):
            if room.rng.random() < 0.1:
                client.show(room.table, player)
            else:
                room.step(player, room.rng.random() ** 0.7)
        if room.table.deals > deals:
            client.chosen = set()
        if restoring:
            room.table = pr.from_json(room.table.to_json())
            room.check()
            client.catch_up(room.table)
    room.empty()
    assert room.money == 0
    return room.table.to_json()


@pytest.mark.parametrize("seed", [*range(0, len(POKER), 3), 1, 2, 4, 5])
def test_a_cash_table_loses_no_chip_leaks_no_card_and_restoring_changes_nothing(seed):
    assert play_at_a_table(seed, restoring=True) == play_at_a_table(seed, restoring=False)


def play_a_tournament(seed, restoring, steps=60):
    games = games_for(seed)
    first = games.games[0] if isinstance(games, Rotation) else games
    levels = [
        level.replace(
            blinds=first.blinds.replace(big=level.blinds.big, ante=level.blinds.small),
            betting=None if isinstance(games, Rotation) else NoLimit(),
        )
        for level in LEVELS
    ]
    seats = min(3 + seed % 2, games.capacity)
    cashier, clients = Cashier(seed, game=games, levels=levels, seats=seats, saved_events=70), {}
    while not cashier.event.is_over:
        steps -= 1
        with suppress(pr.PokerError):
            cashier.step()
            if steps < 0:
                cashier.event.end_by_deal()
        assert sum(cashier.event.stacks.values()) == cashier.chips
        if restoring and steps >= 0:
            cashier.event = pr.from_json(cashier.event.to_json())
            for table in cashier.event.tables:
                clients.setdefault(table.number, Client()).catch_up(table)
    event = cashier.event
    prizes = sum(each.prize for each in event.standings)
    assert prizes + sum(event.bounties.values()) + event.fees == cashier.money
    return event.to_json(), [event.view(each.player) for each in event.standings]


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_tournament_pays_out_all_it_took_leaks_no_card_and_restoring_changes_nothing(seed):
    assert play_a_tournament(seed, restoring=True) == play_a_tournament(seed, restoring=False)


@pytest.mark.parametrize("game", POKER, ids=lambda game: game.name)
def test_every_built_in_plays_a_tournament_of_two_tables_to_its_end(game):
    level = Level(game.blinds, minutes=10)
    event = tournament(game.capacity + 1, game=game, levels=[level], stack=6, bounty=10)
    rng = random.Random(1)
    event.sit_out("p0")
    while not event.is_over:
        for table in event.ready_tables():
            finish(table.deal(), rng)
    event = pr.from_json(event.to_json())
    prizes = sum(each.prize for each in event.standings)
    assert (prizes, sum(event.bounties.values())) == (90 * event.entries, 10 * event.entries)
