"""A house game's rules in words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pokerrules.cards.hand_rules import HandRule, hand_order
from pokerrules.cards.hands import Hands, as_hands, is_plain, phrase_of
from pokerrules.cards.phrases import threshold
from pokerrules.cards.rankings import hand_size
from pokerrules.cards.ranks import Ranking
from pokerrules.house import HouseGame, Jackpot, Paytable, SideBet, Street, Wager
from pokerrules.house.game import (
    all_wagers,
    board_size,
    dealer_size,
    draws_at,
    may_fold,
    meter_names,
    reading_of,
    tables_of,
)
from pokerrules.house.lines import Lines
from pokerrules.house.paytables import hands_of, resolved
from pokerrules.house.prizes import Prize, Terms, returned
from pokerrules.house.wagers import RESULTS, Pays, Result, pays_on, paytables_of
from pokerrules.play.actions import Bet
from pokerrules.reports.words import counted, deck_words, listed, money, rule_ending

_HAND_SIZES = {3: "three", 4: "four", 5: "five"}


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
            yield _paytable(name, tables_of(game, wager)[0])
            continue
        for result in RESULTS if dealer_size(game) else _results(game):
            if isinstance(table := pays_on(wager, result), Paytable):
                is_alone = result == "win" and not dealer_size(game)
                title = name if is_alone else f"{name}, on a {result}"
                yield _paytable(title, resolved(table, hand_order(game.hand)))
        if wager.bonus is not None:
            rows = _paytable(name, resolved(wager.bonus, hand_order(game.hand))).rows
            paid = [
                (hand, "nothing" if won in ("push", "1 for 1", "lose") else won)
                for hand, won in rows
            ]
            yield PaytableWords(f"{name} bonus", paid)


def odds_words(odds: Prize, pays: Terms = "to") -> str:
    if pays == "for" and odds != "lose" and not isinstance(odds, Jackpot):
        back = returned(odds)
        return f"{back.numerator:,} for {back.denominator:,}"
    if isinstance(odds, str | Jackpot):
        return str(odds)
    return f"{odds.numerator:,} to {odds.denominator:,}"


def limits(wager: Wager | SideBet) -> str:
    """The limits of a stake, such as "5 to 500". The text is empty if there are none."""
    if wager.minimum and wager.minimum == wager.limit:
        return f"exactly {money(wager.minimum)}"
    if wager.minimum and wager.limit:
        return f"{money(wager.minimum)} to {money(wager.limit)}"
    if wager.minimum:
        return f"at least {money(wager.minimum)}"
    return f"at most {money(wager.limit)}" if wager.limit else ""


def _paytable(title: str, table: Lines) -> PaytableWords:
    rows = [*table.lines, ("any other hand", table.otherwise)]
    return PaytableWords(title, [(hand, odds_words(odds, table.pays)) for hand, odds in rows])


def _cards(game: HouseGame) -> str:
    seats = "One seat plays" if game.capacity == 1 else f"Up to {game.capacity} seats each play"
    dealer, hole = dealer_size(game), f"{counted(game.hole_cards, 'card')} face down"
    if dealer == game.hole_cards and not game.dealer_up:
        dealt = f"Each seat and the dealer get {hole}"
    elif dealer:
        facing = f", {game.dealer_up} of them face up" if game.dealer_up else " face down"
        dealt = f"Each seat gets {hole}. The dealer gets {counted(dealer, 'card')}{facing}"
    else:
        dealt = f"Each seat gets {hole}"
    shared = f", and all share {counted(board_size(game), 'board card')}"
    return (
        f"{seats} against the {'dealer' if dealer else 'house'} with {deck_words(game.deck)}, "
        f"shuffled for every round. {dealt}{shared if board_size(game) else ''}. "
        f"A hand is {_best(game.hand)}."
    )


def _best(rule: HandRule) -> str:
    words = f"the best {_HAND_SIZES[hand_size(rule.ranking)]} of these cards"
    if rule.from_hole is not None:
        words += f", with exactly {rule.from_hole} from the hole"
    if rule.ranking is not Ranking.HIGH:
        words += f", under the {rule.ranking} ranking"
    return words + rule_ending(rule)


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
        if most is None or street.draw or chances_to_bet < most:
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
    for choice, hand in street.needs:
        yield f"to {choice} it needs {_hands(hand)}"
    if street.draw:
        yield f"{who} may discard up to {counted(street.draw, 'card')}, and gets as many new ones"


def _settlement(game: HouseGame) -> Iterator[str]:
    showdown = "The dealer shows. A seat wins with the higher hand, and equal hands tie."
    if not dealer_size(game):
        yield "A seat is paid on its own hand alone."
    elif game.qualifier is None:
        yield f"{showdown} The dealer needs no hand to qualify."
    else:
        if is_plain(as_hands(hand := game.qualifier.hand)):
            hand = threshold(hand_order(game.hand), str(hand)).phrase
        yield f"{showdown} The dealer qualifies with {_hands(hand)}."
    for wager in all_wagers(game).values():
        words = _wager(game, wager) if isinstance(wager, Wager) else _side_bet(game, wager)
        yield " ".join(words)
    yield " ".join(_payouts(game))


def _hands(hands: str | Hands) -> str:
    return f"{_hand(str(hands))} or better" if is_plain(as_hands(hands)) else str(hands)


def _hand(phrase: str) -> str:
    takes_article = phrase.startswith("pair") or phrase.endswith(("straight", "flush", "house"))
    article = "an" if phrase.startswith(("ace", "eight")) else "a"
    return f"{article} {phrase}" if takes_article else phrase


def _effect(pays: Pays) -> str:
    if isinstance(pays, Paytable):
        return "pays by its table"
    return {"push": "pushes", "lose": "forfeits it"}.get(str(pays), f"pays {odds_words(pays)}")


def _results(game: HouseGame) -> tuple[Result, ...]:
    """The ways in which a seat's round can end."""
    results: tuple[Result, ...] = RESULTS[:-1] if dealer_size(game) else ("win",)
    return (*results, "fold") if may_fold(game) else results


