"""MOVED"""

from pokerrules.analysis.pricing.card_lines import (
    NO_FIT as NO_FIT,
    Line as Line,
    Reader as Reader,
    StreetRule as StreetRule,
    T as T,
)
