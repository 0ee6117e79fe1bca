"""The PHH fields that say how a hand begins, and their conversion to and from a game and a lineup.

The standard fields are a variant code, the forced bets and the stacks. The private ones, which only
pokerrules writes, carry what those cannot. The reader and the writer share both kinds.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, NamedTuple

import msgspec

from pokerrules import variants
from pokerrules.checks import MAX_CHIPS, MAX_SEATS
from pokerrules.errors import FormatError, RulesError, quoted
from pokerrules.histories.amounts import amount, described, from_chips, to_chips
from pokerrules.histories.replay import Step
from pokerrules.play.migrations import VERSION
from pokerrules.poker.betting import (
    BettingStructure,
    Blinds,
    FixedLimit,
    NoLimit,
    Parts,
    PotLimit,
    SpreadLimit,
)
from pokerrules.poker.game import PokerGame
from pokerrules.poker.lineup import UNKNOWN_STACK, Lineup, Post, PostKind, read_stacks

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
_NO_CODE = "_other"
UNKNOWN_CARD = "??"


class Opening(NamedTuple):
    """The fields that say how a hand begins. Each array is in the order of the players.

    Heads-up, a history lists the antes and blinds in reverse. Here they are not reversed.
    """

    variant: str
    ante_trimming_status: bool
    antes: list[Decimal]
    blinds_or_straddles: list[Decimal]
    bet_sizes: list[Decimal]
    starting_stacks: list[Decimal]

    def amounts(self) -> list[Decimal]:
        return self.antes + self.blinds_or_straddles + self.bet_sizes + self.starting_stacks

    def to_fields(self) -> dict[str, object]:
        blinds = {"blinds_or_straddles": _reversed_heads_up(self.blinds_or_straddles)}
        return {
            "variant": self.variant,
            "ante_trimming_status": self.ante_trimming_status,
            "antes": _reversed_heads_up(self.antes),
            **({} if _is_stud(self.variant) else blinds),
            **dict(zip(_size_fields(self.variant), self.bet_sizes, strict=True)),
            "starting_stacks": self.starting_stacks,
        }


class _Private(msgspec.Struct, omit_defaults=True, rename=lambda name: f"_{name}"):
    """Players and seats count from 1, as in the rest of a history."""

    game: str  # as PokerGame.to_json writes it
    posts: list[tuple[int, PostKind, int]]  # player, kind and chips, in the order of paying
    small_blind: int  # a player, or 0 for none
    big_blind: int  # likewise
    button: int  # a seat, which may be empty
    runs: tuple[int, ...] = ()  # by player, how many it agrees to
    bomb_pot: int = 0
    antes_in_pot: bool = False
    rake: tuple[Annotated[int, msgspec.Meta(ge=0)], ...] = ()  # by pot, as a record gave it


def read_opening(fields: Mapping[str, Any]) -> Opening:
    """An unsupported variant raises RulesError, and no other fault does."""
    variant = _read_code(required(fields, "variant"), has_private_game=MARK in fields)
    stacks = required(fields, "starting_stacks")
    if not isinstance(stacks, list) or not 2 <= len(stacks) <= MAX_SEATS:
        raise FormatError(f"starting_stacks must be an array of 2 to {MAX_SEATS} numbers")
    trimming = fields.get("ante_trimming_status", False)
    if not isinstance(trimming, bool):
        raise FormatError(f"ante_trimming_status must be true or false, not {described(trimming)}")
    players = len(stacks)
    for name in ("players", "seats", "winnings", "time_banks"):
        if (entries := fields.get(name)) and not (
            isinstance(entries, list) and len(entries) == players
        ):
            raise FormatError(f"{name} must be an array of {players} entries, one for each player")
    return Opening(
        variant,
        trimming,
        _reversed_heads_up(by_player(fields, "antes", players)),
        []
        if _is_stud(variant)
        else _reversed_heads_up(by_player(fields, "blinds_or_straddles", players, signed=True)),
        [amount(name, required(fields, name)) for name in _size_fields(variant)],
        by_player(fields, "starting_stacks", players, unknown=True),
    )


def required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise FormatError(f"the field {name} is missing")
    return fields[name]


def by_player(fields: Mapping[str, Any], name: str, players: int, **allowed: Any) -> list[Decimal]:
    values = required(fields, name)
    if not isinstance(values, list) or len(values) != players:
        raise FormatError(f"{name} must be an array of {players} numbers, one for each player")
    what = f"each of {name}"
    return [amount(what, value, **allowed) for value in values]


def read_standard(
    opening: Opening, steps: Sequence[Step], unit: Decimal
) -> tuple[PokerGame, Lineup]:
    """The hand's start, with the players in seats 0, 1, ... and the button last."""
    antes, blinds, sizes = (
        [to_chips(number, unit) for number in numbers]
        for numbers in (opening.antes, opening.blinds_or_straddles, opening.bet_sizes)
    )
    players = len(antes)
    if opening.ante_trimming_status:  # an ante above all the others is cut to the next largest
        matched = sorted(antes)[-2]
        antes = [min(ante, matched) for ante in antes]
    stacks, model = _starting_stacks(opening, unit), GAMES[opening.variant]
    seats = max(players, model.max_players)
    if _is_stud(opening.variant):
        bring_in, *sizes = sizes
        game = model.replace(
            blinds=Blinds.stud(bring_in, sizes[0], ante=min(antes)),
            betting=_betting(model, sizes),
            max_players=seats,
        )
        posts, _ = _ante_posts(antes, None, opening.ante_trimming_status)
        return game, Lineup(stacks, players - 1, None, None, tuple(posts))
    if not any(blinds) and 0 < min(antes) == max(antes):
        forced = Blinds.antes_only(antes[0], min_bet=sizes[0])
        game = model.replace(blinds=forced, betting=_betting(model, sizes), max_players=seats)
        posts, _ = _ante_posts(antes, None, opening.ante_trimming_status)
        return game, Lineup(stacks, players - 1, None, None, tuple(posts), antes_in_pot=True)
    small, big = _blind_seats(blinds)
    small_blind = 0 if small is None else max(blinds[small], 0)
    big_blind = blinds[big] if blinds[big] > 0 else sizes[0]
    if (stacks[big] or 0) <= blinds[big] + antes[big]:
        # A short big blind may be written as the amount paid. The small blind is still to call.
        big_blind = max(big_blind, small_blind)
    bets = _blind_posts(blinds, small, big, big_blind, _opener(steps))
    before, after = _ante_posts(antes, big, opening.ante_trimming_status)
    straddle = any(post.kind == "straddle" for post in bets)
    if isinstance(model.betting, PotLimit):
        # Pot limit takes its smallest bet from the game's big blind, so that is set to min_bet.
        # The posts keep the blinds that were paid.
        small_blind, big_blind = min(small_blind, sizes[0]), sizes[0]
    forced = Blinds(
        small_blind,
        big_blind,
        ante=min(antes),
        big_blind_ante=antes[big] - min(antes),
        straddle=straddle,
        button_blind=model.blinds.button_blind
        and (small, big, straddle) == (None, players - 1, False),
    )
    # Rule books differ on whether the first raise must double a straddle.
    small_raise = 0 < to_chips(_first_raise(steps), unit) < 2 * max(blinds)
    blinds_set_minimum = sizes[0] == forced.big and not (forced.straddle and small_raise)
    game = model.replace(
        blinds=forced, betting=_betting(model, sizes, blinds_set_minimum), max_players=seats
    )
    # Rule books differ on whether antes count toward the first pot limit, so allow the larger bet.
    antes_in_pot = any(antes) and isinstance(game.betting, PotLimit)
    posts = [*before, *bets, *after]
    return game, Lineup(stacks, players - 1, small, big, tuple(posts), antes_in_pot=antes_in_pot)


