"""A poker game in the terminal, against simple bots."""

from __future__ import annotations

import re
from functools import partial
from random import Random

from pokerrules.cli import policies
from pokerrules.cli.narration import YOU, Narrator
from pokerrules.cli.play.prompts import ask
from pokerrules.cli.terminal import cards_text, say, say_wrapped, signed
from pokerrules.core.actions import CALL, CHECK, FOLD, Action, AllIn, RaiseTo
from pokerrules.core.errors import RulesError, quoted
from pokerrules.describe.words import counted
from pokerrules.poker import Hand, LegalBets, PokerGame
from pokerrules.tables import Table

_BOTS = 3
_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo")
_HINT_TRIALS = 20_000
_MOST_OPPONENTS = 9  # `equity` takes ten players at most
_GUIDE = (
    'Type f to fold, c to check or call, "r 60" to bet or raise to 60 in all, r alone for the '
    'smallest raise, or a to go all in. "hint" shows your chances. Enter deals the next hand.'
)


class PokerPlay:
    def __init__(self, game: PokerGame, stack: int, bots: int | None, seed: int | None) -> None:
        bots = min(_BOTS, game.capacity - 1) if bots is None else bots
        if not 1 <= bots < game.capacity:
            raise RulesError(f"{game.name} seats 1 to {game.capacity - 1} bots, not {quoted(bots)}")
        self._names = [YOU, *_NAMES[:bots], *(f"Bot {n + 1}" for n in range(len(_NAMES), bots))]
        self._game, self._stack = game, stack
        self._table = Table(game, seats=bots + 1, seed=seed)
        for name in self._names:
            self._table.sit(name, stack=stack)
        self._rng = Random(seed)
        self._hands = 0
        self._is_ready = False

    def play(self) -> None:
        say((self._game.name, "bold"))
        say_wrapped(f'{_GUIDE} "?" helps, and "q" leaves.')
        self._play_hand()
        while chips := self._table.stacks[0]:
            self._is_ready = False
            while not self._is_ready:
                prompt = f"You have {chips:,}. Enter deals"
                ask(prompt, self._get_ready, game=self._game, guide=_GUIDE)
            self._play_hand()
        say("You are out of chips.")

    def leave(self) -> None:
        """In mid-hand, the table checks or folds for the player while the bots finish."""
        hand = self._table.hand
        chips = self._table.leave(YOU)
        while hand is not None and (seat := hand.to_act) is not None:
            hand.act(policies.simple(hand.view(seat), self._rng))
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
                self._table.top_up(name, self._stack)
                say(f"{name} buys in again.")
        hand = self._table.deal()
        narrator = Narrator(self._names, "{:,}".format)
        narrator.tell(hand.view(0).events)
        while (seat := hand.to_act) is not None:
            if seat:
                narrator.tell(hand.act(policies.simple(hand.view(seat), self._rng)))
            else:
                self._take_turn(hand, narrator)
        say("Your net: ", signed(f"{hand.payoffs[0]:,}"))

    def _take_turn(self, hand: Hand, narrator: Narrator) -> None:
        view, known = hand.view(0), len(hand.events)
        pot = sum(pot.amount for pot in view.pots)
        say("Your turn with ", cards_text(view.hole), f": pot {pot:,}, stack {view.stacks[0]:,}")
        while len(hand.events) == known:
            decide = partial(self._decide, hand, narrator)
            ask(str(hand.legal_actions()), decide, game=self._game, guide=_GUIDE)

    def _decide(self, hand: Hand, narrator: Narrator, line: str) -> None:
        if line.lower() in ("h", "hint"):
            view = hand.view(0)
            against = min(policies.opponents(view), _MOST_OPPONENTS)
            share = policies.showdown_share(view, against, _HINT_TRIALS, seed=0)
            hands = counted(against, "random hand")
            say(f"  Against {hands}, your share at a showdown is about {share:.0%}.")
        elif line:
            narrator.tell(hand.act(_read_action(line.lower(), hand.legal_actions())))


def _read_action(words: str, legal: LegalBets) -> Action:
    verb = r"(?:r|raise|b|bet)?(?: to)?"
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
    if words not in actions:
        raise RulesError(f"{quoted(words)} is not an action; type f, c, r AMOUNT or a")
    return actions[words]
