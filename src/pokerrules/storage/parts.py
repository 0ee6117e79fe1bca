"""The parts of a game, to and from the plain data of a game file.

The wire structs say which keys a part has, and their codecs say how to read each one. A game file
is more lenient than ``to_json()``: it may leave a key out, and then the part takes the value from
the file's base game, or else from its constructor's default.
"""

from __future__ import annotations

import inspect
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from pokerrules.cards.decks import is_deck_size
from pokerrules.checks import beyond_doubt
from pokerrules.house.game import MAX_PARTS
from pokerrules.play import codecs
from pokerrules.play.codecs import Choice, Codec, ListOf, MapOf, Maybe, NameOf, Nested, fields_of
from pokerrules.play.wire import Document, Wire
from pokerrules.storage.fields import Field, suggest

_SIMPLE_READERS = {
    codecs.TEXT: Field.text,
    codecs.NAME: Field.name,
    codecs.WHOLE: Field.whole,
    codecs.FLAG: Field.flag,
    codecs.AMOUNT: Field.amount,
    codecs.DECK: Field.deck,
}


class GameFile:
    """Reads or writes one file. A subclass adds what is peculiar to its kind of game."""

    game: ClassVar[type]
    wire: ClassVar[type[Document]]
    # Keys that would only clutter a file while they have their constructor's default.
    left_out_at_default: ClassVar[Collection[str]] = ()

    def __init__(self, structures: codecs.Structures = ()) -> None:
        self.structures = structures
        self.names_read: dict[type, list[str]] = defaultdict(list)

    @classmethod
    def keys_of_game(cls) -> list[str]:
        """The keys that may stand at the top of a file, apart from its header."""
        return cls.keys_of(cls.wire)

    @classmethod
    def keys_of(cls, wire: type[Wire]) -> list[str]:
        """A part's keys, in the order in which they are read and written."""
        return list(fields_of(wire))

    def read_game(self, root: Field, base: Any) -> Any:
        return self.read_part(root, self.wire, self.game, base)

    def read_part(self, field: Field, wire: type[Wire], kind: type, base: Any) -> Any:
        """The base part with the file's changes, or a new part if there is no base."""
        given = self.given_fields(field, wire, base)
        values = {
            key: self.read(fields_of(wire)[key].codec, given[key], self.inherited(kind, base, key))
            for key in self.keys_of(wire)
            if key in given
        }
        if base is None:
            check_complete(field, kind, values)
        with field.blamed():
            part = kind(**values) if base is None else base.replace(**values)
        if "name" in fields_of(wire):
            self.names_read[kind].append(part.name)
        return part

    def given_fields(self, field: Field, wire: type[Wire], base: Any) -> dict[str, Field]:
        """What the file says about a part, by key."""
        return field.table(self.keys_of(wire))

    def inherited(self, kind: type, base: Any, key: str) -> Any:
        """The value that the file's entry for this key changes, or None."""
        return getattr(base, key, None)

    def read(self, codec: Codec, field: Field, base: Any) -> Any:
        """One argument for a constructor. ``base`` is the value that it changes, or None."""
        match codec:
            case Maybe(NameOf(kind)) if field.value in self.names_read[kind]:
                return field.value  # even if the part is named "none"
            case Maybe(inner):
                return None if field.is_none() else self.read(inner, field, base)
            case NameOf(kind, noun):
                if (name := field.text()) not in self.names_read[kind]:
                    raise field.fault(f"this is not {noun}; {suggest(name, self.names_read[kind])}")
                return name
            case Choice(by_word, noun):
                return by_word[field.choice(by_word, noun)]
            case Nested(wire):
                return self.read_part(field, wire, wire.part, base)
            case ListOf() | MapOf() if field.is_none():
                return {} if isinstance(codec, MapOf) else []
            case ListOf(Nested(wire) as item) if "name" in fields_of(wire):
                read = self._change_by_name if isinstance(field.value, dict) else self._replace_list
                return read(item, field, {part.name: part for part in base or ()})
            case ListOf(item):
                return [self.read(item, entry, None) for entry in field.entries()]
            case MapOf(key, item):
                return {
                    self.read(key, Field(word, entry.path), None): self.read(item, entry, None)
                    for word, entry in field.table().items()
                }
        if codec in _SIMPLE_READERS:
            return _SIMPLE_READERS[codec](field)
        with field.blamed():
            return codec.read(field.text(), self.structures)

    def _change_by_name(self, item: Codec, field: Field, bases: Mapping[str, Any]) -> list[Any]:
        """Reads tables such as ``[wagers.ante]``, each of which changes one part of the base."""
        under = f"each under [[{field.path}]]"
        if not bases:
            raise field.fault(f"there are none to change; list new ones, {under}")
        changes = field.table()
        for name, change in changes.items():
            if name not in bases:
                raise change.fault(
                    f"unknown name; {suggest(name, bases)} (to add one, list them all, {under})"
                )
        pairs = [(changes.get(name, Field({})), part) for name, part in bases.items()]
        return [self.read(item, change, part) for change, part in pairs if not change.is_none()]

    def _replace_list(self, item: Codec, field: Field, bases: Mapping[str, Any]) -> list[Any]:
        """Reads entries such as ``[[wagers]]``, which give all the parts in order.

        Each part of the base must be kept or removed by name, since someone who copies one entry
        in order to edit it does not mean to drop the others.
        """
        parts, removed = [], []
        entries = field.entries()
        # Counted before they are read, since every entry may read the same long paytable.
        if sum("remove" not in entry.table() for entry in entries) > MAX_PARTS:
            raise field.fault(f"this list may hold at most {MAX_PARTS} entries")
        for entry in entries:
            if "remove" in entry.table():
                removed.append(_read_removal(entry, bases))
            else:
                parts.append(self.read(item, entry, bases.get(name_in(entry))))
        kept = [part.name for part in parts]
        for name in bases:
            if name in kept and name in removed:
                raise field.fault(f"{name!r} is both kept and removed")
            if entries and name not in kept + removed:
                raise field.fault(
                    f"this list replaces the base's and leaves out {name!r}; give it an entry with "
                    f'name = "{name}" to keep it, and with remove = true as well to take it out'
                )
        return parts

    def write_game(self, game: Any) -> dict[str, Any]:
        return self.write_part(self.wire, self.game, game)

    def write_part(self, wire: type[Wire], kind: type, part: Any) -> dict[str, Any]:
        data = {}
        for key in self.keys_of(wire):
            (codec, default), value = fields_of(wire)[key], getattr(part, key)
            is_usual = key in self.left_out_at_default and value == argument_default(kind, key)
            if not is_usual and codec.write(value) != default:
                data[key] = self.write(codec, value)
        return data

    def write(self, codec: Codec, value: Any) -> Any:
        match codec:
            case Maybe(inner):
                return "none" if value is None else self.write(inner, value)
            case Choice(by_word):
                return next(word for word, choice in by_word.items() if choice == value)
            case Nested(wire):
                return self.write_part(wire, wire.part, value)
            case ListOf(item):
                return [self.write(item, each) for each in value]
            case MapOf(key, item):
                return {self.write(key, k): self.write(item, v) for k, v in dict(value).items()}
            case codecs.DECK if is_deck_size(value.ranks):
                return " ".join(value.ranks)
            case codecs.AMOUNT:
                return beyond_doubt(value)
            case codecs.WHOLE | codecs.FLAG:
                return value
        return str(codec.write(value))


def argument_default(kind: type, key: str) -> object:
    return inspect.signature(kind).parameters[key].default


def check_complete(field: Field, kind: type, given: Collection[str]) -> None:
    """Refuses a table that lacks one of the constructor's required arguments."""
    for name, parameter in inspect.signature(kind).parameters.items():
        if parameter.default is parameter.empty and name not in given:
            raise field.fault(f"the key {name!r} is missing")


def name_in(field: Field, base: Any = None) -> str:
    """The name that a table gives its part, or else the base's name, or else ``""``.

    A missing name is reported later, after any unknown key, which may be a misspelt ``name``.
    """
    given = field.table()
    return given["name"].name() if "name" in given else getattr(base, "name", "")


def _read_removal(entry: Field, bases: Collection[str]) -> str:
    given = entry.table()
    if given.keys() != {"name", "remove"} or not given["remove"].flag():
        raise entry.fault("to take a part out, give its name and remove = true, and no other key")
    if (name := given["name"].text()) not in bases:
        raise given["name"].fault(f"the base has no such part; {suggest(name, bases)}")
    return name
