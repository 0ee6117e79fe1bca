"""Saving a tournament as JSON, and restoring one only if real play could have produced it."""

from __future__ import annotations

from collections import Counter
from itertools import chain, groupby
from typing import ClassVar, TypeAlias, cast, final

from pokerrules.cards.shuffle import Stream
from pokerrules.checks import whole
from pokerrules.errors import RulesError, quoted
from pokerrules.play.migrations import VERSION
from pokerrules.play.money import to_units
from pokerrules.play.state import public_of
from pokerrules.play.wire import Document, Wire, encode
from pokerrules.poker import PokerGame
from pokerrules.poker.betting import Parts
from pokerrules.poker.snapshots import HandWire
from pokerrules.tables.poker_table import HandsWire, restore_hand
from pokerrules.tables.seating import (
    Count,
    DealsWire,
    Occupant,
    SeatWire,
    StreamWire,
    Total,
    read_name,
    read_names,
    read_stream,
    write_total,
)
from pokerrules.tables.tournament import events
from pokerrules.tables.tournament.director import Director
from pokerrules.tables.tournament.floor import DealtHand, TournamentSeating
from pokerrules.tables.tournament.levels import ClockWire, microseconds
from pokerrules.tables.tournament.prizes import standings_of_deal
from pokerrules.tables.tournament.terms import Terms, TermsWire

TournamentEvent: TypeAlias = (
    events.LevelStarted
    | events.BreakStarted
    | events.DayEnded
    | events.DayStarted
    | events.Moved
    | events.TableBroken
    | events.HandForHandStarted
    | events.HandForHandEnded
    | events.RebuyOffered
    | events.Rebought
    | events.Eliminated
    | events.TournamentEnded
    | events.Entered
    | events.TableOpened
    | events.AddedOn
    | events.BountyWon
    | events.EndedByDeal
)


@final
class TournamentSeatWire(SeatWire, frozen=True):
    sitting_out: bool
    mucks: bool = False


class OfferWire(Wire, frozen=True):
    """An open offer of a re-buy, and the time on the clock at which it lapses."""

    player: str
    until: Total


class TournamentTableWire(Wire, frozen=True):
    """``level`` is the latest hand's. ``played`` is set once it deals in a hand-for-hand turn."""

    number: Count
    level: Count
    played: bool
    seats: tuple[TournamentSeatWire | None, ...]
    deals: DealsWire
    latest: HandsWire


class PastHandWire(Wire, frozen=True):
    """A finished hand, who sat where in it, and the players whose last hand it is.

    ``table`` and ``deal`` are its numbers in a record, or 0 if they are not known.
    """

    players: tuple[str | None, ...]
    last_for: tuple[str, ...]
    hand: HandWire
    table: Count = 0
    deal: Count = 0


class TournamentWire(Document, frozen=True, tag="tournament"):
    """Places and re-buys are read from the events, and must agree with the chips and the pool.

    ``pool_unit`` repeats the unit of the terms, since no other figure need show damage to it.
    ``finishers`` lists the groups of tied players from last place up. ``held_places`` pairs each
    table that waits on a re-buy with the index there at which its busted players go.
    """

    terms: TermsWire
    prize_pool: str
    pool_unit: str
    clock: ClockWire
    stream: StreamWire | None
    tables: tuple[TournamentTableWire, ...]
    rebuy_offers: tuple[OfferWire, ...]
    events: tuple[TournamentEvent, ...]
    past_hands: tuple[PastHandWire, ...]
    finishers: tuple[tuple[str, ...], ...]
    held_places: tuple[tuple[Count, Count], ...]

    max_values: ClassVar[int] = 30_000_000


def save(director: Director) -> str:
    data = TournamentWire(
        version=VERSION,
        terms=director.terms.to_wire(),
        prize_pool=_pool_text(director),
        pool_unit=f"{director.terms.unit:f}",
        clock=director.clock.to_wire(),
        stream=StreamWire.of(director.floor.stream),
        tables=tuple(map(_save_table, director.floor.tables.values())),
        rebuy_offers=tuple(
            OfferWire(player, write_total(end)) for player, end in director.offers.items()
        ),
        events=cast("tuple[TournamentEvent, ...]", tuple(director.log)),
        past_hands=_save_past_hands(director),
        finishers=tuple(map(tuple, director.places.groups)),
        held_places=tuple(director.places.held.items()),
    )
    return encode(data)


