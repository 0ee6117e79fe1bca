"""Versioned JSON documents: msgspec checks their shape, and constructors their meaning.

A *wire struct* declares the current shape of one JSON object. A field that has a default is left
out of JSON at that default, so a wire default must never change without a migration.
"""

from __future__ import annotations

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from typing import Any, ClassVar, Literal, TypeVar

import msgspec

from pokerrules.cards.cards import CARD_TEXTS, Card
from pokerrules.cards.rankings import HandOrder, order_of, rank_of
from pokerrules.cards.ranks import HandRank, Ranking
from pokerrules.checks import already_accepted, wrong_type
from pokerrules.errors import FormatError, LimitError, PokerError, quoted
from pokerrules.play.actions import Action, parse_action
from pokerrules.play.migrations import EARLIER_VERSIONS, VERSION, upgrade

MAX_BYTES = 256 * 2**20
_LONGEST_KEPT_TEXT = 100
_BOM = "\N{BYTE ORDER MARK}"
_BETS = "fold|check|call|all in|raise to [0-9]+|bet [0-9]+x"
ACTION_TEXT = {"type": "string", "pattern": f"^({_BETS}|stand pat|discard( [0-9]+)+)$"}  # a schema


class Wire(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every wire struct."""


class Document(Wire, frozen=True, tag_field="kind"):
    """A whole document. Its subclass's tag is its ``kind``."""

    version: Literal[3]

    # A value such as [] takes far more memory than its text, so MAX_BYTES alone is not enough.
    max_values: ClassVar[int] = 1_000_000


class _OtherRank(Wire, frozen=True):
    """Any rank but the 7,462 of the high ranking, which are plain integers."""

    ranking: Ranking
    rank: int
    wild: bool = False
    order: tuple[str, ...] | None = None


class _Header(msgspec.Struct):
    kind: str
    version: int


D = TypeVar("D", bound=Document)


def _to_plain(value: object) -> object:
    if type(value) is Card:
        return CARD_TEXTS[value]
    if isinstance(value, Action):
        return str(value)
    if isinstance(value, HandRank):
        if type(value) is HandRank:
            return int(value)
        ranking, wild, order = order_of(value)
        return msgspec.to_builtins(_OtherRank(ranking, int(value), wild, order))
    if isinstance(value, msgspec.Raw):
        return msgspec.json.decode(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def _read_rank(value: Any) -> HandRank:
    if not isinstance(value, dict):
        return HandRank(value)
    other = msgspec.convert(value, _OtherRank)
    return rank_of(HandOrder(other.ranking, other.wild, other.order), other.rank)


@lru_cache(maxsize=1024)
def _read_text(kind: type, text: str) -> Card | Action:
    """Snapshots name the same few cards and actions again and again."""
    return Card(text) if kind is Card else parse_action(text)


def _from_plain(kind: type, value: object) -> object:
    if kind is HandRank:
        return _read_rank(value)
    if not isinstance(value, str):
        raise wrong_type(f"a {kind.__name__.lower()}", "text", value)
    read = _read_text if len(value) < _LONGEST_KEPT_TEXT else _read_text.__wrapped__
    return read(kind, value)


def _describe(kind: type) -> dict[str, Any]:
    if kind is Card:
        return {"type": "string", "pattern": "^([2-9TJQKA][cdhs]|Jk)$"}
    if kind is HandRank:
        number = {"type": "integer", "minimum": 1, "maximum": 7462}
        other = {
            "type": "object",
            "properties": {
                "ranking": {"type": "string", "enum": [ranking.value for ranking in Ranking]},
                "rank": number | {"maximum": 7476},
                "wild": {"type": "boolean"},
                "order": {"type": "array", "items": {"type": "string"}},
            },
            "required": ["ranking", "rank"],
            "additionalProperties": False,
        }
        return {"anyOf": [number, other]}
    return dict(ACTION_TEXT)


to_bytes = msgspec.json.Encoder(enc_hook=_to_plain).encode  # for JSON that only we will read
_EXPONENT = re.compile(r'-(?<=[Ee]-)[0-9]+"')  # it starts with one fixed character, for speed


def encode(value: msgspec.Struct, *, has_decimals: bool = True) -> str:
    """The value as JSON. Pass ``has_decimals=False`` if it has no ``Decimal``, to save time."""
    text = to_bytes(value).decode()
    if not has_decimals or not _EXPONENT.search(text):
        return text
    # msgspec writes 0.00000050 as "5.0E-7". Only the types can tell that from a player's name.
    data = msgspec.to_builtins(value, builtin_types=[Decimal], enc_hook=_to_plain)
    return json.dumps(data, default="{:f}".format, separators=(",", ":"), ensure_ascii=False)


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
        return {"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$"}
    return {key: _standard(value) for key, value in shape.items() if key != "discriminator"}


def parse(text: str | bytes, kind: Any) -> Any:
    if not isinstance(text, str | bytes):
        raise wrong_type("JSON", "a str or bytes", text)
    if len(text) > MAX_BYTES:
        raise LimitError(f"a JSON document may have at most {MAX_BYTES:,} bytes")
    try:
        data = text.removeprefix(_BOM) if isinstance(text, str) else text.removeprefix(BOM_UTF8)
        return msgspec.json.decode(data, type=kind, dec_hook=_from_plain)
    except RecursionError:
        raise FormatError("the JSON is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        # msgspec quotes an unknown field's name in full, control characters included.
        cause = "".join(char if char.isprintable() else "?" for char in str(error)[:300])
        raise FormatError(f"cannot read the JSON: {cause}") from None


def _read_header(text: str | bytes) -> _Header:
    header: _Header = parse(text, _Header)
    if header.version > VERSION:
        raise FormatError(
            f"the document has format version {quoted(header.version)}, and this release reads "
            f"up to version {VERSION}; upgrade pokerrules"
        )
    return header


def kind_of(text: str | bytes) -> str:
    """A document's ``kind`` field. A document from a newer release is refused here."""
    return _read_header(text).kind


def decode(text: str | bytes, document: type[D]) -> D:
    """The document in its current shape, whichever release wrote it."""
    expected = document.__struct_config__.tag
    # This is how we write one. Any other spelling takes a pass over the whole text to make out.
    is_current = type(text) is str and text.startswith(
        f'{{"kind":"{expected}","version":{VERSION},'
    )
    header = _Header(str(expected), VERSION) if is_current else _read_header(text)
    if header.kind != expected:
        raise FormatError(f"the document's kind is {quoted(header.kind)}, not {expected!r}")
    if len(text) >= document.max_values:
        commas = text.count(",") if isinstance(text, str) else text.count(b",")
        if commas >= document.max_values:
            raise FormatError(f"a {expected} may hold at most {document.max_values:,} values")
    if header.version in EARLIER_VERSIONS:
        data = parse(text, dict[str, Any])
        upgrade(data)
        text = to_bytes(data)
    parsed: D = parse(text, document)
    return parsed


@contextmanager
def restoring(what: str) -> Iterator[None]:
    """Report whatever the constructors refuse as a fault of the document."""
    try:
        with already_accepted():
            yield
    except FormatError:
        raise
    except (PokerError, TypeError) as error:
        # A snapshot's cards are secret, and a server may pass an error on to a player.
        cause = re.sub(r"^([2-9TJQKA][cdhs]|Jk)\b", "a card", str(error))
        raise FormatError(f"the document describes an impossible {what}: {cause}") from None
