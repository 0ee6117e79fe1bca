"""PokerStars text that we write, as our reader and PokerKit's read it."""

import random
import re
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import pokerkit
import pytest

import pokerrules as pr
from pokerrules import phh, sites, variants
from pokerrules.histories.site_lines import GAMES
from pokerrules.poker import Blinds, FixedLimit, NoLimit, Posted, PotLimit, Rake, SpreadLimit
from tests.histories.site_texts import SIDE_POT, finished
from tests.poker import chance

HOLDEM = variants.TEXAS_HOLDEM
NAMES = ["Ann", "Ann 2", "b:o", "x :V", "/\\[]", "ü(9)", "Table Captain"]


def played(hand, rng):
    while not hand.is_over:
        hand.act(rng.choice(list(hand.legal_actions())))
    return hand


def random_hand(rng):
    game = rng.choice(list(GAMES.values()))
    stacks = [rng.choice([rng.randint(1, 12), rng.randint(20, 300), 300]) for _ in range(5)]
    stacks = stacks[: rng.randint(2, 5)]
    options = {"runs": rng.randint(1, 3), "button": rng.randrange(len(stacks))}
    if not game.blinds.button_blind:
        antes = rng.choice([{}, {}, {"ante": 2}, {"big_blind_ante": 5}])
        game = game.replace(
            blinds=Blinds(3, 6, straddle=rng.choice([False, True, "button"]), **antes)
        )
        if rng.random() < 0.1:
            options["bomb_pot"] = 7
        elif len(stacks) > 3:
            options["small_blind"] = rng.random() < 0.8
            options["live_posts"] = {options["button"]: rng.choice([0, 4, 6])}
            options["dead_posts"] = {options["button"]: rng.choice([0, 3])}
    game = game.replace(
        betting=rng.choice([NoLimit(), PotLimit(), FixedLimit(game.blinds.big, 12)]),
        rake=rng.choice([None, Rake(5, cap=9)]),
        muck_beaten=rng.random() < 0.5,
    )
    return played(game.deal([*stacks, None], seed=rng.getrandbits(32), **options), rng)


def what_happens(view):
    """The events after the first, whose blind seats the text gives only if they had chips."""
    return view.stacks, view.button, view.events[1:]


def test_our_reader_gets_the_same_hand_back():
    rng = random.Random(2)
    for _ in range(300):
        hand = random_hand(rng)
        seat = rng.choice([*hand.seats, None])
        money = rng.choice([{}, {"unit": "0.01", "currency": "EUR"}])
        text = sites.dumps(hand.view(seat), names=NAMES, **money)
        (record,) = sites.loads(text)
        assert record.check().reason == "", text
        again = record.replay(original_seats=True)
        assert what_happens(again.view(seat)) == what_happens(hand.view(seat)), text
        assert record.fields["players"] == [NAMES[number - 1] for number in record.fields["seats"]]
        seen = {card for event in hand.view(seat).events for card in getattr(event, "cards", ())}
        assert set(pr.parse_cards(set(re.findall(r"\b[2-9TJQKA][cdhs]\b", text)))) == seen


def awkward_hand(rng):
    """Blinds that need not suit the limits, and many stacks that cannot pay them."""
    rules = chance.random_game(rng)
    on_button = Blinds.on_button(rules.blinds.big, ante=rules.blinds.ante)
    game = rng.choice(list(GAMES.values())).replace(
        blinds=rules.blinds if rng.random() < 0.8 else on_button,
        betting=NoLimit() if isinstance(rules.betting, SpreadLimit) else rules.betting,
        rake=rules.rake,
        max_players=rng.choice([3, 4, 6]),
    )
    return chance.play_at_random(chance.random_hand(rng, game), rng)


def after_the_posts(view):
    return [event for event in view.events[1:] if not isinstance(event, Posted)]


