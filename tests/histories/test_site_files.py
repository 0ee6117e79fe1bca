"""Files as players have them, and damaged ones."""

import random
from datetime import time
from decimal import Decimal

import pytest

import pokerrules as pr
from pokerrules import phh, sites
from tests.histories.site_texts import PLAIN, PLAIN_PAYOFFS, SIDE_POT, finished, verdict_of

EUROS = PLAIN.replace("$", "€").replace("USD", "EUR")
TWO = f"{EUROS}\n\n{EUROS}"


def test_a_file_gives_records_with_their_fields(tmp_path):
    path = tmp_path / "history.txt"
    path.write_text(f"{PLAIN}\n\n{SIDE_POT}", encoding="utf-8")
    first, second = sites.load(path)
    assert isinstance(first, phh.Record)
    assert (first.name, first.line, second.name, second.line) == ("101", 1, "102", 28)
    assert first.fields == {
        "hand": 101,
        "venue": "PokerStars",
        "table": "Vega II",
        "year": 2025,
        "month": 5,
        "day": 16,
        "time": time(20, 15),
        "time_zone_abbreviation": "ET",
        "currency": "USD",
        "currency_symbol": "$",
        "seat_count": 6,
        "seats": [1, 2, 5],
        "players": ["Ann", "Bö", "Cy"],
        "starting_stacks": [100, Decimal("80.25"), 1200],
        "finishing_stacks": [Decimal("99.5"), Decimal("77.25"), Decimal("1203.2")],
        "winnings": [0, 0, Decimal("6.2")],
        "_title": "Hold'em No Limit",
        "_fees": {"rake": Decimal("0.3")},
    }
    assert first.replay(original_seats=True).payoffs == (-50, -300, 0, 0, 320, 0)


@pytest.mark.parametrize(
    "data",
    [
        TWO.encode("utf-8-sig"),
        EUROS.encode("utf-8-sig") * 2,
        TWO.encode("utf-16"),
        TWO.encode("cp1252"),
        EUROS.encode("cp1252") + EUROS.encode(),
        "\ufeff" + TWO,
        TWO.replace("\n", "\r\n"),
        TWO.replace("\n", "\r"),
        TWO.replace("\n", "  \n"),
        TWO.replace("\n", "\n\n"),
        TWO.rstrip(),
        "".join(f"*********** # {n} **************\n{EUROS}\n" for n in (1, 2)),
        "".join(f"Hand #{n}\n{EUROS}" for n in (1, 2)),
    ],
    ids=range(13),
)
def test_encodings_and_layouts_read_alike(data):
    records = sites.loads(data)
    assert [record.check().status for record in records] == ["finished"] * 2
    assert [record.replay().payoffs for record in records] == [PLAIN_PAYOFFS] * 2
    assert [record.fields["players"][1] for record in records] == ["Bö"] * 2


@pytest.mark.parametrize(("symbol", "code"), [("£", "GBP"), ("¥", "CNY"), ("", None)])
def test_currencies(symbol, code):
    (record,) = sites.loads(PLAIN.replace(" USD", "").replace("$", symbol))
    assert record.fields.get("currency") == code
    assert record.check().hand.payoffs == PLAIN_PAYOFFS


def test_a_unit_can_be_given():
    assert sites.loads(PLAIN, unit="0.05")[0].check().hand.payoffs == (-10, -60, 64)
    assert "not a whole number of chips" in sites.loads(PLAIN, unit=1)[0].check().reason


def test_a_hand_cut_anywhere_before_its_result_is_unfinished():
    data = SIDE_POT.replace("$", "€").encode()
    for end in range(len("PokerStars Zoom Hand #1"), len(data)):
        whole, cut = sites.loads(PLAIN.encode() + data[:end])
        statuses = (
            {"finished"} if b"Rake \xe2\x82\xac2" in data[:end] else {"unfinished", "undecided"}
        )
        assert cut.check().status in statuses, data[:end]
    assert whole.check().status == "finished"


