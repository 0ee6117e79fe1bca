"""A house game in the terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial

from pokerrules.analysis.pricing.advice import advise
from pokerrules.cli.displays import print_advice
from pokerrules.cli.narration import YOU
from pokerrules.cli.play.prompts import ask, read_draw
from pokerrules.cli.terminal import cards_text, print_table, say, say_wrapped, signed
from pokerrules.errors import RulesError, quoted
from pokerrules.house import DealerDealt, DealerShown, ExtraDealt, HouseGame, Round, Settled
from pokerrules.house.flow import least_play, opening
from pokerrules.house.layout import equal_stakes, up_front
from pokerrules.play.actions import CALL, Action, Bet
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.play.money import positive, to_money, to_units
from pokerrules.reports.house_rules import limits
from pokerrules.reports.words import counted, listed, money
from pokerrules.tables import HouseTable

_CHIPS = (5, 10, 25, 50, 100)
_CHIPS_IN_UNITS = (1, 5, 25, 100)
_BANKROLL = 1000
_ROUNDS_AFFORDED = 20  # the default bankroll grows until it covers this many rounds
_CHOICES_GUIDE = 'Type a choice or its first letter; "2" is bet 2x. "hint" values each choice.'
_DRAW_GUIDE = 'Type "discard As Kd", "keep As Kd" or "stand pat". "hint" values each choice.'


class HousePlay:
    def __init__(
        self, game: HouseGame, bankroll: str | None, seed: int | None, meters: Mapping[str, str]
    ) -> None:
        self._game = game
        self._least = _least_to_play(game)
        self._table = HouseTable(game, seats=1, chips=_chips_for(game), seed=seed, meters=meters)
        if bankroll is None:
            least = _ROUNDS_AFFORDED * to_units("a bankroll", self._least, game.unit)
            bankroll = f"{to_money(max(_BANKROLL // Fraction(game.unit), least), game.unit):f}"
        self._table.sit(YOU, bankroll=bankroll)
        if self._bankroll < self._least:
            raise RulesError(f"the smallest stakes need a bankroll of {money(self._least)}")
        self._stakes = _Stakes(self._table)
        self._round: Round | None = None
        self._rounds = 0

    def play(self) -> None:
        say((self._game.name, "bold"))
        say_wrapped(f'{self._stakes.guide} "?" helps, and "q" leaves.')
        while self._bankroll >= self._least:
            say(f"\nBankroll {money(self._bankroll)}")
            for name, meter in self._table.meters.items():
                say(f"The {name} meter shows {money(meter)}")
            self._round = None
            while self._round is None:
                ask(str(self._stakes), self._stake, game=self._game, guide=self._stakes.guide)
            self._play_round(self._round)
            self._stakes.leave_up()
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
            self._stakes.change(line)
        elif not self._table.stakes[0]:
            raise RulesError(f"put up a chip first, such as {self._table.chips[0]:f}")
        else:
            self._table.stake(YOU, self._table.stakes[0])  # refuses in plainer words than `deal`
            self._round = self._table.deal()

    def _play_round(self, round_: Round) -> None:
        self._rounds += 1
        self._tell(round_, round_.view(0).events)
        while not round_.is_over:
            legal = round_.legal_actions()
            guide = _DRAW_GUIDE if legal.discards else _CHOICES_GUIDE
            ask(f"{legal} or hint", partial(self._decide, round_), game=self._game, guide=guide)

    def _decide(self, round_: Round, line: str) -> None:
        if line.lower() in ("h", "hint"):
            print_advice(advise(round_.view(0)), indent=2)
        elif line:
            legal, seen, words = round_.legal_actions(), len(round_.events), line.lower()
            hole = round_.view(0).hole
            round_.act(read_draw(words, hole) if legal.discards else _read_choice(words, legal))
            self._tell(round_, round_.view(0, since=seen).events)

    def _tell(self, round_: Round, events: Iterable[Event]) -> None:
        board, verb = list(round_.board), "hold"
        for event in events:
            match event:
                case HoleDealt(cards=cards):
                    say(f"  You {verb} ", cards_text(cards))
                    if verb == "draw" and not round_.is_over:
                        say("  You hold ", cards_text(round_.view(0).hole))
                case Discarded(cards=cards):
                    say(*(("  You discard ", cards_text(cards)) if cards else ("  You stand pat",)))
                    verb = "draw"
                case DealerDealt(cards=cards) if cards:
                    say("  Dealer has ", cards_text(cards), " face up")
                case ExtraDealt(cards=cards):
                    say("  Extra cards ", cards_text(cards))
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


def _chips_for(game: HouseGame) -> list[Decimal]:
    """The usual chips, and any more that it takes to stake within this game's limits."""
    chips = {Decimal(chip) for chip in _CHIPS if not chip % Fraction(game.unit)}
    chips = chips or {to_money(units, game.unit) for units in _CHIPS_IN_UNITS}
    smallest, largest = min(chips), max(chips)
    for wager in up_front(game).values():
        least = wager.minimum
        if least and (least > largest or Fraction(least) % Fraction(smallest)):
            chips.add(least)
        elif wager.limit and wager.limit < smallest:
            chips.add(wager.limit)
    return sorted(chips)


