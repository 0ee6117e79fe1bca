"""The notation of ranges: from text to a weight for each of the 1,326 hands, and back."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby, starmap
from typing import NamedTuple

from pokerrules.cards.cards import CARDS, RANK_SPELLINGS, RANKS, Card
from pokerrules.errors import CardError, LimitError, lookalike, plain_spaces, quoted

# The order of the starting hands for `Range.top` and "15%": by all-in equity against one random
# hand. That takes over a second to compute, so it is stored, and the tests derive it again.
STRONGEST_FIRST = """
AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs A8s KTs KQo A7s A9o KJo
55 QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o A5o A6o Q9s K7s JTs A2s QTo 44 A4o K6s
K8o Q8s A3o K5s J9s Q9o JTo K7o A2o K4s Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s Q5s T8s K4o
J7s Q4s Q7o T9o J8o K3o Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s J4s T6s J3s Q3o
98o 87s T7o J6o 96s J2s Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o T2s 85s 96o J2o T5o
94s 75s T4o 93s 86o 65s 84s 95o T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o 75o 82s 73s 93o 65o 53s
63s 84o 92o 43s 74o 72s 54o 64o 52s 62s 83o 42s 82o 73o 53o 63o 32s 43o 72o 52o 62o 42o 32o
"""


HANDS = tuple((high, low) for high in CARDS for low in CARDS[:high])
"""Every hand, the higher card first. Weights are always listed in this order."""

# A weight is kept as a whole number: 0.5 is 500,000,000,000. With twelve decimal places, a double
# still holds the sum of all 1,326 weights exactly.
_PLACES = 12
FULL_WEIGHT: int = 10**_PLACES
MAX_LENGTH = 65_536
_EMPTY = "none"
_NO_WEIGHTS = array("Q", [0]) * len(HANDS)

_ACE = len(RANKS) - 1
_RANK = r"(?:10|[2-9TJQKAtjqka])"
_CARD = rf"{_RANK}[cdhsCDHS♠-♧][\ufe0e\ufe0f]?"
_SHAPE = rf"{_RANK}\s*{_RANK}(?:\s*[soSO])?"
_NUMBER = r"(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,3})?"
# No two repeats that can match the same character stand side by side, so matching is linear.
_TERM = re.compile(
    rf"""
    (?: (?P<random>(?ai:random|any\s+(?:two|2)(?:\s+cards)?|any|atc)|\*)
      | (?:(?ai:top)\s*)?(?P<top>{_NUMBER})\s*%
      | (?P<cards>(?P<first>{_CARD})\s*(?P<second>{_CARD}))
      | (?P<any_kicker>{_RANK}[xX][soSO]?)
      | (?P<shape>{_SHAPE}) (?: \s*(?P<plus>\+) | (?P<dash>\s*[-\u2013]\s*)(?P<until>{_SHAPE}) )?
    )
    (?: \s*(?P<mark>[:@])\s*(?P<weight>{_NUMBER}) (?:\s*(?P<percent>%))? )?
    (?=[\s,;)]|\[/|\Z)
    """,
    re.VERBOSE,
)
# A group gives one weight to the terms inside it: [50]JJ,AQs[/50] or 0.5(JJ,AQs).
_OPENING = re.compile(
    rf"(?P<tag>\[)?(?P<weight>{_NUMBER})(?:\s*(?P<percent>%))?\s*(?(tag)\]|\()",
)
_CLOSING = re.compile(rf"\)|\[/(?P<weight>{_NUMBER})(?:\s*%)?\s*\]")
_DECIMAL_COMMA = re.compile(r"[:@]\s*0,[0-9]+(?=[\s,;]|\Z)")
_SHORT_WEIGHT = re.compile(rf"0?\.[0-9]{{1,{_PLACES}}}|1(?:\.0{{0,{_PLACES}}})?")
_GAP = re.compile(r"[\s,;]*")
_WORD = re.compile(r"[^\s,;]*")
_WRAPPERS = ("{}", "[]", "()", '""', "''")
_SPACE = re.compile(r"\s")


class _Term(NamedTuple):
    match: re.Match[str]
    hands: Sequence[int]
    weight: int


def hand_index(first: int, second: int) -> int:
    """Where two different cards stand in ``HANDS``."""
    high, low = max(first, second), min(first, second)
    return high * (high - 1) // 2 + low


@cache
def _shape_hands(high: int, low: int, suits: str) -> tuple[int, ...]:
    """The hands of two ranks. ``suits`` is "s" for suited, "o" for offsuit, or "" for both."""
    return tuple(
        hand_index(first, second)
        for first in CARDS[4 * high : 4 * high + 4]
        for second in CARDS[4 * low : 4 * low + 4]
        if first > second and suits in ("", "s" if first.suit == second.suit else "o")
    )


@cache  # the library names only the 169 shapes
def hands_named(name: str) -> tuple[int, ...]:
    """Where the hands of one shape, such as ``AKs`` or ``QQ``, stand in ``HANDS``."""
    return _shape_hands(*_read_shape(name))


def strongest_hands(share: float | Fraction, order: str = STRONGEST_FIRST) -> set[int]:
    """The hands of the fewest first shapes in ``order`` that make up at least ``share`` of it."""
    shapes = [hands_named(name) for name in order.split()]
    total = sum(map(len, shapes))
    hands: set[int] = set()
    for shape in shapes:
        if len(hands) / total >= float(share):
            break
        hands.update(shape)
    return hands


def is_top_share(text: str) -> bool:
    """Whether a range starts with a term such as ``15%``, a share of the standard deck."""
    text = _unwrapped(plain_spaces(text))
    start = _skip(_GAP, text, 0)
    term = _TERM.match(text, start)
    return bool(term and term["top"]) and not _OPENING.match(text, start)


def read_range(text: str) -> array[int]:
    """The weight of each hand. A later term overrides an earlier one."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"a range may have at most {MAX_LENGTH:,} characters, not {len(text):,}")
    try:
        return _read_word_by_word(text)
    except _NeedsContext:
        pass
    return _read_in_context(text)