def restore(data: TournamentWire, parts: Parts) -> Director:
    if data.pool_unit != data.terms.unit:
        raise RulesError(f"its unit is both {quoted(data.pool_unit)} and {quoted(data.terms.unit)}")
    director = Director(Terms.from_wire(data.terms, parts), read_stream(data.stream))
    director.log += data.events
    director.clock.restore(data.clock)
    _read_events(director)
    _restore_finishers(data.finishers, director)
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
    _check_tables(director)
    _check_winnings(director)
    _restore_last_hands(data.past_hands, director, parts)
    for offer in data.rebuy_offers:
        _restore_offer(offer, director)
    _restore_holds(data.held_places, director)
    if any(map(director.decided_with, director.floor.tables.values())):
        raise RulesError("it has players or tables that wait for nothing")
    return director


def _pool_text(director: Director) -> str:
    return f"{director.accounts.money(director.accounts.pool):f}"


def _save_table(table: TournamentSeating) -> TournamentTableWire:
    return TournamentTableWire(
        number=table.number,
        level=table.level,
        played=table.played,
        seats=tuple(
            each and TournamentSeatWire(each.player, each.chips, each.sitting_out, each.mucks)
            for each in table.occupants
        ),
        deals=table.deals_wire(),
        latest=table.hands_wire(),
    )


def _restore_table(
    data: TournamentTableWire, director: Director, parts: Parts
) -> TournamentSeating:
    terms = director.terms
    most = director.floor.last_number
    table = director.floor.new_table(whole("a table's number", data.number, 1, most), Stream())
    if len(data.seats) != terms.seats or data.latest.button is None:
        raise RulesError(f"table {data.number} needs {terms.seats} seats and a button")
    table.set_level(whole("a hand's level", data.level, 1, director.clock.number))
    table.played = data.played
    table.occupants = [
        each and Occupant(each.player, each.chips, sitting_out=each.sitting_out, mucks=each.mucks)
        for each in data.seats
    ]
    table.restore_hands(data.deals, data.latest, parts)
    hand = table.latest
    if hand is not None and (public_of(hand).lineup.runs or public_of(hand).lineup.bomb_pot):
        raise RulesError("a tournament has no bomb pots, and runs the board only once")
    for seat, each in table.busted():
        if not (hand and hand.is_over and table.dealt_in[seat] == each.player) or hand.stacks[seat]:
            raise RulesError(f"{quoted(each.player)} has no chips, and lost none in the last hand")
    table.note_hand()
    table.restore_feed(data.deals)
    return table


def _read_events(director: Director) -> None:
    """Work out from the log what was bought and won, checking the right to each purchase."""
    terms, accounts = director.terms, director.accounts
    for number, event in enumerate(director.log, 1):
        if event.number != number:
            raise RulesError("its events are not numbered in order")
        match event:
            case events.Rebought(player=player):
                if player not in accounts.entrants or not director.may_rebuy(player):
                    raise RulesError(f"{quoted(player)} had no right to a re-buy")
                accounts.rebuy(player)
            case events.Entered(player=player):
                if terms.late_entry is None:
                    raise RulesError(f"{quoted(player)} had no right to enter late")
                accounts.enter(read_name(player))
            case events.AddedOn(player=player):
                if (
                    not terms.add_on
                    or player not in accounts.entrants
                    or player in accounts.added_on
                ):
                    raise RulesError(f"{quoted(player)} had no right to an add-on")
                accounts.add_on(player)
            case events.BountyWon(player=player):
                if player not in accounts.entrants:
                    raise RulesError(f"{quoted(player)} won a bounty, and never entered")
                accounts.bounties[player] += to_units("a bounty", event.amount, terms.unit)
            case events.TableOpened():
                director.floor.last_number += 1
            case events.EndedByDeal():
                director.chop = event.standings


def _restore_finishers(saved: tuple[tuple[str, ...], ...], director: Director) -> None:
    eliminations = [event for event in director.log if type(event) is events.Eliminated]
    logged = [
        [each.player for each in tied] for _, tied in groupby(eliminations, lambda e: e.place)
    ]
    groups = director.places.groups = list(map(list, saved))
    if not all(groups) or Counter(chain(*groups)) != Counter(chain(*logged)):
        raise RulesError("its finishers are not the players who were eliminated")
    if groups != logged:
        # A slow answer to a re-buy puts a player below later ones, and an entry repeats a place.
        if director.terms.rebuys is None and director.terms.late_entry is None:
            raise RulesError("the places of its finishers do not follow the order of elimination")
        return
    left = len(director.terms.players)
    still_tied = (count for group in logged for count in reversed(range(len(group))))
    for event in director.log:
        if type(event) is events.Entered:
            left += 1
        elif type(event) is events.Eliminated:
            if event.place != left - next(still_tied):
                place = quoted(event.place)
                raise RulesError(f"place {place} does not follow the order of elimination")
            left -= 1


