"""Reading a file of hands, and judging each of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, Protocol

from pokerrules.checks import instance
from pokerrules.errors import FormatError, IllegalAction, PokerError, RulesError, quoted
from pokerrules.phh.amounts import read_unit
from pokerrules.phh.decisions import decisions
from pokerrules.phh.scripts import TomlSource
from pokerrules.phh.sections import read_file, split
from pokerrules.play.actions import Action
from pokerrules.play.card_sources import BOARD
from pokerrules.play.state import public_of
from pokerrules.poker.betting import BettingStructure, read_parts
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.hand import Hand, HandView


@dataclass(frozen=True)
class Verdict:
    """What :meth:`Record.check` found."""

    status: Literal[
        "finished", "mismatch", "unfinished", "undecided", "illegal", "unsupported", "unreadable"
    ]
    """
    - ``"finished"``: it plays to the end, and any result that it records is right.
    - ``"mismatch"``: the result differs from its ``finishing_stacks`` or ``winnings``.
    - ``"unfinished"``: it stops before the hand ends.
    - ``"undecided"``: its showdown needs a card that it does not give.
    - ``"illegal"``: an action breaks a rule.
    - ``"unsupported"``: its game is not one that the format's reader knows.
    - ``"unreadable"``: it is malformed, impossible, too large or too new.
    """
    reason: str
    """One line that names the hand and the cause; empty for a finished hand."""
    hand: Hand | None
    """The replayed hand. None if the record is illegal, unsupported or unreadable, and for some
    hands that a poker site cancelled or left cut short."""


class Unfinished(FormatError):
    """A hand that has no result to check, because it was cancelled or its text is cut short."""


class Script(Protocol):
    """A hand that has been parsed, and is ready to play."""

    @property
    def unit(self) -> Decimal: ...

    def play(self, original_seats: bool) -> Hand: ...

    def faults(self, hand: Hand) -> list[str]:
        """How the finished hand's result differs from the recorded one."""


class Source(Protocol):
    """The text of one hand, in PHH or in a poker site's format."""

    @property
    def name(self) -> str: ...

    @property
    def line(self) -> int: ...

    def fields(self) -> dict[str, Any]: ...

    def read(self) -> Script:
        """An unsupported game raises RulesError, and no other fault does."""


@dataclass(frozen=True, repr=False)
class Record:
    """One hand of a history, made by :func:`load` or :func:`loads`.

    A record is parsed only when it is used, so a faulty hand raises from its own methods and
    properties, and does not affect the others. Each message begins with the hand's name and line.
    """

    _source: Source

    @property
    def name(self) -> str:
        """The name in its TOML header, such as ``"17"``; ``"1"`` for a file of one hand."""
        return self._source.name

    @property
    def line(self) -> int:
        """Where it begins in the file, from 1."""
        return self._source.line

    @property
    def fields(self) -> dict[str, Any]:
        """A fresh copy of all its fields, such as ``players``. Fractions are Decimals."""
        with self._named():
            return self._source.fields()

    @cached_property
    def unit(self) -> Decimal:
        """What one chip of the replayed hand is worth. See ``unit`` in :func:`loads`."""
        with self._named():
            return self._source.read().unit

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
            return _play(self._source.read(), original_seats)

    def steps(self, *, original_seats: bool = False) -> Iterator[tuple[HandView, Action]]:
        """Each decision in order: the view of the seat to act, and the action that it took.

        A view has its seat's cards if the record names them anywhere, even at the showdown. The
        argument and the errors are those of :meth:`replay`, and any error comes before a step.
        """
        return decisions(self.replay(original_seats=original_seats))

    def check(self) -> Verdict:
        """Replay the record and say how that went. No fault of the record is raised."""
        try:
            with self._named():
                script = self._source.read()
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
            if wrong := script.faults(hand):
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


def _play(script: Script, original_seats: bool) -> Hand:
    try:
        return script.play(original_seats)
    except (RulesError, TypeError) as error:
        raise FormatError(f"it describes an impossible hand: {error}") from None


def loads(
    text: str | bytes,
    *,
    parts: Iterable[type[BettingStructure]] = (),
    unit: int | str | Decimal | None = None,
) -> list[Record]:
    """The hands in the text of a ``.phh`` or ``.phhs`` file, in order.

    A faulty hand is listed like any other, and raises when it is replayed.

    :param parts: the classes of your own betting structures.
    :param unit: what a chip is worth, such as ``"0.01"`` for cents. Without it, each hand has its
        own: 1 if its amounts and results are whole, else 0.01 or finer. One that has a currency
        with cents and no results is in cents. A hand that :func:`dumps` wrote always keeps the
        unit that it was played in.
    :raises FormatError: if the text has no table and is not TOML.
    :raises LimitError: if it has over 256 MiB or two million hands.
    """
    parts = read_parts(parts)
    chip = None if unit is None else read_unit(unit)
    return [Record(TomlSource(section, parts, chip)) for section in split(text)]


def load(
    path: str | os.PathLike[str],
    *,
    parts: Iterable[type[BettingStructure]] = (),
    unit: int | str | Decimal | None = None,
) -> list[Record]:
    """The hands in a ``.phh`` or ``.phhs`` file. See :func:`loads`."""
    return loads(read_file(path), parts=parts, unit=unit)
