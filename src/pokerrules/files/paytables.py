"""What a wager pays, as a game file states or changes it."""

from __future__ import annotations

import re

from pokerrules.core.errors import quoted, warn
from pokerrules.core.phrases import hides_a_category, parse_phrase
from pokerrules.files.fields import Field, suggest
from pokerrules.house.odds import Odds, odds_text, parse_odds
from pokerrules.house.paytables import Paytable
from pokerrules.house.wagers import RESULTS, Pays

PAYS_KEYS = tuple(f"on_{result}" for result in RESULTS)
_NOT_HANDS = ("otherwise", "lines", *PAYS_KEYS)
_THE_REST = re.compile(r"(?<![a-z])(others?|else|less|lower|below)(?![a-z])")


def read_pays(field: Field, base: Pays | None) -> Pays:
    """Plain odds, or a table whose lines change the base's. Plain odds are a table of no lines.

    :param base: None if there is nothing to fall back on, so that ``otherwise`` is required.
    """
    if not isinstance(field.value, dict):
        return _read_odds(field)
    given = field.table()
    lines = dict(base.lines) if isinstance(base, Paytable) else {}
    otherwise = base.otherwise if isinstance(base, Paytable) else base
    if "otherwise" in given:
        otherwise = _read_odds(given.pop("otherwise"))
    hands = list(given.items())
    if "lines" in given:
        lines, hands = {}, [*given.pop("lines").table().items(), *given.items()]
    _change_lines(lines, hands)
    if otherwise is None:
        raise field.fault('say what a hand below every line gets, as in otherwise = "push"')
    return Paytable(lines, otherwise=otherwise) if lines else otherwise


def _change_lines(lines: dict[str, Odds], hands: list[tuple[str, Field]]) -> None:
    spelt: dict[str, str] = {}
    for words, field in hands:
        hand = _read_hand(words, field)
        if hand in spelt:
            raise field.fault(f"this is the same hand as {spelt[hand]}")
        spelt[hand] = field.path
        if hand in lines and hides_a_category(words):
            warn(
                f"{field.path}: {quoted(words)} means that hand or better, so it replaces the "
                f"base's {hand!r} line; write {hand!r} if that is meant"
            )
        if not field.is_none():
            lines[hand] = _read_odds(field)
        elif lines.pop(hand, None) is None:
            raise field.fault(f"the table has no {hand} line to clear")


def _read_hand(words: str, field: Field) -> str:
    if words in _NOT_HANDS:
        raise field.fault("this key does not belong here")
    if words.lower().startswith(("other", "on_", "on-", "on ", "line")):
        raise field.fault(f"unknown key; {suggest(words, _NOT_HANDS)}")
    if _THE_REST.search(words.lower()):
        raise field.fault("a line means its hand or better; for all below the lines, use otherwise")
    with field.blamed():
        return parse_phrase(words).phrase


def _read_odds(field: Field) -> Odds:
    odds = field.exact('odds such as 2 or "3:2"')
    # A table of nets has 0 for a push and -1 for a loss, and a table of prizes has 0 for a loss.
    if odds in (0, -1, "0", "-1"):
        raise field.fault(f'for a hand that wins nothing, write "push" or "lose", not {odds}')
    with field.blamed():
        return parse_odds("a payout", odds)


def write_odds(odds: Odds) -> int | str:
    return int(odds) if not isinstance(odds, str) and odds.denominator == 1 else odds_text(odds)


def write_paytable(table: Paytable) -> dict[str, object]:
    return {hand: write_odds(odds) for hand, odds in (*table.lines, ("otherwise", table.otherwise))}
