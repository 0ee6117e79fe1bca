"""Phrases such as "pair of 4s", which name a hand and mean "this or better"."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from pokerrules.cards.cards import RANKS
from pokerrules.cards.rankings import BADUGI_NAMES, LOWS, RankedHand, leading_ranks, ranked_hand
from pokerrules.cards.ranks import RANK_NAMES, Category, Ranking, plural
from pokerrules.checks import instance
from pokerrules.errors import RulesError, lookalike, quoted

_KING, _ACE = 11, 12

# Phrases about one card rank, in which {0} stands for "king" and {1} for "kings".
_SHAPES = {
    Category.HIGH_CARD: "{0} high",
    Category.PAIR: "pair of {1}",
    Category.TWO_PAIR: "{1} up",
    Category.THREE_OF_A_KIND: "three {1}",
    Category.STRAIGHT: "{0} high straight",
    Category.FLUSH: "{0} high flush",
    Category.FULL_HOUSE: "{1} full",
    Category.FOUR_OF_A_KIND: "four {1}",
    Category.STRAIGHT_FLUSH: "{0} high straight flush",
}
_LOW, _BADUGI = "{0} low", "{0} badugi"
_SHAPE_SYNONYMS = {
    "{1}": _SHAPES[Category.PAIR],  # as in "jacks or better"
    "{0}": _LOW,  # as in "eight or better"
    "{0} high badugi": _BADUGI,
    **dict.fromkeys(("2 {1}", "two {1}", "pair {1}"), _SHAPES[Category.PAIR]),
    **dict.fromkeys(("3 {1}", "trip {1}"), _SHAPES[Category.THREE_OF_A_KIND]),
    **dict.fromkeys(("4 {1}", "quad {1}"), _SHAPES[Category.FOUR_OF_A_KIND]),
}
_ACE_KING, _MINI_ROYAL = "ace king high", "mini royal"
_OR_BETTER = re.compile(r"( or (better|higher)| ?\+)$")
# Pasted text has curly apostrophes, long dashes and at times a byte order mark.
_PUNCTUATION = str.maketrans(
    dict.fromkeys("_-\N{EN DASH}", " ")
    | dict.fromkeys("'\N{RIGHT SINGLE QUOTATION MARK}\N{BYTE ORDER MARK}", "")
)
_SYNONYMS = {
    "one pair": "pair",
    "1 pair": "pair",
    "two pairs": "two pair",
    "2 pair": "two pair",
    "2 pairs": "two pair",
    "trips": "three of a kind",
    "3 of a kind": "three of a kind",
    "quads": "four of a kind",
    "4 of a kind": "four of a kind",
    "royal": "royal flush",
    "royal straight flush": "royal flush",
    "mini royal flush": _MINI_ROYAL,
    "four card badugi": "badugi",
} | dict.fromkeys(("ace king", "a k high", "a k", "ak high", "ak"), _ACE_KING)


class Threshold(NamedTuple):
    """The lowest rank that meets a phrase, and the one way that we write it."""

    rank: int
    phrase: str


def threshold(ranking: Ranking, phrase: str) -> Threshold:
    """What a phrase means under a ranking. Phrases with the same lowest rank get equal answers."""
    known = _thresholds(ranking)
    if (spelling := _spellings().get(_words(phrase), "")) in known:
        return known[spelling]
    if others := rankings_that_know(phrase):
        raise RulesError(
            f"{quoted(phrase)} is not a hand in the {ranking} ranking; "
            f"it belongs to {', '.join(map(repr, others))}"
        )
    raise _not_a_hand(phrase, known, ranking)


def all_thresholds(ranking: Ranking) -> list[Threshold]:
    """Each rank that a phrase can name, from the weakest."""
    return sorted(set(_thresholds(ranking).values()))


def spell_phrase(phrase: str) -> str:
    """Our spelling of a phrase that some ranking knows. It means the same under every ranking.

    So "7 high" becomes "seven high". :func:`threshold` would call it "high card" under the high
    ranking, but with three cards there are lower hands.
    """
    spelling = _spellings().get(_words(phrase), "")
    if any(spelling in _thresholds(ranking) for ranking in Ranking):
        return spelling
    known = {each for ranking in Ranking for each in _thresholds(ranking)}
    raise _not_a_hand(phrase, known, Ranking.HIGH)


def knows(ranking: Ranking, phrase: str) -> bool:
    return _spellings().get(_words(phrase)) in _thresholds(ranking)


def rankings_that_know(phrase: str) -> tuple[Ranking, ...]:
    """It computes the tables of every ranking, so ask :func:`spell_phrase` if that is enough."""
    return tuple(ranking for ranking in Ranking if knows(ranking, phrase))


def is_read_both_ways(phrase: str) -> bool:
    """Whether a paytable's reader could take a phrase for one hand only, as with "four 7s".

    Nothing of their kind is better than three or four aces, so those are not in doubt.
    """
    return spell_phrase(phrase) in _three_or_four() and not says_or_better(phrase)


def says_or_better(phrase: str) -> bool:
    return _OR_BETTER.search(_tidy(phrase)) is not None


def line_phrase(spelling: str) -> str:
    """Our spelling of a phrase as a paytable's line, which must not be read both ways."""
    return f"{spelling} or better" if spelling in _three_or_four() else spelling


