"""Phrases that name hands.

A *plain* phrase, such as "pair of 4s", means that hand or better, and so has a :func:`threshold`.
Any other, such as "four 2s-4s with an ace", means exactly what it says. :func:`read_phrase` reads
both kinds.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from pokerrules.cards.cards import RANKS
from pokerrules.cards.rankings import (
    BADUGI_NAMES,
    LOWS,
    TWO_RANKS,
    HandOrder,
    RankedHand,
    leading_ranks,
    rank_count,
    ranked_hand,
)
from pokerrules.cards.ranks import RANK_NAMES, SYNONYMS, WILD, Category, Ranking, plural
from pokerrules.checks import instance
from pokerrules.errors import RulesError, lookalike, quoted

_FIVE, _KING, _ACE = 3, 11, 12
_MAX_LENGTH = 200
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
# The likeliest come first, since a ranking's phrases are worked out when it is first asked.
_LIKELIEST = Ranking.HIGH, Ranking.THREE_CARD, Ranking.FOUR_CARD, Ranking.ACE_TO_FIVE
RANKINGS = tuple(dict.fromkeys((*_LIKELIEST, *Ranking)))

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
    Category.FIVE_OF_A_KIND: "five {1}",
}
# Phrases about a hand's second rank, by its category and first rank, such as "aces full of {1}".
_SECOND_SHAPES = {
    (category, rank): f"{plural(rank)} {joint} {{1}}"
    for category, joint in zip(TWO_RANKS, ("and", "full of"), strict=True)
    for rank in range(len(RANKS))
}
_LOW, _BADUGI = "{0} low", "{0} badugi"
_SHAPE_SYNONYMS = {
    "{1}": _SHAPES[Category.PAIR],  # as in "jacks or better"
    "{0}": _LOW,  # as in "eight or better"
    "{0} high badugi": _BADUGI,
    **dict.fromkeys(("two pair {1}", "two pair {1} up"), _SHAPES[Category.TWO_PAIR]),
    **dict.fromkeys(("full house {1}", "full house {1} full"), _SHAPES[Category.FULL_HOUSE]),
    **{
        f"{name} {{0}} high": f"{{0}} high {name}"
        for name in ("straight", "flush", "straight flush")
    },
    **dict.fromkeys(("2 {1}", "two {1}", "pair {1}", "pairs of {1}"), _SHAPES[Category.PAIR]),
    **dict.fromkeys(
        ("3 {1}", "trip {1}", "trips {1}", "three of a kind {1}", "3 of a kind {1}"),
        _SHAPES[Category.THREE_OF_A_KIND],
    ),
    **dict.fromkeys(
        ("4 {1}", "quad {1}", "quads {1}", "four of a kind {1}", "4 of a kind {1}"),
        _SHAPES[Category.FOUR_OF_A_KIND],
    ),
    **dict.fromkeys(
        ("5 {1}", "five of a kind {1}", "5 of a kind {1}"), _SHAPES[Category.FIVE_OF_A_KIND]
    ),
}
_ALL_SHAPES = {shape: shape for shape in (*_SHAPES.values(), _LOW, _BADUGI)} | _SHAPE_SYNONYMS
_ACE_KING, _MINI_ROYAL, _FIVE_WILDS = "ace king high", "mini royal", "five wilds"
_OR_BETTER = re.compile(r"( (or|and) (better|higher|more)| ?\+)$")
# Pasted text has curly apostrophes, long dashes and at times a byte order mark.
_PUNCTUATION = str.maketrans(
    dict.fromkeys("_():", " ")
    | dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{NON-BREAKING HYPHEN}\N{MINUS SIGN}", "-")
    | {"&": " and "}
    | dict.fromkeys("'\N{RIGHT SINGLE QUOTATION MARK}\N{BYTE ORDER MARK}", "")
)
_SYNONYMS = {
    **SYNONYMS,
    "broadway": "ace high straight",
    **dict.fromkeys(
        ("mini royal flush", "akq suited", "a k q suited", "suited akq", "suited a k q"),
        _MINI_ROYAL,
    ),
    "four card badugi": "badugi",
} | dict.fromkeys(("ace king", "a k high", "a k", "ak high", "ak"), _ACE_KING)

# Each rank's names, as one card and as several.
_RANK_WORDS = [
    *((rank, name, plural(rank)) for rank, name in enumerate(RANK_NAMES)),
    *((rank, symbol, f"{symbol}s") for rank, symbol in enumerate(RANKS.lower())),
    (0, "deuce", "deuces"),
    (8, "10", "10s"),
]
_ONE_CARD = {one: rank for rank, one, _ in _RANK_WORDS}
_ANY_NUMBER = _ONE_CARD | {many: rank for rank, _, many in _RANK_WORDS}
_HAVE_KICKERS = (
    *(Category.PAIR, Category.TWO_PAIR),
    *(Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND),
)
FLUSHES = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)

# The pieces of a phrase, in the order in which they are taken off it.
_COLOUR = re.compile(r"(?:^|,? )(?:all[ -](red|black)|(?:all )?(?:in )?(?:one|same)[ -]colou?r)$")
_SUIT = "(?:club|diamond|heart|spade)s?"
_IN_SUITS = re.compile(rf",?[ -](?:in |of )?({_SUIT}(?:(?:,| or|, or) {_SUIT})*)$|^({_SUIT}) ")
_WILDNESS = re.compile(r"^(natural|wild)[ -]|,? (natural|wild)$")
_ROYAL = re.compile(
    r"^royal(?: flush)?,? (?:(without|no|w/o)|with|w/) (?:a )?"
    r"(?:deuce|seven|joker|wild|wild card)s?$"
    r"|^(?:deuce|joker)s? royal(?: flush)?$"
)
_FACES = re.compile(r"\bface(?: card)?s?\b")
_DEUCES_AND_JOKER = re.compile(r"^(?:four|4) deuces,? (?:with|w/|and|plus|\+) ?(?:a |the )?joker$")
_FOUR_WILDS = re.compile(r"(?:four|4)[ -](?:(deuces)|wilds|wild cards)")
_OTHER = re.compile(r"^(?:all |any )?other |,? (?:all |any )?others?$")
_FOUR_OF_EITHER = re.compile(r"^((?:four|4|five|5) \w+s) (?:and|or (?:four|4|five|5)) (?=\w+s\b)")
_ONLY = re.compile(r",? only$")
_KICKER = re.compile(
    r",? (?:with |w/ ?|\+ ?(?=.))(?:(?:any|an|a) (?!or |to |thr|kicker))?(.+?)(?: kickers?)?$"
)
_BOTH_RANKS = re.compile(r"(?:(two pairs?|2 pairs?|full house),? )?(\w+s) (and|full of|over) (.+)")
_IN_DOUBT = re.compile(r"(three|four|five) (?!aces|wilds)\w+s|\w+ and \w+")
_THROUGH = re.compile(r"-| to | through | thru ")
_OR = re.compile(r", (?:or |and )?| or |/")


class Phrase(NamedTuple):
    """What a phrase says. A hand must meet every field that is not empty."""

    hands: tuple[str, ...]  # in our spelling, such as ("four twos", "four threes")
    or_better: bool = False
    kickers: tuple[int, ...] = ()  # the ranks that the highest odd card may have
    wilds: str = ""  # "natural", "wild", "four wilds" or "four deuces"
    suits: tuple[int, ...] = ()  # that the flush may be in
    colour: str = ""  # "one colour", "all red" or "all black"

    @property
    def is_plain(self) -> bool:
        return self == Phrase(self.hands, or_better=True)

    @property
    def needs_wild_cards(self) -> bool:
        """Whether no hand meets it unless some cards are wild."""
        return self.wilds not in ("", "natural") or any(map(_needs_wild_cards, self.hands))


class Threshold(NamedTuple):
    """The lowest rank that meets a phrase, and the one way that we write it."""

    rank: int
    phrase: str


def threshold(order: HandOrder, phrase: str) -> Threshold:
    """What a plain phrase means. Phrases with the same lowest rank get equal answers."""
    known = _thresholds(order)
    if (spelling := _spelling(phrase)) in known:
        return known[spelling]
    if _needs_wild_cards(spelling) and not order.wild:
        raise RulesError(f"{quoted(phrase)} is a hand only where some cards are wild")
    if others := [ranking for ranking in Ranking if knows(ranking, phrase)]:
        raise RulesError(
            f"{quoted(phrase)} is not a hand in the {order.ranking} ranking; "
            f"it belongs to {', '.join(map(repr, others))}"
        )
    raise _not_a_hand(phrase, known, order.ranking)


def all_thresholds(order: HandOrder) -> list[Threshold]:
    """Each rank that a phrase about a category or one rank can name, from the weakest."""
    known = _thresholds(order).values()
    return sorted({each for each in known if not _BOTH_RANKS.fullmatch(each.phrase)})


def spell_phrase(phrase: str) -> str:
    """Our spelling of a plain phrase that some ranking knows. It means the same under all.

    So "7 high" becomes "seven high". :func:`threshold` would call it "high card" under the high
    ranking, but with three cards there are lower hands.
    """
    if any(knows(ranking, phrase) for ranking in RANKINGS):
        return _spelling(phrase)
    known = {each for ranking in Ranking for each in _thresholds(HandOrder(ranking))}
    raise _not_a_hand(phrase, {*known, "five of a kind", _FIVE_WILDS}, Ranking.HIGH)


@cache
def shortest_spelling(spelling: str) -> str:
    """The name that the first ranking to have a hand prefers, as "pair" for "pair of twos"."""
    ranking = next(each for each in RANKINGS if knows(each, spelling))
    return threshold(HandOrder(ranking, _needs_wild_cards(spelling)), spelling).phrase


def knows(ranking: Ranking, phrase: str) -> bool:
    """Whether a ranking has the hand, if need be with wild cards."""
    spelling = _spelling(phrase)
    return spelling in _thresholds(HandOrder(ranking, _needs_wild_cards(spelling)))


def ranks_described(order: HandOrder, spelling: str) -> Iterator[int]:
    """The ranks that are this hand and no better one. A royal is not a "straight flush" here."""
    threshold(order, spelling)  # refuses a hand that the ranking lacks
    for run, phrases in _described(order):
        if spelling in phrases:
            yield from run


def says_or_better(phrase: str) -> bool:
    return _OR_BETTER.search(_without_dashes(phrase)) is not None


def is_read_both_ways(spelling: str) -> bool:
    """Whether a paytable's reader could take a plain phrase for one hand only.

    "Four sevens" and "aces and eights" are such. Nothing of its kind is better than four aces.
    """
    return _IN_DOUBT.fullmatch(spelling) is not None


def line_phrase(spelling: str) -> str:
    """Our spelling of a phrase as a paytable's line, which must not be read both ways."""
    return f"{spelling} or better" if is_read_both_ways(spelling) else spelling


