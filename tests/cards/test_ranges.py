import copy
import pickle
import random
import re
import time
from itertools import combinations
from random import Random

import pytest

import pokerrules as pr
from pokerrules import Range
from pokerrules.cards.range_notation import _read_in_context, read_range

RANKS = "23456789TJQKA"


def shapes(text):
    """The names of the kinds of hand in a range, worked out from its cards."""
    return {
        str(high)[0]
        + str(low)[0]
        + ("" if high.rank == low.rank else "s" if high.suit == low.suit else "o")
        for high, low in Range(text)
    }


@pytest.mark.parametrize(
    ("text", "names", "count"),
    [
        ("AsKs", "AKs", 1),
        ("QQ", "QQ", 6),
        ("QQ+", "QQ KK AA", 18),
        ("22-66", "22 33 44 55 66", 30),
        ("AK", "AKs AKo", 16),
        ("KQo", "KQo", 12),
        ("ATs+", "ATs AJs AQs AKs", 16),
        ("KJ+", "KJs KJo KQs KQo", 32),
        ("AKo+", "AKo", 12),
        ("KQs+,AQs+", "KQs AQs AKs", 12),
        ("A2s-A5s", "A2s A3s A4s A5s", 16),
        ("75o-97o", "75o 86o 97o", 36),
        ("AK,AKs,AsKs", "AKs AKo", 16),
        ("5xs", "52s 53s 54s", 12),
        ("3x", "32s 32o", 16),
        ("T9-87s", "T9s 98s 87s", 12),
    ],
)
def test_each_kind_of_term_means_its_hands(text, names, count):
    assert shapes(text) == set(names.split())
    assert len(Range(text)) == count


def test_random_is_every_hand_highest_first():
    hands = [(high, low) for low, high in combinations(pr.STANDARD_DECK, 2)]
    assert list(Range("random")) == sorted(hands, reverse=True)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("aks, qq+", "AKs,QQ+"),
        ("AKS AQO\tJJ\n", "AKs,AQo,JJ"),
        (" 22 - 66 , QQ + , A K s : 0.5 ,, ", "22-66,QQ+,AKs:0.5"),
        ("As Ks, qd qh", "AsKs,QdQh"),
        ("As Ks\nQd Qh", "AsKs,QdQh"),
        ("KSAS", "AsKs"),
        ("A♠️K♠\u00a0Q♡Q♦", "AsKs,QhQd"),
        ("1010+,A10s,10h9h", "TT+,ATs,Th9h"),
        ("66-22,A5s-A2s,KA", "22-66,A2s-A5s,AK"),
        ("RANDOM", "random"),
        ("22\u201366", "22-66"),
        ("TT:0, 99,JJ:0,88:0.5,QQ:0,76s", "99,88:0.5,76s"),
        ("QQ:.5 22", "QQ:0.5,22"),
        ("QQ:50%,KK:5e-1,AA:1.", "QQ-KK:0.5,AA"),
        ("QQ:0.3333333333333333", "QQ:0.333333333333"),
    ],
)
def test_case_spacing_and_spelling_do_not_matter(typed, plain):
    assert Range(typed) == Range(plain)


@pytest.mark.parametrize(
    ("exported", "plain"),
    [
        ("[50]JJ[/50]", "JJ:0.5"),
        ("AA,[12.5]JJ, AQs+[/12.50][25%]As Ks[/25%] 22", "AA,JJ:.125,AQs+:.125,AsKs:.25,22"),
        ("[0.5]JJ[/0.5]", "JJ:0.005"),
        ("JJ@40", "JJ:0.4"),
        ("JJ @ 40%,TT@1,99@100,88@0.5%,77@12.5,66@0", "JJ:0.4,TT:0.01,99,88:0.005,77:0.125"),
        ("0.4(JJ, AQs)", "JJ:0.4,AQs:0.4"),
        ("TT+, 40%( JJ ), 0(QQ), .5(22-44)", "TT,JJ:0.4,KK+,22-44:0.5"),
        ("Axs", "A2s+"),
        ("kXo,10x:0.5", "K2o+,T2+:0.5"),
        ("AK-87s", "AKs-87s"),
        ("A9o-A2", "A2o-A9o"),
        ("*", "random"),
        ("*@50,AA", "random:0.5,AA"),
        ("AA,*:0.5,KK,*:0.25,AA", "random:0.25,AA"),
    ],
)
def test_ranges_read_as_other_tools_export_them(exported, plain):
    assert Range(exported) == Range(plain)


