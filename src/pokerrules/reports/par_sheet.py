"""The PAR sheet (probability accounting report): a house game's figures as one page of HTML.

This module works out what the page shows, and ``templates/`` lays it out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from itertools import count
from math import ceil, comb, floor, lcm, log10, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

import pokerrules
from pokerrules._native.sharing import sharing_counts
from pokerrules.analysis.pricing.advice import BestPlay
from pokerrules.analysis.pricing.edge import analyze
from pokerrules.analysis.pricing.long_run import Nets, chance_ahead, totals_exceeded
from pokerrules.analysis.pricing.report import (
    LineCount,
    PayLine,
    Report,
    WagerReport,
    exact_text,
)
from pokerrules.analysis.pricing.risk import largest_liabilities
from pokerrules.analysis.pricing.strategy_card import StrategyCard, best_report, strategy_card
from pokerrules.analysis.progress import phases
from pokerrules.analysis.simulation import MAX_ROUNDS, Simulation, simulate
from pokerrules.analysis.solver.stakes import (
    StakedGame,
    ante_limit,
    cap_may_bite,
    in_money,
    in_units,
    needs_a_solve,
    stakes_near,
    unrounded_step,
)
from pokerrules.cards.hand_rules import hand_order
from pokerrules.cards.rankings import HandOrder, category_runs, rank_count, rank_of
from pokerrules.cards.ranks import Category
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import (
    already_accepted,
    check_progress,
    count_threads,
    instance,
    label,
    whole,
)
from pokerrules.errors import LimitError, RulesError
from pokerrules.house import (
    DealerDealt,
    DealerShown,
    ExtraDealt,
    HouseGame,
    Payout,
    Round,
    RoundView,
    SideBet,
)
from pokerrules.house.game import (
    board_size,
    dealer_size,
    draw_size,
    meter_names,
    reading_of,
    sizes_read,
)
from pokerrules.play.actions import Action, Bet
from pokerrules.play.events import Acted, BoardDealt, Discarded, HoleDealt, Shown
from pokerrules.play.money import Money, to_money, to_units
from pokerrules.reports.house_rules import odds_words, paytables
from pokerrules.reports.results import chart_holes, player_edges, stakes_covered
from pokerrules.reports.rules import sections
from pokerrules.reports.words import money, spaced
from pokerrules.storage.games import game_text

_ROUNDS = (10**3, 10**4, 10**5, 10**6, 10**7)
_CONFIDENCES = (0.90, 0.95, 0.99)
_CAUSES = {
    "win": "Beats the dealer",
    "loss": "Dealer is higher",
    "tie": "Ties the dealer",
    "fold": "Folds",
    "unqualified": "Dealer does not qualify",
    "cards": "",
}

_STAKE_ROWS = 3
_LARGE_ANTE = 1000  # stands in for the limit of a game that has none

_USUAL_ANTE = 10
_SEEDS = 12  # to try for a round of each kind

_PLOT_WIDTH, _PLOT_HEIGHT = 600, 200
_PLOT_CHANCES = (0.005, 0.05, 0.95, 0.995)
_PLOT_POINTS = 14
_FEWEST_ROUNDS, _MOST_ROUNDS = 1000, 10**6


def par_sheet(
    game: HouseGame,
    *,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    card_lines: int | None = None,
    simulated_rounds: int | None = None,
    seed: int | None = None,
    author: str | None = None,
    date: str | None = None,
    revision: str | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> str:
    """The PAR sheet of a house game under best play, as one printable page of HTML.

    :param card_lines: the most lines on the sheet's strategy card. The default is that of
        :func:`strategy_card`. 0 leaves the card out, which is quicker.
    :param simulated_rounds: deals so many rounds by :func:`simulate`, and shows their results
        beside the exact figures. ``seed`` repeats them.
    :param author: a line for the heading, and so are ``date`` and ``revision``.
    :param stakes: as for :func:`analyze`, and so are the other arguments and the errors.
    """
    instance("the game", game, HouseGame)
    check_progress(progress)
    given = {"author": author, "date": date, "revision": revision}
    byline = {name.title(): label(name, text) for name, text in given.items() if text is not None}
    options: dict[str, Any] = {"stakes": stakes, "meters": meters, "threads": threads}
    if simulated_rounds is not None:
        whole("simulated_rounds", simulated_rounds, 2, MAX_ROUNDS)  # now, and not after a solve
        Stream(seed)  # refuses a bad seed
    elif seed is not None:
        raise RulesError("seed= repeats the sheet's simulation, so it needs simulated_rounds=")
    steps = phases(progress, 3 if simulated_rounds is None else 4)
    with sharing_counts():
        card = card_for_sheet(game, card_lines, progress=next(steps), **options)
        report = (
            analyze(game, progress=next(steps), **options) if card is None else best_report(card)
        )
        run = None
        if simulated_rounds is not None:
            run = simulation_for_sheet(report, simulated_rounds, seed, threads, next(steps))
        return sheet_of_report(
            report, byline, card=card, simulation=run, threads=threads, progress=next(steps)
        )


def card_for_sheet(game: HouseGame, lines: int | None, **options: Any) -> StrategyCard | None:
    """``lines`` is the sheet's ``card_lines``, and the options are :func:`strategy_card`'s."""
    return None if lines == 0 else strategy_card(game, lines=lines, **options)


def simulation_for_sheet(
    report: Report,
    rounds: int,
    seed: int | None,
    threads: int | None,
    progress: Callable[[int, int], object] | None,
) -> Simulation:
    """One seat's best play at the report's stakes."""
    money: dict[str, Any] = {"stakes": report.stakes, "meters": report.meters}
    return simulate(
        report.game,
        strategy={},
        rounds=rounds,
        seed=seed,
        threads=threads,
        progress=progress,
        **money,
    )


def sheet_of_report(
    report: Report,
    byline: Mapping[str, str],
    *,
    card: StrategyCard | None = None,
    simulation: Simulation | None = None,
    at_limit: Report | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> str:
    """The sheet of a report under best play.

    :param byline: lines for the heading, such as the author, by their titles.
    :param at_limit: the report at the limit, if it is known already, which saves a solve.
    """
    pages = Environment(
        loader=PackageLoader("pokerrules.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters |= {
        "percent": lambda share: _figure(share, ",.4%"),
        "figure": _figure,
        "exact": exact_text,
        "probability": lambda share: f"{float(share):.9f}",
        "one_in": _one_in,
        "pays": _pays,
        "money": money,
        "signed": lambda net: f"{net:{'+' if net else ''},f}".replace("-", "\N{MINUS SIGN}"),
        "outcome": _outcome,
        "indexes": lambda wager: [_index(wager, confidence) for confidence in _CONFIDENCES],
        "shade": lambda choice: _shade(report, choice),
    }
    game, nets = report.game, _main_nets(report)
    steps = phases(progress, _STAKE_ROWS + 1)
    with already_accepted():
        plain = game.replace(side_bets=())

    def solve(stakes: Mapping[str, Decimal]) -> Report:
        return analyze(plain, stakes=stakes, threads=threads, progress=next(steps))

    priced = [bet for bet in game.side_bets if bet.name in report.side_bets]
    definition = game_text(game, is_json=False)
    return pages.get_template("par_sheet.html").render(
        report=report,
        game=game,
        has_dealer=bool(dealer_size(game)),
        has_board=bool(board_size(game)),
        has_draw=bool(draw_size(game)),
        byline=byline,
        card=card,
        simulation=simulation,
        stake_rows=_stake_rows([report, at_limit or report], solve),
        awards=list(_top_awards(report)),
        liabilities=list(_liabilities(report, count_threads(threads), next(steps))),
        hands_counted={bet.name: _hands_counted(report, bet) for bet in priced},
        behind={rounds: chance_ahead(nets, rounds) for rounds in _ROUNDS},
        plot=_plot(report),
        rankings=_rankings(game),
        worked=_worked_rounds(report, BestPlay(game)),
        stakes_covered=stakes_covered(report),
        warnings=list(player_edges(report)),
        version=pokerrules.__version__,
        sections=sections(game),
        paytables=list(paytables(game)),
        confidences=_CONFIDENCES,
        spreads=list(_spreads(report)),
        final_bets=_final_bets(report),
        chart=_chart(report) if report.preflop else None,
        definition=definition,
        digest=sha256(definition.encode()).hexdigest(),
    )


class _Cell(NamedTuple):
    hole: str
    choice: Action
    net: Fraction


class _Ranked(NamedTuple):
    category: Category
    highest: str
    lowest: str


def _figure(number: Fraction | float, spec: str = ",.4f") -> str:
    text = format(float(number), spec if number else spec.removeprefix("+"))
    return text.replace("-", "\N{MINUS SIGN}")


def _one_in(probability: Fraction) -> str:
    if not probability:
        return "never"
    return f"{float(1 / probability):,.{0 if probability < Fraction(1, 1000) else 2}f}"


def _pays(line: PayLine) -> str:
    if line.jackpot is None:
        return odds_words(line.odds, line.pays)
    return f"{float(100 * line.jackpot):.10g}% of the meter"


def _outcome(line: PayLine | LineCount, lines: Sequence[PayLine | LineCount]) -> str:
    has_table = any(x.hand for x in lines if x.cause == line.cause)
    hand = line.hand or ("any other hand" if has_table else "")
    words = ": ".join(filter(None, [_CAUSES[line.cause], hand])) or "any hand"
    return words[0].upper() + words[1:]


def _index(wager: Report | WagerReport, confidence: float) -> float:
    """The volatility index: the margin of error of one round at this confidence."""
    return NormalDist().inv_cdf((1 + confidence) / 2) * wager.standard_deviation


def _spreads(report: Report) -> Iterator[tuple[int, list[tuple[float, float]]]]:
    """For each number of rounds, where the house's result per Ante falls at each confidence."""
    edge = float(report.house_edge)
    for rounds in _ROUNDS:
        margins = [_index(report, confidence) / sqrt(rounds) for confidence in _CONFIDENCES]
        yield rounds, [(edge - margin, edge + margin) for margin in margins]


