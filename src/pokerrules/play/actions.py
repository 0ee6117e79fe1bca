"""What a seat can do on its turn: the actions, their text, and the menu of those that are legal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, final, overload

import msgspec

from pokerrules.cards.cards import Card, parse_cards
from pokerrules.checks import MAX_CHIPS, MAX_SEATS, instance, whole, wrong_type
from pokerrules.errors import (
    Code,
    FormatError,
    IllegalAction,
    PokerError,
    RulesError,
    lookalike,
    plain_spaces,
    quoted,
)

MAX_TIMES = 1000
_LAST_PLACE = 51
# One stack can grow to hold a whole table's chips, and its player may then bet them all.
MAX_RAISE = MAX_CHIPS * MAX_SEATS


class Action:
    """The base of the actions. They are immutable, and ``str()`` gives their text."""

    # Actions are not dataclasses, because msgspec would write those as objects and not as text.
    __slots__ = ()
    _text: ClassVar[str]  # of an action that has no arguments

    def _arguments(self) -> tuple[int | str, ...]:
        return ()

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Action):
            return NotImplemented
        return type(other) is type(self) and other._arguments() == self._arguments()

    def __hash__(self) -> int:
        return hash((type(self).__name__, self._arguments()))

    def __reduce__(self) -> tuple[type[Action], tuple[int | str, ...]]:
        return type(self), self._arguments()


@final
class Fold(Action):
    """Give up the hand: ``"fold"``."""

    __slots__ = ()
    _text = "fold"


@final
class Check(Action):
    """Stay in without betting, when nothing is owed: ``"check"``."""

    __slots__ = ()
    _text = "check"


@final
class Call(Action):
    """Pay what is owed, or in a house game make the one bet on offer: ``"call"``."""

    __slots__ = ()
    _text = "call"


@final
class AllIn(Action):
    """Shorthand for the call or the raise that takes the whole stack: ``"all in"``.

    The betting structure must allow a raise of that size. If no opponent could put in more, the
    action is played as a call or a check.
    """

    __slots__ = ()
    _text = "all in"


@final
class RaiseTo(Action):
    """Bet or raise in a poker game: ``"raise to 600"``."""

    __slots__ = ("_amount",)
    __match_args__ = ("amount",)

    def __init__(self, amount: int) -> None:
        is_sound = type(amount) is int and 0 < amount <= MAX_RAISE  # which saves a call
        self._amount = amount if is_sound else whole("a raise", amount, 1, MAX_RAISE)

    @property
    def amount(self) -> int:
        """The player's total for the street, not what they add."""
        return self._amount

    def _arguments(self) -> tuple[int, ...]:
        return (self._amount,)

    def __str__(self) -> str:
        return f"raise to {self._amount}"

    def __repr__(self) -> str:
        return f"RaiseTo({self._amount})"


@final
class Bet(Action):
    """Bet in a house game: ``"bet 4x"``."""

    __slots__ = ("_times",)
    __match_args__ = ("times",)

    def __init__(self, times: int) -> None:
        self._times = whole("a bet's multiple", times, 1, MAX_TIMES)

    @property
    def times(self) -> int:
        """The size, as a multiple of the game's first wager."""
        return self._times

    def _arguments(self) -> tuple[int, ...]:
        return (self._times,)

    def __str__(self) -> str:
        return f"bet {self._times}x"

    def __repr__(self) -> str:
        return f"Bet(times={self._times})"


@final
class Discard(Action):
    """Throw cards away, in a draw or a discard: ``"discard As Kd"`` or ``"discard 0 3"``.

    Name the cards as text, or give their places in ``view.hole``, which count from 0. With neither,
    the action is ``"stand pat"``. The order does not matter.

    :raises TypeError: for a :class:`Card`, which is an int and could be mistaken for a place.

    >>> str(Discard(3, 0)), str(Discard("As Kd")), str(Discard())
    ('discard 0 3', 'discard As Kd', 'stand pat')
    """

    __slots__ = ("_cards", "_places")

    def __init__(self, *which: int | str) -> None:
        if any(isinstance(each, Card) for each in which):
            raise TypeError("Discard takes places or text, not a Card; pass str(card)")
        names = [each for each in which if isinstance(each, str)]
        if 0 < len(names) < len(which):
            raise TypeError("Discard takes places or the text of cards, but not both")
        places = [] if names else [whole("a place", each, 0, _LAST_PLACE) for each in which]
        if len(set(places)) < len(places):
            raise RulesError("a discard names the same place twice")
        self._places = tuple(sorted(places))
        self._cards = tuple(sorted(parse_cards(" ".join(names)), reverse=True)) if names else ()

    @property
    def places(self) -> tuple[int, ...]:
        """The places in ascending order. It is empty if the cards were named."""
        return self._places

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, highest first. It is empty if places were given."""
        return self._cards

    def _arguments(self) -> tuple[int | str, ...]:
        return self._places or tuple(map(str, self._cards))

    def __str__(self) -> str:
        which = " ".join(map(str, self._arguments()))
        return f"discard {which}" if which else "stand pat"

    def __repr__(self) -> str:
        return f"Discard({', '.join(map(repr, self._arguments()))})"


KINDS = frozenset((Fold, Check, Call, AllIn, RaiseTo, Bet, Discard))


def without_cards(action: Action) -> str:
    """The action's text for a refusal, which may be passed on and so must name no card."""
    return "discard" if type(action) is Discard and action.cards else str(action)


