"""A poker hand's events, told one line at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from pokerrules.cli.terminal import cards_text, say
from pokerrules.core.actions import Call, Check, RaiseTo
from pokerrules.core.cards import Card
from pokerrules.core.events import Acted, BoardDealt, Event, HoleDealt, Shown
from pokerrules.poker import HandStarted, Mucked, Posted, Raked, Returned, TurnedUp, Won

YOU = "You"


class Narrator:
    """Tells one hand. ``amount`` turns a number of chips into text."""

    def __init__(self, names: Sequence[str], amount: Callable[[int], str]) -> None:
        self._names = names
        self._amount = amount
        self._board: list[Card] = []
        self._pot = 0
        self._is_opened = True  # the blinds open the first street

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
            case HoleDealt(seat=seat, cards=cards) if cards:
                self._line(seat, "hold", " ", cards_text(cards))
            case Acted():
                self._pot += int(event.amount)
                self._line(
                    event.seat, *self._action_words(event), ", all in" if event.all_in else ""
                )
            case BoardDealt(street=street, cards=cards):
                self._board += cards
                self._is_opened = False
                board = cards_text(self._board) if self._board else "unknown cards"
                say((street.capitalize(), "bold"), "  ", board, f"  (pot {amount(self._pot)})")
            case Returned(seat=seat):
                self._pot -= event.amount
                self._line(seat, "take", f" back {amount(event.amount)}, uncalled")
            case TurnedUp(seat=seat, cards=cards):
                self._line(seat, "turn", " up ", cards_text(cards))
            case Shown(seat=seat, cards=cards, rank=rank):
                self._line(seat, "show", " ", cards_text(cards), f": {rank.describe()}")
            case Mucked(seat=seat):
                self._line(seat, "muck")
            case Raked():
                say(f"  The house takes {amount(event.amount)}")
            case Won(seat=seat, pot=pot):
                source = f" from side pot {pot}" if pot else ""
                self._line(seat, "win", f" {amount(event.amount)}{source}")

    def _stack(self, start: HandStarted, seat: int) -> str:
        stack = start.stacks[seat]
        chips = "?" if stack is None else self._amount(stack)
        return f"{self._names[seat]} {chips}{' (button)' if seat == start.button else ''}"

    def _action_words(self, event: Acted) -> tuple[str, str]:
        if isinstance(event.action, RaiseTo):
            total = self._amount(event.action.amount)
            was_opened, self._is_opened = self._is_opened, True
            return ("raise", f" to {total}") if was_opened else ("bet", f" {total}")
        if isinstance(event.action, Call):
            return "call", f" {self._amount(int(event.amount))}"
        return "check" if isinstance(event.action, Check) else "fold", ""

    def _line(self, seat: int, verb: str, *rest: str | Text) -> None:
        name = self._names[seat]
        say(f"  {name} {verb}{'' if name == YOU else 's'}", *rest)
