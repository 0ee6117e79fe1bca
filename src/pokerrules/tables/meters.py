"""The meters of a house table's jackpots, which last from round to round."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import Self

from pokerrules.checks import decimal, whole, wrong_type
from pokerrules.errors import RulesError
from pokerrules.house import HouseGame
from pokerrules.house.betting import read_meters
from pokerrules.house.engine import PublicRound
from pokerrules.house.game import meter_names
from pokerrules.house.prizes import percent_text, share_of
from pokerrules.parts import Converted, Part, checked, part
from pokerrules.play.money import Money, each_to_money, to_money
from pokerrules.play.wire import Wire
from pokerrules.tables.seating import Total, write_total


@part
class Meter(Part):
    """How a :class:`HouseTable` runs the meter of one side bet's :class:`~.house.Jackpot`.

    :param amount: what the meter shows when the table opens.
    :param feed: the share of each stake on the side bet that is added to it, such as ``"70%"``.
    :param restart: what it starts again from once all of it is won; by default, ``amount``.
    """

    amount: Converted[Money, Decimal] = checked(decimal, what="a meter", kw_only=False)
    feed: str = checked(percent_text, what="a meter's feed", default="0%")
    restart: Converted[Money | None, Decimal] = checked(
        lambda what, restart, meter: meter.amount if restart is None else decimal(what, restart),
        what="a meter's restart",
        default=None,
        takes_self=True,
    )


class Meters:
    """A table's meters. Amounts are whole units."""

    def __init__(self, game: HouseGame, meters: Mapping[str, Meter | Money] | None) -> None:
        if not isinstance(meters, Mapping | None):
            raise wrong_type("meters", "a mapping from a side bet's name to its Meter", meters)
        given = {n: m if isinstance(m, Meter) else Meter(m) for n, m in (meters or {}).items()}
        names = meter_names(game)
        self._unit = game.unit
        self.amounts = read_meters(game, {n: each.amount for n, each in given.items()}, names)
        self._restarts = read_meters(game, {n: each.restart for n, each in given.items()}, names)
        self._feeds = {name: given[name].feed for name in names}
        # What has been fed beyond a whole unit, over the denominator of the feed's share. It is
        # carried to the next round, so that small stakes feed the meter exactly.
        self._carried = dict.fromkeys(names, 0)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = vars(self) | {"amounts": {**self.amounts}, "_carried": {**self._carried}}
        return twin

    def in_money(self) -> dict[str, Decimal]:
        return each_to_money(self.amounts, self._unit)

    def settle(self, round_: PublicRound) -> None:
        """Take a finished round's jackpots from the meters, and then feed them its stakes."""
        for name, paid, is_whole in round_.jackpots:
            self.amounts[name] = self._restarts[name] if is_whole else self.amounts[name] - paid
        for name in self.amounts:
            top, bottom = self._feed_from(round_, name)
            fed, self._carried[name] = divmod(top + self._carried[name], bottom)
            self.amounts[name] += fed

    def _feed_from(self, round_: PublicRound, name: str) -> tuple[int, int]:
        """What a round's stakes add to a meter, as a fraction over its feed's denominator."""
        top, bottom = share_of(self._feeds[name]).as_integer_ratio()
        return top * sum(stakes.get(name, 0) for stakes in round_.stakes), bottom

    def to_wire(self) -> dict[str, MeterWire]:
        return {
            name: MeterWire(
                f"{amount:f}",
                self._feeds[name],
                f"{to_money(self._restarts[name], self._unit):f}",
                write_total(self._carried[name]),
                (write_total(self.amounts[name]), write_total(self._restarts[name])),
            )
            for name, amount in self.in_money().items()
        }

    def restore(self, data: Mapping[str, MeterWire]) -> None:
        """Restore what :func:`saved_meters` leaves out."""
        for name, each in data.items():
            most = share_of(self._feeds[name]).denominator - 1
            self._carried[name] = whole("what a meter carries", int(each.carried), 0, most)
            if tuple(map(int, each.in_units)) != (self.amounts[name], self._restarts[name]):
                raise RulesError(f"its {name} meter in money and in its unit do not agree")

    def check_against(self, round_: PublicRound) -> None:
        """A restored meter that paid nothing must be what the latest round found and fed."""
        has_fed = round_.payoffs is not None and round_.void_reason is None
        won = [hit.name for hit in round_.jackpots]
        for name, amount in self.amounts.items():
            top, bottom = self._feed_from(round_, name)
            # What the meter carried into the round is less than a unit, so it only rounds this up.
            fed = -((self._carried[name] - top) // bottom) if has_fed else 0
            if name not in won and round_.meters.get(name) != amount - fed:
                raise RulesError(f"its round does not lead to the table's meters, at {name}")


class MeterWire(Wire, frozen=True):
    """``in_units`` repeats ``amount`` and ``restart`` in the game's unit, to detect damage."""

    amount: str
    feed: str
    restart: str
    carried: Total
    in_units: tuple[Total, Total]


def saved_meters(data: Mapping[str, MeterWire]) -> dict[str, Meter]:
    return {n: Meter(each.amount, feed=each.feed, restart=each.restart) for n, each in data.items()}