class _NeedsContext(Exception):
    """Raised at a word that is faulty, or whose meaning may depend on the words around it."""


def _read_word_by_word(text: str) -> array[int]:
    """A short cut for the usual range, in which each word is a term with a weight above 0."""
    weights = _NO_WEIGHTS[:]
    words = text.replace(",", " ").split()
    if not 0 < len(words) <= len(HANDS):  # more must overlap, which the full reader skips quickly
        raise _NeedsContext
    for word in words:
        name, mark, number = word.partition(":")
        weight = FULL_WEIGHT
        if mark:  # a float is precise enough to give the same twelve places as a Fraction
            weight = round(float(number) * FULL_WEIGHT) if _SHORT_WEIGHT.fullmatch(number) else 0
        if not weight:
            raise _NeedsContext
        for hand in _hands_of_word(name):
            weights[hand] = weight
    return weights


@lru_cache(maxsize=4096)  # under 3 MB, since only short words are kept
def _hands_of_word(word: str) -> Sequence[int]:
    term = _TERM.fullmatch(word)
    if term and not (term["top"] or term["weight"]):
        with suppress(CardError):
            hands = array("H", _term_hands(term))
            if term["plus"]:
                _check_connectors(_Term(term, hands, FULL_WEIGHT), _NO_WEIGHTS)
            return hands
    raise _NeedsContext


