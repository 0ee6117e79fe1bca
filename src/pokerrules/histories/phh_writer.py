"""Writing hands as PHH: their fields, their events as ``actions``, and the TOML text."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import islice
from typing import TypeAlias
from zoneinfo import ZoneInfo

from pokerrules.cards.shuffle import Cards
from pokerrules.checks import MAX_SEATS, instance, ordered, whole, wrong_type
from pokerrules.errors import LimitError, RulesError, quoted
from pokerrules.histories.amounts import from_chips, read_unit, written
from pokerrules.histories.phh_fields import UNKNOWN_CARD, write_private, write_standard
from pokerrules.histories.records import Record, check_file_size, check_hand_size
from pokerrules.histories.replay import reseat
from pokerrules.play.actions import Call, Fold, RaiseTo
from pokerrules.play.engine import Known, events_with
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.play.state import engine_of, own_events_of, public_of
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.events import Mucked, StreetStarted, TurnedUp, UpDealt
from pokerrules.poker.hand import Hand, HandView
from pokerrules.storage.disk import as_path, write_text

_MAX_WRITTEN = 500_000  # so many of even the shortest hand would be over MAX_FILE
_MAX_TEXT = 200
# The fields of a site's hand that are carried over into PHH as they are.
_SITE_TEXTS = ("venue", "table", "currency", "currency_symbol", "time_zone_abbreviation", "_title")
_SITE_NUMBERS = ("_tournament", "_cap", "_cash_outs")

Names: TypeAlias = Sequence[str | None] | Mapping[int, str]


def dumps(
    hands: Hand | HandView | Iterable[Hand | HandView],
    *,
    unit: int | str | Decimal = 1,
    names: Sequence[str | None] | Mapping[int, str] | None = None,
    hand_id: int | str | None = None,
    at: datetime | None = None,
) -> str:
    """One hand as the text of a ``.phh`` file, or any number as that of a ``.phhs`` file.

    A hand is written as far as it has been played, with every hole card. To write only what one
    seat saw, pass ``hand.view(seat)``. Cards that are yet to come are never written.

    :param unit: what a chip is worth, such as ``"0.01"`` if chips are cents.
    :param names: the players' names, by seat.
    :param hand_id: the hand's number, or text. Several hands are numbered upward from a number.
    :param at: when the hand was played, or all of them.
    :raises LimitError: if the text would be too large for :func:`loads`, or if there are over
        500,000 hands.
    """
    unit = read_unit(unit)
    if isinstance(hands, Hand | HandView):
        return _table("", hands, unit, names, hand_id, at)
    if not isinstance(hands, Iterable):
        raise wrong_type("hands", "a Hand, a HandView or an iterable of them", hands)
    tables, size = [], 0
    for number, hand in enumerate(_gathered(hands), 1):
        if number > 1 and hand_id is not None:
            if isinstance(hand_id, str):
                raise RulesError("a hand_id that is text can name only one hand")
            hand_id += 1
        tables.append(_table(f"[{number}]\n", hand, unit, names, hand_id, at))
        size += len(tables[-1].encode()) + 1
        check_file_size(size)
    return "\n".join(tables)


def dump(
    hands: Hand | HandView | Iterable[Hand | HandView],
    path: str | os.PathLike[str],
    *,
    unit: int | str | Decimal = 1,
    names: Sequence[str | None] | Mapping[int, str] | None = None,
    hand_id: int | str | None = None,
    at: datetime | None = None,
) -> None:
    """Write what :func:`dumps` gives to a file, which is replaced whole or not at all.

    Other readers go by the file's name, so a lone hand in a ``.phhs`` file is written as ``[1]``.

    :raises RulesError: if a ``.phh`` file is given several hands, or none.
    """
    path = as_path("path", path)
    suffix = path.suffix.lower()
    if isinstance(hands, Hand | HandView):
        hands = [hands] if suffix == ".phhs" else hands
    elif suffix == ".phh" and isinstance(hands, Iterable):
        first_two = list(islice(hands, 2))
        if len(first_two) != 1:
            raise RulesError("a .phh file holds exactly one hand; use .phhs for any other number")
        hands = first_two[0]
    write_text(path, dumps(hands, unit=unit, names=names, hand_id=hand_id, at=at))


def as_phh(record: Record) -> str:
    """A site's hand as the text of a ``.phh`` file, with its fields as well as its play."""
    fields = record.fields
    text = dumps(
        record.replay(original_seats=True),
        unit=record.unit,
        names={
            seat - 1: name for seat, name in zip(fields["seats"], fields["players"], strict=True)
        },
        hand_id=fields["hand"],
        at=datetime.combine(date(fields["year"], fields["month"], fields["day"]), fields["time"]),
    )
    texts = {name: _Quoted(fields[name]) for name in _SITE_TEXTS if name in fields}
    return text + _as_toml(texts | {name: fields[name] for name in _SITE_NUMBERS if name in fields})


