"""Given decks and live deals at each kind of table."""

from contextlib import suppress
from random import Random

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.tables import HouseTable, Rotation, Table
from tests.croupier import Croupier, shuffled
from tests.games import supply_at_random
from tests.tables import test_random_tables as rooms
from tests.tables.play import restored, seated, table_with, tournament
from tests.tables.test_clients import Client, only_table, pit

OWNERS = [lambda: table_with([0, 1, 3]), lambda: tournament(3), pit]
MIXED = Rotation([variants.RAZZ, variants.BADUGI, variants.OMAHA_HI_LO], hands=1)
CASINO = variants.CASINO_HOLDEM
SORTED = pr.STANDARD_DECK.cards


def in_play(table):
    return table.round if hasattr(table, "round") else table.hand


@pytest.mark.parametrize("make", OWNERS)
def test_a_live_table_restored_after_each_card_ends_as_one_that_is_given_the_decks(make):
    rng, live, given = Random(1), make(), make()
    for _ in range(3):
        order = rng.sample(SORTED, 52)
        croupier = Croupier(order)
        only_table(live).deal(live=True), only_table(given).deal(order=order)
        while (state := in_play(table := only_table(live))) is not None:
            turn = table.turn
            assert table.wants == table.overview().wants == state.wants
            if table.wants:
                table.supply(croupier.next_card(state), turn=turn)
                assert table.turn == turn
            else:
                action = "check" if "check" in state.legal_actions() else state.legal_actions()[1]
                player = table.players[state.to_act]
                for each in (table, only_table(given)):
                    each.act(player, action, turn=turn)
            live, given = pr.from_json(live.to_json()), restored(given, rng)
        assert table.view(None) == only_table(given).view(None)
        assert table.overview().seats == only_table(given).overview().seats


@pytest.mark.parametrize("make", OWNERS)
def test_refusals_change_nothing(make):
    owner = make()
    table, saved = only_table(owner), owner.to_json()

    def refused(code, call, *arguments, **options):
        with pytest.raises(pr.PokerError) as caught:
            call(*arguments, **options)
        assert (caught.value.code, owner.to_json()) == (code, saved)

    refused("no-card-wanted", table.supply, "As")
    refused("bad-cards", table.deal, order=SORTED[1:])
    refused("against-rules", table.deal, live=True, board="As")
    table.deal(live=True)
    table.supply("As")
    saved = owner.to_json()
    refused("repeated-card", table.supply, "As")
    refused("stale-turn", table.supply, "Ks", turn=0)
    refused("nobody-to-act", table.act, seated(table)[0], "fold", turn=table.turn)
    refused("nobody-to-act", table.time_out, seated(table)[0], turn=table.turn)
    assert not table.can_deal


def test_players_who_leave_during_the_deal_fold_once_they_have_their_cards():
    table = table_with([0, 1])
    table.deal(live=True)
    assert (table.leave("p0"), table.leave("p1")) == (995, 990)
    for card in SORTED[:4]:
        table = pr.from_json(table.to_json())
        table.supply(card)
    assert (table.hand, table.owed, seated(table)) == (None, {"p1": 15}, [])


def test_a_tournament_follows_live_hands_to_its_end():
    rng, event = Random(2), tournament(7, seats=4, stack=20)
    event.sit_out("p0")
    while not event.is_over:
        for table in event.ready_tables():
            table.deal(live=True)
        table = rng.choice([table for table in event.tables if table.hand])
        if table.wants:
            supply_at_random(table, rng)
        else:
            assert table.players[table.hand.to_act] != "p0"
            table.hand.act(table.hand.legal_actions()[-1])
        event = pr.from_json(event.to_json())
    assert sum(each.prize for each in event.standings) == 700
    assert all(event.view(f"p{number}").is_over for number in range(7))


def test_a_player_who_leaves_before_the_up_cards_still_pays_the_bring_in():
    table = table_with([0, 1], game=variants.SEVEN_CARD_STUD)
    table.deal(live=True)
    taken, blinds = table.leave("p0"), table.game.blinds
    for card in ["Ks", "Kh", "Qs", "Qh", "2c", "As"]:
        table.supply(card)
    assert (taken, table.stacks[0]) == (1000 - blinds.ante - blinds.bring_in, 0)


ROOMS = {
    "holdem": lambda seed: rooms.card_room(seed, saved_events=60),
    "mixed": lambda seed: rooms.CardRoom(Table(MIXED, seats=3, seed=seed, saved_events=60), seed),
    "house": lambda seed: rooms.Pit(HouseTable(CASINO, seed=seed, saved_events=60), seed),
}


@pytest.mark.parametrize("kind", ROOMS)
def test_people_come_and_go_between_cards_and_clients_see_none_early(kind):
    check_room(ROOMS[kind](1), 150)


def check_room(room, steps):
    client, rng = Client(), room.rng

    def deal():
        how = {"live": True} if rng.random() < 0.7 else {"order": shuffled(room.table.game, rng)}
        room.table.deal(**how)

    room.deal = deal
    for _ in range(steps):
        player, roll = rng.choice([*rooms.NAMES, *seated(room.table) * 2]), rng.random()
        if room.table.wants and roll >= 0.4:
            supply_at_random(room.table, rng)
        else:
            with suppress(pr.PokerError):
                room.step(player, roll)
        room.table = pr.from_json(room.table.to_json())
        room.check()
        client.catch_up(room.table)
    assert room.table.deals > 1
