"""Games with wild cards: their known figures, strategy cards and refusals."""

from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules import Deck, HandRule, variants
from pokerrules.analysis.solver import solve
from pokerrules.house import Paytable, SideBet

pytestmark = pytest.mark.filterwarnings("ignore::pokerrules.RulesWarning")


# The exact figures come from a separate solver, which agrees with the Wizard of Odds's.
@pytest.mark.parametrize(
    ("game", "edge"),
    [
        (variants.DEUCES_WILD, 1 - Fraction(20_085_114_000_432, 19_933_230_517_200)),
        (variants.JOKER_POKER, 1 - Fraction(24_727_653_272_220, 24_568_865_521_200)),
        (variants.DJ_WILD, Fraction(1419824771, 40948109202)),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_house_edge_is_the_known_one(game, edge):
    report = pr.analyze(game)
    assert report.house_edge == edge
    if game is variants.DJ_WILD:
        assert report.fold_frequency == Fraction(880_320, 2_869_685)
        assert report.return_table[0].hand == "five wilds"


def test_another_deuces_table_has_the_known_count_of_each_line():
    pays = [800, 200, 25, 16, 10, 4, 4, 3, 2, 1]
    names = [
        *("natural royal flush", "four deuces", "wild royal flush", "five of a kind"),
        *("straight flush", "quads", "full house", "flush", "straight", "trips"),
    ]
    table = Paytable(dict(zip(names, pays, strict=True)), pays="for")
    report = pr.analyze(variants.DEUCES_WILD.with_paytable("ante", table))
    deals = {row.hand: row.deals for row in report.return_table}
    assert [deals[name] for name in names] == [
        *(458696304, 3721737204, 38006962464, 61961233656, 102392435976),
        *(1216681289508, 520566943104, 413870908056, 1142885476800, 5325911611716),
    ]


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (variants.DEUCES_WILD, [4, 48, 480, 624, 2068, 31552, 12672, 14472, 62232, 355080]),
        (variants.JOKER_POKER, [4, 13, 20, 180, 3120, 6552, 7804, 20532, 137280, 123552, 262956]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_side_bet_on_the_cards_as_dealt_has_the_known_counts(game, counts):
    table = game.wagers[0].on_win
    report = pr.analyze(game.replace(side_bets=[SideBet("dealt", table, reads="hole")]))
    hands = 2_869_685 if game.deck.jokers else 2_598_960
    found = [line.probability * hands for line in report.side_bets["dealt"].lines]
    assert sorted(found) == sorted([*counts, hands - sum(counts)])


def test_a_card_for_a_draw_groups_its_holds_by_wild_cards():
    game = variants.DEUCES_WILD.with_paytable("ante", {"four deuces": None}).replace(
        deck=Deck("2TJQKA", jokers=1), hand=HandRule(wild="2 joker")
    )
    card = pr.strategy_card(game, lines=8)
    *lines, last = card.lines["draw"]
    counts = [int(line.split()[1].replace("no", "0")) for line in lines]
    assert counts == sorted(counts, reverse=True)
    assert len(set(counts)) > 1
    assert last == "Otherwise discard everything that is not wild."
    assert 0 < card.cost < 1


def test_a_deck_and_a_rule_must_agree_about_the_joker():
    with pytest.raises(pr.RulesError, match="must make it wild"):
        variants.DEUCES_WILD.replace(deck=Deck(jokers=1))
    for deck in Deck(), Deck("TJQKA"):
        with pytest.raises(pr.RulesError, match="the deck has none"):
            variants.JACKS_OR_BETTER.replace(hand=HandRule(wild="joker"), deck=deck)


@pytest.mark.parametrize("up", [0, 1])
def test_the_board_sweep_and_the_walker_agree_where_five_of_a_kind_is_common(monkeypatch, up):
    game = variants.CASINO_HOLDEM.replace(
        deck=Deck("2QKA"), hand=HandRule(wild="2"), side_bets=[], dealer_up=up
    )
    swept = pr.analyze(game).return_table
    monkeypatch.setattr(solve, "sweep_fits", lambda plan: False)
    assert pr.analyze(game).return_table == swept
    assert swept[0].category is pr.Category.FIVE_OF_A_KIND


def test_a_joker_on_a_full_board_against_a_dealer_is_refused_before_any_solving():
    game = variants.CASINO_HOLDEM.replace(deck=Deck(jokers=1), hand=HandRule(wild="joker"))
    with pytest.raises(pr.LimitError, match="too large to solve exactly"):
        pr.analyze(game, progress=lambda *_: pytest.fail("it began to solve"))
