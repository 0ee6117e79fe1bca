"""Files as people save them, broken ones, and the limits of size."""

import re
import sys
import tomllib
from random import Random

import pytest

import pokerrules as pr
from pokerrules import phh
from pokerrules.poker import Hand, Raked
from tests.damage import damaged_text
from tests.histories.phh_texts import HIDDEN, history, joined, record, statuses
from tests.poker.chance import play_at_random, random_hand

TWO_HANDS = joined(history(players=["Zoë", "Bo", "Cy"]), history(HIDDEN))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bom_or_crlf_changes_nothing(tmp_path, encoding, newline):
    path = tmp_path / "hands.phhs"
    path.write_text(TWO_HANDS, encoding=encoding, newline=newline)
    assert phh.load(path) == phh.load(str(path)) == phh.loads(TWO_HANDS)


def test_each_hand_of_a_file_may_have_its_own_encoding():
    hand = "[1]\n" + history(players=["Zoë", "€5", "Cy"])
    records = phh.loads(hand.encode("cp1252") + hand.encode() + hand.encode("utf-8-sig"))
    assert [each.fields["players"] for each in records] == [["Zoë", "€5", "Cy"]] * 3


def test_records_have_their_tables_names_and_lines_in_the_files_order():
    text = f"# notes\n[10]\n{history()}  [ 'final table' ] # last\n{history()}[2]\n{history()}"
    assert [(r.name, r.line) for r in phh.loads(text)] == [("10", 2), ("final table", 9), ("2", 16)]
    assert statuses(text) == ["finished"] * 3


def test_pasted_no_break_spaces_are_spaces_except_in_a_name():
    first, second = phh.loads(TWO_HANDS.replace("Bo", "B o").replace(" ", "\xa0"))
    assert (first.check().status, second.check().status) == ("finished", "undecided")
    assert first.fields["players"][1] == "B\xa0o"


def test_files_joined_end_to_end_read_as_one():
    assert statuses(f"\ufeff{TWO_HANDS}" * 2) == ["finished", "undecided"] * 2


@pytest.mark.parametrize("text", ["", " \n", "# nothing\n"])
def test_an_empty_file_has_no_hands(text):
    assert phh.loads(text) == []


@pytest.mark.parametrize(
    "extra",
    ["_note = '''\n[2]\n'''", '_note = """\n[2]\n\\""""', "_grid = [\n[2]\n]", "# '''", "_a.b = 1"],
)
def test_only_a_real_header_starts_a_hand(extra):
    assert statuses(joined(f"{history()}{extra}\n", f"{history()}{extra}\n")) == ["finished"] * 2


def test_unknown_tables_within_a_hand_are_ignored():
    assert statuses(f"{history()}[_notes]\nby = 'me'\n") == ["finished"]
    assert statuses(f"[1]\n{history()}[1._notes]\nby = 'me'\n") == ["finished"]


@pytest.mark.parametrize(
    "broken",
    ["actions = ['p1 f", "actions = [", "a = '''", "= =", "a = 1\na = 2", "a = '\udce9'", ""],
)
def test_a_broken_hand_does_not_stop_the_others(broken):
    data = joined(history(), broken + "\n", history()).encode(errors="surrogateescape")
    assert statuses(data) == ["finished", "unreadable", "finished"]


@pytest.mark.parametrize("header", ["[2", "[hand 2]", "[2] oops", "[[2]]", "[2.1]"])
def test_a_faulty_header_spoils_its_own_hand_and_does_not_hide_it(header):
    text = joined(history(), history(), history()).replace("[2]", header)
    assert statuses(text) == ["finished", "unreadable", "finished"]


def test_a_toml_error_gives_its_line_in_the_file():
    reason = phh.loads(joined(history(), "a = 1\nb = ?\n"))[1].check().reason
    assert re.match(r"hand 2 \(line 9\): cannot read the TOML: .*at line 11,", reason)


def test_a_first_hand_that_lost_its_header_is_not_dropped():
    assert statuses(f"{history()}[2]\n{history(HIDDEN)}") == ["finished", "undecided"]


def test_text_that_is_no_history_is_refused_at_once():
    with pytest.raises(pr.FormatError, match="cannot read the TOML"):
        phh.loads("Hand #1: Hold'em No Limit")
    with pytest.raises(TypeError, match="a str or bytes"):
        phh.loads(None)
    with pytest.raises(TypeError):
        phh.load(0)


