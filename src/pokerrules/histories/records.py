"""The hands of a history file, in any format: cutting them apart, and judging each of them.

A file is cut into sections before any of it is decoded or parsed, so that a broken hand spoils only
itself. A :class:`Record` holds one section and the reader of its format. The reader parses the
section into a script, which ``replay.py`` plays and ``results.py`` compares with what was recorded.
"""

from __future__ import annotations

import os
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple, Protocol

from pokerrules.checks import instance, wrong_type
from pokerrules.errors import FormatError, IllegalAction, LimitError, PokerError, RulesError, quoted
from pokerrules.histories.replay import Script
from pokerrules.histories.results import differences
from pokerrules.play.actions import Action
from pokerrules.play.card_sources import BOARD
from pokerrules.play.state import engine_of, public_of
from pokerrules.poker.engine import HandEngine, PublicHand
from pokerrules.poker.hand import Hand, HandView
from pokerrules.storage.disk import as_path, decode

MAX_FILE = 256 * 2**20
MAX_HAND = 2**20
MAX_HANDS = 2_000_000  # real hands never reach this, but empty ones could exhaust memory
_NOT_ASCII = bytes(range(128, 256))


@dataclass(frozen=True)
class Verdict:
    """What :meth:`Record.check` found.

    :ivar status: one of these:

        - ``"finished"``: it plays to the end, and any result that it records is right.
        - ``"mismatch"``: the result differs from its ``finishing_stacks`` or ``winnings``.
        - ``"unfinished"``: it stops before the hand ends.
        - ``"undecided"``: its showdown needs a card that it does not give.
        - ``"illegal"``: an action breaks a rule.
        - ``"unsupported"``: its game is not one that the format's reader knows.
        - ``"unreadable"``: it is malformed, impossible, too large or too new.
    :ivar reason: one line that names the hand and the cause; empty for a finished hand.
    :ivar hand: the replayed hand. None if the record is illegal, unsupported or unreadable, and for
        some hands that a poker site cancelled or left cut short.
    """

    status: Literal[
        "finished", "mismatch", "unfinished", "undecided", "illegal", "unsupported", "unreadable"
    ]
    reason: str
    hand: Hand | None


@dataclass(frozen=True, repr=False)
class Record:
    """One hand of a history, made by :func:`load` or :func:`loads`.

    A record is parsed only when it is used, so a faulty hand raises from its own methods and
    properties, and does not affect the others. Each message begins with the hand's name and line.
    """

    _section: Section
    _reader: Reader

    @property
    def name(self) -> str:
        """The name in its TOML header, such as ``"17"``; ``"1"`` for a file of one hand."""
        return "1" if self._section.name is None else self._section.name

    @property
    def line(self) -> int:
        """Where it begins in the file, from 1."""
        return self._section.line

    @property
    def fields(self) -> dict[str, Any]:
        """A fresh copy of all its fields, such as ``players``. Fractions are Decimals."""
        with self._named():
            return self._reader.fields(self._section)

    @cached_property
    def unit(self) -> Decimal:
        """What one chip of the replayed hand is worth. See ``unit`` in :func:`loads`."""
        with self._named():
            return self._script().unit

    def replay(self, *, original_seats: bool = False) -> Hand:
        """Play the record through the engine, as far as it goes.

        Seat 0 is ``p1``, and chips are multiples of :attr:`unit`. An unknown stack reads as None.
        If the record stops early, or its showdown needs an unknown card, the hand is not over.

        :param original_seats: seat the players by the ``seats`` field instead, whose 1 is seat 0.
            This restores the empty seats and the button of a hand that :func:`dumps` wrote.
        :raises IllegalAction: if an action breaks a rule. The message names both.
        :raises RulesError: if its game is not supported.
        :raises FormatError: if the record is malformed, impossible or too new.
        """
        instance("original_seats", original_seats, bool)
        with self._named():
            return _play(self._script(), original_seats)

    def steps(self, *, original_seats: bool = False) -> Iterator[tuple[HandView, Action]]:
        """Each decision in order: the view of the seat to act, and the action that it took.

        A view has its seat's cards if the record names them anywhere, even at the showdown. The
        argument and the errors are those of :meth:`replay`, and any error comes before a step.
        """
        return _decisions(self.replay(original_seats=original_seats))

    def check(self) -> Verdict:
        """Replay the record and say how that went. No fault of the record is raised."""
        try:
            with self._named():
                script = self._script()
                return self._judge(script, _play(script, False))
        except Unfinished as error:
            return Verdict("unfinished", str(error), None)
        except IllegalAction as error:
            return Verdict("illegal", str(error), None)
        except RulesError as error:
            return Verdict("unsupported", str(error), None)
        except PokerError as error:
            return Verdict("unreadable", str(error), None)

    def __repr__(self) -> str:
        return f"<record of {self._title()}>"

    def _script(self) -> Script:
        """A script is too large to keep for every hand of a file, so only its unit is kept."""
        script = self._reader.read(self._section)
        vars(self)["unit"] = script.unit
        return script

    def _title(self) -> str:
        plain = self.name.isalnum() and len(self.name) <= 40
        return f"hand {self.name if plain else quoted(self.name)} (line {self.line})"

    @contextmanager
    def _named(self) -> Iterator[None]:
        """Puts the hand's name and line in front of any error."""
        try:
            yield
        except PokerError as error:
            error.args = (f"{self._title()}: {error}",)
            raise

    def _judge(self, script: Script, hand: Hand) -> Verdict:
        title = self._title()
        if hand.is_over:
            if wrong := differences(hand, script.result(), script.unit):
                return Verdict("mismatch", f"{title}: {'; '.join(wrong)}", hand)
            return Verdict("finished", "", hand)
        if hand.to_act is not None:
            return Verdict("unfinished", f"{title}: it stops with p{hand.to_act + 1} to act", hand)
        public: PublicHand = public_of(hand)
        if public.waiting_for == BOARD:
            return Verdict("unfinished", f"{title}: it stops before the board is complete", hand)
        if public.tabled is None:
            return Verdict(
                "unfinished", f"{title}: it stops before all are dealt their cards", hand
            )
        return Verdict("undecided", f"{title}: the showdown needs an unknown card", hand)