FOLD, CHECK, CALL = Fold(), Check(), Call()
_WORDS: dict[str, Action] = {"fold": FOLD, "check": CHECK, "call": CALL, "stand pat": Discard()}
_WORDS |= dict.fromkeys(("all in", "all-in", "allin"), AllIn())
_TIMES = r" ?[x\N{MULTIPLICATION SIGN}]"
_SIZED = re.compile(rf"(?:raise to|bet) (\d{{1,30}})|bet (\d{{1,30}}){_TIMES}", re.ASCII)
_PLACES = re.compile(r"discard( \d{1,2}){1,52}", re.ASCII)
_CARDS = re.compile(r"(?<![^\s,])(?:(?:10|[2-9tjqka])[cdhs♣♧♦♢♥♡♠♤]|jk|joker)++(?!\w)")
_FRACTION = r"\d*+[.,/]\d++"
_NEAR_MISSES = {
    f"bet {_FRACTION}{_TIMES}": "a bet is a whole multiple of the first wager, such as bet 2x",
    f"(raise to|bet) {_FRACTION}": "chips are whole numbers in plain digits, as in raise to 1500",
    r"raise( by)?( \d++)?": "give the player's total for the street, as in raise to 600",
    r"call \d++": "write call alone, since the game knows the amount",
    "discard|draw( .*)?|stand|pat": "write discard As Kd, discard 0 3 or stand pat",
}
_ALL_FORMS = "write fold, check, call, all in, raise to 600, bet 4x, discard As Kd or stand pat"


def parse_action(text: str) -> Action:
    """The action that some text names, in any case and spacing.

    ``"bet 60"`` is the same as ``"raise to 60"``, and ``"bet 4x"`` is a house game's bet.

    :raises FormatError: if it names none. Whether an action is legal is for ``act`` to say.
    """
    words = " ".join(plain_spaces(instance("an action's text", text, str)).lower().split())
    if words in _WORDS:
        return _WORDS[words]
    if sized := _SIZED.fullmatch(words):
        return RaiseTo(int(sized[1])) if sized[1] else Bet(int(sized[2]))
    if words.startswith("discard "):
        return _parse_discard(words)
    hints = (hint for form, hint in _NEAR_MISSES.items() if re.fullmatch(form, words))
    # A mistyped discard may hold a player's cards, and a refusal may be passed on.
    shown = "this text" if _CARDS.search(words) else quoted(text)
    raise FormatError(f"{shown} is not an action{lookalike(text)}; {next(hints, _ALL_FORMS)}")


def _parse_discard(words: str) -> Discard:
    which = words.split()[1:]
    with suppress(PokerError):
        discard = Discard(*map(int, which)) if _PLACES.fullmatch(words) else Discard(*which)
        if discard.places or discard.cards:  # "discard ," names nothing, and must not stand pat
            return discard
    # The text is not quoted, since it may hold some of a player's cards.
    raise FormatError(
        "a discard names different cards, as in discard As Kd, "
        "or different places, as in discard 0 3"
    )


_LONGEST_KEPT, _ENDS = 32, frozenset("0123456789x")
_parse_kept = lru_cache(maxsize=1024)(parse_action)


def as_action(action: Action | str) -> Action:
    if isinstance(action, str):
        if (word := _WORDS.get(action)) is not None:
            return word
        # A discard may name secret cards, so only text such as "raise to 60" or "bet 4x" is kept.
        is_kept = type(action) is str and len(action) <= _LONGEST_KEPT and action[-1:] in _ENDS
        return _parse_kept(action) if is_kept else parse_action(action)
    if type(action) in KINDS:
        return action
    raise wrong_type("an action", "one such as Fold(), or its text", action)


class Menu(Protocol):
    """An engine's account of one turn. :class:`LegalActions` shows it to users."""

    def actions(self) -> tuple[Action, ...]: ...

    def resolve(self, action: Action) -> Action:
        """What a legal action comes to, as ``AllIn`` may come to a call.

        :raises IllegalAction: for any other action.
        """

    def cost(self, action: Action) -> Any:
        """The chips or the money that a resolved action adds."""

    def words(self) -> str: ...


