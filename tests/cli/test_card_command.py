import json

import pokerrules as pr
from pokerrules import variants


def test_card_prints_what_the_library_finds(run):
    assert run("card", "three-card-poker").out == f"{pr.strategy_card(variants.THREE_CARD_POKER)}\n"


def test_card_takes_lines_and_stakes_and_gives_json(run):
    out = run("card", "three-card-poker", "--lines", "1", "--stake", "10", "--json").out
    data = json.loads(out)
    assert (data["lines"], data["stakes"]) == ({"deal": ["Always bet 1x."]}, {"ante": "10.00"})
    # The Wizard of Odds gives a house edge of 7.65% for a seat that never folds.
    assert f"{data['house_edge']['value']:.2%}" == "7.65%"
