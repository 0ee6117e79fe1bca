"""A slow second reading of the rules, which knows a hand only by its events."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, pairwise

import pokerrules as pr
from pokerrules.poker import (
    FixedLimit,
    HandStarted,
    Posted,
    PotLimit,
    Raked,
    Returned,
    SpreadLimit,
    StreetStarted,
    UpDealt,
    Won,
)


def low_rank(card):
    return "A23456789TJQK".index(str(card)[0])


def suit(card):
    return "cdhs".index(str(card)[1])


def shares_of(chips, ways):
    """Dealt out one chip at a time."""
    return [len(range(way, chips, ways)) for way in range(ways)]


class Referee:
    def __init__(self, game, events, bomb_pot=False):
        self.game, self.bomb_pot = game, bomb_pot
        self.names = [street.name for street in game.streets]
        self.first = [street.betting for street in game.streets].index(True)
        self.up, self.boards, self.discarded = defaultdict(tuple), defaultdict(dict), []
        self.board, self.holes, self.folded = (), defaultdict(tuple), set()
        self.paid, self.won, self.posts = Counter(), Counter(), []
        self.returned, self.dead, self.raked = Counter(), 0, 0
        self.street, self.bets, self.moves = 0, Counter(), []
        for event in events:
            self.note(event)

    def note(self, event):
        match event:
            case HandStarted():
                self.start, self.stacks = event, list(event.stacks)
            case Posted(seat=seat, kind=kind, amount=amount):
                self.posts.append(event)
                self.stacks[seat] -= amount
                if kind.startswith("dead"):
                    self.dead += amount
                else:
                    self.paid[seat] += amount
                    self.bets[seat] += 0 if kind == "ante" else amount
            case pr.HoleDealt(seat=seat, cards=cards):
                self.holes[seat] += cards
                self.began_with = len(self.able())
            case UpDealt(seat=seat, cards=cards):
                self.holes[seat] += cards
                self.up[seat] += cards
                self.began_with = len(self.able())
            case pr.Discarded(seat=seat, cards=cards):
                self.holes[seat] = tuple(card for card in self.holes[seat] if card not in cards)
                self.discarded.append(seat)
            case StreetStarted(street=name):
                self.enter(name)
            case pr.BoardDealt(street=name, cards=cards, board=board):
                self.boards[board][name] = cards
                if not board:
                    self.board += cards
                    self.enter(name)
            case pr.Acted(seat=seat, action=action, amount=amount):
                self.stacks[seat] -= amount
                self.paid[seat] += amount
                self.bets[seat] += amount
                self.moves.append((seat, getattr(action, "amount", self.price())))
                self.folded |= {seat} if action == pr.Fold() else set()
            case Returned(seat=seat, amount=amount):
                self.returned[seat] += amount
                self.stacks[seat] += amount
            case Won(seat=seat, amount=amount):
                self.won[seat] += amount
                self.stacks[seat] += amount
            case Raked(amount=amount):
                self.raked += amount

    def enter(self, name):
        if name != self.names[self.street]:
            self.street, self.discarded = self.names.index(name), []
            if self.street > self.first:
                self.bets, self.moves = Counter(), []
        self.began_with = len(self.able())

    def to_discard(self):
        street = self.game.streets[self.street]
        due = [seat for seat in self.live() if seat not in self.discarded]
        return due[0] if due and (street.draw or street.discard) else None

    def bring_in(self):
        return self.game.blinds.bring_in if self.street == self.first else 0

    def opener(self):
        """Whose up cards open the street. Python's min and max take the first of equals."""
        rule = self.game.streets[self.street].opener
        rank = low_rank if rule in ("high card", "low hand") else lambda card: card.rank
        pick = min if rule.startswith("low") else max

        def showing(seat):
            if rule.endswith("card"):
                return pick((rank(card), suit(card)) for card in self.up[seat])
            counts = Counter(map(rank, self.up[seat]))
            ranks = sorted(counts, key=lambda each: (counts[each], each), reverse=True)
            return sorted(counts.values(), reverse=True), ranks

        return pick(self.live(), key=showing)

    def must_bring_in(self, seat):
        return bool(self.bring_in()) and not self.moves and seat == self.opener()

    def left_of(self, place):
        return sorted(self.start.seats, key=lambda seat: (seat <= place, seat))

    def live(self):
        return [seat for seat in self.left_of(self.start.button) if seat not in self.folded]

    def able(self):
        return [seat for seat in self.live() if self.stacks[seat]]

    def posted(self, kind):
        return {post.seat: post.amount for post in self.posts if post.kind == kind}

    def opening(self):
        if self.street > self.first or self.bring_in():
            return 0
        return self.game.blinds.big * (2 if self.posted("straddle") else 1)

    def price(self):
        return self.moves[-1][1] if self.moves else self.opening() or self.bring_in()

    def owed(self, seat):
        alone = self.able() == [seat]
        price = max(self.bets[other] for other in self.live()) if alone else self.price()
        return min(price - self.bets[seat], self.stacks[seat])

    def to_act(self):
        if self.moves:
            last = self.moves[-1][0]
        elif self.game.streets[self.street].opener != "position":
            last = self.opener() - 1
        elif self.street > self.first:
            last = self.start.button
        else:
            last = next(iter(self.posted("straddle")), self.start.big_blind_seat)
        answered = dict(self.moves)
        for seat in self.left_of(last):
            if seat in self.able() and answered.get(seat) != self.price():
                return seat if len(self.able()) > 1 or self.owed(seat) else None
        return None

    def raise_range(self, seat):
        price, all_in = self.price(), self.bets[seat] + self.stacks[seat]
        rivals = [self.bets[s] + self.stacks[s] for s in self.live() if s != seat]
        if all_in <= price or max(rivals) <= price:
            return None
        # The bring-in is no bet, so those who paid only that stand as if they had checked.
        moves = [(who, 0 if total == self.bring_in() else total) for who, total in self.moves]
        totals = sorted({self.opening(), *(total for _, total in moves)})
        grown = totals[-1] - dict(moves).get(seat, -(10**9))
        if isinstance(self.game.betting, FixedLimit):
            sizes = self.fixed_sizes(totals, grown)
        else:
            sizes = self.open_sizes(seat, totals, grown)
        return sizes and tuple(min(max(size, price + 1), all_in) for size in sizes)

    def fixed_sizes(self, totals, grown):
        limit = self.game.betting
        size = limit.big if self.game.streets[self.street].big_bet else limit.small
        full = totals[:1]
        for total in totals:
            full += [total] if 2 * (total - full[-1]) >= size else []
        uncapped = limit.max_raises is None or (limit.uncapped_heads_up and self.began_with == 2)
        capped = not uncapped and len([total for total in full if total]) >= 1 + limit.max_raises
        return None if capped or 2 * grown < size else (full[-1] + size,) * 2

    def open_sizes(self, seat, totals, grown):
        betting, blinds, price = self.game.betting, self.game.blinds, totals[-1]
        spread = isinstance(betting, SpreadLimit)
        least = betting.minimum if spread else max(blinds.big, self.opening())
        size = max([least] + [high - low for low, high in pairwise(totals)])
        most = betting.maximum if spread else 10**9
        if isinstance(betting, PotLimit):
            after_calling = self.nominal_pot() + self.price() - self.bets[seat]
            most = max(size, self.price() - price + after_calling)
        return None if grown < size else (price + size, price + most)

    def nominal_pot(self):
        if self.street > self.first or self.bring_in():
            return self.paid.total() + self.dead
        blinds = self.game.blinds
        in_blinds = sum(post.amount for post in self.posts if post.kind.endswith("blind"))
        dead_posts = sum(self.posted("dead post").values())
        return self.bets.total() - in_blinds + blinds.small + blinds.big + dead_posts

    def fair_shares(self):
        """Each layer of one chip goes, in exact fractions, to the best hands that reach it."""
        live = self.live()
        ranks = {s: pr.evaluate(self.holes[s] + self.board) if live[1:] else 1 for s in live}
        shares, back = Counter(), Counter()
        for level in range(max(self.paid.values(), default=0) + 1):
            payers = [seat for seat in self.start.seats if self.paid[seat] >= level]
            claims = [seat for seat in payers if seat in live]
            if level and (len(payers) == 1 or not claims):
                back.update(payers)
                continue
            best = [seat for seat in claims if ranks[seat] == max(ranks[s] for s in claims)]
            for seat in best:
                shares[seat] += Fraction(len(payers) if level else self.dead, len(best))
        return shares, back

    def whole_boards(self):
        """A later run takes the streets that it was not dealt from the first run."""
        count = self.game.boards
        streets = [
            self.boards[n % count] | self.boards[n] for n in range(len(self.boards) or count)
        ]
        return [sum((each.get(name, ()) for name in self.names), ()) for each in streets]

    def winnings(self):
        """What each seat wins, to the chip, and the rake."""
        live, rake = self.live(), self.game.rake
        paid = Counter({seat: self.paid[seat] - self.returned[seat] for seat in self.start.seats})
        won, below, raked = Counter(), 0, 0
        for level in sorted({paid[seat] for seat in live}):
            total = self.dead + sum(min(chips, level) for chips in paid.values())
            due = 0
            if rake and self.street > self.first:
                caps = [cap for most, cap in rake.caps if len(self.start.seats) <= most]
                cap = next(iter(caps), total if rake.cap is None else rake.cap)
                due = min(int(total * rake.percent / 100), cap)
            won += self.divided(total - below - due + raked, [s for s in live if paid[s] >= level])
            below, raked = total, due
        return won, raked

    def divided(self, chips, seats):
        if len(seats) == 1:
            return Counter({seats[0]: chips})
        won, boards, count = Counter(), self.whole_boards(), self.game.boards
        parts = [n for run in shares_of(chips, len(boards) // count) for n in shares_of(run, count)]
        for board, part in zip(boards, parts, strict=True):
            rules = [r for r in self.game.hands if any(r.rank(self.holes[s], board) for s in seats)]
            for rule, share in zip(rules, shares_of(part, len(rules)), strict=True):
                ranks = {seat: rule.rank(self.holes[seat], board) or 0 for seat in seats}
                best = [seat for seat in seats if ranks[seat] == max(ranks.values())]
                if self.game.blinds.bring_in and len(best) > 1:
                    best = self.by_suit(best, rule, board)
                won.update(dict(zip(best, shares_of(share, len(best)), strict=True)))
        return won

    def by_suit(self, seats, rule, board):
        def worth(card):
            if rule.ranking in (pr.Ranking.ACE_TO_FIVE, pr.Ranking.BADUGI):
                return low_rank(card), suit(card)
            sign = 1 if rule.ranking is pr.Ranking.DEUCE_TO_SEVEN else -1
            return sign * card.rank, sign * suit(card)

        def best_choice(seat):
            hole, alone = self.holes[seat], pr.HandRule(rule.ranking)
            size = {"badugi": 4, "four card": 4, "three card": 3}.get(
                str(rule.ranking).replace("-", " "), 5
            )
            return min(
                sorted(map(worth, alone.best(sorted(cards, key=worth))))
                for cards in combinations(hole + board, size)
                if rule.from_hole in (None, len(set(cards) & set(hole)))
                and alone.rank(cards) == rule.rank(hole, board)
            )

        return sorted(seats, key=best_choice)

    def deal_again(self):
        return self.game.deal(
            self.start.stacks,
            button=self.start.button,
            hole=dict(self.holes),
            board=self.board,
            small_blind=self.start.small_blind_seat is not None,
            straddle=bool(self.posted("straddle")),
            live_posts=self.posted("live post"),
            dead_posts=self.posted("dead post"),
        )
