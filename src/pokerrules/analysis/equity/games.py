"""Sets up equity in any game without a draw, from the piles that the game deals."""

from __future__ import annotations

from collections.abc import Sequence

from pokerrules._native.equity import GameScenario, Pile, Ranges
from pokerrules.analysis.equity.players import RANDOM, Held, check_enough_cards, check_ranges
from pokerrules.cards.decks import STANDARD_DECK, Deck
from pokerrules.cards.hand_rules import HandRule, native_rule
from pokerrules.cards.ranges import Range, packed_weights
from pokerrules.cards.shuffle import Cards, distinct_cards, pin
from pokerrules.checks import instance
from pokerrules.errors import RulesError
from pokerrules.poker.game import PokerGame, layout_of


def check_game(game: PokerGame, deck: Deck) -> None:
    instance("game", game, PokerGame)
    if deck not in (STANDARD_DECK, game.deck):
        raise RulesError(f"{game.name} has a deck of its own: give a game or a deck, not both")
    if any(street.draw or street.discard for street in game.streets):
        raise RulesError(
            f"equity is for games without a draw or a discard, and {game.name} has one: "
            "its showdown depends on which cards the players keep"
        )


def hole_size(game: PokerGame) -> int:
    return layout_of(game).held[-1]


def board_size(game: PokerGame) -> int:
    return layout_of(game).board[-1]


def is_holdem(game: PokerGame) -> bool:
    """Whether its showdown is that of hold'em, whatever its betting and deck."""
    return (hole_size(game), board_size(game), game.boards, game.hands) == (2, 5, 1, (HandRule(),))


def game_scenario(
    game: PokerGame, held: Sequence[Held], boards: Sequence[Cards], dead: Cards, categories: bool
) -> GameScenario:
    own, shared = hole_size(game), board_size(game)
    if game.deck.jokers:  # no range has it, yet a random hand may
        held = [() if each == RANDOM else each for each in held]
    if _has_common_card(game, held, boards, dead):
        own, shared = own - 1, shared + 1
    holes = [Pile(own, (), True) if isinstance(each, Range) else Pile(own, each) for each in held]
    board_piles = [Pile(shared, pin("the board", board, shared)) for board in boards]
    known = [*boards, *(each for each in held if not isinstance(each, Range))]
    gone = distinct_cards(game.deck, [dead, *known])
    check_enough_cards(
        f"{len(held)} players" + (" and the board" if shared else ""),
        own * len(held) + shared * len(boards),
        game.deck,
        dead,
    )
    live = [card for card in game.deck if card not in gone]
    rules = [native_rule(rule) for rule in game.hands]
    return GameScenario(rules, holes, board_piles, live, _ranges(held, live), categories)


def _has_common_card(
    game: PokerGame, held: Sequence[Held], boards: Sequence[Cards], dead: Cards
) -> bool:
    """Whether one card on the board replaces each player's last, as in a full game of stud."""
    own = hole_size(game)
    may_have_last_card = any(isinstance(each, Range) or len(each) == own for each in held)
    if may_have_last_card or not layout_of(game).has_common_card:
        return False
    undealt = len(game.deck) - len(dead) - len(held) * (own - 1)
    return any(boards) or undealt < len(held) + 2


def _ranges(held: Sequence[Held], live: Sequence[int]) -> Ranges | None:
    ranges = [(player, each) for player, each in enumerate(held) if isinstance(each, Range)]
    if not ranges:
        return None
    scenario = Ranges(
        [packed_weights(each) for _, each in ranges], [c for c in live if c in STANDARD_DECK]
    )
    check_ranges(scenario, ranges)
    return scenario