@pytest.mark.parametrize("start", ["", "A", "AK", "As", "AK-", "AK:", "AK:0,", "AK@5", "[5", "[/5"])
@pytest.mark.parametrize("filler", [" ", "1", ":", ": ", "*,"])
def test_long_text_is_refused_without_backtracking(start, filler):
    """Quadratic work on this much text takes many seconds."""
    began = time.process_time()
    with pytest.raises(pr.CardError, match="cannot read"):
        Range(start + filler * (30_000 if len(filler) == 1 else 5_000) + "!")
    assert time.process_time() - began < 1


def test_asking_about_a_range_in_place_of_a_hand_names_the_cause():
    hands = Range("AK")
    with pytest.raises(pr.CardError, match=r"'AKs' is a range, not one hand; .* such as 'AsKs'"):
        _ = "AKs" in hands
    with pytest.raises(pr.CardError, match=r"'QQ\+' is a range"):
        hands.weight("QQ+")
    with pytest.raises(TypeError, match="two cards such as 'AsKs', not Range"):
        _ = Range("AKs") in hands
    with pytest.raises(pr.CardError, match="'Kz'"):
        hands.weight("AsKz")


def test_a_later_term_overrides_an_earlier_one():
    hands = Range("QQ+:0.25, KK, AA:0, QsQh:0.5")
    weights = [hands.weight(hand) for hand in ("QcQd", "QhQs", "KcKd", "AcAd", "2c2d")]
    assert weights == [0.25, 0.5, 1, 0, 0]
    assert "KcKd" in hands
    assert (51, 50) not in hands


@pytest.mark.parametrize(
    ("text", "position", "reason"),
    [
        ("QQ+,AYs", 5, "write terms"),
        ("55- AA", 1, "a space only after it"),
        ("KK,A5s\u2013\nA9s", 4, "a space only after it"),
        ("Axs+", 1, "write terms"),
        ("2x", 1, "none is lower"),
        ("AA-AKs", 1, "two pairs"),
        ("JJ@0.4", 1, "@0.4% or :0.4"),
        ("JJ@0,75", 3, "decimal point"),
        ("JJ@140", 1, "up to 100%"),
        ("40(JJ)", 4, "from 0 to 1"),
        ("AA,[50]JJ", 4, r"close this group with \[/50\]"),
        ("[50]JJ[/40]", 7, r"close this group with \[/50\]"),
        ("0.5(JJ[/50]", 7, r"close this group with \)"),
        ("JJ)", 3, "no group is open"),
        ("0.5(JJ:0.5)", 5, "none of its own"),
        ("0.5(AA,0.5(JJ))", 8, "before the last one is closed"),
        ("0.5(As Ks Qd Qh)", 5, "commas"),
        ("0.5(76s+)", 5, "76s-AKs"),
        ("A", 1, "write terms"),
        ("AA KKK", 4, "write terms"),
        ("AsKsQs", 1, "write terms"),
        ("AsKs+", 1, "write terms"),
        ("QQ+x", 1, "write terms"),
        ("AA|KK", 1, "write terms"),
        ("22-", 1, "write terms"),
        ("AA, QQ:", 5, "write terms"),
        ("QQ:-1", 1, "write terms"),
        ("QQ:nan", 1, "write terms"),
        ("QQ:0,5", 3, "decimal point"),
        ("AA,AKs:0,75", 7, "decimal point"),
        ("AK:0,33 KK", 3, "decimal point"),
        ("22+,76s+", 5, "76s for that hand alone, or 76s-AKs"),
        ("QJ+,AK", 1, "QJ-AK"),
        ("random,54o+:0", 8, "54o-AKo"),
        ("A\u212a", 1, "write terms"),  # the Kelvin sign, which case folding takes for a K
        ("KK,AsAs", 4, "As appears twice"),
        ("KK,AAs", 4, "pair"),
        ("A2s-A5o", 1, "both ends"),
        ("A2s-K5s", 1, "same high card"),
        ("A2-AA", 1, "two pairs"),
        ("22-AK", 1, "two pairs"),
        ("AA,QQ:1.5", 4, "from 0 to 1"),
        ("AA,QQ:1e999", 4, "from 0 to 1"),
        ("AA,QQ:1e-20", 4, "would become 0"),
        ("As Ks Qd Qh", 1, "commas"),
        ("AA Ks Qs", 4, "commas"),
    ],
)
def test_unreadable_text_is_refused_with_its_position(text, position, reason):
    with pytest.raises(pr.CardError, match=f"at position {position} .*{reason}"):
        Range(text)


