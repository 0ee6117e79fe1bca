"""``analyze`` and ``advise`` on games with up cards, draws, jackpots or no dealer."""

import re
from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules import variants


@pytest.mark.parametrize("base", ["let-it-ride", "mississippi-stud", "jacks-or-better"])
def test_nothing_mentions_a_dealer_where_there_is_none(run, base):
    Path("game.toml").write_text(f'base = "{base}"\ndeck = "royal"\n')
    status, out, _ = run("analyze", "game.toml", "--html", "par.html", "--csv", "returns.csv")
    # The definition at the end of the sheet must say that there is none.
    sheet = re.sub(r"<pre>.*</pre>", "", Path("par.html").read_text("utf-8"), flags=re.DOTALL)
    assert status == 0
    assert "Return table" in out
    assert "dealer" not in (out + sheet + Path("returns.csv").read_text()).lower()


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


def test_advice_takes_the_dealers_up_card(run):
    status, out, _ = run("advise", "caribbean-stud", "As Kd 9h 5c 2d", "--dealer", "9c")
    assert (status, out.splitlines()[1].split()[:2]) == (0, ["bet", "2x"])
    status, _, error = run("advise", "caribbean-stud", "As Kd 9h 5c 2d")
    assert status != 0
    assert "face up" in error


def test_advice_on_a_draw_names_the_cards(run):
    _, out, _ = run("advise", "jacks-or-better", "Ks 2s As Qs Js")
    assert out.splitlines()[1].split() == ["discard", "2s", "+17.425532", "best"]


def test_a_video_poker_sheet_prints_its_pays_for_1(run):
    Path("game.toml").write_text('base = "jacks-or-better"\ndeck = "royal"\n')
    assert run("analyze", "game.toml", "--html", "par.html", "--card-lines", "0").status == 0
    sheet = Path("par.html").read_text("utf-8")
    assert "800 for 1" in sheet
    assert "799 to 1" not in sheet
