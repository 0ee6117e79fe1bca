"""Tables, colour and progress bars. Markup is off, so that users' text stays text."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.padding import Padding
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from pokerrules.cards.cards import SYMBOLS, Card, with_symbol

_PROSE_WIDTH = 88
_QUIET_SECONDS = 0.3  # work that ends sooner shows no bar
_REFRESH_SECONDS = 0.1


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # for `main` to handle, as it does for print


def _console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 10_000  # never fold what goes to a file
    return _Console(file=stream, width=width, markup=False, emoji=False, highlight=False)


def say(*pieces: str | Text | tuple[str, str]) -> None:
    """Print one line. A pair is some text and its style."""
    _console().print(Text.assemble(*pieces), soft_wrap=True)


def say_wrapped(prose: str) -> None:
    console = _console()
    for line in Text(prose).wrap(console, min(console.width, _PROSE_WIDTH)):
        say(line.plain.rstrip())


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str | Text]], sides: str, *, indent: int = 0
) -> None:
    """:param sides: ``<`` or ``>`` for each column."""
    table = Table(box=None, pad_edge=False, show_header=bool(headings))
    for heading, side in zip(headings or [""] * len(sides), sides, strict=True):
        table.add_column(heading, justify="left" if side == "<" else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    padded = Padding(table, (0, 0, 0, indent), expand=False)
    for segments in _console().render_lines(padded, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        say(line)


def cards_text(cards: Iterable[Card]) -> Text:
    """With suit symbols on a terminal that can encode them."""
    symbols = sys.stdout.isatty() and bool(SYMBOLS.encode(sys.stdout.encoding, "ignore"))
    return Text(" ").join(
        Text(
            with_symbol(card) if symbols else str(card),
            "bold red" if card.suit in (1, 2) else "bold",
        )
        for card in cards
    )


def signed(amount: str) -> Text:
    """A win in green with its plus sign, or a loss in red."""
    if amount.startswith("-"):
        return Text(amount, "red")
    return Text(f"+{amount}", "green") if amount.strip("0.") else Text(amount)


@contextmanager
def progress_bar(task: str, at_once: bool) -> Iterator[Callable[[int, int], None]]:
    # The callback refreshes the bar, since rich's own thread would be unsafe across a fork.
    bar = Progress(
        console=_console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    row = bar.add_task(task)
    next_refresh = monotonic() + _QUIET_SECONDS

    def update(done: int, total: int) -> None:
        nonlocal next_refresh
        if monotonic() >= next_refresh:
            next_refresh = monotonic() + _REFRESH_SECONDS
            bar.update(row, completed=done, total=total)
            bar.start()
            bar.refresh()

    try:
        if at_once:
            bar.start()
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()
