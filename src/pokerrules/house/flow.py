"""MOVED"""

from pokerrules.house.betting import (
    Position as Position,
    after as after,
    least_play as least_play,
    menu as menu,
    most_play as most_play,
    opening as opening,
)
from pokerrules.house.game import needs_at as needs_at