class Unfinished(FormatError):
    """A hand that has no result to check, because it was cancelled or its text is cut short."""


class Reader(Protocol):
    """Parses the hands of one format."""

    def fields(self, section: Section) -> dict[str, Any]: ...

    def read(self, section: Section) -> Script:
        """An unsupported game raises RulesError, and no other fault does."""


class Section(NamedTuple):
    """One hand of a file. It is kept as bytes, since one euro sign doubles the size of a str."""

    name: str | None  # None for what comes before the first header
    line: int
    data: bytes

    def text(self) -> str:
        """Each hand is decoded by itself, since files in two encodings may have been joined."""
        check_hand_size(len(self.data))
        # A file that stops in the middle of a character would not pass for UTF-8.
        return decode(self.data.rstrip(_NOT_ASCII))


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Enough of a history's file to tell whether it is too large."""
    with as_path("path", os.fsdecode(path)).open("rb") as file:
        return file.read(MAX_FILE + 1)


def whole_file(history: str | bytes) -> Section:
    """A history as one section, with plain line ends and no byte order marks."""
    if not isinstance(history, str | bytes):
        raise wrong_type("a history", "a str or bytes", history)
    check_file_size(len(history))
    if isinstance(history, bytes) and history.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        # Headers are sought as ASCII, which UTF-16 is not. A last odd byte is half a character.
        history = decode(history[: len(history) // 2 * 2])
    data = history.encode(errors="replace") if isinstance(history, str) else history
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # Files that were joined end to end may each have had a byte order mark.
    return Section(None, 1, data.removeprefix(BOM_UTF8).replace(b"\n" + BOM_UTF8, b"\n"))


def cut(whole: Section, headers: Iterable[tuple[str, int]]) -> Iterator[Section]:
    """What precedes the first header, which may be nothing, and then a section for each header.

    :param headers: the name of each hand, and where it begins in ``whole.data``.
    """
    name, line, data = whole
    start = 0
    for next_name, end in headers:
        yield Section(name, line, data[start:end])
        line += data.count(b"\n", start, end)
        name, start = next_name, end
    yield Section(name, line, data[start:])


def top_and_hands(sections: Iterator[Section]) -> tuple[Section, list[Section]]:
    """What precedes a file's first header, and the other sections, if they are not too many."""
    top, *hands = islice(sections, MAX_HANDS + 2)
    if len(hands) > MAX_HANDS:
        raise LimitError(f"a history may have at most {MAX_HANDS:,} hands; split the file")
    return top, hands


def check_file_size(size: int) -> None:
    if size > MAX_FILE:
        raise LimitError(f"a history may have at most {MAX_FILE:,} bytes; split the file")


def check_hand_size(size: int) -> None:
    if size > MAX_HAND:
        raise LimitError(f"a hand may have at most {MAX_HAND:,} bytes")


def _play(script: Script, original_seats: bool) -> Hand:
    try:
        return script.play(original_seats)
    except (RulesError, TypeError) as error:
        raise FormatError(f"it describes an impossible hand: {error}") from None


def _decisions(hand: Hand) -> Iterator[tuple[HandView, Action]]:
    """Plays the hand again from its cards, as loading a snapshot does, and pauses at each turn."""
    engine: HandEngine = engine_of(hand)
    secrets = engine.secrets
    again = Hand(
        HandEngine.begin(hand.game, engine.public.lineup, secrets.source.piles, secrets.recorded)
    )
    for action in secrets.moves:
        yield again.view(again.to_act), action
        again.act(action)
