"""The exact house edge of any house game.

:func:`analyze` has the solver count the deals that end in each way, and adds those counts up into
a :class:`.Report`. A side bet that no choice can affect is counted and priced by itself.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, gcd, inf, lcm
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec import structs

from pokerrules._native.threads import Progress
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.pricing.report import PayLine, Report, ReturnRow, WagerReport
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.count import HandCounter
from pokerrules.analysis.solver.plan import Counted, SettledRound, Solved
from pokerrules.analysis.solver.solve import solve
from pokerrules.analysis.solver.stakes import (
    StakedGame,
    ante_limit,
    assumed_stake,
    exact_step,
    in_money,
    needs_a_solve,
    side_bets_apart,
    stake_game,
    stakes_near,
    unrounded_step,
)
from pokerrules.analysis.solver.strategies import Rule, Strategy, Ties, read_strategy
from pokerrules.cards.hand_rules import hand_order
from pokerrules.cards.hands import rank_in
from pokerrules.cards.rankings import category_runs, ranked_hand
from pokerrules.cards.ranks import Category
from pokerrules.checks import already_accepted, check_progress, count_threads, instance
from pokerrules.errors import LimitError
from pokerrules.house.game import (
    CAP,
    HouseGame,
    cap_in_units,
    capped_lines,
    dealer_size,
    finished_hand,
    goes_by_rank,
    meter_names,
    reading_of,
    staked_on,
    tables_of,
)
from pokerrules.house.prizes import Jackpot
from pokerrules.house.settlement import (
    Outcome,
    Ruling,
    cards_count_after_fold,
    explain,
    net_win,
    ruling_on,
)
from pokerrules.house.wagers import RESULTS, Result, SideBet, Wager
from pokerrules.play.money import Money, to_money

if TYPE_CHECKING:  # it loads NumPy, which best play does not need
    from pokerrules.analysis.solver.decisions import Player

_Net: TypeAlias = int | Fraction  # in units; a share of the cap's cost need not be whole
_Settlements: TypeAlias = Counter[tuple[Ruling, _Net]]  # deals, by a wager's ruling and net

_CAUSES = ("cards", "win", "unqualified", "tie", "loss", "fold")


def analyze(
    game: HouseGame,
    *,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    strategy: Mapping[str, Rule] | None = None,
    ties: Ties = "smaller",
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Solves a house game exactly, for one seat that can afford any bet.

    The seat plays its best, unless ``strategy`` says otherwise. Best play has the highest expected
    net on all the stakes together. If two choices are worth exactly the same, it takes the smaller
    bet or discard, and checks rather than folds.

    :param stakes: as for :meth:`.HouseGame.deal`. By default, no side bet, and the least Ante at
        which no payout is rounded, from its minimum or else from 1.
    :param meters: as for :meth:`.HouseGame.deal`. A jackpot that is not staked may go without
        one, and is then left out of the report.
    :param strategy: a rule for some streets, by their names. The others are played best, given
        these. A rule is a choice, such as ``"bet 4x"``; or a mapping from choices to ranges of
        holes; or a function that takes :class:`.Spots` and returns a place in ``spots.choices``
        for each. See :doc:`/guides/strategies`.
    :param ties: ``"larger"`` makes best play take the larger of two bets that are worth the same.
    :param threads: None for every core. The answer is the same for any number.
    :param progress: called as ``progress(done, total)`` on the calling thread.
    :raises RulesError: if the game refuses the stakes, or a rule picks a choice not on offer.
    :raises LimitError: if it is too large to solve, or has payouts beyond 63 bits.
    """
    instance("the game", game, HouseGame)
    workers = count_threads(threads)
    check_progress(progress)
    checked_strategy = read_strategy(game, strategy, ties)
    staked = stake_game(game, stakes, meters)
    report = report_on(staked, checked_strategy, workers, progress)
    if stakes is None:
        return replace(report, notes=(_default_stake_note(staked), *report.notes))
    return report


