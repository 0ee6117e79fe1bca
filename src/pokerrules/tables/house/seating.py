"""The seats of a house table: who has stakes that they can play, and how the table looks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from decimal import Decimal

from msgspec.structs import replace

from pokerrules.core.actions import CHECK, FOLD, Action
from pokerrules.core.errors import PokerError
from pokerrules.core.events import Acted
from pokerrules.core.money import to_money
from pokerrules.core.shuffle import Stream
from pokerrules.core.state import public_of
from pokerrules.house import HouseGame, Round
from pokerrules.house.stakes import money_left, read_stakes
from pokerrules.house.streets import bet_size
from pokerrules.tables.events import Overview, SeatOverview, Status
from pokerrules.tables.house.meters import Meters
from pokerrules.tables.seating import Occupant, Seating


class HouseSeating(Seating[Round]):
    """An occupant's chips and stakes are counted in the game's unit."""

    noun = "round"

    def __init__(
        self,
        game: HouseGame,
        meters: Meters,
        seats: int,
        stream: Stream,
        on_end: Callable[[Round], None],
        saved_events: int,
    ) -> None:
        super().__init__(seats, stream, on_end, saved_events)
        self.game = game
        self.meters = meters

    def money(self, units: int) -> Decimal:
        return to_money(units, self.game.unit)

    def by_wager(self, stakes: Mapping[str, int]) -> dict[str, Decimal]:
        return {name: self.money(units) for name, units in stakes.items()}

    def bankrolls(self) -> tuple[Decimal | None, ...]:
        left = self.chips_left(lambda round_, seat: public_of(round_).left(seat))
        return tuple(None if units is None else self.money(units) for units in left)

    def fault(self, occupant: Occupant) -> str:
        """Why a player cannot be dealt in; empty if they can."""
        try:
            stakes = read_stakes(self.game, self.by_wager(occupant.stakes))
            money_left(self.game, stakes, self.money(occupant.chips))
        except PokerError as error:
            return str(error)
        return ""

    def passive_action(self, state: Round) -> Action:
        """A check if that is allowed, or else a fold, or else the smallest bet."""
        legal = state.legal_actions()
        for action in (CHECK, FOLD):
            if action in legal:
                return action
        return min(legal, key=bet_size)

    def draw(self) -> Overview:
        round_, bankrolls = self.in_play, self.bankrolls()
        folded = [e.seat for e in self.deal_log() if type(e) is Acted and e.action == FOLD]
        seats: list[SeatOverview | None] = [None] * len(bankrolls)
        for seat, each in self.seated():
            status: Status
            if round_ is not None and self.is_playing(seat):
                status = "playing" if each.taken is None else "leaving"
                stakes, has_cards = public_of(round_).on_the_felt(seat), seat not in folded
            else:
                status = "sitting out" if self.fault(each) else "playing"
                stakes, has_cards = each.stakes, False
            bet = self.money(sum(stakes.values()))
            seats[seat] = SeatOverview(
                each.player, bankrolls[seat], bet, status, has_cards, self.by_wager(stakes)
            )
        dealer = () if self.latest is None else self.latest.view(None).dealer
        plain = self.plain_overview(self.game.name, seats)
        return replace(plain, dealer=dealer, meters=self.meters.in_money())
