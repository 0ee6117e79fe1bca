"""The PAR sheet, as the command and the library write it."""

import csv
import json
import re
from hashlib import sha256
from html.parser import HTMLParser
from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Paytable, SideBet, Street, Wager
from pokerrules.reports.par_sheet import par_sheet


def test_a_par_sheet_is_not_written_for_ties_to_the_larger_bet(run):
    result = run("analyze", "let-it-ride", "--ties", "larger", "--html", "sheet.html")
    assert (result.status, "--html takes no --ties" in result.err) == (1, True)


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
    # With no cap, and no stake that is rounded, one solve serves for the whole sheet.
    ante, blind = variants.ULTIMATE_HOLDEM.wagers
    wagers = ante.replace(minimum=1), blind
    pr.save_game(variants.ULTIMATE_HOLDEM.replace(wagers=wagers, max_payout=None), "game.toml")
    files = "--html", "par.html", "--csv", "out.csv"
    assert run("analyze", "game.toml", *files, "--card-lines", "0").status == 0
    page = Page("par.html")
    assert "Strategy card" not in page.source
    assert page.row("House edge, exactly")[1] == "50643648973/2317817502000"
    assert page.row("Main wagers together")[2::2] == ["2.1850%", "4.9393"]
    assert page.row("trips (side bet)")[2] == "3.4979%"
    assert page.row("Royal flush", "50 to 1", "4,324", "0.000032321")[4] == "30,940"
    assert page.row("Total")[1:] == ["27,813,810,024,000", "1.000000000", f"{MINUS}0.021849714"]
    # 2.185% either side of which lies 1.96 x 4.9393 / 1,000.
    assert page.row("1,000,000")[2] == "1.22% to 3.15%"

    assert page.row("Greatest")[1:3] == ["500.00", "2.1850%"]
    assert page.row("The limits")[2] == f"{500 * (1 + 500 + 4) + 100 * 50:,.2f}"
    assert page.row("trips", "royal flush")[2:] == ["50 to 1", "0.000032321", "30,940"]
    assert page.row("House edge 3.4979% of its stake")[1] == "133,784,560"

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
        Street("<img src=y>", board=4, choices=["check", "bet 1x"]),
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
    byline = "--author", "<script>A & B", "--date", "<img src=x>", "--revision", "{{ 7 * 7 }}"
    files = "--html", "par.html", "--csv", "out.csv"
    assert run("analyze", "game.toml", *files, "--card-lines", "2", *byline).status == 0
    page = Page("par.html")
    assert "<dt>Author</dt><dd>&lt;script&gt;A &amp; B</dd>" in page.source
    assert "<dt>Revision</dt><dd>{{ 7 * 7 }}</dd>" in page.source
    assert not page.tags & {"script", "img", "a", "link"}
    assert page.source.count("<svg") == 1  # the plot
    assert not page.attributes & {"src", "href"}
    assert "url(" not in page.source
    assert page.definition == run("games", "game.toml").out
    assert sha256(page.definition.encode()).hexdigest() in page.source
    assert pr.load_game("game.toml").fingerprint in page.source
    assert page.row("Total")[2] == "1.000000000"
    assert not set("=@<") & set(Path("out.csv").read_text())


def test_the_terminal_and_the_sheet_flag_a_players_edge(run):
    """On the Royal deck, both Ultimate's main wagers and its Trips give money away."""
    printed = run("analyze", "small.toml", "--html", "par.html", "--card-lines", "0").out
    for text in (" ".join(printed.split()), Page("par.html").source):
        assert "this game favours the player, by 360.2118% of the Ante" in text
        # (50 * 420 + 30 * 2,800 + 8 * 29,280 + 4 * 27,740 - 17,280) / 77,520
        assert "the side bet trips favours the player, by 558.4623% of its stake" in text


def test_three_card_pokers_sheet_has_counts_rankings_risk_and_rounds_that_replay(run):
    assert run("analyze", "three-card-poker", "--stake", "5", "--html", "par.html").status == 0
    page, game = Page("par.html"), variants.THREE_CARD_POKER
    assert "Author" not in page.source
    assert "<li>Bet 1x with Q-6-4 or better.</li>\n<li>Otherwise fold.</li>" in page.source
    assert page.row("Straight flush", "40 to 1", "48")[3] == "0.002171946"  # of 22,100
    assert page.row("House edge 10.2248% of its stake")[1] == "20,358,520"
    assert page.row("3. Straight")[1:] == ["straight, ace high", "straight, three high"]
    assert page.row("4. Full house")  # the Six Card Bonus ranks five cards
    assert page.row("The stakes of this sheet")[2:] == ["35.00", "210.00"]  # 1 + 1 + 5 Antes
    assert page.row("1,000")[-1] == f"{pr.risk(game, rounds=1000).house_behind:.2%}"

    nets = [row[1].replace(MINUS, "-") for row in page.rows if row[:1] == ["The seat's net"]]
    assert [net[0] for net in nets] == ["+", "-"]
    for seed, net in zip(re.findall(r"from seed (\d+)", page.source), nets, strict=True):
        round_ = game.deal({"ante": 5}, seed=int(seed))
        round_.act(pr.BestPlay(game)(round_.view(0)))
        assert f"{round_.payoffs[0]:+}" == net

    # The plot's expected line ends at 10,000 rounds times the edge, read off its own axis.
    ticks = re.findall(r'y1="([\d.]+)" y2="[\d.]+"/>\n<text x="-6"[^>]*>([^<]+)', page.source)
    heights = {text: float(height) for height, text in ticks}
    end = float(re.search(r'class="mean" points="\S+ [\d.]+,([\d.]+)"', page.source)[1])
    assert 200 * (end - heights["0"]) / (heights["+200"] - heights["0"]) == pytest.approx(
        337.3, abs=1
    )