def names_of(seats: Sequence[int], names: Names) -> list[object]:
    """The name of each of these seats. The caller checks that its format can hold them."""
    given = (
        names if isinstance(names, Mapping) else dict(enumerate(ordered("names", names, MAX_SEATS)))
    )
    for seat in seats:
        if given.get(seat) is None:
            raise RulesError(f"names has no name for seat {seat}")
    return [given[seat] for seat in seats]


def _gathered(hands: Iterable[Hand | HandView]) -> list[Hand | HandView]:
    """Counts the hands before any is written, so that an endless iterator is refused quickly."""
    # An iterator may play on with a hand that it has already given.
    gathered = [
        hand.copy() if isinstance(hand, Hand) and not hand.is_over else hand
        for hand in islice(hands, _MAX_WRITTEN + 1)
    ]
    if len(gathered) > _MAX_WRITTEN:
        raise LimitError(
            f"at most {_MAX_WRITTEN:,} hands can be written at once; write several files"
        )
    return gathered


def _table(
    header: str,
    hand: Hand | HandView,
    unit: Decimal,
    names: Names | None,
    hand_id: int | str | None,
    at: datetime | None,
) -> str:
    if not isinstance(hand, Hand | HandView):
        raise wrong_type("each hand", "a Hand or a HandView", hand)
    if hand.void_reason is not None:
        raise RulesError("PHH cannot hold a void hand; store its table's record instead")
    public: PublicHand = public_of(hand)
    seats, stacks = public.lineup.players(), hand.stacks
    places = {seat: place for place, seat in enumerate(seats)}
    lineup = reseat(public.lineup, places, len(seats), len(seats) - 1)
    has_code = public.runs == 1  # PHH has no way to deal the board again
    fields = write_standard(hand.game, lineup, unit, has_code=has_code).to_fields()
    fields["actions"] = _write_actions(hand, unit)
    if hand.is_over:
        fields["finishing_stacks"] = [from_chips(stacks[seat], unit) for seat in seats]
    fields["seats"] = [seat + 1 for seat in seats]
    fields["seat_count"] = len(stacks)
    fields |= _write_labels(seats, names, hand_id, at)
    fields |= write_private(hand.game, lineup, hand.button, public.showdown_so_far().rake, unit)
    text = header + _as_toml(fields)
    check_hand_size(len(text.encode()) + 1)  # a blank line may follow
    return text


def _write_labels(
    seats: Sequence[int], names: Names | None, hand_id: int | str | None, at: datetime | None
) -> dict[str, object]:
    """The optional fields that say who played a hand, which hand it was, and when."""
    fields: dict[str, object] = {}
    if names is not None:
        fields["players"] = [_text("a name", name) for name in names_of(seats, names)]
    if isinstance(hand_id, str):
        fields["hand"] = _text("hand_id", hand_id)
    elif hand_id is not None:
        fields["hand"] = whole("hand_id", hand_id, 0, 2**63 - 1)
    if at is not None:
        fields |= _time(instance("at", at, datetime))
    return fields


def _text(what: str, value: object) -> _Quoted:
    text = instance(what, value, str)
    if len(text) > _MAX_TEXT:
        raise LimitError(f"{what} may have at most {_MAX_TEXT} characters")
    if any("\ud800" <= letter <= "\udfff" for letter in text):
        raise RulesError(f"{what} must be valid Unicode, not {quoted(text)}")
    return _Quoted(text)


def _time(at: datetime) -> dict[str, object]:
    """PHH gives a zone by its IANA name, so a time with only an offset is written in UTC."""
    zone = {}
    if isinstance(at.tzinfo, ZoneInfo) and at.tzinfo.key:
        zone = {"time_zone": _Quoted(at.tzinfo.key)}
    elif at.utcoffset() is not None:
        at, zone = at.astimezone(UTC), {"time_zone": _Quoted("UTC")}
    return {"time": at.time(), **zone, "day": at.day, "month": at.month, "year": at.year}


def _write_actions(hand: Hand | HandView, unit: Decimal) -> list[str]:
    """A view's actions are made from the public log and its own seat's knowledge alone."""
    public: PublicHand = public_of(hand)
    if isinstance(hand, HandView):
        known = [Known(hand.hole, own_events_of(hand))]
        holes = public.holes_seen(hand.seat, hand.hole)
    else:
        known = list(engine_of(hand).secrets.known)
        holes = [each.hole for each in known]
    writer = _ActionWriter(public, holes, unit)
    for event in events_with(public.log, known):
        writer.note(event)
    return writer.finish()


