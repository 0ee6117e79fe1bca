import random
from html.parser import HTMLParser

import pytest

from pokerrules import variants
from pokerrules.poker import PokerStreet
from tests.games import BUILT_INS, deal_at_random, moments


class Picture(HTMLParser):
    """The caption and rows of a picture as text, with each card by its name."""

    def __init__(self, seen):
        super().__init__()
        self.rows, self.tags, self.cards, self.in_card = [[]], set(), set(), False
        self.feed(seen._repr_html_())
        self.rows = [[" ".join(cell) for cell in row] for row in self.rows]

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("caption", "td", "th"):
            self.rows[-1].append([])
        elif name := dict(attrs).get("title"):
            self.in_card = True
            self.cards |= {name} - {"hidden"}
            self.rows[-1][-1].append("?" if name == "hidden" else name)

    def handle_data(self, data):
        if data.strip() and not self.in_card:
            self.rows[-1][-1].append(data)
        self.in_card = False


def test_a_hand_shows_its_cards_pot_and_stacks():
    hand = variants.TEXAS_HOLDEM.deal(
        [2000, 90, None, 50], hole={0: "As Kd", 1: "2c 7d", 3: "9h 9s"}, board="Ah 8c 3d 4s Jc"
    )
    for action in ("raise to 10", "fold", "call", "all in"):
        hand.act(action)
    assert Picture(hand.view(0, since=99)).rows == [
        ["Texas Hold'em: flop, as seat 0 sees it"],
        ["Board", "Ah 8c 3d"],
        ["Pot", "61"],
        ["To call", "40 (pot odds 40%)"],  # 40 / 101
        ["Seat", "Cards", "Stack", "Bet", ""],
        ["0", "As Kd", "1,990", "", "button, to act"],
        ["1", "", "89", "", "folded"],
        ["3", "? ?", "0", "40", "all in"],
    ]
    assert [row[1] for row in Picture(hand).rows[-3:]] == ["? ?", "", "? ?"]
    hand.act("call")
    *seat, remark = Picture(hand.view(None)).rows[-1]
    assert seat == ["3", "9h 9s", "0", "-50"]
    assert remark.startswith("pair, nines")


def test_a_round_shows_its_dealer_stakes_and_nets():
    round_ = variants.CARIBBEAN_STUD.deal(
        {"ante": 5}, hole=["As Ad 9c 5h 2d"], dealer="Kc Kd 8h 4s 3c", bankrolls=[100]
    )
    assert Picture(round_.view(None)).rows[1:] == [
        ["Dealer", "Kc ? ? ? ?"],
        ["Seat", "Cards", "Stakes", "Bankroll", ""],
        ["0", "? ? ? ? ?", "ante 5.00", "95.00", "to act"],
    ]
    assert Picture(round_).rows[1] == ["Dealer", "Kc ? ? ? ?"]
    round_.act("call")
    *seat, remark = Picture(round_.view(None)).rows[-1]
    assert (seat[1], seat[3]) == ("As Ad 9c 5h 2d", "+15.00")
    assert remark.startswith("pair, aces")


@pytest.mark.parametrize("game", BUILT_INS, ids=lambda game: game.name)
def test_a_view_shows_only_what_it_knows_and_a_back_for_each_other_card(game):
    rng = random.Random(4)
    for state in moments(deal_at_random(game, rng), rng):
        view = state.view(rng.choice([None, *state.seats]))
        picture = Picture(view)
        known = {str(card) for event in view.events for card in getattr(event, "cards", ())}
        assert set(map(str, (*view.hole, *view.board))) <= picture.cards <= known
        for seat, row in zip(state.seats, picture.rows[-len(state.seats) :], strict=True):
            if "folded" not in row[-1]:
                assert len(row[1].split()) == len(state.view(seat).hole)


def test_a_users_text_stays_text():
    text = "<b>$1 & $2</b>"
    poker = variants.TEXAS_HOLDEM.replace(name=text, streets=[PokerStreet(text, down=5)])
    house = variants.CASINO_HOLDEM
    house = house.replace(name=text, wagers=[house.wagers[0].replace(name=text)])
    hand, round_ = Picture(poker.deal([9, 9])), Picture(house.deal({text: 1}))
    assert hand.rows[0] == [f"{text}: {text}"]
    assert round_.rows[-1][2] == f"{text} 1.00"
    assert hand.tags == round_.tags == {"table", "caption", "tr", "th", "td", "span"}
