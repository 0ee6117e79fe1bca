"""Converting the parts of a game to and from their wire structs.

Each field of a part has a field of the same name in its wire struct, and docs/development.rst says
how to add one. The wire field's type selects a *codec*, which converts the value for JSON and for
game files:

==================================  =====================================================
``str``, ``int``, ``bool``          the value itself
``Name``, ``Amount``, ``Ranks``     a part's name, an exact decimal, a deck
``Literal[...]``, an enum of text   a choice; ``Annotated[T, "a result"]`` names it in errors
a :class:`PartWire`                 a nested part
``T | None``                        a value that may be absent
``tuple[T, ...]``, ``dict[K, V]``   a list, a mapping
``Annotated[T, codec]``             anything else
==================================  =====================================================
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

import msgspec

from pokerrules.cards.decks import parse_deck, spell_deck
from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.ranks import Ranking
from pokerrules.checks import is_newly_defined
from pokerrules.play.migrations import VERSION
from pokerrules.play.wire import Document, Wire, parse, to_bytes

P = TypeVar("P")
W = TypeVar("W", bound=Wire)
# The classes of a user's own betting structures, which a document may name.
Structures: TypeAlias = Iterable[Any]

_KEPT_GAMES = 128
_LONGEST_KEPT_GAME = 2**16  # bytes of JSON


class Codec:
    """Converts one type of value. This base class leaves the value as it is."""

    def write(self, value: Any) -> Any:
        """The wire form of a part's attribute."""
        return value

    def read(self, data: Any, structures: Structures) -> Any:
        """The constructor's argument that a wire value stands for. The constructor checks it."""
        return data


@dataclass(eq=False)
class Spelled(Codec):
    """A value that is stored as text."""

    spell: Callable[[Any], Any]
    parse: Callable[[Any], Any]

    def write(self, value: Any) -> Any:
        return self.spell(value)

    def read(self, data: Any, _: Structures) -> Any:
        return self.parse(data)


@dataclass(eq=False)
class Choice(Codec):
    """One of a few values, each of which a game file names by a word."""

    by_word: dict[str, Any]
    noun: str


@dataclass(eq=False)
class NameOf(Codec):
    """The name of a part that comes earlier in the same game."""

    kind: type
    noun: str


@dataclass(eq=False)
class Maybe(Codec):
    inner: Codec

    def write(self, value: Any) -> Any:
        return None if value is None else self.inner.write(value)

    def read(self, data: Any, structures: Structures) -> Any:
        return None if data is None else self.inner.read(data, structures)


@dataclass(eq=False)
class ListOf(Codec):
    item: Codec

    def write(self, value: Any) -> Any:
        return tuple(map(self.item.write, value))

    def read(self, data: Any, structures: Structures) -> Any:
        # Lazily, so that the constructor can refuse a huge list before all of it is built.
        return (self.item.read(each, structures) for each in data)


@dataclass(eq=False)
class MapOf(Codec):
    """A mapping. A part may keep it as a tuple of pairs, so as to be hashable."""

    key: Codec
    item: Codec

    def write(self, value: Any) -> Any:
        return {self.key.write(key): self.item.write(item) for key, item in dict(value).items()}

    def read(self, data: Any, structures: Structures) -> Any:
        return {
            self.key.read(key, structures): self.item.read(item, structures)
            for key, item in data.items()
        }


@dataclass(eq=False)
class Nested(Codec):
    wire: type[PartWire]

    def write(self, value: Any) -> Any:
        return self.wire.of(value)

    def read(self, data: Any, structures: Structures) -> Any:
        return data.build(structures)


TEXT, NAME, WHOLE, FLAG = Codec(), Codec(), Codec(), Codec()
AMOUNT = Spelled("{:f}".format, str)
DECK = Spelled(spell_deck, parse_deck)

Name: TypeAlias = Annotated[str, NAME]
Amount: TypeAlias = Annotated[str, AMOUNT]
Ranks: TypeAlias = Annotated[str, DECK]


class PartWire(Wire, frozen=True):
    """The wire struct of the class ``part``. One whose fields differ overrides both methods."""

    part: ClassVar[type]

    @classmethod
    def of(cls, part: Any) -> Self:
        return write_part(cls, part)

    def build(self, structures: Structures = ()) -> Any:
        return read_part(self.part, self, structures)


class WireField(NamedTuple):
    codec: Codec
    default: object  # msgspec.NODEFAULT for a field that is always written


def write_part(wire: type[W], part: object) -> W:
    values: dict[str, Any] = {}
    for name, (codec, default) in fields_of(wire).items():
        # msgspec leaves out only the default object itself, and not a value that equals it.
        if (value := codec.write(getattr(part, name))) != default:
            values[name] = value
    if issubclass(wire, Document):
        return wire(version=VERSION, **values)
    return wire(**values)


def read_part(kind: type[P], data: Wire, structures: Structures = ()) -> P:
    """The part that a wire struct stands for.

    A server loads the same few games on every request, and checking one takes milliseconds. Games
    never change, so the latest that were loaded are kept, and shared by all who load them again.
    """
    is_stored_game = isinstance(data, Document) and not is_newly_defined()
    if is_stored_game and len(text := to_bytes(data)) <= _LONGEST_KEPT_GAME:
        game: P = _kept_game(kind, type(data), text, tuple(structures))  # type: ignore[arg-type]
        return game
    return _build(kind, data, structures)


@lru_cache(maxsize=_KEPT_GAMES)
def _kept_game(kind: type[Any], wire: type[Wire], text: bytes, structures: Structures) -> Any:
    return _build(kind, parse(text, wire), structures)


def _build(kind: type[P], data: Wire, structures: Structures) -> P:
    fields = fields_of(type(data)).items()
    return kind(**{name: each.codec.read(getattr(data, name), structures) for name, each in fields})


@cache
def fields_of(wire: type[Wire]) -> dict[str, WireField]:
    """The fields that a wire struct shares with its part, by name."""
    return {
        field.name: WireField(codec_of(field.type), _default_of(field))
        for field in msgspec.structs.fields(wire)
        if field.name != "version"
    }


def _default_of(field: msgspec.structs.FieldInfo) -> object:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


def codec_of(hint: Any, noun: str = "one of the choices") -> Codec:
    """The codec that a wire field's type selects."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        note = arguments[1]
        if isinstance(note, Codec):
            return note
        return codec_of(arguments[0], note if isinstance(note, str) else noun)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return Maybe(codec_of(arguments[0], noun))
    if origin is tuple:
        return ListOf(codec_of(arguments[0], noun))
    if origin is dict:
        return MapOf(*map(codec_of, arguments))
    if origin is Literal:
        return Choice({word: word for word in arguments}, noun)
    if hint in (str, int, bool):
        return {str: TEXT, int: WHOLE, bool: FLAG}[hint]
    if isinstance(hint, type) and issubclass(hint, Enum):
        return Choice({member.value: member for member in hint}, noun)
    if isinstance(hint, type) and issubclass(hint, PartWire):
        return Nested(hint)
    raise TypeError(f"{hint} has no codec; give it one with Annotated")


class HandRuleWire(PartWire, frozen=True):
    # Poker games and house games both hold hand rules, so the shape is declared here.
    part = HandRule

    ranking: Annotated[Ranking, "a ranking"] = Ranking.HIGH
    from_hole: int | None = None
    qualifier: str | None = None
    wild: str | None = None
    order: tuple[str, ...] | None = None
