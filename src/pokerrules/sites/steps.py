"""Turning a transcript into the steps of a replay, and adding up the chips that its lines move."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from pokerrules.cards.shuffle import Cards
from pokerrules.errors import FormatError, quoted
from pokerrules.phh.amounts import from_chips, to_chips
from pokerrules.phh.steps import Step
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.lineup import Lineup
from pokerrules.sites.transcripts import Entry, Transcript


class Play:
    """A hand's steps. They are only what the text says: the engine judges them later."""

    def __init__(
        self, text: Transcript, seats: Sequence[int], game: PokerGame, lineup: Lineup, unit: Decimal
    ) -> None:
        self.unit = unit
        self.steps: list[Step] = []
        self.left = [stack or 0 for stack in lineup.stacks]  # before any pot is paid
        self.boards: list[Cards] = [()]  # by run
        self._layout = layout_of(game)
        self._bets = [0] * len(seats)
        self._paid = [0] * len(seats)  # in the whole hand, without dead money
        self._live = set(range(len(seats)))
        self._forfeits: dict[int, Entry] = {}
        self._tabled: dict[int, Entry] = {}
        for post in lineup.posts:
            chips = min(post.amount, self.left[post.seat])
            self.left[post.seat] -= chips
            if post.kind not in ("dead ante", "dead post"):
                self._paid[post.seat] += chips
            if post.kind not in ("ante", "dead ante", "dead post"):
                self._bets[post.seat] += chips
        self._deal_holes(text, seats)
        self._expose(text)
        for entry in text.play:
            if entry.verb == "board":
                self._deal_board(entry)
            else:
                self._take(seats.index(entry.who), entry)
        if text.board and sorted(text.board) != sorted(self.boards[0]):
            raise FormatError("the board in its summary is not the one that was dealt")
        if len(self._live) > 1 and text.total is not None:
            self._show_down()

    def uncalled(self) -> list[int]:
        """By player, the chips that nobody matched, according to the bets alone."""
        matched = min(sorted(self._paid)[-2], max((self._paid[p] for p in self._live), default=0))
        return [max(chips - matched, 0) for chips in self._paid]

    def _add(self, text: str, verb: str, player: int, cards: Cards = (), size: int = 0) -> None:
        self.steps.append(Step(len(self.steps) + 1, text, verb, player, Decimal(0), cards, size))

    def _deal_holes(self, text: Transcript, seats: Sequence[int]) -> None:
        """A player's cards may be named anywhere, even after a fold or a muck."""
        holes: dict[int, Entry] = {}
        for entry in text.play:
            if entry.cards and entry.verb != "board":
                cards = holes.get(entry.who, entry).cards + entry.cards
                holes[entry.who] = entry._replace(cards=tuple(dict.fromkeys(cards)))
        size = self._layout.dealt
        for player, seat in enumerate(seats):
            named = holes.get(seat) or Entry("*** HOLE CARDS ***", "dealt", seat)
            self._add(named.text, "dh", player, named.cards, max(size, len(named.cards)))

    def _expose(self, text: Transcript) -> None:
        """Deals Courchevel's first card, which the text may not name until the flop or summary."""
        if size := self._layout.board[0]:
            board = next((entry.cards for entry in text.play if entry.verb == "board"), text.board)
            self.boards[0] = board[:size]
            self._add("*** HOLE CARDS ***", "db", -1, board[:size], size)

    def _deal_board(self, entry: Entry) -> None:
        run, cards, sizes = entry.who, entry.cards, self._layout.board
        if len(cards) == sizes[0]:
            return
        shared = max(size for size in (0, *sizes) if size < len(cards))
        if run == len(self.boards):
            self.boards.append(self.boards[0][:shared])
        # GGPoker may list the earlier cards in another order.
        earlier = self.boards[-1]
        fresh = tuple([card for card in cards if card not in earlier])
        if (run, shared, len(fresh)) != (len(self.boards) - 1, len(earlier), len(cards) - shared):
            raise FormatError(f"{quoted(entry.text, 80)} does not follow from the board so far")
        self.boards[run] += fresh
        self._bets = [0] * len(self._bets)
        self._add(entry.text, "db", -1, fresh, len(fresh))

    def _take(self, player: int, entry: Entry) -> None:
        verb = entry.verb
        if verb == "folds" and self._has_no_turn(player):
            self._forfeits[player] = entry
        elif verb == "folds":
            self._live.discard(player)
            self._add(entry.text, "f", player)
        elif verb in ("checks", "calls", "bets", "raises"):
            self._bet(player, entry)
        elif verb == "returned":
            self.left[player] += to_chips(entry.amount, self.unit)
        elif verb in ("shows", "mucks"):
            self._tabled.setdefault(player, entry)
            if verb == "shows" and len(entry.cards) == self._layout.dealt:
                self._tabled[player] = entry

    def _bet(self, player: int, entry: Entry) -> None:
        chips = to_chips(entry.amount, self.unit)
        if entry.verb == "raises":
            chips -= self._bets[player]
        self._bets[player] += chips
        self._paid[player] += chips
        self.left[player] -= chips
        if entry.verb in ("checks", "calls"):
            self._add(entry.text, "cc", player)
        else:
            total = from_chips(self._bets[player], self.unit)
            self.steps.append(Step(len(self.steps) + 1, entry.text, "cbr", player, total))

    def _has_no_turn(self, player: int) -> bool:
        """Whether the player is all in, or owes nothing and has nobody left to bet against.

        PokerStars folds such a hand if its player is away. Our engine gives it no turn, so it is
        mucked at the showdown instead, and the chips go to the same players.
        """
        others = self._live - {player}
        return bool(others) and (
            not self.left[player]
            or all(not self.left[p] and self._bets[p] <= self._bets[player] for p in others)
        )

    def _show_down(self) -> None:
        sizes = self._layout.board
        if len(self._live - self._forfeits.keys()) == 1:  # the site dealt no more cards
            for before, size in pairwise(sizes):
                if size > len(self.boards[0]):
                    self._add("*** SUMMARY ***", "db", -1, (), size - before)
        for player, entry in (self._tabled | self._forfeits).items():
            if player not in self._live:
                continue
            if entry.verb == "shows" and len(entry.cards) == self._layout.dealt:
                self._add(entry.text, "sm", player, entry.cards, len(entry.cards))
            else:  # part of a hand cannot win
                self._add(entry.text, "muck", player)