@pytest.mark.parametrize(
    ("extra", "limit"),
    [
        ("a = '" + "x" * 2**20 + "'", "at most 1,048,576 bytes"),
        ("a" + ".a" * 100_000 + " = 1", "at most 32 parts"),
        ("'a'" + ' . "a"' * 100_000 + " = 1", "at most 32 parts"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a = " + "9" * 100_000, "too large to read"),
        ("a = 1e" + "9" * 100, "too large to read"),
    ],
    ids=["length", "key", "quoted key", "nesting", "digits", "exponent"],
)
def test_an_oversized_hand_is_a_limit_error_for_that_hand_alone(extra, limit):
    oversized, fine = phh.loads(joined(history() + extra, history()))
    with pytest.raises(pr.LimitError, match=limit):
        oversized.replay()
    assert fine.replay().is_over


@pytest.mark.parametrize("stack", ["1e999999", "1e-999999", "0x" + "f" * 100_000, "1e30"])
def test_an_absurd_amount_is_a_limit_error(stack):
    with pytest.raises(pr.LimitError):
        record(starting_stacks=f"[{stack}, 9, 9]").replay()


def test_an_oversized_file_is_refused_without_being_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("pokerrules.histories.records.MAX_FILE", 100)
    (tmp_path / "big.phhs").write_text(TWO_HANDS, encoding="utf-8")
    with pytest.raises(pr.LimitError, match="at most 100 bytes"):
        phh.load(tmp_path / "big.phhs")


def test_a_file_of_too_many_hands_is_refused(monkeypatch):
    monkeypatch.setattr("pokerrules.histories.records.MAX_HANDS", 2)
    assert len(phh.loads(TWO_HANDS)) == 2
    with pytest.raises(pr.LimitError, match="at most 2 hands"):
        phh.loads(TWO_HANDS + "[3]")


def test_the_work_of_reading_is_linear_in_the_file():
    def calls(hands):
        made = []
        sys.setprofile(lambda *_: made.append(None))
        try:
            statuses(joined(*[history()] * hands))
        finally:
            sys.setprofile(None)
        return len(made)

    calls(1)  # fills the caches
    assert calls(100) < 10.1 * calls(10)


@pytest.mark.parametrize("piece", ["'''", '\\"""', '"""\\', "[", "[a \n", " ", "'", ".", "\n"])
def test_a_megabyte_of_one_awkward_piece_is_scanned_without_backtracking(piece):
    text = joined(history(), piece * (10**6 // len(piece)))
    assert statuses(text) == ["finished", "unreadable"]


def damaged_lines(text, rng):
    """A word, number or action swapped for another of the same text, so it often stays TOML."""
    pieces = re.split(r"('[^']*'|\d+)" if rng.random() < 0.5 else r"(\w+)", text)
    places = range(1, len(pieces), 2)
    for _ in range(rng.randint(1, 2)):
        pieces[rng.choice(places)] = rng.choice([pieces[rng.choice(places)], "0", "-1", "inf", "3"])
    return "".join(pieces)


def test_a_damaged_history_gets_a_verdict_and_any_hand_from_it_is_sound():
    rng, seen = Random(3), set()
    for _ in range(300):
        ours = phh.dumps([play_at_random(random_hand(rng), rng)])
        plain = ours[: ours.index("_pokerrules")]
        for text, damage in [(t, d) for t in (ours, plain) for d in (damaged_text, damaged_lines)]:
            for verdict in verdicts(damage(text, rng)):
                seen.add(verdict.status)
                assert verdict.reason.isprintable()
                if verdict.hand is not None:
                    check_soundness(verdict.hand)
    assert seen >= {"finished", "mismatch", "illegal", "unsupported", "unreadable"}


def verdicts(text):
    try:
        records = phh.loads(text)
    except pr.FormatError:
        return []
    return [each.check() for each in records]


def check_soundness(hand):
    assert min(stack or 0 for stack in hand.stacks) >= 0
    rake = sum(event.amount for event in hand.events if isinstance(event, Raked))
    assert not hand.is_over or sum(hand.payoffs) == -rake
    assert hand.view(hand.seats[0]).sample(seed=1).seats == hand.seats
    assert Hand.from_json(hand.to_json()).secret_events == hand.secret_events
    assert phh.loads(phh.dumps(hand))[0].replay().secret_events == hand.secret_events


@pytest.mark.parametrize("quotes", ['"""', "'''"])
@pytest.mark.parametrize("note", ["a note", "\na note\n", ""])
@pytest.mark.parametrize("whole", [[9], [3], [4, 5, 10]])
def test_a_string_left_open_hides_no_later_hand(quotes, note, whole):
    hands = [history(_note=quotes + note + quotes if n in whole else None) for n in range(1, 11)]
    hands[1] = history(_note=quotes + note)
    text = joined(*hands)
    assert statuses(text) == ["finished", "unreadable", *["finished"] * 8]
    lines = text.split("\n")
    assert [lines[r.line - 1] for r in phh.loads(text)] == [f"[{n}]" for n in range(1, 11)]


@pytest.mark.parametrize(
    "extra",
    [
        "_grid = [\n[1]\n]",
        "_grid = [\n[1] # one\n]",
        "_grid = [\n[1]\n# one\n, [2]\n]",
        "_quoted = '''\n[2]\nvariant = 'NT'\n'''",
        "[_timing]\nactions = [3, 4]",
        "[_source]\nvariant = 'Zoom'\n[notes]\nby = 'me'",
        "[_source.site]\nvariant = 'Zoom'",
        "[[_edits]]\nvariant = 'FT'\n[[_edits]]\nvariant = 'NT'",
    ],
)
def test_valid_toml_in_one_hand_is_all_among_its_fields(extra):
    text = f"{history()}{extra}\n"
    (only,) = phh.loads(text)
    assert (only.fields, only.check().status) == (tomllib.loads(text), "finished")


def test_a_private_table_in_a_file_of_many_hands_may_have_any_key():
    first, _ = phh.loads(joined(f"{history()}[1._source]\nvariant = 'Zoom'\n", history()))
    assert first.fields["_source"] == {"variant": "Zoom"}


def test_a_broken_table_after_a_hand_spoils_only_itself():
    assert statuses(f"{history()}[_timing]\n= =\n") == ["finished", "unreadable"]


def test_the_private_table_of_a_broken_hand_is_no_second_hand():
    assert statuses(f"{history()}= =\n[_timing]\nactions = [3]\n") == ["unreadable"]


@pytest.mark.parametrize("shape", ["%s", "[%s]", "[[%s], 1, 1]", "[%s, 1, 1]", "{a = %s}"])
def test_a_number_too_long_to_print_is_refused_in_any_field(shape):
    lines = phh.dumps(record(seats=[1, 2, 3]).replay()).splitlines()
    for place, line in enumerate(lines):
        name = line.partition(" = ")[0]
        huge = f"{name} = {shape % ('0x' + 'f' * 4000)}"
        (damaged,) = phh.loads("\n".join([*lines[:place], huge, *lines[place + 1 :]]))
        if name in ("seats", "seat_count") or (name, shape) == ("_button", "%s"):
            with pytest.raises((pr.FormatError, pr.LimitError)):
                damaged.replay(original_seats=True)
        else:
            assert damaged.check().status == "unreadable", name


@pytest.mark.parametrize("piece", ["1", "1.", "1e", "p", "?", " "])
def test_a_very_long_word_in_an_action_is_refused_without_backtracking(piece):
    word = piece * (500_000 // len(piece)) + "x"
    for action in (f"p3 cbr {word}", f"p{word} f", f"d db {word}"):
        assert record([action]).check().status == "unreadable"


def test_strings_that_stay_open_from_every_header_are_cut_in_one_pass():
    assert len(phh.loads('[a]\n#"""\n"""\n' * 20_000)) == 20_000


def test_a_path_that_no_file_can_have_is_refused_by_name(tmp_path):
    path = tmp_path / "a\0.phh"
    with pytest.raises(pr.FormatError, match="cannot be a file's name"):
        phh.load(path)
    with pytest.raises(pr.FormatError, match="cannot be a file's name"):
        phh.dump(record().replay(), path)
    assert not any(tmp_path.iterdir())


def test_a_path_to_load_may_be_bytes(tmp_path):
    (tmp_path / "a.phh").write_text(history())
    assert phh.load(bytes(tmp_path / "a.phh")) == [record()]
