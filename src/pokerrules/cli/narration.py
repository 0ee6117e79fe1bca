"""A poker hand's events, told one line at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from pokerrules.cards.cards import Card
from pokerrules.cards.ranks import Ranking
from pokerrules.cards.shuffle import Cards
from pokerrules.cli.terminal import cards_text, say
from pokerrules.play.actions import Call, Check, RaiseTo
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.poker import (
    HandStarted,
    Mucked,
    PokerGame,
    Posted,
    Raked,
    Returned,
    StreetStarted,
    TurnedUp,
    UpDealt,
    Won,
)
from pokerrules.poker.game import layout_of
from pokerrules.reports.words import counted

YOU = "You"
_NUMBERED_STREETS = ("third", "fourth", "fifth", "sixth", "seventh")


class Narrator:
    """Tells one hand. ``amount`` turns a number of chips into text."""

    def __init__(self, game: PokerGame, names: Sequence[str], amount: Callable[[int], str]) -> None:
        self._game = game
        self._names = names
        self._amount = amount
        self._streets = [street.name for street in game.streets]
        self._street = 0
        self._boards: dict[int, dict[str, Cards]] = {}  # each board's cards, by street
        self._up_cards: dict[int, Cards] = {}
        self._drawing: set[int] = set()
        self._pot = 0
        self._hands_shown = 0
        self._awaits_bring_in = game.blinds.bring_in > 0
        # Blinds open the first betting.
        self._is_opened = not (self._awaits_bring_in or game.blinds.no_blinds)

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            self._tell(event)

    def _tell(self, event: Event) -> None:
        amount = self._amount
        match event:
            case HandStarted():
                say(", ".join(self._stack(event, seat) for seat in event.seats))
            case Posted(seat=seat, kind=kind):
                self._pot += event.amount
                self._line(seat, "post", f" {amount(event.amount)} ({kind})")
            case StreetStarted(street=name):
                self._start_street(name)
            case HoleDealt():
                self._tell_down_cards(event)
            case UpDealt(seat=seat, cards=cards):
                earlier = self._up_cards.get(seat, ())
                self._up_cards[seat] = earlier + cards
                showing = (", showing ", cards_text(earlier + cards)) if earlier else ()
                self._line(seat, "get", " ", _named(cards), " face up", *showing)
            case Discarded(seat=seat, count=0):
                self._line(seat, "stand", " pat")
            case Discarded(seat=seat, count=count, cards=cards):
                if self._game.streets[self._street].draw:
                    self._drawing.add(seat)
                thrown = cards_text(cards) if len(cards) == count else counted(count, "card")
                self._line(seat, "discard", " ", thrown)
            case Acted():
                self._pot += int(event.amount)
                self._line(
                    event.seat, *self._action_words(event), ", all in" if event.all_in else ""
                )
                self._awaits_bring_in = False
            case BoardDealt():
                self._tell_board(event)
            case Returned(seat=seat):
                self._pot -= event.amount
                self._line(seat, "take", f" back {amount(event.amount)}, uncalled")
            case TurnedUp(seat=seat, cards=cards):
                self._line(seat, "turn", " up ", cards_text(cards))
            case Shown():
                self._tell_shown(event)
            case Mucked(seat=seat):
                self._line(seat, "muck")
            case Raked():
                say(f"  The house takes {amount(event.amount)}")
            case Won(seat=seat, pot=pot):
                source = f" from side pot {pot}" if pot else ""
                self._line(
                    seat, "win", f" {amount(event.amount)}{source}{self._share_words(event)}"
                )

    def _enter(self, name: str) -> None:
        self._street = self._streets.index(name)
        if not self._is_first_betting():
            self._is_opened = False

    def _start_street(self, name: str) -> None:
        self._enter(name)
        title = f"{name} street" if name in _NUMBERED_STREETS else name
        street = self._game.streets[self._street]
        if street.board and (street.discard or street.draw):
            title = f"before the {name}"
        self._heading(title)

    def _heading(self, title: str, *cards: str | Text) -> None:
        say((title.capitalize(), "bold"), *cards, f"  (pot {self._amount(self._pot)})")

    def _tell_down_cards(self, event: HoleDealt) -> None:
        seat, cards = event.seat, event.cards
        if cards and seat in self._drawing:
            self._line(seat, "draw", " ", cards_text(cards))
        elif cards and self._street:
            self._line(seat, "get", " ", cards_text(cards), " face down")
        elif cards:
            self._line(seat, "hold", " ", cards_text(cards))
        self._drawing.discard(seat)

    def _tell_board(self, event: BoardDealt) -> None:
        self._enter(event.street)
        own = self._boards.setdefault(event.board, {})
        own[event.street] = event.cards
        # A later run shares the first one's cards up to the all-in.
        by_street = self._boards[event.board % self._game.boards] | own
        cards = [
            card for name in self._streets[: self._street + 1] for card in by_street.get(name, ())
        ]
        title = event.street if self._game.streets[self._street].board else "common card"
        if event.board or self._game.boards > 1:
            title += f", {self._board_name(event.board)}"
        self._heading(title, "  ", _named(cards))

    def _board_name(self, board: int) -> str:
        run, board = divmod(board, self._game.boards)
        names = [f"run {run + 1}"] * (len(self._boards) > self._game.boards)
        names += [f"board {board + 1}"] * (self._game.boards > 1)
        return ", ".join(names)

    def _tell_shown(self, event: Shown) -> None:
        self._hands_shown += 1
        described = "" if event.ranks else f": {event.rank.describe()}"
        self._line(event.seat, "show", " ", cards_text(event.cards), described)
        for contest, rank in enumerate(event.ranks):
            board, rule = divmod(contest, len(self._game.hands))
            share = _share_name(self._game.hands[rule].ranking)
            where = f"{self._board_name(board)}: " if len(self._boards) > 1 else ""
            say(f"    {where}", f"no {share}" if rank is None else rank.describe())

    def _share_words(self, event: Won) -> str:
        """Which share of a split pot was won."""
        if self._hands_shown < 2:
            return ""
        rules = self._game.hands
        rule = f" with the best {_share_name(rules[event.rule].ranking)}" if rules[1:] else ""
        return rule + (f" on {self._board_name(event.board)}" if len(self._boards) > 1 else "")

    def _stack(self, start: HandStarted, seat: int) -> str:
        stack = start.stacks[seat]
        chips = "?" if stack is None else self._amount(stack)
        return f"{self._names[seat]} {chips}{' (button)' if seat == start.button else ''}"

    def _action_words(self, event: Acted) -> tuple[str, str]:
        if isinstance(event.action, RaiseTo):
            total = self._amount(event.action.amount)
            was_opened, self._is_opened = self._is_opened, True
            if not was_opened and self._game.blinds.bring_in and self._is_first_betting():
                return "complete", f" to {total}"
            return ("raise", f" to {total}") if was_opened else ("bet", f" {total}")
        if isinstance(event.action, Call):
            chips = self._amount(int(event.amount))
            return (
                ("bring", f" it in for {chips}") if self._awaits_bring_in else ("call", f" {chips}")
            )
        return "check" if isinstance(event.action, Check) else "fold", ""

    def _is_first_betting(self) -> bool:
        return self._street <= layout_of(self._game).first_bet

    def _line(self, seat: int, verb: str, *rest: str | Text) -> None:
        name = self._names[seat]
        say(f"  {name} {verb}{'' if name == YOU else 's'}", *rest)


def _named(cards: Sequence[Card]) -> str | Text:
    return cards_text(cards) if cards else "unknown cards"


def _share_name(ranking: Ranking) -> str:
    if ranking is Ranking.BADUGI:
        return "badugi"
    return "low" if ranking.lowest_wins else "high"
