"""Writing a hand as PokerStars text, which has its own words for hands and cannot quote a name."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pokerrules.cards.cards import Card
from pokerrules.cards.rankings import hand_of
from pokerrules.cards.ranks import RANK_NAMES, Category, HandRank, plural
from pokerrules.checks import instance, label, one_of, whole, wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.histories.amounts import from_chips, read_unit
from pokerrules.histories.phh_writer import Names, names_of
from pokerrules.histories.records import check_hand_size
from pokerrules.histories.site_lines import RUNS, SYMBOLS, title_of
from pokerrules.play.actions import Fold, RaiseTo
from pokerrules.play.events import Acted, BoardDealt, Shown
from pokerrules.play.state import public_of
from pokerrules.play.wire import to_bytes
from pokerrules.poker.betting import FixedLimit
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.events import Mucked, Posted, Raked, Returned, Won
from pokerrules.poker.hand import HandView

_POSTS = {
    "ante": "the ante",
    "dead ante": "the ante",
    "small blind": "small blind",
    "dead post": "small blind",
    "big blind": "big blind",
    "live post": "big blind",
    "straddle": "straddle",
}
_ALL_IN = " and is all-in"
_WORDING = {
    Category.HIGH_CARD: "high card {top}",
    Category.PAIR: "a pair of {many[0]}",
    Category.TWO_PAIR: "two pair, {many[0]} and {many[1]}",
    Category.THREE_OF_A_KIND: "three of a kind, {many[0]}",
    Category.STRAIGHT: "a straight, {bottom} to {top}",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {many[0]} full of {many[1]}",
    Category.FOUR_OF_A_KIND: "four of a kind, {many[0]}",
    Category.STRAIGHT_FLUSH: "a straight flush, {bottom} to {top}",
    Category.ROYAL_FLUSH: "a Royal Flush",
}
# Trackers search each line for the format's phrases, so a name must neither hold one, nor complete
# one with the words that are written around it.
_PHRASES = re.compile(
    r"""
      ^\s | \s$ | :\  | :$ | \*\*\* | (?: ^ | \s ) [(\[] | [|] \s* Rake | in\ chips
    | \ (?: collected | said, | cashed\ out | showed | mucked | folded | finished\ the ) (?! \S )
    | Seat\ \#?\d | Dealt\ to | Uncalled\ bet | Total\ pot | Table\ ' | Winamax\ Poker\ -
    | (?: Hand | Game | GAME | Stage ) \ \# | ^PokerStars\b
    | ^Board$ | Hand\ (?: cancel | was\ run ) | Cash\ Drop | is\ the\ button
    """,
    re.VERBOSE,
)


def dumps(
    view: HandView,
    *,
    names: Names | None = None,
    hand_id: int | None = None,
    at: datetime | None = None,
    table: str = "pokerrules",
    unit: int | str | Decimal = 1,
    currency: str | None = None,
) -> str:
    """A finished hand as PokerStars text, holding only what one seat or a spectator saw.

    The text ends with blank lines, so several hands can be joined into a file.

    :param names: the players' names by seat, as a list or a mapping.
    :param hand_id: the hand's number. A tracker skips a number that it has already imported, so
        by default each deal has its own, which is the same from every seat.
    :param at: when the hand was played; by default, now. A time with no zone is taken as UTC.
    :param table: the table's name.
    :param unit: what a chip is worth, such as ``"0.01"`` if chips are cents.
    :param currency: ``"USD"``, ``"EUR"``, ``"GBP"``, ``"CNY"`` or ``"INR"``; None for play money.
    :raises RulesError: if the hand is not over, if the format cannot hold its game, or if a name
        could be mistaken for part of the format.
    """
    if not isinstance(view, HandView):
        raise wrong_type("view", "a HandView, such as hand.view(0)", view)
    title = title_of(view.game)
    public: PublicHand = public_of(view)
    if not view.is_over:
        raise RulesError("PokerStars text holds only a hand that is over")
    if view.void_reason is not None:
        raise RulesError(
            "PokerStars text cannot hold a void hand; store its table's record instead"
        )
    if view.game.blinds.no_blinds:
        raise RulesError("PokerStars text has no game with antes only; write the hand as PHH")
    is_board_known = all(
        len(board) == public.layout.board[public.betting.street] for board in view.boards
    )
    if public.lineup.has_unknown_stack() or not is_board_known:
        raise RulesError("PokerStars text cannot hold an unknown stack or board card")
    symbol = SYMBOLS.get(one_of("currency", currency, *SYMBOLS, None) or "", "")
    writer = _Writer(view, _read_names(names, view.seats), read_unit(unit), symbol)
    game = f"{title} ({writer.stakes()}{f' {currency}' if currency else ''})"
    time = _time(at)
    lines = [
        f"Table '{_safe_name('table', table)}' {len(view.stacks)}-max "
        f"{'' if currency else '(Play Money) '}Seat #{view.button + 1} is the button",
        *writer.opening(),
        *writer.play(),
        *writer.showdown(),
        *writer.summary(),
    ]
    if hand_id is None:
        hand_id = _number_of(public)
    header = f"PokerStars Hand #{whole('hand_id', hand_id)}:  {game} - {time}"
    text = "\n".join([header, *lines]) + "\n\n\n"
    check_hand_size(len(text.encode()))
    return text


def _number_of(public: PublicHand) -> int:
    """A hash of when the hand was dealt and of what a spectator saw, so it gives away no card.

    It has 15 digits: more than PokerStars' own numbers, and few enough for a spreadsheet.
    """
    digest = hashlib.sha256(to_bytes([public.dealt_at, public.log])).digest()
    return 10**14 + int.from_bytes(digest) % (9 * 10**14)


def _time(at: datetime | None) -> str:
    """PokerStars follows a player's own time with New York's, which is the one trackers read."""
    at = datetime.now(UTC) if at is None else instance("at", at, datetime)
    whole("the year of at", at.year, 1000, 9998)
    at = at.replace(tzinfo=UTC) if at.utcoffset() is None else at.astimezone(UTC)
    text = f"{at:%Y/%m/%d %H:%M:%S} UTC"
    with suppress(ZoneInfoNotFoundError):  # Windows has no zones without the tzdata package
        text += f" [{at.astimezone(ZoneInfo('America/New_York')):%Y/%m/%d %H:%M:%S} ET]"
    return text


def _cards(cards: Iterable[Card]) -> str:
    return f"[{' '.join(map(str, cards))}]"


class _Writer:
    """Each part of the text is a method, and they are called in order."""

    def __init__(self, view: HandView, names: dict[int, str], unit: Decimal, symbol: str) -> None:
        self.view, self.names, self.unit, self.symbol = view, names, unit, symbol
        self.public: PublicHand = public_of(view)
        self.log = self.public.log  # a view's own events may begin part of the way through
        self.wins = [event for event in self.log if type(event) is Won]
        self.shown = {event.seat: event for event in self.log if type(event) is Shown}
        self.bets = Counter[int]()  # on this street
        self.folds: dict[int, str] = {}  # by seat, the summary's words

    def money(self, chips: int | None) -> str:
        return f"{self.symbol}{from_chips(chips, self.unit):f}"

    def stakes(self) -> str:
        betting, blinds = self.view.game.betting, self.view.game.blinds
        if isinstance(betting, FixedLimit):
            return f"{self.money(betting.small)}/{self.money(betting.big)}"
        if blinds.button_blind:  # PokerStars ends this with a space, which trackers expect
            return f"Button Blind {self.money(blinds.big)} - Ante {self.money(blinds.ante)} "
        return f"{self.money(blinds.small)}/{self.money(blinds.big)}"

    def opening(self) -> Iterator[str]:
        view = self.view
        left = {seat: self.public.lineup.stacks[seat] or 0 for seat in view.seats}
        for seat, stack in left.items():
            yield f"Seat {seat + 1}: {self.names[seat]} ({self.money(stack)} in chips)"
        posts = [event for event in self.log if type(event) is Posted]
        dead = {post.seat: post.amount for post in posts if post.kind == "dead post"}
        # A newcomer's two posts share a line only if the big blind's line shows how to part them.
        full_blind = next((post.amount for post in posts if post.kind == "big blind"), 0)
        for post in posts:
            seat, words, chips = post.seat, _POSTS[post.kind], post.amount
            if post.kind == "dead post" and seat not in dead:
                continue
            if post.kind == "dead post" and not self.bets:
                words = "missed blind"  # before any live blind, it would read as the small blind
            if post.kind == "big blind" and view.game.blinds.button_blind:
                words = "button blind"
            if post.kind not in ("ante", "dead ante", "dead post"):
                self.bets[seat] += chips
            if (
                post.kind == "live post"
                and chips == full_blind == view.game.blinds.big
                and seat in dead
            ):
                words, chips = "small & big blinds", chips + dead.pop(seat)
            left[seat] -= chips
            amount = self.money(self.bets[seat] if post.kind == "straddle" else chips)
            yield f"{self.names[seat]}: posts {words} {amount}{'' if left[seat] else _ALL_IN}"
        yield "*** HOLE CARDS ***"
        if view.seat is not None and view.hole:
            yield f"Dealt to {self.names[view.seat]} {_cards(view.hole)}"

    def play(self) -> Iterator[str]:
        street = None
        for event in self.log:
            match event:
                case Acted():
                    yield f"{self.names[event.seat]}: {self._action(event, street)}"
                case Returned(seat=seat, amount=amount):
                    yield f"Uncalled bet ({self.money(amount)}) returned to {self.names[seat]}"
                case BoardDealt():
                    yield self._board(event)
                    if event.street != self.view.game.streets[0].name:
                        street = event.street
                        self.bets.clear()

    def _action(self, event: Acted, street: str | None) -> str:
        seat, bet = event.seat, max(self.bets.values(), default=0)
        self.bets[seat] += int(event.amount)
        if isinstance(event.action, Fold):
            when = "before Flop" if street is None else f"on the {street.title()}"
            has_bet = street is not None or self.bets[seat]
            self.folds[seat] = f"folded {when}" + ("" if has_bet else " (didn't bet)")
            return "folds"
        if not isinstance(event.action, RaiseTo):
            words = f"calls {self.money(int(event.amount))}" if event.amount else "checks"
        elif bet:
            words = f"raises {self.money(self.bets[seat] - bet)} to {self.money(self.bets[seat])}"
        else:
            words = f"bets {self.money(self.bets[seat])}"
        return words + _ALL_IN * event.all_in

    def _board(self, event: BoardDealt) -> str:
        public = self.public
        street = [each.name for each in public.game.streets].index(event.street)
        run = self._run(event.board) if street >= public.fork else ""
        earlier = self.view.boards[event.board][: public.layout.board[street] - len(event.cards)]
        cards = " ".join(map(_cards, filter(None, (earlier, event.cards))))
        return f"*** {run}{event.street.upper()} *** {cards}"

    def _run(self, run: int) -> str:
        return f"{RUNS[run]} " if self.public.runs > 1 else ""

    def showdown(self) -> Iterator[str]:
        tabled = [event for event in self.log if isinstance(event, Shown | Mucked)]
        for run in range(self.public.runs):
            if tabled:
                yield f"*** {self._run(run)}SHOW DOWN ***"
            for event in tabled:
                if isinstance(event, Mucked):
                    words = "mucks hand"
                else:
                    words = f"shows {_cards(event.cards)} ({self._rank(event, run)})"
                yield f"{self.names[event.seat]}: {words}"
            for won in sorted(self.wins, key=lambda won: -won.pot):  # side pots are paid first
                if won.board == run:
                    pot = self._pot(won.pot)
                    yield f"{self.names[won.seat]} collected {self.money(won.amount)} from {pot}"

    def _rank(self, shown: Shown, run: int) -> str:
        rules = len(self.view.game.hands)
        return _in_words((shown.ranks or (shown.rank,))[run * rules : (run + 1) * rules])

    def _pot(self, place: int) -> str:
        pots = len(self.view.pots)
        if place == 0:
            return "main pot" if pots > 1 else "pot"
        return f"side pot-{place}" if pots > 2 else "side pot"

    def summary(self) -> Iterator[str]:
        view = self.view
        raked = {event.pot: event.amount for event in self.log if type(event) is Raked}
        pots = "".join(
            f" {self._pot(place).capitalize()} {self.money(pot.amount - raked.get(place, 0))}."
            for place, pot in enumerate(view.pots)
            if len(view.pots) > 1
        )
        yield "*** SUMMARY ***"
        yield f"Total pot {self.money(view.pot)}{pots} | Rake {self.money(sum(raked.values()))}"
        if self.public.runs > 1:
            yield f"Hand was run {'twice' if self.public.runs == 2 else 'three times'}"
        for run, board in enumerate(filter(None, view.boards)):
            yield f"{self._run(run)}Board {_cards(board)}"
        places: dict[str, int | None] = {"button": view.button}
        if not view.game.blinds.button_blind:
            places |= {"small blind": view.small_blind_seat, "big blind": view.big_blind_seat}
        for seat in view.seats:
            marks = "".join(f" ({place})" for place, holder in places.items() if holder == seat)
            yield f"Seat {seat + 1}: {self.names[seat]}{marks} {self._outcome(seat)}"

    def _outcome(self, seat: int) -> str:
        won = Counter[int]()
        for share in self.wins:
            won[share.board] += share.amount * (share.seat == seat)
        if shown := self.shown.get(seat):
            results = (
                f"and {f'won ({self.money(won[run])})' if won[run] else 'lost'} "
                f"with {self._rank(shown, run)}"
                for run in range(self.public.runs)
            )
            return f"showed {_cards(shown.cards)} {', '.join(results)}"
        if won.total():
            return f"collected ({self.money(won.total())})"
        return self.folds.get(seat, "mucked")


def _read_names(names: Names | None, seats: Sequence[int]) -> dict[int, str]:
    """The name of each seat that is dealt in."""
    if names is None:
        return {seat: f"Player{seat + 1}" for seat in seats}
    checked = [_safe_name("a player's name", name) for name in names_of(seats, names)]
    if len(set(checked)) < len(seats):
        raise RulesError("two players have the same name")
    return dict(zip(seats, checked, strict=True))


def _safe_name(what: str, value: object) -> str:
    name = label(what, value)
    if phrase := _PHRASES.search(name):
        raise RulesError(
            f"{what} cannot be {quoted(name)}, since a reader of PokerStars text would take "
            f"{quoted(phrase[0])} for part of the format"
        )
    return name


def _in_words(ranks: Sequence[HandRank | None]) -> str:
    """A hand on one board, given its high rank and, in a hi-lo game, its low one.

    PokerStars' words are such as ``a full house, Eights full of Nines``.
    """
    high, *lows = ranks
    assert high is not None  # only a low can fail to qualify
    category, cards = hand_of(high)
    words = _WORDING[category].format(
        many=[plural(rank).title() for rank in dict.fromkeys(cards)],
        top=RANK_NAMES[cards[0]].title(),
        bottom=RANK_NAMES[cards[-1]].title(),
    )
    words = words.replace("Two", "Deuce")
    for low in filter(None, lows):
        cards = hand_of(low).card_ranks
        words += f"; LO: {','.join('23456789TJQKA'[rank] for rank in cards)}"
    return f"HI: {words}" if lows else words
