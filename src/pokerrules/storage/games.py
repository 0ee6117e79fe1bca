"""Reading and writing game files, and finding a built-in game by its name as people type it."""

from __future__ import annotations

import difflib
import json
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, overload

from pokerrules import variants
from pokerrules.checks import already_accepted, wrong_type
from pokerrules.errors import FormatError, LimitError, RulesError, RulesWarning, quoted
from pokerrules.house import HouseGame
from pokerrules.house.game import all_wagers
from pokerrules.house.wire import HouseGameWire
from pokerrules.play import wire
from pokerrules.play.codecs import Structures
from pokerrules.play.migrations import VERSION, is_earlier_game_file, upgrade_game_file
from pokerrules.poker import BettingStructure, PokerGame
from pokerrules.poker.betting import read_parts
from pokerrules.poker.wire import PokerGameWire
from pokerrules.storage.disk import as_path, write_text
from pokerrules.storage.parts import GameFile, HouseFile, PokerFile
from pokerrules.storage.syntax import MAX_BYTES, Field, Pairs, parse, toml_text

Game: TypeAlias = HouseGame | PokerGame
G = TypeVar("G", HouseGame, PokerGame)

# Set in the file of a game that an earlier release accepted, and that would be refused if new.
_ACCEPTED = "accepted_by_an_earlier_release"
_HEADER = ("version", "kind", "base")
_FILES: dict[str, type[GameFile]] = {"house-game": HouseFile, "poker-game": PokerFile}

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
# Each pattern and its replacement mean the same in a game's name. They are applied in this order.
_SYNONYMS = {
    r"\bhold em\b": "holdem",
    r"\bdeuce to seven\b": "two seven",
    r"\b(hi|high) ?(lo|low)( eight( or better)?)?$|\beight( or better)?$": "hi lo",
    r" (hi|high)$": "",
    r"^seven card stud hi lo$": "stud hi lo",
}


@overload
def load_game(
    source: str | os.PathLike[str],
    *,
    kind: type[G],
    parts: Iterable[type[BettingStructure]] = (),
) -> G: ...
@overload
def load_game(
    source: str | os.PathLike[str],
    *,
    kind: None = None,
    parts: Iterable[type[BettingStructure]] = (),
) -> HouseGame | PokerGame: ...
def load_game(
    source: str | os.PathLike[str],
    *,
    kind: type | None = None,
    parts: Iterable[type[BettingStructure]] = (),
) -> HouseGame | PokerGame:
    """The game in a TOML or JSON file, or a built-in game. No code in a file is ever run.

    :param source: a path, or a built-in game's name or title, such as ``"ultimate-holdem"``.
        ``pokerrules games`` lists the names. A :class:`~pathlib.Path` is always a file.
    :param kind: :class:`~.house.HouseGame` or :class:`~.poker.PokerGame`, to refuse the other and
        type the result.
    :param parts: the classes of your own betting structures.
    :raises FormatError: naming the file and field, if the file is malformed, too new, impossible
        or of the other kind; or if a bare word is neither a built-in's name nor a file.
    :raises LimitError: if the file is over 1 MiB, or is nested more than 16 deep.
    :raises OSError: if the file cannot be read.

    >>> load_game("royal-holdem").name
    "Royal Hold'em"
    """
    if kind not in (None, HouseGame, PokerGame):
        raise TypeError(f"kind must be HouseGame or PokerGame, not {quoted(kind)}")
    structures = read_parts(parts)
    path = as_path("source", source)
    try:
        game = _named(source) if isinstance(source, str) else None
        game = game or _load(_contents(path), _is_json(path), structures)
        if kind is not None and not isinstance(game, kind):
            wanted = "house" if kind is HouseGame else "poker"
            raise FormatError(f"{game.name} is not a {wanted} game")
    except (FormatError, LimitError) as error:
        name = os.fspath(source)
        shown = name if name.isprintable() and 0 < len(name) < 500 else quoted(name, 100)
        raised = LimitError if isinstance(error, LimitError) else FormatError
        raise raised(f"{shown}: {error}") from None
    return game


def save_game(game: HouseGame | PokerGame, path: str | os.PathLike[str]) -> None:
    """Write a game in full, as TOML. A path that ends in ``.json`` gets the game's ``to_json()``.

    A file already there is replaced in one step, so a failure leaves it as it was. Its comments
    are kept, with the keys that they stand above or beside.

    :raises RulesError: if a betting structure of your own would not read back equal.
    :raises OSError: if the file cannot be written, or is read-only.
    """
    if not isinstance(game, HouseGame | PokerGame):
        raise wrong_type("game", "a HouseGame or a PokerGame", game)
    target = as_path("path", path)
    old = b""
    with suppress(OSError):  # writing reports whatever is wrong with the path
        old = _contents(target) if target.is_file() else b""
    write_text(target, game_text(game, is_json=_is_json(target), old=old))


