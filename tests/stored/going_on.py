"""Opens a stored file and plays on from it, with choices that depend on nothing but the file.

``python -m tests.stored.going_on FILE`` prints the lines of a new file's ``.expected``. Only the
public API is used, so that the release that wrote a file can also say how it goes on.
"""

import contextlib
import random
import sys
from pathlib import Path

import pokerrules as pr
from pokerrules.house import HouseGame
from pokerrules.poker import PokerGame
from pokerrules.tables import DealRecord, HouseTable, SharedTable, Tournament
from tests.playthroughs.plays import choose
from tests.tables.play import DoubleOrMore

PARTS = [DoubleOrMore]
DEALS = 8  # at a table, after the one in play
MOST_HANDS = 30  # in a tournament


def pick(items, rng):
    return items[int(rng.random() * len(items))]


def finish(state, rng, wild=0.15):
    """Most draws are as large as they can be, so that the deck runs out."""
    while not state.is_over:
        legal = state.legal_actions()
        if state.to_act is None:
            with contextlib.suppress(pr.CardError):
                state.supply(pick(state.game.deck.cards, rng))
        elif getattr(legal, "discards", None) and rng.random() < 0.8:
            state.act(list(legal)[-1])
        else:
            state.act(choose(state, rng, wild))
    return state


def in_a_line(state):
    """Every card that was dealt, in order, and the result."""
    dealt = (each.cards for each in state.secret_events if type(each).__name__.endswith("Dealt"))
    cards = " ".join("".join(map(str, each)) for each in dealt if each)
    return f"{state.game.name}: {cards} -> {words(state.payoffs)}"


def words(values):
    return " ".join(map(str, values))


def a_deal(state, rng):
    seen = len(state.events)
    yield state.view(state.seats[0], since=seen).to_json()
    yield in_a_line(finish(state, rng))
    yield state.view(state.seats[0], since=seen).to_json()


def a_table(table, rng):
    is_house = isinstance(table, HouseTable)
    state = table.round if is_house else table.hand
    for _ in range(DEALS + (state is not None)):
        if state is None and not table.can_deal:
            break
        yield in_a_line(finish(state or table.deal(), rng, wild=0.1))
        state = None
    yield f"players: {words(table.players)}"
    yield f"money: {words(table.bankrolls if is_house else table.stacks)}"
    yield f"house: {table.house_net if is_house else table.rake}"
    yield from (f"owed: {player} {amount}" for player, amount in table.owed.items())
    for name, meter in getattr(table, "meters", {}).items():
        yield f"meter: {name} {meter}"


def a_shared_table(table, rng):
    for _ in range(DEALS):
        if not table.in_play:
            for player in table.players:
                table.stake(player, {table.game.wagers[0].name: 10})
            table.deal()
        while table.in_play:
            for player in table.players:
                if legal := table.legal_actions(player):
                    table.act(player, pick(legal, rng), turn=table.turn)
            table.time_out(turn=table.turn)
        cards = " ".join(words(event.cards) for event in table.events if hasattr(event, "rank"))
        nets = words(seat.net for seat in table.record.seats)
        yield f"turn {table.turn}, event {table.events[-1].number}: {cards} -> {nets}"
    yield f"house: {table.house_net}, meters: {words(table.meters.values())}"


def a_tournament(event, rng):
    seen, hands = len(event.events), 0
    while not event.is_over and hands < MOST_HANDS:
        for table in event.tables:
            if table.hand or table.can_deal:
                hands += 1
                yield in_a_line(finish(table.hand or table.deal(), rng, wild=0.3))
        for player in event.rebuy_offers[:1]:
            event.rebuy(player)
        event.advance(seconds=200)
        if event.status == "day ended":
            event.resume()
    yield from (each.to_json() for each in event.events_since(seen))
    yield from (f"still in: {player} {chips}" for player, chips in event.stacks.items())
    yield from (f"standing: {each.place} {each.player} {each.prize}" for each in event.standings)


def a_history(records):
    for record in records:
        verdict = record.check()
        yield f"{verdict.status}, in chips of {record.unit}: {in_a_line(verdict.hand)}"


def going_on(path):
    if path.suffix == ".phhs":
        return a_history(pr.phh.load(path, parts=PARTS))
    if path.suffix == ".txt":
        return a_history(pr.sites.load(path))
    if path.name.startswith("file-"):
        return [pr.load_game(path, parts=PARTS).to_json()]
    loaded, rng = pr.from_json(path.read_bytes(), parts=PARTS), random.Random(1)
    if isinstance(loaded, HouseGame):
        return a_deal(loaded.deal({loaded.wagers[0].name: 10}, seed=1), rng)
    if isinstance(loaded, PokerGame):
        return a_deal(loaded.deal([200, 100], seed=1), rng)
    if isinstance(loaded, DealRecord):
        return [f"{each.player}: {words(each.cards)} -> {each.net}" for each in loaded.seats]
    if isinstance(loaded, SharedTable):
        return a_shared_table(loaded, rng)
    if isinstance(loaded, pr.State):
        return a_deal(loaded, rng)
    return (a_tournament if isinstance(loaded, Tournament) else a_table)(loaded, rng)


if __name__ == "__main__":
    print(*going_on(Path(sys.argv[1])), sep="\n")
