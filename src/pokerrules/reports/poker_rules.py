"""A poker game's rules in words."""

from __future__ import annotations

from collections.abc import Iterator

from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.ranks import Ranking
from pokerrules.poker import FixedLimit, NoLimit, PokerGame, PokerStreet, PotLimit, SpreadLimit
from pokerrules.poker.game import HIGH_ONLY, layout_of
from pokerrules.poker.streets import HOLDEM_STREETS
from pokerrules.reports.words import counted, deck_words, listed, rule_ending

_OPENERS = {
    "position": "",
    "low card": ", starting with the lowest up card",
    "high card": ", starting with the highest up card, aces low",
    "high hand": ", starting with the best up cards",
    "low hand": ", starting with the lowest up cards, aces low",
}
_RANKINGS = {
    Ranking.HIGH: "high hand",
    Ranking.SHORT_DECK: "Short Deck hand (a flush beats a full house)",
    Ranking.SHORT_DECK_TRIPS: "Short Deck hand (a flush beats a full house, and trips a straight)",
    Ranking.ACE_TO_FIVE: "ace-to-five low",
    Ranking.DEUCE_TO_SEVEN: "deuce-to-seven low",
    Ranking.BADUGI: "badugi hand",
    Ranking.THREE_CARD: "three-card hand",
    Ranking.FOUR_CARD: "four-card hand",
}


def sections(game: PokerGame) -> dict[str, list[str]]:
    return {
        "Cards": list(_cards(game)),
        "Betting": [" ".join(_forced_bets(game)), _betting(game)],
        "Showdown": [" ".join(_showdown(game))],
    }


def _cards(game: PokerGame) -> Iterator[str]:
    players = "2" if game.capacity == 2 else f"2 to {game.capacity}"
    deck = f"{players} players use {deck_words(game.deck)}."
    if game.streets == HOLDEM_STREETS:
        best = " A hand is the best five of these cards." if game.hands == HIGH_ONLY else ""
        dealt = "Each gets 2 cards face down, and all share a flop of 3, a turn and a river."
        yield f"{deck} {dealt}{best}"
    else:
        yield deck
        for street in game.streets:
            yield f"{street.name[0].upper()}{street.name[1:]}: {'; '.join(_street(street))}."
    if game.boards > 1:
        yield f"Each of {game.boards} boards, which never mix, takes an equal share of a pot."
    if layout_of(game).has_common_card:
        yield "If too few cards are left for the last street, all share one card, face up."
    if layout_of(game).has_draw:
        yield "If the deck runs out, the burnt cards, folded hands and discards are shuffled."


def _street(street: PokerStreet) -> Iterator[str]:
    if street.discard:
        yield f"each player discards {counted(street.discard, 'card')}"
    if street.draw:
        yield f"each player may exchange up to {counted(street.draw, 'card')}"
    ways = {"down": street.down, "up": street.up}
    if own := [f"{counted(count, 'card')} face {way}" for way, count in ways.items() if count]:
        yield f"each player gets {listed(own)}"
    if street.board:
        yield f"the board gets {counted(street.board, 'card')}"
    if not street.betting:
        yield "nobody bets"
    else:
        yield f"players bet{_OPENERS[street.opener]}"


def _forced_bets(game: PokerGame) -> Iterator[str]:
    blinds = game.blinds
    if blinds.bring_in:
        yield f"The first to act must bring in for {blinds.bring_in:,}, or complete the bet."
    elif blinds.no_blinds:
        yield "There are no blinds, and the player left of the button opens."
    elif blinds.button_blind:
        yield f"The button posts the one blind, of {blinds.big:,}."
    elif blinds.small:
        yield f"The blinds are {blinds.small:,} and {blinds.big:,}."
    else:
        yield f"There is one blind, of {blinds.big:,}."
    if blinds.ante:
        yield f"Everyone antes {blinds.ante:,}."
    if blinds.big_blind_ante:
        yield f"The big blind antes {blinds.big_blind_ante:,} for the table."
    if blinds.straddle:
        who = "the button" if blinds.straddle == "button" else "the next one"
        yield f"With three or more players, {who} straddles for {2 * blinds.big:,}."
    if game.streets == HOLDEM_STREETS:
        yield "Players bet before the flop, and after the flop, the turn and the river."


def _betting(game: PokerGame) -> str:
    blinds = game.blinds
    unit = f"{blinds.big:,}" if blinds.bring_in or blinds.no_blinds else "the big blind"
    least = f"a raise adds at least {unit} and the street's largest raise"
    match game.betting:
        case NoLimit():
            return f"No limit: {least}, and may take the whole stack."
        case PotLimit():
            return f"Pot limit: {least}, and at most the pot as it would be after calling."
        case SpreadLimit(minimum=low, maximum=high):
            return f"Spread limit: a raise adds {low:,} to {high:,}, and no less than the last one."
        case FixedLimit(small=small, big=big, max_raises=raises, uncapped_heads_up=lifted):
            words = f"Fixed limit: bets and raises are {small:,}{_big_bets(game, big)}."
            if raises is None:
                return f"{words} Raises are not capped."
            unless = ", unless it began with two players" if lifted else ""
            return f"{words} A bet and {counted(raises, 'raise')} cap a street{unless}."
    return f"Bets follow {type(game.betting).__name__}."


def _big_bets(game: PokerGame, big: int) -> str:
    if game.streets == HOLDEM_STREETS:
        return f", and {big:,} from the turn"
    names = [street.name for street in game.streets if street.big_bet]
    return f", and {big:,} on {listed(names)}" if names else ""


def _hand(rule: HandRule) -> str:
    own = f" made with exactly {counted(rule.from_hole, 'hole card')}" if rule.from_hole else ""
    needs = f", if it is {rule.qualifier} or better" if rule.qualifier else ""
    return f"the best {_RANKINGS[rule.ranking]}{own}{rule_ending(rule)}{needs}"


def _showdown(game: PokerGame) -> Iterator[str]:
    if game.hands == HIGH_ONLY:
        yield "The best hand among a pot's players takes it, and equal hands split it."
    elif len(game.hands) == 1:
        yield f"A pot goes to {_hand(game.hands[0])}. Equal hands split it."
    else:
        yield f"A pot is shared equally between {'; and '.join(map(_hand, game.hands))}."
        yield "Equal hands split their share."
    if any(rule.qualifier for rule in game.hands):
        yield "A share for which nobody in the pot qualifies goes with the rest of the pot."
    if game.muck_beaten:
        yield "A beaten hand is mucked unseen, unless a player is all in."
    else:
        yield "Everyone still in shows."
    if game.rake is not None:
        cap = "" if game.rake.cap is None else f", up to {game.rake.cap:,}"
        raked = "sees a flop" if game.streets == HOLDEM_STREETS else "gets past its first betting"
        yield f"The house takes {game.rake.percent:f}% of a hand that {raked}{cap}."
        if caps := [f"{cap:,} with up to {most} players" for most, cap in game.rake.caps]:
            yield f"The cap is {listed(caps)}."
