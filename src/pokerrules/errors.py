"""The errors that the library raises, and the care that users' text needs in their messages.

An argument of the wrong type is a plain TypeError. A first ``evaluate`` loads this module and not
checks.py, so the few checks that reading cards needs are here too.
"""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from pokerrules.play.actions import LegalActions

# Clients switch on these, so none is ever renamed. docs/errors.rst says what each one means.
Code: TypeAlias = Literal[
    "refused",
    "bad-cards",
    "against-rules",
    "illegal-action",
    "bad-format",
    "over-limit",
    "stale-turn",
    "not-your-turn",
    "nobody-to-act",
    "not-seated",
    "already-seated",
    "already-left",
    "seat-taken",
    "table-full",
    "buy-in-too-small",
    "buy-in-too-large",
    "payment-reused",
    "not-enough-money",
    "below-minimum",
    "above-maximum",
    "betting-closed",
    "still-in-play",
    "cannot-deal",
    "no-card-wanted",
    "repeated-card",
    "nothing-to-take-back",
    "nothing-to-void",
    "nothing-to-show",
    "entry-closed",
    "no-offer",
    "bad-deal",
    "tournament-over",
]

_NOT_THE_CALLER = ("pokerrules.", "attr.")  # replace() goes through attrs

# Python calls these unprintable, yet names in many languages and emoji are written with them.
_SPACES = (0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000)
_JOINERS = (0x200C, 0x200D)
_FLAG_TAGS = range(0xE0020, 0xE0080)  # they spell the region in a flag such as Scotland's
INVISIBLE = dict.fromkeys((*_SPACES, *_JOINERS, *_FLAG_TAGS))
# Text copied from a page or a file often holds a zero-width space or a byte order mark.
_AS_SPACES = dict.fromkeys((*_SPACES, 0x200B, 0x2060, 0xFEFF), " ")


class PokerError(ValueError):
    """The base of every error here.

    The call that raised it has changed nothing, except that ``evaluate_many`` may have filled part
    of ``out``.

    :ivar code: the cause, for a program to switch on, such as ``"not-your-turn"``. See
        :doc:`/errors`.
    """

    code: str = "refused"

    def __init__(self, *args: object, code: Code | None = None) -> None:
        super().__init__(*args)
        if code is not None:
            self.code = code


class CardError(PokerError):
    """Cards or a range that cannot be read, or cannot be dealt together."""

    code = "bad-cards"


class RulesError(PokerError):
    """A game that cannot be played as defined, or a request that its rules forbid."""

    code = "against-rules"


class IllegalAction(PokerError):
    """A well-formed action that is not allowed now.

    :ivar legal: what the seat could have done. It is empty if it was not that seat's turn.
    """

    code = "illegal-action"

    legal: LegalActions | None

    def __init__(
        self, message: str, legal: LegalActions | None = None, *, code: Code | None = None
    ) -> None:
        super().__init__(message, code=code)
        self.legal = legal


class FormatError(PokerError):
    """Text or a file that is malformed, too new, or describes something impossible."""

    code = "bad-format"


class LimitError(PokerError):
    """A size or an amount of work beyond a stated limit."""

    code = "over-limit"


class RulesWarning(UserWarning):
    """A definition that can be played, but is probably not what its author meant."""


def warn(message: str) -> None:
    """Give a :class:`RulesWarning` that points at the caller's own code, not at ours."""
    import inspect  # it is slow to load, and a first evaluation should not wait for it

    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith(_NOT_THE_CALLER):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RulesWarning, stacklevel=level)


def is_integer(value: object) -> bool:
    """Whether a value can be used as an int. Bools cannot, although older NumPy allows it."""
    return (
        hasattr(value, "__index__")
        and type(value).__name__ not in ("bool", "bool_")
        and not getattr(value, "ndim", 0)  # every NumPy array has __index__
    )


def plain_spaces(text: str) -> str:
    """Pasted text, with an ordinary space for each no-break space, byte order mark or the like."""
    return text if text.isascii() else text.translate(_AS_SPACES)


def is_printable(text: str) -> bool:
    """Whether text stays on one line, and has nothing that controls a terminal or reorders text."""
    # Each Python knows more emoji than the last, and a name must load under all of them.
    return text.isprintable() or all(
        char.isprintable() or "\U0001f300" <= char <= "\U0001faff"
        for char in text.translate(INVISIBLE)
    )


def lookalike(text: str) -> str:
    """For a message, names the first letter or digit that only looks like a plain one, if any."""
    import unicodedata  # only errors need it, and a first evaluation should not wait for it

    for char in text[:100]:
        if char.isalnum() and not char.isascii():
            return f" (its {char!r} is the {unicodedata.name(char, 'foreign character').lower()})"
    return ""


def quoted(value: object, width: int = 40) -> str:
    """Users' input as it may stand in a message: short, on one line, with no control characters."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # Python refuses to print the longest ones
    try:
        text = repr(value[: width + 1] if isinstance(value, str) else value)
    except ValueError:  # such a number inside a list or a fraction
        return f"a {type(value).__name__} that holds a huge number"
    text = "".join(char if char.isprintable() else " " for char in text[: width + 3])
    return text if len(text) <= width + 2 else f"{text[:width]}..."
