"""The record of a finished hand or round, for a regulator or for a dispute.

A table keeps its latest deal anyway, so a record is built from that, and only when it is asked for.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, ClassVar, Self, final

from pokerrules.cards.cards import Card
from pokerrules.cards.hand_rules import HandRule, misfit
from pokerrules.cards.ranks import HandRank
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import RulesError
from pokerrules.house import Round
from pokerrules.house.events import Payout
from pokerrules.house.round import RoundEvent
from pokerrules.play import wire
from pokerrules.play.card_sources import DEALER
from pokerrules.play.events import Acted
from pokerrules.play.migrations import VERSION
from pokerrules.play.money import total
from pokerrules.play.state import State, engine_of
from pokerrules.play.wire import Document, Wire
from pokerrules.poker import Hand
from pokerrules.poker.events import Posted
from pokerrules.poker.pots import copies_to_rank_with
from pokerrules.poker.snapshots import HandEvent
from pokerrules.tables.events import Amount


@final
class SeatRecord(Wire, frozen=True):
    """One player's part in a :class:`DealRecord`. Amounts are chips, or at a house table money.

    :ivar cards: what they held at the end, even if they folded. The record's events have any
        discards.
    :ivar hand: what those cards make with the board, in words; None if there are too few to make a
        hand.
    :ivar staked: all that they put in: stakes, blinds, antes and bets.
    :ivar returned: all that came back to them, which is ``staked`` plus ``net``.
    :ivar net: what they won, or lost if negative.
    :ivar payouts: in a house game, the lines of :meth:`.Round.settlement`. Poker's pots are in the
        events.
    """

    seat: int
    player: str
    cards: tuple[Card, ...]
    hand: str | None
    staked: Amount
    returned: Amount
    net: Amount
    payouts: tuple[Payout, ...]


@final
class DealRecord(Document, frozen=True, tag="deal-record"):
    """All that happened in one finished hand or round. A table's ``record`` gives it.

    It holds every hidden card, so keep it from players. Two records of one deal are equal.

    :ivar game: the game's name.
    :ivar fingerprint: the ``fingerprint`` of the rules in force, with the table's limits or the
        level's blinds.
    :ivar table: in a tournament, the table's number. Otherwise it is None.
    :ivar deal: which of its table's deals this was, from 1. A void deal has a number of its own.
    :ivar void_reason: why the deal was called off; None if it was played to its end.
    :ivar seats: the seats that were dealt in, clockwise.
    :ivar boards: each board, as far as it was dealt. Most games have one.
    :ivar dealer: in a house game, the dealer's cards.
    :ivar dealer_hand: what those make with the board, in words.
    :ivar meters: what each jackpot's meter showed as the round began.
    :ivar events: every card, stake, action and payout in order, as ``secret_events`` gives them.
    :ivar loose_cards: in a void live deal, the supplied cards of an unfinished group, which no
        event holds.
    """

    max_values: ClassVar[int] = 10_000_000  # a shared table's record has 100,000 seats

    game: str
    fingerprint: str
    table: int | None
    deal: int
    void_reason: str | None
    seats: tuple[SeatRecord, ...]
    boards: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card, ...]
    dealer_hand: str | None
    meters: dict[str, Decimal]
    events: tuple[HandEvent | RoundEvent, ...]
    loose_cards: tuple[Card, ...]

    def to_json(self) -> str:
        """The record as JSON, for :meth:`from_json`."""
        return wire.encode(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The record that :meth:`to_json` saved. It needs neither the table nor the game.

        :raises FormatError: if the text is malformed or too new, or its amounts do not add up.
        """
        with wire.restoring("record"):
            record = wire.decode(text, cls)
            for each in record.seats:
                if total([each.staked, each.net]) != each.returned:
                    raise RulesError(f"what seat {each.seat} staked, won and got back do not agree")
        return record

    def __repr__(self) -> str:
        # A log or a traceback prints this without being asked, so it names no card.
        return f"<DealRecord: {self.game}, deal {self.deal}{', void' * bool(self.void_reason)}>"


def record_of(
    state: State, players: Sequence[str | None], deal: int, table: int | None = None
) -> DealRecord:
    """The record of a finished hand or round, whose seats had these players."""
    assert isinstance(state, Hand | Round)
    is_poker = isinstance(state, Hand)
    events: Any = state.secret_events
    dealer = () if is_poker else engine_of(state).secrets.known[DEALER].hole
    named = [(seat, player) for seat, player in enumerate(players) if player is not None]
    return DealRecord(
        version=VERSION,
        game=state.game.name,
        fingerprint=state.game.fingerprint,
        table=table,
        deal=deal,
        void_reason=state.void_reason,
        seats=tuple(_seat_record(state, seat, player) for seat, player in named),
        boards=_boards(state),
        dealer=dealer,
        dealer_hand=hand_in_words(state, dealer) if dealer else None,
        meters=dict(state.meters) if isinstance(state, Round) else {},
        events=events,
        loose_cards=engine_of(state).loose_cards() if state.void_reason else (),
    )


def hand_in_words(state: Hand | Round, hole: Cards) -> str | None:
    """What these cards make in a deal, with its boards as they stand."""
    rules: Iterable[HandRule] = (
        copies_to_rank_with(state.game.hands) if isinstance(state, Hand) else [state.game.hand]
    )
    return in_words(
        rule.rank(hole, board)
        for board in _boards(state)
        for rule in rules
        if not misfit(rule, len(hole), len(board))
    )


def in_words(ranks: Iterable[HandRank | None]) -> str | None:
    """What a hand makes under each hand rule and on each board; None if it makes nothing."""
    return "; ".join(dict.fromkeys(_describe(rank) for rank in ranks if rank)) or None


@lru_cache(maxsize=2**13, typed=True)  # equal ranks of two rankings differ in their type
def _describe(rank: HandRank) -> str:
    """Every overview of a finished deal names its hands again."""
    return rank.describe()


def _boards(state: Hand | Round) -> tuple[Cards, ...]:
    return state.boards if isinstance(state, Hand) else (state.board,)


def _seat_record(state: Hand | Round, seat: int, player: str) -> SeatRecord:
    cards, net = state.view(seat).hole, state.payoffs[seat]
    words = hand_in_words(state, cards)
    if isinstance(state, Round):
        staked, lines = total(state.stakes[seat].values()), state.settlement(seat).values()
        return SeatRecord(seat, player, cards, words, staked, total([staked, net]), net, (*lines,))
    chips = sum(e.amount for e in state.events if isinstance(e, Posted | Acted) and e.seat == seat)
    return SeatRecord(seat, player, cards, words, chips, chips + net, net, ())
