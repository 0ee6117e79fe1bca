"""One round whose cards every player shares, as a live studio deals it.

An ordinary engine deals the cards to one seat that stakes nothing and never chooses, and is held on
each street until the table closes it. Beside it, each player has only their stakes and their
choices so far. Players who staked and chose alike are settled once, by ``settlement.py``.

A player's view is that of a round of their own, which is played from the same cards on demand.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from msgspec import structs

from pokerrules.errors import IllegalAction, RulesError, quoted
from pokerrules.house.betting import Position, after, check_no_forced_bet, opening, with_bets
from pokerrules.house.engine import Choices, PublicRound, RoundEngine
from pokerrules.house.events import Payout, Settled
from pokerrules.house.game import HouseGame, staked_on, up_front
from pokerrules.house.prizes import Jackpot
from pokerrules.house.round import Round, RoundView
from pokerrules.house.settlement import (
    Hit,
    Outcome,
    payout,
    refunds,
    ruling_on,
    settle,
    share_meters,
)
from pokerrules.play.actions import CHECK, FOLD, Action, LegalActions, as_action, without_cards
from pokerrules.play.engine import events_with
from pokerrules.play.events import Event

# A player's units on each wager of `up_front`, the Ante first. Equal tuples are counted together.
Stakes: TypeAlias = tuple[int, ...]
MAX_KEPT = 16_384  # answers in a cache that players with equal stakes share; about 10 MB
NO_CHOICES = Choices((), ())


@dataclass(frozen=True, eq=False)
class Line:
    """A line of play. All the players who have made these choices share the one object."""

    position: Position
    choices: tuple[tuple[int, Action], ...] = ()  # each with the number of its street


class SharedRound:
    """:param engine: deals the cards. It must have begun from :func:`unstaked_round`."""

    def __init__(
        self, engine: RoundEngine, stakes: dict[str, Stakes], meters: Mapping[str, int]
    ) -> None:
        self.engine, self.public, self.game = engine, engine.public, engine.public.game
        self.stakes = stakes
        self.meters = meters  # as the round began
        self.lines = dict.fromkeys(stakes, Line(opening(self.game)))
        self.closed = 0  # how many streets have been closed
        self._divided = dict(meters)  # the meters that each winner's percentage applies to
        self._menus: dict[int, Choices] = {}
        self._next_lines: dict[tuple[Line, Action], Line] = {}
        self._nets: dict[Line, dict[Stakes, dict[str, int]]] = {}  # once the round is paid
        self._payouts: dict[tuple[str, int, int, bool], Payout] = {}

    @property
    def is_over(self) -> bool:
        return self.public.payoffs is not None

    @property
    def open_street(self) -> int | None:
        """The street on which players may choose; None while a card is wanted, or at the end."""
        public = self.public
        return public.street if public.street == public.held_at and public.payoffs is None else None

    def events(self) -> tuple[Event, ...]:
        """What everybody sees, which includes the shared hole."""
        events = events_with(self.public.log, self.engine.secrets.known[:1])
        return tuple(event for event in events if type(event) is not Settled)

    def choices(self, player: str) -> Choices:
        street, line = self.open_street, self._line_of(player)
        if street is None or line.position.street != street:
            return NO_CHOICES
        return self._menu(street)._replace(ante=self.stakes[player][0])

    def act(self, player: str, action: Action | str) -> None:
        street, line = self.open_street, self._line_of(player)
        choice = as_action(action)
        if street is None:
            reason = f"cannot {without_cards(choice)}: no street is open"
            raise IllegalAction(reason, LegalActions(NO_CHOICES), code="nobody-to-act")
        if line.position.street != street:
            reason = f"{quoted(player)} has no choice left to make on this street"
            raise IllegalAction(reason, LegalActions(NO_CHOICES), code="not-your-turn")
        following = self._next_lines.get((line, choice))
        if following is None:
            following = self._follow(line, self.choices(player).resolve(choice))
        self.lines[player] = following

    def close_street(self) -> None:
        """Whoever has not chosen checks or folds, and the deal goes on."""
        if (street := self.open_street) is None:
            raise IllegalAction("no street is open", code="nobody-to-act")
        passive = CHECK if CHECK in self._menu(street).allowed else FOLD
        undecided = {line for line in set(self.lines.values()) if line.position.street == street}
        moved = {line: self._follow(line, passive) for line in undecided}
        self.lines = {player: moved.get(line, line) for player, line in self.lines.items()}
        self.closed += 1
        self.public.held_at = _next_choice(self.game, street + 1)
        self.engine.advance()

    def pay(self) -> tuple[int, PublicRound]:
        """Settles a round that was dealt to its end, once.

        Returns the players' net in all, and the round as a meter reads it: one seat that has every
        stake on a jackpot, and the jackpots that were won.
        """
        whole = self.public.copy()
        whole.jackpots = self._divide_meters()
        game, net, fed = self.game, 0, dict.fromkeys(self.meters, 0)
        crowds: defaultdict[Line, list[Stakes]] = defaultdict(list)
        for stakes, line in zip(self.stakes.values(), self.lines.values(), strict=True):
            crowds[line].append(stakes)
        for line, crowd in crowds.items():
            outcome, nets = self._outcome(line), self._nets.setdefault(line, {})
            rulings = {name: ruling_on(game, name, outcome) for name in staked_on(game)}
            for stakes, count in Counter(crowd).items():
                bet = self._bet(stakes, line)
                nets[stakes] = settle(game, bet, outcome, self._divided, rulings)
                net += count * sum(nets[stakes].values())
                for name in fed:
                    fed[name] += count * bet.get(name, 0)
        whole.stakes = (fed,)
        return net, whole

    def settlement(self, player: str) -> tuple[Payout, ...]:
        line = self._line_of(player)
        if not self.is_over:
            raise RulesError("the round is not over, so nothing is paid", code="still-in-play")
        bet = self._bet(stakes := self.stakes[player], line)
        if self.public.void_reason is not None:
            return refunds(self.game, bet)
        lines, folded = [], line.position.folded
        for name, net in self._nets[line][stakes].items():
            key = name, bet.get(name, 0), net, folded
            if (paid := self._payouts.get(key)) is None:
                paid = payout(self.game, name, bet.get(name, 0), net, self._outcome(line))
                if len(self._payouts) < MAX_KEPT:
                    self._payouts[key] = paid
            lines.append(paid)
        return tuple(lines)

    def own_round(self, player: str) -> Round:
        """The round as if this player were alone in it. It goes no further than the shared one."""
        line, shared, secrets = self._line_of(player), self.public, self.engine.secrets
        stakes = by_wager(self.game, self.stakes[player])
        public = PublicRound.staked(self.game, (stakes,), (None,), self._divided)
        if not self.is_over or shared.void_reason is not None:
            public.held_at = shared.street
        engine = RoundEngine.begin(public, secrets.source.piles, secrets.stock)  # type: ignore[arg-type]
        engine.replay(choice for _, choice in line.choices)
        if shared.void_reason is not None:
            engine.void(shared.void_reason)
        public.meters, public.wants = self.meters, shared.wants
        return Round(engine)

    def view(self, player: str | None, since: int) -> RoundView:
        if player in self.stakes:
            return self.own_round(player).view(0, since=since)
        public = self.public.copy()
        public.log = [event for event in public.log if type(event) is not Settled]
        public.stakes, public.meters = ({},), self.meters
        return RoundView(public, None, self.engine.secrets.known[0], since)

    def _line_of(self, player: str) -> Line:
        try:
            return self.lines[player]
        except KeyError:
            raise RulesError(f"{quoted(player)} is not in this round", code="not-seated") from None

    def _menu(self, street: int) -> Choices:
        """All who choose on a street have the same cards and no bankroll, so one menu serves."""
        if street not in self._menus:
            public = self.public.copy()
            public.positions[0] = Position(street, 0, 0)
            menu = public.choices(0, self.engine.secrets.known[0].hole)
            assert isinstance(menu, Choices)
            self._menus[street] = menu
        return self._menus[street]

    def _follow(self, line: Line, choice: Action) -> Line:
        if (line, choice) not in self._next_lines:
            choices = (*line.choices, (line.position.street, choice))
            self._next_lines[line, choice] = Line(after(self.game, line.position, choice), choices)
        return self._next_lines[line, choice]

    def _bet(self, stakes: Stakes, line: Line) -> Mapping[str, int]:
        return with_bets(self.game, by_wager(self.game, stakes), line.position.play)

    def _outcome(self, line: Line) -> Outcome:
        outcome = self.engine.secrets.outcomes[0]
        return structs.replace(outcome, result="fold") if line.position.folded else outcome

    def _divide_meters(self) -> tuple[Hit, ...]:
        """The winners of a meter all hold the same cards, so they all get the same part of it."""
        game = self.game
        staying_in = self.engine.secrets.outcomes[0]
        won = {
            name: meter
            for name, meter in self.meters.items()
            if isinstance(ruling_on(game, name, staying_in).odds, Jackpot)
        }
        if not won:
            return ()
        stakes, outcomes = {}, {}
        for seat, (player, line) in enumerate(self.lines.items()):
            stakes[seat] = own = self._bet(self.stakes[player], line)
            ranks = {name: rank for name, rank in staying_in.side_ranks.items() if name in own}
            outcomes[seat] = structs.replace(self._outcome(line), side_ranks=ranks)
        shares, hits = share_meters(game, won, stakes, outcomes)
        for share in shares.values():
            self._divided |= share
        return hits


def in_a_row(game: HouseGame, stakes: Mapping[str, int]) -> Stakes:
    return tuple([stakes.get(name, 0) for name in up_front(game)])


def by_wager(game: HouseGame, stakes: Stakes) -> dict[str, int]:
    return {name: stakes[place] for place, name in enumerate(up_front(game)) if stakes[place]}


def unstaked_round(game: HouseGame) -> PublicRound:
    """The start of a shared round's cards. With 0 on each side bet, it deals what any reads."""
    public = PublicRound.staked(game, (dict.fromkeys(up_front(game), 0),), (None,), {})
    public.log.clear()
    public.positions[0] = Position(len(game.streets), 0, 0)
    public.held_at = _next_choice(game, 0)
    return public


def check_can_be_shared(game: HouseGame) -> None:
    for street in game.streets:
        if street.draw:
            raise RulesError(
                f"{game.name} cannot share one hand, since players who draw differently on "
                f"{street.name} would hold different cards; use a HouseTable"
            )
    check_no_forced_bet(game, "use a HouseTable with bankrolls")


def _next_choice(game: HouseGame, start: int) -> int | None:
    """The first street from this one that offers a choice."""
    return next((n for n in range(start, len(game.streets)) if game.streets[n].choices), None)