@pytest.mark.parametrize(
    ("old", "new", "status", "reason"),
    [
        (
            "collected $6.20",
            "collected $6.21",
            "mismatch",
            "'Cy' ends with 1203.20, but with 1203.21",
        ),
        ("Cy collected", "Ann collected", "mismatch", "'Ann' ends with 99.50, but with 105.70"),
        ("Rake $0.30", "Rake $0.20", "mismatch", "'Cy' ends with 1203.30"),
        ("Rake $0.30", "Rake $30", "mismatch", "'Cy' ends with 1197.00"),
        ("calls $2", "calls $1", "mismatch", "'Bö' ends with 77.25, but with 78.25"),
        ("bet ($4)", "bet ($3)", "mismatch", "but with 1202.20"),
        ("pot $6.50", "pot $7.50", "mismatch", "the pot is 6.50, but 7.50 at the site"),
        ("$2 to $3", "$0.50 to $1.50", "illegal", "below the minimum of 200"),
        ("Ann: folds\n", "", "illegal", "it is not p2's turn"),
        ("[As Kd]", "[As Kh]", "unreadable", "Kh is dealt twice"),
        ("[As Kd]", "[As Xd]", "unreadable", "line 34, 'Dealt to Cy [As Xd]'"),
        ("bets $4", "bets $4,50", "unreadable", "this is not a bet"),
        ("$80.25 in", "$80,25 in", "unreadable", "this is not a seat"),
        ("Board [Kh", "Board [Qh", "unreadable", "the board in its summary"),
        ("Seat 2: Bö ($", "Seat 2: Ann ($", "unreadable", "already listed"),
        ("Bö: posts big blind $1\n", "", "unreadable", "nobody posts the big blind"),
        ("Seat #5", "Seat #0", "unreadable", "no line says which seat is the button"),
        ("2025/05", "2025/13", "unreadable", "its time is impossible"),
        ("Total pot", "Pot in all", "unreadable", "line 46, 'Pot in all $6.50 | Rake $0.30': this"),
        ("Rake $0.30", "Rake of 5%", "unreadable", "line 46, 'Total pot $6.50 | Rake of 5%': this"),
        ("Total pot $6.50 | Rake $0.30\n", "", "unreadable", "its summary has no line such as"),
        ("*** SUMMARY ***", "** Summary **", "unreadable", "'** Summary **': this line is not"),
        ("Ann: folds", "Ann: passes", "unreadable", "line 36, 'Ann: passes': this line is not"),
        ("Cy collected", "Cy took", "unreadable", "'Cy took $6.20 from pot': this line is not"),
        ("PokerStars Hand", "CoinPoker Hand", "unsupported", 'it begins "CoinPoker Hand #101'),
        ("PokerStars Hand", "okerStars Hand", "unreadable", "missing or damaged"),
        ("Hold'em No Limit", "Razz Limit", "unsupported", "'Razz Limit' is not supported"),
        ("Hold'em", "Split Hold'em", "unsupported", "is not supported"),
        ("*** HOLE", "Cash Drop to Pot : total $5\n*** HOLE", "unsupported", "adds money"),
        ("Bö: posts big blind $1", "Bö: sits out\nHand cancelled", "unfinished", "cancelled"),
    ],
)
def test_a_faulty_hand_gets_a_verdict_and_hides_no_other(old, new, status, reason):
    before, faulty, after = sites.loads(PLAIN + PLAIN.replace(old, new) + SIDE_POT)
    assert (before.check().status, after.check().status) == ("finished", "finished")
    assert faulty.check().status == status
    assert reason in faulty.check().reason


def test_an_unsupported_hand_still_has_its_players():
    (record,) = sites.loads(PLAIN.replace("Hold'em No Limit", "Badugi Limit"))
    assert record.fields["players"] == ["Ann", "Bö", "Cy"]
    with pytest.raises(pr.RulesError, match="hand 101"):
        record.replay()