@pytest.mark.parametrize("text", ["", " , ", "AA:0", "AA,random:0"])
def test_a_range_holds_at_least_one_hand(text):
    with pytest.raises(pr.CardError, match="holds no hands"):
        Range(text)


def test_wrong_types_and_sizes_are_refused():
    for value in (None, b"AA", ["AA"], 5):
        with pytest.raises(TypeError):
            Range(value)
    with pytest.raises(pr.LimitError, match="65,536"):
        Range("AA," * 30_000)
    with pytest.raises(pr.CardError, match="two cards, not 3"):
        Range("AA").weight("As Ah Ad")


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("AA,KK,QQ,AKs,AKo", "QQ+,AK"),
        ("AQo,AKo,KQs,ATs+,22+", "22+,ATs+,KQs,AQo+"),
        ("66,55,44,33,22,A5s,A4s,A3s,A2s", "22-66,A2s-A5s"),
        ("AcKc,AdKd,AhKh,AsKs", "AKs"),
        ("KsAs,AhKh", "AsKs,AhKh"),
        ("QQ:0.50,AA,KK:0.5", "AA,QQ-KK:0.5"),
        ("22+," + ",".join(f"{rank}2+" for rank in RANKS[1:]), "random"),
        ("random:0.25,AA,72o:0", "random:0.25,AA,72o:0"),
    ],
)
def test_it_prints_back_compactly(text, printed):
    assert str(Range(text)) == printed
    assert repr(Range(text)) == f"Range({printed!r})"


def test_a_range_is_an_immutable_value():
    hands = Range("QQ+,AsKs:0.125")
    assert pickle.loads(pickle.dumps(hands)) == copy.deepcopy(hands) == Range(hands) == hands
    assert len({hands, Range("AsKs:0.125,AA,KK,QQ"), Range("QQ+,AsKs")}) == 2
    assert hands != str(hands)
    with pytest.raises(AttributeError):
        hands._packed = b""


