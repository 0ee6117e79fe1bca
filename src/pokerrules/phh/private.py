"""The fields that only pokerrules writes, which carry what the standard ones cannot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any

import msgspec

from pokerrules.errors import FormatError, quoted
from pokerrules.phh.amounts import amount
from pokerrules.phh.codes import MARK, NO_CODE
from pokerrules.phh.sections import described
from pokerrules.phh.standard import Opening, required, starting_stacks, write_standard
from pokerrules.play.migrations import VERSION
from pokerrules.poker.betting import Parts
from pokerrules.poker.game import PokerGame
from pokerrules.poker.lineup import Lineup, Post, PostKind


class _Private(msgspec.Struct, omit_defaults=True, rename=lambda name: f"_{name}"):
    """Players and seats count from 1, as in the rest of a history."""

    game: str  # as PokerGame.to_json writes it
    posts: list[tuple[int, PostKind, int]]  # player, kind and chips, in the order of paying
    small_blind: int  # a player, or 0 for none
    big_blind: int  # likewise
    button: int  # a seat, which may be empty
    runs: tuple[int, ...] = ()  # by player, how many it agrees to
    bomb_pot: int = 0
    antes_in_pot: bool = False
    rake: tuple[Annotated[int, msgspec.Meta(ge=0)], ...] = ()  # by pot, as a record gave it


def write_private(
    game: PokerGame, lineup: Lineup, button: int, rake: Sequence[int], unit: Decimal
) -> dict[str, object]:
    small = lineup.small_blind_seat
    private = _Private(
        game=game.to_json(),
        posts=[(post.seat + 1, post.kind, post.amount) for post in lineup.posts],
        small_blind=0 if small is None else small + 1,
        big_blind=0 if lineup.big_blind_seat is None else lineup.big_blind_seat + 1,
        button=button + 1,
        runs=lineup.runs,
        bomb_pot=lineup.bomb_pot,
        antes_in_pot=lineup.antes_in_pot,
        rake=tuple(rake),
    )
    return {MARK: VERSION, "_unit": unit, **msgspec.to_builtins(private)}


def private_unit(fields: Mapping[str, Any]) -> Decimal:
    """What a chip is worth. This private field is read first, so the version is checked here."""
    version = fields[MARK]
    if type(version) is not int or not 1 <= version <= VERSION:
        raise FormatError(
            f"its private fields have version {described(version)}, and this release reads "
            f"versions up to {VERSION}; upgrade pokerrules"
        )
    unit = amount("_unit", required(fields, "_unit"))
    if not unit:
        raise FormatError("_unit must be above 0")
    return unit


def read_private(
    fields: Mapping[str, Any], opening: Opening, unit: Decimal, parts: Parts
) -> tuple[PokerGame, Lineup, Sequence[int]]:
    """The game, the start of the hand, and any recorded rake."""
    try:
        private = msgspec.convert(fields, _Private)
    except msgspec.ValidationError as error:
        raise FormatError(f"its private fields are wrong: {quoted(str(error), 120)}") from None
    game = PokerGame.from_json(private.game, parts=parts)
    stacks = starting_stacks(opening, unit)
    lineup = Lineup(
        stacks,
        len(stacks) - 1,
        private.small_blind - 1 if private.small_blind else None,
        private.big_blind - 1 if private.big_blind else None,
        tuple(Post(player - 1, kind, chips) for player, kind, chips in private.posts),
        private.runs,
        private.bomb_pot,
        antes_in_pot=private.antes_in_pot,
    )
    lineup.check(game)
    # Other programs read only the standard fields, so those must describe the same hand.
    expected = write_standard(game, lineup, unit, has_code=opening.variant != NO_CODE).to_fields()
    for name, value in opening.to_fields().items():
        if value != expected.get(name):
            raise FormatError(f"{name} disagrees with the private fields _game and _posts")
    return game, lineup, private.rake
