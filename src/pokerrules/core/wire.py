"""Versioned JSON documents: msgspec checks their shape, and constructors their meaning.

A *wire struct* declares the shape of one JSON object. Version 1 is what the first release wrote.
A struct marks what was added later in one of two ways:

- A field that has a default is a later field. It is left out of JSON at that default.
- ``Annotated[T, LATER]`` is a later type of value in an old field, as in
  ``int | Annotated[str, LATER]``.

A document is version 2 if it holds either, at any depth, and version 1 if it does not.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from operator import ne
from types import UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

import msgspec

from pokerrules.core.actions import Action, Discard, parse_action
from pokerrules.core.cards import Card
from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import FormatError, LimitError, PokerError, quoted
from pokerrules.core.rankings import OtherRank, rank_of
from pokerrules.core.ranks import HandRank, Ranking

VERSION = 1  # of a kind of document that has had no additions
LATER = "added after version 1"
MAX_BYTES = 256 * 2**20


class Wire(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every wire struct."""


class Document(Wire, frozen=True, tag_field="kind"):
    """A whole document. Its subclass's tag is its ``kind``.

    Build one with ``version=1``. :func:`encode` raises that where needed, and so does
    :func:`versioned`, for a document that goes inside another.
    """

    version: Literal[1, 2]

    # A value such as [] takes far more memory than its text, so MAX_BYTES alone is not enough.
    max_values: ClassVar[int] = 1_000_000


class _OtherRank(Wire, frozen=True):
    """A rank of any ranking but the high one, whose ranks are plain integers."""

    ranking: Ranking
    rank: int


class _Header(msgspec.Struct):
    kind: str
    version: int


D = TypeVar("D", bound=Document)
_Test: TypeAlias = Callable[[Any], bool]


def versioned(document: D) -> D:
    """The document at the lowest version that can hold it."""
    return msgspec.structs.replace(document, version=2) if holds_later(document) else document


def holds_later(data: msgspec.Struct) -> bool:
    """Whether a struct, or anything nested in it, holds something that version 1 cannot."""
    # A sum, unlike any(), visits every nested document, each of which checks its own version.
    return sum(test(getattr(data, name)) for name, test in _field_tests(type(data))) > 0


def newest_version(document: type[Document]) -> int:
    """The highest version of this kind of document that this release reads."""
    return 2 if _field_tests(document) else 1


def default_of(field: msgspec.structs.FieldInfo) -> object:
    """A later field's default, or ``msgspec.NODEFAULT`` for a field of version 1."""
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


@cache
def _field_tests(struct: type[msgspec.Struct]) -> list[tuple[str, _Test]]:
    """A test for each field that could hold something later. The other fields cost no time."""
    tests = []
    for field in msgspec.structs.fields(struct):
        test = _later_test(field.type) if field.required else partial(ne, default_of(field))
        if test:
            tests.append((field.name, test))
    return tests


def _later_test(hint: Any) -> _Test | None:
    """Tests a value of this type for anything later. It is None if there can be nothing."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is HandRank:
        return lambda rank: isinstance(rank, OtherRank)
    if hint is Action:
        return lambda action: type(action) is Discard
    if origin is Annotated:
        return (lambda _: True) if LATER in arguments else _later_test(arguments[0])
    if origin in (Union, UnionType):
        arms = [(_class_of(arm), test) for arm in arguments if (test := _later_test(arm))]
        if arms:
            return lambda value: any(test(value) for kind, test in arms if isinstance(value, kind))
    elif origin is dict and (entry := _later_test(arguments[1])):
        return lambda mapping: sum(map(entry, mapping.values())) > 0
    elif origin is tuple and (item := _later_test(arguments[0])):
        return lambda items: sum(map(item, items)) > 0
    elif isinstance(hint, type) and issubclass(hint, msgspec.Struct) and _field_tests(hint):
        return _checked_as_later if issubclass(hint, Document) else holds_later
    return None


def _class_of(hint: Any) -> Any:
    """The class of a type's values, such as ``tuple`` for ``tuple[int, ...]``."""
    origin = get_origin(hint)
    return _class_of(get_args(hint)[0]) if origin is Annotated else origin or hint


def _checked_as_later(document: Document) -> bool:
    """As :func:`holds_later`, but refuses a document that claims too low a version."""
    is_later = holds_later(document)
    if is_later and document.version == 1:
        raise FormatError(
            f"the {document.__struct_config__.tag} says that it has format version 1, "
            "but holds something that needs version 2"
        )
    return is_later


def _to_plain(value: object) -> object:
    if isinstance(value, Card | Action):
        return str(value)
    if isinstance(value, HandRank):
        is_high = value.ranking is Ranking.HIGH
        return int(value) if is_high else {"ranking": value.ranking.value, "rank": int(value)}
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def _read_rank(value: Any) -> HandRank:
    if not isinstance(value, dict):
        return HandRank(value)
    other = msgspec.convert(value, _OtherRank)
    return rank_of(other.ranking, other.rank)


