import csv
from hashlib import sha256
from html.parser import HTMLParser
from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Paytable, SideBet, Street, Wager

MINUS = "\N{MINUS SIGN}"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.rows, self.definition = set(), set(), [], ""
        self._inside = None
        self.source = Path(path).read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th", "pre"):
            self._inside = tag

    def handle_endtag(self, tag):
        if tag == self._inside:
            self._inside = None

    def handle_data(self, text):
        if self._inside == "pre":
            self.definition += text
        elif self._inside:
            self.rows[-1].append(text)

    def row(self, *start):
        return next(row for row in self.rows if row[: len(start)] == list(start))


def test_ultimates_sheet_and_return_table_hold_the_published_figures(run):
    # Stephen How's return table, and holdumb's strategy before the flop.
    assert run("analyze", "ultimate-holdem", "--html", "par.html", "--csv", "out.csv").status == 0
    page = Page("par.html")
    assert page.row("House edge, exactly")[1] == "50643648973/2317817502000"
    assert page.row("Main wagers together")[2::2] == ["2.1850%", "4.9393"]
    assert page.row("trips (side bet)")[2] == "3.4979%"
    assert page.row("Royal flush", "50 to 1", "0.000032321")[3] == "30,940"  # 4,324 of 133,784,560
    assert page.row("Total")[1:] == ["27,813,810,024,000", "1.000000000", f"{MINUS}0.021849714"]
    # 2.185% either side of which lies 1.96 x 4.9393 / 1,000.
    assert page.row("1,000,000")[2] == "1.22% to 3.15%"

    chart = [row for row in page.rows if len(row) == 3 * 13]
    assert len(chart) == 13
    assert chart[0][0:6:3] == ["AA", "AKs"]
    best = {hole: choice for row in chart for hole, choice in zip(row[::3], row[1::3], strict=True)}
    assert {best[hole] for hole in ("33", "A2o", "K2s", "K5o", "Q6s", "J8s", "JTo")} == {"bet 4x"}
    assert {best[hole] for hole in ("22", "K4o", "Q5s", "Q7o", "J7s", "J9o", "T9s")} == {"check"}

    with open("out.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert sum(int(row["deals"]) for row in rows) == 27_813_810_024_000
    assert sum(float(row["contribution"]) for row in rows) == pytest.approx(-0.02184971, abs=1e-8)


HOSTILE = HouseGame(
    "</title><script>alert(1)</script>",
    deck=pr.ROYAL_DECK,
    wagers=[Wager("=1+1<img src=x>", on_fold=Paytable({"full house": 1}))],
    play=Wager("{{ 7 * 7 }}"),
    streets=[
        Street("</pre><a href='x'>", choices=["fold", "bet 1x", "bet 2x"]),
        Street("b", board=4),
    ],
    side_bets=[SideBet("@<svg>", Paytable({"straight flush": 9, "royal": 10**6}))],
    max_payout=5,
)
GAMES = {
    "hostile names": HOSTILE,
    "no chart": variants.CASINO_HOLDEM.replace(deck=pr.ROYAL_DECK),
    "several bets": variants.TEXAS_HOLDEM_BONUS.replace(deck=pr.ROYAL_DECK),
    "no decision": HouseGame(
        wagers=[Wager("ante")], streets=[Street("all", board=3)], deck=pr.ROYAL_DECK
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_any_games_sheet_is_inert_and_holds_its_own_definition(run, name):
    pr.save_game(GAMES[name], "game.toml")
    assert run("analyze", "game.toml", "--html", "par.html", "--csv", "out.csv").status == 0
    page = Page("par.html")
    assert not page.tags & {"script", "img", "a", "svg", "link"}
    assert not page.attributes & {"src", "href"}
    assert "url(" not in page.source
    assert page.definition == run("games", "game.toml").out
    assert sha256(page.definition.encode()).hexdigest() in page.source
    assert page.row("Total")[2] == "1.000000000"
    assert not set("=@<") & set(Path("out.csv").read_text())


def test_the_terminal_and_the_sheet_flag_a_players_edge(run):
    """On the Royal deck, both Ultimate's main wagers and its Trips give money away."""
    printed = run("analyze", "small.toml", "--html", "par.html").out
    for text in (" ".join(printed.split()), Page("par.html").source):
        assert "this game favours the player, by 360.2118% of the Ante" in text
        # (50 * 420 + 30 * 2,800 + 8 * 29,280 + 4 * 27,740 - 17,280) / 77,520
        assert "the side bet trips favours the player, by 558.4623% of its stake" in text