def read_phrase(text: str) -> Phrase:
    """Reads any phrase. Its pieces are taken off the ends, until only the hand is left."""
    words = re.sub(" ?- ?", "-", re.sub(" ?, ?", ", ", _tidy(text)))
    if len(words) > _MAX_LENGTH:
        raise RulesError(
            f"{quoted(text)} is not a hand; a phrase has at most {_MAX_LENGTH} letters"
        )
    words = _DEUCES_AND_JOKER.sub(_FIVE_WILDS, _FACES.sub("js-ks", words))
    words = _FOUR_OF_EITHER.sub(r"\1 or ", _OTHER.sub("", words))

    def take(piece: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal words
        if found := piece.search(words):
            words = words[: found.start()] + words[found.end() :]
        return found

    colour = suits = wilds = ""
    if found := take(_COLOUR):
        colour = f"all {found[1]}" if found[1] else "one colour"
        if not words:
            return Phrase((), colour=colour)
    is_only = bool(take(_ONLY))
    if found := take(_IN_SUITS):
        suits = found[1] or found[2]
    if found := take(_ROYAL):
        words, wilds = "royal flush", "natural" if found[1] else "wild"
    if found := take(_WILDNESS):
        wilds = found[1] or found[2]
    is_only |= bool(take(_ONLY))
    kickers = _read_ranks(text, found[1]) if (found := take(_KICKER)) else ()
    if found and not kickers:
        raise RulesError(
            f"{quoted(text)} is not a hand; write a kicker as in 'four aces with 2-4', "
            "and wild cards as in 'wild royal flush'"
        )
    or_better = says_or_better(words)
    if (four := _FOUR_WILDS.fullmatch(words)) and not (wilds or (is_only and four[1])):
        return _checked(
            text, Phrase((), False, kickers, f"four {four[1] or 'wilds'}", _suits(suits), colour)
        )
    hands = _read_hands(text, words)
    is_range = not _spelling(words)
    if or_better and (is_only or is_range or kickers):
        raise RulesError(
            f"{quoted(text)} cannot say 'or better', since a range, a kicker and 'only' each mean "
            "exactly what they say"
        )
    is_exact = is_only or is_range or hands == (_FIVE_WILDS,)
    if not (is_exact or kickers or wilds or suits or colour):
        return Phrase(hands, or_better=True)
    if hands == (str(Category.STRAIGHT_FLUSH),) and not (is_exact or or_better):
        or_better = bool(suits)  # so that it takes in the suit's royal
    return _checked(text, Phrase(hands, or_better, kickers, wilds, _suits(suits), colour))


def write_phrase(phrase: Phrase) -> str:
    """Our spelling, which :func:`read_phrase` reads back as the same phrase."""
    hands, or_better, kickers, wilds, suits, colour = phrase
    if phrase.is_plain:
        return _plain_spelling(hands[0])
    words = [wilds, *hands[:1]]
    if len(hands) > 1:
        shape = _by_rank()[hands[0]][0]
        ranks = [_by_rank()[hand][1] for hand in hands]
        words[1] = shape.format(_write_ranks(ranks, ""), _write_ranks(ranks, "s"))
    elif or_better:
        words.append("or better")
    elif hands and not kickers and hands != (_FIVE_WILDS,):
        is_needed = not (wilds or suits or colour) or hands[0] == str(Category.STRAIGHT_FLUSH)
        words.append("only" * is_needed)
    if kickers:
        words.append(f"with {_write_ranks(kickers, '')}")
    if suits:
        words.append(f"in {' or '.join(SUIT_NAMES[suit] for suit in suits)}")
    return ", ".join(filter(None, [" ".join(filter(None, words)), colour]))


def _plain_spelling(spelling: str) -> str:
    """The shortest spelling, unless that would mean something else under some ranking."""
    shortest, wild = shortest_spelling(spelling), _needs_wild_cards(spelling)
    is_same = spelling == shortest or all(
        known.get(shortest) == known[spelling]
        for known in (_thresholds(HandOrder(ranking, wild)) for ranking in RANKINGS)
        if spelling in known
    )
    return shortest if is_same else spelling


def _read_hands(text: str, words: str) -> tuple[str, ...]:
    """Our spelling of one hand, or of each in a range such as "four 2s-4s"."""
    if not _spelling(words):
        words = _OR_BETTER.sub("", words).removeprefix("any ")
        if hands := _with_both_ranks(text, words):
            return hands
        for pattern, shape in _range_patterns(words):
            found = re.fullmatch(pattern, words)
            if found and not found[1].isalnum() and (ranks := _read_ranks(text, found[1])):
                return _every_rank_as_a_category(shape, ranks)
    if re.match("(red|black) ", words):
        raise RulesError(
            f"{quoted(text)} could mean the cards that play or all the cards; write a phrase such "
            "as 'flush in hearts or diamonds' or 'flush, all red'"
        )
    return (spell_phrase(words if _spelling(words) else text),)


def _with_both_ranks(text: str, words: str) -> tuple[str, ...]:
    """The hands in words such as "aces and eights" or "aces full of 10s-Ks", if they are such."""
    found = _BOTH_RANKS.fullmatch(words)
    if not found or found[2] not in _ANY_NUMBER:
        return ()
    first, seconds = _ANY_NUMBER[found[2]], _read_ranks(text, found[4])
    if found[1] == "full house" or (found[3] == "full of" and not found[1]):
        shape = _SECOND_SHAPES[Category.FULL_HOUSE, first]
        return tuple(_fill(shape, second) for second in seconds if second != first)
    # By itself, "aces over kings" may be either hand.
    if not (seconds and found[4].endswith("s") and found[3] in ("and", found[1] and "over")):
        return ()
    if found[4] in _ANY_NUMBER and seconds[0] > first:
        first, seconds = seconds[0], (first,)
    shape = _SECOND_SHAPES[Category.TWO_PAIR, first]
    return tuple(_fill(shape, second) for second in seconds) if seconds[-1] < first else ()


def _every_rank_as_a_category(shape: str, ranks: tuple[int, ...]) -> tuple[str, ...]:
    """So "four 2s-As" is the same phrase as "quads only"."""
    category = _category_of(_fill(shape, _ACE))
    if len(ranks) == len(RANKS) and category and category < Category.STRAIGHT_FLUSH:
        return (str(category),)
    return tuple(_fill(shape, rank) for rank in ranks)


def _read_ranks(text: str, words: str) -> tuple[int, ...]:
    """The ranks in a list such as "2s-4s or aces", from the lowest. It is empty for other words."""
    if ", " in words:  # alone, "and" may join the two pairs of "aces and eights"
        words = re.sub("(?<!,) and ", " or ", words)
    items = [_THROUGH.split(item) for item in _OR.split(words)]
    if any(len(ends) > 2 or not _ANY_NUMBER.keys() >= set(ends) for ends in items):
        return ()
    if any(a[-1] not in _ONE_CARD and b[-1] in _ONE_CARD for a, b in pairwise(items)):
        return ()  # in "four aces, 2-4" the last words are a kicker, and not more of the list
    ranks: set[int] = set()
    for ends in items:
        low, high = _ANY_NUMBER[ends[0]], _ANY_NUMBER[ends[-1]]
        if low == _ACE and high <= _FIVE:
            ranks.update(range(high + 1), [_ACE])
        elif low <= high:
            ranks.update(range(low, high + 1))
        else:
            raise RulesError(
                f"{quoted(text)} is not a hand, since a range runs from low to high, and an ace "
                f"is low only up to a five; write {RANKS[high]}-{RANKS[low]}, or list the ranks"
            )
    return tuple(sorted(ranks))


def _write_ranks(ranks: Sequence[int], ending: str) -> str:
    """Such as "2s-4s or Ks". The ranks must be in order."""
    runs = [
        [RANKS[rank].replace("T", "10") + ending for _, rank in run]
        for _, run in groupby(enumerate(ranks), lambda pair: pair[1] - pair[0])
    ]
    if ranks[0] == 0 and len(runs[0]) <= _FIVE + 1 and runs[-1] == [f"A{ending}"]:
        runs[0][:0] = runs.pop()  # the ace is low, as in "A-4"
    return " or ".join(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs)


def _suits(words: str) -> tuple[int, ...]:
    return tuple(suit for suit, name in enumerate(SUIT_NAMES) if name[:-1] in words)


def _checked(text: str, phrase: Phrase) -> Phrase:
    """Refuses pieces that do not go together."""
    category = _category_of(phrase.hands[0]) if phrase.hands else None
    if phrase.kickers and phrase.hands and category not in _HAVE_KICKERS:
        raise RulesError(
            f"{quoted(text)} is not a hand, since only a pair, two pair, three of a kind and four "
            "of a kind have a kicker"
        )
    if phrase.suits and category not in FLUSHES:
        raise RulesError(
            f"{quoted(text)} is not a hand, since only a flush, a straight flush and a royal flush "
            "have a suit; to pay on particular hole cards, use a HoleTable"
        )
    return phrase


def _category_of(spelling: str) -> Category | None:
    if both := _BOTH_RANKS.fullmatch(spelling):
        return Category.TWO_PAIR if both[3] == "and" else Category.FULL_HOUSE
    shape = _by_rank()[spelling][0] if spelling in _by_rank() else None
    named = (each for each in Category if spelling == str(each) or _SHAPES.get(each, "") == shape)
    return next(named, Category.STRAIGHT_FLUSH if spelling == _MINI_ROYAL else None)


def _needs_wild_cards(spelling: str) -> bool:
    return spelling.startswith("five ") and spelling.endswith(("s", "kind"))


@cache
def _by_rank() -> dict[str, tuple[str, int]]:
    """The shape and the rank of each phrase that names one, by our spelling."""
    shapes, ranks = {*_ALL_SHAPES.values(), *_SECOND_SHAPES.values()}, range(len(RANKS))
    return {_fill(shape, rank): (shape, rank) for shape in shapes for rank in ranks}


def _range_patterns(words: str) -> list[tuple[str, str]]:
    """A pattern for each shape that the words may have, the longest first. It captures ranks."""
    patterns = []
    for shape in sorted(_ALL_SHAPES, key=len, reverse=True):
        if not all(word in words for word in shape.format("", "").split()):
            continue  # compiling every pattern would slow down the first use
        before, after = (each.replace(" ", "[ -]") for each in re.split("{[01]}", shape))
        if before:  # a dash here would make "four-six" a count and a rank
            before = f"(?:a )?{before.removesuffix('[ -]')},? "
        if before or after:
            patterns.append((f"{before}(.+){after}", _ALL_SHAPES[shape]))
    return patterns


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
    elif re.match("less than|(nothing|loss|(all |any )?others?( hands?)?)$", typed):
        hint = "a table's otherwise= says what the hands that meet no line get"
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


def _without_dashes(phrase: str) -> str:
    words = re.sub("(kind|pair|straight|flush|house),", r"\1 ", _tidy(phrase))
    return " ".join(words.replace("-", " ").split())


def _words(phrase: str) -> str:
    if type(phrase) is str and phrase in _spellings():
        return phrase
    words = _OR_BETTER.sub("", _without_dashes(phrase))
    # In "A high", the A is an ace.
    return words if words in _spellings() else words.removeprefix("a ").removeprefix("any ")


def _spelling(phrase: str) -> str:
    """Our spelling of a phrase that names one hand. It is empty for any other text."""
    words = _words(phrase)
    if (both := _BOTH_RANKS.fullmatch(words)) and both[4] in _ANY_NUMBER:
        return "".join(_with_both_ranks(phrase, words))
    return _spellings().get(words, "")


@cache
def _fill(shape: str, rank: int) -> str:
    return shape.format(RANK_NAMES[rank], plural(rank))


@cache
def _spellings() -> dict[str, str]:
    """Our spelling of each phrase, by the words that people may write for it."""
    fixed = [*map(str, Category), *BADUGI_NAMES.values(), _ACE_KING, _MINI_ROYAL, _FIVE_WILDS]
    spellings = {phrase.replace("-", " "): phrase for phrase in fixed} | _SYNONYMS
    for shape, ours in _ALL_SHAPES.items():
        spellings.update((shape.format(*names), _fill(ours, rank)) for rank, *names in _RANK_WORDS)
    return spellings


def _phrases_for(ranking: Ranking, hand: RankedHand) -> list[str]:
    """The phrases that describe a hand, with the one that we prefer first."""
    category, ranks = hand
    if ranking is Ranking.BADUGI:
        return [BADUGI_NAMES[len(ranks)], *([_fill(_BADUGI, ranks[0])] if len(ranks) == 4 else [])]
    if ranking in LOWS:
        return [_fill(_LOW, ranks[0])] if category is Category.HIGH_CARD else []
    if ranks[0] == WILD:
        return [_FIVE_WILDS]
    shape = _SHAPES.get(category, _SHAPES[Category.STRAIGHT_FLUSH])  # a royal is an ace-high one
    phrases = [str(category), _fill(shape, ranks[0])]
    if category in TWO_RANKS:
        phrases.append(_fill(_SECOND_SHAPES[category, ranks[0]], ranks[3]))
    if ranks[:2] == (_ACE, _KING):
        if category is Category.HIGH_CARD:
            phrases.append(_ACE_KING)
        if category is Category.STRAIGHT_FLUSH and ranking is Ranking.THREE_CARD:
            phrases.insert(0, _MINI_ROYAL)
    return phrases


@lru_cache(maxsize=64)
def _thresholds(order: HandOrder) -> dict[str, Threshold]:
    """By our spelling of each phrase. A phrase means the weakest hand that it describes."""
    thresholds: dict[str, Threshold] = {}
    for run, phrases in _described(order):
        if new := [phrase for phrase in phrases if phrase not in thresholds]:
            thresholds |= dict.fromkeys(new, Threshold(run.start, new[0]))
    return thresholds


@lru_cache(maxsize=64)
def _described(order: HandOrder) -> list[tuple[range, list[str]]]:
    """Each run of ranks that no phrase tells apart, from the weakest, with its phrases."""
    edges = pairwise([*leading_ranks(order), rank_count(order) + 1])
    return [(range(*run), _phrases_for(order.ranking, ranked_hand(order, run[0]))) for run in edges]
