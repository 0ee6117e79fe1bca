import pickle

import pytest

import pokerrules as pr


def test_the_standard_deck_is_every_card_in_order():
    assert list(pr.STANDARD_DECK) == list(range(52))


def test_the_royal_deck_is_ten_to_ace():
    assert pr.ROYAL_DECK.ranks == "TJQKA"
    assert pr.ROYAL_DECK.cards == tuple(range(32, 52))
    assert len(pr.ROYAL_DECK) == 20


@pytest.mark.parametrize("ranks", ["TJQKA", "akqjt", "10 J Q K A", "A,K,10,Q,J"])
def test_decks_of_the_same_ranks_are_equal(ranks):
    deck = pr.Deck.from_ranks(ranks)
    assert deck == pr.ROYAL_DECK != pr.STANDARD_DECK
    assert hash(deck) == hash(pr.ROYAL_DECK)
    assert repr(deck) == "Deck.from_ranks('TJQKA')"


def test_in_takes_a_card_in_any_form():
    assert all(card in pr.ROYAL_DECK for card in (pr.Card("Tc"), "10c", 32))
    assert not any(card in pr.ROYAL_DECK for card in (pr.Card("9s"), "9s", 31, 52, -1, "joker"))


def test_a_deck_pickles():
    deck = pr.Deck.from_ranks("29A")
    assert pickle.loads(pickle.dumps(deck)).cards == (0, 1, 2, 3, 28, 29, 30, 31, 48, 49, 50, 51)


def test_a_deck_cannot_be_changed():
    for name in ("ranks", "cards", "other"):
        with pytest.raises(AttributeError):
            setattr(pr.ROYAL_DECK, name, "A")
        with pytest.raises(AttributeError):
            delattr(pr.ROYAL_DECK, name)


@pytest.mark.parametrize(
    ("ranks", "message"),
    [("", "two ranks"), ("A", "two ranks"), ("AKa", "A appears twice"), ("AK1", "'1' in 'AK1'")],
)
def test_an_impossible_deck_is_refused(ranks, message):
    with pytest.raises(pr.CardError, match=message):
        pr.Deck.from_ranks(ranks)


def test_ranks_must_be_text():
    with pytest.raises(TypeError, match="ranks must be text"):
        pr.Deck.from_ranks([11, 12])


@pytest.mark.parametrize("size", ["52", "36", "32", "24", " 54\xa0", "104"])
def test_a_number_of_cards_is_not_taken_for_ranks(size):
    with pytest.raises(pr.CardError, match="could be a number of cards"):
        pr.Deck(size)


def test_a_deck_of_two_low_ranks_can_be_written_and_kept(tmp_path):
    deck = pr.Deck("5 2")
    assert pickle.loads(pickle.dumps(deck)) == pr.Deck.from_ranks(deck.ranks) == deck
    game, path = pr.variants.THREE_CARD_POKER.replace(deck=deck, side_bets=[]), tmp_path / "a.toml"
    pr.save_game(game, path)
    assert pr.load_game(path) == game
    path.write_text(path.read_text().replace('"2 5"', '"52"'))
    with pytest.raises(pr.FormatError, match="deck: '52' could be a number of cards"):
        pr.load_game(path)


def test_a_deck_cannot_be_subclassed():
    with pytest.raises(TypeError, match="Deck cannot be subclassed"):
        type("MyDeck", (pr.Deck,), {})


@pytest.mark.parametrize(("name", "deck"), [("standard", pr.Deck()), (" Royal", pr.ROYAL_DECK)])
def test_a_deck_may_be_given_by_name(name, deck):
    assert pr.Deck(name) == deck
    for game in (pr.variants.TEXAS_HOLDEM, pr.variants.JACKS_OR_BETTER):
        assert game.replace(deck=name) == game.replace(deck=deck)
    assert pr.equity(["AsKs", "QdQh"], deck=name) == pr.equity(["AsKs", "QdQh"], deck=deck)
    assert pr.evaluate_many([[51, 47, 43, 39, 35]], deck=name) == [7462]


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(TypeError, match="'standard' or 'royal', not 'short'"):
        pr.evaluate("As Ks Qs Js Ts", deck="short")


@pytest.mark.parametrize("deck", [pr.Deck(), pr.ROYAL_DECK, pr.Deck(jokers=1)], ids=repr)
def test_a_shuffle_has_each_card_once_and_only_a_seed_repeats_it(deck):
    cards = deck.shuffled()
    assert type(cards) is list
    assert sorted(cards) == list(deck)
    assert cards != deck.shuffled()
    assert deck.shuffled(seed=0) == deck.shuffled(0) != deck.shuffled(seed=1)
