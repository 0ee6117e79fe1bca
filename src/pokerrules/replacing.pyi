# Written by python -m tests.typing.replace_stub. Do not edit.
# mypy: disable-error-code="misc"
import collections.abc
import decimal
import fractions
import pokerrules.cards.decks
import pokerrules.cards.hand_rules
import pokerrules.cards.ranks
import pokerrules.house.game
import pokerrules.house.paytables
import pokerrules.house.prizes
import pokerrules.house.streets
import pokerrules.house.wagers
import pokerrules.play.actions
import pokerrules.poker.betting
import pokerrules.poker.game
import pokerrules.poker.pots
import pokerrules.poker.streets
import pokerrules.tables.meters
import pokerrules.tables.rotation
import pokerrules.tables.tournament.levels
import typing

class Replaceable:
    @typing.overload
    def replace(
        self: pokerrules.cards.hand_rules.HandRule,
        *,
        ranking: pokerrules.cards.ranks.Ranking = ...,
        from_hole: None | int = ...,
        qualifier: None | str = ...,
    ) -> pokerrules.cards.hand_rules.HandRule: ...
    @typing.overload
    def replace(
        self: pokerrules.house.paytables.HoleTable,
        *,
        lines: collections.abc.Iterable[tuple[str, typing.Any]] | collections.abc.Mapping[str, typing.Any] = ...,
        otherwise: None | decimal.Decimal | fractions.Fraction | int | str = ...,
    ) -> pokerrules.house.paytables.HoleTable: ...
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
        deck: pokerrules.cards.decks.Deck = ...,
        hole_cards: int = ...,
        max_players: int = ...,
        hand: pokerrules.cards.hand_rules.HandRule = ...,
        dealer_cards: None | int = ...,
        dealer_up: int = ...,
    ) -> pokerrules.house.game.HouseGame: ...
    @typing.overload
    def replace(
        self: pokerrules.house.prizes.Jackpot,
        *,
        percent: str = ...,
    ) -> pokerrules.house.prizes.Jackpot: ...
    @typing.overload
    def replace(
        self: pokerrules.house.paytables.Paytable,
        *,
        lines: collections.abc.Iterable[tuple[str, typing.Any]] | collections.abc.Mapping[str, typing.Any] = ...,
        otherwise: None | decimal.Decimal | fractions.Fraction | int | str = ...,
        pays: None | typing.Literal['for', 'to'] = ...,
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
        paytable: pokerrules.house.paytables.HoleTable | pokerrules.house.paytables.Paytable = ...,
        street: None | str = ...,
        survives_fold: bool = ...,
        minimum: None | decimal.Decimal | int | str = ...,
        limit: None | decimal.Decimal | int | str = ...,
        reads: typing.Literal['both holes', 'dealer', 'hand', 'hole', 'losing hand'] = ...,
        hand: None | pokerrules.cards.hand_rules.HandRule = ...,
        extra_cards: int = ...,
        capped: bool | typing.Literal['usual'] = ...,
    ) -> pokerrules.house.wagers.SideBet: ...
    @typing.overload
    def replace(
        self: pokerrules.house.streets.Street,
        *,
        name: str = ...,
        board: int = ...,
        choices: collections.abc.Iterable[pokerrules.play.actions.Action | str] = ...,
        needs: collections.abc.Iterable[tuple[pokerrules.play.actions.Action | str, str]] | collections.abc.Mapping[typing.Any, str] = ...,
        draw: int = ...,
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
        bonus: None | pokerrules.house.paytables.Paytable = ...,
    ) -> pokerrules.house.wagers.Wager: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.betting.Blinds,
        *,
        small: int = ...,
        big: int = ...,
        ante: int = ...,
        big_blind_ante: int = ...,
        straddle: bool | typing.Literal['button'] = ...,
        bring_in: int = ...,
        button_blind: bool = ...,
    ) -> pokerrules.poker.betting.Blinds: ...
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
        blinds: pokerrules.poker.betting.Blinds = ...,
        betting: pokerrules.poker.betting.BettingStructure = ...,
        deck: pokerrules.cards.decks.Deck = ...,
        rake: None | pokerrules.poker.pots.Rake = ...,
        muck_beaten: bool = ...,
        max_players: int = ...,
        streets: collections.abc.Iterable[pokerrules.poker.streets.PokerStreet] = ...,
        hands: collections.abc.Iterable[pokerrules.cards.hand_rules.HandRule] = ...,
        boards: int = ...,
    ) -> pokerrules.poker.game.PokerGame: ...
    @typing.overload
    def replace(
        self: pokerrules.poker.streets.PokerStreet,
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
    ) -> pokerrules.poker.streets.PokerStreet: ...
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
        caps: collections.abc.Iterable[tuple[int, int]] | collections.abc.Mapping[int, int] = ...,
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
        self: pokerrules.tables.tournament.levels.AddOn,
        *,
        after_level: int = ...,
        chips: int = ...,
        price: decimal.Decimal | int | str = ...,
        fee: decimal.Decimal | int | str = ...,
    ) -> pokerrules.tables.tournament.levels.AddOn: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.tournament.levels.Level,
        *,
        blinds: pokerrules.poker.betting.Blinds = ...,
        minutes: float = ...,
        betting: None | pokerrules.poker.betting.BettingStructure = ...,
        break_minutes: float = ...,
        ends_day: bool = ...,
    ) -> pokerrules.tables.tournament.levels.Level: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.meters.Meter,
        *,
        amount: decimal.Decimal | int | str = ...,
        feed: str = ...,
        restart: None | decimal.Decimal | int | str = ...,
    ) -> pokerrules.tables.meters.Meter: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.tournament.levels.Rebuys,
        *,
        through_level: int = ...,
        limit: None | int = ...,
        seconds: float = ...,
    ) -> pokerrules.tables.tournament.levels.Rebuys: ...
    @typing.overload
    def replace(
        self: pokerrules.tables.rotation.Rotation,
        *,
        games: collections.abc.Iterable[pokerrules.poker.game.PokerGame] = ...,
        hands: int = ...,
    ) -> pokerrules.tables.rotation.Rotation: ...
