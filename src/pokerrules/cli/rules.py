"""Any game's rules in words."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from pokerrules.cli.output import counted, listed
from pokerrules.core.actions import Bet
from pokerrules.core.decks import STANDARD_DECK, Deck
from pokerrules.house import HouseGame, Paytable, SideBet, Street, Wager
from pokerrules.house.felt import all_wagers, board_at, board_size, may_fold
from pokerrules.house.odds import Odds
from pokerrules.house.wagers import RESULTS, Pays, pays_on
from pokerrules.poker import FixedLimit, NoLimit, PokerGame, PotLimit, SpreadLimit


class Section(NamedTuple):
    title: str
    paragraphs: list[str]


class PaytableWords(NamedTuple):
    title: str
    rows: list[tuple[str, str]]


def sections(game: HouseGame | PokerGame) -> list[Section]:
    if isinstance(game, PokerGame):
        return [
            Section("Cards", [_poker_cards(game)]),
            Section("Betting", [" ".join(_forced_bets(game)), _betting(game)]),
            Section("Showdown", [" ".join(_poker_showdown(game))]),
        ]
    return [
        Section("Cards", [_house_cards(game)]),
        Section("Stakes", [" ".join(_stakes(game))]),
        Section("Order of play", list(_order_of_play(game))),
        Section("Settlement", list(_settlement(game))),
    ]


def paytables(game: HouseGame) -> Iterator[PaytableWords]:
    for name, spot in all_wagers(game).items():
        if isinstance(spot, SideBet):
            yield _paytable(name, spot.paytable)
            continue
        for result in RESULTS:
            if isinstance(table := pays_on(spot, result), Paytable):
                yield _paytable(f"{name}, on a {result}", table)


def odds_words(odds: Odds) -> str:
    return odds if isinstance(odds, str) else f"{odds.numerator:,} to {odds.denominator:,}"


def money(amount: Decimal) -> str:
    return f"{amount:,f}"


def limits(spot: Wager | SideBet) -> str:
    """Such as "5 to 500"; empty if it has none."""
    if spot.minimum and spot.limit:
        return f"{money(spot.minimum)} to {money(spot.limit)}"
    if spot.minimum:
        return f"at least {money(spot.minimum)}"
    return f"at most {money(spot.limit)}" if spot.limit else ""


def _paytable(title: str, table: Paytable) -> PaytableWords:
    rows = [*table.lines, ("any other hand", table.otherwise)]
    return PaytableWords(title, [(hand, odds_words(odds)) for hand, odds in rows])


def _deck(deck: Deck) -> str:
    if deck == STANDARD_DECK:
        return "one standard deck of 52 cards"
    return f"one deck of {len(deck)} cards, the ranks {' '.join(deck.ranks)} in four suits"


def _house_cards(game: HouseGame) -> str:
    seats = "One seat plays" if game.capacity == 1 else f"Up to {game.capacity} seats each play"
    shared = f", and all share {counted(board_size(game), 'board card')}"
    return (
        f"{seats} against the dealer with {_deck(game.deck)}, shuffled for every round. "
        f"Each seat and the dealer get {counted(game.hole_cards, 'card')} face down"
        f"{shared if board_size(game) else ''}. A hand is the best five of these cards."
    )


def _stakes(game: HouseGame) -> Iterator[str]:
    def terms(spot: Wager | SideBet) -> str:
        equal = f"equal to {spot.matches}" if isinstance(spot, Wager) and spot.matches else ""
        notes = ", ".join(filter(None, [equal, limits(spot)]))
        return f"{spot.name} ({notes})" if notes else spot.name

    yield f"Before the deal, a seat stakes {listed(map(terms, game.wagers))}."
    if game.side_bets:
        noun = "side bet" if len(game.side_bets) == 1 else "side bets"
        yield f"It may add the {noun} {listed(map(terms, game.side_bets))}."
    if game.play is not None:
        yield (
            f"Later bets are multiples of the {game.wagers[0].name} stake, "
            f"and go on the {game.play.name} wager."
        )


def _order_of_play(game: HouseGame) -> Iterator[str]:
    chances_to_bet = 0
    for number, street in enumerate(game.streets, 1):
        most = game.max_bets
        if most is None or chances_to_bet < most:
            who = "each seat still in" if number > 1 else "each seat"
        elif most == 1:
            who = "each seat that has yet to bet"
        else:
            who = f"each seat that has made fewer than {most} bets"
        yield f"{number}. {street.name}: {'; '.join(_street(street, who))}."
        chances_to_bet += any(isinstance(choice, Bet) for choice in street.choices)


def _street(street: Street, who: str) -> Iterator[str]:
    if street.board:
        yield f"{counted(street.board, 'board card')} {'is' if street.board == 1 else 'are'} dealt"
    if street.choices:
        yield f"{who} must {listed(street.choices, 'or')}"


def _settlement(game: HouseGame) -> Iterator[str]:
    showdown = "The dealer shows. A seat wins with the higher hand, and equal hands tie."
    if game.qualifier is None:
        yield f"{showdown} The dealer needs no hand to qualify."
    else:
        yield f"{showdown} The dealer qualifies with {_hand(game.qualifier.hand)} or better."
    for spot in all_wagers(game).values():
        yield _wager(game, spot) if isinstance(spot, Wager) else _side_bet(game, spot)
    yield " ".join(_payouts(game))


def _hand(phrase: str) -> str:
    takes_article = phrase.startswith("pair") or phrase.endswith(("straight", "flush", "house"))
    article = "an" if phrase.startswith(("ace", "eight")) else "a"
    return f"{article} {phrase}" if takes_article else phrase


def _effect(pays: Pays) -> str:
    if isinstance(pays, Paytable):
        return "pays by its table"
    return {"push": "pushes", "lose": "forfeits it"}.get(str(pays), f"pays {odds_words(pays)}")


def _wager(game: HouseGame, wager: Wager) -> str:
    results = RESULTS if may_fold(game) else RESULTS[:-1]
    alike: dict[str, list[str]] = {}
    for result in results:
        alike.setdefault(_effect(pays_on(wager, result)), []).append(result)
    effects = [f"a {listed(causes, 'or')} {effect}" for effect, causes in alike.items()]
    words = f"On the {wager.name} wager, {listed(effects)}."
    if wager.unqualified is None or game.qualifier is None:
        return words
    effect = "pushes" if wager.unqualified == "push" else "is paid as a win"
    unless = ", unless the seat folded" if may_fold(game) else ""
    return f"{words} If the dealer does not qualify, the wager {effect} whoever is higher{unless}."


def _side_bet(game: HouseGame, bet: SideBet) -> str:
    board = board_at(game, bet.street)
    cards = (
        "the board" if board == board_size(game) else f"the first {counted(board, 'board card')}"
    )
    words = (
        f"The {bet.name} side bet pays by its table on the seat's cards"
        f"{f' and {cards}' if board else ''}, whatever the dealer holds."
    )
    fold = "It is paid after a fold too." if bet.survives_fold else "A fold forfeits it."
    return f"{words} {fold}" if may_fold(game) else words


def _payouts(game: HouseGame) -> Iterator[str]:
    if any(paytables(game)):
        yield "A paytable's line means that hand or better, and only the highest line met pays."
    yield f"Each win is rounded {game.rounding} to a multiple of {money(game.unit)}."
    if game.max_payout is not None:
        yield (
            f"A seat's wins in one round pay at most {money(game.max_payout)} together, "
            "returned stakes not counted."
        )


def _poker_cards(game: PokerGame) -> str:
    players = "2" if game.capacity == 2 else f"2 to {game.capacity}"
    return (
        f"{players} players use {_deck(game.deck)}. Each gets 2 cards face down, and all share "
        "a flop of 3, a turn and a river. A hand is the best five of these cards."
    )


def _forced_bets(game: PokerGame) -> Iterator[str]:
    blinds = game.blinds
    if blinds.small:
        yield f"The blinds are {blinds.small:,} and {blinds.big:,}."
    else:
        yield f"There is one blind, of {blinds.big:,}."
    if blinds.ante:
        yield f"Everyone antes {blinds.ante:,}."
    if blinds.big_blind_ante:
        yield f"The big blind antes {blinds.big_blind_ante:,} for the table."
    if blinds.straddle:
        yield f"With three or more players, the next one straddles for {2 * blinds.big:,}."
    yield "Players bet before the flop, and after the flop, the turn and the river."


def _betting(game: PokerGame) -> str:
    least = "a raise adds at least the big blind and the street's largest raise"
    match game.betting:
        case NoLimit():
            return f"No limit: {least}, and may take the whole stack."
        case PotLimit():
            return f"Pot limit: {least}, and at most the pot as it would be after calling."
        case SpreadLimit(minimum=low, maximum=high):
            return f"Spread limit: a raise adds {low:,} to {high:,}, and no less than the last one."
        case FixedLimit(small=small, big=big, max_raises=raises, uncapped_heads_up=lifted):
            words = f"Fixed limit: bets and raises are {small:,}, and {big:,} from the turn."
            if raises is None:
                return f"{words} Raises are not capped."
            unless = ", unless it began with two players" if lifted else ""
            return f"{words} A bet and {counted(raises, 'raise')} cap a street{unless}."
    return f"Bets follow {type(game.betting).__name__}."


def _poker_showdown(game: PokerGame) -> Iterator[str]:
    yield "The best hand among a pot's players takes it, and equal hands split it."
    if game.muck_beaten:
        yield "A beaten hand is mucked unseen, unless a player is all in."
    else:
        yield "Everyone still in shows."
    if game.rake is not None:
        cap = "" if game.rake.cap is None else f", up to {game.rake.cap:,}"
        yield f"The house takes {game.rake.percent:f}% of a hand that sees a flop{cap}."
