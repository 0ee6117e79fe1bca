"""Simple players, each a ``policy(view, rng)``, and the rough estimates by which they play poker.

The ``simulate`` and ``play`` commands seat them, and ``play`` takes its hints from the estimates.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, cycle, islice, takewhile
from random import Random

from pokerrules.analysis.equity.equities import equity
from pokerrules.cards.cards import RANKS, Card, CardsLike
from pokerrules.cards.hand_rules import misfit, wild_cards
from pokerrules.cards.ranks import Ranking
from pokerrules.cards.shuffle import Cards
from pokerrules.house.streets import bet_size
from pokerrules.play.actions import CALL, CHECK, FOLD, Action, Discard, RaiseTo
from pokerrules.play.events import Acted, BoardDealt
from pokerrules.play.state import View
from pokerrules.poker import HandView, PokerGame, PokerStreet, StreetStarted
from pokerrules.poker.game import layout_of
from pokerrules.poker.pots import divide_pot, rank_hands

_TRIALS = 200
_BLUFFS = 0.06  # how often it bets a poor hand that it could check
_STRONG = 0.56  # it bets or raises with a chance above this
_LOOSENESS = 0.75  # it calls if its chance is at least this share of what the pot odds require

_SLOWER = 5  # deals that are tried here and not in C take longer, so we try this many times fewer
_POT = 720  # splits evenly in most ways
_CHOICES_TRIED = 12  # of a forced discard
_DISCARD_TRIALS = 100
_ACE, _EIGHT, _JACK = map(RANKS.index, "A8J")


def at_random(view: View, rng: Random) -> Action:
    """Any choice on the menu."""
    return rng.choice(view.legal_actions())


def always_call(view: View, rng: Random) -> Action:
    """The cheapest way to stay in."""
    staying = [choice for choice in view.legal_actions() if choice != FOLD]
    return min(staying, key=bet_size)


def simple(view: HandView, rng: Random) -> Action:
    """Bets a strong hand, calls when the pot's odds allow, and now and then bluffs."""
    legal = view.legal_actions()
    if legal.discards:
        return choose_discard(view, rng.getrandbits(64))
    pot = view.pot + legal.to_call
    # A rough chance to win: it falls with a crowd, and with each bet made on this street.
    doubts = min(opponents(view), 4) ** 0.5 + 0.7 * _bets_made(view)
    chance = showdown_share(view, 1, _TRIALS, rng.getrandbits(64)) ** doubts
    least, most = legal.min_raise_to, legal.max_raise_to
    if least and most and (chance > _STRONG or (not legal.to_call and rng.random() < _BLUFFS)):
        wanted = max(view.bets) + pot * rng.choice((2, 3, 4)) // 4
        return RaiseTo(min(max(wanted, least), most))
    if not legal.to_call:
        return CHECK
    if FOLD not in legal:  # the bring-in
        return CALL
    return CALL if chance >= _LOOSENESS * legal.to_call / pot else FOLD


def opponents(view: HandView) -> int:
    return len(view.seats) - len(view.folded) - 1