class _ActionWriter:
    def __init__(self, public: PublicHand, holes: list[Cards], unit: Decimal) -> None:
        self.public, self.holes, self.unit = public, holes, unit
        self.names = {seat: f"p{place}" for place, seat in enumerate(public.lineup.players(), 1)}
        self.streets = {street.name: street for street in public.game.streets}
        self.street = public.game.streets[0]
        self.awaits_bring_in = public.game.blinds.bring_in > 0
        self.held: Counter[int] = Counter()  # by seat, with the unknown cards
        self.drawing: dict[int, int] = {}  # how many cards each seat is owed for its discards
        self.down: dict[int, str] = {}  # cards that share a line with the up cards that follow
        self.lines: list[str] = []
        # These are held back, since all-in hands are shown before the rest of the board.
        self.boards: list[str] = []
        self.tabled: dict[int, str] = {}

    def note(self, event: Event) -> None:
        match event:
            case Acted(seat=seat):
                self._add(f"{self.names[seat]} {self._verb(event)}")
                self.awaits_bring_in = False
            case StreetStarted(street=name):
                self.street = self.streets[name]
            case HoleDealt(seat=seat, cards=cards):
                self._deal_down(seat, self.holes[seat] if self.public.layout.is_plain else cards)
            case UpDealt(seat=seat, cards=cards):
                self._deal(seat, self.down.pop(seat, "") + _cards(cards, self.street.up))
            case Discarded(seat=seat, count=count, cards=cards):
                self._add(f"{self.names[seat]} sd {_cards(cards, count)}".rstrip())
                self.held[seat] -= count
                if count and self.street.draw:
                    self.drawing[seat] = count
            case BoardDealt(street=name, cards=cards):
                size = self.streets[name].board or 1  # stud's common card
                self.boards.append(f"d db {_cards(cards, size)}")
            case TurnedUp(seat=seat, cards=cards) if cards and not self.public.layout.is_plain:
                # Showing no cards, as after discarding them all, would read as a muck.
                self._show(seat, cards)
            case Shown(seat=seat, cards=cards):
                self._show(seat, cards)
            case Mucked(seat=seat):
                self.tabled[seat] = f"{self.names[seat]} sm"

    def finish(self) -> list[str]:
        public = self.public
        if public.is_betting_over() and public.payoffs is None:  # it needs an unknown card
            for seat in public.betting.live:
                if seat not in self.tabled and self.held[seat]:
                    self._show(seat, self.holes[seat])
        return [*self.lines, *self.tabled.values(), *self.boards]

    def _add(self, line: str) -> None:
        if self.boards or self.tabled:
            self.lines += [*self.boards, *self.tabled.values()]
            self.boards, self.tabled = [], {}
        self.lines.append(line)

    def _deal_down(self, seat: int, cards: Cards) -> None:
        if seat in self.drawing:
            # The known cards go last, since the deck may have been reshuffled after the first.
            unknown = self.drawing.pop(seat) - len(cards)
            self._deal(seat, UNKNOWN_CARD * unknown + _cards(cards, len(cards)))
        elif self.street.up:
            self.down[seat] = _cards(cards, self.street.down)
        else:
            self._deal(seat, _cards(cards, self.street.down))

    def _deal(self, seat: int, cards: str) -> None:
        self._add(f"d dh {self.names[seat]} {cards}")
        self.held[seat] += len(cards) // len(UNKNOWN_CARD)

    def _show(self, seat: int, cards: Cards) -> None:
        self.tabled.pop(seat, None)  # the showdown's order replaces that of turning up
        self.tabled[seat] = f"{self.names[seat]} sm {_cards(cards, self.held[seat])}"

    def _verb(self, event: Acted) -> str:
        if isinstance(event.action, RaiseTo):
            return f"cbr {written(from_chips(event.action.amount, self.unit))}"
        if self.awaits_bring_in and isinstance(event.action, Call):
            return "pb"
        return "f" if isinstance(event.action, Fold) else "cc"


def _cards(known: Cards, size: int) -> str:
    return "".join(map(str, known)) + UNKNOWN_CARD * (size - len(known))


class _Quoted(str):
    """A user's text, which is written with escapes so that it stays one value on one line."""

    __slots__ = ()


def _as_toml(fields: Mapping[str, object]) -> str:
    return "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())


def _toml(value: object) -> str:
    """A value on one line, as is usual in PHH. tomlkit takes many times as long."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, Decimal):
        return written(value)
    if isinstance(value, _Quoted) and ("'" in value or not value.isprintable()):
        return f'"{"".join(map(_escaped, value))}"'
    if isinstance(value, str):
        # A literal string cannot hold ' or DEL. They occur only in the game's JSON, so its own
        # escapes can stand for them.
        return "'" + value.replace("'", r"\u0027").replace("\x7f", r"\u007f") + "'"
    return str(value).lower()


def _escaped(letter: str) -> str:
    if letter in '"\\':
        return f"\\{letter}"
    return letter if letter.isprintable() else f"\\U{ord(letter):08x}"