if TYPE_CHECKING:
    _Actions = Sequence[Action]
else:  # a struct cannot inherit from an abstract class, so it borrows the methods of this one

    @Sequence.register
    class _Actions:
        __slots__ = ()
        index, __reversed__ = Sequence.index, Sequence.__reversed__

        def count(self, value):
            """How many times the menu lists this action, which is 0 or 1."""
            return Sequence.count(self, value)


class LegalActions(msgspec.Struct, _Actions, frozen=True, gc=False):
    """What a seat may do. Iterate or index it for the menu; ``in`` answers for any action."""

    # Only the next four methods ask the menu, so a subclass may answer them itself and have none.
    _menu: Menu

    def _actions(self) -> tuple[Action, ...]:
        return self._menu.actions()

    def _resolve(self, action: Action) -> Action:
        return self._menu.resolve(action)

    def _cost(self, action: Action) -> Any:
        return self._menu.cost(action)

    def _words(self) -> str:
        return self._menu.words()

    @property
    def discards(self) -> range:
        """How many cards the seat may discard. It is empty unless this is a turn to discard.

        The menu lists discards by place, the fewest cards first. It holds no cards, so for a
        discard that names its cards, ``in`` checks only how many there are.
        """
        menu = self._menu
        return range(menu.fewest, menu.most + 1) if isinstance(menu, DiscardMenu) else range(0)

    def cost(self, action: Action | str) -> Any:
        """What the action would add to the seat's bets, for a wallet to debit before it is taken.

        That is a Decimal of money in a house game, and an int of chips in a poker game.

        :raises IllegalAction: if the action is not allowed, just as ``act`` would.
        """
        return self._cost(self._resolve(as_action(action)))

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, Action | str):
            return False
        try:
            self._resolve(as_action(action))
        except PokerError:
            return False
        return True

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions())

    def __len__(self) -> int:
        return len(self._actions())

    @overload
    def __getitem__(self, place: int) -> Action: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Action]: ...
    def __getitem__(self, place: int | slice) -> Action | Sequence[Action]:
        return self._actions()[place]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LegalActions):
            return NotImplemented
        return (tuple(self), str(self)) == (tuple(other), str(other))

    __ne__ = object.__ne__  # a struct's own would compare the fields

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __str__(self) -> str:
        return self._words() or "nothing"

    def __repr__(self) -> str:
        return f"<legal: {self}>"


class DiscardMenu(msgspec.Struct, frozen=True, gc=False):
    """The choices on a turn to discard. An engine's subclass says how users see it."""

    held: int  # how many cards the seat has
    fewest: int
    most: int
    face_up: tuple[int, ...] = ()  # the places of cards that must stay

    def legal(self) -> LegalActions:
        return LegalActions(self)

    def actions(self) -> tuple[Action, ...]:
        return _discards(self)

    def resolve(self, action: Action) -> Discard:
        if type(action) is not Discard:
            raise refusal(f"cannot {action}: it is a turn to discard", self.legal())
        places = action._places  # noqa: SLF001
        if not self.fewest <= (count := len(places or action.cards)) <= self.most:
            raise refusal(f"cannot discard {count} of the cards", self.legal())
        if places and places[-1] >= self.held:
            raise refusal(f"the places of the cards run from 0 to {self.held - 1}", self.legal())
        if self.face_up and not set(places).isdisjoint(self.face_up):
            raise refusal("a card that is face up cannot be discarded", self.legal())
        return action

    def cost(self, action: Action) -> int | Decimal:
        return Decimal(0)

    def by_place(self, action: Action, hole: Sequence[Card | None]) -> Discard:
        """A legal discard from this hole, by place.

        :raises IllegalAction: for any other action.
        """
        discard = self.resolve(action)
        if not discard.cards:
            return discard
        if not set(discard.cards).issubset(hole):
            raise refusal("the seat can discard only cards that it holds", self.legal())
        return self.resolve(Discard(*map(hole.index, discard.cards)))

    def words(self) -> str:
        least = max(self.fewest, 1)
        counts = f"{least}..{self.most}" if self.most > least else least
        return f"{'' if self.fewest else 'stand pat, '}discard {counts} of {self.held} cards"


@cache
def _discards(menu: DiscardMenu) -> tuple[Action, ...]:
    places = [place for place in range(menu.held) if place not in menu.face_up]
    counts = range(menu.fewest, menu.most + 1)
    return tuple(Discard(*chosen) for count in counts for chosen in combinations(places, count))


def refusal(reason: str, legal: LegalActions, code: Code | None = None) -> IllegalAction:
    return IllegalAction(f"{reason} (legal: {legal})", legal, code=code)