def test_whatever_either_writer_writes_is_read_back_alike():
    rng = random.Random(5)
    for _ in range(120):
        hand = awkward_hand(rng)
        view = hand.view(rng.choice([*hand.seats, None]))
        unit = rng.choice([1, 100, Decimal("0.01"), Decimal("0.25"), Decimal("0.005")])
        site_text = sites.dumps(view, unit=unit, currency=rng.choice([None, "USD"]))
        for reader, text in ((sites, site_text), (phh, phh.dumps(view, unit=unit))):
            (record,) = reader.loads(text)
            assert record.check().reason == "", text
            money = [chips * record.unit for chips in record.replay(original_seats=True).payoffs]
            assert money == [chips * unit for chips in hand.payoffs], text
            again = reader.loads(text, unit=unit)[0].replay(original_seats=True)
            assert after_the_posts(again.view(view.seat)) == after_the_posts(view), text


@pytest.mark.parametrize(
    "rules",
    [{"betting": FixedLimit(4, 8)}, {"blinds": Blinds(0, 2, ante=1)}],
    ids=["blinds below the limit", "no blind is paid"],
)
def test_a_short_big_blind_is_read_back(rules):
    hand = HOLDEM.replace(**rules).deal([100, 100, 1], button=0, seed=1)
    while not hand.is_over:
        hand.act("check" if pr.Check() in hand.legal_actions() else "call")
    (record,) = sites.loads(sites.dumps(hand.view(0)))
    assert record.check().status == "finished"
    assert record.replay(original_seats=True).view(0).events == hand.view(0).events


def test_each_deal_has_one_default_number_of_its_own():
    def number(view):
        return sites.loads(sites.dumps(view))[0].fields["hand"]

    hands = [HOLDEM.deal([100, 100], seed=seed) for seed in range(20)]
    for hand in hands:
        hand.act("fold")
        assert len({number(hand.view(seat)) for seat in (0, 0, 1, None)}) == 1
    assert len({number(hand.view(None)) for hand in hands}) == 20


@pytest.mark.parametrize(
    ("currency", "stakes"),
    [(None, "(Button Blind 2 - Ante 1 )"), ("USD", "(Button Blind $2 - Ante $1  USD)")],
)
def test_short_decks_stakes_have_pokerstars_spaces(currency, stakes):
    game = variants.SHORT_DECK_HOLDEM.replace(blinds=Blinds.on_button(2, ante=1))
    hand = played(game.deal([50, 50], seed=1), random.Random(1))
    assert stakes in sites.dumps(hand.view(0), currency=currency)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pokerkit_reads_plain_holdem():
    rng = random.Random(3)
    hands = [
        played(HOLDEM.deal([rng.randint(50, 200) for _ in range(2 + n % 5)], seed=n), rng)
        for n in range(40)
    ]
    text = "".join(
        sites.dumps(hand.view(0), names=NAMES, hand_id=n) for n, hand in enumerate(hands)
    )
    histories = list(pokerkit.HandHistory.from_pokerstars(text, error_status=True))
    assert [history.hand for history in histories] == list(range(40))
    for hand, history in zip(hands, histories, strict=True):
        stacks = dict(zip(history.players, list(history)[-1].stacks, strict=True))
        assert tuple(stacks[NAMES[seat]] for seat in hand.seats) == hand.stacks


def test_the_text_is_pokerstars_own():
    (record,) = sites.loads(SIDE_POT)
    view = record.replay(original_seats=True).view(None, since=9)
    at = datetime(2025, 1, 2, 3, 4, 5, tzinfo=timezone(timedelta(hours=1)))
    text = sites.dumps(
        view, names=["Ann", "Bo", "Cy"], at=at, table="Vega", unit="0.01", currency="USD"
    )
    first, *rest = text.replace(".00", "").strip().splitlines()
    assert re.match(
        r"PokerStars Hand #\d{15}:  Hold'em No Limit \(\$0.50/\$1 USD\) - 2025/01/02 02:04:05 UTC",
        first,
    )
    assert sorted(rest) == sorted(SIDE_POT.splitlines()[1:])