def write_standard(game: PokerGame, lineup: Lineup, unit: Decimal, *, has_code: bool) -> Opening:
    """The standard fields that best describe a hand. Its seats must be in the players' order.

    :param has_code: False if the hand was dealt in a way that no variant code allows.
    """
    left = [stack or 0 for stack in lineup.stacks]
    antes, blinds = [0] * len(left), [0] * len(left)
    dead = 0
    for post in lineup.posts:
        paid = min(post.amount, left[post.seat])
        left[post.seat] -= paid
        if post.kind == "ante":
            antes[post.seat] += post.amount
        elif post.kind in ("dead ante", "dead post"):
            antes[post.seat] += paid  # not the amount owed, since other readers take antes first
            dead += paid
        else:
            blinds[post.seat] += -post.amount if post.kind == "live post" else post.amount
    trimming = any(antes) and not dead
    variant, sizes = _nearest_code(game) if has_code else (_NO_CODE, [])
    stacks = [None if stack == UNKNOWN_STACK else stack for stack in lineup.stacks]
    arrays = (
        [from_chips(chips, unit) for chips in array] for array in (antes, blinds, sizes, stacks)
    )
    return Opening(variant, trimming, *arrays)


def private_unit(fields: Mapping[str, Any]) -> Decimal:
    """What a chip is worth. This private field is read first, so the version is checked here."""
    version = fields[MARK]
    if type(version) is not int or not 1 <= version <= VERSION:
        raise FormatError(
            f"its private fields have version {described(version)}, and this release reads "
            f"versions up to {VERSION}; upgrade pokerrules"
        )
    unit = amount("_unit", required(fields, "_unit"))
    if not unit:
        raise FormatError("_unit must be above 0")
    return unit


