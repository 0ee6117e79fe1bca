"""How a site's hand begins: its game, its stacks, and what each of its forced bets is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec import structs

from pokerrules.errors import FormatError
from pokerrules.histories.amounts import to_chips
from pokerrules.histories.site_lines import GAMES, Header, Limit, Transcript, read_title
from pokerrules.poker.betting import Blinds, FixedLimit, NoLimit, PotLimit
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.lineup import Lineup, Post

_DECISIONS = ("folds", "checks", "calls", "bets", "raises")


class _Paid(NamedTuple):
    """A forced bet as the site names it, and the chips that its line gives."""

    player: int
    verb: str
    chips: int


def possible_openings(
    header: Header, text: Transcript, seats: Sequence[int], unit: Decimal
) -> Iterator[tuple[PokerGame, Lineup]]:
    """The hand's start, with the players in seats 0, 1, ... and the button last.

    There are several, the likeliest first, if a short stack hides who had a blind, or its size.
    """
    name, structure = read_title(header.title, header.tournament is not None)
    stacks = [text.seats[seat].stack for seat in seats]
    # A player who reaches a table's cap is treated as all in, so the chips above it never play.
    chips = tuple([to_chips(min(stack, header.cap or stack), unit) for stack in stacks])
    paid = [
        _Paid(seats.index(each.who), each.verb, to_chips(each.amount, unit)) for each in text.posts
    ]
    small, big = (to_chips(stake, unit) for stake in header.stakes)
    betting: Limit
    if structure is FixedLimit:
        betting = FixedLimit(small, big, max_raises=None)  # the text does not give the cap
        small, big = small // 2, small  # the header gives the bets, and these are the usual blinds
    else:
        betting = NoLimit() if structure is NoLimit else PotLimit()
    on_button = GAMES[name].blinds.button_blind
    is_bomb_pot = bool(paid) and all(each.verb == "ante" for each in paid)
    is_bomb_pot = is_bomb_pot and _skips_first_betting(text, GAMES[name])
    antes_in_pot = structure is PotLimit and any(each.verb == "ante" for each in paid)
    bets = (each.amount for each in text.play if each.verb in ("calls", "bets", "raises"))
    first_bets = [to_chips(bet, unit) for bet in islice(bets, len(seats))]
    if on_button and structure is FixedLimit:
        small = 0
    for blinds in _possible_blinds(small, big, paid, chips, first_bets):
        forced = _ForcedBets(chips, paid, *blinds, on_button)
        for lineup in [forced.bomb_pot()] if is_bomb_pot else forced.lineups():
            game = _game(name, betting, forced.blinds(lineup))
            yield game, structs.replace(lineup, antes_in_pot=antes_in_pot)


def _possible_blinds(
    small: int, big: int, paid: Sequence[_Paid], stacks: Sequence[int], first_bets: Sequence[int]
) -> list[tuple[int, int]]:
    """Pairs of blinds. One that was posted in full is trusted over the header's.

    A header may be wrong: GGPoker's can name the next level, and in fixed limit it has no blinds.
    """
    blinds = [each for each in paid if each.verb.endswith(" blind")]
    has_small = bool(blinds) and blinds[0].verb == "small blind"
    full_small = _in_full("small blind", paid, stacks) if has_small else 0
    is_on_button = any(each.verb == "button blind" for each in blinds)
    if full_big := _in_full("button blind" if is_on_button else "big blind", paid, stacks):
        least_small = max(small, blinds[0].chips * has_small)
        return [(min(full_small or least_small, full_big), full_big)]
    # The big blind is then what the first players called, or what the first raise was added to.
    posted = [each.chips for each in blinds]
    sizes = [big, *posted, *(bet + own for bet in first_bets for own in (0, *posted))]
    sizes += [size for bet in first_bets for size in (bet - big, bet // 2)]
    if full_small and small:
        sizes.insert(0, big if small == full_small else big * full_small // small)
    least = max([1, *posted[:has_small]])
    sizes = [size for size in dict.fromkeys(sizes) if size >= least]
    return [(min(full_small or max(small, int(has_small)), size), size) for size in sizes or [big]]


@lru_cache(maxsize=256)
def _game(name: str, betting: Limit, blinds: Blinds) -> PokerGame:
    return GAMES[name].replace(betting=betting, blinds=blinds)


def _in_full(verb: str, paid: Sequence[_Paid], stacks: Sequence[int]) -> int:
    """The first blind of this kind, or 0 if a short stack may have cut it or left it out."""
    if any(each.verb == "ante" and each.chips == stacks[each.player] for each in paid):
        return 0
    for each in paid:
        if each.verb == verb:
            spent = sum(other.chips for other in paid if other.player == each.player)
            return each.chips if spent < stacks[each.player] else 0
    return 0


def _skips_first_betting(text: Transcript, game: PokerGame) -> bool:
    exposed = layout_of(game).board[0]
    preflop = list(
        takewhile(lambda each: each.verb != "board" or len(each.cards) <= exposed, text.play)
    )
    return len(preflop) < len(text.play) and not any(each.verb in _DECISIONS for each in preflop)


class _ForcedBets:
    """The sites use one word for several bets: a second big blind, say, is a newcomer's post."""

    def __init__(
        self, stacks: tuple[int, ...], paid: list[_Paid], small: int, big: int, on_button: bool
    ) -> None:
        self.stacks, self.paid, self.small, self.big = stacks, paid, small, big
        self.is_usually_on_button = on_button  # so that a "big blind" is a newcomer's post
        self.button = len(stacks) - 1
        self.antes: dict[int, int] = {}
        for player, verb, chips in paid:
            if verb == "ante":
                self.antes.setdefault(player, chips)
        if len(self.antes) == 1:  # one player pays for the table
            self.antes = {}
        self.ante = max(self.antes.values(), default=0)
        self.broke = [self.antes.get(player) == stack for player, stack in enumerate(stacks)]
        self.is_on_button = any(each.verb == "button blind" for each in paid)

    def bomb_pot(self) -> Lineup:
        return Lineup(self.stacks, self.button, None, None, self._posts(None, None), (), self.ante)

    def lineups(self) -> Iterator[Lineup]:
        for small, big in self._blind_seats():
            posts = list(self._posts(small, big))
            # A blind that could not be paid at all still sets the price, once the antes are in.
            posted = {post.kind for post in posts}
            owed = [Post(big, "big blind", self.big)]
            if small is not None and self.small and self.broke[small]:
                owed.insert(0, Post(small, "small blind", self.small))
            antes = max((n for n, post in enumerate(posts, 1) if post.kind == "ante"), default=0)
            posts[antes:antes] = [post for post in owed if post.kind not in posted]
            yield Lineup(self.stacks, self.button, small, big, tuple(posts))

    def blinds(self, lineup: Lineup) -> Blinds:
        if self.is_on_button:
            return Blinds.on_button(self.big, ante=self.ante)
        return Blinds(
            self.small,
            self.big,
            ante=0 if lineup.bomb_pot else self.ante,
            big_blind_ante=sum(post.amount for post in lineup.posts if post.kind == "dead ante"),
            straddle=any(post.kind == "straddle" for post in lineup.posts),
        )

    def _blind_seats(self) -> list[tuple[int | None, int]]:
        """Who may have had the small and the big blind, the likeliest first.

        A blind whose ante took every chip has no line, and is known only by position.
        """
        broke, button = self.broke, self.button
        blinds = [each for each in self.paid if each.verb.endswith(" blind")]
        if self.is_on_button:
            return [(None, next(each.player for each in blinds if each.verb == "button blind"))]
        first, second = (button, 0) if len(broke) == 2 else (0, 1)
        small = blinds[0].player if blinds and blinds[0].verb == "small blind" else None
        big = next((each.player for each in blinds if each.verb == "big blind"), None)
        seats: list[tuple[int | None, int]] = []
        if broke[button] and self.is_usually_on_button and not self.small:
            seats.append((None, button))
        if (broke[second] and big != first) or (broke[first] and big == second):
            seats.append((first, second))
        if small is not None and broke[after_small := (small + 1) % len(broke)]:
            seats.append((small, after_small))
        if big is not None:
            seats.append((small, big))
        seats += [(None, player) for player in (first, button) if broke[player]]
        if not seats:
            raise FormatError("nobody posts the big blind")
        return list(dict.fromkeys(seats))

    def _posts(self, small: int | None, big: int | None) -> tuple[Post, ...]:
        posts: list[Post] = []
        dead: list[Post] = []
        left, bets, anted = list(self.stacks), [0] * len(self.stacks), set()
        for player, verb, chips in self.paid:
            if verb == "straddle":  # its line gives the player's whole bet
                chips -= bets[player]
            left[player] -= chips
            if left[player] < 0:
                raise FormatError(f"p{player + 1} posts more than their stack")
            is_short = not left[player]  # such a blind or ante still counts in full
            if verb == "ante" and player in self.antes and player not in anted:
                anted.add(player)
                posts.append(Post(player, "ante", self.ante if is_short else chips))
            elif verb == "ante":
                posts.append(Post(player, "dead ante", chips))
            elif verb == "small blind" and player == small and not bets[player]:
                posts.append(Post(player, "small blind", max(chips, self.small * is_short)))
            elif verb in ("big blind", "button blind") and player == big:
                posts.append(Post(player, "big blind", max(chips, self.big * is_short)))
            elif verb == "straddle":
                posts.append(Post(player, "straddle", chips))
            else:
                live = 0 if verb in ("small blind", "dead post") else min(chips, self.big)
                dead += [Post(player, "dead post", chips - live)] * (chips > live)
                if not live:
                    continue
                posts.append(Post(player, "live post", live))
            if verb != "ante":
                bets[player] += posts[-1].amount
        return (*posts, *dead)