@cache
def _three_or_four() -> frozenset[str]:
    shapes = _SHAPES[Category.THREE_OF_A_KIND], _SHAPES[Category.FOUR_OF_A_KIND]
    return frozenset(_fill(shape, rank) for shape in shapes for rank in range(_ACE))


def _not_a_hand(phrase: str, known: Collection[str], ranking: Ranking) -> RulesError:
    """``known`` holds the spellings that may be suggested."""
    typed = _words(phrase)[:60]
    likely = {
        words: spelling
        for words, spelling in _spellings().items()
        if spelling in known and _is_misspelling(typed, words)
    }
    if nearest := difflib.get_close_matches(typed, likely, n=1):
        hint = f"did you mean {likely[nearest[0]]!r}?"
    elif ranking in LOWS:
        hint = "write one such as 'eight low'"
    elif ranking is Ranking.BADUGI:
        hint = "write one such as 'badugi', 'eight badugi' or 'three-card badugi'"
    else:
        hint = "write one such as 'flush', 'pair of 4s' or 'ace high'"
    return RulesError(f"{quoted(phrase)} is not a hand{lookalike(phrase)}; {hint}")


def _is_misspelling(typed: str, words: str) -> bool:
    """Whether two phrases differ only by slips of the keyboard, and in no number or rank."""
    if typed.replace(" ", "") == words.replace(" ", ""):
        return True
    ours, theirs = words.split(), typed.split()
    return len(ours) == len(theirs) and all(map(_is_same_word, theirs, ours))


def _is_same_word(typed: str, word: str) -> bool:
    ranks = {name: rank for rank, each in enumerate(RANK_NAMES) for name in (each, plural(rank))}
    if typed in ranks:
        return ranks[typed] == ranks.get(word)
    if not (typed.isalpha() and word.isalpha()):
        return typed.removesuffix("s") == word.removesuffix("s")
    return difflib.SequenceMatcher(None, typed, word).ratio() >= 0.75  # one slip in four letters


def _tidy(phrase: str) -> str:
    return " ".join(instance("a hand", phrase, str).translate(_PUNCTUATION).lower().split())


def _words(phrase: str) -> str:
    words = _OR_BETTER.sub("", _tidy(phrase))
    # In "A high", the A is an ace.
    return words if words in _spellings() else words.removeprefix("a ")


def _fill(shape: str, rank: int) -> str:
    return shape.format(RANK_NAMES[rank], plural(rank))


@cache
def _spellings() -> dict[str, str]:
    """Our spelling of each phrase, by the words that people may write for it."""
    fixed = [*map(str, Category), *BADUGI_NAMES.values(), _ACE_KING, _MINI_ROYAL]
    spellings = {phrase.replace("-", " "): phrase for phrase in fixed} | _SYNONYMS
    shapes = {shape: shape for shape in (*_SHAPES.values(), _LOW, _BADUGI)} | _SHAPE_SYNONYMS
    for rank, name in enumerate(RANK_NAMES):
        symbol = RANKS[rank].lower()
        names = [(name, plural(rank)), (symbol, f"{symbol}s")]
        names += {"two": [("deuce", "deuces")], "ten": [("10", "10s")]}.get(name, [])
        for shape, ours in shapes.items():
            spellings.update((shape.format(*each), _fill(ours, rank)) for each in names)
    return spellings


def _phrases_for(ranking: Ranking, hand: RankedHand) -> list[str]:
    """The phrases that describe a hand, with the one that we prefer first."""
    category, ranks = hand
    if ranking is Ranking.BADUGI:
        return [BADUGI_NAMES[len(ranks)], *([_fill(_BADUGI, ranks[0])] if len(ranks) == 4 else [])]
    if ranking in LOWS:
        return [_fill(_LOW, ranks[0])] if category is Category.HIGH_CARD else []
    shape = _SHAPES[min(category, Category.STRAIGHT_FLUSH)]
    phrases = [str(category), _fill(shape, ranks[0])]
    if ranks[:2] == (_ACE, _KING):
        if category is Category.HIGH_CARD:
            phrases.append(_ACE_KING)
        if category is Category.STRAIGHT_FLUSH and ranking is Ranking.THREE_CARD:
            phrases.insert(0, _MINI_ROYAL)
    return phrases


@cache
def _thresholds(ranking: Ranking) -> dict[str, Threshold]:
    """By our spelling of each phrase. A phrase means the weakest hand that it describes."""
    thresholds: dict[str, Threshold] = {}
    for rank in leading_ranks(ranking):
        phrases = _phrases_for(ranking, ranked_hand(ranking, rank))
        new = [phrase for phrase in phrases if phrase not in thresholds]
        thresholds.update((phrase, Threshold(rank, new[0])) for phrase in new)
    return thresholds