def read_private(
    fields: Mapping[str, Any], opening: Opening, unit: Decimal, parts: Parts
) -> tuple[PokerGame, Lineup, Sequence[int]]:
    """The game, the start of the hand, and any recorded rake."""
    try:
        private = msgspec.convert(fields, _Private)
    except msgspec.ValidationError as error:
        raise FormatError(f"its private fields are wrong: {quoted(str(error), 120)}") from None
    game = PokerGame.from_json(private.game, parts=parts)
    stacks = _starting_stacks(opening, unit)
    lineup = Lineup(
        stacks,
        len(stacks) - 1,
        private.small_blind - 1 if private.small_blind else None,
        private.big_blind - 1 if private.big_blind else None,
        tuple(Post(player - 1, kind, chips) for player, kind, chips in private.posts),
        private.runs,
        private.bomb_pot,
        antes_in_pot=private.antes_in_pot,
    )
    lineup.check(game)
    # Other programs read only the standard fields, so those must describe the same hand.
    expected = write_standard(game, lineup, unit, has_code=opening.variant != _NO_CODE).to_fields()
    for name, value in opening.to_fields().items():
        if value != expected.get(name):
            raise FormatError(f"{name} disagrees with the private fields _game and _posts")
    return game, lineup, private.rake


def write_private(
    game: PokerGame, lineup: Lineup, button: int, rake: Sequence[int], unit: Decimal
) -> dict[str, object]:
    small = lineup.small_blind_seat
    private = _Private(
        game=game.to_json(),
        posts=[(post.seat + 1, post.kind, post.amount) for post in lineup.posts],
        small_blind=0 if small is None else small + 1,
        big_blind=0 if lineup.big_blind_seat is None else lineup.big_blind_seat + 1,
        button=button + 1,
        runs=lineup.runs,
        bomb_pot=lineup.bomb_pot,
        antes_in_pot=lineup.antes_in_pot,
        rake=tuple(rake),
    )
    return {MARK: VERSION, "_unit": unit, **msgspec.to_builtins(private)}


def _read_code(code: object, *, has_private_game: bool) -> str:
    if not isinstance(code, str):
        raise FormatError(f"variant must be text such as 'NT', not {described(code)}")
    if code not in GAMES and not (code == _NO_CODE and has_private_game):
        raise RulesError(
            f"the variant {quoted(code)} is not supported; pokerrules plays {', '.join(GAMES)}"
        )
    return code


def _is_stud(code: str) -> bool:
    return code in GAMES and GAMES[code].blinds.bring_in > 0


def _size_fields(code: str) -> tuple[str, ...]:
    """The names of the fields that give a variant's bet sizes."""
    if code == _NO_CODE:
        return ()
    if _is_stud(code):
        return "bring_in", "small_bet", "big_bet"
    return ("small_bet", "big_bet") if isinstance(GAMES[code].betting, FixedLimit) else ("min_bet",)


