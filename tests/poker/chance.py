"""Random rules, tables and play, with many stacks shorter than the blinds."""

from pokerrules.poker import Blinds, FixedLimit, NoLimit, PotLimit, Rake, SpreadLimit
from tests.poker.hands import GAMES


def random_game(rng):
    big = rng.choice([2, 5, 10, 20])
    size = rng.choice([big, big, 3, 2 * big])
    limit = FixedLimit(
        size, 2 * size, max_raises=rng.choice([3, 1, None]), uncapped_heads_up=rng.random() < 0.3
    )
    return rng.choice(GAMES).replace(
        blinds=Blinds(
            rng.choice([0, big // 2, big // 2, big]),
            big,
            ante=rng.choice([0, 0, 1, big]),
            big_blind_ante=rng.choice([0, 0, 0, big]),
            straddle=rng.random() < 0.25,
        ),
        betting=rng.choice([NoLimit(), PotLimit(), limit, SpreadLimit(size, 4 * size)]),
        rake=rng.choice([None, None, Rake(5), Rake("12.5", cap=big)]),
        muck_beaten=rng.random() < 0.5,
    )


def random_hand(rng, game=None):
    game = game or random_game(rng)
    big = game.blinds.big
    depths = rng.choice([[1, 2, 4], [1, 3, 8, 40], [6, 12], [100]])
    stacks = [
        rng.randint(1, big * rng.choice(depths)) for _ in range(rng.randint(2, game.capacity))
    ]
    for _ in range(rng.choice([0, 0, 1, 3])):
        stacks.insert(rng.randint(0, len(stacks)), None)
    players = [seat for seat, stack in enumerate(stacks) if stack]
    options = {"button": rng.choice(players), "seed": rng.getrandbits(32)}
    if len(players) > 2:
        options |= {"button": rng.randrange(len(stacks)), "small_blind": rng.random() < 0.8}
    plain = game.deal(stacks, **options)
    others = [s for s in players if s not in (plain.small_blind_seat, plain.big_blind_seat)]
    live = {seat: rng.choice([big, 1]) for seat in others if rng.random() < 0.1}
    dead = {seat: big // 2 for seat in players if rng.random() < 0.1}
    return game.deal(stacks, live_posts=live, dead_posts=dead, **options)


def random_action(hand, rng):
    legal, draw = hand.legal_actions(), rng.random()
    if legal.discards:
        return rng.choice([rng.choice(legal), legal[-1]])
    if draw < 0.35 and legal.min_raise_to is not None:
        low, high = legal.min_raise_to, legal.max_raise_to
        return f"raise to {rng.choice([low, low, rng.randint(low, high), high])}"
    if draw > (0.8 if legal.to_call else 0.97) and "fold" in legal:
        return "fold"
    return "call" if legal.to_call else "check"


def play_at_random(hand, rng, turns=1000):
    for _ in range(turns):
        if hand.to_act is not None:
            hand.act(random_action(hand, rng))
    return hand
