"""MOVED"""

from pokerrules.house.engine import Choices as Choices, PublicRound as PublicRound