def _read_in_context(text: str) -> array[int]:
    text = _unwrapped(plain_spaces(text))
    if text.strip().lower() == _EMPTY:  # any other text without hands is taken for a mistake
        return _NO_WEIGHTS[:]
    if comma := _DECIMAL_COMMA.search(text):  # "AK:0,75" would read as "AK:0" and "75"
        reason = "write a decimal point, or a space after the comma if a new term starts there"
        raise _unreadable(text, comma.start(), comma.end(), reason)
    terms = [_read_term(match, opening) for match, opening in _terms(text)]
    weights = _NO_WEIGHTS[:]
    last_terms: dict[Sequence[int], int] = {}  # so that "*,*,*" costs no more than "*"
    for term in reversed(terms):
        last_terms.setdefault(term.hands, term.weight)
    for hands, weight in reversed(last_terms.items()):
        for hand in hands:
            weights[hand] = weight
    for term in terms:
        if term.match["plus"]:
            _check_connectors(term, weights)
    if not any(weights):
        raise CardError(f"the range {quoted(text)} holds no hands")
    return weights


def _unwrapped(text: str) -> str:
    """Blanks out brackets or quotes around the whole text, so that positions stay the same."""
    inner = text.strip()
    if inner[:1] + inner[1:][-1:] in _WRAPPERS and "[/" not in inner:
        return text.replace(inner, f" {inner[1:-1]} ")
    return text


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _terms(text: str) -> Iterator[tuple[re.Match[str], re.Match[str] | None]]:
    """Each term, with the opening of the group that it is in.

    A piece is the text between two commas, semicolons, line ends or ends of a group.
    """
    first = start = _skip(_GAP, text, 0)
    opening, starts_piece = None, True
    while start < len(text):
        if opening is None and (opening := _OPENING.match(text, start)):
            start, starts_piece = _skip(_GAP, text, opening.end()), True
            continue
        if closing := _CLOSING.match(text, start):
            _check_closing(closing, opening)
            start, opening, starts_piece = _skip(_GAP, text, closing.end()), None, True
            continue
        term = _TERM.match(text, start)
        if term is None:
            reason = "write terms such as AsKs, QQ+, 22-66, ATs+, KQo:0.5 or random"
            if _OPENING.match(text, start):
                reason = "a group cannot start before the last one is closed"
            raise _unreadable(text, start, _skip(_WORD, text, start), reason)
        end = _skip(_GAP, text, term.end())
        ends_piece = (
            end == len(text)
            or not {",", ";", "\n"}.isdisjoint(text[term.end() : end])
            or _CLOSING.match(text, end) is not None
        )
        # Otherwise "As Ks Qd Qh" would pass for a range of two hands.
        spaced = any(_SPACE.search(term[name] or "") for name in ("cards", "shape", "until"))
        if spaced and not (starts_piece and ends_piece):
            reason = "a hand with a space in it needs commas between it and the other terms"
            raise _unreadable(text, start, term.end(), reason)
        # In "QQ 50%" and "50% QQ" it may be a weight, and "22,5%" may have a decimal comma.
        if term["top"] and not (start == first and ends_piece):
            reason = "put the top share first, as in 15%,76s, or write a weight as in QQ:50%"
            raise _unreadable(text, start, term.end(), reason)
        yield term, opening
        start, starts_piece = end, ends_piece
    if opening:
        raise _unreadable(text, *opening.span(), f"close this group with {_closing_of(opening)}")


def _closing_of(opening: re.Match[str]) -> str:
    return f"[/{opening['weight']}]" if opening["tag"] else ")"


def _check_closing(closing: re.Match[str], opening: re.Match[str] | None) -> None:
    if opening is None:
        raise _unreadable(closing.string, *closing.span(), "no group is open here")
    opened = Fraction(opening["weight"]) if opening["tag"] else None
    closed = Fraction(closing["weight"]) if closing["weight"] else None
    if opened != closed:
        reason = f"close this group with {_closing_of(opening)}"
        raise _unreadable(closing.string, *closing.span(), reason)


def _unreadable(text: str, start: int, end: int, reason: str) -> CardError:
    return CardError(
        f"cannot read {quoted(text[start:end])} at position {start + 1} "
        f"of the range {quoted(text)}{lookalike(text[start:end])}: {reason}"
    )


