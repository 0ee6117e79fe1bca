"""MOVED"""

from pokerrules.house.engine import holes_held as holes_held, shuffle as shuffle