def game_from_json(text: str | bytes, structures: Structures) -> Game | None:
    """The game in JSON that an earlier release saved in the layout of TOML, or else None.

    A game file may leave keys out, so reading a damaged ``to_json()`` as one would hide the damage.
    """
    if len(text) > MAX_BYTES:
        return None
    try:
        document = parse(text, is_json=True)
    except (FormatError, LimitError):
        return None
    match document:
        # Only to_json() writes a null for "matches", or a table for "settings".
        case {"wagers": [{"matches": None}, *_]} | {"betting": {"settings": dict()}}:
            return None
        case dict() if is_earlier_game_file(document):
            try:
                return _read(document, structures)
            except (FormatError, LimitError) as error:
                raise FormatError(str(error)) from None
    return None


def game_text(game: Game, *, is_json: bool, old: bytes = b"") -> str:
    """The text of a file that reads back as the same game, with the comments of the ``old`` one."""
    candidates: Iterable[str]
    if is_json:
        candidates = [json.dumps(json.loads(game.to_json()), indent=2) + "\n"]
    else:
        header = {"version": VERSION, "kind": kind_of(game)}
        body = _FILES[kind_of(game)]().write_game(game)
        candidates = (toml_text(header | mark | body, old) for mark in ({}, {_ACCEPTED: True}))
    structures = [type(game.betting)] if isinstance(game, PokerGame) else []
    cause = "it would not read back equal"
    for text in candidates:
        try:
            # The game's author was warned when it was built.
            with warnings.catch_warnings(action="ignore", category=RulesWarning):
                again = _load(text, is_json, structures)
        except (FormatError, LimitError) as error:
            cause = str(error)
        else:
            # A structure of the user's own need not define equality.
            if again == game or again.to_json() == game.to_json():
                return text
    raise RulesError(f"{game.name} cannot be saved in a file: {cause}")


def kind_of(game: Game) -> str:
    return "house-game" if isinstance(game, HouseGame) else "poker-game"


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _named(source: str) -> Game | None:
    """The built-in game that is meant, or None for a file. Only an exact name hides a file."""
    if source in BUILT_IN:
        return BUILT_IN[source]
    if os.path.isfile(source) or "." in source or os.path.isabs(source):
        return None
    game = _built_in(source)
    if game is None and source == Path(source).stem:
        raise FormatError(f"no built-in game or file has this name; {_suggest_game(source)}")
    return game


def _contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _load(data: str | bytes, is_json: bool, structures: Structures) -> Game:
    document = parse(data, is_json=is_json)
    if isinstance(document, Pairs) and (game := _read_to_json(document, structures)):
        return game
    return _read(document, structures)


def _read_to_json(document: Pairs, structures: Structures) -> Game | None:
    """The game that ``to_json()`` wrote, or None if the JSON has some other shape."""
    is_house = document.get("kind") == "house-game"
    text = json.dumps(Field(document).plain(), default=float)
    try:
        wire.decode(text, HouseGameWire) if is_house else wire.decode(text, PokerGameWire)
    except FormatError:
        return None
    return HouseGame.from_json(text) if is_house else PokerGame.from_json(text, parts=structures)


def _read(document: Any, structures: Structures) -> Game:
    """Reads by today's rules, unless the file holds a game that an earlier release accepted."""
    given = Field(document).table()
    if "version" in given:
        _read_version(given["version"])
    is_accepted = _ACCEPTED in given and given[_ACCEPTED].flag()
    if is_accepted and ("base" in given or "version" not in given):
        raise given[_ACCEPTED].fault("only a file that save_game wrote has this key; remove it")
    document.pop(_ACCEPTED, None)  # so that no error offers it as a key to write
    if is_earlier_game_file(document):
        document, is_accepted = Field(document).plain(), True
        upgrade_game_file(document)
    with already_accepted() if is_accepted else nullcontext():
        return _read_game(Field(document), structures)


