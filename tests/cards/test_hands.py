"""A phrase names exactly the hands that a player would take it to, however it is typed."""

import pickle
import random

import pytest

import pokerrules as pr
from pokerrules import Category, HandRule, Hands, Ranking
from pokerrules.cards.hands import is_plain, members, standard_form
from pokerrules.cards.rankings import HandOrder, all_ranks
from pokerrules.house import Paytable, Qualifier

HIGH, WILD = HandOrder(Ranking.HIGH), HandOrder(Ranking.HIGH, wild=True)


def faces_in(hands, order=HIGH):
    held = members(Hands(hands), order)
    return {hand.faces for hand in all_ranks(order) if held.ranks >> hand & 1}


def quads(ranks, kickers="23456789TJQKA"):
    return {rank * 4 + kicker for rank in ranks for kicker in kickers if kicker != rank}


@pytest.mark.parametrize(
    ("spellings", "faces"),
    [
        (
            [
                *(
                    "four 2s-4s",
                    "Four 2's, 3's or 4's",
                    "4 2s thru 4s",
                    "four 2-4",
                    "quad 2s/3s/4s",
                ),
                *("Four of a Kind (2s \N{EN DASH} 4s)", "four twos through fours", "four 2,3,4"),
                *("four-of-a-kind, deuces to fours", "four 2s, 3s and 4s only", "four_2s-4s"),
            ],
            quads("234"),
        ),
        (["four Js, Qs, Ks", "4 jacks-kings", "4 faces", "four J-K"], quads("JQK")),
        (["four aces or eights", "4 Aces & 8s", "Four Aces or Four Eights"], quads("A8")),
        (["aces full of kings only", "full house, aces over Ks only"], {"AAAKK"}),
        (["aces full of 10s-Ks", "As full of tens thru aces"], {f"AAA{c}{c}" for c in "TJQK"}),
        (["aces and eights with a 9", "two pair, 8s & aces w/ 9"], {"AA889"}),
        (["fours and 2s-3s with A", "two pair, 4s over 2s or 3s + A"], {"4422A", "4433A"}),
        (["four 7s only", "quad sevens, only", "four 7s-7s"], quads("7")),
        (["quads only", "four 2s-As", "all other quads only"], quads("23456789TJQKA")),
        (
            [
                "four aces with 2-4",
                "4 Aces w/ 2,3,4",
                "4 As + 2-4",
                "four aces with a 2, 3 or 4 kicker",
            ],
            quads("A", "234"),
        ),
        (
            ["four 2s-4s with A-4", "Four 2s, 3s, 4s with an ace, 2, 3 or 4", "4 2-4 w/A,2,3,4"],
            quads("234", "A234"),
        ),
        (["four kings with A", "four kings with an ace kicker"], {"KKKKA"}),
        (["royal flush in spades", "Royal (Spades)", "spade royal", "royal - spades"], {"AKQJT"}),
        (["natural royal flush", "Royal Flush, no deuces", "royal (natural)"], {"AKQJT"}),
        (["three aces with a 4"], {"AAA43", "AAA42"}),
        (["straight flush only"], {"23456789TJQK"[n : n + 5][::-1] for n in range(8)} | {"5432A"}),
    ],
)
def test_each_spelling_names_the_same_hands(spellings, faces):
    assert {Hands(each) for each in spellings} == {Hands(spellings[0])}
    assert faces_in(spellings[0]) == faces
    assert Hands(spellings[-1]).name == spellings[-1].replace("_", " ")


def test_a_machine_may_name_its_wild_cards():
    assert Hands("Joker Royal") == Hands("deuces royal flush") == Hands("wild royal flush")
    assert Hands("4 Deuces w/ Joker") == Hands("four deuces + joker") == Hands("five wilds")


@pytest.mark.parametrize("words", ["AKQ suited", "A-K-Q Suited", "Suited A-K-Q"])
def test_a_felt_may_spell_out_the_mini_royal(words):
    rule = HandRule(pr.Ranking.THREE_CARD, qualifier=words)
    assert rule.rank("Ac Kc Qc")
    assert not rule.rank("Kc Qc Jc")


def test_a_range_of_pairs_takes_no_better_hand():
    faces = faces_in("pair of 6s-10s")
    assert {each[0] for each in faces} == set("6789T")
    assert len(faces) == 5 * 220  # three kickers from the twelve other ranks


@pytest.mark.parametrize(
    ("text", "weakest"),
    [
        ("Aces Full of Jacks or Better", "As Ah Ad Js Jh"),
        ("3s full of deuces", "3s 3h 3d 2s 2h"),
        ("two pair, tens and jacks or better", "Js Jh Ts Th 2c"),
        ("two pair, jacks or better", "Js Jh 2s 2h 3c"),
        ("straight flush, nine high", "9s 8s 7s 6s 5s"),
    ],
)
def test_a_plain_phrase_begins_at_its_weakest_hand(text, weakest):
    rank = pr.evaluate(weakest)
    assert faces_in(text) == {hand.faces for hand in all_ranks(HIGH)[rank - 1 :]}
    assert HandRule(qualifier=text).rank(weakest) == rank


def test_an_order_takes_the_same_words_for_a_category():
    middle = ["full house", "flush", "straight"]
    usual = ["four of a kind", "royal flush", "straight flush", *middle, "three of a kind"]
    typed = ["Quads", "royal", "straight-flush", *middle, "trips AAAKQ to 22243"]
    assert HandRule(order=[*typed, "2 pairs", "one pair", "high_card"]) == HandRule(
        order=[*usual, "two pair", "pair", "high card"]
    )


