"""Damaged cards, actions, odds, hands and money are read consistently or refused cleanly."""

from random import Random

import pytest

import pokerrules as pr
from pokerrules.house import Paytable, Qualifier, Wager
from tests.damage import damaged_text

# A reader, how to write what it read, and some good text to damage.
READERS = {
    "cards": (pr.parse_cards, lambda cards: " ".join(map(str, cards)), ["As,10h K♠", "2c3d"]),
    "actions": (pr.parse_action, str, ["raise to 600", "bet 4x", "all in"]),
    "odds": (
        lambda text: Paytable({"flush": text}).lines[0][1],
        str,
        ["3:2", "1,000 to 1", "6 for 1", "1.5", "push"],
    ),
    "hands": (Qualifier, lambda qualifier: qualifier.hand, ["pair of 4s", "full_house", "9 high"]),
    "money": (lambda text: Wager("ante", limit=text).limit, "{:f}".format, ["7.50", "500"]),
}


@pytest.mark.parametrize("name", READERS)
def test_damaged_text_is_read_consistently_or_refused(name):
    read, write, samples = READERS[name]
    rng = Random(name)
    accepted, messages = 0, []
    for _ in range(400 if name == "hands" else 4000):
        try:
            value = read(damaged_text(rng.choice(samples), rng))
        except pr.PokerError as error:
            messages.append(str(error))
        else:
            accepted += 1
            assert read(write(value)) == value
    assert accepted
    assert messages
    assert all(message.isprintable() and len(message) < 300 for message in messages)