def report_on(
    staked: StakedGame,
    strategy: Strategy,
    workers: int,
    progress: Progress | None,
    player: Player | None = None,
    too_large: frozenset[str] = frozenset(),
) -> Report:
    """What :func:`analyze` does once it has read its arguments.

    :param player: it goes to the solver.
    :param too_large: unstaked side bets to leave unpriced.
    """
    game = staked.game
    # The side bets that are priced apart need only a count of their hands. The solver counts those
    # that it must or that it counts sooner, and each of the others has a counter of its own.
    unpriced = set(meter_names(game)) - set(staked.meters) | too_large
    apart = [bet for bet in side_bets_apart(staked) if bet.name not in unpriced]
    by_solver = [bet for bet in apart if needs_a_solve(game, bet) or _is_slow_alone(game, bet)]
    counters = {bet.name: HandCounter(game, bet) for bet in apart if bet not in by_solver}
    steps = phases(progress, 1 + sum(counter.is_slow for counter in counters.values()))

    to_solve = _with_zero_stakes(staked.without(apart), by_solver)
    try:
        solved = solve(to_solve, strategy, workers, next(steps), player)
    except LimitError:  # a bet that is not even staked must not cost the user the report
        names = {
            bet.name for bet in by_solver if not goes_by_rank(game, bet)
        } - staked.stakes.keys()
        if not names:
            raise
        return report_on(staked, strategy, workers, progress, player, frozenset(names))

    hands = {bet.name: _hands_read(bet, solved.counted) for bet in by_solver}
    for name, counter in counters.items():
        hands[name] = counter.count(workers, next(steps) if counter.is_slow else None)
    alone = {bet.name: report_alone(staked, bet, hands[bet.name]) for bet in apart}
    notes = tuple(_side_bet_notes(staked, apart, too_large))
    given = tuple(game.streets[each].name for each in sorted(strategy.given))
    return _game_report(staked, solved, alone, notes, given)


def report_at_limit(
    report: Report,
    strategy: Mapping[str, Rule],
    ties: Ties,
    threads: int | None,
    progress: Progress | None,
) -> Report | None:
    """The main wagers at their limits, unless there is no limit or the report holds for it."""
    game = report.game
    if (limit := ante_limit(game)) is None:
        return None
    stakes = in_money(game, stakes_near(game, limit))
    if report.largest_stake == stakes[game.wagers[0].name]:
        return None
    with already_accepted():
        plain = game.replace(side_bets=())
    try:
        return analyze(
            plain, stakes=stakes, strategy=strategy, ties=ties, threads=threads, progress=progress
        )
    except LimitError:  # a limit too vast to solve must not cost the user the report
        return None


def report_alone(staked: StakedGame, bet: SideBet, hands: Mapping[int, int]) -> WagerReport:
    """Prices a side bet by itself, from the number of deals that give each of its bands."""
    game, scale = staked.game, 1
    stake, meter = staked.stakes.get(bet.name), staked.meters.get(bet.name, 0)
    if stake is None:
        # The stake and the meter are scaled up together, until no payout is rounded.
        prizes = (prize for _, prize in tables_of(game, bet)[0].lines)
        shares = (prize.share.denominator for prize in prizes if isinstance(prize, Jackpot))
        stake, scale = assumed_stake(game, bet), lcm(exact_step(bet), *shares)
    settlements: _Settlements = Counter()
    for rank, count in hands.items():
        ruling = ruling_on(game, bet.name, Outcome("win", True, 1, {bet.name: rank}))
        settlements[ruling, net_win(stake * scale, ruling.odds, game.rounding, meter * scale)] += (
            count
        )
    report = _wager_report(settlements, sum(hands.values()), stake * scale)
    return _with_break_even(game, report, stake)


def _is_slow_alone(game: HouseGame, bet: SideBet) -> bool:
    """Whether the bet reads an Omaha-style hand: slow to rank, but ranked by the solve anyway."""
    is_omaha = game.hand.from_hole is not None and reading_of(game, bet) == finished_hand(game)
    return is_omaha and goes_by_rank(game, bet)


def _with_zero_stakes(staked: StakedGame, bets: list[SideBet]) -> StakedGame:
    """Adds these side bets at a stake of 0, which changes no choice, to have their hands counted.

    They are counted even after a fold.
    """
    game, stakes, meters = staked
    if not all(bet.survives_fold for bet in bets):
        with already_accepted():
            changed = [b.replace(survives_fold=True) if b in bets else b for b in game.side_bets]
            game = game.replace(side_bets=changed)
    return StakedGame(game, {**stakes, **{bet.name: 0 for bet in bets}}, meters)


def _hands_read(bet: SideBet, counted: Counted) -> Mapping[int, int]:
    hands: Counter[int] = Counter()
    for settled, count in counted:
        hands[settled.outcome.side_ranks[bet.name]] += count
    return hands


