"""The ``play`` command: a house game, or poker against simple bots, at a prompt."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from random import Random

from pokerrules.analysis.bots import choose_discard, opponents, showdown_share, simple
from pokerrules.analysis.pricing.advice import advise
from pokerrules.cards.cards import Card, parse_cards
from pokerrules.checks import already_accepted
from pokerrules.cli.games import check_flags_fit, meters_of, print_rules, stack_of
from pokerrules.cli.narration import YOU, Narrator
from pokerrules.cli.output import printable
from pokerrules.cli.pricing import print_advice
from pokerrules.cli.terminal import cards_text, print_table, say, say_wrapped, signed
from pokerrules.errors import LimitError, PokerError, RulesError, quoted
from pokerrules.house import DealerDealt, DealerShown, ExtraDealt, HouseGame, Round, Settled
from pokerrules.house.betting import least_play, opening
from pokerrules.house.game import equal_stakes, up_front
from pokerrules.play.actions import (
    CALL,
    CHECK,
    FOLD,
    Action,
    AllIn,
    Bet,
    Discard,
    RaiseTo,
    parse_action,
)
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.play.money import positive, to_money, to_units
from pokerrules.poker import Hand, HandView, LegalBets, PokerGame
from pokerrules.reports.house_rules import limits
from pokerrules.reports.words import counted, listed, money
from pokerrules.storage.games import Game, load_game
from pokerrules.tables import HouseTable, Table

_MAX_LINE = 1000

_CHIPS = (5, 10, 25, 50, 100)
_CHIPS_IN_UNITS = (1, 5, 25, 100)
_BANKROLL = 1000
_ROUNDS_AFFORDED = 20  # the default bankroll grows until it covers this many rounds
_CHOICES_HELP = 'Type a choice or its first letter; "2" is bet 2x. "hint" values each choice.'
_DRAW_HELP = 'Type "discard As Kd", "keep As Kd" or "stand pat". "hint" values each choice.'

_BOTS = 3
_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo")
_HINT_TRIALS = 20_000
_MOST_OPPONENTS = 9  # `equity` takes ten players at most
_BETTING_HELP = (
    'Type f to fold, c to check or call, "r 60" to bet or raise to 60 in all, r alone for the '
    'smallest raise, or a to go all in. "hint" shows your chances. Enter deals the next hand.'
)
_BRING_IN_HELP = "If you must bring it in, c pays the bring-in and r completes the bet."
_DISCARD_HELP = 'To discard, name the cards: "d As Kd", or "k As Kd" to keep only those.'
_STAND_PAT_HELP = "Type s to stand pat."


def run_play(args: Namespace) -> None:
    game = load_game(args.game)
    check_flags_fit(args, game)
    sitting = (
        _HousePlay(game, args.bankroll, args.seed, meters_of(args, game))
        if isinstance(game, HouseGame)
        else _PokerPlay(game, stack_of(args, game), args.bots, args.seed)
    )
    with suppress(_Quit):
        sitting.play()
    sitting.leave()


class _Quit(Exception):
    """The player has left, or their input has ended."""


def _ask(prompt: str, answer: Callable[[str], object], *, game: Game, help_text: str) -> None:
    """Give ``answer`` one line. If it refuses, or the line asks for help, the caller asks again."""
    line = _read_line(prompt)
    word = line.lower()
    if word in ("q", "quit", "exit"):
        raise _Quit
    if word in ("?", "help"):
        say_wrapped(f"{help_text} Type rules to read them, or q to leave.")
    elif word == "rules":
        print_rules(game)
        say()
    else:
        try:
            if len(line) > _MAX_LINE:
                raise LimitError(f"a line may have at most {_MAX_LINE:,} characters")
            answer(line)
        except PokerError as error:
            say((f"  {printable(str(error))}", "yellow"))


def _read_draw(words: str, hole: Sequence[Card]) -> Action:
    """The discard that a player typed."""
    verb, _, cards = words.partition(" ")
    if words in ("s", "stand", "pat", "stand pat"):
        return Discard()
    if verb in ("d", "discard") and cards:
        return parse_action(f"discard {cards}")
    if verb not in ("k", "keep", "hold"):
        raise RulesError(f"{quoted(words)} is not on offer; type discard or keep, and the cards")
    kept = () if cards == "none" else parse_cards(cards)
    if not cards or not set(kept) <= set(hole):
        raise RulesError("name cards that you hold, or type keep none")
    return Discard(*(place for place, card in enumerate(hole) if card not in kept))


def _read_line(prompt: str) -> str:
    try:
        line = input(f"{prompt}> ")
    except EOFError:
        print()
        raise _Quit from None
    if not sys.stdin.isatty():
        print(printable(line[:_MAX_LINE]))  # no terminal echoed it
    return " ".join(line.split())


class _HousePlay:
    def __init__(
        self, game: HouseGame, bankroll: str | None, seed: int | None, meters: Mapping[str, str]
    ) -> None:
        self._game = game
        self._least = _least_to_play(game)
        chips = _chips_for(game)
        with already_accepted():  # no money is at stake, so a game with no limits will do
            self._table = HouseTable(game, seats=1, chips=chips, seed=seed, meters=meters)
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
        say_wrapped(f'{self._stakes.help_text} "?" helps, and "q" leaves.')
        while self._bankroll >= self._least:
            say(f"\nBankroll {money(self._bankroll)}")
            for name, meter in self._table.meters.items():
                say(f"The {name} meter shows {money(meter)}")
            self._round = None
            while self._round is None:
                _ask(
                    str(self._stakes),
                    self._stake,
                    game=self._game,
                    help_text=self._stakes.help_text,
                )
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
            help_text = _DRAW_HELP if legal.discards else _CHOICES_HELP
            _ask(
                f"{legal} or hint",
                partial(self._decide, round_),
                game=self._game,
                help_text=help_text,
            )

    def _decide(self, round_: Round, line: str) -> None:
        if line.lower() in ("h", "hint"):
            print_advice(advise(round_.view(0)), indent=2)
        elif line:
            legal, seen, words = round_.legal_actions(), len(round_.events), line.lower()
            hole = round_.view(0).hole
            round_.act(_read_draw(words, hole) if legal.discards else _read_choice(words, legal))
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
    def help_text(self) -> str:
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


class _PokerPlay:
    def __init__(self, game: PokerGame, stack: int, bots: int | None, seed: int | None) -> None:
        bots = min(_BOTS, game.capacity - 1) if bots is None else bots
        if not 1 <= bots < game.capacity:
            raise RulesError(f"{game.name} seats 1 to {game.capacity - 1} bots, not {quoted(bots)}")
        self._names = [YOU, *_NAMES[:bots], *(f"Bot {n + 1}" for n in range(len(_NAMES), bots))]
        self._game, self._stack = game, stack
        self._help_text = _poker_help(game)
        self._table = Table(game, seats=bots + 1, seed=seed)
        for name in self._names:
            self._table.sit(name, stack=stack)
        self._rng = Random(seed)
        self._hands = 0
        self._is_ready = False

    def play(self) -> None:
        say((self._game.name, "bold"))
        say_wrapped(f'{self._help_text} "?" helps, and "q" leaves.')
        self._play_hand()
        while chips := self._table.stacks[0]:
            self._is_ready = False
            while not self._is_ready:
                prompt = f"You have {chips:,}. Enter deals"
                _ask(prompt, self._get_ready, game=self._game, help_text=self._help_text)
            self._play_hand()
        say("You are out of chips.")

    def leave(self) -> None:
        """In mid-hand, the table checks or folds for the player while the bots finish."""
        hand = self._table.hand
        chips = self._table.leave(YOU)
        while hand is not None and (seat := hand.to_act) is not None:
            hand.act(simple(hand.view(seat), self._rng))
        chips += self._table.collect(YOU)
        net = signed(f"{chips - self._stack:,}")
        say(f"You leave with {chips:,} after {counted(self._hands, 'hand')} (", net, ").")

    def _get_ready(self, line: str) -> None:
        if line.lower() not in ("", "deal"):
            raise RulesError("the hand is over; press Enter for the next, or q to leave")
        self._is_ready = True

    def _play_hand(self) -> None:
        self._hands += 1
        say("\n", (f"Hand {self._hands}", "bold"))
        for name, chips in zip(self._names, self._table.stacks, strict=True):
            if not chips:
                self._table.top_up(name, self._stack, payment=f"{name} {self._hands}")
                say(f"{name} buys in again.")
        hand = self._table.deal()
        narrator = Narrator(self._game, self._names, "{:,}".format)
        told = 0
        while True:
            view = hand.view(0, since=told)
            narrator.tell(view.events)
            told += len(view.events)
            if (seat := hand.to_act) is None:
                break
            if seat:
                hand.act(simple(hand.view(seat), self._rng))
            else:
                self._take_turn(hand)
        say("Your net: ", signed(f"{hand.payoffs[0]:,}"))

    def _take_turn(self, hand: Hand) -> None:
        view, known = hand.view(0), len(hand.events)
        up = view.up_cards[0]
        down = cards_text(card for card in view.hole if card not in up)
        showing = (", showing ", cards_text(up)) if up else ()
        say("Your turn with ", down, *showing, f": pot {view.pot:,}, stack {view.stacks[0]:,}")
        while len(hand.events) == known:
            decide = partial(_decide, hand, view)
            _ask(_prompt(view.legal_actions()), decide, game=self._game, help_text=self._help_text)


def _poker_help(game: PokerGame) -> str:
    needed = {
        _BETTING_HELP: True,
        _BRING_IN_HELP: game.blinds.bring_in,
        _DISCARD_HELP: any(street.discard or street.draw for street in game.streets),
        _STAND_PAT_HELP: any(street.draw for street in game.streets),
    }
    return " ".join(words for words, is_needed in needed.items() if is_needed)


def _prompt(legal: LegalBets) -> str:
    if legal.discards:
        most = counted(legal.discards[-1], "card")
        return f"stand pat, or discard up to {most}" if 0 in legal.discards else f"discard {most}"
    if legal.to_call and FOLD not in legal:
        return str(legal).replace("call", "bring in").replace("raise", "complete")
    return str(legal)


def _decide(hand: Hand, view: HandView, line: str) -> None:
    words, legal = line.lower(), view.legal_actions()
    if words in ("h", "hint"):
        _hint(view)
    elif legal.discards and re.fullmatch(r"(d|discard)?( ?\d)+", words):
        # The library would read a number as a card's place, and a player may mean how many.
        raise RulesError(f'name the cards, as in "d {view.hole[-1]}"')
    elif words:
        hand.act(_read_draw(words, view.hole) if legal.discards else _read_action(words, legal))


def _hint(view: HandView) -> None:
    if view.legal_actions().discards:
        cards = [view.hole[place] for place in choose_discard(view, seed=0).places]
        say("  A bot would ", *(("discard ", cards_text(cards)) if cards else ("stand pat",)), ".")
        return
    against = min(opponents(view), _MOST_OPPONENTS)
    share = showdown_share(view, against, _HINT_TRIALS, seed=0)
    hands = counted(against, "random hand")
    if any(view.up_cards):
        hands += " behind the up cards"
    say(f"  Against {hands}, your share at a showdown is about {share:.0%}.")


def _read_action(words: str, legal: LegalBets) -> Action:
    verb = r"(?:r|raise|b|bet|complete)?(?: to)?"
    if sized := re.fullmatch(rf"{verb} ?(\d{{1,30}}|\d{{1,3}}(?:,\d{{3}})+)", words, re.ASCII):
        return RaiseTo(int(sized[1].replace(",", "")))
    if re.fullmatch(verb, words):
        if legal.min_raise_to is None:
            raise RulesError(f"you cannot raise now (legal: {legal})")
        return RaiseTo(legal.min_raise_to)
    actions: dict[str, Action] = {
        **dict.fromkeys(("f", "fold"), FOLD),
        **dict.fromkeys(("a", "all in", "all-in", "allin"), AllIn()),
        **dict.fromkeys(("call", f"call {legal.to_call}"), CALL),
        "check": CHECK,
        "c": CALL if legal.to_call else CHECK,
    }
    if FOLD not in legal:
        actions |= dict.fromkeys(("bring in", "bring-in", f"bring in {legal.to_call}"), CALL)
    if words not in actions:
        raise RulesError(f"{quoted(words)} is not an action; type f, c, r AMOUNT or a")
    return actions[words]
