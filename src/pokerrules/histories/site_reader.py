"""Reading PokerStars and GGPoker histories: finding the hands, and making a script of each.

A site's text leaves things out, such as the size of a chip or who had a blind. So a hand may have
several readings, and the one that pays what the site paid is taken.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from enum import IntEnum
from itertools import chain, islice, pairwise
from math import gcd
from typing import Any, NamedTuple

from msgspec import structs

from pokerrules.cards.shuffle import Cards
from pokerrules.errors import FormatError, PokerError, RulesError, plain_spaces, quoted
from pokerrules.histories.amounts import CENT, from_chips, read_unit, to_chips, unit_of
from pokerrules.histories.records import (
    Record,
    Section,
    Unfinished,
    cut,
    read_file,
    top_and_hands,
    whole_file,
)
from pokerrules.histories.replay import Script, Start, Step, reseat
from pokerrules.histories.results import Result, differences, rake_by_pot
from pokerrules.histories.site_blinds import possible_openings
from pokerrules.histories.site_lines import (
    SYMBOLS,
    Entry,
    Header,
    Transcript,
    read_header,
    read_title,
    read_transcript,
)
from pokerrules.play.actions import CALL
from pokerrules.play.events import Acted
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import Lineup

# Text that is pasted from a web page has no-break spaces, here in UTF-8 or Windows-1252.
_SPACE = rb"(?: [ ] | \xc2?\xa0 )"
_STARTS = re.compile(
    rb"""^ [ \t]*+ (?:
        Poker (?: Stars [^\n\#:]{0,30}? )? \ (?: Hand | Game ) \ \# (?P<number> [\w-]{1,40}+ )
      | (?P<other>  # the first line of another site's hand
            (?: [A-Z0-9][\w.]*+ \  ){0,3} (?: Hand | Game | GAME | Stage ) \ \# [\w-]++
            [^\n]{0,200} \d{4} [/-] \d\d
          | Winamax\ Poker\ - | \*{5} [^\n]{0,20} Hand\ History
        )
      | Table\ ' [^\n]{0,200} \ is\ the\ button [ \t]*+ $
    )""".replace(rb"\ ", _SPACE).replace(rb"[ \t]", rb"[ \t\xc2\xa0]"),
    re.VERBOSE | re.MULTILINE,
)
_TOML_FIELD = re.compile(rb"^[ \t]*+[\w.-]++[ \t]*+=", re.MULTILINE)
_OTHER_SITE = "foreign"  # the name of a hand from another site


def loads(text: str | bytes, *, unit: int | str | Decimal | None = None) -> list[Record]:
    """The hands in the text of a PokerStars or GGPoker history, in order.

    Each is a :class:`pokerrules.phh.Record`, named by its hand number. A faulty or unsupported hand
    is listed like any other, and its ``check()`` says what is wrong.

    :param unit: what a chip is worth. Without it, that is 0.01 for money, and 1 for tournament
        chips and play money unless they are written with decimals. It is larger if a split pot
        shows that the table had only larger chips.
    :raises FormatError: if the text is not blank, and holds no hand of either site.
    :raises LimitError: if it has over 256 MiB or two million hands.
    """
    reader = _SiteReader(None if unit is None else read_unit(unit))
    return [Record(section, reader) for section in _split(text)]


def load(path: str | os.PathLike[str], *, unit: int | str | Decimal | None = None) -> list[Record]:
    """The hands in a PokerStars or GGPoker history file. See :func:`loads`."""
    return loads(read_file(path), unit=unit)


def has_site_hands(data: bytes) -> bool:
    """Whether a file is a site's history, and not PHH. Only its top is read.

    What comes first decides, since PHH may quote a site's hand, and a player may be ``actions=1``.
    """
    top = whole_file(data[: 2**16]).data
    start, field = _STARTS.search(top), _TOML_FIELD.search(top)
    return start is not None and (field is None or start.start() < field.start())


def _split(history: str | bytes) -> list[Section]:
    """A section for each hand in a file. A banner above a hand goes with the hand before it."""
    whole = whole_file(history)
    _, hands = top_and_hands(cut(whole, _starts(whole.data)))
    is_foreign = all(hand.name == _OTHER_SITE for hand in hands)
    if is_foreign and (top := (hands[0] if hands else whole).data.lstrip()):
        first_line = top[:1000].partition(b"\n")[0].decode(errors="replace")
        raise FormatError(_from_another_site(first_line.rstrip()))
    return hands


def _starts(data: bytes) -> Iterator[tuple[str, int]]:
    """Each hand's number and place. One whose first line is damaged is found by its second."""
    has_table = True
    for start in _STARTS.finditer(data):
        name = _OTHER_SITE if start["other"] else (start["number"] or b"").decode()
        if name or has_table:
            yield name or "unnumbered", start.start()
        has_table = not name


def _from_another_site(first_line: str) -> str:
    return (
        f"it begins {quoted(first_line, 60)}, so it is from another site or in another language; "
        "only histories in English from PokerStars or GGPoker are read"
    )


class _SiteReader(NamedTuple):
    unit: Decimal | None  # as the caller gave it

    def read(self, section: Section) -> _SiteScript:
        header, lines = _header_and_lines(section)
        read_title(header.title, header.tournament is not None)  # other games have other lines
        return _read_script(header, read_transcript(lines, section.line + 1), self.unit)

    def fields(self, section: Section) -> dict[str, Any]:
        header, lines = _header_and_lines(section)
        text = read_transcript(lines, section.line + 1)
        name = section.name or ""
        is_number = name.isdigit() and len(name) <= 18  # TOML's integers have 64 bits
        fields: dict[str, Any] = {"hand": int(name) if is_number else name}
        fields |= _setting_fields(header, text)
        with suppress(PokerError):  # a hand that cannot be played still has its players
            read_title(header.title, header.tournament is not None)
            fields |= _result_fields(_read_script(header, text, self.unit))
        return {key: value for key, value in fields.items() if value is not None}


def _header_and_lines(section: Section) -> tuple[Header, list[str]]:
    """The other lines have no spaces around them. The last is empty if the text ends a line."""
    first, *rest = [line.strip(" \t") for line in plain_spaces(section.text()).split("\n")]
    if section.name == _OTHER_SITE:
        raise RulesError(_from_another_site(first))
    try:
        return read_header(first), rest
    except FormatError:
        if rest:
            raise
        raise Unfinished("it stops in its first line") from None


def _setting_fields(header: Header, text: Transcript) -> dict[str, Any]:
    """Where and when the hand was played, and by whom, under PHH's names where it has them."""
    seats = text.players(header.tournament is not None)
    return {
        "venue": header.site,
        "table": text.table or None,
        "year": header.at.year,
        "month": header.at.month,
        "day": header.at.day,
        "time": header.at.time(),
        "time_zone_abbreviation": header.time_zone,
        "currency": header.currency,
        "currency_symbol": SYMBOLS.get(header.currency or ""),
        "seat_count": text.seat_count or None,
        "seats": seats,
        "players": [text.seats[seat].name for seat in seats],
        "starting_stacks": [text.seats[seat].stack for seat in seats],
        "_title": header.title,
        "_tournament": header.tournament,
        "_cap": header.cap,
    }


def _result_fields(script: _SiteScript) -> dict[str, Any]:
    text, unit = script.text, script.unit
    if text.total is None:
        return {}
    # At a capped table, only part of a stack is in play.
    starts = zip(script.seats, script.lineup.stacks, script.finishing, strict=True)
    finishing = [
        to_chips(text.seats[seat].stack, unit) - (in_play or 0) + chips
        for seat, in_play, chips in starts
    ]
    cash_outs = script.cash_outs()
    return {
        "finishing_stacks": [from_chips(chips, unit) for chips in finishing],
        "winnings": [from_chips(chips, unit) for chips in script.won],
        "_fees": text.fees,
        "_cash_outs": [from_chips(chips, unit) for chips in cash_outs] if any(cash_outs) else None,
    }


class _Fit(IntEnum):
    """How well a reading of a hand agrees with its text."""

    NONE = 0
    RESULT = 1  # it plays to the end, and pays what the site paid
    EVERY_CALL = 2  # and each call is for the amount that its line gives


def _read_script(header: Header, text: Transcript, unit: Decimal | None) -> _SiteScript:
    """Where the text can be read in several ways, this is the first of those that fit it best.

    A line that was not understood is blamed, unless the hand pays what the site paid without it.
    """
    if text.is_cancelled:
        raise Unfinished("the site cancelled it")
    if text.has_house_money:
        raise RulesError("a pot that the site adds money to is not supported")
    try:
        readings = _readings(header, text, unit)
        best, *second = islice(readings, 2)
        if not second and not text.unknown:
            return best
        best_fit = _Fit.NONE
        for script in chain([best], second, readings):
            if (fit := script.fit()) > best_fit:
                best, best_fit = script, fit
            if fit is _Fit.EVERY_CALL:
                break
        if best_fit or not text.unknown:
            return best
    except FormatError:
        if not text.unknown:
            raise
    raise FormatError(f"{text.unknown}: this line is not understood")


def _readings(header: Header, text: Transcript, unit: Decimal | None) -> Iterator[_SiteScript]:
    if not text.is_dealt and text.total is None:
        raise Unfinished("it stops before the cards are dealt")
    if not text.button:
        raise FormatError("no line says which seat is the button")
    seats = text.players(header.tournament is not None)
    if len(seats) < 2:
        raise FormatError("it lists fewer than two players")
    try:
        for chip in [unit] if unit else _possible_units(header, text):
            for game, lineup in possible_openings(header, text, seats, chip):
                yield _SiteScript(text, seats, chip, game, lineup)
    except RulesError as error:
        raise FormatError(f"it describes an impossible hand: {error}") from None


def _possible_units(header: Header, text: Transcript) -> list[Decimal]:
    """A cent or one chip. A split pot may show that the table had only larger chips, such as $5."""
    amounts = [*text.amounts(), *header.stakes, header.cap or Decimal(0)]
    usual = unit_of([*amounts, *[CENT] * bool(header.currency)])
    if sum(entry.verb == "collected" for entry in text.play) < 2:
        return [usual]
    largest = gcd(*(to_chips(amount, usual) for amount in amounts))
    return [usual, from_chips(largest, usual)] if largest > 1 else [usual]


class _SiteScript(Script):
    """Its lists are in the order of the players, and its amounts are chips."""

    def __init__(
        self, text: Transcript, seats: list[int], unit: Decimal, game: PokerGame, lineup: Lineup
    ) -> None:
        self.text, self.seats, self.unit, self.game = text, seats, unit, game
        moves = _Moves(text, seats, game, lineup, unit)
        runs = len(moves.boards)
        self.lineup = (
            structs.replace(lineup, runs=(runs,) * len(self.seats)) if runs > 1 else lineup
        )
        self.steps = moves.steps
        self.fees = self._chips(text.fees.values())
        # PokerStars keeps the share of a player who cashed out, and names it only in the summary.
        collected, self.cashed_out = text.by_seat("collected"), text.by_seat("cashed out")
        self.won = [
            self._chips((seat in self.cashed_out and text.won(seat)) or collected[seat])
            for seat in self.seats
        ]
        self.finishing = [left + won for left, won in zip(moves.left, self.won, strict=True)]
        self.pot = self._chips([text.total or Decimal(0)])
        if not text.by_seat("returned"):
            self._return_uncalled(
                moves.uncalled(), sum(filter(None, lineup.stacks)) - sum(moves.left)
            )

    def _return_uncalled(self, uncalled: list[int], staked: int) -> None:
        """PokerStars had no line for an uncalled bet before 2008. Some logs leave it in the pot."""
        for player, chips in enumerate(uncalled):
            if self.pot == staked and self.won[player] >= chips:
                self.won[player] -= chips
                self.pot -= chips
            else:
                self.finishing[player] += chips

    def fit(self) -> _Fit:
        try:
            hand = self.play(original_seats=False)
            if not hand.is_over or differences(hand, self.result(), self.unit):
                return _Fit.NONE
        except PokerError:
            return _Fit.NONE
        ours = [each.amount for each in hand.events if type(each) is Acted and each.action == CALL]
        theirs = [self._chips([each.amount]) for each in self.text.play if each.verb == "calls"]
        return _Fit.EVERY_CALL if ours == theirs else _Fit.RESULT

    def _chips(self, amounts: Iterable[Decimal]) -> int:
        return sum([to_chips(amount, self.unit) for amount in amounts])

    def cash_outs(self) -> list[int]:
        """What each player gained or lost by cashing out, on top of any share of the pot."""
        text, chips = self.text, self._chips
        received, paid, collected = map(text.by_seat, ("Receives", "Pays", "collected"))
        return [
            chips(received[seat] + collected[seat] + self.cashed_out.get(seat, []))
            - chips(paid[seat])
            - won
            for seat, won in zip(self.seats, self.won, strict=True)
        ]

    def start(self) -> Start:
        return Start(self.game, self.lineup, (self.fees,) if self.fees else (), not self.fees)

    def rake_by_pot(self, hand: Hand) -> Sequence[int]:
        if not (self.fees and hand.is_over and len(hand.pots) > 1):
            return self.start().rake
        listed = [to_chips(pot, self.unit) for pot in self.text.pots]
        return rake_by_pot(hand, self.fees, listed, self.won)

    def at_original_seats(self, lineup: Lineup) -> Lineup:
        button = self.text.button or 0
        moves = {player: seat - 1 for player, seat in enumerate(self.seats)}
        size = max(self.text.seat_count, button, *self.seats)
        return reseat(lineup, moves, size, button - 1)

    def result(self) -> Result:
        if self.text.total is None or self._stops_in_the_summary():
            raise Unfinished("it stops before its result is complete")
        names = [self.text.seats[seat].name for seat in self.seats]
        stacks = [from_chips(chips, self.unit) for chips in self.finishing]
        return Result(stacks, "with {} at the site", pot=self.pot, names=names)

    def _stops_in_the_summary(self) -> bool:
        """Whether the result does not add up, and the text was cut where the rest would be."""
        text = self.text
        may_be_cut = text.stops_at_total or any(not text.outcomes.get(s) for s in self.cashed_out)
        return may_be_cut and sum(self.won) + self.fees != self.pot


class _Moves:
    """A hand's steps, and the chips that its lines move. The engine judges them later."""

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
