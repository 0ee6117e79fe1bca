"""Loading snapshots: golden files, schemas, and damaged documents."""

import json
import tracemalloc
from pathlib import Path
from random import Random

import jsonschema
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import Round
from pokerrules.poker import Hand
from tests.damage import damaged_json, damaged_text
from tests.games import BUILT_INS, deal_at_random, finish, moments
from tests.playthroughs.interfaces import KINDS

GOLDEN = Path(__file__).parent / "snapshots"


def golden(name):
    return (GOLDEN / f"{name}.json").read_text(encoding="utf-8")


def edited(name, edit):
    document = json.loads(golden(name))
    edit(document)
    return json.dumps(document)


def test_golden_games_open():
    assert pr.from_json(golden("v1-house-game")) == variants.HEADS_UP_HOLDEM
    assert pr.from_json(golden("v1-poker-game")) == variants.ROYAL_HOLDEM


def test_a_golden_round_opens_and_goes_on():
    round_ = Round.from_json(golden("v1-round"))
    assert (round_.street, round_.to_act) == ("flop", 2)
    # Seat 2 has 15 left of a bankroll of 35, so 2x is not on offer.
    assert list(round_.legal_actions()) == [pr.Check()]
    round_.act("check")
    round_.act("fold")
    # Seat 0's flush: Ante 10, Blind 15, Play 40, Trips 35.
    assert round_.payoffs == (100, 0, -20)


def test_a_golden_hand_opens_and_goes_on():
    hand = Hand.from_json(golden("v1-hand"))
    assert (hand.street, hand.to_act, hand.stacks) == ("flop", 0, (2795, None, 1695, 0))
    hand.act("call")
    for _ in range(4):
        hand.act("check")
    # Aces win 3 * 55 and kings the side pot of 2 * 250. The rake is 5%, up to 20: 8, then 12.
    assert hand.payoffs == (-305, 0, 500 - 12 - 305, 165 - 8 - 55)


@pytest.mark.parametrize("game", BUILT_INS, ids=lambda game: game.name)
def test_documents_and_events_fit_their_schemas(game):
    rng = Random(3)
    texts = [game.to_json()]
    for state in moments(deal_at_random(game, rng), rng):
        texts += state.to_json(), state.view(state.to_act).to_json()
    for document in map(json.loads, texts):
        validator = jsonschema.Draft202012Validator(pr.json_schema(document["kind"]))
        validator.validate(document)
        assert not validator.is_valid(document | {"version": 4})
    validator = jsonschema.Draft202012Validator(pr.json_schema("event"))
    for event in state.secret_events:
        validator.validate(json.loads(event.to_json()))


def test_the_schema_of_events_is_sound_and_refuses_a_card_as_a_number():
    validator = jsonschema.Draft202012Validator(pr.json_schema("event"))
    validator.check_schema(validator.schema)
    assert not validator.is_valid({"type": "hole-dealt", "number": 1, "seat": 0, "cards": [51]})