def _restore_holds(saved: tuple[tuple[int, int], ...], director: Director) -> None:
    held = director.places.held = dict(saved)
    busted = {number for number, table in director.floor.tables.items() if table.busted()}
    indexes = [*held.values(), len(director.places.groups)]
    if indexes != sorted(indexes) or not held.keys() <= busted:
        raise RulesError("the places that it holds do not match its busted players")


def _check_players(director: Director) -> None:
    seated = [each for table in director.floor.tables.values() for _, each in table.seated()]
    names = read_names(each.player for each in seated)
    late = [event.player for event in director.log if type(event) is events.Entered]
    if Counter(chain(names, *director.places.groups)) != Counter([*director.terms.players, *late]):
        raise RulesError("its seated and eliminated players are not those who entered")
    for table in director.floor.tables.values():
        for player in filter(None, table.dealt_in):
            if player not in director.accounts.entrants:
                raise RulesError(f"{quoted(player)} was dealt in, and never entered")
    held, bought = sum(each.chips for each in seated), director.accounts.chips
    if held != bought:
        raise RulesError(f"its players have {quoted(held)} chips, and its entries bought {bought}")
    winners = [event.winner for event in director.log if type(event) is events.TournamentEnded]
    first = [each.player for each in director.chop[:1]] or list(names)
    if winners != (first if director.is_over else []):
        raise RulesError("its events and its tables differ on the winner")


def _check_winnings(director: Director) -> None:
    terms, accounts, stacks = director.terms, director.accounts, director.stacks
    unclaimed = 0 if director.is_over else sum(map(bool, stacks.values()))
    if accounts.bounties.total() != (accounts.buy_ins - unclaimed) * terms.bounty:
        raise RulesError("the bounties that its players have won do not add up")
    if director.chop:
        amounts = {each.player: each.prize for each in director.chop}
        in_play = any(table.is_under_way() for table in director.floor.tables.values())
        if in_play or director.chop != standings_of_deal(stacks, amounts, accounts, terms.unit):
            raise RulesError("its deal does not match its stacks")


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
    moved_to = {}
    for event in director.log:
        if type(event) is events.Moved:
            moved_to[event.player] = event.to_table
        elif type(event) is events.Entered:
            moved_to[event.player] = event.table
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
    for player in director.accounts.entrants:
        dealt = director.last_hands.get(player)
        if dealt is None or dealt is at_tables.get(player):
            continue
        hand, text = dealt.saved
        # After a restore, two objects can hold the same hand.
        key = dealt.players, dealt.table, dealt.deal, text
        others = saved[key].last_for if key in saved else ()
        saved[key] = PastHandWire(dealt.players, (*others, player), hand, dealt.table, dealt.deal)
    return tuple(saved.values())


def _restore_last_hands(past: tuple[PastHandWire, ...], director: Director, parts: Parts) -> None:
    director.last_hands = last_hands = _hands_at_tables(director)
    entrants = set(director.accounts.entrants)
    games: set[PokerGame] = set()
    read_names(player for data in past for player in data.last_for)
    for data in past:
        hand = restore_hand(data.hand, parts)
        if not hand.is_over or data.hand.recorded:
            raise RulesError("a past hand is unfinished, or is not of the tournament's game")
        games.add(hand.game)
        players = {seat: each for seat, each in enumerate(data.players) if each is not None}
        names = set(read_names(players.values()))
        if tuple(players) != hand.seats or not set() < set(data.last_for) <= names <= entrants:
            raise RulesError("a past hand does not match its players")
        dealt = DealtHand(hand, data.players, data.table, data.deal)
        dealt.pack()
        for player in data.last_for:
            if player in last_hands and not last_hands[player].hand.is_over:
                raise RulesError(f"{quoted(player)} is in a hand, so a past one is not their last")
            last_hands[player] = dealt
    for level in range(director.clock.number, 0, -1):
        if games:
            games.difference_update(director.terms.games.at(level).games)
    if games:
        raise RulesError("a past hand is not of the tournament's game")
