"""A house game in the terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial

from pokerrules.analysis.pricing.advice import advise
from pokerrules.cli.displays import print_advice
from pokerrules.cli.felt import Felt, chips_for, least_to_play
from pokerrules.cli.narration import YOU
from pokerrules.cli.output import counted, listed
from pokerrules.cli.prompts import ask
from pokerrules.cli.rules import money
from pokerrules.cli.terminal import cards_text, print_table, say, say_wrapped, signed
from pokerrules.core.actions import CALL, Action, Bet
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.events import Acted, BoardDealt, Event, HoleDealt, Shown
from pokerrules.core.money import to_money, to_units
from pokerrules.house import DealerShown, HouseGame, Round, Settled
from pokerrules.tables import HouseTable

_BANKROLL = 1000
_ROUNDS_AFFORDED = 20  # at the least, by a bankroll that was not given
_CHOICES_GUIDE = 'Type a choice or its first letter; "2" is bet 2x. "hint" values each choice.'


class HousePlay:
    def __init__(self, game: HouseGame, bankroll: str | None, seed: int | None) -> None:
        self._game = game
        self._least = least_to_play(game)
        self._table = HouseTable(game, seats=1, chips=chips_for(game), seed=seed)
        if bankroll is None:
            least = _ROUNDS_AFFORDED * to_units("a bankroll", self._least, game.unit)
            bankroll = f"{to_money(max(_BANKROLL // Fraction(game.unit), least), game.unit):f}"
        self._table.sit(YOU, bankroll=bankroll)
        if self._bankroll < self._least:
            raise RulesError(f"the smallest stakes need a bankroll of {money(self._least)}")
        self._felt = Felt(self._table)
        self._round: Round | None = None
        self._rounds = 0

    def play(self) -> None:
        say((self._game.name, "bold"))
        say_wrapped(f'{self._felt.guide} "?" helps, and "q" leaves.')
        while self._bankroll >= self._least:
            say(f"\nBankroll {money(self._bankroll)}")
            self._round = None
            while self._round is None:
                ask(str(self._felt), self._stake, game=self._game, guide=self._felt.guide)
            self._play_round(self._round)
            self._felt.leave_up()
        say("\nYour bankroll no longer covers the smallest stakes.")

    def leave(self) -> None:
        """In mid-round, the table checks or folds for the player."""
        round_ = self._table.round
        seen = len(round_.events) if round_ else 0
        bankroll = self._table.leave(YOU)
        if round_ is not None:
            self._tell(round_, round_.view(0, since=seen).events)
        net = signed(money(self._table.house_net.copy_negate() or self._table.house_net))
        say(f"You leave with {money(bankroll)} after {counted(self._rounds, 'round')} (", net, ").")

    @property
    def _bankroll(self) -> Decimal:
        return self._table.bankrolls[0] or Decimal()

    def _stake(self, line: str) -> None:
        if line and line.lower() != "deal":
            self._felt.change(line)
        elif not self._table.stakes[0]:
            raise RulesError(f"put up a chip first, such as {self._table.chips[0]:f}")
        else:
            self._table.stake(YOU, self._table.stakes[0])  # refuses in plainer words than `deal`
            self._round = self._table.deal()

    def _play_round(self, round_: Round) -> None:
        self._rounds += 1
        self._tell(round_, round_.view(0).events)
        while not round_.is_over:
            prompt = f"{round_.legal_actions()} or hint"
            ask(prompt, partial(self._decide, round_), game=self._game, guide=_CHOICES_GUIDE)

    def _decide(self, round_: Round, line: str) -> None:
        if line.lower() in ("h", "hint"):
            print_advice(advise(round_.view(0)), indent=2)
        elif line:
            self._tell(round_, round_.act(_read_choice(line.lower(), round_.legal_actions())))

    def _tell(self, round_: Round, events: Iterable[Event]) -> None:
        board = list(round_.board)
        for event in events:
            match event:
                case HoleDealt(cards=cards):
                    say("  You hold ", cards_text(cards))
                case BoardDealt(street=street, cards=cards) if cards:
                    shown = cards_text(board[: board.index(cards[-1]) + 1])
                    say("  ", (street[0].upper() + street[1:], "bold"), "  ", shown)
                case Acted(action=action, amount=amount):
                    say(f"  You {action}", f": {amount:,f}" if amount else "")
                case DealerShown(cards=cards, rank=rank, qualifies=qualifies):
                    remark = "" if qualifies else "; does not qualify"
                    say("  Dealer shows ", cards_text(cards), f": {rank.describe()}{remark}")
                case Shown(cards=cards, rank=rank):
                    say("  You show ", cards_text(cards), f": {rank.describe()}")
                case Settled():
                    _print_settlement(event)


def _read_choice(words: str, menu: Sequence[Action]) -> Action:
    if sized := re.fullmatch(r"(?:b|bet)? ?(\d{1,9}) ?x?", words, re.ASCII):
        return Bet(int(sized[1]))
    found = [choice for choice in menu if str(choice).startswith(words)]
    if not found and words in ("c", "call"):
        return CALL
    if not found:
        raise RulesError(f"{quoted(words)} is not on offer; type {listed(menu, 'or')}")
    if len(found) > 1:
        raise RulesError(f"{quoted(words)} could be more than one choice; give the size")
    return found[0]


def _print_settlement(settled: Settled) -> None:
    rows = [
        (line.wager, money(line.stake), signed(money(line.net)), line.reason)
        for line in settled.payouts
    ]
    total = ("In all", "", signed(money(settled.net)), "")
    print_table(("Wager", "Stake", "Net", ""), [*rows, total], "<>><", indent=4)
