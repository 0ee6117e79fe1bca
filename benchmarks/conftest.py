"""Speed is judged as a ratio to a peer timed in the same run, since clocks differ and drift."""

from time import perf_counter
from typing import NamedTuple

import pytest

ROWS = pytest.StashKey[list]()
PEER_TURNS = 10
HEADINGS = ("Work", "Ours", "Peer", "Peer's rate", "Ratio", "Goal", "")


class Row(NamedTuple):
    work: str
    unit: str
    rate: float
    peer_name: str
    peer_rate: float
    goal: float | None

    def cells(self):
        ratio = self.rate / self.peer_rate
        rates = [format_rate(rate, self.unit) for rate in (self.rate, self.peer_rate)]
        verdict = ("", "")
        if self.goal is not None:
            verdict = (f"{self.goal:.3g}x", "met" if ratio >= self.goal else "MISSED")
        return (self.work, rates[0], self.peer_name, rates[1], f"{ratio:.2f}x", *verdict)


def format_rate(rate, unit):
    for size, prefix in ((1e9, "G "), (1e6, "M "), (1e3, "k ")):
        if rate >= size:
            return f"{rate / size:.4g} {prefix}{unit}/s"
    return f"{rate:.4g} {unit}/s"


@pytest.fixture
def compare(benchmark, request):
    """Times ``ours()`` and ``peer()`` turn about, and adds a row to the closing table.

    One call does ``count`` units of work (``peer_count`` for the peer, if that differs). Each side
    is credited with its best round. ``goal`` is the least wanted ratio of our rate to the peer's.
    A test may compare once, and gets what ``ours`` returned so that it can check the answer.
    """

    def run(
        work, ours, peer, *, peer_name, goal=None, count=1, peer_count=None, unit="calls", rounds=7
    ):
        peer_seconds = []

        def time_peer():
            # One slow turn of a quick peer would flatter work that is timed only once or twice.
            for _ in range(max(1, PEER_TURNS // rounds)):
                start = perf_counter()
                peer()
                peer_seconds.append(perf_counter() - start)
                if peer_seconds[-1] > 1:
                    break

        result = benchmark.pedantic(ours, setup=time_peer, rounds=rounds)
        if benchmark.stats is not None:  # None under --benchmark-disable
            rate = count / benchmark.stats.stats.min
            peer_rate = (peer_count or count) / min(peer_seconds)
            row = Row(work, unit, rate, peer_name, peer_rate, goal)
            benchmark.extra_info.update(row._asdict())
            request.config.stash.setdefault(ROWS, []).append(row)
        return result

    return run


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    if ROWS not in config.stash:
        return
    table = [HEADINGS, *(row.cells() for row in config.stash[ROWS])]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    terminalreporter.section("ratios to peers")
    for cells in table:
        terminalreporter.write_line("  ".join(map(str.ljust, cells, widths)).rstrip())