def showdown_share(view: HandView, against: int, trials: int, seed: int) -> float:
    """The seat's equity against this many hands, which are random but for their up cards."""
    if not layout_of(view.game).is_plain:
        return _rough_share(view, view.hole, against, trials // _SLOWER, seed)
    players: list[CardsLike] = [view.hole, *["random"] * against]
    return equity(players, game=view.game, boards=view.boards, trials=trials, seed=seed).equities[0]


def choose_discard(view: HandView, seed: int) -> Discard:
    """A draw follows a rule of thumb. A forced discard keeps the cards that fare best."""
    legal, hole = view.legal_actions(), view.hole
    choices = [choice for choice in legal if isinstance(choice, Discard)]
    if 0 in legal.discards:
        kept = _worth_keeping(view.game, hole, _draws(_streets_to_come(view)))
        unwanted = {place for place, card in enumerate(hole) if card not in kept}
        return min(choices, key=lambda choice: len(unwanted ^ set(choice.places)))

    def share(choice: Discard) -> float:
        rest = tuple([card for place, card in enumerate(hole) if place not in choice.places])
        return _rough_share(view, rest, 1, _DISCARD_TRIALS, seed)

    return max(Random(seed).sample(choices, min(len(choices), _CHOICES_TRIED)), key=share)


def _bets_made(view: HandView) -> int:
    starts = BoardDealt, StreetStarted
    street = takewhile(lambda event: not isinstance(event, starts), reversed(view.events))
    return sum(isinstance(event, Acted) and isinstance(event.action, RaiseTo) for event in street)


def _rough_share(view: HandView, hole: Cards, against: int, trials: int, seed: int) -> float:
    """Deals the rest at random. Draws count as spare cards, from which the best hand plays."""
    game, layout, rng = view.game, layout_of(view.game), Random(seed)
    to_come = _streets_to_come(view)
    board_size = max(layout.board[-1], len(view.board))  # stud may have a common card
    held = layout.held[-1] - (board_size - layout.board[-1])

    def with_spares(spares: int) -> int:
        sizes = range(held + spares, held, -1)
        fits = (n for n in sizes if not any(misfit(rule, n, board_size) for rule in game.hands))
        return next(fits, held)

    spares = sum(street.discard for street in to_come[1:])
    own_spares = spares
    if draws := _draws(to_come[not view.legal_actions().discards :]):
        kept = _worth_keeping(game, hole, draws)
        own_spares += min(len(hole) - len(kept), 2) * (draws - 1)
        hole = kept
    others = [seat for seat in view.seats if seat != view.seat and seat not in view.folded]
    others.sort(key=lambda seat: -view.bets[seat])  # the bettor matters most
    own_size, their_size = with_spares(own_spares), with_spares(spares + _draws(game.streets))
    starts = [(hole[:own_size], own_size)]
    starts += [(view.up_cards[seat], their_size) for seat in others[:against]]
    unseen = sorted(set(game.deck).difference(view.hole, *view.boards, *view.up_cards))
    for_boards = sum(board_size - len(board) for board in view.boards)
    needed = for_boards + sum(size - len(cards) for cards, size in starts)
    won = 0
    for _ in range(trials):
        deck = rng.sample(unseen, min(needed, len(unseen)))
        boards = [
            (*each, *[deck.pop() for _ in range(board_size - len(each))]) for each in view.boards
        ]
        rest = cycle(deck)  # if the deck is short, players share cards
        holes = [
            (*cards, *islice(rest, min(size - len(cards), len(deck)))) for cards, size in starts
        ]
        ranks = rank_hands(game.hands, dict(enumerate(holes)), boards)
        shares = divide_pot(_POT, 0, ranks, 1, game.boards, len(game.hands), None)
        won += sum(chips for player, chips, _, _ in shares if player == 0)
    return won / (_POT * trials)


def _streets_to_come(view: HandView) -> Sequence[PokerStreet]:
    """This street and those after it."""
    streets = view.game.streets
    return streets[[street.name for street in streets].index(view.street) :]


def _draws(streets: Sequence[PokerStreet]) -> int:
    return sum(street.draw > 0 for street in streets)


def _worth_keeping(game: PokerGame, hole: Cards, draws: int) -> Cards:
    """The cards to keep with this many draws left, going by the game's first hand rule."""
    ranking, wild = game.hands[0].ranking, wild_cards(game.hands[0])
    wilds = tuple([card for card in hole if card in wild])
    naturals = tuple([card for card in hole if card not in wild])
    if ranking is Ranking.BADUGI:
        return wilds + _badugi_draw(naturals)
    if ranking.lowest_wins:
        return wilds + _low_draw(naturals, ranking, draws)
    return wilds + _high_draw(naturals)


def _aces_low(card: Card) -> int:
    return -1 if card.rank == _ACE else card.rank


def _badugi_draw(hole: Cards) -> Cards:
    def is_badugi(cards: Cards) -> bool:
        return (
            len({card.rank for card in cards}) == len({card.suit for card in cards}) == len(cards)
        )

    cards = sorted(hole, key=_aces_low)
    low = [card for card in cards if _aces_low(card) <= _EIGHT]
    tries = chain(combinations(cards, 4), *[combinations(low, size) for size in (3, 2, 1, 0)])
    return next(filter(is_badugi, tries))


def _low_draw(hole: Cards, ranking: Ranking, draws: int) -> Cards:
    is_deuce = ranking is Ranking.DEUCE_TO_SEVEN
    by_rank = {card.rank if is_deuce else _aces_low(card): card for card in hole}
    ranks = sorted(by_rank)[:5]
    best = tuple([by_rank[rank] for rank in ranks])
    is_made = len(best) == 5 and not (is_deuce and _is_straight_or_flush(best))
    if is_made and ranks[-1] <= (_JACK if draws == 1 else _EIGHT + 1):
        return best
    return tuple([by_rank[rank] for rank in ranks[:4] if rank <= _EIGHT + (draws == 1)])


def _high_draw(hole: Cards) -> Cards:
    is_wheel = sorted(map(_aces_low, hole)) == [-1, 0, 1, 2, 3]
    if is_wheel or (len(hole) == 5 and _is_straight_or_flush(hole)):
        return hole
    ranks, suits = Counter(card.rank for card in hole), Counter(card.suit for card in hole)
    return (
        tuple([card for card in hole if ranks[card.rank] > 1])
        or tuple([card for card in hole if suits[card.suit] >= 4])
        or tuple([card for card in sorted(hole)[-2:] if card.rank >= _JACK])
    )


def _is_straight_or_flush(cards: Cards) -> bool:
    ranks = {card.rank for card in cards}
    is_straight = len(ranks) == len(cards) == max(ranks) - min(ranks) + 1
    return is_straight or len({card.suit for card in cards}) == 1