def random_term(rng):
    """A term, and the test of whether it covers a hand."""
    first, last, high = sorted(rng.sample(range(13), 3))
    suits = rng.choice(["", "s", "o"])
    cards = sorted(rng.sample(pr.STANDARD_DECK.cards, 2), reverse=True)

    def kickers(lowest, highest):
        return lambda a, b: (
            a.rank == high
            and lowest <= b.rank <= highest
            and suits != ("o" if a.suit == b.suit else "s")
        )

    start = RANKS[high] + RANKS[first] + suits
    return rng.choice(
        [
            ("random", lambda a, b: True),
            (f"{cards[1]}{cards[0]}", lambda a, b: [a, b] == cards),
            (f"{RANKS[last] * 2}+", lambda a, b: a.rank == b.rank >= last),
            (
                f"{RANKS[first] * 2}-{RANKS[last] * 2}",
                lambda a, b: first <= a.rank == b.rank <= last,
            ),
            (start, kickers(first, first)),
            (f"{start}+", kickers(first, high - 1)),
            (f"{start}-{RANKS[high]}{RANKS[last]}{suits}", kickers(first, last)),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_ranges_read_right_and_print_back_the_same(seed):
    rng = random.Random(seed)
    hands, expected, terms = list(Range("random")), {}, []
    for weight in [*rng.choices([0, 0.001, 0.5, 1], k=rng.randrange(12)), 1]:
        term, covers = random_term(rng)
        terms.append(f"{term}:{weight}")
        expected |= {hand: weight for hand in hands if covers(*hand)}
    read = Range(",".join(terms))
    assert {hand: read.weight(hand) for hand in read} == {h: w for h, w in expected.items() if w}
    assert Range(str(read)) == read


def test_fuzzed_text_is_read_or_refused_and_nothing_in_it_is_dropped():
    rng = random.Random(1)
    pieces = [*"AKT92sohc+-:,.%e015 \n\0♠\ufe0f\u0663\ud800(", "10", "random", "AKs", "QQ", ":0.5"]
    messages, read = [], []
    for _ in range(6_000):
        text = [random_term(rng)[0] + rng.choice([",", " ", ":0.5,"]) for _ in range(2)]
        text = list("".join(text))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(text))
            text[place : place + rng.randrange(2)] = [rng.choice(pieces)]
        text = "".join(text)
        try:
            read.append((text, Range(text)))
        except pr.CardError as error:
            messages.append(str(error))
    assert all(re.search(r"at position \d+ |holds no hands", each) for each in messages)
    assert all(each.isprintable() for each in messages)
    assert min(len(read), len(messages)) > 200
    for text, hands in read:
        assert not set(text) & set("\0\u0663\ud800(")
        assert Range(str(hands)) == hands


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        *[(text, "QQ+,AKs") for text in ("{QQ+, AKs}", "[QQ+, AKs]", "(QQ+,AKs)", '"QQ+,AKs"')],
        *[(text, "QQ+,AKs") for text in ("QQ+;AKs", "\ufeffQQ+,\xa0AKs\u200b", " {QQ+; AKs;}\n")],
        *[(text, "random") for text in ("any two", "Any\xa0Two Cards", "any 2", "ATC", "100%")],
        ("[As Kh]", "AsKh"),
        ("[22]", "22"),
        ("As Kh;Qd Qh", "AsKh,QdQh"),
        ("AA,AK:0;75", "AA,75"),
        ("[50]QQ[/50]", "QQ:0.5"),
        ("50% (QQ)", "QQ:0.5"),
        ("5%", "77+,AJs+,AKo"),
        ("Top 5 %, 76s, AA:0", "77-KK,AJs+,AKo,76s"),
    ],
)
def test_a_range_is_read_as_it_is_pasted(pasted, plain):
    assert Range(pasted) == Range(plain)


@pytest.mark.parametrize("percent", ["0.5", "15", "22", "33.3"])
def test_a_percentage_is_the_top_share(percent):
    assert Range(f"{percent}%") == Range.top(float(percent) / 100)


@pytest.mark.parametrize("text", ["QQ 50%", "50% QQ", "22,5%", "101%", "0%", "{QQ+", "{}", "5%-9%"])
def test_a_doubtful_share_or_bracket_is_refused(text):
    with pytest.raises(pr.CardError):
        Range(text)


def test_equity_refuses_what_is_measured_on_another_deck():
    with pytest.raises(pr.CardError, match="share of the standard deck"):
        pr.equity(["AsKs", "15%"], deck=pr.ROYAL_DECK)
    with pytest.raises(pr.RulesError, match=r"not Short Deck.*pass game="):
        pr.equity(["AsKs", "QdQh"], deck=pr.Deck("6789TJQKA"))


WORDS = [
    *("AA", "qq+", "22-66", "ATs+", "AK", "KQo", "AKs+", "76s+", "87s-AKs", "Ax", "AsKs", "10h10d"),
    *("random", "any", "two", "2", "A", "K", "s", "As", "Ks", "+", "15%", "75", "AAs", "none", "-"),
]
WEIGHTS = ["", "", "", ":0", ":1", ":1.0", ":.5", ":0.123456789012", ":0.0000000000005", ":2", "@5"]


def test_the_short_cut_reads_a_range_as_the_full_reader_does():
    def outcome(read, text):
        try:
            return read(text)
        except pr.CardError as error:
            return str(error)

    random = Random(1)
    for _ in range(1500):
        terms = [random.choice(WORDS) + random.choice(WEIGHTS) for _ in range(random.randint(1, 3))]
        text = random.choice([",", " ", ", ", "\n"]).join(terms)
        assert outcome(read_range, text) == outcome(_read_in_context, text), text
