"""Money in a unit finer than a millionth, which Python's Decimal prints with an exponent."""

import decimal
import json
import re

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.tables import HouseTable
from tests.tables.play import seated, showdown, table_with, tournament

UNIT = "0.00000001"
GAME = variants.CASINO_HOLDEM.replace(unit=UNIT)
EXPONENT = re.compile(r"\d[Ee]-\d")


def played_table(player="ann"):
    table = HouseTable(GAME, seats=2, chips=["0.0000005"], saved_events=100, seed=1)
    table.sit(player, bankroll="0.0001")
    table.add_chip(player, "ante", "0.0000005")
    table.deal().act("fold")
    return table


@pytest.mark.parametrize("capitals", [0, 1])
def test_every_document_has_plain_decimals(capitals):
    with decimal.localcontext(capitals=capitals):
        table = played_table()
        event = tournament(3, buy_in="0.0000001", unit=UNIT)
        showdown(event.tables[0], seated(event.tables[0]))
        things = [table, table.view("ann"), table.overview(), *table.events_since(0)]
        texts = [each.to_json() for each in (*things, event, *event.events)]
    assert [text for text in texts if EXPONENT.search(text)] == []
    assert json.loads(texts[1])["payoffs"] == ["-0.00000050", "0.00000000"]
    assert pr.from_json(texts[0]).to_json() == texts[0]


def test_a_name_that_looks_like_an_amount_is_left_alone():
    assert pr.from_json(played_table("5.0E-7").to_json()).players[0] == "5.0E-7"
    cash = table_with([0, 1])
    cash.deal()
    renamed = cash.to_json().replace('"p0"', '"0E-8"')
    assert pr.from_json(renamed).to_json() == renamed


def test_an_amount_that_the_library_gave_can_be_passed_back_as_text():
    table = played_table()
    table.stake("ann", {"ante": str(table.stakes[0]["ante"] * 3 / 2), "aa": "0E-8"})
    assert table.stakes[0] == {"ante": decimal.Decimal("0.00000075")}
