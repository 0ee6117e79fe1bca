"""PHH's variant codes: the game that each stands for, and the code that a game is written under."""

from __future__ import annotations

from pokerrules import variants
from pokerrules.errors import FormatError, RulesError, quoted
from pokerrules.phh.sections import described
from pokerrules.poker.betting import FixedLimit, NoLimit, PotLimit, SpreadLimit
from pokerrules.poker.game import PokerGame

GAMES = {
    "NT": variants.TEXAS_HOLDEM,
    "FT": variants.TEXAS_HOLDEM.replace(betting=FixedLimit(2, 4)),
    "NS": variants.SHORT_DECK_HOLDEM,
    "PO": variants.OMAHA,
    "FO/8": variants.OMAHA_HI_LO,
    "F7S": variants.SEVEN_CARD_STUD,
    "F7S/8": variants.STUD_HI_LO,
    "FR": variants.RAZZ,
    "N2L1D": variants.SINGLE_DRAW,
    "F2L3D": variants.TRIPLE_DRAW,
    "FB": variants.BADUGI,
}
MARK = "_pokerrules"  # holds the version. Without it, a field such as _game is not ours
# Stands for any other game. Under a near code, other programs would pay the wrong player.
NO_CODE = "_other"


def read_code(code: object, *, has_private_game: bool) -> str:
    if not isinstance(code, str):
        raise FormatError(f"variant must be text such as 'NT', not {described(code)}")
    if code not in GAMES and not (code == NO_CODE and has_private_game):
        raise RulesError(
            f"the variant {quoted(code)} is not supported; pokerrules plays {', '.join(GAMES)}"
        )
    return code


def is_stud(code: str) -> bool:
    return code in GAMES and GAMES[code].blinds.bring_in > 0


def size_fields(code: str) -> tuple[str, ...]:
    """The names of the fields that give a variant's bet sizes."""
    if code == NO_CODE:
        return ()
    if is_stud(code):
        return "bring_in", "small_bet", "big_bet"
    return ("small_bet", "big_bet") if isinstance(GAMES[code].betting, FixedLimit) else ("min_bet",)


def nearest_code(game: PokerGame) -> tuple[str, list[int]]:
    """A code and bet sizes under which other readers deal this game and accept all its bets."""
    betting = game.betting
    code = _code_of(game)
    if code == NO_CODE:
        return code, []
    if isinstance(betting, FixedLimit):
        return code, [game.blinds.bring_in] * is_stud(code) + [betting.small, betting.big]
    if isinstance(betting, SpreadLimit):
        return code, [betting.minimum]
    return code, [game.blinds.big if isinstance(betting, NoLimit | PotLimit) else 1]


def _code_of(game: PokerGame) -> str:
    for code, model in GAMES.items():
        if isinstance(model.betting, NoLimit):
            bets_fit = not isinstance(game.betting, FixedLimit)
        else:
            bets_fit = type(game.betting) is type(model.betting)
        if bets_fit and (game.streets, game.hands, game.boards) == (model.streets, model.hands, 1):
            return code
    return NO_CODE
