"""Every public call and command that no other benchmark times, on a small and a large input.

A row is a name, its two sizes or inputs, and a function that prepares the work for one of them.
Calls that only make sense in turn, such as sitting down and leaving, share a row. Costs are in
calls of ``pkrbot.evaluate``. "Growth" is the large cost over the small, to read beside the sizes.
"""

import contextlib
import copy
import io
import os
import pickle
import random
import shlex
import subprocess
import sys
from functools import partial
from itertools import permutations
from pathlib import Path
from time import process_time
from timeit import Timer

import numpy as np
import pytest
from tabulate import tabulate

import pokerrules as pr
from benchmarks.test_solver import HANDS, PASSES, peer  # noqa: F401
from benchmarks.test_tables import LEVELS
from pokerrules import batch, envs, house, phh, poker, sites, tables, variants
from pokerrules.cli.main import main

LEAST_SECONDS = 0.03  # quicker work is repeated for about this long
HOLDEM, ULTIMATE, THREE_CARD = (
    variants.TEXAS_HOLDEM,
    variants.ULTIMATE_HOLDEM,
    variants.THREE_CARD_POKER,
)
CARDS = random.Random(24).sample(pr.STANDARD_DECK.cards, 52)
NAMES = [f"player {number}" for number in range(5000)]
GAMES = (THREE_CARD, variants.DOUBLE_DOUBLE_BONUS)
POKER_GAMES = (HOLDEM, variants.STUD_HI_LO)
PHRASES = ("pair", "four 2s-4s with A-4")
RANKINGS = (pr.Ranking.THREE_CARD, pr.Ranking.HIGH)
FACES = "23456789TJQKA"
QUADS = [f"four {face}s with {kicker}" for face, kicker in permutations(FACES, 2)]
SEATS = (2, 9)
BOTS = [lambda view, rng: passive(view)] * 6


def passive(state):
    legal = list(state.legal_actions())
    return next(each for each in (pr.Check(), pr.Call(), pr.Bet(1), *legal) if each in legal)


def finish(state):
    while not state.is_over:
        state.act(passive(state))
    return state


def scan(state):
    """Deals a live hand or round, in which every card is first misread and taken back."""
    cards = iter(CARDS)
    while not state.is_over:
        if state.wants is None:
            state.act(passive(state))
            continue
        state.supply(card := next(cards))
        with contextlib.suppress(pr.RulesError):  # a card that ends the deal is final
            state.supply(state.take_back(card))


def new_hand(seats, **options):
    return HOLDEM.deal([200 + seat for seat in range(seats)], **(options or {"seed": 1}))


def new_round(seats, **options):
    return ULTIMATE.deal(*[{"ante": 10, "trips": 5}] * seats, **(options or {"seed": 1}))


def played_hands(count):
    return [finish(new_hand(6, seed=seed)) for seed in range(count)]


def cash_table(hands):
    table = tables.Table(HOLDEM, seats=7, seed=1)
    for name in NAMES[:6]:
        table.sit(name, stack=10**6)
    for _ in range(hands):
        finish(table.deal())
    return table


def house_table(seats):
    table = tables.HouseTable(ULTIMATE, seed=1)
    for name in NAMES[:seats]:
        table.sit(name, bankroll=10**7)
        table.stake(name, {"ante": 10})
    return table


def shared_table(players):
    table = tables.SharedTable(ULTIMATE, seed=1)
    for name in NAMES[:players]:
        table.stake(name, {"ante": 10})
    table.deal()
    return table


def tournament(players, hands=1, **terms):
    terms = {"stack": 2000, "buy_in": 9, "levels": LEVELS, "seed": 1} | terms
    event = tables.Tournament(HOLDEM, players=NAMES[:players], **terms)
    for table in event.ready_tables() * hands:
        finish(table.deal())
    return event


def saved_once(players):
    """The first save also builds the tables' events, which later saves do not repeat."""
    event = tournament(players)
    event.to_json()
    return event


def visit(table):
    table.sit("guest", stack=200)
    table.top_up("guest", 10, payment=f"payment {random.random()}")
    table.prefer("guest", muck=True)
    table.sit_out("guest")
    table.sit_in("guest")
    return table.status_of("guest"), table.seat_of("guest"), table.leave("guest")


def change_stakes(table):
    table.clear(NAMES[0])
    table.add_chip(NAMES[0], "ante", 5)
    table.stake(NAMES[0], {"ante": 10})