def test_a_straight_flush_in_a_suit_takes_in_the_royal():
    assert members(Hands("straight flush in hearts"), HIGH).ranks.bit_count() == 10
    assert members(Hands("flush in hearts"), HIGH).ranks.bit_count() == 1277


def test_five_of_a_kind_needs_wild_cards():
    assert faces_in("five 3s-5s", WILD) == {"33333", "44444", "55555"}
    assert faces_in("five wilds", WILD) == {"WWWWW"}
    assert len(faces_in("five of a kind", WILD)) == 14
    assert not faces_in("five of a kind")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("four Ks-5s", "low to high"),
        ("four As-6s", "only up to a five"),
        ("four 2s-4s or better", "cannot say 'or better'"),
        ("four aces with a king or better", "kicker"),
        ("flush with an ace", "have a kicker"),
        ("four aces with an ace", "not a hand"),
        ("four aces, 2-4", "not a hand"),
        ("pair of aces and eights", "not a hand"),
        ("aces and eights", "'aces and eights only' or 'aces and eights or better'"),
        ("aces over kings", "not a hand"),
        ("aces full of aces", "not a hand"),
        ("eights and 2s-Ks", "not a hand"),
        ("aces full of 2s-4s or better", "cannot say 'or better'"),
        ("less than a pair", "otherwise="),
        ("pair of queens in hearts", "HoleTable"),
        ("red royal flush", "hearts or diamonds"),
        ("mine [high: pair of aces]", "names no hands"),
        ("x" * 10**6, "at most 200"),
    ],
    ids=lambda value: value[:40],
)
def test_a_phrase_that_cannot_be_meant_is_refused(text, cause):
    with pytest.raises(pr.RulesError, match=cause):
        Paytable({text: 1})


WORDS = [
    *("four", "three", "five", "pair of", "4", "quads", "flush", "royal flush", "straight flush"),
    *("2s", "4s", "7s", "Ks", "aces", "deuces", "wilds", "A", "5", "10", "king", "up", "full"),
    *("full of", "over", "&", "two pair", "full house", "other"),
    *(
        "high",
        "low",
        "-",
        ",",
        "or",
        "and",
        "with",
        "kicker",
        "only",
        "or better",
        "natural",
        "wild",
    ),
    *(
        "in spades",
        "in hearts or clubs",
        "all red",
        "one color",
        "[",
        "]",
        "[high:",
        "\0",
        "ß",
        "+",
    ),
]


def random_phrase(rng):
    def ranks(ending):
        ends = [sorted(rng.sample(range(13), rng.randint(1, 2))) for _ in range(rng.randint(1, 3))]
        return " or ".join("-".join("23456789TJQKA"[n] + ending for n in each) for each in ends)

    if rng.random() < 0.5:
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 5)))
    shapes = ["four {}", "three {}", "five {}", "pair of {}", "{} up", "{} full"]
    shapes += [f"{rng.choice('39KA')}s {joint} {{}}" for joint in ("and", "full of")]
    hands = [
        rng.choice(shapes).format(ranks("s")),
        f"{ranks('')} high straight flush",
        "four wilds",
    ]
    pieces = [
        rng.choice(["", "", "natural", "wild"]),
        rng.choice([*hands, hands[0], str(rng.choice(list(Category))), "straight flush"]),
        rng.choice(["", "", "only", "or better", f"with {ranks('')}"]),
        rng.choice(["", "", "", "in spades", "in hearts or diamonds"]),
        rng.choice(["", "", "", "all black", "one colour"]),
    ]
    return " ".join(pieces)


def test_any_text_is_refused_or_reads_back_as_the_same_set():
    rng, read = random.Random(22), 0
    for _ in range(1000):
        text = random_phrase(rng)
        try:
            held = members(hands := Hands(text), WILD)
        except pr.RulesError:
            continue
        read += 1
        try:
            assert Paytable({text: 1}) == Paytable({hands.key + " or better" * is_plain(hands): 1})
        except pr.RulesError as error:
            assert "could mean that hand alone" in str(error), text  # noqa: PT017
        for printed in hands.text, hands.key, standard_form(hands):
            assert Hands(printed) == hands, text
            assert members(Hands(printed), WILD) == held, text
    assert read > 150


@pytest.mark.parametrize("ranking", list(Ranking))
def test_a_users_set_reads_back_from_its_text(ranking):
    rng, chosen = random.Random(1), set()

    def test(hand):
        chosen.update([int(hand)] if rng.random() < 0.7 else [])
        return hand in chosen

    hands = Hands.where("most [of them]", test, ranking=ranking)
    held = members(Hands(hands.text), order := HandOrder(ranking, wild=True))
    assert {hand for hand in all_ranks(order) if hand in held} == chosen
    assert Hands(hands.text).name == "most [of them]"
    assert pickle.loads(pickle.dumps(hands)) == eval(repr(hands)) == hands


def test_a_users_set_is_judged_by_its_hands_in_any_order():
    lucky = Hands.where("lucky", lambda hand: "23456789TJQKA".index(hand.faces[0]) == 5)
    assert lucky == Hands.where("sevens", lambda hand: hand.faces[0] == "7")
    upside_down = HandRule(order=lambda hand: -hand)
    for rule in HandRule(), upside_down, HandRule(wild="2"):
        assert Qualifier(lucky).is_met(rule.rank("7s 7h Kd 7c 3d"))
        assert not Qualifier(lucky).is_met(rule.rank("8s 8h Kd 8c 3d"))
    with pytest.raises(pr.RulesError, match=r"ranking=Ranking\.THREE_CARD"):
        Qualifier(lucky).is_met(HandRule(Ranking.THREE_CARD).rank("7s 7h 7d"))
    with pytest.raises(pr.RulesError, match="no hand"):
        Hands.where("none", lambda _: False)