def _default_stake_note(staked: StakedGame) -> str:
    game = staked.game
    return (
        f"No stakes were given, so {game.wagers[0].name} is {to_money(staked.ante, game.unit):f}, "
        "at which no payout is rounded."
    )


def _side_bet_notes(
    staked: StakedGame, apart: list[SideBet], too_large: Collection[str]
) -> Iterator[str]:
    game, stakes, meters = staked
    for bet in game.side_bets:
        draws = reading_of(game, bet).draws
        if bet.name in meter_names(game) and bet.name not in meters:
            yield f"The side bet {bet.name} is not priced, since its jackpot was given no meter."
        elif bet.name in too_large:
            yield f"The side bet {bet.name} is not priced: the game is too large to solve with it."
        elif bet not in apart:
            yield (
                f"{'A draw' if draws else 'A fold or the cap'} can touch the side bet {bet.name}, "
                "so it is solved jointly with the main wagers."
            )
        elif bet.name not in stakes:
            yield (
                f"The side bet {bet.name} is not staked, so it is priced by itself, "
                "as if never forfeited, rounded or capped."
            )
            if draws:
                yield "It reads the hands that best play draws to without it."
            if bet.name in meter_names(game):
                yield f"Its stake is taken to be {to_money(assumed_stake(game, bet), game.unit):f}."


def _game_report(
    staked: StakedGame,
    solved: Solved,
    alone: Mapping[str, WagerReport],
    notes: tuple[str, ...],
    given: tuple[str, ...],
) -> Report:
    """The whole report.

    ``alone`` has the side bets that were priced by themselves, and ``given`` names the streets that
    were played by the caller's strategy.
    """
    (game, stakes, meters), (counted, preflop, _) = staked, solved
    deals, ante = sum(count for _, count in counted), staked.ante
    main = _main_wagers(game)
    nets = ((_net_after_cap(game, settled, main), count) for settled, count in counted)
    mean, variance, hits = _figures(nets, deals, ante)
    side_bets = {
        bet.name: alone.get(bet.name)
        or _with_break_even(
            game,
            _wager_report(_settlements(game, bet.name, counted), deals, stakes[bet.name]),
            stakes[bet.name],
        )
        for bet in game.side_bets
        if bet.name in alone or bet.name in stakes
    }
    side_loss = sum(bet.house_edge * stakes.get(name, 0) for name, bet in side_bets.items())
    up_front = Fraction(sum(stakes[wager.name] for wager in game.wagers), ante)
    return Report(
        game=game,
        stakes=FrozenMap(in_money(game, stakes)),
        meters=FrozenMap(in_money(game, meters)),
        largest_stake=_largest_stake(staked, counted, alone),
        deals=deals,
        ev=(mean * ante - side_loss) * Fraction(game.unit),
        house_edge=-mean,
        average_stake=up_front + Fraction(sum(settled.play * n for settled, n in counted), deals),
        variance=variance,
        hit_frequency=hits + Fraction(_paid_stakes_back(game, counted, main), deals),
        fold_frequency=Fraction(
            sum(n for settled, n in counted if settled.outcome.result == "fold"), deals
        ),
        wagers=FrozenMap(
            (name, _wager_report(_settlements(game, name, counted), deals, ante)) for name in main
        ),
        cap_cost=Fraction(
            sum(_cap_share(game, settled, main) * n for settled, n in counted), deals * ante
        ),
        side_bets=FrozenMap(side_bets),
        return_table=_return_table(game, counted, deals, ante),
        preflop=FrozenMap(preflop),
        notes=notes,
        given=given,
    )