def _read_game(root: Field, structures: Structures) -> Game:
    given = root.table()
    _check_settings_come_first(given)
    base = _read_base(given["base"]) if "base" in given else None
    kind = given["kind"].choice(_FILES, "a kind of game") if "kind" in given else None
    if base is not None:
        if kind not in (None, kind_of(base)):
            raise given["kind"].fault(f"the base is a {kind_of(base)}, not a {kind}")
        kind = kind_of(base)
    if kind is None:
        root.table(dict.fromkeys((*_HEADER, *HouseFile.keys_of_game(), *PokerFile.keys_of_game())))
        raise root.fault('start with a base, or with kind = "house-game" or "poker-game"')
    keys = _FILES[kind].keys_of_game()
    for name in all_wagers(base) if isinstance(base, HouseGame) else ():
        if name in given and name not in keys:
            raise given[name].fault(f"unknown key; did you mean [paytables.{name}]?")
    root.table((*_HEADER, *keys))
    body = Field({key: field.value for key, field in given.items() if key not in _HEADER})
    game: Game = _FILES[kind](structures).read_game(body, base)
    return game


def _read_base(field: Field) -> Game:
    if (game := _built_in(name := field.text())) is None:
        raise field.fault(f"{quoted(name)} is not a built-in game; {_suggest_game(name)}")
    return game


def _check_settings_come_first(given: dict[str, Field]) -> None:
    """Explains a common slip: a key added at the end of a TOML file falls into the last table."""
    paytables = given.get("paytables")
    for table in paytables.table().values() if paytables else ():
        for key, field in table.table().items():
            if key in (*_HEADER, *HouseFile.keys_of_game()):
                raise field.fault("this key is the game's own; move it above the first [heading]")


def _read_version(field: Field) -> int:
    version = field.whole()
    if version > VERSION:
        raise field.fault(
            f"the file has format version {version}, and this release reads up to version "
            f"{VERSION}; upgrade pokerrules"
        )
    if version < 1:
        raise field.fault("format versions start at 1")
    return version


class _BuiltInGames(Mapping[str, Game]):
    """The games in variants, named after their constants: ROYAL_HOLDEM is "royal-holdem".

    Building them all takes a while, so looking one up builds only its own group.
    """

    def __init__(self) -> None:
        shorter = {"PAY_BY_HAND_HOLDEM": "pay-by-hand"}
        constants = filter(str.isupper, dir(variants))
        self._constants = {shorter.get(c, c.lower().replace("_", "-")): c for c in constants}

    def __getitem__(self, name: str) -> Game:
        game = getattr(variants, self._constants[name])
        if not isinstance(game, HouseGame | PokerGame):
            raise KeyError(name)
        return game

    def __iter__(self) -> Iterator[str]:
        """House games come first, in the order of their definitions, and then poker's by name."""
        from pokerrules.variants import house_games, poker_games, wild_games

        names = {constant: name for name, constant in self._constants.items() if name in self}
        ordered = *(vars(house_games) | vars(wild_games)), *sorted(vars(poker_games))
        return (names[constant] for constant in ordered if constant in names)

    def __len__(self) -> int:
        return sum(name in self for name in self._constants)


def _words(text: str) -> list[str]:
    """A name's words, spelt in one way: "Omaha/8" and "omaha-hi-lo" have the same."""
    found = re.findall(r"[^\W\d_]+|\d+", re.sub("['\u2019]", "", text[:200].lower()))
    spelt = {str(digit): word for digit, word in enumerate(_NUMBERS, 2)}
    name = " ".join(spelt.get(word, word) for word in found)
    for pattern, replacement in _SYNONYMS.items():
        name = re.sub(pattern, replacement, name)
    return name.split()


BUILT_IN = _BuiltInGames()


@cache
def _names_by_spelling() -> dict[str, str]:
    titles = {"".join(_words(game.name)): name for name, game in BUILT_IN.items()}
    # The names come last, so that they win where two games have the same title.
    return titles | {"".join(_words(name)): name for name in BUILT_IN}


def _built_in(text: str) -> Game | None:
    """The game with this name or title, whatever its case, spacing and way of writing numbers."""
    name = text if text in BUILT_IN else _names_by_spelling().get("".join(_words(text)))
    return None if name is None else BUILT_IN[name]


def _suggest_game(text: str) -> str:
    """The end of an error message, with the names that the text shortens or misspells.

    A name that is only similar is not offered, since "four-card-stud" is no slip for another game.
    """
    words = _words(text)
    meant = [name for name in BUILT_IN if words and set(words) <= set(_words(name))]
    meant = meant or [name for name in BUILT_IN if _is_misspelling(words, _words(name))]
    if meant:
        return f"did you mean {' or '.join(map(repr, meant))}?"
    return "`pokerrules games` lists the names, such as 'ultimate-holdem'"


def _is_misspelling(typed: list[str], name: list[str]) -> bool:
    return len(typed) == len(name) and all(
        difflib.SequenceMatcher(None, word, right).ratio() >= 0.75
        for word, right in zip(typed, name, strict=True)
    )