def _least_to_play(game: HouseGame) -> Decimal:
    """The bankroll needed to put up the smallest stakes, and play a round without folding."""
    stakes = []
    for wager in game.wagers:
        minimums = [each.minimum for each in equal_stakes(game)[wager.name] if each.minimum]
        stakes.append(to_units("a stake", max(minimums, default=_chips_for(game)[0]), game.unit))
    bets = least_play(game, opening(game), may_fold=False)
    return to_money(sum(stakes) + stakes[0] * bets, game.unit)


class _Stakes:
    """The player's stakes, built from the chips that they type."""

    def __init__(self, table: HouseTable) -> None:
        self._table = table
        self._wagers = up_front(table.game)
        self._left_up: set[str] = set()

    def __str__(self) -> str:
        stakes = self._table.stakes[0]
        amounts = {name: money(stakes.get(name, Decimal())) for name in self._wagers}
        return ", ".join(f"{name} {each.removesuffix('.00')}" for name, each in amounts.items())

    @property
    def guide(self) -> str:
        first, *others = self._wagers
        smallest = f"{self._table.chips[0]:f}"
        chips = listed((f"{chip:f}" for chip in self._table.chips), "or")
        other = f', or a wager and chips, as in "{others[-1]} {smallest}"' if others else ""
        return (
            f"Type chips of {chips} to put them on {first}{other}. "
            '"clear" takes them down. Enter deals, and repeats the last stakes.'
        )

    def leave_up(self) -> None:
        """The stakes stay for the next round, but a new chip on a wager replaces its stake."""
        self._left_up = set(self._wagers)

    def change(self, line: str) -> None:
        """Carry out a line such as "25 10", "ante 25 trips 5", "clear" or "clear trips"."""
        verb, _, rest = line.partition(" ")
        if verb.lower() == "clear" and "clear" not in self._wagers:
            self._table.clear(YOU, self._find(rest) if rest else None)
            return
        for wager, chip in self._read_chips(line):
            self._add(wager, chip)

    def _read_chips(self, line: str) -> list[tuple[str, Decimal]]:
        names = sorted((" ".join(name.split()) for name in self._wagers), key=len, reverse=True)
        words = re.findall(rf"(?:{'|'.join(map(re.escape, names))})(?![^ =,])|[^ =,+]+", line, re.I)
        wager, chips, wants_chip = next(iter(self._wagers)), [], True
        for word in words:
            wants_chip = word in names or not re.fullmatch(r"[\d.]+", word)
            if wants_chip:
                wager = self._find(word)
            else:
                chips.append((wager, self._chip(word)))
        if wants_chip:
            raise RulesError(f'name a chip too, as in "{wager} {self._table.chips[0]:f}"')
        return chips

    def _chip(self, word: str) -> Decimal:
        chip = positive("a chip", word)
        if chip not in self._table.chips:
            chips = listed(f"{each:f}" for each in self._table.chips)
            raise RulesError(f"the chips are {chips}; type several to add them up")
        return chip

    def _find(self, word: str) -> str:
        """The wager with this name, or the only one whose name starts with it."""
        names = {name: " ".join(name.split()) for name in self._wagers}
        found = [name for name, typed in names.items() if typed == word]
        found = found or [n for n, typed in names.items() if typed.lower().startswith(word.lower())]
        if len(found) != 1:
            raise RulesError(f"{quoted(word)} is not a chip, nor one of {listed(self._wagers)}")
        return found[0]

    def _add(self, wager: str, chip: Decimal) -> None:
        names = [each.name for each in equal_stakes(self._table.game).get(wager, ())] or [wager]
        if wager in self._left_up:
            self._left_up -= set(names)
            self._table.clear(YOU, wager)
        if not self._table.add_chip(YOU, wager, chip):
            bounds = next(limits(self._wagers[name]) for name in names if self._wagers[name].limit)
            say((f"  {wager} takes {bounds}, so that chip clears it", "yellow"))
