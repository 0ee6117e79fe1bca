"""MOVED"""

from pokerrules.house.round import (
    RoundEvent as RoundEvent,
    RoundViewWire as RoundViewWire,
    RoundWire as RoundWire,
    read_round as read_round,
    write_round as write_round,
)
