"""The end of a house round: the cards are shown, and every seat is settled."""

from __future__ import annotations

from collections.abc import Mapping

from pokerrules.core.engine import Known, Secrets
from pokerrules.core.events import Shown
from pokerrules.core.ranks import HandRank
from pokerrules.core.source import DEALER, EXTRA
from pokerrules.house.dealing import holes_held
from pokerrules.house.events import DealerShown, DrawsShown, ExtraDealt, Settled
from pokerrules.house.felt import capped_lines, dealer_size, draw_size
from pokerrules.house.jackpots import Hit, Jackpot, divide_meter
from pokerrules.house.public import PublicRound
from pokerrules.house.readings import qualifying_rank, rank_hand, read, reading_of
from pokerrules.house.settlement import CAP, Outcome, cards_count_after_fold, payouts, rule, settle
from pokerrules.house.wagers import Result, SideBet


def show_down(public: PublicRound, secrets: Secrets) -> None:
    game, log, known = public.game, public.log, secrets.known
    wanted = [bet.extra_cards for seat in public.seats for bet in _side_bets(public, seat)]
    # The source may be waiting for these, so nothing changes before they are taken.
    if extra := secrets.source.take(EXTRA, 0, max(wanted, default=0)):
        public.extra = extra
        log.append(ExtraDealt(len(log) + 1, extra))
    dealer = None
    if dealer_size(game):
        public.dealer = known[DEALER].hole
        dealer = rank_hand(game.hand, public.dealer, public.board)
        log.append(
            DealerShown(len(log) + 1, public.dealer, dealer, dealer >= qualifying_rank(game))
        )
    outcomes = {seat: _outcome(public, seat, known[seat], dealer) for seat in public.seats}
    meters = _divide_meters(public, outcomes)
    payoffs = [public.money(0)] * public.table_size()
    for seat, outcome in outcomes.items():
        stakes = public.on_the_felt(seat)
        if outcome.result != "fold" or cards_count_after_fold(game, stakes):
            _show(public, seat, known[seat])
        lines, net = payouts(game, stakes, outcome, meters[seat])
        payoffs[seat] = public.money(net)
        log.append(Settled(len(log) + 1, seat, lines, payoffs[seat]))
    public.payoffs = tuple(payoffs)


def _side_bets(public: PublicRound, seat: int) -> list[SideBet]:
    return [bet for bet in public.game.side_bets if bet.name in public.stakes[seat]]


def _outcome(public: PublicRound, seat: int, known: Known, dealer: HandRank | None) -> Outcome:
    game, holes = public.game, holes_held(known.events)
    rank = rank_hand(game.hand, known.hole, public.board)
    result: Result = (
        "win" if dealer is None or rank > dealer else "loss" if rank < dealer else "tie"
    )
    side_ranks = {}
    for bet in _side_bets(public, seat):
        hole = holes[: reading_of(game, bet).draws + 1][-1]  # a seat that folds draws no more
        side_ranks[bet.name] = read(game, bet, hole, public.dealer, public.board, public.extra)
    qualifies = dealer is None or dealer >= qualifying_rank(game)
    return Outcome("fold" if public.positions[seat].folded else result, qualifies, rank, side_ranks)


def _show(public: PublicRound, seat: int, known: Known) -> None:
    game, log = public.game, public.log
    if draw_size(game):
        earlier = holes_held(known.events)[:-1]
        readings = (reading_of(game, bet) for bet in _side_bets(public, seat))
        if any(each.whose != "dealer" and each.draws < len(earlier) for each in readings):
            log.append(DrawsShown(len(log) + 1, seat, tuple(earlier)))
    # In the order of dealing, the cards would tell which of them were drawn.
    cards = tuple(sorted(known.hole)) if draw_size(game) else known.hole
    log.append(Shown(len(log) + 1, seat, cards, rank_hand(game.hand, cards, public.board)))


def _divide_meters(
    public: PublicRound, outcomes: Mapping[int, Outcome]
) -> dict[int, dict[str, int]]:
    """The meters that each seat's jackpots are shares of. It records what each meter pays."""
    meters: dict[int, dict[str, int]] = {seat: {} for seat in outcomes}
    hits = {}
    for name, meter in public.meters.items():
        winners = {
            seat: prize
            for seat, outcome in outcomes.items()
            if name in outcome.side_ranks
            and isinstance(prize := rule(public.game, name, outcome).odds, Jackpot)
        }
        bases = divide_meter(meter, winners)
        for seat, base in bases.items():
            meters[seat][name] = base
        if winners:
            hits[name] = winners
    for name, winners in hits.items():
        prizes = sum(int(meters[seat][name] * won.share) for seat, won in winners.items())
        withheld = sum(_cut_by_cap(public, s, outcomes[s], meters[s], name) for s in winners)
        is_whole = not withheld and sum(won.share for won in winners.values()) >= 1
        public.jackpots += (Hit(name, prizes - withheld, is_whole),)
    return meters


def _cut_by_cap(
    public: PublicRound, seat: int, outcome: Outcome, meters: Mapping[str, int], name: str
) -> int:
    """What the cap takes from one of a seat's wins. They share the cut in proportion."""
    nets = settle(public.game, public.on_the_felt(seat), outcome, meters)
    wins = {line: nets[line] for line in capped_lines(public.game) if nets.get(line, 0) > 0}
    return -nets.get(CAP, 0) * wins[name] // sum(wins.values()) if name in wins else 0
