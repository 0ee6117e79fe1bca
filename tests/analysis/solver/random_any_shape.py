"""Random tiny games of the shapes that the walker solves."""

import warnings
from decimal import Decimal
from math import comb, perm

import pokerrules as pr
from pokerrules import HandRule, Ranking
from pokerrules.house import (
    HoleTable,
    HouseGame,
    Jackpot,
    Paytable,
    Qualifier,
    SideBet,
    Street,
    Wager,
)
from tests.analysis.solver.random_house import ODDS

SHAPES = (
    *("dealer", "dealer up", "dealer draw", "board", "board draw", "draw", "two draws"),
    *("dealer board", "dealer board up", "dealer board draw"),
)
HANDS = {
    Ranking.THREE_CARD: ["ace high", "pair", "pair of aces", "flush", "straight", "trips"],
    Ranking.FOUR_CARD: ["pair", "pair of aces", "two pair", "flush", "trips", "quads"],
    Ranking.HIGH: ["pair of aces", "two pair", "trips", "full house", "aces full", "quads"],
    Ranking.ACE_TO_FIVE: ["pair", "two pair", "trips", "full house"],
}
DECKS = ["KA", "QKA", "QKA", "2KA", "JQKA"]
SIZES = {Ranking.THREE_CARD: 3, Ranking.FOUR_CARD: 4, Ranking.HIGH: 5, Ranking.ACE_TO_FIVE: 5}


def paytable(rng, ranking, prizes=ODDS):
    hands = rng.sample(HANDS[ranking], rng.randint(1, 3))
    lines = {hand: rng.choice(prizes) for hand in hands}
    return Paytable(lines, otherwise=rng.choice(["lose", "lose", "push", 1]))


def wager(rng, ranking, name):
    chances = {"on_win": 0.7, "on_loss": 0.2, "on_tie": 0.2, "on_fold": 0.2, "bonus": 0.3}
    tables = {key: paytable(rng, ranking) for key, odds in chances.items() if rng.random() < odds}
    return Wager(name, unqualified=rng.choice([None, "push", "win"]), **tables)


def streets(rng, shape, ranking):
    def choice(name, board=0):
        choices = rng.sample(["check", "fold", "bet 1x", "bet 3x"], rng.choice([2, 2, 3]))
        needs = {choices[0]: rng.choice(HANDS[ranking])} if rng.random() < 0.3 else {}
        return Street(name, board=board, choices=choices, needs=needs)

    made = [choice("a")] if shape.startswith("dealer") or rng.random() < 0.4 else []
    if "board" in shape:
        for name in "bc"[: rng.randint(1, 2)]:
            board = rng.randint(1, 2)
            made.append(choice(name, board) if rng.random() < 0.7 else Street(name, board=board))
    elif shape.startswith("dealer") and rng.random() < 0.2:
        made.append(choice("b"))
    for name in "xy"[: 2 if shape == "two draws" else "draw" in shape]:
        made.insert(rng.randint(0, len(made)), Street(name, draw=rng.randint(1, 2)))
    return made


def side_bet(rng, name, game):
    options = {"survives_fold": rng.random() < 0.5, "capped": rng.random() < 0.8}
    options |= {"minimum": None, "limit": None}  # so that a jackpot bet takes any stake too
    if game.hole_cards == 2 and rng.random() < 0.5:
        return SideBet(name, HoleTable({"AA": 9, "AKs": "7:3", "22+": 1}), **options)
    ranking = rng.choice([game.hand.ranking, game.hand.ranking, Ranking.THREE_CARD])
    return SideBet(
        name,
        paytable(rng, ranking, [*ODDS, Jackpot("10%")]),
        reads=rng.choice(["hand", "hand", "hole", "dealer", "losing hand", "both holes"]),
        street=rng.choice([None, rng.choice(game.streets).name]),
        hand=None if ranking == game.hand.ranking else HandRule(ranking),
        extra_cards=rng.choice([0, 0, 0, 0, 1, 1, 2]),
        **options,
    )


def attempt(rng, shape):
    ranking = rng.choice([Ranking.THREE_CARD, Ranking.THREE_CARD, *HANDS])
    size, has_dealer = SIZES[ranking], shape.startswith("dealer")
    game = HouseGame(
        hand=HandRule(ranking, from_hole=rng.choice([None, 1, 2]) if "board" in shape else None),
        hole_cards=rng.randint(1, 3) if "board" in shape else size + (rng.random() < 0.2),
        dealer_cards=rng.choice([1, 3] if "draw" not in shape else [1, 2])
        if "dealer board" in shape
        else has_dealer * (size + (rng.random() < 0.2)),
        dealer_up=rng.randint(1, 3) if shape.endswith("up") else has_dealer * (rng.random() < 0.2),
        wagers=[wager(rng, ranking, "ante")],
        play=wager(rng, ranking, "play"),
        streets=streets(rng, shape, ranking),
        max_bets=rng.choice([None, 1]),
        qualifier=Qualifier(rng.choice(HANDS[ranking])) if has_dealer else None,
        max_payout=rng.choice([None, None, 4]),
        rounding=rng.choice(["down", "up"]),
        deck=pr.Deck.from_ranks("KA" if "dealer board" in shape else rng.choice(DECKS)),
    )
    for number in range(rng.choice([0, 1, 1, 2])):
        for _ in range(5):
            try:
                bet = side_bet(rng, f"side {number}", game)
                game = game.replace(side_bets=[*game.side_bets, bet])
                break
            except pr.RulesError:
                continue
    return game


def rounds_to_search(game):
    """Roughly how many rounds a plain search plays."""
    left = len(game.deck) - game.hole_cards
    rounds = comb(len(game.deck), game.hole_cards) // 12 + 3
    for street in game.streets:
        draws = sum(comb(game.hole_cards, n) * comb(left, n) for n in range(street.draw + 1))
        rounds *= comb(left, street.board) * max(len(street.choices), 1) * draws
        left -= street.board
    rounds *= comb(left, game.dealer_cards) * comb(game.dealer_cards, game.dealer_up)
    extra = max((bet.extra_cards for bet in game.side_bets), default=0)
    return rounds * perm(left - game.dealer_cards, extra)


def random_game(rng, shape, most_rounds):
    """A game of this shape that a plain search can solve, and its stakes and meters."""
    if shape == "dealer board draw":
        most_rounds = max(most_rounds, 4500)  # hardly any game of this shape is smaller
    while True:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", pr.RulesWarning)
                game = attempt(rng, shape)
        except pr.RulesError:  # the parts do not fit
            continue
        if rounds_to_search(game) <= most_rounds:
            break
    stakes = {"ante": rng.choice([Decimal("0.07"), Decimal("1.01")])}
    stakes |= {bet.name: rng.choice([Decimal("0.11"), 2]) for bet in game.side_bets}
    jackpots = [
        bet for bet in game.side_bets if Jackpot("10%") in dict(bet.paytable.lines).values()
    ]
    return game, stakes, {bet.name: "123.45" for bet in jackpots}