@pytest.mark.parametrize("name", ["Ann 2", "Ann: x", "a :V", "/\\[](9)", "x (5 in chips)", "Board"])
def test_odd_names_are_kept(name):
    (record,) = sites.loads(PLAIN.replace("Cy", name))
    assert record.fields["players"] == ["Ann", "Bö", name]
    assert record.check().hand.payoffs == PLAIN_PAYOFFS


@pytest.mark.parametrize(
    "words", ["Cy: folds", "Ann collected $9 from pot", "*** SUMMARY ***", "Hand cancelled"]
)
def test_chat_changes_nothing(words):
    text = PLAIN.replace("Bö: checks", f'Ann said, "{words}"\nBö: checks')
    assert finished(text).payoffs == PLAIN_PAYOFFS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("pot $6.50 | Rake", "pot: $6.50 | Rake:"),
        ("Bö: checks", "The dealer sneezes\nBö: checks"),
    ],
)
def test_other_wording_is_harmless_in_a_hand_that_adds_up(old, new):
    assert finished(PLAIN.replace(old, new)).payoffs == PLAIN_PAYOFFS


def test_news_is_not_blamed_for_a_hand_that_does_not_add_up():
    news = 'Dee joins the table at seat #3\nAnn has timed out\nAnn said, "hm"\nAnn: folds'
    text = PLAIN.replace("Ann: folds", news).replace("$6.20 from", "$6 from")
    assert verdict_of(text).status == "mismatch"


@pytest.mark.parametrize("site", ["CoinPoker Hand", "Ignition Hand", "Full Tilt Poker Game"])
def test_another_sites_file_is_named_as_such(site):
    with pytest.raises(pr.FormatError, match=f"begins .{site} #101.* from another site"):
        sites.loads(PLAIN.replace("PokerStars Hand", site) * 2)


def test_what_is_not_a_history_is_refused():
    assert sites.loads("") == sites.loads(b"\xef\xbb\xbf\r\n") == []
    with pytest.raises(pr.FormatError, match="PokerStars or GGPoker"):
        sites.loads("Winamax Poker - CashGame")
    with pytest.raises(TypeError, match="a str or bytes"):
        sites.loads(None)


@pytest.mark.parametrize("filler", [" (", " (1 in chips", "1,000", "' ", " [", " ", "€", "won ("])
def test_long_lines_do_not_stall_the_patterns(filler):
    # At this length, a pattern that took quadratic time would run for minutes.
    lines = PLAIN.splitlines(keepends=True)
    for place in (1, 2, 5, 8, 9, 12, 16, 20, 24):
        line = lines[place][:-3] + filler * (200_000 // len(filler)) + "\n"
        records = sites.loads("".join([*lines[:place], line, *lines[place + 1 :]]))
        assert len(records[0].check().reason) < 500
    assert "at most 1,048,576 bytes" in verdict_of(PLAIN + "x" * 2**20).reason
    assert "1,000 characters" in verdict_of(PLAIN.replace(" USD", filler * 1000 + "x")).reason


def test_random_damage_never_raises():
    rng = random.Random(1)
    statuses = set()
    for _ in range(500):
        words = rng.choice([PLAIN, SIDE_POT]).replace("\n", " \n ").split(" ")
        for _ in range(rng.randint(1, 3)):
            words[rng.randrange(4, len(words))] = rng.choice([*words, "", "$0", "9" * 19])
        statuses |= {record.check().status for record in sites.loads(PLAIN + " ".join(words))}
    assert statuses >= {"finished", "mismatch", "illegal", "unreadable"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("words", ["calls $2", "Hand #", " "])
def test_no_break_spaces_are_read_as_spaces(words, encoding):
    pasted = PLAIN.replace(words, words.replace(" ", "\N{NO-BREAK SPACE}"))
    (record,) = sites.loads(pasted.encode(encoding))
    (plain,) = sites.loads(PLAIN)
    assert record.fields == plain.fields
    assert record.replay().payoffs == plain.replay().payoffs