def purchases(players):
    """All go all in, and the losers buy again. Then all add on, more enter, and a deal ends it."""
    levels = [LEVELS[0].replace(break_minutes=5), LEVELS[1]]
    add_on = tables.AddOn(1, chips=1000, price=5)
    event = tournament(
        players, 0, levels=levels, rebuys=tables.Rebuys(1), add_on=add_on, late_entry=2
    )
    for table in event.ready_tables():
        hand = table.deal()
        while not hand.is_over:
            hand.act(pr.AllIn())
    quitter, *others = event.rebuy_offers
    event.decline_rebuy(quitter)
    for name in others:
        event.rebuy(name)
    event.advance(60 * levels[0].minutes)
    for name in event.add_on_offers:
        event.add_on(name)
    for name in NAMES[players : 2 * players]:
        event.register(name)
    event.end_day()
    event.resume()
    return event.record_of(quitter), event.end_by_deal()


def leave_and_collect(players):
    """The player who leaves is all in with aces, and so is owed the pot."""
    table = tables.Table(HOLDEM, seats=9, seed=1)
    for name in NAMES[:players]:
        table.sit(name, stack=200)
    hand = table.deal(hole={0: "As Ah"}, board="Ad Ac 9s 5h 2d")
    while hand.to_act != 0:
        hand.act(passive(hand))
    hand.act(pr.AllIn())
    table.leave(NAMES[0])
    finish(hand)
    table.show(NAMES[1], turn=table.turn)
    assert table.collect(NAMES[0])


def scan_at(table):
    cards, state = iter(CARDS), table.deal(live=True)
    while not state.is_over:
        if state.wants is None:
            table.act(table.players[state.to_act], passive(state), turn=table.turn)
        else:
            table.supply(next(cards), turn=table.turn)


def closed(players):
    table = shared_table(players)
    for _ in ULTIMATE.streets:
        table.time_out(turn=table.turn)
    return table


def void_and_deal(table):
    table.void(turn=table.turn, reason="misdeal")
    return table.deal()


def deal_and_void(table):
    table.deal()
    return table.void(turn=table.turn, reason="misdeal")


def time_out(table):
    state = table.deal()
    while not state.is_over:
        table.time_out(table.players[state.to_act], turn=table.turn)


def step_away(event):
    event.sit_out(NAMES[1])
    event.sit_in(NAMES[1])
    return event.table_of(NAMES[1]), event.is_sitting_out(NAMES[1]), event.view(NAMES[1])


def episode(env):
    env.reset(seed=1)
    for _ in env.agent_iter():
        seen, _, is_over, _, _ = env.last()
        env.step(None if is_over else int(seen["action_mask"].nonzero()[0][:2][-1]))


def short(game, ranks):
    return game.replace(deck=pr.Deck.from_ranks(FACES[-ranks:]))


def command(line):
    """Runs a command in this process. Its input is empty, so ``play`` deals once and leaves."""
    with contextlib.redirect_stdout(io.StringIO()):
        assert not main(shlex.split(line))


def on(make, call):
    """Times ``call`` on what ``make`` builds for the size."""
    return lambda size: partial(call, make(size))


def given(call):
    """Times ``call`` on the size itself."""
    return lambda size: partial(call, size)


def saved(make):
    return lambda size: make(size).to_json()


def first(count):
    return CARDS[:count]


def rows_of(count):
    rng = random.Random(1)
    return [rng.sample(range(52), 2) for _ in range(count)]


def ended(make):
    return lambda size: finish(make(size))


def history(count):
    return phh.dumps(played_hands(count))


def convert(count):
    """The command that turns a site's history of so many hands into PHH."""
    Path("site.txt").write_text("".join(sites.dumps(hand.view(0)) for hand in played_hands(count)))
    return "replay site.txt --to-phh site.phhs --force"


def quads_table(lines):
    return house.Paytable({phrase: 1000 - place for place, phrase in enumerate(QUADS[:lines])})


def quads_game(lines):
    return ULTIMATE.with_paytable("trips", quads_table(lines))


def limit_games(count):
    return [variants.OMAHA_HI_LO.replace(name=name) for name in NAMES[:count]]


def rotate(games):
    rotation = tables.Rotation(games).with_stakes(poker.Blinds(50, 100))
    return pr.from_json(tables.Table(rotation).to_json())


def new_batch(rows):
    return batch.HandBatch(HOLDEM, rows, stacks=[200] * 6, seed=1)


def best_choice(game):
    return partial(pr.BestPlay(game), game.deal({"ante": 10}, seed=1).view(0), random.Random(1))


def is_lucky(hand):
    return hand.faces[0] in "78"


