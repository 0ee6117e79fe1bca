"""A house game's rules in words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pokerrules.core.actions import Bet
from pokerrules.describe.words import counted, deck_words, listed, money
from pokerrules.house import HouseGame, Paytable, SideBet, Street, Wager
from pokerrules.house.felt import all_wagers, board_at, board_size, may_fold
from pokerrules.house.odds import Odds
from pokerrules.house.wagers import RESULTS, Pays, pays_on


class PaytableWords(NamedTuple):
    title: str
    rows: list[tuple[str, str]]


def sections(game: HouseGame) -> dict[str, list[str]]:
    return {
        "Cards": [_cards(game)],
        "Stakes": [" ".join(_stakes(game))],
        "Order of play": list(_order_of_play(game)),
        "Settlement": list(_settlement(game)),
    }


def paytables(game: HouseGame) -> Iterator[PaytableWords]:
    for name, wager in all_wagers(game).items():
        if isinstance(wager, SideBet):
            yield _paytable(name, wager.paytable)
            continue
        for result in RESULTS:
            if isinstance(table := pays_on(wager, result), Paytable):
                yield _paytable(f"{name}, on a {result}", table)


def odds_words(odds: Odds) -> str:
    return odds if isinstance(odds, str) else f"{odds.numerator:,} to {odds.denominator:,}"


def limits(wager: Wager | SideBet) -> str:
    """The limits of a stake, such as "5 to 500". The text is empty if there are none."""
    if wager.minimum and wager.limit:
        return f"{money(wager.minimum)} to {money(wager.limit)}"
    if wager.minimum:
        return f"at least {money(wager.minimum)}"
    return f"at most {money(wager.limit)}" if wager.limit else ""


def _paytable(title: str, table: Paytable) -> PaytableWords:
    rows = [*table.lines, ("any other hand", table.otherwise)]
    return PaytableWords(title, [(hand, odds_words(odds)) for hand, odds in rows])


def _cards(game: HouseGame) -> str:
    seats = "One seat plays" if game.capacity == 1 else f"Up to {game.capacity} seats each play"
    shared = f", and all share {counted(board_size(game), 'board card')}"
    return (
        f"{seats} against the dealer with {deck_words(game.deck)}, shuffled for every round. "
        f"Each seat and the dealer get {counted(game.hole_cards, 'card')} face down"
        f"{shared if board_size(game) else ''}. A hand is the best five of these cards."
    )


def _stakes(game: HouseGame) -> Iterator[str]:
    def terms(wager: Wager | SideBet) -> str:
        equal = f"equal to {wager.matches}" if isinstance(wager, Wager) and wager.matches else ""
        notes = ", ".join(filter(None, [equal, limits(wager)]))
        return f"{wager.name} ({notes})" if notes else wager.name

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
    for wager in all_wagers(game).values():
        yield _wager(game, wager) if isinstance(wager, Wager) else _side_bet(game, wager)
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
