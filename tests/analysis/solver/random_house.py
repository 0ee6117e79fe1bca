"""Random house games, in which every part and option turns up."""

from decimal import Decimal

import pokerrules as pr
from pokerrules.house import HouseGame, Paytable, Qualifier, SideBet, Street, Wager

NAMES = dict(
    zip("23456789TJQKA", [*"23456789", "ten", "jack", "queen", "king", "ace"], strict=True)
)
CATEGORIES = [
    str(each) for each in pr.Category if pr.Category.HIGH_CARD < each < pr.Category.FIVE_OF_A_KIND
]
ODDS = ["push", "lose", 1, 1, 2, "3:2", "7:3", "1:3", 9, 40]
SPLITS = {
    3: [(0, 3), (1, 2), (0, 1, 1, 1)],
    4: [(0, 3, 1), (2, 2), (3, 0, 1)],
    5: [(0, 3, 2), (0, 3, 1, 1), (3, 2), (1, 1, 3), (0, 0, 4, 1), (2, 1, 0, 2), (3, 1, 1), (5, 0)],
}


def random_hands(rng, ranks, count):
    """Categories, and lines that cut inside one."""
    inside = [
        shape.format(NAMES[rank])
        for rank in ranks
        if rank != "2"
        for shape in ("pair of {}s", "three {}s or better", "{}s full")
    ]
    return rng.sample(CATEGORIES + rng.sample(inside, 4), count)


def random_paytable(rng, ranks):
    lines = {hand: rng.choice(ODDS) for hand in random_hands(rng, ranks, rng.randint(1, 4))}
    return Paytable(lines, otherwise=rng.choice(["lose", "push", 1]))


def random_wager(rng, ranks, name, **options):
    for result, chance in {"win": 0.6, "loss": 0.2, "tie": 0.2, "fold": 0.2}.items():
        if rng.random() < chance:
            pays = random_paytable(rng, ranks) if rng.random() < 0.7 else rng.choice(ODDS)
            options[f"on_{result}"] = pays
    return Wager(name, unqualified=rng.choice([None, "push", "win"]), **options)


def random_street(rng, name, board):
    if board and rng.random() < 0.2:
        return Street(name, board=board)
    choices = rng.sample(["check", "fold", "bet 1x", "bet 2x", "bet 3x"], rng.choice([2, 2, 2, 3]))
    return Street(name, board=board, choices=choices)


def random_game(rng, ranks, board_size=5):
    """A game on a deck of these ranks, and stakes for it."""
    split = rng.choice(SPLITS[board_size])
    streets = [random_street(rng, f"street {n}", board) for n, board in enumerate(split)]
    readable = [street.name for n, street in enumerate(streets) if sum(split[: n + 1]) >= 3]
    wagers = [random_wager(rng, ranks, "ante")]
    stakes = {"ante": rng.choice([Decimal("0.07"), Decimal("1.01"), 5])}
    if rng.random() < 0.3:
        wagers.append(random_wager(rng, ranks, "blind", matches="ante"))
    if rng.random() < 0.3:
        wagers.append(random_wager(rng, ranks, "extra"))
        stakes["extra"] = Decimal("0.35")
    side_bets = [
        SideBet(
            f"side {n}",
            random_paytable(rng, ranks),
            street=rng.choice(readable),
            survives_fold=rng.random() < 0.5,
        )
        for n in range(rng.choice([0, 1, 1, 2]))
    ]
    stakes |= {bet.name: rng.choice([Decimal("0.11"), 2]) for bet in side_bets}
    game = HouseGame(
        wagers=wagers,
        streets=streets,
        play=random_wager(rng, ranks, "play"),
        max_bets=rng.choice([None, 1, 1, 2]),
        qualifier=Qualifier(random_hands(rng, ranks, 1)[0]) if rng.random() < 0.8 else None,
        side_bets=side_bets,
        max_payout=rng.choice([None, 4 * stakes["ante"], 20]),
        rounding=rng.choice(["down", "up"]),
        deck=pr.Deck.from_ranks(ranks),
    )
    return game, stakes