def _largest_stake(
    staked: StakedGame, counted: Counted, alone: Mapping[str, WagerReport]
) -> Decimal | None:
    """The Ante up to which the main wagers can grow together without changing their edge.

    Only the rounds that this play reaches matter. If the cap cuts no win among them, it can only
    make other ways of playing worse.
    """
    game, stakes, _ = staked
    step, main = unrounded_step(game), [stakes[wager.name] for wager in game.wagers]
    side_bets = [bet for bet in game.side_bets if bet.name in stakes]
    if any(stake % step for stake in main) or any(bet.name not in alone for bet in side_bets):
        return to_money(staked.ante, game.unit)
    factors = [
        Fraction(wager.limit) / Fraction(game.unit) / stakes[wager.name]
        for wager in game.wagers
        if wager.limit
    ]
    if (room := cap_in_units(game)) is not None:
        for bet in side_bets:
            odds = (line.odds for line in alone[bet.name].lines if isinstance(line.odds, Fraction))
            room -= ceil(max(odds, default=Fraction(0)) * stakes[bet.name]) if bet.capped else 0
        wins = (
            sum(max(won, 0) for won in settled.nets.values()) for settled, count in counted if count
        )
        if most := max(wins):
            factors.append(Fraction(room, most))
    if not factors:
        return None
    parts = gcd(*main) // step  # the stakes grow by one such part of themselves at a time
    return to_money(staked.ante // parts * floor(parts * max(min(factors), Fraction(1))), game.unit)


def _with_break_even(game: HouseGame, report: WagerReport, stake: int) -> WagerReport:
    meters_won = sum(line.probability * (line.jackpot or 0) for line in report.lines)
    if not meters_won:
        return report
    # A jackpot does not return the stake.
    lost = sum(line.probability if line.jackpot else -line.contribution for line in report.lines)
    meter = max(lost, Fraction(0)) / meters_won * stake * Fraction(game.unit)
    return replace(report, break_even=meter)


def _figures(nets: Iterable[tuple[_Net, int]], deals: int, stake: int) -> tuple[Fraction, ...]:
    """The mean, variance and hit frequency of these nets, per ``stake``. Other deals net 0."""
    counts: Counter[_Net] = Counter()
    for won, count in nets:
        counts[won] += count
    mean = Fraction(sum(net * count for net, count in counts.items()), deals * stake)
    squares = Fraction(sum(net**2 * count for net, count in counts.items()), deals * stake**2)
    return mean, squares - mean**2, Fraction(sum(n for net, n in counts.items() if net > 0), deals)


def _paid_stakes_back(game: HouseGame, counted: Counted, names: Collection[str]) -> int:
    """The deals in which these wagers net nothing together, and one of them pays 1 for 1."""
    return sum(
        count
        for settled, count in counted
        if not _net_after_cap(game, settled, names)
        and any(
            ruling_on(game, n, settled.outcome).pays_stake_back for n in names if n in settled.nets
        )
    )


def _cap_share(game: HouseGame, settled: SettledRound, names: Iterable[str]) -> _Net:
    """What the cap takes from these wagers. Winning wagers pay it in proportion to their wins."""
    nets = settled.nets
    if CAP not in nets:
        return 0
    wins = {name: nets[name] for name in capped_lines(game) if nets.get(name, 0) > 0}
    return Fraction(-nets[CAP] * sum(wins.get(name, 0) for name in names), sum(wins.values()))


def _main_wagers(game: HouseGame) -> dict[str, Wager]:
    """Each line of the main wagers, bonuses included, and the wager whose stake it pays on."""
    return {name: wager for name, wager in staked_on(game).items() if isinstance(wager, Wager)}


def _net_after_cap(game: HouseGame, settled: SettledRound, names: Collection[str]) -> _Net:
    """What these wagers win together, less their share of the cap's cost."""
    return sum(settled.nets.get(name, 0) for name in names) - _cap_share(game, settled, names)


def _settlements(game: HouseGame, name: str, counted: Counted) -> _Settlements:
    """How many deals settle a wager in each way.

    A side bet's nets are after the cap. A main wager's are before it, since the report gives what
    the cap takes from the main wagers as a figure of its own.
    """
    settlements: _Settlements = Counter()
    wager = staked_on(game)[name]
    for settled, count in counted:
        if wager.name in settled.nets:
            won: _Net = settled.nets.get(name, 0)
            if isinstance(wager, SideBet):
                won = _net_after_cap(game, settled, [name])
            settlements[ruling_on(game, name, settled.outcome), won] += count
    return settlements


def _wager_report(settlements: _Settlements, deals: int, stake: int) -> WagerReport:
    counts: Counter[Ruling] = Counter()
    won: dict[Ruling, _Net] = defaultdict(int)
    for (ruling, each), count in (+settlements).items():
        counts[ruling] += count
        won[ruling] += each * count
    nets = ((net, count) for (_, net), count in settlements.items())
    mean, variance, hits = _figures(nets, deals, stake)
    hits += Fraction(sum(n for ruling, n in counts.items() if ruling.pays_stake_back), deals)
    lines = (
        _pay_line(ruling, Fraction(counts[ruling], deals), Fraction(won[ruling], deals * stake))
        for ruling in sorted(counts, key=_line_order)
    )
    return WagerReport(house_edge=-mean, hit_frequency=hits, variance=variance, lines=tuple(lines))


def _pay_line(ruling: Ruling, probability: Fraction, contribution: Fraction) -> PayLine:
    prize = ruling.odds
    return PayLine(
        cause=ruling.cause,
        hand=ruling.line,
        odds=contribution / probability if isinstance(prize, Jackpot) else prize,
        reason=explain(ruling),
        probability=probability,
        contribution=contribution,
        jackpot=prize.share if isinstance(prize, Jackpot) else None,
        pays=ruling.pays,
    )


def _line_order(ruling: Ruling) -> tuple[int, int]:
    hands = [] if ruling.table is None else [hand for hand, _ in ruling.table.lines]
    return _CAUSES.index(ruling.cause), [*hands, None].index(ruling.line)


class _NamedHand(NamedTuple):
    category: Category
    name: str
    place: float  # of its line in the paytable, which orders the hands of one category


class _Row(NamedTuple):
    hand: _NamedHand | None
    qualifies: bool | None
    net: _Net


def _return_table(
    game: HouseGame, counted: Counted, deals: int, ante: int
) -> tuple[ReturnRow, ...]:
    grades = sorted({settled.outcome.rank for settled, _ in counted}, key=rank_in, reverse=True)
    hands = {grade: _hand_named(game, grade) for grade in grades}
    # Rows go by the run of their category, since an order= may split a category in two.
    runs = [*category_runs(hand_order(game.hand))]
    run_of = {hand: bisect(runs, rank_in(grade)) for grade, hand in hands.items()}
    main, has_dealer = _main_wagers(game), bool(dealer_size(game))
    groups: dict[tuple[int, Result], Counter[_Row]] = defaultdict(Counter)
    for settled, count in counted:
        result, qualifies, rank, _ = structs.astuple(settled.outcome)
        row = _Row(
            hands[rank], qualifies if has_dealer else None, _net_after_cap(game, settled, main)
        )
        if result == "fold":
            # After a fold the solver finds the final hand only if some wager is paid on it.
            read = cards_count_after_fold(game, [main[n].name for n in main if n in settled.nets])
            row = _Row(row.hand if read else None, None, row.net)
        groups[settled.play, result][row] += count
    table = []
    for (play, result), rows in groups.items():
        nets = {row.net for row in rows}
        if result in ("tie", "fold") and len(nets) == 1:
            rows = Counter({_Row(None, None, nets.pop()): rows.total()})
        for (hand, dealer_qualifies, won), count in rows.items():
            place = (-run_of[hand], hand.place) if hand else (0, 0)
            order = result == "fold", -play, place, RESULTS.index(result)
            entry = ReturnRow(
                play=play,
                result=result if has_dealer or result == "fold" else _result_of(won),
                category=hand.category if hand else None,
                hand=hand.name if hand else "any",
                qualifies=dealer_qualifies,
                deals=count,
                probability=Fraction(count, deals),
                net=Fraction(won, ante),
            )
            table.append(((*order, not dealer_qualifies, -won), entry))
    return tuple(entry for _, entry in sorted(table, key=lambda pair: pair[0]))


def _result_of(won: _Net) -> Result:
    return "win" if won > 0 else "loss" if won < 0 else "tie"


def _hand_named(game: HouseGame, grade: int) -> _NamedHand:
    """A hand's category, and the narrowest of the main wagers' lines that pays it.

    A plain line that begins in a lower category does not name the hand, so its category does.
    """
    order, found = hand_order(game.hand), dict[tuple[bool, int], _NamedHand]()
    category = ranked_hand(order, rank_in(grade)).category
    for wager in _main_wagers(game).values():
        for table in tables_of(game, wager):
            if (name := table.met(grade)[0]) is not None:
                place = [line for line, _ in table.lines].index(name)
                is_exact, lowest = name not in table.plain, table.sets[place].lowest
                if is_exact or ranked_hand(order, lowest).category is category:
                    found.setdefault((is_exact, lowest), _NamedHand(category, name, place))
    return found[max(found)] if found else _NamedHand(category, str(category), inf)
