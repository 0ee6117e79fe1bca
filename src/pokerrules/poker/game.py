"""The definition of a game between players, and the checks that its parts work together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from pokerrules.cards.cards import CardsLike
from pokerrules.cards.decks import STANDARD_DECK, Deck, deck_or_name
from pokerrules.cards.hand_rules import HandRule, check_deck_fits, misfit
from pokerrules.cards.rankings import lowest_card_rank
from pokerrules.cards.shuffle import HolesLike
from pokerrules.checks import (
    MAX_SEATS,
    already_accepted,
    instance,
    is_newly_defined,
    label,
    ordered,
    whole,
)
from pokerrules.errors import RulesError
from pokerrules.parts import Converted, Part, checked, derived, or_none, part
from pokerrules.play import wire
from pokerrules.play.codecs import read_part
from pokerrules.play.fingerprints import fingerprint_of
from pokerrules.play.money import Money, multiplied, read_factor
from pokerrules.poker.betting import (
    BUILT_IN,
    BettingStructure,
    Blinds,
    FixedLimit,
    NoLimit,
    SpreadLimit,
    Straddle,
    read_parts,
    read_straddle,
    read_structure,
)
from pokerrules.poker.pots import Rake
from pokerrules.poker.streets import HOLDEM_STREETS, MOST_HELD, Layout, PokerStreet, lay_out
from pokerrules.poker.wire import (
    PokerGameWire,
    write_game,
)

if TYPE_CHECKING:
    from pokerrules.poker.hand import Hand

T = TypeVar("T")
RunsLike: TypeAlias = int | Sequence[int | None] | Mapping[int, int]

MAX_STREETS = 16
MAX_HAND_RULES = 4
MAX_BOARDS = 3
HIGH_ONLY = (HandRule(),)
_CHIP_FIELDS = ("small", "big", "ante", "big_blind_ante", "bring_in", "minimum", "maximum", "cap")


def _parts(what: str, parts: Iterable[T], most: int, each: str, kind: type[T]) -> tuple[T, ...]:
    return tuple(instance(each, given, kind) for given in ordered(what, parts, most))


@part
class PokerGame(Part):
    """A game between players. By default it is hold'em: two cards each, and a board of five.

    :param blinds: the forced bets.
    :param betting: a built-in structure or any other :class:`BettingStructure`.
    :param deck: a :class:`~pokerrules.Deck`, ``"standard"`` or ``"royal"``.
    :param rake: the house's share of each hand; None for no rake.
    :param max_players: the most seats that a hand may have.
    :param muck_beaten: whether a hand that is already beaten at the showdown stays unseen.
        Every hand is still shown when a player is all in.
    :param streets: what is dealt and when, in order.
    :param hands: the rules that rank hands. Each takes an equal share of a pot, and the first takes
        an odd chip. A rule under which nobody in a pot qualifies takes no share of it.
    :param boards: how many boards are dealt. Each takes an equal share of a pot.
    :raises RulesError: with the reason, if the parts cannot work together.
    """

    name: str = checked(label, what="a game's name", default="Poker game", kw_only=False)
    blinds: Blinds = checked(instance, Blinds)
    betting: BettingStructure = checked(lambda _, given: read_structure(given), default=NoLimit())
    deck: Converted[Deck | str, Deck] = checked(deck_or_name, default=STANDARD_DECK)
    rake: Rake | None = checked(or_none(instance), Rake, default=None)
    muck_beaten: bool = checked(instance, bool, default=False)
    max_players: int = checked(whole, 2, MAX_SEATS, default=10)
    streets: Converted[Iterable[PokerStreet], tuple[PokerStreet, ...]] = checked(
        _parts, MAX_STREETS, "a street", PokerStreet, default=HOLDEM_STREETS
    )
    hands: Converted[Iterable[HandRule], tuple[HandRule, ...]] = checked(
        _parts, MAX_HAND_RULES, "a hand rule", HandRule, default=HIGH_ONLY
    )
    boards: int = checked(whole, 1, MAX_BOARDS, default=1)

    def __attrs_post_init__(self) -> None:
        _check_parts(self)

    @cached_property
    def capacity(self) -> int:
        """How many can play at once: ``max_players``, or fewer if the deck would run out."""
        return min(self.max_players, _seats_supplied(self))

    @property
    def fingerprint(self) -> str:
        """20 hex digits that are equal for equal rules, in this release and in later ones.

        The game's own name does not count, and neither does the way in which a rule is written.
        """
        return fingerprint_of(self)

    def describe(self) -> str:
        """The rules in words, as lines of plain text."""
        from pokerrules.reports.rules import rules_text

        return rules_text(self)

    def deal(
        self,
        stacks: Sequence[int | None],
        *,
        button: int | None = None,
        seed: int | None = None,
        hole: HolesLike | None = None,
        board: CardsLike | None = None,
        small_blind: bool = True,
        straddle: Straddle | None = None,
        live_posts: Mapping[int, int] | None = None,
        dead_posts: Mapping[int, int] | None = None,
        runs: RunsLike = 1,
        bomb_pot: int | None = None,
        mucks: Sequence[int] = (),
        order: CardsLike | None = None,
        live: bool = False,
    ) -> Hand:
        """Start a hand.

        :param stacks: each seat's chips, clockwise; None is an empty seat.
        :param button: by default the first player. With three or more it may be an empty seat.
        :param seed: repeats a deal, for tests and research; a small seed can be guessed.
            Without one, the operating system's secure generator shuffles.
        :param hole: cards to pin, by seat, in the order in which they will come: up cards and drawn
            cards too. The rest are shuffled. A pin gives way if the deck has no other card.
        :param board: board cards to pin, in the order in which they will come. Each street deals
            to every board in turn, and a second run follows the whole of the first.
        :param small_blind: False for a hand with none: the big blind is then left of the button.
        :param straddle: overrides the blinds' setting for this hand.
        :param live_posts: chips by seat, at most a big blind each, that count toward a call.
        :param dead_posts: chips by seat that go straight to the main pot.
        :param runs: how many times, up to 3, to deal the rest of the board after an all-in. If it
            is given by seat, the least among the seats still in applies, and a missing seat has 1.
        :param bomb_pot: an ante that replaces all the forced bets. The first betting is skipped.
        :param mucks: seats that keep a beaten hand unseen, as all do under ``muck_beaten``.
        :param order: the whole deck, top card first, to deal in :ref:`the order of dealing`.
        :param live: whether to wait for each card, until :meth:`~Hand.supply` gives it. Neither
            this nor ``order`` goes with a seed or pinned cards.
        """
        has_posts = live_posts is not None or dead_posts is not None or bomb_pot is not None
        is_usual = (
            small_blind is True
            and straddle is None
            and not has_posts
            and (type(runs) is int and runs == 1)
            and (type(mucks) is tuple and not mucks)
        )
        if is_usual and hole is None and board is None and order is None and live is False:
            return _usual_hand()(self, stacks, button, seed)
        import pokerrules.poker.hand

        lineup = pokerrules.poker.lineup.arrange(
            self,
            stacks,
            button=button,
            small_blind=instance("small_blind", small_blind, bool),
            straddle=None if straddle is None else read_straddle(straddle),
            live_posts=live_posts,
            dead_posts=dead_posts,
            runs=runs,
            bomb_pot=bomb_pot,
            mucks=mucks,
        )
        start = pokerrules.poker.engine.PublicHand.after_posts(self, lineup)
        return pokerrules.poker.hand.deal_hand(start, seed, hole, board, order, live)

    def scaled(self, factor: Money) -> Self:
        """A copy for other stakes, with every forced bet, betting limit and rake cap multiplied.

        :raises RulesError: if an amount would not be whole chips, or the betting structure is
            your own, since only you know which of its settings are chips.
        """
        times = read_factor(factor)
        if type(self.betting) not in BUILT_IN:
            raise RulesError(
                f"scaled cannot tell which settings of {type(self.betting).__name__} are chips; "
                "use replace, with new blinds and betting"
            )
        with already_accepted():
            return self.replace(
                blinds=_scaled(self.blinds, times),
                betting=_scaled(self.betting, times),
                rake=self.rake and _scaled(self.rake, times),
            )

    def to_json(self) -> str:
        """The definition as versioned JSON."""
        return wire.encode(write_game(self))

    @classmethod
    def from_json(cls, text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()) -> Self:
        """The game that :meth:`to_json` wrote.

        :param parts: the classes of your own betting structures.
        :raises FormatError: if the text is malformed, too new or impossible.
        """
        parts = read_parts(parts)
        with wire.restoring("game"):
            return read_part(cls, wire.decode(text, PokerGameWire), parts)


@cache
def _usual_hand() -> Callable[[PokerGame, Sequence[int | None], int | None, int | None], Hand]:
    """A hand is built on its game, so that module imports this one and must be imported late."""
    from pokerrules.poker.hand import usual_hand

    return usual_hand


def _scaled(stakes: Any, times: Decimal) -> Any:
    """Blinds, a built-in betting structure or a rake, with its amounts of chips multiplied."""

    def scale(chips: int) -> int:
        amount = multiplied(Decimal(chips), times)
        if amount != int(amount):
            raise RulesError(f"{chips} times {times:f} is {amount:f}, which is not whole chips")
        return int(amount)

    changes: dict[str, object] = {
        name: scale(chips) for name in _CHIP_FIELDS if (chips := getattr(stakes, name, None))
    }
    if isinstance(stakes, Rake):
        changes["caps"] = {players: scale(cap) for players, cap in stakes.caps}
    return stakes.replace(**changes)


@derived
def layout_of(game: PokerGame) -> Layout:
    return lay_out(game.streets, game.hands, game.boards)


def check_stakes(game: PokerGame) -> None:
    """Refuses blinds that have outgrown a limit game's bets, at a new table or in a new file.

    A game does not check this itself, since its blinds and limits may be replaced one at a time.
    """
    betting, big = game.betting, game.blinds.big
    if isinstance(betting, FixedLimit):
        most = betting.big if game.streets[layout_of(game).first_bet].big_bet else betting.small
        example = f"FixedLimit({big}, {2 * big})"
    elif isinstance(betting, SpreadLimit):
        most, example = betting.maximum, f"SpreadLimit({big}, {5 * big})"
    else:
        return
    if big > most and is_newly_defined():
        what = "complete bet" if game.blinds.bring_in else "big blind"
        what = "smallest bet" if game.blinds.no_blinds else what
        raise RulesError(
            f"{game.name} has a {what} of {big}, and its limit allows a raise of only {most}; "
            f"set its betting too, such as {example}"
        )


def _check_parts(game: PokerGame) -> None:
    """Refuses a game whose parts cannot work together, with the reason."""
    if not game.streets or not game.hands:
        raise RulesError("a game needs at least one street and one hand rule")
    layout = layout_of(game)
    _check_streets(game, layout)
    _check_bring_in(game, layout)
    _check_hands(game, layout)
    if _seats_supplied(game) < 2:
        raise RulesError(
            f"{len(game.deck)} cards are too few for two players, the board and the burnt cards"
        )


def _check_streets(game: PokerGame, layout: Layout) -> None:
    first = game.streets[0]
    if not first.down and not first.up:
        raise RulesError(f"the first street, {first.name!r}, must deal cards to the players")
    if not any(street.betting for street in game.streets):
        raise RulesError("a game needs a street with betting")
    if game.boards > 1 and not layout.board[-1]:
        raise RulesError(f"there cannot be {game.boards} boards, since no street has board cards")
    names = [street.name for street in game.streets]
    down = 0
    for street, held, face_up in zip(game.streets, layout.held, layout.face_up, strict=True):
        name = repr(street.name)
        if names.count(street.name) > 1:
            raise RulesError(f"two streets are named {name}")
        if (going := street.discard or street.draw) > down:
            raise RulesError(
                f"{name} discards {going} of a player's cards, but only {down} are face down"
            )
        if not held:
            raise RulesError(f"{name} leaves the players with no cards")
        if held > MOST_HELD:
            raise RulesError(f"a player may hold {MOST_HELD} cards, but has {held} on {name}")
        if street.opener != "position" and not face_up:
            raise RulesError(f"the {street.opener} opens {name}, but no card is face up by then")
        down = held - face_up


def _check_bring_in(game: PokerGame, layout: Layout) -> None:
    street, bring_in = game.streets[layout.first_bet], game.blinds.bring_in
    if bring_in and street.opener == "position":
        raise RulesError(
            f"a bring-in needs up cards to say who posts it; give {street.name!r} an opener "
            "such as 'low card', or use blinds"
        )
    if not bring_in and street.opener != "position":
        raise RulesError(
            f"the {street.opener} opens {street.name!r}, so the game needs a bring-in and not "
            "blinds; use Blinds.stud"
        )
    match game.betting:
        case FixedLimit(small=most) | SpreadLimit(maximum=most) if most <= bring_in:
            raise RulesError(f"the bring-in, {bring_in}, must be below the limit of {most}")


def _check_hands(game: PokerGame, layout: Layout) -> None:
    for rule in game.hands:
        if reason := misfit(rule, layout.held[-1], layout.board[-1]):
            raise RulesError(f"the streets do not suit a hand rule: {reason}")
        if game.deck.cards[0].rank < lowest_card_rank(rule.ranking):
            raise RulesError(
                f"the {rule.ranking} ranking has no card below a six; use Deck('6789TJQKA')"
            )
        check_deck_fits(rule, game.deck, "each hand rule")
    if all(rule.qualifier for rule in game.hands):
        raise RulesError("one hand rule must have no qualifier, or a pot might have no winner")


def _seats_supplied(game: PokerGame) -> int:
    """How many players the deck has cards for, if they all stay to the end."""
    layout = layout_of(game)
    if layout.has_common_card:
        return (len(game.deck) - 1 - layout.burnt[-2]) // (layout.dealt - 1)
    return (len(game.deck) - layout.board_cards - layout.burnt[-1]) // layout.dealt