def _rankings(game: HouseGame) -> dict[HandOrder, list[_Ranked]]:
    """The categories of the game's ranking and of any side bet's, the best first."""
    rules = [game.hand, *(bet.hand for bet in game.side_bets if bet.hand)]
    return {order: list(_categories(order)) for order in map(hand_order, rules)}


def _categories(order: HandOrder) -> Iterator[_Ranked]:
    highest = rank_count(order)
    for lowest, category in reversed(category_runs(order).items()):
        yield _Ranked(category, *(rank_of(order, each).describe() for each in (highest, lowest)))
        highest = lowest - 1


def _final_bets(report: Report) -> Mapping[str, Fraction]:
    """How often best play ends with each total of bets, or with a fold."""
    deals: Counter[str] = Counter()
    stays = "Shows down" if dealer_size(report.game) else "Plays to the end"
    for row in report.return_table:
        bets = f"bets of {row.play}x in all" if row.play else "no bet"
        deals[f"{'Folds' if row.result == 'fold' else stays} with {bets}"] += row.deals
    return {words: Fraction(count, report.deals) for words, count in deals.items()}


def _chart(report: Report) -> list[list[_Cell]]:
    return [
        [_Cell(hole, *next(iter(report.preflop[hole].items()))) for hole in row]
        for row in chart_holes(report.game.deck)
    ]


