"""Phrases such as "pair of 4s", which name a hand and mean "this or better"."""

from __future__ import annotations

import difflib
import re
from functools import cache
from typing import NamedTuple

from pokerrules.core.cards import RANKS
from pokerrules.core.checks import instance
from pokerrules.core.errors import RulesError, lookalike, quoted
from pokerrules.core.evaluation import evaluate
from pokerrules.core.ranks import RANK_NAMES

_FIVE, _SEVEN, _KING, _ACE = 3, 5, 11, 12

_CATEGORIES = {
    "high card": "seven high",
    "pair": "pair of twos",
    "two pair": "threes up",
    "three of a kind": "three twos",
    "straight": "five high straight",
    "flush": "seven high flush",
    "full house": "twos full",
    "four of a kind": "four twos",
    "straight flush": "five high straight flush",
}
_SYNONYMS = {
    "one pair": "pair",
    "two pairs": "two pair",
    "2 pair": "two pair",
    "2 pairs": "two pair",
    "trips": "three of a kind",
    "3 of a kind": "three of a kind",
    "quads": "four of a kind",
    "4 of a kind": "four of a kind",
    "royal": "royal flush",
}


class Threshold(NamedTuple):
    """The lowest rank that meets a phrase, and the one way that we write it."""

    rank: int
    phrase: str


def parse_phrase(phrase: str) -> Threshold:
    words, known = _words(phrase), _thresholds()
    if words in known:
        return known[words]
    nearest = difflib.get_close_matches(words[:60], known, n=1, cutoff=0.7)
    hint = (
        f"did you mean {known[nearest[0]].phrase!r}?"
        if nearest
        else "write one such as 'flush', 'pair of 4s' or 'ace high'"
    )
    raise RulesError(f"{quoted(phrase)} is not a hand{lookalike(phrase)}; {hint}")


def hides_a_category(phrase: str) -> bool:
    """Whether a phrase names only a category's weakest hand, as "four deuces" does.

    Such a phrase looks narrow, yet means the whole category.
    """
    return parse_phrase(phrase).phrase in _CATEGORIES and not (
        _words(phrase) in _CATEGORIES | _SYNONYMS or phrase.lower().endswith("better")
    )


def _words(phrase: str) -> str:
    words = " ".join(re.sub("[_-]", " ", instance("a hand", phrase, str).lower()).split())
    words = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", words).removesuffix(" or better")
    # In "A high", the A is an ace.
    return words if words in _thresholds() else words.removeprefix("a ")


def _plural(rank: int) -> str:
    return "sixes" if RANK_NAMES[rank] == "six" else f"{RANK_NAMES[rank]}s"


def _lowest(ranks: list[int], *, suited: bool = False) -> int:
    """The rank of the weakest hand that has these cards, filled up with lower kickers."""
    kickers = [rank for rank in range(13) if rank not in ranks][: 5 - len(ranks)]
    if len(ranks) == 1 and ranks[0] == _ACE:
        kickers[-1] += 1  # A-5-4-3-2 would be a straight
    # Suits in rotation never repeat a card, since equal ranks stand side by side.
    cards = [4 * rank + (0 if suited else i % 4) for i, rank in enumerate(ranks + kickers)]
    return int(evaluate(cards))


def _shapes(rank: int) -> dict[str, int]:
    """The phrases about one card rank: ``{0}`` stands for "king" and ``{1}`` for "kings"."""
    shapes = {
        "pair of {1}": _lowest([rank] * 2),
        "three {1}": _lowest([rank] * 3),
        "{1} full": _lowest([rank] * 3 + [int(rank == 0)] * 2),
        "four {1}": _lowest([rank] * 4),
    }
    if rank > 0:
        shapes["{1} up"] = _lowest([rank, rank, 0, 0])
    if rank >= _FIVE:
        run = [(rank - step) % 13 for step in range(5)]
        shapes["{0} high straight"] = _lowest(run)
        shapes["{0} high straight flush"] = _lowest(run, suited=True)
    if rank >= _SEVEN:
        shapes["{0} high"] = _lowest([rank])
        shapes["{0} high flush"] = _lowest([rank], suited=True)
    shapes["{1}"] = shapes["pair of {1}"]  # as in "jacks or better"
    return shapes


@cache
def _thresholds() -> dict[str, Threshold]:
    ranks: dict[str, int] = {}  # the first phrase for a rank is the one that we write
    for rank, name in enumerate(RANK_NAMES):
        symbol = RANKS[rank].lower()
        spellings = [(name, _plural(rank)), (symbol, f"{symbol}s")]
        spellings += {"two": [("deuce", "deuces")], "ten": [("10", "10s")]}.get(name, [])
        for shape, lowest in _shapes(rank).items():
            ranks.update((shape.format(*spelling), lowest) for spelling in spellings)
    for ace_king in ("ace king high", "ace king", "a k high", "a k", "ak high", "ak"):
        ranks[ace_king] = _lowest([_ACE, _KING])
    categories = {name: ranks[weakest] for name, weakest in _CATEGORIES.items()}
    ranks = {"royal flush": ranks["ace high straight flush"]} | categories | ranks
    ranks |= {synonym: ranks[phrase] for synonym, phrase in _SYNONYMS.items()}
    written = {lowest: phrase for phrase, lowest in reversed(ranks.items())}
    return {phrase: Threshold(lowest, written[lowest]) for phrase, lowest in ranks.items()}