def _wager(game: HouseGame, wager: Wager) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for result in _results(game):
        cause = "finished hand" if result == "win" and not dealer_size(game) else result
        alike.setdefault(_effect(pays_on(wager, result)), []).append(cause)
    effects = [f"a {listed(causes, 'or')} {effect}" for effect, causes in alike.items()]
    yield f"On the {wager.name} wager, {listed(effects)}."
    unless = ", unless the seat folded" if may_fold(game) else ""
    if wager.unqualified is not None and game.qualifier is not None:
        effect = "pushes" if wager.unqualified == "push" else "is paid as a win"
        yield f"If the dealer does not qualify, the wager {effect} whoever is higher{unless}."
    if wager.bonus is not None:
        yield f"The {wager.name} bonus is paid on the same stake by its table, win or lose{unless}."


def _side_bet(game: HouseGame, bet: SideBet) -> Iterator[str]:
    reading = reading_of(game, bet)
    alone = (
        ", whatever the dealer holds" if reading.holes == ("seat",) and dealer_size(game) else ""
    )
    yield f"The {bet.name} side bet pays by its table on {listed(_cards_read(game, bet))}{alone}."
    if reading.rule is None:
        versus = ", and the dealer's cards stand after the v" if "dealer" in reading.holes else ""
        yield f"The first line that matches pays{versus}."
    elif reading.rule != game.hand:
        yield f"Its hand is {_best(reading.rule)}."
    if reading.of_loser:
        yield "It loses if the hands tie."
    if may_fold(game):
        yield "It is paid after a fold too." if bet.survives_fold else "A fold forfeits it."
    if not bet.capped:
        yield "No maximum payout applies to it."


def _cards_read(game: HouseGame, bet: SideBet) -> Iterator[str]:
    holes, draws, board, extra, _, of_loser = reading_of(game, bet)
    if of_loser:
        yield "the losing hand, be it the seat's or the dealer's"
    else:
        if "seat" in holes:
            when = f" after {counted(draws, 'draw')}" if draws else " as dealt"
            yield f"the seat's cards{when if draws < draws_at(game, None) else ''}"
        if "dealer" in holes:
            yield "the dealer's cards"
        if board:
            is_all = board == board_size(game)
            yield "the board" if is_all else f"the first {counted(board, 'board card')}"
    if extra:
        yield f"{counted(extra, 'extra card')} that all seats share"


def _payouts(game: HouseGame) -> Iterator[str]:
    tables = [table for wager in all_wagers(game).values() for table in paytables_of(wager)]
    lines = [hands for table in tables for hands in hands_of(table)]
    if not all(map(is_plain, lines)):
        yield (
            "A line that names one hand and no more means that hand or better, and only the "
            "highest such line counts. Any other line means exactly what it says. Of the lines "
            "that a hand meets, the one that pays most is paid."
        )
    elif lines:
        yield "A paytable's line means that hand or better, and only the highest line met pays."
    if any(phrase and phrase.colour for phrase in map(phrase_of, lines)):
        yield "A colour is that of all the cards that the bet reads."
    for hands in dict.fromkeys(hands.text for hands in lines if not phrase_of(hands)):
        name, _, listed_hands = hands.rpartition(" [")
        yield f"The hands of the line {name} are: {listed_hands.partition(': ')[2][:-1]}."
    if meter_names(game):
        yield (
            "A share of a meter is rounded down, and the stake is not returned with it. Part "
            "shares are paid first, and seats that win the whole meter split the rest."
        )
    yield f"Each win is rounded {game.rounding} to a multiple of {money(game.unit)}."
    if game.max_payout is not None:
        yield (
            f"A seat's wins in one round pay at most {money(game.max_payout)} together, "
            "returned stakes not counted."
        )
