"""Main wagers and side bets."""

from __future__ import annotations

from decimal import Decimal
from typing import Any, Literal, Self, TypeAlias

from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.hands import refuse_suits
from pokerrules.checks import instance, label, one_of, whole, wrong_type
from pokerrules.errors import RulesError
from pokerrules.house.paytables import HoleTable, Paytable, hands_of
from pokerrules.house.prizes import Jackpot, Odds, OddsLike, parse_odds
from pokerrules.house.readings import READS, Reads
from pokerrules.parts import Converted, Part, checked, or_none, part
from pokerrules.play.money import Money, optional

Pays: TypeAlias = Odds | Paytable
Result: TypeAlias = Literal["win", "loss", "tie", "fold"]
RESULTS: tuple[Result, ...] = ("win", "loss", "tie", "fold")


def _pays(what: str, pays: OddsLike | Paytable) -> Pays:
    return pays if isinstance(pays, Paytable) else parse_odds(what, pays)


@part
class Wager(Part):
    """A wager that is settled against the dealer's hand.

    ``on_win``, ``on_loss``, ``on_tie`` and ``on_fold`` are each odds, a :class:`Paytable`,
    ``"push"`` or ``"lose"``. A paytable reads the seat's finished hand, even after a fold.
    In a game with no dealer, ``on_win`` pays every hand that is not folded.

    :param unqualified: what happens, whoever is higher, when the dealer does not qualify:
        ``"push"``, ``"win"`` (paid as ``on_win``), or None for no change.
    :param matches: the name of an earlier wager whose stake this one always equals.
    :param minimum: the least that may be staked.
    :param limit: the most that may be staked.
    :param bonus: extra odds on this wager's stake, paid on any hand that is not folded, whatever
        the result. A bonus never loses. It has its own line in a settlement, such as
        ``"ante bonus"``.
    """

    name: str = checked(label, what="a wager's name", kw_only=False)
    on_win: Converted[OddsLike | Paytable, Pays] = checked(_pays, default=1)
    on_loss: Converted[OddsLike | Paytable, Pays] = checked(_pays, default="lose")
    on_tie: Converted[OddsLike | Paytable, Pays] = checked(_pays, default="push")
    on_fold: Converted[OddsLike | Paytable, Pays] = checked(_pays, default="lose")
    unqualified: Literal["push", "win"] | None = checked(one_of, "push", "win", None, default=None)
    matches: str | None = checked(or_none(label), default=None)
    minimum: Converted[Money | None, Decimal | None] = checked(optional, default=None)
    limit: Converted[Money | None, Decimal | None] = checked(optional, default=None)
    bonus: Paytable | None = checked(or_none(instance), Paytable, default=None)

    def __attrs_post_init__(self) -> None:
        _check_limits(self.name, self.minimum, self.limit)
        if any(map(has_jackpot, paytables_of(self))):
            raise RulesError(f"{self.name} is a main wager, and only a side bet may pay a jackpot")
        for table in paytables_of(self):
            for hands in hands_of(table):
                refuse_suits(f"a line of {self.name}", hands)

    def _called(self, field: str) -> str:
        return f"{self.name}'s {field}"


