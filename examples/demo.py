"""Deal and settle three games, then work out the exact edge of the two house games.

Give a number to repeat a deal: ``python examples/demo.py 7``.
"""

import sys
from collections.abc import Iterable

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame
from pokerrules.poker import Blinds, Won


def spelt(cards: Iterable[pr.Card]) -> str:
    return " ".join(map(str, cards))


def with_rank(hole: tuple[pr.Card, ...], board: tuple[pr.Card, ...]) -> str:
    return f"{spelt(hole)}  {pr.evaluate(hole + board).describe()}"


def play_the_house(game: HouseGame, stakes: dict[str, int], seed: int | None) -> None:
    print(f"\n{game.name}")
    round_ = game.deal(stakes, seed=seed)
    best = pr.BestPlay(game)
    while not round_.is_over:
        view = round_.view(0)
        action = best(view)
        print(f"  {view.street:8}{spelt(view.hole)} on {spelt(view.board) or 'no board'}: {action}")
        round_.act(action)
    view = round_.view(0)
    print(f"  board   {spelt(view.board)}")
    print(f"  player  {with_rank(view.hole, view.board)}")
    print(f"  dealer  {with_rank(view.dealer, view.board)}")
    for line in round_.settlement(0).values():
        print(f"  {line.wager:8}{line.stake:>6} {line.net:>+8}  {line.reason}")
    print(f"  {'net':14} {round_.payoffs[0]:>+8}")


def play_royal_holdem(seed: int | None) -> None:
    game = variants.ROYAL_HOLDEM.replace(blinds=Blinds(50, 100))
    stacks = [3000, 2000, 1000]
    print(f"\n{game.name}: three players go all in, with {stacks}")
    hand = game.deal(stacks, button=0, seed=seed)
    while not hand.is_over:
        hand.act(hand.legal_actions()[-1])
    print(f"  board   {spelt(hand.board)}")
    for event in hand.view(None).events:
        match event:
            case pr.Shown(seat=seat, cards=cards):
                print(f"  seat {seat}  {with_rank(cards, hand.board)}")
            case Won(seat=seat, pot=pot, amount=amount):
                print(f"  seat {seat}  wins {amount} from the {'side' if pot else 'main'} pot")
    print(f"  net     {hand.payoffs}")


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else None
    play_the_house(variants.ULTIMATE_HOLDEM, {"ante": 10, "trips": 5}, seed)
    play_the_house(variants.CASINO_HOLDEM, {"ante": 10, "aa": 5}, seed)
    play_royal_holdem(seed)
    print("\nExact house edge under best play, from the same definitions")
    for game in (variants.ULTIMATE_HOLDEM, variants.CASINO_HOLDEM):
        edge = pr.analyze(game, threads=None).house_edge
        print(f"  {game.name:24}{float(edge):.6%} = {edge}", flush=True)


if __name__ == "__main__":
    main()
