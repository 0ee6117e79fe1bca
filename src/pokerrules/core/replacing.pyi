# Written by python -m tests.typing.replace_stub. Do not edit.
# mypy: disable-error-code="misc"
import collections.abc
import decimal
import fractions
import pokerrules.core.actions
import pokerrules.core.decks
import pokerrules.house.game
import pokerrules.house.paytables
import pokerrules.house.streets
import pokerrules.house.wagers
import pokerrules.poker.betting
import pokerrules.poker.blinds
import pokerrules.poker.game
import pokerrules.poker.pots
import pokerrules.tables.levels
import typing

class Replaceable:
    @typing.overload
    def replace(
        self: pokerrules.house.game.HouseGame,
        *,
        name: str = ...,
        wagers: collections.abc.Iterable[pokerrules.house.wagers.Wager] = ...,
        streets: collections.abc.Iterable[pokerrules.house.streets.Street] = ...,
        play: None | pokerrules.house.wagers.Wager = ...,
        max_bets: None | int = ...,
        qualifier: None | pokerrules.house.paytables.Qualifier = ...,
        side_bets: collections.abc.Iterable[pokerrules.house.wagers.SideBet] = ...,
        max_payout: None | decimal.Decimal | int | str = ...,
        unit: decimal.Decimal | int | str = ...,
        rounding: typing.Literal['down', 'up'] = ...,
        deck: pokerrules.core.decks.Deck = ...,
        hole_cards: int = ...,
        max_players: int = ...,
    ) -> pokerrules.house.game.HouseGame: ...
    @typing.overload
    def replace(
        self: pokerrules.house.paytables.Paytable,
        *,
        lines: collections.abc.Iterable[tuple[str, typing.Any]] | collections.abc.Mapping[str, typing.Any] = ...,
        otherwise: decimal.Decimal | fractions.Fraction | int | str = ...,
    ) -> pokerrules.house.paytables.Paytable: ...
    @typing.overload
    def replace(
        self: pokerrules.house.paytables.Qualifier,
        *,
        hand: str = ...,
    ) -> pokerrules.house.paytables.Qualifier: ...
    @typing.overload
    def replace(
        self: pokerrules.house.wagers.SideBet,
        *,
        name: str = ...,
        paytable: pokerrules.house.paytables.Paytable = ...,
        street: None | str = ...,
        survives_fold: bool = ...,
        minimum: None | decimal.Decimal | int | str = ...,
        limit: None | decimal.Decimal | int | str = ...,
    ) -> pokerrules.house.wagers.SideBet: ...
    @typing.overload
    def replace(
        self: pokerrules.house.streets.Street,
        *,
        name: str = ...,
        board: int = ...,
        choices: collections.abc.Iterable[pokerrules.core.actions.Action | str] = ...,
    ) -> pokerrules.house.streets.Street: ...
    @typing.overload
    def replace(
        self: pokerrules.house.wagers.Wager,
        *,
        name: str = ...,
        on_win: decimal.Decimal | fractions.Fraction | int | pokerrules.house.paytables.Paytable | str = ...,
        on_loss: decimal.Decimal | fractions.Fraction | int | pokerrules.house.paytables.Paytable | str = ...,
        on_tie: decimal.Decimal | fractions.Fraction | int | pokerrules.house.paytables.Paytable | str = ...,
        on_fold: decimal.Decimal | fractions.Fraction | int | pokerrules.house.paytables.Paytable | str = ...,
        unqualified: None | typing.Literal['push', 'win'] = ...,
        matches: None | str = ...,
        minimum: None | decimal.Decimal | int | str = ...,
        limit: None | decimal.Decimal | int | str = ...,
    ) -> pokerrules.house.wagers.Wager: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.blinds.Blinds,
        *,
        small: int = ...,
        big: int = ...,
        ante: int = ...,
        big_blind_ante: int = ...,
        straddle: bool = ...,
    ) -> pokerrules.poker.blinds.Blinds: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.betting.FixedLimit,
        *,
        small: int = ...,
        big: int = ...,
        max_raises: None | int = ...,
        uncapped_heads_up: bool = ...,
    ) -> pokerrules.poker.betting.FixedLimit: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.betting.NoLimit,
    ) -> pokerrules.poker.betting.NoLimit: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.game.PokerGame,
        *,
        name: str = ...,
        blinds: pokerrules.poker.blinds.Blinds = ...,
        betting: pokerrules.poker.betting.BettingStructure = ...,
        deck: pokerrules.core.decks.Deck = ...,
        rake: None | pokerrules.poker.pots.Rake = ...,
        muck_beaten: bool = ...,
        max_players: int = ...,
    ) -> pokerrules.poker.game.PokerGame: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.betting.PotLimit,
    ) -> pokerrules.poker.betting.PotLimit: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.pots.Rake,
        *,
        percent: decimal.Decimal | int | str = ...,
        cap: None | int = ...,
    ) -> pokerrules.poker.pots.Rake: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.betting.SpreadLimit,
        *,
        minimum: int = ...,
        maximum: int = ...,
    ) -> pokerrules.poker.betting.SpreadLimit: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.levels.Level,
        *,
        blinds: pokerrules.poker.blinds.Blinds = ...,
        minutes: float = ...,
        betting: None | pokerrules.poker.betting.BettingStructure = ...,
        break_minutes: float = ...,
        ends_day: bool = ...,
    ) -> pokerrules.tables.levels.Level: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.levels.Rebuys,
        *,
        through_level: int = ...,
        limit: None | int = ...,
        seconds: float = ...,
    ) -> pokerrules.tables.levels.Rebuys: ...
