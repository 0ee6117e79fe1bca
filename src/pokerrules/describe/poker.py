"""A poker game's rules in words."""

from __future__ import annotations

from collections.abc import Iterator

from pokerrules.describe.words import counted, deck_words
from pokerrules.poker import FixedLimit, NoLimit, PokerGame, PotLimit, SpreadLimit


def sections(game: PokerGame) -> dict[str, list[str]]:
    return {
        "Cards": [_cards(game)],
        "Betting": [" ".join(_forced_bets(game)), _betting(game)],
        "Showdown": [" ".join(_showdown(game))],
    }


def _cards(game: PokerGame) -> str:
    players = "2" if game.capacity == 2 else f"2 to {game.capacity}"
    return (
        f"{players} players use {deck_words(game.deck)}. Each gets 2 cards face down, and all "
        "share a flop of 3, a turn and a river. A hand is the best five of these cards."
    )


def _forced_bets(game: PokerGame) -> Iterator[str]:
    blinds = game.blinds
    if blinds.small:
        yield f"The blinds are {blinds.small:,} and {blinds.big:,}."
    else:
        yield f"There is one blind, of {blinds.big:,}."
    if blinds.ante:
        yield f"Everyone antes {blinds.ante:,}."
    if blinds.big_blind_ante:
        yield f"The big blind antes {blinds.big_blind_ante:,} for the table."
    if blinds.straddle:
        yield f"With three or more players, the next one straddles for {2 * blinds.big:,}."
    yield "Players bet before the flop, and after the flop, the turn and the river."


def _betting(game: PokerGame) -> str:
    least = "a raise adds at least the big blind and the street's largest raise"
    match game.betting:
        case NoLimit():
            return f"No limit: {least}, and may take the whole stack."
        case PotLimit():
            return f"Pot limit: {least}, and at most the pot as it would be after calling."
        case SpreadLimit(minimum=low, maximum=high):
            return f"Spread limit: a raise adds {low:,} to {high:,}, and no less than the last one."
        case FixedLimit(small=small, big=big, max_raises=raises, uncapped_heads_up=lifted):
            words = f"Fixed limit: bets and raises are {small:,}, and {big:,} from the turn."
            if raises is None:
                return f"{words} Raises are not capped."
            unless = ", unless it began with two players" if lifted else ""
            return f"{words} A bet and {counted(raises, 'raise')} cap a street{unless}."
    return f"Bets follow {type(game.betting).__name__}."


def _showdown(game: PokerGame) -> Iterator[str]:
    yield "The best hand among a pot's players takes it, and equal hands split it."
    if game.muck_beaten:
        yield "A beaten hand is mucked unseen, unless a player is all in."
    else:
        yield "Everyone still in shows."
    if game.rake is not None:
        cap = "" if game.rake.cap is None else f", up to {game.rake.cap:,}"
        yield f"The house takes {game.rake.percent:f}% of a hand that sees a flop{cap}."