def _shade(report: Report, choice: Action) -> str:
    """A style for the chart. Larger bets are darker, so that it reads in black and white."""
    if not isinstance(choice, Bet):
        return str(choice)
    bets = (each for hole in report.preflop.values() for each in hole if isinstance(each, Bet))
    return "bet-most" if choice.times == max(bet.times for bet in bets) else "bet"


class _StakeRow(NamedTuple):
    name: str
    ante: Decimal
    house_edge: Fraction
    cap_cost: Fraction
    is_rounded: bool


def _stake_rows(
    reports: Sequence[Report], solve: Callable[[Mapping[str, Decimal]], Report]
) -> list[_StakeRow]:
    """The house edge at the least, a middle and the greatest stake.

    ``solve`` is given the main wagers' stakes, wherever none of the reports has their edge.
    """
    game = reports[0].game
    first, step = game.wagers[0].name, unrounded_step(game)
    least = stakes_near(game, 0)[first]
    most = ante_limit(game) or step * max(-(-int(_LARGE_ANTE / game.unit) // step), 100 * least)
    middle = max(least, (least + most) // 2 // step * step)
    known = {
        _what_matters(game, in_units(game, report.stakes)): report
        for report in reports
        if len(report.stakes) == len(game.wagers)
    }
    rows = []
    for name, ante in (
        ("Least", least),
        ("Middle", middle),
        ("Greatest" if ante_limit(game) else "Large (there is no limit)", most),
    ):
        stakes = stakes_near(game, ante)
        if (key := _what_matters(game, stakes)) not in known:
            try:
                known[key] = solve(in_money(game, stakes))
            except LimitError:  # a stake too vast to solve must not cost the user the sheet
                continue
        figures = known[key].house_edge, known[key].cap_cost, _is_rounded(game, stakes)
        rows.append(_StakeRow(name, to_money(ante, game.unit), *figures))
    return rows


def _is_rounded(game: HouseGame, stakes: Mapping[str, int]) -> bool:
    return any(stake % unrounded_step(game) for stake in stakes.values())


def _what_matters(game: HouseGame, stakes: Mapping[str, int]) -> Hashable:
    """Where no win is rounded or capped, the edge depends only on the stakes' proportions."""
    if _is_rounded(game, stakes) or cap_may_bite(StakedGame(game, stakes, {})):
        return tuple(stakes.items())
    return tuple(Fraction(stake, stakes[game.wagers[0].name]) for stake in stakes.values())


class _Award(NamedTuple):
    wager: str
    line: PayLine
    probability: Fraction


class _Liability(NamedTuple):
    name: str
    stakes: Mapping[str, Decimal]
    one_seat: Decimal
    full_table: Decimal


def _top_awards(report: Report) -> Iterator[_Award]:
    """The best-paid line of each wager that pays by a table."""
    for name, wager in (*report.wagers.items(), *report.side_bets.items()):
        wins = [line for line in wager.lines if line.hand and isinstance(line.odds, Fraction)]
        if wins:
            top = max(wins, key=lambda line: (line.jackpot or 0, line.odds))
            # One hand may be paid alike for several causes, as when the dealer does not qualify.
            alike = (line for line in wins if (line.hand, line.odds) == (top.hand, top.odds))
            yield _Award(name, top, sum((line.probability for line in alike), Fraction()))


def _liabilities(
    report: Report, threads: int, progress: Callable[[int, int], object] | None
) -> Iterator[_Liability]:
    """The most that a round can cost the house, at the sheet's stakes and at the limits."""
    game = report.game
    meters = in_units(game, report.meters)
    cases = {"The stakes of this sheet": in_units(game, report.stakes)}
    unknown = set(meter_names(game)) - set(meters)
    limits = {b.name: b.limit for b in game.side_bets if b.limit and b.name not in unknown}
    if limit := ante_limit(game):
        cases["The limits"] = stakes_near(game, limit) | in_units(game, limits)
    elif (raised := {**report.stakes, **limits}) != report.stakes:
        cases["With side bets at their limits"] = in_units(game, raised)
    staked = [
        StakedGame(game, stakes, {bet: n for bet, n in meters.items() if bet in stakes})
        for stakes in cases.values()
    ]
    # The last case stakes the most side bets, so its solve can serve the first too.
    found = list(largest_liabilities(staked[::-1], game.capacity, threads, progress))
    for (name, stakes), amounts in zip(cases.items(), reversed(found), strict=True):
        one_seat, full_table = (to_money(amount, game.unit) for amount in amounts)
        yield _Liability(name, in_money(game, stakes), one_seat, full_table)


def _hands_counted(report: Report, bet: SideBet) -> int:
    """What a side bet's counts are out of: the hands that it can read, or else whole deals."""
    game, lines = report.game, report.side_bets[bet.name].lines
    least = lcm(*(line.probability.denominator for line in lines))
    if not (needs_a_solve(game, bet) or any(line.cause == "fold" for line in lines)):
        deck, (hole, rest) = len(game.deck), sizes_read(game, reading_of(game, bet))
        for hands in comb(deck, hole + rest), comb(deck, hole) * comb(deck - hole, rest):
            if hands % least == 0:
                return hands
    return lcm(report.deals, least)


class _WorkedRound(NamedTuple):
    seed: int
    steps: list[str]
    payouts: list[Payout]
    net: Decimal


def _worked_rounds(report: Report, policy: Callable[[RoundView], Action]) -> list[_WorkedRound]:
    """The first round that the seat wins and the first that it loses, if both come up soon.

    They are played through the engine, for a reader to check against the rules.
    """
    game, stakes = report.game, report.stakes
    if len(stakes) == len(game.wagers) and stakes[game.wagers[0].name] <= 1:  # too small to read
        stakes = in_money(game, stakes_near(game, int(_USUAL_ANTE / game.unit)))
    played: list[_WorkedRound] = []
    for seed in range(1, _SEEDS + 1):
        round_ = game.deal(stakes, meters=report.meters, seed=seed)
        while not round_.is_over:
            round_.act(policy(round_.view(0)))
        payouts = list(round_.settlement(0).values())
        played.append(_WorkedRound(seed, list(_steps(round_)), payouts, round_.payoffs[0]))
        won, lost = ([each for each in played if each.net * sign > 0] for sign in (1, -1))
        if won and lost:
            return [won[0], lost[0]]
    return played[:2]


def _steps(round_: Round) -> Iterator[str]:
    verb = "is dealt"
    for event in round_.view(0).events:
        match event:
            case HoleDealt(cards=cards):
                yield f"The seat {verb} {spaced(cards)}."
                verb = "draws"
            case DealerDealt(cards=cards) if cards:
                yield f"The dealer has {spaced(cards)} face up."
            case BoardDealt(street=street, cards=cards):
                yield f"The board gets {spaced(cards)} ({street})."
            case Acted(action=action, amount=amount):
                cost = f", which is {money(Decimal(amount))}" if amount else ""
                yield f"The seat chooses to {action}{cost}."
            case Discarded(cards=cards):
                yield f"The seat discards {spaced(cards)}." if cards else "The seat stands pat."
            case ExtraDealt(cards=cards):
                yield f"The extra cards are {spaced(cards)}."
            case DealerShown(cards=cards, rank=rank, qualifies=qualifies):
                verdict = "qualifies" if qualifies else "does not qualify"
                end = f", and {verdict}" if round_.game.qualifier else ""
                yield f"The dealer shows {spaced(cards)} ({rank.describe()}){end}."
            case Shown(cards=cards, rank=rank):
                yield f"The seat shows {spaced(cards)} ({rank.describe()})."


class _Plot(NamedTuple):
    outer: str  # the corners of the band that holds 99% of results
    inner: str  # and 90%
    mean: str
    rounds: list[tuple[float, float]]  # each tick's place and value
    antes: list[tuple[float, float]]
    width: int = _PLOT_WIDTH
    height: int = _PLOT_HEIGHT


def _main_nets(report: Report) -> Nets:
    """The main wagers' nets, from the return table."""
    deals: Counter[int] = Counter()
    for row in report.return_table:
        deals[round(row.net * _ante(report))] += row.deals
    return Nets.of(deals)


def _plot(report: Report) -> _Plot:
    """The house's result over many rounds, as coordinates for the template to draw.

    It runs until the edge is about two standard deviations, so that the house pulls clear.
    """
    edge, nets, ante = float(report.house_edge), _main_nets(report), _ante(report)
    clear = 4 * float(report.variance) / edge**2 if edge else _MOST_ROUNDS
    last = _round_up(min(max(clear, _FEWEST_ROUNDS), _MOST_ROUNDS))
    # The bands open fastest at first, so the points are closest there.
    rounds = [ceil(last * (point / _PLOT_POINTS) ** 2) for point in range(1, _PLOT_POINTS + 1)]
    results = [[-total / ante for total in totals_exceeded(nets, n, _PLOT_CHANCES)] for n in rounds]
    figures = [0, edge * last, *(result for row in results for result in row)]
    step = _round_up((max(figures) - min(figures) or 1) / 7)
    low, high = floor(min(figures) / step), max(ceil(max(figures) / step), 1)

    def height(antes: float) -> float:
        return round(_PLOT_HEIGHT * (high - antes / step) / (high - low), 1)

    def line(points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{_PLOT_WIDTH * n / last:.1f},{height(antes)}" for n, antes in points)

    def band(lower: int, upper: int) -> str:
        sides = [
            [(n, row[at]) for n, row in zip(rounds, results, strict=True)] for at in (lower, upper)
        ]
        return line([(0, 0), *sides[0], *reversed(sides[1])])

    return _Plot(
        outer=band(0, 3),
        inner=band(1, 2),
        mean=line([(0, 0), (last, edge * last)]),
        rounds=[(_PLOT_WIDTH * tick / 5, last * tick / 5) for tick in range(6)],
        antes=[(height(tick * step), tick * step) for tick in range(low, high + 1)],
    )


def _ante(report: Report) -> int:
    return to_units("the Ante", report.stakes[report.game.wagers[0].name], report.game.unit)


def _round_up(number: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    sizes = (digit * 10.0**power for power in count(floor(log10(number))) for digit in (1, 2, 5))
    return next(size for size in sizes if size >= number)
