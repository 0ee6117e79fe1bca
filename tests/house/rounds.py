"""Pinned rounds for the house tests."""

# Hole, dealer and board. The hand is made by the flop, and beats a dealer who has no pair
# but what the board gives.
MADE = {
    "royal flush": ("As Ks", "4d 3c", "Qs Js Ts 8d 2c"),
    "straight flush": ("9s Ks", "4d 3c", "Qs Js Ts 7d 2c"),
    "four of a kind": ("Qh Qd", "4d 3c", "Qs Qc Ts 8d 2c"),
    "full house": ("Qh Qd", "4d 3c", "Qs Tc Ts 8d 2c"),
    "flush": ("As 5s", "4d 3c", "Qs Js Ts 8d 2c"),
    "straight": ("Ah Kd", "4d 3c", "Qs Js Ts 8d 2c"),
    "three of a kind": ("Qh Qd", "4d 3c", "Qs Js Ts 8d 2c"),
    "two pair": ("Qh Jd", "4d 3c", "Qs Js Ts 8d 2c"),
    "pair of aces": ("Ah Ad", "4d 3c", "Qs Js Ts 8d 2c"),
    "pair of kings": ("Kh Kd", "4d 3c", "Qs Js Ts 8d 2c"),
    "high card": ("Ah 5d", "4d 3c", "Qs Js Ts 8d 2c"),
}


def play(game, stakes, hole, dealer, board, *actions):
    round_ = game.deal(stakes, hole=[hole], dealer=dealer, board=board)
    for action in actions:
        round_.act(action)
    return round_


def nets(round_):
    return {name: line.net for name, line in round_.settlement(0).items()}
