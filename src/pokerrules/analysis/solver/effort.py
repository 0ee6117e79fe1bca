"""Refuses a walk that would take too long, before any of it is done."""

from __future__ import annotations

from math import comb

from pokerrules._native.walker import Walker, about_classes
from pokerrules._native.walks import Walk
from pokerrules.errors import LimitError

# Work is counted in hands ranked, of which one thread does a few hundred million a second.
MAX_WORK = 10**11
MAX_WORK_FOR_A_HOLE = 10**9  # Ctrl-C cannot stop a walk within one hole
MAX_HOLES = 7 * 10**6  # up to suits; the standard deck has 6,009,159 of seven cards
MAX_DEALS = 2**63 - 1


def walker_for_all(what: str, walk: Walk, hole_size: int) -> Walker:
    """A walker that can follow every hole."""
    holes = about_classes(walk.deck, hole_size)
    if holes > MAX_HOLES:
        raise _too_much(what, f"it has about {holes:.0e} different holes", MAX_HOLES)
    walker = walker_for_some(what, walk, holes)
    if (work := walker.work * holes) > MAX_WORK:
        raise _too_much(what, f"it would rank about {work:.0e} hands", MAX_WORK)
    _check_deals(what, comb(4 * walk.deck.bit_count(), hole_size) * walk.ways[-1])
    return walker


def walker_for_some(what: str, walk: Walk, starts: int) -> Walker:
    """A walker that is likely to be started about so many times."""
    walker = Walker(walk, starts)
    if walker.work > MAX_WORK_FOR_A_HOLE:
        reason = f"it would rank about {walker.work:.0e} hands for each hole"
        raise _too_much(what, reason, MAX_WORK_FOR_A_HOLE)
    _check_deals(what, walk.ways[-1])
    return walker


def _check_deals(what: str, deals: int) -> None:
    if deals > MAX_DEALS:
        raise _too_much(what, f"it has {deals:.0e} equally likely deals", MAX_DEALS)


def _too_much(what: str, reason: str, limit: int) -> LimitError:
    return LimitError(
        f"{what} is too large to solve exactly: {reason}, and the limit is {limit:.0e}; "
        "use a smaller deck, or fewer cards that are dealt, drawn or seen"
    )
