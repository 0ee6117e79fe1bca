"""A poker game in the terminal, against simple bots."""

from __future__ import annotations

import re
from functools import partial
from random import Random

from pokerrules.cli import policies
from pokerrules.cli.chances import choose_discard, showdown_share
from pokerrules.cli.narration import YOU, Narrator
from pokerrules.cli.play.prompts import ask, read_draw
from pokerrules.cli.terminal import cards_text, say, say_wrapped, signed
from pokerrules.errors import RulesError, quoted
from pokerrules.play.actions import CALL, CHECK, FOLD, Action, AllIn, RaiseTo
from pokerrules.poker import Hand, HandView, LegalBets, PokerGame
from pokerrules.reports.words import counted
from pokerrules.tables import Table

_BOTS = 3
_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo")
_HINT_TRIALS = 20_000
_MOST_OPPONENTS = 9  # `equity` takes ten players at most
_BETTING_GUIDE = (
    'Type f to fold, c to check or call, "r 60" to bet or raise to 60 in all, r alone for the '
    'smallest raise, or a to go all in. "hint" shows your chances. Enter deals the next hand.'
)
_BRING_IN_GUIDE = "If you must bring it in, c pays the bring-in and r completes the bet."
_DISCARD_GUIDE = 'To discard, name the cards: "d As Kd", or "k As Kd" to keep only those.'
_STAND_PAT_GUIDE = "Type s to stand pat."


class PokerPlay:
    def __init__(self, game: PokerGame, stack: int, bots: int | None, seed: int | None) -> None:
        bots = min(_BOTS, game.capacity - 1) if bots is None else bots
        if not 1 <= bots < game.capacity:
            raise RulesError(f"{game.name} seats 1 to {game.capacity - 1} bots, not {quoted(bots)}")
        self._names = [YOU, *_NAMES[:bots], *(f"Bot {n + 1}" for n in range(len(_NAMES), bots))]
        self._game, self._stack = game, stack
        self._guide = _guide(game)
        self._table = Table(game, seats=bots + 1, seed=seed)
        for name in self._names:
            self._table.sit(name, stack=stack)
        self._rng = Random(seed)
        self._hands = 0
        self._is_ready = False

    def play(self) -> None:
        say((self._game.name, "bold"))
        say_wrapped(f'{self._guide} "?" helps, and "q" leaves.')
        self._play_hand()
        while chips := self._table.stacks[0]:
            self._is_ready = False
            while not self._is_ready:
                prompt = f"You have {chips:,}. Enter deals"
                ask(prompt, self._get_ready, game=self._game, guide=self._guide)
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
                hand.act(policies.simple(hand.view(seat), self._rng))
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
            ask(_prompt(view.legal_actions()), decide, game=self._game, guide=self._guide)


def _guide(game: PokerGame) -> str:
    needed = {
        _BETTING_GUIDE: True,
        _BRING_IN_GUIDE: game.blinds.bring_in,
        _DISCARD_GUIDE: any(street.discard or street.draw for street in game.streets),
        _STAND_PAT_GUIDE: any(street.draw for street in game.streets),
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
        hand.act(read_draw(words, view.hole) if legal.discards else _read_action(words, legal))


def _hint(view: HandView) -> None:
    if view.legal_actions().discards:
        cards = [view.hole[place] for place in choose_discard(view, seed=0).places]
        say("  A bot would ", *(("discard ", cards_text(cards)) if cards else ("stand pat",)), ".")
        return
    against = min(policies.opponents(view), _MOST_OPPONENTS)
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
