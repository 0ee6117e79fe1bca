"""Versioned JSON documents: msgspec checks their shape, and constructors their meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, ClassVar, Literal, TypeVar, get_args, get_type_hints

import msgspec

from pokerrules.core.actions import Action, parse_action
from pokerrules.core.cards import Card
from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import FormatError, LimitError, PokerError, quoted
from pokerrules.core.ranks import HandRank

VERSION = 1  # of any kind of document that does not list its own
MAX_BYTES = 256 * 2**20


class Wire(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of a document."""


class Document(Wire, frozen=True, tag_field="kind"):
    """A whole document. Its subclass's tag is its ``kind``.

    A kind that has later versions declares ``version`` again, with all that this release reads.
    """

    version: Literal[1]

    # A short value can take many times its text's memory once it is read, so values are counted.
    max_values: ClassVar[int] = 1_000_000


class _Header(msgspec.Struct):
    kind: str
    version: int


D = TypeVar("D", bound=Document)


def _to_plain(value: object) -> object:
    if isinstance(value, Card | Action):
        return str(value)
    if isinstance(value, HandRank):
        return int(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def _from_plain(kind: type, value: object) -> object:
    if not isinstance(value, str):
        raise wrong_type(f"a {kind.__name__.lower()}", "text", value)
    return Card(value) if kind is Card else parse_action(value)


def _describe(kind: type) -> dict[str, Any]:
    if kind is Card:
        return {"type": "string", "pattern": "^[2-9TJQKA][cdhs]$"}
    if kind is HandRank:
        return {"type": "integer", "minimum": 1, "maximum": 7462}
    return {"type": "string", "pattern": r"^(fold|check|call|all in|raise to [0-9]+|bet [0-9]+x)$"}


_ENCODER = msgspec.json.Encoder(enc_hook=_to_plain)


def encode(value: msgspec.Struct) -> str:
    return _ENCODER.encode(value).decode()


def schema(kind: Any) -> dict[str, Any]:
    """The JSON Schema of a wire type, or of a union of them."""
    body = msgspec.json.schema(kind, schema_hook=_describe)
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
        # msgspec repeats an unknown field's name as it stands, however long or odd.
        cause = "".join(char if char.isprintable() else "?" for char in str(error)[:300])
        raise FormatError(f"cannot read the JSON: {cause}") from None


@cache
def _newest_version(document: type[Document]) -> int:
    versions: tuple[int, ...] = get_args(get_type_hints(document)["version"])
    return max(versions)


def _check_version(header: _Header, newest: int) -> None:
    if header.version > newest:
        raise FormatError(
            f"the document has format version {quoted(header.version)}, and this release reads "
            f"up to version {newest}; upgrade pokerrules"
        )


def kind_of(text: str | bytes) -> str:
    """What a document says that it holds. One from a newer release is refused here."""
    header: _Header = parse(text, _Header)
    known = [
        each for each in Document.__subclasses__() if each.__struct_config__.tag == header.kind
    ]
    _check_version(header, max(map(_newest_version, known), default=VERSION))
    return header.kind


def decode(text: str | bytes, document: type[D]) -> D:
    header: _Header = parse(text, _Header)
    if header.kind != (expected := document.__struct_config__.tag):
        raise FormatError(f"the document's kind is {quoted(header.kind)}, not {expected!r}")
    _check_version(header, _newest_version(document))
    commas = text.count(",") if isinstance(text, str) else text.count(b",")
    if commas >= document.max_values:
        raise FormatError(f"a {expected} may hold at most {document.max_values:,} values")
    parsed: D = parse(text, document)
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
