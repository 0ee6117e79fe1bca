"""MOVED"""

from pokerrules.house.betting import (
    money_left as money_left,
    read_meters as read_meters,
    read_stakes as read_stakes,
    with_bets as with_bets,
)

on_the_felt = with_bets
