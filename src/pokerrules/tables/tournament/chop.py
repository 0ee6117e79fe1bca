"""Ending a tournament by a deal. The code calls that a chop, since it also deals cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal

from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.money import Money, to_units
from pokerrules.tables.tournament.accounts import Accounts
from pokerrules.tables.tournament.prizes import Standing


def standings_of_deal(
    stacks: Mapping[str, int],
    amounts: Mapping[str, Money] | None,
    accounts: Accounts,
    unit: Decimal,
) -> tuple[Standing, ...]:
    """The remaining players, placed by chips, with the amounts agreed or else a chip chop."""
    players = sorted(stacks, key=stacks.__getitem__, reverse=True)
    prizes = accounts.prizes[: len(players)]
    if amounts is None:
        shares = chip_chop(prizes, [stacks[player] for player in players])
    else:
        _check_names(amounts, stacks)
        shares = [to_units("an amount in a deal", amounts[player], unit) for player in players]
    if sum(shares) != sum(prizes):
        raise RulesError(
            f"the deal adds up to {accounts.money(sum(shares)):f}, "
            f"and the prizes not yet paid are {accounts.money(sum(prizes)):f}",
            code="bad-deal",
        )
    place_of: dict[int, int] = {}  # by stack, so that equal stacks tie
    return tuple(
        Standing(place_of.setdefault(stacks[player], place), player, accounts.money(share))
        for place, (player, share) in enumerate(zip(players, shares, strict=True), 1)
    )


def _check_names(amounts: Mapping[str, Money], stacks: Mapping[str, int]) -> None:
    if not isinstance(amounts, Mapping):
        raise wrong_type("a deal", "a mapping such as {'ann': 600, 'bo': 400}", amounts)
    for player in amounts:
        if player not in stacks:
            raise RulesError(f"{quoted(player)} is not in the tournament", code="bad-deal")
    for player in stacks:
        if player not in amounts:
            raise RulesError(f"the deal leaves out {quoted(player)}", code="bad-deal")


def chip_chop(prizes: Sequence[int], stacks: Sequence[int]) -> list[int]:
    """Divide the prizes among stacks that are given largest first.

    Each gets the least that it is sure of, and the rest goes in proportion to chips. Nobody gets
    more than first prize: what that cuts off goes to the others in the same way.
    """
    least = prizes[-1] if len(prizes) == len(stacks) else 0
    room = max(prizes, default=0) - least
    rest, chips, capped = sum(prizes) - least * len(stacks), sum(stacks), 0
    while rest * stacks[capped] > room * chips:
        rest, chips, capped = rest - room, chips - stacks[capped], capped + 1
    shares = [room] * capped + [rest * stack // chips for stack in stacks[capped:]]
    odd = rest - sum(shares[capped:])
    for place in [place for place, share in enumerate(shares) if share < room][:odd]:
        shares[place] += 1
    return [least + share for share in shares]
