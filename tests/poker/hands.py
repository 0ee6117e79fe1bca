"""Short ways to set up and read the spots that the rules describe."""

from dataclasses import dataclass

from pokerrules import variants
from pokerrules.poker import Blinds

DEEP = 1_000_000
GAMES = [variants.TEXAS_HOLDEM, variants.ROYAL_HOLDEM]

# On this board, which both decks can deal, each hole beats those after it.
BOARD = "Ah Kh Qh Tc Td"
BEST_FIRST = ["Jh Th", "As Ac", "Ks Kc", "Qs Qc"]
# On this one everybody plays the board.
ROYAL_BOARD = "As Ks Qs Js Ts"


@dataclass(frozen=True)
class HalfPotLimit:
    """A structure from outside the library."""

    percent: int = 50

    def raise_range(self, spot):
        size = spot.full_raise(spot.big_blind)
        if not spot.is_reopened(size):
            return "the betting was not reopened"
        return spot.bet + size, spot.bet + max(size, spot.pot * self.percent // 100)


def deal(game, blinds, stacks, *, betting=None, **options):
    """The button is last, so that seat 0 is the small blind and opens from the flop.

    Heads-up, seat 0 is the big blind.
    """
    blinds = blinds if isinstance(blinds, Blinds) else Blinds(*blinds)
    game = game.replace(blinds=blinds, betting=betting or game.betting)
    return game.deal(stacks, **{"button": len(stacks) - 1, "seed": 1, **options})


def play(hand, *actions):
    """A number is a raise to it."""
    for action in actions:
        hand.act(f"raise to {action}" if isinstance(action, int) else action)
    return hand


def check_or_call(hand):
    hand.act("call" if hand.legal_actions().to_call else "check")


def call_to(hand, street=None):
    """Check and call up to a street, or to the end."""
    while hand.to_act is not None and hand.street != street:
        check_or_call(hand)
    return hand


def on_the_flop(game, big_blind, stacks, **options):
    """Everyone has limped in, and has these stacks left."""
    limping = [stack + big_blind for stack in stacks]
    return call_to(deal(game, (big_blind // 2, big_blind), limping, **options), "flop")


def raises(hand):
    legal = hand.legal_actions()
    return None if legal.min_raise_to is None else (legal.min_raise_to, legal.max_raise_to)


def menu(hand):
    return [str(action) for action in hand.legal_actions()]


def pots(hand):
    return [(pot.amount, pot.seats) for pot in hand.pots]


def events(hand, kind, *fields):
    return [
        tuple(getattr(e, name) for name in fields) for e in hand.secret_events if type(e) is kind
    ]
