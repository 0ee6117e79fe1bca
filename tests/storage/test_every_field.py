"""Every argument of every part of a game reaches every format, and the rules in words.

A new argument needs a line in CHANGES. A new part also needs a plain example, and a function that
puts it in a game.
"""

import dataclasses
import enum
import inspect
import json
import pickle

import pytest

import pokerrules as pr
from pokerrules import house, poker
from pokerrules.house import (
    HoleTable,
    HouseGame,
    Jackpot,
    Paytable,
    Qualifier,
    SideBet,
    Street,
    Wager,
)
from pokerrules.parts import Part
from pokerrules.play import codecs, wire
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PokerGame, PotLimit, Rake, SpreadLimit
from pokerrules.reports.house_rules import paytables
from pokerrules.reports.rules import sections
from pokerrules.storage.parts import GameFile
from pokerrules.storage.syntax import Field, parse, toml_text

ANTE, TABLE = Wager("ante"), Paytable({"flush": 5})
FLOP = Street("flop", board=3, choices=("fold", "bet 1x"))
RIVER = Street("river", board=2, choices=("check", "bet 2x"))
HOUSE = HouseGame(wagers=[ANTE], streets=[FLOP, RIVER], play=Wager("play"))
POKER = PokerGame(blinds=Blinds(1, 2))
STUD = pr.variants.SEVEN_CARD_STUD


def with_betting(betting):
    return POKER.replace(betting=betting)


# For each part: a plain one, a game that holds it, and another value for each of its arguments.
CHANGES = [
    (
        HOUSE,
        lambda game: game,
        {
            "name": "Other",
            "wagers": [ANTE, Wager("blind")],
            "streets": [FLOP],
            "play": Wager("raise"),
            "max_bets": 1,
            "qualifier": Qualifier("pair"),
            "side_bets": [SideBet("bonus", TABLE)],
            "max_payout": "1000.50",
            "unit": "0.5",
            "rounding": "up",
            "deck": pr.Deck("6789TJQKA"),
            "hole_cards": 1,
            "max_players": 3,
            "hand": pr.HandRule(from_hole=2),
            "dealer_cards": 0,
            "dealer_up": 1,
        },
    ),
    (
        Wager("blind"),
        lambda wager: HOUSE.replace(wagers=[ANTE, wager], qualifier=Qualifier("pair")),
        {
            "name": "other",
            "on_win": "3:2",
            "on_loss": TABLE,
            "on_tie": "lose",
            "on_fold": "push",
            "unqualified": "win",
            "matches": "ante",
            "minimum": "0.50",
            "limit": 500,
            "bonus": TABLE,
        },
    ),
    (
        SideBet("bonus", TABLE),
        lambda bet: HOUSE.replace(side_bets=[bet]),
        {
            "name": "other",
            "paytable": Paytable({"straight": 4}),
            "street": "flop",
            "survives_fold": False,
            "minimum": 2,
            "limit": 50,
            "reads": "losing hand",
            "hand": pr.HandRule(pr.Ranking.FOUR_CARD),
            "capped": False,
        },
    ),
    (
        SideBet("bonus", TABLE, street="flop"),
        lambda bet: HOUSE.replace(side_bets=[bet]),
        {"extra_cards": 1},
    ),
    (
        RIVER,
        lambda street: HOUSE.replace(streets=[FLOP, street]),
        {"name": "other", "board": 1, "choices": ["fold", "bet 3x"], "needs": {"bet 2x": "pair"}},
    ),
    (
        Street("draw", draw=1),
        lambda street: HOUSE.replace(streets=[FLOP, street, RIVER]),
        {"draw": 2},
    ),
    (
        HoleTable({"AA": 30}),
        lambda table: HOUSE.replace(side_bets=[SideBet("pocket", table)]),
        {"lines": {"KK v AA": Jackpot("5%"), "22+": 3, "AKs": "3:2"}, "otherwise": "push"},
    ),
    (
        Jackpot("10%"),
        lambda won: HOUSE.replace(side_bets=[SideBet("bonus", Paytable({"quads": won}))]),
        {"percent": "12.5%"},
    ),
    (
        TABLE,
        lambda table: HOUSE.with_paytable("ante", table),
        {"lines": {"quads": 9, "pair of 4s": "1:2"}, "otherwise": "push"},
    ),
    (
        pr.HandRule(),
        lambda rule: HOUSE.replace(hand=rule),
        {"ranking": pr.Ranking.FOUR_CARD, "from_hole": 1, "wild": "2", "order": lambda hand: -hand},
    ),
    (Qualifier("pair"), lambda hand: HOUSE.replace(qualifier=hand), {"hand": "ace high"}),
    (
        POKER,
        lambda game: game,
        {
            "name": "Other",
            "blinds": Blinds(2, 4),
            "betting": PotLimit(),
            "deck": pr.ROYAL_DECK,
            "rake": Rake(5),
            "muck_beaten": True,
            "max_players": 6,
            "streets": POKER.streets[:3],
            "hands": [pr.HandRule(), pr.HandRule(pr.Ranking.BADUGI)],
            "boards": 2,
        },
    ),
    (
        poker.PokerStreet("fourth"),
        lambda street: STUD.replace(streets=[STUD.streets[0].replace(down=5), street]),
        {
            "name": "other",
            "down": 1,
            "up": 1,
            "board": 1,
            "discard": 1,
            "draw": 2,
            "opener": "low hand",
            "big_bet": True,
        },
    ),
    (
        poker.PokerStreet("river", board=1),
        lambda street: POKER.replace(streets=[*POKER.streets[:3], street]),
        {"betting": False},
    ),
    (
        pr.HandRule(),
        lambda rule: POKER.replace(hands=[pr.HandRule(), rule]),
        {
            "ranking": pr.Ranking.DEUCE_TO_SEVEN,
            "from_hole": 2,
            "qualifier": "pair of jacks",
            "wild": "J",
            "order": lambda hand: -hand,
        },
    ),
    (
        Blinds(0, 2),
        lambda blinds: POKER.replace(blinds=blinds),
        {"button_blind": True, "straddle": "button"},
    ),
    (Blinds(0, 2, ante=1), lambda blinds: POKER.replace(blinds=blinds), {"no_blinds": True}),
    (
        Blinds.stud(1, 5),
        lambda blinds: STUD.replace(blinds=blinds, betting=NoLimit()),
        {"bring_in": 2},
    ),
    (
        Blinds(1, 2),
        lambda blinds: POKER.replace(blinds=blinds),
        {"small": 0, "big": 3, "ante": 1, "big_blind_ante": 2, "straddle": True},
    ),
    (
        Rake(5),
        lambda rake: POKER.replace(rake=rake),
        {"percent": "2.5", "cap": 3, "caps": {2: 1, 4: 2}},
    ),
    (NoLimit(), with_betting, {}),
    (PotLimit(), with_betting, {}),
    (SpreadLimit(2, 10), with_betting, {"minimum": 3, "maximum": 20}),
    (
        FixedLimit(2, 4),
        with_betting,
        {"small": 3, "big": 6, "max_raises": None, "uncapped_heads_up": True},
    ),
]
every_argument = pytest.mark.parametrize(
    ("plain", "changed"),
    [
        pytest.param(
            in_game(part),
            in_game(part.replace(**{name: value})),
            id=f"{type(part).__name__}.{name}",
        )
        for part, in_game, values in CHANGES
        for name, value in values.items()
    ],
)