def _nearest_code(game: PokerGame) -> tuple[str, list[int]]:
    """A code and bet sizes under which other readers deal this game and accept all its bets."""
    betting = game.betting
    code = _code_of(game)
    if code == _NO_CODE:
        return code, []
    if isinstance(betting, FixedLimit):
        return code, [game.blinds.bring_in] * _is_stud(code) + [betting.small, betting.big]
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
    return _NO_CODE


def _reversed_heads_up(amounts: list[Decimal]) -> list[Decimal]:
    return amounts[::-1] if len(amounts) == 2 else amounts


def _starting_stacks(opening: Opening, unit: Decimal) -> tuple[int | None, ...]:
    chips = [to_chips(s, unit) if s.is_finite() else None for s in opening.starting_stacks]
    return tuple([stack or UNKNOWN_STACK for stack in read_stacks(chips)])


def _blind_seats(blinds: Sequence[int]) -> tuple[int | None, int]:
    first, second = (1, 0) if len(blinds) == 2 else (0, 1)
    if blinds[second] > 0:
        return first, second
    # If there is no blind at all, the button counts as the big blind, so that p1 acts first.
    return None, next((seat for seat, chips in enumerate(blinds) if chips > 0), len(blinds) - 1)


def _blind_posts(
    blinds: Sequence[int], small: int | None, big: int, big_blind: int, opener: int | None
) -> list[Post]:
    kinds: dict[int, PostKind] = {} if small is None else {small: "small blind"}
    kinds[big] = "big blind"
    seats = [*kinds, *(seat for seat in range(len(blinds)) if seat not in kinds)]
    straddlers = [s for s in seats if s not in kinds and blinds[s] >= big_blind]
    kinds |= dict.fromkeys(_in_order_of_posting(straddlers, blinds, opener), "straddle")
    posts = [Post(s, kind, blinds[s]) for s, kind in kinds.items() if blinds[s] > 0]
    # A post below the big blind is not a straddle, and does not change who acts first.
    others = [s for s in seats if blinds[s] < 0 or (blinds[s] and s not in kinds)]
    return posts + [Post(s, "live post", abs(blinds[s])) for s in others]


def _in_order_of_posting(
    straddlers: list[int], blinds: Sequence[int], opener: int | None
) -> list[int]:
    """Action opens after the last to post, who is the one with the largest straddle.

    Rule books differ, so a record may instead open after the straddle nearest the button.
    """
    by_size = sorted(straddlers, key=lambda seat: blinds[seat])
    if not straddlers or opener is None or by_size[-1] < opener <= straddlers[-1]:
        return by_size
    return straddlers


def _ante_posts(
    antes: Sequence[int], big: int | None, trimming: bool
) -> tuple[list[Post], list[Post]]:
    """The antes paid before the blinds, and after. Only an ante that all owe is trimmed."""
    common = min(antes)
    kind: PostKind = "ante" if trimming else "dead ante"
    posts = [Post(seat, kind, common) for seat in range(len(antes)) if common]
    extras = [Post(s, "dead ante", ante - common) for s, ante in enumerate(antes) if ante > common]
    return posts + [p for p in extras if p.seat != big], [p for p in extras if p.seat == big]


def _opener(steps: Sequence[Step]) -> int | None:
    return next((step.player for step in steps if step.verb in ("f", "cc", "cbr")), None)


def _first_raise(steps: Sequence[Step]) -> Decimal:
    """The total of the first raise, or zero if nobody raises before the flop."""
    return next((step.total for step in steps if step.verb in ("cbr", "db", "sd")), Decimal(0))


def _betting(
    model: PokerGame, sizes: Sequence[int], blinds_set_minimum: bool = True
) -> BettingStructure:
    if isinstance(model.betting, PotLimit):
        return model.betting
    if isinstance(model.betting, FixedLimit):
        return FixedLimit(*sizes, max_raises=None)  # rooms differ, and no field gives the cap
    # NoLimit takes its smallest raise from the blinds. Where min_bet says otherwise, a spread
    # limit with an unreachable maximum plays as the history means.
    return NoLimit() if blinds_set_minimum else SpreadLimit(sizes[0], MAX_CHIPS)