@pytest.mark.parametrize("name", ["v1-round", "v1-hand"])
def test_a_bom_and_crlf_change_nothing(name):
    saved = "\ufeff" + golden(name).replace("\n", "\r\n")
    assert pr.from_json(saved.encode()).secret_events == pr.from_json(golden(name)).secret_events


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (golden("v1-hand")[:300], "truncated"),
        ("[]", "Expected `object`"),
        ('{"kind": "hand"}', "missing required field `version`"),
        ('{"kind": "deck", "version": 1}', "'deck' is not a kind"),
        # From Python 3.14, the size of the stack decides which fault is met first.
        ('{"x":' + "[" * 100_000, "nested too deeply|truncated"),
        (variants.TEXAS_HOLDEM.deal([9, 9]).view(0).to_json(), "a view's JSON"),
        (edited("v1-hand", lambda d: d.update(version=4)), "version 4.*upgrade"),
        (edited("v1-hand", lambda d: d.update(colour="red")), "unknown field `colour`"),
        (edited("v1-hand", lambda d: d["holes"][0].__setitem__(0, "As")), ": a card is used twice"),
        (edited("v1-hand", lambda d: d["holes"][0].pop()), "cards or stacks are missing"),
        (edited("v1-hand", lambda d: d["stacks"].__setitem__(0, 9999)), "stacks do not follow"),
        (edited("v1-hand", lambda d: d["actions"].append("check")), "action 4 .* 100 to call"),
        (edited("v1-hand", lambda d: d["game"]["betting"].update(name="os.system")), "parts="),
        (edited("v1-round", lambda d: d["dealer"].__setitem__(0, "As")), ": a card is used twice"),
        (edited("v1-round", lambda d: d["board"].pop()), "cards are missing"),
        (edited("v1-round", lambda d: d["stakes"][0].update(ante="501")), "limit of 500"),
        (edited("v1-round", lambda d: d.update(payoffs=["1", "0", "1"])), "payoffs do not follow"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_faulty_snapshot_is_a_format_error_that_names_the_cause(text, cause):
    with pytest.raises(pr.FormatError, match=cause):
        pr.from_json(text)


def test_a_class_loads_only_its_own_kind():
    with pytest.raises(pr.FormatError, match="kind is 'round', not 'hand'"):
        Hand.from_json(golden("v1-round"))


@pytest.mark.parametrize("path", sorted(GOLDEN.iterdir()), ids=lambda path: path.stem)
def test_a_damaged_snapshot_is_refused_or_plays_on(path):
    rng, text = Random(path.stem), golden(path.stem)
    refused = 0
    for _ in range(600):
        damaged = rng.choice([damaged_json, damaged_text])(text, rng)
        try:
            loaded = pr.from_json(damaged)
        except pr.FormatError:
            refused += 1
            continue
        if isinstance(loaded, pr.State):
            assert finish(loaded, rng).is_over
        assert pr.from_json(loaded.to_json()).to_json() == loaded.to_json()
    assert 300 < refused < 600


def test_settings_too_large_to_be_real_are_refused_before_they_are_built():
    junk = '"settings":{"junk":[' + "[]," * 400_000 + "[]]}"
    text = variants.TEXAS_HOLDEM.to_json().replace('"settings":{}', junk)
    tracemalloc.start()
    try:
        with pytest.raises(pr.FormatError, match="settings may have at most 1,048,576 bytes"):
            pr.from_json(text)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * len(text)  # as lists, the junk would take twenty times its text


def test_an_unknown_stack_survives_being_read_and_written_by_javascript():
    history = """
        variant = "NT"
        antes = [0, 0]
        blinds_or_straddles = [1, 2]
        min_bet = 2
        starting_stacks = [inf, 100]
        actions = ["d dh p1 AsKs", "d dh p2 ????", "p2 cbr 6"]
    """
    saved = pr.phh.loads(history)[0].replay().to_json()
    through_javascript = saved.replace(str(10**30), "1e+30")
    assert through_javascript != saved == pr.from_json(through_javascript).to_json()
    with pytest.raises(pr.FormatError):
        pr.from_json(saved.replace(str(10**30), "1e+3"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_schema_has_only_standard_keywords_and_no_format(kind):
    """Ajv's default settings refuse any other keyword, and every format."""
    meta_schemas = jsonschema.validators.SPECIFICATIONS
    standard = {
        keyword
        for address in meta_schemas
        if "2020-12/meta/" in address
        for keyword in meta_schemas.contents(address)["properties"]
    }

    def keywords(shape):
        for keyword, value in shape.items():
            yield keyword
            if keyword in ("properties", "$defs"):
                value = list(value.values())
            for inner in value if isinstance(value, list) else [value]:
                if isinstance(inner, dict):
                    yield from keywords(inner)

    assert set(keywords(pr.json_schema(kind))) - (standard - {"format"}) == set()


def test_a_document_with_too_many_values_is_refused_before_they_are_built():
    text = golden("v1-hand").replace('"actions": [', '"actions": [' + '"fold",' * 1_000_000)
    with pytest.raises(pr.FormatError, match="a hand may hold at most 1,000,000 values"):
        pr.from_json(text)