def test_the_edge_at_each_stake_is_solved_where_rounding_or_the_cap_changes_it(run):
    ante = Wager("ante", on_win="3:2", minimum=1, limit=100)
    game = variants.THREE_CARD_POKER.replace(wagers=[ante], unit=1, max_payout=200, side_bets=[])
    pr.save_game(game, "game.toml")
    assert run("analyze", "game.toml", "--html", "par.html").status == 0
    rows = [Page("par.html").row(name) for name in ("Least", "Middle", "Greatest")]
    assert [(row[1], row[-1]) for row in rows] == [("1", "down"), ("50", "no"), ("100", "no")]
    edges = [pr.analyze(game, stakes={"ante": row[1]}).house_edge for row in rows]
    assert [row[2].replace(MINUS, "-") for row in rows] == [f"{float(e):.4%}" for e in edges]
    assert len(set(edges)) == 3


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        (["--author", "A"], "needs --html"),
        (["--card-lines", "3"], "needs --html"),
        (["--html", "x.html", "--card-lines", "51"], "50"),
        (["--html", "x.html", "--date", "\x1b[2J"], "printable"),
    ],
)
def test_a_bad_byline_is_refused_before_the_solve(run, flags, error):
    result = run("analyze", "ultimate-holdem", *flags)
    assert (result.status, result.out) == (1, "")
    assert error in result.err


def test_the_command_and_the_sheet_give_the_edge_at_the_limit(run):
    game = variants.THREE_CARD_POKER.replace(side_bets=[], max_payout=300)
    game = game.replace(wagers=[game.wagers[0].replace(limit=100)])
    pr.save_game(game, "game.toml")
    edge = float(pr.analyze(game, stakes={"ante": 100}).house_edge)
    out = run("analyze", "game.toml", "--html", "par.html", "--csv", "out.csv").out
    assert f"At the limit of 100.00, the house edge is {edge:.4%}." in out
    assert Page("par.html").row("Greatest")[2] == f"{edge:.4%}"
    # A straight flush wins 7 Antes, and 7 x 42.85 is just under the cap.
    assert all("42.85" in text for text in (out, Page("par.html").source))
    assert Path("out.csv").read_text().splitlines()[1].endswith(",42.85")
    document = json.loads(run("analyze", "game.toml", "--json").out)
    assert document["at_limit"]["house_edge"]["value"] == edge


def test_the_sheet_and_risk_give_one_liability(run):
    bet = SideBet(
        "loser", Paytable({"ace-high straight flush": 1000, "trips": 100}), reads="losing hand"
    )
    game = variants.THREE_CARD_POKER.replace(side_bets=[bet])
    pr.save_game(game, "game.toml")
    flags = "--stake", "1", "--stake", "loser=1", "--html", "par.html", "--card-lines", "0"
    assert run("analyze", "game.toml", *flags).status == 0
    # The best hand cannot lose. A straight flush that beats trips wins 7 Antes and the 100.
    assert Page("par.html").row("The stakes of this sheet")[2] == "107.00"
    assert pr.risk(game, stakes={"ante": 1, "loser": 1}, rounds=1).max_liability == 107


def test_the_sheet_gives_a_jackpots_meter_and_where_it_breaks_even(run):
    bet = variants.PROGRESSIVE.replace(street=None)
    pr.save_game(variants.LET_IT_RIDE.replace(side_bets=[bet]), "game.toml")
    sheet = "--html", "par.html", "--card-lines", "0"
    status, out, _ = run("analyze", "game.toml", "--meter", "100000", *sheet)
    sheet = Path("par.html").read_text("utf-8")
    assert status == 0
    assert "meters: progressive 100000.00" in out
    assert "10% of the meter" in sheet
    assert "meter stands at 160,530.53" in sheet


def test_a_video_poker_sheet_prints_its_pays_for_1(run):
    Path("game.toml").write_text('base = "jacks-or-better"\ndeck = "royal"\n')
    assert run("analyze", "game.toml", "--html", "par.html", "--card-lines", "0").status == 0
    sheet = Path("par.html").read_text("utf-8")
    assert "800 for 1" in sheet
    assert "799 to 1" not in sheet


@pytest.mark.parametrize(
    ("flags", "options"), [((), {}), (("--card-lines", "0"), {"card_lines": 0})]
)
def test_the_library_writes_the_sheet_that_the_command_does(run, flags, options):
    game = variants.THREE_CARD_POKER.replace(deck=pr.Deck.from_ranks("TJQKA"), max_payout=500)
    pr.save_game(game, "game.toml")
    run("analyze", "game.toml", "--html", "a.html", "--stake", "10", "--author", "<Ann>", *flags)
    shares = []
    sheet = par_sheet(
        game,
        stakes={"ante": 10},
        author="<Ann>",
        progress=lambda done, total: shares.append(done / total),
        **options,
    )
    assert sheet == Path("a.html").read_text("utf-8")
    assert "&lt;Ann&gt;" in sheet
    assert shares[0] < shares[-1]
    assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("game", "options", "error"),
    [
        (variants.TEXAS_HOLDEM, {}, TypeError),
        (variants.THREE_CARD_POKER, {"date": "a\nb"}, pr.RulesError),
        (variants.THREE_CARD_POKER, {"card_lines": -1}, pr.RulesError),
    ],
)
def test_the_library_refuses_a_bad_argument(game, options, error):
    with pytest.raises(error):
        par_sheet(game, **options)