@pytest.mark.parametrize(
    ("hole", "words"),
    [
        ("As 5d 9c 9d", "HI: a straight, Ace to Five; LO: 5,4,3,2,A"),
        ("Ks 2d 9c Td", "HI: two pair, Kings and Deuces"),
    ],
)
def test_a_shown_hand_is_described(hole, words):
    hand = variants.OMAHA_HI_LO.deal([2, 2], hole=[hole], board="2c 3d 4h Kh Qs", seed=1)
    hand.act("call")
    assert f"Player1: shows [{hole}] ({words})" in sites.dumps(hand.view(0))


@pytest.fixture
def view():
    hand = HOLDEM.deal([100, 100], seed=1)
    hand.act("fold")
    return hand.view(0)


@pytest.mark.parametrize(
    "name",
    [
        *("x\nAnn: folds", "x\rAnn", "x\u2028y", "x\x85y", "", " Bo", "Bo ", "Ann: folds", "Ann:"),
        *("*** FLOP *** [2c 3c 4c]", "Seat 3", "Bo (900 in chips)", "Ann collected 9 from pot"),
        *("PokerStars Hand #2", "Dealt to Ann", "Uncalled bet", "Total pot 9", 'Ann said, "'),
    ],
)
def test_a_name_cannot_forge_a_line(view, name):
    with pytest.raises(pr.RulesError, match="a player's name"):
        sites.dumps(view, names=["Ann", name])
    with pytest.raises(pr.RulesError, match="table"):
        sites.dumps(view, table=name)


def test_any_name_that_is_accepted_comes_back(view):
    rng = random.Random(4)
    words = re.findall(r"\w+|\W", sites.dumps(view, names=["Ann", "Bo"]) + SIDE_POT)
    accepted = 0
    for _ in range(700):
        start = rng.randrange(len(words))
        names = ["Ann", "".join(words[start : start + rng.randint(1, 8)])]
        try:
            text = sites.dumps(view, names=names, table=names[1])
        except pr.RulesError:
            continue
        accepted += 1
        assert finished(text).payoffs == (1, -1)
        assert sites.loads(text)[0].fields["players"] == names[::-1]
    assert accepted > 100


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"names": ["Ann", "Ann"]}, pr.RulesError, "same name"),
        ({"names": {0: "Ann"}}, pr.RulesError, "no name for seat 1"),
        ({"names": "AB"}, TypeError, "names"),
        ({"hand_id": "1: x"}, TypeError, "hand_id"),
        ({"at": "today"}, TypeError, "at must be"),
        ({"currency": "$"}, pr.RulesError, "currency must be one of"),
    ],
)
def test_bad_arguments(view, options, error, cause):
    with pytest.raises(error, match=cause):
        sites.dumps(view, **options)


def test_what_the_format_cannot_hold_is_refused():
    spread, double = HOLDEM.replace(betting=SpreadLimit(2, 9)), HOLDEM.replace(boards=2)
    for game in (variants.ROYAL_HOLDEM, variants.RAZZ, spread, double):
        with pytest.raises(pr.RulesError, match="PokerStars text"):
            sites.dumps(played(game.deal([50, 50], seed=1), random.Random(1)).view(0))
    with pytest.raises(pr.RulesError, match="is over"):
        sites.dumps(HOLDEM.deal([50, 50]).view(0))
    with pytest.raises(TypeError, match=r"hand\.view"):
        sites.dumps(HOLDEM.deal([50, 50]))


def test_a_post_is_not_taken_for_the_blind_of_a_button_that_is_all_in_for_its_ante():
    game = variants.SHORT_DECK_HOLDEM.replace(blinds=Blinds.on_button(2, ante=2))
    hand = game.deal([200, 200, 1], button=2, live_posts={0: 2}, seed=1)
    while not hand.is_over:
        hand.act("check" if pr.Check() in hand.legal_actions() else "call")
    (record,) = sites.loads(sites.dumps(hand.view(0)))
    assert record.check().status == "finished"
    assert record.fields["finishing_stacks"] == list(hand.stacks)
