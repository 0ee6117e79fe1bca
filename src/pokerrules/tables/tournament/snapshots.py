"""Saving a tournament, and restoring one only if real play could have produced it."""

from __future__ import annotations

from itertools import groupby
from typing import cast

from msgspec.structs import replace

from pokerrules.core.checks import whole
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.money import to_money
from pokerrules.core.shuffle import Stream
from pokerrules.core.wire import encode, holds_later
from pokerrules.poker.structures import Parts
from pokerrules.tables.poker_seating import restore_hand
from pokerrules.tables.seating import Occupant, read_names
from pokerrules.tables.tournament.director import Director
from pokerrules.tables.tournament.events import Eliminated, Moved, Rebought, TournamentEnded
from pokerrules.tables.tournament.levels import microseconds
from pokerrules.tables.tournament.seating import DealtHand, TournamentSeating
from pokerrules.tables.tournament.terms import Terms
from pokerrules.tables.tournament.wire import (
    OfferWire,
    PastHandWire,
    TournamentEvent,
    TournamentSeatWire,
    TournamentTableWire,
    TournamentWire,
)
from pokerrules.tables.wire import StreamWire, read_stream, write_total


def save(director: Director) -> str:
    data = TournamentWire(
        version=1,
        terms=director.terms.to_wire(),
        prize_pool=_pool_text(director),
        clock=director.clock.to_wire(),
        stream=StreamWire.of(director.floor.stream),
        tables=tuple(map(_save_table, director.floor.tables.values())),
        rebuy_offers=tuple(
            OfferWire(player, write_total(end)) for player, end in director.offers.items()
        ),
        events=cast("tuple[TournamentEvent, ...]", tuple(director.log)),
        past_hands=_save_past_hands(director),
    )
    # This field detects a damaged unit. Such damage changes only how prizes are rounded, so the
    # field is written only when something else already needs version 2.
    if holds_later(data):
        data = replace(data, pool_in_units=write_total(director.pool))
    return encode(data)


def restore(data: TournamentWire, parts: Parts) -> Director:
    director = Director(Terms.from_wire(data.terms, parts), read_stream(data.stream))
    director.log += data.events
    director.clock.restore(data.clock)
    _read_events(director)
    numbers = [table.number for table in data.tables]
    if numbers != sorted(set(numbers)):
        raise RulesError("its tables are out of order, or two have one number")
    for table in data.tables:
        director.floor.open(_restore_table(table, director, parts))
    director.hand_for_hand = director.on_bubble
    _check_players(director)
    if data.prize_pool != _pool_text(director):
        raise RulesError(
            f"its prize pool is {quoted(data.prize_pool)}, "
            f"and its entries paid {_pool_text(director)}"
        )
    if data.pool_in_units is not None and int(data.pool_in_units) != director.pool:
        raise RulesError("its prize pool and its unit do not agree")
    _check_tables(director)
    _restore_last_hands(data.past_hands, director, parts)
    for offer in data.rebuy_offers:
        _restore_offer(offer, director)
    if any(map(director.decided_with, director.floor.tables.values())):
        raise RulesError("it has players or tables that wait for nothing")
    return director


def _pool_text(director: Director) -> str:
    return f"{to_money(director.pool, director.terms.unit):f}"


def _save_table(table: TournamentSeating) -> TournamentTableWire:
    return TournamentTableWire(
        number=table.number,
        level=table.level,
        played=table.played,
        seats=tuple(
            each and TournamentSeatWire(each.player, each.chips, each.sitting_out)
            for each in table.occupants
        ),
        deals=table.deals_wire(),
        latest=table.hands_wire(),
    )


def _restore_table(
    data: TournamentTableWire, director: Director, parts: Parts
) -> TournamentSeating:
    terms = director.terms
    most = director.floor.tables_needed(len(terms.players))
    table = director.floor.new_table(whole("a table's number", data.number, 1, most), Stream())
    if len(data.seats) != terms.seats or data.latest.button is None:
        raise RulesError(f"table {data.number} needs {terms.seats} seats and a button")
    table.level = whole("a hand's level", data.level, 1, director.clock.number)
    table.played = data.played
    table.occupants = [
        each and Occupant(each.player, each.chips, sitting_out=each.sitting_out)
        for each in data.seats
    ]
    table.restore_hands(data.deals, data.latest, terms.games[data.level - 1], parts)
    hand = table.latest
    for seat, each in table.busted():
        if not (hand and hand.is_over and table.dealt_in[seat] == each.player) or hand.stacks[seat]:
            raise RulesError(f"{quoted(each.player)} has no chips, and lost none in the last hand")
    return table


