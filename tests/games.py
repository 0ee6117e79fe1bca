"""Every built-in game, and a way to play any of them at random."""

from contextlib import suppress

from pokerrules import CardError, variants
from pokerrules.house import HouseGame
from pokerrules.poker import PokerGame

_VALUES = dict.fromkeys(getattr(variants, name) for name in variants.__all__)
BUILT_INS = [value for value in _VALUES if isinstance(value, HouseGame | PokerGame)]


def deal_at_random(game, rng, **options):
    """Some empty seats, odd stakes and short stacks."""
    house = isinstance(game, HouseGame)
    players = rng.randint(1 if house else 2, game.capacity)
    if house:
        seats = [
            {"ante": f"{rng.randint(1, 400)}.{rng.randint(0, 99):02}"}
            | {bet.name: rng.choice([0, 1, 25]) for bet in game.side_bets}
            for _ in range(players)
        ]
    else:
        seats = [rng.choice([1, 3, 20, 200, 200]) for _ in range(players)]
    seats.insert(rng.randint(0, players), None)
    if not house and game.name not in ("Texas Hold'em", "Royal Hold'em"):
        options.setdefault("runs", rng.choice([1, 2, 3]))
    options.setdefault("seed", rng.getrandbits(64))
    return game.deal(*seats, **options) if house else game.deal(seats, **options)


def supply_at_random(dealt, rng):
    """Gives a live deal, or its table, any card that it accepts."""
    deck = dealt.view(None).game.deck.cards
    for card in rng.sample(deck, len(deck)):
        with suppress(CardError):
            return dealt.supply(card)
    raise AssertionError("every card was refused")


def moments(state, rng):
    """The state before each action or supplied card, and at the end."""
    while not state.is_over:
        yield state
        if state.wants:
            supply_at_random(state, rng)
            continue
        menu = list(state.legal_actions())
        state.act(rng.choice(menu + menu[:2]))  # fewer all-ins, so that later streets are reached
    yield state


def finish(state, rng):
    for _ in moments(state, rng):
        pass
    return state