@part
class SideBet(Part):
    """An optional wager that is paid by a table, on cards alone.

    :param paytable: a :class:`HoleTable` always reads the hole cards, as they were dealt.
    :param street: the bet reads the hole cards and the board as of this street; None for the last.
    :param survives_fold: whether it is still paid after a fold. If not, any fold forfeits it.
    :param minimum: the least that may be staked, other than nothing; None for no minimum.
    :param limit: the most that may be staked; None for no limit. A side bet usually has neither.
        A jackpot is the same for any stake, so a bet that pays one usually has 1 for both.
    :param reads: ``"hand"`` is the seat's hole and the board, and ``"dealer"`` the dealer's.
        ``"hole"`` and ``"both holes"`` are the cards as dealt, without the board.
        ``"losing hand"`` is the lower of the two finished hands; the bet loses if they tie.
        ``"board"`` is the board alone.
    :param hand: how to rank those cards; None for the game's own way.
    :param extra_cards: how many more cards it reads. They come from the same deck after the last
        decision, and all seats and side bets share them.
    :param capped: whether its win counts toward the game's ``max_payout``. It usually does,
        unless the bet pays a jackpot.
    """

    name: str
    paytable: Paytable | HoleTable
    street: str | None
    survives_fold: bool
    minimum: Decimal | None
    limit: Decimal | None
    reads: Reads
    hand: HandRule | None
    extra_cards: int
    capped: bool

    def __init__(
        self,
        name: str,
        paytable: Paytable | HoleTable,
        *,
        street: str | None = None,
        survives_fold: bool = True,
        minimum: Money | None = "usual",
        limit: Money | None = "usual",
        reads: Reads = "hand",
        hand: HandRule | None = None,
        extra_cards: int = 0,
        capped: bool | Literal["usual"] = "usual",
    ) -> None:
        name = label("a side bet's name", name)
        if not isinstance(paytable, Paytable | HoleTable):
            raise wrong_type(f"{name}'s paytable", "a Paytable or a HoleTable", paytable)
        is_jackpot = has_jackpot(paytable)
        capped = not is_jackpot if capped == "usual" else capped
        self._set(
            name=name,
            paytable=paytable,
            street=None if street is None else label(f"{name}'s street", street),
            survives_fold=instance(f"{name}'s survives_fold", survives_fold, bool),
            **_side_bet_limits(name, minimum, limit, is_jackpot),
            reads=one_of(f"{name}'s reads", reads, *READS),
            hand=None if hand is None else instance(f"{name}'s hand", hand, HandRule),
            extra_cards=whole(f"{name}'s extra_cards", extra_cards, 0, 52),
            capped=instance(f"{name}'s capped", capped, bool),
        )
        holes, has_board, of_loser = READS[reads]
        if street is not None and (of_loser or not has_board):
            raise RulesError(f"{name} reads {reads!r}, which no street changes, so it takes none")
        if isinstance(paytable, HoleTable) and (
            street or hand or extra_cards or of_loser or "seat" not in holes
        ):
            raise RulesError(
                f"{name} pays by a hole table, which reads the seat's hole alone or both holes, "
                "and takes no street, hand or extra_cards"
            )

    def replace(self, **changes: Any) -> Self:
        """A changed copy. A bet that gains a jackpot takes a jackpot's usual terms."""
        if not has_jackpot(self.paytable):
            plain = {"minimum": None, "limit": None, "capped": True}
            usual = {key: "usual" for key in plain if getattr(self, key) is plain[key]}
            changes = usual | changes
        return super().replace(**changes)


def paytables_of(wager: Wager | SideBet) -> list[Paytable]:
    """The tables that read a ranked hand, with a bonus last."""
    if isinstance(wager, SideBet):
        return [wager.paytable] if isinstance(wager.paytable, Paytable) else []
    pays = (*(pays_on(wager, result) for result in RESULTS), wager.bonus)
    return [table for table in pays if isinstance(table, Paytable)]


def has_jackpot(table: Paytable | HoleTable) -> bool:
    return any(isinstance(prize, Jackpot) for _, prize in table.lines)


def pays_on(wager: Wager, result: Result) -> Pays:
    pays: Pays = getattr(wager, f"on_{result}")
    return pays


def _side_bet_limits(
    name: str, minimum: Money | None, limit: Money | None, is_jackpot: bool
) -> dict[str, Decimal | None]:
    least = optional(f"{name}'s minimum", None if minimum == "usual" else minimum)
    most = optional(f"{name}'s limit", None if limit == "usual" else limit)
    _check_limits(name, least, most)
    if is_jackpot:  # the usual 1 gives way to a stated minimum of 5, or a stated limit of 0.50
        one = Decimal(1)
        if minimum == "usual":
            least = min(one, most or one)
        if limit == "usual":
            most = max(one, least or one)
    return {"minimum": least, "limit": most}


def _check_limits(name: str, least: Decimal | None, most: Decimal | None) -> None:
    if least is not None and most is not None and least > most:
        raise RulesError(f"{name}'s minimum, {least:f}, is above its limit, {most:f}")
