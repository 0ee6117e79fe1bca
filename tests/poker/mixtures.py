"""Games put together at random from the public parts, many on decks that run out."""

import pokerrules as pr
from pokerrules import HandRule, Ranking
from pokerrules.poker import Blinds, PokerGame, PokerStreet


def random_street(rng, number):
    cards = {
        "down": rng.choice([0, 0, 0, 1] if number else [1, 2, 3, 4, 5]),
        "up": rng.choice([0, 0, 0, 1, 1, 2]),
        "board": rng.choice([0, 0, 1, 1, 3] if number else [0, 0, 0, 1]),
    }
    if number:
        cards |= rng.choice([{}, {}, {"discard": 1}, {"draw": rng.randint(1, 5)}])
    if rng.random() < 0.15:
        return PokerStreet(f"street {number}", betting=False, **cards)
    opener = rng.choice(["position"] * 6 + ["low card", "high card", "high hand", "low hand"])
    return PokerStreet(f"street {number}", opener=opener, big_bet=rng.random() < 0.5, **cards)


def random_rule(rng):
    from_hole = rng.choice([None, None, None, 2])
    if rng.random() < 0.2:
        return HandRule(Ranking.ACE_TO_FIVE, from_hole=from_hole, qualifier="eight low")
    return HandRule(rng.choice(list(Ranking)), from_hole=from_hole)


def random_mixture(rng):
    """The first of many tries that is not refused."""
    while True:
        try:
            return PokerGame(
                f"Mixture {rng.getrandbits(32)}",
                blinds=rng.choice(
                    [Blinds(1, 2), Blinds.on_button(2, ante=1), *[Blinds.stud(1, 2, ante=1)] * 6]
                ),
                deck=pr.Deck(rng.choice(["23456789TJQKA", "6789TJQKA", "A234567", "TJQKA"])),
                streets=[random_street(rng, number) for number in range(rng.randint(1, 5))],
                hands=[random_rule(rng) for _ in range(rng.choice([1, 1, 2, 3]))],
                boards=rng.choice([1, 1, 1, 2]),
                muck_beaten=rng.random() < 0.5,
            )
        except pr.RulesError:
            continue
