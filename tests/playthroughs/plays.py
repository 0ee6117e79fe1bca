"""Seeded play of every game and table, written down as the JSON that a client or a server sees.

Each function yields the lines of one golden file. Only the public API is used, so that the same
scripts run on every release.
"""

import random

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame
from pokerrules.poker import Blinds, FixedLimit, PotLimit, Rake, SpreadLimit
from pokerrules.tables import AddOn, HouseTable, Level, Rebuys, Table, Tournament


def choose(state, rng, wild=0.15):
    """An action from the menu. Only a share ``wild`` of the turns may fold or bet the most."""
    menu = list(state.legal_actions())
    quiet = [action for action in menu if action != pr.Fold()][:2] or menu
    choices = menu if rng.random() < wild else quiet[:1] + quiet
    # Python promises the same sequence on every version only for random().
    return choices[int(rng.random() * len(choices))]


def play_out(state, rng, wild=0.15):
    while not state.is_over:
        state.act(choose(state, rng, wild))
    return state


def views(state, since):
    for seat in (*state.seats, None):
        yield f"view {seat}: {state.view(seat, since=since).to_json()}"


def one_deal(title, state, rng, script=()):
    """Every event, and the views, snapshot and a sample at the start, the middle and the end."""
    yield f"# {title}"
    start = state.copy()
    actions = []
    script = list(script)
    while not state.is_over:
        actions.append(script.pop(0) if script else choose(state, rng))
        state.act(actions[-1])
    yield from (f"event: {event.to_json()}" for event in state.secret_events)
    state = start
    for step, action in enumerate([*actions, None]):
        if step in (0, len(actions) // 2, len(actions)):
            yield f"## after {step} actions"
            yield from views(state, since=0 if step == 0 else len(state.events) - 1)
            yield f"snapshot: {without_game(state.to_json(), state.game)}"
            sample = state.view(state.seats[0]).sample(seed=step)
            yield f"sample: {without_game(sample.to_json(), state.game)}"
        if action is not None:
            state.act(action)


def without_game(snapshot, game):
    """The game's definition is long, so each file has it only once, at the top."""
    return snapshot.replace(game.to_json(), "GAME")


def built_in(game):
    rng = random.Random(1)
    yield f"game: {game.to_json()}"
    if isinstance(game, HouseGame):
        side_bets = {bet.name: 5 for bet in game.side_bets}
        stakes = {"ante": 10, **side_bets}, None, {"ante": "7.25"}
        round_ = game.deal(*stakes, bankrolls=[None, None, 30], seed=1)
        yield from one_deal("two seats, one of them with a short bankroll", round_, rng)
    else:
        hand = game.deal([200, None, 120, 300], button=2, seed=1)
        yield from one_deal("three players and an empty seat", hand, rng)


def house_rules():
    game = variants.ULTIMATE_HOLDEM
    yield f"game: {game.to_json()}"
    round_ = game.deal(
        {"ante": 500, "trips": 100},
        {"ante": 5, "trips": 5},
        hole=["As Ks", "2c 2d"],
        dealer="9d 4c",
        board="Qs Js Ts 2h 3d",
    )
    script = "bet 4x", "check", "check", "fold"
    yield from one_deal("a capped royal flush, and Trips after a fold", round_, None, script)


def house_side_bets():
    dealt = variants.SIX_CARD_BONUS.replace(extra_cards=1)
    game = variants.JACKS_OR_BETTER.replace(
        side_bets=[dealt, variants.PROGRESSIVE.replace(street=None)]
    )
    yield f"game: {game.to_json()}"
    round_ = game.deal(
        {"ante": 5, "six card bonus": 2, "progressive": 1},
        hole=["2c 2d As Ks Qs Js Ts"],
        extra="2h",
        meters={"progressive": 25_000},
        seed=1,
    )
    yield from one_deal("dealt trips, and a jackpot on the draw", round_, None, ["discard 0 1"])


def poker_rules():
    rng = random.Random(2)
    game = variants.TEXAS_HOLDEM.replace(
        blinds=Blinds(5, 10, ante=1, straddle=True), rake=Rake(5, cap=30), muck_beaten=True
    )
    yield f"game: {game.to_json()}"
    hand = game.deal([400] * 4, seed=2, live_posts={0: 10}, dead_posts={0: 5})
    script = ["call"] * 3 + ["check"] * 13
    yield from one_deal("antes, a straddle, posts, rake and mucking", hand, rng, script)
    hand = game.deal([300, 100, 200], seed=3)
    yield from one_deal("side pots", hand, rng, ["all in"] * 3)


def betting_structures():
    rng = random.Random(3)
    for betting in PotLimit(), FixedLimit(10, 20), SpreadLimit(10, 50):
        game = variants.TEXAS_HOLDEM.replace(
            blinds=Blinds(5, 10, big_blind_ante=10), betting=betting
        )
        yield f"game: {game.to_json()}"
        hand = game.deal([900, 700, 45], seed=4)
        while not hand.is_over:
            action = choose(hand, rng)
            yield f"seat {hand.to_act} of {', '.join(map(str, hand.legal_actions()))}: {action}"
            hand.act(action)
        yield f"snapshot: {without_game(hand.to_json(), game)}"


def at_table(table, state, rng, game):
    """One deal at a table: a snapshot in the middle of it, its events and each player's view."""
    yield f"# deal {table.deals}"
    if not state.is_over:
        table.act(table.players[state.to_act], choose(state, rng, wild=0), turn=table.turn)
    yield f"snapshot: {without_game(table.to_json(), game)}"
    play_out(state, rng, wild=0)
    yield from (f"event: {event.to_json()}" for event in state.secret_events)
    for player in (*filter(None, table.players), None):
        yield f"view {player}: {table.view(player, since=len(state.events)).to_json()}"


def cash_table():
    rng = random.Random(4)
    game = variants.TEXAS_HOLDEM.replace(blinds=Blinds(5, 10), rake=Rake(5, cap=20))
    table = Table(
        game, seats=6, button_rule="dead", min_buy_in=200, max_buy_in=2000, seed=1, saved_events=0
    )
    yield f"game: {game.to_json()}"
    for player in "ann", "bo", "cy":
        table.sit(player, stack=1000)
    between_hands = [
        lambda: table.sit("dee", stack=500, seat=5),
        lambda: table.sit_out("bo"),
        lambda: table.top_up("ann", 100, payment="tx-1"),
        lambda: table.sit_in("bo", post=True),
        lambda: table.leave("cy"),
    ]
    for change in between_hands:
        yield from at_table(table, table.deal(), rng, game)
        change()
        statuses = {player: table.status_of(player) for player in table.players if player}
        yield f"between hands: {table.stacks} {statuses} rake {table.rake}"
    yield f"snapshot: {without_game(table.to_json(), game)}"


def house_table():
    rng = random.Random(5)
    game = variants.ULTIMATE_HOLDEM
    table = HouseTable(game, seats=3, limits={"ante": (5, 100)}, seed=1, saved_events=0)
    yield f"game: {game.to_json()}"
    table.sit("ann", bankroll=500)
    table.sit("bo", bankroll="180.50", seat=2)
    table.stake("ann", {"ante": 20, "trips": 5})
    table.add_chip("bo", "ante", 10)
    for change in lambda: table.top_up("bo", 50, payment="tx-2"), lambda: table.leave("ann"):
        yield from at_table(table, table.deal(), rng, game)
        change()
        yield f"between rounds: {table.bankrolls} house {table.house_net}"
    yield f"snapshot: {without_game(table.to_json(), game)}"


def table_events():
    game = variants.TEXAS_HOLDEM
    table = Table(game, seats=3, newcomers="post or wait", saved_events=3, seed=1)
    yield f"game: {game.to_json()}"
    table.sit("ann", stack=100)
    table.sit("bo", stack=100)
    table.time_out(table.players[table.deal().to_act], turn=table.turn)
    table.show("ann", turn=table.turn)
    table.sit("cy", stack=100)
    table.top_up("bo", 50, payment="tx-3")
    table.leave("ann")
    table.deal()
    yield from (
        f"event: {each.to_json()}" for each in table.void(turn=table.turn, reason="misdeal")
    )
    yield from (f"event: {each.to_json()}" for each in table.events_since(0))
    yield f"snapshot: {without_game(table.to_json(), game)}"


def tournament():
    rng = random.Random(6)
    game = variants.TEXAS_HOLDEM
    levels = [
        Level(Blinds(10, 20), minutes=10, break_minutes=5),
        Level(Blinds(20, 40, ante=5), minutes=10, ends_day=True),
        Level(Blinds(50, 100), minutes=10),
    ]
    event = Tournament(
        game,
        saved_events=0,
        players=["ann", "bo", "cy", "dee", "eve", "flo", "gus"],
        stack=300,
        levels=levels,
        buy_in=110,
        fee=10,
        payouts=(40, 30, 20, 10),
        rebuys=Rebuys(through_level=1, limit=1),
        seats=3,
        seed=1,
    )
    yield f"game: {game.to_json()}"
    hands = 0
    while not event.is_over:
        for table in event.ready_tables():
            hand = table.deal()
            hands += 1
            if hands in (1, 12):
                yield f"snapshot: {without_game(event.to_json(), game)}"
                yield f"view: {table.view(table.players[hand.seats[0]]).to_json()}"
            play_out(hand, rng)
            yield f"hand {hands} at table {table.number}: {hand.payoffs}"
        for player in event.rebuy_offers[:1]:
            event.rebuy(player)
        event.advance(seconds=300)
        if event.status == "day ended":
            event.resume()
    yield from (f"event: {each.to_json()}" for each in event.events)
    yield from (f"standing: {each.place} {each.player} {each.prize}" for each in event.standings)
    yield f"snapshot: {without_game(event.to_json(), game)}"


def bounty_tournament():
    rng = random.Random(7)
    game = variants.TEXAS_HOLDEM
    event = Tournament(
        game,
        saved_events=0,
        players=["ann", "bo", "cy"],
        stack=300,
        levels=[
            Level(Blinds(10, 20), minutes=10, break_minutes=5),
            Level(Blinds(50, 100), minutes=10),
        ],
        buy_in=110,
        fee=10,
        bounty=20,
        prizes=(200, 100),
        late_entry=1,
        add_on=AddOn(1, chips=500, price=55, fee=5),
        seats=3,
        seed=1,
    )
    yield f"game: {game.to_json()}"
    event.register("dee")
    while not event.standings:
        play_out(event.ready_tables()[0].deal(), rng)
    event.register(event.standings[0].player)
    event.advance(seconds=600)
    event.add_on("dee")
    yield f"snapshot: {without_game(event.to_json(), game)}"
    event.end_by_deal()
    yield from (f"event: {each.to_json()}" for each in event.events)
    yield from (f"standing: {each.place} {each.player} {each.prize}" for each in event.standings)
    yield f"snapshot: {without_game(event.to_json(), game)}"


def seeded_samples():
    for players, board in (["AsKs", "QQ+,AK"], ""), (["AhAd", "random", "76s"], "2c 7d 9h"):
        result = pr.equity(players, board=board, trials=2000, seed=1)
        yield f"equity {players} {board!r}: {[round(share, 12) for share in result.equities]}"
    for game, terms in (
        (variants.ULTIMATE_HOLDEM, {"stakes": {"ante": 10}}),
        (variants.TEXAS_HOLDEM, {"stacks": [200] * 3}),
    ):
        result = pr.simulate(game, [choose] * 3, rounds=50, seed=1, **terms)
        yield f"simulate {game.name}: {[str(seat.total) for seat in result.seats]}"
    batched = pr.simulate(variants.LET_IT_RIDE, strategy={}, rounds=20_000, seats=3, seed=1)
    yield f"simulate in batches: {[str(seat.total) for seat in batched.seats]}"
