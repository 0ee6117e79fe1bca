"""Every line that a card could print means what its rule does."""

import random
import re

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules._native.decisions import Piles
from pokerrules.analysis import Spots
from pokerrules.analysis.pricing import card_holds as holds
from pokerrules.analysis.pricing.card_bets import Condition, scales
from pokerrules.analysis.pricing.card_lines import Reader, StreetRule
from pokerrules.house import HouseGame, Paytable, Street, Wager
from pokerrules.house.game import board_at
from tests.analysis.pricing.naive_card import agrees, seats

LIMIT = re.compile(", |or better")
SIXES_UP = pr.Deck.from_ranks("6789TJQKA")


def plain(game, ranking, **changes):
    bare = {"wagers": [Wager("ante")], "play": Wager("play"), "side_bets": [], "qualifier": None}
    return game.replace(hand=pr.HandRule(pr.Ranking(ranking)), **bare, **changes)


def draw_game(ranking, cards, hand, most=None, **options):
    return HouseGame(
        hand=pr.HandRule(pr.Ranking(ranking)),
        hole_cards=cards,
        dealer_cards=0,
        wagers=[Wager("ante", on_win=Paytable({hand: 1}))],
        streets=[Street("draw", draw=most or cards)],
        **options,
    )


def dealt(game, street, count, suits=None):
    """Random decisions. Half come from a few ranks, so that rare hands turn up."""
    rng, rows = random.Random(1), []
    ends = np.cumsum([game.hole_cards, board_at(game, game.streets[street].name), game.dealer_up])
    for row in range(count):
        deck = sorted(game.deck)
        first = 4 * rng.randrange(len(deck) // 4)
        cards = rng.sample(deck if row % 2 else (deck * 2)[first : first + 20], ends[-1])
        bits = [1 << 16 * (suits or range(4))[card % 4] + card // 4 for card in cards]
        rows.append([sum(bits[a:b]) for a, b in zip([0, *ends], ends, strict=False)])
    bets = np.array([[rng.randrange(4) for _ in range(street)] for _ in rows], np.int16)
    return Spots(game, street, Piles(*np.array(rows, np.uint64).T), bets)


STREETS = {
    "hold'em flop": (variants.ULTIMATE_HOLDEM, 1),
    "hold'em river": (variants.ULTIMATE_HOLDEM, 2),
    "up cards and a board": (variants.CASINO_HOLDEM.replace(dealer_up=2), 0),
    "up card": (variants.CARIBBEAN_STUD, 0),
    "three cards": (variants.THREE_CARD_POKER, 0),
    "four cards": (variants.FOUR_CARD_POKER, 0),
    "too few cards": (variants.MISSISSIPPI_STUD, 2),
    "short deck": (plain(variants.ULTIMATE_HOLDEM, "short deck trips", deck=SIXES_UP), 2),
    "low": (plain(variants.CARIBBEAN_STUD, "ace to five"), 0),
    "low, too few cards": (plain(variants.TEXAS_HOLDEM_BONUS, "deuce to seven", dealer_up=1), 0),
}
DRAWS = {
    "high": variants.JACKS_OR_BETTER,
    "kickers": variants.DOUBLE_DOUBLE_BONUS.replace(deck=pr.Deck("23456A")),
    "deuces wild": variants.DEUCES_WILD.replace(deck=pr.Deck("26789TJ")),
    "a joker": variants.JOKER_POKER.replace(deck=pr.Deck("9TJQKA", jokers=1)),
    "three cards": draw_game("three card", 3, "pair"),
    "short deck, two drawn": draw_game("short deck", 5, "pair", most=2, deck=SIXES_UP),
    "ace to five": draw_game("ace to five", 5, "eight low"),
    "deuce to seven": draw_game("deuce to seven", 5, "eight low"),
    "badugi": draw_game("badugi", 4, "badugi"),
}


@pytest.mark.parametrize("name", STREETS)
def test_each_condition_holds_exactly_when_its_words_do(name):
    spots = dealt(*STREETS[name], 20)
    reader, people = Reader(spots), seats(spots)
    for scale in scales(spots):
        for mark in scale.marks[:: 1 + len(scale.marks) // 15]:
            for reached, words in ((True, mark.reached), (False, mark.short)):
                holds_ = Condition(scale, mark, reached).holds(reader).tolist()
                assert holds_ == [seat.has(words) for seat in people], words


@pytest.mark.parametrize("name", DRAWS)
def test_each_hold_keeps_the_cards_that_its_words_name(name):
    spots = dealt(DRAWS[name], 0, 30)
    people, endings = seats(spots), list(holds._last_lines(spots))
    lines = list(holds._lines(spots))
    # Each shape by itself, and some of its many limits.
    lines = [line for n, line in enumerate(lines) if n % 7 == 0 or not LIMIT.search(line.words)]
    for number, line in enumerate(lines):
        rule = StreetRule((line, endings[number % len(endings)]))
        for seat, pick in zip(people, rule(spots), strict=True):
            assert agrees(seat, spots.choices[pick], seat.follow(rule.sentences())), (
                rule,
                seat.hole,
            )


def test_a_hold_does_not_depend_on_the_names_of_the_suits():
    def kept(spots, line):
        """Each held card's rank, and the ranks that share its suit in the hole."""
        return [
            sorted(
                (card // 4, [other // 4 for other in hole if other % 4 == card % 4])
                for place, card in enumerate(hole)
                if place not in spots.choices[pick].places
            )
            for hole, pick in zip(spots.hole.tolist(), line.picks(Reader(spots)), strict=True)
        ]

    first, second = (dealt(DRAWS["high"], 0, 200, suits) for suits in ((0, 1, 2, 3), (2, 3, 1, 0)))
    for line in holds._last_lines(first):
        assert kept(first, line) == kept(second, line)