def parts_within(value):
    if isinstance(value, Part):
        yield type(value)
        value = tuple(value.__getstate__().values())
    for each in value if isinstance(value, tuple) else ():
        yield from parts_within(each)


def test_every_argument_of_every_part_is_changed():
    public = [getattr(package, name) for package in (house, poker) for name in package.__all__]
    kinds = {kind for kind in public if isinstance(kind, type) and issubclass(kind, Part)}
    for part, _, values in CHANGES:
        changed = {name: part.replace(**{name: value}) for name, value in values.items()}
        kinds.update(parts_within(tuple(changed.values())))
        covered = {name for other, _, more in CHANGES if type(other) is type(part) for name in more}
        for name, parameter in inspect.signature(type(part)).parameters.items():
            if name == "pays":  # it does not affect equality; test_paytables.py follows it
                continue
            assert name in covered, f"CHANGES lacks {type(part).__name__}.{name}"
            if name in changed:
                assert changed[name] != part
                assert values[name] != parameter.default
    # A set of hands is stored as the text of a line, which test_sets_of_hands.py follows.
    assert kinds - {pr.Hands} == {type(part) for part, _, _ in CHANGES}


def through_a_file(game, path):
    pr.save_game(game, path)
    return pr.load_game(path)


def through_a_snapshot(game, _):
    stakes = {wager.name: 10 for wager in game.wagers} if isinstance(game, HouseGame) else [99, 99]
    return pr.from_json(game.deal(stakes).to_json()).game


FORMATS = {
    "to_json": lambda game, _: type(game).from_json(game.to_json()),
    "TOML file": lambda game, folder: through_a_file(game, folder / "game.toml"),
    "JSON file": lambda game, folder: through_a_file(game, folder / "game.json"),
    "pickle": lambda game, _: pickle.loads(pickle.dumps(game)),
    "snapshot": through_a_snapshot,
}


@every_argument
@pytest.mark.parametrize("form", FORMATS)
def test_a_format_keeps_the_argument(plain, changed, form, tmp_path):
    assert FORMATS[form](changed, tmp_path) == changed != plain


def in_words(game):
    return game.name, sections(game), list(paytables(game)) if isinstance(game, HouseGame) else []


@every_argument
def test_the_rules_in_words_mention_the_argument(plain, changed):
    assert in_words(changed) != in_words(plain)


# A made-up game, with the kinds of later field that the real ones do not all have.
class Order(enum.Enum):
    HIGH = "high"
    LOW = "low"


@dataclasses.dataclass(frozen=True)
class Rule:
    order: Order = Order.HIGH


@dataclasses.dataclass
class Toy:
    rules: tuple = (Rule(),)
    needs: dict = dataclasses.field(default_factory=dict)

    def __post_init__(self):
        self.rules = tuple(self.rules)


class RuleWire(codecs.PartWire, frozen=True):
    part = Rule
    order: Order = Order.HIGH


class ToyWire(wire.Document, frozen=True, tag="toy"):
    rules: tuple[RuleWire, ...] = (RuleWire(),)
    needs: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)


class ToyFile(GameFile):
    game, wire = Toy, ToyWire


@pytest.mark.parametrize(
    ("toy", "fields"),
    [
        (Toy(), {}),
        (Toy(rules=(Rule(), Rule(Order.LOW))), {"rules": [{}, {"order": "low"}]}),
        (Toy(needs={"bet 3x": 2}), {"needs": {"bet 3x": 2}}),
    ],
)
def test_a_field_with_a_default_is_written_only_when_it_is_used(toy, fields):
    text = wire.encode(codecs.write_part(ToyWire, toy))
    assert json.loads(text) == {"kind": "toy", "version": 3, **fields}
    assert codecs.read_part(Toy, wire.decode(text, ToyWire)) == toy
    assert ToyFile().write_game(toy) == fields
    data = parse(toml_text({"version": 3, **fields}).encode(), is_json=False)
    assert data.pop("version") == 3
    assert ToyFile().read_game(Field(data), None) == toy
