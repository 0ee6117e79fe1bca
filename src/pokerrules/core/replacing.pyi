# Written by python -m tests.typing.replace_stub. Do not edit.
# mypy: disable-error-code="misc"
import collections.abc
import decimal
import fractions
import pokerrules
import pokerrules.house
import pokerrules.poker
import pokerrules.tables
import typing

class Replaceable:
    @typing.overload
    def replace(
        self: pokerrules.HandRule,
        *,
        ranking: pokerrules.Ranking = ...,
        from_hole: None | int = ...,
        qualifier: None | str = ...,
    ) -> pokerrules.HandRule: ...
    @typing.overload
    def replace(
        self: pokerrules.house.HoleTable,
        *,
        lines: collections.abc.Iterable[tuple[str, typing.Any]] | collections.abc.Mapping[str, typing.Any] = ...,
        otherwise: None | decimal.Decimal | fractions.Fraction | int | str = ...,
    ) -> pokerrules.house.HoleTable: ...
    @typing.overload
    def replace(
        self: pokerrules.house.HouseGame,
        *,
        name: str = ...,
        wagers: collections.abc.Iterable[pokerrules.house.Wager] = ...,
        streets: collections.abc.Iterable[pokerrules.house.Street] = ...,
        play: None | pokerrules.house.Wager = ...,
        max_bets: None | int = ...,
        qualifier: None | pokerrules.house.Qualifier = ...,
        side_bets: collections.abc.Iterable[pokerrules.house.SideBet] = ...,
        max_payout: None | decimal.Decimal | int | str = ...,
        unit: decimal.Decimal | int | str = ...,
        rounding: typing.Literal['down', 'up'] = ...,
        deck: pokerrules.Deck = ...,
        hole_cards: int = ...,
        max_players: int = ...,
        hand: pokerrules.HandRule = ...,
        dealer_cards: None | int = ...,
        dealer_up: int = ...,
    ) -> pokerrules.house.HouseGame: ...
    @typing.overload
    def replace(
        self: pokerrules.house.Jackpot,
        *,
        percent: str = ...,
    ) -> pokerrules.house.Jackpot: ...
    @typing.overload
    def replace(
        self: pokerrules.house.Paytable,
        *,
        lines: collections.abc.Iterable[tuple[str, typing.Any]] | collections.abc.Mapping[str, typing.Any] = ...,
        otherwise: None | decimal.Decimal | fractions.Fraction | int | str = ...,
        pays: None | typing.Literal['for', 'to'] = ...,
    ) -> pokerrules.house.Paytable: ...
    @typing.overload
    def replace(
        self: pokerrules.house.Qualifier,
        *,
        hand: str = ...,
    ) -> pokerrules.house.Qualifier: ...
    @typing.overload
    def replace(
        self: pokerrules.house.SideBet,
        *,
        name: str = ...,
        paytable: pokerrules.house.HoleTable | pokerrules.house.Paytable = ...,
        street: None | str = ...,
        survives_fold: bool = ...,
        minimum: None | decimal.Decimal | int | str = ...,
        limit: None | decimal.Decimal | int | str = ...,
        reads: typing.Literal['both holes', 'dealer', 'hand', 'hole', 'losing hand'] = ...,
        hand: None | pokerrules.HandRule = ...,
        extra_cards: int = ...,
        capped: bool | typing.Literal['usual'] = ...,
    ) -> pokerrules.house.SideBet: ...
    @typing.overload
    def replace(
        self: pokerrules.house.Street,
        *,
        name: str = ...,
        board: int = ...,
        choices: collections.abc.Iterable[pokerrules.Action | str] = ...,
        needs: collections.abc.Iterable[tuple[pokerrules.Action | str, str]] | collections.abc.Mapping[typing.Any, str] = ...,
        draw: int = ...,
    ) -> pokerrules.house.Street: ...
    @typing.overload
    def replace(
        self: pokerrules.house.Wager,
        *,
        name: str = ...,
        on_win: decimal.Decimal | fractions.Fraction | int | pokerrules.house.Paytable | str = ...,
        on_loss: decimal.Decimal | fractions.Fraction | int | pokerrules.house.Paytable | str = ...,
        on_tie: decimal.Decimal | fractions.Fraction | int | pokerrules.house.Paytable | str = ...,
        on_fold: decimal.Decimal | fractions.Fraction | int | pokerrules.house.Paytable | str = ...,
        unqualified: None | typing.Literal['push', 'win'] = ...,
        matches: None | str = ...,
        minimum: None | decimal.Decimal | int | str = ...,
        limit: None | decimal.Decimal | int | str = ...,
        bonus: None | pokerrules.house.Paytable = ...,
    ) -> pokerrules.house.Wager: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.Blinds,
        *,
        small: int = ...,
        big: int = ...,
        ante: int = ...,
        big_blind_ante: int = ...,
        straddle: bool | typing.Literal['button'] = ...,
        bring_in: int = ...,
        button_blind: bool = ...,
    ) -> pokerrules.poker.Blinds: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.FixedLimit,
        *,
        small: int = ...,
        big: int = ...,
        max_raises: None | int = ...,
        uncapped_heads_up: bool = ...,
    ) -> pokerrules.poker.FixedLimit: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.NoLimit,
    ) -> pokerrules.poker.NoLimit: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.PokerGame,
        *,
        name: str = ...,
        blinds: pokerrules.poker.Blinds = ...,
        betting: pokerrules.poker.BettingStructure = ...,
        deck: pokerrules.Deck = ...,
        rake: None | pokerrules.poker.Rake = ...,
        muck_beaten: bool = ...,
        max_players: int = ...,
        streets: collections.abc.Iterable[pokerrules.poker.PokerStreet] = ...,
        hands: collections.abc.Iterable[pokerrules.HandRule] = ...,
        boards: int = ...,
    ) -> pokerrules.poker.PokerGame: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.PokerStreet,
        *,
        name: str = ...,
        down: int = ...,
        up: int = ...,
        board: int = ...,
        discard: int = ...,
        draw: int = ...,
        opener: typing.Literal['high card', 'high hand', 'low card', 'low hand', 'position'] = ...,
        big_bet: bool = ...,
        betting: bool = ...,
    ) -> pokerrules.poker.PokerStreet: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.PotLimit,
    ) -> pokerrules.poker.PotLimit: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.Rake,
        *,
        percent: decimal.Decimal | int | str = ...,
        cap: None | int = ...,
        caps: collections.abc.Iterable[tuple[int, int]] | collections.abc.Mapping[int, int] = ...,
    ) -> pokerrules.poker.Rake: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.SpreadLimit,
        *,
        minimum: int = ...,
        maximum: int = ...,
    ) -> pokerrules.poker.SpreadLimit: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.AddOn,
        *,
        after_level: int = ...,
        chips: int = ...,
        price: decimal.Decimal | int | str = ...,
        fee: decimal.Decimal | int | str = ...,
    ) -> pokerrules.tables.AddOn: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.Level,
        *,
        blinds: pokerrules.poker.Blinds = ...,
        minutes: float = ...,
        betting: None | pokerrules.poker.BettingStructure = ...,
        break_minutes: float = ...,
        ends_day: bool = ...,
    ) -> pokerrules.tables.Level: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.Meter,
        *,
        amount: decimal.Decimal | int | str = ...,
        feed: str = ...,
        restart: None | decimal.Decimal | int | str = ...,
    ) -> pokerrules.tables.Meter: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.Rebuys,
        *,
        through_level: int = ...,
        limit: None | int = ...,
        seconds: float = ...,
    ) -> pokerrules.tables.Rebuys: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.Rotation,
        *,
        games: collections.abc.Iterable[pokerrules.poker.PokerGame] = ...,
        hands: int = ...,
    ) -> pokerrules.tables.Rotation: ...
