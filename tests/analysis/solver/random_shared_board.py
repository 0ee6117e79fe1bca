"""Random games with a shared board, under every hand rule and with every kind of side bet."""

import warnings
from decimal import Decimal

import pokerrules as pr
from pokerrules import HandRule, Ranking
from pokerrules.cards.hand_rules import misfit
from pokerrules.cards.rankings import lowest_card_rank
from pokerrules.house import (
    HoleTable,
    HouseGame,
    Jackpot,
    Paytable,
    Qualifier,
    SideBet,
    Wager,
)
from pokerrules.house.wagers import has_jackpot
from tests.analysis.solver.random_house import ODDS, SPLITS, random_street

SMALL_BOARDS = {1: [(0, 1), (1, 0)], 2: [(0, 1, 1), (0, 2), (1, 1)]}
SIDE_BETS = ["hand", "hole", "dealer", "both holes", "losing hand", "hole table", "versus"]
LOWS = ["eight low", "nine low", "ten low", "jack low", "queen low", "king low"]
HIGHS = ["pair", "pair of kings", "two pair", "trips", "straight", "flush", "full house", "quads"]
PHRASES = {
    Ranking.ACE_TO_FIVE: LOWS,
    Ranking.DEUCE_TO_SEVEN: LOWS,
    Ranking.BADUGI: ["badugi", "queen badugi", "three-card badugi", "two-card badugi"],
    Ranking.THREE_CARD: ["pair", "pair of kings", "flush", "straight", "trips", "straight flush"],
    Ranking.FOUR_CARD: ["pair of kings", "two pair", "flush", "straight", "trips", "quads"],
}


def phrase(rng, rule):
    return rng.choice(PHRASES.get(rule.ranking, HIGHS))


def random_table(rng, rule, odds=ODDS, otherwise=("lose", "push", 1)):
    lines = {phrase(rng, rule): rng.choice(odds) for _ in range(rng.randint(1, 3))}
    return Paytable(lines, otherwise=rng.choice(otherwise))


def random_rule(rng, deck, shared):
    """A rule that ranks two hole cards with ``shared`` more, or None if there is none."""
    rules = [
        HandRule(ranking, from_hole=from_hole)
        for ranking in Ranking
        for from_hole in (None, 1, 2)
        if lowest_card_rank(ranking) <= min(deck.cards).rank
    ]
    fitting = [rule for rule in rules if not misfit(rule, 2, shared)]
    return rng.choice(fitting) if fitting else None


def random_wager(rng, rule, name):
    options = {
        f"on_{result}": random_table(rng, rule)
        for result, chance in {"win": 0.5, "loss": 0.2, "tie": 0.2, "fold": 0.1}.items()
        if rng.random() < chance
    }
    if rng.random() < 0.3:
        options["bonus"] = random_table(rng, rule, [1, 5, "3:2"], ["push"])
    return Wager(name, unqualified=rng.choice([None, "push", "win"]), **options)


def random_side_bet(rng, game, name, kind, most_extra):
    options = {"survives_fold": rng.random() < 0.5, "capped": rng.random() < 0.8}
    options |= {"minimum": None, "limit": None}  # so that a jackpot bet takes any stake too
    if kind in ("hole table", "versus"):
        lines = {"AA v KK+": 50, "AKs v AKs,AQs,QQ": 9} if kind == "versus" else {}
        lines |= {holes: rng.choice(ODDS) for holes in ("AA", "A2s+", "22+,KQo")}
        return SideBet(name, HoleTable(lines), **options)
    extra = rng.randint(1, max(most_extra, 1)) if kind == "hole" or rng.random() < 0.2 else 0
    extra = extra if most_extra or kind == "hole" else 0
    board = sum(street.board for street in game.streets)
    if kind == "hand" and not extra:
        last = rng.randrange(len(game.streets))
        if (so_far := sum(street.board for street in game.streets[: last + 1])) >= 3:
            board, options["street"] = so_far, game.streets[last].name
    shared = extra + {"hole": 0, "both holes": 2}.get(kind, board)
    rule = game.hand
    if "hole" in kind or misfit(rule, 2, shared) or rng.random() < 0.3:
        rule = options["hand"] = random_rule(rng, game.deck, shared)
    table = random_table(rng, rule, [*ODDS, Jackpot("10%")])
    return SideBet(name, table, reads=kind, extra_cards=extra, **options)


def random_shared_game(rng, ranks, board, *, rule=None, up=0, side_bets=(), most_extra=0):
    """A game with a side bet of each given kind, and its stakes and meters."""
    deck = pr.Deck.from_ranks(ranks)
    rule = rule or random_rule(rng, deck, board)
    streets, dealt = [], 0
    for number, cards in enumerate(rng.choice((SPLITS | SMALL_BOARDS)[board])):
        street, dealt = random_street(rng, f"street {number}", cards), dealt + cards
        if street.choices and not misfit(rule, 2, dealt) and rng.random() < 0.4:
            street = street.replace(needs={rng.choice(street.choices): phrase(rng, rule)})
        streets.append(street)
    stakes = {"ante": rng.choice([Decimal("0.07"), 5])}
    with warnings.catch_warnings(action="ignore"):  # random odds need not rise with the hand
        game = HouseGame(
            hand=rule,
            deck=deck,
            dealer_up=up,
            wagers=[random_wager(rng, rule, "ante")],
            streets=streets,
            play=random_wager(rng, rule, "play"),
            max_bets=rng.choice([None, 1, 1, 2]),
            qualifier=Qualifier(phrase(rng, rule)) if rng.random() < 0.8 else None,
            max_payout=rng.choice([None, 4 * stakes["ante"], 20]),
        )
        bets = [
            random_side_bet(rng, game, f"side {number}", kind, most_extra)
            for number, kind in enumerate(side_bets)
        ]
        game = game.replace(side_bets=bets)
    stakes |= {bet.name: rng.choice([Decimal("0.11"), 2]) for bet in bets}
    return game, stakes, {bet.name: 77 for bet in bets if has_jackpot(bet.paytable)}