def report(ranks):
    return pr.analyze(short(THREE_CARD, ranks))


def six_card_risk(faces):
    game = short(THREE_CARD, len(faces))
    return pr.risk(game, rounds=100, stakes={"ante": 10, "six card bonus": 5})


ROWS = [
    ("Card", ("As", "10h"), given(pr.Card)),
    ("parse_cards", (2, 52), on(lambda n: " ".join(map(str, first(n))), pr.parse_cards)),
    ("Deck", ("TJQKA", FACES), given(pr.Deck.from_ranks)),
    ("Deck.shuffled", (pr.ROYAL_DECK, pr.STANDARD_DECK), given(lambda deck: deck.shuffled())),
    ("best_five", (5, 7), on(first, pr.best_five)),
    ("HandRank.describe", (5, 7), on(lambda n: pr.evaluate(first(n)), pr.HandRank.describe)),
    ("a new HandRule's rank", (5, 7), on(first, lambda cards: pr.HandRule().rank(cards))),
    ("a wild rank", (5, 7), on(first, lambda cards: pr.HandRule(wild="2").rank(cards))),
    ("rank_many", (10, 10_000), on(lambda n: np.tile(first(7), (n, 1)), pr.HandRule().rank_many)),
    ("Hands", PHRASES, given(lambda text: pr.Hands(text))),
    ("Hands.where", RANKINGS, given(lambda each: pr.Hands.where("lucky", is_lucky, ranking=each))),
    ("HandRule(order=)", RANKINGS, given(partial(pr.HandRule, order=lambda h: (is_lucky(h), h)))),
    ("Qualifier", ("pair", "pair of 4s"), given(house.Qualifier)),
    ("Range.top", (0.05, 0.9), given(pr.Range.top)),
    ("Range.weight", ("AA", "random"), on(pr.Range, lambda hands: hands.weight("AsAh"))),
    (
        "Range.from_weights",
        (0.05, 0.9),
        on(lambda n: pr.Range.top(n).weights, pr.Range.from_weights),
    ),
    ("a Range's text", (0.05, 0.9), on(pr.Range.top, str)),
    ("canonical", (10, 10_000), on(rows_of, pr.canonical)),
    ("parse_action", ("fold", "discard As Kd 2c"), given(pr.parse_action)),
    ("risk with the Six Card Bonus", ("TJQKA", FACES), given(six_card_risk)),
    ("Paytable", PHRASES, given(lambda text: house.Paytable({"royal flush": 9, text: 2}))),
    ("a long Paytable", (2, 150), given(quads_table)),
    ("Paytable.odds", (2, 150), on(quads_table, lambda table: table.odds(7000))),
    ("with_paytable", (2, 150), on(quads_table, partial(ULTIMATE.with_paytable, "trips"))),
    (
        "with_paytable, a line",
        (2, 150),
        on(quads_game, lambda g: g.with_paytable("trips", {"flush": 3})),
    ),
    ("HoleTable", ("AA", "22+, A2s+, KTo+"), given(lambda text: house.HoleTable({text: 3}))),
    ("Wager", (1, "3:2"), given(lambda odds: house.Wager("ante", on_win=odds))),
    ("Blinds", (1, 10**9), given(lambda small: poker.Blinds(small, 2 * small))),
    ("HouseGame.replace", GAMES, given(lambda game: game.replace(name="Mine"))),
    ("PokerGame.replace", POKER_GAMES, given(lambda game: game.replace(name="Mine"))),
    ("HouseGame.scaled", GAMES, given(lambda game: game.scaled(100))),
    ("PokerGame.scaled", POKER_GAMES, given(lambda game: game.scaled(100))),
    ("HouseGame.describe", GAMES, given(lambda game: game.describe())),
    ("PokerGame.describe", POKER_GAMES, given(lambda game: game.describe())),
    ("a new game's fingerprint", GAMES, given(lambda game: copy.copy(game).fingerprint)),
    ("a game's to_json", GAMES, given(lambda game: game.to_json())),
    ("from_json of a game", GAMES, on(lambda game: game.to_json(), pr.from_json)),
    ("save_game", GAMES, given(lambda game: pr.save_game(game, "game.toml"))),
    ("load_game", GAMES, on(lambda g: pr.save_game(g, "a.toml") or "a.toml", pr.load_game)),
    ("a long game file", (2, 150), on(quads_game, lambda game: pr.save_game(game, "long.toml"))),
    ("json_schema", ("house-game", "tournament"), given(pr.json_schema)),
    ("a Round played", (1, 6), given(ended(new_round))),
    ("a live Round", (1, 6), given(lambda seats: scan(new_round(seats, live=True)))),
    ("a live Hand", SEATS, given(lambda seats: scan(new_hand(seats, live=True)))),
    ("Round.copy", (1, 6), on(new_round, house.Round.copy)),
    ("Round.settlement", (1, 6), on(ended(new_round), lambda state: state.settlement(0))),
    ("Round.view as JSON", (1, 6), on(ended(new_round), lambda state: state.view(0).to_json())),
    ("Hand.view as JSON", SEATS, on(ended(new_hand), lambda state: state.view(0).to_json())),
    ("HandView.key", SEATS, on(new_hand, lambda state: state.view(0).key())),
    ("HandView.sample", SEATS, on(new_hand, lambda state: state.view(0).sample(seed=1))),
    ("RoundView.sample", (1, 6), on(new_round, lambda state: state.view(0).sample(seed=1))),
    ("Hand.to_json", SEATS, on(ended(new_hand), poker.Hand.to_json)),
    ("Hand.from_json", SEATS, on(saved(ended(new_hand)), poker.Hand.from_json)),
    ("Round.from_json", (1, 6), on(saved(ended(new_round)), house.Round.from_json)),
    ("a Hand pickled", SEATS, on(ended(new_hand), lambda hand: pickle.loads(pickle.dumps(hand)))),
    ("an episode", (ULTIMATE, HOLDEM), on(envs.aec_env, episode)),
    ("HandBatch", (1, 1000), given(new_batch)),
    ("HandBatch.menu", (1, 1000), on(new_batch, batch.HandBatch.menu)),
    ("HandBatch.hand", (1, 1000), on(new_batch, lambda hands: hands.hand(0))),
    ("phh.dumps", (1, 30), on(played_hands, phh.dumps)),
    ("phh.loads, check", (1, 30), on(history, lambda text: [r.check() for r in phh.loads(text)])),
    ("Record.steps", (1, 30), on(history, lambda text: [[*r.steps()] for r in phh.loads(text)])),
    ("pokerrules replay --to-phh", (1, 30), on(convert, command)),
    ("sites.dumps", SEATS, on(ended(new_hand), lambda hand: sites.dumps(hand.view(0)))),
    ("a visit to a Table", (1, 50), on(cash_table, visit)),
    ("Table.leave, show, collect", SEATS, given(leave_and_collect)),
    ("a live Table, a hand", (1, 50), on(cash_table, scan_at)),
    ("a Rotation at a Table", (2, 100), on(limit_games, rotate)),
    ("Table.overview", (1, 50), on(cash_table, tables.Table.overview)),
    ("Table.record", (1, 50), on(cash_table, lambda table: table.record.to_json())),
    ("Table.void", (1, 50), on(cash_table, deal_and_void)),
    ("Table.time_out, a hand", (1, 50), on(cash_table, time_out)),
    ("Table.from_json", (1, 50), on(saved(cash_table), tables.Table.from_json)),
    ("HouseTable stakes", (1, 6), on(house_table, change_stakes)),
    ("HouseTable.void", (1, 6), on(house_table, deal_and_void)),
    ("HouseTable.time_out, a round", (1, 6), on(house_table, time_out)),
    ("a live HouseTable, a round", (1, 6), on(house_table, scan_at)),
    ("SharedTable.void, deal", (10, 1000), on(shared_table, void_and_deal)),
    ("SharedTable.record_for", (10, 1000), on(closed, lambda table: table.record_for(NAMES[1]))),
    ("SharedTable.view", (10, 1000), on(shared_table, lambda table: table.view(NAMES[1]))),
    ("SharedTable.to_json", (10, 1000), on(shared_table, lambda table: table.to_json())),
    ("SharedTable.from_json", (10, 1000), on(saved(shared_table), pr.from_json)),
    ("Tournament", (20, 2000), given(partial(tournament, hands=0))),
    ("a tournament player's calls", (20, 500), on(tournament, step_away)),
    ("a tournament's purchases", (20, 1000), given(purchases)),
    ("Tournament.advance", (20, 500), on(tournament, lambda event: event.advance(0))),
    ("Tournament.ready_tables", (20, 500), on(tournament, tables.Tournament.ready_tables)),
    ("Tournament.to_json", (20, 500), on(saved_once, tables.Tournament.to_json)),
    ("Tournament.from_json", (20, 500), on(saved(tournament), tables.Tournament.from_json)),
    ("Tournament.icm", (3, 9), on(tournament, tables.Tournament.icm)),
    ("icm", (3, 12), given(lambda n: tables.icm(range(100, 100 + n), range(n, 0, -1)))),
    ("a Report's text", (6, 13), on(report, str)),
    ("Report.to_json", (6, 13), on(report, lambda found: found.to_json())),
    ("BestPlay, a choice", GAMES, best_choice),
    ("simulate, policies", (10, 100), given(lambda n: pr.simulate(HOLDEM, BOTS, rounds=n))),
]
COMMANDS = [
    ("games", "games ultimate-holdem --rules"),
    ("eval AsKsQsJsTs", "eval AsAhKsKh 2c3c4d5d --board QsJs2d3d9c --game omaha-hi-lo"),
    ("equity AsKs QdQh --board 2c7d9h", "equity QQ+,AKo random random --trials 100000"),
    ("analyze three-card-poker", "analyze three-card-poker --html par.html --csv returns.csv"),
    ("advise three-card-poker Qh6c4d", "advise ultimate-holdem Ah7c --board 7dKs2c"),
    ("card three-card-poker --lines 2", "card three-card-poker"),
    (
        "fit three-card-poker 'pair plus' --edge 7% --line trips=30 --line flush=3",
        "fit three-card-poker 'pair plus' --edge 7%",
    ),
    ("risk three-card-poker --rounds 10", "risk three-card-poker --rounds 10000 --bankroll 500"),
    ("simulate three-card-poker --rounds 1000", "simulate three-card-poker --rounds 1000000"),
    ("play texas-holdem --seed 1", "play ultimate-holdem --seed 1"),
    ("replay 1.phhs", "replay 30.phhs"),
]
ROWS += [(f"pokerrules {lines[0].split()[0]}", lines, given(command)) for lines in COMMANDS]
EXPONENTIAL = {"icm", "Tournament.icm"}  # the exact model visits each subset of the players
STARTS = [
    ("starting a program", "-c 'import pokerrules'", "-c 'from pokerrules.variants import *'"),
    ("a first game", *(f"-c 'from pokerrules.variants import {n}'" for n in ("OMAHA", "DJ_WILD"))),
    ("starting the command", "-m pokerrules --help", "-m pokerrules analyze three-card-poker"),
]


