"""Reads a printed strategy card as a person would: from its words, and one decision at a time."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

import pokerrules as pr
from pokerrules.cards.hand_rules import hand_order, misfit
from pokerrules.cards.phrases import threshold
from pokerrules.cards.rankings import HandOrder, hand_size, lowest_ranks

NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES += ["jack", "queen", "king", "ace"]
RANK = "(" + "|".join(NAMES) + ")(?:e?s)?"
ACE = 12
REPEATS = {(2, 1): "pair", (2, 2): "two pair", (3, 1): "three of a kind", (3, 2): "full house"}
LOW = ("ace to five", "deuce to seven", "badugi")


def streets_of(text):
    """The sentences under each heading of a printed card."""
    streets = {}
    for block in text.split("\n\n"):
        heading, *items = re.split(r"\n +\d+\. ", block)
        if items:
            streets[heading] = [" ".join(item.split()) for item in items]
    return streets


def ranks_of(cards):
    return [card // 4 for card in cards]


def repeats_in(cards):
    counts = [*sorted(Counter(ranks_of(cards)).values(), reverse=True), 1, 1]
    return "four of a kind" if counts[0] == 4 else REPEATS.get(tuple(counts[:2]), "high card")


@cache
def weakest_starting_with(ranking, name):
    rule, size = pr.HandRule(ranking), hand_size(ranking)
    first = ["23456789TJQKA".index(symbol) for symbol in name.split("-")]
    ace_low = str(ranking) in ("ace to five", "badugi")
    faces = range(4 if "short" in str(ranking) else 0, 13)
    lower = [r for r in faces if (r + ace_low) % 13 < (first[-1] + ace_low) % 13]
    hands = (first + list(rest) for rest in combinations(lower, size - len(first)))
    found = (rule.rank([4 * r + place % 4 for place, r in enumerate(hand)]) for hand in hands)
    return min(rank for rank in found if rank.category is pr.Category.HIGH_CARD)


class Seat:
    def __init__(self, game, hole, board, dealer, bets):
        self.game, self.hole, self.board, self.dealer, self.bets = game, hole, board, dealer, bets
        self.ranking, self.size = game.hand.ranking, hand_size(game.hand.ranking)
        self.ranks, self.up = ranks_of(hole + board), max(ranks_of(dealer), default=None)
        wild = (game.hand.wild or "").replace("joker", "Jk").split()
        self.wilds = {c for c in hole if {str(pr.Card(c)), str(pr.Card(c))[0]} & set(wild)}
        self.naturals = [card for card in hole if card not in self.wilds]
        self.can_rank = misfit(game.hand, len(hole), len(board)) is None
        lowest = 4 if "short" in str(self.ranking) else 0
        self.straights = [set(range(low, low + self.size)) for low in range(lowest, 14 - self.size)]
        self.straights.append({ACE, *range(lowest, lowest + self.size - 1)})

    def follow(self, sentences):
        """The choice in words, or in a draw the cards to hold."""
        for sentence in sentences:
            words = re.sub("^(Otherwise|Always) ", "", sentence).rstrip(".")
            words = words[0].lower() + words[1:]
            if found := re.fullmatch(r"with (no|\d) wild cards?, (.+)", words):
                if int(found[1].replace("no", "0")) != len(self.wilds):
                    continue
                words = re.sub("^hold (it|them) and", "hold", found[2])
            choice, _, conditions = words.removesuffix(" that is not wild").partition(" with ")
            if choice.startswith("hold "):
                if holds := self.holds(words.removeprefix("hold ")):
                    return [hold | self.wilds for hold in self.preferred(holds)]
            elif all(map(self.has, filter(None, re.split(", and |, ", conditions)))):
                kept = {"stand pat": set(self.hole), "discard everything": self.wilds}
                return kept.get(choice, choice)
        raise AssertionError("no line fits")

    def has(self, words):
        if re.search(r"\w-\ws\b| with ", words):  # a line of the paytable
            return pr.house.Qualifier(words).is_met(self.game.hand.rank(self.hole, self.board))
        if found := re.fullmatch(r"your highest and lowest cards (.+) (\d) ranks apart", words):
            return (max(self.ranks) - min(self.ranks) >= int(found[2])) == (found[1] == "at least")
        if found := re.fullmatch(r"(at least|less than) (\d+)x bet so far", words):
            return (sum(self.bets) >= int(found[2])) == (found[1] == "at least")
        if found := re.fullmatch(f"an up card (of|below) {RANK}( or higher)?", words):
            return (self.up >= NAMES.index(found[2])) == (found[1] == "of")
        found = re.fullmatch(r"(less than )?(?:an? )?(.+?)( or better)?( on the board)?", words)
        if found[1] or found[3]:
            return (self.board_reaches if found[4] else self.reaches)(found[2]) == bool(found[3])
        if found := re.fullmatch(r"(at least|fewer than) (\d+) (.+)", words):
            return (self.count(found[3]) >= int(found[2])) == (found[1] == "at least")
        article, thing = words.split(" ", 1)
        return bool(self.count(thing)) == {"a": True, "an": True, "no": False}[article]

    def reaches(self, hand):
        if self.can_rank:
            return self.game.hand.rank(self.hole, self.board) >= self.least(hand)
        made = threshold(HandOrder(pr.Ranking.HIGH), repeats_in(self.hole + self.board)).rank
        if repeats_in(self.hole + self.board) == "pair":
            made = threshold(
                HandOrder(pr.Ranking.HIGH), f"pair of {'23456789TJQKA'[max(self.pairs())]}s"
            ).rank
        return made >= threshold(HandOrder(pr.Ranking.HIGH), hand).rank

    def least(self, hand):
        if re.fullmatch(r"\w(-\w)+", hand):
            return weakest_starting_with(self.ranking, hand)
        return threshold(hand_order(self.game.hand), hand).rank

    def place_of(self, category):
        return list(map(str, lowest_ranks(HandOrder(self.ranking)))).index(str(category))

    def board_category(self):
        if len(self.board) < self.size:
            return repeats_in(self.board)
        return pr.HandRule(self.ranking).rank(self.board).category

    def board_reaches(self, category):
        return self.place_of(self.board_category()) >= self.place_of(category)

    def pairs(self):
        return [rank for rank in set(self.ranks) if self.ranks.count(rank) > 1]

    def count(self, thing):
        thing = re.sub(r"\b(card|ace|overcard|out)s\b", r"\1", thing)
        hole, board = ranks_of(self.hole), ranks_of(self.board)
        piles = {"": hole, "hole ": hole, "board ": board, "hole or board ": self.ranks}
        found = re.fullmatch(f"(.*?)(?:card of {RANK} or higher|ace)", thing)
        if found and found[1] in piles:
            return sum(rank >= NAMES.index(found[2] or "ace") for rank in piles[found[1]])
        if found := re.fullmatch(f"pocket pair(?: of {RANK} or higher)?", thing):
            return any(hole.count(r) > 1 and r >= NAMES.index(found[1] or "two") for r in hole)
        if found := re.fullmatch(
            rf"(\d)-card flush draw(?: using an? {RANK}.* from the hole)?", thing
        ):
            suits = [card % 4 for card in self.hole + self.board]
            length, rank = max((suits.count(card % 4), card // 4) for card in self.hole)
            return length >= int(found[1]) and rank >= NAMES.index(found[2] or "two")
        return {
            "pair": lambda: len(self.pairs()),
            "hidden pair": self.hidden_pair,
            "overcard": lambda: sum(rank > max(board) for rank in hole),
            "board card above your highest hole card": lambda: sum(r > max(hole) for r in board),
            "board card above your lowest hole card": lambda: sum(r > min(hole) for r in board),
            "card to a straight": self.to_a_straight,
            "open-ended straight draw": self.open_ended,
            "dealer out": self.outs,
            "hole card of the up card's rank": lambda: hole.count(self.up),
            "hole card above the up card": lambda: sum(rank > self.up for rank in hole),
            "pair as high as the up card": lambda: any(rank >= self.up for rank in self.pairs()),
            "pair above the up card": lambda: any(rank > self.up for rank in self.pairs()),
        }[thing]()

    def hidden_pair(self):
        own = repeats_in(self.hole + self.board)
        if self.can_rank:
            own = self.game.hand.rank(self.hole, self.board).category
        return self.place_of(own) > self.place_of(self.board_category())

    def to_a_straight(self, *more):
        return max(len(straight & {*self.ranks, *more}) for straight in self.straights)

    def open_ended(self):
        fillers = [r for r in set(ranks_of(self.game.deck)) if self.to_a_straight(r) == self.size]
        return self.to_a_straight() < self.size and len(fillers) > 1

    def outs(self):
        rule, seen = self.game.hand, self.hole + self.board + self.dealer
        unseen = [card for card in self.game.deck if card not in seen]
        own = rule.rank(self.hole, self.board)
        return sum(rule.rank([*self.dealer, card], self.board) > own for card in unseen)

    def height(self, rank):
        return (rank + 1) % 13 if str(self.ranking) in ("ace to five", "badugi") else rank

    def holds(self, words):
        if found := re.fullmatch(r"any wild cards, and your \w+ others up to (\d) in all", words):
            return list(combinations(self.naturals, max(int(found[1]) - len(self.wilds), 0)))
        shape, _, limit = words.partition(", ")
        if found := re.fullmatch(r"your (\d )?(?:highest|lowest) cards?", shape):
            return list(combinations(self.hole, int(found[1] or 1)))
        named = {
            "one card": 1,
            "a pair": 2,
            "three of a kind": 3,
            "four of a kind": 4,
            "two pair": 4,
        }
        size = named.get(shape) or int(shape[0])
        holds = combinations(self.naturals, size)
        return [h for h in holds if self.is_a(h, shape.lstrip("12345 ")) and self.within(h, limit)]

    def is_a(self, hold, shape):
        ranks, suits = sorted(ranks_of(hold)), {card % 4 for card in hold}
        unpaired, suited = len(set(ranks)) == len(hold), len(suits) == 1
        straight = unpaired and any(each.issuperset(ranks) for each in self.straights)
        in_a_row = ranks == list(range(ranks[0], ranks[0] + len(hold))) and ACE not in ranks
        one_gap = unpaired and ranks[-1] - ranks[0] + 1 - len(hold) <= 1 and ACE not in ranks
        return {
            **dict.fromkeys(("a pair", "three of a kind", "four of a kind"), len(set(ranks)) == 1),
            "one card": True,
            "two pair": repeats_in(hold) == "two pair",
            "cards to a flush": suited,
            "cards to a straight": straight,
            "cards to a straight flush": straight and suited,
            "cards to a royal flush": suited and ranks[0] >= NAMES.index("ten"),
            "cards in a row without an ace": in_a_row,
            "suited cards in a row without an ace": in_a_row and suited,
            "cards with at most one gap and no ace": one_gap,
            "suited cards with at most one gap and no ace": one_gap and suited,
            "unpaired cards": unpaired,
            "unpaired cards of different suits": unpaired and len(suits) == len(hold),
        }[shape]

    def within(self, hold, limit):
        if not limit:
            return True
        found = re.fullmatch(f"(each |the highest )?(?:an )?{RANK}( or higher| or lower)?", limit)
        heights, bound = list(map(self.height, ranks_of(hold))), self.height(NAMES.index(found[2]))
        if limit == "twos" or found[3] == " or lower":
            return max(heights) <= bound
        return (max if found[1] == "the highest " else min)(heights) >= bound

    def preferred(self, holds):
        """All the holds that the card leaves to the player. They differ only by equal suits."""

        def suit_of(card):
            cards = [self.height(each // 4) for each in self.naturals if each % 4 == card % 4]
            return len(cards), sorted(cards, reverse=True)

        def merit(hold):
            cards = sorted(((self.height(card // 4), suit_of(card)) for card in hold), reverse=True)
            sign = -1 if str(self.ranking) in LOW else 1
            return [sign * height for height, _ in cards], [suit for _, suit in cards]

        best = max(map(merit, holds))
        return [set(hold) for hold in holds if merit(hold) == best]


def seats(spots):
    piles = (each.tolist() for each in (spots.hole, spots.board, spots.dealer, spots.bets))
    return [Seat(spots.game, *row) for row in zip(*piles, strict=True)]


def agrees(seat, choice, reading):
    """Whether the choice that a rule picked is what its words told the seat."""
    if not isinstance(choice, pr.Discard):
        return str(choice) == reading
    held = {card for place, card in enumerate(seat.hole) if place not in choice.places}
    return held in reading if isinstance(reading, list) else held == reading
