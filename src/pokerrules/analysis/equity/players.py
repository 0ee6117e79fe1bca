"""Reads what is known of each player's cards, and checks that they can all be dealt together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TypeAlias

from pokerrules._native.equity import MAX_PLAYERS, Ranges, Scenario
from pokerrules.cards.cards import CARDS, CardsLike, parse_cards, read_quickly
from pokerrules.cards.decks import Deck
from pokerrules.cards.ranges import Range, packed_weights, refuse_standard_share
from pokerrules.cards.shuffle import Cards, distinct_cards
from pokerrules.checks import ordered, wrong_type
from pokerrules.errors import CardError, RulesError, plain_spaces, quoted

Held: TypeAlias = Range | Cards

RANDOM = Range("random")


def read_players(
    players: Iterable[Range | CardsLike], hole_size: int | None, deck: Deck
) -> list[Held]:
    """Each player's range, or the cards that they are known to hold.

    :param hole_size: the game's hole cards, or None if no game was given.
    """
    if isinstance(players, memoryview):  # Python cannot iterate over the rows of one
        raise wrong_type("players", "a list, a tuple or an array", players)
    if (dimensions := getattr(players, "ndim", 1)) not in (1, 2):
        raise TypeError(f"an array of players must have 1 or 2 dimensions, not {dimensions}")
    given = ordered("players", players, MAX_PLAYERS)
    held = [_read_player(each, hole_size) for each in given]
    for each in given:
        refuse_standard_share(each, deck)
    if len(held) < 2:
        raise RulesError(f"equity needs at least two players, not {len(held)}")
    for number, each in enumerate(held):
        _check_size(number, each, hole_size)
    return held


def as_holdem_player(held: Held) -> Held:
    """Hold'em's paths know only whole hands and ranges, so a partly dealt hand becomes a range."""
    if isinstance(held, Range) or len(held) == 2:
        return held
    if not held:
        return RANDOM
    return Range(",".join(f"{held[0]}{card}" for card in CARDS if card != held[0]))


def holdem_scenario(
    held: Sequence[Held], board: Cards, dead: Cards, deck: Deck, categories: bool
) -> Scenario:
    weights = [packed_weights(each) for each in held]
    distinct_cards(deck, [board, dead, *(each for each in held if not isinstance(each, Range))])
    check_enough_cards(f"{len(held)} players and the board", 2 * len(held) + 5, deck, dead)
    gone = {*board, *dead}
    scenario = Scenario(weights, board, [card for card in deck if card not in gone], categories)
    check_ranges(scenario, list(enumerate(held)))
    return scenario


def check_enough_cards(who: str, needed: int, deck: Deck, dead: Cards) -> None:
    if needed > (available := len(deck) - len(dead)):
        raise CardError(f"{who} need {needed} cards, but only {available} can be dealt")


def check_ranges(ranges: Ranges, held: Sequence[tuple[int, Held]]) -> None:
    """Refuses ranges that cannot be dealt. ``held`` has each one with its player's number."""
    if (place := ranges.empty_range()) is not None:
        player, empty = held[place]
        range_ = empty if isinstance(empty, Range) else Range("".join(map(str, empty)))
        raise CardError(
            f"the deck and the known cards leave no hand for players[{player}], "
            f"whose range is {quoted(str(range_))}"
        )
    if not ranges.can_deal():
        raise CardError("these ranges cannot be dealt together: some card is always needed twice")


def _read_player(player: Range | CardsLike, hole_size: int | None) -> Held:
    if isinstance(player, Range):
        return player
    if (known := read_quickly(player)) and len(known) == 2:
        return known
    cards = "two cards" if hole_size in (None, 2) else "cards"
    if not isinstance(player, Iterable):
        raise wrong_type("each player", f"{cards}, a Range or its text", player)
    if isinstance(player, str):
        return _read_text(player, hole_size)
    if (dimensions := getattr(player, "ndim", 1)) != 1:
        raise TypeError(
            f"each player must be one row of {cards}, not an array of {dimensions} dimensions"
        )
    return parse_cards(player)


def _read_text(text: str, hole_size: int | None) -> Held:
    if plain_spaces(text).strip().lower() in ("random", "*"):
        return RANDOM if hole_size is None else ()
    # Some text is both cards and a range, such as "AsKs QdQh". The size of a hole says which is
    # meant, and so which error to show if the text is neither.
    if hole_size not in (None, 2):
        try:
            return parse_cards(text)
        except CardError:
            with suppress(CardError):
                return Range(text)
            raise
    cards: Cards | None = None
    with suppress(CardError):
        cards = parse_cards(text)
        if len(cards) == 2 or (len(cards) < 2 and hole_size is not None):
            return cards
    try:
        return Range(text)
    except CardError:
        if cards is None or len(cards) < 2:
            raise
    return cards


def _check_size(player: int, held: Held, hole_size: int | None) -> None:
    if isinstance(held, Range):
        if hole_size not in (None, 2):
            raise CardError(
                f"players[{player}] is the range {quoted(str(held))}, but a range has hands of two "
                f"cards and this game deals {hole_size}: give cards, or the text 'random'"
            )
    elif hole_size is None and len(held) > 2:
        raise CardError(
            f"a hold'em hand is two cards, not {len(held)} as in players[{player}]: "
            "for Omaha or any other game, pass game="
        )
    elif hole_size is None and len(held) < 2:
        raise CardError(f"a hand is two cards, not {len(held)} as in players[{player}]")
    elif hole_size is not None and len(held) > hole_size:
        raise CardError(
            f"players[{player}] has {len(held)} cards, but a hand in this game has {hole_size}"
        )