def _read_term(term: re.Match[str], opening: re.Match[str] | None) -> _Term:
    try:
        return _Term(term, _term_hands(term), _term_weight(term, opening))
    except CardError as error:
        raise _unreadable(term.string, *term.span(), str(error)) from None


def _term_hands(term: re.Match[str]) -> Sequence[int]:
    if term["random"]:
        return range(len(HANDS))
    if term["top"]:
        if (percent := Fraction(term["top"])) > 100:
            raise CardError("a share of all hands is at most 100%")
        return tuple(strongest_hands(percent / 100))
    if term["cards"]:
        first, second = Card(term["first"]), Card(term["second"])
        if first == second:
            raise CardError(f"{first} appears twice")
        return (hand_index(first, second),)
    shapes = _between(*sorted(_ends(term)))
    return sum(starmap(_shape_hands, shapes), ())


_Shape = tuple[int, int, str]  # such as AKs: the high rank, the low rank, and "s", "o" or ""


def _ends(term: re.Match[str]) -> tuple[_Shape, _Shape]:
    """The shapes at the two ends of a term, which are the same for a term such as AKs."""
    if term["any_kicker"]:
        rank, _, suits = term["any_kicker"].lower().partition("x")
        high = RANK_SPELLINGS[rank]
        if not high:
            raise CardError("x stands for any lower card, and none is lower than a 2")
        return (high, 0, suits), (high, high - 1, suits)
    start = high, low, suits = _read_shape(term["shape"])
    if term["plus"]:
        return start, (_ACE, _ACE, suits) if high == low else (high, high - 1, suits)
    if not term["until"]:
        return start, start
    if term["dash"][-1].isspace() and not term["dash"][0].isspace():
        raise CardError(
            "a dash with a space only after it may mean 'and lower' or 'up to'; "
            "write both ends with no space, as in 22-55"
        )
    last_high, last_low, last_suits = _read_shape(term["until"])
    # An s or o at one end stands for both, as in AK-87s.
    return (high, low, suits or last_suits), (last_high, last_low, last_suits or suits)


def _read_shape(text: str) -> _Shape:
    letters = "".join(text.split()).replace("10", "T")
    low, high = sorted(RANK_SPELLINGS[letter] for letter in letters[:2])
    suits = letters[2:].lower()
    if high == low and suits:
        raise CardError("a pair takes no s or o")
    return high, low, suits


def _between(lowest: _Shape, highest: _Shape) -> list[_Shape]:
    (high, low, suits), (last_high, last_low, last_suits) = lowest, highest
    if suits != last_suits:
        raise CardError("both ends must be suited, or both offsuit, or neither")
    if last_high - high == last_low - low:
        return [(high + step, low + step, suits) for step in range(last_high - high + 1)]
    if high == last_high != last_low:
        return [(high, kicker, suits) for kicker in range(low, last_low + 1)]
    raise CardError("the ends must be two pairs, or have the same high card or the same gap")


def _check_connectors(term: _Term, weights: Sequence[int]) -> None:
    """Refuse a term such as 76s+, unless both of its usual meanings give the same hands.

    Programs read it as 76s alone, and players as 76s, 87s and so on up to AKs.
    """
    high, low, suits = _read_shape(term.match["shape"])
    if high != low + 1:
        return
    higher = (hand for top in range(high, _ACE) for hand in _shape_hands(top + 1, top, suits))
    if any((weights[hand] > 0) != (term.weight > 0) for hand in higher):
        name = RANKS[high] + RANKS[low] + suits
        reason = f"write {name} for that hand alone, or {name}-AK{suits} for the connectors from it"
        raise _unreadable(term.match.string, *term.match.span(), reason)