def _from_plain(kind: type, value: object) -> object:
    if kind is HandRank:
        return _read_rank(value)
    if not isinstance(value, str):
        raise wrong_type(f"a {kind.__name__.lower()}", "text", value)
    return Card(value) if kind is Card else parse_action(value)


def _describe(kind: type) -> dict[str, Any]:
    if kind is Card:
        return {"type": "string", "pattern": "^[2-9TJQKA][cdhs]$"}
    if kind is HandRank:
        number = {"type": "integer", "minimum": 1, "maximum": 7462}
        names = [ranking.value for ranking in Ranking if ranking is not Ranking.HIGH]
        other = {
            "type": "object",
            "properties": {"ranking": {"type": "string", "enum": names}, "rank": number},
            "required": ["ranking", "rank"],
            "additionalProperties": False,
        }
        return {"anyOf": [number, other]}
    bets = "fold|check|call|all in|raise to [0-9]+|bet [0-9]+x"
    return {"type": "string", "pattern": f"^({bets}|stand pat|discard( [0-9]+)+)$"}


_ENCODER = msgspec.json.Encoder(enc_hook=_to_plain)


def encode(value: msgspec.Struct) -> str:
    return _ENCODER.encode(versioned(value) if isinstance(value, Document) else value).decode()


def schema(kind: Any) -> dict[str, Any]:
    """The JSON Schema of a wire type, or of a union of them."""
    body = msgspec.json.schema(kind, schema_hook=_describe)
    for document in Document.__subclasses__():
        if shape := body.get("$defs", {}).get(document.__name__):
            shape["properties"]["version"]["enum"] = [1, 2][: newest_version(document)]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_standard(body)}


def _standard(shape: Any) -> Any:
    """The schema without msgspec's extensions, which strict validators such as Ajv refuse."""
    if isinstance(shape, list):
        return [_standard(each) for each in shape]
    if not isinstance(shape, dict):
        return shape
    if shape.get("format") == "decimal":
        return {"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?(E[+-]?[0-9]+)?$"}
    return {key: _standard(value) for key, value in shape.items() if key != "discriminator"}


def parse(text: str | bytes, kind: Any) -> Any:
    if not isinstance(text, str | bytes):
        raise wrong_type("JSON", "a str or bytes", text)
    if len(text) > MAX_BYTES:
        raise LimitError(f"a JSON document may have at most {MAX_BYTES:,} bytes")
    try:
        data = text.encode() if isinstance(text, str) else text
        data = data.removeprefix("\N{BYTE ORDER MARK}".encode())
        return msgspec.json.decode(data, type=kind, dec_hook=_from_plain)
    except RecursionError:
        raise FormatError("the JSON is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        # msgspec quotes an unknown field's name in full, control characters included.
        cause = "".join(char if char.isprintable() else "?" for char in str(error)[:300])
        raise FormatError(f"cannot read the JSON: {cause}") from None


def _check_version(header: _Header, newest: int) -> None:
    if header.version > newest:
        raise FormatError(
            f"the document has format version {quoted(header.version)}, and this release reads "
            f"up to version {newest}; upgrade pokerrules"
        )


def kind_of(text: str | bytes) -> str:
    """A document's ``kind`` field. A document from a newer release is refused here."""
    header: _Header = parse(text, _Header)
    known = [
        each for each in Document.__subclasses__() if each.__struct_config__.tag == header.kind
    ]
    _check_version(header, max(map(newest_version, known), default=VERSION))
    return header.kind


def decode(text: str | bytes, document: type[D]) -> D:
    header: _Header = parse(text, _Header)
    if header.kind != (expected := document.__struct_config__.tag):
        raise FormatError(f"the document's kind is {quoted(header.kind)}, not {expected!r}")
    _check_version(header, newest_version(document))
    commas = text.count(",") if isinstance(text, str) else text.count(b",")
    if commas >= document.max_values:
        raise FormatError(f"a {expected} may hold at most {document.max_values:,} values")
    parsed: D = parse(text, document)
    _checked_as_later(parsed)
    return parsed


@contextmanager
def restoring(what: str) -> Iterator[None]:
    """Report whatever the constructors refuse as a fault of the document."""
    try:
        yield
    except FormatError:
        raise
    except (PokerError, TypeError) as error:
        # A snapshot's cards are secret, and a server may pass an error on to a player.
        cause = re.sub(r"^[2-9TJQKA][cdhs]\b", "a card", str(error))
        raise FormatError(f"the document describes an impossible {what}: {cause}") from None
