"""The grammar of the sites' text: their names for games, a hand's first line, and its other lines.

PokerStars and GGPoker share it, and it knows no rule of any game. Chat and news of the table are
passed over. A line of an unknown form is noted, and is blamed if the hand does not add up without
it. Every pattern takes linear time.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from pokerrules import variants
from pokerrules.cards.cards import parse_cards
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import MAX_SEATS
from pokerrules.errors import FormatError, LimitError, PokerError, RulesError, quoted
from pokerrules.poker.betting import FixedLimit, NoLimit, PotLimit
from pokerrules.poker.game import PokerGame

Limit: TypeAlias = NoLimit | PotLimit | FixedLimit

# PokerStars' names. Only the deck, streets and hand rules of each game are used.
GAMES = {
    "Hold'em": variants.TEXAS_HOLDEM,
    "6+ Hold'em": variants.SHORT_DECK_HOLDEM,
    "Omaha": variants.OMAHA,
    "Omaha Hi/Lo": variants.OMAHA_HI_LO,
    "5 Card Omaha": variants.FIVE_CARD_OMAHA,
    "6 Card Omaha": variants.SIX_CARD_OMAHA,
    "Courchevel": variants.COURCHEVEL,
}
GAMES |= {
    f"{name} Hi/Lo": GAMES[name].replace(
        name=f"{GAMES[name].name} Hi-Lo", hands=variants.OMAHA_HI_LO.hands
    )
    for name in ("5 Card Omaha", "6 Card Omaha", "Courchevel")
}
_LIMITS: dict[type[Limit], str] = {
    NoLimit: "No Limit",
    PotLimit: "Pot Limit",
    FixedLimit: "Limit",
}
_TITLES = {f"{name} {limit}": (name, kind) for name in GAMES for kind, limit in _LIMITS.items()}
_TITLES |= {  # GGPoker's short names
    "PLO": ("Omaha", PotLimit),
    "NLO": ("Omaha", NoLimit),
    "PLO-5": ("5 Card Omaha", PotLimit),
    "PLO-6": ("6 Card Omaha", PotLimit),
    "ShortDeck No Limit": ("6+ Hold'em", NoLimit),
}
_LAST_TITLE = re.compile(rf"(?<![^ (])({'|'.join(map(re.escape, _TITLES))})\)?$")

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "INR": "₹"}
# A pattern with one group, which is the number. A symbol in the wrong encoding has up to three
# characters. A comma must be followed by three digits, so that 0,50 is never read as fifty.
_AMOUNT = (
    r"(?:[$\x80-\uffff]{1,3}+)?"
    r"((?:[0-9]{1,3}(?:,[0-9]{3}){1,6}+|[0-9]{1,20}+)(?:\.[0-9]{1,18}+)?+)(?![0-9]|,[0-9])"
)

# The first line.
_MAX_HEADER = 1000
_HEADER = re.compile(r"(Poker[^#]*+)#[\w-]++:\s*+(?:\{[^}]*+\}\s*+)?(.*)")  # a club is in braces
_TIME = re.compile(
    r" - (\d{4})[/-](\d\d?)[/-](\d\d?)[ T-]{1,3}(\d\d?):(\d\d):(\d\d)(?: \(?([A-Z]{2,5})\b)?",
    re.ASCII,
)
_TOURNAMENT = re.compile(r"(?:\w++ )?Tournament #(\d{1,20}+),?(.*)")
_LEVEL = re.compile(r" - (?:Match Round \w++, )?Level ?\w++ ?\(")
_STAKES = re.compile(rf"(?:Button Blind )?{_AMOUNT}(?:/{_AMOUNT})?")
_CAP = re.compile(rf" - {_AMOUNT} Cap")
_CODE = re.compile(r" ([A-Z]{3})\)")

# The lines of the play.
RUNS = ("FIRST", "SECOND", "THIRD")
_POSTS = {
    "posts the ante": "ante",
    "posts ante": "ante",
    "posts small blind": "small blind",
    "posts big blind": "big blind",
    "posts button blind": "button blind",
    "posts small & big blinds": "both blinds",
    "posts missed blind": "dead post",
    "posts straddle": "straddle",
    "straddle": "straddle",
}
_CARDS = r"\[([^\[\]]{2,40}+)\]"
_TABLE = re.compile(r"Table '(.*)'(?: (\d\d?)-max)?[^'#]*+(?:#(\d\d?) is the button)?")
_SEAT = re.compile(rf"Seat (\d\d?): (.+) \({_AMOUNT} in chips[^()]*+\)(.*)")
_BOARD = re.compile(rf"\*\*\* (?:({'|'.join(RUNS)}) )?[A-Z -]++\*\*\* ++{_CARDS}(?: {_CARDS})?")
_RETURNED = re.compile(rf"Uncalled bet \({_AMOUNT}\) returned to (.+)")
_ALL_IN = rf"(?: and is all-in| and has reached the {_AMOUNT} cap)*+"
# What may follow a player's name. The groups are the verb, and then its amount or cards.
_PAYS = re.compile(rf": ({'|'.join(_POSTS)}|bets|calls) {_AMOUNT}{_ALL_IN}")
_RAISES = re.compile(rf": (raises) \S++ to {_AMOUNT}{_ALL_IN}")
_COLLECTS = re.compile(rf" (collected) {_AMOUNT} from (?:main |side )?pot(?:-\d\d?)?")
_CASHES_OUT = re.compile(rf" (cashed out) the hand for {_AMOUNT}(?: \| Cash Out Fee \S++)?")
_SETTLES = re.compile(rf": (Receives|Pays) Cashout(?: Risk)? \({_AMOUNT}\)")
_WITH_CARDS = re.compile(rf": (folds|checks|shows|mucks)(?: hand)?(?: {_CARDS})?(?: \(.*\))?")
_MOVES_CHIPS = re.compile(r": (?:posts|straddle|bets|calls|raises) ")
# Lines that move no chips and name no cards that matter. A banner above the next hand is one.
_NEWS = re.compile(
    r"""
      \ said,\ " | \ (?: sits | sitting | timed ) \ out | \ (?: joins | leaves ) \ the\ table
    | \ is\ (?:dis)?connected | \ has\ returned | \ will\ be\ allowed | \ was\ removed
    | \ finished\ the | \ wins\ (?: the | an? | \S++\ for ) \  | \ re-buys | Chooses\ to\ EV
    | ^No\ low\ hand | ^Hand\ was\ run | ^(?: SECOND | THIRD ) \ Board | ^[*\ ]*+ (?:Hand\ )? \#
    | ^\*\*\*\ (?:[A-Z]++\ (?=SHOW))? SHOW\ ?DOWN | ^Dealt\ to\ [^\[]*+$
    """,
    re.VERBOSE,
)
# The summary.
_TOTAL = re.compile(rf"Total pot:? {_AMOUNT}")
_POT = re.compile(rf"(?:Main|Side) pot(?:-\d\d?)?:? {_AMOUNT}")
_FEE = re.compile(rf" ?([A-Za-z ]{{1,30}}):? {_AMOUNT} ?")
_SUMMARY_SEAT = re.compile(r"Seat (\d\d?): (.*)")
_SUMMARY_BOARD = re.compile(rf"(?:FIRST )?Board {_CARDS}")
_TABLED = re.compile(rf"(showed|mucked)(?: {_CARDS})?")
_WON = re.compile(rf"won \({_AMOUNT}\)")


class Header(NamedTuple):
    site: str
    title: str  # such as "Hold'em No Limit"
    tournament: int | None
    # The blinds, or in fixed limit the two bets. Where there is one blind, the first is zero.
    stakes: tuple[Decimal, Decimal]
    cap: Decimal | None  # the most that a player may put in
    currency: str | None  # None for tournament chips and play money
    at: datetime
    time_zone: str | None


class Seat(NamedTuple):
    name: str
    stack: Decimal
    remark: str  # such as " is sitting out"


class Entry(NamedTuple):
    """A line that matters to the play."""

    text: str
    verb: str  # the site's own, a value of _POSTS, "dealt", "returned" or "board"
    who: int  # the site's seat number; for the board, the run from 0
    amount: Decimal = Decimal(0)  # what a raise is to, or what anything else adds
    cards: Cards = ()  # for the board, all of its cards so far


@dataclass
class Transcript:
    """What a hand's text says."""

    table: str = ""
    seat_count: int = 0
    button: int | None = None
    seats: dict[int, Seat] = field(default_factory=dict)
    posts: list[Entry] = field(default_factory=list)
    play: list[Entry] = field(default_factory=list)
    is_dealt: bool = False
    is_cancelled: bool = False
    has_house_money: bool = False  # whether the site added to the pot
    total: Decimal | None = None  # None if the text stops before it
    stops_at_total: bool = False  # whether the text ends inside the line that gives the total
    fees: dict[str, Decimal] = field(default_factory=dict)
    pots: list[Decimal] = field(default_factory=list)  # after fees; only some summaries list them
    board: Cards = ()  # the first one, as the summary gives it
    outcomes: dict[int, str] = field(default_factory=dict)  # by seat, the summary's words
    unknown: str = ""  # the place and text of the first line that was not understood

    def players(self, is_tournament: bool) -> list[int]:
        """The seats that are dealt in, from the left of the button."""
        active = {entry.who for entry in self.posts + self.play if entry.verb != "board"}
        seats = sorted(
            number
            for number, seat in self.seats.items()
            if number in active or not self._is_left_out(number, seat, is_tournament)
        )
        return sorted(seats, key=lambda number: number <= (self.button or 0))

    def _is_left_out(self, number: int, seat: Seat, is_tournament: bool) -> bool:
        is_away = "sitting out" in seat.remark or self.outcomes.get(number) == ""
        return not seat.stack or "out of hand" in seat.remark or (is_away and not is_tournament)

    def amounts(self) -> list[Decimal]:
        amounts = [entry.amount for entry in self.posts + self.play]
        return [*amounts, *(seat.stack for seat in self.seats.values()), *self.fees.values()]

    def by_seat(self, verb: str) -> defaultdict[int, list[Decimal]]:
        """The amounts of one kind of line."""
        amounts = defaultdict(list)
        for entry in self.play:
            if entry.verb == verb:
                amounts[entry.who].append(entry.amount)
        return amounts

    def won(self, seat: int) -> list[Decimal]:
        """A seat's shares of the pots, according to the summary."""
        return [_read_amount(number) for number in _WON.findall(self.outcomes.get(seat, ""))]


def read_title(title: str, is_tournament: bool) -> tuple[str, type[Limit]]:
    """A key of ``GAMES`` and a structure. A tournament's title begins with its name or buy-in."""
    if is_tournament and (last := _LAST_TITLE.search(title)):
        title = last[1]
    if title not in _TITLES:
        raise RulesError(
            f"the game {quoted(title, 80)} is not supported; sites' histories are read for "
            "hold'em, Short Deck, Omaha and Courchevel"
        )
    return _TITLES[title]


def title_of(game: PokerGame) -> str:
    """What PokerStars calls a game, such as ``Omaha Pot Limit``."""
    cards = game.deck, game.streets, game.hands, game.boards
    for name, known in GAMES.items():
        if cards == (known.deck, known.streets, known.hands, known.boards):
            if not isinstance(game.betting, Limit) or type(game.betting) not in _LIMITS:
                raise RulesError("PokerStars text holds only no limit, pot limit and fixed limit")
            return f"{name} {_LIMITS[type(game.betting)]}"
    raise RulesError(
        f"PokerStars text cannot hold {quoted(game.name)}; it holds hold'em, Short Deck, Omaha "
        "and Courchevel, each with its usual deck and one board"
    )


def read_header(line: str) -> Header:
    if len(line) > _MAX_HEADER:
        raise LimitError(f"a hand's first line may have at most {_MAX_HEADER:,} characters")
    header = _HEADER.fullmatch(line)
    if header is None:
        raise FormatError("its first line, which names the game, is missing or damaged")
    time = _TIME.search(header[2])
    if time is None:
        raise FormatError("its first line has no time such as 2025/05/16 20:15:00")
    text = " ".join(header[2][: time.start()].split())
    tournament = _TOURNAMENT.fullmatch(text)
    title, stakes = _tournament_parts(tournament[2]) if tournament else _cash_parts(text)
    sizes, cap = _STAKES.match(stakes), _CAP.search(stakes)
    if sizes is None:
        raise FormatError(f"its first line has no stakes such as ($1/$2): {quoted(text, 80)}")
    return Header(
        "PokerStars" if header[1].startswith("PokerStars") else "GGPoker",
        title.strip(),
        int(tournament[1]) if tournament else None,
        (_read_amount(sizes[1] if sizes[2] else "0"), _read_amount(sizes[2] or sizes[1])),
        _read_amount(cap[1]) if cap else None,
        _currency(stakes),
        _read_time(time),
        time[7],
    )


def read_transcript(lines: list[str], first: int) -> Transcript:
    """Reads the lines after the header. ``first`` is the number in the file of the first one."""
    reader = _LineReader()
    # The last line has no line end, so it may be cut short, and half an amount reads as another.
    # It is kept only if it gives the total or shown cards, which a finished hand may need.
    last = lines[-1] if lines else ""
    reader.hand.stops_at_total = last.startswith("Total pot")
    if not (reader.hand.stops_at_total or (last.startswith("Seat ") and "]" in last)):
        lines = lines[:-1]
    for number, line in enumerate(lines, first):
        try:
            is_known = not line or reader.read(line) or _NEWS.search(line)
        except PokerError as error:
            raise FormatError(f"{_place(number, line)}: {error}") from None
        if not (is_known or reader.hand.unknown or line is last):
            reader.hand.unknown = _place(number, line)
    if reader.hand.outcomes and reader.hand.total is None and not reader.hand.unknown:
        raise FormatError("its summary has no line such as 'Total pot $6 | Rake $0.30'")
    return reader.hand


def _read_amount(number: str) -> Decimal:
    return Decimal(number.replace(",", ""))


def _cash_parts(text: str) -> tuple[str, str]:
    """The title and the stakes. A mixed game is written ``HORSE (Hold'em Limit, $1/$2 USD)``."""
    title, _, stakes = text.partition("(")
    game, is_mixed, rest = stakes.partition("Limit, ")
    return (f"{game}Limit", rest) if is_mixed else (title, stakes)


def _tournament_parts(text: str) -> tuple[str, str]:
    *before, stakes = _LEVEL.split(text)
    return (before[-1], stakes) if before else (text, "")


def _currency(stakes: str) -> str | None:
    if code := _CODE.search(stakes):
        return code[1]
    return next((code for code, symbol in SYMBOLS.items() if symbol in stakes), None)


def _read_time(time: re.Match[str]) -> datetime:
    year, month, day, hour, minute, second = map(int, time.groups()[:6])
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError as error:
        raise FormatError(f"its time is impossible: {error}") from None


def _place(number: int, line: str) -> str:
    return f"line {number}, {quoted(line, 80)}"


def _cards(text: str | None) -> Cards:
    return parse_cards(text) if text else ()


class _LineReader:
    """``read`` is the method for the part of the hand reached. It says if it knew the line."""

    def __init__(self) -> None:
        self.hand = Transcript()
        self.names: dict[str, int] = {}  # the longest first, since one name may begin another
        self.read = self._before_the_deal

    def _before_the_deal(self, line: str) -> bool:
        hand = self.hand
        if not hand.seats and (table := _TABLE.fullmatch(line)):
            hand.table, hand.seat_count = table[1], int(table[2] or 0)
            hand.button = int(table[3]) if table[3] else None
        elif not hand.posts and not line.endswith('"') and (seat := _SEAT.fullmatch(line)):
            self._sit(int(seat[1]), Seat(seat[2], _read_amount(seat[3]), seat[4]))
        elif line.startswith("Seat ") and line.endswith("in chips)"):
            raise FormatError("this is not a seat such as 'Seat 1: Ann ($1,200.50 in chips)'")
        else:
            return self._in_play(line)
        return True

    def _sit(self, number: int, seat: Seat) -> None:
        if not 1 <= number <= MAX_SEATS:
            raise FormatError(f"seats run from 1 to {MAX_SEATS}")
        if number in self.hand.seats or seat.name in self.names:
            raise FormatError("this seat or this player is already listed")
        self.hand.seats[number] = seat
        names = self.names | {seat.name: number}
        self.names = {name: names[name] for name in sorted(names, key=len, reverse=True)}

    def _in_play(self, line: str) -> bool:
        hand = self.hand
        if entry := self._by_a_player(line) or self._by_the_dealer(line):
            (hand.posts if entry.verb in _POSTS.values() else hand.play).append(entry)
        elif line == "*** HOLE CARDS ***":
            hand.is_dealt, self.read = True, self._in_play
        elif line == "*** SUMMARY ***":
            self.read = self._in_the_summary
        elif line in ("Hand cancelled", "Hand canceled"):
            hand.is_cancelled = True
        elif line.startswith("Cash Drop to Pot"):
            hand.has_house_money = True
        else:
            return False
        return True

    def _by_a_player(self, line: str) -> Entry | None:
        is_bet = False
        for name, seat in self.names.items():
            if not line.startswith(name):
                continue
            start = len(name)
            if said := _WITH_CARDS.fullmatch(line, start):
                return Entry(line, said[1], seat, cards=_cards(said[2]))
            for pattern in (_PAYS, _RAISES, _COLLECTS, _CASHES_OUT, _SETTLES):
                if said := pattern.fullmatch(line, start):
                    return Entry(line, _POSTS.get(said[1], said[1]), seat, _read_amount(said[2]))
            if line[start:] == ": doesn't show hand":
                return Entry(line, "mucks", seat)
            is_bet = is_bet or bool(_MOVES_CHIPS.match(line, start))
        if is_bet and not line.endswith('"'):
            raise FormatError("this is not a bet such as 'bets $1,200.50' or 'raises 20 to 40'")
        return None

    def _by_the_dealer(self, line: str) -> Entry | None:
        if board := _BOARD.fullmatch(line):
            cards = _cards(f"{board[2]} {board[3] or ''}")
            return Entry(line, "board", RUNS.index(board[1] or RUNS[0]), cards=cards)
        if returned := _RETURNED.fullmatch(line):
            seat = self._seat_of(returned[2])
            return (
                None if seat is None else Entry(line, "returned", seat, _read_amount(returned[1]))
            )
        if line.startswith("Dealt to ") and line.endswith("]"):
            name, _, held = line[len("Dealt to ") : -1].rpartition(" [")
            seat = self._seat_of(name)
            return None if seat is None else Entry(line, "dealt", seat, cards=_cards(held))
        return None

    def _seat_of(self, name: str) -> int | None:
        """A name at the end of a line has lost any spaces that it ended with."""
        trimmed = (seat for known, seat in self.names.items() if known.rstrip(" ") == name)
        return self.names.get(name) or next(trimmed, None)

    def _in_the_summary(self, line: str) -> bool:
        hand = self.hand
        if (said := _SUMMARY_SEAT.fullmatch(line)) and (number := int(said[1])) in hand.seats:
            outcome = hand.outcomes[number] = said[2][len(hand.seats[number].name) :]
            if tabled := _TABLED.search(outcome):
                verb = "shows" if tabled[1] == "showed" else "mucks"
                hand.play.append(Entry(line, verb, number, cards=_cards(tabled[2])))
        elif hand.total is None and (total := _TOTAL.match(line)):
            pots, *fees = line.split("|")
            hand.total = _read_amount(total[1])
            hand.pots = [_read_amount(number) for number in _POT.findall(pots)]
            named = list(filter(None, map(_FEE.fullmatch, fees)))
            hand.fees = {fee[1].lower(): _read_amount(fee[2]) for fee in named}
            return len(named) == len(fees)
        elif board := _SUMMARY_BOARD.fullmatch(line):
            hand.board = _cards(board[1])
        else:
            return False
        return True