def _term_weight(term: re.Match[str], opening: re.Match[str] | None) -> int:
    number = term["weight"]
    if opening:
        if number:
            raise CardError("a term inside a group takes the group's weight, and none of its own")
        return _read_weight(opening["weight"], percent=bool(opening["tag"] or opening["percent"]))
    if number is None:
        return FULL_WEIGHT
    bare_percentage = term["mark"] == "@" and not term["percent"]
    if bare_percentage and not number.isdigit() and 0 < Fraction(number) <= 1:
        raise CardError(f"@ takes a percentage, so write @{number}% or :{number} to say which")
    return _read_weight(number, percent=bare_percentage or bool(term["percent"]))


def _read_weight(number: str, *, percent: bool) -> int:
    weight = Fraction(number) / (100 if percent else 1)
    if weight > 1:
        raise CardError("a weight is from 0 to 1, or a percentage up to 100%")
    scaled = round(weight * FULL_WEIGHT)
    if weight and not scaled:
        raise CardError(f"weights keep {_PLACES} decimal places, and this one would become 0")
    return scaled


def write_range(weights: Sequence[int]) -> str:
    """Short text that reads back as the same weights, heaviest hands first."""
    listed = _write_over(weights, 0)
    usual = Counter(weights).most_common(1)[0][0]
    if not usual:
        return listed or _EMPTY
    exceptions = _write_over(weights, usual)
    return min(listed, f"random{_write_weight(usual)},{exceptions}".rstrip(","), key=len)


def _write_over(weights: Sequence[int], background: int) -> str:
    """The terms for every hand whose weight is not ``background``."""
    by_weight: dict[int, set[int]] = {}
    for hand, weight in enumerate(weights):
        if weight != background:
            by_weight.setdefault(weight, set()).add(hand)
    return ",".join(
        term + _write_weight(weight)
        for weight in sorted(by_weight, reverse=True)
        for term in _write_hands(by_weight[weight])
    )


def _write_weight(weight: int) -> str:
    return "" if weight == FULL_WEIGHT else f":0.{weight:0{_PLACES}}".rstrip("0").rstrip(".")


def _write_hands(hands: set[int]) -> list[str]:
    shapes = {_shape_of(hand) for hand in hands}
    whole = {shape for shape in shapes if hands.issuperset(_shape_hands(*shape))}
    pairs = [high for high, low, _ in whole if high == low]
    terms = [_write_run(RANKS[first] * 2, RANKS[last] * 2, "AA") for first, last in _runs(pairs)]
    suited, offsuit = _kicker_runs(whole, "s"), _kicker_runs(whole, "o")
    for suits, runs in (("", suited & offsuit), ("s", suited - offsuit), ("o", offsuit - suited)):
        for high, first, last in sorted(runs, reverse=True):
            ends = (RANKS[high] + RANKS[low] + suits for low in (first, last, high - 1))
            terms.append(_write_run(*ends))
    loose = sorted((hand for hand in hands if _shape_of(hand) not in whole), reverse=True)
    return terms + ["{}{}".format(*HANDS[hand]) for hand in loose]


def _shape_of(hand: int) -> _Shape:
    high, low = HANDS[hand]
    suits = "" if high.rank == low.rank else "s" if high.suit == low.suit else "o"
    return high.rank, low.rank, suits


def _kicker_runs(shapes: set[_Shape], suits: str) -> set[tuple[int, int, int]]:
    """Each high rank with the first and last of a run of its kickers."""
    return {
        (high, first, last)
        for high in {shape[0] for shape in shapes}
        for first, last in _runs(low for low in range(high) if (high, low, suits) in shapes)
    }


def _runs(ranks: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The lowest and highest of each run of consecutive ranks, highest run first."""
    for _, run in groupby(enumerate(sorted(ranks, reverse=True)), key=sum):
        members = [rank for _, rank in run]
        yield members[-1], members[0]


def _write_run(first: str, last: str, top: str) -> str:
    if first == last:
        return first
    return f"{first}+" if last == top else f"{first}-{last}"