def seconds_for(work):
    """The processor time of one run. The first run counts only if it is too slow to repeat."""
    timer = Timer(work, timer=process_time)  # it holds off collections of other rows' garbage
    if (seconds := timer.timeit(1)) > 10 * LEAST_SECONDS:
        return seconds
    runs = 1
    while (seconds := timer.timeit(runs)) < LEAST_SECONDS / 2:
        runs *= 2
    return seconds / runs


def seconds_to_start(line):
    """The processor time of a new Python that runs this line, which is the least of three runs."""

    def once():
        before = os.times()
        subprocess.run([sys.executable, *shlex.split(line)], check=True, capture_output=True)
        after = os.times()
        return sum(after[2:4]) - sum(before[2:4])  # the children's user and system time

    return min(once() for _ in range(3))


@pytest.fixture(scope="module")
def note(peer, request):  # noqa: F811
    """Takes a row's name and its seconds, and prints all the rows at the end, the slowest first."""
    call, rows = seconds_for(peer) / (HANDS * PASSES), []
    yield lambda name, small, large: rows.append((name, small / call, large / call, large / small))
    rows.sort(key=lambda row: row[2], reverse=True)
    table = tabulate(rows, ("Work", "Small", "Large", "Growth"), floatfmt=",.1f")
    with request.config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
        print(f"\n\nIn calls of pkrbot.evaluate, each {call * 1e9:.0f} ns:\n{table}")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("files")
    for count in (1, 30):
        phh.dump(played_hands(count), path / f"{count}.phhs")
    return path


@pytest.mark.parametrize(("name", "sizes", "prepare"), ROWS, ids=[row[0] for row in ROWS])
def test_a_call(note, folder, monkeypatch, name, sizes, prepare):
    monkeypatch.chdir(folder)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    small, large = (seconds_for(prepare(size)) for size in sizes)
    note(name, small, large)
    if all(type(size) is int for size in sizes) and name not in EXPONENTIAL:
        assert large / small < 3 * sizes[1] / sizes[0]  # it grows no faster than its input


@pytest.mark.parametrize(("name", "small", "large"), STARTS, ids=[row[0] for row in STARTS])
def test_a_new_process(note, name, small, large):
    note(name, seconds_to_start(small), seconds_to_start(large))