def _read_events(director: Director) -> None:
    """Work out the finishing order and the re-buys from the log, checking both."""
    log, left = director.log, len(director.terms.players)
    if any(event.number != number for number, event in enumerate(log, 1)):
        raise RulesError("its events are not numbered in order")
    eliminations = [event for event in log if type(event) is Eliminated]
    for place, tied in groupby(eliminations, lambda event: event.place):
        director.finishers.append([event.player for event in tied])
        left -= len(director.finishers[-1])
        if place != left + 1:
            raise RulesError(f"place {quoted(place)} does not follow the order of elimination")
    entrants = set(director.terms.players)
    for event in log:
        if type(event) is Rebought:
            if event.player not in entrants or not director.may_rebuy(event.player):
                raise RulesError(f"{quoted(event.player)} had no right to a re-buy")
            director.count_rebuy(event.player)


def _check_players(director: Director) -> None:
    seated = [each for table in director.floor.tables.values() for _, each in table.seated()]
    out = [player for group in director.finishers for player in group]
    if set(read_names([*(each.player for each in seated), *out])) != set(director.terms.players):
        raise RulesError("its seated and eliminated players are not those who entered")
    held, bought = sum(each.chips for each in seated), director.entries * director.terms.stack
    if held != bought:
        raise RulesError(f"its players have {quoted(held)} chips, and its entries bought {bought}")
    winners = [event.winner for event in director.log if type(event) is TournamentEnded]
    if winners != (list(director.floor.table_of) if director.is_over else []):
        raise RulesError("its events and its tables differ on the winner")


def _check_tables(director: Director) -> None:
    floor = director.floor
    if len(floor.tables) != floor.tables_needed(len(floor.table_of)) or floor.uneven_pair():
        raise RulesError("its tables should have been broken or balanced")
    for table in floor.tables.values():
        if not table.with_chips():
            raise RulesError(f"table {table.number} has no chips")
        if table.is_under_way() > table.played if director.hand_for_hand else table.played:
            raise RulesError(f"table {table.number} is out of step with hand-for-hand play")


def _restore_offer(offer: OfferWire, director: Director) -> None:
    player, rebuys, now = offer.player, director.terms.rebuys, director.clock.now
    table = director.floor.table_of.get(player)
    if (
        rebuys is None
        or table is None
        or table.find(player)[1].chips
        or table.level > rebuys.through_level
        or not director.may_rebuy(player)
        or not now < int(offer.until) <= now + microseconds(rebuys.seconds)
    ):
        raise RulesError(f"{quoted(player)} cannot have that offer of a re-buy")
    director.offers[player] = int(offer.until)


def _hands_at_tables(director: Director) -> dict[str, DealtHand]:
    """The last hand of each player who was in the latest hand of an open table."""
    moved_to = {event.player: event.to_table for event in director.log if type(event) is Moved}
    hands: dict[str, DealtHand] = {}
    for number, table in director.floor.tables.items():
        for player, dealt in table.latest_by_player().items():
            if player not in hands or moved_to.get(player) == number:
                hands[player] = dealt
    return hands


def _save_past_hands(director: Director) -> tuple[PastHandWire, ...]:
    """The players' last hands that no open table holds any more, each written once."""
    at_tables = _hands_at_tables(director)
    saved: dict[object, PastHandWire] = {}
    for player in director.terms.players:
        dealt = director.last_hands.get(player)
        if dealt is None or dealt == at_tables.get(player):
            continue
        hand, text = dealt.saved
        key = dealt.players, text  # after a restore, two objects can hold the same hand
        others = saved[key].last_for if key in saved else ()
        saved[key] = PastHandWire(dealt.players, (*others, player), hand)
    return tuple(saved.values())


def _restore_last_hands(past: tuple[PastHandWire, ...], director: Director, parts: Parts) -> None:
    director.last_hands = last_hands = _hands_at_tables(director)
    entrants = set(director.terms.players)
    read_names(player for data in past for player in data.last_for)
    for data in past:
        hand = restore_hand(data.hand, parts)
        if not hand.is_over or hand.game not in director.terms.games or data.hand.recorded:
            raise RulesError("a past hand is unfinished, or is not of the tournament's game")
        players = {seat: each for seat, each in enumerate(data.players) if each is not None}
        names = set(read_names(players.values()))
        if tuple(players) != hand.seats or not set() < set(data.last_for) <= names <= entrants:
            raise RulesError("a past hand does not match its players")
        for player in data.last_for:
            if player in last_hands and not last_hands[player].hand.is_over:
                raise RulesError(f"{quoted(player)} is in a hand, so a past one is not their last")
            last_hands[player] = DealtHand(hand, data.players)
