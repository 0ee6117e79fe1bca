"""MOVED"""

from pokerrules.house.game import (
    Reading as Reading,
    all_wagers as all_wagers,
    board_at as board_at,
    board_size as board_size,
    bonuses as bonuses,
    cap_in_units as cap_in_units,
    capped_lines as capped_lines,
    cuts as cuts,
    dealer_size as dealer_size,
    draw_size as draw_size,
    draws_at as draws_at,
    equal_stakes as equal_stakes,
    extra_size as extra_size,
    finished_hand as finished_hand,
    may_fold as may_fold,
    meter_names as meter_names,
    qualifying_rank as qualifying_rank,
    rank_hand as rank_hand,
    reading_of as reading_of,
    staked_on as staked_on,
    tables_of as tables_of,
    up_front as up_front,
)
from pokerrules.house.settlement import NO_LOSER as NO_LOSER, side_bet_rank as side_bet_rank

read = side_bet_rank
