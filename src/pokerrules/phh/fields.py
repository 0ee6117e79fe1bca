"""The standard fields that say how a hand begins, as they stand in a history."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from pokerrules.core.checks import MAX_SEATS
from pokerrules.core.errors import FormatError, RulesError, quoted
from pokerrules.phh.amounts import amount
from pokerrules.phh.sections import described

BET_SIZES = {"NT": ("min_bet",), "FT": ("small_bet", "big_bet")}
_OTHER_GAMES = {
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "fixed-limit Omaha high-low",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high-low",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}


class Opening(NamedTuple):
    """Arrays are in the order of the players, even heads-up, where a history reverses two."""

    variant: str
    ante_trimming_status: bool
    antes: list[Decimal]
    blinds_or_straddles: list[Decimal]
    bet_sizes: list[Decimal]
    starting_stacks: list[Decimal]

    def amounts(self) -> list[Decimal]:
        return self.antes + self.blinds_or_straddles + self.bet_sizes + self.starting_stacks

    def to_fields(self) -> dict[str, object]:
        return {
            "variant": self.variant,
            "ante_trimming_status": self.ante_trimming_status,
            "antes": _reversed_heads_up(self.antes),
            "blinds_or_straddles": _reversed_heads_up(self.blinds_or_straddles),
            **dict(zip(BET_SIZES[self.variant], self.bet_sizes, strict=True)),
            "starting_stacks": self.starting_stacks,
        }


def read_opening(fields: Mapping[str, Any]) -> Opening:
    """Only a game that we lack raises RulesError."""
    variant = _variant(required(fields, "variant"))
    stacks = required(fields, "starting_stacks")
    if not isinstance(stacks, list) or not 2 <= len(stacks) <= MAX_SEATS:
        raise FormatError(f"starting_stacks must be an array of 2 to {MAX_SEATS} numbers")
    trimming = fields.get("ante_trimming_status", False)
    if not isinstance(trimming, bool):
        raise FormatError(f"ante_trimming_status must be true or false, not {described(trimming)}")
    players = len(stacks)
    return Opening(
        variant,
        trimming,
        _reversed_heads_up(by_player(fields, "antes", players)),
        _reversed_heads_up(by_player(fields, "blinds_or_straddles", players, signed=True)),
        [amount(name, required(fields, name)) for name in BET_SIZES[variant]],
        by_player(fields, "starting_stacks", players, unknown=True),
    )


def required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise FormatError(f"the field {name} is missing")
    return fields[name]


def by_player(fields: Mapping[str, Any], name: str, players: int, **allowed: Any) -> list[Decimal]:
    values = required(fields, name)
    if not isinstance(values, list) or len(values) != players:
        raise FormatError(f"{name} must be an array of {players} numbers, one for each player")
    what = f"each of {name}"
    return [amount(what, value, **allowed) for value in values]


def _variant(code: object) -> str:
    if not isinstance(code, str):
        raise FormatError(f"variant must be text such as 'NT', not {described(code)}")
    if code not in BET_SIZES:
        known_as = f" ({_OTHER_GAMES[code]})" if code in _OTHER_GAMES else ""
        raise RulesError(
            f"the variant {quoted(code)}{known_as} is not supported; "
            "pokerrules plays hold'em, 'NT' and 'FT'"
        )
    return code


def _reversed_heads_up(amounts: list[Decimal]) -> list[Decimal]:
    return amounts[::-1] if len(amounts) == 2 else amounts
