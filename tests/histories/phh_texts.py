"""Small histories to read, written out field by field."""

from pokerrules import phh

HOLES = ["d dh p1 AsAd", "d dh p2 KsKd", "d dh p3 7c2d"]
PREFLOP = [*HOLES, "p3 f", "p1 cbr 6", "p2 cc"]
TO_THE_RIVER = [
    *PREFLOP,
    *("d db 3h8cJs", "p1 cc", "p2 cc", "d db 4d", "p1 cc", "p2 cc"),
    *("d db 9s", "p1 cbr 10", "p2 cc"),
]
HIDDEN = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", *TO_THE_RIVER[3:]]
_DEFAULTS = {
    "variant": "'NT'",
    "antes": [0, 0, 0],
    "blinds_or_straddles": [1, 2, 0],
    "min_bet": 2,
    "starting_stacks": [100, 100, 100],
}


def history(actions=TO_THE_RIVER, **fields):
    """A field given as text is TOML as it stands, and None leaves the field out."""
    fields = {**_DEFAULTS, "actions": actions, **fields}
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def joined(*hands):
    return "\n".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1))


def record(actions=TO_THE_RIVER, **fields):
    (only,) = phh.loads(history(actions, **fields))
    return only


def statuses(text):
    return [hand.check().status for hand in phh.loads(text)]
